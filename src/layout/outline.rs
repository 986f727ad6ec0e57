//! The paths of a layer: its shape, its panel and its clip.

use super::element::{Content, Element};
use super::page::Page;
use crate::scene::kurbo::{PathEl, Shape as _, Vec2};
use crate::scene::{Affine, BezPath, Item, Point, Rect, Shape, Stroke};
use crate::template::Clip;
use crate::units::MM;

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
        Some(Item::Shape(Shape::stroked(path, stroke)))
    }

    pub fn clip_path(&self, page: &Page, frame: Rect) -> Option<BezPath> {
        match &self.clip {
            Clip::None => None,
            Clip::Box => Some(self.rounded(frame).unwrap_or_else(|| page.run_on(frame).to_path(0.0))),
            Clip::Ellipse => Some(ellipse(frame)),
            Clip::Path(path) => Some(self.stretched(path, frame)),
        }
    }

    /// The shape that text flows round. A layer that shows nothing takes no room.
    pub fn taken(&self, page: &Page, frame: Rect) -> Option<BezPath> {
        match &self.content {
            Content::Image(None) => None,
            Content::Text(text) if text.is_empty() && self.panel.fill.is_none() => None,
            _ => Some(self.clip_path(page, frame).unwrap_or_else(|| self.outline(frame, frame))),
        }
    }

    /// `square` stands for the box if its corners are not rounded.
    fn outline(&self, frame: Rect, square: Rect) -> BezPath {
        match (&self.content, &self.clip) {
            (Content::Ellipse, _) | (Content::Image(_), Clip::Ellipse) => ellipse(frame),
            (Content::Path(path), _) | (Content::Image(_), Clip::Path(path)) => self.stretched(path, frame),
            _ => self.rounded(frame).unwrap_or_else(|| square.to_path(0.0)),
        }
    }

    /// `None` if the corners are square.
    pub fn rounded(&self, frame: Rect) -> Option<BezPath> {
        let radii = self.panel.radius.0.map(|radius| radius.of(frame.size().min_side()).max(0.0));
        let radii = radii.map(|radius| radius.min(frame.size().min_side() / 2.0));
        (radii != [0.0; 4]).then(|| with_corners(frame, radii.map(|radius| Vec2::new(radius, radius))))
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
    with_corners(frame, [frame.size().to_vec2() / 2.0; 4])
}

/// A rectangle with a quarter of an ellipse at each corner, clockwise from the top left.
fn with_corners(frame: Rect, [a, b, c, d]: [Vec2; 4]) -> BezPath {
    /// How far towards the corner a quarter circle's control points lie.
    const KAPPA: f64 = 0.551_915;
    let Rect { x0, y0, x1, y1 } = frame;
    let corners = [
        [(x0, y0 + a.y), (x0, y0), (x0 + a.x, y0)],
        [(x1 - b.x, y0), (x1, y0), (x1, y0 + b.y)],
        [(x1, y1 - c.y), (x1, y1), (x1 - c.x, y1)],
        [(x0 + d.x, y1), (x0, y1), (x0, y1 - d.y)],
    ];
    let mut path = BezPath::with_capacity(9);
    for [from, corner, to] in corners.map(|points| points.map(Point::from)) {
        path.push(if path.elements().is_empty() { PathEl::MoveTo(from) } else { PathEl::LineTo(from) });
        path.curve_to(from.lerp(corner, KAPPA), to.lerp(corner, KAPPA), to);
    }
    path.close_path();
    path
}
