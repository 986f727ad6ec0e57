//! Pixels as PDF images. JPEG and PNG data is what a PDF holds anyway, so most files go in as they are.

use std::borrow::Cow;

use image::ImageFormat;

use super::color;
use super::file::{Object, deflate};
use crate::assets::Raster;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::paint::png::{self, Effort};
use crate::paint::{Bitmap, jpeg};
use crate::scene::Affine;

/// An image's first row is at the top of a unit square whose y runs up. Ours runs down.
pub const UPRIGHT: Affine = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
/// A PNG's filter.
const FROM_THE_LEFT: u8 = 1;

fn image(name: Digest, (width, height): (u32, u32), entries: &str, data: impl Into<Cow<'static, [u8]>>) -> Object {
    Object::stream(name, format!("/Type/XObject/Subtype/Image/Width {width}/Height {height}{entries}"), data)
}

fn colors(channels: u8) -> String {
    let space = match channels {
        1 => "/DeviceGray".into(),
        4 => "/DeviceCMYK".into(),
        _ => color::space(),
    };
    format!("/ColorSpace{space}/BitsPerComponent 8")
}

/// For rows that are filtered and compressed as a PNG's are.
fn predicted(channels: u8, width: u32) -> String {
    format!("{}/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {channels}/Columns {width}>>", colors(channels))
}

/// Takes the file's own data, if every viewer reads it as the pixel painter does.
pub fn take_unchanged(name: Digest, raster: &mut Raster) -> Option<Object> {
    let size = (raster.width, raster.height);
    match raster.format {
        _ if raster.has_own_colors() => None,
        ImageFormat::Jpeg => {
            let entries = colors(jpeg_channels(&raster.bytes)?) + "/Filter/DCTDecode";
            Some(image(name, size, &entries, std::mem::take(&mut raster.bytes)))
        }
        ImageFormat::Png => {
            png_rows(&raster.bytes).map(|(channels, rows)| image(name, size, &predicted(channels, size.0), rows))
        }
        _ => None,
    }
}

/// `None` for CMYK, which viewers differ on, and for the rarer codings.
fn jpeg_channels(file: &[u8]) -> Option<u8> {
    let mut rest = file.get(2..)?;
    loop {
        match *rest {
            [0xff, 0xc0..=0xc2, _, _, 8, _, _, _, _, channels @ (1 | 3), ..] => return Some(channels),
            [0xff, 0xc4 | 0xdb | 0xdd | 0xe0..=0xef | 0xfe, high, low, ..] => {
                rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?;
            }
            _ => return None,
        }
    }
}

/// The channels and compressed rows of a whole, opaque, 8-bit PNG that is not interlaced.
fn png_rows(file: &[u8]) -> Option<(u8, Vec<u8>)> {
    let (mut rest, mut channels, mut rows) = (file.get(8..)?, None, Vec::new());
    loop {
        let (length, after) = rest.split_first_chunk()?;
        let (chunk, after) = after.split_at_checked((u32::from_be_bytes(*length) as usize).checked_add(4)?)?;
        let (check, after) = after.split_first_chunk()?;
        if crc32fast::hash(chunk) != u32::from_be_bytes(*check) {
            return None;
        }
        match chunk.split_first_chunk()? {
            (b"IHDR", [.., 8, kind @ (0 | 2), 0, 0, 0]) => channels = Some(kind + 1),
            (b"IHDR" | b"tRNS", _) => return None,
            (b"IDAT", data) => rows.extend_from_slice(data),
            (b"IEND", _) => return Some((channels?, rows)),
            _ => {}
        }
        rest = after;
    }
}

/// An image, and then its mask if it has any transparency. Only a photograph loses detail.
pub fn encode(name: Digest, mut bitmap: Bitmap, is_photograph: bool) -> Result<Vec<Object>, Diagnostic> {
    let size = (bitmap.width, bitmap.height);
    let mask = bitmap.pixels().iter().any(|pixel| pixel[3] < 255).then(|| mask_of(name, &bitmap));
    let masked = mask.as_ref().map_or_else(String::new, |mask| format!("/SMask @{}/Interpolate true", mask.name));
    if mask.is_some() {
        bitmap.unpremultiply();
        // The mask has the alpha now, and an even one compresses better.
        bitmap.pixels_mut().iter_mut().filter(|pixel| pixel[3] > 0).for_each(|pixel| pixel[3] = 255);
        spread_colors(&mut bitmap);
    }
    let (entries, data) = if is_photograph {
        (colors(3) + "/Filter/DCTDecode", jpeg::encode_for_print(&bitmap)?)
    } else {
        let rows = png_rows(&png::encode(&bitmap, Effort::Fast)?);
        (predicted(3, size.0), rows.ok_or_else(|| Diagnostic::error("cannot compress a picture"))?.1)
    };
    Ok([image(name, size, &(entries + &masked), data)].into_iter().chain(mask).collect())
}

/// A viewer resamples an image and its mask apart, so the colour of clear pixels shows as a fringe. This gives them
/// the colour of the nearest that is not clear.
fn spread_colors(bitmap: &mut Bitmap) {
    /// In pixels: enough for a page that is shown at an eighth of its size.
    const REACH: u8 = 8;
    let (width, count, pixels) = (bitmap.width as usize, bitmap.pixels().len(), bitmap.pixels_mut());
    let mut reach: Vec<u8> = pixels.iter().map(|pixel| if pixel[3] > 0 { REACH + 1 } else { 0 }).collect();
    let mut pass = |from: usize, to: usize| {
        if reach[from] > reach[to] + 1 {
            (reach[to], pixels[to]) = (reach[from] - 1, pixels[from]);
        }
    };
    for start in (0..count).step_by(width) {
        (start + 1..start + width).for_each(|at| pass(at - 1, at));
        (start + 1..start + width).rev().for_each(|at| pass(at, at - 1));
    }
    (width..count).for_each(|at| pass(at - width, at));
    (width..count).rev().for_each(|at| pass(at, at - width));
}

/// An image of one colour in the shape of `bitmap`, and then its mask.
pub fn stencil(name: Digest, [red, green, blue]: [u8; 3], bitmap: &Bitmap) -> Vec<Object> {
    let mask = mask_of(name, bitmap);
    let entries = format!(
        "/ColorSpace[/Indexed/DeviceRGB 0<{red:02x}{green:02x}{blue:02x}>]/BitsPerComponent 1/Filter/FlateDecode/SMask @{}",
        mask.name
    );
    let zeros = vec![0; bitmap.width.div_ceil(8) as usize * bitmap.height as usize];
    vec![image(name, (bitmap.width, bitmap.height), &entries, deflate(&zeros)), mask]
}

/// An image whose four channels are a press's inks. It is lossless, as a JPEG's ripples would pass the ink limit.
pub fn inks(name: Digest, bitmap: &Bitmap) -> Object {
    let mut rows = Vec::with_capacity(bitmap.bytes.len() + bitmap.height as usize);
    for row in (0..bitmap.height).map(|y| bitmap.row(y).as_flattened()) {
        rows.push(FROM_THE_LEFT);
        rows.extend(row.iter().zip([0; 4].iter().chain(row)).map(|(ink, left)| ink.wrapping_sub(*left)));
    }
    image(name, (bitmap.width, bitmap.height), &predicted(4, bitmap.width), deflate(&rows))
}

fn mask_of(name: Digest, bitmap: &Bitmap) -> Object {
    let mut rows = Vec::with_capacity((bitmap.width as usize + 1) * bitmap.height as usize);
    for y in 0..bitmap.height {
        let mut left = 0;
        rows.push(FROM_THE_LEFT);
        rows.extend(bitmap.row(y).iter().map(|pixel| pixel[3].wrapping_sub(std::mem::replace(&mut left, pixel[3]))));
    }
    // A shadow's mask is coarse, and must not show its pixels.
    let entries = predicted(1, bitmap.width) + "/Interpolate true";
    image(Digest::of(&("mask", name)), (bitmap.width, bitmap.height), &entries, deflate(&rows))
}
