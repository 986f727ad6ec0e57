//! Finds files whatever their letter case, reading each folder once however many are looked for in it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use super::Location;
use super::names::folded;
use crate::diagnostic::closest;

/// A folder's entries by their folded names.
type Listing = BTreeMap<String, Location>;

#[derive(Default)]
pub struct Listings(Mutex<HashMap<Location, Arc<Listing>>>);

impl Listings {
    /// See [`Location::find_file`].
    pub fn find_file(&self, from: &Location, relative: &str) -> Option<Location> {
        let exact = from.join(relative);
        if exact.is_file() {
            return Some(exact);
        }
        exact.on_disk().inspect(|path| from.log().missed(path));
        let mut parts = relative.split(['/', '\\']).filter(|part| !part.is_empty());
        let found = parts.try_fold(from.clone(), |folder, part| match folder.join(part) {
            next if next.is_dir() => Some(next),
            _ => self.of(&folder).get(&folded(part)).cloned(),
        });
        found.filter(Location::is_file)
    }

    /// The name beside `missing` that it is likeliest a slip for. Of a large folder, only those that sort near it.
    pub fn nearest_name(&self, missing: &Location) -> Option<String> {
        const TO_EACH_SIDE: usize = 50;
        let (listing, name) = (self.of(&missing.parent()), folded(&missing.name()));
        let before = listing.range(..name.clone()).rev().take(TO_EACH_SIDE);
        closest(&name, before.chain(listing.range(name.clone()..).take(TO_EACH_SIDE)).map(|(_, file)| file.name()))
    }

    fn of(&self, folder: &Location) -> Arc<Listing> {
        // Of names that fold alike, the first is kept.
        let list = || Arc::new(folder.list().into_iter().rev().map(|entry| (folded(&entry.name()), entry)).collect());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(folder.clone()).or_insert_with(list).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_folder_is_read_once_and_still_gives_hints() {
        let folder = tempfile::tempdir().unwrap();
        let names = (0..300).map(|number| format!("Art-{number}.png")).chain(["Wolf.png".to_owned()]);
        names.for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
        let (listings, from) = (Listings::default(), Location::disk(folder.path()));
        assert_eq!(listings.nearest_name(&from.join("wolv.png")).unwrap(), "Wolf.png");
        assert!(listings.find_file(&from, "art-7.PNG").is_some());
        std::fs::write(folder.path().join("Late.png"), "").unwrap();
        assert_eq!(listings.nearest_name(&from.join("lato.png")), None);
    }
}
