//! Puts a game together again from what a mark remembers: enough for its rules, and not for drawing it.

use super::decks::plain_deck;
use super::format::Format;
use super::settings::{GameSettings, TableSettings};
use super::{Card, Deck, Game, Kind};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::Location;
use crate::table::{Numbers, Table};

impl Game {
    /// A game in the same folder, with no tables, cards or decks.
    pub fn emptied(&self) -> Self {
        Self::without_cards(&self.folder, self.file.clone(), &GameSettings::default(), &mut Diagnostics::default())
    }

    /// Adds a card from its (id, name, copies, kind) and its (heading, text) cells. `source` names it in messages.
    pub fn recall_card(
        &mut self,
        source: &str,
        (id, name, copies, kind): (&str, &str, u32, Kind),
        cells: Vec<(String, String)>,
    ) {
        let (headings, cells): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        if self.tables.last().is_none_or(|table| table.headings != headings || table.kind != kind) {
            let (rows, roles, chosen, warnings) = Default::default();
            let table =
                Table { headings, rows, roles, chosen, summary: Diagnostic::note(""), is_plain: true, warnings };
            let faults = &mut Diagnostics::default();
            let mut format = Format::of_game(&GameSettings::default(), faults);
            format.kind = kind;
            self.add_table(Location::disk(source), table, &TableSettings::default(), format, faults);
        }
        let (table, row) = (self.tables.len() - 1, self.cards.len() + 1);
        let (id, name, numbers) = (id.to_owned(), name.to_owned(), Numbers::new());
        self.cards.push(Card { id, name, copies, table, row, cells: cells.into(), numbers });
    }

    /// Puts copies of the card that was added last into the deck with this id.
    pub fn recall_copies(&mut self, id: &str, copies: u32) {
        let listed = (self.cards.len().saturating_sub(1), copies);
        match self.decks.iter_mut().find(|deck| deck.id == id) {
            Some(deck) => deck.cards.push(listed),
            None => self.decks.push(Deck { id: id.to_owned(), ..plain_deck(id.to_owned(), vec![listed]) }),
        }
    }
}
