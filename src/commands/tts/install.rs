//! `tts install`: a game's saved object, table and pictures, where Tabletop Simulator looks.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{RECEIPT, build_options, copy_picture, is_as_installed, last_built_sheet, table_name};
use crate::commands::build;
use crate::commands::project::Project;
use crate::diagnostic::{Diagnostics, Result};
use crate::files::{Location, Overwrite, write, write_error};
use crate::progress::Progress;
use crate::tts::{Save, SheetHome, TtsFolder};

#[derive(Serialize)]
pub struct Installed {
    pub game: String,
    pub object: PathBuf,
    pub table: PathBuf,
    pub pictures: PathBuf,
    /// Of files that somebody had changed since the last install.
    pub backups: Vec<PathBuf>,
    #[serde(skip)]
    pub notes: Diagnostics,
}

/// Sheets of earlier installs stay, since saves may still show them.
pub fn install(project: &Project, folder: &TtsFolder, out: &Path, progress: &dyn Progress) -> Result<Installed> {
    let game = &project.game;
    let object = folder.saved_objects().join(format!("{}.json", game.output_name()));
    let installed_sheet = || Some(Save::open(&Location::disk(&object)).ok()?.cards().first()?.face_url()?.to_owned());
    let report =
        build::run(project, &build_options(out, last_built_sheet(game, out).or_else(installed_sheet)), progress)?;
    let notes = Diagnostics([project.warnings.0.clone(), report.faults.0].concat()).check()?;
    let (built, catalog) = (report.folder.join("tts"), report.catalog.expect("the build was asked for this part"));
    progress.check_stopped()?;
    let pictures = folder.pictures(&game.output_name());
    for name in catalog.pictures() {
        copy_picture(&built.join("sheets").join(name), &pictures.join(name), Overwrite::Ours)?;
    }
    let home = SheetHome::Folder(pictures.clone());
    let table = folder.saves().join(table_name(&game.output_name()));
    let (mut receipt, mut backups) = (String::new(), Vec::new());
    let mut files = [(&object, "", Vec::new()), (&table, "-table", Vec::new())];
    let written = catalog.saved_object(game, &home, &mut files[0].2).and(catalog.table(game, &home, &mut files[1].2));
    written.map_err(|error| write_error(&object, &error))?;
    for (path, ending, bytes) in files {
        let is_ours = fs::read(path).is_ok_and(|old| is_as_installed(&pictures, &old));
        let overwrite = if is_ours { Overwrite::Ours } else { Overwrite::AfterBackup };
        backups.extend(write(path, &bytes, overwrite)?.backup);
        receipt += &format!("{}\n", blake3::hash(&bytes));
        copy_picture(&built.join(format!("{}{ending}.png", game.id)), &path.with_extension("png"), overwrite)?;
    }
    write(&pictures.join(RECEIPT), receipt.as_bytes(), Overwrite::Ours)?;
    Ok(Installed { game: game.id.clone(), object, table, pictures, backups, notes })
}
