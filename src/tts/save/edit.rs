//! Changes to a save as splices, so that all else keeps its bytes, and what is new is laid out like its neighbours.

use std::ops::Range;

use serde::Serialize;

use super::{Field, Save};
use crate::document::json::{Part, Span};

pub struct Edits<'a> {
    save: &'a Save,
    splices: Vec<(Range<usize>, String)>,
}

/// What the file puts before a value at some depth: a line break and an indent, or nothing.
#[derive(Clone, Copy)]
pub struct Layout<'a>(&'a str);

impl Layout<'_> {
    pub fn render(self, value: &impl Serialize) -> String {
        let written = match self.0 {
            "" => serde_json::to_string(value),
            indent => serde_json::to_string_pretty(value).map(|text| text.replace('\n', indent)),
        };
        written.expect("every key is text or a number")
    }

    pub fn member(self, name: &str, value: &impl Serialize) -> String {
        format!("\"{name}\":{}{}", if self.0.is_empty() { "" } else { " " }, self.render(value))
    }
}

impl<'a> Edits<'a> {
    pub fn new(save: &'a Save) -> Self {
        Self { save, splices: Vec::new() }
    }

    /// The layout of the line on which `at` lies, if that begins nearby.
    pub fn layout_at(&self, at: usize) -> Layout<'a> {
        const LONGEST_LEAD: usize = 600;
        let before = &self.save.bytes()[at.saturating_sub(LONGEST_LEAD)..at];
        let Some(newline) = before.iter().rposition(|byte| *byte == b'\n') else { return Layout("") };
        let indent = before[newline + 1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let start = newline - usize::from(before[..newline].ends_with(b"\r"));
        Layout(str::from_utf8(&before[start..newline + 1 + indent]).unwrap_or_default())
    }

    pub fn splice(&mut self, range: Range<usize>, text: String) {
        self.splices.push((range, text));
    }

    pub fn replace(&mut self, span: Span, value: &impl Serialize) {
        self.splice(span.start()..span.end(), self.layout_at(span.start()).render(value));
    }

    pub fn is_empty(&self) -> bool {
        self.splices.is_empty()
    }

    /// Sets a field of a card, a deck or a hand, adding it if it is absent.
    pub fn set(&mut self, item: usize, field: Field, value: &impl Serialize) {
        let item = &self.save.items[item];
        if let Some(span) = item.field(field) {
            return self.replace(span, value);
        }
        // Each is known by one of the last three.
        let neighbours = [Field::GMNotes, Field::Name, Field::CardID, Field::DeckIDs];
        let Some(before) = neighbours.into_iter().find_map(|field| item.field(field)) else { return };
        let layout = self.layout_at(before.start());
        self.splice(before.end()..before.end(), format!(",{}{}", layout.0, layout.member(field.name(), value)));
    }

    /// Sets a text field unless it holds `text` already. Tells whether it did.
    pub fn set_text(&mut self, item: usize, field: Field, text: &str) -> bool {
        let old = self.save.text(item, field);
        let differs = old != text && old.replace("\r\n", "\n") != text.replace("\r\n", "\n");
        if differs {
            self.set(item, field, &text);
        }
        differs
    }

    /// Takes parts out of a field that is an array or an object, and adds others at its end.
    pub fn change_parts(
        &mut self,
        (item, field): (usize, Field),
        goes: impl Fn(&Part) -> bool,
        added: impl FnOnce(Layout) -> Vec<String>,
    ) {
        let parts = self.save.parts(item, field);
        let (Some(whole), Some(last)) = (self.save.items[item].field(field), parts.last()) else { return };
        let layout = self.layout_at(last.whole.start());
        let added = added(layout);
        let Some(first_kept) = parts.iter().position(|part| !goes(part)) else {
            // A trailing comma goes with the parts.
            let inside = self.save.bytes()[..whole.end() - 1].trim_ascii_end().len();
            return self.splice(parts[0].whole.start()..inside, added.join(&format!(",{}", layout.0)));
        };
        if first_kept > 0 {
            self.splice(parts[0].whole.start()..parts[first_kept].whole.start(), String::new());
        }
        for pair in parts[first_kept..].windows(2).filter(|pair| goes(&pair[1])) {
            self.splice(pair[0].whole.end()..pair[1].whole.end(), String::new());
        }
        for text in added {
            self.splice(last.whole.end()..last.whole.end(), format!(",{}{text}", layout.0));
        }
    }

    /// The new file, unless nothing was changed. An edit inside something that was removed goes with it.
    pub fn apply(mut self) -> Option<Vec<u8>> {
        if self.is_empty() {
            return None;
        }
        self.splices.sort_by_key(|(range, _)| (range.start, !range.is_empty(), std::cmp::Reverse(range.end)));
        let old = self.save.bytes();
        let mut new = Vec::with_capacity(old.len() + self.splices.iter().map(|(_, text)| text.len()).sum::<usize>());
        let mut done = 0;
        for (range, text) in self.splices {
            if range.start >= done {
                new.extend_from_slice(&old[done..range.start]);
                new.extend_from_slice(text.as_bytes());
                done = range.end;
            }
        }
        new.extend_from_slice(&old[done..]);
        Some(new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Location;

    #[test]
    fn any_parts_can_go_and_others_come() {
        let text = "{\"Name\": \"Card\", \"Tags\": [\r\n  0,\r\n  1,\r\n  2\r\n]}";
        let save = Save::parse(&Location::disk("a.json"), text.into()).unwrap();
        for gone in 0..8 {
            let goes = |number: u8| gone >> number & 1 == 1;
            let mut edits = Edits::new(&save);
            let part_goes = |part: &Part| goes(part.value.of(save.bytes())[0] - b'0');
            edits.change_parts((0, Field::Tags), part_goes, |_| vec!["9".into()]);
            let kept: String =
                (0..3).filter(|number| !goes(*number)).map(|number| format!("  {number},\r\n")).collect();
            let expected = format!("{{\"Name\": \"Card\", \"Tags\": [\r\n{kept}  9\r\n]}}");
            assert_eq!(String::from_utf8(edits.apply().unwrap()).unwrap(), expected);
        }
    }
}
