//! A template's value as it is written: text, lists and tables, with expressions in any of the text.

use crate::diagnostic::Diagnostic;
use crate::document::{self, Node};
use crate::expr::{Fault, Interpolation, Scope, Traced, Value};

/// A value with no expression left in it. Numbers and truth values are text.
#[derive(Clone, Debug)]
pub enum Plain {
    Text(String),
    List(Vec<Plain>),
    Table(Vec<(String, Plain)>),
}

#[derive(Debug)]
pub enum Formula {
    Fixed(Value),
    Computed(Interpolation),
    List(Vec<Formula>),
    Table(Vec<(String, Formula)>),
}

impl Formula {
    pub fn parse(node: &Node) -> Result<Self, Diagnostic> {
        Ok(match &node.value {
            document::Value::Text(text) if Interpolation::is_needed(text) => {
                Self::Computed(Interpolation::parse(text).map_err(|fault| fault.at(node.span.place()))?)
            }
            document::Value::Text(text) => Self::Fixed(text.as_str().into()),
            document::Value::Integer(number) => Self::Fixed((*number).into()),
            document::Value::Float(number) => Self::Fixed((*number).into()),
            document::Value::Bool(truth) => Self::Fixed((*truth).into()),
            document::Value::List(items) => Self::List(items.iter().map(Self::parse).collect::<Result<_, _>>()?),
            document::Value::Table(entries) => {
                let parsed = entries.iter().map(|entry| Ok((entry.key.clone(), Self::parse(&entry.node)?)));
                Self::Table(parsed.collect::<Result<_, Diagnostic>>()?)
            }
        })
    }

    pub fn evaluate(&self, scope: &Scope) -> Result<Traced<Value>, Fault> {
        let mut columns = Vec::new();
        let value = self.fold(&mut |text| {
            let traced = text.value(scope)?;
            columns.extend(traced.columns);
            Ok(traced.value)
        })?;
        Ok(Traced { value, columns })
    }

    /// The value, if it is the same on every card.
    pub fn constant(&self) -> Option<Value> {
        self.fold(&mut |_| Err(())).ok()
    }

    fn fold<E>(&self, compute: &mut impl FnMut(&Interpolation) -> Result<Value, E>) -> Result<Value, E> {
        match self {
            Self::Fixed(value) => Ok(value.clone()),
            Self::Computed(text) => compute(text),
            Self::List(items) => {
                items.iter().map(|item| item.fold(compute)).collect::<Result<Vec<_>, _>>().map(Value::from)
            }
            Self::Table(entries) => {
                let pairs = entries.iter().map(|(key, item)| Ok((key.as_str(), item.fold(compute)?)));
                pairs.collect::<Result<Vec<_>, _>>().map(Value::from_pairs)
            }
        }
    }
}

impl Plain {
    /// No key takes anything deeper or longer, and an expression could make a value without end.
    const DEEPEST: usize = 3;
    const LONGEST: usize = 200;

    pub fn new(value: &Value) -> Self {
        Self::nested(value, 0)
    }

    fn nested(value: &Value, depth: usize) -> Self {
        use minijinja::value::ValueKind::{Iterable, Map, None, Seq};
        let items =
            || value.try_iter().into_iter().flatten().take(if depth < Self::DEEPEST { Self::LONGEST } else { 0 });
        let inner = |item: Value| Self::nested(&item, depth + 1);
        match value.kind() {
            Seq | Iterable => Self::List(items().map(inner).collect()),
            Map => Self::Table(
                items().map(|key| (key.to_string(), inner(value.get_item(&key).unwrap_or_default()))).collect(),
            ),
            None => Self::Text(String::new()),
            _ => Self::Text(value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
        }
    }

    /// `wanted` is for the fault, as in "a colour".
    pub fn text(&self, wanted: &str) -> Result<&str, Diagnostic> {
        match self {
            Self::Text(text) => Ok(text.trim()),
            _ => Err(Diagnostic::error(format!("this must be {wanted}, not a list or a table"))),
        }
    }

    /// Anything but a list is a list of itself.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}
