//! `tts install`: a game's saved object, table and pictures, where Tabletop Simulator looks.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{back_up, build_options, copy_picture};
use crate::commands::build;
use crate::commands::project::Project;
use crate::diagnostic::{Diagnostics, Result};
use crate::files::write_if_changed;
use crate::game::Game;
use crate::progress::Progress;
use crate::tts::{SheetHome, TtsFolder};

/// Holds the hashes of the files last installed, to tell them from those that the maker has saved over since.
const RECEIPT: &str = ".installed";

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
pub fn install(game: &str, tts_dir: Option<&Path>, out: &Path, progress: &dyn Progress) -> Result<Installed> {
    let location = Game::find(game)?;
    let folder = TtsFolder::find(tts_dir)?;
    let project = Project::open(&location, &())?;
    let game = &project.game;
    let report = build::run(&project, &build_options(game, out, None), progress)?;
    let notes = Diagnostics([project.warnings.0.clone(), report.faults.0].concat()).check()?;
    let (built, catalog) = (report.folder.join("tts"), report.catalog.expect("the build was asked for this part"));
    let pictures = folder.pictures(&game.id);
    for name in catalog.pictures() {
        copy_picture(&built.join("sheets").join(name), &pictures.join(name))?;
    }
    let home = SheetHome::Folder(pictures.clone());
    let object = folder.saved_objects().join(format!("{}.json", game.id));
    let table = folder.saves().join(format!("{}-table.json", game.id));
    let last_receipt = fs::read_to_string(pictures.join(RECEIPT)).unwrap_or_default();
    let (mut receipt, mut backups) = (String::new(), Vec::new());
    for (path, bytes) in [(&object, catalog.saved_object(game, &home)), (&table, catalog.table(game, &home))] {
        let is_ours = |old: Vec<u8>| old == bytes || last_receipt.contains(blake3::hash(&old).to_hex().as_str());
        if path.exists() && !fs::read(path).is_ok_and(is_ours) {
            backups.push(back_up(path)?);
        }
        write_if_changed(path, &bytes)?;
        receipt += &format!("{}\n", blake3::hash(&bytes));
        let thumbnail = path.with_extension("png");
        copy_picture(&built.join(thumbnail.file_name().unwrap_or_default()), &thumbnail)?;
    }
    write_if_changed(&pictures.join(RECEIPT), receipt.as_bytes())?;
    Ok(Installed { game: game.id.clone(), object, table, pictures, backups, notes })
}
