//! Tells which languages a table is in, from its headings and its commonest words.

use crate::language::Language;
use crate::table::{Table, heading_key};

/// Not `id` or `no`, which head other things.
const LIKELY: &str = "en de fr es it pt pt-BR nl pl cs sk hu ro sv da fi el tr ru uk bg hr sl ca he ar ja ko zh th vi";
/// Small words that few other languages have.
const SMALL_WORDS: [(&str, &str); 8] = [
    ("en", "the you your and of each this with draw card"),
    ("de", "der die das und du dein deine eine einen karte mit wenn ziehe"),
    ("fr", "le les vous votre et une des du dans piochez pour"),
    ("es", "el los las y tus puedes cada roba jugador"),
    ("it", "il gli tuo tua di che ogni pesca della puoi"),
    ("pt", "você seu sua uma os não compre jogador"),
    ("nl", "het een van jouw kaart trek speler"),
    ("pl", "się kartę karty lub twój jeśli gracz dobierz"),
];

/// The source first. Empty for a table that is only in English, or seems to be.
///
/// Afterwards the table's translations have no role.
pub fn find(table: &mut Table) -> Vec<Language> {
    let keys: Vec<String> = table.headings.iter().take(500).map(|heading| heading_key(heading)).collect();
    let first_named = |language: &Language| {
        let names: Vec<String> = language.spellings().into_iter().map(heading_key).collect();
        keys.iter().position(|key| names.iter().any(|name| key.starts_with(name) || key.ends_with(name)))
    };
    let mut named: Vec<Language> = LIKELY.split(' ').flat_map(Language::parse).collect();
    named.retain(|language| first_named(language).is_some());
    named.sort_by_cached_key(first_named);
    // With `Text EN` beside `Text DE`, the headings tell the source.
    let source = named.iter().find(|source| {
        translations(table, source, &named);
        !table.roles.languages.bare_headings.is_empty()
    });
    let Some(source) = source.cloned().or_else(|| written_in(table, &named)) else { return Vec::new() };
    let others = translations(table, &source, &named);
    if others.is_empty() && source.code() == "en" { Vec::new() } else { [vec![source], others].concat() }
}

/// Those of `named` that some column translates into.
fn translations(table: &mut Table, source: &Language, named: &[Language]) -> Vec<Language> {
    let mut others: Vec<Language> = named.iter().filter(|it| *it != source).cloned().collect();
    table.roles.languages = Default::default();
    table.find_translations(&[std::slice::from_ref(source), &others].concat());
    others.retain(|language| table.roles.languages.translations.iter().any(|it| it.language == *language));
    others
}

/// The language of the columns that translate no other.
fn written_in(table: &mut Table, named: &[Language]) -> Option<Language> {
    // No heading is taken to name Latin, so every translation is found.
    let taken = translations(table, &Language::parse("la").ok()?, named);
    let cells = table.rows.iter().take(200).flat_map(|row| row.cells.iter().enumerate());
    let own = cells.filter(|(column, _)| !table.roles.languages.is_translation(*column));
    let text = own.map(|(_, cell)| cell.to_lowercase()).collect::<Vec<_>>().join(" ");
    let words = || text.split(|letter: char| !letter.is_alphabetic()).take(20_000);
    let count = |small: &str| words().filter(|word| small.split(' ').any(|it| it == *word)).count();
    let possible = SMALL_WORDS.iter().rev().filter(|(code, _)| taken.iter().all(|it| it.code() != *code));
    // English has a head start, since a few names prove nothing.
    let (code, _) = possible.max_by_key(|(code, small)| count(small) + if *code == "en" { 4 } else { 0 })?;
    Language::parse(code).ok()
}
