//! Stops an update that would take a card out of the maker's save only to put it back under a new id.

use std::collections::{BTreeMap, BTreeSet};

use super::Update;
use super::matching::Matches;
use super::piles::Role;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::tts::Memo;
use crate::tts::save::Field;

/// Each card that is gone is compared with each that is new, so both are bounded.
const MOST_COMPARED: usize = 200;
const ALIKE: f64 = 0.6;

/// `newcomers` are (card, copies).
pub fn check(update: &Update, matches: &Matches, newcomers: &BTreeSet<(usize, u32)>) -> Result<()> {
    let departed = matches.ours.iter().filter(|ours| ours.card.is_none() && ours.role <= Role::Stray);
    let cards = departed.filter_map(|ours| Some((ours.item, matches.memo(ours)?, false)));
    let pieces = matches.pieces.iter().filter(|ours| ours.card.is_none()).map(|ours| &matches.saved_pieces[ours.saved]);
    let pieces = pieces.filter_map(|piece| Some((piece.item, Memo::parse(&piece.memo)?, true)));
    let departed: BTreeMap<&str, _> = cards.chain(pieces).map(|old| (old.1.card, old)).collect();
    let mut candidates: Vec<(usize, u32)> = newcomers.iter().copied().take(MOST_COMPARED).collect();
    let mut faults = Diagnostics::default();
    for (old, (item, memo, is_piece)) in departed.into_iter().take(MOST_COMPARED) {
        let alike = candidates.iter().rev().filter(|(card, _)| update.game.kind(*card).is_piece() == is_piece);
        let scored = alike.map(|&new| (likeness(update, item, &memo, new), new.0));
        let Some((ALIKE.., card)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        candidates.retain(|(other, _)| *other != card);
        let new = &update.game.cards[card].id;
        let message = format!("\"{old}\" is gone from the game and \"{new}\" is new: this looks like a rename");
        let hint = format!(
            "if it is, add \"{old}\" = \"{new}\" under [renamed] in game.toml; if they are different cards, add --no-renames"
        );
        faults.push(Diagnostic::error(message).at(Place::file(&update.save.file)).hint(hint));
    }
    faults.check().map(drop)
}

/// From 0 to 1. With no text to go by, the same number of copies is enough.
fn likeness(update: &Update, item: usize, memo: &Memo, (card, copies): (usize, u32)) -> f64 {
    let similarity = |a: &str, b: &str| {
        let start = |text: &str| text[..text.floor_char_boundary(200)].to_lowercase();
        if a.is_empty() || b.is_empty() { 0.0 } else { strsim::sorensen_dice(&start(a), &start(b)) }
    };
    let new = &update.catalog.texts[card];
    let (old_text, new_text) = (update.save.text(item, Field::Description), new.description.as_deref());
    let old_name = &*update.save.text(item, Field::Nickname);
    let by_name = similarity(old_name, &new.name);
    // A card's text often holds its name.
    let reworded = if old_name.is_empty() { String::new() } else { old_text.replacen(old_name, &new.name, 8) };
    match new_text.filter(|text| !text.is_empty() || !old_text.is_empty()) {
        Some(new_text) => by_name.max(similarity(&old_text, new_text)).max(similarity(&reworded, new_text)),
        None if memo.copies == Some(copies) => by_name.max(ALIKE),
        None => by_name,
    }
}
