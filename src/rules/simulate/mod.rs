//! Plays many games between bots, on the checker's own state machines, and measures them.

mod blade;
mod crusaders;
mod estimate;
mod greedy;
mod matchup;
mod report;
mod series;
mod tally;

pub use estimate::{Measure, Shift};
pub use matchup::{Bot, Decks, Matchup, Sources};
pub use report::{CardEffect, Figure, Report, Subject};
pub use series::{Recorder, Series};
