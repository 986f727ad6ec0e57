//! `diff`: what changed since an earlier version, as patch notes and as pictures.

use std::path::{Path, PathBuf};

use super::old::Old;
use super::project::Project;
use crate::diagnostic::{Diagnostics, Result};
use crate::diff::{patch_notes, stage_pictures};
use crate::ledger::{Change, Output, Part, Snapshot, changes};
use crate::progress::Progress;

pub struct Report<'a> {
    pub changes: Vec<Change<'a>>,
    /// In Markdown, without the pictures.
    pub notes: String,
    /// Holds notes.md and the pictures.
    pub folder: PathBuf,
    pub warnings: Diagnostics,
}

/// `now` is the project's snapshot, and `since` is what the user called the old version.
pub fn run<'a>(
    project: &Project,
    now: &'a Snapshot,
    (old, since): (&'a Old, &str),
    out: &Path,
    progress: &dyn Progress,
) -> Result<Report<'a>> {
    let changes = changes(&old.snapshot, now, &project.game.renamed);
    let mut output = Output::open(&out.join(&project.game.id), true)?.made_from(&project.game.folder);
    let mut pictures = Vec::new();
    if let Some(earlier) = &old.project {
        output = output.made_from(&earlier.game.folder);
        pictures = stage_pictures(&changes, &earlier.cards, &project.cards, &output, progress)?;
    }
    output.put("diff/notes.md", patch_notes(&project.game.name, since, &changes, &pictures).as_bytes())?;
    let folder = output.folder().join("diff");
    let warnings = output.commit(&[Part::Diff], None)?.1.check()?;
    Ok(Report { notes: patch_notes(&project.game.name, since, &changes, &[]), changes, folder, warnings })
}
