//! Filters over lists, whose items may be cells.

use std::cmp::Ordering;

use super::budget::Budget;
use super::evaluate::item_of;
use super::filters::{self, Arguments};
use super::values::{Operand, from_number};
use super::{Outcome, Stop, Value};

/// `range(stop)`, `range(start, stop)` or `range(start, stop, step)`. An empty cell counts nothing.
pub fn range(bounds: &[Operand], budget: &mut Budget) -> Outcome<Vec<Value>> {
    let (start, stop, step) = match bounds {
        [stop] if stop.is_blank() => (0, 0, 1),
        [stop] => (0, stop.integer()?, 1),
        [start, stop] => (start.integer()?, stop.integer()?, 1),
        [start, stop, step] => (start.integer()?, stop.integer()?, step.integer()?),
        _ => return Err(Stop::new("range needs a number").hint("write range(3) for 0, 1, 2")),
    };
    let numbers = steps(start, stop, step)?;
    budget.spend(numbers.len()).map_err(|stop| stop.blame(bounds.iter().find_map(|bound| bound.column)))?;
    Ok(numbers.map(Value::from).collect())
}

fn steps(start: i64, stop: i64, step: i64) -> Outcome<impl ExactSizeIterator<Item = i64>> {
    if step == 0 {
        return Err(Stop::new("a step cannot be 0"));
    }
    let count = ((stop as f64 - start as f64) / step as f64).ceil() as usize;
    Ok((0..count).map(move |index| start.saturating_add(step.saturating_mul(index as i64))))
}

/// `whole[start:stop:step]`, as in Python.
pub fn slice(parts: &[Operand], budget: &mut Budget) -> Outcome<Value> {
    let whole = &parts[0];
    budget.spend_on(&whole.value)?;
    let bound = |index: usize| (!parts[index].value.is_none()).then(|| parts[index].integer()).transpose();
    let (start, stop, step) = (bound(1)?, bound(2)?, bound(3)?.unwrap_or(1));
    let places = |length: usize| {
        let length = length as i64;
        let (low, high) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let place = |bound: i64| if bound < 0 { bound + length } else { bound }.clamp(low, high);
        let (first, last) = if step < 0 { (high, low) } else { (low, high) };
        steps(start.map_or(first, place), stop.map_or(last, place), step).map(|all| all.map(|place| place as usize))
    };
    if whole.value.as_object().is_some() {
        let items = whole.list()?;
        Ok(places(items.len())?.filter_map(|place| items.get(place).cloned()).collect::<Vec<_>>().into())
    } else {
        let characters: Vec<char> = whole.text()?.chars().collect();
        Ok(places(characters.len())?.filter_map(|place| characters.get(place)).collect::<String>().into())
    }
}

/// The list's items, or that entry of each.
fn entries<'a>(list: &Operand<'a>, attribute: Option<&Operand>, budget: &mut Budget) -> Outcome<Vec<Operand<'a>>> {
    let entry = |item: Operand<'a>| match attribute {
        Some(attribute) => item_of(&item, attribute, budget).map(|value| item.with(value)),
        None => Ok(item),
    };
    list.list()?.into_iter().map(|item| list.with(item)).map(entry).collect()
}

pub fn join(list: &Operand, arguments: &Arguments, budget: &mut Budget) -> Outcome<Value> {
    let [separator, attribute] = arguments.take("join", ["d", "attribute"])?;
    let separator = separator.map(Operand::text).transpose()?.unwrap_or_default();
    let items: Vec<Value> = entries(list, attribute, budget)?.into_iter().map(|item| item.value).collect();
    budget.spend_bytes(separator.len().saturating_mul(items.len()))?;
    list.with(items.into()).joined(&separator).map(Value::from)
}

/// Empty cells are left out, as a spreadsheet leaves them out.
pub fn sum(list: &Operand, arguments: &Arguments, budget: &mut Budget) -> Outcome<Value> {
    let [attribute, start] = arguments.take("sum", ["attribute", "start"])?;
    let items = entries(list, attribute, budget)?;
    from_number(items.iter().chain(start).filter(|item| !item.is_blank()).map(Operand::number).sum::<Outcome<_>>()?)
}

/// `sort`, `min` and `max`: numbers by their value, then text, then empty cells, which `min` and `max` leave out.
pub fn sort(name: &str, list: &Operand, arguments: &Arguments, budget: &mut Budget) -> Outcome<Value> {
    let [reverse, case_sensitive, attribute] = arguments.take(name, ["reverse", "case_sensitive", "attribute"])?;
    let is_on = |flag: Option<&Operand>| flag.is_some_and(|flag| flag.value.is_true());
    let mut keyed = Vec::new();
    for (key, item) in entries(list, attribute, budget)?.into_iter().zip(list.list()?) {
        let text = if is_on(case_sensitive) { key.text()? } else { key.text()?.to_lowercase() };
        if name == "sort" || !key.is_blank() {
            keyed.push(((key.is_blank(), key.as_number().unwrap_or(f64::INFINITY), text), item));
        }
    }
    keyed.sort_by(|(a, _), (b, _)| {
        let order = a.partial_cmp(b).unwrap_or(Ordering::Equal);
        if is_on(reverse) || name == "max" { order.reverse() } else { order }
    });
    let mut sorted = keyed.into_iter().map(|(_, item)| item);
    Ok(if name == "sort" { sorted.collect::<Vec<_>>().into() } else { sorted.next().unwrap_or_else(|| "".into()) })
}

pub fn map(list: &Operand, arguments: &Arguments, budget: &mut Budget) -> Outcome<Value> {
    let Some((name, rest)) = arguments.positional.split_first() else {
        let [attribute] = arguments.take("map", ["attribute"])?;
        return Ok(entries(list, attribute, budget)?.iter().map(Operand::whole).collect::<Vec<_>>().into());
    };
    let name = name.text()?;
    let rest = Arguments { positional: rest.to_vec(), named: arguments.named.clone() };
    let apply = |item: Value| match name.as_str() {
        "icon" => filters::function("icon", &Arguments { positional: vec![list.with(item)], named: vec![] }, budget),
        name => filters::filter(filters::filter_named(name)?, &list.with(item), &rest, budget),
    };
    list.list()?.into_iter().map(apply).collect::<Outcome<Vec<_>>>().map(Value::from)
}

/// `select`, `reject`, `selectattr` and `rejectattr`. With no test they ask whether an item is filled in and not "no".
pub fn select(name: &str, list: &Operand, arguments: &Arguments, budget: &mut Budget) -> Outcome<Value> {
    let mut rest = arguments.positional.iter();
    let attribute = if name.ends_with("attr") { rest.next() } else { None };
    let test = rest.next().map(|test| Ok::<_, Stop>(filters::test_named(&test.text()?)?)).transpose()?;
    let mut kept = Vec::new();
    for (key, item) in entries(list, attribute, budget)?.into_iter().zip(list.list()?) {
        let passes = match test {
            Some(test) => filters::test(test, &key, rest.as_slice(), budget)?,
            None => key.plain_truth().unwrap_or(true),
        };
        if passes == name.starts_with("select") {
            kept.push(item);
        }
    }
    Ok(kept.into())
}
