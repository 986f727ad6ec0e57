//! The scripts and notes that the maker has put on cards and decks, which an update never drops in silence.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::Update;
use super::copies::Moves;
use super::matching::Matches;
use super::piles::Role;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::document::json;
use crate::game::Container;
use crate::tts::Memo;
use crate::tts::save::{Edits, Field, ItemKind};

const FIELDS: [Field; 4] = [Field::LuaScript, Field::LuaScriptState, Field::XmlUI, Field::GMNotes];

/// A card's GM notes are the game's, if it writes any.
fn is_the_games(update: &Update, item: usize, field: Field) -> bool {
    field == Field::GMNotes
        && update.game.tts.gm_notes.is_some()
        && matches!(update.save.items[item].kind, ItemKind::Card | ItemKind::Piece)
}

fn filled(update: &Update, item: usize) -> Vec<Field> {
    let is_filled = |field: &Field| !update.save.text(item, *field).trim().is_empty();
    FIELDS.into_iter().filter(|field| !is_the_games(update, item, *field)).filter(is_filled).collect()
}

pub fn has_any(update: &Update, item: usize) -> bool {
    !filled(update, item).is_empty()
}

/// Makes the copies that a card gains in one deck out of those that it loses in another. Gives warnings of work that
/// goes with a card, and fails if the card is only moving to a deck that the save cannot hold it in.
pub fn follow_cards(update: &Update, matches: &Matches, moves: &mut Moves) -> Result<Diagnostics> {
    let mut leaving: HashMap<Option<usize>, Vec<_>> = HashMap::new();
    for ours in matches.ours.iter().filter(|ours| moves.removed.contains(&ours.item)) {
        leaving.entry(ours.card).or_default().push(ours);
    }
    leaving.values_mut().for_each(|copies| copies.sort_by_cached_key(|ours| has_any(update, ours.item)));
    for addition in moves.added.values_mut().flatten() {
        addition.was = leaving.get_mut(&Some(addition.card)).and_then(Vec::pop).map(|ours| ours.item);
    }
    for &(card, copies) in moves.lots.values().flatten() {
        let Some(left) = leaving.get_mut(&Some(card)) else { continue };
        let heirs = left.split_off(left.len().saturating_sub(copies as usize));
        moves.bequests.entry(card).or_default().extend(heirs.into_iter().map(|ours| ours.item));
    }
    let staying = matches.ours.iter().filter(|ours| ours.role <= Role::Stray && !moves.removed.contains(&ours.item));
    let arriving = moves.added.values().flatten().map(|addition| addition.card).chain(moves.bequests.keys().copied());
    let present: HashSet<usize> = staying.filter_map(|ours| ours.card).chain(arriving).collect();
    let dealt: HashSet<usize> = update.game.decks.iter().flat_map(|deck| &deck.cards).map(|(card, _)| *card).collect();
    let lost = leaving.into_values().flatten().filter(|ours| has_any(update, ours.item));
    let is_moving = |card: usize| dealt.contains(&card) && !present.contains(&card);
    let lost: BTreeSet<_> =
        lost.map(|ours| (matches.saved[ours.saved].nickname.shown(), ours.card.is_some_and(is_moving))).collect();
    let fault = |(name, is_moving): (String, bool)| {
        let fault = if is_moving {
            Diagnostic::error(format!("\"{name}\" has a script or GM notes, and moves to a deck that the save lacks"))
                .hint("add that deck from the saved object, move the script and notes to its card, and update again")
        } else {
            Diagnostic::warning(format!("a copy of \"{name}\" is taken out with its script or GM notes"))
                .hint("the save's backup still has them")
        };
        fault.at(Place::file(&update.save.file))
    };
    Diagnostics(lost.into_iter().map(fault).collect()).check()
}

/// Gives the JSON of a new copy all that the item `was` has besides what the game says of the card.
pub fn inherit(update: &Update, was: usize, card: usize, new: &mut Value) {
    let (save, text) = (update.save, &update.catalog.texts[card]);
    let memo = Memo::replacing(new["Memo"].as_str().unwrap_or_default(), &save.text(was, Field::Memo));
    for part in json::parts(save.bytes(), save.items[was].span) {
        let (name, old) = (String::from_utf8_lossy(part.name), part.value.of(save.bytes()));
        let old = serde_json::from_slice(old).unwrap_or_else(|_| Value::from(json::text(old)));
        match &*name {
            "Transform" | "Nickname" | "CardID" | "CustomDeck" | "SidewaysCard" | "Memo" => {}
            "Description" if text.description.is_some() => {}
            "GMNotes" if text.gm_notes.is_some() => {}
            "Tags" => new["Tags"] = with_tags(update, was, &text.tags).map_or(old, Value::from),
            name => new[name] = old,
        }
    }
    new["Memo"] = memo.into();
}

/// Gives a card or a piece the texts that the game has for it. Tells whether any changed.
pub fn refresh_texts(update: &Update, edits: &mut Edits, item: usize, card: usize) -> bool {
    let (save, text) = (update.save, &update.catalog.texts[card]);
    let mut changed = with_tags(update, item, &text.tags).inspect(|tags| edits.set(item, Field::Tags, tags)).is_some();
    if let Some((bag, Container::InfiniteBag)) = save.bag_of(item)
        && save.raw(bag, Field::Nickname) == save.raw(item, Field::Nickname)
    {
        edits.set_text(bag, Field::Nickname, &text.name);
    }
    let texts = [
        (Field::Nickname, Some(&text.name)),
        (Field::Description, text.description.as_ref()),
        (Field::GMNotes, text.gm_notes.as_ref()),
    ];
    for (field, text) in texts {
        changed |= text.is_some_and(|text| edits.set_text(item, field, text));
    }
    changed
}

/// An item's tags and `wanted`, unless it has them all. The maker's scripts may rest on any, so none is taken away.
pub fn with_tags(update: &Update, item: usize, wanted: &[String]) -> Option<Vec<String>> {
    let own = update.save.tags(item);
    let is_missing = |tag: &&String| !own.iter().any(|own| own.to_lowercase() == tag.to_lowercase());
    let missing: Vec<String> = wanted.iter().filter(is_missing).cloned().collect();
    (!missing.is_empty()).then(|| [own, missing].concat())
}

/// A deck of fewer than two cards is no deck. Its work goes to the card that is left, if one is and has room for it.
pub fn hand_down(update: &Update, deck: usize, card: Option<usize>, edits: &mut Edits) -> Result<()> {
    let save = update.save;
    let refused = |what: &str| {
        let message =
            format!("the deck \"{}\" would fall under two cards, and lose its {what}", save.nickname(deck).shown());
        let hint = "in the game, move that to another object or clear it, and update again";
        Diagnostic::error(message).at(Place::file(&save.file)).hint(hint)
    };
    if save.has_parts(deck) {
        return Err(refused("states or attached objects").into());
    }
    for field in filled(update, deck) {
        let text = save.text(deck, field);
        let is_free = |card: &usize| ["", text.trim()].contains(&save.text(*card, field).trim());
        let heir = card.filter(is_free).filter(|card| !is_the_games(update, *card, field));
        let what = if field == Field::GMNotes { "GM notes" } else { "script" };
        edits.set_text(heir.ok_or_else(|| refused(what))?, field, &text);
    }
    Ok(())
}
