//! OpenDocument spreadsheets, which keep each cell's text as it is shown.

use std::collections::HashSet;
use std::mem::take;

use super::numbers::{self, general};
use super::xml::{self, Element, Step};
use crate::expr::is_spreadsheet_error;
use crate::table::Fallible;
use crate::table::grid::{Budget, MOST_ROWS, Merge, RawRow, Worksheet, too_many_cards, trim};

pub fn read(content: &str, budget: &mut Budget) -> Fallible<Vec<Worksheet>> {
    let mut reader = Reader::default();
    xml::walk(content, &mut |step| reader.read(step, budget))?;
    Ok(reader.sheets)
}

#[derive(Default)]
struct Reader {
    sheets: Vec<Worksheet>,
    sheet: Worksheet,
    style: String,
    hidden_styles: HashSet<String>,
    /// How many rows lie above this one.
    rows_above: usize,
    row: RawRow,
    row_repeats: usize,
    column: usize,
    cell: Cell,
    /// How deep the walk is in a comment or a drawing, whose text is not the cell's.
    aside: usize,
}

#[derive(Default)]
struct Cell {
    text: String,
    /// What a program stored, perhaps without any text.
    value: String,
    is_number: bool,
    has_formula: bool,
    repeats: usize,
    paragraphs: usize,
    is_in_paragraph: bool,
}

impl Reader {
    fn read(&mut self, step: Step, budget: &mut Budget) -> Fallible<()> {
        match step {
            Step::Open(..) if self.aside > 0 => self.aside += 1,
            Step::Close(_) if self.aside > 0 => self.aside -= 1,
            _ if self.aside > 0 => {}
            Step::Open("annotation" | "frame" | "shapes" | "custom-shape" | "tracked-changes" | "dde-links", _) => {
                self.aside = 1;
            }
            Step::Open("style", style) => self.style = style.text("name"),
            Step::Open("table-properties", it) if it.text("display") == "false" => {
                self.hidden_styles.insert(take(&mut self.style));
            }
            Step::Open("table", table) => {
                let hidden = self.hidden_styles.contains(&table.text("style-name"));
                self.sheet = Worksheet { hidden, ..Worksheet::new(&table.text("name"), budget)? };
                self.rows_above = 0;
            }
            Step::Close("table") => self.sheets.push(take(&mut self.sheet)),
            Step::Open("table-row", row) => (self.row_repeats, self.column) = (count(row, "number-rows-repeated"), 0),
            Step::Close("table-row") => self.close_row(budget)?,
            Step::Open("table-cell" | "covered-table-cell", cell) => self.open_cell(cell, budget)?,
            Step::Close("table-cell") => self.close_cell(budget)?,
            Step::Close("covered-table-cell") => self.column = self.column.saturating_add(self.cell.repeats),
            step => self.cell.read(step, budget)?,
        }
        Ok(())
    }

    fn open_cell(&mut self, cell: Element, budget: &mut Budget) -> Fallible<()> {
        let kind = cell.text("value-type");
        let value = cell.get("value").or_else(|| cell.get(&format!("{kind}-value"))).unwrap_or_default().into_owned();
        self.cell = Cell {
            value,
            is_number: matches!(&*kind, "float" | "percentage" | "currency"),
            has_formula: cell.get("formula").is_some(),
            repeats: count(cell, "number-columns-repeated"),
            ..Cell::default()
        };
        let last_row = self.rows_above.saturating_add(count(cell, "number-rows-spanned"));
        self.sheet.merge(Merge { column: self.column, first_row: self.rows_above.saturating_add(1), last_row }, budget)
    }

    fn close_cell(&mut self, budget: &mut Budget) -> Fallible<()> {
        let Cell { mut text, value, is_number, has_formula, repeats, paragraphs, .. } = take(&mut self.cell);
        if has_formula && paragraphs == 0 && value.is_empty() && is_number {
            self.sheet.note_formula_without_value(self.rows_above.saturating_add(1), budget)?;
        }
        let number = value.parse().ok().filter(|_| is_number && !is_spreadsheet_error(&text));
        // A program that knows nothing of formats writes the bare value, such as 3.0, or no text at all.
        if paragraphs == 0 || text == value {
            text = number.map_or(value, general);
        }
        let cell = match number {
            Some(number) => numbers::cell(text, number),
            None => text.into(),
        };
        let columns = self.column..self.column.saturating_add(repeats);
        self.column = columns.end;
        if trim(&cell.text).is_empty() && cell.number.is_none() {
            return Ok(());
        }
        columns.into_iter().try_for_each(|column| self.row.put(column, &cell, budget))
    }

    fn close_row(&mut self, budget: &mut Budget) -> Fallible<()> {
        let (row, above) = (take(&mut self.row), self.rows_above);
        self.rows_above = above.saturating_add(self.row_repeats);
        if row.cells.is_empty() {
            return Ok(());
        }
        if self.row_repeats > MOST_ROWS {
            return Err(too_many_cards());
        }
        let (more, bytes) = (self.row_repeats.saturating_sub(1), row.cells.iter().map(String::len).sum::<usize>());
        budget.spend(row.cells.len().max(row.numbers.len()).saturating_mul(more), bytes.saturating_mul(more))?;
        (above..self.rows_above).try_for_each(|index| self.sheet.push(RawRow { number: index + 1, ..row.clone() }))
    }
}

impl Cell {
    fn read(&mut self, step: Step, budget: &mut Budget) -> Fallible<()> {
        match step {
            Step::Open("p" | "h", _) => {
                self.text.extend((self.paragraphs > 0).then_some('\n'));
                self.paragraphs += 1;
                self.is_in_paragraph = true;
            }
            Step::Close("p" | "h") => self.is_in_paragraph = false,
            Step::Open("s", spaces) => {
                budget.spend(0, count(spaces, "c"))?;
                self.text += &" ".repeat(count(spaces, "c"));
            }
            Step::Open("tab", _) => self.text.push('\t'),
            Step::Open("line-break", _) => self.text.push('\n'),
            Step::Text(text) if self.is_in_paragraph => self.text += text,
            _ => {}
        }
        Ok(())
    }
}

fn count(element: Element, name: &str) -> usize {
    element.get(name).map_or(1, |count| count.parse().unwrap_or(usize::MAX).max(1))
}
