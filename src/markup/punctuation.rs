//! Turns typewriter quotes and dashes into those that a language prints.

use super::Inline;
use crate::language::Language;

const ICON: char = '\u{fffc}';
const FIXED_SPACE: char = '\u{a0}';
const THIN_FIXED_SPACE: char = '\u{202f}';

/// The opening and closing quotes, and then those for a quote inside one.
fn quotes(language: Option<&Language>) -> [&'static str; 4] {
    match language.map_or(("en", "en"), |language| (language.code(), language.base())) {
        ("de-CH" | "de-LI" | "fr-CH", _) => ["«", "»", "‹", "›"],
        ("pt-BR" | "es-419" | "es-MX", _) => ["“", "”", "‘", "’"],
        ("zh-TW" | "zh-HK" | "zh-Hant", _) | (_, "ja") => ["「", "」", "『", "』"],
        (_, "de" | "cs" | "sk" | "sl" | "bg" | "lt" | "is" | "et") => ["„", "“", "‚", "‘"],
        (_, "fr") => ["«\u{202f}", "\u{202f}»", "“", "”"],
        (_, "es" | "it" | "pt" | "ca" | "el" | "gl") => ["«", "»", "“", "”"],
        (_, "ru" | "uk" | "be") => ["«", "»", "„", "“"],
        (_, "no" | "nb" | "nn") => ["«", "»", "‘", "’"],
        (_, "pl" | "ro") => ["„", "”", "«", "»"],
        (_, "hu") => ["„", "”", "»", "«"],
        (_, "hr" | "sr") => ["„", "”", "‘", "’"],
        (_, "sv" | "fi") => ["”", "”", "’", "’"],
        (_, "da") => ["»", "«", "›", "‹"],
        (_, "he") => ["\"", "\"", "'", "'"],
        (_, "ar" | "fa") => ["«", "»", "‹", "›"],
        _ => ["“", "”", "‘", "’"],
    }
}

/// Also keeps a number with the icon after it, and French punctuation with the word before it.
pub fn set_punctuation(inlines: &mut [Inline], language: Option<&Language>) {
    let whole: String = inlines.iter().map(Inline::text).collect();
    let base = language.map_or("en", Language::base);
    let mut setter = Setter { quotes: quotes(language), base, is_open: [false; 2] };
    let (mut at, mut end) = (0, 0);
    for inline in inlines {
        end += inline.text().len();
        let Inline::Text { text, .. } = inline else {
            at = end;
            continue;
        };
        text.clear();
        while at < end {
            at += setter.set(whole.split_at(at), text);
        }
    }
}

struct Setter<'a> {
    quotes: [&'static str; 4],
    base: &'a str,
    /// For double quotes, then single ones.
    is_open: [bool; 2],
}

impl Setter<'_> {
    /// Writes what `rest` begins with, and gives its length.
    fn set(&mut self, (before, rest): (&str, &str), out: &mut String) -> usize {
        let mut ahead = rest.chars();
        let (typed, next, last) = (ahead.next().unwrap_or(' '), ahead.next(), before.chars().next_back());
        let repeats = rest.chars().take(4).take_while(|c| *c == typed).count();
        let is_run = |length| repeats == length && last != Some(typed);
        let is_french = self.base == "fr";
        let (length, set) = match typed {
            '"' | '\'' => {
                out.push_str(self.quote(typed, before, &rest[1..]));
                return 1;
            }
            '.' if is_run(3) => (3, '…'),
            '-' if is_run(3) => (3, '—'),
            '-' if is_run(2) => (2, self.dash()),
            '-' if is_run(1) => (1, self.hyphen(before, &rest[1..])),
            ' ' if next == Some(ICON) && last.is_some_and(|c| c.is_ascii_digit()) => (1, FIXED_SPACE),
            ' ' if is_french && next == Some(':') => (1, FIXED_SPACE),
            ' ' if is_french && (last == Some('«') || matches!(next, Some(';' | '!' | '?' | '»'))) => {
                (1, THIN_FIXED_SPACE)
            }
            // The quote brings its own.
            ' ' if is_french && self.is_open[0] && (last == Some('"') || next == Some('"')) => return 1,
            _ => (typed.len_utf8(), typed),
        };
        out.push(set);
        length
    }

    fn dash(&self) -> char {
        if matches!(self.base, "ru" | "uk" | "be") { '—' } else { '–' }
    }

    fn hyphen(&self, before: &str, after: &str) -> char {
        let is_digit = |c: char| c.is_ascii_digit();
        if let Some((left, right)) = before.strip_suffix(' ').zip(after.strip_prefix(' ')) {
            return if left.ends_with(is_digit) && right.starts_with(is_digit) { '−' } else { self.dash() };
        }
        // Not a date, or a code such as 01-002.
        let is_of_figure = |c: &char| c.is_alphanumeric() || *c == '-';
        let left: String = before.chars().rev().take(5).take_while(is_of_figure).collect();
        let right: String = after.chars().take(5).take_while(is_of_figure).collect();
        let is_number = |side: &str| (1..=3).contains(&side.len()) && side.chars().all(is_digit);
        match (is_number(&left), is_number(&right) && (right.len() == 1 || !right.starts_with('0'))) {
            (true, true) => '–',
            (_, is_number) if left.is_empty() && !before.ends_with([ICON, ')']) && (is_number || right == "X") => '−',
            _ => '-',
        }
    }

    fn quote(&mut self, typed: char, before: &str, after: &str) -> &'static str {
        const FARTHEST: usize = 2000;
        let level = usize::from(typed == '\'');
        let (last, next) = (before.chars().next_back(), after.chars().next());
        let is_unspaced = |c: char| c >= '\u{2e80}' && c != ICON;
        let after_word = last.is_some_and(|c| !c.is_whitespace() && !is_unspaced(c) && !"([{\"'-–—/„“«¿¡".contains(c));
        let is_in_word = after_word && next.is_some_and(|c| c.is_alphanumeric() && !is_unspaced(c));
        let after = &after[..after.floor_char_boundary(FARTHEST)];
        let closes =
            |(at, _): (usize, &str)| !after[at + 1..].starts_with(|c: char| c.is_alphabetic() && !is_unspaced(c));
        let opens = !after_word && (typed == '"' || after.match_indices(typed).any(closes));
        let is_open = &mut self.is_open[level];
        match typed {
            '\'' if is_in_word || !*is_open && !opens => "’",
            '"' if !*is_open && last.is_some_and(|c| c.is_ascii_digit()) => "″",
            _ => {
                // A quote that goes on in a new paragraph opens again.
                *is_open = last == Some('\n') || !*is_open && opens;
                self.quotes[2 * level + usize::from(!*is_open)]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::Piece;

    #[test]
    fn each_language_gets_its_own_marks() {
        for (code, typed, expected) in [
            ("en", "\"It's 'odd',\" the kids' dog said... 'tis 6\"", "“It’s ‘odd’,” the kids’ dog said… ’tis 6″"),
            ("en", "\"**Go**\" - 2-3 or -1/-X -- 5 - 2---no", "“Go” – 2–3 or −1/−X – 5 − 2—no"),
            ("en", "well-made 2024-01-02 A-1 01-002 ---- -", "well-made 2024-01-02 A-1 01-002 ---- -"),
            ("de", "\"Geht's 'gut'?\" „so“ Land- und", "„Geht’s ‚gut‘?“ „so“ Land- und"),
            ("fr", "\" L'eau ! \" : \"oui\"", "«\u{202f}L’eau\u{202f}!\u{202f}»\u{a0}: «\u{202f}oui\u{202f}»"),
            ("ru", "\"Да\" - нет", "«Да» — нет"),
            ("ja", "彼は\"はい\"と", "彼は「はい」と"),
        ] {
            let mut inlines = crate::markup::parse(&[Piece::Value(typed.into())], &[]);
            set_punctuation(&mut inlines, Language::parse(code).ok().as_ref());
            assert_eq!(inlines.iter().map(Inline::text).collect::<String>(), expected);
        }
    }
}
