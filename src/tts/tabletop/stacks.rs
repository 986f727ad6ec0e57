//! What lies where on a table. The game flings apart two objects that share a place, so a new one gets a free place, or
//! is lifted onto what is there.

use std::collections::HashMap;

use super::{Lot, Spot};
use crate::game::Kind;
use crate::tts::piles::Pile;

/// The side of the squares by which objects are looked up.
const SQUARE: f64 = 4.0;
const CLEARANCE: f64 = 0.2;
/// From the table's middle to the seats' edges.
const PLAY_AREA: [f64; 2] = [26.0, 16.0];
/// Between the places that are tried.
const STEP: f64 = 0.5;

#[derive(Default)]
pub struct Stacks(HashMap<[i32; 2], Vec<Block>>);

#[derive(Clone, Copy)]
struct Block {
    middle: [f64; 2],
    half: [f64; 2],
    /// Where something on it would lie.
    top: f64,
    /// A board, which is there to be played on.
    is_floor: bool,
}

impl Block {
    fn new(spot: Spot, [width, depth]: [f64; 2]) -> Self {
        let (sin, cos) = spot.turn.to_radians().sin_cos();
        // Things that only touch stay side by side.
        let half = |along: f64, across: f64| (along * cos.abs() + across * sin.abs()) / 2.0 - 0.01;
        Self { middle: [spot.x, spot.z], half: [half(width, depth), half(depth, width)], top: 0.0, is_floor: false }
    }

    fn squares(self) -> impl Iterator<Item = [i32; 2]> {
        let along = move |axis: usize| {
            let square = |sign: f64| ((self.middle[axis] + sign * self.half[axis]) / SQUARE).floor() as i32;
            square(-1.0)..=square(1.0)
        };
        along(0).flat_map(move |x| along(1).map(move |z| [x, z]))
    }
}

impl Stacks {
    pub fn put_pile(&mut self, pile: &Pile, spot: Spot) -> Spot {
        self.put(spot, pile.footprint(), pile.height(), pile.is_bare(Kind::Board))
    }

    /// A counter, a die or a coin, each of which fits in a unit cube.
    pub fn put_piece(&mut self, spot: Spot) -> Spot {
        self.put(spot, [1.0; 2], 1.0, false)
    }

    /// At the free place that is nearest to `near`.
    pub fn put_lot<'a>(&mut self, lot: Lot<'a>, near: Spot) -> Vec<(Pile<'a>, Spot)> {
        let middle = self.free_spot(near, lot.size);
        let put = |(pile, spot): (Pile<'a>, Spot)| {
            let spot = self.put_pile(&pile, spot);
            (pile, spot)
        };
        lot.around(middle).map(put).collect()
    }

    /// Gives `spot`, lifted onto whatever is there.
    pub fn put(&mut self, spot: Spot, size: [f64; 2], height: f64, is_floor: bool) -> Spot {
        let block = Block::new(spot, size);
        let lift = self.meeting(block).map(|below| below.top).fold(0.0, f64::max);
        let top = lift + height + if is_floor { 0.0 } else { CLEARANCE };
        block.squares().for_each(|square| self.0.entry(square).or_default().push(Block { top, is_floor, ..block }));
        Spot { lift, ..spot }
    }

    pub fn is_free(&self, spot: Spot, size: [f64; 2]) -> bool {
        self.meeting(Block::new(spot, size)).next().is_none()
    }

    /// The nearest place in the play area with nothing in it; or else with only boards; or else `near` itself.
    pub fn free_spot(&self, near: Spot, size: [f64; 2]) -> Spot {
        if self.is_free(near, size) {
            return near;
        }
        let half = Block::new(near, size).half;
        let along = |axis: usize| {
            let steps = ((PLAY_AREA[axis] - half[axis]) / STEP).floor() as i32;
            (-steps..=steps).map(|step| f64::from(step) * STEP)
        };
        let mut spots: Vec<Spot> = along(0).flat_map(|x| along(1).map(move |z| Spot { x, z, ..near })).collect();
        // The table is wider than it is deep.
        spots.sort_by_cached_key(|spot| ((spot.x - near.x).hypot(2.0 * (spot.z - near.z)) * 100.0) as u32);
        let on_a_board = |spot: &&Spot| self.meeting(Block::new(**spot, size)).all(|block| block.is_floor);
        *spots.iter().find(|spot| self.is_free(**spot, size)).or_else(|| spots.iter().find(on_a_board)).unwrap_or(&near)
    }

    fn meeting(&self, block: Block) -> impl Iterator<Item = &Block> {
        let meets = move |other: &&Block| {
            (0..2).all(|axis| (other.middle[axis] - block.middle[axis]).abs() < other.half[axis] + block.half[axis])
        };
        block.squares().filter_map(|square| self.0.get(&square)).flatten().filter(meets)
    }
}
