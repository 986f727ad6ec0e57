//! The chooser of files and folders.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::jobs::known_folder;
use crate::commands::live::folders::{self, Dropped, Entry, Wanted};
use crate::commands::recent::Recent;
use crate::diagnostic::Result;
use crate::files::folder_of;

#[derive(Deserialize)]
pub struct Look {
    /// Empty for the likeliest place. A file stands for its folder.
    path: String,
    wanted: Wanted,
}

#[derive(Serialize)]
pub struct Listing {
    path: String,
    parent: Option<String>,
    places: Vec<Place>,
    entries: Vec<Entry>,
    more: usize,
    /// The file that was named in place of a folder.
    file: Option<String>,
}

#[derive(Serialize)]
pub struct Place {
    pub name: String,
    pub path: String,
}

pub fn list(Look { path, wanted }: Look) -> Result<Listing> {
    let tts = known_folder().filter(|_| wanted == Wanted::Saves).into_iter().flat_map(|tts| {
        [("Saves".to_owned(), tts.saves()), ("Workshop mods".to_owned(), tts.path().join("Mods").join("Workshop"))]
    });
    let others = [("My games".to_owned(), folders::own_folder()), ("Started in".to_owned(), started_in())];
    let mut places: Vec<(String, PathBuf)> = Vec::new();
    for (name, folder) in tts.chain(folders::usual_places()).chain(others).chain(folders::drives()) {
        if folder.is_dir() && places.iter().all(|(_, known)| *known != folder) {
            places.push((name, folder));
        }
    }
    let likeliest = || places.first().map(|(_, folder)| folder.clone()).unwrap_or_default();
    let path = if path.trim().is_empty() { likeliest() } else { folders::typed(&path) };
    let folder = if path.is_file() { folder_of(&path) } else { &path };
    let (entries, more) = folders::list(folder, wanted)?;
    let shown = |path: &Path| path.display().to_string();
    Ok(Listing {
        path: shown(folder),
        parent: folder.parent().map(shown),
        places: places.into_iter().map(|(name, path)| Place { name, path: shown(&path) }).collect(),
        entries,
        more,
        file: path.is_file().then(|| shown(&path)),
    })
}

/// Where a file is that was dropped on the page, if that can be told.
pub fn find(dropped: &Dropped) -> Option<String> {
    let recent = Recent::read().games.into_iter().filter_map(|game| Some(Path::new(&game).parent()?.to_owned()));
    let usual = folders::usual_places().into_iter().map(|(_, folder)| folder);
    dropped.find(usual.chain(recent).chain([started_in()])).map(|path| path.display().to_string())
}

fn started_in() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}
