//! `diff`: what changed since an earlier version, as patch notes and as pictures.

use std::path::{Path, PathBuf};

use super::old::Old;
use super::project::Project;
use crate::diagnostic::{Diagnostics, Result, Severity};
use crate::diff::{patch_notes, stage_pictures};
use crate::game::Game;
use crate::ledger::{Change, Output, Part, Snapshot, changes, stale_translations};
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
    let mut output = Output::open(&out.join(project.game.output_name()), true)?.made_from(&project.game.folder);
    let mut pictures = Vec::new();
    if let Some(earlier) = &old.project {
        output = output.made_from(&earlier.game.folder);
        pictures = stage_pictures(&changes, &earlier.cards, &project.cards, &output, progress)?;
    }
    let name = project.game.translated(&project.game.name);
    output.put("diff/notes.md", patch_notes(&name, since, &changes, &pictures).as_bytes())?;
    let folder = output.folder().join("diff");
    let mut warnings = output.commit(&[Part::Diff], None)?.1.check()?;
    warnings.extend(lagging_translations(&project.game)?);
    Ok(Report { notes: patch_notes(&name, since, &changes, &[]), changes, folder, warnings })
}

/// What the game's translation lacks or, if it is open in its source, what they all do: a change is not made until
/// it is made in every language.
fn lagging_translations(game: &Game) -> Result<Diagnostics> {
    let lagging = |game: &Game| [game.translation_faults().0, stale_translations(game).0].concat();
    let mut faults = lagging(game);
    for language in game.languages.all.iter().skip(1).filter(|_| game.languages.translation().is_none()) {
        faults.extend(lagging(&Game::open_in(game.file.as_ref().unwrap_or(&game.folder), Some(language.code()))?));
    }
    faults.retain(|fault| fault.severity == Severity::Warning);
    Ok(Diagnostics(faults))
}
