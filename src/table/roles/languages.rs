//! Which columns translate others: `Text DE`, `Text (de)` and `text_de` all translate `Text`.

use std::collections::HashMap;

use super::Roles;
use crate::language::Language;
use crate::table::{Row, Table, heading_key};

/// The columns of a table that are in some language.
#[derive(Clone, Debug, Default)]
pub struct LanguageColumns {
    pub translations: Vec<TranslationColumn>,
    /// Source columns that name their language too, such as `Text EN`, each with its heading without that.
    pub bare_headings: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
pub struct TranslationColumn {
    pub column: usize,
    pub source: usize,
    pub language: Language,
}

impl Table {
    /// Finds the translations, and shares out the roles among the other columns. The first language is the source.
    pub fn find_translations(&mut self, languages: &[Language]) {
        let languages = LanguageColumns::find(&self.headings, languages);
        if !languages.translations.is_empty() {
            let (keys, plain) = (self.roles.keys, languages.plain_headings(&self.headings));
            let named: Vec<&Row> = self.rows.iter().filter(|row| keys.is_named(row)).collect();
            self.roles = Roles { languages, ..Roles::guess(keys, &plain[..self.roles.columns], &named) };
        }
    }

    /// The heading of the names in the source, if a translation was taken for them.
    pub fn mistaken_names(&self) -> Option<String> {
        let taken = self.roles.languages.translations.iter().find(|it| Some(it.column) == self.roles.keys.name)?;
        Some(self.headings[taken.source].clone())
    }
}

impl LanguageColumns {
    fn find(headings: &[String], languages: &[Language]) -> Self {
        let mut found = Self::default();
        let Some((source_language, others @ [_, ..])) = languages.split_first() else { return found };
        let in_source = headings.iter().enumerate().filter_map(|(column, heading)| {
            let bare = without_language(heading, source_language)?;
            Some((heading_key(bare), (column, Some(bare))))
        });
        let plain = headings.iter().enumerate().rev().map(|(column, heading)| (heading_key(heading), (column, None)));
        let sources: HashMap<String, (usize, Option<&str>)> = in_source.chain(plain).collect();
        for (column, heading) in headings.iter().enumerate() {
            let source_in =
                |language| Some((sources.get(&heading_key(without_language(heading, language)?))?, language));
            let Some((&(source, bare), language)) = others.iter().find_map(source_in) else { continue };
            found.translations.push(TranslationColumn { column, source, language: language.clone() });
            found.bare_headings.extend(bare.map(|bare| (source, bare.to_owned())));
        }
        found
    }

    pub fn is_translation(&self, column: usize) -> bool {
        self.translations.iter().any(|translation| translation.column == column)
    }

    /// `headings` as they would be in one language. A translation's is empty.
    fn plain_headings(&self, headings: &[String]) -> Vec<String> {
        let mut plain = headings.to_vec();
        self.bare_headings.iter().for_each(|(column, bare)| plain[*column].clone_from(bare));
        self.translations.iter().for_each(|translation| plain[translation.column].clear());
        plain
    }
}

/// What is left of a heading whose last or first word is `language`.
fn without_language<'a>(heading: &'a str, language: &Language) -> Option<&'a str> {
    const LONGEST: usize = 120;
    let keys: Vec<String> = language.spellings().into_iter().map(heading_key).collect();
    let is_language = |part: &str| keys.contains(&heading_key(part));
    let pairs = heading.char_indices().skip(1).zip(heading.chars()).filter(|_| heading.len() <= LONGEST);
    let mut word_starts = pairs.filter(|((_, next), last)| {
        next.is_alphanumeric() && (!last.is_alphanumeric() || !last.is_uppercase() && next.is_uppercase())
    });
    word_starts.find_map(|((at, _), _)| match heading.split_at(at) {
        (bare, last) if is_language(last) => Some(bare.trim_end_matches([' ', '(', '[', '_', '-', '.', ':', '/'])),
        (first, bare) => is_language(first).then_some(bare),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_is_known_however_its_heading_is_typed() {
        let languages = ["en", "de", "pt-BR"].map(|code| Language::parse(code).unwrap());
        let source_of = |source: &str, heading: &str| {
            let found = LanguageColumns::find(&[heading, source].map(str::to_owned), &languages);
            found.translations.first().map(|it| (it.source, it.language.to_string()))
        };
        for heading in ["Text DE", "Text (de)", "text_de", "TextDE", "Text [German]", "DE: Text", "TEXT - Deutsch"] {
            assert_eq!(source_of("Text", heading), Some((1, "de".to_owned())), "{heading}");
        }
        assert_eq!(source_of("Back Text EN", "back_text_pt_br"), Some((1, "pt-BR".to_owned())));
        assert_eq!(source_of("Gra", "Grade"), None);
        assert_eq!(source_of("Text", "Name DE"), None);
    }
}
