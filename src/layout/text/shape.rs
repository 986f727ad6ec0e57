//! Shapes a hard line once, at full size. Shrinking only scales the result.

use std::cell::Cell;
use std::ops::Range;

use harfrust::{Buffer, Feature, Language, Tag};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_script::Script;

use super::collect::HardLine;
use super::runs::{Drawn, Run, Splitter};
use super::style::Style;
use super::{breaks, capitals};
use crate::assets::{Font, Picture, Shaping, shaper_script};
use crate::markup::Height;

/// The size of capitals that stand in for small ones.
const SMALL_CAPITALS: f64 = 0.76;
/// The size of subscripts and superscripts.
const SCRIPTS: f64 = 0.65;
/// Room on each side of an icon, in ems.
pub const ICON_MARGIN: f64 = 0.04;

thread_local! {
    static SPARE_BUFFER: Cell<Option<Buffer>> = const { Cell::new(None) };
}

pub struct Shaped {
    pub text: String,
    pub right_to_left: bool,
    pub runs: Vec<Run>,
    /// In reading order.
    pub clusters: Vec<Cluster>,
    pub glyphs: Vec<ShapedGlyph>,
    /// One for each run in which a word may be divided. Their text is a `-` added to the line's.
    hyphens: Vec<Cluster>,
    /// Of all its lines but the first, if it is an item of a list.
    pub indent: f64,
}

/// The least that a line can be broken into: an icon, or the glyphs of a character or a ligature.
#[derive(Default)]
pub struct Cluster {
    pub run: usize,
    pub text: Range<usize>,
    pub glyphs: Range<usize>,
    /// In points, letter spacing included.
    pub advance: f64,
    pub role: Role,
    pub may_break_before: bool,
    pub may_hyphenate_before: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Ink,
    Space,
    SoftHyphen,
}

/// In points from its cluster's origin.
pub struct ShapedGlyph {
    pub id: u16,
    pub x: f64,
    pub y: f64,
}

impl Run {
    /// The font's size, or the picture's height.
    pub fn size(&self, style: &Style) -> f64 {
        let size = if self.look.height == Height::Baseline { style.size } else { style.size * SCRIPTS };
        match self.drawn {
            Drawn::Glyphs { as_capitals: true, .. } => size * SMALL_CAPITALS,
            Drawn::Glyphs { .. } | Drawn::Emoji(_) => size,
            Drawn::Icon(_) => style.size * style.icon_size,
        }
    }
}

/// A line with no letters of either direction follows the one before, which `was_right_to_left` tells of.
pub fn shape(line: HardLine, splitter: &Splitter, was_right_to_left: bool) -> Shaped {
    let (right_to_left, levels) = directions(&line.text, was_right_to_left);
    let runs = splitter.split(&line, &levels);
    let (clusters, glyphs) = (Vec::with_capacity(line.text.len()), Vec::with_capacity(line.text.len()));
    let mut shaped =
        Shaped { text: line.text, right_to_left, runs: Vec::new(), clusters, glyphs, hyphens: Vec::new(), indent: 0.0 };
    let mut buffer = SPARE_BUFFER.take().unwrap_or_default();
    for (index, run) in runs.iter().enumerate() {
        match &run.drawn {
            Drawn::Icon(picture) | Drawn::Emoji(picture) => shaped.push_picture(index, run, picture, splitter.style),
            Drawn::Glyphs { choice, as_capitals } => {
                fill(&mut buffer, &shaped.text, run.text.clone(), *as_capitals);
                choice.font.shape(&mut buffer, &shaping(run, splitter));
                shaped.push_glyphs(index, run, &choice.font, &buffer, splitter.style);
            }
        }
    }
    shaped.mark_breaks(&line.soft_hyphens);
    if let Some(hyphenation) = splitter.style.hyphenation.filter(|_| levels.is_empty()) {
        shaped.allow_hyphens(&hyphenation.points(&shaped.text), &runs, splitter, &mut buffer);
    }
    SPARE_BUFFER.set(Some(buffer));
    shaped.runs = runs;
    shaped
}

fn directions(text: &str, was_right_to_left: bool) -> (bool, Vec<Level>) {
    use BidiClass::{AL, L, R, RLE, RLI, RLO};
    let is_right_to_left = |c: char| c >= '\u{590}' && matches!(bidi_class(c), R | AL | RLE | RLO | RLI);
    if !was_right_to_left && !text.contains(is_right_to_left) {
        return (false, Vec::new());
    }
    let first_letter = text.chars().map(bidi_class).find(|class| matches!(class, L | R | AL));
    let right_to_left = first_letter.map_or(was_right_to_left, |class| class != L);
    let base = if right_to_left { Level::rtl() } else { Level::ltr() };
    (right_to_left, ParagraphBidiInfo::new(text, Some(base)).levels)
}

/// Each glyph's cluster will be the byte of `text` at which its characters start.
fn fill(buffer: &mut Buffer, text: &str, range: Range<usize>, as_capitals: bool) {
    buffer.clear();
    let mut push = |byte: usize, c: char| buffer.push(c.into(), byte as u32);
    if as_capitals {
        capitals::for_each_capital(text, range.clone(), push);
    } else {
        text[range.clone()].char_indices().for_each(|(offset, c)| push(range.start + offset, c));
    }
    // Arabic letters join across a change of style.
    if !text.is_ascii() {
        buffer.set_pre_context(&text[..range.start]);
        buffer.set_post_context(&text[range.end..]);
    }
}

fn shaping(run: &Run, Splitter { job, style, .. }: &Splitter) -> Shaping {
    let language = job.game.languages.current().and_then(|language| Language::new(language.code()));
    let small_caps = run.look.small_caps.then(|| Feature::new(Tag::new(b"smcp"), 1, ..));
    let features = small_caps.into_iter().chain(style.features.iter().copied()).collect();
    Shaping { right_to_left: run.level.is_rtl(), script: shaper_script(run.script), language, features }
}

impl Shaped {
    fn push_picture(&mut self, index: usize, run: &Run, picture: &Picture, style: &Style) {
        let width = run.size(style) * picture.width / picture.height;
        let advance = width + 2.0 * ICON_MARGIN * style.size + style.letter_spacing;
        self.clusters.push(Cluster { run: index, text: run.text.clone(), advance, ..Cluster::default() });
    }

    fn push_glyphs(&mut self, index: usize, run: &Run, font: &Font, buffer: &Buffer, style: &Style) {
        let scale = run.size(style) / font.units_per_em;
        let spacing = if run.script == Script::Arabic { 0.0 } else { style.letter_spacing };
        let first = self.clusters.len();
        let mut positions = buffer.glyph_positions().iter();
        for cluster in buffer.glyph_infos().chunk_by(|a, b| a.cluster == b.cluster) {
            let (start, mut pen) = (self.glyphs.len(), 0.0);
            for (info, position) in cluster.iter().zip(&mut positions) {
                let (x, y) = (pen + f64::from(position.x_offset) * scale, f64::from(-position.y_offset) * scale);
                self.glyphs.push(ShapedGlyph { id: info.glyph_id as u16, x, y });
                pen += f64::from(position.x_advance) * scale;
            }
            let byte = cluster[0].cluster as usize;
            let is_space = self.text[byte..].starts_with(char::is_whitespace);
            self.clusters.push(Cluster {
                run: index,
                text: byte..run.text.end,
                glyphs: start..self.glyphs.len(),
                advance: pen + spacing,
                role: if is_space { Role::Space } else { Role::Ink },
                ..Cluster::default()
            });
        }
        let added = &mut self.clusters[first..];
        if run.level.is_rtl() {
            added.reverse();
        }
        for next in 1..added.len() {
            added[next - 1].text.end = added[next].text.start.max(added[next - 1].text.start);
        }
    }

    pub fn hyphen_in(&self, run: usize) -> Option<&Cluster> {
        self.hyphens.binary_search_by_key(&run, |hyphen| hyphen.run).ok().map(|index| &self.hyphens[index])
    }

    /// A point inside a ligature is passed over.
    fn allow_hyphens(&mut self, points: &[usize], runs: &[Run], splitter: &Splitter, buffer: &mut Buffer) {
        let (text, count) = (self.text.len()..self.text.len() + 1, self.clusters.len());
        self.text.push('-');
        for point in points {
            let found = self.clusters.binary_search_by_key(point, |cluster| cluster.text.start);
            let Ok(after @ 1..) = found else { continue };
            let index = self.clusters[after - 1].run;
            let run @ Run { drawn: Drawn::Glyphs { choice, .. }, .. } = &runs[index] else { continue };
            self.clusters[after].may_hyphenate_before = !run.look.is_keyword;
            if self.hyphen_in(index).is_none() && choice.font.lacking("-").next().is_none() {
                fill(buffer, &self.text, text.clone(), false);
                choice.font.shape(buffer, &shaping(run, splitter));
                self.push_glyphs(index, run, &choice.font, buffer, splitter.style);
                let hyphen = self.clusters.drain(count..).next();
                self.hyphens.extend(hyphen.map(|hyphen| Cluster { text: text.clone(), ..hyphen }));
            }
        }
    }

    fn mark_breaks(&mut self, soft_hyphens: &[usize]) {
        let mut breaks = breaks::opportunities(&self.text).into_iter().peekable();
        for cluster in &mut self.clusters {
            while breaks.next_if(|byte| *byte < cluster.text.start).is_some() {}
            cluster.may_break_before = breaks.peek() == Some(&cluster.text.start);
            if soft_hyphens.binary_search(&cluster.text.start).is_ok() {
                cluster.role = Role::SoftHyphen;
            }
        }
    }
}
