//! `pull`: refreshes card tables from their Google Sheets. A table is replaced only by one that can be read.

mod address;

use std::time::Duration;

use ureq::Agent;
use ureq::http::Uri;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files::{Location, write_if_changed};
use crate::game::{Game, Link, links};
use crate::table::{self, LARGEST_TABLE};

const MOST_REDIRECTIONS: usize = 8;

pub struct Pulled {
    pub file: Location,
    pub cards: usize,
    pub changed: bool,
}

/// Gives the files that were pulled, and the faults of those that were not.
pub fn pull(game: &str, timeout: Duration) -> Result<(Vec<Pulled>, Diagnostics)> {
    let mut links = links(&Game::find(game)?)?;
    links.sort_by_key(|link| link.file.to_string());
    let mut faults = Diagnostics::default();
    let mut pulled = Vec::new();
    for sheets in links.chunk_by(|a, b| a.file == b.file) {
        match pull_file(sheets, timeout) {
            Ok(file) => pulled.push(file),
            Err(more) => {
                faults.extend(more);
                faults.push(Diagnostic::note(format!("{} is left as it was", sheets[0].file)));
            }
        }
    }
    Ok((pulled, faults))
}

/// `sheets` are the tables that share one file.
fn pull_file(sheets: &[Link], timeout: Duration) -> Result<Pulled> {
    let Link { file, span, .. } = &sheets[0];
    let format = file.extension();
    let path = file.on_disk().filter(|_| matches!(&*format, "csv" | "tsv" | "xlsx" | "ods")).ok_or_else(|| {
        span.error(format!("a Google Sheet cannot be saved as {file}")).hint("name a .csv, .tsv, .xlsx or .ods file")
    })?;
    let export = |link: &Link| address::export(&link.url, &format).map_err(|fault| fault.at(link.span.place()));
    let uri = export(&sheets[0])?;
    for other in &sheets[1..] {
        if export(other)? != uri {
            return Err(other.span.error(format!("two links lead to {file}")).hint("give each its own file").into());
        }
    }
    let bytes = fetch(uri, timeout).map_err(|fault| fault.at(span.place()))?;
    let count = |link: &Link| table::parse(file, bytes.clone(), &link.options).map(|table| table.rows.len());
    let cards = sheets.iter().map(count).sum::<Result<usize>>().map_err(|mut faults| {
        faults.0.insert(0, span.error("the sheet was fetched, but cannot be read as cards"));
        faults
    })?;
    Ok(Pulled { file: file.clone(), cards, changed: write_if_changed(path, &bytes)? })
}

fn fetch(mut uri: Uri, timeout: Duration) -> std::result::Result<Vec<u8>, Diagnostic> {
    let config = Agent::config_builder().timeout_global(Some(timeout)).max_redirects(0).http_status_as_error(false);
    let agent: Agent = if address::is_local(&uri) { config.proxy(None) } else { config }.build().into();
    let failed = |error| transfer_fault(error, timeout);
    for _ in 0..MOST_REDIRECTIONS {
        let mut response = agent.get(&uri).call().map_err(failed)?;
        let header = |name: &str| response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or("");
        let location = header("location");
        match response.status().as_u16() {
            200 if header("content-type").contains("html") => return Err(not_shared()),
            200 => return response.body_mut().with_config().limit(LARGEST_TABLE).read_to_vec().map_err(failed),
            300..400 if location.contains("//accounts.") || location.contains("ServiceLogin") => {
                return Err(not_shared());
            }
            300..400 => {
                let elsewhere = || Diagnostic::error(format!("the link leads away from Google, to {location}"));
                uri = address::redirected(&uri, location).ok_or_else(|| elsewhere().hint(CHECK_LINK))?;
            }
            401 | 403 => return Err(not_shared()),
            status @ (400 | 404 | 410) => {
                return Err(
                    Diagnostic::error(format!("there is no such sheet or tab (HTTP {status})")).hint(CHECK_LINK)
                );
            }
            status => {
                return Err(
                    Diagnostic::error(format!("the server failed (HTTP {status})")).hint("try again in a minute")
                );
            }
        }
    }
    Err(Diagnostic::error("the link redirects without end").hint(CHECK_LINK))
}

const CHECK_LINK: &str = "open the sheet in a browser, and copy its link again";

fn not_shared() -> Diagnostic {
    Diagnostic::error("the sheet is not shared: Google asks for a sign-in")
        .hint("in the sheet choose Share, and under General access choose \"Anyone with the link\"")
}

fn transfer_fault(error: ureq::Error, timeout: Duration) -> Diagnostic {
    match error {
        ureq::Error::Timeout(_) => Diagnostic::error(format!("timed out after {} s", timeout.as_secs()))
            .hint("check the connection and try again, or give a longer --timeout"),
        ureq::Error::BodyExceedsLimit(_) => {
            Diagnostic::error("the sheet is over the limit of 100 MB").hint("keep only the cards in it")
        }
        other => {
            Diagnostic::error(format!("cannot fetch the sheet: {other}")).hint("check the connection and try again")
        }
    }
}
