//! Splits a line into runs that have one font, script and direction, finding a font for every character.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::Level;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::collect::{HardLine, Span};
use super::style::Style;
use crate::assets::{Font, FontChoice, FontStyle, Picture};
use crate::diagnostic::Diagnostic;
use crate::layout::job::{Job, Origin};
use crate::markup::Look;
use crate::template::Case;

pub struct Run {
    pub text: Range<usize>,
    pub level: Level,
    pub script: Script,
    pub drawn: Drawn,
    pub look: Look,
}

#[derive(Clone)]
pub enum Drawn {
    /// `as_capitals`: the font lacks small capitals, so smaller capitals stand in.
    Glyphs {
        choice: FontChoice,
        as_capitals: bool,
    },
    Icon(Arc<Picture>),
    Emoji(Arc<Picture>),
}

pub struct Splitter<'a> {
    pub job: &'a Job<'a>,
    pub style: &'a Style,
    pub origin: Origin<'a>,
}

impl Splitter<'_> {
    /// `levels` has each byte's direction, or is empty if all is left to right.
    pub fn split(&self, line: &HardLine, levels: &[Level]) -> Vec<Run> {
        let level = |byte: usize| levels.get(byte).copied().unwrap_or(Level::ltr());
        let mut runs: Vec<Run> = Vec::new();
        let small = LazyCell::new(|| small_letters(&line.text));
        let has_small_caps = |font: &Font| font.has_small_caps && !small.iter().any(|c| font.lacks_small_capital(*c));
        for (range, span) in &line.spans {
            let mut look = if let Span::Words(_, look) = span { *look } else { Look::default() };
            look.small_caps |= self.style.case == Case::SmallCaps;
            let stands_in = |choice: &FontChoice| look.small_caps && !has_small_caps(&choice.font);
            let whole =
                |drawn| Run { text: range.clone(), level: level(range.start), script: Script::Latin, drawn, look };
            let font_style = match span {
                Span::Words(font_style, _) => *font_style,
                Span::Icon(icon) => {
                    runs.push(whole(Drawn::Icon(icon.clone())));
                    continue;
                }
            };
            let (text, fonts) = (&line.text[range.clone()], self.style.fonts(self.job, font_style));
            let Some(first) = fonts.first() else { continue };
            if levels.is_empty() && is_plain_latin(text, first) && !stands_in(first) {
                runs.push(whole(Drawn::Glyphs { choice: first.clone(), as_capitals: false }));
                continue;
            }
            let own_script =
                |c: char| Some(c.script()).filter(|script| !matches!(script, Script::Common | Script::Inherited));
            let mut script = text.chars().find_map(own_script).unwrap_or(Script::Latin);
            for (offset, grapheme) in text.grapheme_indices(true) {
                let start = range.start + offset;
                script = grapheme.chars().find_map(own_script).unwrap_or(script);
                let mut drawn = self.choose(grapheme, &fonts, font_style);
                if let Drawn::Glyphs { choice, as_capitals } = &mut drawn {
                    *as_capitals = grapheme.starts_with(char::is_lowercase) && stands_in(choice);
                }
                let run = Run { text: start..start + grapheme.len(), level: level(start), script, drawn, look };
                match runs.last_mut().filter(|last| offset > 0 && last.goes_on_as(&run)) {
                    Some(last) => last.text.end = run.text.end,
                    None => runs.push(run),
                }
            }
        }
        runs
    }

    fn choose(&self, grapheme: &str, fonts: &[FontChoice], font_style: FontStyle) -> Drawn {
        let needed: String = grapheme.chars().filter(|c| needs_a_glyph(*c)).collect();
        let glyphs = |choice: FontChoice| Drawn::Glyphs { choice, as_capitals: false };
        let asked = fonts.iter().find(|choice| choice.font.lacking(&needed).next().is_none()).cloned();
        let emoji = || self.job.pictures.emoji(grapheme).map(Drawn::Emoji);
        // A font that the designer named may be an icon font, and so comes before the emoji.
        let is_asked_for = asked.is_some() && self.style.names_a_font() && grapheme.chars().count() == 1;
        let found = (is_shown_as_emoji(grapheme) && !is_asked_for).then(emoji).flatten();
        let found = found.or_else(|| asked.or_else(|| self.job.design.fonts.fallback(&needed, font_style)).map(glyphs));
        found.or_else(emoji).unwrap_or_else(|| {
            let codes: Vec<String> = needed.chars().take(8).map(|c| format!("U+{:04X}", u32::from(c))).collect();
            let fault = Diagnostic::warning(format!("no font has the character \"{grapheme}\" ({})", codes.join(" ")));
            self.job.report(fault.hint("put a font that has it in the game's fonts/ folder"), self.origin);
            glyphs(fonts[0].clone())
        })
    }
}

impl Run {
    fn goes_on_as(&self, next: &Self) -> bool {
        let font = |run: &Self| match &run.drawn {
            Drawn::Glyphs { choice, as_capitals } => Some((choice.font.hash, choice.faked, *as_capitals)),
            _ => None,
        };
        (self.level, self.script) == (next.level, next.script) && font(self).is_some() && font(self) == font(next)
    }
}

/// The lower-case letters of a line beyond a to z, for which many fonts have no small capitals. If a font lacks one,
/// the whole line gets stand-ins, since true ones beside them would differ in weight.
fn small_letters(text: &str) -> BTreeSet<char> {
    let has_a_capital = |c: char| c.is_lowercase() && c != 'µ' && !c.to_uppercase().eq([c]);
    text.chars().filter(|c| !c.is_ascii() && has_a_capital(*c)).collect()
}

fn is_plain_latin(text: &str, choice: &FontChoice) -> bool {
    text.chars().all(|c| matches!(c, ' '..='\u{24f}' | '\u{2010}'..='\u{2027}'))
        && choice.font.lacking(text).next().is_none()
}

/// The shaper makes spaces itself, and hides joiners, direction marks and variation selectors.
fn needs_a_glyph(c: char) -> bool {
    let is_hidden = matches!(c, '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{e0000}'..='\u{e0fff}');
    !is_hidden && !c.is_whitespace()
}

/// Unicode's default: ⚡ is a colour picture, and ♥ is text unless a variation selector follows.
fn is_shown_as_emoji(grapheme: &str) -> bool {
    const OLDER_EMOJI: &str = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕";
    let is_emoji =
        |c: char| matches!(c, '\u{fe0f}' | '\u{20e3}' | '\u{1f000}'..='\u{1faff}') || OLDER_EMOJI.contains(c);
    !grapheme.is_ascii() && !grapheme.contains('\u{fe0e}') && grapheme.contains(is_emoji)
}
