//! A colour for each kind of card.

use std::collections::BTreeSet;

use crate::expr::is_spreadsheet_error;
use crate::table::Row;

/// Each with the words that call for it.
const PALETTE: [(&str, &str); 10] = [
    ("#3d6ea8", "blue water sea"),
    ("#b5443a", "red fire attack"),
    ("#3f8a55", "green nature forest"),
    ("#7a52a8", "purple arcane magic"),
    ("#c79a2e", "yellow gold light treasure"),
    ("#2a8f94", "teal ice air"),
    ("#cc6a2c", "orange"),
    ("#b8477f", "pink"),
    ("#8a6544", "brown earth"),
    ("#4f5663", "black dark shadow grey gray"),
];
/// Beyond this many, the values of a column are not kinds.
const MOST_KINDS: usize = 24;

/// (cell, colour) for each value of a column; `None` if it has too many.
///
/// A value's colour follows from its letters, so that it seldom changes when other cards do.
pub fn of_column(rows: &[&Row], column: usize, holds_colors: bool) -> Option<Vec<(String, String)>> {
    let mut kinds = BTreeSet::new();
    for cell in rows.iter().map(|row| row.cells[column].as_str()).filter(|cell| !cell.is_empty()) {
        if is_spreadsheet_error(cell) || kinds.insert(cell) && kinds.len() > MOST_KINDS && !holds_colors {
            return None;
        }
    }
    let named =
        |kind: &str| PALETTE.iter().position(|(_, words)| words.split(' ').any(|word| word.eq_ignore_ascii_case(kind)));
    let mut is_taken = [false; PALETTE.len()];
    kinds.iter().filter_map(|kind| named(kind)).for_each(|index| is_taken[index] = true);
    let mut color = |kind: &str| {
        let own = csscolorparser::parse(kind).ok().filter(|_| holds_colors && named(kind).is_none());
        own.map(|color| color.to_css_hex().to_string()).unwrap_or_else(|| {
            let start = kind.bytes().fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 65_521);
            let free =
                (start..start + PALETTE.len()).map(|index| index % PALETTE.len()).find(|&index| !is_taken[index]);
            let index = named(kind).or(free).unwrap_or(start % PALETTE.len());
            is_taken[index] = true;
            PALETTE[index].0.to_owned()
        })
    };
    Some(kinds.into_iter().map(|kind| (kind.to_owned(), color(kind))).collect())
}
