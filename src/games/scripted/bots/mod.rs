//! Plays a scripted game between bots. None of them is given the real table, only guesses at it.

mod deal;
mod game;
mod guess;
mod search;

pub use deal::{Deal, Player};
