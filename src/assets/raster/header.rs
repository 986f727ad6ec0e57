//! What a picture's file says of itself, before any pixel is decoded.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader, ImageResult};
use moxcms::DataColorSpace;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub struct Header {
    pub size: (u32, u32),
    pub space: DataColorSpace,
    pub has_alpha: bool,
    pub orientation: Orientation,
    pub icc: Option<Vec<u8>>,
}

impl Header {
    pub fn read(bytes: &[u8], format: ImageFormat) -> ImageResult<Self> {
        if let Some(header) = Self::of_jpeg(bytes) {
            return Ok(header);
        }
        let mut decoder = decoder(bytes, format)?;
        Ok(Self {
            size: decoder.dimensions(),
            space: if decoder.color_type().has_color() { DataColorSpace::Rgb } else { DataColorSpace::Gray },
            has_alpha: decoder.color_type().has_alpha(),
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            icc: decoder.icc_profile().ok().flatten().or_else(|| bmp_profile(bytes)),
        })
    }

    /// The image crate does not tell CMYK. It would also copy the file, and read the header again for each fact.
    fn of_jpeg(bytes: &[u8]) -> Option<Self> {
        let (decoder, stored) = jpeg_decoder(bytes, ColorSpace::RGB)?;
        let (width, height) = decoder.dimensions()?;
        let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
        Some(Self {
            size: (width as u32, height as u32),
            space: match stored.num_components() {
                1 | 2 => DataColorSpace::Gray,
                4 => DataColorSpace::Cmyk,
                _ => DataColorSpace::Rgb,
            },
            has_alpha: stored.has_alpha(),
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            icc: decoder.icc_profile(),
        })
    }
}

/// Also how its colours are stored. `None` if it is no JPEG.
pub fn jpeg_decoder(bytes: &[u8], wanted: ColorSpace) -> Option<(JpegDecoder<ZCursor<&[u8]>>, ColorSpace)> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(wanted).set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    decoder.input_colorspace().map(|stored| (decoder, stored))
}

/// The image crate does not read a BMP's profile. Its version 5 header says where that is.
fn bmp_profile(file: &[u8]) -> Option<Vec<u8>> {
    let header = file.strip_prefix(b"BM")?.get(12..)?;
    let field = |at: usize| Some(u32::from_le_bytes(*header.get(at..)?.first_chunk()?) as usize);
    let is_embedded = field(0)? == 124 && header.get(56..60)? == b"DEBM";
    Some(header.get(field(112)?..)?.get(..field(116)?).filter(|_| is_embedded)?.to_vec())
}

pub fn decoder(bytes: &[u8], format: ImageFormat) -> ImageResult<impl ImageDecoder> {
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder()
}
