//! `diff`: what changed since an earlier version, as patch notes and as pictures.

mod notes;
mod picture;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::old::Old;
use super::project::Project;
use crate::diagnostic::Result;
use crate::ledger::{Change, Output, Part, Snapshot, changes};
use crate::paint::{Painter, png};
use crate::progress::Progress;

pub struct Report<'a> {
    pub changes: Vec<Change<'a>>,
    /// In Markdown, without the pictures.
    pub notes: String,
    /// Holds notes.md and the pictures.
    pub folder: PathBuf,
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
    if let Some(earlier) = &old.project {
        output = output.made_from(&earlier.game.folder);
    }
    let painter = Painter::default();
    progress.add_total(changes.len());
    let pictures = changes.par_iter().map(|change| {
        let (mut names, id) = (Vec::new(), change.id());
        if let (Some(earlier), Some((before, _)), Some((after, _))) = (&old.project, change.old, change.new) {
            let (before, after) = (&earlier.cards[before], &project.cards[after]);
            let faces = change.face_changed.then(|| (format!("{id}.png"), &before.face, &after.face));
            let backs = change.back_changed.then(|| (format!("backs/{id}.png"), &before.back, &after.back));
            for (name, before, after) in faces.into_iter().chain(backs) {
                let picture = picture::before_and_after(&painter, before, after)?;
                output.put(&format!("diff/{name}"), &png::encode(&picture, png::Effort::Fast)?)?;
                names.push(name);
            }
        }
        progress.step();
        Ok(names)
    });
    let pictures: Vec<Vec<String>> = pictures.collect::<Result<_>>()?;
    output.put("diff/notes.md", notes::write(&project.game.name, since, &changes, &pictures).as_bytes())?;
    let folder = output.folder().join("diff");
    output.commit(&[Part::Diff], None)?.1.check()?;
    Ok(Report { notes: notes::write(&project.game.name, since, &changes, &[]), changes, folder })
}
