//! Opaque pixels as an RGB PNG.
//!
//! Encoding is most of the work of a build, so the fast way is our own: it filters and codes RGBA rows in one pass,
//! in bands that threads can share. The png crate makes the small way.

mod band;
mod huffman;

use std::io::Write;

use rayon::prelude::*;

use super::Bitmap;
use crate::diagnostic::Diagnostic;
use band::Band;

const DOTS_PER_METRE: u32 = 11_811;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An empty last block.
const DEFLATE_END: [u8; 2] = [0x03, 0x00];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    #[default]
    Fast,
    /// Smaller files, several times slower.
    Small,
}

pub fn encode(bitmap: &Bitmap, effort: Effort) -> Result<Vec<u8>, Diagnostic> {
    let (size, row) = ((bitmap.width, bitmap.height), std::slice::from_ref(bitmap));
    match effort {
        Effort::Fast => fast(size, &[Band::new(row)]),
        Effort::Small => small(size, |stream| write_rgb(stream, row)),
    }
}

/// With its alpha, for pixels that are not premultiplied.
pub fn encode_clear(bitmap: &Bitmap, effort: Effort) -> Result<Vec<u8>, Diagnostic> {
    let mut file = Vec::new();
    let mut encoder = encoder(&mut file, (bitmap.width, bitmap.height));
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(if effort == Effort::Fast { png::Compression::Fast } else { png::Compression::Balanced });
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(&bitmap.bytes).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}

/// Changes the resolution that one of our files states.
pub fn set_dpi(file: &mut [u8], dpi: f64) {
    let Some(at) = file.windows(4).position(|name| name == b"pHYs") else { return };
    let dots = ((dpi / 0.0254).round() as u32).to_be_bytes();
    file[at + 4..at + 12].copy_from_slice([dots; 2].as_flattened());
    let check = crc32fast::hash(&file[at..at + 13]);
    file[at + 13..at + 17].copy_from_slice(&check.to_be_bytes());
}

/// A picture of `bands` rows of bitmaps side by side, which `paint` gives one row at a time, so that it is never
/// whole in memory.
pub fn encode_grid(
    size: (u32, u32),
    bands: usize,
    effort: Effort,
    paint: impl Fn(usize) -> Result<Vec<Bitmap>, Diagnostic> + Sync,
) -> Result<Vec<u8>, Diagnostic> {
    match effort {
        Effort::Fast => {
            let coded = (0..bands).into_par_iter().with_max_len(1).map(|band| Ok(Band::new(&paint(band)?)));
            fast(size, &coded.collect::<Result<Vec<_>, Diagnostic>>()?)
        }
        Effort::Small => small(size, |stream| (0..bands).try_for_each(|band| write_rgb(stream, &paint(band)?))),
    }
}

fn fast(size: (u32, u32), bands: &[Band]) -> Result<Vec<u8>, Diagnostic> {
    let mut file = Vec::with_capacity(bands.iter().map(|band| band.blocks.len() + 12).sum::<usize>() + 200);
    let mut writer = encoder(&mut file, size).write_header().map_err(failed)?;
    let end = [&DEFLATE_END[..], &band::checksum(bands).to_be_bytes()].concat();
    let mut chunks = [&ZLIB_HEADER[..]].into_iter().chain(bands.iter().map(|band| &band.blocks[..])).chain([&end[..]]);
    chunks.try_for_each(|chunk| writer.write_chunk(png::chunk::IDAT, chunk)).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(file)
}

fn small(size: (u32, u32), fill: impl FnOnce(&mut dyn Write) -> Result<(), Diagnostic>) -> Result<Vec<u8>, Diagnostic> {
    let mut file = Vec::new();
    let mut writer = encoder(&mut file, size).write_header().map_err(failed)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    fill(&mut stream)?;
    stream.finish().and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}

fn encoder(file: &mut Vec<u8>, (width, height): (u32, u32)) -> png::Encoder<'static, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let dots = png::PixelDimensions { xppu: DOTS_PER_METRE, yppu: DOTS_PER_METRE, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(dots));
    encoder.set_compression(png::Compression::Balanced);
    encoder
}

fn write_rgb(stream: &mut dyn Write, side_by_side: &[Bitmap]) -> Result<(), Diagnostic> {
    for y in 0..side_by_side.first().map_or(0, |first| first.height) {
        let pixels = side_by_side.iter().flat_map(|bitmap| bitmap.row(y));
        let row: Vec<[u8; 3]> = pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect();
        stream.write_all(row.as_flattened()).map_err(failed)?;
    }
    Ok(())
}

fn failed(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot make a PNG: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs of flat colour, ramps and noise, of random lengths.
    fn patchwork(random: &mut fastrand::Rng, width: u32, height: u32) -> Bitmap {
        let mut bitmap = Bitmap::white(width, height);
        let (mut colour, mut roughness) = ([0, 0, 0, 255], 0);
        let patch = [3, 300, 30_000][random.usize(..3)];
        for pixel in bitmap.pixels_mut() {
            if random.u32(..patch) == 0 {
                roughness = [0, 0, 2, 255][random.usize(..4)];
            }
            colour[..3]
                .iter_mut()
                .for_each(|channel: &mut u8| *channel = channel.wrapping_add(random.u8(..=roughness)));
            *pixel = colour;
        }
        bitmap
    }

    /// With its checksums checked.
    fn decoded(file: &[u8]) -> Vec<u8> {
        let mut options = png::DecodeOptions::default();
        options.set_ignore_adler32(false);
        let mut reader = png::Decoder::new_with_options(std::io::Cursor::new(file), options).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut rgb).unwrap();
        reader.finish().unwrap();
        rgb
    }

    #[test]
    fn any_grid_of_pixels_decodes_to_itself() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..120 {
            let (width, height) = (random.u32(1..[4, 500][round % 2]), random.u32(1..[4, 150][round / 2 % 2]));
            let (columns, rows) = (random.u32(1..3), random.u32(1..3));
            let grid: Vec<Vec<Bitmap>> =
                (0..rows).map(|_| (0..columns).map(|_| patchwork(&mut random, width, height)).collect()).collect();
            let mut expected = Vec::new();
            grid.iter().for_each(|band| write_rgb(&mut expected, band).unwrap());
            let effort = if round % 15 == 0 { Effort::Small } else { Effort::Fast };
            let file = encode_grid((width * columns, height * rows), grid.len(), effort, |band| Ok(grid[band].clone()));
            assert!(decoded(&file.unwrap()) == expected, "round {round}");
        }
    }
}
