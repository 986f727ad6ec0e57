//! The folder in which the game keeps its saves and its cache.

use std::path::{Path, PathBuf};

use super::address;
use crate::diagnostic::{Diagnostic, Place};

const NAME: &str = "Tabletop Simulator";

/// An absolute path.
#[derive(Debug)]
pub struct TtsFolder(PathBuf);

impl TtsFolder {
    /// The folder that the user chose, or else the first of the usual ones that exists.
    pub fn find(chosen: Option<&Path>) -> Result<Self, Diagnostic> {
        const HINT: &str = "start Tabletop Simulator once, or give the folder that holds its Saves with --tts-dir";
        if let Some(chosen) = chosen {
            let missing = || Diagnostic::error(format!("there is no folder {}", chosen.display()));
            let found = std::path::absolute(chosen).ok().filter(|folder| folder.is_dir());
            return found.map(Self::around).ok_or_else(|| missing().at(Place::file(chosen.display())).hint(HINT));
        }
        let home = dirs::home_dir().unwrap_or_default();
        let data = if cfg!(windows) { dirs::document_dir() } else { dirs::data_dir() };
        let usual = usual_places(std::env::consts::OS, &home, data.as_deref());
        usual.iter().find(|folder| folder.is_absolute() && folder.is_dir()).cloned().map(Self).ok_or_else(|| {
            let message = format!("cannot find Tabletop Simulator's folder: it is not at {}", usual[0].display());
            Diagnostic::error(message).hint(HINT)
        })
    }

    /// The folder that holds `save`, if the game `id` is installed there.
    pub fn holding(save: &Path, id: &str) -> Option<Self> {
        let save = std::path::absolute(save).ok()?;
        let has_installed = |folder: &Self| folder.pictures(id).is_dir() && folder.saves().is_dir();
        save.ancestors().map(|folder| Self(folder.to_owned())).find(has_installed)
    }

    /// The folder that holds the picture at `url`, if the game `id` is installed there.
    pub fn showing(url: &str, id: &str) -> Option<Self> {
        Self::holding(&address::on_this_disk(url)?, id)
    }

    /// People also point at `Saves` or `Saved Objects`.
    fn around(mut folder: PathBuf) -> Self {
        for inner in ["Saves/Saved Objects", "Saves"] {
            if folder.ends_with(inner) {
                inner.split('/').for_each(|_| _ = folder.pop());
            }
        }
        Self(folder)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("Saves")
    }

    pub fn saved_objects(&self) -> PathBuf {
        self.saves().join("Saved Objects")
    }

    pub fn cached_pictures(&self) -> PathBuf {
        self.0.join("Mods").join("Images")
    }

    /// Where the sheets of the game `id` are installed. Saves point there, so it can never move.
    pub fn pictures(&self, id: &str) -> PathBuf {
        self.0.join("Cardwright").join(id)
    }
}

/// `data` is the user's Documents on Windows, and their data folder on Linux.
fn usual_places(system: &str, home: &Path, data: Option<&Path>) -> Vec<PathBuf> {
    const PROTON: &str =
        ".local/share/Steam/steamapps/compatdata/286160/pfx/drive_c/users/steamuser/Documents/My Games";
    let in_home = |folders: &[&str]| folders.iter().map(|folder| home.join(folder)).collect::<Vec<_>>();
    let data = data.map(Path::to_owned).into_iter();
    let parents: Vec<PathBuf> = match system {
        "windows" => data.chain(in_home(&["Documents", "OneDrive/Documents"])).map(|it| it.join("My Games")).collect(),
        "macos" => in_home(&["Library"]),
        _ => {
            let (flatpak, snap) = (".var/app/com.valvesoftware.Steam/.local/share", "snap/steam/common/.local/share");
            data.chain(in_home(&[".local/share", flatpak, snap, PROTON])).collect()
        }
    };
    parents.iter().map(|parent| parent.join(NAME)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_places() {
        let places = |system, data: Option<&str>| usual_places(system, Path::new("/me"), data.map(Path::new));
        assert_eq!(places("windows", Some("/d/Docs"))[0], Path::new("/d/Docs/My Games/Tabletop Simulator"));
        assert!(places("windows", None).contains(&"/me/OneDrive/Documents/My Games/Tabletop Simulator".into()));
        assert_eq!(places("macos", Some("/me/Library/Application Support")), [Path::new("/me/Library").join(NAME)]);
        assert_eq!(places("linux", None)[0], Path::new("/me/.local/share/Tabletop Simulator"));
    }
}
