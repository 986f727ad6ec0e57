//! A game's sheets alone, made but not yet moved into the output, for work that may still be called off.

use std::path::PathBuf;

use super::{Build, Options, absolute, double_faced};
use crate::commands::project::Project;
use crate::diagnostic::{Diagnostics, Result};
use crate::files::write_error;
use crate::ledger::{Output, Slots};
use crate::paint::Painter;
use crate::progress::Progress;
use crate::tts::{Catalog, Texts};

pub struct StagedSheets {
    pub catalog: Catalog,
    /// The absolute path of `tts/sheets/`, where they will be.
    pub folder: PathBuf,
    output: Output,
    slots: Slots,
}

impl StagedSheets {
    pub fn new(project: &Project, texts: Texts, options: &Options, progress: &dyn Progress) -> Result<Self> {
        let output = Output::open(&options.out.join(&project.game.id), !options.fresh)?.made_from(&project.game.folder);
        let (painter, double_faced) = (Painter::default(), double_faced(project));
        let build = Build { project, options, output: &output, painter, progress, double_faced };
        let slots = build.slots()?;
        let catalog = Catalog::new(&project.game, texts, build.sheets(slots.sheets())?);
        let folder = absolute(output.folder()).map_err(|error| write_error(output.folder(), &error))?;
        Ok(Self { catalog, folder: folder.join("tts").join("sheets"), output, slots })
    }

    /// Where the sheet of this name can be read until [`keep`](Self::keep).
    pub fn file(&self, name: &str) -> PathBuf {
        self.output.staged(&format!("tts/sheets/{name}"))
    }

    /// Moves the sheets in beside the last build's files, which all stay. Gives any warnings.
    pub fn keep(self) -> Result<Diagnostics> {
        let mut faults = Diagnostics::default();
        faults.keep(self.slots.save());
        faults.extend(self.output.commit(&[], None)?.1);
        faults.check()
    }
}
