//! A card laid out: a small tree of shapes, pictures and glyphs with no resolution, which every painter draws alike.
//!
//! Lengths are in points from the top left of the trimmed card, with y downward. Items run on past the trim, into the
//! bleed. The card is white beneath them.

mod fingerprint;
mod glyphs;
mod ingredients;
mod outline;
mod paint;
mod text;

use std::mem;
use std::sync::Arc;

pub use vello_cpu::kurbo::{self, Affine, BezPath, Point, Rect};

use crate::assets::Picture;
use crate::digest::Digest;
use crate::units::{MM, Size};
pub use glyphs::{Glyph, GlyphRun};
pub use ingredients::TemplateUsed;
use kurbo::Shape as _;
pub use outline::{HEX_HEIGHT, Outline, Traced, mirror_across, polygon};
pub use paint::{Color, Gradient, GradientShape, MITER_LIMIT, Paint, Shadow, Stroke};
pub use text::text_runs;

/// How far past the trim a layer that reaches the edge runs on: the most bleed that can be printed.
pub const RUN_ON: f64 = 10.0 * MM;

/// The unit vector at this angle. A Scene's hash takes every bit of it, and Windows gives other last bits than Linux.
/// Rounding correctly agrees with Linux on all but 0.4% of angles; Linux keeps its own, so that its marks hold.
pub fn direction(radians: f64) -> kurbo::Vec2 {
    let (y, x) = if cfg!(target_os = "linux") { radians.sin_cos() } else { pxfm::f_sincos(radians) };
    kurbo::Vec2 { x, y }
}

#[derive(Debug)]
pub struct Scene {
    pub size: Size,
    /// Where it is cut, within its size. The items are not clipped to it.
    pub outline: Outline,
    pub items: Vec<Item>,
    /// Where the template's layers ended up. They are not drawn, and not hashed.
    pub boxes: Vec<LayerBox>,
    /// `None` for a finished picture. It is not hashed.
    pub template: Option<Arc<TemplateUsed>>,
    /// What it takes to lay it out and to paint it, as layout reckons it.
    pub work: f64,
    /// Of all that is drawn, the content of pictures and fonts included.
    pub hash: Digest,
    /// The same without the stamps: what tells whether a printed card is out of date.
    pub hash_without_stamps: Digest,
}

#[derive(Clone, Debug)]
pub struct LayerBox {
    /// The layer's id, or else its type.
    pub label: Arc<str>,
    pub bounds: Rect,
}

#[derive(Clone, Debug)]
pub enum Item {
    Shape(Shape),
    Image(Image),
    Glyphs(GlyphRun),
    Group(Box<Group>),
}

/// Filled by the non-zero rule, then stroked.
#[derive(Clone, Debug)]
pub struct Shape {
    pub path: Arc<BezPath>,
    pub fill: Option<Paint>,
    pub stroke: Option<Box<Stroke>>,
}

#[derive(Clone, Debug)]
pub struct Image {
    pub picture: Arc<Picture>,
    /// Where the whole picture lies, turned upright.
    pub frame: Rect,
    /// What shows. Where it reaches past `frame`, the picture's outermost pixels run on.
    pub window: Rect,
    /// Replaces the picture's colours, keeping its alpha.
    pub tint: Option<Color>,
}

/// Its items are clipped and cut out, then cast their shadow, and then both are faded together.
#[derive(Clone, Debug)]
pub struct Group {
    /// Applies to the items, the clip and the shadow's offset.
    pub transform: Affine,
    pub clip: Option<BezPath>,
    /// Letters in whose shape the items are left clear.
    pub cut_out: Vec<Item>,
    pub opacity: f32,
    pub shadow: Option<Shadow>,
    pub stamp: bool,
    pub items: Vec<Item>,
}

impl Scene {
    pub fn new(size: Size, items: Vec<Item>, boxes: Vec<LayerBox>) -> Self {
        let (hash, hash_without_stamps) = fingerprint::hashes(size, &items);
        Self { size, outline: Outline::Rectangle, items, boxes, template: None, work: 0.0, hash, hash_without_stamps }
    }

    /// Gives a rectangle another outline.
    pub fn cut_to(self, outline: Outline) -> Self {
        let with_outline = |hash: Digest| fingerprint::with_outline(hash, &outline);
        Self {
            hash: with_outline(self.hash),
            hash_without_stamps: with_outline(self.hash_without_stamps),
            outline,
            ..self
        }
    }

    /// `items`, which are this Scene's, clipped to its outline and so much bleed.
    pub fn clipped(&self, items: Vec<Item>, bleed: f64) -> Item {
        Group { clip: Some(self.outline.grown(self.size, bleed)), ..Group::of(items) }.into()
    }

    /// Saves memory: cards of one design have the same frame and panels, and need keep only one copy of their paths.
    pub fn share_paths_with(&mut self, other: &Self) {
        share_paths(&mut self.items, &other.items);
    }

    /// Scenes that are painted in the order of this key find their art still in the painter's cache.
    pub fn art_key(&self) -> Option<Digest> {
        let sizes = self.all_pictures().map(|picture| ((picture.width * picture.height) as u64, picture.hash));
        sizes.max().map(|(_, hash)| hash)
    }

    /// Those of its stamps too.
    pub fn all_pictures(&self) -> impl Iterator<Item = &Picture> {
        leaves(&self.items, |_| true).filter_map(Item::picture)
    }
}

fn share_paths(items: &mut [Item], others: &[Item]) {
    let mut others = others.iter().filter(|item| matches!(item, Item::Shape(_) | Item::Group(_)));
    for item in items.iter_mut().filter(|item| matches!(item, Item::Shape(_) | Item::Group(_))) {
        match (item, others.next()) {
            (Item::Shape(own), Some(Item::Shape(other))) if own.path == other.path => own.path = other.path.clone(),
            (Item::Group(own), Some(Item::Group(other))) => share_paths(&mut own.items, &other.items),
            _ => {}
        }
    }
}

/// In the order of drawing, with its own items in the place of each group that is to be entered.
fn leaves(items: &[Item], enters: fn(&Group) -> bool) -> impl Iterator<Item = &Item> {
    let (mut rest, mut outer) = (items.iter(), Vec::new());
    std::iter::from_fn(move || {
        loop {
            match rest.next() {
                Some(Item::Group(group)) if enters(group) => outer.push(mem::replace(&mut rest, group.items.iter())),
                None => rest = outer.pop()?,
                item => return item,
            }
        }
    })
}

impl From<Group> for Item {
    fn from(group: Group) -> Self {
        Self::Group(Box::new(group))
    }
}

impl Item {
    fn picture(&self) -> Option<&Picture> {
        if let Self::Image(image) = self { Some(&image.picture) } else { None }
    }

    fn glyphs(&self) -> Option<&GlyphRun> {
        if let Self::Glyphs(run) = self { Some(run) } else { None }
    }

    /// A rectangle that holds all that it draws.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Shape(shape) => shape.bounds(),
            Self::Image(image) => image.window,
            Self::Glyphs(run) => run.bounds(),
            Self::Group(group) => group.transform.transform_rect_bbox(group.inner_bounds()),
        }
    }
}

impl Shape {
    pub fn filled(path: BezPath, fill: Paint) -> Self {
        Self { path: Arc::new(path), fill: Some(fill), stroke: None }
    }

    pub fn stroked(path: BezPath, stroke: Stroke) -> Self {
        Self { path: Arc::new(path), fill: None, stroke: Some(Box::new(stroke)) }
    }

    pub fn bounds(&self) -> Rect {
        let reach = self.stroke.as_ref().map_or(0.0, |stroke| stroke.width * MITER_LIMIT / 2.0);
        self.path.control_box().inflate(reach, reach)
    }
}

impl Group {
    /// A group that changes nothing.
    pub fn of(items: Vec<Item>) -> Self {
        Self {
            transform: Affine::IDENTITY,
            clip: None,
            cut_out: Vec::new(),
            opacity: 1.0,
            shadow: None,
            stamp: false,
            items,
        }
    }

    /// Whether it has to be drawn apart and then laid on the card.
    pub fn has_effects(&self) -> bool {
        self.clip.is_some() || !self.cut_out.is_empty() || self.opacity < 1.0 || self.shadow.is_some()
    }

    /// Of the clipped items and their shadow, before the transform.
    pub fn inner_bounds(&self) -> Rect {
        let drawn = self.items.iter().map(Item::bounds).reduce(|all, next| all.union(next)).unwrap_or_default();
        let drawn = self.clip.as_ref().map_or(drawn, |clip| drawn.intersect(clip.bounding_box()));
        let cast = |shadow: Shadow| (drawn + shadow.offset).inflate(shadow.reach(), shadow.reach());
        self.shadow.map_or(drawn, |shadow| drawn.union(cast(shadow)))
    }
}
