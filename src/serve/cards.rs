//! A fault, as the referee's replies hold it.

use super::api::faults::Fault;
use crate::diagnostic::Diagnostic;

pub fn fault(fault: &Diagnostic, _cards: usize) -> serde_json::Value {
    serde_json::json!(Fault::of(fault))
}
