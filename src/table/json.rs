//! A card table in JSON: numbers stay as typed, and a record to a line is allowed.

use std::borrow::Cow;

use super::Fallible;
use super::grid::Budget;
use super::records::{Tree, check_collection};
use crate::diagnostic::{Diagnostic, Place};
use crate::document::json::{Fault, Scanner};

/// The scanner's fault has no place yet.
enum Stop {
    Syntax(Fault),
    Refused(Diagnostic),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Syntax(fault)
    }
}

pub fn parse<'a>(text: &'a str, budget: &mut Budget) -> Fallible<Tree<'a>> {
    let (mut scanner, mut values) = (Scanner::new(text.as_bytes(), 0), Vec::new());
    while let Ok(next) = scanner.peek() {
        check_collection(0, values.len())?;
        if !values.is_empty() && !matches!(next, b'{' | b'[') {
            return Err(not_json(text, scanner.at, "there is more after the end"));
        }
        values.push(tree(&mut scanner, text, 1, budget).map_err(|stop| match stop {
            Stop::Refused(fault) => fault,
            Stop::Syntax(Fault::Expected(what)) => not_json(text, scanner.at, &format!("expected {what}")),
            Stop::Syntax(_) if text[scanner.at..].starts_with('"') => not_json(text, scanner.at, UNCLOSED),
            Stop::Syntax(_) => not_json(text, scanner.at, "the file ends too soon"),
        })?);
    }
    Ok(if values.len() == 1 { values.remove(0) } else { Tree::List(values) })
}

fn tree<'a>(scanner: &mut Scanner, text: &'a str, depth: usize, budget: &mut Budget) -> Result<Tree<'a>, Stop> {
    budget.spend(1, 0).map_err(Stop::Refused)?;
    let (first, mut items, mut members) = (scanner.peek()?, Vec::new(), Vec::new());
    let span = scanner.value(|scanner, name, start| {
        check_collection(depth, items.len() + members.len()).map_err(Stop::Refused)?;
        match first {
            b'[' => items.push(tree(scanner, text, depth + 1, budget)?),
            _ => members.push((string(text, start, name.len() + 2)?, tree(scanner, text, depth + 1, budget)?)),
        }
        Ok::<_, Stop>(())
    })?;
    items.shrink_to_fit();
    members.shrink_to_fit();
    Ok(match (first, &text[span.start()..span.end()]) {
        (b'[', _) => Tree::List(items),
        (b'{', _) => Tree::Map(members),
        (b'"', quoted) => Tree::Text(string(text, span.start(), quoted.len())?),
        (_, word) => Tree::Text(if word == "null" { "" } else { word }.into()),
    })
}

const UNCLOSED: &str = "this quote is not closed on its line";

/// Stricter than the scanner: in a typed file, a line break or a stray backslash is a slip.
fn string(text: &str, start: usize, length: usize) -> Result<Cow<'_, str>, Stop> {
    let (quoted, refused) = (&text[start..start + length], |what| Stop::Refused(not_json(text, start, what)));
    if quoted.contains('\n') {
        Err(refused(UNCLOSED))
    } else if quoted.contains('\\') {
        let unescaped = serde_json::from_str::<String>(&quoted.replace('\t', "\\t"));
        unescaped.map(Cow::Owned).map_err(|_| refused("this text has a bad escape; write a backslash as \\\\"))
    } else {
        Ok(quoted[1..length - 1].into())
    }
}

fn not_json(text: &str, at: usize, what: &str) -> Diagnostic {
    Diagnostic::error(format!("this is not JSON: {what}")).at(Place::span("", text, at..at + 1))
}
