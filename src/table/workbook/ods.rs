//! OpenDocument spreadsheets, which keep each cell's text as it is shown.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use super::numbers::{self, general};
use super::xml::{self, Element, Step};
use crate::expr::is_spreadsheet_error;
use crate::markup::formatted;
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
    /// What each style says of bold and of italic.
    fonts: HashMap<String, [Option<bool>; 2]>,
    /// The styles of cells that name none, each with the column that its stretch ends before.
    column_styles: Vec<(usize, String)>,
    row_style: Option<String>,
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
    /// Bold and italic: the cell's own, and then those of the spans that are open.
    fonts: Vec<[bool; 2]>,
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
            Step::Close("style") => self.style.clear(),
            Step::Open("table-properties", it) if it.text("display") == "false" => {
                self.hidden_styles.insert(take(&mut self.style));
            }
            Step::Open("text-properties", it) => {
                let bold = it
                    .get("font-weight")
                    .map(|weight| weight == "bold" || weight.parse().is_ok_and(|it: u32| it >= 600));
                let font = [bold, it.get("font-style").map(|slant| slant != "normal")];
                budget.spend(1, 0).map(|()| self.fonts.insert(self.style.clone(), font))?;
            }
            Step::Open("table-column", column) => {
                let before = self.column_styles.last().map_or(0, |(end, _)| *end);
                let end = before.saturating_add(count(column, "number-columns-repeated"));
                budget.spend(1, 0).map(|()| self.column_styles.push((end, column.text("default-cell-style-name"))))?;
            }
            Step::Open("span", span) => {
                self.open_font(&span.text("style-name"));
                self.cell.mark_font();
            }
            Step::Close("span") => {
                self.cell.fonts.pop();
                self.cell.mark_font();
            }
            Step::Open("table", table) => {
                self.column_styles.clear();
                let hidden = self.hidden_styles.contains(&table.text("style-name"));
                self.sheet = Worksheet { hidden, ..Worksheet::new(&table.text("name"), budget)? };
                self.rows_above = 0;
            }
            Step::Close("table") => self.sheets.push(take(&mut self.sheet)),
            Step::Open("table-row", row) => {
                (self.row_repeats, self.column) = (count(row, "number-rows-repeated"), 0);
                self.row_style = row.get("default-cell-style-name").map(Into::into);
            }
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
        let of_column = self.column_styles.get(self.column_styles.partition_point(|(end, _)| *end <= self.column));
        let usual = || self.row_style.clone().or(of_column.map(|(_, style)| style.clone())).unwrap_or_default();
        self.open_font(&cell.get("style-name").map_or_else(usual, Into::into));
        let last_row = self.rows_above.saturating_add(count(cell, "number-rows-spanned"));
        self.sheet.merge(Merge { column: self.column, first_row: self.rows_above.saturating_add(1), last_row }, budget)
    }

    fn open_font(&mut self, style: &str) {
        let outer = self.cell.fonts.last().copied().unwrap_or_default();
        let own = self.fonts.get(style).filter(|_| !style.is_empty()).copied().unwrap_or_default();
        self.cell.fonts.push([own[0].unwrap_or(outer[0]), own[1].unwrap_or(outer[1])]);
    }

    fn close_cell(&mut self, budget: &mut Budget) -> Fallible<()> {
        let Cell { mut text, value, is_number, has_formula, repeats, paragraphs, fonts, .. } = take(&mut self.cell);
        if has_formula && paragraphs == 0 && value.is_empty() && is_number {
            self.sheet.note_formula_without_value(self.rows_above.saturating_add(1), budget)?;
        }
        let number = value.parse().ok().filter(|_| is_number && !is_spreadsheet_error(&text));
        // A program that knows nothing of formats writes the bare value, such as 3.0, or no text at all.
        if paragraphs == 0 || text == value {
            text = number.map_or(value, general);
        }
        let mut cell = match number {
            Some(number) => numbers::cell(text, number),
            None => text.into(),
        };
        cell.font = fonts.first().map(|&[bold, italic]| formatted::mark(bold, italic));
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
        let more = self.row_repeats.saturating_sub(1);
        let bytes: usize = row.cells.iter().chain(row.formatted.values()).map(String::len).sum();
        budget.spend(row.cells.len().max(row.numbers.len()).saturating_mul(more), bytes.saturating_mul(more))?;
        (above..self.rows_above).try_for_each(|index| self.sheet.push(RawRow { number: index + 1, ..row.clone() }))
    }
}

impl Cell {
    fn mark_font(&mut self) {
        let font = self.fonts.last().filter(|_| self.is_in_paragraph && !self.is_number);
        self.text.extend(font.map(|&[bold, italic]| formatted::mark(bold, italic)));
    }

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
