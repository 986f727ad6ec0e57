//! The game's `[replace]`: what is typed in cells, and what it stands for.

use std::borrow::Cow;
use std::ops::Range;

use unicode_script::{Script, UnicodeScript};

use super::icon_at;

#[derive(Clone, Debug)]
pub struct Shorthand {
    pub typed: String,
    pub meant: String,
    /// Unless the game says which it means, it is replaced inside words too, with a warning.
    pub whole_word: Option<bool>,
}

/// Replaces in one pass, so that what shorthand means is never replaced again.
pub fn expand<'a>(text: &'a str, replace: &[Shorthand]) -> Cow<'a, str> {
    let (mut expanded, mut done) = (String::new(), 0);
    for (range, shorthand) in find(text, replace) {
        expanded += &text[done..range.start];
        expanded += &shorthand.meant;
        done = range.end;
    }
    if done == 0 { text.into() } else { (expanded + &text[done..]).into() }
}

/// A word that lost some of its letters, probably by mistake, and the shorthand that took them.
///
/// A word that is all shorthand, such as the cost `WWU`, is not cut.
pub fn cut_word<'a>(text: &'a str, replace: &'a [Shorthand]) -> Option<(&'a str, &'a Shorthand)> {
    let found = find(text, replace);
    let (range, by) = found.iter().enumerate().find_map(|(index, (range, by))| {
        let follows_another = index > 0 && found[index - 1].0.end == range.start;
        let leads_another = found.get(index + 1).is_some_and(|(next, _)| next.start == range.end);
        let cuts = !follows_another && is_in_word(text, range.start) || !leads_another && is_in_word(text, range.end);
        (cuts && by.whole_word.is_none()).then_some((range, *by))
    })?;
    let is_edge = |at: &usize| text.is_char_boundary(*at) && !is_in_word(text, *at);
    Some((&text[(0..=range.start).rfind(is_edge)?..(range.end..).find(is_edge)?], by))
}

/// From left to right, and the longest where several begin at one place.
fn find<'a>(text: &str, replace: &'a [Shorthand]) -> Vec<(Range<usize>, &'a Shorthand)> {
    let used: Vec<_> = replace.iter().filter(|each| !each.typed.is_empty() && text.contains(&each.typed)).collect();
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next().filter(|_| !used.is_empty()) {
        let is_here = |each: &&&Shorthand| {
            let is_whole = || !is_in_word(text, at) && !is_in_word(text, at + each.typed.len());
            text[at..].starts_with(&each.typed) && (each.whole_word != Some(true) || is_whole())
        };
        let longest = used.iter().filter(is_here).max_by_key(|each| each.typed.len());
        found.extend(longest.map(|each| (at..at + each.typed.len(), *each)));
        // An icon's name is not shorthand: with fire = "{fire}", a typed {fire} stays as it is.
        let kept = || icon_at(&text[at..]).map_or(first.len_utf8(), |name| name.len() + 2);
        at += longest.map_or_else(kept, |each| each.typed.len());
    }
    found
}

/// Whether byte `at` lies between two letters or two digits. `2ATK` is a number and a word.
pub(super) fn is_in_word(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) else { return false };
    let follows_a_line_break = before.ends_with("\\n") || before.ends_with("%n");
    is_letter(last) && is_letter(next) && !follows_a_line_break || last.is_numeric() && next.is_numeric()
}

/// Of a script whose words can be told by the spaces round them.
fn is_letter(c: char) -> bool {
    use Script::{Han, Hangul, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
    let is_accent = matches!(c, '\u{300}'..='\u{36f}');
    (c.is_alphabetic() || is_accent)
        && !matches!(c.script(), Han | Hangul | Hiragana | Katakana | Khmer | Lao | Myanmar | Thai | Script::Common)
}
