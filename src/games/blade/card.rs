//! Blade's cards, and how many of each a deck holds.

use std::fmt;
use std::ops::{Index, IndexMut};

use fastrand::Rng;

use crate::diagnostic::{Diagnostic, Diagnostics, Result, near_miss};
use crate::game::Game;
use crate::game::card_names::CardNames;

/// The numbers come first. A designer's table may go beyond 7.
const NAMES: [&str; 16] =
    ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "Bolt", "Mirror", "Blast", "Force"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    #[default]
    First,
    Second,
}

impl Edition {
    pub fn name(self) -> &'static str {
        if self == Self::First { "Blade" } else { "Blade II" }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    pub const ONE: Self = Self(0);
    pub const BOLT: Self = Self(12);
    pub const MIRROR: Self = Self(13);
    pub const BLAST: Self = Self(14);
    pub const FORCE: Self = Self(15);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..NAMES.len() as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [digit @ b'1'..=b'9'] => Some(Self(digit - b'1')),
            _ => Self::all().rev().find(|card| card.name().eq_ignore_ascii_case(name)),
        }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// `None` for an effect card.
    pub fn value(self) -> Option<u32> {
        (self < Self::BOLT).then_some(u32::from(self.0) + 1)
    }

    /// B1: Blade leaves out Blast and Force.
    pub fn is_in(self, edition: Edition) -> bool {
        edition == Edition::Second || self < Self::BLAST
    }

    fn is_published(self) -> bool {
        self.value().is_none_or(|value| value <= 7)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A number for each card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts<T>([T; NAMES.len()]);

impl<T> Index<Card> for Counts<T> {
    type Output = T;

    fn index(&self, card: Card) -> &T {
        &self.0[usize::from(card.0)]
    }
}

impl<T> IndexMut<Card> for Counts<T> {
    fn index_mut(&mut self, card: Card) -> &mut T {
        &mut self.0[usize::from(card.0)]
    }
}

impl Counts<u32> {
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }
}

impl Counts<u8> {
    /// How many of a hand's cards are numbers.
    pub fn numbers(&self) -> u8 {
        self.0[..Card::BOLT.index()].iter().sum()
    }

    /// Each different card of a hand. Going by bits spares a branch for each card, which no processor can predict.
    #[inline]
    pub fn held(self) -> impl Iterator<Item = Card> {
        let [low_bits, top_bits] = [0x7f, 0x80].map(|byte| u128::from_le_bytes([byte; NAMES.len()]));
        // No count reaches 128, so this carries into a byte's top bit unless the byte is 0.
        let mut bits = (u128::from_le_bytes(self.0) + low_bits) & top_bits;
        std::iter::from_fn(move || {
            let card = (bits != 0).then(|| Card(bits.trailing_zeros() as u8 / 8))?;
            bits &= bits - 1;
            Some(card)
        })
    }
}

/// Cards to draw from, in order: where the copies of each end.
pub struct Pile([i32; NAMES.len()]);

impl Pile {
    #[inline]
    pub fn of(copies: &Counts<impl Copy + Into<u32>>) -> Self {
        let (mut ends, mut size) = ([0; NAMES.len()], 0);
        for (end, &copies) in ends.iter_mut().zip(&copies.0) {
            size += copies.into();
            *end = size as i32;
        }
        Self(ends)
    }

    /// Takes out a card at random. Inlined, it would lose its vector instructions.
    #[inline(never)]
    pub fn draw(&mut self, rng: &mut Rng) -> Option<Card> {
        let [.., size] = self.0;
        let place = (size > 0).then(|| rng.u32(..size as u32))? as i32;
        let mut card = NAMES.len() as i32;
        for end in &mut self.0 {
            // -1 for the card that is drawn and for each after it, and otherwise 0.
            let change = (place - *end) >> 31;
            *end += change;
            card += change;
        }
        Some(Card(card as u8))
    }
}

/// One whole deck, as a card table lists it.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    pub edition: Edition,
    pub copies: Counts<u32>,
    /// The id of each card's first row.
    ids: Counts<Option<String>>,
    /// Finds a row of `rows`.
    pub names: CardNames,
    pub rows: Vec<Card>,
}

impl Deck {
    pub fn read(game: &Game, edition: Edition) -> Result<Self> {
        let mut deck = Self { edition, names: CardNames::without_pieces(game), ..Self::default() };
        let mut faults = Diagnostics::default();
        for row in &game.cards {
            if game.tables[row.table].kind != crate::game::Kind::Card {
                // No name finds it: it only keeps the later rows in their places.
                deck.rows.push(Card::ONE);
                continue;
            }
            let stored = || Card::named(&row.stored(game.tables[row.table].roles.title?));
            let Some(card) = Card::named(row.name.trim()).or_else(stored).or_else(|| Card::named(&row.id)) else {
                let fault = Diagnostic::error(format!("the rules of Blade know no card \"{}\"", row.name));
                faults.push(fault.at(game.place(row, game.column(row, "name"))).suggest(&row.name, NAMES));
                continue;
            };
            deck.copies[card] = deck.copies[card].saturating_add(if card.is_in(edition) { row.copies } else { 0 });
            deck.ids[card].get_or_insert_with(|| row.id.clone());
            deck.rows.push(card);
        }
        faults.check().map(|_| deck)
    }

    /// The published cards, whatever the table lists, and any that it adds.
    pub fn knows(&self, card: Card) -> bool {
        card.is_published() || self.ids[card].is_some()
    }

    pub fn id(&self, card: Card) -> Option<&str> {
        self.ids[card].as_deref()
    }

    /// The card with this name or id.
    pub fn find(&self, typed: &str) -> std::result::Result<Card, Diagnostic> {
        if let Some(card) = Card::named(typed).filter(|&card| self.knows(card)) {
            return Ok(card);
        }
        if self.names.knows(typed) {
            return self.names.find(typed).map(|row| self.rows[row]);
        }
        let known = Card::all().filter(|&card| self.knows(card)).map(Card::name);
        let fault = Diagnostic::error(format!("there is no card \"{typed}\""));
        let near = near_miss(typed, known.clone().filter(|name| name.len() > 2));
        let all = || format!("choose from: {}", known.collect::<Vec<_>>().join(", "));
        Err(fault.hint(near.unwrap_or_else(all)))
    }
}
