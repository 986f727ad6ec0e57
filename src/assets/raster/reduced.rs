//! A large JPEG at part of its size, which is quicker to decode and to resize than all of it.

use std::sync::OnceLock;

use image::metadata::Orientation::{FlipHorizontal, FlipVertical, Rotate90, Rotate180, Rotate270, Rotate270FlipH};
use image::{DynamicImage, ImageFormat, RgbaImage};
use libjpeg_turbo_rs::{Decoder, PixelFormat, ScalingFactor};

use super::Raster;

/// A smaller JPEG has more detail in each pixel, and reading that takes most of the time at any scale.
const LEAST_PIXELS: u32 = 4_000_000;

/// A size to decode at, and what a picture must be to look the same from it.
struct Step {
    eighths: usize,
    /// Of the 510 that can be.
    sharpest_bend: u16,
    most_bytes_a_pixel: f64,
}

const STEPS: [Step; 2] = [
    // The decoder makes a quarter by averaging, which moves fine detail and can hide it. A small file has little.
    Step { eighths: 2, sharpest_bend: 120, most_bytes_a_pixel: 0.2 },
    // Photographs stay within this. Line art rings past black and white.
    Step { eighths: 3, sharpest_bend: 420, most_bytes_a_pixel: f64::INFINITY },
];

pub struct Decoded {
    /// Upright and in sRGB.
    pub pixels: DynamicImage,
    /// The left, top, width and height of the picture in them, since their last may be only part of one.
    pub bounds: [f64; 4],
}

/// Remembers whether one picture is fit for each step, since finding that out takes a decoding.
#[derive(Debug, Default)]
pub struct Reducer([OnceLock<bool>; STEPS.len()]);

impl Reducer {
    /// At no less than `scale` of its size. `None` if it must be decoded whole.
    pub fn decode(&self, raster: &Raster, scale: f64) -> Option<Decoded> {
        self.steps(scale).filter(|(_, is_fit)| is_fit.get() != Some(&false)).find_map(|(step, is_fit)| {
            let decoded = step.decode(raster);
            _ = is_fit.set(decoded.is_some());
            decoded
        })
    }

    /// Whether [`decode`](Self::decode) has given a picture that would do for `scale`.
    pub fn has_reduced(&self, scale: f64) -> bool {
        self.steps(scale).any(|(_, is_fit)| is_fit.get() == Some(&true))
    }

    fn steps(&self, scale: f64) -> impl Iterator<Item = (&Step, &OnceLock<bool>)> {
        STEPS.iter().zip(&self.0).filter(move |(step, _)| scale <= step.scale())
    }
}

impl Step {
    fn scale(&self) -> f64 {
        self.eighths as f64 / 8.0
    }

    /// `None` also if the file needs the more forgiving decoder.
    fn decode(&self, raster: &Raster) -> Option<Decoded> {
        let count = raster.width * raster.height;
        let is_detailed = raster.bytes.len() as f64 > self.most_bytes_a_pixel * f64::from(count);
        if raster.format != ImageFormat::Jpeg || count < LEAST_PIXELS || is_detailed {
            return None;
        }
        let factor = ScalingFactor::SUPPORTED.into_iter().find(|factor| factor.block_size() == self.eighths)?;
        let decoder = Decoder::new(&raster.bytes).ok().filter(|decoder| decoder.header().components.len() == 3)?;
        let decoded = decoder.with_output_format(PixelFormat::Rgba).with_scale(factor).decode_image().ok()?;
        let across = decoded.data.chunks(4 * decoded.width).map(|row| sharpest_bend(row, 4));
        if across.chain([sharpest_bend(&decoded.data, 4 * decoded.width)]).any(|bend| bend > self.sharpest_bend) {
            return None;
        }
        let pixels = RgbaImage::from_raw(decoded.width as u32, decoded.height as u32, decoded.data)?;
        let [width, height] = <[u32; 2]>::from(raster.upright_size()).map(|side| f64::from(side) * self.scale());
        let start = |side: f64, is_from_end: bool| if is_from_end { side.ceil() - side } else { 0.0 };
        let left = start(width, matches!(raster.orientation, FlipHorizontal | Rotate90 | Rotate180 | Rotate270FlipH));
        let top = start(height, matches!(raster.orientation, FlipVertical | Rotate180 | Rotate270 | Rotate270FlipH));
        Some(Decoded { pixels: raster.finish(pixels.into()).ok()?, bounds: [left, top, width, height] })
    }
}

/// The most by which a byte stands out from the two that are `apart` from it on each side, together.
fn sharpest_bend(bytes: &[u8], apart: usize) -> u16 {
    let [middles, afters] = [apart, 2 * apart].map(|start| bytes.get(start..).unwrap_or_default());
    let bends = bytes
        .iter()
        .zip(middles)
        .zip(afters)
        .map(|((&before, &middle), &after)| (2 * i16::from(middle) - i16::from(before) - i16::from(after)).abs());
    bends.fold(0, i16::max).unsigned_abs()
}
