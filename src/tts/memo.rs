//! `Memo`, the one field of a card that the game never changes, and so its identity in a save.
//!
//! `cardwright:<game>/<card>?deck=<deck>&copies=<n>&roster=<parts>.<prints>`
//!
//! `copies` and `roster` say what the deck held when the memo was written. That is how an update tells a card that is
//! new from one that the maker took out. Only cards survive play (a deck is gone once it is dealt), so the roster is
//! spread over them: ids are hashed into parts of about a dozen, and each card lists the fingerprints of its own part.

use std::fmt;

const PREFIX: &str = "cardwright:";
const LARGEST_MEAN_PART: usize = 16;
const PRINT_DIGITS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memo<'a> {
    pub game: &'a str,
    pub card: &'a str,
    pub deck: Option<&'a str>,
    pub copies: Option<u32>,
    pub roster: Option<&'a str>,
}

impl fmt::Display for Memo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{PREFIX}{}/{}", self.game, self.card)?;
        let Some(deck) = self.deck else { return Ok(()) };
        write!(f, "?deck={deck}")?;
        self.copies.map_or(Ok(()), |copies| write!(f, "&copies={copies}"))?;
        self.roster.map_or(Ok(()), |roster| write!(f, "&roster={roster}"))
    }
}

/// The ids of a deck's cards, in the parts that memos carry.
#[derive(Debug)]
pub struct Roster(Vec<String>);

impl Roster {
    pub fn new<'a>(ids: impl Iterator<Item = &'a str>) -> Self {
        let mut prints: Vec<u32> = ids.map(fingerprint).collect();
        prints.sort_unstable();
        // A power of two, so that a new card seldom moves the others to different parts.
        let count = prints.len().div_ceil(LARGEST_MEAN_PART).next_power_of_two();
        let mut parts = vec![format!("{count}."); count];
        for print in prints {
            parts[print as usize % count] += &format!("{print:0PRINT_DIGITS$x}");
        }
        Self(parts)
    }

    pub fn part_with(&self, id: &str) -> &str {
        &self.0[fingerprint(id) as usize % self.0.len()]
    }
}

/// The first three bytes of the id's BLAKE3 hash. Saves hold these, so it can never change.
fn fingerprint(id: &str) -> u32 {
    let [a, b, c, ..] = *blake3::hash(id.as_bytes()).as_bytes();
    u32::from_be_bytes([0, a, b, c])
}
