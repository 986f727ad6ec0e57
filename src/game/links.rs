//! What `pull` fetches: the tables that come from a Google Sheet, and the pictures that cells give by link.

use super::open::{game_file, read_settings};
use super::settings::each;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::document::Span;
use crate::files::{Listings, Location, pulled};
use crate::table::{Options, Table};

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
    let Some(file) = game_file(game) else { return Ok(Vec::new()) };
    let mut faults = Diagnostics::default();
    let mut links = Vec::new();
    for entry in each(&read_settings(&file, &mut faults)?.cards) {
        let Some(url) = &entry.url else { continue };
        let Some(path) = faults.keep(entry.path()) else { continue };
        let table = file.parent().find_file(path).unwrap_or_else(|| file.parent().join(path));
        links.push(Link { url: url.value.clone(), span: url.span.clone(), file: table, options: entry.options() });
    }
    faults.check().map(|_| links)
}

/// Gives a table's columns of links their roles once a picture is fetched. Until then its cards look as they did.
pub(super) fn use_pulled(table: &mut Table, file: &Location, game_folder: &Location) -> Option<Diagnostic> {
    const MOST_ROWS: usize = 100;
    let (columns, listings) = (table.roles.links.columns().into_iter().flatten(), Listings::default());
    let heading = columns.clone().next().map(|column| table.headings[column].clone())?;
    let cells = table.rows.iter().flat_map(|row| columns.clone().map(|column| &row.cells[column]));
    if cells
        .filter(|cell| !cell.is_empty())
        .take(MOST_ROWS)
        .any(|link| pulled::find(link, game_folder, &listings).is_some())
    {
        table.roles.use_links();
        return None;
    }
    let note = Diagnostic::note(format!("the column \"{heading}\" gives pictures by link")).at(Place::file(file));
    Some(note.hint("fetch them with `cardwright pull`"))
}
