//! Where a word may be divided. The word is shaped whole, so that it keeps its kerning wherever it is not.

use hypher::Lang;

use crate::language::Language;

const SHORTEST_WORD: usize = 6;
const LONGEST_WORD: usize = 100;

#[derive(Clone, Copy)]
pub struct Hyphenation {
    language: Lang,
    /// Titles and the last word of a paragraph stay whole.
    is_sparing: bool,
}

impl Hyphenation {
    /// `None` for a language that has no patterns, or divides words without a hyphen. English is the default.
    pub fn new(language: Option<&Language>, is_sparing: bool) -> Option<Self> {
        let language = Lang::from_iso(language.map_or("en", Language::base).as_bytes().try_into().ok()?)?;
        language.hyphenation_character().map(|_| Self { language, is_sparing })
    }

    /// The bytes of `text` that a hyphen may come before, in order. A word that has one already is left alone.
    pub fn points(self, text: &str) -> Vec<usize> {
        /// So long a word may not fit even on a line of its own.
        const LONG_WORD: usize = 14;
        const FEWEST_WORDS: usize = 4;
        let mut points = Vec::new();
        if self.is_sparing && text.split_whitespace().nth(FEWEST_WORDS - 1).is_none() {
            return points;
        }
        let (left, right) = self.language.bounds();
        let mut end = 0;
        for part in text.split_inclusive(|c: char| !c.is_alphabetic() && c != '-') {
            let (mut at, word) = (end, part.trim_end_matches(|c: char| !c.is_alphabetic() && c != '-'));
            end += part.len();
            let letters = word.chars().count();
            let is_spared = self.is_sparing && letters < LONG_WORD && !text[end..].contains(char::is_alphanumeric);
            if !(SHORTEST_WORD..=LONGEST_WORD).contains(&letters) || word.contains('-') || is_spared {
                continue;
            }
            for syllable in hypher::hyphenate_bounded(word, self.language, left.max(3), right.max(3)) {
                points.extend((at > end - part.len()).then_some(at));
                at += syllable.len();
            }
        }
        points
    }
}
