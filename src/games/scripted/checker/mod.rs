//! Follows a record of a scripted game without knowing the hidden cards.
//!
//! It keeps every *world* that agrees with the lines so far: a position, with what its hidden cards can be. A line is
//! legal if some world accepts it. What is too much to follow is forgotten, which only ever lets more be legal.

mod board;
mod engine;
mod explore;
mod faults;
mod pad;
mod reading;
mod world;

pub use reading::Checker;
