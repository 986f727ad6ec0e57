//! `tts update`: today's cards in a save that the maker has made their own.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{back_up, build_options, copy_picture};
use crate::commands::build::StagedSheets;
use crate::commands::project::Project;
use crate::diagnostic::{Diagnostics, Result};
use crate::files::{Location, write_atomically, write_error};
use crate::game::Game;
use crate::progress::Progress;
use crate::tts::{Changes, Matches, Save, SheetHome, Texts, TtsFolder, Update};

pub struct UpdateOptions {
    pub adopt: bool,
    pub dry_run: bool,
    pub no_renames: bool,
    pub base_url: Option<String>,
}

#[derive(Serialize)]
pub struct Updated {
    /// Whether the file was changed or, in a dry run, would be.
    pub changed: bool,
    #[serde(flatten)]
    pub changes: Changes,
    /// The pictures that other players cannot see yet.
    pub upload: Vec<PathBuf>,
    pub backup: Option<PathBuf>,
    #[serde(skip)]
    pub notes: Diagnostics,
}

pub fn update(
    file: &Path,
    game: &str,
    options: &UpdateOptions,
    out: &Path,
    progress: &dyn Progress,
) -> Result<Updated> {
    let hosted = options.base_url.as_deref().map(SheetHome::hosted).transpose()?;
    let save = Save::open(&Location::disk(file))?;
    let project = Project::open(&Game::find(game)?, &())?;
    let (game, mut notes) = (&project.game, project.warnings.clone());
    let texts = Texts::new(game)?;
    let matches = Matches::find(&save, game, options.adopt.then_some(&texts))?;
    let sheets =
        StagedSheets::new(&project, texts, &build_options(game, out, matches.sheet_name().as_deref()), progress)?;
    // A save of an installed game must not come to depend on the output folder.
    let installed = TtsFolder::holding(file, &game.id).filter(|_| hosted.is_none()).map(|tts| tts.pictures(&game.id));
    let folder = installed.clone().unwrap_or(sheets.folder.clone());
    let home = hosted.unwrap_or(SheetHome::Folder(folder.clone()));
    let (catalog, sheet_file, no_renames) = (&sheets.catalog, &|name: &str| sheets.file(name), options.no_renames);
    let outcome = Update { save: &save, game, catalog, sheet_file, home: &home, no_renames }.run(&matches)?;
    notes.extend(outcome.notes);
    let mut backup = None;
    if !options.dry_run {
        for name in outcome.to_upload.iter().filter(|_| installed.is_some()) {
            copy_picture(&sheets.file(name), &folder.join(name))?;
        }
        notes.extend(sheets.keep()?);
        backup = outcome.bytes.as_ref().map(|bytes| replace(file, bytes)).transpose()?;
    }
    let upload = outcome.to_upload.iter().map(|name| folder.join(name)).collect();
    Ok(Updated { changed: outcome.bytes.is_some(), changes: outcome.changes, upload, backup, notes })
}

/// Gives the path of the backup. A link is followed, and the file keeps its permissions.
fn replace(file: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let fault = |error| write_error(file, &error);
    let file = if file.is_symlink() { file.canonicalize().map_err(fault)? } else { file.to_owned() };
    let permissions = fs::metadata(&file).map_err(fault)?.permissions();
    let backup = back_up(&file)?;
    write_atomically(&file, bytes)?;
    fs::set_permissions(&file, permissions).map_err(fault)?;
    Ok(backup)
}
