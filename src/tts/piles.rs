//! How a deck's cards and pieces lie: in piles, stacks and bags.

use super::form::Form;
use crate::game::{Container, Game, Kind};

/// A taller stack of pieces would topple.
const TALLEST_STACK: u32 = 20;
/// No source gives a bag's size. This leaves room for it.
const BAG: [f64; 3] = [3.0, 3.0, 2.5];

/// Copies of one card or piece.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub card: usize,
    pub copies: u32,
    pub memo: &'a str,
}

/// What lies in one place: cards of one size and shape, copies of one piece, or a bag.
#[derive(Clone, Debug)]
pub struct Pile<'a> {
    /// Index into `Game::decks`.
    pub deck: usize,
    /// Of its first entry.
    pub form: Form,
    pub container: Option<Container>,
    pub entries: Vec<Entry<'a>>,
}

pub fn piles<'a>(game: &Game, deck: usize, container: Option<Container>, entries: &[Entry<'a>]) -> Vec<Pile<'a>> {
    let (mut piles, mut of_cards) = (Vec::<Pile>::new(), Vec::<usize>::new());
    for &entry in entries {
        let form = Form::of(game, entry.card);
        let pile = |copies| Pile { deck, form, container, entries: vec![Entry { copies, ..entry }] };
        let joined = match container {
            Some(Container::Bag) => piles.len().checked_sub(1),
            None => of_cards.iter().copied().find(|&pile| piles[pile].form.stacks_with(form)),
            Some(Container::InfiniteBag) => None,
        };
        match (joined, container, form.kind) {
            (Some(joined), ..) => piles[joined].entries.push(entry),
            (_, Some(Container::InfiniteBag), _) => piles.push(pile(1)),
            (_, Some(Container::Bag), _) | (.., Kind::Card) => {
                of_cards.push(piles.len());
                piles.push(pile(entry.copies));
            }
            (.., Kind::Board | Kind::Die) => piles.extend((0..entry.copies).map(|_| pile(1))),
            _ => {
                let stacked = (0..entry.copies).step_by(TALLEST_STACK as usize);
                piles.extend(stacked.map(|stacked| pile(TALLEST_STACK.min(entry.copies - stacked))));
            }
        }
    }
    piles
}

/// Deals the copies round, as evenly as they go.
pub fn dealt<'a>(entries: &[Entry<'a>], hands: usize) -> Vec<Vec<Entry<'a>>> {
    let mut dealt = vec![Vec::<Entry>::new(); hands];
    let copies = entries.iter().flat_map(|entry| std::iter::repeat_n(entry, entry.copies as usize));
    for (entry, hand) in copies.zip((0..hands).cycle()) {
        match dealt[hand].last_mut() {
            Some(last) if last.card == entry.card => last.copies += 1,
            _ => dealt[hand].push(Entry { copies: 1, ..*entry }),
        }
    }
    dealt
}

impl Pile<'_> {
    /// Whether it is of this kind, and in no bag.
    pub fn is_bare(&self, kind: Kind) -> bool {
        self.container.is_none() && self.form.kind == kind
    }

    /// Across and ahead, in the game's units.
    pub fn footprint(&self) -> [f64; 2] {
        if self.container.is_some() { [BAG[0], BAG[1]] } else { self.form.footprint() }
    }

    pub fn height(&self) -> f64 {
        let copies: u32 = self.entries.iter().map(|entry| entry.copies).sum();
        if self.container.is_some() { BAG[2] } else { f64::from(copies.min(500)) * self.form.thickness() }
    }
}
