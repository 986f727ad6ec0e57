//! The languages of a game, and how it reads in the one that it is open in.
//!
//! Cards, decks and names always hold the source, so that ids and rules cannot differ between languages.

use std::borrow::Cow;
use std::sync::Arc;

use super::glossary::{ByLanguage, Term};
use super::open::{game_file, read_settings};
use super::settings::{GameSettings, each};
use super::{Card, CardTable, Game};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::expr::{Translation, Words};
use crate::files::{Location, pulled};
use crate::language::Language;
use crate::table::{Options, Table, is_picture};

#[derive(Debug, Default)]
pub struct Languages {
    /// As game.toml lists them, the source first. Empty if it lists none.
    pub all: Vec<Language>,
    /// Index into `all`.
    current: usize,
    /// The current language's.
    pub words: Arc<Words>,
    /// Whether game.toml has `[words]` for it.
    pub has_own_words: bool,
    /// One for each table, unless the language is the source.
    pub(super) tables: Vec<Arc<Translation>>,
}

impl Languages {
    pub(super) fn listed(settings: &GameSettings, faults: &mut Diagnostics) -> Self {
        let mut all = Vec::new();
        for written in each(&settings.languages) {
            match faults.keep(written.parse_with(|code| Language::parse(code))) {
                Some(language) if all.contains(&language) => {
                    faults.push(written.span.error(format!("{language} is listed twice")).hint("remove one of them"));
                }
                language => all.extend(language),
            }
        }
        Self { all, ..Self::default() }
    }

    fn position(&self, typed: &str) -> Option<usize> {
        let typed = typed.trim().replace('_', "-").to_lowercase();
        self.all.iter().position(|language| language.spellings().iter().any(|name| name.to_lowercase() == typed))
    }

    /// The one that the game is open in, if it lists any.
    pub fn current(&self) -> Option<&Language> {
        self.all.get(self.current)
    }

    pub fn code(&self) -> Option<&str> {
        self.current().map(Language::code)
    }

    /// The one that the game is open in, unless it is the source.
    pub fn translation(&self) -> Option<&Language> {
        self.current().filter(|_| self.current > 0)
    }
}

/// The table that `read` gives, with its translations found.
pub(super) fn with_translations(
    languages: &[Language],
    options: &Options,
    read: impl Fn(&Options) -> Result<Table>,
) -> Result<Table> {
    let mut table = read(options)?;
    table.find_translations(languages);
    // Rows without a name are skipped, so a wrong guess has to be undone from the start.
    if let Some(heading) = table.mistaken_names().filter(|_| options.name_column.is_none()) {
        table = read(&Options { name_column: Some(heading), ..options.clone() })?;
        table.find_translations(languages);
    }
    Ok(table)
}

/// What to open a game in, one after the other, for `--language`: a code, several with commas, or `all`.
///
/// `None` is the source. Any fault is left for [`Game::open_in`] to tell.
pub fn asked_languages(game: &Location, asked: Option<&str>) -> Vec<Option<String>> {
    let Some(asked) = asked else { return vec![None] };
    if !asked.trim().eq_ignore_ascii_case("all") {
        return asked.split(',').map(|code| Some(code.to_owned())).collect();
    }
    let faults = &mut Diagnostics::default();
    let settings = game_file(game).and_then(|file| read_settings(&file, faults).ok()).unwrap_or_default();
    let translations = Languages::listed(&settings, faults).all.into_iter().skip(1);
    [None].into_iter().chain(translations.map(|language| Some(language.to_string()))).collect()
}

impl Game {
    /// Reads the keywords and the glossary, and turns to `language`.
    pub(super) fn add_words(&mut self, settings: &GameSettings, language: Option<&str>, faults: &mut Diagnostics) {
        if let Some(keywords) = &settings.keywords {
            faults.keep(self.add_keywords(keywords));
        }
        settings.glossary.iter().for_each(|glossary| self.add_glossary(glossary, faults));
        settings.words.iter().for_each(|words| words.check_words(&self.languages.all, faults));
        faults.keep(language.map(|language| self.choose_language(language, settings.words.as_deref())).transpose());
        self.keywords = self.shown_keywords();
        faults.extend(self.translation_faults());
    }

    /// From now on the game reads in `asked`. Its tables and its glossary must have been read.
    fn choose_language(&mut self, asked: &str, words: Option<&ByLanguage>) -> std::result::Result<(), Diagnostic> {
        self.languages.current = self.languages.position(asked).ok_or_else(|| self.unknown_language(asked))?;
        let Some(language) = self.languages.translation().cloned() else { return Ok(()) };
        let own = words.into_iter().flat_map(|words| words.of(&language));
        let own: Vec<_> = own.map(|(source, translated)| (source.clone(), translated.value.clone())).collect();
        self.languages.has_own_words = !own.is_empty();
        let keywords = self.terms.iter().filter_map(|term: &Term| term.name_in(&language));
        let words = Arc::new(Words::new(own.into_iter().chain(keywords)));
        let translation = |(index, table): (usize, &CardTable)| {
            let own = table.roles.languages.translations.iter().rev().filter(|own| own.language == language);
            let columns: std::collections::BTreeMap<_, _> = own.map(|own| (own.source, own.column)).collect();
            let cards = || self.cards.iter().filter(|card| card.table == index);
            let is_file = |cell: &str| is_picture(cell) || pulled::is_link(cell);
            let files = columns.iter().filter(|(_, own)| cards().any(|card| is_file(&card.cells[**own])));
            let files = files.map(|(source, _)| *source).collect();
            Arc::new(Translation { columns, files, words: words.clone() })
        };
        self.languages.tables = self.tables.iter().enumerate().map(translation).collect();
        self.languages.words = words;
        Ok(())
    }

    fn unknown_language(&self, asked: &str) -> Diagnostic {
        let listed: Vec<&str> = self.languages.all.iter().map(Language::code).collect();
        let wanted = Language::parse(asked);
        let mut all = if listed.is_empty() { vec!["en"] } else { listed.clone() };
        all.extend(wanted.iter().map(Language::code));
        all.dedup();
        let hint = match (&wanted, &self.file) {
            (Err(fault), _) if listed.is_empty() => fault.hint.clone().unwrap_or_default(),
            (Err(_), _) => format!("choose from: {}, all", listed.join(", ")),
            (Ok(_), None) => format!("start a game with `cardwright new`, and list them there: languages = {all:?}"),
            (Ok(_), Some(_)) if listed.is_empty() => format!("list them, the source first: languages = {all:?}"),
            (Ok(_), Some(_)) => format!("choose from: {}, all; or write languages = {all:?}", listed.join(", ")),
        };
        let file = self.file.as_ref().or(self.tables.first().map(|table| &table.file)).unwrap_or(&self.folder);
        Diagnostic::error(format!("{} has no language \"{asked}\"", self.name)).at(Place::file(file)).hint(hint)
    }

    /// Names its folder in the output: the id, and the language unless that is the source.
    pub fn output_name(&self) -> String {
        self.languages.translation().map_or_else(|| self.id.clone(), |language| format!("{}.{language}", self.id))
    }

    /// Its name among its other languages: translated, or else with the language's code.
    pub fn title(&self) -> String {
        match (self.translated(&self.name), self.languages.translation()) {
            (name, Some(language)) if name == self.name => format!("{name} ({language})"),
            (name, _) => name.into_owned(),
        }
    }

    /// The name of the game or of a deck as players read it.
    pub fn translated<'a>(&self, name: &'a str) -> Cow<'a, str> {
        self.languages.words.whole(name).map_or(name.into(), Cow::Owned)
    }

    /// A card's cell as players read it.
    pub fn shown_cell<'a>(&self, card: &'a Card, column: usize) -> Cow<'a, str> {
        match self.languages.tables.get(card.table) {
            Some(translation) => translation.cell(&card.cells, column),
            None => card.cells[column].as_str().into(),
        }
    }

    pub fn shown_name<'a>(&self, card: &'a Card) -> Cow<'a, str> {
        let title = self.tables[card.table].roles.title.filter(|_| self.languages.translation().is_some());
        title.map_or(card.name.as_str().into(), |column| self.shown_cell(card, column))
    }

    /// Each (column, heading, cell) as players read it. Translations have no column of their own.
    pub fn shown_cells<'a>(&'a self, card: &'a Card) -> impl Iterator<Item = (usize, &'a String, Cow<'a, str>)> {
        let table = &self.tables[card.table];
        let sources =
            table.headings.iter().enumerate().filter(|(column, _)| !table.roles.languages.is_translation(*column));
        sources.map(|(column, heading)| (column, heading, self.shown_cell(card, column)))
    }

    /// `rules.de.txt` in place of `rules.txt`, if the game is open in German and there is such a file.
    pub fn translated_file(&self, file: Location) -> Location {
        let own = |language| file.parent().find_file(&format!("{}.{language}.{}", file.stem(), file.extension()));
        self.languages.translation().and_then(own).unwrap_or(file)
    }
}
