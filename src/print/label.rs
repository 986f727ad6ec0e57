//! Lines and a few words, for the margins of a page.

use std::sync::Arc;

use harfrust::{Buffer, Script};

use crate::assets::{Font, FontShelf, FontStyle, Shaping};
use crate::diagnostic::Diagnostics;
use crate::scene::{BezPath, Color, Glyph, GlyphRun, Item, Paint, Point, Shape, Stroke};

pub const HAIRLINE: f64 = 0.3;

pub struct Lettering(Option<Arc<Font>>);

impl Lettering {
    pub fn new() -> Self {
        let shelf = FontShelf::open(&[], &mut Diagnostics::default());
        Self(shelf.by_name("DejaVu Sans", FontStyle::default()).map(|choice| choice.font))
    }

    /// It has one font, and writes from left to right.
    pub fn can_write(&self, text: &str) -> bool {
        text.chars().all(|c| c < '\u{590}') && self.0.as_ref().is_some_and(|font| font.lacking(text).next().is_none())
    }

    /// `anchor` is where `at` lies along the text: 0 at its start, 0.5 in its middle and 1 at its end.
    pub fn write(&self, text: &str, size: f64, at: Point, anchor: f64) -> Option<Item> {
        let font = self.0.clone()?;
        let mut buffer = Buffer::new();
        text.char_indices().for_each(|(start, c)| buffer.push(c.into(), start as u32));
        font.shape(
            &mut buffer,
            &Shaping { right_to_left: false, script: Script::LATIN, language: None, features: Vec::new() },
        );
        let (infos, mut width) = (buffer.glyph_infos(), 0.0);
        let glyphs = infos.iter().zip(buffer.glyph_positions()).enumerate().map(|(index, (info, position))| {
            let end = infos.get(index + 1).map_or(text.len() as u32, |next| next.cluster);
            let (x, text_length) = (width as f32, end.saturating_sub(info.cluster) as u16);
            width += f64::from(position.x_advance) * size / font.units_per_em;
            Glyph { id: info.glyph_id as u16, text_start: info.cluster, text_length, x, y: 0.0 }
        });
        let (glyphs, paint) = (glyphs.collect(), Paint::Solid(Color::BLACK));
        let origin = Point::new(at.x - anchor * width, at.y);
        let run = GlyphRun { font, size, origin, width: width as f32, glyphs, text: text.into(), paint, outline: None };
        Some(Item::Glyphs(run))
    }
}

pub fn segments(ends: impl IntoIterator<Item = [(f64, f64); 2]>) -> BezPath {
    let mut path = BezPath::new();
    for [from, to] in ends {
        path.move_to(from);
        path.line_to(to);
    }
    path
}

pub fn stroked(path: BezPath, color: Color, width: f64, dash: &[f64]) -> Item {
    let stroke = Stroke { paint: Paint::Solid(color), width, dash: dash.to_vec(), round: false };
    Item::Shape(Shape::stroked(path, stroke))
}

pub fn hairlines(ends: impl IntoIterator<Item = [(f64, f64); 2]>) -> Item {
    stroked(segments(ends), Color::BLACK, HAIRLINE, &[])
}
