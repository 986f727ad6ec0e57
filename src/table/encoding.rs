//! Bytes to text, in the encoding that the user names or the likeliest one.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use unicode_script::{Script, UnicodeScript};

use super::{Fallible, Findings, at_line};
use crate::diagnostic::Diagnostic;

/// How much of a file a guess looks at.
const SAMPLE: usize = 32 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Charset {
    Standard(&'static Encoding),
    Dos(u16),
}

pub fn decode(bytes: Vec<u8>, findings: &mut Findings) -> Fallible<String> {
    let named = findings.chosen.encoding.as_deref().map(Charset::named).transpose()?;
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err(Diagnostic::error("the file is in the UTF-32 encoding").hint("save it as UTF-8"));
    }
    let is_legacy = named.is_some_and(|named| ![UTF_8, UTF_16LE, UTF_16BE].map(Charset::Standard).contains(&named));
    if is_legacy && !bytes.is_ascii() && !bytes.starts_with(b"\xef\xbb\xbf") && str::from_utf8(&bytes).is_ok() {
        let warning = Diagnostic::warning("the file looks like UTF-8, but is read in the encoding that was named");
        findings.warnings.push(warning.hint("if its accents come out wrong, leave out --encoding or the encoding key"));
    }
    let text = match Encoding::for_bom(&bytes).map(|(marked, _)| Charset::Standard(marked)).or(named) {
        Some(charset) => charset.decode_strictly(bytes)?,
        None => decode_unmarked(bytes, findings)?,
    };
    if text.contains('\0') {
        return Err(not_a_table());
    }
    Ok(text)
}

fn not_a_table() -> Diagnostic {
    Diagnostic::error("this is not a card table: it holds binary data")
        .hint("save the cards as CSV, xlsx, xls, ods, JSON or YAML; if it is text, name its --encoding")
}

fn decode_unmarked(bytes: Vec<u8>, findings: &mut Findings) -> Fallible<String> {
    let (charset, bytes) = match unmarked_utf16(&bytes) {
        Some(encoding) => (Charset::Standard(encoding), bytes),
        None if bytes.contains(&0) => return Err(not_a_table()),
        None => match String::from_utf8(bytes) {
            Ok(text) => return Ok(text),
            Err(error) => (guess(error.as_bytes()), error.into_bytes()),
        },
    };
    findings.guessed(format!("the encoding is not UTF-8 and looks like {}", charset.name()), "--encoding");
    findings.chosen.encoding = Some(charset.name());
    charset.decode_strictly(bytes)
}

/// Separators and line ends are ASCII, so UTF-16 has zeros, nearly all on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side: usize| bytes.iter().take(SAMPLE).skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let enough = bytes.len().min(SAMPLE) / 40;
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even * 4 + enough => Some(UTF_16LE),
        (even, odd) if even > odd * 4 + enough => Some(UTF_16BE),
        _ => None,
    }
}

fn guess(bytes: &[u8]) -> Charset {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample: Vec<u8> = lines.flatten().copied().take(SAMPLE).collect();
    let (sound, broken) = sample.utf8_chunks().fold((0, 0), |(sound, broken), chunk| {
        (sound + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), broken + chunk.invalid().len())
    });
    if sound > 2 * broken {
        return Charset::Standard(UTF_8);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let detected = Charset::Standard(detector.guess(None, Utf8Detection::Deny));
    // The detector knows no DOS or Mac code page, and with few accents to go on it strays from the commonest.
    let western = Charset::Standard(WINDOWS_1252);
    let has_evidence = sample.iter().filter(|byte| !byte.is_ascii()).count() >= 12;
    let likeliest = if has_evidence { [detected, western] } else { [western, detected] };
    let candidates =
        likeliest.into_iter().chain([Charset::Dos(850), Charset::Standard(WINDOWS_1250), Charset::Standard(MACINTOSH)]);
    candidates.min_by_key(|charset| oddities(&charset.decode(&sample))).unwrap_or(western)
}

/// How many characters stand where no writer would put them.
fn oddities(text: &str) -> usize {
    let characters: Vec<char> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    characters.array_windows().filter(|&&[before, c, after]| !c.is_ascii() && is_odd(before, c, after)).count()
}

fn is_odd(before: char, c: char, after: char) -> bool {
    match c {
        '’' | '´' | '–' | '—' | '\u{a0}' => false,
        '\u{fffd}' | '\u{80}'..='\u{9f}' | '\u{2500}'..='\u{259f}' => true,
        _ if "‚ƒˆ˜‡‰¤¹¯¸¨¦".contains(c) => true,
        '„' | '¿' | '¡' => before.is_alphabetic(),
        '\u{a1}'..='\u{ff}' if !c.is_alphabetic() => before.is_alphabetic() && after.is_alphabetic(),
        _ if !c.is_alphabetic() => before.is_ascii_alphabetic() && after.is_ascii_alphabetic(),
        _ if c.is_uppercase() && before.is_lowercase() => true,
        _ if c.script() == Script::Latin => [before, c, after].iter().all(|c| ('À'..='ÿ').contains(c)),
        _ => before.is_ascii_lowercase() || after.is_ascii_lowercase(),
    }
}

impl Charset {
    fn named(label: &str) -> Fallible<Self> {
        let plain = label.to_lowercase().replace(['-', '_', ' '], "");
        let page = plain.trim_start_matches(char::is_alphabetic).parse::<u16>().ok();
        let alias = match (plain.as_str(), page) {
            ("utf8sig" | "utf8bom", _) | (_, Some(65001)) => "utf-8".to_owned(),
            ("utf16" | "utf16le", _) => "utf-16le".to_owned(),
            ("utf16be", _) => "utf-16be".to_owned(),
            ("ansi", _) => "windows-1252".to_owned(),
            ("macroman", _) => "macintosh".to_owned(),
            ("shiftjis", _) | (_, Some(932)) => "shift_jis".to_owned(),
            (_, Some(936)) => "gbk".to_owned(),
            (_, Some(949)) => "euc-kr".to_owned(),
            (_, Some(950)) => "big5".to_owned(),
            (_, Some(page @ 1250..=1258)) => format!("windows-{page}"),
            _ => plain,
        };
        let standard = [label, &alias].into_iter().find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()));
        let dos = page.filter(|page| DECODING_TABLE_CP_MAP.contains_key(page)).map(Self::Dos);
        standard.map(Self::Standard).or(dos).ok_or_else(|| {
            Diagnostic::error(format!("there is no encoding \"{label}\""))
                .hint("name one such as utf-8, utf-16, windows-1252, windows-1250, cp850, macintosh or shift_jis")
        })
    }

    fn name(self) -> String {
        match self {
            Self::Standard(encoding) => encoding.name().to_lowercase(),
            Self::Dos(page) => format!("cp{page}"),
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Standard(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
            Self::Dos(page) => {
                DECODING_TABLE_CP_MAP.get(&page).map(|table| table.decode_string_lossy(bytes)).unwrap_or_default()
            }
        }
    }

    fn decode_strictly(self, bytes: Vec<u8>) -> Fallible<String> {
        let Self::Standard(encoding) = self else { return Ok(self.decode(&bytes)) };
        let (text, is_broken) = encoding.decode_with_bom_removal(&bytes);
        if is_broken {
            let line = text.split('\u{fffd}').next().unwrap_or("").matches('\n').count() + 1;
            return Err(Diagnostic::error(format!("this line is not in the encoding {}", self.name()))
                .at(at_line(line))
                .hint("type its accented letters again and save the file as UTF-8, or name its true --encoding"));
        }
        Ok(text.into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn legacy_encodings_are_told_apart() {
        for (label, text) in [
            ("windows-1252", "Name\nCafé\n"),
            ("windows-1252", "Name\nDon’t “stop” – now… Größe, ¿qué?\n"),
            ("windows-1250", "Nazwa;Ilość w talii\nŻółw błotny;2\nKsiążę ciemności;1\n"),
            ("windows-1251", "Название\nОгненный шар\nЛедяная стрела\n"),
            ("shift_jis", "名前\nとても長いタイトルは縮小される\n"),
            ("macintosh", "Nom\nDéfense élevée, très fière\n"),
        ] {
            let bytes = Encoding::for_label(label.as_bytes()).unwrap().encode(text).0;
            assert_eq!(guess(&bytes).decode(&bytes), text);
        }
        assert_eq!(guess(b"Nom\nD\x82fense \x85 la fronti\x8are\n").name(), "cp850");
        assert_eq!(guess(b"Name\nGr\x94\xe1e der B\x84ren\n").name(), "cp850");
    }
}
