//! A die is six rows that follow each other, and comes and goes as one.

use std::collections::HashSet;
use std::ops::Range;

use super::{Card, Game, Kind};
use crate::diagnostic::{Diagnostic, Diagnostics, counted};

const FACES: usize = 6;
/// The heading of the column that names the die which a row is a face of.
const DIE_COLUMN: &str = "die";

impl Game {
    /// The indices of all faces of the die that has this one.
    pub fn faces(&self, face: usize) -> Range<usize> {
        let start = self.cards.partition_point(|card| card.table < self.cards[face].table);
        let first = face - (face - start) % FACES;
        first..(first + FACES).min(self.cards.len())
    }

    /// Whether the row is a piece by itself, or the first face of a die, which stands for the whole die.
    pub fn stands_for_piece(&self, card: usize) -> bool {
        self.kind(card).is_piece() && (self.kind(card) != Kind::Die || self.faces(card).start == card)
    }

    /// As players read it.
    pub fn die_name(&self, face: usize) -> String {
        let first = &self.cards[self.faces(face).start];
        let named =
            self.column(first, DIE_COLUMN).map(|column| self.shown_cell(first, column)).filter(|name| !name.is_empty());
        named.unwrap_or_else(|| self.translated(&self.tables[first.table].name()).into_owned().into()).into_owned()
    }

    /// Checks the last table, and gives all faces of a die the most copies that one of them has.
    pub(super) fn make_dice(&mut self, faults: &mut Diagnostics) {
        let table = self.tables.len() - 1;
        let start = self.cards.partition_point(|card| card.table < table);
        let column = self.tables[table].column(DIE_COLUMN);
        let name = |card: &Card| column.map_or(String::new(), |column| card.cells[column].clone());
        let mut dice: Vec<(&Card, usize)> = Vec::new();
        for card in &self.cards[start..] {
            match dice.last_mut() {
                Some((first, rows))
                    if name(card).is_empty() || name(card).to_lowercase() == name(first).to_lowercase() =>
                {
                    *rows += 1
                }
                _ => dice.push((card, 1)),
            }
        }
        for (first, rows) in dice.into_iter().filter(|(_, rows)| rows % FACES != 0) {
            let which = if name(first).is_empty() { "this table".to_owned() } else { format!("\"{}\"", name(first)) };
            let fault = Diagnostic::error(format!("a die has six faces, and {which} has {}", counted(rows, "row")));
            let hint = "give each die 6 rows, one after another: a face that it has twice is two rows";
            faults.push(fault.at(self.place(first, column)).hint(hint));
        }
        for faces in self.cards[start..].chunks_mut(FACES) {
            let copies = faces.iter().map(|face| face.copies).max().unwrap_or(0);
            faces.iter_mut().for_each(|face| face.copies = copies);
        }
    }

    /// `cards` with all faces of each die that it has a face of, and with no box.
    pub(super) fn with_whole_dice(&self, cards: Vec<(usize, u32)>) -> Vec<(usize, u32)> {
        let (mut whole, mut seen) = (Vec::with_capacity(cards.len()), HashSet::new());
        for (card, copies) in cards {
            match self.kind(card) {
                Kind::Die if seen.insert(self.faces(card)) => whole.extend(self.faces(card).map(|face| (face, copies))),
                Kind::Die | Kind::Box => {}
                _ => whole.push((card, copies)),
            }
        }
        whole
    }
}
