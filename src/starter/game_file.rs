//! Writes a new game's game.toml.

use super::fitted::picture;
use super::{Recipe, quoted};
use crate::game::{CardTable, cell_expression, id_from};
use crate::table::Options;

const NO_URL: &str = "# url = \"https://docs.google.com/spreadsheets/d/…\"";

/// `file` leads from the game's folder to the table.
pub fn text(name: &str, recipe: &Recipe, table: &CardTable, file: &str, art_folder: &str) -> String {
    let finished = |column: Option<usize>, folder: &str| column.map(|column| picture(&table.headings[column], folder));
    let face = finished(table.roles.face, art_folder);
    let bleed =
        if face.is_some() { "# picture-bleed = \"0.125in\"  # if the pictures have bleed of their own\n" } else { "" };
    format!(
        r#"format = 1
id = {id}  # names the output folder and the game in saves: keep it
name = {name}
size = {size}  # or "bridge", "tarot", "mini", "square", "63mm x 88mm"
# orientation = "landscape"

[[cards]]
file = {file}
template = {template}
back = {back}
{bleed}{options}{url}  # for `cardwright pull`
{tooltip}
# With no [[deck]] there is one deck of everything.
# [[deck]]
# name = "First ten"
# where = "cw.index <= 10"
# count = 2

# Shorthand in cells. {{sword}} is icons/sword.svg or icons/sword.png.
# [replace]
# "[ATK]" = "{{sword}}"
"#,
        id = quoted(&id_from(name)),
        name = quoted(&title(name)),
        size = quoted(recipe.size.as_deref().unwrap_or("poker")),
        file = quoted(file),
        url = recipe.url.as_deref().map_or(NO_URL.to_owned(), |url| format!("url = {}", quoted(url))),
        tooltip = if recipe.roles.is_empty() { String::new() } else { tooltip(table) },
        template = quoted(face.as_deref().unwrap_or("template.toml")),
        back = quoted(finished(table.roles.back, "").as_deref().unwrap_or("back.toml")),
        options = options(&table.chosen, &recipe.options),
    )
}

/// The usual tooltip is of the columns that were guessed to be the text, which the user may have corrected.
fn tooltip(table: &CardTable) -> String {
    let cells = table.roles.texts.iter().map(|&column| cell_expression(&table.headings[column]));
    let text = format!("{{{{ [{}] | reject('empty') | join('\\n') }}}}", cells.collect::<Vec<_>>().join(", "));
    format!("\n[tts]\ndescription = {}\n", quoted(&text))
}

/// Keeps what was chosen, but for a guessed separator, which a spreadsheet changes unasked.
fn options(chosen: &Options, given: &Options) -> String {
    let text = |value: &Option<String>| value.as_deref().map(quoted);
    let keys = [
        ("sheet", text(&chosen.sheet)),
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

/// A shipped game's settings under another id and name.
pub fn renamed(settings: &str, name: &str) -> String {
    let mut keys = vec![("id = ", id_from(name)), ("name = ", title(name))];
    let mut line = |line: &str| match keys.iter().position(|(key, _)| line.starts_with(key)).map(|at| keys.remove(at)) {
        Some((key, value)) => format!("{key}{}\n", quoted(&value)),
        None => format!("{line}\n"),
    };
    settings.lines().map(&mut line).collect()
}

/// `my-game` is `My Game`.
pub fn title(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capitalised).collect::<Vec<_>>().join(" ")
}
