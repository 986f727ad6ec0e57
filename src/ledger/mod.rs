//! What is remembered between runs: each card's slot, the marks, and what the output folder holds.

mod changes;
mod grid;
mod lock;
mod manifest;
mod output;
mod slots;
mod snapshot;
mod sources;
mod stale;

pub use changes::{Change, ChangeKind, changes, current_id};
pub use grid::Grid;
pub use lock::{Lock, Slots};
pub use manifest::CardRecord;
pub use output::{Output, Part, SHEETS};
pub use slots::{SheetKind, SheetPlan, SlotRequest};
pub use snapshot::{CardState, Snapshot};
pub use sources::{Ingredient, IngredientKind, Sources};
pub use stale::stale_translations;
