//! Shaped text that keeps its characters, so that a PDF's can be selected.

use std::sync::Arc;

use super::{Affine, BezPath, Paint, Point, Rect, Shape, Stroke};
use crate::assets::Font;

/// Glyphs of one font and size on one baseline, from left to right.
#[derive(Clone, Debug)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    pub size: f64,
    /// The left end of the baseline.
    pub origin: Point,
    pub width: f32,
    pub glyphs: Box<[Glyph]>,
    pub text: Box<str>,
    pub paint: Paint,
    /// If set, the run is not text but the outline of another: its paths stroked this wide, and not filled.
    pub outline: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub id: u16,
    /// The bytes of the run's text that it stands for, with the other glyphs of its cluster.
    pub text_start: u32,
    pub text_length: u16,
    /// From the run's origin, in points.
    pub x: f32,
    pub y: f32,
}

impl GlyphRun {
    /// The run as a plain shape.
    pub fn to_shape(&self) -> Shape {
        let mut path = BezPath::new();
        for (glyph, to_card) in self.placed() {
            path.extend(self.font.outline(glyph).path.iter().map(|element| to_card * element));
        }
        let paint = self.paint.clone();
        match self.outline {
            None => Shape::filled(path, paint),
            Some(width) => {
                let stroke = Stroke { paint, width: width.into(), dash: Vec::new(), round: true };
                Shape::stroked(path, stroke)
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        let inked = self.placed().map(|(glyph, to_card)| to_card.transform_rect_bbox(self.font.outline(glyph).bounds));
        let reach = f64::from(self.outline.unwrap_or(0.0)) / 2.0;
        inked.reduce(|all, next| all.union(next)).unwrap_or_default().inflate(reach, reach)
    }

    fn placed(&self) -> impl Iterator<Item = (u16, Affine)> {
        self.glyphs.iter().map(|glyph| {
            let (x, y) = (self.origin.x + f64::from(glyph.x), self.origin.y + f64::from(glyph.y));
            (glyph.id, Affine::new([self.size, 0.0, 0.0, self.size, x, y]))
        })
    }
}
