//! Cuts a stream of lines into records, holding one at a time.

use std::ops::Range;

use super::header::{Header, Key};
use crate::game::notation::{clean, range_in};

/// In bytes, with its comments and line ends.
const LONGEST_RECORD: usize = 10_000_000;

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Counting from 1 in its file.
    pub number: usize,
    /// The first line that there was no room for.
    pub cut_at: Option<usize>,
    size: usize,
    text: String,
    /// Blank lines and comments are left out.
    lines: Vec<KeptLine>,
}

/// A [`Line`] as ranges of its record's text.
#[derive(Clone, Debug)]
struct KeptLine {
    number: usize,
    typed: Range<usize>,
    clean: Range<usize>,
    /// The name, the player and the value, as ranges of the cleaned line.
    header: Option<(Key, [Range<usize>; 3])>,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub typed: &'a str,
    pub clean: &'a str,
    pub header: Option<Header<'a>>,
}

impl Record {
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.lines.iter().map(|line| {
            let clean = &self.text[line.clean.clone()];
            let part = |range: &Range<usize>| &clean[range.clone()];
            let header = line.header.as_ref().map(|(key, [name, player, value])| Header {
                key: *key,
                name: part(name),
                player: part(player),
                value: part(value),
            });
            Line { number: line.number, typed: &self.text[line.typed.clone()], clean, header }
        })
    }

    pub fn contains(&self, mark: char) -> bool {
        self.text.contains(mark)
    }

    fn push(&mut self, number: usize, typed: &str, clean: &str, header: Option<Header>) {
        self.size += typed.len() + 1;
        if self.size > LONGEST_RECORD {
            self.cut_at.get_or_insert(number);
        }
        if self.cut_at.is_some() || clean.is_empty() {
            return;
        }
        let mut keep = |part: &str| {
            self.text.push_str(part);
            self.text.len() - part.len()..self.text.len()
        };
        let typed_range = keep(typed);
        let clean_range = if clean == typed { typed_range.clone() } else { keep(clean) };
        // An empty part may be no slice of the line.
        let range = |part: &str| if part.is_empty() { clean.len()..clean.len() } else { range_in(clean, part) };
        let header = header.map(|header| (header.key, [range(header.name), range(header.player), range(header.value)]));
        self.lines.push(KeptLine { number, typed: typed_range, clean: clean_range, header });
    }
}

#[derive(Default)]
pub struct Splitter {
    record: Record,
    lines_read: usize,
}

impl Splitter {
    /// Takes the next line. If it begins a record, the one before goes to `each`.
    pub fn push(&mut self, typed: &str, each: &mut impl FnMut(&Record)) {
        self.lines_read += 1;
        let line = clean(typed);
        let header = Header::of(&line);
        match header.map(|header| header.key) {
            None if line.is_empty() && self.record.lines.is_empty() => return,
            Some(Key::Remark) if self.record.lines.is_empty() => return,
            Some(Key::Game) if !self.record.lines.is_empty() => self.finish(each),
            _ => {}
        }
        self.record.push(self.lines_read, typed, &line, header);
    }

    /// Passes on the record so far, which is empty if the text held none.
    pub fn finish(&mut self, each: &mut impl FnMut(&Record)) {
        self.record.number += 1;
        each(&self.record);
        self.record.text.clear();
        self.record.lines.clear();
        (self.record.size, self.record.cut_at) = (0, None);
    }
}
