//! YAML, with every scalar kept as typed (`no`, `007`, `1.50`) and aliases paid for before they are copied.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::grid::Budget;
use super::records::{Member, Tree, check_collection};
use super::{Fallible, at_line};
use crate::diagnostic::{Diagnostic, Kind};

/// A node of YAML takes about twice the memory of a cell.
const NODE_COST: usize = 2;
/// The parser holds all of a value in brackets before it gives any of it, so that is bounded too.
const MOST_AHEAD: usize = 500_000;

pub fn parse(text: &str, budget: &mut Budget) -> Fallible<Tree<'static>> {
    let ahead = Cell::new(0);
    let mut characters = text.chars().take_while(|c| {
        ahead.set(ahead.get() + usize::from(c.is_ascii_punctuation()));
        ahead.get() <= MOST_AHEAD
    });
    let parser = Parser::new(&mut characters as &mut dyn Iterator<Item = char>);
    let mut loader = Loader { parser, ahead: &ahead, anchors: HashMap::new(), budget, line: 1 };
    let mut documents = Vec::new();
    loop {
        match loader.next()? {
            Event::StreamEnd => break,
            Event::StreamStart | Event::DocumentStart | Event::DocumentEnd => {}
            event => documents.push(loader.node(event, 0)?),
        }
        check_collection(0, documents.len())?;
    }
    documents.retain(|document| *document != Tree::Text("".into()));
    Ok(if documents.len() == 1 { documents.remove(0) } else { Tree::List(documents) })
}

struct Loader<'a> {
    parser: Parser<&'a mut dyn Iterator<Item = char>>,
    /// How many signs the parser has read since its last event.
    ahead: &'a Cell<usize>,
    /// Each anchored node, and what it cost.
    anchors: HashMap<usize, (Tree<'static>, Budget)>,
    budget: &'a mut Budget,
    line: usize,
}

impl Loader<'_> {
    fn next(&mut self) -> Fallible<Event> {
        let next = self.parser.next_token();
        if self.ahead.take() > MOST_AHEAD {
            let fault = self.fault("one value is over the limit of 500,000 punctuation marks").of_kind(Kind::PastLimit);
            return Err(fault.hint("begin each card with \"- \" on a line of its own, or use JSON"));
        }
        let (event, marker) = next.map_err(|error| {
            Diagnostic::error(format!("this is not YAML: {}", error.info()))
                .at(at_line(error.marker().line()))
                .hint("indent with spaces, and put quotes round text that holds \": \" or begins with a symbol")
        })?;
        self.line = marker.line();
        Ok(event)
    }

    fn node(&mut self, event: Event, depth: usize) -> Fallible<Tree<'static>> {
        let before = *self.budget;
        self.budget.spend(NODE_COST, 0)?;
        let (tree, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => {
                self.budget.spend(0, text.len())?;
                let is_null = style == TScalarStyle::Plain && matches!(&*text, "~" | "null");
                (Tree::Text(if is_null { "".into() } else { text.as_str().to_owned().into() }), anchor)
            }
            Event::SequenceStart(anchor, _) => (Tree::List(self.list(depth + 1)?), anchor),
            Event::MappingStart(anchor, _) => (self.map(depth + 1)?, anchor),
            Event::Alias(anchor) => return self.alias(anchor, depth),
            _ => return Err(self.fault("this is not YAML: a value is missing")),
        };
        if anchor != 0 {
            let cost = Budget { cells: self.budget.cells - before.cells, bytes: self.budget.bytes - before.bytes };
            self.budget.spend(cost.cells, cost.bytes)?;
            self.anchors.insert(anchor, (tree.clone(), cost));
        }
        Ok(tree)
    }

    fn alias(&mut self, anchor: usize, depth: usize) -> Fallible<Tree<'static>> {
        let (tree, cost) =
            self.anchors.get(&anchor).ok_or_else(|| self.fault("this alias is inside its own anchor"))?;
        self.budget.spend(cost.cells, cost.bytes)?;
        check_collection(depth + height(tree), 0)?;
        Ok(tree.clone())
    }

    fn list(&mut self, depth: usize) -> Fallible<Vec<Tree<'static>>> {
        let mut items = Vec::new();
        loop {
            check_collection(depth, items.len())?;
            match self.next()? {
                Event::SequenceEnd => return Ok(items),
                event => items.push(self.node(event, depth)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Fallible<Tree<'static>> {
        let (mut members, mut inherited): (Vec<Member>, Vec<Member>) = (Vec::new(), Vec::new());
        loop {
            check_collection(depth, members.len())?;
            let key = match self.next()? {
                Event::MappingEnd => break,
                event => self.node(event, depth)?,
            };
            let Tree::Text(key) = key else {
                return Err(self.fault("a key must be text").hint("put quotes round text that begins with { or ["));
            };
            let event = self.next()?;
            match self.node(event, depth)? {
                value if key == "<<" => inherit(value, &mut inherited),
                value => members.push((key, value)),
            }
        }
        if !inherited.is_empty() {
            let mut keys: HashSet<_> = members.iter().map(|(key, _)| key.clone()).collect();
            members.extend(inherited.into_iter().filter(|(key, _)| keys.insert(key.clone())));
        }
        // To YAML `{fire}` is a map of one key and no value; to a designer it is an icon.
        Ok(match members.as_slice() {
            [(key, Tree::Text(value))] if value.is_empty() && depth > 2 => Tree::Text(format!("{{{key}}}").into()),
            _ => Tree::Map(members),
        })
    }

    fn fault(&self, message: &str) -> Diagnostic {
        Diagnostic::error(message).at(at_line(self.line))
    }
}

fn inherit(value: Tree<'static>, inherited: &mut Vec<Member<'static>>) {
    match value {
        Tree::Map(members) => inherited.extend(members),
        Tree::List(maps) => maps.into_iter().for_each(|map| inherit(map, inherited)),
        Tree::Text(_) => {}
    }
}

fn height(tree: &Tree) -> usize {
    match tree {
        Tree::Text(_) => 0,
        Tree::List(items) => 1 + items.iter().map(height).max().unwrap_or(0),
        Tree::Map(members) => 1 + members.iter().map(|(_, value)| height(value)).max().unwrap_or(0),
    }
}
