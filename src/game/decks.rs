//! Deals a game's cards into its decks.

use std::collections::{HashMap, HashSet};

use super::card_names::CardNames;
use super::deck_list::DeckList;
use super::ids::UniqueNames;
use super::open::find_file;
use super::settings::DeckSettings;
use super::written::Written;
use super::{CardTable, Container, Deck, Game, Kind, MOST_COPIES, MOST_FAULTS, Word, is_same, too_many_copies};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::expr::Expression;
use crate::files::safe_name;

type Cards = Vec<(usize, u32)>;

impl Game {
    /// The deck of this name or id, and every part that `split-by` made of it.
    pub fn decks_named(&self, name: &str) -> std::result::Result<Vec<&Deck>, Diagnostic> {
        let is_name = |other: &str| is_same(other, name);
        let is_part = |deck: &Deck| deck.name.match_indices(": ").any(|(end, _)| is_name(&deck.name[..end]));
        let found: Vec<&Deck> =
            self.decks.iter().filter(|deck| is_name(&deck.name) || is_name(&deck.id) || is_part(deck)).collect();
        if found.is_empty() {
            let names: Vec<&str> = self.decks.iter().take(40).map(|deck| deck.name.as_str()).collect();
            let unknown = Diagnostic::error(format!("{} has no deck \"{name}\"", self.name));
            return Err(unknown.hint(format!("its decks are: {}", names.join(", "))));
        }
        Ok(found)
    }

    /// Its name without the cell that `split-by` added, or the game's if that was all of it.
    pub fn unsplit_name<'a>(&'a self, deck: &'a Deck) -> &'a str {
        let cell = deck.split_by.as_ref().and_then(|heading| self.cell(&self.cards[deck.cards.first()?.0], heading));
        let Some(cell) = cell.filter(|cell| !cell.is_empty()) else { return &deck.name };
        deck.name.strip_suffix(cell).and_then(|name| name.strip_suffix(": ")).unwrap_or(&self.name)
    }
}

pub fn deal(game: &Game, settings: &[Written<DeckSettings>], faults: &mut Diagnostics) -> Vec<Deck> {
    let mut decks = Vec::new();
    if settings.is_empty() {
        decks.extend(whole_deck(game, &game.name, |card| game.kind(card) == Kind::Card));
    }
    let mut copies = 0u64;
    for written in settings {
        let Some(dealt) = faults.keep(decks_of(game, written)) else { continue };
        if dealt.is_empty() && written.count.as_deref() != Some(&0) {
            let warning = Diagnostic::warning("this deck has no cards, so it is left out").at(written.span.place());
            faults.push(warning.hint("check its from, where or list, and that its cards have copies"));
        }
        let sizes =
            dealt.iter().flat_map(|deck| deck.cards.iter().map(|card| u64::from(card.1) * u64::from(deck.count)));
        copies = sizes.fold(copies, u64::saturating_add);
        if copies > MOST_COPIES {
            faults
                .push(too_many_copies().at(written.count.as_ref().map_or(&written.span, |count| &count.span).place()));
            break;
        }
        decks.extend(dealt);
    }
    // A board needs no [[deck]] to be on the table.
    let mut taken: HashSet<usize> =
        decks.iter().flat_map(|deck| &deck.cards).map(|(card, _)| game.cards[*card].table).collect();
    taken.extend(settings.iter().filter_map(|deck| tables_of(game, deck).ok()?).flatten());
    for (index, table) in
        game.tables.iter().enumerate().filter(|(index, table)| table.kind.is_piece() && !taken.contains(index))
    {
        decks.extend(whole_deck(game, &table.name(), |card| game.cards[card].table == index));
    }
    if settings.is_empty() && decks.is_empty() {
        let place = Place::file(game.file.as_ref().unwrap_or(&game.tables[0].file));
        faults.push(Diagnostic::warning("every card has 0 copies, so there is no deck").at(place));
    }
    let mut ids = UniqueNames::default();
    for deck in decks.iter_mut().filter(|deck| !ids.claim(&deck.id)).collect::<Vec<_>>() {
        deck.id = ids.numbered(&deck.id);
    }
    decks
}

pub(super) fn plain_deck(name: String, cards: Cards) -> Deck {
    let id = Some(safe_name(&name)).filter(|id| !id.is_empty()).unwrap_or("deck".to_owned());
    Deck { id, name, cards, count: 1, container: None, split_by: None, list: None, limited: None }
}

fn all_copies(game: &Game) -> Cards {
    game.cards.iter().map(|card| card.copies).enumerate().filter(|(_, copies)| *copies > 0).collect()
}

fn whole_deck(game: &Game, name: &str, takes: impl Fn(usize) -> bool) -> Option<Deck> {
    let cards: Cards = all_copies(game).into_iter().filter(|(card, _)| takes(*card)).collect();
    (!cards.is_empty()).then(|| plain_deck(name.to_owned(), cards))
}

/// The tables that `from` names, if it is there.
fn tables_of(game: &Game, settings: &DeckSettings) -> Result<Option<Vec<usize>>> {
    let Some(from) = &settings.from else { return Ok(None) };
    let (mut tables, mut faults) = (Vec::new(), Diagnostics::default());
    for name in &from.0 {
        let typed = name.trim().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let is_named = |table: &CardTable| is_same(&table.name(), name) || table.file.name().to_lowercase() == typed;
        let known = tables.len();
        tables.extend((0..game.tables.len()).filter(|table| is_named(&game.tables[*table])));
        if tables.len() == known {
            let fault = name.span.error(format!("no [[cards]] has the sheet or file \"{}\"", name.value));
            faults.push(fault.suggest(name, game.tables.iter().map(CardTable::name)));
        }
    }
    faults.check().map(|_| Some(tables))
}

fn decks_of(game: &Game, settings: &Written<DeckSettings>) -> Result<Vec<Deck>> {
    let mut faults = Diagnostics::default();
    let container = Container::read(settings.container.as_ref(), &mut faults);
    let tables = faults.keep(tables_of(game, settings)).flatten();
    faults.check()?;
    let list = settings.list.as_ref().map(|path| find_file(&game.folder, path)).transpose()?;
    let mut cards = match &list {
        Some(file) => DeckList::open(file)?.resolve(&CardNames::of(&game.cards))?,
        None => all_copies(game),
    };
    cards.retain(|&(card, _)| {
        game.kind(card) != Kind::Box && tables.as_ref().is_none_or(|tables| tables.contains(&game.cards[card].table))
    });
    let chosen = |cards| match &settings.condition {
        Some(condition) => matching(game, cards, condition),
        None => Ok(cards),
    };
    // A board that is added to a game must not join its decks of cards, nor need their columns.
    let is_open = list.is_none() && tables.is_none();
    let pieces = cards.extract_if(.., |(card, _)| is_open && game.kind(*card).is_piece()).collect();
    let cards = chosen(cards)?;
    let cards = game.with_whole_dice(if cards.is_empty() { chosen(pieces)? } else { cards });
    let parts = match &settings.split_by {
        Some(heading) => split(game, cards, heading)?,
        None => vec![("", cards)],
    };
    let count = settings.count.as_deref().copied().unwrap_or(1);
    let usual_name =
        tables.as_ref().and_then(|tables| Some(game.tables[*tables.first()?].name())).unwrap_or(game.name.clone());
    let limited = match &settings.limits {
        Some(limits) => limits.then(|| limits.span.clone()),
        None => settings.list.as_ref().map(|list| list.span.clone()),
    };
    let limited = limited.filter(|_| parts.iter().flat_map(|part| &part.1).any(|card| game.kind(card.0) == Kind::Card));
    let deck = |(value, cards): (&str, Cards)| {
        let name = match (settings.name.as_deref(), value) {
            (name, "") => name.unwrap_or(&usual_name).clone(),
            (Some(name), _) => format!("{name}: {value}"),
            (None, _) => value.to_owned(),
        };
        Deck {
            count,
            container,
            split_by: settings.split_by.as_deref().cloned(),
            list: list.clone(),
            limited: limited.clone(),
            ..plain_deck(name, cards)
        }
    };
    Ok(parts.into_iter().filter(|(_, cards)| !cards.is_empty() && count > 0).map(deck).collect())
}

pub(super) fn matching(game: &Game, mut cards: Cards, condition: &Written<String>) -> Result<Cards> {
    let expression = Expression::parse(condition).map_err(|fault| fault.at(condition.span.place()))?;
    let mut faults = Diagnostics::default();
    cards.retain(|&(index, _)| {
        let explain = |fault| game.explain(&game.cards[index], fault, Some(&condition.span));
        faults.0.len() < MOST_FAULTS
            && faults.keep(expression.is_true(&game.scope(index, false)).map_err(explain)) == Some(true)
    });
    faults.check().map(|_| cards)
}

/// In order of first appearance. Values that differ only in letter case are one.
fn split<'a>(game: &'a Game, cards: Cards, heading: &Written<String>) -> Result<Vec<(&'a str, Cards)>> {
    let columns: Vec<Option<usize>> = game.tables.iter().map(|table| table.column(heading)).collect();
    if columns.iter().all(Option::is_none) {
        let fault = heading.span.error(format!("there is no column \"{}\" to split the deck by", heading.value));
        return Err(fault.suggest(heading, game.tables.iter().flat_map(|table| &table.headings)).into());
    }
    let mut parts: Vec<(&str, Cards)> = Vec::new();
    let mut part_of = HashMap::new();
    for (index, copies) in cards {
        let card = &game.cards[if game.kind(index) == Kind::Die { game.faces(index).start } else { index }];
        let value = columns[card.table].map_or("", |column| &card.cells[column]);
        let part = *part_of.entry(value.to_lowercase()).or_insert_with(|| {
            parts.push((value, Vec::new()));
            parts.len() - 1
        });
        parts[part].1.push((index, copies));
    }
    Ok(parts)
}
