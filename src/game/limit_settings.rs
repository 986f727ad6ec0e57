//! `[deck-limits]`, and working it out for each card.

use std::collections::BTreeMap;

use super::card_names::CardNames;
use super::deck_limits::{Bounds, DeckLimits, Group};
use super::decks::matching;
use super::notation::name_key;
use super::settings::each;
use super::tts_table::OneOrMore;
use super::written::{Scalar, Written, toml_table};
use super::{Game, Kind, MOST_FAULTS};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::expr::{Expression, Fault, parse_number};
use crate::table::parse_copies;

toml_table! {
    /// What a player's deck may hold.
    #[derive(Clone)]
    LimitSettings "[deck-limits]" {
        /// A deck has exactly this many cards.
        size "size": u32,
        /// The fewest cards in a deck.
        min_size "min-size": u32,
        /// The most cards in a deck.
        max_size "max-size": u32,
        /// The most copies of a card: a number, or an expression such as "'any' if type == 'Land' else 4".
        copies "copies": Scalar,
        /// The names or ids of cards that no deck may hold.
        banned "banned": OneOrMore,
        /// How many cards of some kind a deck has.
        counts "count": Vec<Written<CountSettings>>,
    }
}

toml_table! {
    /// How many cards of some kind a deck has.
    #[derive(Clone)]
    #[schemars(extend("required" = ["name", "where"]))]
    CountSettings "[[deck-limits.count]]" {
        /// What players call these cards, such as "Lands".
        name "name": String,
        /// Counts the cards for which this expression is true.
        condition "where": String,
        /// The fewest. Default: 0.
        min "min": u32,
        /// The most. Default: any number.
        max "max": u32,
    }
}

impl Game {
    /// Those of game.toml, and any warnings about them.
    pub fn deck_limits(&self) -> Result<(DeckLimits, Diagnostics)> {
        let Some(settings) = &self.limit_settings else { return Ok(Default::default()) };
        let (mut faults, names) = (Diagnostics::default(), CardNames::without_pieces(self));
        let size = faults.keep(size_of_deck(settings)).unwrap_or_default();
        let copies = settings.copies.as_ref().and_then(|copies| faults.keep(self.most_copies(copies)));
        let copies = copies.unwrap_or_default();
        let groups = each(&settings.counts).iter().filter_map(|count| self.group(count, size, &mut faults)).collect();
        let mut banned: Vec<usize> = (0..copies.len()).filter(|&card| copies[card] == Some(0)).collect();
        let named = self.cards_by_name();
        for name in settings.banned.iter().flat_map(|names| &names.0) {
            // A name bans every card that has it, and an id only its own.
            match named.get(&name_key(name)) {
                Some(cards) => banned.extend(cards),
                None => banned.extend(faults.keep(name.parse_with(|name| names.find(name)))),
            }
        }
        banned.sort_unstable();
        banned.dedup();
        let shared = |cards: Vec<usize>| {
            let most = cards.iter().try_fold(0, |most, &card| Some(most.max((*copies.get(card)?)?)))?;
            let label = self.shown_name(&self.cards[cards[0]]).into_owned();
            Some(Group { label, cards, bounds: Bounds::at_most(most) })
        };
        let namesakes = named.into_values().filter(|cards| cards.len() > 1).filter_map(shared).collect();
        Ok((DeckLimits { size, copies, namesakes, groups, banned, has_script: false }, faults.check()?))
    }

    /// Pieces and boxes are under no limit.
    fn limited_cards(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|&card| self.kind(card) == Kind::Card)
    }

    fn cards_by_name(&self) -> BTreeMap<String, Vec<usize>> {
        let mut named: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for card in self.limited_cards().filter(|&card| !self.cards[card].name.is_empty()) {
            named.entry(name_key(&self.cards[card].name)).or_default().push(card);
        }
        named
    }

    fn most_copies(&self, written: &Written<Scalar>) -> Result<Vec<Option<u32>>> {
        let mut copies = vec![None; self.cards.len()];
        // Here x4 is an expression, which names a column.
        if is_unlimited(&written.0) || parse_number(&written.0).is_some() {
            let most = written.parse_with(|text| parse_limit(&text.0))?;
            self.limited_cards().for_each(|card| copies[card] = most);
            return Ok(copies);
        }
        let expression = written.parse_with(|text| Expression::parse(&text.0))?;
        let mut faults = Diagnostics::default();
        for card in self.limited_cards() {
            let most = expression.text(&self.scope(card, false)).and_then(|text| {
                let column = text.columns.last().copied().filter(|&at| self.cards[card].cells[at].trim() == text.value);
                parse_limit(&text.value).map_err(|diagnostic| Fault { diagnostic, column })
            });
            let explain = |fault| self.explain(&self.cards[card], fault, Some(&written.span));
            copies[card] = faults.keep(most.map_err(explain)).flatten();
            if faults.0.len() == MOST_FAULTS {
                break;
            }
        }
        faults.check().map(|_| copies)
    }

    fn group(&self, count: &Written<CountSettings>, size: Bounds, faults: &mut Diagnostics) -> Option<Group> {
        let lacking = |key: &str, line: &str| {
            count.span.error(format!("[[deck-limits.count]] has no {key}")).hint(format!("add a line such as {line}"))
        };
        let name = faults.keep(count.name.as_ref().ok_or_else(|| lacking("name", "name = \"Lands\"")));
        let condition = count.condition.as_ref().ok_or_else(|| lacking("where", "where = \"type == 'Land'\""));
        let condition = faults.keep(condition);
        if count.min.is_none() && count.max.is_none() {
            faults.push(lacking("min or max", "min = 15"));
        }
        let (name, condition, bounds) = (name?, condition?, faults.keep(bounds(&count.min, &count.max))?);
        if let Some((min, most)) = count.min.as_ref().zip(size.most).filter(|(min, most)| min.value > *most) {
            let fault = min.span.error(format!("a deck of at most {most} cards cannot have {} of these", min.value));
            faults.push(fault.hint("lower this number, or raise the deck's size"));
        }
        let all = self.limited_cards().map(|card| (card, 1)).collect();
        let cards: Vec<usize> = faults.keep(matching(self, all, condition))?.iter().map(|card| card.0).collect();
        if cards.is_empty() {
            let warning = Diagnostic::warning(format!("no card counts as \"{}\"", name.value));
            faults.push(warning.at(condition.span.place()).hint("check the spelling of the words in quotes"));
        }
        Some(Group { label: self.translated(name).into_owned(), cards, bounds })
    }
}

fn size_of_deck(settings: &LimitSettings) -> std::result::Result<Bounds, Diagnostic> {
    match (&settings.size, settings.min_size.as_ref().or(settings.max_size.as_ref())) {
        (Some(_), Some(end)) => {
            let fault = end.span.error("the deck's size is given exactly, and as a range too");
            Err(fault.hint("keep either size, or min-size and max-size"))
        }
        (Some(_), None) => bounds(&settings.size, &settings.size),
        (None, _) => bounds(&settings.min_size, &settings.max_size),
    }
}

fn bounds(min: &Option<Written<u32>>, max: &Option<Written<u32>>) -> std::result::Result<Bounds, Diagnostic> {
    let least = min.as_deref().copied().unwrap_or(0);
    match max {
        Some(max) if max.value < least => {
            let fault = max.span.error(format!("no deck can have at least {least} and at most {}", max.value));
            Err(fault.hint("swap the two numbers, or change one"))
        }
        _ => Ok(Bounds { least, most: max.as_deref().copied() }),
    }
}

fn is_unlimited(text: &str) -> bool {
    text.trim().is_empty() || text.trim().eq_ignore_ascii_case("any")
}

/// Reads all that a column of copies may hold, and besides it the numbers of expressions, such as `4.000`.
fn parse_limit(text: &str) -> std::result::Result<Option<u32>, Diagnostic> {
    match (parse_number(text), parse_copies(text)) {
        _ if is_unlimited(text) => Ok(None),
        (Some(number), _) if number >= 0.0 && number.fract() == 0.0 => Ok(Some(number as u32)),
        (None, Ok(copies)) => Ok(Some(u32::try_from(copies).unwrap_or(u32::MAX))),
        _ => Err(Diagnostic::error(format!("\"{text}\" is not a number of copies"))
            .hint("give a whole number, 0 or more, or 'any' for no limit")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_written_as_copies_are_or_as_any_number() {
        for text in ["4", "x4", "4×", "４", "+4.0", "4.000"] {
            assert_eq!(parse_limit(text), Ok(Some(4)), "{text}");
        }
        assert_eq!(["", "Any"].map(parse_limit), [Ok(None), Ok(None)]);
        assert!(["-1", "1.5", "1,000", "x"].map(parse_limit).iter().all(|limit| limit.is_err()));
    }
}
