//! Finds the cards in a tree of JSON or YAML, and lays them out as a sheet.

use std::borrow::Cow;
use std::collections::HashMap;

use super::Fallible;
use super::grid::{Budget, Kind, MOST_COLUMNS, MOST_ROWS, RawRow, Worksheet, too_many_cards, too_many_columns, trim};
use super::vocabulary::{Meaning, heading_key, means};
use crate::diagnostic::Diagnostic;

const DEEPEST: usize = 64;

/// Every scalar is text, as it was typed; null is empty.
#[derive(Clone, Debug, PartialEq)]
pub enum Tree<'a> {
    Text(Cow<'a, str>),
    List(Vec<Tree<'a>>),
    Map(Vec<Member<'a>>),
}

pub type Member<'a> = (Cow<'a, str>, Tree<'a>);

/// Refuses a list or map that lies too deep or has grown too long.
pub fn check_collection(depth: usize, length: usize) -> Fallible<()> {
    if depth > DEEPEST {
        return Err(Diagnostic::limit("the nesting is over the limit of 64").hint("write a flat list of cards"));
    }
    if length > MOST_ROWS { Err(too_many_cards()) } else { Ok(()) }
}

/// Each list of cards in the tree is a sheet, named by the keys that lead to it.
pub fn sheets(tree: Tree, budget: &mut Budget) -> Fallible<Vec<Worksheet>> {
    let mut found = Vec::new();
    gather("", &tree, &mut found, budget)?;
    if found.is_empty() && matches!(tree, Tree::Map(_)) {
        found.push(keyed_sheet("", [(None, &tree)].into_iter(), budget)?);
    }
    if found.is_empty() {
        return Err(Diagnostic::error("the file has no cards: there is no list in it")
            .hint("write a list with a record for each card, as in [{\"name\": \"Elf\", \"copies\": 2}]"));
    }
    Ok(found)
}

fn gather(name: &str, tree: &Tree, found: &mut Vec<Worksheet>, budget: &mut Budget) -> Fallible<()> {
    let is_map = |tree: &Tree| matches!(tree, Tree::Map(_));
    match tree {
        Tree::List(decks) if !decks.is_empty() && decks.iter().all(|deck| cards_of(deck).is_some()) => {
            found.push(keyed_sheet(
                name,
                decks.iter().filter_map(cards_of).flatten().map(|card| (None, card)),
                budget,
            )?);
        }
        Tree::List(items) if items.iter().any(|item| matches!(item, Tree::List(_))) && !items.iter().any(is_map) => {
            found.push(plain_sheet(name, items, budget)?);
        }
        Tree::List(items) if name.is_empty() || items.iter().any(is_map) || heading_key(name).ends_with("cards") => {
            found.push(keyed_sheet(name, items.iter().map(|item| (None, item)), budget)?);
        }
        Tree::Map(members) if !members.is_empty() && members.iter().all(|(_, value)| is_record(value)) => {
            found.push(keyed_sheet(name, members.iter().map(|(key, value)| (Some(&**key), value)), budget)?);
        }
        Tree::Map(members) => {
            for (key, value) in members {
                budget.spend(0, name.len())?;
                gather(&path(name, key), value, found, budget)?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// The records in a deck such as `{"name": "Red", "cards": […]}`.
fn cards_of<'a>(deck: &'a Tree<'a>) -> Option<&'a [Tree<'a>]> {
    let Tree::Map(members) = deck else { return None };
    match members.iter().find(|(key, _)| key.eq_ignore_ascii_case("cards"))? {
        (_, Tree::List(cards)) if cards.iter().all(|card| matches!(card, Tree::Map(_))) => Some(cards),
        _ => None,
    }
}

/// Whether this is one card, and not something that holds cards.
fn is_record(tree: &Tree) -> bool {
    let Tree::Map(members) = tree else { return false };
    members.iter().any(|(_, value)| matches!(value, Tree::Text(_)))
        && !members.iter().any(|(key, value)| !matches!(value, Tree::Text(_)) && heading_key(key) == "cards")
}

fn path<'a>(parent: &str, key: &'a str) -> Cow<'a, str> {
    if parent.is_empty() { key.into() } else { format!("{parent}.{key}").into() }
}

fn plain_sheet(name: &str, rows: &[Tree], budget: &mut Budget) -> Fallible<Worksheet> {
    let mut sheet = Worksheet::new(name, budget)?;
    for (number, row) in (1..).zip(rows) {
        let mut cells = Vec::new();
        let items = if let Tree::List(items) = row { items } else { std::slice::from_ref(row) };
        for (column, item) in items.iter().enumerate() {
            budget.place(&mut cells, column, &flat_text(item))?;
        }
        sheet.push(RawRow::new(number, cells))?;
    }
    Ok(sheet)
}

/// A record's own key, if it has one, is its name, or its id where it has a name.
fn keyed_sheet<'a>(
    name: &str,
    records: impl Iterator<Item = (Option<&'a str>, &'a Tree<'a>)>,
    budget: &mut Budget,
) -> Fallible<Worksheet> {
    let mut sheet = Worksheet { kind: Kind::Keyed, ..Worksheet::new(name, budget)? };
    let mut columns = Columns { headings: Vec::new(), by_key: HashMap::new(), budget };
    let mut key_heading = None;
    for (number, (key, record)) in (1..).zip(records) {
        let mut cells = Vec::new();
        if let Some(key) = key {
            columns.fill(&mut cells, key_heading.get_or_insert_with(|| heading_for_key(record)), key)?;
        }
        columns.flatten(&mut cells, "", record).map_err(|fault| fault.at(super::at_line(number)))?;
        sheet.push(RawRow::new(number, cells))?;
    }
    if !sheet.rows.is_empty() {
        sheet.rows.insert(0, RawRow::new(0, columns.headings));
    }
    Ok(sheet)
}

fn heading_for_key(record: &Tree) -> &'static str {
    let members = if let Tree::Map(members) = record { &members[..] } else { &[] };
    let has = |wanted: Meaning| members.iter().any(|(key, _)| means(key, wanted));
    match (has(Meaning::Name), has(Meaning::Id)) {
        (false, _) => "name",
        (true, false) => "id",
        (true, true) => "key",
    }
}

struct Columns<'a> {
    headings: Vec<String>,
    /// By each spelling met, and in lower case.
    by_key: HashMap<String, usize>,
    budget: &'a mut Budget,
}

impl Columns<'_> {
    /// A map inside a record gives columns such as `stats.attack`.
    fn flatten(&mut self, cells: &mut Vec<String>, heading: &str, value: &Tree) -> Fallible<()> {
        match value {
            Tree::Map(members) => members.iter().try_for_each(|(key, value)| {
                self.budget.spend(0, heading.len())?;
                self.flatten(cells, &path(heading, key), value)
            }),
            _ => self.fill(cells, if heading.is_empty() { "name" } else { heading }, &flat_text(value)),
        }
    }

    fn fill(&mut self, cells: &mut Vec<String>, heading: &str, text: &str) -> Fallible<()> {
        let column = self.by_key.get(heading).copied().unwrap_or_else(|| self.add(heading));
        if column >= MOST_COLUMNS {
            return Err(too_many_columns());
        }
        if cells.get(column).is_some_and(|earlier| !earlier.is_empty() && earlier != trim(text)) {
            let fault = Diagnostic::error(format!("this card has the key \"{heading}\" twice"));
            return Err(fault.hint("keep one of them"));
        }
        self.budget.place(cells, column, text)
    }

    fn add(&mut self, heading: &str) -> usize {
        let column = *self.by_key.entry(trim(heading).to_lowercase()).or_insert(self.headings.len());
        if column == self.headings.len() {
            self.headings.push(trim(heading).to_owned());
        }
        self.by_key.insert(heading.to_owned(), column);
        column
    }
}

/// A list is joined with `; `, which the `items` filter splits again.
fn flat_text<'a>(tree: &'a Tree) -> Cow<'a, str> {
    match tree {
        Tree::Text(text) => Cow::Borrowed(text),
        Tree::List(items) => items.iter().map(flat_text).collect::<Vec<_>>().join("; ").into(),
        Tree::Map(members) => {
            let members = members.iter().map(|(key, value)| format!("{key}: {}", flat_text(value)));
            members.collect::<Vec<_>>().join(", ").into()
        }
    }
}
