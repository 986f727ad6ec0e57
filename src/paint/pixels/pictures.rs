//! Upright pictures: cropped, resized, tinted, and run on past their edges.

use fast_image_resize::images::{Image as Resized, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use resvg::tiny_skia::Transform;
use resvg::usvg::Tree;

use super::canvas::Area;
use super::vectors;
use crate::assets::Source;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::paint::bitmap::{faded, premultiplied};
use crate::paint::{Bitmap, corners};
use crate::scene::{Affine, Image, Rect};

const MOST_PIXELS_RESIZED_AT_ONCE: f64 = 25e6;
/// A large JPEG is decoded at no less than twice the size that is painted, so that our own filter decides its look; but
/// detail past this, 600 dpi, is not seen.
const FINEST_PIXELS_TO_A_POINT: f64 = 600.0 / 72.0;

/// How to paint a picture, measured from its own area so that it can be reused anywhere.
pub struct Cut<'a> {
    image: &'a Image,
    pub area: Area,
    /// The part of the area that the picture itself fills. The rest repeats its edge.
    filled: Area,
    /// Where the whole picture lies, from the corner of `filled`.
    whole: Rect,
    is_card_with_bleed: bool,
    /// How much of its own size must be decoded.
    detail: f64,
}

impl<'a> Cut<'a> {
    /// `None` if nothing of it is on `canvas`. `to_pixels` neither turns nor mirrors.
    pub fn new(image: &'a Image, to_pixels: Affine, canvas: Area) -> Option<Self> {
        let [frame, window] = [image.frame, image.window].map(|rect| to_pixels.transform_rect_bbox(rect));
        // A drawing keeps its place to an eighth of a pixel; pixels are stretched to whole ones.
        let grain = if image.picture.is_vector() { 8.0 } else { 1.0 };
        let frame = frame.scale_from_origin(grain).round().scale_from_origin(1.0 / grain);
        let sides = |rect: Rect| [-rect.x0, -rect.y0, rect.x1, rect.y1];
        let rect = |[left, top, right, bottom]: [f64; 4]| Rect::new(-left, -top, right, bottom);
        let (shown, own, exact) = (sides(window), sides(frame), sides(to_pixels.transform_rect_bbox(image.frame)));
        // Each side's (area, filled) reach: the picture's own edge is soft, but a cut or a run-on edge is whole.
        let reach: [(f64, f64); 4] = std::array::from_fn(|side| match shown[side] - exact[side] {
            -0.01..=0.01 => (own[side].ceil(), own[side].ceil()),
            0.0.. => (shown[side].round().max(own[side].floor()), own[side].floor()),
            _ => (shown[side].round(), shown[side].round().min(own[side].ceil())),
        });
        let area = canvas.part(rect(reach.map(|(area, _)| area)))?;
        let filled = rect(reach.map(|(_, filled)| filled));
        // Out in the bleed, the nearest pixels of the picture are still needed.
        let nearest =
            |low: f64, high: f64, from: f64, to: f64| (low.min(to - 1.0).max(from), high.max(from + 1.0).min(to));
        let (x0, x1) = nearest(area.rect().x0, area.rect().x1, filled.x0, filled.x1);
        let (y0, y1) = nearest(area.rect().y0, area.rect().y1, filled.y0, filled.y1);
        let filled = Area::covering(Rect::new(x0, y0, x1, y1))?;
        let shown = to_pixels.inverse().transform_rect_bbox(area.rect());
        let is_card_with_bleed = corners::is_card_with_bleed(image, shown);
        let scale = (frame.width() / image.picture.width).max(frame.height() / image.picture.height);
        let detail = scale * (FINEST_PIXELS_TO_A_POINT / super::scale_of(to_pixels)).clamp(1.0, 2.0);
        Some(Self { image, area, filled, whole: frame - filled.corner(), is_card_with_bleed, detail })
    }

    pub fn key(&self) -> Digest {
        let filled = self.filled.rect() - self.area.corner();
        Digest::of(&(
            self.image.picture.hash,
            self.image.tint,
            (self.area.width, self.area.height, self.is_card_with_bleed),
            filled,
            (self.whole, self.detail),
        ))
    }

    pub fn paint(&self) -> Result<Bitmap, Diagnostic> {
        let picture = &self.image.picture;
        let mut bitmap = match picture.source()? {
            Source::Vector(tree) => self.drawn(&tree).map_err(|cause| picture.cannot_be_drawn(&cause))?,
            Source::Raster(raster) => {
                let _room = raster.reserve();
                let decoded = picture.decode(&raster, self.detail)?;
                let failed = |error| Diagnostic::error(format!("cannot resize {}: {error}", picture.location));
                let resized = self.resized(&Bitmap::from_image(decoded.pixels, raster.has_alpha), decoded.bounds);
                let mut bitmap = resized.map_err(failed)?;
                if raster.has_alpha {
                    // A sharp filter overshoots, and no channel may be above its alpha.
                    bitmap
                        .pixels_mut()
                        .iter_mut()
                        .for_each(|pixel| *pixel = pixel.map(|channel| channel.min(pixel[3])));
                }
                bitmap
            }
        };
        if self.is_card_with_bleed {
            corners::square_off(&mut bitmap);
        }
        if let Some(tint) = self.image.tint {
            let tint = premultiplied(tint.0);
            bitmap.pixels_mut().iter_mut().for_each(|pixel| *pixel = faded(tint, pixel[3]));
        }
        Ok(if self.filled == self.area { bitmap } else { self.run_on(&bitmap) })
    }

    fn drawn(&self, tree: &Tree) -> Result<Bitmap, String> {
        let picture = &self.image.picture;
        let (across, down) = (self.whole.width() / picture.width, self.whole.height() / picture.height);
        let transform =
            Transform::from_row(across as f32, 0.0, 0.0, down as f32, self.whole.x0 as f32, self.whole.y0 as f32);
        vectors::paint(tree, transform, (self.filled.width, self.filled.height))
    }

    fn resized(&self, source: &Bitmap, [x, y, wide, high]: [f64; 4]) -> Result<Bitmap, Box<dyn std::error::Error>> {
        let Area { width, height, .. } = self.filled;
        let span = |start: f64, whole: f64, shown: u32, margin: f64, own: f64| {
            let scale = own / whole;
            let first = (-start * scale).clamp(0.0, own - 1e-3);
            (margin + first, (f64::from(shown) * scale).min(own - first))
        };
        let (left, across) = span(self.whole.x0, self.whole.width(), width, x, wide);
        let (top, down) = span(self.whole.y0, self.whole.height(), height, y, high);
        let across = across.min(f64::from(source.width) - left);
        // Hamming's filter reduces as sharply as a cubic one in half the time, but enlarges poorly.
        let filter = if across > 1.25 * f64::from(width) { FilterType::Hamming } else { FilterType::CatmullRom };
        let is_crisp = self.image.picture.is_pixel_art() && across < f64::from(width);
        let method = if is_crisp { ResizeAlg::Nearest } else { ResizeAlg::Convolution(filter) };
        let options = ResizeOptions::new().resize_alg(method).use_alpha(false);
        let from = ImageRef::new(source.width, source.height, &source.bytes, PixelType::U8x4)?;
        // The resizer holds a half-resized copy, which for a board's art would be as large again.
        let is_huge = (across * f64::from(height)).max(down * f64::from(width)) > MOST_PIXELS_RESIZED_AT_ONCE;
        let rows = if is_huge { 256 } else { height };
        let (mut bitmap, mut resizer) = (Bitmap::clear(width, height), Resizer::new());
        let line = 4 * width as usize;
        for (strip, first) in bitmap.bytes.chunks_mut(line * rows as usize).zip((0..).step_by(rows as usize)) {
            let count = (strip.len() / line) as u32;
            let source_row = |row: u32| down * (f64::from(row) / f64::from(height));
            let (start, end) = (source_row(first), source_row(first + count));
            let depth = (end - start).min(f64::from(source.height) - (top + start));
            let mut to = Resized::from_slice_u8(width, count, strip, PixelType::U8x4)?;
            resizer.resize(&from, &mut to, &options.crop(left, top + start, across, depth))?;
        }
        Ok(bitmap)
    }

    fn run_on(&self, filled: &Bitmap) -> Bitmap {
        let mut bitmap = Bitmap::clear(self.area.width, self.area.height);
        let nearest = |offset: i32, index: usize, count: u32| (offset + index as i32).clamp(0, count as i32 - 1) as u32;
        for y in 0..bitmap.height {
            let source = filled.row(nearest(self.area.top - self.filled.top, y as usize, filled.height));
            for (x, pixel) in bitmap.row_mut(y).iter_mut().enumerate() {
                *pixel = source[nearest(self.area.left - self.filled.left, x, filled.width) as usize];
            }
        }
        bitmap
    }
}
