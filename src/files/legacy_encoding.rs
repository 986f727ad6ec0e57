//! The guess at the encoding of a table, a deck list or a record that is not UTF-8.
//!
//! It is frozen: users' files depend on each answer, so add nothing. A new kind of file is UTF-8.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    Encoding, ISO_8859_2, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253,
    WINDOWS_1254, WINDOWS_1257,
};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use unicode_script::{Script, UnicodeScript};

/// How much of a file a guess looks at.
const SAMPLE: usize = 32 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Charset {
    Standard(&'static Encoding),
    Dos(u16),
}

impl Charset {
    pub fn name(self) -> String {
        match self {
            Self::Standard(encoding) => encoding.name().to_lowercase(),
            Self::Dos(page) => format!("cp{page}"),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Standard(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
            Self::Dos(page) => {
                DECODING_TABLE_CP_MAP.get(&page).map(|table| table.decode_string_lossy(bytes)).unwrap_or_default()
            }
        }
    }
}

/// Separators and line ends are ASCII, so UTF-16 has zeros, nearly all on one side.
pub fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side: usize| bytes.iter().take(SAMPLE).skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let enough = bytes.len().min(SAMPLE) / 40;
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even * 4 + enough => Some(UTF_16LE),
        (even, odd) if even > odd * 4 + enough => Some(UTF_16BE),
        _ => None,
    }
}

/// The likeliest encoding of a table that is not sound UTF-8.
pub fn guess(bytes: &[u8]) -> Charset {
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

/// The same for a deck list or a record, where a name that comes a hundred times is evidence only once.
pub fn guess_by_words(bytes: &[u8]) -> Charset {
    let words: BTreeSet<&[u8]> =
        bytes.split(u8::is_ascii_whitespace).filter(|word| str::from_utf8(word).is_err()).collect();
    guess(&Vec::from_iter(words).join(&b'\n'))
}

/// What `text` would be if its encoding had been guessed otherwise. A few names are little to guess from, and
/// `Mędrzec` in a Polish list is as likely `Mêdrzec`: only the game's cards can tell.
pub fn other_readings(text: &str) -> impl Iterator<Item = String> {
    static UPPER_HALVES: LazyLock<Vec<Vec<char>>> = LazyLock::new(|| {
        let windows = [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253, WINDOWS_1254, WINDOWS_1257];
        let standard = windows.into_iter().chain([ISO_8859_2, MACINTOSH]).map(Charset::Standard);
        let bytes = Vec::from_iter(0x80..=0xff);
        standard.chain([Charset::Dos(850)]).map(|charset| charset.decode(&bytes).chars().collect()).collect()
    });
    let halves = if text.is_ascii() { &[][..] } else { &UPPER_HALVES[..] };
    let pairs = halves.iter().flat_map(move |from| halves.iter().map(move |to| (from, to)));
    pairs.filter_map(|(from, to)| {
        let other = |c: char| if c.is_ascii() { Some(c) } else { Some(to[from.iter().position(|own| *own == c)?]) };
        text.chars().map(other).collect()
    })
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
