//! Breaks paragraphs into lines, and finds the largest size at which they fit.

use std::ops::Range;

use super::Paragraph;
use super::shape::{Role, Shaped};
use super::style::Style;

/// Slack for rounding, in points.
const SLACK: f64 = 0.01;
/// Text shrinks by steps of this many points, so that few sizes are in use.
const STEP: f64 = 0.25;
/// How far letters reach below the baseline, in ems.
const DESCENDERS: f64 = 0.2;

/// All lengths are at full size, before `Setting::scale`.
pub struct Line<'a> {
    pub paragraph: &'a Paragraph<'a>,
    pub shaped: &'a Shaped,
    /// Without the spaces at its end.
    pub clusters: Range<usize>,
    pub width: f64,
    pub baseline: f64,
    pub ends_hard_line: bool,
}

pub struct Setting<'a> {
    pub lines: Vec<Line<'a>>,
    pub scale: f64,
    pub width: f64,
    /// Of the lines with their leading.
    pub height: f64,
    /// From the top of the first capitals to the last baseline.
    pub letters: Range<f64>,
    /// The least height that holds the letters.
    needed_height: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LongWords {
    Overflow,
    Break,
}

impl<'a> Setting<'a> {
    pub fn new(paragraphs: &'a [Paragraph<'a>], room: f64, scale: f64, long_words: LongWords) -> Self {
        let mut lines = Vec::new();
        let mut top = 0.0;
        for paragraph in paragraphs {
            let style = &paragraph.style;
            let room = if style.wrap { room / scale + SLACK } else { f64::INFINITY };
            for (index, shaped) in paragraph.hard_lines.iter().enumerate() {
                if !lines.is_empty() {
                    top += style.paragraph_spacing + if index == 0 { style.space_before } else { 0.0 };
                }
                break_line(shaped, style, room, long_words, |clusters, width, ends_hard_line| {
                    let baseline = top + paragraph.baseline;
                    lines.push(Line { paragraph, shaped, clusters, width, baseline, ends_hard_line });
                    top += style.size * style.line_height;
                });
            }
        }
        let cap_top = lines.first().map_or(0.0, |line| line.baseline - line.paragraph.cap_height);
        let (last_baseline, last_size) =
            lines.last().map_or((0.0, 0.0), |line| (line.baseline, line.paragraph.style.size));
        let width = lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let needed_height = (last_baseline + DESCENDERS * last_size).min(top);
        Self { lines, scale, width, height: top, letters: cap_top..last_baseline, needed_height }
    }

    /// Centred text needs no leading above its first line.
    pub fn fits(&self, [width, height]: [f64; 2], is_centred: bool) -> bool {
        let spared =
            if is_centred { (self.letters.start - (self.needed_height - self.letters.end)).max(0.0) } else { 0.0 };
        self.width * self.scale <= width + 2.0 * SLACK && (self.needed_height - spared) * self.scale <= height + SLACK
    }

    /// Shrinks from `size` as far as `least`. Tells whether that was enough.
    pub fn fitted(
        paragraphs: &'a [Paragraph<'a>],
        room: [f64; 2],
        [size, least]: [f64; 2],
        is_centred: bool,
    ) -> (Self, bool) {
        let set = |steps: u32, long_words| {
            Self::new(paragraphs, room[0], (size - f64::from(steps) * STEP).max(least) / size, long_words)
        };
        let fitting = |steps| Some(set(steps, LongWords::Overflow)).filter(|setting| setting.fits(room, is_centred));
        if let Some(setting) = fitting(0) {
            return (setting, true);
        }
        let (mut too_few, mut enough) = (0, ((size - least) / STEP).ceil() as u32);
        let Some(mut best) = fitting(enough) else { return (set(enough, LongWords::Break), false) };
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            match fitting(middle) {
                Some(setting) => (best, enough) = (setting, middle),
                None => too_few = middle,
            }
        }
        (best, true)
    }
}

/// Fills each line as far as it goes. `emit` gets its clusters, its width, and whether it is the last.
fn break_line(
    shaped: &Shaped,
    style: &Style,
    room: f64,
    long_words: LongWords,
    mut emit: impl FnMut(Range<usize>, f64, bool),
) {
    let clusters = &shaped.clusters;
    let mut start = 0;
    loop {
        // Each is (the end of the ink, its width, the start of the next line).
        let (mut whole, mut last_break) = ((start, 0.0, start), None);
        let (mut pen, mut cut) = (0.0, None);
        for (index, cluster) in clusters.iter().enumerate().skip(start) {
            let has_ink = whole.0 > start;
            if cluster.may_break_before && has_ink && cluster.role != Role::Space {
                last_break = Some((whole.0, whole.1, index));
            }
            let reach = pen + cluster.advance - style.letter_spacing;
            if cluster.role != Role::Space && has_ink && reach > room {
                cut = last_break.or((long_words == LongWords::Break).then_some((whole.0, whole.1, index)));
                if cut.is_some() {
                    break;
                }
            }
            if cluster.role != Role::SoftHyphen {
                pen += cluster.advance;
            }
            if cluster.role == Role::Ink || cluster.role == Role::SoftHyphen && index + 1 < clusters.len() {
                whole = (index + 1, reach, index + 1);
            }
        }
        let (end, width, next) = cut.unwrap_or(whole);
        emit(start..end, width, cut.is_none());
        if cut.is_none() {
            return;
        }
        start = next;
    }
}
