//! The games whose rules are known, a folder each, and those that a designer's script describes.
//!
//! Each has one pure state machine, `Position`. Its engine speaks the notation to it, and its `Deal` plays it from
//! a seed.

mod blade;
pub mod crusaders;
mod registry;
mod scripted;
#[cfg(test)]
mod tests;
#[cfg(feature = "test-game")]
#[path = "../../tests/trio/rules.rs"]
mod trio;

pub use registry::RULESETS;
pub use scripted::{ENGINE, Standalone};
