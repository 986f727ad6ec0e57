//! A game's cards at one moment: enough to say later what changed, and what must be printed again.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::digest::Digest;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub cards: Vec<CardState>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardState {
    pub id: String,
    pub name: String,
    /// The table's own count.
    pub copies: u32,
    /// How many each deck holds, by the deck's id, over all of the decks that there are of it.
    pub decks: std::collections::BTreeMap<String, u64>,
    /// The Scenes' hashes, without their stamps.
    pub face: Digest,
    pub back: Digest,
    /// Each cell's text, by its heading.
    pub fields: Map<String, Value>,
}

impl CardState {
    /// Empty if it has no such column.
    pub fn cell(&self, heading: &str) -> &str {
        self.fields.get(heading).and_then(Value::as_str).unwrap_or("")
    }
}
