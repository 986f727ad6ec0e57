//! A JSON scanner that gives places instead of values, so that an edit can keep every byte that it does not change.
//!
//! Like Tabletop Simulator it allows comments, trailing commas, `NaN`, and line breaks inside strings.

use std::borrow::Cow;
use std::ops::Range;

pub const DEEPEST: usize = 128;

/// A range of bytes. Saves and tables are too small to overflow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn of(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start()..self.end()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Truncated,
    Expected(&'static str),
    TooDeep,
    /// For a caller that counts what it keeps.
    TooMany,
}

pub type Parsed<T> = Result<T, Fault>;

/// An item of an array, whose `name` is empty, or a member of an object.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub name: &'a [u8],
    /// With its name.
    pub whole: Span,
    pub value: Span,
}

pub struct Scanner<'a> {
    bytes: &'a [u8],
    pub at: usize,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at, depth: 0 }
    }

    /// Moves to the next byte that means something, and gives it.
    #[inline]
    pub fn peek(&mut self) -> Parsed<u8> {
        match self.bytes.get(self.at) {
            Some(&byte @ (b'!'..=b'.' | b'0'..=b'~')) => Ok(byte),
            _ => self.pass_space(),
        }
    }

    fn pass_space(&mut self) -> Parsed<u8> {
        loop {
            match self.bytes[self.at..] {
                [] => return Err(Fault::Truncated),
                [b' ' | b'\t' | b'\n' | b'\r' | 0x0c, ref rest @ ..] => self.at += 1 + indent(rest),
                [b'/', b'/', ..] => self.pass_comment(b"\n"),
                [b'/', b'*', ..] => self.pass_comment(b"*/"),
                [0x0b | 0x80.., ..] if let Some(space) = self.unusual_space() => self.at += space.len_utf8(),
                [byte, ..] => return Ok(byte),
            }
        }
    }

    /// Pasted text is often indented with no-break spaces.
    fn unusual_space(&self) -> Option<char> {
        let next = &self.bytes[self.at..self.bytes.len().min(self.at + 3)];
        next.utf8_chunks().next()?.valid().chars().next().filter(|letter| letter.is_whitespace())
    }

    fn pass_comment(&mut self, end: &[u8]) {
        let found = self.bytes[self.at + 2..].windows(end.len()).position(|window| window == end);
        self.at = found.map_or(self.bytes.len(), |length| self.at + 2 + length + end.len());
    }

    /// Reads one value. If it is an array or an object, `each` must read each of its values, and is told the value's
    /// name and where that starts.
    pub fn value<E: From<Fault>>(
        &mut self,
        mut each: impl FnMut(&mut Self, &'a [u8], usize) -> Result<(), E>,
    ) -> Result<Span, E> {
        let (first, start) = (self.peek()?, self.at);
        match first {
            b'"' => self.string().map(drop)?,
            b'[' => self.container(b']', |scanner| each(scanner, b"", scanner.at))?,
            b'{' => self.container(b'}', |scanner| {
                let (start, name) = (scanner.at, scanner.string()?);
                if scanner.peek()? != b':' {
                    return Err(Fault::Expected("a colon").into());
                }
                scanner.at += 1;
                each(scanner, name, start)
            })?,
            _ => self.word()?,
        }
        Ok(Span::new(start..self.at))
    }

    pub fn skip(&mut self) -> Parsed<Span> {
        self.value(|scanner, _, _| scanner.skip().map(drop))
    }

    fn container<E: From<Fault>>(
        &mut self,
        close: u8,
        mut part: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.depth == DEEPEST {
            return Err(Fault::TooDeep.into());
        }
        self.depth += 1;
        self.at += 1;
        while self.peek()? != close {
            part(self)?;
            match self.peek()? {
                b',' => self.at += 1,
                byte if byte == close => {}
                _ => return Err(Fault::Expected("a comma or a closing bracket").into()),
            }
        }
        self.depth -= 1;
        self.at += 1;
        Ok(())
    }

    /// What is between the quotes, with its escapes.
    fn string(&mut self) -> Parsed<&'a [u8]> {
        if self.bytes.get(self.at) != Some(&b'"') {
            return Err(Fault::Expected("a key in straight double quotes"));
        }
        let (start, mut at) = (self.at + 1, self.at + 1);
        while let Some(&byte) = self.bytes.get(at) {
            if byte == b'"' {
                self.at = at + 1;
                return Ok(&self.bytes[start..at]);
            }
            at += if byte == b'\\' { 2 } else { 1 };
        }
        Err(Fault::Truncated)
    }

    fn word(&mut self) -> Parsed<()> {
        let rest = &self.bytes[self.at..];
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
        let length = rest.iter().position(|byte| !is_part(byte));
        let word = &rest[..length.unwrap_or(rest.len())];
        let is_number = || str::from_utf8(word).is_ok_and(|word| word.parse::<f64>().is_ok());
        if matches!(word, b"true" | b"false" | b"null") || is_number() {
            self.at += word.len();
            return Ok(());
        }
        let is_cut = length.is_none() && self.depth > 0;
        Err(if is_cut { Fault::Truncated } else { Fault::Expected("a number or text in straight double quotes") })
    }
}

/// Up to 16 of the spaces that `text` begins with, counted at once, since they are most of a save.
fn indent(text: &[u8]) -> usize {
    let others = text.first_chunk().map(|start| u128::from_le_bytes(*start) ^ u128::from_le_bytes([b' '; 16]));
    others.map_or(0, |others| others.trailing_zeros() as usize / 8)
}

/// The parts of an array or an object that has been read once already. Any other value has none.
pub fn parts(bytes: &[u8], span: Span) -> Vec<Part<'_>> {
    parts_among(bytes, span, |_| None)
}

/// The same, where `known` may give the object that starts at a place, which is then not read again.
pub fn parts_among(bytes: &[u8], span: Span, known: impl Fn(usize) -> Option<Span>) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let _ = Scanner::new(&bytes[..span.end()], span.start()).value(|scanner, name, start| {
        let object = if scanner.peek()? == b'{' { known(scanner.at) } else { None };
        let value = object.map_or_else(|| scanner.skip(), Ok)?;
        scanner.at = value.end();
        parts.push(Part { name, whole: Span::new(start..value.end()), value });
        Parsed::Ok(())
    });
    parts
}

/// The value under `name` in an object that has been read once already.
pub fn member(bytes: &[u8], object: Span, name: &str) -> Option<Span> {
    parts(bytes, object).into_iter().find(|part| part.name == name.as_bytes()).map(|part| part.value)
}

/// The text of a string, or a number as it is written. Anything else is empty.
pub fn text(value: &[u8]) -> Cow<'_, str> {
    let decoded = |bytes| encoding_rs::UTF_8.decode_without_bom_handling(bytes).0;
    match value {
        [b'"', inner @ .., b'"'] if inner.contains(&b'\\') => unescaped(&decoded(inner)).into(),
        [b'"', inner @ .., b'"'] => decoded(inner),
        [b'0'..=b'9' | b'-', ..] => decoded(value),
        _ => "".into(),
    }
}

/// A whole number that is not negative, however it is written.
pub fn count(value: &[u8]) -> Option<u32> {
    let number: f64 = text(value).trim().parse().ok()?;
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number)).then_some(number as u32)
}

fn unescaped(mut rest: &str) -> String {
    // The escapes are UTF-16, and one half of a pair may stand alone.
    let mut units: Vec<u16> = Vec::with_capacity(rest.len());
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let code = after.get(1..5).and_then(|digits| u16::from_str_radix(digits, 16).ok());
        let (unit, length) = match (after.bytes().next(), code) {
            (Some(b'u'), Some(code)) => (code, 5),
            (Some(b'n'), _) => (0x0a, 1),
            (Some(b'r'), _) => (0x0d, 1),
            (Some(b't'), _) => (0x09, 1),
            (Some(b'b'), _) => (0x08, 1),
            (Some(b'f'), _) => (0x0c, 1),
            (Some(byte @ (b'"' | b'\\' | b'/' | b'\'')), _) => (byte.into(), 1),
            _ => (b'\\'.into(), 0),
        };
        units.push(unit);
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_read_as_any_json_reader_reads_them() {
        let written = r#""a\"\\\/\n\t\u00e9\ud83d\ude00 é""#;
        assert_eq!(text(written.as_bytes()), serde_json::from_str::<String>(written).unwrap());
        assert_eq!(text(br#""\ud83d C:\d""#), "\u{fffd} C:\\d");
    }

    #[test]
    fn what_people_type_into_saves_is_allowed() {
        let bytes = b"{ // mine\n \"a\": [1.5E-07, NaN, ], /* x */ \"b\": \"two\nlines\", }";
        let whole = Scanner::new(bytes, 0).skip().unwrap();
        let found: Vec<_> = parts(bytes, whole).iter().map(|part| (part.name, part.value.of(bytes))).collect();
        assert_eq!(found, [(&b"a"[..], &b"[1.5E-07, NaN, ]"[..]), (b"b", b"\"two\nlines\"")]);
    }

    #[test]
    fn every_cut_is_seen_as_one() {
        let bytes = br#"{"a": [true, -1.5e3, "x\"y"], "b": {"c": null}}"#;
        for length in 0..bytes.len() {
            assert_eq!(Scanner::new(&bytes[..length], 0).skip(), Err(Fault::Truncated), "{length}");
        }
    }
}
