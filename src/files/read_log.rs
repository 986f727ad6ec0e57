//! What a game was read from on disk: to watch it, to keep from writing over it, and to notice private files.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::names::folded;
use super::write::folder_of;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, counted};

/// The most links that Linux follows in one path.
pub(super) const MOST_LINKS: usize = 40;

#[derive(Default)]
pub struct ReadLog(Mutex<Log>);

#[derive(Default)]
struct Log {
    files: HashMap<OsString, FileRead>,
    missed: HashSet<PathBuf>,
    listed: HashSet<PathBuf>,
    /// So that a folder of many pictures is resolved once.
    real_folders: HashMap<OsString, PathBuf>,
}

struct FileRead {
    /// As the game names it.
    named: PathBuf,
    /// With the links among its folders followed.
    entry: PathBuf,
    /// With every link followed.
    real: PathBuf,
}

impl ReadLog {
    /// `is_link` may be known already.
    pub(super) fn read(&self, path: &Path, is_link: Option<bool>) {
        let mut log = self.lock();
        if !log.files.contains_key(path.as_os_str()) {
            let folder = log.real_folders.entry(folder_of(path).into()).or_insert_with_key(|it| real(it.as_ref()));
            let entry = folder.join(path.file_name().unwrap_or_default());
            let real = if is_link.unwrap_or_else(|| path.is_symlink()) { real(path) } else { entry.clone() };
            log.files.insert(path.into(), FileRead { named: path.to_owned(), entry, real });
        }
    }

    pub(super) fn missed(&self, path: &Path) {
        self.lock().missed.insert(path.to_owned());
    }

    pub(super) fn listed(&self, folder: &Path) {
        self.lock().listed.insert(folder.to_owned());
    }

    /// As the game names them.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.lock().files.values().map(|file| file.named.clone()).collect()
    }

    /// The files that were read in and under a real folder, by their paths from it.
    pub(super) fn files_under(&self, folder: &Path) -> Vec<PathBuf> {
        let log = self.lock();
        let paths = log.files.values().flat_map(|file| [&file.entry, &file.real]);
        paths
            .filter(|path| is_under(path, folder))
            .filter_map(|path| Some(path.strip_prefix(folder).ok()?.into()))
            .collect()
    }

    /// Whether a file of this real path was read, in any letter case.
    pub fn has(&self, path: &Path) -> bool {
        let key = |path: &Path| folded(&path.to_string_lossy());
        let wanted = key(path);
        self.lock().files.values().any(|file| key(&file.real) == wanted)
    }

    /// Every folder in which a change could change the game. Some may not exist yet.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let log = self.lock();
        let target = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
        let with_targets = |path: &PathBuf| std::iter::successors(Some(path.clone()), target).take(MOST_LINKS);
        let paths = log.files.values().map(|file| &file.named).chain(&log.missed).flat_map(with_targets);
        paths.map(|path| folder_of(&path).to_owned()).chain(log.listed.iter().cloned()).collect()
    }

    /// A warning for each folder with files that were read from outside `game`, the working folder and `trusted`.
    pub(super) fn outside(&self, game: Option<&Path>, trusted: &[PathBuf]) -> Diagnostics {
        let game = game.map(real);
        // The games under `cards/` share the `templates/` beside it.
        let shelf = game.as_deref().and_then(Path::parent).filter(|folder| folder.ends_with("cards"));
        let templates = shelf.map(|shelf| shelf.with_file_name("templates"));
        let homes = [game, templates, Some(real(Path::new(".")))].into_iter().flatten();
        let homes: Vec<PathBuf> = homes.chain(trusted.iter().map(|folder| real(folder))).collect();
        let log = self.lock();
        let mut folders: BTreeMap<&Path, BTreeMap<&Path, &Path>> = BTreeMap::new();
        for file in log.files.values().filter(|file| !homes.iter().any(|home| is_under(&file.real, home))) {
            let named = folders.entry(folder_of(&file.real)).or_default().entry(&file.real).or_insert(&file.named);
            *named = file.named.as_path().min(named);
        }
        Diagnostics(folders.values().map(outside_warning).collect())
    }

    fn lock(&self) -> MutexGuard<'_, Log> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For real paths, which have one spelling. `Path::starts_with` takes them apart, and is many times slower.
fn is_under(path: &Path, folder: &Path) -> bool {
    let is_separator = |byte: Option<&u8>| byte.is_some_and(|byte| std::path::is_separator(char::from(*byte)));
    let [path, folder] = [path, folder].map(|path| path.as_os_str().as_encoded_bytes());
    path.strip_prefix(folder).is_some_and(|rest| is_separator(rest.first()) || is_separator(folder.last()))
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// `files` leads from each real path to the one that the game names.
fn outside_warning(files: &BTreeMap<&Path, &Path>) -> Diagnostic {
    const NAMED: usize = 5;
    let shown = |real: &&Path| real.display().to_string().trim_start_matches(r"\\?\").to_owned();
    let mut list = files.keys().take(NAMED).map(shown).collect::<Vec<_>>().join(", ");
    if files.len() > NAMED {
        list += &format!(" and {} more", files.len() - NAMED);
    }
    let count = counted(files.len(), "file");
    let warning = Diagnostic::warning(format!("this publishes {count} from outside the game's folder: {list}"));
    let place = files.values().next().map(|named| Place::file(named.display())).unwrap_or_default();
    warning.at(place).hint("if that is meant, move it into the game, or run Cardwright from a folder that holds both")
}
