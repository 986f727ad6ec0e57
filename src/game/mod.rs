//! A game as its designer wrote it: game.toml, card tables and decks, parsed and validated.

pub mod card_names;
pub mod deck_list;
pub mod notation;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::document::Span;
use crate::expr::{Fault, Interpolation, Scope};
use crate::files::Location;
use crate::units::Size;

#[derive(Debug)]
pub struct Game {
    /// Safe as a file name.
    pub id: String,
    pub name: String,
    /// The game's folder; for a bare table, the table's.
    pub folder: Location,
    /// game.toml; `None` for a bare table.
    pub file: Option<Location>,
    /// `blade` or `crusaders`.
    pub rules: Option<String>,
    pub tables: Vec<CardTable>,
    /// Of every table, in order.
    pub cards: Vec<Card>,
    /// After `split-by`; never empty of cards.
    pub decks: Vec<Deck>,
    /// (typed, meant).
    pub replace: Vec<(String, String)>,
    /// Old id to new id.
    pub renamed: BTreeMap<String, String>,
    pub glossary: Vec<(String, String)>,
    pub tts: TtsText,
    /// Notes and warnings from reading it.
    pub notes: Diagnostics,
}

/// One `[[cards]]` entry.
#[derive(Debug)]
pub struct CardTable {
    pub file: Location,
    pub headings: Vec<String>,
    /// Turned already, if the orientation is landscape.
    pub size: Size,
    /// A template's name, or a picture (a finished face). `None`: the generic template.
    pub template: Option<Setting>,
    /// A template's name, or a picture. `None`: the generic back.
    pub back: Option<Setting>,
    /// How much bleed finished pictures have of their own, in points (`picture-bleed`).
    pub picture_bleed: f64,
}

/// A value of game.toml that may hold expressions.
#[derive(Debug)]
pub struct Setting {
    pub text: Interpolation,
    /// `None` if the program chose it.
    pub span: Option<Span>,
}

/// `[tts]`: what a card says in Tabletop Simulator.
#[derive(Debug, Default)]
pub struct TtsText {
    pub name: Option<Setting>,
    /// When game.toml gives none, the table's rules text column, if it has one.
    pub description: Option<Setting>,
    pub tags: Vec<Setting>,
    pub gm_notes: Option<Setting>,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub copies: u32,
    /// Index into `Game::tables`.
    pub table: usize,
    /// The row as a spreadsheet numbers it.
    pub row: usize,
    /// One for each heading of its table.
    pub cells: Arc<[String]>,
}

#[derive(Clone, Debug)]
pub struct Deck {
    /// Unique in the game, and safe in a `Memo`.
    pub id: String,
    pub name: String,
    /// (index into `Game::cards`, copies), from the top.
    pub cards: Vec<(usize, u32)>,
    /// How many of this deck the game has.
    pub count: u32,
    /// The deck list that it came from.
    pub list: Option<Location>,
}

impl Game {
    /// Finds what GAME names on the command line: a folder, a name under `cards/`, an embedded game or a bare table.
    pub fn find(_name: &str) -> Result<Location> {
        todo!()
    }

    /// Every game under `cards/`, or the embedded ones where there is no `cards/`.
    pub fn find_all() -> Result<Vec<Location>> {
        todo!()
    }

    /// Reads a game folder, a game.toml or a bare card table.
    pub fn open(_location: &Location) -> Result<Self> {
        todo!()
    }

    /// The column of the card's table with this heading, whatever its case and spacing.
    pub fn column(&self, _card: &Card, _heading: &str) -> Option<usize> {
        todo!()
    }

    /// The card's cell under this heading.
    pub fn cell<'a>(&self, card: &'a Card, heading: &str) -> Option<&'a str> {
        self.column(card, heading).map(|column| card.cells[column].as_str())
    }

    /// The card's cell in that column, or its row.
    pub fn place(&self, _card: &Card, _column: Option<usize>) -> Place {
        todo!()
    }

    /// What expressions see for `cards[index]`: its cells, `glossary`, and `cw` with `index` (from 1, in its table),
    /// `total`, `id`, `name`, `copies`, `game` (its name) and `low_ink`.
    pub fn scope(&self, _index: usize, _low_ink: bool) -> Scope {
        todo!()
    }

    /// Places an expression's fault: at the cell to blame and via `written`, or else at `written`; with the card.
    pub fn explain(&self, _card: &Card, _fault: Fault, _written: Option<&Span>) -> Diagnostic {
        todo!()
    }
}
