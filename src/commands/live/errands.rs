//! Work that is done only when it is asked for: the PDF, the Tabletop Simulator files and the simulation.

use std::path::PathBuf;

use super::{Live, LiveGame};
use crate::commands::build::{self, Options};
use crate::commands::simulate::{self, Settings, Simulation};
use crate::diagnostic::{Diagnostic, Result, Severity};
use crate::ledger::{Output, Part, SHEETS};
use crate::progress::Progress;

pub struct Built {
    /// The game's folder in the output.
    pub folder: PathBuf,
    /// The part's files, by their paths from there.
    pub files: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Live {
    /// Brings one part of the game's output up to date, as `build --only` does.
    pub fn build(&self, game: &LiveGame, part: Part, progress: &dyn Progress) -> Result<Built> {
        let state = game.state();
        let project = &state.sound()?.project;
        let report = self.work(|| build::run(project, &Options::new(&game.out, &[part]), progress))?;
        let faults = report.faults.check()?;
        let warnings = project.warnings.0.iter().chain(&faults.0).filter(|fault| fault.severity == Severity::Warning);
        Ok(Built { files: part.files_in(&report.folder), warnings: warnings.cloned().collect(), folder: report.folder })
    }

    /// Where a file of the output is, unless no build has listed it.
    pub fn download(
        &self,
        game: &LiveGame,
        part: Part,
        path: &str,
        progress: &dyn Progress,
    ) -> Result<Option<PathBuf>> {
        // A sheet is named by its content. Anything else is built first, so that it is never out of date.
        let folder = game.state().now.map(|now| game.out.join(&now.project.game.id));
        let is_listed = |files: &[String]| files.iter().any(|listed| listed == path);
        if let Some(folder) = folder.filter(|folder| path.starts_with(SHEETS) && is_listed(&part.files_in(folder))) {
            return Ok(Some(folder.join(path)));
        }
        let Built { folder, files, .. } = self.build(game, part, progress)?;
        if is_listed(&files) && path.ends_with(".json") {
            Output::open(&folder, true)?
                .keep_for_good(files.iter().filter(|path| path.starts_with(SHEETS)).cloned())?;
        }
        Ok(is_listed(&files).then(|| folder.join(path)))
    }

    pub fn simulate(&self, game: &LiveGame, settings: &Settings, progress: &dyn Progress) -> Result<Simulation> {
        let state = game.state();
        let game = &state.sound()?.project.game;
        self.work(|| simulate::run(game, settings, progress))
    }
}
