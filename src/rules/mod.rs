//! The rules of Blade, Blade II and Crusaders.
//!
//! `blade` and `crusaders` each have one pure state machine, `Position`, and a `Deal` that plays it from a seed.
//! Their `ScoreSheet`s speak the notation to it, for `record` (the checker) and for the [`Referee`].

pub mod blade;
pub mod crusaders;
mod deck_check;
pub mod record;
mod referee;
mod seat;
mod sheet;
mod shelf;
pub mod simulate;
mod switches;
#[cfg(test)]
mod tests;
mod title;
mod validate;
pub mod view;

pub use deck_check::{DeckVerdict, check_deck_list};
pub use referee::{Picked, Played, Referee, Refusal, Setup};
pub use seat::{Outcome, Seat};
pub use sheet::Choice;
pub use shelf::{Shelf, Table};
pub use switches::Rules;
pub use title::Title;
pub use validate::validate;
