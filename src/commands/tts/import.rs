//! `tts import`: a mod's decks as a game folder.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, Overwrite, create_folder, write, write_error};
use crate::progress::Progress;
use crate::tts::{Cache, Import, Save, TtsFolder};

/// The files wait here until all are made, so that an import that fails or is killed leaves nothing in the next one's way.
const UNFINISHED: &str = ".cardwright-import";
/// A folder that holds only these is empty to its owner.
const LEFTOVERS: [&str; 4] = [UNFINISHED, ".DS_Store", "Thumbs.db", "desktop.ini"];

#[derive(clap::Args)]
pub struct ImportOptions {
    /// A save, a mod or a saved object
    save: PathBuf,
    /// The game folder to make
    pub dir: PathBuf,
    /// A folder of the save's pictures, named as Tabletop Simulator's cache names them
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
    /// Tabletop Simulator's folder, whose cache is searched too [default: its usual place]
    #[arg(long, value_name = "DIR")]
    tts_dir: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Imported {
    pub cards: usize,
    pub copies: usize,
    pub decks: usize,
    /// The addresses of the pictures that were not found.
    pub missing: Vec<String>,
    #[serde(skip)]
    pub notes: Diagnostics,
}

pub fn import(options: &ImportOptions, progress: &dyn Progress) -> Result<Imported> {
    let ImportOptions { save, dir: folder, images, tts_dir } = options;
    let mut import = Import::new(&Save::open(&Location::disk(save))?)?;
    let cache = Cache::new(&picture_folders(images.as_deref(), tts_dir.as_deref())?);
    let location = Location::disk(folder);
    let is_in_the_way = |entry: &Location| !LEFTOVERS.contains(&entry.name().as_str());
    if location.is_file() || location.list().iter().any(is_in_the_way) {
        let fault = Diagnostic::error(format!("{location} already exists and is not an empty folder"));
        return Err(fault.at(Place::file(&location)).hint("import into a new folder").into());
    }
    let unfinished = folder.join(UNFINISHED);
    let _ = fs::remove_dir_all(&unfinished);
    create_folder(&unfinished)?;
    let cuttings = import.cut(&cache, &unfinished, progress).and_then(|cuttings| {
        for (path, text) in import.files(&cuttings, &location.name()) {
            write(&unfinished.join(path), text.as_bytes(), Overwrite::Ours)?;
        }
        for name in Location::disk(&unfinished).list().iter().map(Location::name) {
            fs::rename(unfinished.join(&name), folder.join(&name)).map_err(|error| write_error(folder, &error))?;
        }
        Ok(cuttings)
    });
    let _ = fs::remove_dir_all(&unfinished);
    let cuttings = cuttings?;
    let (cards, decks) = (import.cards.len(), import.decks.len());
    let copies = import.cards.iter().map(|card| card.copies as usize).sum();
    Ok(Imported { cards, copies, decks, missing: cuttings.missing, notes: import.notes })
}

fn picture_folders(images: Option<&Path>, tts_dir: Option<&Path>) -> Result<Vec<PathBuf>> {
    if let Some(images) = images.filter(|images| !images.is_dir()) {
        let fault = Diagnostic::error(format!("there is no folder {}", images.display()));
        return Err(fault.hint("give --images the folder that holds the mod's pictures").into());
    }
    let cache = match TtsFolder::find(tts_dir) {
        Err(fault) if tts_dir.is_some() => return Err(fault.into()),
        found => found.ok().map(|folder| folder.cached_pictures()),
    };
    Ok(images.map(Path::to_owned).into_iter().chain(cache).collect())
}
