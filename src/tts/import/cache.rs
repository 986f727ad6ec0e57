//! Finds the picture at an address among files on this computer. Nothing is ever downloaded.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::assets::is_picture_name;
use crate::files::Location;
use crate::tts::address;

const SHA1_DIGITS: usize = 40;

pub struct Cache {
    /// By the letters and digits of their names, without the extension.
    by_name: HashMap<String, Location>,
    /// A picture that was uploaded twice to Steam Cloud has two addresses, which end in the same SHA-1.
    by_sha1: HashMap<String, Location>,
}

impl Cache {
    /// An earlier folder wins over a later one.
    pub fn new(folders: &[PathBuf]) -> Self {
        let mut cache = Self { by_name: HashMap::new(), by_sha1: HashMap::new() };
        for file in folders.iter().rev().flat_map(|folder| Location::disk(folder).list()) {
            let name = file.name();
            let name =
                key(if is_picture_name(&name) { name.rsplit_once('.').map_or("", |parts| parts.0) } else { &name });
            if let Some(start) = name.len().checked_sub(SHA1_DIGITS).filter(|start| name.is_char_boundary(*start)) {
                cache.by_sha1.insert(name[start..].to_owned(), file.clone());
            }
            cache.by_name.insert(name, file);
        }
        cache
    }

    pub fn find(&self, url: &str) -> Option<Location> {
        let by_name = |name: &str| self.by_name.get(&key(name)).filter(|_| !key(name).is_empty());
        let cached = by_name(url).or_else(|| by_name(&format!("verifycache{url}")));
        let cached = cached.or_else(|| self.by_sha1.get(&address::uploaded_sha1(url)?));
        // As a folder of the maker's own sheets names it. Different addresses often end alike, unless in a hash.
        let own_name = || {
            let name = address::file_name(url);
            let stem = name.rsplit_once('.')?.0;
            let has_hash = stem.split(|letter: char| !letter.is_ascii_hexdigit()).any(|digits| digits.len() >= 8);
            by_name(stem).filter(|_| has_hash || address::local_paths(url).is_some()).cloned()
        };
        cached.cloned().or_else(|| address::on_this_disk(url).map(Location::disk)).or_else(own_name)
    }
}

/// The game names its copy of a picture by the letters and digits of the address. Steam Cloud has moved between
/// hosts, and the game with it, so there the host is left out.
fn key(text: &str) -> String {
    let key: String = text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let is_steam = |host: &str| host.contains("steamusercontent") || host.contains("steampowered");
    key.split_once("ugc").filter(|(host, _)| is_steam(host)).map(|(_, path)| format!("steam{path}")).unwrap_or(key)
}
