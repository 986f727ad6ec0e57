//! `pull`: refreshes card tables from their Google Sheets, and then the pictures that they give by link.
//!
//! A table is replaced only by one that the game can use.

mod address;
mod backup;
mod fetch;
mod fetch_picture;
mod pictures;

use std::path::Path;
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result, Severity};
use crate::files::{Location, Written};
use crate::game::{Game, Link, OpenOptions, links};
use crate::games::RULESETS;
use crate::progress::Progress;
use crate::table;
pub use pictures::Picture;

pub const USUAL_SECONDS: u64 = 30;

pub struct Pulled {
    pub tables: Vec<Table>,
    pub pictures: Vec<Picture>,
    /// Of what was not pulled.
    pub faults: Diagnostics,
}

pub struct Table {
    pub file: Location,
    pub cards: usize,
    pub written: Written,
}

struct Download<'a> {
    link: &'a Link,
    path: &'a Path,
    bytes: Vec<u8>,
    cards: usize,
}

pub fn pull(game: Location, timeout: Duration, progress: &dyn Progress) -> Result<Pulled> {
    let (links, folder) = (links(&game)?, if game.is_dir() { game.clone() } else { game.parent() });
    let has_sheets = !links.is_empty();
    let (tables, mut faults) = pull_tables(&game, links, &folder, timeout, progress)?;
    let wanted = match pictures::wanted(&game) {
        Ok(wanted) if wanted.is_empty() && !has_sheets => return Err(no_link(&game).into()),
        Ok(wanted) => wanted,
        Err(faults) if !has_sheets => return Err(faults),
        Err(_) => {
            let note = Diagnostic::note("the game does not open, so no pictures were looked for");
            faults.push(note.hint("`cardwright build` tells why"));
            Vec::new()
        }
    };
    let pictures = pictures::fetch(&wanted, &folder, timeout, progress, &mut faults)?;
    Ok(Pulled { tables, pictures, faults })
}

fn no_link(game: &Location) -> Diagnostic {
    Diagnostic::error("there is no link to pull a table or a picture from")
        .at(Place::file(game))
        .hint("in game.toml, under [[cards]], add url = \"the Google Sheet's sharing link\"")
}

/// Gives the files that were pulled, and the faults of those that were not.
fn pull_tables(
    game: &Location,
    mut links: Vec<Link>,
    folder: &Location,
    timeout: Duration,
    progress: &dyn Progress,
) -> Result<(Vec<Table>, Diagnostics)> {
    links.sort_by_key(|link| link.file.to_string());
    let files = || links.chunk_by(|a, b| a.file == b.file);
    let mut faults = Diagnostics::default();
    let mut downloads = Vec::new();
    progress.add_total(files().count());
    for sheets in files() {
        downloads.extend(faults.keep(download(sheets, timeout)));
        progress.step();
        progress.check_stopped()?;
    }
    drop_unusable(game, &mut downloads, &mut faults);
    let mut pulled = Vec::new();
    for Download { link, path, bytes, cards } in downloads {
        let Some(written) = faults.keep(backup::replace(folder, path, &bytes)) else { continue };
        pulled.push(Table { file: link.file.clone(), cards, written });
    }
    for file in files().map(|sheets| &sheets[0].file).filter(|file| pulled.iter().all(|it| it.file != **file)) {
        faults.push(Diagnostic::note(format!("{file} is left as it was")));
    }
    Ok((pulled, faults))
}

/// The tab that a link leads to, as CSV, for a game that is yet to be made.
pub fn fetch_sheet(link: &str) -> std::result::Result<Vec<u8>, Diagnostic> {
    fetch::fetch(address::export(link, "csv")?, Duration::from_secs(USUAL_SECONDS))
}

/// Notes that a new game's table was fetched, so that the first `pull` makes no backup of it.
pub fn own(game: &Path, table: &str) -> Result<()> {
    let path = game.join(table);
    Ok(backup::replace(&Location::disk(game), &path, &Location::disk(&path).read(table::LARGEST_TABLE)?).map(drop)?)
}

/// `sheets` are the tables that share one file.
fn download(sheets: &[Link], timeout: Duration) -> Result<Download<'_>> {
    let link @ Link { file, span, .. } = &sheets[0];
    let format = file.extension();
    let path = file.on_disk().filter(|_| matches!(&*format, "csv" | "tsv" | "xlsx" | "ods")).ok_or_else(|| {
        span.error(format!("a Google Sheet cannot be saved as {file}")).hint("name a .csv, .tsv, .xlsx or .ods file")
    })?;
    // Google's TSV quotes nothing, so a cell that begins with a quote cannot be told from a quoted one.
    let asked = if format == "tsv" { "csv" } else { &format };
    let export = |link: &Link| address::export(&link.url, asked).map_err(|fault| fault.at(link.span.place()));
    let uri = export(link)?;
    for other in &sheets[1..] {
        if export(other)? != uri {
            return Err(other.span.error(format!("two links lead to {file}")).hint("give each its own file").into());
        }
    }
    let mut bytes = fetch::fetch(uri, timeout).map_err(|fault| fault.at(span.place()))?;
    if format == "tsv" {
        bytes = tab_separated(&bytes).map_err(|error| span.error(format!("the sheet cannot be read: {error}")))?;
    }
    let count = |link: &Link| table::parse(file, bytes.clone(), &link.options).map(|table| table.rows.len());
    let cards = sheets.iter().map(count).sum::<Result<usize>>().map_err(|mut faults| {
        faults.0.insert(0, span.error("the sheet was fetched, but cannot be read as cards"));
        faults
    })?;
    Ok(Download { link, path, bytes, cards })
}

fn tab_separated(csv: &[u8]) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(Vec::new());
    for row in csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv).byte_records() {
        writer.write_byte_record(&row?)?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// Drops each download that has an error in it, and all of them if they break a game that opened before.
fn drop_unusable(game: &Location, downloads: &mut Vec<Download>, faults: &mut Diagnostics) {
    while !downloads.is_empty() {
        let mut errors = errors_with(game, downloads);
        let is_in = |error: &Diagnostic, it: &Download| {
            error.place.as_ref().is_some_and(|place| place.file.starts_with(&it.link.file.to_string()))
        };
        let mut dropped: Vec<_> = downloads.extract_if(.., |it| errors.iter().any(|error| is_in(error, it))).collect();
        if !dropped.is_empty() {
            errors.retain(|error| dropped.iter().any(|it| is_in(error, it)));
        } else if !errors.is_empty() && errors_with(game, &[]).is_empty() {
            dropped.append(downloads);
        } else {
            return;
        }
        for Download { link, .. } in dropped {
            let fault = link.span.error("the sheet was fetched, but the game does not open with it");
            faults.push(fault.hint("mend what follows, and pull again"));
        }
        faults.extend(Diagnostics(errors));
    }
}

fn errors_with(game: &Location, downloads: &[Download]) -> Vec<Diagnostic> {
    let unsaved: Vec<_> = downloads.iter().map(|it| (&it.link.file, &it.bytes[..])).collect();
    let faults = match Game::open_with(game, &OpenOptions { unsaved: &unsaved, ..OpenOptions::default() }, None) {
        Ok(mut game) => crate::rules::validate(&RULESETS, &mut game),
        Err(faults) => faults,
    };
    faults.0.into_iter().filter(|fault| fault.severity == Severity::Error).collect()
}
