//! What it takes to read a picture and to paint it, known without doing either again.
//!
//! Work is reckoned, never timed, so that every computer takes and refuses the same cards. Its unit is about a
//! nanosecond on the benchmarks' machine. `benches/heavy_cards.py` holds the weights to the clock.

use image::ImageFormat;

use super::Raster;

/// Of filling one pixel plainly in every output. Messages count in this.
pub const PLAIN_PIXEL: f64 = 2.0;
const MOST_MEGAPIXELS_PAINTED: f64 = 4000.0;
const MOST_MEGAPIXELS_HELD: f64 = 200.0;
/// The memory for more than this comes fresh from the system each time.
const MANY_PIXELS: f64 = 8e6;
const ONE_OF_MANY: f64 = 7.0;

#[derive(Clone, Debug, Default)]
pub struct Work {
    /// To read the file, and to parse it.
    pub reading: f64,
    /// For each painting, at any size.
    pub decoding: f64,
    /// The part of that which a large JPEG is spared if it can be reduced.
    pub spared: f64,
    /// For a drawing: what it takes with so many pixels to one of its units, for rising scales.
    pub(super) by_scale: Vec<(f64, Painting)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Painting {
    pub work: f64,
    /// The most pixels that it needs at once.
    pub held: f64,
    /// It has a filter, a mask or the like, so a PDF gets it as pixels.
    pub needs_pixels: bool,
}

impl Work {
    pub(super) fn of_raster(raster: &Raster) -> Self {
        let (bytes, pixels) = (raster.bytes.len() as f64, f64::from(raster.width) * f64::from(raster.height));
        let each = match raster.format {
            // A progressive one goes over the whole picture for each of its scans.
            ImageFormat::Jpeg => 4.0 + memchr::memmem::find_iter(&raster.bytes, &[0xff, 0xda]).count() as f64,
            ImageFormat::Png if raster.bytes.get(24) == Some(&16) => 18.0,
            ImageFormat::WebP => 20.0,
            _ => 7.0,
        };
        let converting = if raster.has_own_colors() { 8.0 } else { 0.0 };
        let is_jpeg = raster.format == ImageFormat::Jpeg;
        let decoding = bytes * if is_jpeg { 8.0 } else { 10.0 } + pixels * (each + converting);
        let fresh = if pixels > MANY_PIXELS { pixels * ONE_OF_MANY } else { 0.0 };
        Self {
            reading: bytes,
            decoding: decoding + fresh,
            spared: if is_jpeg { fresh } else { 0.0 },
            by_scale: Vec::new(),
        }
    }

    /// Of a drawing, between the scales that were reckoned.
    pub fn painting(&self, scale: f64) -> Painting {
        let Some([(low, below), (high, above)]) =
            self.by_scale.array_windows().find(|it| scale <= it[1].0).or(self.by_scale.last_chunk())
        else {
            return Painting::default();
        };
        let share = (scale / low).log(high / low).max(0.0);
        let between = |below: f64, above: f64| below * (above / below).max(1.0).powf(share);
        Painting { work: between(below.work, above.work), held: between(below.held, above.held), ..*above }
    }
}

impl Painting {
    /// Gives the limit that it is past.
    pub fn check(&self) -> Result<(), String> {
        if self.held > MOST_MEGAPIXELS_HELD * 1e6 {
            return Err(format!(
                "at this size it needs more than the limit of {MOST_MEGAPIXELS_HELD} megapixels at once"
            ));
        }
        if self.work > MOST_MEGAPIXELS_PAINTED * 1e6 * PLAIN_PIXEL {
            return Err(format!(
                "at this size it takes more work than the limit of {MOST_MEGAPIXELS_PAINTED} megapixels"
            ));
        }
        Ok(())
    }

    /// Whether a PDF may have it at more than a card's own resolution.
    pub fn is_light(&self) -> bool {
        self.work < 8e8 && self.held < 40e6
    }
}
