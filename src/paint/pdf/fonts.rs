//! Fonts cut down to the glyphs in use, and text that can be selected and searched.

use std::collections::BTreeMap;
use std::fmt::Write;

use rayon::prelude::*;
use subsetter::{GlyphRemapper, Tag};

use super::Drawing;
use super::content::Content;
use super::file::{Object, text_string, utf16_hex};
use super::numbers::write_number;
use crate::assets::Font;
use crate::digest::Digest;
use crate::scene::{Glyph, GlyphRun, text_runs};

/// PDF measures glyphs in thousandths of an em.
const EM: f64 = 1000.0;

pub struct Fonts<'a>(BTreeMap<Digest, Subset<'a>>);

/// By glyph id: `None` if it is not used, or else the text that it first stood for alone.
type Meanings<'a> = Vec<Option<&'a str>>;

pub struct Subset<'a> {
    meanings: Meanings<'a>,
    /// By glyph id: its number in the subset, and its width.
    glyphs: Vec<(u16, f64)>,
    objects: Vec<Object>,
}

impl<'a> Fonts<'a> {
    pub fn of(drawings: &'a [Drawing]) -> Self {
        let mut used = BTreeMap::new();
        for run in drawings.iter().flat_map(|drawing| text_runs(&drawing.items)) {
            let (_, meanings) = used.entry(run.font.hash).or_insert_with(|| (&*run.font, Vec::new()));
            note_meanings(run, meanings);
        }
        Self(
            used.into_par_iter()
                .filter_map(|(hash, (font, meanings))| Some((hash, Subset::new(font, meanings)?)))
                .collect(),
        )
    }

    /// `None` for a font that cannot be embedded. Its text is drawn as shapes.
    pub fn get(&self, font: &Font) -> Option<&Subset<'a>> {
        self.0.get(&font.hash)
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.0.values().flat_map(|subset| &subset.objects)
    }
}

fn note_meanings<'a>(run: &'a GlyphRun, meanings: &mut Meanings<'a>) {
    for (cluster, text) in clusters(run) {
        for glyph in cluster {
            let id = usize::from(glyph.id);
            meanings.resize(meanings.len().max(id + 1), None);
            let meaning = meanings[id].get_or_insert("");
            if meaning.is_empty() && cluster.len() == 1 {
                *meaning = text;
            }
        }
    }
}

fn clusters(run: &GlyphRun) -> impl Iterator<Item = (&[Glyph], &str)> {
    run.glyphs.chunk_by(|a, b| a.text_start == b.text_start).map(|cluster| {
        let start = cluster[0].text_start as usize;
        (cluster, run.text.get(start..start + usize::from(cluster[0].text_length)).unwrap_or_default())
    })
}

impl<'a> Subset<'a> {
    fn new(font: &Font, meanings: Meanings<'a>) -> Option<Self> {
        let mut remapper = GlyphRemapper::new();
        let number = |(id, meaning): (usize, &Option<&str>)| meaning.map_or(0, |_| remapper.remap(id as u16));
        let numbers: Vec<u16> = meanings.iter().enumerate().map(number).collect();
        let axes = font.weight_axis.map(|weight| (Tag::new(b"wght"), weight));
        let program =
            subsetter::subset_with_variations((*font.bytes).as_ref(), font.index, axes.as_slice(), &remapper).ok()?;
        let face = ttf_parser::Face::parse(&program, 0).ok()?;
        let width = |number| f64::from(face.glyph_hor_advance(ttf_parser::GlyphId(number)).unwrap_or(0));
        let widths: Vec<f64> =
            (0..remapper.num_gids()).map(|number| (width(number) * EM / font.units_per_em).round()).collect();
        let texts = numbers.iter().zip(&meanings).filter_map(|(number, text)| Some((*number, (*text)?)));
        let objects = objects(font, &face, &program, &widths, to_unicode(texts));
        let glyphs = numbers.into_iter().map(|number| (number, widths[usize::from(number)])).collect();
        Some(Self { meanings, glyphs, objects })
    }

    /// Writes `run` in the ink that is set.
    pub fn write(&self, run: &GlyphRun, content: &mut Content) {
        content.raw(b"BT");
        content.resource("Font", format!("@{}", run.font.hash));
        content.operator(&[run.size], "Tf");
        let mut line = Line { run, text: Vec::with_capacity(4 * run.glyphs.len()), pen: None };
        for (cluster, text) in clusters(run) {
            let is_mapped = cluster.len() == 1 && self.meanings[usize::from(cluster[0].id)] == Some(text);
            if !is_mapped {
                line.end(content);
                content.operator(&[], &format!("/Span<</ActualText{}>>BDC", text_string(text)));
            }
            cluster.iter().for_each(|glyph| line.add(glyph, self.glyphs[usize::from(glyph.id)], content));
            if !is_mapped {
                line.end(content);
                content.operator(&[], "EMC");
            }
        }
        line.end(content);
        content.operator(&[], "ET");
    }
}

/// Glyphs on one baseline, on their way into a `TJ` operator.
struct Line<'a> {
    run: &'a GlyphRun,
    text: Vec<u8>,
    /// Where a viewer would put the next glyph: thousandths of an em along, and the baseline.
    pen: Option<(f64, f32)>,
}

impl Line<'_> {
    fn add(&mut self, glyph: &Glyph, (number, width): (u16, f64), content: &mut Content) {
        let (origin, x) = (self.run.origin, f64::from(glyph.x) * EM / self.run.size);
        let along = match self.pen {
            Some((along, y)) if y == glyph.y && (along - x).abs() < 1.0 => along,
            Some((along, y)) if y == glyph.y => {
                let back = (along - x).round();
                self.text.push(b')');
                write_number(&mut self.text, back);
                self.text.push(b'(');
                along - back
            }
            _ => {
                self.end(content);
                let (left, baseline) = (origin.x + f64::from(glyph.x), origin.y + f64::from(glyph.y));
                content.operator(&[1.0, 0.0, 0.0, -1.0, left, baseline], "Tm");
                x
            }
        };
        for byte in number.to_be_bytes() {
            match byte {
                b'(' | b')' | b'\\' => self.text.extend([b'\\', byte]),
                b'\r' => self.text.extend(b"\\r"),
                _ => self.text.push(byte),
            }
        }
        self.pen = Some((along + width, glyph.y));
    }

    fn end(&mut self, content: &mut Content) {
        if self.pen.take().is_some() {
            content.raw(b"[(");
            content.raw(&self.text);
            content.operator(&[], ")]TJ");
            self.text.clear();
        }
    }
}

fn objects(font: &Font, face: &ttf_parser::Face, program: &[u8], widths: &[f64], to_unicode: Object) -> Vec<Object> {
    let (file, file_key, kind) = match face.raw_face().table(ttf_parser::Tag::from_bytes(b"CFF ")) {
        Some(table) => (Object::deflated("/Subtype/CIDFontType0C".into(), table), "FontFile3", "CIDFontType0"),
        None => {
            let file = Object::deflated(format!("/Length1 {}", program.len()), program);
            (file, "FontFile2", "CIDFontType2/CIDToGIDMap/Identity")
        }
    };
    let name = subset_name(face, file.name);
    let bounds = face.global_bounding_box();
    let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max]
        .map(|units| (f64::from(units) * EM / font.units_per_em).round());
    let [ascent, descent, capitals] = [font.ascent, -font.descent, font.cap_height].map(|ems| (ems * EM).round());
    let descriptor = Object::dictionary(format!(
        "/Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[{left} {bottom} {right} {top}]/ItalicAngle 0\
         /Ascent {ascent}/Descent {descent}/CapHeight {capitals}/StemV 80/{file_key} @{}",
        file.name
    ));
    let widths: String = widths.iter().map(|width| format!("{width} ")).collect();
    let glyphs = Object::dictionary(format!(
        "/Type/Font/Subtype/{kind}/BaseFont/{name}/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>\
         /FontDescriptor @{}/W[0[{widths}]]",
        descriptor.name
    ));
    let whole = Object::dictionary(format!(
        "/Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H/DescendantFonts[@{}]/ToUnicode @{}",
        glyphs.name, to_unicode.name
    ));
    vec![whole.named(font.hash), glyphs, descriptor, file, to_unicode]
}

/// Six capitals that tell this subset from others, then `+` and the font's own name.
fn subset_name(face: &ttf_parser::Face, program: Digest) -> String {
    let tag: String = program.to_string().bytes().take(6).map(|digit| char::from(b'A' + digit % 26)).collect();
    let own = face.names().into_iter().find(|name| name.name_id == ttf_parser::name_id::POST_SCRIPT_NAME);
    let own = own.map_or(&b"Font"[..], |name| name.name).iter().map(|&byte| char::from(byte));
    format!("{tag}+{}", own.filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(63).collect::<String>())
}

fn to_unicode<'a>(texts: impl Iterator<Item = (u16, &'a str)>) -> Object {
    const LONGEST_SECTION: usize = 100;
    let mut map = String::from(
        "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n\
         /CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n\
         /CMapName/Adobe-Identity-UCS def/CMapType 2 def\n1 begincodespacerange<0000><FFFF>endcodespacerange\n",
    );
    for section in texts.filter(|(_, text)| !text.is_empty()).collect::<Vec<_>>().chunks(LONGEST_SECTION) {
        _ = writeln!(map, "{} beginbfchar", section.len());
        section.iter().for_each(|(number, text)| _ = writeln!(map, "<{number:04X}> <{}>", utf16_hex(text)));
        map += "endbfchar\n";
    }
    map += "endcmap CMapName currentdict/CMap defineresource pop end end";
    Object::deflated(String::new(), map.as_bytes())
}
