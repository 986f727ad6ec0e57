//! Filters and compresses some rows of a PNG, apart from the rest.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use simd_adler32::Adler32;

use super::huffman::{Bits, Code, END_OF_BLOCK, SYMBOLS, for_each_symbol_of_zeros};
use crate::paint::Bitmap;

const SUB: u8 = 1;
const PAETH: u8 = 4;
/// Pixels are taken this many at a time: as a run if all are as predicted, and else one by one.
const STRIDE: usize = 4;
/// Each block has its own code, so that a painting and the text below it each get one that suits them.
const PIXELS_IN_BLOCK: usize = 120_000;
/// The code is fitted to one row in this many.
const SAMPLING: usize = 16;

pub struct Band {
    /// DEFLATE blocks that end on a whole byte.
    pub blocks: Vec<u8>,
    /// Of the filtered rows.
    adler: u32,
    length: u64,
}

impl Band {
    pub fn new(side_by_side: &[Bitmap]) -> Self {
        let width = side_by_side.iter().map(|bitmap| bitmap.width as usize).sum::<usize>();
        let height = side_by_side.first().map_or(0, |first| first.height);
        let mut rows = Filtered { bitmaps: side_by_side, row: vec![0; 4 * width] };
        let rows_in_block = (PIXELS_IN_BLOCK / width.max(1)).max(SAMPLING) as u32;
        // No pixel takes more than six bytes, nor a block's header more than 200.
        let mut scratch = vec![0; 6 * width + 500];
        let mut out = Bits { bytes: &mut scratch, end: 0, pending: 0, count: 0 };
        let (mut blocks, mut adler) = (Vec::with_capacity(width * height as usize), Adler32::new());
        let mut rgb = vec![0; 3 * width + 1];
        let mut flush = |out: &mut Bits| blocks.extend_from_slice(&out.bytes[..std::mem::take(&mut out.end)]);
        for first in (0..height).step_by(rows_in_block as usize) {
            let block = first..(first + rows_in_block).min(height);
            let mut counts = [0; SYMBOLS];
            block.clone().rev().step_by(SAMPLING).for_each(|y| count_symbols(rows.row(y), &mut counts));
            let code = Code::new(&counts);
            code.start_block(&mut out);
            for y in block {
                // With no row above it, Paeth's prediction is the pixel to the left.
                rgb[0] = if y == 0 { SUB } else { PAETH };
                code.put(&mut out, rgb[0].into());
                let row = rows.row(y);
                dispatch!(Level::new(), simd => put_row(simd, row, &code, &mut out, &mut rgb[1..]));
                adler.write(&rgb);
                flush(&mut out);
            }
            code.put(&mut out, END_OF_BLOCK);
        }
        out.align();
        flush(&mut out);
        Self { blocks, adler: adler.finish(), length: u64::from(height) * (3 * width as u64 + 1) }
    }
}

/// The Adler-32 of the bands' rows one after another.
pub fn checksum(bands: &[Band]) -> u32 {
    const MODULUS: u64 = 65_521;
    let (sum, sum_of_sums) = bands.iter().fold((1, 0), |(sum, sum_of_sums), band| {
        let (own, own_sums) = (u64::from(band.adler & 0xffff), u64::from(band.adler >> 16));
        let before = sum + MODULUS - 1;
        ((before + own) % MODULUS, (sum_of_sums + own_sums + band.length * before) % MODULUS)
    });
    (sum_of_sums << 16 | sum) as u32
}

fn count_symbols(row: &[u8], counts: &mut [u32; SYMBOLS]) {
    let mut zeros = 0;
    for stride in row.as_chunks::<{ 4 * STRIDE }>().0 {
        if *stride == [0; 4 * STRIDE] {
            zeros += 3 * STRIDE;
            continue;
        }
        for_each_symbol_of_zeros(std::mem::take(&mut zeros), |symbol, _, _| counts[symbol] += 1);
        for &[red, green, blue, _] in stride.as_chunks().0 {
            [red, green, blue].into_iter().for_each(|byte| counts[usize::from(byte)] += 1);
        }
    }
    for_each_symbol_of_zeros(zeros, |symbol, _, _| counts[symbol] += 1);
}

/// Also leaves the row without its alpha in `rgb`.
#[inline(always)]
fn put_row<S: Simd>(simd: S, row: &[u8], code: &Code, shared: &mut Bits, rgb: &mut [u8]) {
    // A copy of its own stays in registers.
    let mut out = Bits { bytes: &mut *shared.bytes, end: shared.end, pending: shared.pending, count: shared.count };
    let (strides, rest) = row.as_chunks::<{ 4 * STRIDE }>();
    let colors = u8x16::load_array(simd, [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);
    let mut zeros = 0;
    rgb.fill(0);
    for (index, stride) in strides.iter().enumerate() {
        if *stride == [0; 4 * STRIDE] {
            zeros += 3 * STRIDE;
            continue;
        }
        code.put_zeros(&mut out, std::mem::take(&mut zeros));
        for pair in stride.as_chunks().0 {
            code.put_two_pixels(&mut out, pair);
        }
        let packed = u8x16::load_array_ref(simd, stride).swizzle_dyn(colors).to_array();
        rgb[3 * STRIDE * index..][..3 * STRIDE].copy_from_slice(&packed[..3 * STRIDE]);
    }
    code.put_zeros(&mut out, zeros);
    let last = rest.as_chunks::<4>().0.iter().flat_map(|pixel| &pixel[..3]);
    for (byte, copy) in last.zip(&mut rgb[3 * STRIDE * strides.len()..]) {
        code.put(&mut out, usize::from(*byte));
        *copy = *byte;
    }
    (shared.end, shared.pending, shared.count) = (out.end, out.pending, out.count);
}

/// The rows of a band, less what Paeth's filter predicts.
struct Filtered<'a> {
    bitmaps: &'a [Bitmap],
    row: Vec<u8>,
}

impl Filtered<'_> {
    fn row(&mut self, y: u32) -> &[u8] {
        let (mut rest, mut left, mut corner) = (&mut self.row[..], [0; 4], [0; 4]);
        for bitmap in self.bitmaps {
            let nothing = if y == 0 { vec![[0; 4]; bitmap.width as usize] } else { Vec::new() };
            let (this, above) = (bitmap.row(y), if y == 0 { &nothing } else { bitmap.row(y - 1) });
            let (pixels, over) = (this.as_flattened(), above.as_flattened());
            let own;
            (own, rest) = rest.split_at_mut(pixels.len());
            subtract_prediction(&mut own[..4], &pixels[..4], [&left, over, &corner]);
            dispatch!(Level::new(), _ => subtract_prediction(&mut own[4..], &pixels[4..], [pixels, &over[4..], over]));
            (left, corner) = (this[this.len() - 1], above[this.len() - 1]);
        }
        &self.row
    }
}

/// Written without branches or wider numbers, so that it compiles to vector instructions.
#[inline(always)]
fn subtract_prediction(filtered: &mut [u8], bytes: &[u8], [left, above, corner]: [&[u8]; 3]) {
    for ((((filtered, byte), &left), &above), &corner) in
        filtered.iter_mut().zip(bytes).zip(left).zip(above).zip(corner)
    {
        let (low, high) = (left.min(above), left.max(above));
        // With the corner between the two, the nearest of the three is whichever third of the gap it lies in.
        let (from_low, from_high) = (corner.saturating_sub(low), high.saturating_sub(corner));
        let inner = if from_high.saturating_sub(from_low) >= from_low { high } else { corner };
        *filtered = byte.wrapping_sub(if from_low.saturating_sub(from_high) >= from_high { low } else { inner });
    }
}
