//! CSV and its kin. The `csv` crate is not used here: it lets an unclosed quote swallow the rest of a file in silence.

use std::borrow::Cow;

use super::grid::{Budget, Kind, MOST_COLUMNS, RawRow, Worksheet, too_many_columns};
use super::{Fallible, Findings, at_line, vocabulary};
use crate::diagnostic::Diagnostic;

/// In order of preference: a tab is seldom anything else, and a comma often is.
const SEPARATORS: [(u8, &str); 4] = [(b'\t', "tab"), (b';', "semicolon"), (b',', "comma"), (b'|', "pipe")];
/// Splits nothing, for a table of one column.
const NO_SEPARATOR: u8 = b'\n';
const SAMPLE_ROWS: usize = 40;
const SAMPLE_BYTES: usize = 64 << 10;

pub fn read(text: &str, findings: &mut Findings, budget: &mut Budget) -> Fallible<Worksheet> {
    let start: String = text.trim_start().chars().take(14).collect::<String>().to_lowercase();
    if start.starts_with("<!doctype") || start.starts_with("<html") || start.starts_with("<?xml") {
        let fault = Diagnostic::error("this is a web page or an XML file, not a card table");
        return Err(fault.hint("download or export the cards as CSV, xlsx or ods"));
    }
    let (declared, text) = excel_declaration(text);
    let named = findings.chosen.separator.as_deref().map(named_separator).transpose()?;
    let separator = named.or(declared).unwrap_or_else(|| guess_separator(text));
    if let Some((_, name)) = SEPARATORS.iter().find(|(byte, _)| *byte == separator && separator != b',')
        && named.is_none()
    {
        findings.separator = Some(name);
    }
    let mut sheet = Worksheet { kind: Kind::Delimited, ..Worksheet::default() };
    let mut reader = Reader { rest: text, separator, row: 0 };
    let mut fields = Vec::new();
    while reader.next_row(&mut fields)? {
        if fields.iter().all(|field| field.is_empty()) {
            continue;
        }
        let mut cells = Vec::with_capacity(fields.len());
        for (column, field) in fields.iter().enumerate() {
            budget.place(&mut cells, column, field)?;
        }
        // The empty cells at the end of a header show that longer rows are meant.
        if sheet.rows.len() < SAMPLE_ROWS {
            cells.resize(fields.len(), String::new());
        }
        cells.shrink_to_fit();
        sheet.push(RawRow::new(reader.row, cells))?;
    }
    Ok(sheet)
}

/// Splits off a first line such as `sep=;`.
fn excel_declaration(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_end_matches('\r').trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => (Some(*separator), rest),
        _ => (None, text),
    }
}

fn named_separator(name: &str) -> Fallible<u8> {
    let known = SEPARATORS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(byte, _)| *byte);
    match (known, name.as_bytes()) {
        (Some(byte), _) => Ok(byte),
        (_, b"\\t") => Ok(b'\t'),
        (_, b"none") => Ok(NO_SEPARATOR),
        (_, &[byte]) if !matches!(byte, b'"' | b'\r') => Ok(byte),
        _ => Err(Diagnostic::error(format!("\"{name}\" cannot be a separator"))
            .hint("write comma, semicolon, tab, pipe, none or one ASCII character")),
    }
}

/// The separator that lays bare the most known headings, and then the most rows of equal length.
fn guess_separator(text: &str) -> u8 {
    let text = text.trim_start_matches(['\r', '\n']);
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let is_lone_heading = sample.lines().next().is_some_and(|line| vocabulary::meaning(line).is_some());
    let score = |separator: u8| {
        let mut reader = Reader { rest: sample, separator, row: 0 };
        let (mut fields, mut widths, mut known) = (Vec::new(), Vec::new(), 0);
        while widths.len() < SAMPLE_ROWS && reader.next_row(&mut fields).unwrap_or(false) {
            if fields.len() > 1 && known < 2 {
                known = known.max(fields.iter().filter(|field| vocabulary::meaning(field).is_some()).count());
            }
            widths.extend(fields.iter().any(|field| !field.trim().is_empty()).then_some(fields.len()));
        }
        let split = || widths.iter().filter(|&&width| width > 1);
        let alike = split().map(|width| split().filter(|other| *other == width).count()).max()?;
        let is_likely = known > usize::from(is_lone_heading) || !is_lone_heading && split().count() * 2 > widths.len();
        is_likely.then_some((known.min(2), alike * 100 / widths.len()))
    };
    let present = SEPARATORS.iter().rev().map(|(byte, _)| *byte).filter(|byte| sample.as_bytes().contains(byte));
    let scored = present.filter_map(|separator| Some((score(separator)?, separator)));
    scored.max_by_key(|(score, _)| *score).map_or(NO_SEPARATOR, |(_, separator)| separator)
}

struct Reader<'a> {
    rest: &'a str,
    /// ASCII, so that text can be cut at it.
    separator: u8,
    row: usize,
}

impl<'a> Reader<'a> {
    /// Fills `fields` with the next row's, and tells whether there was one.
    fn next_row(&mut self, fields: &mut Vec<Cow<'a, str>>) -> Fallible<bool> {
        fields.clear();
        if self.rest.is_empty() {
            return Ok(false);
        }
        self.row += 1;
        loop {
            if fields.len() >= MOST_COLUMNS {
                return Err(too_many_columns().at(at_line(self.row)));
            }
            fields.push(self.field()?);
            let (length, ends_row) = match self.rest.as_bytes() {
                [] => (0, true),
                [b'\r', b'\r', b'\n', ..] => (3, true),
                [b'\r', b'\n', ..] => (2, true),
                [b'\r' | b'\n', ..] => (1, true),
                _ => (1, false),
            };
            self.rest = &self.rest[length..];
            if ends_row {
                return Ok(true);
            }
        }
    }

    fn ends_field(&self, byte: u8) -> bool {
        byte == self.separator || byte == b'\n' || byte == b'\r'
    }

    fn without_padding(&self, text: &'a str) -> &'a str {
        if self.separator == b' ' { text } else { text.trim_start_matches(' ') }
    }

    fn field(&mut self) -> Fallible<Cow<'a, str>> {
        self.rest = self.without_padding(self.rest);
        if self.rest.starts_with('"') {
            return self.quoted_field();
        }
        let end = self.rest.bytes().position(|byte| self.ends_field(byte)).unwrap_or(self.rest.len());
        let field;
        (field, self.rest) = self.rest.split_at(end);
        Ok(field.into())
    }

    fn quoted_field(&mut self) -> Fallible<Cow<'a, str>> {
        let inside = &self.rest[1..];
        let mut end = 0;
        loop {
            end += inside[end..].find('"').ok_or_else(|| self.unclosed())?;
            if !inside[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        let (field, after) = (&inside[..end], self.without_padding(&inside[end + 1..]));
        if after.bytes().next().is_none_or(|byte| self.ends_field(byte)) {
            self.rest = after;
            return Ok(if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() });
        }
        if field.contains(['\n', '\r']) { Err(self.unclosed()) } else { Ok(self.field_with_bare_quotes()) }
    }

    /// A field such as `"Run," he said`, whose quotes were typed and not doubled. It ends where they are in pairs.
    fn field_with_bare_quotes(&mut self) -> Cow<'a, str> {
        let mut is_open = false;
        let end = self.rest.bytes().position(|byte| {
            is_open ^= byte == b'"';
            self.ends_field(byte) && !(is_open && byte == self.separator && byte != NO_SEPARATOR)
        });
        let field;
        (field, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let unwrapped = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
        unwrapped.map_or(field.into(), |field| field.replace("\\\"", "\"").into())
    }

    fn unclosed(&self) -> Diagnostic {
        let start: String = self.rest.chars().take_while(|c| !c.is_control()).take(30).collect();
        Diagnostic::error(format!("the quote that opens the cell {start}… is never closed"))
            .at(at_line(self.row))
            .hint("end the cell with \", and write each quote inside it twice (\"\")")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<Vec<String>> {
        let sheet = read(text, &mut Findings::default(), &mut Budget::default()).unwrap();
        sheet.rows.into_iter().map(|row| row.cells).collect()
    }

    #[test]
    fn typed_quotes_are_kept() {
        let row = cells("a,b,c,d\n\"Run,\" he said, \"x, y\" ,\"say \"hi\", ok\",5\" tall").remove(1);
        assert_eq!(row, ["\"Run,\" he said", "x, y", "say \"hi\", ok", "5\" tall"]);
    }

    #[test]
    fn commas_in_text_do_not_make_a_separator() {
        assert_eq!(cells("Name\nKong, the Dragon\nMe, too\n")[1], ["Kong, the Dragon"]);
        assert_eq!(cells("x;y\n1,5;2,5\n3,5;4,5\n")[1], ["1,5", "2,5"]);
        assert_eq!(cells("sep=:\nx:y\n")[0], ["x", "y"]);
    }
}
