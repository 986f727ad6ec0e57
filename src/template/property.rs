//! The value of one key: checked once if it is fixed, and for each card if it is computed.

use std::borrow::Cow;

use serde_json::json;

use super::formula::{Formula, Plain};
use crate::diagnostic::Diagnostic;
use crate::document::{Node, Written};
use crate::expr::{Expression, Fault, Interpolation, Scope, Traced};

/// A kind of value that keys take.
pub trait Kind: Sized + Clone {
    fn parse(plain: &Plain) -> Result<Self, Diagnostic>;

    /// Its JSON Schema. Text is always allowed besides, since it may hold an expression.
    fn schema() -> serde_json::Value {
        json!({ "type": ["string", "number"] })
    }
}

/// What a key holds once it is read.
pub trait FromNode: Sized {
    fn from_node(node: &Node) -> Result<Self, Diagnostic>;

    fn schema() -> serde_json::Value {
        json!({ "type": ["string", "number", "boolean"] })
    }
}

#[derive(Debug)]
pub enum Property<T> {
    Fixed(T),
    Computed(Formula),
}

impl<T: Kind> FromNode for Property<T> {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        let formula = Formula::parse(node)?;
        match formula.constant() {
            Some(value) => T::parse(&Plain::new(&value)).map(Self::Fixed).map_err(|fault| fault.at(node.span.place())),
            None => Ok(Self::Computed(formula)),
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "anyOf": [T::schema(), { "type": "string" }] })
    }
}

impl<T: Kind> Property<T> {
    pub fn evaluate(&self, scope: &Scope) -> Result<Traced<Cow<'_, T>>, Fault> {
        let formula = match self {
            Self::Fixed(value) => return Ok(Traced { value: Cow::Borrowed(value), columns: Vec::new() }),
            Self::Computed(formula) => formula,
        };
        let Traced { value, columns } = formula.evaluate(scope)?;
        let plain = Plain::new(&value);
        let about_all =
            |fault: Diagnostic| if let Plain::Text(text) = &plain { fault.about(text.trim()) } else { fault };
        match T::parse(&plain).map_err(about_all) {
            Ok(value) => Ok(Traced { value: Cow::Owned(value), columns }),
            Err(diagnostic) if value.as_str().is_some_and(|text| text.trim().is_empty()) => {
                let hint = "fill the cell in, or give a value for empty ones: {{ cell | default('…', true) }}";
                Err(Fault { diagnostic: diagnostic.hint(hint), column: columns.last().copied() })
            }
            Err(diagnostic) => Err(Fault { diagnostic, column: columns.last().copied() }),
        }
    }
}

impl FromNode for Expression {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        let source = node.scalar().ok_or_else(|| node.span.error("this must be an expression in quotes"))?;
        Self::parse(&source).map_err(|fault| fault.at(node.span.place()))
    }
}

impl FromNode for Interpolation {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        let source = node.scalar().ok_or_else(|| node.span.error("this must be text in quotes"))?;
        Self::parse(&source).map_err(|fault| fault.at(node.span.place()))
    }
}

impl FromNode for String {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        node.text().map(str::to_owned)
    }
}

impl<T: FromNode> Written<T> {
    pub(super) fn read(node: &Node) -> Result<Self, Diagnostic> {
        Ok(Self { value: T::from_node(node)?, span: node.span.clone() })
    }
}
