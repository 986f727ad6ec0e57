//! Writing that leaves either the old file or the new one, never a part.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io};

use crate::diagnostic::{Diagnostic, Kind, Place};

/// Writes beside `path` and renames, making folders as needed. A link at `path` is replaced, not followed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    static COUNTER: AtomicU64 = AtomicU64::new(0);
    let folder = path.parent().unwrap_or(Path::new(""));
    create_folder(folder)?;
    let count = COUNTER.fetch_add(1, Ordering::Relaxed);
    let beside = folder.join(format!(".cardwright-{}-{count}.tmp", std::process::id()));
    // A killed run with the same process id may have left this name behind.
    let _ = fs::remove_file(&beside);
    let written = fs::File::create_new(&beside).and_then(|mut file| file.write_all(bytes));
    written.and_then(|()| fs::rename(&beside, path)).map_err(|error| {
        let _ = fs::remove_file(&beside);
        write_error(path, &error)
    })
}

/// Leaves a file that already holds `bytes` alone. Tells whether it wrote.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    let same_size = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64);
    if same_size && fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(false);
    }
    write_atomically(path, bytes).map(|()| true)
}

pub fn create_folder(path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(path).map_err(|error| write_error(path, &error))
}

pub fn write_error(path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some disk space and try again",
        _ => "close any program that has it open, and check that its folder can be written to",
    };
    let fault = Diagnostic::error(format!("cannot write {}: {error}", path.display()));
    fault.of_kind(Kind::CannotWrite).at(Place::file(path.display())).hint(hint)
}
