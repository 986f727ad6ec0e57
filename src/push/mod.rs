//! The table of a running Tabletop Simulator: reading it as a save, and making it like another.

mod link;
mod swaps;

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::files::Location;
use crate::tts::{Memo, Save};
pub use link::{Link, Ports};

/// What messages call the table, in place of a file.
const TABLE: &str = "the table in Tabletop Simulator";
const SCRIPT: &str = include_str!("in_game.lua");

/// The table at one moment.
pub struct Survey {
    pub save: Save,
    /// For each object, a checksum of what it holds.
    prints: Vec<u32>,
}

/// What the game says of a swap.
pub enum Swapped {
    /// So many objects were replaced, laid or taken away.
    Done(usize),
    /// Nothing was changed, for this reason.
    NotNow(String),
}

impl Link {
    pub fn ask_for_survey(&mut self) -> Result<(), Diagnostic> {
        self.call("survey", "")
    }

    /// The answer to [`ask_for_survey`](Self::ask_for_survey).
    pub fn survey(&self, notes: &mut Diagnostics) -> Result<Survey, Diagnostic> {
        #[derive(Deserialize)]
        struct Head {
            prints: Vec<u32>,
        }
        let (Head { prints }, save) = read(&self.answer(notes)?)?;
        Ok(Survey { save, prints })
    }

    /// Makes the table like `wanted`, which is the survey's save with changes. It does all of that or none.
    pub fn swap(&mut self, survey: &Survey, wanted: &[u8], notes: &mut Diagnostics) -> Result<Swapped, Diagnostic> {
        #[derive(Deserialize)]
        struct Head {
            #[serde(default)]
            objects: usize,
            obstacle: Option<String>,
        }
        let swaps = swaps::between(survey, wanted);
        self.call("swap", &swaps::as_lua(&swaps))?;
        let (Head { objects, obstacle }, made) = read(&self.answer(notes)?)?;
        if let Some(obstacle) = obstacle {
            return Ok(Swapped::NotNow(obstacle));
        }
        let sent = as_save(&swaps::new_objects(&swaps))?;
        let (sent, made) = (identities(&sent), identities(&made));
        let missing = sent.difference(&made).filter_map(|(memo, _)| Some(Memo::parse(memo)?.card.to_owned()));
        let missing: BTreeSet<String> = missing.collect();
        if missing.is_empty() { Ok(Swapped::Done(objects)) } else { Err(not_taken(&missing)) }
    }

    fn call(&mut self, function: &str, arguments: &str) -> Result<(), Diagnostic> {
        self.execute(|ticket| {
            format!("local calls = (function() {SCRIPT}end)()\ncalls.{function}('{ticket}', {{{arguments}}})")
        })
    }
}

/// An answer is a line of JSON, and then objects with commas between them.
fn read<'a, Head: Deserialize<'a>>(answer: &'a str) -> Result<(Head, Save), Diagnostic> {
    let (head, objects) = answer.split_once('\n').unwrap_or((answer, ""));
    Ok((serde_json::from_str(head).map_err(|error| unreadable(&error.to_string()))?, as_save(objects)?))
}

fn as_save(objects: &str) -> Result<Save, Diagnostic> {
    let bytes = format!("{{\"ObjectStates\":[{objects}]}}").into_bytes();
    Save::parse(&Location::disk(TABLE), bytes).map_err(|fault| unreadable(&fault.message))
}

fn unreadable(why: &str) -> Diagnostic {
    Diagnostic::error(format!("Tabletop Simulator's answer cannot be read: {why}")).hint(link::UPDATE_INSTEAD)
}

/// `ids` are of the cards and pieces that the game does not show as they were sent.
fn not_taken(ids: &BTreeSet<String>) -> Diagnostic {
    const MOST_NAMED: usize = 5;
    let named: Vec<&str> =
        ids.iter().take(MOST_NAMED).map(String::as_str).chain((ids.len() > MOST_NAMED).then_some("…")).collect();
    let cards = counted(ids.len(), "card");
    Diagnostic::error(format!("Tabletop Simulator does not show {cards} as sent: {}", named.join(", ")))
        .hint("a script on the table may change new objects; look at them, and push again")
}

/// The memo and the name of each card and piece.
fn identities(save: &Save) -> BTreeSet<(String, String)> {
    let cards = save.cards().into_iter().map(|card| (card.memo, card.nickname.0));
    let pieces = save.pieces().into_iter().map(|piece| (piece.memo, piece.nickname.0));
    cards.chain(pieces).map(|(memo, name)| (memo.into(), name.into())).collect()
}
