//! A report as plain text.

use super::estimate::{Measure, Shift};
use super::report::{CardEffect, Figure, Report, Subject};
use super::words::{card_groups, card_label, figure_label, headline, percent, players, points, signed, tidy};

const EFFECT_NOTE: &str = "Effect: the chance of winning with the card less the chance without, in percentage points.";
const MARK: &str = "more than noise";

type Row = Vec<String>;

pub fn write(report: &Report, since: Option<&str>) -> String {
    let heading = |cells: [&str; 4]| {
        let compared = since.iter().flat_map(|_| ["Old", "Change", "Noise"]);
        cells.into_iter().chain(compared).map(str::to_owned).collect::<Row>()
    };
    let mut rows = vec![heading(["", "", "Result", "95% interval"])];
    rows.extend(report.figures.iter().map(|figure| figure_row(report, figure)));
    for (title, cards) in card_groups(report) {
        rows.extend([Row::new(), heading([&title, "Held", "Effect", "95% interval"])]);
        rows.extend(cards.iter().map(|card| card_row(card, cards)));
    }
    let verdict = since.map_or(String::new(), |name| verdict(report, name));
    format!("{}\n{}\n\n{}\n{EFFECT_NOTE}\n{verdict}", headline(report), players(report), in_columns(&rows))
}

fn figure_row(report: &Report, figure: &Figure) -> Row {
    let mut row = vec![figure_label(report, figure), String::new()];
    let plain = |number: f64| format!("{number:.1}");
    row.extend(match figure.subject {
        Subject::Turns | Subject::Score => cells(figure.measure, figure.since, plain, signed),
        _ => cells(figure.measure, figure.since, percent, points),
    });
    row
}

fn card_row(card: &CardEffect, group: &[CardEffect]) -> Row {
    let mut row = vec![card_label(card, group), percent(card.held)];
    row.extend(match card.effect {
        Some(effect) => cells(effect, card.since, points, points),
        None => vec!["-".to_owned(), if card.held < 1.0 { "too few games" } else { "always held" }.to_owned()],
    });
    row
}

fn cells(measure: Measure, since: Option<Shift>, value: fn(f64) -> String, change: fn(f64) -> String) -> Row {
    let mut row = vec![value(measure.value), measure.interval.map(value).join(" to ")];
    if let Some(shift) = since {
        let noise = format!("±{}", change(shift.noise).trim_start_matches('+'));
        row.extend([value(shift.old), change(shift.change), noise]);
        row.extend(shift.significant.then(|| MARK.to_owned()));
    }
    row
}

fn verdict(report: &Report, since: &str) -> String {
    let shifts = report.figures.iter().map(|figure| figure.since).chain(report.cards.iter().map(|card| card.since));
    let found = match shifts.flatten().filter(|shift| shift.significant).count() {
        0 => "no difference is".to_owned(),
        1 => "1 difference is".to_owned(),
        several => format!("{several} differences are"),
    };
    format!("Since {}, on the same seeds: {found} {MARK}.\n", tidy(since))
}

/// The first column is ranged left, and the others right.
fn in_columns(rows: &[Row]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max().unwrap_or(0);
    let line = |row: &Row| {
        let cells = row.iter().enumerate().map(|(column, cell)| match (column, width(column)) {
            (0, width) => format!("{cell:width$}"),
            (_, width) => format!("  {cell:>width$}"),
        });
        cells.chain(["\n".to_owned()]).collect::<String>()
    };
    rows.iter().map(line).collect()
}
