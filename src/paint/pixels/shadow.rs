//! Blurs the shape of what was drawn into its shadow.

use image::{GrayImage, Luma};
use imageproc::filter::separable_filter_equal;

use crate::paint::Bitmap;
use crate::paint::bitmap::{faded, premultiplied};
use crate::scene::Color;

/// A wide blur loses nothing by being made on a smaller mask, with a deviation of about this many pixels.
const WORKING_DEVIATION: f64 = 2.0;

/// Replaces `drawn` with its shadow.
pub fn cast(drawn: &mut Bitmap, color: Color, deviation: f64) {
    let ink = premultiplied(color.0);
    if deviation < 0.3 {
        return drawn.pixels_mut().iter_mut().for_each(|pixel| *pixel = faded(ink, pixel[3]));
    }
    let step = (deviation / WORKING_DEVIATION).max(1.0) as u32;
    let mask = separable_filter_equal(&reduced(drawn, step), &kernel(deviation / f64::from(step)));
    // The two cells on either side of a pixel's centre, and its share of the second.
    let between = |pixel: u32, cells: u32| {
        let at = ((pixel as f32 + 0.5) / step as f32 - 0.5).max(0.0);
        ((at as u32).min(cells - 1), (at as u32 + 1).min(cells - 1), at.fract())
    };
    let columns: Vec<_> = (0..drawn.width).map(|x| between(x, mask.width())).collect();
    let mix = |first: f32, second: f32, share: f32| first + (second - first) * share;
    for y in 0..drawn.height {
        let (above, below, down) = between(y, mask.height());
        let column = |x: u32| mix(mask[(x, above)][0].into(), mask[(x, below)][0].into(), down);
        let row: Vec<f32> = (0..mask.width()).map(column).collect();
        for (pixel, &(left, right, across)) in drawn.row_mut(y).iter_mut().zip(&columns) {
            *pixel = faded(ink, (mix(row[left as usize], row[right as usize], across) + 0.5) as u8);
        }
    }
}

/// The mean alpha of each square of `step` pixels.
fn reduced(drawn: &Bitmap, step: u32) -> GrayImage {
    GrayImage::from_fn(drawn.width.div_ceil(step), drawn.height.div_ceil(step), |x, y| {
        let (left, right) = ((x * step) as usize, ((x + 1) * step).min(drawn.width) as usize);
        let rows = y * step..((y + 1) * step).min(drawn.height);
        let count = (rows.len() * (right - left)) as u32;
        let sum: u32 = rows.flat_map(|y| &drawn.row(y)[left..right]).map(|pixel| u32::from(pixel[3])).sum();
        Luma([((sum + count / 2) / count) as u8])
    })
}

fn kernel(deviation: f64) -> Vec<f32> {
    let reach = (3.0 * deviation).ceil() as i32;
    let weights: Vec<f64> = (-reach..=reach).map(|x| (-0.5 * (f64::from(x) / deviation).powi(2)).exp()).collect();
    // The filter rounds down, so without the slight excess a solid shadow would fade.
    let total = weights.iter().sum::<f64>() / 1.002;
    weights.iter().map(|weight| (weight / total) as f32).collect()
}
