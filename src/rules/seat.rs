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

    /// Counting from 0.
    pub fn at(index: usize) -> Self {
        Self((index % Self::MOST) as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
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

/// Some of the seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(u8);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn only(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(Seat::MOST).filter(move |&seat| self.has(seat))
    }

    /// If there is just one.
    pub fn sole(self) -> Option<Seat> {
        self.0.is_power_of_two().then(|| Seat(self.0.trailing_zeros() as u8))
    }

    /// If these have won. A shared win is a draw.
    pub fn outcome(self) -> Outcome {
        self.sole().map_or(Outcome::Drawn, Outcome::Won)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().map(Self::only).fold(Self::NONE, Self::with)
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
