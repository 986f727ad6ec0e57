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

use crate::game::notation::{clean, unquoted};
use crate::rules::record::header::{Header, Key};

/// The value of a line, if it is a header of this kind.
fn header_value(line: &str, key: Key) -> Option<String> {
    Header::of(&clean(line)).filter(|header| header.key == key).map(|header| unquoted(header.value).to_owned())
}

/// The lines of a text's last record.
fn last_record(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.split_off(lines.iter().rposition(|line| header_value(line, Key::Game).is_some()).unwrap_or(0))
}
