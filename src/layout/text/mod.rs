//! Text, in steps: collect, split into runs, shape, break into lines that fit, place.

mod breaks;
mod capitals;
mod collect;
mod hyphens;
mod lines;
mod lists;
mod place;
pub mod prose;
mod room;
mod runs;
mod shape;
mod style;
mod words;

use super::job::{Job, Origin};
use super::lookup::{Lookup, for_each_instance};
use super::page::Page;
use crate::diagnostic::Diagnostic;
use crate::markup::{Inline, Look};
use crate::scene::{Color, Item, Rect};
use crate::template::{Align, Layer, VerticalAlign};
use crate::units::{MM, SAFE_MARGIN};
use lines::{Measure, Setting};
use room::Flowing;
pub use room::Outlines;
use runs::Splitter;
use shape::Shaped;
use style::{DEFAULT_SIZE, Style};

/// Without `min-size`, text shrinks as far as this share of its size.
const LEAST_SHARE: f64 = 0.6;
/// In the unit of `assets::work`: to break a letter into lines once.
const WORK_OF_A_LETTER: f64 = 20.0;

/// The shaped paragraphs of one text layer.
pub struct TextBlock<'a> {
    paragraphs: Vec<Paragraph<'a>>,
    valign: VerticalAlign,
    /// The layer's size, and the least that it may shrink to.
    sizes: [f64; 2],
    flowing: Option<Flowing>,
}

struct Paragraph<'a> {
    style: Style,
    origin: Origin<'a>,
    hard_lines: Vec<Shaped>,
    /// From the top of a line. Only the first font decides it, so lines stay evenly spaced.
    baseline: f64,
    cap_height: f64,
}

impl<'a> Paragraph<'a> {
    /// `None` if it is empty.
    fn from_keys(keys: &Lookup<'a>, usual_align: Option<Align>) -> Option<Self> {
        let (mut inlines, origin) = words::words(keys)?;
        let style = Style::new(keys, usual_align);
        if style.has_lists {
            lists::set_bullets(&mut inlines);
        }
        Self::new(keys.job, &inlines, style, origin)
    }

    fn new(job: &Job, inlines: &[Inline], style: Style, origin: Origin<'a>) -> Option<Self> {
        let collected = collect::collect(job, inlines, &style, origin);
        if !job.spend_text(collected.iter().map(|line| line.text.len() + 1).sum(), origin) {
            return None;
        }
        let font = style.fonts(job, style.font_style).into_iter().next().filter(|_| !collected.is_empty())?.font;
        let splitter = Splitter { job, style: &style, origin };
        let mut hard_lines: Vec<Shaped> = Vec::new();
        for line in collected {
            hard_lines.push(shape::shape(line, &splitter, hard_lines.last().is_some_and(|last| last.right_to_left)));
        }
        if style.has_lists {
            lists::hang(&mut hard_lines, &style);
        }
        let baseline = style.size * (style.line_height + font.ascent - font.descent) / 2.0;
        Some(Self { cap_height: font.cap_height * style.size, baseline, style, origin, hard_lines })
    }
}

impl<'a> TextBlock<'a> {
    /// `align` and `valign` stand in where the layer has none.
    pub fn new(keys: &Lookup<'a>, layer: &'a Layer, align: Option<Align>, valign: Option<VerticalAlign>) -> Self {
        let mut paragraphs = Vec::new();
        if layer.paragraphs.is_empty() {
            paragraphs.extend(Paragraph::from_keys(keys, align));
        }
        for paragraph in &layer.paragraphs {
            for_each_instance(keys.job, paragraph, &keys.scope, |scope| {
                paragraphs.extend(Paragraph::from_keys(&keys.under(paragraph, scope), align));
            });
        }
        let first_size = paragraphs.first().map_or(DEFAULT_SIZE, |paragraph| paragraph.style.size);
        let size = keys.get(|k| &k.size).map_or(first_size, |size| size.0.max(0.01));
        let least = keys.get(|k| &k.min_size).map_or(size * LEAST_SHARE, |least| least.0.clamp(0.01, size));
        let valign = keys.get(|k| &k.valign).or(valign).unwrap_or(VerticalAlign::Top);
        Self { paragraphs, valign, sizes: [size, least], flowing: Flowing::new(keys) }
    }

    /// Whether it needs the outlines of other layers.
    pub fn flows(&self) -> bool {
        self.flowing.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.paragraphs.is_empty()
    }

    /// At full size, wrapped to `room`.
    pub fn natural_size(&self, job: &Job, room: f64) -> [f64; 2] {
        let letters: usize = self.paragraphs.iter().flat_map(|it| &it.hard_lines).map(|it| it.clusters.len() + 5).sum();
        if !self.spend(job, letters as f64 * WORK_OF_A_LETTER, "nest fewer rows and columns round a long text") {
            return [0.0; 2];
        }
        let setting = Setting::natural(&self.paragraphs, room);
        [setting.width, setting.height]
    }

    fn spend(&self, job: &Job, work: f64, mend: &str) -> bool {
        self.paragraphs.first().is_none_or(|first| job.spend(work, mend, first.origin))
    }

    pub fn draw(&self, job: &Job, page: &Page, frame: Rect, outlines: &Outlines, items: &mut Vec<Item>) {
        const MEND: &str = "let it flow round fewer shapes, or simpler ones";
        let flowing = self.flowing.as_ref().filter(|_| !self.is_empty());
        if !self.spend(job, flowing.map_or(0.0, |flowing| flowing.work(outlines)), MEND) {
            return;
        }
        let room = flowing.and_then(|flowing| flowing.room(outlines, page.to_card(), frame, job.budget.left()));
        let measure = Measure { size: [frame.width(), frame.height()], valign: self.valign, room: room.as_ref() };
        let (setting, fits) = Setting::fitted(&self.paragraphs, measure, self.sizes);
        if !self.spend(job, room.as_ref().map_or(0.0, room::Room::spent), MEND) {
            return;
        }
        let inked = place::place(&setting, frame, if room.is_some() { VerticalAlign::Top } else { self.valign }, items);
        let longest_cell = |paragraph: &&Paragraph| paragraph.origin.column.map(|column| job.cell(column).len());
        if let (false, Some(longest)) = (fits, self.paragraphs.iter().max_by_key(longest_cell)) {
            let least = (self.sizes[1] * page.scale * 10.0).round() / 10.0;
            let fault = Diagnostic::warning(format!("the text overflows its box at its minimum size of {least}pt"));
            return job.report(fault.hint("shorten it, enlarge the box or lower min-size"), longest.origin);
        }
        let mut written = setting.lines.iter().zip(inked).filter(|(line, _)| !line.clusters.is_empty());
        if let Some((line, margin)) = written.find_map(|(line, ink)| Some((line, page.unsafe_margin(ink)?))) {
            let hint =
                format!("it is {:.1}mm from the edge; keep it {:.0}mm in", margin.max(0.0) / MM, SAFE_MARGIN / MM);
            let fault = Diagnostic::warning("the text is outside the safe zone, where a drifting cut could reach it");
            job.report(fault.hint(hint), line.paragraph.origin);
        }
    }
}

/// The program's own words, centred in `frame` and shrunk as far as it takes.
pub fn label(job: &Job, text: &str, frame: Rect, items: &mut Vec<Item>) {
    const INK: Color = Color([74, 66, 58, 255]);
    let line =
        |text: &str| [Inline::Text { text: text.chars().take(200).collect(), look: Look::default() }, Inline::Break];
    let inlines: Vec<Inline> = text.lines().take(3).flat_map(line).collect();
    let style = Style::plain(&[], DEFAULT_SIZE, INK, Align::Center);
    let paragraph = Paragraph::new(job, &inlines, style, Origin { span: None, column: None });
    let measure = Measure { size: [frame.width(), frame.height()], valign: VerticalAlign::Middle, room: None };
    let (setting, _) = Setting::fitted(paragraph.as_slice(), measure, [DEFAULT_SIZE, DEFAULT_SIZE / 3.0]);
    place::place(&setting, frame, measure.valign, items);
}
