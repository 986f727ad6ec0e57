//! A game's cards and decks, with their faults.

use std::collections::HashMap;
use std::time::Duration;

use axum::response::Response;
use serde::Serialize;

use super::faults::Fault;
use super::pictures::Face;
use crate::commands::live::{Edition, LiveGame, State};
use crate::diagnostic::{Diagnostic, Severity};
use crate::digest::Digest;
use crate::expr::parse_number;
use crate::game::Game;
use crate::ledger::{ChangeKind, changes};
use crate::rules::simulate::{RANDOM, SEARCH};
use crate::serve::exchange::json;

/// How long a page's question "has anything changed?" is held open.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Default, Serialize)]
struct Listing<'a> {
    version: u32,
    name: &'a str,
    /// Whether the simulator knows its rules.
    has_rules: bool,
    /// Those that are quick enough to play after every save, and how many play at a time.
    bots: Vec<&'a str>,
    seats: usize,
    /// The headings of each.
    tables: Vec<&'a [String]>,
    /// The files that they are read from, unless they are built in.
    sources: Vec<String>,
    /// The codes that game.toml lists, and the one that these cards are in.
    languages: Vec<&'a str>,
    language: Option<&'a str>,
    decks: Vec<Deck<'a>>,
    cards: Vec<Card<'a>>,
    /// How many cards differ from the baseline that is named `since`.
    changes: usize,
    since: String,
    errors: Vec<Fault>,
    /// Those that are on none of `cards`.
    warnings: Vec<Fault>,
}

#[derive(Serialize)]
struct Deck<'a> {
    id: &'a str,
    name: &'a str,
    /// Its name, with a number if an earlier deck has that too.
    label: String,
    /// Indices into `Listing::cards`, and the copies of each.
    cards: Vec<usize>,
    copies: Vec<u32>,
    /// How many of this deck the game has.
    count: u32,
}

#[derive(Serialize)]
struct Card<'a> {
    id: &'a str,
    name: &'a str,
    copies: u32,
    table: usize,
    row: usize,
    cells: &'a [String],
    /// The cells, as expressions read them.
    numbers: Vec<Option<f64>>,
    #[serde(flatten)]
    face: Face,
    back: Digest,
    change: Option<ChangeKind>,
    warnings: Vec<Fault>,
}

/// Given the version that a page has, it waits for another, and answers `null` if none comes.
pub fn list(game: &LiveGame, after: Option<&str>, since: Option<&str>) -> Response {
    let state = match after.and_then(|version| version.parse().ok()) {
        Some(version) => game.state_after(version, PATIENCE),
        None => Some(game.state()),
    };
    json(&state.as_ref().map(|state| listing(game, state, since)))
}

fn listing<'a>(live: &'a LiveGame, state: &'a State, since: Option<&str>) -> Listing<'a> {
    let (errors, mut warnings): (Vec<&Diagnostic>, _) =
        state.errors.0.iter().partition(|fault| fault.severity == Severity::Error);
    warnings.extend(state.now.iter().flat_map(|now| &now.project.warnings.0).filter(|fault| fault.card.is_none()));
    let (version, errors, warnings) = (state.version, Fault::list(errors), Fault::list(warnings));
    let empty = Listing { version, name: &live.name, errors, warnings, ..Listing::default() };
    let Some(now) = &state.now else { return empty };
    let (game, since) = (&now.project.game, super::changes::baseline(live, now, since));
    let changed = live.compare(state, &since, |old, _| {
        changes(old, &now.snapshot, &game.renamed).iter().map(|change| (change.id().into(), change.kind())).collect()
    });
    let changed: HashMap<String, ChangeKind> = changed.unwrap_or_default();
    let sources = game.tables.iter().filter_map(|table| std::path::absolute(table.file.on_disk()?).ok());
    let mut sources: Vec<String> = sources.map(|path| path.display().to_string()).collect();
    sources.dedup();
    let own_bots = now.title.iter().flat_map(|title| &title.bots).map(|bot| &**bot);
    Listing {
        name: &game.name,
        has_rules: now.title.is_some(),
        bots: own_bots.filter(|bot| *bot != SEARCH).chain([RANDOM]).collect(),
        seats: now.title.as_ref().map_or(0, |title| 2.clamp(*title.seats.start(), *title.seats.end())),
        tables: game.tables.iter().map(|table| &table.headings[..]).collect(),
        sources,
        languages: game.languages.all.iter().map(|language| language.code()).collect(),
        language: game.languages.code(),
        decks: decks(game),
        cards: cards(now, &changed),
        changes: changed.len(),
        since: since.to_string(),
        ..empty
    }
}

fn decks(game: &Game) -> Vec<Deck<'_>> {
    let mut namesakes = HashMap::new();
    let decks = game.decks.iter().map(|deck| {
        let number = *namesakes.entry(&deck.name).and_modify(|seen| *seen += 1).or_insert(1);
        let label = if number == 1 { deck.name.clone() } else { format!("{} ({number})", deck.name) };
        let (cards, copies) = deck.cards.iter().copied().unzip();
        Deck { id: &deck.id, name: &deck.name, label, cards, copies, count: deck.count }
    });
    decks.collect()
}

fn cards<'a>(now: &'a Edition, changed: &HashMap<String, ChangeKind>) -> Vec<Card<'a>> {
    let mut warnings: HashMap<&str, Vec<Fault>> = HashMap::new();
    for warning in &now.project.warnings.0 {
        warning.card.iter().for_each(|card| warnings.entry(card).or_default().push(Fault::of(warning)));
    }
    let cards = now.project.game.cards.iter().zip(&now.project.cards).map(|(card, sides)| Card {
        id: &card.id,
        name: &card.name,
        copies: card.copies,
        table: card.table,
        row: card.row,
        cells: &card.cells,
        numbers: (0..card.cells.len()).map(|column| parse_number(&card.stored(column))).collect(),
        face: Face::of(&sides.face),
        back: sides.back.hash,
        change: changed.get(&card.id).copied(),
        warnings: warnings.remove(card.id.as_str()).unwrap_or_default(),
    });
    cards.collect()
}
