//! Work that is done only when it is asked for: the PDF and the Tabletop Simulator files.

use std::path::PathBuf;

use super::LiveGame;
use crate::commands::build::{self, Options};
use crate::diagnostic::{Diagnostics, Result};
use crate::ledger::{Output, Part, SHEETS};
use crate::progress::Progress;
use crate::tts::SheetHome;

pub struct Built {
    /// The game's folder in the output.
    pub folder: PathBuf,
    /// The part's files, by their paths from there.
    pub files: Vec<String>,
    pub warnings: Diagnostics,
}

impl Built {
    /// For a deck that leaves the output folder, and goes on pointing at these sheets.
    pub fn keep_sheets(&self) -> Result<()> {
        let sheets = self.files.iter().filter(|path| path.starts_with(SHEETS));
        Ok(Output::open(&self.folder, true)?.keep_for_good(sheets.cloned())?)
    }
}

impl LiveGame {
    /// Brings one part of its output up to date, as `build --only` does.
    pub fn build(&self, part: Part, hosted: Option<SheetHome>, progress: &dyn Progress) -> Result<Built> {
        let state = self.state();
        let project = &state.sound()?.project;
        let report = build::run(project, &Options { hosted, ..Options::new(&self.out, &[part]) }, progress)?;
        let faults = report.faults.check()?;
        let warnings = Diagnostics(project.warnings.warnings().chain(faults.warnings()).cloned().collect());
        Ok(Built { files: part.files_in(&report.folder), warnings, folder: report.folder })
    }

    /// Where a file of the output is, unless no build has listed it.
    pub fn download(&self, part: Part, path: &str, progress: &dyn Progress) -> Result<Option<PathBuf>> {
        // A sheet is named by its content. Anything else is built first, so that it is never out of date.
        let folder = self.state().now.map(|now| self.out.join(now.project.game.output_name()));
        let is_listed = |files: &[String]| files.iter().any(|listed| listed == path);
        if let Some(folder) = folder.filter(|folder| path.starts_with(SHEETS) && is_listed(&part.files_in(folder))) {
            return Ok(Some(folder.join(path)));
        }
        let built = self.build(part, None, progress)?;
        if is_listed(&built.files) && path.ends_with(".json") {
            built.keep_sheets()?;
        }
        Ok(is_listed(&built.files).then(|| built.folder.join(path)))
    }
}
