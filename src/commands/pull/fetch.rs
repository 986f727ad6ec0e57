//! Downloads a sheet.

use std::time::Duration;

use ureq::Agent;
use ureq::http::Uri;

use super::address;
use crate::diagnostic::Diagnostic;
use crate::table::LARGEST_TABLE;

const MOST_REDIRECTIONS: usize = 8;

pub fn fetch(mut uri: Uri, timeout: Duration) -> Result<Vec<u8>, Diagnostic> {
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
            Diagnostic::limit("the sheet is over the limit of 100 MB").hint("keep only the cards in it")
        }
        other => {
            Diagnostic::error(format!("cannot fetch the sheet: {other}")).hint("check the connection and try again")
        }
    }
}
