//! A TOML file that a user wrote, as a tree whose values know their place.
//! [`json`] does the like for JSON.

pub mod json;

use std::ops::{Deref, Range};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Diagnostics, INVISIBLE_SPACES, Place};
use crate::files::{Location, MB};

/// The newest `format` that this program reads.
pub const FORMAT: i64 = 1;
const LARGEST_FILE: u64 = 10 * MB;

#[derive(Debug)]
struct Source {
    file: Location,
    text: String,
}

/// A stretch of a document. It is cheap to keep, and becomes a [`Place`] only when there is a fault to show.
#[derive(Clone, Debug)]
pub struct Span {
    source: Arc<Source>,
    bytes: Range<usize>,
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.file() == other.file()
    }
}

impl Span {
    pub fn place(&self) -> Place {
        Place::span(&self.source.file, &self.source.text, self.bytes.clone())
    }

    pub fn file(&self) -> &Location {
        &self.source.file
    }

    /// Of its first byte.
    pub fn offset(&self) -> usize {
        self.bytes.start
    }

    /// As it is written, with its quotes.
    pub fn text(&self) -> &str {
        self.source.text.get(self.bytes.clone()).unwrap_or_default()
    }

    pub fn file_text(&self) -> &str {
        &self.source.text
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.place())
    }
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub struct Written<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Written<T> {
    /// Parses the value, and puts any fault where it was written.
    pub fn parse_with<U>(&self, parse: impl FnOnce(&T) -> Result<U, Diagnostic>) -> Result<U, Diagnostic> {
        parse(&self.value).map_err(|fault| fault.at(self.span.place()))
    }
}

impl<T> Deref for Written<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Bool(bool),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub key_span: Span,
    pub node: Node,
}

/// Reads a TOML file and checks its `format` line.
pub fn read(file: &Location) -> Result<Node, Diagnostics> {
    parse(file, file.read_text(LARGEST_FILE)?)
}

/// Parses `text` as the content of `file`, and checks its `format` line.
pub fn parse(file: &Location, text: String) -> Result<Node, Diagnostics> {
    let source = Arc::new(Source { file: file.clone(), text });
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if !errors.is_empty() {
        return Err(syntax_errors(&source, &errors));
    }
    let root = convert(&source, &Spanned::new(0..0, DeValue::Table(table.into_inner())));
    match root.get("format") {
        Some(Node { value: Value::Integer(FORMAT), .. }) => Ok(root),
        Some(Node { value: Value::Integer(newer @ 2..), span }) => {
            let message = format!("this file has format {newer}, and this Cardwright reads format {FORMAT}");
            Err(span.error(message).hint("install a newer Cardwright").into())
        }
        Some(other) => Err(other.span.error("that is not a format number").hint("write format = 1").into()),
        None => Err(root.span.error("the format line is missing").hint("begin the file with: format = 1").into()),
    }
}

fn syntax_errors(source: &Source, errors: &[toml::de::Error]) -> Diagnostics {
    let describe = |error: &toml::de::Error| {
        let place = Place::span(&source.file, &source.text, error.span().unwrap_or(0..0));
        let line = place.excerpt.as_ref().map_or("", |excerpt| &excerpt.text);
        let message = format!("this is not TOML: {}", error.message());
        if error.message().contains("recurs") {
            return Diagnostic::limit(message).at(place).hint("values nest past the limit of 64");
        }
        let hint = if line.contains(['“', '”', '‘', '’']) {
            Some("put straight quotes (\") round a value, not curly ones")
        } else if line.contains(INVISIBLE_SPACES) {
            Some("the line holds a no-break or invisible space: type it again")
        } else {
            line.contains('\\').then_some("write a path with /, or put it in single quotes")
        };
        Diagnostic { hint: hint.map(str::to_owned), ..Diagnostic::error(message).at(place) }
    };
    let mut found: Vec<Diagnostic> = errors.iter().take(50).map(describe).collect();
    found.dedup_by_key(|diagnostic| diagnostic.place.as_ref().map(|place| place.line));
    Diagnostics(found)
}

/// The parser bounds the depth of this recursion.
fn convert(source: &Arc<Source>, parsed: &Spanned<DeValue>) -> Node {
    let span = |bytes| Span { source: source.clone(), bytes };
    let value = match parsed.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| Value::Text(number.as_str().to_owned()), Value::Integer),
        DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(truth) => Value::Bool(*truth),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => Value::List(items.iter().map(|item| convert(source, item)).collect()),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| Entry {
                key: key.get_ref().to_string(),
                key_span: span(key.span()),
                node: convert(source, value),
            });
            Value::Table(entries.collect())
        }
    };
    Node { value, span: span(parsed.span()) }
}

impl Node {
    /// The value of `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().ok()?.iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    pub fn entries(&self) -> Result<&[Entry], Diagnostic> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.span.error("this must be a table of keys and values")),
        }
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.span.error("this must be text in quotes")),
        }
    }

    /// The items of a list. Anything else is a list of itself, so `[layer]` may stand for one `[[layer]]`.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Text, a number or a truth value, as it would print.
    pub fn scalar(&self) -> Option<String> {
        match &self.value {
            Value::Text(text) => Some(text.clone()),
            Value::Integer(number) => Some(number.to_string()),
            Value::Float(number) => Some(number.to_string()),
            Value::Bool(truth) => Some(truth.to_string()),
            Value::List(_) | Value::Table(_) => None,
        }
    }
}

impl Entry {
    /// The fault of a key that `owner` (such as "a text layer") does not have.
    pub fn unknown<S: AsRef<str>>(&self, owner: &str, known: impl IntoIterator<Item = S>) -> Diagnostic {
        self.key_span.error(format!("{owner} has no key \"{}\"", self.key)).suggest(&self.key, known)
    }
}
