//! The places at a table, and how a game ends.

use std::ops::{Index, IndexMut};

/// A player, by their place in `Players:`. It says nothing of who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat(u8);

impl Seat {
    pub const MOST: usize = 8;
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..seats.min(Self::MOST) as u8).map(Self)
    }

    /// The seat that is `steps` further round a table of `seats`.
    pub fn after(self, steps: usize, seats: usize) -> Self {
        Self(((usize::from(self.0) + steps) % seats) as u8)
    }

    /// In a game of two.
    pub fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// An array has a place for each seat of its game, so the remainder only spares the simulator a bounds check.
impl<T, const SEATS: usize> Index<Seat> for [T; SEATS] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[usize::from(seat.0) % SEATS]
    }
}

impl<T, const SEATS: usize> IndexMut<Seat> for [T; SEATS] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[usize::from(seat.0) % SEATS]
    }
}

impl<T> Index<Seat> for Vec<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[usize::from(seat.0)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Seat),
    Drawn,
}

impl Outcome {
    pub fn winner(self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(seat) } else { None }
    }
}
