//! Puts the rows of an earlier version in place of a game's own, so that they can be drawn.

use std::collections::BTreeMap;

use super::glossary::{Term, Wording};
use super::{Card, Game};
use crate::markup::formatted::{Formatted, is_mark};

pub struct OldCard {
    pub id: String,
    pub name: String,
    pub copies: u32,
    /// The index of the game's own card that it has become.
    pub successor: Option<usize>,
    /// By heading: the cell in the source and in the game's language, each with any marks of bold and italic.
    pub cells: Vec<(String, [String; 2])>,
    /// Its copies, by the deck's id.
    pub decks: BTreeMap<String, u64>,
}

impl Game {
    /// `terms` is the glossary as players read it then.
    pub fn restore(&mut self, cards: Vec<OldCard>, terms: &BTreeMap<String, String>) {
        let tables: Vec<usize> = cards.iter().map(|card| self.table_for(card)).collect();
        for (card, &table) in cards.iter().zip(&tables) {
            for (heading, _) in &card.cells {
                if self.tables[table].column(heading).is_none() {
                    self.add_column(table, heading);
                }
            }
        }
        let own = std::mem::take(&mut self.cards);
        let own_marks: Vec<_> = self.tables.iter_mut().map(|table| std::mem::take(&mut table.formatted)).collect();
        self.decks.clear();
        for (row, (old, table)) in (1..).zip(cards.into_iter().zip(tables)) {
            let (cells, mut formatted) = self.cells_of(&old, table);
            let OldCard { id, name, copies, .. } = old;
            let mut card = Card { id, name, copies, table, row, cells: cells.into(), ..Card::default() };
            // What a workbook knows of a cell beyond its text is likely the same, if the text is.
            if let Some(own) = old.successor.map(|index| &own[index]) {
                let is_same = |column: &usize| own.cells[*column] == card.cells[*column];
                card.numbers = own.numbers.iter().filter(|it| is_same(it.0)).map(|(at, it)| (*at, *it)).collect();
                for (column, marked) in own_marks[table].get(&own.row).into_iter().flatten().filter(|it| is_same(it.0))
                {
                    formatted.entry(*column).or_insert_with(|| marked.clone());
                }
            }
            self.tables[table].formatted.extend((!formatted.is_empty()).then_some((row, formatted)));
            self.cards.push(card);
            for (deck, &copies) in &old.decks {
                self.recall_copies(deck, u32::try_from(copies).unwrap_or(u32::MAX));
            }
        }
        terms.iter().for_each(|(name, text)| self.restore_term(name, text));
        self.share_values();
        self.number_by_deck();
    }

    fn table_for(&self, card: &OldCard) -> usize {
        let shared = |table: &usize| card.cells.iter().filter(|it| self.tables[*table].column(&it.0).is_some()).count();
        let most_alike = || (0..self.tables.len()).rev().max_by_key(shared).unwrap_or(0);
        card.successor.map_or_else(most_alike, |index| self.cards[index].table)
    }

    fn cells_of(&self, card: &OldCard, table: usize) -> (Vec<String>, Formatted) {
        let mut cells = vec![String::new(); self.tables[table].headings.len()];
        for (heading, [source, shown]) in &card.cells {
            let Some(column) = self.tables[table].column(heading) else { continue };
            cells[column].clone_from(source);
            if let Some(own) = self.languages.tables.get(table).and_then(|it| it.columns.get(&column)) {
                cells[*own].clone_from(shown);
            }
        }
        let formatted = cells.iter().cloned().enumerate().filter(|(_, cell)| cell.contains(is_mark)).collect();
        (cells.iter().map(|cell| cell.replace(is_mark, "")).collect(), formatted)
    }

    fn restore_term(&mut self, name: &str, text: &str) {
        let index = self.terms.iter().position(|term| term.name() == name).unwrap_or_else(|| {
            let source = Wording { forms: vec![name.to_owned()], text: text.to_owned(), ..Wording::default() };
            self.terms.push(Term { source, ..Term::default() });
            self.terms.len() - 1
        });
        text.clone_into(&mut self.terms[index].wording_mut(self.languages.translation()).text);
    }
}
