//! Pixels in memory.

use std::ops::Range;

use image::buffer::ConvertBuffer;
use image::{DynamicImage, RgbaImage};

/// A larger picture is converted where it lies, which is slower.
const MOST_BYTES_COPIED: usize = 100_000_000;

pub type Pixel = [u8; 4];

/// Rows of premultiplied RGBA.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub bytes: Vec<u8>,
}

impl Bitmap {
    pub fn clear(width: u32, height: u32) -> Self {
        Self { width, height, bytes: vec![0; width as usize * height as usize * 4] }
    }

    pub fn white(width: u32, height: u32) -> Self {
        Self::filled(width, height, [255; 4])
    }

    pub fn filled(width: u32, height: u32, pixel: Pixel) -> Self {
        Self { width, height, bytes: vec![pixel; width as usize * height as usize].into_flattened() }
    }

    pub fn from_image(image: DynamicImage, has_alpha: bool) -> Self {
        let (width, height) = (image.width(), image.height());
        let bytes = match image {
            DynamicImage::ImageRgb8(image) if image.len() > MOST_BYTES_COPIED => widened(image.into_raw()),
            // `into_rgba8` takes grey through floating point, which is several times the work of decoding it.
            DynamicImage::ImageLuma8(grey) => RgbaImage::into_raw(grey.convert()),
            DynamicImage::ImageLumaA8(grey) => RgbaImage::into_raw(grey.convert()),
            DynamicImage::ImageLuma16(grey) => RgbaImage::into_raw(grey.convert()),
            DynamicImage::ImageLumaA16(grey) => RgbaImage::into_raw(grey.convert()),
            image => image.into_rgba8().into_raw(),
        };
        let mut bitmap = Self { width, height, bytes };
        if has_alpha {
            bitmap.pixels_mut().iter_mut().for_each(|pixel| *pixel = premultiplied(*pixel));
        }
        bitmap
    }

    pub fn pixels(&self) -> &[Pixel] {
        self.bytes.as_chunks().0
    }

    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        self.bytes.as_chunks_mut().0
    }

    pub fn row(&self, y: u32) -> &[Pixel] {
        &self.pixels()[y as usize * self.width as usize..][..self.width as usize]
    }

    pub fn row_mut(&mut self, y: u32) -> &mut [Pixel] {
        let width = self.width as usize;
        &mut self.pixels_mut()[y as usize * width..][..width]
    }

    /// For a file whose colours are not premultiplied. It cannot be painted on afterwards.
    pub fn unpremultiply(&mut self) {
        for [color @ .., alpha] in self.pixels_mut().iter_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
            let alpha = u32::from(*alpha);
            *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    }

    pub fn cropped(&self, columns: Range<u32>, rows: Range<u32>) -> Self {
        let (width, height) = (columns.len() as u32, rows.len() as u32);
        let rows: Vec<_> = rows.map(|y| &self.row(y)[columns.start as usize..columns.end as usize]).collect();
        Self { width, height, bytes: rows.concat().into_flattened() }
    }

    pub fn turned_clockwise(&self) -> Self {
        let mut turned = Self::clear(self.height, self.width);
        for y in 0..turned.height {
            for (pixel, source_row) in turned.row_mut(y).iter_mut().zip((0..self.height).rev()) {
                *pixel = self.row(source_row)[y as usize];
            }
        }
        turned
    }
}

/// `value × share / 255`, rounded.
#[inline]
pub fn scaled(value: u8, share: u8) -> u8 {
    let product = u16::from(value) * u16::from(share) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// Each channel [`scaled`], two to a multiplication.
#[inline]
pub fn faded(pixel: Pixel, share: u8) -> Pixel {
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    let pair = |channels: u32| {
        let products = (channels & EVERY_OTHER) * u32::from(share) + 0x0080_0080;
        (products + (products >> 8 & EVERY_OTHER)) >> 8 & EVERY_OTHER
    };
    let word = u32::from_le_bytes(pixel);
    (pair(word) | pair(word >> 8) << 8).to_le_bytes()
}

#[inline]
pub fn premultiplied([red, green, blue, alpha]: Pixel) -> Pixel {
    faded([red, green, blue, 255], alpha)
}

#[inline]
pub fn over(above: Pixel, below: Pixel) -> Pixel {
    // No channel of a premultiplied pixel is above its alpha, so none carries into the next.
    u32::from_le_bytes(above).wrapping_add(u32::from_le_bytes(faded(below, 255 - above[3]))).to_le_bytes()
}

/// RGB to RGBA.
fn widened(mut bytes: Vec<u8>) -> Vec<u8> {
    let count = bytes.len() / 3;
    bytes.reserve_exact(count);
    bytes.resize(4 * count, 0);
    for pixel in (0..count).rev() {
        bytes.copy_within(3 * pixel..3 * pixel + 3, 4 * pixel);
        bytes[4 * pixel + 3] = 255;
    }
    bytes
}

#[cfg(test)]
mod tests {
    #[test]
    fn widening_keeps_every_pixel() {
        assert_eq!(super::widened((1..=9).collect()), [1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255]);
    }
}
