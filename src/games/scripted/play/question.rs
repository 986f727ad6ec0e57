//! What a move asks, what answers it, and why a run stops.

use std::sync::Arc;

use super::{Fact, Value};
use crate::diagnostic::Diagnostic;
use crate::rules::{Seat, Seats};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub seats: Seats,
    pub word: Word,
    pub asks: Asks,
    /// Empty for a move: any may be tried.
    pub options: Vec<Answer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asks {
    Move,
    Choice,
    /// A card that the record need not name.
    SecretChoice,
    /// Which card was turned up.
    Card,
    Roll,
}

/// What stands before an answer in a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Chooses,
    Shows,
    Rolls,
    Own(Arc<str>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// By its place among the script's.
    Move(Seat, usize),
    /// The number tells apart copies that lie in different zones or bear different counters.
    Card(usize, usize),
    /// A card that was chosen in secret.
    Unnamed,
    /// Nil declines.
    Value(Value),
}

#[derive(Clone)]
pub struct Given {
    pub answer: Answer,
    /// Of the record.
    pub line: usize,
    /// Chance begins again from this seed, so that a bot that looks ahead cannot foresee it.
    pub seed: Option<u64>,
}

/// A part of a line of a simulated game.
#[derive(Clone)]
pub struct Said {
    pub seat: Seat,
    pub word: Word,
    pub answer: Answer,
}

pub type Step<T> = Result<T, Stop>;

pub enum Stop {
    Done,
    Asked(Box<Question>),
    /// Without words unless somebody listens.
    Refused(Option<Box<Breach>>),
    /// No deal agrees with the forks that were taken.
    Impossible(Box<Clash>),
    /// It forked too often to follow.
    Undecided,
    Failed(Box<Diagnostic>),
}

#[derive(Clone)]
pub struct Breach {
    pub rule: String,
    /// They may hold [`seat_mark`]s.
    pub words: String,
}

pub struct Clash {
    /// (zone, card), if a line named a card that cannot be there.
    pub named: Option<(usize, usize)>,
    /// What stands in the way.
    pub facts: Vec<Arc<Fact>>,
}

impl Question {
    pub fn of_move(seats: Seats) -> Self {
        Self { seats, word: Word::Chooses, asks: Asks::Move, options: Vec::new() }
    }

    /// Whether it goes on with a line of this seat's.
    pub fn follows_on(&self, seat: Seat) -> bool {
        self.asks != Asks::Move && self.seats.has(seat)
    }
}

impl Word {
    pub fn text(&self) -> &str {
        match self {
            Self::Chooses => "chooses",
            Self::Shows => "shows",
            Self::Rolls => "rolls",
            Self::Own(word) => word,
        }
    }
}

impl From<Answer> for Given {
    fn from(answer: Answer) -> Self {
        Self { answer, line: 0, seed: None }
    }
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Self {
        Self::Failed(Box::new(fault))
    }
}

/// Stands for a player's name, which a script never learns. Unicode keeps these characters out of all text.
pub fn seat_mark(seat: Seat) -> char {
    char::from_u32(0xfdd0 + seat.index() as u32).unwrap_or('?')
}
