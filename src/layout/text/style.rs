//! How a paragraph is set.

use harfrust::{Feature, Tag};

use super::hyphens::Hyphenation;
use crate::assets::{DEFAULT_FAMILY, FontChoice, FontStyle, is_font_name};
use crate::diagnostic::{Diagnostic, near_miss};
use crate::files::Location;
use crate::layout::job::{Job, Origin};
use crate::layout::lookup::Lookup;
use crate::scene::Color;
use crate::template::{Align, Case, Fill};
use crate::units::MM;

pub const DEFAULT_SIZE: f64 = 9.0;

enum Family {
    Named(String),
    File(Location),
}

pub struct Style {
    /// Those that were asked for and exist, in order.
    families: Vec<Family>,
    pub size: f64,
    pub color: Fill,
    pub font_style: FontStyle,
    pub case: Case,
    pub features: Vec<Feature>,
    pub letter_spacing: f64,
    pub line_height: f64,
    pub align: Align,
    pub wrap: bool,
    /// A colour, and how far it stands out.
    pub outline: Option<(Color, f64)>,
    pub paragraph_spacing: f64,
    pub space_before: f64,
    pub icon_size: f64,
    /// False for icons that are pixel art.
    pub is_smooth: bool,
    pub has_lists: bool,
    pub hyphenation: Option<Hyphenation>,
}

impl Style {
    pub fn plain(families: &[&str], size: f64, color: Color, align: Align) -> Self {
        Self {
            families: families.iter().map(|name| Family::Named((*name).to_owned())).collect(),
            size,
            color: Fill::Solid(color),
            font_style: FontStyle::default(),
            case: Case::AsTyped,
            features: Vec::new(),
            letter_spacing: 0.0,
            line_height: 1.2,
            align,
            wrap: true,
            outline: None,
            paragraph_spacing: 0.0,
            space_before: 0.0,
            icon_size: 1.0,
            is_smooth: true,
            has_lists: false,
            hyphenation: None,
        }
    }

    pub fn new(keys: &Lookup, usual_align: Option<Align>) -> Self {
        let size = keys.get(|k| &k.size).map_or(DEFAULT_SIZE, |size| size.0.max(0.01));
        let plain = Self::plain(&[], size, Color::BLACK, usual_align.unwrap_or(Align::Start));
        let letter_spacing = keys.get(|k| &k.letter_spacing).map_or(0.0, |spacing| spacing.0);
        // A ligature would stand closer than the letters round it.
        let spaced_out = (letter_spacing > 0.0).then(|| Feature::new(Tag::new(b"liga"), 0, ..));
        let outline_width = || keys.get(|k| &k.outline_width).map_or((size / 16.0).min(MM), |width| width.0);
        let (align, hyphenate) = (keys.get(|k| &k.align).unwrap_or(plain.align), keys.get(|k| &k.hyphenate));
        let is_fine = keys.get(|k| &k.fine_type).unwrap_or(false);
        let is_hyphenated = hyphenate.unwrap_or(is_fine && !matches!(align, Align::Center | Align::Right));
        Self {
            is_smooth: keys.get(|k| &k.smooth).unwrap_or(true),
            has_lists: keys.get(|k| &k.lists).unwrap_or(is_fine),
            hyphenation: is_hyphenated
                .then(|| Hyphenation::new(keys.job.game.languages.current(), hyphenate.is_none()))
                .flatten(),
            families: families(keys),
            color: keys.get(|k| &k.color).unwrap_or(plain.color),
            font_style: FontStyle {
                bold: keys.get(|k| &k.bold).unwrap_or(false),
                italic: keys.get(|k| &k.italic).unwrap_or(false),
            },
            case: keys.get(|k| &k.case).unwrap_or(plain.case),
            features: spaced_out.into_iter().chain(keys.get(|k| &k.features).unwrap_or_default()).collect(),
            letter_spacing,
            line_height: keys.get(|k| &k.line_height).map_or(plain.line_height, |height| height.0),
            align,
            wrap: keys.get(|k| &k.wrap).unwrap_or(true),
            outline: keys.get(|k| &k.outline).filter(|color| color.is_visible()).map(|color| (color, outline_width())),
            paragraph_spacing: keys.get(|k| &k.paragraph_spacing).map_or(0.0, |spacing| spacing.0),
            space_before: keys.get(|k| &k.space_before).map_or(0.0, |space| space.0),
            icon_size: keys.get(|k| &k.icon_size).map_or(plain.icon_size, |size| size.0),
            ..plain
        }
    }

    /// The fonts that were asked for, or else the default.
    pub fn fonts(&self, job: &Job, style: FontStyle) -> Vec<FontChoice> {
        let shelf = &job.design.fonts;
        let asked = self.families.iter().filter_map(|family| match family {
            Family::Named(name) => shelf.by_name(name, style),
            Family::File(file) => shelf.by_file(file, style).ok()?,
        });
        let mut fonts: Vec<FontChoice> = asked.collect();
        if fonts.is_empty() {
            fonts.extend(shelf.by_name(DEFAULT_FAMILY, style));
        }
        fonts
    }

    pub fn names_a_font(&self) -> bool {
        !self.families.is_empty()
    }

    /// The colour of icons that are drawn in `currentColor`.
    pub fn ink(&self) -> Color {
        self.color.first_color()
    }
}

/// A list names stand-ins for other computers, so it is faulty only if none of its families is here.
fn families(keys: &Lookup) -> Vec<Family> {
    let Some(names) = keys.traced(|k| &k.font) else { return Vec::new() };
    let (job, shelf) = (keys.job, &keys.job.design.fonts);
    let asked = || names.value.iter().filter(|name| !name.is_empty());
    let found = asked().filter_map(|name| match is_font_name(name) {
        true => font_file(job, name, names.origin).map_err(|fault| job.report(fault, names.origin)).ok(),
        false => shelf.by_name(name, FontStyle::default()).map(|_| Family::Named(name.clone())),
    });
    let found: Vec<Family> = found.collect();
    if let Some(name) = asked().find(|name| found.is_empty() && !is_font_name(name)) {
        let known = shelf.families();
        let add = || format!("put its file in the game's fonts/ folder, or choose from: {}", known.join(", "));
        let hint = near_miss(name, &known).unwrap_or_else(add);
        job.report(Diagnostic::warning(format!("there is no font \"{name}\"")).hint(hint), names.origin);
    }
    found
}

fn font_file(job: &Job, path: &str, origin: Origin) -> Result<Family, Diagnostic> {
    let folders = origin.span.map(|span| span.file().parent()).into_iter().chain([job.game.folder.clone()]);
    let mut folders = folders.flat_map(|folder| [folder.clone(), folder.join("fonts")]);
    let missing = || {
        Diagnostic::warning(format!("there is no font file \"{path}\""))
            .hint("give its path from the template's folder")
    };
    let file = folders.find_map(|folder| folder.find_file(path)).ok_or_else(missing)?;
    if job.design.fonts.by_file(&file, FontStyle::default())?.is_none() {
        let fault = Diagnostic::warning(format!("{file} has no outlines to draw"));
        return Err(fault.hint("it is damaged, or a font of colour pictures: choose another"));
    }
    Ok(Family::File(file))
}
