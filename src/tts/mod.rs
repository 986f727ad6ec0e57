//! Tabletop Simulator: sheets, saved objects and saves.

mod address;
mod bbcode;
mod catalog;
mod cut;
mod dispenser;
mod folder;
mod form;
mod import;
mod inspect;
mod laying;
mod memo;
mod objects;
mod piles;
mod plate;
mod referee;
mod save;
mod stencil;
mod tabletop;
mod texts;
mod update;

pub use address::SheetHome;
pub use bbcode::plain as unstyled;
pub use catalog::Catalog;
pub use folder::TtsFolder;
pub use form::{DieCell, Form};
pub use import::{Cache, Import};
pub use memo::Memo;
pub use save::{Save, SavedCard, SavedPiece};
pub use texts::Texts;
pub use update::{Changes, Copies, Matches, Update};

/// Where a card's pictures are, as the build laid them out. A piece's are whole pictures, and its back may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// File names in `tts/sheets/`.
    pub face: String,
    pub back: String,
    pub columns: u32,
    pub rows: u32,
    pub slot: u32,
    /// The back is a sheet on the same grid, and the last cell of both holds a neutral picture.
    pub unique_back: bool,
    /// The card is landscape, and lies turned in an upright cell.
    pub sideways: bool,
    /// `Type` in a `CustomDeck`.
    pub shape: u32,
    /// A short hash of what its face and back show.
    pub look: String,
}
