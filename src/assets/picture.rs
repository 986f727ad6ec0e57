//! A picture's size and hash. Its pixels are read again when they are painted, so a large game does not hold them all.

use std::borrow::Cow;
use std::sync::Arc;

use resvg::usvg::Tree;

use super::raster::{Decoded, Raster, Reducer};
use super::svg::Svg;
use super::work::Work;
use crate::diagnostic::{Diagnostic, Kind, Place};
use crate::digest::Digest;
use crate::files::{Location, MB};

pub(super) const LARGEST_FILE: u64 = 400 * MB;
const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "jfif", "webp", "gif", "bmp", "svg"];

pub fn is_picture_name(name: &str) -> bool {
    name.trim().rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&&*extension.to_lowercase()))
}

#[derive(Debug)]
pub struct Picture {
    pub location: Location,
    /// Of its content, and of the files that it links to.
    pub hash: Digest,
    /// Upright: in pixels, or in an SVG's own units.
    pub width: f64,
    pub height: f64,
    /// What of it cannot be drawn as it was meant.
    pub warnings: Vec<Diagnostic>,
    pub work: Work,
    pub(super) svg: Option<Svg>,
    /// For pixel art, the same picture as it is otherwise drawn.
    pub(super) smooth: Option<Arc<Picture>>,
    pub(super) reducer: Reducer,
}

/// A picture's content, ready for a painter.
pub enum Source {
    Raster(Raster),
    Vector(Arc<Tree>),
}

impl Picture {
    pub(super) fn raster(location: &Location, bytes: Cow<'static, [u8]>) -> Result<Self, Diagnostic> {
        let raster = Raster::new(location, bytes)?;
        let work = Work::of_raster(&raster);
        let (hash, (width, height)) = (raster.hash(), raster.upright_size());
        Ok(Self::new(location, hash, (width.into(), height.into()), Vec::from_iter(raster.warning), work))
    }

    pub(super) fn new(at: &Location, hash: Digest, size: (f64, f64), warnings: Vec<Diagnostic>, work: Work) -> Self {
        let (location, (width, height), reducer) = (at.clone(), size, Reducer::default());
        Self { location, hash, width, height, warnings, work, svg: None, smooth: None, reducer }
    }

    /// This picture, to be enlarged without blending its pixels. It has a hash of its own, since it looks different.
    pub fn as_pixel_art(self: &Arc<Self>) -> Arc<Self> {
        if self.is_vector() {
            return self.clone();
        }
        let hash = Digest::of(&(self.hash, "pixel art"));
        let crisp = Self::new(&self.location, hash, (self.width, self.height), Vec::new(), self.work.clone());
        Arc::new(Self { smooth: Some(self.clone()), ..crisp })
    }

    pub fn is_pixel_art(&self) -> bool {
        self.smooth.is_some()
    }

    pub fn is_vector(&self) -> bool {
        self.svg.is_some()
    }

    pub fn source(&self) -> Result<Source, Diagnostic> {
        if let Some(smooth) = &self.smooth {
            return smooth.source();
        }
        if let Some(svg) = &self.svg {
            return svg.tree(self).map(Source::Vector);
        }
        let raster = Raster::open(&self.location)?;
        self.expect_unchanged(raster.hash()).map(|()| Source::Raster(raster))
    }

    /// Its `raster` at no less than `scale` of its size, and perhaps whole.
    pub fn decode(&self, raster: &Raster, scale: f64) -> Result<Decoded, Diagnostic> {
        let whole = || Ok(Decoded { pixels: raster.decode_for_rgba()?, bounds: [0.0, 0.0, self.width, self.height] });
        self.reducer.decode(raster, scale).map_or_else(whole, Ok)
    }

    /// Whether [`decode`](Self::decode) gives less than all of it, which only decoding can tell.
    pub fn can_be_reduced(&self, scale: f64) -> bool {
        if self.reducer.has_reduced(scale) {
            return true;
        }
        let Ok(Source::Raster(raster)) = self.source() else { return false };
        let _room = raster.reserve();
        self.reducer.decode(&raster, scale).is_some()
    }

    /// For a drawing that is past the limit that `cause` names.
    pub fn cannot_be_drawn(&self, cause: &str) -> Diagnostic {
        let fault = Diagnostic::limit(format!("the picture {} cannot be drawn: {cause}", self.location));
        fault.at(Place::file(&self.location)).hint("export it as PNG, or simplify its filters, patterns and copies")
    }

    /// Otherwise the new pixels would be remembered under the old hash.
    pub(super) fn expect_unchanged(&self, hash: Digest) -> Result<(), Diagnostic> {
        let changed = || Diagnostic::error(format!("{} changed while it was in use", self.location));
        if hash == self.hash { Ok(()) } else { Err(changed().at(Place::file(&self.location)).hint("run it again")) }
    }
}

pub(super) fn unreadable(location: &Location, cause: impl std::fmt::Display) -> Diagnostic {
    let fault = Diagnostic::error(format!("the picture {location} cannot be read: {cause}"));
    fault.at(Place::file(location)).hint("save it again as PNG, JPEG, WebP, GIF, BMP or SVG")
}

pub(super) fn too_large(location: &Location, cause: impl std::fmt::Display) -> Diagnostic {
    unreadable(location, cause).of_kind(Kind::PastLimit)
}
