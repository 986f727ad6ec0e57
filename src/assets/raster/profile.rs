//! Colour profiles in pictures. Everything is painted in sRGB.

use std::sync::{Arc, LazyLock};

use image::{DynamicImage, ImageBuffer};
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformExecutor};
use quick_cache::sync::Cache;

use crate::digest::Digest;

/// The way from a picture's own colours to sRGB.
pub struct Profile {
    source: ColorProfile,
    from_bytes: Arc<Transform8BitExecutor>,
}

/// `None` if it is as good as sRGB.
type Needed = Option<Arc<Profile>>;

impl Profile {
    /// `pixels` is what the picture is made of.
    pub fn read(icc: &[u8], pixels: DataColorSpace) -> Result<Needed, CmsError> {
        /// A game's pictures share a few profiles, and each takes milliseconds to prepare.
        static KNOWN: LazyLock<Cache<(Digest, DataColorSpace), Needed>> = LazyLock::new(|| Cache::new(16));
        KNOWN.get_or_insert_with(&(Digest::of_bytes(icc), pixels), || Self::new(icc, pixels))
    }

    fn new(icc: &[u8], pixels: DataColorSpace) -> Result<Needed, CmsError> {
        let (source, srgb) = (ColorProfile::new_from_slice(icc)?, ColorProfile::new_srgb());
        if source.color_space != pixels && (source.color_space, pixels) != (DataColorSpace::Rgb, DataColorSpace::Gray) {
            return Err(CmsError::UnsupportedProfileConnection);
        }
        let from_bytes = source.create_transform_8bit(layout(&source), &srgb, Layout::Rgba, Default::default())?;
        let profile = Self { source, from_bytes };
        Ok((!profile.changes_nothing()?).then(|| Arc::new(profile)))
    }

    /// There are many sRGB profiles, which differ in their names and their rounding.
    fn changes_nothing(&self) -> Result<bool, CmsError> {
        const LEVELS: [u8; 6] = [16, 48, 96, 144, 192, 240];
        let is_gray = self.source.color_space == DataColorSpace::Gray;
        let samples = DynamicImage::from(image::RgbaImage::from_fn(36, 6, |x, y| {
            let [red, green, blue] = if is_gray { [y; 3] } else { [x / 6, x % 6, y] }.map(|at| LEVELS[at as usize]);
            image::Rgba([red, green, blue, 255])
        }));
        let converted = self.to_srgb(samples.clone())?;
        Ok(samples.as_bytes().iter().zip(converted.as_bytes()).all(|(before, after)| before.abs_diff(*after) <= 3))
    }

    /// CMYK comes as the four channels of an RGBA picture.
    pub fn to_srgb(&self, pixels: DynamicImage) -> Result<DynamicImage, CmsError> {
        let (width, height, layout) = (pixels.width(), pixels.height(), layout(&self.source));
        let (count, is_gray) = (width as usize * height as usize, layout == Layout::GrayAlpha);
        // Linear and wide colours would show bands if they lost half of their bits first.
        let converted = if pixels.color().bytes_per_pixel() > pixels.color().channel_count() {
            let own = if is_gray { pixels.into_luma_alpha16().into_raw() } else { pixels.into_rgba16().into_raw() };
            let srgb = ColorProfile::new_srgb();
            let from_words = self.source.create_transform_16bit(layout, &srgb, Layout::Rgba, Default::default())?;
            ImageBuffer::from_raw(width, height, convert(&*from_words, &own, count)?).map(DynamicImage::ImageRgba16)
        } else {
            let own = if is_gray { pixels.into_luma_alpha8().into_raw() } else { pixels.into_rgba8().into_raw() };
            ImageBuffer::from_raw(width, height, convert(&*self.from_bytes, &own, count)?).map(DynamicImage::ImageRgba8)
        };
        converted.ok_or(CmsError::LaneSizeMismatch)
    }
}

fn layout(profile: &ColorProfile) -> Layout {
    if profile.color_space == DataColorSpace::Gray { Layout::GrayAlpha } else { Layout::Rgba }
}

fn convert<T: Copy + Default>(
    transform: &dyn TransformExecutor<T>,
    own: &[T],
    count: usize,
) -> Result<Vec<T>, CmsError> {
    let mut rgba = vec![T::default(); count * 4];
    transform.transform(own, &mut rgba).map(|()| rgba)
}
