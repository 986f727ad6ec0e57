//! What a cell, a counter or a choice holds.

use std::sync::Arc;

use crate::rules::Seat;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Nil,
    Flag(bool),
    Number(f64),
    Text(Arc<str>),
    Seat(Seat),
    Zone(usize),
    Card(Handle),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

/// A card as a script holds it: a piece on the table, a row of the spreadsheet, or a piece whose row is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub u32);

impl Handle {
    pub const NONE: Self = Self(0);

    pub fn new(piece: Option<usize>, card: Option<usize>) -> Self {
        let from_one = |index: Option<usize>| index.map_or(0, |index| index as u32 + 1);
        Self(from_one(card) << 16 | from_one(piece))
    }

    pub fn row(card: usize) -> Self {
        Self::new(None, Some(card))
    }

    pub fn piece(self) -> Option<usize> {
        (self.0 as usize & 0xffff).checked_sub(1)
    }

    pub fn card(self) -> Option<usize> {
        (self.0 as usize >> 16).checked_sub(1)
    }
}
