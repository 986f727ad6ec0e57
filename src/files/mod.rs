//! Every read and write: from disk, from the binary or from a git revision.

mod embedded;
mod git;
mod lines;
mod listings;
mod location;
mod names;
mod text;
mod write;

pub use lines::for_each_line;
pub use listings::Listings;
pub use location::Location;
pub use names::safe_name;
pub use text::decode_text;
pub use write::{create_folder, write_atomically, write_error, write_if_changed};

/// A decimal megabyte, the unit of the size limits.
pub const MB: u64 = 1_000_000;
