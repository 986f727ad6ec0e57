//! Comparison and arithmetic, in which a cell that holds a number is that number.

use std::cmp::Ordering;

pub use minijinja::machinery::ast::CompareOpKind as Comparison;
use minijinja::value::ValueKind;

use super::budget::Budget;
use super::values::{Operand, from_number, parse_number, tidy};
use super::{Outcome, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    DivideDown,
    Remainder,
    Power,
}

pub fn compare(how: Comparison, left: &Operand, right: &Operand, budget: &mut Budget) -> Outcome<bool> {
    budget.spend_on(&left.value)?;
    if right.value.kind() != ValueKind::Map || !matches!(how, Comparison::In | Comparison::NotIn) {
        budget.spend_on(&right.value)?;
    }
    match how {
        Comparison::Eq => Ok(equal(left, right)),
        Comparison::Ne => Ok(!equal(left, right)),
        Comparison::Lt => ordered(left, right, Ordering::is_lt),
        Comparison::Lte => ordered(left, right, Ordering::is_le),
        Comparison::Gt => ordered(left, right, Ordering::is_gt),
        Comparison::Gte => ordered(left, right, Ordering::is_ge),
        Comparison::In => contains(right, left, budget),
        Comparison::NotIn => contains(right, left, budget).map(|found| !found),
    }
}

pub fn equal(left: &Operand, right: &Operand) -> bool {
    let as_numbers = || Some(tidy(left.as_number()?) == tidy(right.as_number()?));
    let as_flag = |flag: &Operand, cell: &Operand| {
        let is_yes =
            |text: &str| ["true", "yes", "y", "x", "1", "vrai", "wahr"].contains(&&*text.trim().to_lowercase());
        if flag.value.is_true() { cell.value.as_str().is_some_and(is_yes) } else { cell.plain_truth() != Some(true) }
    };
    match (left.value.kind(), right.value.kind()) {
        (ValueKind::String, ValueKind::String) => {
            let as_text = || left.value.as_str().map(str::trim) == right.value.as_str().map(str::trim);
            if left.is_quoted || right.is_quoted { as_text() } else { as_numbers().unwrap_or_else(as_text) }
        }
        (ValueKind::Bool, ValueKind::String) => as_flag(left, right),
        (ValueKind::String, ValueKind::Bool) => as_flag(right, left),
        (ValueKind::None, _) | (_, ValueKind::None) => left.shows_nothing() && right.shows_nothing(),
        (ValueKind::Seq, ValueKind::Seq) => {
            let [ours, theirs] = [left, right].map(|side| side.list().unwrap_or_default());
            ours.len() == theirs.len()
                && ours.into_iter().zip(theirs).all(|(a, b)| equal(&left.with(a), &right.with(b)))
        }
        _ => as_numbers().unwrap_or_else(|| left.value == right.value),
    }
}

/// An empty cell may be meant as 0 or as "does not apply". Where both give no, so does this; otherwise it asks.
fn ordered(left: &Operand, right: &Operand, wanted: fn(Ordering) -> bool) -> Outcome<bool> {
    let is_word = |side: &Operand| side.value.as_str().is_some() && !side.is_blank() && side.as_number().is_none();
    if (is_word(left) && (is_word(right) || left.is_quoted)) || (is_word(right) && right.is_quoted) {
        return Ok(wanted(left.text()?.cmp(&right.text()?)));
    }
    let or_zero = |side: &Operand| if side.is_blank() { Ok(0.0) } else { side.number().map(tidy) };
    let holds = wanted(or_zero(left)?.total_cmp(&or_zero(right)?));
    if holds {
        left.number()?;
        right.number()?;
    }
    Ok(holds)
}

fn contains(whole: &Operand, part: &Operand, budget: &mut Budget) -> Outcome<bool> {
    if whole.value.kind() == ValueKind::Map {
        return Ok(entry(whole, part, budget)?.is_some());
    }
    let Some(text) = whole.value.as_str() else {
        return Ok(whole.list()?.into_iter().any(|item| equal(part, &whole.with(item))));
    };
    Ok(match part.as_number().filter(|_| !part.is_quoted) {
        // A code such as BLD-007 is a number with a format.
        Some(_)
            if part.stored.is_some()
                && parse_number(&part.text()?).is_none()
                && !part.shows_nothing()
                && text.contains(&part.text()?) =>
        {
            true
        }
        // 3 is not in "13, 30".
        Some(wanted) => text
            .split(|c: char| !c.is_ascii_digit() && !".-".contains(c))
            .flat_map(|word| word.split(move |c| c == '-' && !word.starts_with('-')))
            .any(|word| parse_number(word.trim_end_matches('.')) == Some(wanted)),
        None if part.is_blank() && !part.is_quoted => false,
        None => text.contains(&part.text()?),
    })
}

/// What a table holds under a key that is equal to `key`.
pub fn entry(table: &Operand, key: &Operand, budget: &mut Budget) -> Outcome<Option<Value>> {
    let get = |key: &Value| table.value.get_item(key).ok().filter(|value| !value.is_undefined());
    if let Some(value) = get(&key.value) {
        return Ok(Some(value));
    }
    let keys = table.list()?;
    budget.spend_bytes(keys.len())?;
    let quoted = |value: &Value| Operand { is_quoted: true, ..table.with(value.clone()) };
    Ok(keys.iter().find(|each| equal(key, &quoted(each))).and_then(get))
}

impl Arithmetic {
    pub fn apply(self, left: &Operand, right: &Operand, budget: &mut Budget) -> Outcome<Value> {
        let is_list = |side: &Operand| matches!(side.value.kind(), ValueKind::Seq | ValueKind::Iterable);
        let is_word = |side: &Operand| side.value.as_str().is_some() && side.as_number().is_none();
        match self {
            Self::Add if is_list(left) && is_list(right) => {
                budget.spend_on(&left.value)?;
                budget.spend_on(&right.value)?;
                Ok([left.list()?, right.list()?].concat().into())
            }
            Self::Add if left.is_quoted || right.is_quoted || (is_word(left) && is_word(right)) => {
                concat(left, right, budget)
            }
            Self::Multiply if is_list(left) || (left.is_quoted && is_word(left)) => repeat(left, right, budget),
            Self::Multiply if is_list(right) || (right.is_quoted && is_word(right)) => repeat(right, left, budget),
            _ => self.of_numbers(left.number()?, right),
        }
    }

    fn of_numbers(self, a: f64, right: &Operand) -> Outcome<Value> {
        let b = right.number()?;
        from_number(match self {
            Self::Divide | Self::DivideDown | Self::Remainder if b == 0.0 => {
                let hint = format!("first test {} != 0", right.written);
                return Err(right.fault("cannot divide by zero".to_owned()).hint(hint));
            }
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::DivideDown => (a / b).floor(),
            Self::Remainder => a - b * (a / b).floor(),
            Self::Power => a.powf(b),
        })
    }
}

pub fn concat(left: &Operand, right: &Operand, budget: &mut Budget) -> Outcome<Value> {
    budget.spend_on(&left.value)?;
    budget.spend_on(&right.value)?;
    Ok((left.text()? + &right.text()?).into())
}

fn repeat(what: &Operand, times: &Operand, budget: &mut Budget) -> Outcome<Value> {
    let times = if times.is_blank() { 0 } else { usize::try_from(times.integer()?).unwrap_or(0) };
    if let Some(text) = what.value.as_str() {
        budget.spend_bytes(text.len().saturating_mul(times))?;
        return Ok(text.repeat(times).into());
    }
    let mut items = Vec::new();
    for _ in 0..times {
        budget.spend_on(&what.value)?;
        items.extend(what.list()?);
    }
    Ok(items.into())
}
