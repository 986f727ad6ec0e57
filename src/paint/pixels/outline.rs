//! Pieces that are no rectangles: finding a picture's outline, giving it bleed, and cutting it out.

use std::sync::Arc;

use image::{GrayImage, Luma};
use imageproc::contours::{BorderType, find_contours};
use imageproc::distance_transform::Norm;
use imageproc::geometry::approximate_polygon_dp;
use imageproc::morphology::erode;

use super::{Painted, Painter, View, shapes};
use crate::paint::Bitmap;
use crate::scene::kurbo::Shape as _;
use crate::scene::{BezPath, Color, Item, Outline, Paint, Point, Rect, Scene, Shape, Traced, polygon};
use crate::units::{MM, SAFE_MARGIN};

/// The long side of the picture that an outline, or the colour along it, is read from.
const SURVEY_PIXELS: f64 = 400.0;
const MOST_RIM_COLORS: f64 = 240.0;

impl View {
    /// `area`, with so many pixels along its long side.
    pub fn fitting(area: Rect, long_side: f64) -> Self {
        let pixels = |side: f64| (side * long_side / area.size().max_side()).round().max(1.0) as u32;
        Self { area, width: pixels(area.width()), height: pixels(area.height()) }
    }
}

impl Painter {
    /// The outline of the largest thing that is drawn, without its holes. `None` if nothing is.
    pub fn trace(&self, scene: &Scene) -> Painted<Option<Outline>> {
        let view = View::fitting(scene.size.rect(), SURVEY_PIXELS);
        let outlines = contours(&solid(&self.paint_clear(&scene.items, view)?), view).into_iter();
        let area = |corners: &[Point]| polygon(corners.iter().copied()).area();
        let Some(mut corners) = outlines.max_by(|a, b| area(a).abs().total_cmp(&area(b).abs())) else {
            return Ok(None);
        };
        if area(&corners) < 0.0 {
            corners.reverse();
        }
        let margin = (SAFE_MARGIN * f64::from(view.width) / scene.size.width).min(250.0) as u8;
        let inside = erode(&solid(&mask(polygon(corners.iter().copied()), view)), Norm::L2, margin);
        let safe_zone = contours(&inside, view).into_iter().flat_map(polygon).collect();
        Ok(Some(Outline::Traced(Arc::new(Traced { corners, safe_zone }))))
    }

    /// Its items, over the colours of its rim carried outward by `reach` wherever they stop at the cut.
    pub fn with_bleed(&self, scene: &Scene, reach: f64) -> Painted<Vec<Item>> {
        if scene.outline.is_rectangle() || reach <= 0.0 {
            return Ok(scene.items.clone());
        }
        let long_side = scene.size.rect().size().max_side();
        let step = (2.5 * long_side / SURVEY_PIXELS).max(0.2 * MM);
        let view = View::fitting(scene.size.rect().inflate(3.0 * step, 3.0 * step), SURVEY_PIXELS);
        let bitmap = self.paint_clear(&scene.items, view)?;
        let pixel = |at: Point| {
            let at = view.to_pixels() * at;
            bitmap.row((at.y as u32).min(view.height - 1))[(at.x as u32).min(view.width - 1) as usize]
        };
        let rim = scene.outline.rim(scene.size, scene.outline.path(scene.size).perimeter(0.1) / MOST_RIM_COLORS);
        let rays = (0..rim.len()).filter_map(|index| {
            let [before, (at, out), after] = [rim.len() - 1, 0, 1].map(|ahead| rim[(index + ahead) % rim.len()]);
            let [red, green, blue, alpha] = pixel(at - out * step);
            let on_white = [red, green, blue].map(|channel| channel.saturating_add(255 - alpha));
            let far = [before, (at, out), after].map(|(at, out)| at + out * reach * 1.3);
            let near = [after, (at, out), before].map(|(at, out)| at - out * step);
            let color = Color([on_white[0], on_white[1], on_white[2], 255]);
            let ray = Item::Shape(Shape::filled(polygon(far.into_iter().chain(near)), Paint::Solid(color)));
            (alpha > 127 && pixel(at + out * 2.0 * step)[3] < 128).then_some(ray)
        });
        Ok(rays.chain(scene.items.iter().cloned()).collect())
    }

    /// As [`paint`](Self::paint), with bleed past a cut that is no rectangle.
    pub fn paint_with_bleed(&self, scene: &Scene, view: View, reach: f64) -> Painted<Bitmap> {
        if scene.outline.is_rectangle() {
            return self.paint(scene, view);
        }
        self.paint(&Scene::new(scene.size, self.with_bleed(scene, reach)?, Vec::new()), view)
    }

    /// Clear outside its cut. The pixels are not premultiplied: clear ones keep their colour, so the edge has no fringe.
    pub fn cut_out(&self, scene: &Scene, view: View) -> Painted<Bitmap> {
        let mut bitmap = self.paint_with_bleed(scene, view, 1.0 * MM)?;
        let inside = mask(scene.outline.path(scene.size), view);
        bitmap.pixels_mut().iter_mut().zip(inside.pixels()).for_each(|(pixel, inside)| pixel[3] = inside[3]);
        Ok(bitmap)
    }
}

fn mask(path: BezPath, view: View) -> Bitmap {
    shapes::paint_shape(&Shape::filled(path, Paint::Solid(Color::BLACK)), view.to_pixels(), view.pixels())
}

/// White where `bitmap` is mostly opaque, inside a black border of one pixel.
fn solid(bitmap: &Bitmap) -> GrayImage {
    GrayImage::from_fn(bitmap.width + 2, bitmap.height + 2, |x, y| {
        let is_inside = (1..=bitmap.width).contains(&x) && (1..=bitmap.height).contains(&y);
        Luma([if is_inside && bitmap.row(y - 1)[x as usize - 1][3] > 127 { 255 } else { 0 }])
    })
}

/// The corners of each white patch of what [`solid`] made.
fn contours(picture: &GrayImage, view: View) -> Vec<Vec<Point>> {
    let outer = find_contours::<i32>(picture).into_iter().filter(|contour| contour.border_type == BorderType::Outer);
    let simplified = outer
        .filter(|contour| contour.points.len() > 8)
        .map(|contour| approximate_polygon_dp(&contour.points, 0.9, false));
    let to_scene = view.to_pixels().inverse();
    let placed = simplified.map(|points| {
        points.iter().map(|point| to_scene * Point::new(f64::from(point.x) - 0.5, f64::from(point.y) - 0.5)).collect()
    });
    placed.filter(|corners: &Vec<Point>| corners.len() > 2).collect()
}
