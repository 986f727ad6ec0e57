//! Pictures made of pixels.

use std::borrow::Cow;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::picture::{too_large, unreadable};
use super::reservation::Reservation;
use crate::diagnostic::Diagnostic;
use crate::files::Location;

const MOST_MEGAPIXELS: u64 = 100;

/// A file whose header has been checked.
pub struct Raster {
    pub bytes: Cow<'static, [u8]>,
    pub format: ImageFormat,
    /// As stored, before `orientation`.
    pub width: u32,
    pub height: u32,
    pub orientation: Orientation,
    pub has_alpha: bool,
    location: Location,
}

impl Raster {
    pub fn open(location: &Location) -> Result<Self, Diagnostic> {
        Self::new(location, location.read(super::picture::LARGEST_FILE)?)
    }

    /// The content tells the format, whatever the file is called.
    pub(super) fn new(location: &Location, bytes: Cow<'static, [u8]>) -> Result<Self, Diagnostic> {
        let format = image::guess_format(&bytes).map_err(|_| unreadable(location, "it is not a picture"))?;
        let header = || {
            let mut decoder = decoder(&bytes, format)?;
            ImageResult::Ok((
                decoder.dimensions(),
                decoder.color_type().has_alpha(),
                decoder.orientation().unwrap_or(Orientation::NoTransforms),
            ))
        };
        let ((width, height), has_alpha, orientation) = header().map_err(|error| unreadable(location, error))?;
        if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
            let cause = format!("{width} × {height} is over the limit of {MOST_MEGAPIXELS} megapixels");
            return Err(too_large(location, cause).hint("scale it down: a poker card at 600 dpi is 1500 × 2100"));
        }
        if width == 0 || height == 0 || format == ImageFormat::Jpeg && is_cut_short(&bytes) {
            return Err(unreadable(location, "the file is cut short"));
        }
        Ok(Self { bytes, format, width, height, orientation, has_alpha, location: location.clone() })
    }

    pub fn upright_size(&self) -> (u32, u32) {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let is_turned = matches!(self.orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        if is_turned { (self.height, self.width) } else { (self.width, self.height) }
    }

    /// Waits until there is room for its pixels beside those that other threads hold. Keep the result while they are.
    pub fn reserve(&self) -> Reservation {
        Reservation::new(u64::from(self.width) * u64::from(self.height))
    }

    /// The pixels, upright.
    pub fn decode(&self) -> Result<DynamicImage, Diagnostic> {
        let decoded = decoder(&self.bytes, self.format).and_then(DynamicImage::from_decoder);
        let mut pixels = decoded.map_err(|error| unreadable(&self.location, error))?;
        pixels.apply_orientation(self.orientation);
        Ok(pixels)
    }

    /// The same, for a caller that wants four channels: a colour JPEG is decoded straight to them, which saves a pass.
    pub fn decode_for_rgba(&self) -> Result<DynamicImage, Diagnostic> {
        let Some(mut pixels) = self.jpeg_as_rgba().map(DynamicImage::ImageRgba8) else { return self.decode() };
        pixels.apply_orientation(self.orientation);
        Ok(pixels)
    }

    fn jpeg_as_rgba(&self) -> Option<RgbaImage> {
        let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA).set_strict_mode(false);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&self.bytes[..]), options);
        decoder.decode_headers().ok().filter(|()| decoder.input_colorspace() == Some(ColorSpace::YCbCr))?;
        RgbaImage::from_raw(self.width, self.height, decoder.decode().ok()?)
    }
}

fn decoder(bytes: &[u8], format: ImageFormat) -> ImageResult<impl ImageDecoder> {
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder()
}

/// The decoder would fill the missing part with grey, and say nothing.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    if jpeg.ends_with(&[0xff, END_OF_IMAGE]) {
        return false;
    }
    // Segments are stepped over, since a thumbnail inside one has an end of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == [0xff, END_OF_IMAGE])
}
