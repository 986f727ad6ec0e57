//! The requests and replies under `/api/`, as types.

pub mod balance;
pub mod cards;
pub mod changes;
pub mod faults;
pub mod files;
pub mod pictures;
pub mod referee;
pub mod site;
