//! Excel's workbooks since 2007.

use std::collections::HashMap;

use super::format_code::FormatCode;
use super::formats::Formats;
use super::package::Package;
use super::xml::{self, Element, Step};
use super::{Cells, broken};
use crate::markup::formatted;
use crate::table::grid::{Budget, Merge, SHEET_COST, Worksheet};
use crate::table::{Fallible, options};

/// As in `<c><v>1</v></c>`.
const TAGS_IN_A_CELL: usize = 4;

/// `None` if the archive is of another kind.
pub fn read(package: &mut Package, wanted: Option<&str>, budget: &mut Budget) -> Fallible<Option<Vec<Worksheet>>> {
    let mut book = Book::default();
    let (mut sheets, mut links, mut targets) = (Vec::new(), Vec::new(), HashMap::new());
    // The lists that describe a workbook have a budget of their own.
    let mut overhead = Budget::default();
    let mut walk = |path: &str, visit: &mut dyn FnMut(Step)| {
        xml::walk(&package.text(path)?.unwrap_or_default(), &mut |step| {
            overhead.spend(cost(&step), 0).map(|()| visit(step))
        })
    };
    walk("_rels/.rels", &mut |step| note_link(step, "", &mut targets))?;
    let main = targets.remove("officeDocument").filter(|path| path.to_lowercase().ends_with(".xml"));
    let main = main.as_deref().unwrap_or("xl/workbook.xml");
    walk(main, &mut |step| match step {
        Step::Open("sheet", sheet) => {
            let hidden = sheet.get("state").is_some_and(|state| state != "visible");
            sheets.push(Worksheet { name: sheet.text("name"), hidden, ..Worksheet::default() });
            links.push(sheet.text("id"));
        }
        Step::Open("workbookPr", it) => book.formats.is_1904 |= matches!(&*it.text("date1904"), "1" | "true"),
        _ => {}
    })?;
    if sheets.is_empty() {
        return Ok(None);
    }
    let (folder, name) = main.rsplit_once('/').unwrap_or(("", main));
    targets.clear();
    walk(&format!("{folder}/_rels/{name}.rels"), &mut |step| note_link(step, folder, &mut targets))?;
    let part = |kind: &str| targets.get(kind).cloned().unwrap_or_else(|| format!("{folder}/{kind}.xml"));
    let mut list = String::new();
    walk(&part("styles"), &mut |step| book.read_style(step, &mut list))?;
    let mut text = RichText::default();
    walk(&part("sharedStrings"), &mut |step| match step {
        Step::Close("si") => book.strings.push(text.take()),
        step => text.read(&step),
    })?;
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let only = wanted.map(|choice| options::pick(choice, &names));
    let mut unread = Vec::new();
    for (index, sheet) in
        sheets.iter_mut().enumerate().filter(|(index, _)| only.is_none_or(|only| only == Some(*index)))
    {
        let content = targets.get(&links[index]).map(|path| package.text(path)).transpose()?.flatten();
        let content = content.ok_or_else(|| broken(format!("the sheet \"{}\" is missing", sheet.name)))?;
        unread.push((sheet, content));
    }
    // Counting tags refuses far too many cells at once, where reading up to the limit takes seconds.
    let tags: usize = unread.iter().map(|(_, content)| memchr::memchr_iter(b'<', content.as_bytes()).count()).sum();
    Budget::default().spend(tags / TAGS_IN_A_CELL, 0)?;
    for (sheet, content) in unread {
        let mut reader = SheetReader { book: &book, sheet, budget, cells: Cells::default(), cell: Cell::default() };
        xml::walk(&content, &mut |step| reader.read(step))?;
        sheet.rows = reader.cells.into_rows();
    }
    Ok(Some(sheets))
}

/// Keeps the path that a link from a part in `folder` leads to, under the link's id and under its kind.
fn note_link(step: Step, folder: &str, targets: &mut HashMap<String, String>) {
    if let Step::Open("Relationship", link) = step {
        let target = link.text("Target").replace('\\', "/");
        let path = if target.starts_with('/') { target } else { format!("{folder}/{target}") };
        targets.insert(link.text("Type").rsplit('/').next().unwrap_or("").to_owned(), path.clone());
        targets.insert(link.text("Id"), path);
    }
}

/// What keeping an element takes, in cells.
fn cost(step: &Step) -> usize {
    match step {
        Step::Open("sheet" | "Relationship" | "numFmt", _) => SHEET_COST,
        Step::Open("si" | "xf" | "font", _) => 1,
        _ => 0,
    }
}

#[derive(Default)]
struct Book {
    strings: Vec<String>,
    formats: Formats,
    font: Font,
}

/// A font, while it is being read.
#[derive(Default)]
struct Font {
    bold: bool,
    italic: bool,
}

impl Font {
    fn read(&mut self, step: &Step) {
        if let Step::Open(name @ ("b" | "i"), element) = step {
            let is_on = !matches!(&*element.text("val"), "0" | "false");
            *(if *name == "b" { &mut self.bold } else { &mut self.italic }) = is_on;
        }
    }

    fn take_mark(&mut self) -> char {
        let Self { bold, italic } = std::mem::take(self);
        formatted::mark(bold, italic)
    }
}

impl Book {
    /// `list` is the list of the style sheet that the walk is in.
    fn read_style(&mut self, step: Step, list: &mut String) {
        match step {
            Step::Open(name @ ("numFmts" | "fonts" | "cellXfs"), _) => name.clone_into(list),
            Step::Close("numFmts" | "fonts" | "cellXfs") => list.clear(),
            Step::Open("numFmt", format) if list == "numFmts" => {
                let code = FormatCode::parse(&format.text("formatCode"));
                self.formats.codes.insert(format.parse("numFmtId").unwrap_or(u32::MAX), code);
            }
            Step::Open("xf", style) if list == "cellXfs" => {
                self.formats.styles.push((style.parse("fontId").unwrap_or(0), style.parse("numFmtId").unwrap_or(0)));
            }
            Step::Close("font") if list == "fonts" => self.formats.fonts.push(self.font.take_mark()),
            step if list == "fonts" => self.font.read(&step),
            _ => {}
        }
    }
}

/// Joins the runs of a cell, without the readings that Japanese Excel keeps beside them.
#[derive(Default)]
struct RichText {
    text: String,
    is_in_text: bool,
    is_in_reading: bool,
    font: Font,
}

impl RichText {
    fn read(&mut self, step: &Step) {
        match step {
            Step::Open("t" | "v", _) | Step::Close("t" | "v") => self.is_in_text = matches!(step, Step::Open(..)),
            Step::Open("rPh", _) | Step::Close("rPh") => self.is_in_reading = matches!(step, Step::Open(..)),
            Step::Text(text) if self.is_in_text && !self.is_in_reading => self.text += text,
            Step::Close("rPr") => self.text.push(self.font.take_mark()),
            Step::Close("r") => self.text.push(formatted::AS_THE_CELL),
            step => self.font.read(step),
        }
    }

    /// Excel writes a character that XML cannot hold as `_x000D_`, and the `_` of a typed `_x000D_` as `_x005F_`.
    ///
    /// Other programs escape nothing, so what would be a letter stays as it is: `tile_x1024_y0.png`.
    fn take(&mut self) -> String {
        let (mut text, mut rest) = (String::new(), self.text.as_str());
        while let Some((before, after)) = rest.split_once("_x") {
            let code = after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
            let escaped = code.and_then(char::from_u32).filter(|c| c.is_control() || matches!(c, '_' | ' '));
            text += before;
            text.push(escaped.unwrap_or('_'));
            rest = &rest[before.len() + if escaped.is_some() { 7 } else { 1 }..];
        }
        text += rest;
        self.text.clear();
        text
    }
}

#[derive(Default)]
struct Cell {
    row: usize,
    /// From 1.
    column: usize,
    kind: String,
    style: usize,
    formula: Option<String>,
    is_in_formula: bool,
    value: RichText,
}

struct SheetReader<'a> {
    book: &'a Book,
    sheet: &'a mut Worksheet,
    budget: &'a mut Budget,
    cells: Cells,
    cell: Cell,
}

impl SheetReader<'_> {
    fn read(&mut self, step: Step) -> Fallible<()> {
        match step {
            Step::Open("row", row) => {
                self.cell.row = row.parse("r").unwrap_or(self.cell.row.saturating_add(1));
                self.cell.column = 0;
            }
            Step::Open("c", cell) => self.open_cell(cell),
            Step::Open("f", _) => (self.cell.formula, self.cell.is_in_formula) = (Some(String::new()), true),
            Step::Close("f") => self.cell.is_in_formula = false,
            Step::Text(text) if self.cell.is_in_formula => self.cell.formula.get_or_insert_default().push_str(text),
            Step::Close("c") => self.close_cell()?,
            Step::Open("mergeCell", merge) => {
                let range = merge.text("ref");
                if let Some((first, last)) = range.split_once(':').and_then(|(a, b)| address(a).zip(address(b))) {
                    self.sheet
                        .merge(Merge { column: first.1 - 1, first_row: first.0, last_row: last.0 }, self.budget)?;
                }
            }
            step => self.cell.value.read(&step),
        }
        Ok(())
    }

    fn open_cell(&mut self, element: Element) {
        let cell = &mut self.cell;
        (cell.row, cell.column) =
            element.get("r").and_then(|name| address(&name)).unwrap_or((cell.row, cell.column + 1));
        cell.kind.replace_range(.., &element.get("t").unwrap_or_default());
        cell.style = element.parse("s").unwrap_or(0);
        (cell.formula, cell.is_in_formula) = (None, false);
    }

    fn close_cell(&mut self) -> Fallible<()> {
        let Cell { row, column, style, .. } = self.cell;
        let formula = self.cell.formula.take();
        let link = formula.as_deref().and_then(pictured_link);
        let value = self.cell.value.take();
        let Book { strings, formats, .. } = self.book;
        let cell = match (self.cell.kind.as_str(), value.trim()) {
            _ if link.is_some() => link.unwrap_or_default().into(),
            ("" | "n", "") if formula.is_some() => return self.sheet.note_formula_without_value(row, self.budget),
            (_, "") => return Ok(()),
            ("s", index) => {
                let text = index.parse().ok().and_then(|index: usize| strings.get(index));
                formats.text(text.ok_or_else(|| broken(format!("a text of row {row} is missing")))?, style)
            }
            ("b", truth) => formats.truth(!matches!(truth, "0" | "false"), style),
            ("d", date) => formats.iso_date(date, style),
            ("e", error) => error.into(),
            ("" | "n", number) => number.parse().map_or(number.into(), |number| formats.number(number, style)),
            (_, text) => formats.text(text, style),
        };
        self.cells.put(row, column.saturating_sub(1), &formats.in_font(cell, style), self.budget)
    }
}

/// The link in `IMAGE("link")`, which shows a picture in its cell and has no text as its result.
fn pictured_link(formula: &str) -> Option<&str> {
    let (name, arguments) = formula.trim_start_matches("_xlfn.").split_once('(')?;
    let (link, rest) = arguments.trim_start().strip_prefix('"')?.split_once('"')?;
    (name.eq_ignore_ascii_case("IMAGE") && rest.trim_start().starts_with([',', ')'])).then_some(link)
}

/// `B3` is row 3 and column 2.
fn address(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) =
        name.split_at(name.find(|c: char| !c.is_ascii_uppercase()).filter(|at| (1..=4).contains(at))?);
    Some((digits.parse().ok()?, letters.bytes().fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1)))
}
