//! Where a game keeps its copies of the pictures that are given by link. `pull` writes them, and layout reads them.

use percent_encoding::percent_decode_str;

use super::{Listings, Location, safe_name};

pub const FOLDER: &str = "pulled";
pub const ENDINGS: [&str; 6] = ["png", "jpg", "webp", "svg", "gif", "bmp"];

pub fn is_link(text: &str) -> bool {
    let scheme = text.trim_start().split_once("://").map_or("", |(scheme, _)| scheme);
    scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http")
}

/// A link without its query, which leaves the picture's name at its end if it has one.
pub fn without_query(link: &str) -> &str {
    link.trim().split(['?', '#']).next().unwrap_or_default()
}

/// From the game's folder. Stored games depend on this name.
pub fn path(link: &str, ending: &str) -> String {
    let name = percent_decode_str(without_query(link).rsplit('/').next().unwrap_or_default()).decode_utf8_lossy();
    let stem: String = name.split('.').next().unwrap_or_default().chars().take(40).collect();
    let hash = blake3::hash(link.trim().as_bytes()).to_hex();
    format!("{FOLDER}/{}.{ending}", safe_name(&format!("{stem}-{}", &hash[..12])))
}

pub fn find(link: &str, game_folder: &Location, listings: &Listings) -> Option<Location> {
    ENDINGS.iter().find_map(|ending| listings.find_file(game_folder, &path(link, ending)))
}
