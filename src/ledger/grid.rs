//! How many cards a sheet holds, and how large each is.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Tabletop Simulator's advice for a picture's side.
const LARGEST_SIDE: u32 = 4096;
/// A chosen grid keeps a cell's long side at least this, or the card's own if that is less.
const SHARP_ENOUGH: u32 = 712;
const MOST_CARDS: usize = 69;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
}

impl Grid {
    fn all() -> impl Iterator<Item = Self> + Clone {
        (2..=10).flat_map(|columns| (2..=7).map(move |rows| Self { columns, rows }))
    }

    /// The sharpest grid among those that put `cards` cards of `face` pixels on the fewest sheets.
    pub fn choose(cards: usize, face: (u32, u32), double_faced: bool) -> Self {
        let sharp = Self::all().filter(|grid| grid.cell(face, 1).1 >= SHARP_ENOUGH.min(face.1));
        let best = sharp.min_by_key(|grid| {
            let (width, height) = grid.cell(face, 1);
            let longest_side = (width * grid.columns).max(height * grid.rows);
            (cards.div_ceil(grid.capacity(double_faced)), Reverse(height), grid.cells(), longest_side)
        });
        best.unwrap_or(Self { columns: 2, rows: 2 })
    }

    pub fn cells(self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// A sheet of double-faced cards keeps its last cell for what opponents see.
    pub fn capacity(self, double_faced: bool) -> usize {
        (self.cells() - usize::from(double_faced)).min(MOST_CARDS)
    }

    /// The largest cell that fits, up to about the size of `face`, whose sides are multiples of `grain`.
    pub fn cell(self, face: (u32, u32), grain: u32) -> (u32, u32) {
        let shape = f64::from(face.0) / f64::from(face.1);
        let [widest, tallest] = [self.columns, self.rows].map(|count| LARGEST_SIDE / count / grain * grain);
        let with_height = |height: u32| {
            let width = (f64::from(height) * shape / f64::from(grain)).round() as u32 * grain;
            (width.clamp(grain, widest), height)
        };
        let fitting = ((f64::from(widest) / shape).round() as u32).next_multiple_of(grain).min(tallest).max(grain);
        // The game takes a card's shape from its cell, so a slightly different size is better than a stretched one.
        let wanted = face.1.next_multiple_of(grain);
        let heights = (wanted..=fitting)
            .step_by(grain as usize)
            .take(32)
            .chain((1..=fitting.min(wanted) / grain).rev().map(|n| n * grain));
        let is_true =
            |&(width, height): &(u32, u32)| (f64::from(width) / f64::from(height) / shape - 1.0).abs() < 0.008;
        heights.map(with_height).find(is_true).unwrap_or_else(|| with_height(fitting.min(wanted)))
    }
}

impl FromStr for Grid {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| {
            Some(Self { columns: columns.trim().parse().ok()?, rows: rows.trim().parse().ok()? })
        });
        let fault = || format!("\"{text}\" is not a grid: write columns x rows, from 2x2 to 10x7");
        parsed.filter(|parsed| Self::all().any(|grid| grid == *parsed)).ok_or_else(fault)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl From<Grid> for String {
    fn from(grid: Grid) -> Self {
        grid.to_string()
    }
}

impl TryFrom<String> for Grid {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::CARD_SIZES;

    #[test]
    fn few_cards_are_sharp_and_many_share_few_sheets() {
        let chosen = [1, 15, 70, 500].map(|cards| Grid::choose(cards, (750, 1050), false).to_string());
        assert_eq!(chosen, ["2x2", "5x3", "7x5", "8x5"]);
    }

    #[test]
    fn a_chosen_cell_is_sharp_true_to_shape_and_fits() {
        for ((name, size), cards, grain) in
            CARD_SIZES.iter().flat_map(|size| (1..150).map(move |n| (size, n, 1 + n as u32 % 2 * 7)))
        {
            let (face, grid) = (size.pixels(), Grid::choose(cards, size.pixels(), false));
            let (width, height) = grid.cell(face, grain);
            assert!(
                height >= 700 && width * grid.columns <= 4096 && height * grid.rows <= 4096,
                "{name} {grid} {height}"
            );
            assert!(
                (f64::from(width) / f64::from(height) * size.height / size.width - 1.0).abs() < 0.01,
                "{name} {grid}"
            );
            assert_eq!((width % grain, height % grain), (0, 0));
        }
    }
}
