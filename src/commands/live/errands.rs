//! Work that is done only when it is asked for: the PDF, the Tabletop Simulator files and the simulation.

use std::path::PathBuf;

use super::{Live, LiveGame};
use crate::commands::build::{self, Options};
use crate::commands::simulate::{self, Settings, Simulation};
use crate::diagnostic::Result;
use crate::ledger::Part;

pub struct Built {
    /// The game's folder in the output.
    pub folder: PathBuf,
    /// The part's files, by their paths from there.
    pub files: Vec<String>,
}

impl Live {
    /// Brings one part of the game's output up to date, as `build --only` does.
    pub fn build(&self, game: &LiveGame, part: Part) -> Result<Built> {
        let state = game.state();
        let project = &state.sound()?.project;
        let report = self.work(|| build::run(project, &Options::new(&self.out, &[part]), &()))?;
        report.faults.check()?;
        Ok(Built { files: part.files_in(&report.folder), folder: report.folder })
    }

    pub fn simulate(&self, game: &LiveGame, settings: &Settings) -> Result<Simulation> {
        let state = game.state();
        let game = &state.sound()?.project.game;
        self.work(|| simulate::run(game, settings, &()))
    }
}
