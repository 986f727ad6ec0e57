//! The headers that apply first, wherever they stand: `Game`, `Players`, `Rules`, `Cards` and `Mark`.

use super::header::{Header, Key};
use super::lines::Line;
use super::players::leading_name;
use super::replay::{bare, read_result};
use super::words::{after_verb, first_word};
use super::{Fault, Players, Record, Replay};
use crate::diagnostic::closest;
use crate::game::notation::{split_outside_quotes, unquoted, without_full_stop};
use crate::rules::{CardSource, HouseRules, Ruleset, RulesetId};

/// A game and rules to try in place of a record's own.
pub type Variant = (RulesetId, HouseRules);

/// A record's first fault, and its line unless the record is empty.
pub type Stopped<'a> = Option<(Option<Line<'a>>, Fault<'a>)>;

/// The game before its first move, unless not even its ruleset is known; and the first of these headers that is at fault.
pub fn open<'a>(
    record: &'a Record,
    source: &mut CardSource,
    variant: Option<Variant>,
) -> (Option<Replay>, Stopped<'a>) {
    let first = record.lines().next();
    let ruleset = match read_ruleset(record, source) {
        Ok(named) => variant.as_ref().map_or(named, |(ruleset, _)| ruleset.clone()),
        Err(stopped) => return (None, *stopped),
    };
    let (mut players, mut cards, mut rules, mut fault) = (None, None, HouseRules::default(), None);
    let (mut given, mut after_mistyped) = (Vec::new(), false);
    let (mut path, mut mark) = (None, None);
    for line in record.lines().skip(1) {
        let is_move = |header: &Header| header.key == Key::Mark && is_by_mark(line, record, &ruleset);
        let Some(header) = line.header.filter(|header| !is_move(header)) else {
            // A mistyped header is at fault in its turn, before any after it, but those still apply.
            after_mistyped = is_unknown_header(line.clean, &ruleset);
            if after_mistyped { continue } else { break }
        };
        let value = without_full_stop(header.value);
        let applied = match header.key {
            Key::Players | Key::Cards | Key::Mark if given.contains(&header.key) => {
                Err(Fault::unreadable(format!("\"{}\" is given twice", header.name)).hint("keep one").on(header.name))
            }
            Key::Players => Players::parse(value, &ruleset).map(|named| players = Some(named)),
            Key::Mark => {
                mark = Some((line, value));
                Ok(())
            }
            Key::Cards => {
                path = Some(header.value);
                source.cards(&ruleset, Some(header.value)).map(|read| cards = Some(read)).map_err(|f| f.on(value))
            }
            Key::Rules => {
                rules.with(&ruleset, value).map(|set| rules = set).map_err(|fault| Fault::from(fault).on(value))
            }
            _ => continue,
        };
        given.extend((header.key != Key::Rules).then_some(header.key));
        fault = fault.or(applied.err().filter(|_| !after_mistyped).map(|fault| (Some(line), fault)));
    }
    if let Some((line, name)) = mark {
        match source.cards_at_mark(&ruleset, path, unquoted(name)) {
            Ok(marked) => cards = Some(marked),
            Err(missing) => fault = fault.or(Some((Some(line), missing.on(name)))),
        }
    }
    let rules = variant.map_or(rules, |(_, rules)| rules);
    let seats = players.as_ref().map_or(*ruleset.seats.start(), |players: &Players| players.0.len());
    let engine = match cards.map_or_else(|| source.cards(&ruleset, None), Ok) {
        Ok(cards) => cards.engine(rules, seats),
        Err(no_cards) => return (None, fault.or(Some((first, no_cards)))),
    };
    let players = players.unwrap_or_else(|| {
        let of_moves = record.lines().filter_map(|line| named_in(line, &|rest| engine.is_move(rest)));
        // A player whose only line is mistyped should hear of that, and not of their name.
        let of_slips = record.lines().filter(|line| !line.clean.contains(':'));
        Players::first(seats, of_moves.chain(of_slips.filter_map(|line| named_in(line, &|rest| rest.contains(' ')))))
    });
    (Some(Replay::new(ruleset, rules, players, engine)), fault)
}

/// Whether a line that begins with `Mark:` is a move by a player of that name.
fn is_by_mark(line: Line, record: &Record, ruleset: &Ruleset) -> bool {
    let players = record.lines().filter_map(|line| line.header).find(|header| header.key == Key::Players);
    !is_unknown_header(line.clean, ruleset) && players.is_none_or(|names| names.value.to_lowercase().contains("mark"))
}

/// Whether a line that is no known header has a colon for another reason than a move's.
fn is_unknown_header(line: &str, ruleset: &Ruleset) -> bool {
    let Some((key, value)) = split_outside_quotes(bare(line), b':') else { return false };
    let is_verb = |word| ruleset.verbs.iter().any(|verb| after_verb(word, verb).is_some());
    let first = first_word(value).0;
    !key.split(' ').skip(1).chain([first]).any(is_verb)
        && !ruleset.bare_moves.iter().any(|word| word.eq_ignore_ascii_case(first))
}

/// A game with rules of its own is found by its cards, and any other by its name.
fn read_ruleset<'a>(record: &'a Record, source: &mut CardSource) -> Result<RulesetId, Box<Stopped<'a>>> {
    let (first, rulesets) = (record.lines().next(), source.rulesets);
    let Some(header) = first.and_then(|line| line.header).filter(|header| header.key == Key::Game) else {
        let mut headers: Vec<_> = rulesets.built_in().map(|ruleset| format!("\"Game: {ruleset}\"")).collect();
        let last = headers.pop().unwrap_or_default();
        let fault = Fault::unreadable(first.map_or("there is no record here", |_| "this line is in no record"));
        return Err(
            Some((first, fault.hint(format!("begin each record with {} or {last}", headers.join(", "))))).into()
        );
    };
    let name = without_full_stop(header.value);
    let headers = record.lines().skip(1).take_while(|line| line.clean.contains(':'));
    let cards = headers.filter_map(|line| Some((line, line.header?))).find(|(_, it)| it.key == Key::Cards);
    let at_name = |fault: Fault| Box::new(Some((first, fault.on(name))));
    match (source.own_rules(cards.map(|(_, header)| header.value)), cards) {
        (Ok(Some(own)), _) if own.is_called(name) => Ok(own),
        (Ok(Some(own)), Some(_)) => {
            let fault = Fault::unreadable(format!("the cards that this record names are those of {own}"));
            Err(at_name(fault.hint(format!("write \"Game: {own}\""))))
        }
        (own, _) => rulesets.named(name).or_else(|unknown| match (own, cards) {
            (Err(fault), Some((line, header))) => Err(Some((Some(line), fault.on(header.value))).into()),
            (_, None) if let Some(own) = source.rules_around(name).map_err(at_name)? => Ok(own),
            _ => {
                let known = unknown.hint.clone().unwrap_or_default();
                let own = "a game of your own needs \"Cards: FOLDER\", and rules = \"rules.lua\" in its game.toml";
                let is_slip = closest(name, rulesets.built_in().map(|ruleset| &ruleset.name)).is_some();
                let hint = if is_slip { known } else { format!("{known}; {own}") };
                Err(at_name(unknown.hint(hint).into()))
            }
        }),
    }
}

/// The player that a line names.
fn named_in<'a>(line: Line<'a>, is_move: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    match line.header {
        Some(header) if header.key == Key::Result => read_result(without_full_stop(header.value)).ok()?,
        Some(header) if header.key == Key::Mark => is_move(without_full_stop(header.value)).then_some(header.name),
        Some(header) => Some(header.player),
        None => {
            let (name, rest) = leading_name(bare(line.clean));
            is_move(rest).then_some(name)
        }
    }
}
