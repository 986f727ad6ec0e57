//! The addresses of pictures.

use std::path::PathBuf;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::diagnostic::Diagnostic;

/// What a URL's path cannot hold as it is, besides all that is not ASCII.
const UNSAFE_IN_PATH: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'<').add(b'>').add(b'?').add(b'`').add(b'{').add(b'}');

/// Where the game will find the sheets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SheetHome {
    /// An absolute path.
    Folder(PathBuf),
    /// A web address that ends in `/`.
    Hosted(String),
}

impl SheetHome {
    pub fn hosted(base_url: &str) -> Result<Self, Diagnostic> {
        let fault = |why: &str| {
            Diagnostic::error(format!("the base URL \"{base_url}\" {why}"))
                .hint("give the web folder that will hold the pictures, as in https://example.com/my-game/")
        };
        let (scheme, rest) = base_url.trim().split_once("://").unwrap_or_default();
        let scheme = scheme.to_lowercase();
        let host = rest.split('/').next().unwrap_or_default();
        if !matches!(&*scheme, "http" | "https") {
            return Err(fault("does not begin with https:// or http://"));
        }
        if host.is_empty() || host.contains(char::is_whitespace) {
            return Err(fault("names no host"));
        }
        if rest.contains(['?', '#']) {
            return Err(fault("has a ? or a #, so a file's name cannot follow it"));
        }
        // What the user has encoded already stays as it is.
        const UNSAFE: &AsciiSet = &UNSAFE_IN_PATH.remove(b'%');
        let path = utf8_percent_encode(rest[host.len()..].trim_end_matches('/'), UNSAFE);
        Ok(Self::Hosted(format!("{scheme}://{host}{path}/")))
    }

    pub fn url(&self, file_name: &str) -> String {
        match self {
            Self::Folder(folder) => file_url(&folder.join(file_name).to_string_lossy()),
            Self::Hosted(base) => format!("{base}{}", utf8_percent_encode(file_name, UNSAFE_IN_PATH)),
        }
    }
}

/// The URL of an absolute path of any system.
fn file_url(path: &str) -> String {
    let encode = |path: &str| utf8_percent_encode(path, UNSAFE_IN_PATH).to_string();
    if path.starts_with('/') {
        return format!("file://{}", encode(path).replace('\\', "%5C"));
    }
    let path = path.replace('\\', "/");
    let path = path.strip_prefix("//?/").unwrap_or(&path);
    match path.strip_prefix("UNC/").or(path.strip_prefix("//")) {
        Some(share) => format!("file://{}", encode(share)),
        None => format!("file:///{}", encode(path)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_every_system_become_urls() {
        for (path, url) in [
            ("/home/zoë/my game/a.jpg", "file:///home/zo%C3%AB/my%20game/a.jpg"),
            ("/Users/a/Library/100% #1/a.jpg", "file:///Users/a/Library/100%25%20%231/a.jpg"),
            (r"C:\Users\a\My Games\a.jpg", "file:///C:/Users/a/My%20Games/a.jpg"),
            (r"\\?\D:\cards\a.jpg", "file:///D:/cards/a.jpg"),
            (r"\\?\UNC\server\share\a.jpg", "file://server/share/a.jpg"),
            (r"\\server\share\a.jpg", "file://server/share/a.jpg"),
        ] {
            assert_eq!(file_url(path), url);
        }
    }

    #[test]
    fn a_base_url_is_a_web_folder() {
        for base in ["https://example.com/my game", " HTTPS://example.com/my%20game// "] {
            assert_eq!(SheetHome::hosted(base).unwrap().url("a.jpg"), "https://example.com/my%20game/a.jpg");
        }
        for base in ["", "example.com", "ftp://example.com", "https://", "https://example.com/?dl=1"] {
            assert!(SheetHome::hosted(base).is_err(), "{base}");
        }
    }
}
