//! Fits the generic template to one table: its columns are named outright, and the layers that it cannot use go.

use super::quoted;
use crate::diagnostic::Result;
use crate::files::{Location, MB};
use crate::game::{CardTable, cell_expression};

/// Where the generic template stops naming columns.
const DESIGN_BEGINS: &str = "# Worked out from the above.";

pub fn template(table: &CardTable, art_folder: &str) -> Result<String> {
    let roles = &table.roles;
    let generic = Location::embedded("templates/generic/template.toml").read_text(MB)?;
    let design = &generic[generic.find(DESIGN_BEGINS).unwrap_or(0)..];
    let optional = [
        ("id = \"cost\"", roles.cost.is_some()),
        ("id = \"art\"", roles.art.is_some()),
        ("id = \"types\"", !roles.types.is_empty()),
        ("text = \"{{ flavor }}\"", roles.flavor.is_some()),
        ("repeat = \"details\"", !roles.details.is_empty()),
        ("id = \"stat", !roles.stats.is_empty()),
        ("[[layer.layer.layer.paragraph]]", !roles.stats.is_empty()),
    ];
    let is_used = |block: &&str| optional.iter().all(|(mark, is_used)| *is_used || !block.contains(mark));
    let design: Vec<&str> = design.split("\n\n").filter(is_used).collect();
    Ok(format!("{}\n{}\n", columns(table, art_folder), design.join("\n\n").trim_end()))
}

fn columns(table: &CardTable, art_folder: &str) -> String {
    let CardTable { roles, headings, .. } = table;
    let cell = |column: Option<usize>| column.map(|column| format!("{{{{ {} }}}}", cell_expression(&headings[column])));
    let one = |column| quoted(&cell(column).unwrap_or_default());
    let all = |columns: &[usize]| columns.iter().map(|&column| plain(&headings[column])).collect::<Vec<_>>().join(", ");
    format!(
        r#"# How a card looks. Layers are drawn first to last; `cardwright serve` shows each change as you save.
format = 1
drawn-for = "{{{{ '3.5in x 2.5in' if cw.landscape else 'poker' }}}}"

# Which column goes where.
[let]
title = {title}
cost = {cost}
art = {art}
flavor = {flavor}
types = [{types}]  # the type line
texts = [{texts}]  # the rules text
details = [{details}]  # printed after their heading
stats = [{stats}]  # numbers along the bottom
{accent}
"#,
        title = one(roles.title),
        cost = one(roles.cost),
        art = quoted(&roles.art.map(|column| picture(&headings[column], art_folder)).unwrap_or_default()),
        flavor = one(roles.flavor),
        types = all(&roles.types),
        texts = all(&roles.texts),
        details = all(&roles.details),
        stats = all(&roles.stats),
        accent = accent(table),
    )
}

fn accent(table: &CardTable) -> String {
    const USUAL: &str = "#3d6ea8";
    let Some(column) = table.roles.color else { return format!("accent = \"{USUAL}\"  # the frame's colour") };
    let cell = cell_expression(&table.headings[column]);
    let colors = &table.roles.colors;
    if colors.iter().all(|(value, _)| value.starts_with('#')) {
        return format!("accent = {}", quoted(&format!("{{{{ {cell} | default('{USUAL}') }}}}")));
    }
    let colors: String =
        colors.iter().map(|(value, color)| format!("colors.{} = \"{color}\"\n", quoted(value))).collect();
    let accent = quoted(&format!("{{{{ colors[{cell}] | default('{USUAL}') }}}}"));
    format!("\n# The frame's colour.\n{colors}accent = {accent}")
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
    if crate::expr::Interpolation::is_needed(text) { text.replace('{', "{{ '{' }}") } else { text.to_owned() }
}
