//! `[[pack]]` of game.toml, worked out for the game's cards. The keys' comments are those of its JSON Schema.

use std::collections::{BTreeSet, HashSet};

use super::settings::each;
use super::written::{Scalar, Written, toml_table};
use super::{Game, Kind, MOST_FAULTS, is_same};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result, counted};
use crate::expr::{Expression, Fault, names_in};
use crate::packs::{Pack, Shortage, Slot};

const MOST_CARDS: u64 = 1_000;
/// Of all kinds of pack together.
const MOST_SLOTS: usize = 200;

toml_table! {
    /// A kind of booster pack. It holds no card twice.
    #[schemars(extend("required" = ["slots"]))]
    PackSettings "[[pack]]" {
        /// Default: "Pack".
        name "name": String,
        /// What it holds. They are filled in this order.
        slots "slots": Vec<Written<SlotSettings>>,
    }
}

toml_table! {
    /// Some cards of a pack.
    SlotSettings "a pack's slot" {
        /// How many. Default: 1.
        count "count": u32,
        /// Takes only the cards for which this expression is true. Default: any card.
        condition "where": String,
        /// An expression: a card of weight 2 is drawn twice as readily as one of weight 1. Default: 1.
        weight "weight": Scalar,
    }
}

impl Game {
    /// The pack of this name, or else the first.
    pub fn pack_named(&self, name: Option<&str>) -> std::result::Result<&Pack, Diagnostic> {
        let Some(first) = self.packs.first() else {
            let fault = Diagnostic::error(format!("{} has no packs", self.name));
            return Err(fault
                .at(Place::file(self.file.as_ref().unwrap_or(&self.folder)))
                .hint(format!("add to game.toml the lines [[pack]] and name = \"Booster\" and {EXAMPLE}")));
        };
        let Some(name) = name else { return Ok(first) };
        self.packs.iter().find(|pack| is_same(&pack.name, name)).ok_or_else(|| {
            let names = self.packs.iter().map(|pack| &pack.name);
            Diagnostic::error(format!("{} has no pack \"{name}\"", self.name)).suggest(name, names)
        })
    }
}

const EXAMPLE: &str = "slots = [{ count = 9, where = \"rarity == 'common'\" }, { where = \"rarity == 'rare'\" }]";

pub fn read(game: &Game, settings: &[Written<PackSettings>], faults: &mut Diagnostics) -> Vec<Pack> {
    let (mut packs, mut alike) = (Vec::<Pack>::new(), HashSet::new());
    if let Some(slot) = settings.iter().flat_map(|pack| each(&pack.slots)).nth(MOST_SLOTS) {
        let fault = Diagnostic::limit(format!("the packs are over the limit of {MOST_SLOTS} slots"));
        faults.push(fault.at(slot.span.place()).hint("join slots that are alike, with a larger count"));
        return packs;
    }
    // Rows that are alike in every cell are one card.
    let is_candidate = |index: &usize| {
        let card = &game.cards[*index];
        game.kind(*index) == Kind::Card && alike.insert((card.table, &card.cells))
    };
    let cards: Vec<usize> = (0..if settings.is_empty() { 0 } else { game.cards.len() }).filter(is_candidate).collect();
    for written in settings {
        let name = written.name.as_ref().map(|name| name.trim()).filter(|name| !name.is_empty()).unwrap_or("Pack");
        if packs.iter().any(|pack| is_same(&pack.name, name)) {
            let span = written.name.as_ref().map_or(&written.span, |name| &name.span);
            faults.push(span.error(format!("two packs are named \"{name}\"")).hint("give each a name of its own"));
        }
        packs.extend(faults.keep(pack(game, &cards, name, written)));
    }
    let conditions = settings.iter().flat_map(|pack| each(&pack.slots)).filter_map(|slot| slot.condition.as_ref());
    let mut told = HashSet::new();
    for condition in conditions {
        faults.0.extend(other_cases(game, &cards, condition).into_iter().filter(|it| told.insert(it.place.clone())));
    }
    packs
}

/// Warns of cells that the condition names but for their letter case, since their cards would be missed in silence.
fn other_cases(game: &Game, cards: &[usize], condition: &Written<String>) -> Vec<Diagnostic> {
    let (names, words): (BTreeSet<&str>, Vec<&str>) =
        (names_in(condition, true).collect(), quoted(condition).collect());
    if ["lower", "upper", "title", "capitalize"]
        .iter()
        .any(|filter| condition.replace(' ', "").contains(&format!("|{filter}")))
    {
        return Vec::new();
    }
    let cells = cards.iter().map(|card| &game.cards[*card]).flat_map(|card| {
        names
            .iter()
            .filter_map(move |name| game.column(card, name))
            .map(move |column| (card, column, card.cells[column].trim()))
    });
    let warnings = cells.filter(|(.., cell)| !words.contains(cell)).filter_map(|(card, column, cell)| {
        let word = words.iter().find(|word| word.len() == cell.len() && is_same(word, cell))?;
        let diagnostic = Diagnostic::warning(format!("a pack's slot asks for '{word}', and \"{cell}\" is not that"))
            .hint("letter case counts: mend the cell, or compare as in rarity | lower == 'rare'");
        Some(game.explain(card, Fault { diagnostic, column: Some(column) }, Some(&condition.span)))
    });
    warnings.take(MOST_FAULTS).collect()
}

fn quoted(expression: &str) -> impl Iterator<Item = &str> {
    expression.split(['\'', '"']).skip(1).step_by(2)
}

fn pack(game: &Game, cards: &[usize], name: &str, settings: &Written<PackSettings>) -> Result<Pack> {
    let (written, mut faults) = (each(&settings.slots), Diagnostics::default());
    let size: u64 = written.iter().map(|slot| u64::from(slot.count())).sum();
    if size == 0 {
        let fault = settings.span.error(format!("the pack \"{name}\" holds no cards"));
        return Err(fault.hint(format!("give it slots, as in {EXAMPLE}")).into());
    }
    if size > MOST_CARDS {
        let fault = Diagnostic::limit(format!("the pack \"{name}\" is over the limit of 1,000 cards"));
        return Err(fault.at(settings.span.place()).hint("lower the count of its slots").into());
    }
    let written: Vec<_> = (1..).zip(written).filter(|(_, slot)| slot.count() > 0).collect();
    let read = |&(number, settings): &(usize, _)| faults.keep(slot(game, cards, (name, number), settings));
    let slots = written.iter().filter_map(read).collect();
    faults.check()?;
    Pack::new(name.to_owned(), slots).map_err(|Shortage { slots, cards }| {
        let slots: Vec<_> = slots.into_iter().map(|slot| written[slot]).collect();
        let numbers = slots.iter().map(|(number, _)| number.to_string()).collect::<Vec<_>>().join(" and ");
        let wanted: u32 = slots.iter().map(|(_, slot)| slot.count()).sum();
        let message =
            format!("slots {numbers} of the pack \"{name}\" take {wanted} cards, and have only {cards} between them");
        let fault = slots[slots.len() - 1].1.span.error(message);
        fault.hint("a pack holds no card twice: lower a count, widen a where, or add cards").into()
    })
}

impl SlotSettings {
    fn count(&self) -> u32 {
        self.count.as_deref().copied().unwrap_or(1)
    }
}

fn slot(game: &Game, cards: &[usize], (pack, number): (&str, usize), slot: &Written<SlotSettings>) -> Result<Slot> {
    let mut faults = Diagnostics::default();
    let condition = slot.condition.as_ref().and_then(|text| faults.keep(text.parse_with(|it| Expression::parse(it))));
    let weight = slot.weight.as_ref().and_then(|text| faults.keep(text.parse_with(|it| Expression::parse(&it.0))));
    let mut faults = faults.check()?;
    let (mut weighted, mut weightless, mut unprinted) = (Vec::new(), 0, 0);
    for &index in cards {
        let (card, scope) = (&game.cards[index], game.scope(index, false));
        let matches = condition.as_ref().zip(slot.condition.as_ref()).is_none_or(|(condition, written)| {
            condition.is_true(&scope).unwrap_or_else(|fault| {
                if card.copies > 0 && !lacks_a_column(game, card.table, written) {
                    faults.push(game.explain(card, fault, Some(&written.span)));
                }
                false
            })
        });
        match weight.as_ref().zip(slot.weight.as_ref()) {
            _ if !matches => {}
            _ if card.copies == 0 => unprinted += 1,
            None => weighted.push((index, 1.0)),
            Some((weight, written)) => match weight.number(&scope) {
                Ok(weight) if weight.value > 0.0 => weighted.push((index, weight.value)),
                Ok(weight) if weight.value == 0.0 => weightless += 1,
                Ok(weight) => {
                    let message = format!("the weight in the pack \"{pack}\" is {}, which is negative", weight.value);
                    let diagnostic = Diagnostic::error(message).hint("make it more than 0, or 0 to leave the card out");
                    let fault = Fault { diagnostic, column: weight.columns.last().copied() };
                    faults.push(game.explain(card, fault, Some(&written.span)));
                }
                Err(fault) => faults.push(game.explain(card, fault, Some(&written.span))),
            },
        }
        if faults.0.len() >= MOST_FAULTS || faults.0.last().is_some_and(Diagnostic::is_past_a_limit) {
            break;
        }
    }
    faults.check()?;
    let count = slot.count() as usize;
    if weighted.len() >= count {
        return Ok(Slot::new(count, weighted));
    }
    let left_out = [(weightless, "a weight of 0"), (unprinted, "0 copies")].into_iter().filter(|(cards, _)| *cards > 0);
    let left_out: String = left_out.map(|(cards, why)| format!(", besides {cards} with {why}")).collect();
    let (has, mend) = match weighted.len() {
        0 => ("no card".to_owned(), "check its where against the cells, or add such cards".to_owned()),
        few => (
            format!("only {few}"),
            format!("a pack holds no card twice: lower its count to {few}, widen its where, or add cards"),
        ),
    };
    let wanted = counted(count, "card");
    let message = format!("slot {number} of the pack \"{pack}\" takes {wanted}, and {has} can fill it{left_out}");
    Err(slot.span.error(message).hint(mend).into())
}

/// Whether the condition is about a column that only other tables have, as when tokens have no rarity.
fn lacks_a_column(game: &Game, table: usize, condition: &str) -> bool {
    let is_elsewhere = |name: &str| game.tables.iter().any(|table| table.column(name).is_some());
    let mut names = names_in(condition, true).chain(quoted(condition));
    names.any(|name| game.tables[table].column(name).is_none() && is_elsewhere(name))
}
