//! What stands in for art that is not there yet: a pale landscape, labelled with the file's name.

use super::job::Job;
use super::page::Page;
use super::text::label;
use crate::scene::kurbo::{Circle, Shape as _};
use crate::scene::{BezPath, Color, Item, Paint, Point, Rect, Shape};
use crate::units::INCH;

const SKY: Color = Color([238, 228, 210, 255]);
const SUN: Color = Color([250, 244, 230, 255]);
/// Each range's colour, and the heights of its evenly spaced peaks and passes, as shares from the top.
const RANGES: [(Color, [f64; 5]); 2] = [
    (Color([221, 207, 184, 255]), [0.62, 0.4, 0.58, 0.46, 0.64]),
    (Color([204, 189, 165, 255]), [0.56, 0.7, 0.54, 0.68, 0.6]),
];

pub fn placeholder(job: &Job, page: &Page, name: &str, frame: Rect, items: &mut Vec<Item>) {
    let mut fill = |path: BezPath, color| items.push(Item::Shape(Shape::filled(path, Paint::Solid(color))));
    let (whole, side) = (page.run_on(frame), frame.size().min_side());
    fill(whole.to_path(0.0), SKY);
    if side < INCH / 3.0 {
        return label(job, name, frame.inset(-side * 0.1), items);
    }
    let at = |across: f64, down: f64| Point::new(frame.x0 + across * frame.width(), frame.y0 + down * frame.height());
    fill(Circle::new(at(0.7, 0.27), side * 0.12).to_path(0.01), SUN);
    for (color, heights) in RANGES {
        let mut range = BezPath::new();
        range.move_to((whole.x0, whole.y1));
        range.line_to((whole.x0, at(0.0, heights[0]).y));
        (0..).zip(heights).for_each(|(step, height)| range.line_to(at(f64::from(step) / 4.0, height)));
        range.line_to((whole.x1, at(1.0, heights[4]).y));
        range.line_to((whole.x1, whole.y1));
        fill(range, color);
    }
    label(job, &format!("Missing art\n{name}"), Rect::from_points(at(0.05, 0.62), at(0.95, 0.96)), items);
}
