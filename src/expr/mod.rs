//! Expressions over a card's cells.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;

pub use minijinja::Value;

/// A fault has a message and a hint but no place: the caller knows where the expression was written.
#[derive(Debug)]
pub struct Fault {
    pub diagnostic: Diagnostic,
    /// The column whose cell is to blame, if one is.
    pub column: Option<usize>,
}

/// A result, and the columns that were read to make it (through `Scope::with` values too), in order of first use.
#[derive(Clone, Debug)]
pub struct Traced<T> {
    pub value: T,
    pub columns: Vec<usize>,
}

/// A table's headings, ready for look-up by any spelling.
#[derive(Debug)]
pub struct Headings {}

impl Headings {
    pub fn new(_headings: &[String]) -> Self {
        todo!()
    }
}

/// The names that an expression can see. Cheap to clone; `Send` and `Sync`.
#[derive(Clone, Debug)]
pub struct Scope {}

impl Scope {
    /// Every cell as `card['Heading']` and bare in snake_case.
    pub fn new(_headings: Arc<Headings>, _cells: Arc<[String]>) -> Self {
        todo!()
    }

    /// This scope with one more name, which hides any column of that name. `columns` are those that made `value`.
    pub fn with(&self, _name: &str, _value: Value, _columns: &[usize]) -> Self {
        todo!()
    }
}

/// A bare expression, as in `when`, `where` and `repeat`. Parsed once, evaluated for each card, from any thread.
#[derive(Debug)]
pub struct Expression {}

impl Expression {
    pub fn parse(_source: &str) -> Result<Self, Diagnostic> {
        todo!()
    }

    pub fn is_true(&self, _scope: &Scope) -> Result<bool, Fault> {
        todo!()
    }

    /// The items of a list, or 0, 1, … n-1 for a number or a cell that holds one; nothing for an empty cell.
    pub fn items(&self, _scope: &Scope) -> Result<Traced<Vec<Value>>, Fault> {
        todo!()
    }
}

/// Text that may hold `{{ }}` and `{% %}`. Parsed once, rendered for each card, from any thread.
#[derive(Debug)]
pub struct Interpolation {}

/// A part of rendered text. Markup is parsed in each value alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// What the template itself says.
    Literal(String),
    /// What one `{{ }}` gave.
    Value(String),
}

impl Interpolation {
    pub fn parse(_source: &str) -> Result<Self, Diagnostic> {
        todo!()
    }

    /// Whether `source` holds any expression at all.
    pub fn is_needed(source: &str) -> bool {
        source.contains("{{") || source.contains("{%")
    }

    pub fn text(&self, _scope: &Scope) -> Result<Traced<String>, Fault> {
        todo!()
    }

    pub fn pieces(&self, _scope: &Scope) -> Result<Traced<Vec<Piece>>, Fault> {
        todo!()
    }

    /// For `[let]`: a lone `{{ x }}` keeps its type (list, number, truth value); anything else is text.
    pub fn value(&self, _scope: &Scope) -> Result<Traced<Value>, Fault> {
        todo!()
    }
}
