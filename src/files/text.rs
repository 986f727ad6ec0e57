//! Text files as editors save them.

use std::borrow::Cow;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::legacy_encoding::{guess_by_words, unmarked_utf16};

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. Drops a byte order mark and ends every line with `\n`.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    with_plain_line_ends(unicode(bytes).unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0))
}

/// The same for a deck list or a record. It names the cards of a table, so its encoding is guessed as a table's is.
pub fn decode_list(bytes: &[u8]) -> Cow<'_, str> {
    with_plain_line_ends(unicode(bytes).unwrap_or_else(|| guess_by_words(bytes).decode(bytes).into()))
}

fn unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    match utf16_of(bytes).or_else(|| Some(Encoding::for_bom(bytes)?.0)) {
        Some(encoding) => Some(encoding.decode_with_bom_removal(bytes).0),
        None => str::from_utf8(bytes).ok().map(Cow::Borrowed),
    }
}

pub fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

/// The kind of UTF-16 that a text begins in, if it has no byte order mark.
pub fn utf16_of(bytes: &[u8]) -> Option<&'static Encoding> {
    unmarked_utf16(bytes.get(..4)?).filter(|_| Encoding::for_bom(bytes).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_save_of_notepad_reads_alike() {
        let saves: [&[u8]; 4] =
            [b"a\xc3\xa9\n", b"\xef\xbb\xbfa\xc3\xa9\r\n", b"\xff\xfea\0\xe9\0\r\0\n\0", b"a\xe9\r"];
        for bytes in saves {
            assert_eq!(decode_text(bytes), "aé\n");
        }
    }
}
