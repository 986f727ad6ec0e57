//! A cell that shows one thing and stores another, such as `3,000` for 3000.
//!
//! It is one value in lists and in `[let]`. An [`Operand`](super::values::Operand) takes it apart again.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{Object, ObjectRepr};

use super::Value;

#[derive(Debug)]
struct Formatted {
    shown: Value,
    stored: f64,
}

impl Object for Formatted {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.shown)
    }
}

pub fn join(shown: Value, stored: Option<f64>) -> Value {
    match stored {
        Some(stored) => Value::from_object(Formatted { shown, stored }),
        None => shown,
    }
}

/// What a value shows, and the number that it stores beside that.
pub fn split(value: Value) -> (Value, Option<f64>) {
    match value.downcast_object_ref::<Formatted>() {
        Some(cell) => (cell.shown.clone(), Some(cell.stored)),
        None => (value, None),
    }
}
