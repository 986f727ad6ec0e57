//! A script with the cards that it is played with, and one table of players that it is played at.

use std::sync::Arc;

use super::play::Value;
use super::script::{self, Per, Script, Sight};
use crate::diagnostic::{Diagnostic, Place};
use crate::expr::parse_number;
use crate::game::card_names::CardNames;
use crate::game::notation::quoted;
use crate::game::{Game, Kind, ScriptText};
use crate::rules::view::CardView;
use crate::rules::{AsScript, HouseRules, Seat, Seats};
use crate::table::heading_key;

const MOST_CARDS: usize = 5_000;

pub struct Book {
    pub script: Arc<Script>,
    pub names: CardNames,
    /// One for each of `Game::cards`.
    pub rows: Vec<Row>,
    /// The cards that differ, in the order of their ids, so that sorting the table changes no seed's games.
    pub by_id: Vec<usize>,
    /// The headings of every table, as keys. `name` and `id` are the first two.
    pub columns: Vec<String>,
    pub headings: Vec<String>,
}

pub struct Row {
    pub view: CardView,
    /// As a record has it.
    pub label: String,
    /// With those of the rows that are alike. `None` for such a row.
    pub copies: Option<usize>,
    pub cells: Vec<Value>,
}

impl Book {
    pub fn new(script: Arc<Script>, game: &Game) -> Result<Self, Diagnostic> {
        if game.cards.iter().map(|card| card.copies.max(1) as usize).sum::<usize>() > MOST_CARDS {
            let fault = Diagnostic::limit("the game is over the limit of 5,000 cards for a rules script");
            return Err(fault.at(Place::file(&script.source.file)));
        }
        let (mut columns, mut headings) = (Vec::new(), Vec::new());
        let own = ["name", "id"].map(str::to_owned);
        for heading in own.iter().chain(game.tables.iter().flat_map(|table| &table.headings)) {
            if !columns.contains(&heading_key(heading)) {
                columns.push(heading_key(heading));
                headings.push(heading.trim().to_lowercase().replace(' ', "_"));
            }
        }
        let names = CardNames::of(&game.cards);
        let mut rows: Vec<Row> = Vec::new();
        for (index, card) in game.cards.iter().enumerate() {
            let cell = |key: &String| match game.column(card, key) {
                Some(column) if let Some(number) = parse_number(&card.stored(column)) => Value::Number(number),
                Some(column) if !card.cells[column].trim().is_empty() => Value::Text(card.cells[column].trim().into()),
                _ => Value::Nil,
            };
            let own = [&card.name, &card.id].map(|text| Value::Text(text.as_str().into()));
            let is_named = !card.name.is_empty() && names.find(&card.name) == Ok(index);
            let label = quoted(if is_named { &card.name } else { names.id(index) }).into_owned();
            let is_alike = |earlier: &usize| game.cards[*earlier].cells == card.cells && *earlier < index;
            let first = names.find(names.id(index)).ok().filter(is_alike).unwrap_or(index);
            let cells = own.into_iter().chain(columns[2..].iter().map(cell)).collect();
            rows.push(Row { view: CardView::new(&card.name, Some(&card.id)), label, copies: None, cells });
            *rows[first].copies.get_or_insert(0) += card.copies as usize;
        }
        let mut by_id: Vec<usize> = (0..rows.len()).filter(|&card| rows[card].copies.is_some()).collect();
        by_id.sort_by_key(|&card| &rows[card].view.id);
        Ok(Self { script, names, rows, by_id, columns, headings })
    }

    /// For a built-in game. It has no columns but `name`, `id` and the script's own.
    pub fn built_in(rules: &AsScript, game: &Game) -> Result<Self, Diagnostic> {
        let script = Script::read(ScriptText { file: rules.file.to_owned(), text: rules.text.into() })?;
        let mut book = Self::new(Arc::new(script), game)?;
        book.columns.truncate(2);
        book.columns.extend(rules.headings.iter().filter(|&&heading| heading != "name").map(|&it| heading_key(it)));
        book.headings = book.columns.clone();
        for (card, (row, cells)) in book.rows.iter_mut().zip(&rules.rows).enumerate() {
            // These rules know nothing of a game's pieces.
            let sets = if game.kind(card) == Kind::Card { rules.sets } else { 0 };
            row.copies = row.copies.map(|copies| copies * sets);
            row.cells.truncate(1);
            row.cells.push(Value::Text(book.names.id(card).into()));
            for (&heading, cell) in rules.headings.iter().zip(cells) {
                let text = Value::Text(cell.as_str().into());
                match heading {
                    "name" => row.cells[0] = text,
                    _ if cell.is_empty() => row.cells.push(Value::Nil),
                    _ => row.cells.push(parse_number(cell).map_or(text, Value::Number)),
                }
            }
        }
        Ok(book)
    }

    /// The cards that differ, in the table's order.
    pub fn cards(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&card| self.rows[card].copies.is_some())
    }

    pub fn column(&self, key: &str) -> Result<usize, Diagnostic> {
        let wanted = heading_key(key);
        let missing = || Diagnostic::error(format!("the cards have no column \"{key}\"")).suggest(key, &self.headings);
        self.columns.iter().position(|column| *column == wanted).ok_or_else(missing)
    }
}

/// So many seats and these house rules. It numbers each zone and counter as library.lua does.
pub struct Sitting {
    pub book: Arc<Book>,
    pub seats: usize,
    rules: HouseRules,
    pub zones: Vec<Spot>,
    pub counters: Vec<Spot>,
}

/// A zone or a counter: the game's, or one seat's.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Its place among the script's.
    pub declared: usize,
    pub owner: Option<Seat>,
}

impl PartialEq for Sitting {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.book, &other.book) && (self.seats, self.rules) == (other.seats, other.rules)
    }
}

impl Sitting {
    pub fn new(book: &Arc<Book>, seats: usize, rules: HouseRules) -> Arc<Self> {
        let spots = |(declared, per): (usize, Per)| {
            let owners = Seat::all(if per == Per::Seat { seats } else { 1 });
            owners.map(move |seat| Spot { declared, owner: (per == Per::Seat).then_some(seat) })
        };
        let zones = book.script.zones.iter().map(|zone| zone.per).enumerate().flat_map(spots).collect();
        let counters = book.script.counters.iter().map(|counter| counter.per).enumerate().flat_map(spots).collect();
        Arc::new(Self { book: book.clone(), seats, rules, zones, counters })
    }

    pub fn everybody(&self) -> Seats {
        Seat::all(self.seats).collect()
    }

    pub fn house_values(&self) -> impl Iterator<Item = (&str, &str)> {
        let switches = self.book.script.switches.iter();
        switches.map(|switch| (&*switch.name, &*switch.values[usize::from(self.rules.has(switch))]))
    }

    pub fn zone(&self, zone: usize) -> &script::Zone {
        &self.book.script.zones[self.zones[zone].declared]
    }

    pub fn counter(&self, counter: usize) -> &script::Counter {
        &self.book.script.counters[self.counters[counter].declared]
    }

    pub fn sight(&self, zone: usize) -> Sight {
        self.zone(zone).sight
    }

    /// Who sees a hidden zone.
    pub fn viewers(&self, zone: usize) -> Seats {
        self.zones[zone].owner.filter(|_| self.sight(zone) == Sight::Hand).into_iter().collect()
    }

    /// The seat's own, or else the game's.
    pub fn zone_named(&self, name: &str, seat: Seat) -> Option<usize> {
        let of = |owner| (0..self.zones.len()).find(|&it| self.zones[it].owner == owner && self.zone(it).name == name);
        of(Some(seat)).or_else(|| of(None))
    }

    /// The counter that decides who wins: its number for the first seat, and 1 if the highest wins or else -1.
    pub fn score(&self) -> Option<(usize, f64)> {
        (0..self.counters.len()).find_map(|counter| Some((counter, self.counter(counter).wins?)))
    }
}
