//! JSON as people write it: numbers stay as typed, and comments, trailing commas and a record to a line are allowed.

use std::borrow::Cow;

use super::Fallible;
use super::grid::Budget;
use super::records::{Tree, check_collection};
use crate::diagnostic::{Diagnostic, Place};

pub fn parse<'a>(text: &'a str, budget: &mut Budget) -> Fallible<Tree<'a>> {
    let mut parser = Parser { text, rest: text, budget };
    let mut values = Vec::new();
    while parser.peek().is_some() {
        check_collection(0, values.len())?;
        if !values.is_empty() && !parser.rest.starts_with(['{', '[']) {
            return Err(parser.fault("there is more after the end"));
        }
        values.push(parser.value(0)?);
    }
    Ok(if values.len() == 1 { values.remove(0) } else { Tree::List(values) })
}

struct Parser<'a, 'b> {
    text: &'a str,
    rest: &'a str,
    budget: &'b mut Budget,
}

impl<'a> Parser<'a, '_> {
    /// The next character that is not a space or a comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return self.rest.chars().next(),
            };
            self.rest = self.rest[2..].split_once(end).map_or("", |(_, after)| after);
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn value(&mut self, depth: usize) -> Fallible<Tree<'a>> {
        self.budget.spend(1, 0)?;
        if self.eat('[') {
            self.collection(depth + 1, ']', |parser| parser.value(depth + 1)).map(Tree::List)
        } else if self.eat('{') {
            let member = |parser: &mut Self| {
                let key = parser.string()?;
                if parser.eat(':') { Ok((key, parser.value(depth + 1)?)) } else { Err(parser.fault("expected :")) }
            };
            self.collection(depth + 1, '}', member).map(Tree::Map)
        } else if self.peek() == Some('"') {
            self.string().map(Tree::Text)
        } else {
            self.word().map(Tree::Text)
        }
    }

    fn collection<T>(&mut self, depth: usize, end: char, item: impl Fn(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            check_collection(depth, items.len())?;
            items.push(item(self)?);
            if !self.eat(',') && self.peek() != Some(end) {
                return Err(self.fault(&format!("expected a comma or {end}")));
            }
        }
        items.shrink_to_fit();
        Ok(items)
    }

    fn string(&mut self) -> Fallible<Cow<'a, str>> {
        if self.peek() != Some('"') {
            return Err(self.fault("expected a key in straight double quotes"));
        }
        let mut is_escaped = false;
        let is_end = |byte: u8| {
            let is_end = !is_escaped && byte == b'"' || byte == b'\n';
            is_escaped = !is_escaped && byte == b'\\';
            is_end
        };
        let end = self.rest.bytes().skip(1).position(is_end).filter(|end| self.rest.as_bytes()[end + 1] == b'"');
        let (quoted, rest) =
            self.rest.split_at(end.ok_or_else(|| self.fault("this quote is not closed on its line"))? + 2);
        let text = if quoted.contains('\\') {
            let unescaped = serde_json::from_str::<String>(&quoted.replace('\t', "\\t"));
            unescaped.map_err(|_| self.fault("this text has a bad escape; write a backslash as \\\\"))?.into()
        } else {
            quoted[1..quoted.len() - 1].into()
        };
        self.rest = rest;
        Ok(text)
    }

    fn word(&mut self) -> Fallible<Cow<'a, str>> {
        let end = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '+' | '-' | '.'));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let text = match word {
            "null" => "",
            "true" | "false" => word,
            _ if word.parse::<f64>().is_ok() => word,
            _ => return Err(self.fault("expected a value, such as a number or text in straight double quotes")),
        };
        self.rest = rest;
        Ok(text.into())
    }

    fn fault(&self, what: &str) -> Diagnostic {
        let at = self.text.len() - self.rest.len();
        let what = if self.rest.is_empty() { "the file ends too soon" } else { what };
        Diagnostic::error(format!("this is not JSON: {what}")).at(Place::span("", self.text, at..at + 1))
    }
}
