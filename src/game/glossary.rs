//! A game's terms in all its languages: `[glossary]`, and the table that `[keywords]` names.

use std::collections::BTreeMap;

use schemars::json_schema;

use super::Game;
use super::languages::with_translations;
use super::open::find_file;
use super::written::{FromNode, Pairs, Scalar, Written, schema_of, toml_table};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::document::Node;
use crate::language::Language;
use crate::markup::{Keyword, Look};
use crate::table::{self, Options, Row, heading_key};

toml_table! {
    /// A table with a row for each keyword: the word, its colour and its reminder text.
    #[schemars(extend("required" = ["file"]))]
    KeywordSettings "[keywords]" {
        /// A CSV, TSV, xlsx, xls, ods, JSON or YAML file.
        file "file": String,
        /// A sheet's name, or its number from 1.
        sheet "sheet": Scalar,
    }
}

/// Pairs of texts, and beside them a table of pairs for each language.
#[derive(Debug)]
pub struct ByLanguage {
    source: Pairs,
    translations: Vec<(Written<Language>, Pairs)>,
}

#[derive(Debug, Default)]
pub struct Term {
    pub source: Wording,
    pub translations: BTreeMap<Language, Wording>,
    /// Only for a keyword: its colour, if it has one.
    pub look: Option<Look>,
}

/// A term in one language.
#[derive(Debug, Default)]
pub struct Wording {
    /// Its name, and then its other forms. A translation may have none.
    pub forms: Vec<String>,
    pub text: String,
    /// Of the text.
    pub place: Place,
}

impl FromNode for ByLanguage {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        let (mut source, mut translations) = (Vec::new(), Vec::new());
        for entry in faults.keep(node.entries())? {
            if entry.node.entries().is_err() {
                source.extend(Written::from_node(&entry.node, faults).map(|text| (entry.key.clone(), text)));
                continue;
            }
            let span = entry.key_span.clone();
            let language = faults.keep(Language::parse(&entry.key).map_err(|fault| fault.at(span.place())));
            translations
                .extend(language.map(|value| Written { value, span }).zip(Pairs::from_node(&entry.node, faults)));
        }
        Some(Self { source: Pairs(source), translations })
    }
}

schema_of!(ByLanguage, generator => json_schema!({
    "type": "object",
    "additionalProperties": { "anyOf": [{ "type": "string" }, generator.subschema_for::<Pairs>()] },
}));

impl ByLanguage {
    pub fn of(&self, language: &Language) -> impl Iterator<Item = &(String, Written<String>)> {
        self.translations.iter().filter(move |(own, _)| own.value == *language).flat_map(|(_, pairs)| &pairs.0)
    }

    /// Finds the tables of languages that the game is not translated into.
    fn check_languages(&self, listed: &[Language], faults: &mut Diagnostics) {
        for (language, _) in self.translations.iter().filter(|(own, _)| !listed.iter().skip(1).any(|it| *it == **own)) {
            let message = format!("the game is not translated into {}, so this is not used", language.name());
            let hint = format!("list \"{}\" in languages, after the source", language.value);
            faults.push(Diagnostic::warning(message).at(language.span.place()).hint(hint));
        }
    }

    /// `[words]` has nothing but languages.
    pub fn check_words(&self, listed: &[Language], faults: &mut Diagnostics) {
        self.check_languages(listed, faults);
        if let Some((_, text)) = self.source.0.first() {
            let code = listed.get(1).map_or("de", Language::code);
            faults
                .push(text.span.error("this translation has no language").hint(format!("put it under [words.{code}]")));
        }
    }
}

impl Term {
    pub fn name(&self) -> &str {
        &self.source.forms[0]
    }

    /// `None` is the source.
    pub(super) fn wording_mut(&mut self, language: Option<&Language>) -> &mut Wording {
        language.map_or(&mut self.source, |language| self.translations.entry(language.clone()).or_default())
    }

    /// (name, its translation), if there is one.
    pub fn name_in(&self, language: &Language) -> Option<(String, String)> {
        Some((self.name().to_owned(), self.translations.get(language)?.forms.first()?.clone()))
    }
}

impl Game {
    /// A term's text as players read it.
    pub fn shown_text<'a>(&self, term: &'a Term) -> &'a str {
        let own = self.languages.translation().and_then(|language| term.translations.get(language));
        &own.filter(|own| !own.text.is_empty()).unwrap_or(&term.source).text
    }

    pub(super) fn shown_keywords(&self) -> Vec<Keyword> {
        let forms = |term: &Term| {
            let own = self.languages.translation().and_then(|language| term.translations.get(language));
            let by_words = || term.source.forms.iter().map(|form| self.translated(form).into_owned()).collect();
            own.filter(|own| !own.forms.is_empty()).map_or_else(by_words, |own| own.forms.clone())
        };
        let keywords = self.terms.iter().filter_map(|term| Some((forms(term), term.look?)));
        keywords.flat_map(|(forms, look): (Vec<_>, _)| forms.into_iter().map(move |form| (form, look))).collect()
    }

    /// `[glossary]` wins over the keywords' own texts.
    pub(super) fn add_glossary(&mut self, glossary: &ByLanguage, faults: &mut Diagnostics) {
        glossary.check_languages(&self.languages.all, faults);
        let mut known: BTreeMap<String, usize> =
            self.terms.iter().enumerate().map(|(index, term)| (term.name().to_owned(), index)).collect();
        let in_source = glossary.source.0.iter().map(|pair| (None, pair));
        let translated = glossary.translations.iter();
        let translated =
            translated.flat_map(|(language, pairs)| pairs.0.iter().map(move |pair| (Some(language), pair)));
        for (language, (name, text)) in in_source.chain(translated) {
            // A term that has only translations may be a template's.
            let index = *known.entry(name.clone()).or_insert_with(|| {
                let source = Wording { forms: vec![name.clone()], ..Wording::default() };
                self.terms.push(Term { source, ..Term::default() });
                self.terms.len() - 1
            });
            let wording = self.terms[index].wording_mut(language.map(|language| &language.value));
            wording.text.clone_from(text);
            // Only a game in several languages has faults to place here, and finding a line takes a while.
            if self.languages.all.len() > 1 {
                wording.place = text.span.place();
            }
        }
    }

    pub(super) fn add_keywords(&mut self, settings: &Written<KeywordSettings>) -> Result<()> {
        let no_file =
            || settings.span.error("[keywords] has no file").hint("add a line such as file = \"keywords.csv\"");
        let file = find_file(&self.folder, settings.file.as_ref().ok_or_else(no_file)?)?;
        let sheet = settings.sheet.as_ref().map(|sheet| sheet.0.clone());
        let options = Options { sheet, ..Options::default() };
        let table = with_translations(&self.languages.all, &options, |options| table::read(&file, options))?;
        let (headings, languages) = (&table.headings, &table.roles.languages);
        let name = table.roles.keys.name.unwrap_or(0);
        let others = || (0..headings.len()).filter(|&column| column != name && !languages.is_translation(column));
        let color = others().find(|&column| heading_key(&headings[column]).starts_with("colo"));
        let color = color.or(table.roles.color.filter(|column| !table.roles.types.contains(column)));
        let text = table.roles.texts.first().copied().or_else(|| others().find(|&column| Some(column) != color));
        let label = table.chosen.label(&file);
        let place = |row: &Row, column: Option<usize>| Place {
            column: column.map(|column| table.headings[column].clone()),
            ..Place::line(&label, row.number)
        };
        let mut faults = Diagnostics::default();
        for row in &table.rows {
            let cell = |column: Option<usize>| column.map_or("", |column| &row.cells[column]);
            let wording = |name: Option<usize>, text: Option<usize>| {
                let forms = cell(name).split([',', ';']).map(str::trim).filter(|form| !form.is_empty());
                Wording {
                    forms: forms.map(str::to_owned).collect(),
                    text: cell(text).to_owned(),
                    place: place(row, text),
                }
            };
            let translation = |language: &Language| {
                let own = |source: Option<usize>| {
                    let mut all = languages.translations.iter();
                    all.find(|own| Some(own.source) == source && own.language == *language).map(|own| own.column)
                };
                (language.clone(), wording(own(Some(name)), own(text)))
            };
            let look =
                Look { color: csscolorparser::parse(cell(color)).ok().map(|it| it.to_rgba8()), ..Look::default() };
            if !cell(color).is_empty() && look.color.is_none() {
                let fault = Diagnostic::error(format!("\"{}\" is not a colour", cell(color))).at(place(row, color));
                faults.push(fault.hint("write one such as #1d5fa8 or navy, or leave the cell empty"));
            }
            let (source, translations) =
                (wording(Some(name), text), self.languages.all.iter().skip(1).map(translation));
            let term = Term { source, translations: translations.collect(), look: Some(look) };
            self.terms.extend(Some(term).filter(|term| !term.source.forms.is_empty()));
        }
        faults.check().map(drop)
    }
}
