//! Play records: read a line at a time, replayed and judged; and written.

mod fault;
pub mod header;
mod lines;
mod opening;
mod players;
mod replay;
mod verdict;
pub mod words;
mod writer;

pub use fault::{Fault, LineResult};
pub use lines::{Record, Splitter};
pub use players::Players;
pub use replay::{Replay, bare};
pub use verdict::{Finding, Grade, Verdict, check_text, judge};
pub use writer::Writer;
