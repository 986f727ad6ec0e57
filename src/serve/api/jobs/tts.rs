//! The jobs for Tabletop Simulator.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Outcome;
use crate::commands::live::LiveGame;
use crate::commands::live::folders::typed;
use crate::commands::project::Project;
use crate::commands::recent::Recent;
use crate::commands::tts::{self, UpdateOptions};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::files::{Location, folder_of};
use crate::ledger::Part;
use crate::progress::Progress;
use crate::tts::{SheetHome, TtsFolder};

const UPLOAD: &str = "Before others join, choose Modding > Cloud Manager > Upload All and save, so that they see the \
                      pictures too.";

/// The one that the user last pointed at, or else the usual one.
pub fn known_folder() -> Option<TtsFolder> {
    let chosen = Recent::read().tts_folder.and_then(|folder| TtsFolder::find(Some(Path::new(&folder))).ok());
    chosen.or_else(|| TtsFolder::find(None).ok())
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Install {
    tts_dir: Option<String>,
}

pub fn install(game: &LiveGame, options: Install, progress: &dyn Progress) -> Result<Outcome> {
    let hint = "start Tabletop Simulator once, so that it makes its folder; or press Choose… and point at the folder \
                that holds its Saves";
    let chosen = options.tts_dir.as_deref().map(typed).map(own_folder_in);
    let folder = TtsFolder::find(chosen.as_deref()).map_err(|fault| fault.hint(hint))?;
    let is_bare = chosen.is_some() && !folder.saves().is_dir();
    let project = Project::open_in(&game.location, game.language.as_deref(), &())?;
    let installed = tts::install(&project, &folder, &game.out, progress)?;
    let mut faults = installed.notes;
    if is_bare {
        let message = format!("{} had no Saves, so Tabletop Simulator may not look there", folder.path().display());
        faults.push(Diagnostic::warning(message).hint(format!("if the game does not appear, {hint}")));
    } else if known_folder().is_none_or(|known| known.path() != folder.path()) {
        let remembered = Recent::update(|recent| recent.tts_folder = Some(folder.path().display().to_string()));
        faults.keep(remembered.map_err(Diagnostic::into_warning));
    }
    let mut lines = vec![("Decks", shown(&installed.object)), ("Table", shown(&installed.table))];
    lines.extend(installed.backups.iter().map(|backup| ("Your changed file is kept as", shown(backup))));
    let load = "In Tabletop Simulator, start a game. Load the laid table from Games > Save & Load, or the decks alone \
                from Objects > Saved Objects.";
    let summary = format!("Installed as “{}”.", installed.game);
    Ok(Outcome { summary, steps: vec![load, UPLOAD], lines, faults, ..Outcome::default() })
}

/// People also stop short of it, at Documents or My Games.
fn own_folder_in(chosen: PathBuf) -> PathBuf {
    let inner = [chosen.join("Tabletop Simulator"), chosen.join("My Games").join("Tabletop Simulator")];
    inner.into_iter().find(|folder| folder.join("Saves").is_dir()).unwrap_or(chosen)
}

pub fn update(game: &LiveGame, options: UpdateOptions, progress: &dyn Progress) -> Result<Outcome> {
    let options = UpdateOptions { save: typed(&options.save.to_string_lossy()), ..options };
    let updates = tts::update(&game.location, &options, &game.out, progress)?;
    let (name, dry_run) = (Location::disk(&options.save).name(), options.dry_run);
    let (summary, mut steps) = match (updates.iter().any(|updated| updated.changed), dry_run) {
        (false, _) => (format!("{name} is up to date."), vec![]),
        (true, true) => (format!("This is what would change. {name} is as it was."), vec![]),
        (true, false) => (format!("Updated {name}."), vec!["Load the save again in Tabletop Simulator."]),
    };
    if !dry_run && updates.iter().any(|updated| !updated.upload.is_empty()) {
        steps.push(if options.base_url.is_some() { "Upload the pictures below to your web folder." } else { UPLOAD });
    }
    let mut outcome = Outcome { summary, steps, ..Outcome::default() };
    for updated in updates {
        outcome.lines.extend(updated.lines());
        outcome.lines.extend(updated.backup.iter().map(|backup| ("backup", shown(backup))));
        outcome.faults.extend(updated.notes);
    }
    Ok(outcome)
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Files {
    base_url: Option<String>,
}

pub fn files(game: &LiveGame, options: Files, progress: &dyn Progress) -> Result<Outcome> {
    let hosted = options.base_url.as_deref().map(SheetHome::hosted).transpose()?;
    let is_hosted = hosted.is_some();
    let built = game.build(Part::Tts, hosted, progress)?;
    let mut files: Vec<PathBuf> = built.files.iter().map(|path| built.folder.join(path)).collect();
    files.sort_by_key(|path| folder_of(path).as_os_str().len());
    let steps = if is_hosted {
        vec!["Upload the pictures in the folder “sheets” to your web folder."]
    } else {
        built.keep_sheets()?;
        vec![]
    };
    let (summary, folder) = (format!("Made {}.", counted(files.len(), "file")), Some(built.folder.join("tts")));
    Ok(Outcome { summary, steps, folder, files, faults: built.warnings, ..Outcome::default() })
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}
