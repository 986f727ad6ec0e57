//! A bitmap that knows where it lies, and what is laid over it.

use fearless_simd::{Level, dispatch};

use super::cache::Weighed;
use crate::paint::bitmap::{Bitmap, Pixel, over, scaled};
use crate::scene::Rect;
use crate::scene::kurbo::Vec2;

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    /// No canvas is this large, and the rasteriser takes no larger.
    const FARTHEST: f64 = 30_000.0;

    /// The pixels that `rect` touches, if it touches any.
    pub fn covering(rect: Rect) -> Option<Self> {
        let whole = rect.expand().intersect(Rect::ZERO.inflate(Self::FARTHEST, Self::FARTHEST));
        let area = Self {
            left: whole.x0 as i32,
            top: whole.y0 as i32,
            width: whole.width() as u32,
            height: whole.height() as u32,
        };
        (rect.width() > 0.0 && rect.height() > 0.0 && area.width > 0 && area.height > 0).then_some(area)
    }

    pub fn rect(self) -> Rect {
        Rect::from_origin_size(self.corner().to_point(), (f64::from(self.width), f64::from(self.height)))
    }

    pub fn corner(self) -> Vec2 {
        Vec2::new(self.left.into(), self.top.into())
    }

    /// The part of it that `rect` touches.
    pub fn part(self, rect: Rect) -> Option<Self> {
        Self::covering(self.rect().intersect(rect))
    }
}

pub struct Canvas {
    pub area: Area,
    pub bitmap: Bitmap,
}

impl Canvas {
    pub fn clear(area: Area) -> Self {
        Self { area, bitmap: Bitmap::clear(area.width, area.height) }
    }

    /// Lays `sprite` over `area`, which is of its size and lies inside the canvas.
    pub fn lay(&mut self, sprite: &Sprite, area: Area) {
        dispatch!(Level::new(), _ => self.lay_stretches(sprite, area));
    }

    #[inline(always)]
    fn lay_stretches(&mut self, sprite: &Sprite, area: Area) {
        let (left, top) = (area.left.abs_diff(self.area.left) as usize, area.top.abs_diff(self.area.top));
        for stretch in &sprite.stretches {
            let above = &sprite.bitmap.row(stretch.row.into())[stretch.start.into()..stretch.end.into()];
            let below = &mut self.bitmap.row_mut(top + u32::from(stretch.row))[left + usize::from(stretch.start)..];
            let below = &mut below[..above.len()];
            match stretch.kind {
                Kind::Opaque => below.copy_from_slice(above),
                Kind::Even(pixel) => blend_one(pixel, below),
                Kind::Mixed => blend(above, below),
            }
        }
    }
}

#[inline(always)]
pub fn blend(above: &[Pixel], below: &mut [Pixel]) {
    for (above, below) in above.iter().zip(below) {
        *below = over(*above, *below);
    }
}

/// The same byte by byte, which compiles to vector instructions.
#[inline(always)]
fn blend_one(above: Pixel, below: &mut [Pixel]) {
    let (pattern, rest) = ([above; 8], 255 - above[3]);
    let (eights, last) = below.as_chunks_mut::<8>();
    for eight in eights {
        for (below, above) in eight.as_flattened_mut().iter_mut().zip(pattern.as_flattened()) {
            *below = above.wrapping_add(scaled(*below, rest));
        }
    }
    blend(&pattern, last);
}

/// A painted item, ready to be laid on any number of cards.
pub struct Sprite {
    pub bitmap: Bitmap,
    /// What is not clear, so that most of it is copied or skipped and not blended.
    stretches: Vec<Stretch>,
}

struct Stretch {
    row: u16,
    start: u16,
    end: u16,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Opaque,
    /// All of one translucent colour.
    Even(Pixel),
    Mixed,
}

impl Sprite {
    pub fn new(bitmap: Bitmap) -> Self {
        const GRAIN: usize = 16;
        let mut stretches: Vec<Stretch> = Vec::new();
        for row in 0..bitmap.height as u16 {
            for (index, pixels) in bitmap.row(row.into()).chunks(GRAIN).enumerate() {
                let words = pixels.iter().map(|pixel| u32::from_le_bytes(*pixel));
                let (any, all) = words.fold((0, u32::MAX), |(any, all), word| (any | word, all & word));
                let (start, end) = ((index * GRAIN) as u16, (index * GRAIN + pixels.len()) as u16);
                let kind = match all >> 24 {
                    255 => Kind::Opaque,
                    _ if any == all => Kind::Even(pixels[0]),
                    _ => Kind::Mixed,
                };
                match stretches.last_mut() {
                    _ if any == 0 => {}
                    Some(last) if (last.row, last.end, last.kind) == (row, start, kind) => last.end = end,
                    _ => stretches.push(Stretch { row, start, end, kind }),
                }
            }
        }
        Self { bitmap, stretches }
    }
}

impl Weighed for Sprite {
    fn bytes(&self) -> usize {
        self.bitmap.bytes.len() + size_of_val(&self.stretches[..])
    }
}
