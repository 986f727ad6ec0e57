//! Raw cells as a file holds them, and the limits on how many there may be.

use std::borrow::Cow;

use super::{Fallible, Numbers};
use crate::diagnostic::Diagnostic;
use crate::files::MB;
use crate::markup::formatted::{self, Formatted};

pub const LARGEST_TABLE: u64 = 100 * MB;
pub const MOST_CARDS: usize = 100_000;
/// Leaves room for rows that turn out not to be cards.
pub const MOST_ROWS: usize = MOST_CARDS + MOST_CARDS / 2;
pub const MOST_COLUMNS: usize = 16_384;
const MOST_CELLS: usize = 4_000_000;
/// What a sheet counts as, in cells.
pub const SHEET_COST: usize = 100;

#[derive(Debug, Default)]
pub struct Worksheet {
    /// Empty in a format that has no sheets.
    pub name: String,
    pub hidden: bool,
    pub kind: Kind,
    /// Without the blank ones.
    pub rows: Vec<RawRow>,
    pub merges: Vec<Merge>,
    /// The row of each formula that was saved without its result.
    pub uncalculated: Vec<usize>,
}

/// A cell that covers several rows. Only its first column counts, so that a title stays one cell.
#[derive(Clone, Copy, Debug)]
pub struct Merge {
    pub column: usize,
    pub first_row: usize,
    pub last_row: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Cells,
    /// Text in which a stray separator makes a row too long.
    Delimited,
    /// Records with keys, which are in the first row.
    Keyed,
}

/// A workbook's cell.
#[derive(Default)]
pub struct Cell<'a> {
    /// As the sheet shows it, with a [mark](formatted::mark) where its font changes.
    pub text: Cow<'a, str>,
    /// The number that it stores, if the text is not simply that number.
    pub number: Option<f64>,
    /// The mark of its own font, if it has one.
    pub font: Option<char>,
}

impl<'a, T: Into<Cow<'a, str>>> From<T> for Cell<'a> {
    fn from(text: T) -> Self {
        Self { text: text.into(), number: None, font: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct RawRow {
    pub number: usize,
    /// Trimmed.
    pub cells: Vec<String>,
    pub numbers: Numbers,
    pub formatted: Formatted,
}

impl RawRow {
    pub fn new(number: usize, cells: Vec<String>) -> Self {
        Self { number, cells, ..Self::default() }
    }

    pub fn put(&mut self, column: usize, cell: &Cell, budget: &mut Budget) -> Fallible<()> {
        if let Some(number) = cell.number {
            budget.spend(usize::from(trim(&cell.text).is_empty()), 0)?;
            self.numbers.insert(column, number);
        }
        let plain = formatted::mark(false, false);
        let font = cell.font.unwrap_or(plain);
        if font == plain && (cell.text.is_ascii() || !cell.text.contains(formatted::is_mark)) {
            return budget.place(&mut self.cells, column, &cell.text);
        }
        budget.place(&mut self.cells, column, &cell.text.replace(formatted::is_mark, ""))?;
        let Some(marked) = formatted::tidied(&cell.text, font, self.cell(column)) else { return Ok(()) };
        budget.spend(0, marked.len()).map(|()| _ = self.formatted.insert(column, marked))
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

impl Worksheet {
    pub fn new(name: &str, budget: &mut Budget) -> Fallible<Self> {
        budget.spend(SHEET_COST, name.len()).map(|()| Self { name: name.to_owned(), ..Self::default() })
    }

    pub fn merge(&mut self, merge: Merge, budget: &mut Budget) -> Fallible<()> {
        if merge.last_row <= merge.first_row {
            return Ok(());
        }
        budget.spend(1, 0).map(|()| self.merges.push(merge))
    }

    pub fn note_formula_without_value(&mut self, row: usize, budget: &mut Budget) -> Fallible<()> {
        budget.spend(1, 0).map(|()| self.uncalculated.push(row))
    }

    /// Adds a row whose cells have been paid for, unless it is blank.
    pub fn push(&mut self, row: RawRow) -> Fallible<()> {
        if row.cells.iter().all(String::is_empty) {
            return Ok(());
        }
        if self.rows.len() >= MOST_ROWS {
            return Err(too_many_cards());
        }
        self.rows.push(row);
        Ok(())
    }
}

/// Counts what a file unpacks to, so that it is refused before the memory is spent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub cells: usize,
    pub bytes: usize,
}

impl Budget {
    pub fn spend(&mut self, cells: usize, bytes: usize) -> Fallible<()> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes as u64 > LARGEST_TABLE {
            return Err(too_large());
        }
        if self.cells > MOST_CELLS {
            let message = "the table is over the limit of 4,000,000 cells (100,000 cards of 40 columns)";
            return Err(Diagnostic::limit(message).hint("delete the rows, columns and sheets that are not cards"));
        }
        Ok(())
    }

    /// Puts `text` in a row's column, and pays for it and for the empty cells before it.
    pub fn place(&mut self, cells: &mut Vec<String>, column: usize, text: &str) -> Fallible<()> {
        let text = trim(text);
        if text.is_empty() {
            return Ok(());
        }
        if column >= MOST_COLUMNS {
            return Err(too_many_columns());
        }
        self.spend((column + 1).saturating_sub(cells.len()), text.len())?;
        if cells.len() <= column {
            cells.resize(column + 1, String::new());
        }
        cells[column] = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() };
        Ok(())
    }
}

/// Drops the spaces round a cell, the invisible ones too.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'))
}

pub fn too_many_cards() -> Diagnostic {
    Diagnostic::limit("the table is over the limit of 100,000 cards").hint("split it into several games")
}

pub fn too_many_columns() -> Diagnostic {
    Diagnostic::limit("the table is over the limit of 16,384 columns").hint("keep a card to a row")
}

pub fn too_large() -> Diagnostic {
    Diagnostic::limit("unpacked, the table is over the limit of 100 MB").hint("keep only the cards in this file")
}
