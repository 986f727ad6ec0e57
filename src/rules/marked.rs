//! A game's cards and script as they were at a mark.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::game::{Game, Kind, ScriptText};
use crate::ledger::{Lock, Snapshot};

pub fn at_mark(game: &Game, name: &str) -> Result<Game, Diagnostic> {
    let mut known = Vec::new();
    if let Some(file) = game.lock_file() {
        let lock = Lock::read(&file)?;
        known.extend(lock.mark_names().map(str::to_owned));
        // Records are read without regard to letter case, but two marks may differ in nothing else.
        let alike = || known.iter().find(|own| own.to_lowercase() == name.to_lowercase());
        if let Some(own) = known.iter().find(|own| *own == name).or_else(alike)
            && let Some(snapshot) = lock.mark(own, &file)?
        {
            return Ok(recall(game, &snapshot, own));
        }
    }
    let elsewhere = || "name the game folder that has the mark with \"Cards:\"".to_owned();
    let fault = Diagnostic::error(format!("the cards of {} have no mark \"{name}\"", game.name));
    Err(fault.hint(did_you_mean(name, &known).unwrap_or_else(elsewhere)))
}

/// Enough for the game's rules, and not for drawing it.
pub fn recall(game: &Game, snapshot: &Snapshot, name: &str) -> Game {
    let mut old = game.emptied();
    old.rules.clone_from(&game.rules);
    let file = format!("{} at mark {name}", game.script().unwrap_or_default());
    old.marked_script = snapshot.script.clone().map(|text| ScriptText { file, text });
    // A mark does not say what is a piece, so today's game does.
    let kinds: HashMap<_, _> = game.cards.iter().map(|card| (&card.id, game.tables[card.table].kind)).collect();
    for card in &snapshot.cards {
        let kind = kinds.get(&card.id).copied().unwrap_or(Kind::Card);
        let number = |heading: &String| snapshot.numbers.get(&card.id)?.get(heading).map(f64::to_string);
        let cell = |heading| number(heading).unwrap_or_else(|| card.cell(heading).to_owned());
        let cells = card.fields.keys().map(|heading| (heading.clone(), cell(heading)));
        old.recall_card(&format!("mark {name}"), (&card.id, &card.name, card.copies, kind), cells.collect());
        for (deck, &copies) in &card.decks {
            old.recall_copies(deck, u32::try_from(copies).unwrap_or(u32::MAX));
        }
    }
    old
}
