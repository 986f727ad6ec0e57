//! Turns marked-up text into hard lines of plain characters, with their styles and icons beside them.

use std::ops::Range;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::capitals;
use super::style::Style;
use crate::assets::{FontStyle, Picture};
use crate::layout::image::load_icon;
use crate::layout::job::{Job, Origin};
use crate::markup::{Inline, Look};
use crate::scene::Color;
use crate::template::Case;

/// Stands for an icon. It has no direction of its own, so it goes with the words round it.
pub const ICON: char = '\u{fffc}';
const SOFT_HYPHEN: char = '\u{ad}';

/// The text between two typed line breaks.
#[derive(Default)]
pub struct HardLine {
    pub text: String,
    pub spans: Vec<(Range<usize>, Span)>,
    /// Where `text` has a `-` that shows only if the line breaks there.
    pub soft_hyphens: Vec<usize>,
}

#[derive(Clone)]
pub enum Span {
    /// The look is all but bold and italic.
    Words(FontStyle, Look),
    Icon(Arc<Picture>),
}

/// Empty lines at either end are left out.
pub fn collect(job: &Job, inlines: &[Inline], style: &Style, origin: Origin) -> Vec<HardLine> {
    let mut lines = Vec::new();
    let mut line = HardLine::default();
    for inline in inlines {
        match inline {
            Inline::Break => lines.push(std::mem::take(&mut line)),
            Inline::Text { text, look } => {
                // Emphasis inside italics is set upright, as in books.
                let base = style.font_style;
                let font_style = FontStyle { bold: base.bold || look.bold, italic: base.italic != look.italic };
                let text = capitals::with_local_i(text, style.case, job.game.languages.current());
                line.push_words(&text, (font_style, Look { bold: false, italic: false, ..*look }), style.case);
            }
            Inline::Icon(name, look) => match load_icon(job, name, Some(look.color.map_or(style.ink(), Color)), origin)
            {
                Some(icon) => {
                    let icon = if style.is_smooth { icon } else { icon.as_pixel_art() };
                    line.spans.push((line.text.len()..line.text.len() + ICON.len_utf8(), Span::Icon(icon)));
                    line.text.push(ICON);
                }
                None => line.push_words(&format!("{{{name}}}"), (style.font_style, Look::default()), Case::AsTyped),
            },
        }
    }
    lines.push(line);
    let has_content = |line: &HardLine| !line.text.trim().is_empty();
    lines.truncate(lines.iter().rposition(has_content).map_or(0, |last| last + 1));
    lines.split_off(lines.iter().position(has_content).unwrap_or(0))
}

impl HardLine {
    fn push_words(&mut self, text: &str, (style, look): (FontStyle, Look), case: Case) {
        let start = self.text.len();
        let text = match case {
            Case::Upper => &capitals::upper(text),
            Case::Lower => &text.to_lowercase(),
            Case::AsTyped | Case::SmallCaps => text,
        };
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            self.text.push_str(text);
        } else {
            text.nfc().for_each(|c| self.push_character(c));
        }
        match self.spans.last_mut() {
            Some((range, Span::Words(font, last))) if (*font, *last) == (style, look) => range.end = self.text.len(),
            _ if self.text.len() > start => self.spans.push((start..self.text.len(), Span::Words(style, look))),
            _ => {}
        }
    }

    fn push_character(&mut self, c: char) {
        match c {
            SOFT_HYPHEN => {
                self.soft_hyphens.push(self.text.len());
                self.text.push('-');
            }
            '\u{2028}' | '\u{2029}' => self.text.push(' '),
            _ if c.is_control() => self.text.extend(c.is_whitespace().then_some(' ')),
            _ => self.text.push(c),
        }
    }
}
