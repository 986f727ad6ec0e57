//! Evaluates an expression for one card, noting the cells that it reads.

use minijinja::value::ValueKind;

use super::budget::Budget;
use super::filters::{self, Arguments};
use super::tree::{Call, Expr};
use super::values::{Operand, refuse_spreadsheet_error, shown};
use super::{Fault, Item, Outcome, Scope, Stop, Traced, Value, Words, lists, operators};
use crate::diagnostic::{Diagnostic, Kind};

pub struct Evaluator<'a> {
    scope: &'a Scope,
    pub budget: Budget,
    /// Names from `for`, `set` and `with`, innermost last.
    pub locals: Vec<(&'a str, Operand<'a>)>,
    columns: Vec<usize>,
    last_read: Option<usize>,
    /// What is being worked out will be printed, in a translation.
    is_shown: bool,
}

impl<'a> Evaluator<'a> {
    pub fn run<T>(scope: &'a Scope, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Result<Traced<T>, Fault> {
        let budget = Budget::new(scope.steps());
        let (locals, columns) = Default::default();
        let mut evaluator = Self { scope, budget, locals, columns, last_read: None, is_shown: scope.is_shown };
        let outcome = work(&mut evaluator);
        scope.add_steps(evaluator.budget.spent());
        scope.note(&evaluator.columns);
        outcome.map(|value| Traced { value, columns: evaluator.columns }).map_err(|stop| *stop.fault)
    }

    /// The words to translate with, while what is being worked out will be printed.
    pub fn words(&self) -> Option<&'a Words> {
        self.scope.translation().filter(|_| self.is_shown).map(|translation| &*translation.words)
    }

    fn reading<T>(&mut self, is_shown: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.is_shown, is_shown);
        let result = work(self);
        self.is_shown = before;
        result
    }

    /// For what decides something, and must do so alike in every language.
    pub fn in_source<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.reading(false, work)
    }

    /// The items that `list` gives in the source and, in a translation, what is printed for each.
    pub fn paired(&mut self, list: impl Fn(&mut Self) -> Outcome<Vec<Value>>) -> Outcome<Vec<Item>> {
        let source = self.in_source(&list)?;
        let Some(translation) = self.scope.translation() else {
            return Ok(source.into_iter().map(|item| (item, None)).collect());
        };
        let pairs = translation.pair(source, self.reading(true, &list)?);
        Ok(pairs.into_iter().map(|(source, shown)| (source, Some(shown))).collect())
    }

    pub fn operand(&mut self, expr: &'a Expr) -> Outcome<Operand<'a>> {
        let before = self.last_read.take();
        let value = self.value(expr)?;
        let column = self.last_read;
        self.last_read = column.or(before);
        Ok(Operand { column, is_quoted: expr.is_quoted(), ..Operand::new(value, expr.written()) })
    }

    /// What is looped over or searched. Of `card` that is the headings, so no cell is read.
    pub fn collection(&mut self, expr: &'a Expr) -> Outcome<Operand<'a>> {
        let known = self.columns.len();
        let operand = self.operand(expr)?;
        if matches!(expr, Expr::Name(name) if name == "card") {
            self.columns.truncate(known);
        }
        Ok(operand)
    }

    pub fn truth(&mut self, expr: &'a Expr) -> Outcome<bool> {
        match expr {
            Expr::And(sides) => Ok(self.truth(&sides[0])? && self.truth(&sides[1])?),
            Expr::Or(sides) => Ok(self.truth(&sides[0])? || self.truth(&sides[1])?),
            _ => self.in_source(|this| this.operand(expr))?.truth(),
        }
    }

    pub fn value(&mut self, expr: &'a Expr) -> Outcome<Value> {
        self.budget.spend(1)?;
        match expr {
            Expr::Constant(value) => {
                let translated = self.words().and_then(|words| words.whole(value.as_str()?));
                Ok(translated.map_or_else(|| value.clone(), Value::from))
            }
            Expr::Name(name) => self.name(name),
            Expr::Item { of, key, .. } => self.item(of, key),
            Expr::Slice(parts) => lists::slice(&self.operands(&parts[..])?, &mut self.budget),
            Expr::Not(inner) => Ok((!self.truth(inner)?).into()),
            Expr::And(sides) => self.either(sides, |left| left.truth().map(|truth| !truth)),
            // `cost or '-'` keeps a cost of 0.
            Expr::Or(sides) => self.either(sides, |left| Ok(left.plain_truth().unwrap_or(true))),
            Expr::Concat(sides) => {
                operators::concat(&self.operand(&sides[0])?, &self.operand(&sides[1])?, &mut self.budget)
            }
            Expr::Arithmetic(operator, sides) => {
                operator.apply(&self.operand(&sides[0])?, &self.operand(&sides[1])?, &mut self.budget)
            }
            Expr::Compare(first, rest) => self.in_source(|this| this.compare(first, rest)).map(Value::from),
            Expr::Choice(parts) => self.truth(&parts[0]).and_then(|yes| self.value(&parts[if yes { 1 } else { 2 }])),
            Expr::Filter(subject, call) => self.filter(subject, call),
            Expr::Test(subject, call) => self.in_source(|this| this.test(subject, call)).map(Value::from),
            Expr::Function(call) => {
                let arguments = self.reading(self.is_shown && call.name != "icon", |this| this.arguments(call))?;
                filters::function(&call.name, &arguments, &mut self.budget)
            }
            Expr::List(items) => items.iter().map(|item| self.held(item)).collect::<Outcome<Vec<_>>>().map(Value::from),
            Expr::Table(pairs) => {
                let pairs =
                    pairs.iter().map(|(key, value)| Ok((self.in_source(|this| this.held(key))?, self.held(value)?)));
                pairs.collect::<Outcome<Vec<_>>>().map(Value::from_pairs)
            }
        }
    }

    /// A value that is about to be put in a list or table.
    fn held(&mut self, expr: &'a Expr) -> Outcome<Value> {
        let value = self.value(expr)?;
        self.budget.spend_on(&value).map(|()| value)
    }

    fn operands(&mut self, exprs: &'a [Expr]) -> Outcome<Vec<Operand<'a>>> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    fn either(&mut self, [left, right]: &'a [Expr; 2], settles: fn(&Operand) -> Outcome<bool>) -> Outcome<Value> {
        let left = self.operand(left)?;
        if settles(&left)? { Ok(left.whole()) } else { self.value(right) }
    }

    fn compare(&mut self, first: &'a Expr, rest: &'a [(operators::Comparison, Expr)]) -> Outcome<bool> {
        let mut left = self.operand(first)?;
        for (comparison, right) in rest {
            let right = self.collection(right)?;
            if !operators::compare(*comparison, &left, &right, &mut self.budget)? {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    fn note(&mut self, column: usize) {
        self.last_read = Some(column);
        if !self.columns.contains(&column) {
            self.columns.push(column);
        }
    }

    fn cell(&mut self, column: usize) -> Outcome<Value> {
        let (column, value) = self.scope.cell_value(column, self.is_shown);
        self.note(column);
        let text = self.scope.cell(column);
        // A long cell may be printed, but not copied without end.
        self.budget.spend_bytes(text.len() / 64)?;
        refuse_spreadsheet_error(text, Some(column)).map(|()| value)
    }

    pub fn local(&mut self, name: &str) -> Option<&mut Operand<'a>> {
        self.locals.iter_mut().rev().find(|(local, _)| *local == name).map(|(_, operand)| operand)
    }

    fn name(&mut self, name: &str) -> Outcome<Value> {
        const NAMES_PER_STEP: usize = 64;
        let scope = self.scope;
        self.budget.spend(scope.depth() / NAMES_PER_STEP)?;
        if let Some(local) = self.local(name).cloned() {
            self.last_read = local.column.or(self.last_read);
            Ok(local.source.as_deref().filter(|_| !self.is_shown).map_or_else(|| local.whole(), Value::clone))
        } else if let Some(binding) = scope.binding(name) {
            if binding.value.is_undefined() {
                return Err(Diagnostic::error(format!("\"{name}\" has no value")).of_kind(Kind::FollowsOn).into());
            }
            binding.columns.iter().for_each(|&column| self.note(column));
            Ok(binding.shown.as_ref().filter(|_| self.is_shown).unwrap_or(&binding.value).clone())
        } else if let Some(column) = scope.bare_column(name)? {
            self.cell(column)
        } else if name == "card" {
            self.whole_card()
        } else {
            let names = self.locals.iter().map(|(name, _)| (*name).to_owned()).chain(scope.names());
            Err(Stop::missing(Diagnostic::error(format!("there is no column or name \"{name}\"")).suggest(name, names)))
        }
    }

    fn whole_card(&mut self) -> Outcome<Value> {
        let scope = self.scope;
        let cells = scope
            .headings()
            .iter()
            .enumerate()
            .map(|(column, heading)| (heading.as_str(), scope.cell_value(column, self.is_shown).1));
        let card = Value::from_pairs(cells);
        self.budget.spend_on(&card)?;
        (0..scope.headings().len()).for_each(|column| self.note(column));
        self.last_read = None;
        Ok(card)
    }

    fn item(&mut self, of: &'a Expr, key: &'a Expr) -> Outcome<Value> {
        let scope = self.scope;
        if matches!(of, Expr::Name(name) if name == "card")
            && self.local("card").is_none()
            && scope.binding("card").is_none()
        {
            let heading = self.in_source(|this| this.operand(key))?.text()?;
            let Some(column) = scope.column(&heading)? else {
                let unknown = Diagnostic::error(format!("there is no column \"{heading}\""));
                return Err(Stop::missing(unknown.suggest(&heading, scope.headings())));
            };
            return self.cell(column);
        }
        item_of(&self.operand(of)?, &self.in_source(|this| this.operand(key))?, &mut self.budget)
    }

    fn arguments(&mut self, call: &'a Call) -> Outcome<Arguments<'a>> {
        let positional = self.operands(&call.positional)?;
        let named = call.named.iter().map(|(name, value)| Ok((name.as_str(), self.operand(value)?)));
        Ok(Arguments { positional, named: named.collect::<Outcome<_>>()? })
    }

    /// `None` if the name, entry or item is not there.
    fn if_present(&mut self, expr: &'a Expr) -> Outcome<Option<Operand<'a>>> {
        match self.operand(expr) {
            Err(stop) if stop.is_missing && matches!(expr, Expr::Name(_) | Expr::Item { .. } | Expr::Filter(..)) => {
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    fn filter(&mut self, subject: &'a Expr, call: &'a Call) -> Outcome<Value> {
        let subject = match call.name.as_str() {
            "default" | "d" => self.if_present(subject)?.unwrap_or(Operand::new(().into(), subject.written())),
            // Templates measure a text to make room for it.
            "length" | "count" => self.reading(self.scope.translation().is_some(), |this| this.operand(subject))?,
            _ => self.operand(subject)?,
        };
        filters::filter(&call.name, &subject, &self.arguments(call)?, &mut self.budget)
    }

    fn test(&mut self, subject: &'a Expr, call: &'a Call) -> Outcome<bool> {
        match call.name.as_str() {
            "defined" => Ok(self.if_present(subject)?.is_some()),
            "undefined" => Ok(self.if_present(subject)?.is_none()),
            name => filters::test(name, &self.operand(subject)?, &self.operands(&call.positional)?, &mut self.budget),
        }
    }
}

/// `of[key]`.
pub fn item_of(of: &Operand, key: &Operand, budget: &mut Budget) -> Outcome<Value> {
    let absent = |what: &str| Diagnostic::error(format!("{} has no {what} {}", of.written, shown(&key.value)));
    if of.value.kind() == ValueKind::Map {
        let Some(value) = operators::entry(of, key, budget)? else {
            let keys = of.list()?.into_iter().map(|key| key.to_string());
            let absent = absent("entry").hint("add it, or give a stand-in with | default('…')");
            return Err(Stop::missing(absent.suggest(&key.text()?, keys)).blame(key.column));
        };
        return Ok(value);
    }
    if key.is_quoted {
        return Err(Stop::missing(absent("entry").hint(format!("it is {}, not a table", shown(&of.value)))));
    }
    budget.spend_bytes(of.value.as_str().map_or(0, str::len))?;
    let found = of.value.get_item(&key.integer()?.into()).ok().filter(|item| !item.is_undefined());
    found.ok_or_else(|| {
        let hint = "items count from 0; give a stand-in with | default('…')";
        Stop::missing(absent("item").hint(hint)).blame(key.column.or(of.column))
    })
}
