//! Turns the decisions of an update into edits of cards, and of the decks and bags that hold them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::contents::Contents;
use super::copies::{Addition, Moves};
use super::matching::{Matches, Ours};
use super::pictures::Pictures;
use super::piles::Role;
use super::{Draft, Update, looks, own_work, pieces};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::document::json;
use crate::tts::form::Form;
use crate::tts::objects::{self, CardObject, CustomDeck, Guids, Transform};
use crate::tts::save::{Edits, Field, ItemKind, SavedCard};
use crate::tts::tabletop::Spot;
use crate::tts::{Memo, address, bbcode};

/// A card's `CardID`, and the sheet that its key stands for.
type Cell = (u32, Arc<CustomDeck>);

pub fn rewrite(update: &Update, matches: &Matches, moves: &Moves, draft: &mut Draft) -> Result<()> {
    let Draft { edits, contents, pictures, changes, .. } = draft;
    // The game replaces a GUID that is in use, so these need only be unlikely to be.
    let guids = Guids::new(&format!("{} {}", update.game.id, update.save.bytes().len()));
    let copies = update.copies_in_decks();
    let mut rewriter =
        Rewriter { update, matches, moves, pictures, edits, guids, copies, moved: HashMap::new(), contents };
    let (mut updated, mut moved) = (BTreeSet::new(), Vec::new());
    for ours in matches.ours.iter().filter(|ours| !moves.removed.contains(&ours.item)) {
        let Some(card) = ours.card else {
            rewriter.mend_addresses(ours);
            continue;
        };
        moved.extend(rewriter.refresh_cell(ours, card).then_some((ours, card)));
        updated.extend(own_work::refresh_texts(update, rewriter.edits, ours.item, card).then_some(card));
        rewriter.refresh_memo(ours, card);
    }
    moved.retain(|(_, card)| !updated.contains(card));
    updated.extend(looks::changed(update, matches, &moved));
    let id = |card: &usize| update.game.cards[*card].id.clone();
    changes.updated = updated.iter().map(id).collect();
    changes.moved = moved.iter().map(|(_, card)| card).filter(|card| !updated.contains(card)).map(id).collect();
    let mut piles: BTreeMap<usize, Vec<&SavedCard>> = BTreeMap::new();
    for (pile, card) in matches.saved.iter().filter_map(|card| Some((card.deck.or(card.item)?, card))) {
        piles.entry(pile).or_default().push(card);
    }
    piles.into_iter().try_for_each(|(pile, cards)| rewriter.restack(pile, &cards))
}

struct Rewriter<'a, 'b> {
    update: &'a Update<'a>,
    matches: &'a Matches<'a>,
    moves: &'a Moves,
    pictures: &'a mut Pictures<'b>,
    edits: &'a mut Edits<'b>,
    guids: Guids,
    /// For each (deck, card), its copies.
    copies: HashMap<(usize, usize), u32>,
    /// The cards, by item, whose cell has changed.
    moved: HashMap<usize, Cell>,
    contents: &'a mut Contents,
}

/// A copy that is being added.
struct NewCard {
    card: usize,
    was: Option<usize>,
    memo: String,
    key: u32,
    sheet: Arc<CustomDeck>,
}

impl<'a> Rewriter<'a, '_> {
    fn memo(&self, card: usize, deck: Option<usize>) -> Memo<'a> {
        let copies = deck.and_then(|deck| self.copies.get(&(deck, card)).copied());
        self.update.catalog.memo(self.update.game, card, deck.zip(copies))
    }

    fn refresh_memo(&mut self, ours: &Ours, card: usize) {
        let (game, mut new) = (self.update.game, self.memo(card, ours.deck));
        if let Some(old) = self.matches.memo(ours) {
            // This copy has not followed its deck's changes, so its memo must still say what the deck held before.
            if ours.deck.is_none()
                || ours.role == Role::Extra && !ours.is_supply
                || ours.role == Role::Borrowed && new.deck.is_none()
            {
                let deck = ours.deck.map(|deck| game.decks[deck].id.as_str()).or(old.deck);
                new = Memo { deck, copies: old.copies, roster: old.roster, decks: old.decks, sets: old.sets, ..new };
            }
            if old.form != new.form {
                for item in [ours.item].into_iter().chain(self.matches.saved[ours.saved].deck) {
                    pieces::rescale(self.update, self.edits, item, Form::of(game, card));
                }
            }
            // What older memos lack is no reason to write a save.
            let as_of_old = Memo { look: old.look.and(new.look), decks: None, sets: None, ..new };
            if [new, as_of_old, Memo { look: None, ..new }].contains(&old) && !self.moved.contains_key(&ours.item) {
                return;
            }
        }
        let memo = Memo::replacing(&new.to_string(), &self.matches.saved[ours.saved].memo);
        self.edits.set_text(ours.item, Field::Memo, &memo);
    }

    fn refresh_cell(&mut self, ours: &Ours, card: usize) -> bool {
        let (saved, placement) = (&self.matches.saved[ours.saved], &self.update.catalog.placements[card]);
        let (key, sheet) = self.pictures.for_card(card, Some(saved));
        let id = key * 100 + placement.slot;
        if id == saved.id && Some(&sheet) == saved.sheet.as_ref() {
            return false;
        }
        if placement.sideways {
            self.edits.set(ours.item, Field::SidewaysCard, &true);
        }
        self.set_cell(ours.item, (id, sheet));
        true
    }

    /// A card that the game has lost gets no new picture, but must still load its old one.
    fn mend_addresses(&mut self, ours: &Ours) {
        let saved = &self.matches.saved[ours.saved];
        let Some(old) = saved.sheet.as_deref() else { return };
        let new = old.with_urls(address::mended);
        let new = CustomDeck { others: old.others.clone(), ..new };
        if new != *old {
            self.set_cell(ours.item, (saved.id, Arc::new(new)));
        }
    }

    fn set_cell(&mut self, item: usize, (id, sheet): Cell) {
        self.edits.set(item, Field::CardID, &id);
        self.edits.set(item, Field::CustomDeck, &BTreeMap::from([(id / 100, &*sheet)]));
        self.moved.insert(item, (id, sheet));
    }

    /// `pile` is a deck or a lone card. It ends as a deck, a lone card or nothing, by the number of its cards.
    fn restack(&mut self, pile: usize, cards: &[&SavedCard]) -> Result<()> {
        let is_removed = |card: &SavedCard| card.item.is_some_and(|item| self.moves.removed.contains(&item));
        let kept: Vec<&SavedCard> = cards.iter().copied().filter(|card| !is_removed(card)).collect();
        let additions = self.moves.added.get(&pile).map_or(&[][..], Vec::as_slice);
        let has_moved = |card: &&SavedCard| card.item.is_some_and(|item| self.moved.contains_key(&item));
        let is_deck = self.update.save.items[pile].kind == ItemKind::Deck;
        if kept.len() == cards.len() && additions.is_empty() && !(is_deck && kept.iter().any(has_moved)) {
            return Ok(());
        }
        let new: Vec<NewCard> = additions.iter().map(|addition| self.new_card(addition)).collect();
        if is_deck && kept.len() < cards.len() && kept.len() + new.len() < 2 {
            own_work::hand_down(self.update, pile, kept.first().and_then(|card| card.item), self.edits)?;
        }
        match (&kept[..], new.len()) {
            ([], 0) => return self.remove(pile),
            ([only], 0) if cards.len() > 1 => self.unwrap(pile, only),
            _ if is_deck && (cards.len() == kept.len() || kept.len() + new.len() > 1) => {
                self.refill(pile, cards, &kept, &new);
            }
            _ => self.wrap(pile, kept.first().copied(), &new, additions[0].deck),
        }
        Ok(())
    }

    fn new_card(&mut self, &Addition { card, deck, beside, was }: &Addition) -> NewCard {
        let (key, sheet) = self.pictures.for_card(card, Some(&self.matches.saved[beside]));
        NewCard { card, was, memo: self.memo(card, Some(deck)).to_string(), key, sheet }
    }

    fn object<'c>(&self, new: &'c NewCard) -> CardObject<'c>
    where
        'a: 'c,
    {
        self.update.catalog.card_object(new.card, &new.memo, (new.key, &new.sheet))
    }

    /// The JSON of a pile of `cards` that lies where the item `like` does, at its scale. It ends in `new`.
    fn json(&mut self, name: String, cards: Vec<CardObject>, new: &[NewCard], like: usize) -> Value {
        let pile = objects::pile(name, cards, Transform::face_down(Spot::default(), 1.0), &mut self.guids);
        let mut pile = serde_json::to_value(pile).unwrap_or_default();
        if let Ok(transform) = serde_json::from_slice::<Value>(self.update.save.raw(like, Field::Transform)) {
            let cards = pile.get_mut("ContainedObjects").and_then(Value::as_array_mut).into_iter().flatten();
            cards.for_each(|card| card["Transform"] = transform.clone());
            pile["Transform"] = transform;
        }
        let cards = match pile.get_mut("ContainedObjects").and_then(Value::as_array_mut) {
            Some(cards) => &mut cards[..],
            None => std::slice::from_mut(&mut pile),
        };
        for (json, new) in cards.iter_mut().rev().zip(new.iter().rev()) {
            new.was.into_iter().for_each(|was| own_work::inherit(self.update, was, new.card, json));
        }
        pile
    }

    fn cell(&self, card: &SavedCard) -> (u32, Option<Arc<CustomDeck>>) {
        let moved = card.item.and_then(|item| self.moved.get(&item));
        moved.map_or((card.id, card.sheet.clone()), |(id, sheet)| (*id, Some(sheet.clone())))
    }

    fn remove(&mut self, pile: usize) -> Result<()> {
        let save = self.update.save;
        let emptied = || Diagnostic::error("every card in this file is gone from the game").at(Place::file(&save.file));
        let is_out = self.contents.take_out(save, pile);
        if is_out { Ok(()) } else { Err(emptied().hint("use the game's saved object in its place").into()) }
    }

    /// Leaves a deck's last card in the deck's place.
    fn unwrap(&mut self, deck: usize, card: &SavedCard) {
        let save = self.update.save;
        let Some(item) = card.item else { return };
        let (outer, inner) = (save.items[deck].span, save.items[item].span);
        self.edits.splice(outer.start()..inner.start(), String::new());
        self.edits.splice(inner.end()..outer.end(), String::new());
        if let Ok(transform) = serde_json::from_slice::<Value>(save.raw(deck, Field::Transform)) {
            self.edits.set(item, Field::Transform, &transform);
        }
        // What it says of itself may be stale, and the deck can no longer speak for it.
        if let Some(sheet) = card.sheet.clone().filter(|_| !self.moved.contains_key(&item)) {
            self.set_cell(item, (card.id, sheet));
        }
    }

    /// Puts a new pile in the place of `pile`, round the lone card that is `kept`, if one is.
    fn wrap(&mut self, pile: usize, kept: Option<&SavedCard>, new: &[NewCard], deck: usize) {
        let span = self.update.save.items[pile].span;
        let name = bbcode::defused(&self.update.game.decks[deck].name);
        let mut cards: Vec<CardObject> = new.iter().map(|new| self.object(new)).collect();
        let Some((id, Some(sheet))) = kept.map(|card| self.cell(card)) else {
            let json = self.json(name, cards, new, pile);
            return self.edits.replace(span, &json);
        };
        // A stand-in gives the deck the kept card's id and sheet. The text is then cut where the stand-in was.
        cards.insert(0, CardObject { key: id / 100, slot: id % 100, sheet: &sheet, ..cards[0] });
        let mut json = self.json(name, cards, new, pile);
        json["ContainedObjects"][0] = Value::Null;
        let text = self.edits.layout_at(span.start()).render(&json);
        let list = text.find("\"ContainedObjects\":").unwrap_or(0);
        let cut = list + text[list..].find("null").unwrap_or(0);
        self.edits.splice(span.start()..span.start(), text[..cut].to_owned());
        self.edits.splice(span.end()..span.end(), text[cut + "null".len()..].to_owned());
    }

    /// Brings a deck's three lists into line with its cards. New ones go to the bottom.
    fn refill(&mut self, deck: usize, before: &[&SavedCard], kept: &[&SavedCard], new: &[NewCard]) {
        let save = self.update.save;
        let added = new.iter().map(|new| (self.object(new).id(), Some(new.sheet.clone())));
        let cells: Vec<_> = kept.iter().map(|card| self.cell(card)).chain(added).collect();
        self.edits.set(deck, Field::DeckIDs, &cells.iter().map(|(id, _)| id).collect::<Vec<_>>());
        let needed = cells.iter().filter_map(|(id, sheet)| Some((id / 100, sheet.as_deref()?)));
        self.refill_sheets(deck, &before.iter().map(|card| card.key()).collect(), needed.collect());
        let gone = before.iter().filter_map(|card| card.item).filter(|item| self.moves.removed.contains(item));
        let gone: HashSet<usize> = gone.map(|item| save.items[item].span.start()).collect();
        let objects: Vec<Value> = new
            .iter()
            .map(|new| self.json(String::new(), vec![self.object(new)], std::slice::from_ref(new), deck))
            .collect();
        if !gone.is_empty() || !objects.is_empty() {
            self.edits.change_parts(
                (deck, Field::ContainedObjects),
                |part| gone.contains(&part.value.start()),
                |layout| objects.iter().map(|object| layout.render(object)).collect(),
            );
        }
    }

    fn refill_sheets(&mut self, deck: usize, used_before: &HashSet<u32>, needed: BTreeMap<u32, &CustomDeck>) {
        let held = self.update.save.sheets(deck);
        if held.is_empty() {
            return self.edits.set(deck, Field::CustomDeck, &needed);
        }
        let is_held = |key: &u32| held.get(key).map(|sheet| &**sheet) == needed.get(key).copied();
        let goes = |key: u32| if needed.contains_key(&key) { !is_held(&key) } else { used_before.contains(&key) };
        let missing = needed.iter().filter(|(key, _)| !is_held(key));
        self.edits.change_parts(
            (deck, Field::CustomDeck),
            |part| json::count(part.name).is_some_and(goes),
            |layout| missing.map(|(key, sheet)| layout.member(&key.to_string(), sheet)).collect(),
        );
    }
}
