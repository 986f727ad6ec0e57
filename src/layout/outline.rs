//! The paths of a layer: its shape, its panel and its clip.

use super::element::{Content, Element};
use super::page::Page;
use crate::scene::kurbo::{Ellipse, RoundedRect, Shape as _};
use crate::scene::{Affine, BezPath, Item, Rect, Shape, Stroke};
use crate::template::Clip;
use crate::units::MM;

/// Curves stray no more than this from the true shape, in points.
const TOLERANCE: f64 = 0.005;
/// Finer dashes would be invisible, and could be countless.
const MOST_DASHES: f64 = 10_000.0;

impl Element<'_> {
    pub fn fill(&self, page: &Page, frame: Rect) -> Option<Item> {
        let paint = self.panel.fill.as_ref()?.over(frame)?;
        Some(Item::Shape(Shape::filled(self.outline(frame, page.run_on(frame)), paint)))
    }

    pub fn stroke(&self, frame: Rect) -> Option<Item> {
        let paint = self.panel.stroke.as_ref()?.over(frame).filter(|_| self.panel.stroke_width > 0.0)?;
        let path = self.outline(frame, frame);
        let period: f64 = self.panel.dash.iter().sum();
        let is_dashed = period > 0.0 && path.perimeter(0.1) / period < MOST_DASHES;
        // As in SVG, an odd number of lengths is gone through twice.
        let dash = if is_dashed { self.panel.dash.repeat(1 + self.panel.dash.len() % 2) } else { Vec::new() };
        let stroke = Stroke { paint, width: self.panel.stroke_width, dash, round: false };
        Some(Item::Shape(Shape { path, fill: None, stroke: Some(Box::new(stroke)) }))
    }

    pub fn clip(&self, page: &Page, frame: Rect) -> Option<BezPath> {
        match &self.effects.clip {
            Clip::None => None,
            Clip::Box => Some(self.rounded(frame).unwrap_or_else(|| page.run_on(frame).to_path(TOLERANCE))),
            Clip::Ellipse => Some(ellipse(frame)),
            Clip::Path(path) => Some(self.stretched(path, frame)),
        }
    }

    /// `square` stands for the box if its corners are not rounded.
    fn outline(&self, frame: Rect, square: Rect) -> BezPath {
        match (&self.content, &self.effects.clip) {
            (Content::Ellipse, _) | (Content::Image(_), Clip::Ellipse) => ellipse(frame),
            (Content::Path(path), _) | (Content::Image(_), Clip::Path(path)) => self.stretched(path, frame),
            _ => self.rounded(frame).unwrap_or_else(|| square.to_path(TOLERANCE)),
        }
    }

    /// `None` if the corners are square.
    pub fn rounded(&self, frame: Rect) -> Option<BezPath> {
        let radii = self.panel.radius.0.map(|radius| radius.of(frame.size().min_side()).max(0.0));
        let [top_left, top_right, bottom_right, bottom_left] = radii;
        let shape = RoundedRect::from_rect(frame, (top_left, top_right, bottom_right, bottom_left));
        (radii != [0.0; 4]).then(|| shape.to_path(TOLERANCE))
    }

    fn stretched(&self, path: &BezPath, frame: Rect) -> BezPath {
        let to_box = self.view_box.map_or(Affine::scale(MM), |view| {
            Affine::translate(-view.origin().to_vec2())
                .then_scale_non_uniform(frame.width() / view.width(), frame.height() / view.height())
        });
        to_box.then_translate(frame.origin().to_vec2()) * path
    }
}

fn ellipse(frame: Rect) -> BezPath {
    let mut path = Ellipse::from_rect(frame).to_path(TOLERANCE);
    path.close_path();
    path
}
