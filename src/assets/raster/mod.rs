//! Pictures made of pixels.

mod header;
mod profile;
mod reduced;

use std::borrow::Cow;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};
use moxcms::DataColorSpace;
use zune_jpeg::zune_core::colorspace::ColorSpace;

use self::header::{Header, decoder, jpeg_decoder};
use self::profile::Profile;
pub use self::reduced::{Decoded, Reducer};
use super::picture::{too_large, unreadable};
use super::reservation::Reservation;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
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
    /// Why its colours may be wrong.
    pub warning: Option<Diagnostic>,
    /// `None` if it is in sRGB, or is taken to be.
    profile: Option<Arc<Profile>>,
    is_cmyk: bool,
    location: Location,
}

impl Raster {
    pub fn open(location: &Location) -> Result<Self, Diagnostic> {
        Self::new(location, location.read(super::picture::LARGEST_FILE)?)
    }

    /// The content tells the format, whatever the file is called.
    pub fn new(location: &Location, bytes: Cow<'static, [u8]>) -> Result<Self, Diagnostic> {
        let format = image::guess_format(&bytes).map_err(|_| unreadable(location, "it is not a picture"))?;
        let header = Header::read(&bytes, format).map_err(|error| unreadable(location, error))?;
        let Header { size: (width, height), space, has_alpha, orientation, icc } = header;
        if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
            let cause = format!("{width} × {height} is over the limit of {MOST_MEGAPIXELS} megapixels");
            return Err(too_large(location, cause).hint("scale it down: a poker card at 600 dpi is 1500 × 2100"));
        }
        if width == 0 || height == 0 || format == ImageFormat::Jpeg && is_cut_short(&bytes) {
            return Err(unreadable(location, "the file is cut short"));
        }
        let is_cmyk = space == DataColorSpace::Cmyk;
        let (profile, flaw) = match icc.map(|icc| Profile::read(&icc, space)) {
            Some(Ok(profile)) => (profile, None),
            Some(Err(_)) => (None, Some("has a colour profile that is damaged or does not suit it")),
            None => (None, is_cmyk.then_some("is CMYK with no colour profile")),
        };
        let warning = flaw.map(|flaw| {
            Diagnostic::warning(format!("{location} {flaw}, so its colours may be wrong"))
                .hint("export it again in sRGB, or with its profile embedded")
        });
        let location = location.clone();
        Ok(Self { bytes, format, width, height, orientation, has_alpha, warning, profile, is_cmyk, location })
    }

    /// Whether its colours must be converted, so that its file cannot be handed on as it is.
    pub fn has_own_colors(&self) -> bool {
        self.profile.is_some()
    }

    /// Marks store this. It tells converted colours from the same file's numbers taken as sRGB.
    pub(super) fn hash(&self) -> Digest {
        let hash = Digest::of_bytes(&self.bytes);
        if self.has_own_colors() { Digest::of(&(hash, "by its profile")) } else { hash }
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

    /// The pixels, upright and in sRGB.
    pub fn decode(&self) -> Result<DynamicImage, Diagnostic> {
        if self.is_cmyk && self.has_own_colors() {
            let inks = self.jpeg_as(ColorSpace::CMYK);
            let mut inks = inks.ok_or_else(|| unreadable(&self.location, "its CMYK data is damaged"))?;
            // A JPEG stores full ink as 0.
            inks.iter_mut().for_each(|ink| *ink = !*ink);
            return self.finish(inks.into());
        }
        let decoded = decoder(&self.bytes, self.format).and_then(DynamicImage::from_decoder);
        self.finish(decoded.map_err(|error| unreadable(&self.location, error))?)
    }

    /// The same, for a caller that wants four channels: a colour JPEG is decoded straight to them, which saves a pass.
    pub fn decode_for_rgba(&self) -> Result<DynamicImage, Diagnostic> {
        self.jpeg_as(ColorSpace::RGBA).map_or_else(|| self.decode(), |pixels| self.finish(pixels.into()))
    }

    fn finish(&self, mut pixels: DynamicImage) -> Result<DynamicImage, Diagnostic> {
        if let Some(profile) = &self.profile {
            pixels = profile.to_srgb(pixels).map_err(|error| unreadable(&self.location, error))?;
        }
        pixels.apply_orientation(self.orientation);
        Ok(pixels)
    }

    /// `wanted` is RGBA for a file in YCbCr, or CMYK for one of four inks.
    fn jpeg_as(&self, wanted: ColorSpace) -> Option<RgbaImage> {
        let (mut decoder, stored) = jpeg_decoder(&self.bytes, wanted)?;
        let suits = stored == ColorSpace::YCbCr || wanted == ColorSpace::CMYK;
        RgbaImage::from_raw(self.width, self.height, suits.then(|| decoder.decode().ok())??)
    }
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
