//! Deck lists: a few headers, then a card a line.

use std::collections::HashMap;

use super::card_names::CardNames;
use super::notation::{self, REMARKS, clean, range_in, split_outside_quotes, without_full_stop, without_move_number};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result, near_miss};
use crate::files::{Location, MB};

const MOST_COPIES: u32 = 100_000;

#[derive(Debug, Default)]
pub struct DeckList {
    pub game: Option<Header>,
    pub cards: Option<Header>,
    pub rules: Vec<Header>,
    file: String,
    /// (line number, the line as typed).
    entries: Vec<(usize, String)>,
    faults: Diagnostics,
}

#[derive(Debug)]
pub struct Header {
    pub value: String,
    pub place: Place,
}

impl DeckList {
    pub fn open(file: &Location) -> std::result::Result<Self, Diagnostic> {
        Ok(Self::parse(&file.to_string(), &file.read_text(10 * MB)?))
    }

    /// Faults are kept for [`resolve`](Self::resolve), so that one run reports them all.
    pub fn parse(file: &str, text: &str) -> Self {
        let mut list = Self { file: file.to_owned(), ..Self::default() };
        for (number, typed) in (1..).zip(text.lines()) {
            let line = clean(typed);
            let place = |part: &str| notation::place(file, number, typed, range_in(&line, part));
            match split_outside_quotes(&line, b':').filter(|(key, _)| !key.contains('"')) {
                Some((key, value)) => {
                    // A path's last dot may be its own, as in `..`.
                    let kept = if key.eq_ignore_ascii_case("cards") { value } else { without_full_stop(value) };
                    let header = Header { value: kept.to_owned(), place: place(value) };
                    if let Err(fault) = list.add_header(key, header) {
                        list.faults.push(fault.at(place(key)));
                    }
                }
                None if line.is_empty() => {}
                None => list.entries.push((number, typed.to_owned())),
            }
        }
        list
    }

    fn add_header(&mut self, key: &str, header: Header) -> std::result::Result<(), Diagnostic> {
        let earlier = match key.to_lowercase().as_str() {
            "game" => self.game.replace(header),
            "cards" => self.cards.replace(header),
            "rules" => {
                self.rules.push(header);
                None
            }
            _ if REMARKS.iter().any(|remark| remark.eq_ignore_ascii_case(key)) => None,
            _ => {
                let hint = near_miss(key, ["Game", "Cards", "Rules"].iter().chain(&REMARKS))
                    .unwrap_or("begin a comment with #, and put a name that holds a colon in double quotes".to_owned());
                return Err(Diagnostic::error(format!("a deck list has no header \"{key}\"")).hint(hint));
            }
        };
        earlier.map_or(Ok(()), |_| Err(Diagnostic::error(format!("\"{key}\" is given twice")).hint("keep one of them")))
    }

    /// (card, copies) in order of first mention. Lines for the same card add up.
    pub fn resolve(&self, names: &CardNames) -> Result<Vec<(usize, u32)>> {
        let mut faults = self.faults.clone();
        let mut cards: Vec<(usize, u32)> = Vec::new();
        let mut total = 0;
        for (number, typed) in &self.entries {
            let line = clean(typed);
            let place = |part: &str| notation::place(&self.file, *number, typed, range_in(&line, part));
            let (copies, name) = split_entry(&line, names);
            total = copies.saturating_add(total);
            if total > MOST_COPIES {
                faults.push(Diagnostic::limit("the deck is over the limit of 100,000 cards").at(place(&line)));
                break;
            }
            let Some(card) = faults.keep(names.find(name).map_err(|fault| fault.at(place(name)))) else { continue };
            match cards.iter_mut().find(|(listed, _)| *listed == card) {
                Some((_, count)) => *count += copies,
                None if copies > 0 => cards.push((card, copies)),
                None => {}
            }
        }
        faults.check().map(|_| cards)
    }

    /// The last line that names each card.
    pub fn places(&self, names: &CardNames) -> HashMap<usize, Place> {
        let placed = |(number, typed): &(usize, String)| {
            let line = clean(typed);
            let card = names.find(split_entry(&line, names).1).ok()?;
            Some((card, notation::place(&self.file, *number, typed, 0..line.len())))
        };
        self.entries.iter().filter_map(placed).collect()
    }
}

/// Names may be numbers or begin with one, so the reading that names a card wins.
fn split_entry<'a>(line: &'a str, names: &CardNames) -> (u32, &'a str) {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let is_digit = |c: char| c.is_ascii_digit();
    let count = |digits: &str| (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX));
    if names.knows(line) {
        return (1, line);
    }
    let line = without_full_stop(without_move_number(line));
    let (after, before) = (line.trim_start_matches(is_digit), line.trim_end_matches(is_digit));
    let (leading, trailing) = (count(&line[..line.len() - after.len()]), count(&line[before.len()..]));
    let readings = [
        leading.zip(after.strip_prefix(TIMES).filter(|name| name.starts_with(' '))),
        trailing
            .zip(before.trim_end().strip_suffix(TIMES).filter(|name| name.ends_with(' ') && !before.ends_with(' '))),
        leading.zip(after.strip_prefix(' ')),
        leading.zip(after.trim_start().strip_prefix(TIMES)),
        trailing.zip(before.trim_end().strip_suffix(TIMES)),
        Some((1, line)),
    ];
    let mut readings = readings.into_iter().flatten().map(|(copies, name)| (copies, name.trim()));
    readings.clone().find(|(_, name)| names.knows(name)).or_else(|| readings.next()).unwrap_or((1, line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(text: &str) -> Result<Vec<(usize, u32)>> {
        let mut names = CardNames::default();
        for (card, name) in ["Knight", "2", "5", "7 Samurai", "Shield: Red"].iter().enumerate() {
            names.add(card, name, name);
        }
        DeckList::parse("deck.txt", text).resolve(&names)
    }

    #[test]
    fn every_way_to_write_a_count_adds_up() {
        assert_eq!(resolve("Game: Crusaders\n2 Knight\n2x knight\nKnight x2\nKnight.\n2 x Knight").unwrap(), [(0, 9)]);
    }

    #[test]
    fn names_may_be_numbers_or_quoted() {
        let text = "5 2\n2\n5 x3\n7 Samurai\n2 7 Samurai\n2 \"Shield: Red\"";
        assert_eq!(resolve(text).unwrap(), [(1, 6), (2, 3), (3, 3), (4, 2)]);
    }

    #[test]
    fn every_fault_is_reported() {
        let faults = resolve("Ruls: x\n2 Knigt\n99999999999 Knight").unwrap_err().to_string();
        for words in ["\"Rules\"?", "deck.txt:2", "\"Knight\"?", "limit"] {
            assert!(faults.contains(words), "{faults}");
        }
    }
}
