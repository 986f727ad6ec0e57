//! Workbooks, read as their cells are shown: `51%` and `007` are numbers with a format, which general readers drop.

mod dates;
mod format_code;
mod formats;
mod numbers;
mod ods;
mod package;
mod xls;
mod xls_records;
mod xlsx;
mod xml;

use std::collections::BTreeMap;
use std::fmt::Display;

use super::Fallible;
use super::grid::{Budget, Cell, MOST_ROWS, RawRow, Worksheet, too_many_cards, trim};
use crate::diagnostic::Diagnostic;
use package::Package;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// Goes by the content, since files get the wrong extension. `None` if this is not a workbook.
///
/// Sheets other than `wanted` may be left empty.
pub fn read(extension: &str, bytes: &[u8], wanted: Option<&str>) -> Option<Fallible<Vec<Worksheet>>> {
    let budget = &mut Budget::default();
    if bytes.starts_with(ZIP) {
        Some(Package::open(bytes).and_then(|package| read_package(package, wanted, budget)))
    } else if bytes.starts_with(COMPOUND_FILE) {
        Some(xls::read(bytes, budget))
    } else if extension == "fods" {
        Some(ods::read(&String::from_utf8_lossy(bytes), budget))
    } else {
        // Some programs export tab-separated text as .xls.
        let is_text = extension == "xls" && bytes.iter().take(4096).any(|byte| b"\t,;<".contains(byte));
        let is_expected = matches!(extension, "xlsx" | "xlsm" | "ods" | "xls") && !is_text;
        is_expected.then(|| Err(broken(format!("it does not begin as an .{extension} file does"))))
    }
}

fn read_package(mut package: Package, wanted: Option<&str>, budget: &mut Budget) -> Fallible<Vec<Worksheet>> {
    if let Some(sheets) = xlsx::read(&mut package, wanted, budget)? {
        return Ok(sheets);
    }
    if package.text("META-INF/manifest.xml")?.is_some_and(|manifest| manifest.contains("encryption-data")) {
        return Err(protected());
    }
    let content = package.text("content.xml")?.ok_or_else(|| {
        Diagnostic::error("this is a zip archive, but not an xlsx or ods workbook")
            .hint("export the cards as xlsx, ods or CSV")
    })?;
    ods::read(&content, budget)
}

fn broken(cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("the workbook is broken: {cause}"))
        .hint("open it in a spreadsheet program and save it again, as xlsx, ods or CSV")
}

fn protected() -> Diagnostic {
    Diagnostic::error("the workbook is protected by a password").hint("save a copy without the password")
}

/// Gathers cells that may come in any order.
#[derive(Default)]
struct Cells(BTreeMap<usize, RawRow>);

impl Cells {
    /// `row` counts from 1 and `column` from 0.
    fn put(&mut self, row: usize, column: usize, cell: &Cell, budget: &mut Budget) -> Fallible<()> {
        if trim(&cell.text).is_empty() && cell.number.is_none() {
            return Ok(());
        }
        self.0.entry(row).or_insert_with(|| RawRow::new(row, Vec::new())).put(column, cell, budget)?;
        if self.0.len() > MOST_ROWS { Err(too_many_cards()) } else { Ok(()) }
    }

    fn into_rows(self) -> Vec<RawRow> {
        self.0.into_values().filter(|row| !row.cells.is_empty()).collect()
    }
}
