//! Shows what changed between two versions of a game: as patch notes, and as pictures.

mod notes;
mod picture;

pub use notes::patch_notes;
pub use picture::stage_pictures;
