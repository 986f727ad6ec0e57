//! Replaces a table, and keeps a copy of the old one unless `pull` wrote it itself.

use std::collections::BTreeSet;
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::files::{Location, MB, Overwrite, Written, write};
use crate::table::LARGEST_TABLE;

/// In a game's folder: a line with the BLAKE3 hash of each table as `pull` last wrote it.
const RECEIPT_FILE: &str = ".cardwright-pulled";

pub fn replace(game_folder: &Location, path: &Path, bytes: &[u8]) -> Result<Written, Diagnostic> {
    let line = |bytes: &[u8]| format!("{}\n", blake3::hash(bytes));
    let receipt = game_folder.join(RECEIPT_FILE);
    let text = receipt.read_text(MB).unwrap_or_default();
    let mut pulled: BTreeSet<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let is_ours = Location::disk(path).read(LARGEST_TABLE).is_ok_and(|old| pulled.remove(&line(&old)));
    let written = write(path, bytes, if is_ours { Overwrite::Ours } else { Overwrite::AfterBackup })?;
    pulled.insert(line(bytes));
    if let Some(receipt) = receipt.on_disk() {
        write(receipt, String::from_iter(pulled).as_bytes(), Overwrite::Ours)?;
    }
    Ok(written)
}
