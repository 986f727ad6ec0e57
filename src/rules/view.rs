//! A position as front ends show it: zones of cards, and counters.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::engine::Narration;
use super::record::Replay;
use super::{Outcome, Seat, Text};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    /// The ruleset's name.
    pub game: Text,
    /// Its id, by which a page finds a game's own pad.
    pub ruleset: Text,
    /// As a `Rules:` header has them.
    pub rules: String,
    pub result: GameResult,
    pub winner: Option<String>,
    pub to_move: Option<String>,
    /// What is due, or how the game ended, in words.
    pub status: String,
    pub players: Vec<PlayerView>,
    pub table: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    Won,
    Drawn,
    Unfinished,
}

impl From<Option<Outcome>> for GameResult {
    fn from(outcome: Option<Outcome>) -> Self {
        outcome.map_or(Self::Unfinished, |outcome| if outcome == Outcome::Drawn { Self::Drawn } else { Self::Won })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerView {
    pub name: String,
    #[serde(flatten)]
    pub side: Area,
}

/// A player's side, or the middle of the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Area {
    /// An object of the game's own, for its own pad; or null.
    #[serde(flatten)]
    pub fields: Value,
    pub zones: Vec<Zone>,
    pub counters: Vec<Counter>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Zone {
    pub name: Text,
    pub cards: Vec<CardView>,
    /// How many more cards it holds, face down.
    pub hidden: usize,
    /// That number counts on draws from a pile that may have run out.
    pub at_most: bool,
}

impl Zone {
    pub fn shown(name: impl Into<Text>, cards: impl IntoIterator<Item = CardView>) -> Self {
        Self { name: name.into(), cards: cards.into_iter().collect(), hidden: 0, at_most: false }
    }

    pub fn hidden(name: impl Into<Text>, hidden: usize) -> Self {
        Self { hidden, ..Self::shown(name, []) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counter {
    pub name: Text,
    pub value: i64,
    /// Shown in place of the value, if the counter holds no whole number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl Counter {
    pub fn new(name: impl Into<Text>, value: impl Into<i64>) -> Self {
        Self { name: name.into(), value: value.into(), text: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardView {
    pub name: String,
    /// `None` for a card that the table lacks.
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Counter>,
    /// The cards that lie with it and move with it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attached: Vec<CardView>,
}

impl CardView {
    pub fn new(name: &str, id: Option<&str>) -> Self {
        Self { name: name.to_owned(), id: id.map(str::to_owned), counters: Vec::new(), attached: Vec::new() }
    }
}

/// `tricks 2; played [Ace, Two]; 3 in hand`.
impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counter =
            |Counter { name, value, text }: &Counter| format!("{name} {}", text.clone().unwrap_or(value.to_string()));
        let mut parts: Vec<_> = self.counters.iter().map(counter).collect();
        for Zone { name, cards, hidden, at_most } in &self.zones {
            let marked = |card: &CardView| match &card.counters[..] {
                [] => card.name.clone(),
                all => format!("{} ({})", card.name, all.iter().map(counter).collect::<Vec<_>>().join(", ")),
            };
            let names: Vec<String> = cards.iter().map(marked).collect();
            parts.extend((!names.is_empty()).then(|| format!("{name} [{}]", names.join(", "))));
            parts.extend((*hidden > 0).then(|| format!("{}{hidden} in {name}", if *at_most { "up to " } else { "" })));
        }
        f.write_str(&parts.join("; "))
    }
}

/// A move of a record, and what came of it.
#[derive(Clone, Debug, Serialize)]
pub struct MoveReport {
    pub line: usize,
    /// In full notation.
    #[serde(rename = "move")]
    pub written: String,
    pub remarks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub totals: Vec<i64>,
    /// [`Replay::board`] after the move.
    #[serde(skip)]
    pub board: String,
}

impl MoveReport {
    /// `replay` has just read the move.
    pub fn new(line: usize, seat: Seat, narration: Narration, replay: &Replay) -> Self {
        let written = format!("{} {}", replay.players.written(seat), narration.written);
        Self { line, written, remarks: narration.remarks, totals: narration.totals, board: replay.board() }
    }

    /// As a record has it.
    pub fn with_totals(&self) -> String {
        let totals: Vec<String> = self.totals.iter().map(i64::to_string).collect();
        format!("{}{}{}", self.written, if totals.is_empty() { "" } else { " = " }, totals.join("-"))
    }
}

impl fmt::Display for MoveReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.with_totals())?;
        if self.remarks.is_empty() { Ok(()) } else { write!(f, "  ({})", self.remarks.join("; ")) }
    }
}
