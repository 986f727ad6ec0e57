//! The two players' names, and finding them at the start of a line.

use std::borrow::Cow;
use std::ops::Index;

use super::words::{first_word, list};
use super::{Fault, Reading};
use crate::game::notation::{clean, name_key, quoted, unquoted, without_full_stop};
use crate::rules::Seat;

const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players(pub [String; 2]);

impl Index<Seat> for Players {
    type Output = String;

    fn index(&self, seat: Seat) -> &String {
        &self.0[seat]
    }
}

impl Default for Players {
    fn default() -> Self {
        Self(["North", "South"].map(str::to_owned))
    }
}

impl Players {
    /// From names that may hold anything.
    pub fn new(names: [&str; 2]) -> Reading<'static, Self> {
        let tidy = |name: &str| unquoted(&clean(&format!("\"{}\"", name.replace(['"', '“', '”'], "'")))).to_owned();
        let names = names.map(tidy);
        if names.iter().any(|name| name.is_empty() || name.contains('"') || name.chars().count() > LONGEST_NAME) {
            return Err(Fault::unreadable(format!("each player needs a name of 1 to {LONGEST_NAME} characters")));
        }
        if same_name(&names[0], &names[1]) {
            return Err(Fault::unreadable(format!("both players are named \"{}\"", names[0])).hint("tell them apart"));
        }
        Ok(Self(names))
    }

    /// The value of a `Players:` header.
    pub fn parse(text: &str) -> Reading<'_, Self> {
        let mut names = list(text).map(unquoted);
        let players = match (names.next(), names.next(), names.next()) {
            (Some(first), Some(second), None) if !text.contains('"') && !same_name(first, second) => {
                Ok(Self([first, second].map(str::to_owned)))
            }
            (Some(first), Some(second), None) => Self::new([first, second]),
            _ => Err(Fault::unreadable("a game has two players").hint("write them like \"Players: North, South\"")),
        };
        players.map_err(|fault| fault.on(text))
    }

    /// The first two different names. A record that stops early may have fewer.
    pub fn first_two<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut names = names.map(unquoted).filter(|name| !name.is_empty());
        let first = names.next().unwrap_or("Player 1");
        let second = names.find(|name| !same_name(first, name));
        Self(
            [first, second.unwrap_or(if same_name(first, "Player 2") { "Player 1" } else { "Player 2" })]
                .map(str::to_owned),
        )
    }

    /// As a line begins with it.
    pub fn written(&self, seat: Seat) -> Cow<'_, str> {
        let name = &self[seat];
        // `Deck uses Maker: Smith` would be a header.
        let begins_header = ["Deck", "Hand"].iter().any(|header| header.eq_ignore_ascii_case(first_word(name).0));
        let could_be_misread = begins_header || name.ends_with('.') || name.starts_with(|c: char| c.is_ascii_digit());
        if could_be_misread { format!("\"{name}\"").into() } else { quoted(name) }
    }

    pub fn find<'a>(&self, typed: &'a str) -> Reading<'a, Seat> {
        let seat = Seat::BOTH.into_iter().find(|&seat| same_name(&self[seat], unquoted(typed)));
        let seat =
            seat.or_else(|| Seat::BOTH.into_iter().find(|&seat| same_name(&self[seat], without_full_stop(typed))));
        seat.ok_or_else(|| {
            Fault::unreadable(format!("\"{}\" is not one of the players", unquoted(typed)))
                .suggest(typed, &self.0)
                .on(typed)
        })
    }

    /// The player whose name begins the line, and what follows it. Of two that do, the longer name wins.
    pub fn split<'a>(&self, line: &'a str) -> Option<(Seat, &'a str)> {
        let longer = if self.0[0].len() >= self.0[1].len() { Seat::First } else { Seat::Second };
        let after = |seat: Seat| Some((seat, after_name(line, &self[seat])?));
        match after(longer) {
            found @ Some((_, "")) => after(longer.other()).or(found),
            found => found.or_else(|| after(longer.other())),
        }
    }
}

fn same_name(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() { one.eq_ignore_ascii_case(other) } else { name_key(one) == name_key(other) }
}

fn after_name<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (typed, rest) = match line.strip_prefix('"') {
        Some(open) => open.split_once('"').map(|(typed, rest)| (typed.trim(), rest))?,
        None if name.is_ascii() => line.split_at_checked(name.len())?,
        // Another case or composition may take another number of bytes.
        None => {
            let mut ends = line.match_indices([' ', ':']).map(|(at, _)| at).chain([line.len()]);
            line.split_at(ends.nth(name.matches([' ', ':']).count())?)
        }
    };
    // The full stop that ended a `Players:` line may have been the name's own.
    let rest = rest.strip_prefix('.').unwrap_or(rest);
    let ends_here = matches!(rest.as_bytes().first(), None | Some(b' ' | b':'));
    (ends_here && same_name(typed, name)).then(|| rest.trim_start_matches([' ', ':']))
}

/// The name that a line would begin with if it were a move, and what follows it.
pub fn leading_name(line: &str) -> (&str, &str) {
    let quoted_end = line.strip_prefix('"').and_then(|open| Some(open.find('"')? + 2));
    let (name, rest) = line.split_at(quoted_end.or_else(|| line.find([' ', ':'])).unwrap_or(line.len()));
    (name, rest.trim_start_matches([' ', ':']))
}
