//! A file for each thing that a user does. They join the parts below, and leave printing to the front ends.

pub mod check;
pub mod check_deck;
pub mod new;
pub mod pull;
pub mod referee;
