//! Excel's workbooks of 1997 to 2003.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use super::format_code::FormatCode;
use super::formats::Formats;
use super::xls_records::Record;
use super::{Cells, broken, protected};
use crate::diagnostic::Diagnostic;
use crate::markup::formatted;
use crate::table::Fallible;
use crate::table::grid::{Budget, Cell, Merge, Worksheet};

const BEGIN: u16 = 0x0809;
const END: u16 = 0x000a;
const PASSWORD: u16 = 0x002f;
const DATE_MODE: u16 = 0x0022;
const FORMAT: u16 = 0x041e;
const FONT: u16 = 0x0031;
const STYLE: u16 = 0x00e0;
const SHEET: u16 = 0x0085;
const SHARED_STRINGS: u16 = 0x00fc;
const SHARED_LABEL: u16 = 0x00fd;
const LABEL: u16 = 0x0204;
const RICH_LABEL: u16 = 0x00d6;
const NUMBER: u16 = 0x0203;
const PACKED_NUMBER: u16 = 0x027e;
const PACKED_NUMBERS: u16 = 0x00bd;
const TRUTH_OR_ERROR: u16 = 0x0205;
const FORMULA: u16 = 0x0006;
const FORMULA_TEXT: u16 = 0x0207;
const MERGES: u16 = 0x00e5;

pub fn read(bytes: &[u8], budget: &mut Budget) -> Fallible<Vec<Worksheet>> {
    let stream = workbook_stream(bytes)?;
    let mut book = Book::default();
    let mut rest = stream.as_slice();
    // Each sheet lies between a BEGIN and an END, and so does each chart inside it.
    let (mut depth, mut current) = (0usize, None);
    while depth > 0 || Record::first_of(rest).is_ok_and(|record| record.kind == BEGIN) {
        let offset = stream.len() - rest.len();
        let mut record = Record::first_of(rest)?;
        match (record.kind, depth, current) {
            (BEGIN, 0, _) => (depth, current) = (1, book.sheet_at.remove(&offset)),
            (BEGIN, ..) => depth += 1,
            (END, ..) => depth -= 1,
            (_, 1, Some(sheet)) => book.read_cells(&mut record, sheet, budget)?,
            (_, 1, None) => book.read_globals(&mut record)?,
            _ => {}
        }
        rest = record.after;
    }
    if !book.sheet_at.is_empty() {
        return Err(broken("a sheet is missing"));
    }
    Ok(book.sheets.into_iter().map(|(sheet, cells)| Worksheet { rows: cells.into_rows(), ..sheet }).collect())
}

fn workbook_stream(bytes: &[u8]) -> Fallible<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(broken)?;
    if file.exists("EncryptedPackage") || file.exists("EncryptionInfo") {
        return Err(protected());
    }
    if !file.exists("Workbook") {
        let fault = Diagnostic::error("this is not a workbook, or it is older than Excel 97");
        return Err(fault.hint("open it in a spreadsheet program and save it as xlsx"));
    }
    let mut stream = Vec::new();
    file.open_stream("Workbook")
        .and_then(|part| part.take(bytes.len() as u64).read_to_end(&mut stream))
        .map_err(broken)?;
    Ok(stream)
}

#[derive(Default)]
struct Book {
    sheets: Vec<(Worksheet, Cells)>,
    /// The sheets not yet read, by where they begin in the stream.
    sheet_at: HashMap<usize, usize>,
    strings: Vec<String>,
    formats: Formats,
    /// The row, column and style of the last cell. A formula's text comes in a record of its own.
    last: (usize, usize, usize),
    overhead: Budget,
}

impl Book {
    fn read_globals(&mut self, record: &mut Record) -> Fallible<()> {
        match record.kind {
            PASSWORD => return Err(protected()),
            DATE_MODE => self.formats.is_1904 = record.u16()? == 1,
            FORMAT => drop(self.formats.codes.insert(record.u16()? as u32, FormatCode::parse(&record.string()?))),
            FONT => {
                const BOLD: usize = 600;
                let (_height, flags, _color, weight) = (record.u16()?, record.u16()?, record.u16()?, record.u16()?);
                // No font has the index 4.
                let places = if self.formats.fonts.len() == 4 { 2 } else { 1 };
                self.formats.fonts.extend(std::iter::repeat_n(formatted::mark(weight >= BOLD, flags & 2 != 0), places));
            }
            STYLE => self.formats.styles.push((record.u16()?, record.u16()? as u32)),
            SHEET => {
                self.sheet_at.insert(record.u32()?, self.sheets.len());
                let [visibility, _, length] = record.bytes()?;
                let sheet = Worksheet::new(&record.string_of(length.into(), &[])?, &mut self.overhead)?;
                self.sheets.push((Worksheet { hidden: visibility & 3 != 0, ..sheet }, Cells::default()));
            }
            SHARED_STRINGS => {
                let (_uses, count) = (record.u32()?, record.u32()?);
                self.overhead.spend(count, 0)?;
                for _ in 0..count {
                    let length = record.u16()?;
                    self.strings.push(record.string_of(length, &self.formats.fonts)?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_cells(&mut self, record: &mut Record, sheet: usize, budget: &mut Budget) -> Fallible<()> {
        let ((sheet, cells), formats) = (&mut self.sheets[sheet], &self.formats);
        let mut put = |(row, column, style), cell| cells.put(row, column, &formats.in_font(cell, style), budget);
        match record.kind {
            FORMULA_TEXT => put(self.last, formats.text(record.string()?, self.last.2)),
            MERGES => (0..record.u16()?).try_for_each(|_| {
                let (first_row, last_row, column, _) =
                    (record.u16()? + 1, record.u16()? + 1, record.u16()?, record.u16()?);
                sheet.merge(Merge { column, first_row, last_row }, budget)
            }),
            PACKED_NUMBERS => {
                let (row, first) = (record.u16()? + 1, record.u16()?);
                (first..first + record.left() / 6).try_for_each(|column| {
                    let style = record.u16()?;
                    put((row, column, style), formats.number(record.packed_number()?, style))
                })
            }
            SHARED_LABEL | LABEL | RICH_LABEL | NUMBER | PACKED_NUMBER | TRUTH_OR_ERROR | FORMULA => {
                self.last = (record.u16()? + 1, record.u16()?, record.u16()?);
                put(self.last, cell(record, self.last.2, &self.strings, formats)?)
            }
            _ => Ok(()),
        }
    }
}

fn cell<'a>(record: &mut Record, style: usize, strings: &'a [String], formats: &Formats) -> Fallible<Cell<'a>> {
    let truth_or_error = |value: u8, is_error: bool| match is_error {
        true => error_text(value).into(),
        false => formats.truth(value != 0, style),
    };
    Ok(match record.kind {
        SHARED_LABEL => formats.text(strings.get(record.u32()?).ok_or_else(|| broken("a text is missing"))?, style),
        LABEL | RICH_LABEL => formats.text(record.string()?, style),
        PACKED_NUMBER => formats.number(record.packed_number()?, style),
        TRUTH_OR_ERROR => record.bytes().map(|[value, is_error]| truth_or_error(value, is_error != 0))?,
        _ => match record.bytes::<8>()? {
            [kind @ (1 | 2), _, value, .., 0xff, 0xff] => truth_or_error(value, kind == 2),
            [.., 0xff, 0xff] => Cell::default(),
            number => formats.number(f64::from_le_bytes(number), style),
        },
    })
}

fn error_text(code: u8) -> &'static str {
    match code {
        0x00 => "#NULL!",
        0x07 => "#DIV/0!",
        0x0f => "#VALUE!",
        0x17 => "#REF!",
        0x1d => "#NAME?",
        0x24 => "#NUM!",
        _ => "#N/A",
    }
}
