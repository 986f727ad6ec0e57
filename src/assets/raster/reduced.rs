//! A large JPEG at part of its size, which is quicker to decode and to resize than all of it.

use image::metadata::Orientation::{FlipHorizontal, FlipVertical, Rotate90, Rotate180, Rotate270, Rotate270FlipH};
use image::{DynamicImage, ImageFormat, RgbaImage};
use libjpeg_turbo_rs::{Decoder, PixelFormat, ScalingFactor};

use super::Raster;

/// A smaller JPEG has more detail in each pixel, and reading that takes most of the time at any scale.
const LEAST_PIXELS: u32 = 4_000_000;
/// The decoder makes a quarter or a half by averaging, which is less true and no quicker.
const EIGHTHS: usize = 3;
/// Of the 510 that can be. Photographs stay below it. Line art rings past black and white, and would look different.
const SHARPEST_BEND: u16 = 420;

pub struct Reduced {
    /// Upright and in sRGB.
    pub pixels: DynamicImage,
    /// The left, top, width and height of the picture in them, since their last may be only part of one.
    pub bounds: [f64; 4],
}

impl Reduced {
    pub const SCALE: f64 = EIGHTHS as f64 / 8.0;

    /// `None` if that saves nothing, the picture is line art, or the file needs the more forgiving decoder.
    pub fn of(raster: &Raster) -> Option<Self> {
        if raster.format != ImageFormat::Jpeg || raster.width * raster.height < LEAST_PIXELS {
            return None;
        }
        let factor = ScalingFactor::SUPPORTED.into_iter().find(|factor| factor.block_size() == EIGHTHS)?;
        let decoder = Decoder::new(&raster.bytes).ok().filter(|decoder| decoder.header().components.len() == 3)?;
        let decoded = decoder.with_output_format(PixelFormat::Rgba).with_scale(factor).decode_image().ok()?;
        if [4, 4 * decoded.width].into_iter().any(|step| sharpest_bend(&decoded.data, step) > SHARPEST_BEND) {
            return None;
        }
        let pixels = RgbaImage::from_raw(decoded.width as u32, decoded.height as u32, decoded.data)?;
        let [width, height] = <[u32; 2]>::from(raster.upright_size()).map(|side| f64::from(side) * Self::SCALE);
        let start = |side: f64, is_from_end: bool| if is_from_end { side.ceil() - side } else { 0.0 };
        let left = start(width, matches!(raster.orientation, FlipHorizontal | Rotate90 | Rotate180 | Rotate270FlipH));
        let top = start(height, matches!(raster.orientation, FlipVertical | Rotate180 | Rotate270 | Rotate270FlipH));
        Some(Self { pixels: raster.finish(pixels.into()).ok()?, bounds: [left, top, width, height] })
    }
}

/// The most by which a byte stands out from the two that are `step` to each side of it, together.
fn sharpest_bend(bytes: &[u8], step: usize) -> u16 {
    let [middles, afters] = [step, 2 * step].map(|start| bytes.get(start..).unwrap_or_default());
    let bends = bytes
        .iter()
        .zip(middles)
        .zip(afters)
        .map(|((&before, &middle), &after)| (2 * i16::from(middle) - i16::from(before) - i16::from(after)).abs());
    bends.fold(0, i16::max).unsigned_abs()
}
