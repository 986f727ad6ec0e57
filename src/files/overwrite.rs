//! The rule for every command: it never writes over, or deletes, a file that it read or did not make.
//!
//! A file that a command is told to change, such as the save of `tts update`, is first copied to a backup.

use std::collections::HashSet;
use std::path::Path;

use super::location::key;
use super::names::folded;
use super::write::folder_of;
use super::{Location, ReadLog};
use crate::diagnostic::{Diagnostic, Place};

/// What to do about a file that is already at the path. Every write must say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// It is an error.
    Never,
    /// The caller knows that Cardwright made it: by a manifest, by a receipt, or by what it holds.
    Ours,
    /// It may be the user's work, so it is kept as `FILE.bak`.
    AfterBackup,
}

/// The files in and under one folder that a game was read from.
pub struct Inputs(HashSet<String>);

impl Inputs {
    pub fn under(folder: &Path, log: &ReadLog) -> Self {
        let Ok(folder) = folder.canonicalize() else { return Self(HashSet::new()) };
        Self(log.files_under(&folder).iter().map(|path| folded(&key(path))).collect())
    }

    /// `path` is from the folder, with `/`. Letter case is ignored, as Windows and macOS ignore it.
    pub fn contains(&self, path: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&folded(path))
    }
}

/// Refuses to write to a file, or through a link to a file, that was read by way of `game_folder`.
pub fn protect_inputs(path: &Path, game_folder: &Location) -> Result<(), Diagnostic> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let inputs = Inputs::under(folder_of(&real), game_folder.log());
    if inputs.contains(&real.file_name().unwrap_or_default().to_string_lossy()) { Err(is_input(path)) } else { Ok(()) }
}

pub fn is_input(path: &Path) -> Diagnostic {
    refusal(path, "it is part of the game")
}

pub fn not_ours(path: &Path) -> Diagnostic {
    refusal(path, "it already exists, and is not Cardwright's to replace")
}

fn refusal(path: &Path, why: &str) -> Diagnostic {
    let fault = Diagnostic::error(format!("will not write over {}: {why}", path.display()));
    fault.at(Place::file(path.display())).hint("move that file away, or name another place to write to")
}
