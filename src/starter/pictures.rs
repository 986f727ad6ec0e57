//! Brings along the pictures that a table names, since their paths are relative to it.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;

use super::columns::distinct_cells;
use super::{Content, Plan};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, counted};
use crate::files::Listings;
use crate::files::pulled::is_link;
use crate::game::Game;
use crate::table::is_picture;

/// `art_folder` is what [`art_folder`] gave.
pub fn plan(game: &Game, art_folder: &str, plan: &mut Plan, notes: &mut Diagnostics) {
    let table = &game.tables[0];
    let main_column = table.roles.face.or(table.roles.art);
    let cells = game.cards.iter().flat_map(|card| card.cells.iter().enumerate()).filter(|(_, cell)| is_picture(cell));
    let path = |(column, cell): (usize, &String)| {
        format!("{}{}", if Some(column) == main_column { art_folder } else { "" }, cell.replace('\\', "/"))
    };
    let mut outside = Vec::new();
    for path in cells.map(path).collect::<BTreeSet<_>>().into_iter().filter(|path| !Path::new(path).has_root()) {
        match game.folder.find_file(&path) {
            Some(_) if path.split('/').any(|part| part == ".." || part.contains(':')) => outside.push(path),
            Some(file) => drop(plan.insert(path.trim_start_matches("./").to_owned(), Content::CopyOf(file))),
            None => {}
        }
    }
    if let Some(first) = outside.first() {
        let message = format!("left {} outside the table's folder, such as {first}", counted(outside.len(), "picture"));
        let hint = "copy them into the game, and change their cells to match";
        notes.push(Diagnostic::warning(message).at(Place::file(&table.file)).hint(hint));
    }
}

/// The folder, ending in `/`, that the art is in if its cells leave that out. `chosen` is the user's word for it.
pub fn art_folder(game: &Game, chosen: Option<&Path>) -> Option<String> {
    let roles = &game.tables[0].roles;
    let column = roles.face.or(roles.art)?;
    let cells = || game.cards.iter().map(|card| &card.cells[column]).filter(|cell| is_picture(cell)).take(20);
    if let Some(chosen) = chosen {
        // Cells such as `art/wolf.png` name the chosen folder themselves.
        let mut folders = chosen.ancestors().take(3).map(|folder| format!("{}/", folder.display()).replace('\\', "/"));
        let first = folders.clone().next();
        return folders.find(|folder| cells().any(|cell| game.folder.join(folder).find_file(cell).is_some())).or(first);
    }
    if cells().any(|cell| game.folder.find_file(cell).is_some()) {
        return None;
    }
    let mut folders = game.folder.list().into_iter().filter(|entry| entry.is_dir());
    let found = folders.find(|folder| cells().any(|cell| folder.join(cell).is_file()))?;
    Some(format!("{}/", found.name()))
}

/// How many of the pictures that a table names can be found.
#[derive(Default, Serialize)]
pub struct Art {
    named: usize,
    found: usize,
    /// Those that are given by a link, for `pull` to fetch. They count in neither of the above.
    linked: usize,
    /// The first that cannot.
    missing: Option<String>,
}

impl Art {
    pub fn of(game: &Game, chosen: Option<&Path>) -> Self {
        let roles = &game.tables[0].roles;
        let (folder, listings) = (game.folder.join(&art_folder(game, chosen).unwrap_or_default()), Listings::default());
        let is_found = |cell: &&str| {
            let endings = ["", ".png", ".jpg", ".jpeg", ".svg", ".webp"];
            endings.iter().any(|ending| listings.find_file(&folder, &format!("{cell}{ending}")).is_some())
        };
        let cells = roles.face.or(roles.art).into_iter().flat_map(|column| distinct_cells(game, column));
        let (links, files): (Vec<&str>, Vec<&str>) = cells.partition(|cell| is_link(cell));
        let (found, missing): (Vec<&str>, Vec<&str>) = files.into_iter().partition(is_found);
        Self {
            named: found.len() + missing.len(),
            found: found.len(),
            linked: links.len(),
            missing: missing.first().map(|it| it.to_string()),
        }
    }
}
