//! Adds a `[[cards]]` entry's table and cards to a game.

use std::sync::Arc;

use super::open::{chosen_setting, setting};
use super::scope::{cell_expression, role_headings};
use super::settings::{GameSettings, TableSettings};
use super::written::{Scalar, Written};
use super::{Card, CardTable, Game, MOST_COPIES, too_many_copies};
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::expr::{Headings, Interpolation};
use crate::files::Location;
use crate::table::{MOST_CARDS, Roles, Row, Table, heading_key, parse_copies};
use crate::units::{INCH, POKER, Size, parse_points};

/// The shape of cards, which a table takes from its game unless it has its own.
#[derive(Clone, Copy)]
pub struct Format {
    size: Size,
    is_landscape: Option<bool>,
    picture_bleed: f64,
}

impl Format {
    pub fn of_game(game: &GameSettings, faults: &mut Diagnostics) -> Self {
        let usual = Self { size: POKER, is_landscape: None, picture_bleed: 0.0 };
        usual.with(&game.size, &game.orientation, &game.picture_bleed, faults)
    }

    pub fn of_table(self, table: &TableSettings, faults: &mut Diagnostics) -> Self {
        self.with(&table.size, &table.orientation, &table.picture_bleed, faults)
    }

    fn with(
        self,
        size: &Option<Written<String>>,
        orientation: &Option<Written<String>>,
        bleed: &Option<Written<Scalar>>,
        faults: &mut Diagnostics,
    ) -> Self {
        let size = size.as_ref().and_then(|size| faults.keep(size.parse_with(|text| Size::parse_card(text))));
        let is_landscape =
            orientation.as_ref().and_then(|word| faults.keep(word.parse_with(|word| is_landscape(word))));
        let bleed = bleed.as_ref().filter(|bleed| !Interpolation::is_needed(&bleed.0));
        let bleed = bleed.and_then(|bleed| faults.keep(bleed.parse_with(|text| parse_bleed(&text.0))));
        Self {
            size: size.unwrap_or(self.size),
            is_landscape: is_landscape.or(self.is_landscape),
            picture_bleed: bleed.unwrap_or(self.picture_bleed),
        }
    }

    fn turned_size(self) -> Size {
        if self.is_landscape == Some(!self.size.is_landscape()) { self.size.turned() } else { self.size }
    }
}

fn is_landscape(word: &str) -> Result<bool, Diagnostic> {
    match word.trim().to_lowercase().as_str() {
        "landscape" => Ok(true),
        "portrait" => Ok(false),
        _ => {
            Err(Diagnostic::error(format!("\"{word}\" is not an orientation")).suggest(word, ["portrait", "landscape"]))
        }
    }
}

pub(super) fn parse_bleed(text: &str) -> Result<f64, Diagnostic> {
    let fault = || Diagnostic::error(format!("a picture cannot have {text} of bleed")).hint("the limits are 0 and 1in");
    Some(parse_points(text)?).filter(|bleed| (0.0..=INCH).contains(bleed)).ok_or_else(fault)
}

/// `Text EN` beside `Text DE` is also `text`.
fn scope_headings(headings: &[String], roles: &Roles) -> Arc<Headings> {
    let mut spellings = Headings::new(headings);
    roles.languages.bare_headings.iter().for_each(|(column, bare)| spellings.add_alias(bare, *column));
    Arc::new(spellings)
}

impl Game {
    pub(super) fn add_table(
        &mut self,
        file: Location,
        table: Table,
        settings: &TableSettings,
        format: Format,
        faults: &mut Diagnostics,
    ) {
        let Table { headings, mut rows, roles, chosen, .. } = table;
        let picture_in =
            |column: Option<usize>| chosen_setting(&format!("{{{{ {} }}}}", cell_expression(&headings[column?])));
        let formatted = rows.iter_mut().filter(|row| !row.formatted.is_empty());
        self.tables.push(CardTable {
            label: chosen.label(&file),
            file,
            size: format.turned_size(),
            template: setting(settings.template.as_ref(), faults).or_else(|| picture_in(roles.face)),
            back: setting(settings.back.as_ref(), faults).or_else(|| picture_in(roles.back)),
            picture_bleed: format.picture_bleed,
            formatted: formatted.map(|row| (row.number, std::mem::take(&mut row.formatted))).collect(),
            bleed_of_card: None,
            heading_keys: headings.iter().map(|heading| heading_key(heading)).collect(),
            scope_headings: scope_headings(&headings, &roles),
            role_headings: role_headings(&roles, &headings),
            headings,
            roles,
            chosen,
        });
        self.add_cards(rows, faults);
    }

    /// Adds an empty column to a table, for the program to fill in, and gives its index.
    pub fn add_column(&mut self, table: usize, heading: &str) -> usize {
        for card in self.cards.iter_mut().filter(|card| card.table == table) {
            card.cells = card.cells.iter().cloned().chain([String::new()]).collect();
        }
        let table = &mut self.tables[table];
        table.headings.push(heading.to_owned());
        table.heading_keys.push(heading_key(heading));
        table.scope_headings = scope_headings(&table.headings, &table.roles);
        table.headings.len() - 1
    }

    fn add_cards(&mut self, rows: Vec<Row>, faults: &mut Diagnostics) {
        let table = self.tables.len() - 1;
        let CardTable { roles, label, .. } = &self.tables[table];
        if self.cards.len() + rows.len() > MOST_CARDS {
            let fault = Diagnostic::limit("the game is over the limit of 100,000 cards");
            return faults.push(fault.at(Place::file(label)).hint("split it into several games"));
        }
        let mut total: u64 = self.cards.iter().map(|card| u64::from(card.copies)).sum();
        self.cards.reserve(rows.len());
        for Row { number, cells, numbers, .. } in rows {
            let name = roles.title.map(|column| cells[column].clone()).unwrap_or_default();
            let mut card = Card { id: String::new(), name, copies: 0, table, row: number, cells, numbers };
            let copies = roles.keys.copies.map_or(Ok(1), |column| parse_copies(&card.stored(column)));
            let copies = copies.and_then(|copies| {
                let was_within = total <= MOST_COPIES;
                total = total.saturating_add(copies);
                if was_within && total > MOST_COPIES { Err(too_many_copies()) } else { Ok(copies.min(MOST_COPIES)) }
            });
            match copies {
                Ok(copies) => card.copies = copies as u32,
                Err(fault) => {
                    let card_name = Some(card.name.clone()).filter(|name| !name.is_empty());
                    faults.push(Diagnostic { card: card_name, ..fault.at(self.place(&card, roles.keys.copies)) });
                }
            }
            self.cards.push(card);
        }
    }
}
