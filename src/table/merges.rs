//! Cells that are merged over several rows.

use std::sync::Arc;

use super::grid::{Budget, Merge, RawRow, Worksheet};
use super::roles::Keys;
use super::{Fallible, Row};

/// Makes one row of a header that is two rows tall, where some headings span both and others sit under a group's.
/// Gives its new index.
pub fn join_header(sheet: &mut Worksheet, index: usize) -> usize {
    let number = sheet.rows[index].number;
    let spanning = |top: &RawRow, bottom: &RawRow| {
        let spans = |merge: &Merge| (merge.first_row, merge.last_row) == (top.number, bottom.number);
        sheet.merges.iter().any(|merge| spans(merge) && !top.cell(merge.column).is_empty())
    };
    let pairs = sheet.rows.array_windows().enumerate().take(index + 1);
    let mut pairs = pairs.filter(|(_, [top, bottom])| top.number == number || bottom.number == number);
    let Some((top, _)) = pairs.find(|(_, [top, bottom])| spanning(top, bottom)) else { return index };
    let above = sheet.rows.remove(top).cells;
    let cells = &mut sheet.rows[top].cells;
    cells.resize(cells.len().max(above.len()), String::new());
    cells.iter_mut().zip(above).filter(|(cell, _)| cell.is_empty()).for_each(|(cell, above)| *cell = above);
    top
}

/// Gives each row that a merged cell covers its text. `columns` are the sheet's columns that the rows have.
///
/// Names and ids are left alone, and a row with no name gets no copies: a card that takes two rows is still one card.
pub fn fill_down(rows: &mut [Row], merges: &[Merge], columns: &[usize], keys: &Keys) -> Fallible<()> {
    let left_alone = [keys.id, keys.name];
    let mut budget = Budget::default();
    for merge in merges {
        let column = columns.binary_search(&merge.column).ok().filter(|column| !left_alone.contains(&Some(*column)));
        let top = rows.binary_search_by_key(&merge.first_row, |row| row.number).ok();
        let Some((column, top)) = column.zip(top) else { continue };
        let (source, number) = (rows[top].cells.clone(), rows[top].numbers.get(&column).copied());
        let formatted = rows[top].formatted.get(&column).cloned();
        for row in rows[top + 1..].iter_mut().take_while(|row| row.number <= merge.last_row) {
            budget.spend(1, source[column].len())?;
            if keys.is_named(row) || keys.copies != Some(column) {
                Arc::make_mut(&mut row.cells)[column].clone_from(&source[column]);
                row.formatted.extend(formatted.clone().map(|marked| (column, marked)));
                row.numbers.remove(&column);
                row.numbers.extend(number.map(|number| (column, number)));
            }
        }
    }
    Ok(())
}
