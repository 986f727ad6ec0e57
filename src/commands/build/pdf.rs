//! `print/`: the PDF of the game's decks, with the settings of game.toml.

use super::{Build, source};
use crate::commands::print::{document, inked, stage_pdf};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::ledger::Part;
use crate::paint::pdf::EDITION;
use crate::print::Settings;
use crate::print::selection::Selection;

impl Build<'_> {
    /// Gives notes on why there is no PDF, if there is none.
    pub(super) fn pdf(&self, settings: &Settings) -> Result<Diagnostics> {
        let game = &self.project.game;
        let (sides, copies) = (inked(self.project, settings, self.progress)?, Selection::default().of(game)?);
        let document = match document(game, &sides, &copies, settings) {
            // A game of boards and mats for the screen need not fit paper that nobody asked for.
            Err(faults) if game.print.paper.is_none() && self.options.parts != [Part::Print] => {
                let note = |fault: Diagnostic| Diagnostic {
                    severity: Severity::Note,
                    message: format!("there is no PDF: {}", fault.message),
                    ..fault
                };
                return Ok(Diagnostics(faults.0.into_iter().map(note).collect()));
            }
            document => document?,
        };
        let looks: Vec<_> = copies.iter().map(|&card| (sides[card].face.hash, sides[card].back.hash)).collect();
        let source = source((game.name.as_str(), format!("{settings:?}").as_str(), &looks[..], EDITION));
        if !copies.is_empty() {
            stage_pdf(self.output, &format!("print/{}.pdf", game.id), source, &document, self.progress)?;
        }
        Ok(Diagnostics::default())
    }
}
