//! Writing that leaves either the old file or the new one, never a part.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::overwrite::{Overwrite, not_ours};
use super::turn::is_at;
use crate::diagnostic::{Diagnostic, Kind, Place};

const PREFIX: &str = ".cardwright-";
const SUFFIX: &str = ".tmp";

#[derive(Default)]
pub struct Written {
    /// False if the file already held those bytes.
    pub changed: bool,
    pub backup: Option<PathBuf>,
}

/// Writes a whole file, making folders as needed.
pub fn write(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<Written, Diagnostic> {
    if overwrite != Overwrite::Never && holds(path, bytes) {
        return Ok(Written::default());
    }
    let mut file = NewFile::create(path)?;
    file.write_all(bytes)?;
    file.finish(overwrite).map(|backup| Written { changed: true, backup })
}

/// A block at a time, so that a large save is not in memory twice.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    const BLOCK: usize = 1 << 16;
    let same_size = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64);
    let same_bytes = |mut file: File| {
        let mut block = vec![0; bytes.len().min(BLOCK)];
        bytes.chunks(BLOCK).all(|new| {
            let old = &mut block[..new.len()];
            file.read_exact(old).is_ok() && old == new
        })
    };
    same_size && File::open(path).is_ok_and(same_bytes)
}

/// A file that is written beside its path, and takes that path only when it is whole.
pub struct NewFile {
    path: PathBuf,
    beside: NamedTempFile,
}

impl NewFile {
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        let folder = folder_of(path);
        create_folder(folder)?;
        clear_leftovers(folder);
        loop {
            // tempfile's own files are for their owner's eyes alone; these get the usual permissions.
            let made =
                tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |at| File::create_new(at));
            let beside = made.map_err(|error| write_error(path, &error))?;
            // The lock tells it from a leftover. Where nothing can be locked, nothing is cleared either.
            if beside.as_file().lock().is_err() || beside.path().exists() {
                return Ok(Self { path: path.to_owned(), beside });
            }
        }
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.beside.as_file_mut().write_all(bytes).map_err(|error| write_error(&self.path, &error))
    }

    /// Gives the backup's path, if one was made. A link at the path is replaced, not followed.
    pub fn finish(self, overwrite: Overwrite) -> Result<Option<PathBuf>, Diagnostic> {
        let Self { path, mut beside } = self;
        let failed = |error| write_error(&path, &error);
        let Some(old) = path.symlink_metadata().ok().filter(|_| overwrite != Overwrite::Never) else {
            return match beside.persist_noclobber(&path).map_err(|refused| refused.error) {
                Ok(_) => Ok(None),
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(failed(error)),
                Err(_) => Err(not_ours(&path)),
            };
        };
        if old.is_file() {
            // Some drives keep no permissions.
            let _ = beside.as_file().set_permissions(old.permissions());
        }
        // Otherwise a power cut could lose both the old content and the new.
        beside.as_file().sync_all().map_err(failed)?;
        let backup = (overwrite == Overwrite::AfterBackup).then(|| back_up(&path)).transpose()?;
        with_retries(|| fs::rename(beside.path(), &path)).map_err(failed)?;
        beside.disable_cleanup(true);
        Ok(backup)
    }
}

/// Copies a file to the first free one of `FILE.bak`, `FILE.2.bak` and so on, and waits until that is on the disk.
fn back_up(path: &Path) -> Result<PathBuf, Diagnostic> {
    let name =
        |number: u32| path.with_added_extension(if number == 1 { "bak".to_owned() } else { format!("{number}.bak") });
    let backup = (1..).map(name).find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    let mut new = NewFile::create(&backup)?;
    let copy = new.beside.as_file_mut();
    let copied = File::open(path).and_then(|mut original| {
        let _ = copy.set_permissions(original.metadata()?.permissions());
        io::copy(&mut original, copy)?;
        copy.sync_all()
    });
    copied.map_err(|error| write_error(&backup, &error))?;
    new.finish(Overwrite::Never).map(|_| backup)
}

/// On Windows a virus scanner, the indexer or a sync client often holds a file for a moment.
pub fn with_retries<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in [10, 30, 100, 300] {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    attempt()
}

pub(super) fn is_held(error: &io::Error) -> bool {
    // Access denied, a sharing violation, a lock violation.
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Removes the unfinished files that killed runs left in a folder. A live run holds a lock on its own.
pub fn clear_leftovers(folder: &Path) {
    // Once a run is enough, and a folder may be given thousands of files.
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut cleared = CLEARED.lock().unwrap_or_else(PoisonError::into_inner);
    if !cleared.insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_unfinished = entry.file_name().to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        if is_unfinished
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
            && is_at(&file, &entry.path())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn create_folder(path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(path).map_err(|error| write_error(path, &error))
}

pub fn write_error(path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some disk space and try again",
        _ if path.is_dir() => "check that this folder can be written to",
        _ => "close any program that has it open, and check that its folder can be written to",
    };
    let fault = Diagnostic::error(format!("cannot write {}: {error}", path.display()));
    fault.of_kind(Kind::CannotWrite).at(Place::file(path.display())).hint(hint)
}
