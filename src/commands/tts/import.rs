//! `tts import`: a mod's decks as a game folder.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, create_folder, write_atomically};
use crate::progress::Progress;
use crate::tts::{Cache, Import, Save, TtsFolder};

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

pub fn import(
    save: &Path,
    folder: &Path,
    images: Option<&Path>,
    tts_dir: Option<&Path>,
    progress: &dyn Progress,
) -> Result<Imported> {
    let mut import = Import::new(&Save::open(&Location::disk(save))?)?;
    let cache = Cache::new(&picture_folders(images, tts_dir)?);
    let location = Location::disk(folder);
    if location.is_file() || !location.list().is_empty() {
        let fault = Diagnostic::error(format!("{location} already exists and is not an empty folder"));
        return Err(fault.at(Place::file(&location)).hint("import into a new folder").into());
    }
    create_folder(folder)?;
    let cuttings = import.cut(&cache, folder, progress)?;
    for (path, text) in import.files(&cuttings, &location.name()) {
        write_atomically(&folder.join(path), text.as_bytes())?;
    }
    let (cards, copies, decks) = (import.card_count(), import.copies(), import.deck_count());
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
