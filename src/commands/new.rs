//! `new`: starts a game folder, or shows beforehand what it would hold.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::diagnostic::{Diagnostics, Result};
use crate::files::{Location, write_error};
use crate::game::{Game, id_from};
use crate::starter::{columns, plan_from, plan_like, write_plan};
use crate::table::sheet_names;

#[allow(unused_imports, reason = "the start page is on its way")]
pub use crate::starter::{Column, DESIGNS, Design, Recipe, Role, sample_table};

pub enum Start {
    From(Box<Recipe>),
    Like(String),
}

pub struct Started {
    pub id: String,
    pub written: Vec<PathBuf>,
    pub notes: Diagnostics,
}

pub fn new(folder: &Path, start: Start) -> Result<Started> {
    let folder = Location::disk(folder);
    let name = folder.name();
    let (plan, notes) = match start {
        Start::From(recipe) => plan_from(&recipe, &folder, &name)?,
        Start::Like(game) => (plan_like(&game, &name)?, Diagnostics::default()),
    };
    Ok(Started { id: id_from(&name), written: write_plan(plan, &folder)?, notes })
}

/// How a table is understood, with the recipe's corrections.
#[allow(dead_code, reason = "the start page is on its way")]
pub struct Survey {
    /// All of a workbook's, and the one that was read.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub columns: Vec<Column>,
    pub cards: usize,
    pub notes: Diagnostics,
}

#[allow(dead_code, reason = "the start page is on its way")]
pub fn survey(recipe: &Recipe) -> Result<Survey> {
    let game = recipe.open()?;
    Ok(Survey {
        sheets: sheet_names(&recipe.table)?,
        sheet: game.tables[0].chosen.sheet.clone(),
        columns: columns::of_game(&game),
        cards: game.cards.len(),
        notes: game.notes,
    })
}

/// The game that a recipe would make, ready to be laid out. Its templates are in a temporary folder while this lives.
#[allow(dead_code, reason = "the start page is on its way")]
pub struct Preview {
    pub game: Game,
    _folder: TempDir,
}

/// Writes nothing but that folder, and copies no art. `name` is what the backs show.
#[allow(dead_code, reason = "the start page is on its way")]
pub fn preview(recipe: &Recipe, name: &str) -> Result<Preview> {
    let temporary = TempDir::with_prefix("cardwright-").map_err(|error| write_error(&std::env::temp_dir(), &error))?;
    let folder = Location::disk(temporary.path());
    let (plan, _) = plan_from(&Recipe { in_place: true, ..recipe.clone() }, &folder, name)?;
    write_plan(plan, &folder)?;
    Ok(Preview { game: Game::open(&folder)?, _folder: temporary })
}
