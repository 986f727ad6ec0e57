//! Packs pieces of any sizes and shapes onto shared sheets: round ones and hexes as in a honeycomb.

use super::grid::{GUTTER, Mirror};
use super::settings::{Layout, Settings};
use crate::scene::kurbo::{self, Shape as _, Vec2};
use crate::scene::{Affine, HEX_HEIGHT, Outline, Rect, Scene};
use crate::units::Size;

/// The part of a sheet that pieces may take.
pub struct Bed {
    pub page: Size,
    pub area: Rect,
    pub mirror: Mirror,
    bleed: f64,
    gap: f64,
}

/// What pieces that are packed alike have in common.
struct Cell {
    /// Across and down, with the bleed.
    extent: [f64; 2],
    /// For each way that they can nest: the axis along which every other line is shifted by half a piece.
    nestings: &'static [usize],
}

/// Places for some pieces of one cell.
struct Lattice {
    /// From the corner of the room, from the top down.
    middles: Vec<Vec2>,
    depth: f64,
    is_turned: bool,
}

/// A piece, by its index, and its way to the page.
pub type Seat = (usize, Affine);

impl Bed {
    pub fn new(settings: &Settings) -> Self {
        let &Settings { paper, bleed, gap, margin, .. } = settings;
        let (page, mirror, right) = match settings.layout {
            Layout::Fold => (paper.portrait().turned(), Mirror::LeftToRight, paper.portrait().height / 2.0 - GUTTER),
            _ => (paper, Mirror::of_flip(settings.flip, paper), paper.width - margin),
        };
        Self { page, area: Rect::new(margin, margin, right, page.height - margin), mirror, bleed, gap }
    }

    pub fn holds(&self, piece: &Scene) -> bool {
        !self.best(&self.cell(&[piece]), self.area.height(), 1).middles.is_empty()
    }

    /// The seats of each sheet. Each of `pieces` must be one that it [`holds`](Self::holds).
    pub fn pack(&self, pieces: &[&Scene]) -> Vec<Vec<Seat>> {
        let (mut sheets, mut top) = (Vec::<Vec<Seat>>::new(), f64::MAX);
        for group in alike(pieces) {
            let cell = self.cell(&group.iter().map(|index| pieces[*index]).collect::<Vec<_>>());
            let mut waiting = &group[..];
            while !waiting.is_empty() {
                let mut lattice = self.best(&cell, self.area.y1 - top, waiting.len());
                if lattice.middles.is_empty() {
                    sheets.push(Vec::new());
                    (top, lattice) = (self.area.y0, self.best(&cell, self.area.height(), waiting.len()));
                }
                // Outlines that each fit may not fit a cell that holds them all.
                let alone = || self.best(&self.cell(&[pieces[waiting[0]]]), self.area.height(), 1);
                let Lattice { middles, depth, is_turned } = if lattice.middles.is_empty() { alone() } else { lattice };
                let turn = if is_turned { Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]) } else { Affine::IDENTITY };
                let seats = waiting.iter().zip(&middles).map(|(&index, middle)| {
                    let own = pieces[index].outline.bounds(pieces[index].size).center().to_vec2();
                    (index, (turn * Affine::translate(-own)).then_translate(*middle + Vec2::new(self.area.x0, top)))
                });
                sheets.last_mut().into_iter().zip([seats]).for_each(|(sheet, seats)| sheet.extend(seats));
                (waiting, top) = (&waiting[middles.len().max(1)..], top + depth + self.gap);
            }
        }
        sheets
    }

    fn cell(&self, pieces: &[&Scene]) -> Cell {
        let extent = |piece: &Scene| match piece.outline {
            Outline::Hexagon => piece.outline.grown(piece.size, self.bleed).bounding_box().size(),
            _ => piece.outline.bounds(piece.size).inset(self.bleed).size(),
        };
        let mut different = pieces.to_vec();
        different.dedup_by_key(|piece| piece.hash);
        let larger = |most: [f64; 2], own: kurbo::Size| [most[0].max(own.width), most[1].max(own.height)];
        let extent = different.into_iter().map(extent).fold([0.0; 2], larger);
        let nestings: &[usize] = match pieces[0].outline {
            Outline::Ellipse if (extent[0] - extent[1]).abs() < 0.01 => &[0, 1],
            Outline::Hexagon if extent[0] < extent[1] => &[0],
            Outline::Hexagon => &[1],
            _ => &[],
        };
        Cell { extent, nestings }
    }

    /// Of the ways to put up to `wanted` pieces in so much depth: the most, then upright, then in the least depth.
    fn best(&self, cell: &Cell, depth: f64, wanted: usize) -> Lattice {
        let nestings = || [None].into_iter().chain(cell.nestings.iter().copied().map(Some));
        let ways = nestings().map(|axis| (false, axis)).chain(nestings().map(|axis| (true, axis.map(|axis| 1 - axis))));
        let lattices = ways.map(|(is_turned, nesting)| {
            let extent = if is_turned { [cell.extent[1], cell.extent[0]] } else { cell.extent };
            let mut middles = middles(extent, nesting, self.gap, [self.area.width(), depth]);
            middles.truncate(wanted);
            Lattice { depth: middles.last().map_or(0.0, |last| last.y + extent[1] / 2.0), middles, is_turned }
        });
        let rank = |lattice: &Lattice| {
            (std::cmp::Reverse(lattice.middles.len()), lattice.is_turned, (lattice.depth * 100.0) as u64)
        };
        lattices.min_by_key(rank).unwrap_or(Lattice { middles: Vec::new(), depth: 0.0, is_turned: false })
    }
}

/// The indices of the pieces of each size and shape, in order of first appearance.
fn alike(pieces: &[&Scene]) -> Vec<Vec<usize>> {
    let kind = |piece: &Scene| (piece.size, std::mem::discriminant(&piece.outline));
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        match groups.iter_mut().find(|group| kind(pieces[group[0]]) == kind(piece)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

/// Lines of pieces that run along the axis `nesting`, or plain rows. They are centred across the room.
fn middles(extent: [f64; 2], nesting: Option<usize>, gap: f64, room: [f64; 2]) -> Vec<Vec2> {
    let (along, across) = nesting.map_or((0, 1), |axis| (axis, 1 - axis));
    let pitch = extent[along] + gap;
    let (shift, line_pitch) =
        if nesting.is_some() { (pitch / 2.0, pitch * HEX_HEIGHT) } else { (0.0, extent[across] + gap) };
    let steps = |axis: usize, start: f64, pitch: f64| {
        let all = (0..).map(move |step| start + f64::from(step) * pitch);
        all.take_while(move |at| at + extent[axis] <= room[axis] + 1e-6).map(move |at| at + extent[axis] / 2.0)
    };
    let lines = steps(across, 0.0, line_pitch).zip([0.0, shift].into_iter().cycle());
    let points = lines.flat_map(|(line, shift)| steps(along, shift, pitch).map(move |at| [at, line]));
    let mut middles: Vec<Vec2> = points.map(|point| Vec2::new(point[along], point[across])).collect();
    middles.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    let spare = room[0] - middles.iter().map(|middle| middle.x + extent[0] / 2.0).fold(0.0, f64::max);
    middles.iter_mut().for_each(|middle| middle.x += spare / 2.0);
    middles
}
