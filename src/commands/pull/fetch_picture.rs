//! Downloads a picture.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use image::ImageFormat;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use ureq::http::Uri;
use ureq::{Agent, Error};

use super::address::is_local;
use crate::assets::Raster;
use crate::commands::threads::locked;
use crate::diagnostic::Diagnostic;
use crate::files::{Location, MB, decode_text, pulled};

const LARGEST: u64 = 100 * MB;
/// After this many silences in a row, a site's other pictures are not waited for.
const MOST_SILENCES: usize = 6;
/// Sites that choose a format by this would otherwise send AVIF.
const ACCEPTED: &str = "image/png,image/jpeg,image/webp,image/svg+xml,*/*;q=0.1";
/// What a browser would encode in a link as it is typed.
const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'^').add(b'\\');
const CHECK_LINK: &str = "open the link in a browser, and put the picture's present address in its place";

pub struct Fetcher {
    web: Agent,
    /// This computer is not asked through a proxy.
    local: Agent,
    timeout: Duration,
    silences: Mutex<HashMap<String, usize>>,
}

impl Fetcher {
    pub fn new(timeout: Duration) -> Self {
        let name = concat!("Cardwright/", env!("CARGO_PKG_VERSION"));
        let config = || Agent::config_builder().timeout_global(Some(timeout)).user_agent(name).accept(ACCEPTED);
        Self {
            web: config().build().into(),
            local: config().proxy(None).build().into(),
            timeout,
            silences: Mutex::default(),
        }
    }

    /// A fault's message is only its cause.
    pub fn fetch(&self, link: &str) -> Result<Vec<u8>, Diagnostic> {
        let uri = address(link).ok_or_else(|| Diagnostic::error("it is not a whole link").hint(CHECK_LINK))?;
        let site = uri.authority().map(ToString::to_string).unwrap_or_default();
        if locked(&self.silences).get(&site).is_some_and(|count| *count >= MOST_SILENCES) {
            return Err(
                Diagnostic::error(format!("{site} does not answer")).hint("check the connection, and pull again")
            );
        }
        let response = if is_local(&uri) { &self.local } else { &self.web }.get(&uri).call();
        let bytes = response.and_then(|response| response.into_body().into_with_config().limit(LARGEST).read_to_vec());
        let mut silences = locked(&self.silences);
        let count = silences.entry(site).or_default();
        *count = if matches!(bytes, Err(Error::Timeout(_))) { *count + 1 } else { 0 };
        bytes.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: Error) -> Diagnostic {
        let (cause, mend) = match error {
            Error::StatusCode(status @ (401 | 403)) => (
                format!("the site does not let it be fetched (HTTP {status})"),
                "share it with anyone who has the link, or save it in the game's folder and give its path",
            ),
            Error::StatusCode(429) => ("the site asks for a pause (HTTP 429)".to_owned(), "pull again in a minute"),
            Error::StatusCode(status @ ..500) => (format!("there is no picture there (HTTP {status})"), CHECK_LINK),
            Error::StatusCode(status) => (format!("the server failed (HTTP {status})"), "pull again in a minute"),
            Error::Timeout(_) => (
                format!("timed out after {} s", self.timeout.as_secs()),
                "check the connection and pull again, or give a longer --timeout",
            ),
            Error::BodyExceedsLimit(_) => ("it is over the limit of 100 MB".to_owned(), "link to a smaller picture"),
            Error::TooManyRedirects => ("it redirects without end".to_owned(), CHECK_LINK),
            other => {
                (format!("the site cannot be reached ({other})"), "check the link and the connection, and pull again")
            }
        };
        Diagnostic::error(cause).hint(mend)
    }
}

/// What a file of these bytes should end in. Fails unless they are a picture that can be drawn.
pub fn ending_of(link: &str, bytes: &[u8]) -> Result<&'static str, Diagnostic> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let Some(ending) = format.and_then(|format| format.extensions_str().iter().find(|it| pulled::ENDINGS.contains(it)))
    else {
        let text = decode_text(bytes).to_lowercase();
        return match (text.contains("<html") || text.contains("<!doctype html"), text.trim_start().starts_with('<') && text.contains("<svg")) {
            (false, true) => Ok("svg"),
            (true, _) => Err(Diagnostic::error("it leads to a web page, not to a picture").hint(
                "right-click the picture there, and choose Copy image address; a shared file must be open to anyone with the link",
            )),
            _ => Err(Diagnostic::error("it is not a picture that can be drawn")
                .hint("link to a PNG, JPEG, WebP, GIF, BMP or SVG file")),
        };
    };
    Raster::new(&Location::embedded(&pulled::path(link, ending)), bytes.to_vec().into()).map(|_| *ending)
}

/// A link that is copied from Google Drive, Dropbox or GitHub leads to a page about the file. This leads to the file.
fn address(link: &str) -> Option<Uri> {
    let link = link.trim().split('#').next()?;
    let uri: Uri = utf8_percent_encode(link, UNSAFE).to_string().parse().ok()?;
    let (path, query) = (uri.path(), || uri.query().unwrap_or_default().split('&').filter(|pair| !pair.is_empty()));
    let with = |pair: &'static str, dropped: &[&str]| {
        let kept = query().filter(|pair| !dropped.iter().any(|key| pair.starts_with(key)));
        kept.chain([pair]).collect::<Vec<_>>().join("&")
    };
    let direct = match uri.host()?.trim_start_matches("www.") {
        "drive.google.com" if path != "/thumbnail" => {
            let in_path = path.split('/').skip_while(|part| *part != "d").nth(1);
            let id = in_path.or_else(|| query().find_map(|pair| pair.strip_prefix("id=")));
            let rest = with("export=download", &["id=", "usp=", "export="]);
            id.map(|id| format!("https://drive.google.com/uc?id={id}&{rest}"))
        }
        "dropbox.com" => Some(format!("https://www.dropbox.com{path}?{}", with("raw=1", &["dl=", "raw="]))),
        "github.com" if path.contains("/blob/") => {
            Some(format!("https://github.com{}", path.replacen("/blob/", "/raw/", 1)))
        }
        _ => None,
    };
    direct.map_or(Some(uri), |direct| direct.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sharing_link_is_rewritten_to_the_file_itself() {
        for (link, direct) in [
            ("drive.google.com/file/d/A1/view?usp=sharing", "drive.google.com/uc?id=A1&export=download"),
            ("drive.google.com/open?id=A1&resourcekey=K", "drive.google.com/uc?id=A1&resourcekey=K&export=download"),
            ("www.dropbox.com/scl/fi/B/a.png?rlkey=K&dl=0", "www.dropbox.com/scl/fi/B/a.png?rlkey=K&raw=1"),
            ("github.com/o/r/blob/main/a.png", "github.com/o/r/raw/main/a.png"),
            ("art.invalid/my fée%21.png?w=1#top", "art.invalid/my%20f%C3%A9e%21.png?w=1"),
        ] {
            assert_eq!(address(&format!("https://{link}")).unwrap().to_string(), format!("https://{direct}"));
        }
    }
}
