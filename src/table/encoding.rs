//! A table's bytes to text, in the encoding that the user names or the likeliest one.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;

use super::{Fallible, Findings, at_line};
use crate::diagnostic::Diagnostic;
use crate::files::legacy_encoding::{Charset, guess, unmarked_utf16};

pub fn decode(bytes: Vec<u8>, findings: &mut Findings) -> Fallible<String> {
    let named = findings.chosen.encoding.as_deref().map(charset_named).transpose()?;
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err(Diagnostic::error("the file is in the UTF-32 encoding").hint("save it as UTF-8"));
    }
    let is_legacy = named.is_some_and(|named| ![UTF_8, UTF_16LE, UTF_16BE].map(Charset::Standard).contains(&named));
    if is_legacy && !bytes.is_ascii() && !bytes.starts_with(b"\xef\xbb\xbf") && str::from_utf8(&bytes).is_ok() {
        let warning = Diagnostic::warning("the file looks like UTF-8, but is read in the encoding that was named");
        findings.warnings.push(warning.hint("if its accents come out wrong, leave out --encoding or the encoding key"));
    }
    let text = match Encoding::for_bom(&bytes).map(|(marked, _)| Charset::Standard(marked)).or(named) {
        Some(charset) => decode_strictly(charset, bytes)?,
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
    decode_strictly(charset, bytes)
}

fn charset_named(label: &str) -> Fallible<Charset> {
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
    let dos = page.filter(|page| DECODING_TABLE_CP_MAP.contains_key(page)).map(Charset::Dos);
    standard.map(Charset::Standard).or(dos).ok_or_else(|| {
        Diagnostic::error(format!("there is no encoding \"{label}\""))
            .hint("name one such as utf-8, utf-16, windows-1252, windows-1250, cp850, macintosh or shift_jis")
    })
}

fn decode_strictly(charset: Charset, bytes: Vec<u8>) -> Fallible<String> {
    let Charset::Standard(encoding) = charset else { return Ok(charset.decode(&bytes)) };
    let (text, is_broken) = encoding.decode_with_bom_removal(&bytes);
    if is_broken {
        let line = text.split('\u{fffd}').next().unwrap_or("").matches('\n').count() + 1;
        return Err(Diagnostic::error(format!("this line is not in the encoding {}", charset.name()))
            .at(at_line(line))
            .hint("type its accented letters again and save the file as UTF-8, or name its true --encoding"));
    }
    Ok(text.into_owned())
}
