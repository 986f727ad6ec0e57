//! Bullets and numbers, and the indent that their lines hang from.

use std::ops::Range;

use super::shape::{Role, Shaped};
use super::style::Style;
use crate::markup::Inline;

/// From a marker to its text, in ems.
const GAP: f64 = 0.4;
const BULLETS: [char; 12] = ['•', '◦', '‣', '▪', '●', '○', '■', '◆', '▸', '►', '·', '–'];

/// Turns a `-` or a `*` that begins a line into a bullet, and puts a space after any that lacks one.
pub fn set_bullets(inlines: &mut [Inline]) {
    for line in inlines.split_mut(|inline| *inline == Inline::Break) {
        let Some(Inline::Text { text, .. }) = line.first_mut() else { continue };
        let at = text.len() - text.trim_start().len();
        match text[at..].strip_prefix('•') {
            Some(rest) if rest.starts_with(char::is_alphanumeric) => text.insert(at + '•'.len_utf8(), ' '),
            _ if text[at..].starts_with("- ") || text[at..].starts_with("* ") => text.replace_range(at..=at, "•"),
            _ => {}
        }
    }
}

/// Lines up the text of the items that follow one another, and has their later lines begin there too.
pub fn hang(lines: &mut [Shaped], style: &Style) {
    let mut items: Vec<_> = lines.iter_mut().map(|line| (marker(line), line)).collect();
    let start = |marker: &Option<Range<usize>>| marker.as_ref().map(|marker| marker.start);
    for list in items.chunk_by_mut(|(one, _), (next, _)| start(one) == start(next)) {
        let reach = |line: &Shaped, end: usize| line.clusters[..end].iter().map(|cluster| cluster.advance).sum::<f64>();
        let ends = list.iter().filter_map(|(marker, line)| Some(reach(line, marker.as_ref()?.end)));
        let Some(widest) = ends.reduce(f64::max) else { continue };
        // A few spaces before a marker nest its list, by more than their own width.
        let nesting = list[0].0.as_ref().map_or(0.0, |marker| reach(list[0].1, marker.start));
        for (marker, line) in list {
            let Some(Range { start, end }) = *marker else { continue };
            line.indent = widest + nesting + GAP * style.size;
            line.clusters[..start].iter_mut().for_each(|space| space.advance *= 2.0);
            line.clusters[end].advance = line.indent - reach(line, end);
            // Neither stretched nor broken at.
            line.clusters[..=end].iter_mut().for_each(|cluster| cluster.role = Role::Ink);
            line.clusters[..=end + 1].iter_mut().for_each(|cluster| cluster.may_break_before = false);
        }
    }
}

/// The clusters of the bullet or the number that a line begins with. A space and some text follow them.
fn marker(line: &Shaped) -> Option<Range<usize>> {
    let start = line.clusters.iter().position(|cluster| cluster.role != Role::Space)?;
    let end = start + line.clusters[start..].iter().take(6).position(|cluster| cluster.role == Role::Space)?;
    line.clusters.get(end + 1)?;
    let typed = line.text.get(line.clusters[start].text.start..line.clusters[end].text.start)?;
    let is_number = |text: &str| (1..=2).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter = |text: &str| text.len() == 1 && text.starts_with(|c: char| c.is_ascii_lowercase());
    let counted = typed.strip_suffix(')').map(|text| text.trim_start_matches('('));
    let is_marker = typed.strip_prefix(BULLETS) == Some("")
        || typed.strip_suffix('.').is_some_and(is_number)
        || counted.is_some_and(|text| is_number(text) || is_letter(text));
    is_marker.then_some(start..end)
}
