//! `[replace]` in game.toml.

use schemars::json_schema;

use super::written::{FromNode, schema_of, toml_table};
use crate::diagnostic::Diagnostics;
use crate::document::Node;
use crate::markup::Shorthand;

#[derive(Debug)]
pub struct Replacements(pub Vec<Shorthand>);

toml_table! {
    /// What shorthand stands for, and where.
    #[schemars(extend("required" = ["with"]))]
    Replacement "an entry of [replace]" {
        /// What it stands for.
        with "with": String,
        /// true leaves longer words alone. false replaces inside them too, with no warning.
        whole_word "whole-word": bool,
    }
}

impl FromNode for Replacements {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        let entries = faults.keep(node.entries())?.iter();
        Some(Self(entries.filter_map(|entry| shorthand(&entry.key, &entry.node, faults)).collect()))
    }
}

fn shorthand(typed: &str, node: &Node, faults: &mut Diagnostics) -> Option<Shorthand> {
    if node.entries().is_err() {
        return Some(Shorthand { typed: typed.to_owned(), meant: String::from_node(node, faults)?, whole_word: None });
    }
    let Replacement { with, whole_word } = Replacement::from_node(node, faults)?;
    let missing = || node.span.error("this does not say what it stands for").hint("add with = \"…\"");
    let meant = faults.keep(with.ok_or_else(missing))?.value;
    Some(Shorthand { typed: typed.to_owned(), meant, whole_word: whole_word.map(|written| written.value) })
}

schema_of!(Replacements, generator => json_schema!({
    "type": "object",
    "additionalProperties": { "anyOf": [{ "type": "string" }, generator.subschema_for::<Replacement>()] },
}));
