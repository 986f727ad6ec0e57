//! What it would take to paint a card in every output, reckoned beforehand so that too much of it is refused.

use std::collections::HashSet;

use super::budget::Budget;
use crate::assets::PLAIN_PIXEL;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::scene::kurbo::{PathEl, Point};
use crate::scene::{Affine, BezPath, GlyphRun, Group, Image, Item, Paint, Rect, Shape};
use crate::units::{BLEED, INCH, MM, PX, Size};

const MOST_MEGAPIXELS_HELD: f64 = 200.0;
/// A curve is cut into lines along its whole length, whether it shows or not.
const FARTHEST_METRES: f64 = 100.0;
/// In pixels. Patch notes and the designer's page enlarge a smaller card to this.
const LEAST_LONG_SIDE: f64 = 700.0;
/// The painter has room to keep so many pixels of pictures, and paints any more again at each use.
const PIXELS_KEPT: f64 = 8e6;
/// A build paints a card for its picture and for its sheet.
const PAINTINGS: f64 = 2.0;

// Weights, in the unit of `assets::work`, for a whole build.
const ITEM: f64 = 15_000.0;
const GLYPH: f64 = 4000.0;
const SEGMENT: f64 = 500.0;
const SHADOW: f64 = 150_000.0;
const DASH: f64 = 10_000.0;
const PIXEL_OF_EDGE: f64 = 45.0;
const PIXEL_OF_GRADIENT: f64 = 5.0;
const PIXEL_OF_PICTURE: f64 = 25.0;
/// For each group with effects that a glyph or a segment is in, since each is measured and hashed.
const ENCLOSING: f64 = 200.0;
/// This keeps a card's memory in bounds.
const PIXEL_HELD: f64 = 40.0;

const FEWER_LAYERS: &str = "draw fewer large layers, long paths and dashes, and fewer shadows inside shadows";

type Reckoned = Result<(), Diagnostic>;

pub struct Effort<'a> {
    budget: &'a Budget,
    /// The card and its bleed, in pixels.
    card: Ground,
    /// How many times its own pixels it may be shown with.
    enlarged: f64,
    /// The most pixels at once that have been paid for.
    held: f64,
    /// Each picture at each size, and in each tint.
    painted: HashSet<Digest>,
    kept: f64,
}

/// Where items are painted.
#[derive(Clone, Copy)]
struct Ground {
    window: Rect,
    to_pixels: Affine,
    /// The pixels of the enclosing groups, which wait meanwhile.
    held: f64,
    depth: f64,
    /// Whatever casts a shadow is painted twice.
    times: f64,
}

impl<'a> Effort<'a> {
    /// `scale` takes the template's lengths to the card's.
    pub fn new(budget: &'a Budget, size: Size, scale: f64) -> Self {
        let pixel = INCH / size.dpi();
        let window = size.rect().inflate(BLEED, BLEED).scale_from_origin(1.0 / pixel);
        let enlarged = (LEAST_LONG_SIDE * pixel / size.width.max(size.height)).max(1.0).powi(2);
        let card = Ground { window, to_pixels: Affine::scale(scale / pixel), held: 0.0, depth: 0.0, times: 1.0 };
        Self { budget, card, enlarged, held: 3.0 * window.area(), painted: HashSet::new(), kept: 0.0 }
    }

    pub fn add(&mut self, items: &[Item]) -> Reckoned {
        self.items(items, self.card)?;
        self.budget.spend(0.0, FEWER_LAYERS)
    }

    fn items(&mut self, items: &[Item], ground: Ground) -> Reckoned {
        items.iter().try_for_each(|item| match item {
            Item::Group(group) => self.group(group, Ground { to_pixels: ground.to_pixels * group.transform, ..ground }),
            Item::Glyphs(run) => {
                self.count(self.glyphs(run, ground), ground);
                Ok(())
            }
            Item::Shape(shape) => self.shape(shape, ground).map(|work| self.count(work, ground)),
            Item::Image(image) => self.image(image, ground),
        })
    }

    fn group(&mut self, group: &Group, mut ground: Ground) -> Reckoned {
        if group.has_effects() {
            let reach = group.shadow.map_or(0.0, |shadow| shadow.reach() * ground.scale());
            let bounds = ground.to_pixels.transform_rect_bbox(group.inner_bounds());
            let layers = if group.shadow.is_some() { 2.0 } else { 1.0 };
            ground.window = ground.window.inflate(reach, reach).intersect(bounds);
            ground.held += ground.window.area() * layers;
            ground.depth += 1.0;
            self.hold(ground.held)?;
            let pixels = self.pixels(ground.window);
            self.count(group.shadow.map_or(0.0, |_| SHADOW + pixels * blurring(reach / 3.0)), ground);
            ground.times *= layers;
            let clipping = group.clip.as_ref().map_or(0.0, |clip| pixels * 3.0 + outline(clip, None, ground));
            self.count(pixels * PLAIN_PIXEL + clipping, ground);
        }
        self.items(&group.cut_out, ground)?;
        self.items(&group.items, ground)
    }

    fn shape(&self, shape: &Shape, ground: Ground) -> Result<f64, Diagnostic> {
        let pixels = self.pixels(ground.shown(shape.bounds())?);
        let fill = shape.fill.as_ref().map_or(0.0, |fill| pixels * weight(fill) + outline(&shape.path, None, ground));
        let stroke = shape.stroke.as_ref().map_or(0.0, |stroke| {
            let inked = (length(&shape.path) + stroke.width) * stroke.width * ground.scale().powi(2) * self.enlarged;
            let edges = outline(&shape.path, Some((stroke.width, &stroke.dash)), ground);
            pixels + inked.min(pixels) * weight(&stroke.paint) + edges
        });
        Ok(fill + stroke)
    }

    fn glyphs(&self, run: &GlyphRun, ground: Ground) -> f64 {
        let (em, count) = (run.size * ground.scale(), run.glyphs.len() as f64);
        let [across, skew, _, down, ..] = ground.to_pixels.as_coeffs();
        let is_upright = across > 0.0 && down > 0.0 && skew == 0.0 && ground.to_pixels.as_coeffs()[2] == 0.0;
        if matches!(run.paint, Paint::Solid(_)) && run.outline.is_none() && is_upright && em <= 200.0 {
            return count * (GLYPH + ground.depth * ENCLOSING + 1.6 * em * em * self.enlarged);
        }
        // As paths. These are near enough, and much quicker than measuring each glyph.
        let width = f64::from(run.outline.unwrap_or(0.0));
        let line = Rect::from_origin_size(run.origin, (f64::from(run.width), 0.0));
        let line =
            ground.to_pixels.transform_rect_bbox(line.inflate((run.size + width) / 2.0, (run.size + width) / 2.0));
        let segments: f64 = run.glyphs.iter().map(|it| run.font.outline(it.id).path.elements().len() as f64).sum();
        let (edge, sides) =
            (count * 2.0 * em.min(line.intersect(ground.window).size().max_side()), run.outline.map_or(1.0, |_| 2.5));
        let joins = segments * (width * ground.scale()).min(ground.window.size().max_side()) / 8.0;
        self.pixels(line.intersect(ground.window)) * weight(&run.paint)
            + count * (GLYPH + ground.depth * ENCLOSING)
            + sides * segments * SEGMENT
            + (sides * edge + joins) * PIXEL_OF_EDGE
    }

    fn image(&mut self, image: &Image, ground: Ground) -> Reckoned {
        let (picture, shown) = (&image.picture, ground.shown(image.window)?);
        // It is not to blame for what came before it.
        self.budget.spend(0.0, FEWER_LAYERS)?;
        let frame = image.frame.size() * ground.scale();
        let is_turned = ground.to_pixels.as_coeffs()[1] != 0.0;
        let scale = (frame.area().abs() / (picture.width * picture.height)).sqrt();
        // Of a drawing that is mostly cut off, no more is painted than a few times what shows.
        let share = (25.0 * shown.area() / frame.area().abs()).min(1.0);
        let at = |scale: f64| picture.work.painting(scale * share.sqrt());
        let painting = at(scale);
        painting.check().map_err(|cause| picture.cannot_be_drawn(&cause))?;
        self.hold(ground.held + painting.held)?;
        let mut work = self.pixels(shown) * if is_turned { PIXEL_OF_PICTURE } else { PLAIN_PIXEL };
        // A turned one is first painted upright. A drawing is painted anew for each eighth of a pixel that it is moved by.
        let (placed, seen) = if is_turned {
            let seen = image.window.intersect(ground.to_pixels.inverse().transform_rect_bbox(shown));
            [image.frame, seen].map(|it| (it - seen.origin().to_vec2()).scale_from_origin(ground.scale())).into()
        } else {
            (ground.to_pixels.transform_rect_bbox(image.frame), shown)
        };
        let grain = if picture.is_vector() { 8.0 } else { 1.0 };
        let cut = (placed - seen.origin().floor().to_vec2()).scale_from_origin(grain).round();
        let key = Digest::of(&(picture.hash, image.tint, cut, seen.size().to_rect().round()));
        let is_new = self.painted.insert(key);
        self.kept += if is_new { shown.area() } else { 0.0 };
        let resizing = if picture.is_vector() { 0.0 } else { self.pixels(shown) * PIXEL_OF_PICTURE };
        let (largest, mut decoding) = (scale * self.enlarged.sqrt(), picture.work.decoding);
        if is_new || self.kept > PIXELS_KEPT {
            // To find out is slow, so the worst is assumed while the card has plenty of room.
            let is_tight = self.budget.spent() + (PAINTINGS + 1.0) * decoding > self.budget.left() / 2.0;
            if is_tight && picture.work.spared > 0.0 && picture.can_be_reduced(2.0 * largest) {
                decoding -= picture.work.spared;
            }
            work += PAINTINGS * (decoding + at(largest).work) + resizing;
        }
        work *= ground.times;
        // A PDF has it once, and whole.
        if self.painted.insert(Digest::of(&(picture.hash, image.tint, frame.area().abs().log(4.0).floor()))) {
            let finest = Some(picture.work.painting(2.0 * scale)).filter(|fine| fine.is_light());
            let (pixels, whole) = (4.0 * frame.area().abs(), picture.work.painting(scale));
            let as_pixels = match picture.is_vector() {
                true if painting.needs_pixels => finest.unwrap_or(whole).work + pixels.min(36e6) * PIXEL_OF_PICTURE,
                true => painting.work,
                false => pixels.min(picture.width * picture.height) * PIXEL_OF_PICTURE / 2.0,
            };
            work += decoding + as_pixels;
        }
        let mend = || format!("use {} less often, or make it smaller or simpler", picture.location);
        self.budget.spend(ITEM + work, "").map_err(|fault| fault.hint(mend()))
    }

    fn pixels(&self, area: Rect) -> f64 {
        area.area() + (self.enlarged - 1.0) * area.intersect(self.card.window).area()
    }

    fn count(&self, work: f64, ground: Ground) {
        self.budget.add((ITEM + work) * ground.times);
    }

    fn hold(&mut self, pixels: f64) -> Reckoned {
        if pixels > MOST_MEGAPIXELS_HELD * 1e6 {
            let message = format!("this layer needs more than the limit of {MOST_MEGAPIXELS_HELD} megapixels at once");
            return Err(Diagnostic::limit(message).hint("blur less, or nest fewer shadows, clips and opacities"));
        }
        let more = (pixels - self.held).max(0.0);
        self.held += more;
        self.budget.add(more * PIXEL_HELD);
        Ok(())
    }
}

impl Ground {
    /// Pixels to a point.
    fn scale(&self) -> f64 {
        self.to_pixels.determinant().abs().sqrt()
    }

    fn shown(&self, bounds: Rect) -> Result<Rect, Diagnostic> {
        let bounds = self.to_pixels.transform_rect_bbox(bounds);
        let sides = [bounds.x0, bounds.y0, bounds.x1, bounds.y1];
        if sides.iter().all(|side| side.abs() * PX <= FARTHEST_METRES * 1000.0 * MM) {
            return Ok(bounds.intersect(self.window));
        }
        let message = format!("this layer reaches past the limit of {FARTHEST_METRES} metres from the card");
        Err(Diagnostic::limit(message).hint("check its box, and a path's view-box"))
    }
}

/// For each pixel.
fn weight(paint: &Paint) -> f64 {
    if matches!(paint, Paint::Solid(_)) { PLAIN_PIXEL } else { PIXEL_OF_GRADIENT }
}

/// For each pixel. A wide blur is made on a smaller mask.
fn blurring(deviation: f64) -> f64 {
    let step = (deviation / 2.0).max(1.0).floor();
    20.0 + 4.0 * (6.0 * deviation / step + 1.0) / (step * step)
}

/// The work along the edges of a path that is filled, or else stroked with this width and these dashes.
fn outline(path: &BezPath, stroke: Option<(f64, &[f64])>, ground: Ground) -> f64 {
    let (segments, length) = (path.elements().len() as f64, length(path));
    let across = ground.window.width() + ground.window.height();
    let edge = (length * ground.scale()).min(segments * 2.0 * across);
    // The parts of a curve that do not show are still cut into lines.
    let cutting = segments * (SEGMENT + ground.depth * ENCLOSING) + 30.0 * (segments * length * ground.scale()).sqrt();
    let Some((width, dash)) = stroke else { return cutting + edge * PIXEL_OF_EDGE };
    let period: f64 = dash.iter().sum();
    let dashes = if period > 0.0 { length / period * dash.len() as f64 / 2.0 } else { 0.0 };
    let ends = (segments + 2.0 * dashes) * (width * ground.scale()).min(across);
    4.0 * cutting + dashes * DASH + (2.0 * edge + ends) * PIXEL_OF_EDGE
}

/// Through its control points, so no less than its own.
fn length(path: &BezPath) -> f64 {
    let (mut length, mut first, mut last) = (0.0, Point::ZERO, Point::ZERO);
    for element in path.elements() {
        let points: &[Point] = match *element {
            PathEl::MoveTo(to) => {
                (first, last) = (to, to);
                continue;
            }
            PathEl::LineTo(to) => &[to],
            PathEl::QuadTo(control, to) => &[control, to],
            PathEl::CurveTo(one, other, to) => &[one, other, to],
            PathEl::ClosePath => &[first],
        };
        for &to in points {
            length += (to - std::mem::replace(&mut last, to)).hypot2().sqrt();
        }
    }
    length
}
