//! What the referee's page sends and is sent.

use serde::{Deserialize, Serialize};

use super::faults::Fault;
use super::pictures::Face;
use crate::digest::Digest;
use crate::matches::Action;
use crate::rules::record::Grade;
use crate::rules::view::{MoveReport, View};
use crate::rules::{Choice, Switch, Text};

#[derive(Serialize)]
pub struct Lobby {
    /// Another when a match or a set of cards has changed.
    pub version: Digest,
    pub titles: Vec<Ruleset>,
    /// The newest first.
    pub recent: Vec<ListedMatch>,
    /// How many matches there are, listed or not.
    pub total: usize,
}

#[derive(Serialize)]
pub struct Ruleset {
    pub name: Text,
    /// The fewest and the most.
    pub seats: [usize; 2],
    /// Names for those who give none.
    pub players: Vec<String>,
    /// Whether one of the served games is played by it.
    pub is_served: bool,
    /// The picture of one of its cards.
    pub cover: Option<Digest>,
    pub switches: Vec<Switch>,
    pub presets: Vec<Preset>,
    pub card_sets: Vec<String>,
    /// For each of those, the deck lists that a player may bring.
    pub deck_lists: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct Preset {
    pub name: Text,
    /// The switches that it gives their other value.
    pub on: Vec<Text>,
}

#[derive(Serialize)]
pub struct ListedMatch {
    pub id: String,
    /// When it was last played, since 1970.
    pub seconds: u64,
    /// `None` if it no longer replays.
    pub view: Option<View>,
}

#[derive(Deserialize)]
pub struct Start {
    pub title: String,
    pub players: Vec<String>,
    pub rules: String,
    /// One of the ruleset's `card_sets`; without it, the first.
    pub cards: Option<String>,
    /// For each player, one of that set's `deck_lists` or none.
    #[serde(default)]
    pub decks: Vec<Option<String>>,
}

#[derive(Deserialize)]
pub struct Act {
    /// The version that the page was showing.
    pub seen: Digest,
    pub action: Action,
}

/// A phone's own copy of a match whose file is gone.
#[derive(Deserialize)]
pub struct Restore {
    pub record: String,
    /// A player has asked for it, knowing that it was deleted.
    pub insists: bool,
}

#[derive(Serialize)]
pub struct Position {
    pub id: String,
    pub version: Digest,
    pub view: View,
    #[serde(flatten)]
    pub cards: MatchCards,
    /// Whether the game's cards have been edited since this match began.
    pub cards_edited: bool,
    pub choices: Vec<Choice>,
    pub barred: Vec<Choice>,
    pub concessions: Vec<String>,
    pub can_draw: bool,
    pub can_undo: bool,
    /// The line that was just taken back, which `redo` plays again.
    pub undone: Option<String>,
    pub has_chance: bool,
    pub story: Vec<MoveReport>,
    pub record: String,
    pub rules: String,
    /// What chance has decided for the last move, for the players to carry out.
    pub advice: Option<String>,
    /// The id of the match that followed this one.
    pub rematch: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct MatchCards {
    pub card_set: String,
    /// By id, in the table's order.
    pub cards: Vec<(String, Face)>,
}

#[derive(Serialize)]
pub struct Checked {
    pub records: usize,
    pub legal: usize,
    pub verdicts: Vec<Verdict>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub record: usize,
    pub grade: Grade,
    pub line: Option<usize>,
    pub rule: Option<Text>,
    pub fault: Option<Fault>,
    pub remedy: Option<String>,
    pub alternatives: Vec<String>,
    pub view: Option<View>,
}
