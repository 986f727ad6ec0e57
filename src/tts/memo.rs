//! `Memo`, the one field of a card that the game never changes, and so its identity in a save.
//!
//! `cardwright:<game>/<card>?deck=<deck>&copies=<n>&roster=<parts>.<prints>&look=<hash>&language=<code>`
//!
//! `copies` and `roster` say what the deck held when the memo was written. That is how an update tells a card that is
//! new from one that the maker took out. Only cards survive play (a deck is gone once it is dealt), so the roster is
//! spread over them: ids are hashed into parts of about a dozen, and each card lists the fingerprints of its own part.
//!
//! `look` is a hash of the card's face and back, which tells a card that changed from one whose sheet did. Only a
//! translated card has a `language`.
//!
//! `decks` is a roster of the game's decks, and `sets` is this deck's `count` if that is not 1. They tell a new deck or
//! set from one that the maker took out. Anything but a rectangular card also has a `form`:
//! its kind, its shape and its size.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::game::Game;

const PREFIX: &str = "cardwright:";
const FIELDS: [&str; 8] = ["deck=", "copies=", "roster=", "decks=", "sets=", "form=", "look=", "language="];
const LARGEST_MEAN_PART: usize = 16;
const PRINT_DIGITS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memo<'a> {
    pub game: &'a str,
    pub card: &'a str,
    pub deck: Option<&'a str>,
    pub copies: Option<u32>,
    pub roster: Option<&'a str>,
    pub look: Option<&'a str>,
    pub decks: Option<&'a str>,
    pub sets: Option<u32>,
    pub form: Option<&'a str>,
    pub language: Option<&'a str>,
}

impl<'a> Memo<'a> {
    /// Scripts may add to a memo, so it ends at white space, and fields that are not known are passed over.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (game, rest) = first_word(text.strip_prefix(PREFIX)?).split_once('/')?;
        let (card, fields) = rest.split_once(['?', '&']).unwrap_or((rest, ""));
        let mut values = [None; FIELDS.len()];
        for (known, value) in fields.split('&').filter_map(known_field) {
            values[known].get_or_insert(value);
        }
        let [deck, copies, roster, decks, sets, form, look, language] = values;
        let [copies, sets] = [copies, sets].map(|number| number?.parse().ok());
        (!card.is_empty()).then_some(Self { game, card, deck, copies, roster, look, decks, sets, form, language })
    }

    /// How many of its deck the game had, unless the memo is too old to say.
    pub fn count(&self) -> Option<usize> {
        self.decks.map(|_| self.sets.unwrap_or(1) as usize)
    }

    /// This memo, followed by whatever `old` holds that is not ours.
    pub fn replacing(new: &str, old: &str) -> String {
        let Some(_) = Memo::parse(old) else {
            return if old.is_empty() { new.to_owned() } else { format!("{new}\n{old}") };
        };
        let (ours, added) = old.split_at(first_word(old).len());
        let unknown = ours.split(['?', '&']).skip(1).filter(|field| known_field(field).is_none());
        std::iter::once(new).chain(unknown).collect::<Vec<_>>().join("&") + added
    }
}

/// Its place in [`FIELDS`], and its value.
fn known_field(field: &str) -> Option<(usize, &str)> {
    FIELDS.iter().enumerate().find_map(|(known, name)| Some((known, field.strip_prefix(name)?)))
}

fn first_word(text: &str) -> &str {
    // An update reads each memo many times, and this test goes through a whole one at once.
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & byte.is_ascii_graphic());
    if is_plain { text } else { text.split(char::is_whitespace).next().unwrap_or(text) }
}

impl fmt::Display for Memo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{PREFIX}{}/{}", self.game, self.card)?;
        let Some(deck) = self.deck else { return self.language.map_or(Ok(()), |code| write!(f, "?language={code}")) };
        write!(f, "?deck={deck}")?;
        self.copies.map_or(Ok(()), |copies| write!(f, "&copies={copies}"))?;
        self.roster.map_or(Ok(()), |roster| write!(f, "&roster={roster}"))?;
        self.decks.map_or(Ok(()), |decks| write!(f, "&decks={decks}"))?;
        self.sets.map_or(Ok(()), |sets| write!(f, "&sets={sets}"))?;
        self.form.map_or(Ok(()), |form| write!(f, "&form={form}"))?;
        self.look.map_or(Ok(()), |look| write!(f, "&look={look}"))?;
        self.language.map_or(Ok(()), |code| write!(f, "&language={code}"))
    }
}

/// Of a bag that Cardwright laid.
pub fn of_bag(game: &str) -> String {
    format!("cardwright-bag:{game}")
}

pub fn of_rulebook(game: &Game) -> String {
    format!("cardwright-rulebook:{}", game.output_name())
}

pub const REFEREE: &str = "cardwright-referee:";
/// It also stands for the Card Dispenser in the roster of decks.
pub const DISPENSER: &str = "cardwright-dispenser:";

/// `kind` is one of the two above. It ends with the script's hash, which tells whether the maker has edited that.
/// Saves hold these.
pub fn of_script(kind: &str, game: &str, script: &str) -> String {
    format!("{kind}{game}/{}", &blake3::hash(script.replace("\r\n", "\n").trim().as_bytes()).to_hex()[..16])
}

/// Of a Card Dispenser in this language, which is `None` for the source.
pub fn of_dispenser(game: &str, language: Option<&str>, script: &str) -> String {
    of_script(DISPENSER, game, script) + &language.map_or(String::new(), |code| format!("?language={code}"))
}

/// The language of a Card Dispenser, if it is one of this game's.
pub fn dispenser_language(game: &str, memo: &str) -> Option<Option<String>> {
    let rest = memo.strip_prefix(DISPENSER)?.strip_prefix(game)?.strip_prefix('/')?;
    Some(rest.split_once("?language=").map(|(_, code)| code.to_owned()))
}

pub fn is_referee(game: &str, memo: &str) -> bool {
    memo.strip_prefix(REFEREE).and_then(|rest| rest.split_once('/')).is_some_and(|(own, _)| own == game)
}

/// What stands for the rulebook in the roster of decks.
pub const RULEBOOK: &str = "/rulebook";

/// What stands there for a deck's cards, or for its pieces. Each may be new to a save without the other.
pub fn roster_name(deck: &str, is_pieces: bool) -> String {
    if is_pieces { format!("{deck}/pieces") } else { deck.to_owned() }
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

/// What the memos that are left in a save remember of a deck's roster.
#[derive(Debug, Default)]
pub struct Remembered {
    listed: HashSet<u32>,
    /// For each number of parts, those that a card still carries.
    parts: HashMap<u32, HashSet<u32>>,
}

impl Remembered {
    /// Many cards carry the same part, which is read once.
    pub fn of<'a>(rosters: impl IntoIterator<Item = &'a str>) -> Self {
        let mut remembered = Self::default();
        rosters.into_iter().collect::<HashSet<_>>().into_iter().for_each(|roster| remembered.add(roster));
        remembered
    }

    fn add(&mut self, roster: &str) {
        let Some((count, prints)) = roster.split_once('.') else { return };
        let Ok(count @ 1..) = count.parse::<u32>() else { return };
        let digits = prints.as_bytes().chunks_exact(PRINT_DIGITS).filter_map(|digits| str::from_utf8(digits).ok());
        for print in digits.filter_map(|digits| u32::from_str_radix(digits, 16).ok()) {
            self.listed.insert(print);
            self.parts.entry(count).or_default().insert(print % count);
        }
    }

    /// The number of different cards that are remembered.
    pub fn count(&self) -> usize {
        self.listed.len()
    }

    pub fn lists(&self, id: &str) -> bool {
        self.listed.contains(&fingerprint(id))
    }

    /// Whether the deck is known not to have held `id`. If every card of its part is gone, nobody can tell.
    pub fn rules_out(&self, id: &str) -> bool {
        let print = fingerprint(id);
        !self.listed.contains(&print) && self.parts.iter().any(|(count, seen)| seen.contains(&(print % count)))
    }
}

/// The first three bytes of the id's BLAKE3 hash. Saves hold these, so it can never change.
fn fingerprint(id: &str) -> u32 {
    let [a, b, c, ..] = *blake3::hash(id.as_bytes()).as_bytes();
    u32::from_be_bytes([0, a, b, c])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_reads_back_and_keeps_what_others_add() {
        let memo = Memo {
            game: "g",
            card: "Élf-2",
            deck: Some("d"),
            copies: Some(3),
            roster: Some("1.abcdef"),
            look: Some("0a"),
            decks: Some("1.123456"),
            sets: Some(2),
            form: Some("die"),
            language: Some("de"),
        };
        assert_eq!(Memo::parse(&format!("{memo}&later=1 mine")), Some(memo));
        assert_eq!(
            Memo::replacing("cardwright:g/b?deck=e", "cardwright:g/a?deck=d&x=1 mine"),
            "cardwright:g/b?deck=e&x=1 mine"
        );
        assert_eq!(Memo::replacing("cardwright:g/b", "mine"), "cardwright:g/b\nmine");
        assert_eq!(Memo::parse("cardwright:g/"), None);
    }

    #[test]
    fn half_a_deck_remembers_the_other_half() {
        let ids: Vec<String> = (0..300).map(|number| format!("card-{number}")).collect();
        let roster = Roster::new(ids[..200].iter().map(String::as_str));
        let mut remembered = Remembered::default();
        ids[..100].iter().for_each(|id| remembered.add(roster.part_with(id)));
        assert!(ids[100..200].iter().all(|id| remembered.lists(id) && !remembered.rules_out(id)));
        assert!(ids[200..].iter().all(|id| remembered.rules_out(id)));
        assert!(!Remembered::default().rules_out("card-0"));
    }
}
