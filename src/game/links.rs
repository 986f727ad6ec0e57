//! The tables that game.toml says come from a Google Sheet.

use super::open::{game_file, read_settings};
use super::settings::each;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::document::Span;
use crate::files::Location;
use crate::table::Options;

pub struct Link {
    pub url: String,
    /// Where the link is written.
    pub span: Span,
    /// It may not exist yet.
    pub file: Location,
    pub options: Options,
}

/// Reads game.toml alone, since the tables may be missing or broken.
pub fn links(game: &Location) -> Result<Vec<Link>> {
    let no_link = || {
        Diagnostic::error("there is no link to pull a table from")
            .at(Place::file(game))
            .hint("in game.toml, under [[cards]], add url = \"the Google Sheet's sharing link\"")
    };
    let file = game_file(game).ok_or_else(no_link)?;
    let mut faults = Diagnostics::default();
    let mut links = Vec::new();
    for entry in each(&read_settings(&file, &mut faults)?.cards) {
        let Some(url) = &entry.url else { continue };
        let Some(path) = faults.keep(entry.path()) else { continue };
        let table = file.parent().find_file(path).unwrap_or_else(|| file.parent().join(path));
        links.push(Link { url: url.value.clone(), span: url.span.clone(), file: table, options: entry.options() });
    }
    faults.check()?;
    if links.is_empty() { Err(no_link().into()) } else { Ok(links) }
}
