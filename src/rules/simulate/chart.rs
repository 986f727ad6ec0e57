//! A report as an SVG chart: the outcomes, the games' lengths, and each card's effect.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::estimate::{Measure, Shift};
use super::report::{Figure, Report, Subject};
use super::words::{card_groups, card_label, figure_label, headline, percent, players, points, tidy};

const WIDTH: f64 = 760.0;
const MARGIN: f64 = 24.0;
/// Labels end before the plot, and values stand after it.
const PLOT: [f64; 2] = [260.0, 610.0];
const ROW: f64 = 21.0;
const BAR: f64 = 13.0;
const HISTOGRAM_HEIGHT: f64 = 70.0;
const MOST_COLUMNS: usize = 60;

const INK: &str = "#1f2933";
const FAINT: &str = "#66727f";
const GRID: &str = "#e1e5ea";
const HELPS: &str = "#4a90c9";
const HURTS: &str = "#e8944a";
const NEUTRAL: &str = "#b4bec8";
const CHANGED: &str = "#b3261e";

pub fn draw(report: &Report, since: Option<&str>) -> String {
    let mut chart = Chart { body: String::new(), y: MARGIN + 14.0 };
    chart.text(MARGIN, r#"font-size="17" font-weight="bold""#, &headline(report));
    chart.note(&players(report));
    chart.note("Whiskers are 95% intervals. A grey card's effect could be chance.");
    if let Some(name) = since {
        chart.note(&format!("Rings are the old version, {}. A change that is more than noise is in red.", tidy(name)));
    }
    chart.outcomes(report);
    if let Some(turns) = report.figures.iter().find(|figure| figure.subject == Subject::Turns) {
        chart.lengths(report, turns);
    }
    chart.cards(report);
    let (height, title) = (chart.y + MARGIN, headline(report));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         role=\"img\" font-family=\"system-ui, 'DejaVu Sans', sans-serif\" font-size=\"12\" fill=\"{INK}\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        escape(&title),
        chart.body
    )
}

/// The values at the two ends of the plot, and between its grid lines.
#[derive(Clone, Copy)]
struct Scale {
    ends: [f64; 2],
    step: f64,
}

impl Scale {
    /// Reaches as far each way from 0, in round steps.
    fn around_zero(reach: f64) -> Self {
        let step = [0.01, 0.02, 0.05, 0.1, 0.2].into_iter().find(|step| reach <= step * 4.0).unwrap_or(0.25);
        let end = (reach / step).ceil().clamp(1.0, 4.0) * step;
        Self { ends: [-end, end], step }
    }

    fn x(self, value: f64) -> f64 {
        let along = (value - self.ends[0]) / (self.ends[1] - self.ends[0]);
        PLOT[0] + along.clamp(0.0, 1.0) * (PLOT[1] - PLOT[0])
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        let steps = ((self.ends[1] - self.ends[0]) / self.step).round() as u32;
        (0..=steps).map(move |tick| self.ends[0] + f64::from(tick) * self.step)
    }
}

struct Chart {
    body: String,
    /// The baseline of the line being drawn.
    y: f64,
}

impl Chart {
    fn outcomes(&mut self, report: &Report) {
        let shares: Vec<_> = report.figures.iter().filter(|figure| figure.subject.is_share()).collect();
        let scale = Scale { ends: [0.0, 1.0], step: 0.25 };
        self.heading("Outcomes");
        self.grid(scale, shares.len(), 0.5, |tick| format!("{:.0}%", tick * 100.0));
        for figure in shares {
            let colour = match figure.subject {
                Subject::Wins | Subject::SeatWins | Subject::FirstMoverWins => HELPS,
                Subject::NeverStarted | Subject::NeverEnded => HURTS,
                Subject::Drawn | Subject::Turns | Subject::Score => NEUTRAL,
            };
            self.label(&figure_label(report, figure));
            self.bar(scale, figure.measure, figure.since, colour);
            self.value(&percent(figure.measure.value), figure.since.map(|shift| (shift, percent(shift.old))));
        }
    }

    fn lengths(&mut self, report: &Report, turns: &Figure) {
        let span = report.lengths.len().div_ceil(MOST_COLUMNS).max(1);
        let columns: Vec<u64> = report.lengths.chunks(span).map(|games| games.iter().sum()).collect();
        let tallest = columns.iter().copied().max().unwrap_or(0).max(1) as f64;
        let width = (PLOT[1] - PLOT[0]) / columns.len() as f64;
        self.heading("Length");
        let floor = self.y + HISTOGRAM_HEIGHT;
        self.y += HISTOGRAM_HEIGHT / 2.0 - ROW;
        self.label(&figure_label(report, turns));
        let old = turns.since.map(|shift| (shift, format!("{:.1}", shift.old)));
        self.value(&format!("mean {:.1}", turns.measure.value), old);
        self.y = floor + 14.0;
        for (column, &games) in columns.iter().enumerate() {
            let (left, height) = (PLOT[0] + column as f64 * width, HISTOGRAM_HEIGHT * games as f64 / tallest);
            self.rect([left + 0.5, floor - height, width - 1.0, height], HELPS);
            if column % if columns.len() > 24 { 10 } else { 2 } == 0 {
                self.tick(left + width / 2.0, &(column * span).to_string());
            }
        }
        self.rect([PLOT[0], floor, PLOT[1] - PLOT[0], 1.0], FAINT);
    }

    fn cards(&mut self, report: &Report) {
        let ends = report.cards.iter().filter_map(|card| card.effect).flat_map(|effect| effect.interval);
        let old = report.cards.iter().filter_map(|card| card.since).map(|shift| shift.old);
        let scale = Scale::around_zero(ends.chain(old).map(f64::abs).fold(0.0, f64::max));
        for (title, cards) in card_groups(report) {
            self.heading(&format!("{title}: change in the chance of winning, in points"));
            self.grid(scale, cards.len(), 0.0, |tick| points(tick).trim_end_matches(".0").to_owned());
            for card in cards {
                self.label(&card_label(card, cards));
                let Some(effect) = card.effect else {
                    self.value(if card.held < 1.0 { "too few games" } else { "always held" }, None);
                    continue;
                };
                let colour = match effect.interval {
                    [low, _] if low > 0.0 => HELPS,
                    [_, high] if high < 0.0 => HURTS,
                    _ => NEUTRAL,
                };
                self.bar(scale, effect, card.since, colour);
                self.value(&points(effect.value), card.since.map(|shift| (shift, points(shift.old))));
            }
        }
    }

    fn heading(&mut self, text: &str) {
        self.y += 36.0;
        self.text(MARGIN, r#"font-size="13" font-weight="bold""#, text);
    }

    fn note(&mut self, text: &str) {
        self.y += 18.0;
        self.text(MARGIN, &format!("fill=\"{FAINT}\""), text);
    }

    /// Lines behind the next `rows` rows; the one at `even` is darker.
    fn grid(&mut self, scale: Scale, rows: usize, even: f64, written: fn(f64) -> String) {
        self.y += 18.0;
        for tick in scale.ticks() {
            self.tick(scale.x(tick), &written(tick));
            let colour = if (tick - even).abs() < scale.step / 2.0 { FAINT } else { GRID };
            self.rect([scale.x(tick) - 0.5, self.y + 5.0, 1.0, rows as f64 * ROW + 2.0], colour);
        }
    }

    fn tick(&mut self, x: f64, text: &str) {
        self.text(x, &format!("text-anchor=\"middle\" font-size=\"11\" fill=\"{FAINT}\""), text);
    }

    /// Begins a row.
    fn label(&mut self, text: &str) {
        self.y += ROW;
        self.text(PLOT[0] - 12.0, r#"text-anchor="end""#, text);
    }

    fn bar(&mut self, scale: Scale, measure: Measure, since: Option<Shift>, colour: &str) {
        let middle = self.y - 4.0;
        let (zero, end, [low, high]) = (scale.x(0.0), scale.x(measure.value), measure.interval.map(|end| scale.x(end)));
        self.rect([zero.min(end), middle - BAR / 2.0, (end - zero).abs(), BAR], colour);
        let whisker = format!("M{low:.1} {:.1}v6m0-3H{high:.1}m0-3v6", middle - 3.0);
        let _ = writeln!(self.body, r#"<path d="{whisker}" fill="none" stroke="{INK}"/>"#);
        if let Some(shift) = since {
            let (x, stroke) = (scale.x(shift.old), if shift.significant { CHANGED } else { INK });
            let _ =
                writeln!(self.body, r##"<circle cx="{x:.1}" cy="{middle}" r="3.5" fill="#fff" stroke="{stroke}"/>"##);
        }
    }

    fn value(&mut self, text: &str, since: Option<(Shift, String)>) {
        let style = match &since {
            Some((shift, _)) if shift.significant => format!("font-weight=\"bold\" fill=\"{CHANGED}\""),
            _ => String::new(),
        };
        let old = since.map_or(String::new(), |(_, old)| format!(", was {old}"));
        self.text(PLOT[1] + 12.0, &format!("font-size=\"11\" {style}"), &format!("{text}{old}"));
    }

    fn rect(&mut self, [x, y, width, height]: [f64; 4], fill: &str) {
        let size = format!(r#"width="{width:.1}" height="{height:.1}""#);
        let _ = writeln!(self.body, r#"<rect x="{x:.1}" y="{y:.1}" {size} fill="{fill}"/>"#);
    }

    fn text(&mut self, x: f64, attributes: &str, text: &str) {
        let _ = writeln!(self.body, r#"<text x="{x:.1}" y="{}" {attributes}>{}</text>"#, self.y, escape(text));
    }
}
