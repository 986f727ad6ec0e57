//! What of a Scene goes into its hash. Marks store these hashes, so a change here makes every marked card look changed.

use super::kurbo::PathEl;
use super::{Affine, BezPath, Color, Glyph, GlyphRun, GradientShape, Group, Image, Item, Paint, Point, Rect, Shape};
use crate::digest::{Digest, Feed};
use crate::units::Size;

/// With stamps, and without.
pub fn hashes(size: Size, items: &[Item]) -> (Digest, Digest) {
    let hash = |items: &[Item]| Digest::of(&(size.width, size.height, items));
    let whole = hash(items);
    (whole, if has_stamps(items) { hash(&without_stamps(items)) } else { whole })
}

pub fn with_outline(hash: Digest, outline: &super::Outline) -> Digest {
    match outline {
        super::Outline::Rectangle => hash,
        super::Outline::Ellipse => Digest::of(&(hash, b'o')),
        super::Outline::Hexagon => Digest::of(&(hash, b'h')),
        super::Outline::Traced(traced) => Digest::of(&(hash, b't', &traced.corners[..])),
    }
}

fn has_stamps(items: &[Item]) -> bool {
    items.iter().any(|item| matches!(item, Item::Group(group) if group.stamp || has_stamps(&group.items)))
}

fn without_stamps(items: &[Item]) -> Vec<Item> {
    let kept = items.iter().filter_map(|item| match item {
        Item::Group(group) if group.stamp => None,
        Item::Group(group) => Some(Item::from(Group { items: without_stamps(&group.items), ..Group::clone(group) })),
        other => Some(other.clone()),
    });
    kept.collect()
}

impl Feed for Item {
    fn feed(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Shape(shape) => (b's', shape).feed(bytes),
            Self::Image(image) => (b'i', image).feed(bytes),
            Self::Glyphs(run) => (b't', run).feed(bytes),
            Self::Group(group) => (b'g', &**group).feed(bytes),
        }
    }
}

impl Feed for Shape {
    fn feed(&self, bytes: &mut Vec<u8>) {
        let stroke = self.stroke.as_ref().map(|stroke| (&stroke.paint, stroke.width, &stroke.dash[..], stroke.round));
        (&*self.path, &self.fill, stroke).feed(bytes);
    }
}

impl Feed for Image {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (self.picture.hash, self.frame, self.window, self.tint).feed(bytes);
    }
}

impl Feed for GlyphRun {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (self.font.hash, self.size, self.origin, &self.paint, self.outline).feed(bytes);
        (&*self.glyphs, &*self.text).feed(bytes);
    }
}

impl Feed for Glyph {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (self.id, self.x, self.y).feed(bytes);
    }
}

impl Feed for Group {
    fn feed(&self, bytes: &mut Vec<u8>) {
        let shadow = self.shadow.map(|shadow| (shadow.color, shadow.offset.to_point(), shadow.blur));
        (self.transform, &self.clip, self.opacity, shadow, &self.items[..]).feed(bytes);
        if !self.cut_out.is_empty() {
            (b'x', &self.cut_out[..]).feed(bytes);
        }
    }
}

impl Feed for Paint {
    fn feed(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Solid(color) => (b'c', color).feed(bytes),
            Self::Gradient(gradient) => match gradient.shape {
                GradientShape::Linear { start, end } => (b'l', start, end, &gradient.stops[..]).feed(bytes),
                GradientShape::Radial { center, radius } => (b'r', center, radius, &gradient.stops[..]).feed(bytes),
            },
        }
    }
}

impl Feed for Color {
    fn feed(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.0);
    }
}

impl Feed for BezPath {
    fn feed(&self, bytes: &mut Vec<u8>) {
        self.elements().feed(bytes);
    }
}

impl Feed for PathEl {
    fn feed(&self, bytes: &mut Vec<u8>) {
        match *self {
            Self::MoveTo(to) => (b'M', to).feed(bytes),
            Self::LineTo(to) => (b'L', to).feed(bytes),
            Self::QuadTo(control, to) => (b'Q', control, to).feed(bytes),
            Self::CurveTo(first, second, to) => (b'C', first, second, to).feed(bytes),
            Self::ClosePath => b'Z'.feed(bytes),
        }
    }
}

impl Feed for Point {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (self.x, self.y).feed(bytes);
    }
}

impl Feed for Rect {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (self.x0, self.y0, self.x1, self.y1).feed(bytes);
    }
}

impl Feed for Affine {
    fn feed(&self, bytes: &mut Vec<u8>) {
        self.as_coeffs()[..].feed(bytes);
    }
}
