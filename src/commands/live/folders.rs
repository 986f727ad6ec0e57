//! The user's folders, for a page to choose from: a browser's own chooser gives a file's content but never its place.

use std::collections::VecDeque;
use std::fs::{self, DirEntry};
use std::io::{ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::files::Location;
use crate::game::GAME_FILE;
use crate::table::{EXTENSIONS, is_picture};

const MOST_ENTRIES: usize = 2000;
/// For finding a dropped file in.
const PATIENCE: Duration = Duration::from_millis(1500);

/// The files to list beside the folders.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wanted {
    Tables,
    Saves,
    Pictures,
    Profiles,
    Folders,
}

#[derive(Serialize)]
pub struct Entry {
    name: String,
    path: String,
    kind: Kind,
    /// When it was last saved, since 1970.
    seconds: u64,
    /// What Tabletop Simulator calls a save.
    title: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Folder,
    Game,
    File,
}

/// Where new games go, unless their spreadsheet suggests a place.
pub fn own_folder() -> PathBuf {
    dirs::document_dir().or_else(dirs::home_dir).unwrap_or_else(|| whole(Path::new("."))).join("Cardwright")
}

/// A path as it is typed or pasted: perhaps in quotes, as Windows copies it, or from `~`.
pub fn typed(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => whole(&home.join(rest)),
        _ => whole(path),
    }
}

/// Absolute and with no `..`, but as the user knows it: links stay, and Windows adds no `\\?\`.
pub fn whole(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part != Component::ParentDir || whole.is_symlink() || !whole.pop() {
            whole.push(part);
        }
    }
    whole
}

/// Those that exist of the folders where people keep things, by name.
pub fn usual_places() -> Vec<(String, PathBuf)> {
    let home = dirs::home_dir();
    let or_in_home =
        |known: Option<PathBuf>, name: &str| (name.to_owned(), known.or(home.as_ref().map(|it| it.join(name))));
    let places = [
        or_in_home(dirs::document_dir(), "Documents"),
        or_in_home(dirs::desktop_dir(), "Desktop"),
        or_in_home(dirs::download_dir(), "Downloads"),
        or_in_home(None, "OneDrive"),
        or_in_home(None, "Dropbox"),
        ("Home".to_owned(), home.clone()),
    ];
    places.into_iter().filter_map(|(name, path)| Some((name, path.filter(|path| path.is_dir())?))).collect()
}

pub fn drives() -> Vec<(String, PathBuf)> {
    if !cfg!(windows) {
        return vec![("Computer".to_owned(), "/".into())];
    }
    let drives = ('C'..='Z').map(|letter| (format!("Drive {letter}:"), PathBuf::from(format!("{letter}:\\"))));
    drives.filter(|(_, root)| root.is_dir()).collect()
}

/// Folders first, and how many more there are. Saves are by date, since their files have only numbers for names.
pub fn list(folder: &Path, wanted: Wanted) -> Result<(Vec<Entry>, usize), Diagnostic> {
    let entries = fs::read_dir(folder).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Diagnostic::error(format!("there is no {}", folder.display()))
            .hint("check the spelling, or choose one of the places in the list"),
        _ => Diagnostic::error(format!("cannot look into {}: {error}", folder.display())).hint("choose another folder"),
    })?;
    let mut found: Vec<(bool, PathBuf)> = entries
        .flatten()
        .filter(is_shown)
        .map(|entry| (!entry.path().is_dir(), entry.path()))
        .filter(|(is_file, path)| !is_file || wanted.takes(path))
        .collect();
    found.sort_by_cached_key(|(is_file, path)| (*is_file, path.to_string_lossy().to_lowercase()));
    let mut listed: Vec<Entry> = found.iter().take(MOST_ENTRIES).map(|(_, path)| Entry::new(path, wanted)).collect();
    if wanted == Wanted::Saves {
        listed.sort_by_key(|entry| (entry.kind == Kind::File).then_some(std::cmp::Reverse(entry.seconds)));
    }
    Ok((listed, found.len().saturating_sub(MOST_ENTRIES)))
}

impl Wanted {
    pub fn takes(self, path: &Path) -> bool {
        let file = Location::disk(path);
        match self {
            Self::Tables => EXTENSIONS.contains(&file.extension().as_str()),
            Self::Saves => file.extension() == "json" && !file.name().ends_with("FileInfos.json"),
            Self::Pictures => is_picture(&file.name()),
            Self::Profiles => ["icc", "icm"].contains(&file.extension().as_str()),
            Self::Folders => false,
        }
    }
}

impl Entry {
    fn new(path: &Path, wanted: Wanted) -> Self {
        let kind = match path.is_dir() {
            true if path.join(GAME_FILE).is_file() => Kind::Game,
            true => Kind::Folder,
            false => Kind::File,
        };
        let title = (wanted == Wanted::Saves && path.is_file()).then(|| save_name(path)).flatten();
        let title = title.filter(|title| !title.is_empty());
        let (name, seconds) = (Location::disk(path).name(), saved_at(path).unwrap_or(0));
        Self { name, path: path.display().to_string(), kind, seconds, title }
    }
}

fn saved_at(path: &Path) -> Option<u64> {
    Some(path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs())
}

/// A save may be hundreds of megabytes, and its name comes first.
pub(super) fn save_name(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    fs::File::open(path).ok()?.take(2000).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let value = start.split_once("\"SaveName\"")?.1.trim_start().strip_prefix(':')?;
    serde_json::Deserializer::from_str(value).into_iter::<String>().next()?.ok()
}

/// Leaves out what the system's own chooser does, and the file by which Excel claims a workbook.
fn is_shown(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        const HIDDEN: u32 = 2;
        if entry.metadata().is_ok_and(|it| std::os::windows::fs::MetadataExt::file_attributes(&it) & HIDDEN != 0) {
            return false;
        }
    }
    let name = entry.file_name();
    !name.to_string_lossy().starts_with('.') && !name.to_string_lossy().starts_with("~$")
}

/// What a browser tells of a file that was dropped on a page.
#[derive(Deserialize)]
pub struct Dropped {
    name: String,
    /// Its size, and when it was saved in seconds since 1970. A folder has neither.
    file: Option<(u64, u64)>,
}

impl Dropped {
    /// Looks near the top of `roots`. Of several that fit, none is taken, since editing the wrong copy would do nothing.
    pub fn find(&self, roots: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
        const DEEPEST: usize = 4;
        let (start, mut found) = (Instant::now(), Vec::new());
        let mut folders: VecDeque<_> = roots.into_iter().map(|root| (root, 1)).collect();
        while let Some((folder, depth)) = folders.pop_front().filter(|_| start.elapsed() < PATIENCE) {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_shown) {
                if entry.file_name() == *self.name && self.fits(&entry.path()) && !found.contains(&entry.path()) {
                    found.push(entry.path());
                }
                if depth < DEEPEST && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push_back((entry.path(), depth + 1));
                }
            }
        }
        found.pop().filter(|_| found.is_empty())
    }

    fn fits(&self, path: &Path) -> bool {
        let Some((bytes, seconds)) = self.file else { return path.is_dir() };
        Location::disk(path).size().ok() == Some(bytes) && saved_at(path).is_some_and(|at| at.abs_diff(seconds) <= 1)
    }
}
