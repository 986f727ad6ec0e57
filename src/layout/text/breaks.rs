//! Where a line may break: by Unicode's rules, but never inside a figure such as +1/+1, and between the words of
//! scripts that have no spaces.

use icu_segmenter::LineSegmenter;
use unicode_script::{Script, UnicodeScript};

use super::collect::ICON;

/// A letter of the same length in bytes, so that an icon wraps like a word.
const ICON_AS_LETTER: &str = "\u{2c65}";
const SIGNS: [char; 5] = ['+', '-', '−', '–', '±'];

/// The bytes before which a new line may start, in order.
pub fn opportunities(text: &str) -> Vec<usize> {
    let lettered = if text.contains(ICON) { &text.replace(ICON, ICON_AS_LETTER) } else { text };
    let by_rule = unicode_linebreak::linebreaks(lettered).map(|(at, _)| at);
    let mut breaks: Vec<usize> = by_rule.filter(|at| !splits_a_figure(text.split_at(*at))).collect();
    if text.contains(is_unspaced) {
        // The dictionary cuts up the loanwords that cards are full of, and the model errs elsewhere. Both must agree.
        let listed: Vec<usize> = LineSegmenter::new_dictionary(Default::default()).segment_str(lettered).collect();
        let modelled = LineSegmenter::new_lstm(Default::default()).segment_str(lettered);
        let agreed = modelled.filter(|at| listed.binary_search(at).is_ok());
        breaks.extend(agreed.filter(|at| parts_unspaced_words(text.split_at(*at))));
        breaks.sort_unstable();
    }
    breaks
}

fn splits_a_figure((before, after): (&str, &str)) -> bool {
    if let Some(left) = before.strip_suffix('/') {
        return match after.strip_prefix(SIGNS) {
            Some(unsigned) => is_figure(unsigned.chars()),
            None => is_figure(left.chars().rev()) && is_figure(after.chars()),
        };
    }
    // The sign of -X, and not the hyphen of "type-A" or the dash of "2–3".
    before.strip_suffix(SIGNS).is_some_and(|left| {
        let starts_a_word = left.is_empty() || left.ends_with([' ', '/', '(', '[']);
        starts_a_word && is_figure(after.chars())
    })
}

/// Whether these characters begin with a number or what stands for one: a symbol, an icon or a lone letter.
fn is_figure(mut characters: impl Iterator<Item = char>) -> bool {
    let is_letter = |c: char| c.is_uppercase() || c.is_lowercase();
    match characters.next() {
        Some(first) if is_letter(first) => !characters.next().is_some_and(is_letter),
        first => first.is_some_and(|c| c.is_numeric() || c == ICON || "*?%★☆∞".contains(c)),
    }
}

fn is_unspaced(c: char) -> bool {
    c >= '\u{e00}' && matches!(c.script(), Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar)
}

/// A mark that repeats or shortens a word stays with it.
fn parts_unspaced_words((before, after): (&str, &str)) -> bool {
    let starts_a_word = |c: char| is_unspaced(c) && c.is_alphabetic() && !"ๆฯໆຯៗ".contains(c);
    before.ends_with(is_unspaced) && after.starts_with(starts_a_word)
}
