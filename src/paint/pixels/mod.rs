//! Scene → pixels.
//!
//! Each shape, picture and group with effects is painted alone, as a sprite, and laid on the card. Cards share most
//! of their sprites, so those are kept. A kept sprite has the same pixels as a new one, so the order of work never shows.

mod cache;
mod canvas;
mod glyphs;
mod outline;
mod pictures;
mod shadow;
mod shapes;
mod vectors;

use super::Bitmap;
use super::bitmap::faded;
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, Feed};
use crate::files::MB;
use crate::scene::kurbo::Shape as _;
use crate::scene::{Affine, Color, GlyphRun, Group, Image, Item, Paint, Rect, Scene, Shadow, Shape};
use crate::units::Size;
use cache::Bounded;
use canvas::{Area, Canvas, Sprite};
use pictures::Cut;

const MOST_SHADOW_MEGAPIXELS: f64 = 100.0;

type Painted<T = ()> = Result<T, Diagnostic>;

/// A part of a Scene, and the pixels that it is stretched over.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub area: Rect,
    pub width: u32,
    pub height: u32,
}

impl View {
    /// The trimmed card.
    pub fn trim(size: Size, (width, height): (u32, u32)) -> Self {
        Self { area: size.rect(), width, height }
    }

    pub fn to_pixels(self) -> Affine {
        let (across, down) = (f64::from(self.width) / self.area.width(), f64::from(self.height) / self.area.height());
        Affine::translate(-self.area.origin().to_vec2()).then_scale_non_uniform(across, down)
    }

    fn pixels(self) -> Area {
        Area { left: 0, top: 0, width: self.width, height: self.height }
    }
}

/// One serves every thread.
pub struct Painter {
    sprites: Bounded<Digest, Sprite>,
    masks: Bounded<glyphs::MaskKey, glyphs::Mask>,
}

impl Default for Painter {
    fn default() -> Self {
        // Once glibc has freed a block this large, it keeps smaller ones for reuse. Until then it hands each card's
        // pixels back to the kernel and faults them in again, which takes a sixth of a build's time.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
        Self { sprites: Bounded::new(48 * MB, 1), masks: Bounded::new(16 * MB, 16) }
    }
}

impl Painter {
    /// On white, so every pixel is opaque.
    pub fn paint(&self, scene: &Scene, view: View) -> Painted<Bitmap> {
        let (ground, rest) = match scene.items.split_first() {
            Some((first, rest)) if let Some(color) = ground_color(first, view.area) => (color, rest),
            _ => (Color::WHITE, &scene.items[..]),
        };
        let mut canvas = Canvas { area: view.pixels(), bitmap: Bitmap::filled(view.width, view.height, ground.0) };
        self.items(&mut canvas, rest, view.to_pixels())?;
        Ok(canvas.bitmap)
    }

    /// Some items on nothing.
    pub fn paint_clear(&self, items: &[Item], view: View) -> Painted<Bitmap> {
        let mut canvas = Canvas::clear(view.pixels());
        self.items(&mut canvas, items, view.to_pixels())?;
        Ok(canvas.bitmap)
    }

    /// A group's shadow alone, on nothing. `view` is in the group's own lengths, inside its transform.
    pub fn paint_shadow(&self, group: &Group, shadow: Shadow, view: View) -> Painted<Bitmap> {
        self.shadow(group, shadow, view.to_pixels(), view.pixels())
    }

    fn items(&self, canvas: &mut Canvas, items: &[Item], to_pixels: Affine) -> Painted {
        items.iter().try_for_each(|item| match item {
            Item::Shape(shape) => self.shape(canvas, shape, to_pixels),
            Item::Image(image) => self.image(canvas, image, to_pixels),
            Item::Glyphs(run) => self.glyphs(canvas, run, to_pixels),
            Item::Group(group) if group.has_effects() => {
                let inner = to_pixels * group.transform;
                // Baselines and pictures move by up to half a pixel.
                let bounds = inner.transform_rect_bbox(group.inner_bounds()).inflate(1.0, 1.0);
                self.sprite(canvas, bounds, (b'g', &**group, to_pixels), |area| self.effects(group, inner, area))
            }
            Item::Group(group) => self.items(canvas, &group.items, to_pixels * group.transform),
        })
    }

    /// Lays on the canvas what `paint` makes for the pixels of `bounds`, unless it has been made for `key` before.
    fn sprite(
        &self,
        canvas: &mut Canvas,
        bounds: Rect,
        key: impl Feed,
        paint: impl FnOnce(Area) -> Painted<Bitmap>,
    ) -> Painted {
        if let Some(area) = canvas.area.part(bounds) {
            let sprite = self.sprites.get(&Digest::of(&(key, area.rect())), || paint(area).map(Sprite::new))?;
            canvas.lay(&sprite, area);
        }
        Ok(())
    }

    fn shape(&self, canvas: &mut Canvas, shape: &Shape, to_pixels: Affine) -> Painted {
        let bounds = to_pixels.transform_rect_bbox(shape.bounds());
        self.sprite(canvas, bounds, (b's', shape, to_pixels), |area| Ok(shapes::paint_shape(shape, to_pixels, area)))
    }

    fn glyphs(&self, canvas: &mut Canvas, run: &GlyphRun, to_pixels: Affine) -> Painted {
        let is_small = run.size * scale_of(to_pixels) <= glyphs::LARGEST_EM_PIXELS;
        match run.paint {
            Paint::Solid(color) if is_upright(to_pixels) && is_small && run.outline.is_none() => {
                glyphs::paint_run(canvas, &self.masks, run, color, to_pixels);
                Ok(())
            }
            _ => {
                // An outline must lie on the same whole pixel as the letters inside it.
                let baseline = (to_pixels * run.origin).y;
                let is_level = to_pixels.as_coeffs()[1] == 0.0;
                let to_pixels =
                    to_pixels.then_translate((0.0, if is_level { baseline.round() - baseline } else { 0.0 }).into());
                let paint = |area| Ok(shapes::paint_shape(&run.to_shape(), to_pixels, area));
                self.sprite(canvas, to_pixels.transform_rect_bbox(run.bounds()), (b't', run, to_pixels), paint)
            }
        }
    }

    fn image(&self, canvas: &mut Canvas, image: &Image, to_pixels: Affine) -> Painted {
        if is_upright(to_pixels) {
            if let Some(cut) = Cut::new(image, to_pixels, canvas.area) {
                let sprite = self.sprites.get(&cut.key(), || cut.paint().map(Sprite::new))?;
                canvas.lay(&sprite, cut.area);
            }
            return Ok(());
        }
        self.sprite(canvas, to_pixels.transform_rect_bbox(image.window), (b'i', image, to_pixels), |area| {
            let seen = image.window.intersect(to_pixels.inverse().transform_rect_bbox(area.rect().inflate(2.0, 2.0)));
            let [width, height] =
                [seen.width(), seen.height()].map(|side| (side * scale_of(to_pixels)).round().max(1.0) as u32);
            let upright = self.paint_clear(&[Item::Image(image.clone())], View { area: seen, width, height })?;
            Ok(shapes::paint_bitmap(&upright, seen, to_pixels, area))
        })
    }

    fn effects(&self, group: &Group, to_pixels: Affine, area: Area) -> Painted<Bitmap> {
        let mut bitmap = self.clipped(group, to_pixels, area)?;
        if let Some(shadow) = group.shadow {
            let above = std::mem::replace(&mut bitmap, self.shadow(group, shadow, to_pixels, area)?);
            canvas::blend(above.pixels(), bitmap.pixels_mut());
        }
        if group.opacity < 1.0 {
            let share = (group.opacity * 255.0).round() as u8;
            bitmap.pixels_mut().iter_mut().for_each(|pixel| *pixel = faded(*pixel, share));
        }
        Ok(bitmap)
    }

    fn clipped(&self, group: &Group, to_pixels: Affine, area: Area) -> Painted<Bitmap> {
        let mut canvas = Canvas::clear(area);
        self.items(&mut canvas, &group.items, to_pixels)?;
        if let Some(clip) = &group.clip {
            let mask = shapes::paint_shape(&Shape::filled(clip.clone(), Paint::Solid(Color::BLACK)), to_pixels, area);
            for (pixel, inside) in canvas.bitmap.pixels_mut().iter_mut().zip(mask.pixels()) {
                *pixel = faded(*pixel, inside[3]);
            }
        }
        if !group.cut_out.is_empty() {
            let mut letters = Canvas::clear(area);
            self.items(&mut letters, &group.cut_out, to_pixels)?;
            for (pixel, letter) in canvas.bitmap.pixels_mut().iter_mut().zip(letters.bitmap.pixels()) {
                *pixel = faded(*pixel, 255 - letter[3]);
            }
        }
        Ok(canvas.bitmap)
    }

    fn shadow(&self, group: &Group, shadow: Shadow, to_pixels: Affine, area: Area) -> Painted<Bitmap> {
        let reach = (shadow.reach() * scale_of(to_pixels)).ceil();
        // What lies just outside the area casts into it too.
        let casting = to_pixels.transform_rect_bbox(group.inner_bounds()).inflate(1.0, 1.0);
        let Some(wider) = Area::covering(area.rect().inflate(reach, reach).intersect(casting.union(area.rect())))
        else {
            return Ok(Bitmap::clear(area.width, area.height));
        };
        // Layout bounds this at 300 dpi, but a small card may be shown much larger.
        if wider.rect().area() > MOST_SHADOW_MEGAPIXELS * 1e6 {
            let message = format!("at this size a shadow is past the limit of {MOST_SHADOW_MEGAPIXELS} megapixels");
            return Err(Diagnostic::error(message).hint("blur it less"));
        }
        let mut cast = self.clipped(group, to_pixels.pre_translate(shadow.offset), wider)?;
        shadow::cast(&mut cast, shadow.color, shadow.blur / 2.0 * scale_of(to_pixels));
        let (left, top) = (area.left.abs_diff(wider.left), area.top.abs_diff(wider.top));
        Ok(cast.cropped(left..left + area.width, top..top + area.height))
    }
}

/// The colour of an item that is nothing but an opaque rectangle over all of `area`, as most cards' first is.
fn ground_color(item: &Item, area: Rect) -> Option<Color> {
    let Item::Shape(Shape { path, fill: Some(Paint::Solid(color @ Color([.., 255]))), stroke: None }) = item else {
        return None;
    };
    let bounds = path.control_box();
    (bounds.contains_rect(area) && **path == bounds.to_path(0.0)).then_some(*color)
}

fn is_upright(to_pixels: Affine) -> bool {
    let [across, skew_down, skew_across, down, ..] = to_pixels.as_coeffs();
    across > 0.0 && down > 0.0 && skew_down == 0.0 && skew_across == 0.0
}

/// Pixels to a point.
fn scale_of(to_pixels: Affine) -> f64 {
    to_pixels.determinant().abs().sqrt()
}
