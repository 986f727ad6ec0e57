//! The address and the key of each sheet in an updated save.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::{Matches, Update, dispenser};
use crate::diagnostic::Result;
use crate::files::{Location, MB};
use crate::tts::catalog::free_key;
use crate::tts::objects::CustomDeck;
use crate::tts::save::SavedCard;
use crate::tts::{Memo, SheetHome, address};

pub struct Pictures<'a> {
    update: &'a Update<'a>,
    /// For a picture's file name, the save's addresses that show it, the best first.
    known: HashMap<&'a str, Vec<String>>,
    /// The keys that mean one sheet throughout the save.
    keys: HashMap<Arc<CustomDeck>, u32>,
    taken: HashSet<u32>,
    pub to_upload: BTreeSet<String>,
}

impl<'a> Pictures<'a> {
    pub fn new(update: &'a Update<'a>, matches: &'a Matches) -> Result<Self> {
        let saved = &matches.saved;
        let used: HashSet<(u32, Option<&Arc<CustomDeck>>)> =
            saved.iter().map(|card| (card.key(), card.sheet.as_ref())).collect();
        let mut meanings: HashMap<u32, usize> = HashMap::new();
        used.iter().for_each(|(key, _)| *meanings.entry(*key).or_default() += 1);
        let mut keys: HashMap<Arc<CustomDeck>, u32> = HashMap::new();
        let mut urls: BTreeSet<&str> =
            matches.saved_pieces.iter().flat_map(|piece| &piece.urls).map(|url| &**url).collect();
        for (key, sheet) in used.into_iter().filter_map(|(key, sheet)| Some((key, sheet?))) {
            urls.extend([sheet.face_url.as_str(), sheet.back_url.as_str()]);
            if meanings[&key] == 1 && key > 0 {
                keys.entry(sheet.clone()).and_modify(|least| *least = key.min(*least)).or_insert(key);
            }
        }
        let assets = dispenser::addresses(update.save, &update.game.id);
        urls.extend(assets.iter().map(String::as_str));
        let (known, taken) = (known_addresses(update, &urls)?, meanings.into_keys().collect());
        Ok(Self { update, known, keys, taken, to_upload: BTreeSet::new() })
    }

    /// The key and the sheet for one of the game's cards, keeping all that it can of those of `old`.
    pub fn for_card(&mut self, card: usize, old: Option<&SavedCard>) -> (u32, Arc<CustomDeck>) {
        let catalog = self.update.catalog;
        let (derived_key, built) = &catalog.sheets[catalog.sheet_of[card]];
        let settings = old.and_then(|old| old.sheet.as_deref()).unwrap_or(built);
        // The maker may have chosen another shape for a rectangular card.
        let was_shaped = old.and_then(|old| Memo::parse(&old.memo)?.form).is_some();
        let face_url = self.address(&built.face_url, &settings.face_url);
        // What hides a card in a hand depends on what the sheet has in its last cell.
        let is_same_sheet = face_url == settings.face_url && settings.unique_back == built.unique_back;
        let sheet = Arc::new(CustomDeck {
            face_url,
            back_url: self.address(&built.back_url, &settings.back_url),
            back_is_hidden: if is_same_sheet { settings.back_is_hidden } else { built.back_is_hidden },
            shape: if was_shaped || built.shape != 0 { built.shape } else { settings.shape },
            others: settings.others.clone(),
            ..*built
        });
        if let Some((old, same)) = old.and_then(|old| Some((old, old.sheet.as_ref().filter(|old| **old == sheet)?))) {
            return (old.key(), same.clone());
        }
        let entry = self.keys.entry(sheet);
        let shared = entry.key().clone();
        (*entry.or_insert_with(|| free_key(*derived_key, |key| self.taken.insert(key))), shared)
    }

    /// For the file `name`, where the save has `own`. A picture that there is not has none.
    pub fn address(&mut self, name: &str, own: &str) -> String {
        if name.is_empty() {
            return String::new();
        }
        let known = self.known.get(name).map_or(&[][..], Vec::as_slice);
        let kept = known.iter().find(|url| **url == own).or(known.first());
        if !self.to_upload.contains(name) && kept.is_none_or(|url| address::local_paths(url).is_some()) {
            self.to_upload.insert(name.to_owned());
        }
        kept.map_or_else(|| self.update.home.url(name), String::clone)
    }
}

/// A picture's name holds a hash of its bytes, and so does the address of an upload to Steam Cloud.
fn known_addresses<'a>(update: &Update<'a>, urls: &BTreeSet<&str>) -> Result<HashMap<&'a str, Vec<String>>> {
    let (mut uploads, mut named) = (HashMap::<_, Vec<&str>>::new(), HashMap::<_, Vec<&str>>::new());
    for url in urls {
        match address::uploaded_sha1(url) {
            Some(sha1) => uploads.entry(sha1).or_default().push(url),
            None => named.entry(address::file_name(url)).or_default().push(url),
        }
    }
    let mut known = HashMap::new();
    for name in update.catalog.pictures() {
        let mut good: Vec<&str> = Vec::new();
        if !uploads.is_empty() {
            let bytes = Location::disk((update.sheet_file)(name)).read(500 * MB)?;
            good.extend(uploads.get(&sha1_smol::Sha1::from(&bytes).digest().to_string()).into_iter().flatten());
        }
        good.extend(named.get(name).into_iter().flatten().filter(|url| still_serves(url, name, update.home)));
        good.sort_by_key(|url| address::local_paths(url).is_some());
        known.insert(name, good.into_iter().map(address::mended).collect());
    }
    Ok(known)
}

fn still_serves(url: &str, name: &str, home: &SheetHome) -> bool {
    let can_load = || address::local_paths(url).is_none() || address::on_this_disk(url).is_some();
    address::bare(url) == home.url(name) || matches!(home, SheetHome::Folder(_)) && can_load()
}
