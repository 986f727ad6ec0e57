//! What it would take to paint a card, reckoned beforehand so that a card that would take minutes or gigabytes is refused.

use crate::diagnostic::Diagnostic;
use crate::scene::{Affine, Group, Item, RUN_ON, Rect};
use crate::units::{INCH, MM, PX, Size};

const MOST_MEGAPIXELS_PAINTED: f64 = 2000.0;
const MOST_MEGAPIXELS_HELD: f64 = 200.0;
/// A curve is cut into lines along its whole length, whether it shows or not.
const FARTHEST_METRES: f64 = 100.0;
/// However small an item is, it takes as long as this many pixels.
const PIXELS_PER_ITEM: f64 = 1000.0;

pub struct Effort {
    /// The card and its bleed, in pixels.
    window: Rect,
    to_pixels: Affine,
    painted: f64,
}

/// Where items are painted.
#[derive(Clone, Copy)]
struct Ground {
    window: Rect,
    to_pixels: Affine,
    /// The pixels of the enclosing groups, which wait meanwhile.
    held: f64,
    /// Whatever casts a shadow is painted twice.
    times: f64,
}

impl Effort {
    /// `scale` takes the template's lengths to the card's.
    pub fn new(size: Size, scale: f64) -> Self {
        let pixel = INCH / size.dpi();
        let window = size.rect().inflate(RUN_ON, RUN_ON).scale_from_origin(1.0 / pixel);
        Self { window, to_pixels: Affine::scale(scale / pixel), painted: 0.0 }
    }

    pub fn add(&mut self, items: &[Item]) -> Result<(), Diagnostic> {
        self.items(items, Ground { window: self.window, to_pixels: self.to_pixels, held: 0.0, times: 1.0 })
    }

    fn items(&mut self, items: &[Item], ground: Ground) -> Result<(), Diagnostic> {
        items.iter().try_for_each(|item| match item {
            Item::Group(group) => self.group(group, Ground { to_pixels: ground.to_pixels * group.transform, ..ground }),
            // Near enough, and much quicker than measuring each glyph.
            Item::Glyphs(run) => {
                let reach = run.size / 2.0 + f64::from(run.outline.unwrap_or(0.0)) / 2.0;
                let line = Rect::from_origin_size(run.origin, (f64::from(run.width), 0.0)).inflate(reach, reach);
                self.paint(ground.to_pixels.transform_rect_bbox(line).intersect(ground.window), ground.times)
            }
            _ => {
                let bounds = within_reach(ground.to_pixels.transform_rect_bbox(item.bounds()))?;
                self.paint(bounds.intersect(ground.window), ground.times)
            }
        })
    }

    fn group(&mut self, group: &Group, mut ground: Ground) -> Result<(), Diagnostic> {
        if group.has_effects() {
            let scale = ground.to_pixels.determinant().abs().sqrt();
            let reach = group.shadow.map_or(0.0, |shadow| shadow.reach() * scale);
            let bounds = ground.to_pixels.transform_rect_bbox(group.inner_bounds());
            ground.window = ground.window.inflate(reach, reach).intersect(bounds);
            ground.times *= if group.shadow.is_some() { 2.0 } else { 1.0 };
            ground.held += ground.window.area() * if group.shadow.is_some() { 2.0 } else { 1.0 };
            if ground.held > MOST_MEGAPIXELS_HELD * 1e6 {
                let message =
                    format!("this layer needs more than the limit of {MOST_MEGAPIXELS_HELD} megapixels at once");
                return Err(Diagnostic::limit(message).hint("blur less, or nest fewer shadows, clips and opacities"));
            }
            self.paint(ground.window, ground.times)?;
        }
        self.items(&group.items, ground)
    }

    fn paint(&mut self, area: Rect, times: f64) -> Result<(), Diagnostic> {
        self.painted += area.area().max(PIXELS_PER_ITEM) * times;
        if self.painted <= MOST_MEGAPIXELS_PAINTED * 1e6 {
            return Ok(());
        }
        let message =
            format!("this card's layers add up to more than the limit of {MOST_MEGAPIXELS_PAINTED} megapixels");
        Err(Diagnostic::limit(message).hint("draw fewer large layers, and fewer shadows inside shadows"))
    }
}

fn within_reach(bounds: Rect) -> Result<Rect, Diagnostic> {
    let sides = [bounds.x0, bounds.y0, bounds.x1, bounds.y1];
    if sides.iter().all(|side| side.abs() * PX <= FARTHEST_METRES * 1000.0 * MM) {
        return Ok(bounds);
    }
    let message = format!("this layer reaches past the limit of {FARTHEST_METRES} metres from the card");
    Err(Diagnostic::limit(message).hint("check its box, and a path's view-box"))
}
