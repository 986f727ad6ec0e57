//! Games in progress. A match's only lasting state is its record, an ordinary text file.
//!
//! The terminal keeps one in a [`RecordSession`], and the phone page any number in a [`MatchStore`].

mod kept_cards;
mod play;
mod session;
mod store;

pub use kept_cards::{deck_lists, open_cards, same_cards};
pub use play::Match;
pub use session::{RecordSession, SessionRequest, path_from};
pub use store::{Action, LARGEST_RECORD, MatchError, MatchStore, StoredMatch};
