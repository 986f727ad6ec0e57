//! Finds the row of headings, below any titles, or finds that there is none.

use std::collections::{HashMap, HashSet};

use super::grid::RawRow;
use super::vocabulary::{Meaning, is_figure, is_picture, meaning};

/// How far down a header may be.
const SEARCHED_ROWS: usize = 40;

/// The index of the header among `rows`.
pub fn find(rows: &[RawRow]) -> Option<usize> {
    let top = &rows[..rows.len().min(SEARCHED_ROWS)];
    let mut widths: Vec<usize> = top.iter().map(|row| row.filled().count()).collect();
    widths.sort_unstable();
    let usual_width = *widths.get(widths.len() * 3 / 4)?;
    let is_wide = |row: &RawRow| row.filled().count() * 2 > usual_width;
    let first_wide = top.iter().position(is_wide)?;
    let mut best = (first_wide, evidence(&top[first_wide]));
    for (index, row) in top.iter().enumerate() {
        let is_wider = row.filled().count() > top[best.0].filled().count();
        // A card may well be called "Attack": it takes more than that to pass over a full row, or to be a short header.
        let is_convincing = |found: usize| found >= 4 || found >= 3 && (index < best.0 || is_wider);
        if best.1 >= 5 && index > best.0 + 5 {
            break;
        }
        let found = evidence(row);
        if found > best.1 && is_convincing(found) && (index < best.0 || !holds_data(row)) {
            best = (index, found);
        }
    }
    let (index, found) = best;
    let is_card = found < 3 && continues_below(&top[index], &top[index + 1..], found > 0);
    (!is_card).then_some(index)
}

/// How much a row looks like headings: 1 for each known one, and 3 for a name or a count.
pub fn evidence(row: &RawRow) -> usize {
    let known: HashSet<_> = row.filled().take(200).filter_map(|cell| Some((meaning(cell)?.0, cell))).collect();
    known.iter().map(|(meaning, _)| if matches!(meaning, Meaning::Name | Meaning::Copies) { 3 } else { 1 }).sum()
}

fn holds_data(row: &RawRow) -> bool {
    row.filled().any(is_picture) || row.filled().filter(|cell| is_figure(cell)).count() * 3 >= row.filled().count()
}

/// Whether `row` is of a kind with the rows below it, and so is a card too.
fn continues_below(row: &RawRow, below: &[RawRow], has_known_heading: bool) -> bool {
    let (mut alike, mut unlike) = (0, 0);
    for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).take(200) {
        let others = || below.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        let mostly = |test: fn(&str) -> bool| others().filter(|cell| test(cell)).count() * 2 > others().count();
        let is_sentence = |cell: &str| cell.contains(' ') && cell.ends_with(['.', '!', '?']) || cell.ends_with('。');
        for test in [is_figure, is_picture, is_sentence].into_iter().filter(|test| mostly(*test)) {
            *(if test(cell) { &mut alike } else { &mut unlike }) += 1;
        }
    }
    alike > unlike && !(has_known_heading && unlike > 0)
}

/// A heading for each of `columns`. One that is empty is `Column 7`, and the second `Cost` is `Cost 2`.
pub fn headings(header: Option<&RawRow>, columns: &[usize]) -> Vec<String> {
    let typed =
        |column: usize| header.map_or("", |row| row.cell(column)).split_whitespace().collect::<Vec<_>>().join(" ");
    let typed: Vec<String> = columns.iter().map(|&column| typed(column)).collect();
    let reserved: HashSet<String> = typed.iter().map(|heading| heading.to_lowercase()).collect();
    let mut counts = HashMap::new();
    let unique = |(heading, column): (String, &usize)| {
        let heading = if heading.is_empty() { format!("Column {}", column + 1) } else { heading };
        let count = counts.entry(heading.to_lowercase()).or_insert(0);
        loop {
            *count += 1;
            let numbered = format!("{heading} {count}");
            match *count {
                1 => return heading,
                _ if !reserved.contains(&numbered.to_lowercase()) => return numbered,
                _ => {}
            }
        }
    };
    typed.into_iter().zip(columns).map(unique).collect()
}
