//! One face of a font file: its metrics, its shaper and its outlines.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, RwLock, Weak};

use ab_glyph::{Font as _, FontRef, GlyphId, OutlineCurve, VariableFont};
use harfrust::{Buffer, Direction, Feature, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use unicode_script::UnicodeScript;
use vello_cpu::kurbo::{BezPath, Point, Rect, Shape};

use crate::digest::Digest;

/// A font file's bytes, shared by its faces.
#[derive(Clone)]
pub struct FontFile {
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Made when a face is first used, which most of a shelf's never are.
    hash: Arc<OnceLock<Digest>>,
}

impl FontFile {
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { hash: Arc::default(), bytes: Arc::new(bytes) }
    }
}

pub struct Font {
    /// The whole file, which may be a collection.
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub index: u32,
    /// The setting of a variable font's `wght` axis.
    pub weight_axis: Option<f32>,
    pub hash: Digest,
    pub units_per_em: f64,
    /// In ems, each a positive distance from the baseline.
    pub ascent: f64,
    pub descent: f64,
    pub cap_height: f64,
    pub has_small_caps: bool,
    lacking_small_capitals: RwLock<HashMap<char, bool>>,
    shaper: harfrust::Font,
    plans: RwLock<Vec<(Shaping, Arc<ShapePlan>)>>,
    outlines: RwLock<HashMap<u16, Arc<Outline>>>,
}

/// A glyph in ems from its origin, with y downward.
#[derive(Default)]
pub struct Outline {
    pub path: BezPath,
    pub bounds: Rect,
    /// In font units, for the rasteriser. A space has none.
    pub curves: Option<ab_glyph::Outline>,
}

/// What a run of text is shaped with, besides its font.
#[derive(Clone, PartialEq)]
pub struct Shaping {
    pub right_to_left: bool,
    pub script: Script,
    /// Some letters have another form in some languages, as in Serbian and Turkish.
    pub language: Option<Language>,
    pub features: Vec<Feature>,
}

impl Font {
    /// `None` if the face is damaged or has no outlines. `weight` sets a variable font's weight axis.
    pub(super) fn new(file: &FontFile, index: u32, weight: u16) -> Option<Self> {
        let face = ttf_parser::Face::parse((*file.bytes).as_ref(), index).ok().filter(has_outlines)?;
        let axis = face.variation_axes().into_iter().find(|axis| &axis.tag.to_bytes() == b"wght");
        let weight_axis = axis.map(|axis| f32::from(weight).min(axis.max_value).max(axis.min_value));
        let mut shaper = harfrust::Font::new(file.bytes.clone(), index)?;
        if let Some(weight) = weight_axis {
            shaper = shaper.instance_builder().variations([(Tag::new(b"wght"), weight)]).build();
        }
        let units_per_em = f64::from(face.units_per_em());
        let ems = |units: i16| f64::from(units) / units_per_em;
        let top_of_h = || Some(face.glyph_bounding_box(face.glyph_index('H')?)?.y_max);
        let mut features = face.tables().gsub.into_iter().flat_map(|table| table.features);
        let of_file = file.hash.get_or_init(|| Digest::of_bytes((*file.bytes).as_ref()));
        Some(Self {
            bytes: file.bytes.clone(),
            index,
            weight_axis,
            hash: Digest::of(&(of_file, index, weight_axis)),
            units_per_em,
            ascent: ems(face.ascender()),
            descent: ems(face.descender()).abs(),
            cap_height: top_of_h().or(face.capital_height()).filter(|height| *height > 0).map_or(0.7, ems),
            has_small_caps: features.any(|feature| &feature.tag.to_bytes() == b"smcp"),
            lacking_small_capitals: RwLock::default(),
            shaper,
            plans: RwLock::default(),
            outlines: RwLock::default(),
        })
    }

    /// The same font, if it is in use already. Otherwise each card that `serve` lays out anew would hold a copy.
    pub(super) fn shared(self) -> Arc<Self> {
        static IN_USE: LazyLock<Mutex<HashMap<Digest, Weak<Font>>>> = LazyLock::new(Mutex::default);
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let known = in_use.entry(self.hash).or_default();
        let font = known.upgrade().unwrap_or_else(|| Arc::new(self));
        *known = Arc::downgrade(&font);
        font
    }

    /// The characters of `text` that it has no glyph for.
    pub fn lacking<'a>(&'a self, text: &'a str) -> impl Iterator<Item = char> + 'a {
        let font = ShaperFont::new(&self.shaper);
        let lacks = move |c: char| font.nominal_glyph(u32::from(c)).is_none_or(|glyph| glyph.to_u32() == 0);
        // Vietnamese ờ and ừ are built on ơ and ư. Libertinus Serif Bold Italic lacks those, and draws the accents alone.
        text.chars().filter(move |c| lacks(*c) || ('Ớ'..='ự').contains(c) && !('Ụ'..='ủ').contains(c) && lacks('ơ'))
    }

    /// Whether it has `letter`, but leaves it as it is when asked for small capitals.
    pub fn lacks_small_capital(&self, letter: char) -> bool {
        if let Some(known) = self.lacking_small_capitals.read().unwrap_or_else(PoisonError::into_inner).get(&letter) {
            return *known;
        }
        let first_glyph = |features| {
            let mut buffer = Buffer::default();
            buffer.push(letter.into(), 0);
            self.shape(
                &mut buffer,
                &Shaping { right_to_left: false, script: shaper_script(letter.script()), language: None, features },
            );
            buffer.glyph_infos().first().map_or(0, |info| info.glyph_id)
        };
        let plain = first_glyph(Vec::new());
        let lacks = plain != 0 && plain == first_glyph(vec![Feature::new(Tag::new(b"smcp"), 1, ..)]);
        self.lacking_small_capitals.write().unwrap_or_else(PoisonError::into_inner).insert(letter, lacks);
        lacks
    }

    /// Turns the characters in `buffer` into glyphs, in font units.
    pub fn shape(&self, buffer: &mut Buffer, shaping: &Shaping) {
        let direction = if shaping.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.set_direction(direction);
        buffer.set_script(Some(shaping.script));
        buffer.set_language(shaping.language.clone());
        let plan = self.plan(direction, shaping);
        let options = ShapeOptions::new().plan(Some(&plan)).features(&shaping.features);
        if harfrust::shape(&ShaperFont::new(&self.shaper), buffer, options).is_err() {
            buffer.clear();
        }
    }

    fn plan(&self, direction: Direction, shaping: &Shaping) -> Arc<ShapePlan> {
        let plans = self.plans.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, plan)) = plans.iter().find(|(known, _)| known == shaping) {
            return plan.clone();
        }
        drop(plans);
        let plan = Arc::new(ShapePlan::new(
            &self.shaper,
            direction,
            Some(shaping.script),
            shaping.language.as_ref(),
            &shaping.features,
        ));
        self.plans.write().unwrap_or_else(PoisonError::into_inner).push((shaping.clone(), plan.clone()));
        plan
    }

    pub fn outline(&self, glyph: u16) -> Arc<Outline> {
        if let Some(outline) = self.outlines.read().unwrap_or_else(PoisonError::into_inner).get(&glyph) {
            return outline.clone();
        }
        let outline = Arc::new(self.read_outline(glyph).unwrap_or_default());
        self.outlines.write().unwrap_or_else(PoisonError::into_inner).insert(glyph, outline.clone());
        outline
    }

    fn read_outline(&self, glyph: u16) -> Option<Outline> {
        let mut font = FontRef::try_from_slice_and_index((*self.bytes).as_ref(), self.index).ok()?;
        if let Some(weight) = self.weight_axis {
            font.set_variation(b"wght", weight);
        }
        let curves = font.outline(GlyphId(glyph))?;
        let path = to_path(&curves.curves, self.units_per_em);
        Some(Outline { bounds: path.bounding_box(), path, curves: Some(curves) })
    }
}

pub fn shaper_script(script: unicode_script::Script) -> Script {
    Script::from_iso15924_tag(Tag::from_u32(script.as_iso15924_tag())).unwrap_or(Script::LATIN)
}

/// Fonts of colour pictures, as for emoji, have none that can be drawn as text.
pub(super) fn has_outlines(face: &ttf_parser::Face) -> bool {
    let tables = face.tables();
    tables.sbix.is_none() && (tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some())
}

fn to_path(curves: &[OutlineCurve], units_per_em: f64) -> BezPath {
    let em = |point: ab_glyph::Point| Point::new(f64::from(point.x) / units_per_em, f64::from(-point.y) / units_per_em);
    let mut path = BezPath::new();
    let mut contour_start = None;
    for curve in curves {
        let (OutlineCurve::Line(from, to) | OutlineCurve::Quad(from, _, to) | OutlineCurve::Cubic(from, _, _, to)) =
            *curve;
        if contour_start.is_none() {
            contour_start = Some(from);
            path.move_to(em(from));
        }
        match *curve {
            OutlineCurve::Line(..) => path.line_to(em(to)),
            OutlineCurve::Quad(_, control, _) => path.quad_to(em(control), em(to)),
            OutlineCurve::Cubic(_, first, second, _) => path.curve_to(em(first), em(second), em(to)),
        }
        if contour_start.take_if(|start| *start == to).is_some() {
            path.close_path();
        }
    }
    path
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({})", self.hash)
    }
}
