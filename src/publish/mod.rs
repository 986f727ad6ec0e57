//! What players may be told of a game: its public columns, and what changed in them from one version to another.

mod causes;
mod patch;
mod public;
mod text;

pub use causes::{Cause, causes, sources};
pub use patch::{CardNews, Field, Patch};
pub use public::Public;
pub use text::{Text, formatted};
