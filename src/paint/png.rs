//! Opaque pixels as an RGB PNG.

use std::io::Write;

use super::bitmap::{Bitmap, Pixel};
use crate::diagnostic::Diagnostic;

const DOTS_PER_METRE: u32 = 11_811;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    #[default]
    Fast,
    /// Smaller files, several times slower.
    Small,
}

pub fn encode(bitmap: &Bitmap, effort: Effort) -> Result<Vec<u8>, Diagnostic> {
    encode_rows(bitmap.width, bitmap.height, effort, |rows| {
        (0..bitmap.height).try_for_each(|y| rows.write(bitmap.row(y)))
    })
}

/// `fill` writes every row, top to bottom, so a large picture is never whole in memory.
pub fn encode_rows(
    width: u32,
    height: u32,
    effort: Effort,
    fill: impl FnOnce(&mut Rows) -> Result<(), Diagnostic>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let dots = png::PixelDimensions { xppu: DOTS_PER_METRE, yppu: DOTS_PER_METRE, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(dots));
    encoder.set_compression(if effort == Effort::Fast { png::Compression::Fast } else { png::Compression::Balanced });
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    fill(&mut Rows { stream: &mut stream, rgb: Vec::new() })?;
    stream.finish().and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}

pub struct Rows<'a> {
    stream: &'a mut dyn Write,
    rgb: Vec<[u8; 3]>,
}

impl Rows<'_> {
    /// The next pixels; they need not be a whole row.
    pub fn write(&mut self, pixels: &[Pixel]) -> Result<(), Diagnostic> {
        self.rgb.clear();
        self.rgb.extend(pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]));
        self.stream.write_all(self.rgb.as_flattened()).map_err(failed)
    }
}

fn failed(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot make a PNG: {error}"))
}
