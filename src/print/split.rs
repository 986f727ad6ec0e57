//! Splits a board that is larger than the paper over pages that overlap.

use super::guides::{self, MARK};
use super::label::{Lettering, segments, stroked};
use super::settings::Settings;
use crate::diagnostic::Diagnostic;
use crate::scene::{Affine, Color, Item, Point, Rect};
use crate::units::{MM, Size};

/// How much of the board two neighbouring pages both show. They are joined along its middle.
const OVERLAP: f64 = 10.0 * MM;
const LEAST_ROOM: f64 = 5.0 * OVERLAP;

pub struct Split {
    pub page: Size,
    /// The board's own edges.
    trim: Rect,
    bleed: f64,
    columns: usize,
    rows: usize,
}

/// One page of a board. Its rectangles are in the board's own lengths.
pub struct Part {
    /// What is printed.
    pub window: Rect,
    /// What shows when the pages are joined.
    kept: Rect,
    pub to_page: Affine,
    column: usize,
    row: usize,
}

impl Split {
    /// On as few pages as it takes.
    pub fn new(trim: Rect, settings: &Settings) -> Result<Self, Diagnostic> {
        let &Settings { paper, bleed, margin, .. } = settings;
        if paper.portrait().width - 2.0 * margin < LEAST_ROOM {
            let fault =
                Diagnostic::error(format!("paper of {paper} leaves too little room to split a board over its pages"));
            return Err(fault.hint("use a larger --paper or a smaller --margin"));
        }
        let on = |page: Size| {
            let count = |board: f64, page: f64| {
                ((board + 2.0 * bleed - OVERLAP - 1e-6) / (page - 2.0 * margin - OVERLAP)).ceil().max(1.0) as usize
            };
            let (columns, rows) = (count(trim.width(), page.width), count(trim.height(), page.height));
            Self { page, trim, bleed, columns, rows }
        };
        Ok(std::cmp::min_by_key(on(paper), on(paper.turned()), |split| split.columns * split.rows))
    }

    /// Across, and then down. All are of one size.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let whole = self.trim.inset(self.bleed);
        // What is printed, and what is kept, of one of `count` along a side.
        let span = |index: usize, count: usize, start: f64, length: f64| {
            let step = (length - OVERLAP) / count as f64;
            let (from, to) = (start + index as f64 * step, start + (index + 1) as f64 * step + OVERLAP);
            let margin = |is_edge: bool| if is_edge { self.bleed } else { OVERLAP / 2.0 };
            [(from, to), (from + margin(index == 0), to - margin(index + 1 == count))]
        };
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row))).map(move |(column, row)| {
            let (across, down) =
                (span(column, self.columns, whole.x0, whole.width()), span(row, self.rows, whole.y0, whole.height()));
            let [window, kept] =
                [0, 1].map(|which| Rect::new(across[which].0, down[which].0, across[which].1, down[which].1));
            Part { window, kept, to_page: Affine::translate(self.page.rect().center() - window.center()), column, row }
        })
    }

    /// On the page: crop marks for every edge and join, a dashed line beside each join, and where the page belongs.
    pub fn marks(&self, part: &Part, lettering: &Lettering) -> Vec<Item> {
        const WIDTH: f64 = 0.5;
        let [window, kept] = [part.window, part.kept].map(|rect| part.to_page.transform_rect_bbox(rect));
        // Each line lies just beyond its join, where it is cut off or covered.
        let Rect { x0, y0, x1, y1 } = kept.inset(WIDTH / 2.0);
        let joins = [
            (part.column > 0, [(x0, window.y0), (x0, window.y1)]),
            (part.column + 1 < self.columns, [(x1, window.y0), (x1, window.y1)]),
            (part.row > 0, [(window.x0, y0), (window.x1, y0)]),
            (part.row + 1 < self.rows, [(window.x0, y1), (window.x1, y1)]),
        ];
        let joins = segments(joins.into_iter().filter(|(is_join, _)| *is_join).map(|(_, ends)| ends));
        let advice = match (part.column, part.row) {
            (0, 0) => "The other pages overlap this one, up to its dashed lines.",
            (0, _) => "Cut along the top dashed line, and glue it on that of the page above.",
            (_, 0) => "Cut along the left dashed line, and glue it on that of the page before.",
            _ => "Cut along the top and left dashed lines, and glue it on those of its neighbours.",
        };
        let label =
            format!("Row {} of {}, column {} of {}. {advice}", part.row + 1, self.rows, part.column + 1, self.columns);
        let lines = [
            guides::crop_marks([vec![kept.x0, kept.x1], vec![kept.y0, kept.y1]], window),
            stroked(joins.clone(), Color::WHITE, WIDTH, &[]),
            stroked(joins, Color::BLACK, WIDTH, &[4.0, 3.0]),
        ];
        let at = Point::new(kept.x0 + 2.0 * MM, window.y0 - 2.0 * MARK[0]);
        lines.into_iter().chain(lettering.write(&label, 6.0, at, 0.0)).collect()
    }
}
