//! Finds a font by its name or by a character that is needed: among the game's, the embedded ones, then the system's.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use super::font::{Font, FontFile};
use super::system_fonts;
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::files::{Location, MB};

pub const DEFAULT_FAMILY: &str = "Libertinus Serif";
const LEAST_BOLD: u16 = 550;
const BOLD: u16 = 700;
const BLACK: u16 = 900;
const HEAVIEST: u16 = 1000;
const LARGEST_FONT: u64 = 200 * MB;
const EXTENSIONS: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];

/// Whether `name` is of a font's file, and not of its family.
pub fn is_font_name(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&&*extension.to_lowercase()))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontStyle {
    pub bold: bool,
    pub italic: bool,
}

/// A font, and what of the wanted style it lacks and must be given by slanting or thickening.
#[derive(Clone, Debug)]
pub struct FontChoice {
    pub font: Arc<Font>,
    pub faked: FontStyle,
}

/// What is known of a face before it is loaded.
pub(super) struct Face {
    pub info: fontdb::FaceInfo,
    /// `None` for one of the system's, which is read when it is needed.
    file: Option<FontFile>,
    /// Regular and bold, which differ only for a variable font.
    loaded: [OnceLock<Option<Arc<Font>>>; 2],
}

impl Face {
    pub fn new(info: fontdb::FaceInfo, file: Option<FontFile>) -> Self {
        Self { info, file, loaded: Default::default() }
    }

    pub fn family(&self) -> &str {
        self.info.families.first().map_or("", |(name, _)| name)
    }

    /// How poorly it stands for `style`.
    pub fn distance(&self, style: FontStyle) -> (u16, bool, u16) {
        let width = self.info.stretch.to_number().abs_diff(fontdb::Stretch::Normal.to_number());
        (width, self.is_italic() != style.italic, self.info.weight.0.abs_diff(weight(style)))
    }

    fn is_italic(&self) -> bool {
        self.info.style != fontdb::Style::Normal
    }

    fn choose(&self, style: FontStyle) -> Option<FontChoice> {
        let load = || {
            let file = self.file.clone().or_else(|| system_fonts::read(&self.info))?;
            Font::new(&file, self.info.index, weight(style)).map(Font::shared)
        };
        let font = self.loaded[usize::from(style.bold)].get_or_init(load).clone()?;
        let is_bold = font.weight_axis.unwrap_or(self.info.weight.0.into()) >= LEAST_BOLD.into();
        Some(FontChoice {
            font,
            faked: FontStyle { bold: style.bold && !is_bold, italic: style.italic && !self.is_italic() },
        })
    }

    /// For a face that was asked for by itself, such as Lato Light: its own italic, and a bold that is bolder than it.
    fn styled_among(&self, shelf: &[Self], style: FontStyle) -> Option<FontChoice> {
        let itself = self.choose(style)?;
        let own = self.weight_as(&itself);
        let italic = style.italic || self.is_italic();
        let relative = |wanted: u16, allowed: RangeInclusive<u16>| {
            let family = shelf.iter().filter(|face| face.family() == self.family());
            let alike = family.filter(|face| face.info.stretch == self.info.stretch && (italic || !face.is_italic()));
            let weighed = alike.filter_map(|face| {
                let choice = face.choose(FontStyle { italic, ..style })?;
                Some((face.weight_as(&choice), choice))
            });
            let fitting = weighed.filter(|(weight, _)| allowed.contains(weight));
            let best = fitting.min_by_key(|(weight, choice)| (choice.faked.italic, weight.abs_diff(wanted)));
            best.map(|(_, choice)| choice)
        };
        let is_emboldened = style.bold && own != BOLD;
        let bolder = || relative(if own < LEAST_BOLD { BOLD } else { BLACK }, LEAST_BOLD.max(own + 1)..=u16::MAX);
        if let Some(choice) = is_emboldened.then(bolder).flatten() {
            return Some(choice);
        }
        let slanted = || relative(own, own.saturating_sub(100)..=own + 100).filter(|choice| !choice.faked.italic);
        let mut choice = itself.faked.italic.then(slanted).flatten().unwrap_or(itself);
        choice.faked.bold = style.bold && own < BOLD;
        Some(choice)
    }

    /// A variable font has the weight that it was set to.
    fn weight_as(&self, choice: &FontChoice) -> u16 {
        choice.font.weight_axis.map_or(self.info.weight.0, |axis| axis as u16).min(HEAVIEST)
    }
}

fn weight(style: FontStyle) -> u16 {
    if style.bold { BOLD } else { 400 }
}

fn read_faces(location: &Location) -> Result<Vec<Face>, Diagnostic> {
    let file = FontFile::new(location.read(LARGEST_FONT)?);
    let mut database = fontdb::Database::new();
    database.load_font_source(fontdb::Source::Binary(file.bytes.clone()));
    let faces: Vec<Face> = database.faces().map(|info| Face::new(info.clone(), Some(file.clone()))).collect();
    if faces.is_empty() {
        let fault = Diagnostic::error(format!("{location} is not a font that can be read"));
        return Err(fault.at(Place::file(location)).hint("use a TrueType or OpenType file: .ttf, .otf or .ttc"));
    }
    Ok(faces)
}

pub(super) static EMBEDDED: LazyLock<Vec<Face>> =
    LazyLock::new(|| Location::embedded("fonts").list().iter().flat_map(read_faces).flatten().collect());

type Remembered<Key, Value> = Mutex<HashMap<(Key, FontStyle), Value>>;

/// The fonts that one template can use.
pub struct FontShelf {
    pub(super) own: Vec<Face>,
    named: Remembered<String, Option<FontChoice>>,
    files: Remembered<Location, Result<Option<FontChoice>, Diagnostic>>,
    fallbacks: Remembered<String, Option<FontChoice>>,
}

impl FontShelf {
    /// Reads the `fonts/` in each of `folders`, and the folders directly inside those. A damaged file is a warning.
    pub fn open(folders: &[Location], warnings: &mut Diagnostics) -> Self {
        let entries = folders.iter().flat_map(|folder| folder.folders_named("fonts")).flat_map(|fonts| fonts.list());
        let files = entries.flat_map(|entry| if entry.is_dir() { entry.list() } else { vec![entry] });
        // Downloaded families often hold web fonts beside the others, and macOS leaves "._" files.
        let is_wanted = |name: &str| is_font_name(name) && !name.starts_with('.') && !name.contains(".woff");
        let mut own = Vec::new();
        for file in files.filter(|file| is_wanted(&file.name())) {
            own.extend(warnings.keep(read_faces(&file).map_err(Diagnostic::into_warning)).unwrap_or_default());
        }
        Self { own, named: Mutex::default(), files: Mutex::default(), fallbacks: Mutex::default() }
    }

    /// A family, or one face by its full name, whatever the case and spacing.
    pub fn by_name(&self, name: &str, style: FontStyle) -> Option<FontChoice> {
        remember(&self.named, (name.to_owned(), style), || {
            let among = |faces: &[Face]| best_named(faces, name, style);
            among(&self.own).or_else(|| among(&EMBEDDED)).or_else(|| among(system_fonts::faces()))
        })
    }

    /// The face in a file; for bold or italic, its relative on the shelf if there is one.
    pub fn by_file(&self, file: &Location, style: FontStyle) -> Result<Option<FontChoice>, Diagnostic> {
        remember(&self.files, (file.clone(), style), || {
            let faces = read_faces(file)?;
            let Some(face) = faces.iter().min_by_key(|face| face.distance(style)) else { return Ok(None) };
            // A collection that holds the wanted style needs no relative.
            let held = face.choose(style).filter(|choice| faces.len() > 1 && choice.faked == FontStyle::default());
            Ok(held.or_else(|| face.styled_among(&self.own, style)))
        })
    }

    /// The first font that has all of `characters`.
    pub fn fallback(&self, characters: &str, style: FontStyle) -> Option<FontChoice> {
        remember(&self.fallbacks, (characters.to_owned(), style), || {
            let covers = |choice: &FontChoice| choice.font.lacking(characters).next().is_none();
            let among = |faces: &[Face], family: &str| {
                let styled = best_named(faces, family, style).filter(covers);
                // A family's italic often has fewer scripts than its upright face.
                let upright = || best_named(faces, family, FontStyle { italic: false, ..style }).filter(covers);
                let slanted =
                    |it: FontChoice| FontChoice { faked: FontStyle { italic: style.italic, ..it.faked }, ..it };
                styled.or_else(|| upright().map(slanted))
            };
            let first = |faces: &[Face]| faces.iter().find_map(|face| among(faces, face.family()));
            let system = || system_fonts::families_with(characters).find_map(|name| among(system_fonts::faces(), name));
            first(&self.own).or_else(|| first(&EMBEDDED)).or_else(system)
        })
    }

    /// Those in the game's and the template's folders.
    pub fn own_families(&self) -> impl Iterator<Item = &str> {
        self.own.iter().map(Face::family)
    }

    /// For a "did you mean".
    pub fn families(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.own_families().chain(EMBEDDED.iter().map(Face::family)).collect();
        names.dedup();
        names
    }
}

fn remember<Key: Eq + std::hash::Hash, Value: Clone>(
    known: &Remembered<Key, Value>,
    key: (Key, FontStyle),
    find: impl FnOnce() -> Value,
) -> Value {
    known.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(find).clone()
}

fn best_named(faces: &[Face], name: &str, style: FontStyle) -> Option<FontChoice> {
    fn squashed(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    let is_named = |known: &str| squashed(known).eq(squashed(name));
    let family = faces.iter().filter(|face| face.info.families.iter().any(|(family, _)| is_named(family)));
    let single = || faces.iter().find(|face| is_named(&face.info.post_script_name));
    match family.min_by_key(|face| face.distance(style)) {
        Some(face) => face.choose(style),
        None => single()?.styled_among(faces, style),
    }
}
