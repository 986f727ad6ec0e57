//! Text files as editors save them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. Drops a byte order mark and ends every line with `\n`.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = match utf16_of(bytes).or_else(|| Some(Encoding::for_bom(bytes)?.0)) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0,
        None => str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed),
    };
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

/// The kind of UTF-16 that a text begins in, if any.
pub fn utf16_of(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, ..] => Some(UTF_16BE),
        _ => None,
    }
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
