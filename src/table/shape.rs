//! Turns a sheet's raw cells into a table of cards.

use super::grid::{Budget, Kind, MOST_CARDS, RawRow, Worksheet, too_many_cards};
use super::roles::Keys;
use super::{Fallible, Findings, Roles, Row, Table, at_line, header, merges, rows};
use crate::diagnostic::{Diagnostic, Result, counted};

pub fn into_table(mut sheet: Worksheet, mut findings: Findings) -> Result<Table> {
    let header = take_header(&mut sheet, &mut findings)?;
    if let Some(header) = header.as_ref().filter(|_| sheet.kind == Kind::Delimited) {
        warn_of_long_rows(header, &sheet.rows, &mut findings);
    }
    warn_of_formulas(&sheet.uncalculated, &mut findings);
    let columns = used_columns(header.as_ref(), &sheet.rows);
    Budget::default().spend(columns.len() * sheet.rows.len().min(MOST_CARDS), 0)?;
    let headings = header::headings(header.as_ref(), &columns);
    let narrowed = |mut row: RawRow| {
        let cells = columns.iter().map(|&column| row.cells.get_mut(column).map(std::mem::take).unwrap_or_default());
        let numbers = row.numbers.iter().filter_map(|(column, &it)| Some((columns.binary_search(column).ok()?, it)));
        let formatted =
            row.formatted.into_iter().filter_map(|(column, it)| Some((columns.binary_search(&column).ok()?, it)));
        Row { number: row.number, cells: cells.collect(), numbers: numbers.collect(), formatted: formatted.collect() }
    };
    let mut rows: Vec<Row> = sheet.rows.into_iter().map(narrowed).collect();
    let own = own_columns(&columns, &rows);
    let keys = Keys::choose(&headings, own, &columns, &rows, &mut findings)?;
    merges::fill_down(&mut rows, &sheet.merges, &columns, &keys)?;
    rows::keep_cards(&mut rows, &headings, &keys, &mut findings);
    if rows.len() > MOST_CARDS {
        return Err(too_many_cards().into());
    }
    if rows.is_empty() {
        return Err(no_cards(header.as_ref(), &findings).into());
    }
    if sheet.kind == Kind::Delimited {
        for (column, heading) in headings.iter().enumerate() {
            warn_of_thousands(heading, column, &rows, &mut findings);
        }
    }
    if let Some(first) = headings.get(own).filter(|_| keys.copies.is_none_or(|copies| copies < own)) {
        findings.remarks.push(format!("took the columns from \"{first}\" on for notes beside the cards"));
    }
    let is_plain = findings.remarks.is_empty() && keys.are_plain(&headings, &findings.chosen);
    if let Some(name) = findings.separator {
        findings.guessed(format!("separated by {name}s"), "--separator");
    }
    if findings.chosen.sheet.is_some() && !findings.flags.contains(&"--sheet") {
        findings.remarks.insert(0, format!("in the sheet \"{}\"", sheet.name));
    }
    let summary = summary(rows.len(), &keys.describe(&headings), &findings);
    keys.record(&headings, &mut findings.chosen);
    // Blank cards say nothing of what a column is for.
    let named: Vec<&Row> = rows.iter().filter(|row| keys.is_named(row)).collect();
    let roles = Roles::guess(keys, &headings[..own], &named);
    Ok(Table { headings, rows, roles, chosen: findings.chosen, summary, is_plain, warnings: findings.warnings })
}

/// Takes the header, and any titles above it, out of the sheet.
fn take_header(sheet: &mut Worksheet, findings: &mut Findings) -> Fallible<Option<RawRow>> {
    let index = match findings.chosen.header_row {
        _ if sheet.rows.is_empty() => None,
        _ if sheet.kind == Kind::Keyed => Some(0),
        _ if findings.chosen.no_header => None,
        Some(number) => Some(sheet.rows.iter().position(|row| row.number == number).ok_or_else(|| {
            Diagnostic::error(format!("row {number} is empty, so it cannot be the header")).hint("count rows from 1")
        })?),
        None => guess_header(&sheet.rows, findings),
    };
    let index = index.map(|index| merges::join_header(sheet, index));
    Ok(index.and_then(|index| sheet.rows.drain(..=index).next_back()))
}

fn guess_header(rows: &[RawRow], findings: &mut Findings) -> Option<usize> {
    let Some(index) = header::find(rows) else {
        findings.guessed("no header, since the first row looks like a card".to_owned(), "--header-row");
        findings.chosen.no_header = true;
        return None;
    };
    let number = rows[index].number;
    if index > 0 {
        let remark = format!("headings in row {number}, skipping {} above it", counted(index, "row"));
        findings.guessed(remark, "--header-row");
    }
    if header::evidence(&rows[index]) == 0 {
        findings.guessed(format!("row {number} taken for the header, though it may be a card"), "--no-header");
    }
    Some(index)
}

fn warn_of_long_rows(header: &RawRow, rows: &[RawRow], findings: &mut Findings) {
    let width = header.cells.len();
    let mut long = rows.iter().filter(|row| row.cells.iter().skip(width).any(|cell| !cell.is_empty()));
    let Some(first) = long.next() else { return };
    let others = match long.count() {
        0 => String::new(),
        more => format!(", as in {}", counted(more, "more row")),
    };
    let message = format!("there are more cells in this row than the header's {width}{others}");
    let hint = "put quotes round a cell that holds the separator, or give the extra column a heading";
    findings.warnings.push(Diagnostic::warning(message).at(at_line(first.number)).hint(hint));
}

/// Beside `1,5`, the point of `1.200` is more likely to part thousands than to be the decimal point that it is read as.
fn warn_of_thousands(heading: &str, column: usize, rows: &[Row], findings: &mut Findings) {
    let is_digits = |text: &str, most| (1..=most).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_digit());
    let find = |is_it: &dyn Fn(&str) -> Option<bool>| {
        rows.iter().find(|row| is_it(row.cells[column].trim_start_matches('-')) == Some(true))
    };
    let with_point = |cell: &str| {
        let (whole, rest) = cell.split_at_checked(cell.len().checked_sub(4)?)?;
        Some(is_digits(rest.strip_prefix('.')?, 3) && is_digits(whole, 3) && !whole.starts_with('0'))
    };
    let with_comma = |cell: &str| cell.split_once(',').map(|(whole, rest)| is_digits(whole, 15) && is_digits(rest, 2));
    let Some((point, comma)) = find(&with_point).and_then(|point| Some((point, find(&with_comma)?))) else { return };
    let message = format!(
        "the point in {} is read as a decimal point, though the column \"{heading}\" also has {}",
        point.cells[column], comma.cells[column]
    );
    let hint = "write thousands without a point, or save the table as a workbook (.xlsx)";
    findings.warnings.push(Diagnostic::warning(message).at(at_line(point.number)).hint(hint));
}

fn warn_of_formulas(rows: &[usize], findings: &mut Findings) {
    let Some(&first) = rows.first() else { return };
    let formulas = if rows.len() == 1 { "a formula was".to_owned() } else { format!("{} formulas were", rows.len()) };
    let message = format!("{formulas} saved with no value, and read as empty");
    let hint = "open the workbook in a spreadsheet program and save it, so that its formulas are worked out";
    findings.warnings.push(Diagnostic::warning(message).at(at_line(first)).hint(hint));
}

/// The columns that hold a heading or a cell.
fn used_columns(header: Option<&RawRow>, rows: &[RawRow]) -> Vec<usize> {
    let mut is_used = Vec::new();
    for row in header.into_iter().chain(rows) {
        is_used.resize(is_used.len().max(row.cells.len()), false);
        is_used.iter_mut().zip(&row.cells).for_each(|(is_used, cell)| *is_used |= !cell.is_empty());
    }
    (0..is_used.len()).filter(|&column| is_used[column]).collect()
}

/// How many columns are the cards' own. Beyond a blank column, a block that ends in the top half is somebody's sums.
fn own_columns(columns: &[usize], rows: &[Row]) -> usize {
    let height = |block: std::ops::Range<usize>| {
        rows.iter()
            .rposition(|row| row.cells[block.clone()].iter().any(|cell| !cell.is_empty()))
            .map_or(0, |last| last + 1)
    };
    let mut gaps = (1..columns.len()).filter(|&index| columns[index] > columns[index - 1] + 1).take(8);
    let is_aside = |&gap: &usize| (1..=height(0..gap) / 2).contains(&height(gap..columns.len()));
    gaps.find(is_aside).unwrap_or(columns.len())
}

fn no_cards(header: Option<&RawRow>, findings: &Findings) -> Diagnostic {
    let remarks: String = findings.remarks.iter().map(|remark| format!("; {remark}")).collect();
    match header {
        None => Diagnostic::error(format!("the table has no cards: it is empty{remarks}"))
            .hint("write a row of headings, such as Name and Text, and then a row for each card"),
        Some(_) => Diagnostic::error(format!("the table has a header but no cards{remarks}"))
            .hint("add a row for each card; or see --no-header, --sheet and --name-column"),
    }
}

fn summary(cards: usize, keys: &str, findings: &Findings) -> Diagnostic {
    let remarks: String = findings.remarks.iter().map(|remark| format!("; {remark}")).collect();
    let flags: String = findings.flags.iter().map(|flag| format!("{flag}, ")).collect();
    Diagnostic::note(format!("read {}: {keys}{remarks}", counted(cards, "card")))
        .hint(format!("to choose otherwise: {flags}--name-column or --copies-column (in game.toml, without the --)"))
}
