//! Which cards to print, and how many of each.

use std::collections::{BTreeSet, HashSet};

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::game::{CardTable, Deck, Game, Kind, MOST_COPIES, Shape, is_same};
use crate::ledger::{CardState, Snapshot};

#[derive(Debug, Default)]
pub struct Selection {
    /// Names or ids. None means every deck.
    pub decks: Vec<String>,
    /// Ids or names. None means every card.
    pub cards: Vec<String>,
    /// This many of each card, whatever the decks hold.
    pub copies: Option<u32>,
}

impl Selection {
    fn find<'a>(&self, game: &'a Game) -> Result<(Vec<&'a Deck>, Vec<usize>)> {
        let mut faults = Diagnostics::default();
        let decks = self.decks.iter().filter_map(|name| faults.keep(game.decks_named(name))).flatten().collect();
        let cards = self.cards.iter().filter_map(|name| faults.keep(find_cards(game, name))).flatten().collect();
        faults.check().map(|_| (decks, cards))
    }

    /// The same choice in an earlier version of the game: each card, and its copies.
    pub fn among<'a>(&self, game: &Game, old: &'a Snapshot) -> Result<Vec<(&'a CardState, u64)>> {
        let (decks, cards) = self.find(game)?;
        let ids: HashSet<&String> = cards.iter().map(|&card| &game.cards[card].id).collect();
        let is_wanted = |card: &&CardState| {
            ids.is_empty() || ids.contains(&card.id) || game.renamed.get(&card.id).is_some_and(|id| ids.contains(id))
        };
        let copies = |card: &CardState| {
            let held = card.decks.iter().filter(|(id, _)| decks.is_empty() || decks.iter().any(|deck| deck.id == **id));
            held.fold(0, |sum: u64, (_, copies)| sum.saturating_add(*copies))
        };
        Ok(old.cards.iter().filter(is_wanted).map(|card| (card, copies(card))).collect())
    }

    /// An index into the game's cards for each physical card, deck by deck.
    pub fn of(&self, game: &Game) -> Result<Vec<usize>> {
        let (named, wanted) = self.find(game)?;
        let is_named = |deck: &&Deck| named.is_empty() || named.iter().any(|named| named.id == deck.id);
        let decks = game.decks.iter().filter(is_named).flat_map(|deck| std::iter::repeat_n(deck, deck.count as usize));
        let copies =
            decks.flat_map(|deck| &deck.cards).flat_map(|&(card, copies)| std::iter::repeat_n(card, copies as usize));
        let is_wanted: HashSet<usize> = wanted.iter().copied().collect();
        let mut all: Vec<usize> = copies.filter(|card| wanted.is_empty() || is_wanted.contains(card)).collect();
        // A card that is asked for by name is printed even if no deck holds it.
        let mut seen: HashSet<usize> = all.iter().copied().collect();
        all.extend(wanted.into_iter().filter(|card| seen.insert(*card)));
        let Some(copies) = self.copies else { return Ok(all) };
        all.retain(|card| seen.remove(card));
        if all.len() as u64 * u64::from(copies) > MOST_COPIES {
            return Err(Diagnostic::limit("that is past the limit of 100,000 copies").hint("lower --copies").into());
        }
        Ok(all.into_iter().flat_map(|card| std::iter::repeat_n(card, copies as usize)).collect())
    }
}

/// A shop's card sizes are all rectangles. Gives a warning if anything else was among `copies`.
pub fn keep_cards_for_shop(copies: &mut Vec<usize>, game: &Game) -> Option<Diagnostic> {
    let is_card = |table: &CardTable| table.kind == Kind::Card && table.shape == Shape::Rectangle;
    let left_out = copies.extract_if(.., |card| !is_card(&game.tables[game.cards[*card].table]));
    let tables: BTreeSet<usize> = left_out.map(|card| game.cards[card].table).collect();
    let names: Vec<String> = tables.into_iter().map(|table| game.tables[table].name()).collect();
    let message = format!("only rectangular cards go to a shop, so these are left out: {}", names.join(", "));
    (!names.is_empty()).then(|| Diagnostic::warning(message).hint("print them without --shop, or order them apart"))
}

/// Drops what is said of the cards that are not among `copies`.
pub fn keep_faults_of(copies: &[usize], game: &Game, faults: &mut Diagnostics) {
    let mut others: HashSet<&String> = game.cards.iter().map(|card| &card.id).collect();
    copies.iter().for_each(|&card| _ = others.remove(&game.cards[card].id));
    faults.0.retain(|fault| fault.card.as_ref().is_none_or(|id| !others.contains(id)));
}

/// The card with this id, or else all with this name, or else each of a list that has commas between.
fn find_cards(game: &Game, name: &str) -> std::result::Result<Vec<usize>, Diagnostic> {
    let by_id = game.cards.iter().position(|card| is_same(&card.id, name)).map(|card| vec![card]);
    let found: Vec<usize> =
        by_id.unwrap_or_else(|| (0..game.cards.len()).filter(|&card| is_same(&game.cards[card].name, name)).collect());
    if !found.is_empty() {
        Ok(found)
    } else if name.contains(',') {
        let each: std::result::Result<Vec<_>, _> = name.split(',').map(|name| find_cards(game, name)).collect();
        Ok(each?.concat())
    } else {
        let unknown = Diagnostic::error(format!("{} has no card \"{}\"", game.name, name.trim()));
        Err(unknown.hint("`cardwright list` shows their ids").suggest(name, game.cards.iter().map(|card| &card.id)))
    }
}
