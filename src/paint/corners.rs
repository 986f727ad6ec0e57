//! Squares off a picture of a card whose corners are already rounded, so that its bleed has no blank blocks.

use super::bitmap::{Bitmap, Pixel};
use crate::scene::{Image, Rect};

/// Whether `image` is the whole of a card, and `shown` takes in some of its bleed.
pub fn is_card_with_bleed(Image { frame, window, .. }: &Image, shown: Rect) -> bool {
    let slack = frame.size().min_side() / 100.0;
    let runs_on = window.x0 < frame.x0 && window.y0 < frame.y0 && window.x1 > frame.x1 && window.y1 > frame.y1;
    runs_on && !frame.inflate(slack, slack).contains_rect(shown)
}

/// Carries the colours along each corner's curve outward. False, with nothing changed, unless all four are rounded.
pub fn square_off(bitmap: &mut Bitmap) -> bool {
    let (width, height) = (bitmap.width as usize, bitmap.height as usize);
    let corners = [(false, false), (true, false), (false, true), (true, true)].map(|(right, bottom)| {
        move |x: usize, y: usize| {
            (if bottom { height - 1 - y } else { y }) * width + if right { width - 1 - x } else { x }
        }
    });
    let pixels = bitmap.pixels_mut();
    let radii = corners.iter().map(|at| radius(|x, y| pixels[at(x, y)], pixels[0], width.min(height)));
    let Some(radii) = radii.collect::<Option<Vec<usize>>>() else { return false };
    for (at, radius) in corners.iter().zip(radii) {
        // Inside the curve's soft edge, and a JPEG's ripples.
        let inner = radius as f64 * 0.94 - 2.0;
        for (x, y) in (0..radius).flat_map(|y| (0..radius).map(move |x| (x, y))) {
            let share = inner / ((radius - x) as f64).hypot((radius - y) as f64);
            if share < 1.0 {
                let [from_x, from_y] = [x, y].map(|own| radius - ((radius - own) as f64 * share).round() as usize);
                pixels[at(x, y)] = pixels[at(from_x, from_y)];
            }
        }
    }
    true
}

/// A little more than the radius of a corner, if it is cut round and `blank` (clear, or a scan's white) is outside it.
fn radius(pixel: impl Fn(usize, usize) -> Pixel, blank: Pixel, short_side: usize) -> Option<usize> {
    let is_blank = |pixel: Pixel| pixel.iter().zip(blank).all(|(own, blank)| own.abs_diff(blank) < 48);
    let run = |across, down| (0..short_side / 8).position(|step| !is_blank(pixel(step * across, step * down)));
    let (edge, diagonal) = (run(1, 0)?.max(run(0, 1)?) as f64, run(1, 1)? as f64);
    // The curve leaves the edge so slowly that its first stretch does not show.
    let radius = edge + 1.5 * edge.sqrt();
    // A quarter circle crosses the diagonal at 0.29 of its radius; a bevel or a square in the design, further in.
    (edge >= 3.0 && (0.15..0.38).contains(&(diagonal / radius))).then_some(radius as usize + 1)
}
