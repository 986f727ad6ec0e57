//! Pixels in memory.

use image::{DynamicImage, RgbaImage};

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
        Self::of_one_byte(width, height, 0)
    }

    pub fn white(width: u32, height: u32) -> Self {
        Self::of_one_byte(width, height, 255)
    }

    fn of_one_byte(width: u32, height: u32, byte: u8) -> Self {
        Self { width, height, bytes: vec![byte; width as usize * height as usize * 4] }
    }

    pub fn from_image(image: DynamicImage) -> Self {
        let has_alpha = image.color().has_alpha();
        let image: RgbaImage = image.into_rgba8();
        let mut bitmap = Self { width: image.width(), height: image.height(), bytes: image.into_raw() };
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

#[inline]
pub fn faded(pixel: Pixel, share: u8) -> Pixel {
    [scaled(pixel[0], share), scaled(pixel[1], share), scaled(pixel[2], share), scaled(pixel[3], share)]
}

#[inline]
pub fn premultiplied([red, green, blue, alpha]: Pixel) -> Pixel {
    faded([red, green, blue, 255], alpha)
}

#[inline]
pub fn over(above: Pixel, below: Pixel) -> Pixel {
    let rest = faded(below, 255 - above[3]);
    std::array::from_fn(|channel| above[channel].saturating_add(rest[channel]))
}
