//! minijinja's syntax tree, made owned, shallow enough to walk, and free of what cards have no use for.

use minijinja::machinery::{self, ast};
use minijinja::syntax::SyntaxConfig;

use super::Value;
use super::budget::NESTING;
use super::filters;
use super::operators::{Arithmetic, Comparison};
use crate::diagnostic::{Diagnostic, INVISIBLE_SPACES};

/// Keeps minijinja's own recursion within the stack.
const MAX_TOKENS: usize = 5_000;

type Parsed<T> = Result<T, Diagnostic>;

#[derive(Debug)]
pub enum Expr {
    Constant(Value),
    Name(String),
    /// `of[key]` or `of.key`, and how a hint would write it.
    Item {
        of: Box<Expr>,
        key: Box<Expr>,
        written: String,
    },
    /// What is sliced, then the start, stop and step.
    Slice(Box<[Expr; 4]>),
    Not(Box<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    Concat(Box<[Expr; 2]>),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    /// The test, then the two results.
    Choice(Box<[Expr; 3]>),
    Filter(Box<Expr>, Call),
    Test(Box<Expr>, Call),
    Function(Call),
    List(Vec<Expr>),
    Table(Vec<(Expr, Expr)>),
}

#[derive(Debug)]
pub struct Call {
    pub name: String,
    pub positional: Vec<Expr>,
    pub named: Vec<(String, Expr)>,
}

#[derive(Debug)]
pub enum Statement {
    Literal(String),
    Print(Expr),
    /// Each `if` and `elif`, then the `else`.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    For(Box<Loop>),
    Set(Expr, Expr),
    With(Vec<Statement>),
    /// Renders a body, shows it to the filter as [`CAPTURED`], and assigns the result to the target or prints it.
    Capture {
        body: Vec<Statement>,
        filter: Expr,
        target: Option<Expr>,
    },
    Break,
    Continue,
}

/// Not a name that anyone can type.
pub const CAPTURED: &str = "the block";

#[derive(Debug)]
pub struct Loop {
    pub target: Expr,
    pub over: Expr,
    pub only_if: Option<Expr>,
    pub body: Vec<Statement>,
    pub otherwise: Vec<Statement>,
}

impl Expr {
    /// Whether the author wrote this as text, so that it is not to be taken for a number.
    pub fn is_quoted(&self) -> bool {
        match self {
            Self::Constant(value) => value.as_str().is_some(),
            Self::Concat(_) => true,
            Self::Arithmetic(Arithmetic::Add | Arithmetic::Multiply, sides) => sides.iter().any(Self::is_quoted),
            Self::Choice(parts) => parts[1..].iter().all(Self::is_quoted),
            Self::List(items) => items.iter().any(Self::is_quoted),
            Self::Filter(_, call) => call.name == "string",
            Self::Function(call) => call.name == "icon",
            _ => false,
        }
    }

    /// What a hint calls it.
    pub fn written(&self) -> &str {
        match self {
            Self::Name(written) | Self::Item { written, .. } => written,
            _ => "(…)",
        }
    }
}

pub fn parse_expression(source: &str) -> Parsed<Expr> {
    // Braces are not needed here, but their meaning is plain.
    let inner = source.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
    let source = inner.filter(|inner| !inner.contains("{{")).unwrap_or(source);
    count_tokens(source, true)?;
    expr(&machinery::parse_expr(source).map_err(|error| syntax_error(&error, source))?, 0)
}

pub fn parse_template(source: &str) -> Parsed<Vec<Statement>> {
    count_tokens(source, false)?;
    let syntax = SyntaxConfig::builder().keep_trailing_newline(true).build();
    match syntax
        .and_then(|syntax| machinery::parse(source, "", syntax))
        .map_err(|error| syntax_error(&error, source))?
    {
        ast::Stmt::Template(template) => block(&template.children, 0),
        other => block(&[other], 0),
    }
}

/// Every word of the expressions in `source` that could be a name. `is_bare` is for one without braces.
pub fn names_in(source: &str, is_bare: bool) -> impl Iterator<Item = &str> {
    let name = |token| if let machinery::Token::Ident(name) = token { Some(name) } else { None };
    tokens(source, is_bare).take(MAX_TOKENS).filter_map(name)
}

fn tokens(source: &str, is_bare: bool) -> impl Iterator<Item = machinery::Token<'_>> {
    machinery::tokenize(source, is_bare, SyntaxConfig::default()).map_while(|token| Some(token.ok()?.0))
}

fn count_tokens(source: &str, is_bare: bool) -> Parsed<()> {
    match tokens(source, is_bare).nth(MAX_TOKENS) {
        Some(_) => Err(Diagnostic::limit("the expression passes the limit of 5,000 words and signs")
            .hint("move its parts into [let]")),
        None => Ok(()),
    }
}

fn syntax_error(error: &minijinja::Error, source: &str) -> Diagnostic {
    const SLIPS: [(&str, &str); 7] = [
        ("{{{", "for a computed icon, write {{ icon(name) }}"),
        ("&&", "write \"and\" for &&"),
        ("||", "write \"or\" for ||"),
        ("‘", "use straight quotes, as in 'creature'"),
        ("“", "use straight quotes, as in 'creature'"),
        (" ? ", "write a choice as: 'a' if test else 'b'"),
        ("{#", "{# begins a comment; to print it, write {{ '{#' }}"),
    ];
    let detail = error.detail().unwrap_or("it is not complete");
    if detail.contains("recursion") || detail.contains("nest") {
        return too_deep();
    }
    let hint = match SLIPS.iter().find(|(slip, _)| source.contains(slip)) {
        Some((_, hint)) => hint,
        None if source.contains(INVISIBLE_SPACES) => "it holds a no-break or invisible space: type it again",
        None if detail.contains("`=`") => "to compare, write ==",
        None if detail.contains("end of input") => {
            "close each {{ with }}, {% if %} with {% endif %} and {% for %} with {% endfor %}"
        }
        None => "text goes in quotes, and a heading with spaces is written mana_cost or card['Mana cost']",
    };
    Diagnostic::error(format!("cannot read the expression: {detail}")).hint(hint)
}

fn too_deep() -> Diagnostic {
    Diagnostic::limit(format!("the expression is nested past the limit of {NESTING} levels"))
        .hint("move its parts into [let]")
}

fn unsupported(what: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} cannot be used in a card's expressions"))
}

fn block(statements: &[ast::Stmt], depth: usize) -> Parsed<Vec<Statement>> {
    if depth > NESTING {
        return Err(too_deep());
    }
    statements.iter().map(|each| statement(each, depth + 1)).collect()
}

fn statement(parsed: &ast::Stmt, depth: usize) -> Parsed<Statement> {
    let set = |target, value| Ok(Statement::Set(expr(target, depth)?, expr(value, depth)?));
    let optional = |parsed: &Option<ast::Expr>| parsed.as_ref().map(|parsed| expr(parsed, depth)).transpose();
    Ok(match parsed {
        ast::Stmt::EmitRaw(raw) => Statement::Literal(raw.raw.to_owned()),
        ast::Stmt::EmitExpr(emit) => Statement::Print(expr(&emit.expr, depth)?),
        ast::Stmt::IfCond(first) => branches(first, depth)?,
        ast::Stmt::ForLoop(each) if each.recursive => return Err(unsupported("a recursive loop")),
        ast::Stmt::ForLoop(each) => Statement::For(Box::new(Loop {
            target: expr(&each.target, depth)?,
            over: expr(&each.iter, depth)?,
            only_if: optional(&each.filter_expr)?,
            body: block(&each.body, depth)?,
            otherwise: block(&each.else_body, depth)?,
        })),
        ast::Stmt::Set(each) => set(&each.target, &each.expr)?,
        ast::Stmt::WithBlock(with) => {
            let sets = with.assignments.iter().map(|(target, value)| set(target, value));
            Statement::With(sets.chain(block(&with.body, depth)?.into_iter().map(Ok)).collect::<Parsed<_>>()?)
        }
        ast::Stmt::SetBlock(each) => Statement::Capture {
            body: block(&each.body, depth)?,
            filter: optional(&each.filter)?.unwrap_or_else(|| Expr::Name(CAPTURED.into())),
            target: Some(expr(&each.target, depth)?),
        },
        ast::Stmt::FilterBlock(each) => {
            Statement::Capture { body: block(&each.body, depth)?, filter: expr(&each.filter, depth)?, target: None }
        }
        ast::Stmt::Break(_) => Statement::Break,
        ast::Stmt::Continue(_) => Statement::Continue,
        _ => return Err(unsupported("this tag").hint("the tags are if, for, set, with, filter and raw")),
    })
}

/// Flattens `elif`s, so that a long chain of them is not deep nesting.
fn branches(mut branch: &ast::IfCond, depth: usize) -> Parsed<Statement> {
    let mut all = Vec::new();
    loop {
        all.push((expr(&branch.expr, depth)?, block(&branch.true_body, depth)?));
        match branch.false_body.as_slice() {
            [ast::Stmt::IfCond(next)] => branch = next,
            otherwise => return Ok(Statement::If(all, block(otherwise, depth)?)),
        }
    }
}

fn expr(parsed: &ast::Expr, depth: usize) -> Parsed<Expr> {
    if depth > NESTING {
        return Err(too_deep());
    }
    let inner = |parsed: &ast::Expr| expr(parsed, depth + 1);
    let or = |parsed: &Option<ast::Expr>, absent: Expr| parsed.as_ref().map_or(Ok(absent), inner);
    let none = || Expr::Constant(Value::from(()));
    Ok(match parsed {
        ast::Expr::Const(constant) => Expr::Constant(constant.value.clone()),
        ast::Expr::Var(name) => Expr::Name(name.id.to_owned()),
        ast::Expr::GetAttr(get) => item(inner(&get.expr)?, Expr::Constant(get.name.into())),
        ast::Expr::GetItem(get) => item(inner(&get.expr)?, inner(&get.subscript_expr)?),
        ast::Expr::Slice(slice) => {
            let [start, stop, step] = [&slice.start, &slice.stop, &slice.step].map(|bound| or(bound, none()));
            Expr::Slice(Box::new([inner(&slice.expr)?, start?, stop?, step?]))
        }
        ast::Expr::UnaryOp(unary) => match unary.op {
            ast::UnaryOpKind::Not => Expr::Not(Box::new(inner(&unary.expr)?)),
            ast::UnaryOpKind::Neg => binary(ast::BinOpKind::Sub, Expr::Constant(0.into()), inner(&unary.expr)?),
        },
        ast::Expr::BinOp(both) => binary(both.op, inner(&both.left)?, inner(&both.right)?),
        ast::Expr::Compare(chain) => {
            let rest = chain.ops.iter().map(|link| Ok((link.op, inner(&link.expr)?)));
            Expr::Compare(Box::new(inner(&chain.expr)?), rest.collect::<Parsed<_>>()?)
        }
        ast::Expr::IfExpr(choice) => {
            let otherwise = or(&choice.false_expr, Expr::Constant("".into()))?;
            Expr::Choice(Box::new([inner(&choice.test_expr)?, inner(&choice.true_expr)?, otherwise]))
        }
        ast::Expr::Filter(filter) => {
            let subject = or(&filter.expr, Expr::Name(CAPTURED.into()))?;
            Expr::Filter(Box::new(subject), call(filters::filter_named(filter.name)?, &filter.args, depth)?)
        }
        ast::Expr::Test(test) => {
            Expr::Test(Box::new(inner(&test.expr)?), call(filters::test_named(test.name)?, &test.args, depth)?)
        }
        ast::Expr::Call(called) => function(called, depth)?,
        ast::Expr::List(list) => Expr::List(list.items.iter().map(inner).collect::<Parsed<_>>()?),
        ast::Expr::Tuple(list) => Expr::List(list.items.iter().map(inner).collect::<Parsed<_>>()?),
        ast::Expr::Map(map) => {
            let pairs = map.keys.iter().zip(&map.values).map(|(key, value)| Ok((inner(key)?, inner(value)?)));
            Expr::Table(pairs.collect::<Parsed<_>>()?)
        }
    })
}

fn item(of: Expr, key: Expr) -> Expr {
    let written = match &key {
        Expr::Constant(key) if key.as_str().is_some() => format!("{}['{key}']", of.written()),
        Expr::Constant(key) => format!("{}[{key}]", of.written()),
        key => format!("{}[{}]", of.written(), key.written()),
    };
    Expr::Item { of: Box::new(of), key: Box::new(key), written }
}

fn binary(operator: ast::BinOpKind, left: Expr, right: Expr) -> Expr {
    use ast::BinOpKind as Kind;
    let compare = |how, [left, right]: [Expr; 2]| Expr::Compare(Box::new(left), vec![(how, right)]);
    let sides = [left, right];
    match operator {
        Kind::Eq => compare(Comparison::Eq, sides),
        Kind::Ne => compare(Comparison::Ne, sides),
        Kind::Lt => compare(Comparison::Lt, sides),
        Kind::Lte => compare(Comparison::Lte, sides),
        Kind::Gt => compare(Comparison::Gt, sides),
        Kind::Gte => compare(Comparison::Gte, sides),
        Kind::In => compare(Comparison::In, sides),
        Kind::ScAnd => Expr::And(sides.into()),
        Kind::ScOr => Expr::Or(sides.into()),
        Kind::Concat => Expr::Concat(sides.into()),
        Kind::Add => Expr::Arithmetic(Arithmetic::Add, sides.into()),
        Kind::Sub => Expr::Arithmetic(Arithmetic::Subtract, sides.into()),
        Kind::Mul => Expr::Arithmetic(Arithmetic::Multiply, sides.into()),
        Kind::Div => Expr::Arithmetic(Arithmetic::Divide, sides.into()),
        Kind::FloorDiv => Expr::Arithmetic(Arithmetic::DivideDown, sides.into()),
        Kind::Rem => Expr::Arithmetic(Arithmetic::Remainder, sides.into()),
        Kind::Pow => Expr::Arithmetic(Arithmetic::Power, sides.into()),
    }
}

/// A function, or a Python method such as `name.upper()`, which is read as the filter or test that does the same.
fn function(called: &ast::Call, depth: usize) -> Parsed<Expr> {
    let with = |name| call(name, &called.args, depth);
    match &called.expr {
        ast::Expr::Var(name) => Ok(Expr::Function(with(filters::function_named(name.id)?)?)),
        ast::Expr::GetAttr(method) => {
            let subject = Box::new(expr(&method.expr, depth + 1)?);
            Ok(match method.name {
                "startswith" => Expr::Test(subject, with("startingwith")?),
                "endswith" => Expr::Test(subject, with("endingwith")?),
                "strip" => Expr::Filter(subject, with("trim")?),
                name => Expr::Filter(subject, with(filters::filter_named(name)?)?),
            })
        }
        _ => Err(unsupported("calling a value")),
    }
}

fn call(name: &str, arguments: &[ast::CallArg], depth: usize) -> Parsed<Call> {
    let mut call = Call { name: name.to_owned(), positional: Vec::new(), named: Vec::new() };
    for argument in arguments {
        match argument {
            ast::CallArg::Pos(value) => call.positional.push(expr(value, depth + 1)?),
            ast::CallArg::Kwarg(name, value) => call.named.push(((*name).to_owned(), expr(value, depth + 1)?)),
            _ => return Err(unsupported("* before an argument")),
        }
    }
    Ok(call)
}
