//! The lines of a record that are not moves.

use super::words::first_word;
use crate::game::notation::{REMARKS, clean, split_outside_quotes, unquoted, without_move_number};

pub const NAMES: [(&str, Key); 9] = [
    ("Game", Key::Game),
    ("Players", Key::Players),
    ("Rules", Key::Rules),
    ("Cards", Key::Cards),
    ("Mark", Key::Mark),
    ("Card", Key::Card),
    ("Hand", Key::Hand),
    ("Deck", Key::Deck),
    ("Result", Key::Result),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Game,
    Players,
    Rules,
    Cards,
    Mark,
    Card,
    Hand,
    Deck,
    Result,
    Remark,
}

#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    pub key: Key,
    /// All that stands before the colon.
    pub name: &'a str,
    /// Of a hand or a deck.
    pub player: &'a str,
    /// With any final full stop, which a path may need.
    pub value: &'a str,
}

impl<'a> Header<'a> {
    /// `None` for a cleaned line that is no known header.
    pub fn of(line: &'a str) -> Option<Self> {
        // Most lines are short moves, which a scan without branches dismisses soonest.
        if !line.bytes().fold(false, |found, byte| found | (byte == b':')) {
            return None;
        }
        let (name, value) = split_outside_quotes(without_move_number(line), b':')?;
        let (word, player) = first_word(name);
        let mut keys = NAMES.into_iter().chain(REMARKS.map(|remark| (remark, Key::Remark)));
        let (_, key) = keys.find(|(known, _)| known.eq_ignore_ascii_case(word))?;
        (player.is_empty() || matches!(key, Key::Hand | Key::Deck)).then_some(Self { key, name, player, value })
    }
}

/// The value of a line, if it is a header of this kind.
pub fn header_value(line: &str, key: Key) -> Option<String> {
    Header::of(&clean(line)).filter(|header| header.key == key).map(|header| unquoted(header.value).to_owned())
}

/// The lines of a text's last record.
pub fn last_record(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.split_off(lines.iter().rposition(|line| header_value(line, Key::Game).is_some()).unwrap_or(0))
}
