//! The requests and replies under `/api/`, as types.

pub mod referee;
