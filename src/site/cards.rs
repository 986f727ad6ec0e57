//! Each card as the site lists it.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::pictures::Side;
use super::text::{Rich, Texts, words};
use super::{Edition, lists};
use crate::expr::parse_number;
use crate::game::Kind;
use crate::layout::Sides;
use crate::ledger::ChangeKind;
use crate::publish::formatted;

pub struct Listing {
    /// The headings of each table's shown columns.
    pub tables: Vec<Vec<String>>,
    pub cost: Option<String>,
    pub decks: Vec<String>,
    pub rows: Vec<Box<RawValue>>,
}

/// `Row` in page/game.js.
#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    name: String,
    table: usize,
    shown: Vec<Rich>,
    numbers: Vec<Option<f64>>,
    text: String,
    face: Side,
    #[serde(skip_serializing_if = "Option::is_none")]
    back: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    listed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    most: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decks: Vec<(usize, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<ChangeKind>,
}

impl Listing {
    /// `latest` is what the last changes did to each card, by its id.
    pub fn new(edition: &Edition, latest: &HashMap<&str, ChangeKind>, texts: &mut Texts) -> Self {
        let Edition { game, public, limits, .. } = edition;
        let columns: Vec<Vec<usize>> = (0..game.tables.len()).map(|table| shown_columns(edition, table)).collect();
        let (decks, mut held) = whole_decks(edition);
        let mut groups = vec![Vec::new(); game.cards.len()];
        for (index, group) in limits.groups.iter().chain(&limits.namesakes).enumerate() {
            group.cards.iter().for_each(|card| groups[*card].push(index));
        }
        let mut most = limits.copies.clone();
        most.resize(game.cards.len(), None);
        limits.banned.iter().for_each(|card| most[*card] = Some(0));
        let mut rows = Vec::new();
        for (index, listed) in lists::listed(game).into_iter().enumerate().filter(|it| game.kind(it.0) != Kind::Box) {
            let (card, sides) = (&game.cards[index], &edition.cards[index]);
            let own = || columns[card.table].iter().copied();
            let cells: Vec<_> = own().map(|column| public.cell(game, card, column).unwrap_or_default()).collect();
            let mut numbers: Vec<_> = own().map(|column| parse_number(&card.stored(column))).collect();
            numbers.truncate(numbers.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
            let name = Some(words(&formatted(game, &game.shown_name(card)))).filter(|name| !name.is_empty());
            let has_back = !game.kind(index).is_piece() || sides.has_own_back();
            let row = Row {
                id: &card.id,
                name: name.unwrap_or_else(|| card.id.clone()),
                table: card.table,
                shown: cells.iter().map(|cell| texts.rich(cell)).collect(),
                numbers,
                text: other_words(sides, &cells.iter().map(|cell| words(cell) + " ").collect::<String>()),
                face: texts.pictures.side(&sides.face),
                back: has_back.then(|| texts.pictures.side(&sides.back)),
                most: most[index].filter(|_| listed.is_some()),
                listed,
                groups: std::mem::take(&mut groups[index]),
                decks: std::mem::take(&mut held[index]).into_iter().collect(),
                change: latest.get(card.id.as_str()).copied(),
            };
            rows.push(to_raw_value(&row).expect("every key is text"));
        }
        let heading = |table: usize, column: usize| game.translated(&game.tables[table].headings[column]).into_owned();
        let cost = |table: usize| game.tables[table].roles.cost.filter(|column| columns[table].contains(column));
        let tables = columns.iter().enumerate().map(|(table, own)| own.iter().map(|it| heading(table, *it)).collect());
        let cost = (0..columns.len()).find_map(|table| Some(heading(table, cost(table)?)));
        Self { tables: tables.collect(), cost, decks, rows }
    }
}

/// The public ones that tell a player something. The decks give the copies, and the picture gives the colours.
fn shown_columns(Edition { game, public, .. }: &Edition, index: usize) -> Vec<usize> {
    let table = &game.tables[index];
    let is_shown = |column: &usize| {
        let mut cells = game.cards.iter().filter(|card| card.table == index).map(|card| card.cells[*column].trim());
        let is_colour = |cell: &str| cell.starts_with('#') && csscolorparser::parse(cell).is_ok();
        public.shows(index, *column)
            && !table.roles.languages.is_translation(*column)
            && table.roles.keys.copies != Some(*column)
            && cells.any(|cell| !cell.is_empty() && !is_colour(cell))
    };
    (0..table.headings.len()).filter(|_| table.kind != Kind::Box).filter(is_shown).collect()
}

/// Their names, and each card's copies in each. The parts of one list are one deck, as a player brings it.
fn whole_decks(Edition { game, public, .. }: &Edition) -> (Vec<String>, Vec<BTreeMap<usize, u32>>) {
    let (mut names, mut held) = (Vec::new(), vec![BTreeMap::new(); game.cards.len()]);
    let decks: Vec<_> = game
        .decks
        .iter()
        .map(|deck| (if deck.list.is_some() { game.unsplit_name(deck) } else { public.deck_name(game, deck) }, deck))
        .collect();
    for parts in decks.chunk_by(|one, next| one.0 == next.0 && one.1.split_by.is_some() && next.1.split_by.is_some()) {
        for &(card, copies) in parts.iter().flat_map(|(_, part)| &part.cards) {
            *held[card].entry(names.len()).or_default() += copies;
        }
        names.push(game.translated(parts[0].0).into_owned());
    }
    (names, held)
}

/// What the template or the glossary adds to a face, so that a search finds it too.
fn other_words(sides: &Sides, cells: &str) -> String {
    let (face, cells) = (sides.face.text(), cells.to_lowercase());
    let words: Vec<&str> = face.split(' ').collect();
    let is_new = |word: &&str| !cells.contains(&word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase());
    // A phrase stays whole from its first new word to its last.
    let phrases = words.split_inclusive(|word| word.ends_with(['.', '!', '?'])).filter_map(|phrase| {
        Some(phrase[phrase.iter().position(is_new)?..=phrase.iter().rposition(is_new)?].join(" "))
    });
    phrases.collect::<Vec<_>>().join(" ")
}
