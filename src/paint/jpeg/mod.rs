//! Opaque pixels as a baseline JPEG.
//!
//! Encoding is most of the work of a sheet, so cards have an encoder of our own. It keeps colour at full resolution, since
//! small coloured text smears without it.

mod huffman;
mod standard;
mod tiles;
mod transform;

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};

use super::Bitmap;
use crate::diagnostic::Diagnostic;
use huffman::{Bits, Code, LONGEST_BLOCK};
pub use standard::{encode_for_print, encode_for_web};
pub use tiles::{join, part};
use transform::{Block, Frequencies, ORDER, Transform};

/// The sides of a tile are multiples of this.
pub const BLOCK: u32 = 8;

const START_OF_FRAME: u8 = 0xc0;
const START_OF_SCAN: u8 = 0xda;
const FIRST_RESTART: u8 = 0xd0;
const END_OF_IMAGE: u8 = 0xd9;

struct Encoder {
    transform: Transform,
    /// For brightness and for colour.
    codes: [[Code; 2]; 2],
}

static ENCODER: LazyLock<Encoder> =
    LazyLock::new(|| Encoder { transform: Transform::new(), codes: [0, 1].map(Code::pair) });

pub fn encode(bitmap: &Bitmap) -> Result<Vec<u8>, Diagnostic> {
    let (Ok(width @ 1..), Ok(height @ 1..)) = (u16::try_from(bitmap.width), u16::try_from(bitmap.height)) else {
        return Err(Diagnostic::error(format!("cannot make a JPEG of {} × {} pixels", bitmap.width, bitmap.height)));
    };
    let (mut file, blocks) = (ENCODER.header(width, height), usize::from(width.div_ceil(8)));
    file.reserve(bitmap.bytes.len() / 10);
    let (mut coded, mut padded) = (vec![0; 3 * LONGEST_BLOCK * blocks + 16], [const { Vec::new() }; 8]);
    for (top, restart) in (0..bitmap.height).step_by(8).zip((FIRST_RESTART..FIRST_RESTART + 8).cycle()) {
        let mut rows: [_; 8] = std::array::from_fn(|y| bitmap.row((top + y as u32).min(bitmap.height - 1)));
        if width % 8 != 0 {
            for (row, padded) in rows.iter_mut().zip(&mut padded) {
                row.clone_into(padded);
                padded.resize(8 * blocks, row[row.len() - 1]);
                *row = padded;
            }
        }
        let rows = rows.map(|row| row.as_flattened().as_chunks().0);
        let bytes = dispatch!(Level::new(), simd => ENCODER.row_of_blocks(simd, rows, &mut coded));
        // Otherwise it would be read as a marker.
        let mut start = 0;
        for at in memchr::memchr_iter(0xff, bytes) {
            file.extend_from_slice(&bytes[start..=at]);
            file.push(0);
            start = at + 1;
        }
        file.extend_from_slice(&bytes[start..]);
        file.extend([0xff, if top + 8 < bitmap.height { restart } else { END_OF_IMAGE }]);
    }
    Ok(file)
}

impl Encoder {
    #[inline(always)]
    fn row_of_blocks<'a, S: Simd>(&self, simd: S, rows: [&[[u8; 32]]; 8], coded: &'a mut [u8]) -> &'a [u8] {
        let (mut out, mut channels, mut means) = (Bits::new(coded), [Frequencies::default(); 3], [0; 3]);
        let mut last: Option<Block> = None;
        let [a, b, c, d, e, f, g, h] = rows;
        for x in 0..a.len() {
            let block = [&a[x], &b[x], &c[x], &d[x], &e[x], &f[x], &g[x], &h[x]];
            // Much of a card is panels and borders.
            if last != Some(block) {
                self.transform.apply(simd, block, &mut channels);
            }
            last = Some(block);
            for (index, channel) in channels.iter().enumerate() {
                out.put_block(&self.codes[index.min(1)], channel, &mut means[index]);
            }
        }
        out.finish()
    }

    fn header(&self, width: u16, height: u16) -> Vec<u8> {
        const JFIF: u8 = 0xe0;
        const STEPS: u8 = 0xdb;
        const CODE: u8 = 0xc4;
        const RESTART_INTERVAL: u8 = 0xdd;
        let mut file = vec![0xff, 0xd8];
        let mut segment = |marker: u8, parts: &[&[u8]]| {
            let content = parts.concat();
            file.extend([&[0xff, marker], &(content.len() as u16 + 2).to_be_bytes(), &content[..]].concat());
        };
        segment(JFIF, &[b"JFIF\0", &[1, 1, 0, 0, 1, 0, 1, 0, 0]]);
        for table in 0..2 {
            segment(STEPS, &[&[table], &ORDER.map(|index| transform::step(table.into(), index))]);
        }
        let channels = [3, 1, 0x11, 0, 2, 0x11, 1, 3, 0x11, 1];
        segment(START_OF_FRAME, &[&[8], &height.to_be_bytes(), &width.to_be_bytes(), &channels]);
        for (table, [means, rest]) in (0..).zip(&self.codes) {
            segment(CODE, &[&[table], &means.table]);
            segment(CODE, &[&[0x10 | table], &rest.table]);
        }
        segment(RESTART_INTERVAL, &[&width.div_ceil(8).to_be_bytes()]);
        segment(START_OF_SCAN, &[&[3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0]]);
        file
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Noise and chequers of the strongest colours need the longest codes.
    #[test]
    fn any_picture_decodes_to_nearly_itself() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..60 {
            let mut bitmap = Bitmap::white(random.u32(1..50), random.u32(1..30));
            let (run, mut color) = ([1, 2, 8, 40, 400][round % 5], [0; 4]);
            for (index, pixel) in bitmap.pixels_mut().iter_mut().enumerate() {
                if index % run == 0 {
                    color = [(); 4].map(|()| if round % 2 == 0 { random.u8(..) } else { 255 * random.u8(..2) });
                }
                *pixel = color;
            }
            let decoded = image::load_from_memory(&encode(&bitmap).unwrap()).unwrap().into_rgb8();
            assert_eq!(decoded.dimensions(), (bitmap.width, bitmap.height));
            let pairs = decoded.pixels().zip(bitmap.pixels()).flat_map(|(decoded, own)| decoded.0.into_iter().zip(own));
            let errors: Vec<u32> = pairs.map(|(decoded, own)| decoded.abs_diff(*own).into()).collect();
            assert!(errors.iter().sum::<u32>() < 12 * errors.len() as u32, "round {round}");
            assert!(errors.iter().all(|error| *error < 64), "round {round}");
        }
    }
}
