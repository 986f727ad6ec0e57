//! How a table's columns were understood, and the user's corrections to that.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::game::{CardTable, Game};
use crate::table::{Options, Roles, Table, heading_key};

/// What a column is for. A card has any number of types, texts, stats and details, and one of each of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Title,
    Copies,
    Id,
    Cost,
    Art,
    Type,
    Text,
    Flavor,
    Stat,
    Detail,
    /// Picks the card's colour, and is not printed.
    Color,
    Face,
    Back,
    /// Of another column. Only its heading can make it so.
    Translation,
    Unprinted,
}

#[derive(Debug, Serialize)]
pub struct Column {
    pub heading: String,
    pub role: Role,
    /// Its first few different cells.
    pub examples: Vec<String>,
}

pub fn of_game(game: &Game) -> Vec<Column> {
    of(&game.tables[0].headings, &game.tables[0].roles, game.cards.iter().map(|card| &*card.cells))
}

pub(super) fn of<'a>(
    headings: &[String],
    roles: &Roles,
    rows: impl Iterator<Item = &'a [String]> + Clone,
) -> Vec<Column> {
    let column = |(index, heading): (usize, &String)| {
        let examples = distinct(rows.clone().map(|row| &*row[index])).take(3).map(str::to_owned).collect();
        let role = if roles.languages.is_translation(index) { Role::Translation } else { role_of(roles, index) };
        Column { heading: heading.clone(), role, examples }
    };
    headings.iter().enumerate().map(column).collect()
}

/// Those that are not empty, in the table's order.
pub(super) fn distinct_cells(game: &Game, column: usize) -> impl Iterator<Item = &str> {
    distinct(game.cards.iter().map(move |card| &*card.cells[column]))
}

pub(super) fn distinct<'a>(cells: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut seen = std::collections::HashSet::new();
    cells.filter(move |cell| !cell.is_empty() && seen.insert(*cell))
}

pub(super) fn role_of(roles: &Roles, column: usize) -> Role {
    let all = [
        (roles.title.as_slice(), Role::Title),
        (roles.keys.copies.as_slice(), Role::Copies),
        (roles.cost.as_slice(), Role::Cost),
        (roles.art.as_slice(), Role::Art),
        (&roles.types, Role::Type),
        (&roles.texts, Role::Text),
        (roles.flavor.as_slice(), Role::Flavor),
        (&roles.stats, Role::Stat),
        (&roles.details, Role::Detail),
        (roles.color.as_slice(), Role::Color),
        (roles.face.as_slice(), Role::Face),
        (roles.back.as_slice(), Role::Back),
        (roles.keys.id.as_slice(), Role::Id),
    ];
    all.iter().find(|(columns, _)| columns.contains(&column)).map_or(Role::Unprinted, |&(_, role)| role)
}

/// The options under which the table has the names, copies and ids that `corrections` ask for.
pub(super) fn corrected_options(table: &Table, given: &Options, corrections: &[(String, Role)]) -> Options {
    let (mut options, keys) = (given.clone(), table.roles.keys);
    let choices = [
        (Role::Title, keys.name, &mut options.name_column),
        (Role::Copies, keys.copies, &mut options.copies_column),
        (Role::Id, keys.id, &mut options.id_column),
    ];
    let column = |heading: &str| {
        let first = |is_it: &dyn Fn(&String) -> bool| table.headings.iter().position(is_it);
        first(&|own| own == heading).or_else(|| first(&|own| heading_key(own) == heading_key(heading)))
    };
    let is_change =
        |(heading, role): &&(String, Role)| column(heading).is_none_or(|it| role_of(&table.roles, it) != *role);
    for (key, guessed, choice) in choices {
        let changes = || corrections.iter().filter(is_change);
        if let Some((heading, _)) = changes().rfind(|(_, role)| *role == key) {
            *choice = Some(heading.clone());
        } else if changes().any(|(heading, _)| guessed.is_some() && column(heading) == guessed) {
            *choice = Some("none".to_owned());
        }
    }
    options
}

/// Gives each column its role. Whichever had a role that only one can have loses it.
pub(super) fn correct(table: &mut CardTable, corrections: &[(String, Role)]) -> Result<(), Diagnostic> {
    for (heading, role) in corrections {
        let unknown =
            || Diagnostic::error(format!("there is no column \"{heading}\"")).suggest(heading, &table.headings);
        let column = table.column(heading).ok_or_else(unknown)?;
        if role_of(&table.roles, column) != *role {
            assign(&mut table.roles, column, *role);
        }
    }
    Ok(())
}

pub(super) fn assign(roles: &mut Roles, column: usize, role: Role) {
    roles.leave_out(column);
    roles.texts.retain(|own| *own != column);
    for single in [&mut roles.title, &mut roles.face, &mut roles.back] {
        single.take_if(|own| *own == column);
    }
    let add = |columns: &mut Vec<usize>| columns.insert(columns.partition_point(|own| *own < column), column);
    match role {
        Role::Title => roles.title = Some(column),
        Role::Cost => roles.cost = Some(column),
        Role::Art => roles.art = Some(column),
        Role::Flavor => roles.flavor = Some(column),
        Role::Color => (roles.color, roles.colors) = (Some(column), Vec::new()),
        Role::Face => roles.face = Some(column),
        Role::Back => roles.back = Some(column),
        Role::Type => add(&mut roles.types),
        Role::Text => add(&mut roles.texts),
        Role::Stat => add(&mut roles.stats),
        Role::Detail => add(&mut roles.details),
        Role::Copies | Role::Id | Role::Translation | Role::Unprinted => {}
    }
}
