//! Deals a game's cards into its decks.

use std::collections::HashMap;

use super::ids::UniqueNames;
use super::open::find_file;
use super::settings::DeckSettings;
use super::written::Written;
use super::{Deck, Game, MOST_COPIES, deck_list, too_many_copies};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::expr::Expression;
use crate::files::safe_name;

type Cards = Vec<(usize, u32)>;

impl Game {
    /// The deck of this name or id, and every part that `split-by` made of it.
    pub fn decks_named(&self, name: &str) -> std::result::Result<Vec<&Deck>, Diagnostic> {
        let is_name = |other: &str| other.trim().to_lowercase() == name.trim().to_lowercase();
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
}

pub fn deal(game: &Game, settings: &[Written<DeckSettings>], faults: &mut Diagnostics) -> Vec<Deck> {
    let mut decks = Vec::new();
    if settings.is_empty() {
        decks.extend(faults.keep(decks_of(game, &DeckSettings::default())).into_iter().flatten());
    }
    let mut copies = 0u64;
    for written in settings {
        let Some(dealt) = faults.keep(decks_of(game, written)) else { continue };
        if dealt.is_empty() && written.count.as_deref() != Some(&0) {
            let warning = Diagnostic::warning("this deck has no cards, so it is left out").at(written.span.place());
            faults.push(warning.hint("check its where or list, and that its cards have copies"));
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

fn decks_of(game: &Game, settings: &DeckSettings) -> Result<Vec<Deck>> {
    let list = settings.list.as_ref().map(|path| find_file(&game.folder, path)).transpose()?;
    let mut cards = match &list {
        Some(file) => deck_list::read(file, &game.cards)?,
        None => game.cards.iter().map(|card| card.copies).enumerate().filter(|(_, copies)| *copies > 0).collect(),
    };
    if let Some(condition) = &settings.condition {
        cards = matching(game, cards, condition)?;
    }
    let parts = match &settings.split_by {
        Some(heading) => split(game, cards, heading)?,
        None => vec![("", cards)],
    };
    let count = settings.count.as_deref().copied().unwrap_or(1);
    let deck = |(value, cards): (&str, Cards)| {
        let name = match (settings.name.as_deref(), value) {
            (name, "") => name.unwrap_or(&game.name).clone(),
            (Some(name), _) => format!("{name}: {value}"),
            (None, _) => value.to_owned(),
        };
        let id = Some(safe_name(&name)).filter(|id| !id.is_empty()).unwrap_or("deck".to_owned());
        Deck { id, name, cards, count, list: list.clone() }
    };
    Ok(parts.into_iter().filter(|(_, cards)| !cards.is_empty() && count > 0).map(deck).collect())
}

fn matching(game: &Game, mut cards: Cards, condition: &Written<String>) -> Result<Cards> {
    const MOST_FAULTS: usize = 100;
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
        let card = &game.cards[index];
        let value = columns[card.table].map_or("", |column| &card.cells[column]);
        let part = *part_of.entry(value.to_lowercase()).or_insert_with(|| {
            parts.push((value, Vec::new()));
            parts.len() - 1
        });
        parts[part].1.push((index, copies));
    }
    Ok(parts)
}
