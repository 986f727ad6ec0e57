//! The site's pictures. Each is named by what it shows, and is painted anew, so nothing of an art file's own goes along.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::files::Files;
use crate::assets::Picture;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::paint::{Painter, View, jpeg, png};
use crate::progress::Progress;
use crate::scene::{Image, Item, Scene};
use crate::units::{MM, Size};

/// The most pixels along the long side: in the grid, in the close-up, and of an icon.
const SMALL: f64 = 490.0;
const LARGE: f64 = 1500.0;
const ICON: f64 = 96.0;

/// A picture's name, and its index in [`Pictures::shapes`].
#[derive(Clone, Serialize)]
pub struct Side(String, usize);

#[derive(PartialEq, Serialize)]
pub struct Shape {
    /// Width over height.
    ratio: f32,
    cut: Option<String>,
}

enum Subject {
    Side(Arc<Scene>),
    Picture(Arc<Picture>),
}

#[derive(Default)]
pub struct Pictures {
    painter: Painter,
    pub shapes: Vec<Shape>,
    /// By their addresses, those that are yet to be painted, with the pixels of their long sides.
    wanted: BTreeMap<String, (Subject, f64)>,
    /// Languages share many.
    known: HashSet<String>,
}

impl Side {
    pub fn small(&self) -> String {
        format!("pictures/{}.jpg", self.0)
    }

    pub fn large(&self) -> String {
        format!("pictures/{}-large.jpg", self.0)
    }
}

impl Pictures {
    /// In both sizes.
    pub fn side(&mut self, scene: &Arc<Scene>) -> Side {
        let side = self.small_side(scene);
        self.want_side(side.large(), scene, LARGE);
        side
    }

    pub fn small_side(&mut self, scene: &Arc<Scene>) -> Side {
        let shape = Shape { ratio: (scene.size.width / scene.size.height) as f32, cut: scene.css_cut(0.0) };
        let index = self.shapes.iter().position(|known| *known == shape).unwrap_or(self.shapes.len());
        self.shapes.extend((index == self.shapes.len()).then_some(shape));
        let side = Side(format!("{:.16}", scene.hash.to_string()), index);
        self.want_side(side.small(), scene, SMALL);
        side
    }

    fn want_side(&mut self, address: String, scene: &Arc<Scene>, most: f64) {
        let (width, height) = scene.size.pixels();
        self.want(address, Subject::Side(scene.clone()), most.min(width.max(height).into()));
    }

    /// Gives its address, as `figure` does.
    pub fn icon(&mut self, picture: &Arc<Picture>) -> String {
        self.plain(picture, ICON)
    }

    pub fn figure(&mut self, picture: &Arc<Picture>) -> String {
        let own = if picture.is_vector() { LARGE } else { picture.width.max(picture.height) };
        self.plain(picture, own.min(LARGE))
    }

    fn plain(&mut self, picture: &Arc<Picture>, pixels: f64) -> String {
        let extension = if is_photograph(picture) { "jpg" } else { "png" };
        let address = format!("pictures/{:.16}.{extension}", Digest::of(&(picture.hash, pixels)).to_string());
        self.want(address.clone(), Subject::Picture(picture.clone()), pixels);
        address
    }

    fn want(&mut self, address: String, subject: Subject, pixels: f64) {
        if self.known.insert(address.clone()) {
            self.wanted.insert(address, (subject, pixels));
        }
    }

    /// Paints those that have been asked for since the last time, unless the last run did.
    pub fn paint(&mut self, files: &Files, progress: &dyn Progress) -> Result<(), Diagnostic> {
        let mut wanted = Vec::from_iter(std::mem::take(&mut self.wanted));
        // Cards that share their art are painted while it is decoded.
        wanted.sort_by_cached_key(|(_, (it, _))| if let Subject::Side(scene) = it { scene.art_key() } else { None });
        progress.add_total(wanted.len());
        wanted.par_iter().try_for_each(|(address, (subject, pixels))| {
            progress.check_stopped()?;
            progress.step();
            files.ensure(address, Digest::of(&(address.as_str(), *pixels)), || match subject {
                Subject::Side(scene) => {
                    let view = View::fitting(scene.size.rect(), *pixels);
                    jpeg::encode_for_web(&self.painter.paint_with_bleed(scene, view, MM)?)
                }
                Subject::Picture(picture) => self.paint_picture(picture, *pixels),
            })
        })
    }

    fn paint_picture(&self, picture: &Arc<Picture>, pixels: f64) -> Result<Vec<u8>, Diagnostic> {
        let frame = Size::new(picture.width, picture.height).rect();
        let image = Item::Image(Image { picture: picture.clone(), frame, window: frame, tint: None });
        let mut bitmap = self.painter.paint_clear(&[image], View::fitting(frame, pixels))?;
        if is_photograph(picture) {
            return jpeg::encode_for_web(&bitmap);
        }
        bitmap.unpremultiply();
        png::encode_clear(&bitmap, png::Effort::Small)
    }
}

/// Whether it is a JPEG, whatever its file is called. One that cannot be read is reported when it is painted.
fn is_photograph(picture: &Picture) -> bool {
    let mut start = [0; 3];
    let is_read = picture.location.stream().is_ok_and(|mut file| file.read_exact(&mut start).is_ok());
    is_read && image::guess_format(&start).is_ok_and(|format| format == image::ImageFormat::Jpeg)
}
