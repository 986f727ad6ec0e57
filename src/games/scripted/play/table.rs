//! All that lies on the table between two moves.

use std::sync::Arc;

use fastrand::Rng;

use super::{Fact, Value};
use crate::games::scripted::book::Sitting;
use crate::rules::{Seat, Seats};

/// The pool of a piece that everybody knows.
pub const PUBLIC: u32 = 0;
/// The pool of a deck whose list is not known: it may hold any number of any card.
pub const ENDLESS: u32 = 1;

/// One copy of a card.
#[derive(Clone, Copy)]
pub struct Piece {
    /// For a piece that is hidden from the checker, a guess that agrees with all that is known.
    pub card: usize,
    pub zone: usize,
    /// Everybody knows which cards a pool's pieces are between them, but not which is which.
    pub pool: u32,
    /// Who knows it all the same.
    pub seen: Seats,
    /// Whose deck or tableau it has joined.
    pub keeper: Option<Seat>,
    /// The line of the record that last named it, or 0.
    pub shown_on: u32,
}

#[derive(Clone, Default)]
pub struct Table {
    pub pieces: Vec<Piece>,
    /// Each from the bottom up.
    pub zones: Vec<Vec<usize>>,
    pub counters: Vec<Value>,
    /// (piece, counter, value), where that is not the counter's start.
    pub card_counters: Vec<(usize, usize, Value)>,
    pub turn: Seats,
    /// Set at the end.
    pub winners: Option<Seats>,
    pub is_set_up: bool,
    /// The simulator's. The checker has none, and has doubts instead.
    pub chance: Option<Rng>,
    /// By piece: what a hidden one can be.
    pub doubts: Vec<Option<Arc<Fact>>>,
}

impl Table {
    /// With every card in the box, and each player's deck in its zone. A deck that is not listed is hidden.
    pub fn new(sitting: &Sitting, decks: &[Option<&[usize]>], chance: Option<Rng>) -> Self {
        let (book, zones) = (&sitting.book, vec![Vec::new(); sitting.zones.len()]);
        let counters = (0..sitting.counters.len()).map(|counter| sitting.counter(counter).start.clone()).collect();
        let mut table = Self { zones, counters, turn: Seats::only(Seat::FIRST), chance, ..Self::default() };
        for &card in book.by_id.iter().rev() {
            (0..book.rows[card].copies.unwrap_or(0)).for_each(|_| table.add(card, 0, PUBLIC, None));
        }
        for (seat, size) in Seat::all(sitting.seats).zip(book.script.deck_size.into_iter().cycle()) {
            let zone = sitting.zone_named("deck", seat).unwrap_or_default();
            match decks.get(seat.index()).copied().flatten() {
                Some(cards) => cards.iter().for_each(|&card| table.add(card, zone, PUBLIC, Some(seat))),
                None => (0..size).for_each(|_| table.add(0, zone, ENDLESS, Some(seat))),
            }
        }
        if table.chance.is_none() {
            let anything = Fact::root(book.cards().collect(), 0);
            table.doubts = table.pieces.iter().map(|piece| (piece.pool != PUBLIC).then(|| anything.clone())).collect();
        }
        table
    }

    pub fn add(&mut self, card: usize, zone: usize, pool: u32, keeper: Option<Seat>) {
        self.zones[zone].push(self.pieces.len());
        self.pieces.push(Piece { card, zone, pool, seen: Seats::NONE, keeper, shown_on: 0 });
    }

    /// As `clone_from`, which a derived `Clone` would let allocate.
    pub fn copy_from(&mut self, other: &Self) {
        self.pieces.clone_from(&other.pieces);
        self.zones.clone_from(&other.zones);
        self.counters.clone_from(&other.counters);
        self.card_counters.clone_from(&other.card_counters);
        self.chance.clone_from(&other.chance);
        // Most doubts are the same from run to run, and counting a reference is slow.
        self.doubts.resize(other.doubts.len(), None);
        for (own, others) in self.doubts.iter_mut().zip(&other.doubts) {
            if own.as_ref().map(Arc::as_ptr) != others.as_ref().map(Arc::as_ptr) {
                own.clone_from(others);
            }
        }
        (self.turn, self.winners, self.is_set_up) = (other.turn, other.winners, other.is_set_up);
    }

    /// Whether every card is known, as in the simulator.
    pub fn is_dealt(&self) -> bool {
        self.chance.is_some()
    }

    pub fn counters_on(&self, piece: usize) -> impl Iterator<Item = (usize, &Value)> {
        self.card_counters.iter().filter(move |(own, ..)| *own == piece).map(|(_, counter, value)| (*counter, value))
    }

    /// The seats that lead on the counter that decides who wins.
    pub fn leaders(&self, sitting: &Sitting, among: Seats) -> Option<Seats> {
        let (_, sign) = sitting.score()?;
        let worth = |seat| sign * self.score(sitting, seat).unwrap_or(0.0);
        let best = among.iter().map(worth).fold(f64::NEG_INFINITY, f64::max);
        Some(among.iter().filter(|&seat| worth(seat) == best).collect())
    }

    pub fn score(&self, sitting: &Sitting, seat: Seat) -> Option<f64> {
        self.counters[sitting.score()?.0 + seat.index()].number()
    }

    /// Nobody but `viewers` can tell these pieces apart any more.
    pub fn mix(&mut self, mixed: &[usize], viewers: Seats, line: usize) {
        if mixed.len() < 2 {
            return;
        }
        let mut pools: Vec<u32> = mixed.iter().map(|&piece| self.pieces[piece].pool).collect();
        pools.sort_unstable();
        pools.dedup();
        if !self.is_dealt() {
            self.spread_doubt(mixed, &pools, line);
        }
        pools.retain(|&pool| pool != PUBLIC);
        let unused = || self.pieces.iter().map(|piece| piece.pool).fold(ENDLESS, u32::max) + 1;
        let pool = pools.first().copied().unwrap_or_else(unused);
        self.pieces.iter_mut().filter(|piece| pools.contains(&piece.pool)).for_each(|piece| piece.pool = pool);
        for &piece in mixed {
            (self.pieces[piece].pool, self.pieces[piece].seen) = (pool, viewers);
        }
    }

    /// Two pieces change places in all that is known of them.
    pub fn swap(&mut self, one: usize, other: usize) {
        let (first, second) = (self.pieces[one], self.pieces[other]);
        self.pieces[one] = Piece { zone: first.zone, ..second };
        self.pieces[other] = Piece { zone: second.zone, ..first };
        if !self.is_dealt() {
            self.doubts.swap(one, other);
        }
    }

    /// Everybody learns what a piece is.
    pub fn publish(&mut self, piece: usize, line: usize) {
        (self.pieces[piece].pool, self.pieces[piece].shown_on) = (PUBLIC, line as u32);
        self.doubts.get_mut(piece).into_iter().for_each(|doubt| *doubt = None);
    }

    /// Whoever knew of another copy in a hand must take this to be the one that they knew.
    pub fn confuse_with_twins(&mut self, piece: usize) {
        for at in 0..self.zones[self.pieces[piece].zone].len() {
            let (own, twin) = (self.pieces[piece], self.zones[self.pieces[piece].zone][at]);
            let other = self.pieces[twin];
            if other.card != own.card || twin == piece || own.pool == PUBLIC {
                continue;
            }
            if other.pool == PUBLIC {
                self.swap(piece, twin);
            } else {
                self.pieces[twin].seen = other.seen.iter().filter(|&seat| own.seen.has(seat)).collect();
                self.pieces[piece].seen = own.seen.iter().chain(other.seen.iter()).collect();
            }
        }
    }
}
