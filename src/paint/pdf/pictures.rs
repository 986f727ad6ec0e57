//! Each picture once, as forms over the unit square, at the resolution of its largest use.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::ImageFormat;
use image::metadata::Orientation;

use super::content::{Content, onto};
use super::file::Object;
use super::{pixels, svg};
use crate::assets::{Picture, Raster, Source};
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::paint::{Bitmap, Painter, View, corners};
use crate::scene::{Affine, Image, Item, Rect};
use crate::units::{DPI, INCH};

/// No printer shows more.
const MOST_DPI: f64 = 600.0;
const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// One of nine: the picture itself is (1, 1), and round it are its outermost pixels, which run on into the bleed.
#[derive(Clone, Copy, PartialEq)]
pub struct Part(u8, u8);

impl Part {
    const WHOLE: Self = Self(1, 1);

    fn all() -> impl Iterator<Item = Self> {
        [0, 2, 1].into_iter().flat_map(|row| [0, 2, 1].map(|column| Self(column, row)))
    }

    /// The parts that fill `shown` and their places, the picture itself last.
    pub fn covering(shown: Rect, frame: Rect) -> impl Iterator<Item = (Self, Rect)> {
        let span = |index: u8, [from, to]: [f64; 2], [start, end]: [f64; 2]| match index {
            0 => (from < start - 0.02).then_some((from, start)),
            1 => Some((start, end)),
            _ => (to > end + 0.02).then_some((end, to)),
        };
        Self::all().filter_map(move |part| {
            let (left, right) = span(part.0, [shown.x0, shown.x1], [frame.x0, frame.x1])?;
            let (top, bottom) = span(part.1, [shown.y0, shown.y1], [frame.y0, frame.y1])?;
            Some((part, Rect::new(left, top, right, bottom)))
        })
    }

    /// The unit square, and a little more towards the picture.
    fn overlapping(self) -> Rect {
        const OVERLAP: f64 = 0.04;
        let [[x0, x1], [y0, y1]] =
            [self.0, self.1].map(|index| [[0.0, 1.0 + OVERLAP], [0.0, 1.0], [-OVERLAP, 1.0]][usize::from(index)]);
        Rect::new(x0, y0, x1, y1)
    }

    fn cut_from(self, whole: &Bitmap) -> Bitmap {
        let span = |index: u8, length: u32| [0..1, 0..length, length - 1..length][usize::from(index)].clone();
        whole.cropped(span(self.0, whole.width), span(self.1, whole.height))
    }
}

pub struct Use {
    picture: Arc<Picture>,
    tint: Option<[u8; 3]>,
    /// The most that it is drawn across and down.
    inches: [f64; 2],
    runs_on: bool,
    is_card_with_bleed: bool,
}

impl Use {
    pub fn new(image: &Image, part: Part, shown: Rect, scale: f64) -> Self {
        let tint = image.tint.map(|color| [color.0[0], color.0[1], color.0[2]]);
        let inches = [image.frame.width(), image.frame.height()].map(|side| side.abs() * scale / INCH);
        let is_card_with_bleed = corners::is_card_with_bleed(image, shown);
        Self { picture: image.picture.clone(), tint, inches, runs_on: part != Part::WHOLE, is_card_with_bleed }
    }

    pub fn name(&self, Part(column, row): Part) -> Digest {
        Digest::of(&(self.picture.hash, self.tint.as_ref().map(|tint| &tint[..]), column, row, self.is_card_with_bleed))
    }

    /// `all` has one for each picture, which is enough for every use of it.
    pub fn add_to(self, all: &mut BTreeMap<Digest, Self>) {
        let (inches, runs_on) = (self.inches, self.runs_on);
        let known = all.entry(self.name(Part::WHOLE)).or_insert(self);
        known.inches = [0, 1].map(|axis| known.inches[axis].max(inches[axis]));
        known.runs_on |= runs_on;
    }

    /// Its size in pixels at that resolution: for a picture of pixels, no more than it has.
    fn pixels_at(&self, dpi: f64) -> (u32, u32) {
        const MOST_VECTOR_PIXELS: f64 = 6000.0;
        /// Resampling for less than this would only lose detail.
        const SLACK: f64 = 1.02;
        let side = |inches: f64, own: f64| match inches * dpi {
            wanted if self.picture.is_vector() => wanted.clamp(1.0, MOST_VECTOR_PIXELS).round() as u32,
            // Viewers and printers blend the pixels of a small picture, whatever the file asks.
            wanted if self.picture.is_pixel_art() && own < wanted => {
                (own * (wanted.min(MOST_VECTOR_PIXELS) / own).floor().max(1.0)) as u32
            }
            wanted if own <= wanted * SLACK => own as u32,
            wanted => wanted.max(1.0).round() as u32,
        };
        (side(self.inches[0], self.picture.width), side(self.inches[1], self.picture.height))
    }

    /// Also whether its corners were squared off.
    fn paint(&self, dpi: f64) -> Result<(Bitmap, bool), Diagnostic> {
        let (width, height) = self.pixels_at(dpi);
        let area = Rect::new(0.0, 0.0, width.into(), height.into()).scale_from_origin(INCH / dpi);
        let image = Image { picture: self.picture.clone(), frame: area, window: area, tint: None };
        let mut bitmap = Painter::default().paint_clear(&[Item::Image(image)], View { area, width, height })?;
        let is_squared = self.is_card_with_bleed && corners::square_off(&mut bitmap);
        Ok((bitmap, is_squared))
    }
}

pub fn objects(used: &Use) -> Result<Vec<Arc<Object>>, Diagnostic> {
    let mut objects = Vec::new();
    let mut add = |part: Part, content: Content| {
        let (form, needed) = content.into_form(part.overlapping(), "");
        objects.extend(needed.into_iter().chain([Arc::new(form.named(used.name(part)))]));
    };
    let (whole, painted) = whole(used)?;
    if let Some(painted) = painted {
        for part in Part::all().filter(|part| *part != Part::WHOLE) {
            add(part, run_on(used, part, &part.cut_from(&painted))?);
        }
    }
    add(Part::WHOLE, whole);
    Ok(objects)
}

/// Opaque pixels reach beneath the picture, so that no seam shows. The others would show through it, and do not.
fn run_on(used: &Use, part: Part, edge: &Bitmap) -> Result<Content, Diagnostic> {
    let mut content = Content::default();
    for (is_opaque, place) in [(true, part.overlapping()), (false, UNIT_SQUARE)] {
        let mut layer = edge.clone();
        layer.pixels_mut().iter_mut().filter(|pixel| (pixel[3] == 255) != is_opaque).for_each(|pixel| *pixel = [0; 4]);
        if layer.pixels().iter().any(|pixel| pixel[3] > 0) {
            let name = Digest::of(&(image_name(used, part), is_opaque));
            show(encoded(used, name, layer, false)?, onto(place), &mut content);
        }
    }
    Ok(content)
}

/// Also its pixels, if they run on.
fn whole(used: &Use) -> Result<(Content, Option<Bitmap>), Diagnostic> {
    let (name, mut content) = (image_name(used, Part::WHOLE), Content::default());
    let (as_it_is, is_photograph) = match used.picture.source()? {
        Source::Vector(tree) => (svg::draw(&tree, used.tint), false),
        Source::Raster(mut raster) => {
            let is_unchanged = used.tint.is_none() && raster.upright_size() == used.pixels_at(MOST_DPI);
            let image = is_unchanged.then(|| pixels::take_unchanged(name, &mut raster)).flatten();
            let showing = |image| {
                show(vec![image], turn_upright(&raster), &mut content);
                std::mem::take(&mut content)
            };
            (image.map(showing), raster.format == ImageFormat::Jpeg && !used.picture.is_pixel_art())
        }
    };
    match as_it_is {
        Some(content) if !used.runs_on => return Ok((content, None)),
        Some(content) if let (painted, false) = used.paint(DPI)? => return Ok((content, Some(painted))),
        _ => {}
    }
    // An SVG's filters may be within the card's limit only at its own resolution.
    let (width, height) = used.pixels_at(MOST_DPI);
    let scale = (f64::from(width) * f64::from(height) / (used.picture.width * used.picture.height)).sqrt();
    let (painted, _) = used.paint(if used.picture.work.painting(scale).is_light() { MOST_DPI } else { DPI })?;
    let kept = used.runs_on.then(|| painted.clone());
    show(encoded(used, name, painted, is_photograph)?, Affine::IDENTITY, &mut content);
    Ok((content, kept))
}

fn image_name(used: &Use, part: Part) -> Digest {
    Digest::of(&("image", used.name(part)))
}

fn encoded(used: &Use, name: Digest, bitmap: Bitmap, is_photograph: bool) -> Result<Vec<Object>, Diagnostic> {
    match used.tint {
        Some(tint) => Ok(pixels::stencil(name, tint, &bitmap)),
        None => pixels::encode(name, bitmap, is_photograph),
    }
}

/// Shows the first of `objects`, an image.
fn show(objects: Vec<Object>, place: Affine, content: &mut Content) {
    content.show(objects[0].name, place * pixels::UPRIGHT);
    content.objects.extend(objects.into_iter().map(Arc::new));
}

/// What EXIF asks for, on the unit square. Viewers ignore it inside a PDF.
fn turn_upright(raster: &Raster) -> Affine {
    Affine::new(match raster.orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
    })
}
