//! Lifts an object onto whatever already lies where it goes. The game flings apart two that share a place.

use std::collections::HashMap;

use super::Spot;
use crate::tts::catalog::Pile;
use crate::tts::objects::pile_height;
use crate::units::INCH;

/// The side of the squares by which objects are looked up.
const SQUARE: f64 = 4.0;
const CLEARANCE: f64 = 0.2;

#[derive(Default)]
pub struct Stacks(HashMap<[i32; 2], Vec<Block>>);

#[derive(Clone, Copy)]
struct Block {
    middle: [f64; 2],
    half: [f64; 2],
    top: f64,
}

impl Stacks {
    pub fn put_pile(&mut self, pile: &Pile, spot: Spot) -> Spot {
        let (sin, cos) = spot.turn.to_radians().sin_cos();
        let half = |along: f64, across: f64| (along * cos.abs() + across * sin.abs()) / INCH / 2.0;
        let (width, length) = (pile.size.width, pile.size.height);
        self.put(spot, [half(width, length), half(length, width)], pile_height(pile.copies()))
    }

    /// A counter, a die or a coin, each of which fits in a unit cube.
    pub fn put_piece(&mut self, spot: Spot) -> Spot {
        self.put(spot, [0.5; 2], 1.0)
    }

    fn put(&mut self, spot: Spot, half: [f64; 2], height: f64) -> Spot {
        // Things that only touch stay side by side.
        let (middle, half) = ([spot.x, spot.z], half.map(|half| half - 0.01));
        let along = |axis: usize| {
            let square = |sign: f64| ((middle[axis] + sign * half[axis]) / SQUARE).floor() as i32;
            square(-1.0)..=square(1.0)
        };
        let squares: Vec<[i32; 2]> = along(0).flat_map(|x| along(1).map(move |z| [x, z])).collect();
        let meets = |other: &&Block| {
            (0..2).all(|axis| (other.middle[axis] - middle[axis]).abs() < other.half[axis] + half[axis])
        };
        let near = squares.iter().filter_map(|square| self.0.get(square)).flatten();
        let lift = near.filter(meets).map(|below| below.top + CLEARANCE).fold(0.0, f64::max);
        for square in squares {
            self.0.entry(square).or_default().push(Block { middle, half, top: lift + height });
        }
        Spot { lift, ..spot }
    }
}
