//! One writer at a time, among threads and among runs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::write::{with_retries, write_error};
use crate::diagnostic::Diagnostic;

/// Held until it is dropped, or its run is killed.
pub struct Turn {
    path: PathBuf,
    _locked: File,
}

impl Turn {
    /// Waits until nobody else has the turn in a folder.
    pub fn take(folder: &Path) -> Result<Self, Diagnostic> {
        // Named as an unfinished file is, so that one left by a killed run is cleared likewise.
        let path = folder.join(".cardwright-turn.tmp");
        let locked = lock(&path).map_err(|error| write_error(folder, &error))?;
        Ok(Self { path, _locked: locked })
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn lock(path: &Path) -> io::Result<File> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    loop {
        // Windows cannot lock a file that is open only for appending.
        let file = with_retries(|| File::options().read(true).write(true).create(true).truncate(false).open(path))?;
        match file.lock() {
            // Whoever had the turn has removed the file that this one waited on.
            Ok(()) if !is_at(&file, path) => {}
            // Some network drives have no locks at all; each write is still atomic there.
            Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
            _ => return Ok(file),
        }
    }
}

/// Whether an open file has been neither removed nor replaced.
pub(super) fn is_at(file: &File, path: &Path) -> bool {
    match (file.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(open), Ok(named)) => open == named,
        // A drive that cannot tell files apart.
        (Err(_), _) => path.exists(),
        (_, Err(_)) => false,
    }
}
