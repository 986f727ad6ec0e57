//! A game as its designer wrote it: game.toml, card tables and decks, parsed and validated.

mod bleed;
pub mod card_names;
pub mod deck_limits;
pub mod deck_list;
mod decks;
mod dice;
mod find;
mod fingerprint;
mod format;
mod glossary;
mod ids;
mod kinds;
mod languages;
mod limit_settings;
mod links;
pub mod notation;
mod open;
mod packs;
mod print_settings;
mod public_columns;
mod recall;
mod replace;
mod restore;
mod scope;
mod script;
mod settings;
mod tables;
mod translated;
pub mod tts_table;
pub mod written;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::digest::Digest;
use crate::document::Span;
use crate::expr::{Fault, Headings, Interpolation, Piece, Value};
use crate::files::Location;
use crate::markup::formatted::Formatted;
use crate::markup::{self, Inline, Keyword, Shorthand};
use crate::packs::Pack;
use crate::table::{Numbers, Options, Roles, heading_key, stored};
use crate::units::Size;

pub use find::{GAME_FILE, LOCK_FILE};
pub use ids::UniqueNames;
pub use kinds::{Container, Kind, Shape, Word};
pub use languages::asked_languages;
pub use links::{Link, links};
pub use open::{OpenOptions, id_from};
pub use print_settings::PrintSettings;
pub use restore::OldCard;
pub use scope::{cell_expression, size_values};
pub use script::{ScriptText, USUAL_SCRIPT};
pub use settings::schema;
pub use translated::{Subject, Translated, quoted};

/// In a game's tables, and again in its decks.
pub const MOST_COPIES: u64 = 100_000;
/// Of one expression, over all the cards.
const MOST_FAULTS: usize = 100;

#[derive(Debug)]
pub struct Game {
    /// Safe as a file name.
    pub id: String,
    pub name: String,
    /// The game's folder; for a bare table, the table's.
    pub folder: Location,
    /// game.toml; `None` for a bare table.
    pub file: Option<Location>,
    /// The `rules` key.
    pub rules: Option<written::Written<String>>,
    /// In a game that is recalled from a mark: its script as it was then.
    pub marked_script: Option<ScriptText>,
    pub tables: Vec<CardTable>,
    /// Of every table, in order.
    pub cards: Vec<Card>,
    /// After `split-by`; never empty of cards.
    pub decks: Vec<Deck>,
    /// `[deck-limits]`, as it was written.
    pub limit_settings: Option<limit_settings::LimitSettings>,
    pub packs: Vec<Pack>,
    pub replace: Vec<Shorthand>,
    /// Old id to new id.
    pub renamed: BTreeMap<String, String>,
    /// The keywords, and then the terms of `[glossary]`.
    pub terms: Vec<glossary::Term>,
    /// Each form of each keyword, in the language that the game is open in.
    pub keywords: Vec<Keyword>,
    pub languages: languages::Languages,
    pub tts: TtsText,
    /// The headings that `public-columns` lists.
    pub public_columns: Vec<String>,
    pub switched_on: SwitchedOn,
    /// `[print]`, as it was written.
    pub print: PrintSettings,
    /// `[table]`, as it was written.
    pub tts_table: tts_table::TtsTable,
    /// Takes every link to a picture to be unfetched, so that a layout tells of them all.
    pub ignores_pulled: bool,
    /// Notes and warnings from reading it.
    pub notes: Diagnostics,
    shared: scope::Shared,
    /// Of game.toml's text, as it was read.
    settings_hash: Option<Digest>,
}

/// The markup that some template reads. Laying the cards out notes it, so that their tooltips can read it too.
#[derive(Debug, Default)]
pub struct SwitchedOn {
    pub tags: OnceLock<()>,
    pub cell_format: OnceLock<()>,
}

impl SwitchedOn {
    pub fn get(&self) -> [bool; 2] {
        [&self.tags, &self.cell_format].map(|switch| switch.get().is_some())
    }
}

/// One `[[cards]]` entry.
#[derive(Debug)]
pub struct CardTable {
    pub file: Location,
    pub headings: Vec<String>,
    pub kind: Kind,
    pub shape: Shape,
    /// Turned already, if the orientation is landscape.
    pub size: Size,
    /// A template's name, or a picture (a finished face). `None`: the generic template.
    pub template: Option<Setting>,
    /// A template's name, or a picture. `None`: the generic back.
    pub back: Option<Setting>,
    /// A box's other panels.
    pub side: Option<Setting>,
    pub top: Option<Setting>,
    /// How much bleed finished pictures have of their own, in points (`picture-bleed`).
    pub picture_bleed: f64,
    /// `picture-bleed`, if it holds an expression.
    pub bleed_of_card: Option<Setting>,
    pub roles: Roles,
    /// The options that read the file in the same way without guessing.
    pub chosen: Options,
    /// The file's name in messages, with the sheet's where there is a choice.
    label: String,
    heading_keys: Vec<String>,
    /// By row, of the rows that have bold or italic cells.
    formatted: BTreeMap<usize, Formatted>,
    scope_headings: Arc<Headings>,
    /// `cw.roles`.
    role_headings: Value,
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

#[derive(Clone, Debug, Default)]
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
    pub numbers: Numbers,
}

impl Card {
    /// What to read a number from: the cell's stored number in plain digits, or else its text.
    pub fn stored(&self, column: usize) -> Cow<'_, str> {
        stored(&self.cells, &self.numbers, column)
    }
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
    pub container: Option<Container>,
    /// The heading of `split-by`, if that made it.
    pub split_by: Option<String>,
    /// The deck list that it came from.
    pub list: Option<Location>,
    /// Where it was written, if it is a player's deck and so under `[deck-limits]`.
    pub limited: Option<Span>,
}

impl Deck {
    /// Of a card that it has so many `copies` of, how many a new table has. An infinite bag holds one.
    pub fn laid_copies(&self, copies: u32) -> u32 {
        if self.container == Some(Container::InfiniteBag) { copies.min(1) } else { copies }
    }
}

impl CardTable {
    /// That of its sheet, or else of its file.
    pub fn name(&self) -> String {
        self.chosen.sheet.clone().unwrap_or_else(|| self.file.stem())
    }

    /// The column with this heading, whatever its case and spacing.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|own| own == heading).or_else(|| {
            let key = heading_key(heading);
            self.heading_keys.iter().position(|own| *own == key)
        })
    }
}

impl Game {
    pub fn kind(&self, card: usize) -> Kind {
        self.tables[self.cards[card].table].kind
    }

    /// The card's cell under this heading, if its table has one.
    pub fn cell<'a>(&self, card: &'a Card, heading: &str) -> Option<&'a str> {
        Some(&card.cells[self.column(card, heading)?])
    }

    /// The column of the card's table with this heading, whatever its case and spacing.
    pub fn column(&self, card: &Card, heading: &str) -> Option<usize> {
        self.tables[card.table].column(heading)
    }

    /// Those of the card's cells that a workbook has in bold or italic, if any.
    pub fn formatted(&self, card: &Card) -> Option<&Formatted> {
        self.tables[card.table].formatted.get(&card.row)
    }

    /// A text with its markup read as the cards read it. They must have been laid out.
    pub fn marked_up(&self, pieces: Vec<Piece>) -> Vec<Inline> {
        match self.switched_on.tags.get() {
            Some(()) => markup::parse_with_tags(pieces, &self.replace),
            None => markup::parse(&pieces, &self.replace),
        }
    }

    /// The card's cell in that column, or its row.
    pub fn place(&self, card: &Card, column: Option<usize>) -> Place {
        let table = &self.tables[card.table];
        Place {
            column: column.and_then(|column| table.headings.get(column)).cloned(),
            ..Place::line(&table.label, card.row)
        }
    }

    /// Places an expression's fault: at the cell to blame and via `written`, or else at `written`; with the card.
    pub fn explain(&self, card: &Card, fault: Fault, written: Option<&Span>) -> Diagnostic {
        let diagnostic = fault.diagnostic.card(&card.id);
        match (fault.column, written) {
            (None, Some(span)) => diagnostic.at(span.place()),
            (column, Some(span)) => diagnostic.at(self.place(card, column)).via(span.place()),
            (column, None) => diagnostic.at(self.place(card, column)),
        }
    }
}

/// Whatever their letter case, and the spaces round them.
pub fn is_same(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

fn too_many_copies() -> Diagnostic {
    Diagnostic::limit("the game is over the limit of 100,000 copies").hint("check the numbers of copies and of decks")
}
