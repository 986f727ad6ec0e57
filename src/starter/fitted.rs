//! Writes the short template that says which of a table's columns goes where in the generic layout.

use super::quoted;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::expr::{Interpolation, is_spreadsheet_error};
use crate::game::{CardTable, Game, cell_expression};

/// So that the first build works, whatever has broken in a side column.
pub fn leave_out_failed_formulas(game: &mut Game, notes: &mut Diagnostics) {
    for column in 0..game.tables[0].headings.len() {
        let Some(card) = game.cards.iter().find(|card| is_spreadsheet_error(&card.cells[column])) else { continue };
        if game.tables[0].roles.leave_out(column) {
            let message =
                format!("the cell holds the spreadsheet error {}, so its column is not printed", card.cells[column]);
            let warning = Diagnostic::warning(message).at(game.place(card, Some(column))).card(&card.id);
            notes.push(warning.hint("mend the formula, and name the column in template.toml"));
        }
    }
}

pub fn template(table: &CardTable, art_folder: &str) -> String {
    format!(
        r##"# How a card looks. `cardwright serve` shows each change as you save it.
format = 1
extends = "layout.toml"  # the layers: open it to move, add or remove parts of the card

[let]
{columns}
# Colours. The accent is the frame's.
{accent}
paper = "#fbf6ea"
trim = "#d9b96e"

# Lettering. Name any installed font, or put its file in fonts/. Text that does not fit shrinks.
[style.default]
font = "Libertinus Serif"
fine-type = true  # curly quotes, lists, hyphens and the like
keywords = false

[style.title]
size = "14pt"

[style.rules]
keywords = true
# size = "10pt"
# align = "left"

[style.flavor]
size = "8pt"
"##,
        columns = columns(table, art_folder),
        accent = accent(table),
    )
}

/// The lines of `[let]` that name the table's columns.
pub fn columns(table: &CardTable, art_folder: &str) -> String {
    let CardTable { roles, headings, .. } = table;
    let cell = |column: Option<usize>| column.map(|column| format!("{{{{ {} }}}}", cell_expression(&headings[column])));
    let one = |column| quoted(&cell(column).unwrap_or_default());
    let all = |columns: &[usize]| columns.iter().map(|&column| plain(&headings[column])).collect::<Vec<_>>().join(", ");
    let is_unused = |column: &usize| !roles.uses(*column) && !roles.languages.is_translation(*column);
    let unused: Vec<usize> = (0..headings.len()).filter(is_unused).take(20).collect();
    let unused = if unused.is_empty() { String::new() } else { format!("# Not printed: {}\n", all(&unused)) };
    format!(
        r#"# Which column goes where. "" and [] leave a part out.
title = {title}
cost = {cost}
art = {art}
flavor = {flavor}
types = [{types}]  # the type line
texts = [{texts}]  # the rules text
details = [{details}]  # printed after their heading
stats = [{stats}]  # numbers along the bottom
{unused}"#,
        title = one(roles.title),
        cost = one(roles.cost),
        art = quoted(&roles.art.map(|column| picture(&headings[column], art_folder)).unwrap_or_default()),
        flavor = one(roles.flavor),
        types = all(&roles.types),
        texts = all(&roles.texts),
        details = all(&roles.details),
        stats = all(&roles.stats),
    )
}

fn accent(table: &CardTable) -> String {
    const USUAL: &str = "#3d6ea8";
    let Some(column) = table.roles.color else { return format!("accent = \"{USUAL}\"") };
    let cell = cell_expression(&table.headings[column]);
    let colors = &table.roles.colors;
    if colors.iter().all(|(value, _)| value.starts_with('#')) {
        return format!("accent = {}", quoted(&format!("{{{{ {cell} | default('{USUAL}') }}}}")));
    }
    let colors: String =
        colors.iter().map(|(value, color)| format!("colors.{} = \"{color}\"\n", quoted(value))).collect();
    let accent = quoted(&format!("{{{{ colors[{cell}] | default('{USUAL}') }}}}"));
    format!("{colors}accent = {accent}")
}

/// A template's value for the picture that a cell names, which is in `folder`.
pub fn picture(heading: &str, folder: &str) -> String {
    let cell = cell_expression(heading);
    match folder {
        "" => format!("{{{{ {cell} }}}}"),
        _ => format!("{{% if {cell} != '' %}}{}{{{{ {cell} }}}}{{% endif %}}", unevaluated(folder)),
    }
}

fn plain(text: &str) -> String {
    quoted(&unevaluated(text))
}

/// Text that a template will not take for an expression.
fn unevaluated(text: &str) -> String {
    if Interpolation::is_needed(text) { text.replace('{', "{{ '{' }}") } else { text.to_owned() }
}
