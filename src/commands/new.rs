//! `new`: starts a game folder, or shows beforehand what it would hold.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Result};
use crate::files::{Location, write_error};
use crate::game::{Game, id_from};
use crate::starter::{columns, other_sheets, plan_from, plan_like, write_plan};
use crate::table::sheet_names;

pub use crate::starter::{Art, Column, DESIGNS, Design, OtherSheet, Recipe, Role, example_names, sample_table, title};

pub enum Start<'a> {
    From(&'a Recipe),
    Like(&'a str),
}

pub struct Started {
    pub id: String,
    pub written: Vec<PathBuf>,
    pub notes: Diagnostics,
}

pub fn new(folder: &Path, start: Start) -> Result<Started> {
    let folder = Location::disk(folder);
    named(&folder.name(), &folder, start)
}

/// Makes a folder for the game in `parent`, and leaves nothing there if it fails.
pub fn in_a_new_folder(parent: &Path, name: &str, start: Start) -> Result<PathBuf> {
    let folder = parent.join(id_from(name));
    if folder.symlink_metadata().is_ok() {
        let fault = Diagnostic::error(format!("{} already exists", folder.display()));
        return Err(fault.hint("choose another name, or another place to keep the game").into());
    }
    // Only a folder that this call has made is its to remove.
    let made = fs::create_dir_all(parent).and_then(|()| fs::create_dir(&folder));
    let filled = made
        .map_err(|error| write_error(&folder, &error).into())
        .and_then(|()| named(name, &Location::disk(&folder), start).inspect_err(|_| drop(fs::remove_dir_all(&folder))));
    let Err(mut faults) = filled else { return Ok(folder) };
    for fault in faults.0.iter_mut().filter(|fault| fault.kind == Kind::CannotWrite) {
        fault.hint = Some("choose another place to keep the game, such as Documents".to_owned());
    }
    Err(faults)
}

fn named(name: &str, folder: &Location, start: Start) -> Result<Started> {
    let (plan, notes) = match start {
        Start::From(recipe) => plan_from(recipe, folder, name)?,
        Start::Like(game) => (plan_like(game, name)?, Diagnostics::default()),
    };
    Ok(Started { id: id_from(name), written: write_plan(plan, folder)?, notes })
}

/// How a table is understood, with the recipe's corrections.
#[derive(Default, serde::Serialize)]
pub struct Survey {
    /// All of a workbook's, and the one that was read.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub others: Vec<OtherSheet>,
    pub columns: Vec<Column>,
    pub cards: usize,
    pub art: Art,
    #[serde(skip)]
    pub notes: Diagnostics,
}

pub fn survey(recipe: &Recipe) -> Result<Survey> {
    let game = recipe.open()?;
    Ok(Survey {
        sheets: sheet_names(&recipe.table)?,
        sheet: game.tables[0].chosen.sheet.clone(),
        others: other_sheets(recipe, game.tables[0].chosen.sheet.as_deref().unwrap_or_default())?,
        columns: columns::of_game(&game),
        cards: game.cards.len(),
        art: Art::of(&game, recipe.art.as_deref()),
        notes: game.notes,
    })
}

/// The game that would be made, ready to be laid out, and the temporary folder that it is in meanwhile.
pub fn preview(start: Start, name: &str) -> Result<(Game, TempDir)> {
    let temporary = TempDir::with_prefix("cardwright-").map_err(|error| write_error(&std::env::temp_dir(), &error))?;
    let folder = Location::disk(temporary.path());
    named(name, &folder, start)?;
    Ok((Game::open(&folder)?, temporary))
}
