//! Styles keywords wherever they stand as whole words.

use std::ops::Range;

use super::shorthand::is_in_word;
use super::{Inline, Look};

/// A word or a phrase, and its look.
pub type Keyword = (String, Look);

/// For a text that is not on a card, where no template says how a keyword looks.
pub fn embolden_keywords(inlines: Vec<Inline>, keywords: &[Keyword]) -> Vec<Inline> {
    let bold = |(word, look): &Keyword| (word.clone(), Look { bold: true, ..*look });
    style_keywords(inlines, &keywords.iter().map(bold).collect::<Vec<_>>())
}

/// Where two overlap, the one that begins first wins, then the longer, and then the earlier in `keywords`.
pub fn style_keywords(inlines: Vec<Inline>, keywords: &[Keyword]) -> Vec<Inline> {
    let whole: String = inlines.iter().map(Inline::text).collect();
    let mut found: Vec<(Range<usize>, Look)> = Vec::new();
    for (word, look) in keywords.iter().filter(|(word, _)| !word.is_empty()) {
        let places = whole.match_indices(word.as_str()).map(|(at, _)| at..at + word.len());
        let alone = places.filter(|place| !is_in_word(&whole, place.start) && !is_in_word(&whole, place.end));
        found.extend(alone.map(|place| (place, Look { is_keyword: true, ..*look })));
    }
    if found.is_empty() {
        return inlines;
    }
    found.sort_by_key(|(place, _)| (place.start, std::cmp::Reverse(place.end)));
    found.dedup_by(|next, kept| next.0.start < kept.0.end);
    let (mut styled, mut at, mut found) = (Vec::new(), 0, found.into_iter().peekable());
    for inline in inlines {
        let end = at + inline.text().len();
        let Inline::Text { look, .. } = inline else {
            styled.push(inline);
            at = end;
            continue;
        };
        while at < end {
            while found.next_if(|(place, _)| place.end <= at).is_some() {}
            let (until, look) = match found.peek() {
                Some((place, own)) if place.start <= at => (place.end.min(end), look.and(*own)),
                next => (next.map_or(end, |(place, _)| place.start.min(end)), look),
            };
            styled.push(Inline::Text { text: whole[at..until].to_owned(), look });
            at = until;
        }
    }
    styled
}
