//! The addresses of pictures.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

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

/// The address of an absolute path of any system, as the game writes it: nothing is percent-encoded.
fn file_url(path: &str) -> String {
    if path.starts_with('/') {
        return format!("file://{path}");
    }
    let path = path.replace('/', r"\").replace(r"\\?\UNC\", r"\\");
    format!("file:///{}", path.strip_prefix(r"\\?\").unwrap_or(&path))
}

/// `url`, which is written as the game would if it is the percent-encoded address of a file on this disk.
pub fn mended(url: &str) -> String {
    let decoded =
        local_paths(url).and_then(|[written, _]| on_this_disk(url).filter(|file| file != Path::new(&written)));
    decoded.map_or_else(|| url.to_owned(), |file| file_url(&file.to_string_lossy()))
}

/// `url` without the game's prefixes, such as `{verifycache}`. Of one for each language, it is the first.
pub fn bare(url: &str) -> &str {
    fn after_prefix(url: &str) -> Option<&str> {
        let (prefix, rest) = url.strip_prefix('{')?.split_once('}')?;
        prefix.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-').then_some(rest)
    }
    let mut rest = url.trim();
    while let Some(after) = after_prefix(rest) {
        rest = after.trim_start();
    }
    let next_language =
        rest.find('{').filter(|&at| url.trim().len() > rest.len() && after_prefix(&rest[at..]).is_some());
    rest[..next_language.unwrap_or(rest.len())].trim_end()
}

/// The paths that an address on its maker's own disk may mean: as it stands, and percent-decoded.
pub fn local_paths(url: &str) -> Option<[String; 2]> {
    let url = bare(url);
    let has_drive =
        |path: &str| matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let path = match url.split_at_checked(5) {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("file:") => match rest.trim_start_matches('/') {
            path if has_drive(path) => path.to_owned(),
            share if rest.len() - share.len() == 2 => format!("//{share}"),
            path => format!("/{path}"),
        },
        _ if has_drive(url) || url.starts_with(['/', '\\']) => url.to_owned(),
        _ => return None,
    };
    let decoded = percent_decode_str(&path).decode_utf8_lossy().into_owned();
    Some([path, decoded])
}

/// The file that a local address means, if it is here. A network share is never tried.
pub fn on_this_disk(url: &str) -> Option<PathBuf> {
    let is_share = |path: &String| path.chars().take(2).all(|letter| matches!(letter, '/' | '\\'));
    let paths = local_paths(url)?.into_iter().filter(|path| !is_share(path));
    paths.map(PathBuf::from).find(|path| path.is_absolute() && path.is_file())
}

/// The last part of an address's path.
pub fn file_name(url: &str) -> String {
    let url = bare(url);
    let path = if local_paths(url).is_some() { url } else { url.split(['?', '#']).next().unwrap_or_default() };
    let name = path.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or_default();
    percent_decode_str(name).decode_utf8_lossy().into_owned()
}

/// The SHA-1, in lower case, with which a Steam Cloud address ends.
pub fn uploaded_sha1(url: &str) -> Option<String> {
    let name = file_name(url);
    let is_sha1 = name.len() == 40 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_sha1 && local_paths(url).is_none()).then(|| name.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_every_system_become_urls() {
        for (path, url) in [
            ("/home/zoë/100% #1/a.jpg", "file:///home/zoë/100% #1/a.jpg"),
            (r"C:\Users\a/My Games\a.jpg", r"file:///C:\Users\a\My Games\a.jpg"),
            (r"\\?\D:\cards\a.jpg", r"file:///D:\cards\a.jpg"),
            (r"\\?\UNC\server\share\a.jpg", r"file:///\\server\share\a.jpg"),
        ] {
            assert_eq!(file_url(path), url);
        }
    }

    #[test]
    fn local_addresses_are_read_in_every_spelling() {
        for (url, path) in [
            (r"file:///C:\My Games\a.png", r"C:\My Games\a.png"),
            ("{verifycache}FILE:///D:/My%20Games/a.png", "D:/My Games/a.png"),
            ("file:////home/a.png", "/home/a.png"),
            ("file://server/share/a.png", "//server/share/a.png"),
            (r"C:\a.png", r"C:\a.png"),
        ] {
            assert_eq!(local_paths(url).unwrap()[1], path);
            assert_eq!(file_name(url), "a.png");
        }
        assert_eq!(local_paths("https://example.com/a.png"), None);
    }

    #[test]
    fn prefixes_are_not_part_of_an_address() {
        assert_eq!(
            bare("{en}https://example.com/en.png\n{fr}https://example.com/fr.png"),
            "https://example.com/en.png"
        );
        let sha1 = "0123456789ABCDEF0123456789ABCDEF01234567";
        let uploaded = format!("{{verifycache}}https://example.com/ugc/17/{sha1}/");
        assert_eq!(uploaded_sha1(&uploaded), Some(sha1.to_lowercase()));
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
