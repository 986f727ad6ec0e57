//! The rulebook's PDF: in `print/`, and in `tts/sheets/` for the table.

use super::{Build, Made, source};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::digest::Digest;
use crate::files::MB;
use crate::rulebook::Rulebook;
use crate::tts::Texts;

const LARGEST_RULEBOOK: u64 = 200 * MB;

impl Build<'_> {
    /// Gives the name in `tts/sheets/` of the PDF that game.toml names, or else of the one from rules.md.
    pub(super) fn table_rulebook(&self, texts: &mut Texts) -> Result<Option<String>> {
        texts.rewrite_notebook(|page| self.rulebook?.notebook_page(page));
        if let Some(file) = texts.rulebook() {
            let bytes = file.read(LARGEST_RULEBOOK)?;
            let name = self.output.ensure_sheet("rules.pdf", &[Digest::of_bytes(&bytes)], || Ok(bytes.into_owned()))?;
            return Ok(Some(name));
        }
        let Some(book) = self.rulebook.filter(|_| self.game.tts_table.has_written_rulebook()) else { return Ok(None) };
        let source = source(("table's rulebook", book.source(self.game, self.sides)));
        self.unless_unpainted(self.output.ensure_sheet("rules.pdf", &[source], || self.rulebook_pdf(book)))
    }

    pub fn print_rulebook(&self) -> Result<()> {
        let Some(book) = self.rulebook else { return Ok(()) };
        let (path, source) = (rulebook_path(&self.game.id), source(book.source(self.game, self.sides)));
        self.unless_unpainted(self.output.ensure(&path, source, || self.rulebook_pdf(book))).map(drop)
    }

    /// It is laid out at most once, and only if a file of it has to be made.
    fn rulebook_pdf(&self, book: &Rulebook) -> Made<Vec<u8>> {
        let painted = self.rulebook_pdf.get_or_init(|| book.pdf(self.game, &self.scenes));
        painted.clone().map_err(|_| Diagnostic::error("the rulebook cannot be painted"))
    }

    /// A picture that turns out to be damaged costs the rulebook, and not the build.
    fn unless_unpainted<T>(&self, made: Made<T>) -> Result<Option<T>> {
        match self.rulebook_pdf.get() {
            Some(Err(_)) => Ok(None),
            _ => Ok(Some(made?)),
        }
    }

    /// Why there is no rulebook, if it could not be painted.
    pub fn rulebook_warnings(&self) -> Diagnostics {
        let faults = self.rulebook_pdf.get().and_then(|painted| painted.clone().err()).unwrap_or_default();
        let warning = |fault: Diagnostic| {
            Diagnostic { message: format!("there is no rulebook: {}", fault.message), ..fault }.into_warning()
        };
        Diagnostics(faults.0.into_iter().map(warning).collect())
    }
}

pub fn rulebook_path(game_id: &str) -> String {
    format!("print/{game_id}-rulebook.pdf")
}
