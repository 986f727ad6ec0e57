//! Where cards of one size lie on a sheet of paper, and where their backs must lie to meet them.

use super::settings::{Layout, Settings};
use crate::diagnostic::Diagnostic;
use crate::paint::pdf::Flip;
use crate::scene::{Affine, Rect, mirror_across};
use crate::units::{MM, Size};

/// Between a fold and the cards on each side of it.
pub const GUTTER: f64 = 3.0 * MM;

#[derive(Clone, Debug)]
pub struct Grid {
    /// Turned whichever way holds more cards.
    pub page: Size,
    pub card: Size,
    columns: usize,
    rows: usize,
    /// All the fronts, with their bleed.
    pub area: Rect,
    bleed: f64,
    gap: f64,
    /// What folding or turning the sheet does to it.
    pub mirror: Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mirror {
    LeftToRight,
    TopToBottom,
}

impl Mirror {
    /// The way from a place among the fronts to the place behind it.
    pub fn of(self, size: Size) -> Affine {
        match self {
            Self::LeftToRight => mirror_across(size),
            Self::TopToBottom => Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, size.height]),
        }
    }

    /// How a sheet is turned over.
    pub fn of_flip(flip: Flip, page: Size) -> Self {
        if (flip == Flip::LongEdge) == page.is_landscape() { Self::TopToBottom } else { Self::LeftToRight }
    }
}

impl Grid {
    /// As many cards as fit at their exact size.
    pub fn new(card: Size, settings: &Settings) -> Result<Self, Diagnostic> {
        Self::best(card, settings).ok_or_else(|| {
            let (paper, margin) = (settings.paper, settings.margin / MM);
            let bleed = if settings.bleed > 0.0 { " with its bleed" } else { "" };
            let both = if settings.layout == Layout::Fold { ", beside its back," } else { "" };
            let message =
                format!("a card of {card}{bleed}{both} does not fit paper of {paper} with margins of {margin:.0}mm");
            Diagnostic::error(message).hint(format!("cards are never scaled; use {}", Self::remedies(card, settings)))
        })
    }

    fn best(card: Size, settings: &Settings) -> Option<Self> {
        let ways = [settings.paper, settings.paper.turned()].into_iter().flat_map(|page| match settings.layout {
            Layout::Fold => vec![(page, Mirror::LeftToRight), (page, Mirror::TopToBottom)],
            _ => vec![(page, Mirror::of_flip(settings.flip, page))],
        });
        let grids = ways.map(|(page, mirror)| Self::on(page, mirror, card, settings));
        grids.filter(|grid| grid.slots() > 0).min_by_key(|grid| std::cmp::Reverse(grid.slots()))
    }

    fn on(page: Size, mirror: Mirror, card: Size, settings: &Settings) -> Self {
        let &Settings { bleed, gap, margin, .. } = settings;
        // Along one side of the page: how many fit, and where they begin and end.
        let along = |page: f64, card: f64, folded_by: Mirror| {
            let is_folded = settings.layout == Layout::Fold && mirror == folded_by;
            let room = if is_folded { page / 2.0 - margin - GUTTER } else { page - 2.0 * margin };
            let pitch = card + 2.0 * bleed + gap;
            let count = ((room + gap + 1e-6) / pitch).floor().max(0.0);
            let length = count * pitch - gap;
            let end = if is_folded { page / 2.0 - GUTTER } else { (page + length) / 2.0 };
            (count as usize, end - length, end)
        };
        let (columns, left, right) = along(page.width, card.width, Mirror::LeftToRight);
        let (rows, top, bottom) = along(page.height, card.height, Mirror::TopToBottom);
        Self { page, card, columns, rows, area: Rect::new(left, top, right, bottom), bleed, gap, mirror }
    }

    fn remedies(card: Size, settings: &Settings) -> String {
        let fits = |changed: Settings| Self::best(card, &changed).is_some();
        let mut papers =
            super::settings::PAPERS.iter().filter(|(_, paper)| fits(Settings { paper: *paper, ..*settings }));
        let needed = |side: f64, cards: f64| {
            ((side + 2.0 * settings.bleed + (cards - 1.0) * GUTTER) * cards + 2.0 * settings.margin) / MM
        };
        let across = if settings.layout == Layout::Fold { 2.0 } else { 1.0 };
        let measured = format!("\"{}mm x {}mm\"", needed(card.width, across).ceil(), needed(card.height, 1.0).ceil());
        let paper = format!("--paper {}", papers.next().map_or(measured.as_str(), |(name, _)| name));
        let others = [
            ("--bleed 0", Settings { bleed: 0.0, ..*settings }),
            ("--margin 0", Settings { margin: 0.0, ..*settings }),
            ("--layout duplex", Settings { layout: Layout::Duplex, ..*settings }),
        ];
        others
            .into_iter()
            .filter(|(_, changed)| fits(*changed))
            .fold(paper, |all, (flag, _)| format!("{all}, or {flag}"))
    }

    pub fn slots(&self) -> usize {
        self.columns * self.rows
    }

    /// Where a front is cut out.
    pub fn trim(&self, slot: usize) -> Rect {
        let start = |edge: f64, index: usize, card: f64| {
            edge + self.bleed + index as f64 * (card + 2.0 * self.bleed + self.gap)
        };
        let left = start(self.area.x0, slot % self.columns, self.card.width);
        let top = start(self.area.y0, slot / self.columns, self.card.height);
        Rect::from_origin_size((left, top), (self.card.width, self.card.height))
    }

    /// The way from a card's face to the page.
    pub fn front(&self, slot: usize) -> Affine {
        Affine::translate(self.trim(slot).origin().to_vec2())
    }

    /// The x of every cut down the page, and the y of every cut across it.
    pub fn cuts(&self) -> [Vec<f64>; 2] {
        let down = (0..self.columns).map(|column| self.trim(column)).flat_map(|trim| [trim.x0, trim.x1]).collect();
        let across =
            (0..self.rows).map(|row| self.trim(row * self.columns)).flat_map(|trim| [trim.y0, trim.y1]).collect();
        [down, across].map(|mut cuts: Vec<f64>| {
            cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
            cuts
        })
    }
}
