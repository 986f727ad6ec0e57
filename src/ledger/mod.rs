//! What is remembered between runs: each card's slot, the marks, and what the output folder holds.

mod grid;
mod lock;
mod manifest;
mod output;
mod slots;
mod snapshot;

pub use grid::Grid;
pub use lock::{LOCK_FILE, Lock};
pub use manifest::{CardRecord, Made};
pub use output::{Output, Part};
pub use slots::{Seat, SheetKind, SheetPlan};
pub use snapshot::{CardState, Snapshot};
