//! The values that a template names under `[let]`. It is where most designers type, and so where most slips are.

use std::collections::BTreeSet;

use super::Template;
use super::formula::Formula;
use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};
use crate::document::{Entry, Node, Span, Value, Written};
use crate::expr::{Interpolation, names_in};
use crate::files::Location;

#[derive(Debug)]
pub struct NamedValue {
    pub name: String,
    /// `None` if it is faulty.
    pub formula: Option<Written<Formula>>,
    node: Node,
}

impl NamedValue {
    pub(super) fn read(Entry { key, key_span, node }: &Entry, faults: &mut Diagnostics) -> Self {
        let formula = if key.chars().all(|c| c.is_alphanumeric() || c == '_') && key != "cw" && key != "card" {
            Formula::parse(node).map(|value| Written { value, span: node.span.clone() })
        } else {
            let fault = key_span.error(format!("\"{key}\" cannot be a name in [let]"));
            Err(fault.hint("use letters, digits and _; cw and card are taken"))
        };
        Self { name: key.clone(), formula: faults.keep(formula), node: node.clone() }
    }
}

/// Calls `visit` with each text, number and truth value, and the key that it is under.
fn for_each_leaf<'a>(key: &'a str, node: &'a Node, visit: &mut impl FnMut(&'a str, &'a Node)) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| for_each_leaf(key, item, visit)),
        Value::Table(entries) => entries.iter().for_each(|entry| for_each_leaf(&entry.key, &entry.node, visit)),
        _ => visit(key, node),
    }
}

/// Warns of those in `file` that no expression mentions. A base's may be meant for another template that extends it.
pub(super) fn unread(lets: &[Entry], root: &Node, file: &Location) -> Vec<Diagnostic> {
    let mut read = BTreeSet::new();
    for_each_leaf("", root, &mut |key, node| {
        let Value::Text(text) = &node.value else { return };
        read.extend(names_in(text, matches!(key, "when" | "repeat") && !Interpolation::is_needed(text)));
    });
    let (used, unused): (Vec<_>, Vec<_>) = lets.iter().partition(|entry| read.contains(entry.key.as_str()));
    let warn = |Entry { key, key_span, .. }: &Entry| {
        let hint = near_miss(key, used.iter().map(|entry| &entry.key))
            .unwrap_or_else(|| format!("use it as {{{{ {key} }}}}, or delete the line"));
        Diagnostic::warning(format!("nothing in the template reads \"{key}\"")).at(key_span.place()).hint(hint)
    };
    unused.into_iter().filter(|entry| entry.key_span.file() == file).take(50).map(warn).collect()
}

impl Template {
    /// Where the template itself says `text`, which the key at `used` came to and could not use.
    pub fn where_typed<'a>(&'a self, text: &str, used: &'a Span, has_read_a_cell: bool) -> Option<&'a Span> {
        let quoted = format!("'{text}'");
        if !text.is_empty() && used.text().contains(&quoted) {
            return Some(used);
        }
        let mut found = None;
        for NamedValue { name, node, .. } in &self.lets {
            // As `margin` is in "{{ margin }}mm".
            let may_be_a_part = !has_read_a_cell && names_in(used.text(), false).any(|word| word == name);
            for_each_leaf("", node, &mut |_, leaf| {
                let typed = leaf.scalar().unwrap_or_default();
                let is_whole = !text.is_empty() && (typed.trim() == text || typed.contains(&quoted));
                let is_part = text.contains(typed.trim()) && typed.trim().is_empty() == text.is_empty();
                if is_whole || may_be_a_part && is_part {
                    found.get_or_insert(&leaf.span);
                }
            });
        }
        found
    }
}
