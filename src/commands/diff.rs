//! `diff`: what changed since an earlier version, as patch notes and as pictures.

use std::path::{Path, PathBuf};

use super::mark::sources_of;
use super::marked_files::redraw;
use super::old::Old;
use super::project::Project;
use crate::diagnostic::{Diagnostics, Result, Severity};
use crate::diff::{Dialect, Notes, stage_icons, stage_pictures};
use crate::game::Game;
use crate::ledger::{Output, Part, Snapshot, stale_translations};
use crate::progress::Progress;
use crate::publish::{Patch, Public, sources};

pub struct Report {
    /// How many cards the notes tell of.
    pub cards: usize,
    /// For a chat, without the pictures.
    pub notes: String,
    /// Holds notes.md, notes.html and the pictures.
    pub folder: PathBuf,
    pub warnings: Diagnostics,
}

pub fn run(project: &Project, old: &Old, out: &Path, progress: &dyn Progress) -> Result<Report> {
    let Project { game, cards, .. } = project;
    let traced = |earlier| Snapshot { sources: Some(sources_of(earlier)), ..old.snapshot.clone() };
    let then = old.project.as_ref().map(traced);
    let then = then.as_ref().unwrap_or(&old.snapshot);
    let today = Snapshot { sources: Some(sources(game, cards)), ..project.snapshot() };
    let patch = Patch::new(game, &Public::of(game, cards), then, &today);
    let mut output = Output::open(&out.join(game.output_name()), true)?.made_from(&game.folder);
    let earlier = match &old.project {
        Some(earlier) => {
            output = output.made_from(&earlier.game.folder);
            earlier.cards.clone()
        }
        None => {
            let redrawn = patch.cards.iter().filter(|card| card.face.is_some() || card.back.is_some());
            redraw(game, &old.name, &redrawn.filter_map(|card| card.old).collect(), out)
        }
    };
    let figures = stage_pictures(&patch, (then, &earlier), cards, &output, progress)?;
    let notes = Notes { game, since: &old.name, patch: &patch, figures, icons: stage_icons(&patch, game, &output)? };
    output.put("diff/notes.md", notes.written(Dialect::Markdown).as_bytes())?;
    output.put("diff/notes.html", notes.written(Dialect::Html).as_bytes())?;
    let folder = output.folder().join("diff");
    let mut warnings = output.commit(&[Part::Diff], None)?.1.check()?;
    warnings.extend(lagging_translations(&project.game)?);
    Ok(Report { cards: patch.cards.len(), notes: notes.written(Dialect::Chat), folder, warnings })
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
