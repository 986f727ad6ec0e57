//! Runs the tags of a text, keeping what the template says apart from what its values say.

use minijinja::value::ValueKind;

use super::evaluate::Evaluator;
use super::tree::{CAPTURED, Expr, Loop, Statement};
use super::values::{Operand, refuse_spreadsheet_error};
use super::{Outcome, Piece, Stop, Value};

#[derive(PartialEq)]
enum Flow {
    Onward,
    Break,
    Continue,
}

impl<'a> Evaluator<'a> {
    pub fn pieces(&mut self, statements: &'a [Statement]) -> Outcome<Vec<Piece>> {
        let mut pieces = Vec::new();
        self.block(statements, &mut pieces).map(|_| pieces)
    }

    pub fn text(&mut self, statements: &'a [Statement]) -> Outcome<String> {
        if let [Statement::Print(expr)] = statements {
            return self.printed(expr);
        }
        Ok(self.pieces(statements)?.into_iter().map(|(Piece::Literal(text) | Piece::Value(text))| text).collect())
    }

    fn printed(&mut self, expr: &'a Expr) -> Outcome<String> {
        let operand = self.operand(expr)?;
        self.budget.spend_on(&operand.value).map_err(|stop| stop.blame(operand.column))?;
        let text = operand.text()?;
        if !operand.is_quoted {
            refuse_spreadsheet_error(&text, operand.column)?;
        }
        // Such as a heading, or a value from `[let]`. What has been translated already must not be so again.
        let Some(translated) = self.words().and_then(|words| words.whole(&text)) else { return Ok(text) };
        Ok(if self.in_source(|this| this.operand(expr))?.text()? == text { translated } else { text })
    }

    fn block(&mut self, statements: &'a [Statement], out: &mut Vec<Piece>) -> Outcome<Flow> {
        for statement in statements {
            let flow = self.statement(statement, out)?;
            if flow != Flow::Onward {
                return Ok(flow);
            }
        }
        Ok(Flow::Onward)
    }

    fn statement(&mut self, statement: &'a Statement, out: &mut Vec<Piece>) -> Outcome<Flow> {
        match statement {
            Statement::Literal(text) => {
                let translated = self.words().map(|words| words.within(text));
                let text = translated.as_ref().unwrap_or(text);
                self.budget.spend_bytes(text.len())?;
                match out.last_mut() {
                    Some(Piece::Literal(before)) => before.push_str(text),
                    _ => out.push(Piece::Literal(text.clone())),
                }
            }
            Statement::Print(expr) => out.push(Piece::Value(self.printed(expr)?)),
            Statement::If(branches, otherwise) => {
                for (test, body) in branches {
                    if self.truth(test)? {
                        return self.block(body, out);
                    }
                }
                return self.block(otherwise, out);
            }
            Statement::For(each) => return self.repeat(each, out),
            Statement::Set(target, value) => self.set(target, value)?,
            Statement::With(body) => return self.enclosed(|this| this.block(body, out)),
            Statement::Capture { body, filter, target } => {
                let value = self.enclosed(|this| this.text(body))?.into();
                self.locals.push((CAPTURED, Operand { is_quoted: true, ..Operand::new(value, CAPTURED) }));
                match target {
                    Some(target) => self.set(target, filter)?,
                    None => out.push(Piece::Value(self.printed(filter)?)),
                }
            }
            Statement::Break => return Ok(Flow::Break),
            Statement::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Onward)
    }

    /// Forgets the names that `work` sets.
    fn enclosed<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let outer = self.locals.len();
        let outcome = work(self);
        self.locals.truncate(outer);
        outcome
    }

    fn repeat(&mut self, each: &'a Loop, out: &mut Vec<Piece>) -> Outcome<Flow> {
        let over = self.collection(&each.over)?;
        let listed = match self.words() {
            Some(_) => self.paired(|this| this.collection(&each.over)?.list())?,
            None => over.list()?.into_iter().map(|item| (item, None)).collect(),
        };
        let mut operands = Vec::new();
        for (source, shown) in listed {
            let item = match shown {
                Some(shown) => Operand { source: Some(source.into()), ..over.with(shown) },
                None => over.with(source),
            };
            self.budget.spend(1)?;
            let is_wanted = |this: &mut Self, test| {
                this.assign(&each.target, item.clone())?;
                this.truth(test)
            };
            if each.only_if.as_ref().map_or(Ok(true), |test| self.enclosed(|this| is_wanted(this, test)))? {
                operands.push(item);
            }
        }
        let items: Vec<Value> = operands.iter().map(Operand::whole).collect();
        for (index, item) in operands.into_iter().enumerate() {
            self.budget.spend(10)?;
            let flow = self.enclosed(|this| {
                this.locals.push(("loop", Operand { column: None, ..over.with(progress(&items, index)) }));
                this.assign(&each.target, item)?;
                this.block(&each.body, out)
            })?;
            if flow == Flow::Break {
                break;
            }
        }
        if items.is_empty() { self.block(&each.otherwise, out) } else { Ok(Flow::Onward) }
    }

    fn set(&mut self, target: &'a Expr, value: &'a Expr) -> Outcome<()> {
        let mut operand = self.operand(value)?;
        if self.words().is_some() {
            operand.source = Some(self.in_source(|this| this.value(value))?.into());
        }
        self.assign(target, operand)
    }

    fn assign(&mut self, target: &'a Expr, operand: Operand<'a>) -> Outcome<()> {
        match target {
            Expr::Name(name) => self.locals.push((name, operand)),
            Expr::List(targets) => {
                let items = operand.list()?;
                if items.len() != targets.len() {
                    return Err(operand.fault(format!(
                        "cannot share {} items among {} names",
                        items.len(),
                        targets.len()
                    )));
                }
                for (index, (target, item)) in targets.iter().zip(items).enumerate() {
                    let source = operand.source.as_ref().and_then(|source| source.get_item_by_index(index).ok());
                    self.assign(target, Operand { source: source.map(Box::new), ..operand.with(item) })?;
                }
            }
            Expr::Item { of, key, .. } => {
                let key = self.value(key)?;
                let table = self.local(of.written()).filter(|table| table.value.kind() == ValueKind::Map);
                let table = table.ok_or_else(|| {
                    Stop::new(format!("{} is not a namespace", of.written()))
                        .hint(format!("first write {{% set {} = namespace() %}}", of.written()))
                })?;
                let pairs = table.value.as_object().and_then(|object| object.try_iter_pairs());
                let changed = Value::from_pairs(pairs.into_iter().flatten().chain([(key, operand.whole())]));
                (table.value, table.source) = (changed.clone(), None);
                self.budget.spend_on(&changed)?;
            }
            _ => return Err(Stop::new("only a name can be set")),
        }
        Ok(())
    }
}

/// What `loop` holds.
fn progress(items: &[Value], index: usize) -> Value {
    let left = items.len() - index;
    let counts =
        [("index", index + 1), ("index0", index), ("revindex", left), ("revindex0", left - 1), ("length", items.len())];
    let ends = [("first", index == 0), ("last", left == 1)];
    let neighbours = [("previtem", items[..index].last()), ("nextitem", items.get(index + 1))];
    Value::from_pairs(
        (counts.into_iter().map(|(name, count)| (name, Value::from(count))))
            .chain(ends.map(|(name, is_end)| (name, is_end.into())))
            .chain(neighbours.into_iter().filter_map(|(name, item)| Some((name, item?.clone())))),
    )
}
