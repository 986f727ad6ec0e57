//! The copies that each deck has gained or lost since the save's memos were written.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet};

use super::matching::{Matches, Ours};
use super::piles::Role;
use super::{Changes, Update, own_work, sets};
use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::game::Game;
use crate::tts::catalog::laid;
use crate::tts::form::Form;
use crate::tts::memo::Remembered;

#[derive(Debug, Default)]
pub struct Moves {
    /// Indices into `Save::items`.
    pub removed: HashSet<usize>,
    /// For a deck or a lone card of the save, what joins it.
    pub added: BTreeMap<usize, Vec<Addition>>,
    /// (card, copies) for cards that their deck did not hold before.
    pub newcomers: BTreeSet<(usize, u32)>,
    /// For a deck and one of its sets, the (card, copies) that are laid together at a free place.
    pub lots: BTreeMap<(usize, usize), Vec<(usize, u32)>>,
    /// For a card in one of `lots`, the items that left other decks to become its copies.
    pub bequests: HashMap<usize, Vec<usize>>,
    /// For a bag of the save, the (deck, piece) that join it.
    pub bagged: BTreeMap<usize, Vec<(usize, usize)>>,
    /// What the maker is told of all these.
    pub changes: Changes,
    pub notes: Diagnostics,
}

#[derive(Clone, Copy, Debug)]
pub struct Addition {
    pub card: usize,
    pub deck: usize,
    /// A card of the pile that it joins, as an index into `Matches::saved`.
    pub beside: usize,
    /// The item that left another deck to become this copy.
    pub was: Option<usize>,
}

pub fn reconcile(update: &Update, matches: &Matches, moves: &mut Moves) {
    let mut by_deck: BTreeMap<Option<usize>, Vec<&Ours>> = BTreeMap::new();
    for ours in matches.ours.iter().filter(|ours| ours.role != Role::Extra) {
        by_deck.entry(ours.deck).or_default().push(ours);
    }

    for (deck, mut cards) in by_deck {
        let remembered = Remembered::of(cards.iter().filter_map(|ours| matches.memo(ours)?.roster));
        let is_new = newness(update.game, matches, remembered);
        let sets = deck.map_or(1, |deck| sets::follow_count(update, matches, deck, &mut cards, moves));
        let mut tally = Tally { update, matches, deck, cards: &cards, moves };
        tally.remove_departed();
        deck.into_iter().for_each(|deck| tally.settle(deck, sets, &is_new));
    }
}

/// Tells of an id whether the `remembered` deck is known never to have held it, under that id or an earlier one.
pub fn newness(game: &Game, matches: &Matches, remembered: Remembered) -> impl Fn(&str) -> bool {
    let renamed = game.renamed.keys().filter(|old| remembered.lists(old)).filter_map(|old| matches.ids.follow(old));
    let renamed: HashSet<&str> = renamed.map(|card| game.cards[card].id.as_str()).collect();
    move |id| remembered.rules_out(id) && !renamed.contains(id)
}

/// The work on the copies that belong to one deck, wherever in the save they are.
struct Tally<'a> {
    update: &'a Update<'a>,
    matches: &'a Matches<'a>,
    deck: Option<usize>,
    cards: &'a [&'a Ours],
    moves: &'a mut Moves,
}

impl<'a> Tally<'a> {
    fn remove_departed(&mut self) {
        let mut by_id: BTreeMap<&str, Vec<&Ours>> = BTreeMap::new();
        for ours in self.cards.iter().filter(|ours| ours.card.is_none()) {
            by_id.entry(self.matches.memo(ours).map_or("", |memo| memo.card)).or_default().push(ours);
        }
        by_id.into_iter().for_each(|(id, copies)| self.remove(id, &copies, copies.len()));
    }

    fn settle(&mut self, deck: usize, sets: usize, is_new: &dyn Fn(&str) -> bool) {
        let game = self.update.game;
        let mut present: BTreeMap<usize, Vec<&Ours>> = BTreeMap::new();
        for (card, ours) in self.cards.iter().filter_map(|ours| Some((ours.card?, *ours))) {
            present.entry(card).or_default().push(ours);
        }

        let mut homes = HashMap::new();
        for (card, now) in laid(game, &game.decks[deck], false) {
            let (id, copies) = (&game.cards[card].id, present.remove(&card).unwrap_or_default());
            if copies.is_empty() && is_new(id) {
                self.moves.newcomers.insert((card, now));
            }
            let remembered = copies.iter().filter_map(|ours| self.matches.memo(ours)?.copies);
            let before = if copies.is_empty() && is_new(id) { 0 } else { remembered.max().unwrap_or(now) };
            // Only the game's change is made, and only as far as the maker has not made it already.
            let wanted = now as usize * sets;
            let change = (now.abs_diff(before) as usize * sets).min(wanted.abs_diff(copies.len()));
            let mut missing = wanted.saturating_sub(copies.len());
            if now < before && copies.len() > wanted {
                self.remove(id, &copies, change);
            } else if now > before && missing > 0 {
                let homes = homes.entry(game.cards[card].table).or_insert_with(|| self.homes(card, sets));
                missing -= self.add((card, deck), homes, change, sets);
            }
            if missing > 0 {
                self.moves.changes.left_out.push(self.update.copies(id, self.deck, missing));
            }
        }
        present.into_iter().for_each(|(card, copies)| self.remove(&game.cards[card].id, &copies, copies.len()));
    }

    /// For each set of the deck, a card of the pile that new copies of `card` go into: the largest, of its own size.
    fn homes(&self, card: usize, sets: usize) -> Vec<&'a Ours> {
        let game = self.update.game;
        let fits =
            |ours: &&Ours| ours.card.is_some_and(|other| Form::of(game, other).stacks_with(Form::of(game, card)));
        let is_open = |ours: &&Ours| ours.role == Role::Laid && self.update.is_movable(ours.item);
        let mut candidates: Vec<&Ours> = self.cards.iter().copied().filter(is_open).collect();
        // A pile of cards that are all gone is as good a home as any.
        if candidates.iter().any(|ours| ours.card.is_some()) {
            candidates.retain(fits);
        }
        let mut piles: BTreeMap<usize, (i64, &Ours)> = BTreeMap::new();
        for ours in &candidates {
            piles.entry(self.matches.pile(ours)).or_insert((0, ours)).0 += 1;
        }
        let set_size = (candidates.len() / sets) as i64;
        let mut largest: BinaryHeap<_> = piles.iter().map(|(pile, (size, _))| (*size, Reverse(*pile))).collect();
        // A pile that holds several sets is the home of as many.
        let next = |_| {
            let (size, Reverse(pile)) = largest.pop()?;
            largest.push((size - set_size, Reverse(pile)));
            Some(piles[&pile].1)
        };
        (0..sets).filter_map(next).collect()
    }

    /// Gives the number that found a place.
    fn add(&mut self, (card, deck): (usize, usize), homes: &[&Ours], count: usize, sets: usize) -> usize {
        if homes.is_empty() {
            // No pile has its size and shape, or else too little of the deck is left to add to.
            if !self.update.can_lay() || self.cards.iter().all(|ours| ours.role != Role::Laid) {
                return 0;
            }
            let sets = if count.is_multiple_of(sets) { sets } else { 1 };
            self.moves.lay(deck, (card, (count / sets) as u32), sets);
        }
        for home in homes.iter().cycle().take(count) {
            let pile = self.matches.pile(home);
            self.moves.added.entry(pile).or_default().push(Addition { card, deck, beside: home.saved, was: None });
        }
        self.moves.changes.added.push(self.update.copies(&self.update.game.cards[card].id, self.deck, count));
        count
    }

    /// Takes first from decks, evenly, and spares a copy that the maker has worked on.
    fn remove(&mut self, id: &str, copies: &[&Ours], count: usize) {
        let is_scripted = |ours: &Ours| own_work::has_any(self.update, ours.item);
        let copies: Vec<&Ours> = copies.iter().copied().filter(|ours| ours.role <= Role::Stray).collect();
        let count = count.min(copies.len());
        let mut movable: Vec<&Ours> = copies.iter().copied().filter(|ours| self.update.is_movable(ours.item)).collect();
        movable.sort_by_cached_key(|ours| !is_scripted(ours));
        let mut seen: HashMap<usize, usize> = HashMap::new();
        let mut ranked = Vec::new();
        for ours in movable {
            let nth = seen.entry(self.matches.pile(ours)).and_modify(|nth| *nth += 1).or_default();
            ranked.push((is_scripted(ours), Reverse(*nth), self.matches.saved[ours.saved].deck.is_none(), ours.item));
        }
        ranked.sort_unstable();
        ranked.truncate(count);
        self.moves.removed.extend(ranked.iter().map(|(.., item)| item));
        if !ranked.is_empty() {
            self.moves.changes.removed.push(self.update.copies(id, self.deck, ranked.len()));
        }
        if ranked.len() < count {
            let message =
                format!("{} that the game has lost cannot be taken out", counted(count - ranked.len(), "card"));
            let hint = "it is a state of another object, or holds others: delete it in the game";
            self.moves.notes.push(Diagnostic::warning(message).card(id).hint(hint));
        }
    }
}
