//! Finds the decks of Crusaders among the piles of a save.

use super::deck::DECK_SIZE;
use crate::game::Game;
use crate::rules::deck_check::Pile;

/// A Crusaders deck is kept as two piles, often beside the game's collection, which is no player's deck.
pub fn join(mut piles: Vec<Pile>, game: &Game, is_creature: impl Fn(usize) -> bool) -> Vec<Pile> {
    let is_collection = |pile: &Pile| {
        let deck = pile.origin.map(|deck| &game.decks[deck]).filter(|deck| deck.list.is_none());
        deck.is_some_and(|deck| {
            deck.cards.len() == pile.cards.len() && pile.cards.values().sum::<u32>() > DECK_SIZE as u32
        })
    };
    if !piles.iter().all(is_collection) {
        piles.retain(|pile| !is_collection(pile));
    }
    let kinds = |pile: &Pile| [true, false].map(|kind| pile.cards.keys().any(|&card| is_creature(card) == kind));
    let list = |pile: &Pile| pile.origin.and_then(|deck| game.decks[deck].list.as_ref());
    let (mut decks, parts): (Vec<Pile>, Vec<Pile>) = piles.into_iter().partition(|pile| kinds(pile) == [true; 2]);
    for part in parts {
        let completes = |deck: &Pile| kinds(deck) == kinds(&part).map(|has| !has);
        let mate = decks.iter().position(|deck| completes(deck) && list(deck) == list(&part));
        let is_leftover = decks.len() == 1 && kinds(&decks[0]) == [true; 2] && part.cards.values().sum::<u32>() < 3;
        match mate.or_else(|| decks.iter().position(completes)).or(is_leftover.then_some(0)) {
            Some(mate) => part.cards.into_iter().for_each(|(card, n)| *decks[mate].cards.entry(card).or_default() += n),
            None => decks.push(part),
        }
    }
    decks
}
