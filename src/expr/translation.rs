//! A card in another language.
//!
//! Only what is printed is translated. Whatever decides something, such as a test, a key or a file's name, reads the
//! source, so that one template serves every language.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Value;

/// How the cells of one table read in one language.
#[derive(Debug, Default)]
pub struct Translation {
    /// For a source column, the one that translates it.
    pub columns: BTreeMap<usize, usize>,
    /// The source columns that name files. There the translation decides too.
    pub files: Vec<usize>,
    pub words: Arc<Words>,
}

/// Translations of words and phrases.
#[derive(Debug, Default)]
pub struct Words {
    /// By the first character of the source, longest first.
    entries: HashMap<char, Vec<(String, String)>>,
}

impl Translation {
    /// The column that is printed in place of `column`.
    pub fn shown_column(&self, cells: &[String], column: usize) -> usize {
        self.columns.get(&column).copied().filter(|own| !cells[*own].is_empty()).unwrap_or(column)
    }

    /// What is printed for the cell in `column`.
    pub fn cell<'a>(&self, cells: &'a [String], column: usize) -> Cow<'a, str> {
        match self.shown_column(cells, column) {
            own if own == column => self.words.whole(&cells[own]).map_or(cells[own].as_str().into(), Cow::Owned),
            own => cells[own].as_str().into(),
        }
    }

    /// The column that tests and keys read in place of `column`.
    pub(super) fn deciding_column(&self, cells: &[String], column: usize) -> usize {
        let is_replaced = self.files.contains(&column) || cells[column].is_empty();
        if is_replaced { self.shown_column(cells, column) } else { column }
    }

    /// Pairs each item of a list with what is printed for it. A translator may have put the items in another order.
    pub(super) fn pair(&self, source: Vec<Value>, shown: Vec<Value>) -> Vec<(Value, Value)> {
        let by_words = source.iter().map(|item| self.words.whole(item.as_str()?).map(Value::from));
        let by_words = by_words.collect::<Option<Vec<_>>>();
        let is_reordered = |words: &Vec<Value>| words.len() == shown.len() && words.iter().all(|it| shown.contains(it));
        match by_words.filter(is_reordered) {
            Some(words) => source.into_iter().zip(words).collect(),
            None if source.len() == shown.len() => source.into_iter().zip(shown).collect(),
            None => shown.clone().into_iter().zip(shown).collect(),
        }
    }
}

impl Words {
    /// Of two entries for one phrase, the first wins.
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut entries: HashMap<char, Vec<(String, String)>> = HashMap::new();
        for (source, translated) in pairs {
            let Some(first) = source.trim().chars().next() else { continue };
            entries.entry(first).or_default().push((source.trim().to_owned(), translated));
        }
        entries.values_mut().for_each(|alike| alike.sort_by_key(|(source, _)| std::cmp::Reverse(source.len())));
        Self { entries }
    }

    /// `text` with each phrase translated that can be.
    pub fn within(&self, text: &str) -> String {
        self.parts(text).map(|(Part::Known(part) | Part::Unknown(part) | Part::Other(part))| part).collect()
    }

    /// `text` translated, if it has words and all of them are known.
    pub fn whole(&self, text: &str) -> Option<String> {
        let mut known = self.parts(text).filter(|part| !matches!(part, Part::Other(_))).peekable();
        (known.peek().is_some() && known.all(|part| matches!(part, Part::Known(_)))).then(|| self.within(text))
    }

    /// The words of `text` that have no translation.
    pub fn unknown<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.parts(text).filter_map(|part| if let Part::Unknown(word) = part { Some(word) } else { None })
    }

    fn parts<'a>(&'a self, mut rest: &'a str) -> impl Iterator<Item = Part<'a>> {
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let is_here = |(source, _): &&(String, String)| {
                let after = rest.strip_prefix(source.as_str());
                after.is_some_and(|after| !(source.ends_with(is_letter) && after.starts_with(is_letter)))
            };
            let (length, part) = match self.entries.get(&first).and_then(|alike| alike.iter().find(is_here)) {
                Some((source, translated)) => (source.len(), Part::Known(translated)),
                None if is_letter(first) => {
                    let word = &rest[..rest.find(|c| !is_letter(c)).unwrap_or(rest.len())];
                    // A lone letter, as in "x2", reads the same in most languages.
                    let is_word = word.len() > 1;
                    (word.len(), if is_word { Part::Unknown(word) } else { Part::Other(word) })
                }
                None => {
                    let length = markup_length(rest).unwrap_or(first.len_utf8());
                    (length, Part::Other(&rest[..length]))
                }
            };
            rest = &rest[length..];
            Some(part)
        })
    }
}

enum Part<'a> {
    /// The translation of a phrase.
    Known(&'a str),
    Unknown(&'a str),
    /// Spaces, figures and markup.
    Other(&'a str),
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c)
}

/// Of the icon, tag or line break that `text` begins with.
fn markup_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 120;
    let end = |close: u8| text.bytes().take(LONGEST).position(|byte| byte == close).map(|at| at + 1);
    match text.as_bytes() {
        [b'{', ..] => end(b'}'),
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => end(b'>'),
        [b'\\' | b'%', b'n', ..] => Some(2),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_are_translated_and_markup_is_not() {
        let pairs = [("Cost", "Kosten"), ("coin", "Münze"), ("First", "Erst"), ("First Strike", "Erstschlag")];
        let words = Words::new(pairs.map(|(source, translated)| (source.to_owned(), translated.to_owned())));
        assert_eq!(
            words.within("**Cost:** 2 {coin}\\nFirst Strike, Costs"),
            "**Kosten:** 2 {coin}\\nErstschlag, Costs"
        );
        assert_eq!(words.whole("First; Cost 2").as_deref(), Some("Erst; Kosten 2"));
        assert_eq!([words.whole("Cost of war"), words.whole("3")], [None, None]);
        assert_eq!(words.unknown("<b>Cost</b> x2 each").collect::<Vec<_>>(), ["each"]);
    }
}
