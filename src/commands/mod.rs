//! A file for each thing that a user does. They join the parts below, and leave printing to the front ends.
pub mod new;
pub mod pull;
