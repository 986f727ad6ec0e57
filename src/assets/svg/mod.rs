//! SVG pictures, and the pictures and fonts that they use.

mod fonts;
mod painting;
mod panics;
mod parsing;
mod unsupported;

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use image::ImageFormat;
use image::metadata::Orientation;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Tree, WriteOptions, roxmltree};

pub use self::painting::Reckoning;
pub use self::panics::catch_panic;
use self::parsing::MOST_PARSING;
use super::picture::{LARGEST_FILE, Picture, too_large, unreadable};
use super::raster::Raster;
use super::shelf::{DEFAULT_FAMILY, FontShelf};
use super::work::Work;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::files::{Location, MB, decode_text};

/// A larger one is parsed again when it is painted.
const LARGEST_KEPT_BYTES: usize = 32_000;
const MOST_KEPT_WORK: f64 = 5e6;
/// To read a byte, and to hash it, in the unit of `assets::work`.
const BYTE: f64 = 6.0;
const DEEPEST: usize = 256;
const MOST_ENTITY_MB: u64 = 100;
const MOST_LINKS_DEEP: u8 = 3;
const MOST_WARNINGS: usize = 8;

/// What is needed to parse a picture again.
#[derive(Clone, Debug, Default)]
pub struct Svg {
    kept: Option<Arc<Tree>>,
    /// What `currentColor` stands for.
    ink: Option<[u8; 4]>,
    /// Only if it has text.
    fonts: Option<Arc<fontdb::Database>>,
    links_deep: u8,
}

/// The work of parsing a file and all that it links to, so far.
#[derive(Default)]
struct Spent(Mutex<f64>);

/// An SVG, or a picture in one.
struct Parsed<Content = Tree> {
    content: Content,
    hash: Digest,
    /// Of the file and of what it links to.
    bytes: usize,
    warnings: Vec<Diagnostic>,
}

type Linked = Result<Parsed<ImageKind>, Diagnostic>;

pub fn is_svg(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_err() && decode_text(&bytes[..bytes.len().min(200)]).trim_start().starts_with('<')
}

impl Svg {
    pub fn load(file: &Location, text: &str, ink: Option<[u8; 4]>, shelf: &FontShelf) -> Result<Picture, Diagnostic> {
        let svg = Self {
            ink: ink.filter(|_| text.contains("currentColor")),
            fonts: (text.contains("<text") || text.contains(":text")).then(|| fonts::database(shelf)),
            ..Self::default()
        };
        svg.into_picture(file, text, LARGEST_KEPT_BYTES)
    }

    /// For a drawing that has no file to be read again from.
    pub fn built_in(name: &Location, text: &str) -> Result<Picture, Diagnostic> {
        Self::default().into_picture(name, text, usize::MAX)
    }

    fn into_picture(mut self, location: &Location, text: &str, largest_kept: usize) -> Result<Picture, Diagnostic> {
        let spent = Spent::default();
        let Parsed { content: tree, hash, bytes, warnings } = self.parse(location, text, &spent)?;
        let size = (tree.size().width().into(), tree.size().height().into());
        let reading = spent.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let is_kept = largest_kept == usize::MAX || bytes <= largest_kept && reading <= MOST_KEPT_WORK;
        let decoding = if is_kept { 0.0 } else { reading };
        let work = Work { reading, decoding, spared: 0.0, by_scale: painting::by_scale(&tree) };
        self.kept = is_kept.then(|| Arc::new(tree));
        Ok(Picture { svg: Some(self), ..Picture::new(location, hash, size, warnings, work) })
    }

    pub fn tree(&self, picture: &Picture) -> Result<Arc<Tree>, Diagnostic> {
        if let Some(tree) = &self.kept {
            return Ok(tree.clone());
        }
        let parsed = self.parse(&picture.location, &picture.location.read_text(LARGEST_FILE)?, &Spent::default())?;
        picture.expect_unchanged(parsed.hash)?;
        Ok(Arc::new(parsed.content))
    }

    fn parse(&self, location: &Location, text: &str, spent: &Spent) -> Result<Parsed, Diagnostic> {
        // The XML's own tree is made before anything else can be known.
        let parts = memchr::memchr2_iter(b'<', b'=', text.as_bytes()).count();
        spent.add(location, text.len() as f64 * BYTE + parts as f64 * 100.0)?;
        if is_too_deep(text) {
            return Err(too_large(location, format!("its elements nest past the limit of {DEEPEST}")));
        }
        if entity_bytes(text) > MOST_ENTITY_MB * MB {
            return Err(too_large(location, format!("its entities may expand past the limit of {MOST_ENTITY_MB} MB")));
        }
        let links = Mutex::new(Vec::new());
        let warnings = Mutex::new(Vec::new());
        let warn = |warning| {
            let mut warnings = warnings.lock().unwrap_or_else(PoisonError::into_inner);
            if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        };
        let note = |link: Linked| {
            let noted = link.as_ref().map(|link| (link.hash, link.bytes)).map_err(Diagnostic::clone);
            links.lock().unwrap_or_else(PoisonError::into_inner).push(noted);
            let link = link.ok()?;
            link.warnings.into_iter().for_each(warn);
            Some(link.content)
        };
        let options = Options {
            font_family: DEFAULT_FAMILY.to_owned(),
            fontdb: self.fonts.clone().unwrap_or_default(),
            font_resolver: fonts::resolver(location, &warn),
            style_sheet: self.ink.map(|[r, g, b, a]| format!("svg {{ color: #{r:02x}{g:02x}{b:02x}{a:02x} }}")),
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|_, bytes, _| note(self.linked(location, Cow::Owned(bytes.to_vec()), spent))),
                resolve_string: Box::new(|href, _| note(self.follow(location, href, spent))),
            },
            ..Options::default()
        };
        let parsing = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let xml = roxmltree::Document::parse_with_options(text.trim_start(), parsing);
        let xml = xml.map_err(|error| unreadable(location, error))?;
        let circle = || {
            let fault =
                unreadable(location, "its masks, clips, patterns, gradients or filters use each other in a circle");
            fault.hint("export it as PNG, or take one of them out of the circle")
        };
        spent.add(location, parsing::work(&xml).ok_or_else(circle)?)?;
        for feature in unsupported::features(&xml) {
            let warning = Diagnostic::warning(format!("{location} uses {feature}, which cannot be drawn"));
            warn(warning.hint("export it as PNG, or turn that part into plain paths"));
        }
        let tree = catch_panic(|| Tree::from_xmltree(&xml, &options));
        let tree = tree.ok_or_else(|| unreadable(location, "the SVG parser failed on it"))?;
        let tree = tree.map_err(|error| match error {
            usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                too_large(location, "with its copies it is past the limit of 1000000 elements, or of 1024 deep")
            }
            error => unreadable(location, error),
        })?;
        drop(options);
        let links = links.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (hashes, sizes): (Vec<Digest>, Vec<usize>) = links.into_iter().collect::<Result<_, _>>()?;
        // Written out, its text is outlines, so the hash follows the fonts.
        let outlined = self.fonts.as_ref().map(|_| tree.to_string(&WriteOptions::default()));
        let hash = Digest::of(&(text, &hashes[..], self.ink.map(u32::from_be_bytes), outlined.as_deref()));
        let warnings = warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Parsed { content: tree, hash, bytes: text.len() + sizes.iter().sum::<usize>(), warnings })
    }

    fn follow(&self, from: &Location, href: &str, spent: &Spent) -> Linked {
        const TO_FIND_A_FILE: f64 = 50_000.0;
        spent.add(from, TO_FIND_A_FILE)?;
        let path = percent_encoding::percent_decode_str(href.trim_start_matches("file://")).decode_utf8_lossy();
        let Some(file) = from.parent().find_file(&path) else {
            let fault = unreadable(from, format!("it links to \"{href}\", which is not a file here"));
            return Err(fault.hint("put the picture beside it, or embed it in the SVG; nothing is downloaded"));
        };
        self.linked(&file, file.read(LARGEST_FILE)?, spent)
    }

    fn linked(&self, file: &Location, bytes: Cow<'static, [u8]>, spent: &Spent) -> Linked {
        if is_svg(&bytes) {
            if self.links_deep == MOST_LINKS_DEEP {
                return Err(too_large(file, format!("SVG files link past the limit of {MOST_LINKS_DEEP} deep")));
            }
            let inner =
                Self { links_deep: self.links_deep + 1, ..self.clone() }.parse(file, &decode_text(&bytes), spent)?;
            let Parsed { content, hash, bytes, warnings } = inner;
            return Ok(Parsed { content: ImageKind::SVG(content), hash, bytes, warnings });
        }
        let mut raster = Raster::new(file, bytes)?;
        let work = Work::of_raster(&raster);
        spent.add(file, 2.0 * work.reading + if raster.has_own_colors() { work.decoding } else { 0.0 })?;
        let kind = match raster.format {
            ImageFormat::Png => ImageKind::PNG,
            ImageFormat::Jpeg => ImageKind::JPEG,
            ImageFormat::Gif => ImageKind::GIF,
            ImageFormat::WebP => ImageKind::WEBP,
            _ => return Err(unreadable(file, "a picture in an SVG must be PNG, JPEG, GIF or WebP")),
        };
        let (hash, warnings) = (raster.hash(), Vec::from_iter(raster.warning.take()));
        if !raster.has_own_colors() {
            let bytes = raster.bytes.len();
            return Ok(Parsed { content: kind(Arc::new(raster.bytes.into_owned())), hash, bytes, warnings });
        }
        // The renderer knows no profiles, and turns no picture.
        raster.orientation = Orientation::NoTransforms;
        let (_room, mut png) = (raster.reserve(), Vec::new());
        raster.decode()?.write_to(Cursor::new(&mut png), ImageFormat::Png).map_err(|error| unreadable(file, error))?;
        Ok(Parsed { bytes: png.len(), content: ImageKind::PNG(Arc::new(png)), hash, warnings })
    }
}

impl Spent {
    fn add(&self, file: &Location, work: f64) -> Result<(), Diagnostic> {
        let mut spent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *spent += work;
        if *spent <= MOST_PARSING {
            return Ok(());
        }
        let cause = "with its links and copies, and the markers, patterns, masks and styles of each, it is past the limit \
            of the work of 500,000 elements";
        Err(too_large(file, cause).hint("export it as PNG, or nest fewer of them in each other"))
    }
}

/// The XML parser recurses without a bound.
fn is_too_deep(text: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0usize;
    while depth <= DEEPEST {
        match reader.read_event() {
            Ok(quick_xml::events::Event::Start(_)) => depth += 1,
            Ok(quick_xml::events::Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(quick_xml::events::Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
    true
}

/// The most that references to the entities that the file declares could stand for.
fn entity_bytes(text: &str) -> u64 {
    /// The parser's own bound on the references within one reference.
    const MOST_INNER: u64 = 256;
    let values = text.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let quoted = &declaration[declaration.find(['"', '\''])?..];
        quoted[1..].split(&quoted[..1]).next()
    });
    let (longest, is_nested) = values.fold((0, false), |(most, any), it| (it.len().max(most), any || it.contains('&')));
    let references = if longest == 0 { 0 } else { text.matches('&').count() as u64 };
    (longest as u64 * references).saturating_mul(if is_nested { MOST_INNER } else { 1 })
}
