//! The manual's pictures: cards or pages in a row on a plain ground, in 256 colours to keep them small.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use image::codecs::gif::GifEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ExtendedColorType, Pixel, Rgb, RgbImage, RgbaImage};

/// A radius, as a share of the shorter side.
pub const CARD_CORNERS: f64 = 0.05;
const GROUND: [u8; 3] = [222, 218, 210];
const MARGIN: u32 = 16;
/// For a row of one, two, three, and more.
const WIDTHS: [u32; 4] = [560, 640, 780, 1000];
const TALLEST: u32 = 520;
/// The PNG's text under this keyword is the checksum of the example that made it.
const SOURCE: &str = "Source";

/// A piece's picture is clear outside its shape.
pub fn on_the_ground(path: &Path) -> RgbImage {
    let picture = image::open(path).unwrap();
    let Some(clear) = picture.as_rgba8() else { return picture.into_rgb8() };
    let mut ground = RgbaImage::from_pixel(clear.width(), clear.height(), Rgb(GROUND).to_rgba());
    imageops::overlay(&mut ground, clear, 0, 0);
    DynamicImage::from(ground).into_rgb8()
}

pub fn side_by_side(parts: &[RgbImage], corners: f64) -> RgbImage {
    let count = parts.len() as u32;
    let room = WIDTHS[parts.len().min(WIDTHS.len()) - 1] - (count + 1) * MARGIN;
    let tallest = parts.iter().map(RgbImage::height).max().unwrap();
    let across = f64::from(room) / f64::from(parts.iter().map(RgbImage::width).sum::<u32>());
    let scale = across.min(f64::from(TALLEST) / f64::from(tallest));
    let scaled = |side: u32| (f64::from(side) * scale) as u32;
    let width = parts.iter().map(|part| scaled(part.width()) + MARGIN).sum::<u32>() + MARGIN;
    let mut row = RgbImage::from_pixel(width, scaled(tallest) + 2 * MARGIN, Rgb(GROUND));
    let mut left = MARGIN;
    for part in parts {
        // Unlike `imageops::resize`, this is compiled with the image crate, and so is optimised.
        let (width, height) = (scaled(part.width()), scaled(part.height()));
        let mut part = DynamicImage::from(part.clone()).resize_exact(width, height, FilterType::Triangle).into_rgb8();
        round_corners(&mut part, corners);
        imageops::replace(&mut row, &part, left.into(), MARGIN.into());
        left += part.width() + MARGIN;
    }
    row
}

fn round_corners(part: &mut RgbImage, corners: f64) {
    let (width, height) = part.dimensions();
    let radius = corners * f64::from(width.min(height));
    let outward = |at: u32, side: u32| radius - f64::from(at.min(side - 1 - at)) - 0.5;
    for (x, y, pixel) in part.enumerate_pixels_mut() {
        let (across, down) = (outward(x, width), outward(y, height));
        if across > 0.0 && down > 0.0 {
            let outside = (across.hypot(down) - radius + 0.5).clamp(0.0, 1.0);
            let blend = |n: usize| f64::from(pixel[n]) * (1.0 - outside) + f64::from(GROUND[n]) * outside;
            *pixel = Rgb([0, 1, 2].map(|n| blend(n).round() as u8));
        }
    }
}

/// Asserts that the file was made from `source` and still looks like `made`. With `REDRAW` set, makes it so.
pub fn check(path: &Path, source: &str, made: &RgbImage) {
    let checksum = format!("{:08x}", crc32fast::hash(source.replace('\r', "").as_bytes()));
    if stored_checksum(path).as_ref() == Some(&checksum) && looks_like(&image::open(path).unwrap().into_rgb8(), made) {
        return;
    }
    assert!(std::env::var_os("REDRAW").is_some(), "{} is out of date: run docs/redraw", path.display());
    save(path, checksum, made);
}

fn stored_checksum(path: &Path) -> Option<String> {
    let reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    let chunk = reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == SOURCE)?;
    Some(chunk.text.clone())
}

/// Loosely, since the palette and Poppler's version both move some pixels.
fn looks_like(stored: &RgbImage, made: &RgbImage) -> bool {
    let far = stored.as_raw().iter().zip(made.as_raw()).filter(|(a, b)| a.abs_diff(**b) > 64).count();
    stored.dimensions() == made.dimensions() && far * 200 < made.as_raw().len()
}

fn save(path: &Path, checksum: String, picture: &RgbImage) {
    // The GIF encoder knows how to choose 256 colours.
    let mut gif = Vec::new();
    let (width, height) = picture.dimensions();
    GifEncoder::new_with_speed(&mut gif, 1).encode(picture, width, height, ExtendedColorType::Rgb8).unwrap();
    let reduced = image::load_from_memory(&gif).unwrap().into_rgb8();
    let palette = Vec::from_iter(reduced.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>());
    let indices: Vec<u8> = reduced.pixels().map(|pixel| palette.binary_search(&pixel.0).unwrap() as u8).collect();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk(SOURCE.to_owned(), checksum).unwrap();
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();
}
