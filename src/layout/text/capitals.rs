//! Capital letters as each script writes them. Unicode's own mapping is right for all but Greek and Turkish.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use crate::language::Language;
use crate::template::Case;

const ACUTE: char = '\u{301}';
const DIAERESIS: char = '\u{308}';
/// Acute, grave and circumflex.
const ACCENTS: [char; 3] = [ACUTE, '\u{300}', '\u{342}'];
const BREATHINGS: [char; 2] = ['\u{313}', '\u{314}'];

/// Changes the case of i alone, for the languages in which its dot tells two letters apart.
pub fn with_local_i<'a>(text: &'a str, case: Case, language: Option<&Language>) -> Cow<'a, str> {
    match (case, language.map(Language::base)) {
        (Case::Upper, Some("tr" | "az")) => text.replace('i', "İ").into(),
        (Case::Lower, Some("tr" | "az")) => text.replace('I', "ı").replace('İ', "i").into(),
        _ => text.into(),
    }
}

pub fn upper(text: &str) -> String {
    let mut capitals = String::with_capacity(text.len());
    for_each_capital(text, 0..text.len(), |_, capital| capitals.push(capital));
    capitals
}

/// Gives the capitals of `text[range]`, each with the byte of the character that it comes from.
pub fn for_each_capital(text: &str, range: Range<usize>, mut emit: impl FnMut(usize, char)) {
    let mut accented_before = None;
    for (offset, letter) in text[range.clone()].grapheme_indices(true) {
        let at = range.start + offset;
        if !letter.starts_with(|c: char| !c.is_ascii() && c.is_alphabetic() && c.script() == Script::Greek) {
            letter.char_indices().for_each(|(byte, c)| c.to_uppercase().for_each(|capital| emit(at + byte, capital)));
            accented_before = None;
            continue;
        }
        // Greek capitals have no accents, but for two cases in which the word would be misread.
        let mut parts: Vec<char> = letter.nfd().flat_map(char::to_uppercase).collect();
        let is_accented = parts.iter().any(|part| ACCENTS.contains(part));
        parts.retain(|part| !ACCENTS.contains(part) && !BREATHINGS.contains(part));
        let is_in_word = |c: char| c.is_alphabetic() || is_combining_mark(c);
        let is_alone = !text[..at].ends_with(is_in_word) && !text[at + letter.len()..].starts_with(is_in_word);
        match (accented_before, &parts[..]) {
            // Ή is "or", and Η is "the".
            (_, ['Η']) if is_accented && is_alone => parts.push(ACUTE),
            // The accent of τσάι showed that its vowels are sounded apart: ΤΣΑΪ.
            (Some('Α' | 'Ε' | 'Ο' | 'Υ'), ['Ι']) | (Some('Α' | 'Ε' | 'Η' | 'Ο'), ['Υ']) => {
                parts.push(DIAERESIS)
            }
            _ => {}
        }
        accented_before = parts.first().copied().filter(|_| is_accented);
        parts.into_iter().nfc().for_each(|capital| emit(at, capital));
    }
}
