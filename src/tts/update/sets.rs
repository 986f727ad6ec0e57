//! The decks that a game has gained since a save's memos were written, and the sets that a deck has gained or lost.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::copies::Moves;
use super::matching::{Matches, Ours};
use super::piles::Role;
use super::{Copies, Update, notebook};
use crate::game::Deck;
use crate::tts::catalog::laid;
use crate::tts::form::Form;
use crate::tts::memo::{self, Remembered};
use crate::tts::save::Field;

/// What a save remembers of the game's decks.
pub enum Past {
    /// It rules nothing out if the save is being adopted, or has only cards that are of no deck.
    Roster(Remembered),
    /// Its memos are from before there were pieces. The notebook may list its decks.
    Unrecorded(Option<String>),
}

impl Past {
    pub fn of(update: &Update, matches: &Matches) -> Self {
        let rosters: HashSet<Option<&str>> =
            matches.memos().filter(|memo| memo.deck.is_some()).map(|memo| memo.decks).collect();
        let remembered = Remembered::of(rosters.iter().flatten().copied());
        let is_unrecorded = remembered.count() == 0 && !rosters.is_empty();
        if is_unrecorded { Self::Unrecorded(notebook::deck_list(update.save)) } else { Self::Roster(remembered) }
    }

    /// Whether the game is known not to have had these cards, or these pieces.
    fn lacked(&self, deck: &Deck, pieces: bool) -> bool {
        match self {
            Self::Unrecorded(list) if !pieces => {
                list.as_ref().is_some_and(|list| !list.contains(&format!("{}: ", deck.name)))
            }
            _ => self.lacked_prop(&memo::roster_name(&deck.id, pieces)),
        }
    }

    /// By its name in the roster.
    pub fn lacked_prop(&self, name: &str) -> bool {
        match self {
            Self::Roster(remembered) => remembered.rules_out(name),
            Self::Unrecorded(_) => true,
        }
    }
}

impl Update<'_> {
    /// A file that is one bare object has no room for another.
    pub(super) fn can_lay(&self) -> bool {
        self.save.items[0].field(Field::ObjectStates).is_some()
    }

    pub(super) fn copies(&self, id: &str, deck: Option<usize>, copies: usize) -> Copies {
        Copies { id: id.to_owned(), deck: deck.map(|deck| self.game.decks[deck].name.clone()), copies }
    }
}

impl Moves {
    /// Has `copies` of a card laid at a free place, for each of so many new sets.
    pub fn lay(&mut self, deck: usize, (card, copies): (usize, u32), sets: usize) {
        (0..sets).for_each(|set| self.lots.entry((deck, set)).or_default().push((card, copies)));
    }

    fn lay_sets(&mut self, update: &Update, (deck, pieces): (usize, bool), sets: usize) {
        for (card, copies) in laid(update.game, &update.game.decks[deck], pieces) {
            self.lay(deck, (card, copies), sets);
            let copies = update.game.decks[deck].laid_copies(copies) as usize * sets;
            self.changes.added.push(update.copies(&update.game.cards[card].id, Some(deck), copies));
        }
    }
}

/// Of the decks that the save has nothing of, lays those that are new. The maker took the others out.
pub fn add_new_decks(update: &Update, matches: &Matches, past: &Past, moves: &mut Moves) {
    let cards =
        matches.ours.iter().filter(|ours| ours.role != Role::Extra || ours.is_supply).map(|ours| (ours.deck, false));
    let present: HashSet<_> = cards.chain(matches.pieces.iter().map(|piece| (piece.deck, true))).collect();
    for (index, deck) in update.game.decks.iter().enumerate() {
        let is_absent = |pieces: &bool| {
            laid(update.game, deck, *pieces).next().is_some() && !present.contains(&(Some(index), *pieces))
        };
        let (new, left_out): (Vec<bool>, Vec<bool>) = [false, true]
            .into_iter()
            .filter(is_absent)
            .partition(|pieces| update.can_lay() && past.lacked(deck, *pieces));
        new.iter().for_each(|pieces| moves.lay_sets(update, (index, *pieces), deck.count as usize));
        moves.changes.new_decks.extend(new.first().map(|_| deck.name.clone()));
        moves.changes.absent_decks.extend(left_out.first().map(|_| deck.name.clone()));
    }
}

/// Follows a change of the deck's `count`, as far as the maker has not. Takes the copies that go out of `cards`, and
/// gives the number of sets that stay.
pub fn follow_count(
    update: &Update,
    matches: &Matches,
    deck: usize,
    cards: &mut Vec<&Ours>,
    moves: &mut Moves,
) -> usize {
    let (sets, now) = (matches.sets.get(&deck).copied().unwrap_or(1), update.game.decks[deck].count as usize);
    let before = cards.iter().filter_map(|ours| matches.memo(ours)?.count()).max().unwrap_or(now);
    if now > before.max(sets) && update.can_lay() {
        moves.lay_sets(update, (deck, false), now - before.max(sets));
    }
    let dropped = before.min(sets).saturating_sub(now);
    let mut gone: HashMap<&str, usize> = HashMap::new();
    for ours in in_order_of_leaving(update, matches, cards, dropped) {
        let Some(memo) = matches.memo(ours) else { continue };
        let gone = gone.entry(memo.card).or_default();
        if *gone < dropped * memo.copies.unwrap_or(1) as usize {
            *gone += 1;
            moves.removed.insert(ours.item);
        }
    }
    let mut gone = Vec::from_iter(gone);
    gone.sort_unstable();
    moves.changes.removed.extend(gone.into_iter().map(|(id, copies)| update.copies(id, Some(deck), copies)));
    cards.retain(|ours| !moves.removed.contains(&ours.item));
    sets - dropped
}

/// First the last `dropped` piles of each size of card, then single cards, which make up for what was dealt from those.
fn in_order_of_leaving<'a>(update: &Update, matches: &Matches, cards: &[&'a Ours], dropped: usize) -> Vec<&'a Ours> {
    let can_go = |ours: &&Ours| dropped > 0 && ours.role <= Role::Stray && update.is_movable(ours.item);
    let mut cards: Vec<&Ours> = cards.iter().copied().filter(can_go).collect();
    let mut going: Vec<(usize, Form)> = Vec::new();
    for ours in cards.iter().rev() {
        let Some((pile, card)) = matches.saved[ours.saved].deck.zip(ours.card) else { continue };
        let form = Form::of(update.game, card);
        let alike = going.iter().filter(|(_, other)| other.stacks_with(form)).count();
        if alike < dropped && going.iter().all(|(other, _)| *other != pile) {
            going.push((pile, form));
        }
    }
    cards.sort_by_key(|ours| match matches.saved[ours.saved].deck {
        Some(pile) if going.iter().any(|(going, _)| *going == pile) => (0, Reverse(ours.item)),
        None => (1, Reverse(ours.item)),
        Some(_) => (2, Reverse(ours.item)),
    });
    cards
}
