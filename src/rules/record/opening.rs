//! The headers that apply first, wherever they stand: `Game`, `Players`, `Rules` and `Cards`.

use super::header::{Header, Key};
use super::lines::Line;
use super::players::leading_name;
use super::replay::{bare, read_result};
use super::words::{after_verb, first_word};
use super::{Fault, Players, Record, Replay};
use crate::game::notation::{split_outside_quotes, without_full_stop};
use crate::rules::{Rules, Shelf, Title, blade, crusaders};

/// A game and rules to try in place of a record's own.
pub type Variant = (Title, Rules);

/// A record's first fault, and its line unless the record is empty.
pub type Stopped<'a> = Option<(Option<Line<'a>>, Fault<'a>)>;

/// The game before its first move, unless not even its title is known; and the first of these headers that is at fault.
pub fn open<'a>(record: &'a Record, shelf: &mut Shelf, variant: Option<Variant>) -> (Option<Replay>, Stopped<'a>) {
    let first = record.lines().next();
    let title = match read_title(first) {
        Ok(title) => variant.map_or(title, |(title, _)| title),
        Err(fault) => return (None, Some((first, fault))),
    };
    let (mut players, mut table, mut rules, mut fault) = (None, None, Rules::default(), None);
    let (mut given, mut after_mistyped) = (Vec::new(), false);
    for line in record.lines().skip(1) {
        let Some(header) = Header::of(line.clean) else {
            // A mistyped header is at fault in its turn, before any after it, but those still apply.
            after_mistyped = is_unknown_header(line.clean);
            if after_mistyped { continue } else { break }
        };
        let value = without_full_stop(header.value);
        let applied = match header.key {
            Key::Players | Key::Cards if given.contains(&header.key) => {
                Err(Fault::unreadable(format!("\"{}\" is given twice", header.name)).hint("keep one").on(header.name))
            }
            Key::Players => Players::parse(value).map(|named| players = Some(named)),
            Key::Cards => {
                shelf.table(title, Some(header.value)).map(|read| table = Some(read)).map_err(|f| f.on(value))
            }
            Key::Rules => rules.with(title, value).map(|set| rules = set).map_err(|fault| Fault::from(fault).on(value)),
            _ => continue,
        };
        given.extend((header.key != Key::Rules).then_some(header.key));
        fault = fault.or(applied.err().filter(|_| !after_mistyped).map(|fault| (Some(line), fault)));
    }
    let rules = variant.map_or(rules, |(_, rules)| rules);
    let sheet = match table.map_or_else(|| shelf.table(title, None), Ok) {
        Ok(table) => table.sheet(title, rules),
        Err(fault) => return (None, Some((first, fault))),
    };
    let players = players.unwrap_or_else(|| {
        let of_moves = record.lines().filter_map(|line| named_in(line, &|rest| sheet.is_move(rest)));
        // A player whose only line is mistyped should hear of that, and not of their name.
        let of_slips = record.lines().filter(|line| !line.clean.contains(':'));
        Players::first_two(of_moves.chain(of_slips.filter_map(|line| named_in(line, &|rest| rest.contains(' ')))))
    });
    (Some(Replay::new(title, rules, players, sheet)), fault)
}

/// Whether a line that is no known header has a colon for another reason than a move's.
fn is_unknown_header(line: &str) -> bool {
    let Some((key, value)) = split_outside_quotes(bare(line), b':') else { return false };
    let is_verb = |word| blade::VERBS.iter().chain(&crusaders::VERBS).any(|verb| after_verb(word, verb).is_some());
    let first = first_word(value).0;
    !key.split(' ').skip(1).chain([first]).any(is_verb) && blade::Card::named(first).is_none()
}

fn read_title(first: Option<Line<'_>>) -> Result<Title, Fault<'_>> {
    const BEGIN: &str = "begin each record with \"Game: Blade\", \"Game: Blade II\" or \"Game: Crusaders\"";
    let line = first.ok_or_else(|| Fault::unreadable("there is no record here").hint(BEGIN))?;
    let header = Header::of(line.clean).filter(|header| header.key == Key::Game);
    let name =
        without_full_stop(header.ok_or_else(|| Fault::unreadable("this line is in no record").hint(BEGIN))?.value);
    Title::parse(name).map_err(|fault| Fault::from(fault).on(name))
}

/// The player that a line names.
fn named_in<'a>(line: Line<'a>, is_move: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    match Header::of(line.clean) {
        Some(header) if header.key == Key::Result => read_result(without_full_stop(header.value)).ok()?,
        Some(header) => Some(header.player),
        None => {
            let (name, rest) = leading_name(bare(line.clean));
            is_move(rest).then_some(name)
        }
    }
}
