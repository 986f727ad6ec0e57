//! From a block of 8 × 8 pixels to its quantised frequencies.
//!
//! Only plain sums and products are used, so every processor gives the same numbers.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32};

/// Rows of RGBA.
pub type Block<'a> = [&'a [u8; 32]; 8];

/// For each place in a file's order of frequencies, which is by diagonals, its index among ours: `8 × across + down`.
pub const ORDER: [u8; 64] = {
    let (mut order, mut place, mut at) = ([0; 64], 0, 0);
    while at < 15 * 8 {
        let (diagonal, step) = (at / 8, at % 8);
        if step <= diagonal && diagonal - step < 8 {
            order[place] = if diagonal % 2 == 0 { 8 * step + diagonal - step } else { 8 * (diagonal - step) + step };
            place += 1;
        }
        at += 1;
    }
    order
};

/// The quantiser's step for brightness (0) or colour (1), at an index of [`ORDER`].
///
/// The standard's tables spend their bits on broad shapes. These are flatter, which suits lettering: they are as true
/// as its quality 90 by SSIM, in four fifths of the size. A block's mean stays fine, or gradients would show bands.
pub fn step(table: usize, index: u8) -> u8 {
    let frequency = index / 8 + index % 8;
    match table {
        _ if index == 0 => 4,
        0 => 6 + (frequency * 9 + 6) / 16,
        _ => 7 + frequency * 7 / 4,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Frequencies {
    pub values: [[i32; 8]; 8],
    /// A bit for each place in the file's order whose value is not zero.
    pub present: u64,
}

pub struct Transform {
    scales: [[[f32; 8]; 8]; 2],
    /// For each row of `values`, from its bits to those of `present`.
    places: [[u64; 256]; 8],
}

impl Transform {
    pub fn new() -> Self {
        /// What [`cosines`] leaves in its results: √2 cos(kπ/16).
        const GAINS: [f32; 8] = [1.0, 1.387_039_8, 1.306_563, 1.175_875_6, 1.0, 0.785_695, 0.541_196_1, 0.275_899_38];
        let mut made = Self { scales: [[[0.0; 8]; 8]; 2], places: [[0; 256]; 8] };
        for (place, index) in ORDER.into_iter().enumerate() {
            let (across, down) = (usize::from(index / 8), usize::from(index % 8));
            for (table, scales) in made.scales.iter_mut().enumerate() {
                scales[across][down] = 1.0 / (8.0 * GAINS[across] * GAINS[down] * f32::from(step(table, index)));
            }
            for (bits, places) in made.places[across].iter_mut().enumerate() {
                *places |= (bits as u64 >> down & 1) << place;
            }
        }
        made
    }

    /// Gives Y, Cb and Cr.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, block: Block, channels: &mut [Frequencies; 3]) {
        let mut planes = [[f32x8::splat(simd, 0.0); 8]; 3];
        for (y, row) in block.into_iter().enumerate() {
            let pixels: i32x8<S> = u8x32::load_array_ref(simd, row).bitcast();
            let red: f32x8<S> = (pixels & 255).to_float();
            let green: f32x8<S> = (pixels >> 8 & 255).to_float();
            let blue: f32x8<S> = (pixels >> 16 & 255).to_float();
            let brightness = red * 0.299 + green * 0.587 + blue * 0.114;
            planes[0][y] = brightness - 128.0;
            planes[1][y] = (blue - brightness) * (0.5 / 0.886);
            planes[2][y] = (red - brightness) * (0.5 / 0.701);
        }
        for (index, channel) in channels.iter_mut().enumerate() {
            let plane = cosines(riffled(riffled(riffled(cosines(planes[index])))));
            channel.present = 0;
            for (across, row) in plane.into_iter().enumerate() {
                // Adding this rounds a number, and leaves it in the low bits.
                const ROUNDER: f32 = 12_582_912.0;
                let scaled = row * f32x8::load_array_ref(simd, &self.scales[index.min(1)][across]);
                let values = (scaled + ROUNDER).bitcast::<i32x8<S>>() - ROUNDER.to_bits() as i32;
                values.store_array(&mut channel.values[across]);
                channel.present |= self.places[across][usize::from(!values.simd_eq(0).to_bitmask() as u8)];
            }
        }
    }
}

/// Three of these swap rows and columns.
#[inline(always)]
fn riffled<S: Simd>([a, b, c, d, e, f, g, h]: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
    let ((a, e), (b, f), (c, g), (d, h)) = (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [a, e, b, f, c, g, d, h]
}

/// The discrete cosine transform of each column, by the method of Arai, Agui and Nakajima.
#[inline(always)]
fn cosines<S: Simd>([a, b, c, d, e, f, g, h]: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
    use std::f32::consts::FRAC_1_SQRT_2;
    let (sums, gaps) = ([a + h, b + g, c + f, d + e], [a - h, b - g, c - f, d - e]);
    let (outer, inner, outer_gap) = (sums[0] + sums[3], sums[1] + sums[2], sums[0] - sums[3]);
    let even = (sums[1] - sums[2] + outer_gap) * FRAC_1_SQRT_2;
    let (near, middle, far) = (gaps[3] + gaps[2], (gaps[2] + gaps[1]) * FRAC_1_SQRT_2, gaps[1] + gaps[0]);
    let turn = (near - far) * 0.382_683_43;
    let (near, far) = (near * 0.541_196_1 + turn, far * 1.306_563 + turn);
    let (high, low) = (gaps[0] + middle, gaps[0] - middle);
    [outer + inner, high + far, outer_gap + even, low - near, outer - inner, low + near, outer_gap - even, high - far]
}
