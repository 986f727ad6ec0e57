//! Tells the rows that are cards from those that are not, and reads their number of copies.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::roles::Keys;
use super::vocabulary::{Meaning, heading_key, hints, is_figure, meaning};
use super::{Fallible, Findings, Row};
use crate::diagnostic::{Diagnostic, counted};
use crate::expr::is_spreadsheet_error;

const TOTALS: [&str; 12] = [
    "total",
    "totals",
    "sum",
    "grandtotal",
    "totalcards",
    "subtotal",
    "summe",
    "gesamt",
    "suma",
    "razem",
    "итого",
    "合計",
];

pub fn keep_cards(rows: &mut Vec<Row>, headings: &[String], keys: &Keys, findings: &mut Findings) {
    let last = rows.iter().rfind(|row| keys.is_named(row)).map(|row| row.number);
    let blank_cards = blank_cards(rows, headings, keys);
    let mut skip = |what: &str, is_skipped: &mut dyn FnMut(&Row) -> bool| {
        let skipped: Vec<usize> = rows.extract_if(.., |row| is_skipped(row)).map(|row| row.number).collect();
        if !skipped.is_empty() {
            findings.remarks.push(format!("skipped {} {what} ({})", counted(skipped.len(), "row"), ranges(&skipped)));
        }
    };
    skip("with no name", &mut |row| !keys.is_named(row) && blank_cards.binary_search(&row.number).is_err());
    skip("repeating the header", &mut |row| headings.len() > 1 && *row.cells == *headings);
    let mut above = Above::default();
    skip("of totals", &mut |row| above.is_summed_by(row, keys, Some(row.number) == last));
    if !blank_cards.is_empty() {
        let count = counted(blank_cards.len(), "row");
        findings
            .remarks
            .push(format!("took {count} with copies and a type for blank cards ({})", ranges(&blank_cards)));
    }
}

/// The numbers of the rows that have copies and a type, but no name: cards to write on.
///
/// A row that adds up the cards of its type, or all of them, looks the same and is not one.
fn blank_cards(rows: &[Row], headings: &[String], keys: &Keys) -> Vec<usize> {
    let Some(copies) = keys.copies.filter(|_| !rows.iter().all(|row| keys.is_named(row))) else { return Vec::new() };
    let is_type =
        |heading: &str| meaning(heading).map(|it| it.0).or_else(|| hints(heading).next()) == Some(Meaning::Type);
    let types: Vec<usize> = (0..headings.len()).filter(|&column| is_type(&headings[column])).collect();
    let (mut all, mut of_type, mut found) = (Above::default(), HashMap::<&str, Above>::new(), Vec::new());
    for row in rows {
        let kind = types.iter().map(|&column| row.cells[column].as_str()).find(|cell| !cell.is_empty()).unwrap_or("");
        let cell = row.stored(copies);
        let Ok(count) = parse_copies(&cell) else { continue };
        let groups = [&mut all, of_type.entry(kind).or_default()];
        if keys.is_named(row) {
            groups.into_iter().for_each(|above| above.add(count));
        } else if !kind.is_empty() && !cell.is_empty() && count > 0 {
            let is_sum = groups.iter().any(|above| above.cards >= 3 && above.copies == count);
            found.extend((!is_sum && !TOTALS.contains(&heading_key(kind).as_str())).then_some(row.number));
        }
    }
    found
}

/// The cards above a row.
#[derive(Default)]
struct Above {
    cards: u64,
    /// As a spreadsheet adds them up, with empty cells as 0.
    copies: u64,
}

impl Above {
    fn add(&mut self, copies: u64) {
        self.cards += 1;
        self.copies = self.copies.saturating_add(copies);
    }

    /// A row of totals holds figures and at most a label. Any other row is counted in.
    fn is_summed_by(&mut self, row: &Row, keys: &Keys, is_last: bool) -> bool {
        let cell = keys.copies.map(|column| row.stored(column)).filter(|cell| !cell.is_empty());
        let copies = cell.and_then(|cell| parse_copies(&cell).ok());
        let is_sum = copies == Some(self.copies);
        let filled = || row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let mut words = filled().filter(|(column, cell)| !is_figure(cell) && !is_figure(&row.stored(*column)));
        let is_total = self.cards >= 2
            && match (words.next(), words.next()) {
                (Some((_, label)), None) if is_sum || is_last && filled().count() > 1 => {
                    TOTALS.contains(&heading_key(label).as_str())
                }
                (None, _) => is_sum && row.cells.len() > 1 && filled().count() == 1,
                _ => false,
            };
        if !is_total {
            self.add(copies.unwrap_or(0));
        }
        is_total
    }
}

/// `3, 7-9`, cut short if there are many.
fn ranges(numbers: &[usize]) -> String {
    const SHOWN: usize = 6;
    let mut runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let mut shown: Vec<String> = runs.by_ref().take(SHOWN).collect();
    shown.extend(runs.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

/// Empty means 1. `3.0`, `3x` and `x3` are 3; a number too large to hold is `u64::MAX`. The fault has no place.
pub fn parse_copies(cell: &str) -> Fallible<u64> {
    if let Ok(copies) = if cell.is_empty() { Ok(1) } else { cell.parse() } {
        return Ok(copies);
    }
    let plain: String = cell.chars().take(400).nfkc().collect();
    let plain = plain.trim_matches(['x', 'X', '×', ' ', '\'']);
    let (whole, fraction) = plain.split_once(['.', ',']).unwrap_or((plain, ""));
    // "1.000" is one in some countries and a thousand in others.
    let is_whole = fraction.len() != 3 && fraction.bytes().all(|byte| byte == b'0');
    if is_whole && !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(whole.parse().unwrap_or(u64::MAX));
    }
    let why = match plain.replace(',', ".").parse::<f64>() {
        _ if is_spreadsheet_error(cell) => "is a formula's error",
        Ok(number) if number < 0.0 => "is negative",
        Ok(number) if plain.contains(['e', 'E']) && number.fract() == 0.0 => return Ok(number as u64),
        Ok(_) if fraction.len() == 3 => "may or may not have a thousands separator",
        Ok(number) if number.is_finite() => "is not a whole number",
        _ => "is not a number",
    };
    let shown: String = cell.chars().take(40).collect();
    Err(Diagnostic::error(format!("the number of copies, \"{shown}\", {why}")).hint(
        "write a whole number in digits (empty is 1, and 0 leaves the card out), or choose another --copies-column",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_are_whole_numbers_however_written() {
        for (cell, copies) in [("", 1), ("0", 0), ("007", 7), ("3.0", 3), ("3,00", 3), ("x3", 3), ("３", 3)] {
            assert_eq!(parse_copies(cell), Ok(copies), "{cell}");
        }
        for cell in ["two", "-1", "2.5", "1,000", "#REF!", "x", "NaN", "inf"] {
            assert!(parse_copies(cell).unwrap_err().message.contains(cell));
        }
    }
}
