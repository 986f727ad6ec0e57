//! Writes a new game's game.toml.

use std::collections::HashSet;

use super::columns::distinct_cells;
use super::sheets::{self, Sheet};
use super::{Content, Plan, Recipe, quoted};
use crate::diagnostic::Result;
use crate::files::{Location, MB};
use crate::game::{CardTable, GAME_FILE, cell_expression, id_from};
use crate::language::Language;
use crate::table::Options;

const NO_URL: &str = "# url = \"https://docs.google.com/spreadsheets/d/…\"";
const SAMPLE_DECK: &str = r#"# With no [[deck]] there is one deck of everything.
# [[deck]]
# name = "First ten"
# where = "cw.index <= 10"
# count = 2
"#;
const MOST_WORDS: usize = 40;

/// `file` leads from the game's folder to the table.
pub fn text(name: &str, recipe: &Recipe, sheets: &[Sheet], file: &str) -> String {
    let (file, languages) = (quoted(file), languages(sheets));
    let url = recipe.url.as_deref().map_or(NO_URL.to_owned(), |url| format!("url = {}", quoted(url)));
    let entry = |(index, sheet): (usize, &Sheet)| {
        let url = if index == 0 { format!("{url}  # for `cardwright pull`\n") } else { String::new() };
        format!("[[cards]]\nfile = {file}\n{}{url}\n", keys(sheet, &recipe.options))
    };
    let keywords = |sheet: String| format!("[keywords]\nfile = {file}\nsheet = {}\n\n", quoted(&sheet));
    let codes: Vec<&str> = languages.iter().map(|language| language.code()).collect();
    format!(
        r#"format = 1
id = {id}  # names the output folder and the game in saves: keep it
name = {name}
size = {size}  # or "bridge", "tarot", "mini", "square", "63mm x 88mm"
# orientation = "landscape"
{listed}
{tables}{keywords}{tooltip}{decks}
{words}# Shorthand in cells. {{sword}} is icons/sword.svg or icons/sword.png.
# [replace]
# "[ATK]" = "{{sword}}"
"#,
        id = quoted(&id_from(name)),
        name = quoted(&title(name)),
        size = quoted(recipe.size.as_deref().unwrap_or("poker")),
        listed = if codes.is_empty() { String::new() } else { format!("languages = {codes:?}  # the source first\n") },
        tables = String::from_iter(sheets.iter().enumerate().map(entry)),
        keywords = sheets::keywords(recipe).map(keywords).unwrap_or_default(),
        tooltip = tooltip(recipe, sheets),
        decks = decks(sheets),
        words = String::from_iter(languages.iter().skip(1).map(|language| words(sheets, language))),
    )
}

fn languages(sheets: &[Sheet]) -> Vec<&Language> {
    let (source, mut seen) =
        (sheets.iter().find(|it| it.game.languages.all.len() > 1).unwrap_or(&sheets[0]), HashSet::new());
    let translations = sheets.iter().flat_map(|sheet| sheet.game.languages.all.iter().skip(1));
    source.game.languages.all.iter().chain(translations).filter(|language| seen.insert(language.code())).collect()
}

/// Keeps what was chosen, but for a guessed separator, which a spreadsheet changes unasked.
fn keys(sheet: &Sheet, given: &Options) -> String {
    let CardTable { chosen, roles, .. } = sheet.table();
    let text = |value: &Option<String>| value.as_deref().map(quoted);
    let keys = [
        ("sheet", text(&chosen.sheet)),
        ("kind", sheet.piece.map(|piece| quoted(piece.kind))),
        ("shape", sheet.piece.and_then(|piece| piece.shape).map(quoted)),
        ("size", text(&sheet.size())),
        ("template", text(&sheet.template)),
        ("back", text(&sheet.back)),
        ("# picture-bleed", roles.face.map(|_| "\"0.125in\"  # if the pictures have bleed of their own".to_owned())),
        ("encoding", text(&chosen.encoding)),
        ("separator", text(&given.separator)),
        ("no-header", chosen.no_header.then(|| true.to_string())),
        ("header-row", chosen.header_row.map(|row| row.to_string())),
        ("id-column", text(&chosen.id_column)),
        ("name-column", text(&chosen.name_column)),
        ("copies-column", text(&chosen.copies_column)),
    ];
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

/// The usual tooltip is of the columns that were guessed to be the text, which the user may have corrected, or which
/// may be notes.
fn tooltip(recipe: &Recipe, sheets: &[Sheet]) -> String {
    let tables = sheets.iter().map(Sheet::table);
    let notes =
        tables.flat_map(|table| table.roles.withdrawn_texts.iter().map(|&column| quoted(&table.headings[column])));
    let text = match (sheets, notes.collect::<Vec<_>>().join(", ")) {
        ([only], notes) if !recipe.roles.is_empty() || !notes.is_empty() => {
            let CardTable { roles, headings, .. } = only.table();
            let cells: Vec<_> = roles.texts.iter().map(|&column| cell_expression(&headings[column])).collect();
            format!("{{{{ [{}] | reject('empty') | join('\\n') }}}}", cells.join(", "))
        }
        (_, notes) if notes.is_empty() => return String::new(),
        (_, notes) => format!(
            "{{% for text in cw.roles.texts if text not in [{notes}] and card[text] %}}{{{{ card[text] }}}}\n{{% endfor %}}"
        ),
    };
    format!("[tts]\ndescription = {}\n\n", quoted(&text))
}

/// A sheet of pieces is a deck without being told.
fn decks(sheets: &[Sheet]) -> String {
    let deck = |sheet: &Sheet| format!("[[deck]]\nfrom = {}\n", quoted(sheet.name()));
    let decks: Vec<String> = sheets.iter().filter(|sheet| sheet.piece.is_none()).map(deck).collect();
    match decks.len() {
        0 | 1 => SAMPLE_DECK.to_owned(),
        _ => format!("# For one of a deck at each of four seats, add count = 4.\n{}", decks.join("\n")),
    }
}

/// The printed types and headings that no column translates, for the user to fill in.
fn words(sheets: &[Sheet], language: &Language) -> String {
    let mut words = Vec::new();
    for sheet in sheets.iter().filter(|sheet| sheet.piece.is_none()) {
        let CardTable { roles, headings, .. } = sheet.table();
        let is_translated =
            |column| roles.languages.translations.iter().any(|it| it.source == column && it.language == *language);
        let types = roles.types.iter().filter(|&&column| !is_translated(column));
        words.extend(types.flat_map(|&column| distinct_cells(&sheet.game, column).take(MOST_WORDS)));
        words.extend(roles.stats.iter().chain(&roles.details).map(|&column| &*headings[column]));
    }
    let mut seen = HashSet::new();
    let line = |word: &str| format!("# {0} = {0}\n", quoted(word));
    let lines: String = words.into_iter().filter(|word| seen.insert(*word)).take(MOST_WORDS).map(line).collect();
    if lines.is_empty() {
        return lines;
    }
    let name = language.name();
    format!(
        "# No column gives these in {name}. Remove each # below, and translate the right side.\n# [words.{language}]\n{lines}\n"
    )
}

/// Gives a copy of the game in `source` that game's settings, under another id and name.
pub fn with_renamed(mut plan: Plan, source: &Location, name: &str) -> Result<Plan> {
    let settings = source.join(GAME_FILE).read_text(MB)?;
    let mut keys = vec![("id = ", id_from(name)), ("name = ", title(name))];
    let mut line = |line: &str| match keys.iter().position(|(key, _)| line.starts_with(key)).map(|at| keys.remove(at)) {
        Some((key, value)) => format!("{key}{}\n", quoted(&value)),
        None => format!("{line}\n"),
    };
    plan.insert(GAME_FILE.to_owned(), Content::Text(settings.lines().map(&mut line).collect()));
    Ok(plan)
}

/// `my-game` is `My Game`.
pub fn title(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capitalised).collect::<Vec<_>>().join(" ")
}
