//! The requests and replies under `/api/`, as types.

pub mod balance;
pub mod cards;
pub mod changes;
pub mod design;
pub mod faults;
pub mod files;
pub mod folders;
pub mod jobs;
pub mod new_game;
pub mod pictures;
pub mod push;
pub mod referee;
pub mod site;
pub mod start;
