//! Fits a design to a table: one template with the table's columns at the top, and boxes in plain numbers.

use super::columns::{Role, assign, distinct_cells};
use super::designs::{Design, source};
use super::sheets::Sheet;
use super::{fitted, measures, quoted};
use crate::diagnostic::Diagnostic;
use crate::game::{CardTable, Game, cell_expression};
use crate::table::heading_key;
use crate::units::{Length, MM};

/// In a design's source, what follows this goes under the table's own `[let]`.
const LETS: &str = "[let]\n";

/// `liveries` are the lines that give each card its colour and emblem.
pub fn card(sheet: &mut Sheet, design: &Design, liveries: &str) -> Result<String, Diagnostic> {
    let Sheet { game, art_folder, .. } = sheet;
    match design.name {
        "playing" => rank_as_cost(&mut game.tables[0]),
        "stats" => short_details_as_stats(game),
        _ => {}
    }
    let (common, face) = (source("common")?, source(design.name)?);
    let (head, derived) = common.split_once(LETS).unwrap_or_default();
    let (title, own) = face.split_once(LETS).unwrap_or_default();
    let own = with_plain_boxes(own, &measures::of(game));
    let columns = fitted::columns(&game.tables[0], art_folder);
    let liveries = format!("# Each kind of card has a colour, and an emblem from icons/.\n{liveries}");
    Ok(format!("{title}{head}{LETS}{columns}\n{liveries}\n{}\n{own}", read_by(derived, &own)))
}

/// A token's or a tile's template, in the lettering of the cards' design.
pub fn piece(sheet: &Sheet, kind: &str, design: Option<&Design>, liveries: &str) -> Result<String, Diagnostic> {
    let CardTable { roles, headings, .. } = sheet.table();
    let face = source(kind)?.replace("FONT", design.map_or("\"Libertinus Serif\"", Design::font));
    let (head, own) = face.split_once(LETS).unwrap_or_default();
    let is_icon = |cell: &str| {
        let found = |ending| sheet.game.folder.find_file(&format!("icons/{}.{ending}", cell.trim_matches(['{', '}'])));
        found("svg").or_else(|| found("png")).is_some()
    };
    let of_icons = |column: &usize| {
        let mut cells = distinct_cells(&sheet.game, *column).peekable();
        cells.peek().is_some() && cells.all(is_icon)
    };
    // The name comes last, since a column may be there to choose another icon.
    let sign = (0..headings.len()).filter(of_icons).min_by_key(|&column| roles.title == Some(column));
    let sign = sign.map(|column| format!("{{{{ {} }}}}", cell_expression(&headings[column]))).unwrap_or_default();
    let figures: Vec<String> =
        roles.cost.iter().chain(&roles.stats).map(|&it| cell_expression(&headings[it])).collect();
    let lets = format!(
        "{}sign = {}  # an icon's name\nfigures = {}\nwords = {}\n{liveries}",
        fitted::columns(sheet.table(), &sheet.art_folder),
        quoted(&sign),
        quoted(&format!("{{{{ [{}] | reject('empty') | join(' / ') }}}}", figures.join(", "))),
        quoted("{% for h in texts + details %}{{ card[h] }}{% endfor %}"),
    );
    Ok(format!("{head}{LETS}{}\n{own}", read_by(&lets, own)))
}

/// Leaves out the lines of `[let]` that nothing reads, which would be warned of.
fn read_by(lets: &str, template: &str) -> String {
    let mut kept = String::new();
    for line in lets.lines().rev() {
        let is_read = |name: &str| [template, &kept].iter().any(|text| text.split(is_break).any(|word| word == name));
        if line.split_once(" = ").is_none_or(|(key, _)| key.split('.').next().is_some_and(is_read)) {
            kept = format!("{line}\n{kept}");
        }
    }
    kept
}

fn is_break(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// A playing card's corners show its cost, so a rank takes that place.
fn rank_as_cost(table: &mut CardTable) {
    let is_rank =
        |heading: &String| ["rank", "value", "rang", "wert", "valeur", "valor"].contains(&&*heading_key(heading));
    let roles = &mut table.roles;
    let rank =
        table.headings.iter().position(is_rank).filter(|&rank| roles.uses(rank)).or(roles.stats.first().copied());
    if let (None, Some(rank)) = (roles.cost, rank) {
        assign(roles, rank, Role::Cost);
    }
}

/// A table of figures has room for such as "320 km/h".
fn short_details_as_stats(game: &mut Game) {
    for column in game.tables[0].roles.details.clone() {
        if game.tables[0].roles.stats.len() < 10 && distinct_cells(game, column).all(|cell| cell.chars().count() <= 14)
        {
            assign(&mut game.tables[0].roles, column, Role::Stat);
        }
    }
}

/// Works out each quoted sum that has a measure in it, such as `"100% - SPLIT - 4mm"`.
fn with_plain_boxes(template: &str, measures: &[(&str, String)]) -> String {
    let plain = |text: &str| {
        measures.iter().find(|(name, _)| text.contains(name))?;
        let mut sum = Length::default();
        for term in text.replace("- ", "+ -").split("+ ").map(str::trim) {
            let (sign, term) = term.strip_prefix('-').map_or((1.0, term), |term| (-1.0, term));
            let length =
                Length::parse(measures.iter().find(|(name, _)| *name == term).map_or(term, |it| &it.1)).ok()?;
            sum = Length { points: sum.points + sign * length.points, share: sum.share + sign * length.share };
        }
        let [percent, millimetres] = [sum.share * 100.0, sum.points / MM].map(|it| (it * 100.0).round() / 100.0 + 0.0);
        Some(match (percent == 0.0, millimetres == 0.0) {
            (true, _) => format!("{millimetres}mm"),
            (_, true) => format!("{percent}%"),
            _ => format!("{percent}% {} {}mm", if millimetres < 0.0 { '-' } else { '+' }, millimetres.abs()),
        })
    };
    template.split('"').map(|text| plain(text).unwrap_or_else(|| text.to_owned())).collect::<Vec<_>>().join("\"")
}
