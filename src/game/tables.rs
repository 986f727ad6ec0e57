//! Adds a `[[cards]]` entry's table and cards to a game.

use std::sync::Arc;

use super::format::Format;
use super::open::{chosen_setting, setting};
use super::scope::{cell_expression, role_headings};
use super::settings::TableSettings;
use super::{Card, CardTable, Game, Kind, MOST_COPIES, too_many_copies};
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::expr::Headings;
use crate::files::Location;
use crate::table::{MOST_CARDS, Roles, Row, Table, heading_key, parse_copies};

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
            kind: format.kind,
            shape: format.shape,
            size: format.size,
            template: setting(settings.template.as_ref(), faults).or_else(|| picture_in(roles.face)),
            back: setting(settings.back.as_ref(), faults).or_else(|| picture_in(roles.back)),
            side: setting(settings.side.as_ref(), faults),
            top: setting(settings.top.as_ref(), faults),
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
        if format.kind == Kind::Die {
            self.make_dice(faults);
        }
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
