//! The fonts installed on this computer. They are scanned only when one is needed, since that takes a while.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use super::font::{FontFile, has_outlines};
use super::shelf::{Face, FontStyle};
use crate::digest::{Digest, Feed};
use crate::files::{Signature, checksum};

struct Installed {
    database: fontdb::Database,
    /// In the order in which missing characters are looked for.
    faces: Vec<Face>,
    /// Each face's characters, sorted.
    coverage: Vec<OnceLock<Vec<u32>>>,
}

static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let on_disk = database.faces().filter(|info| matches!(info.source, fontdb::Source::File(_)));
    let faces = on_disk.map(|info| Face::new(info.clone(), None));
    // macOS hides its last-resort font, which has a box for every character, behind a dot.
    let mut faces: Vec<Face> = faces.filter(|face| !face.family().starts_with('.')).collect();
    faces.sort_by_cached_key(|face| {
        let family = face.family();
        let suits_the_default = (!family.contains("Serif"), !family.ends_with(" JP"));
        (face.distance(FontStyle::default()), face.info.monospaced, suits_the_default, family.to_owned())
    });
    Installed { coverage: faces.iter().map(|_| OnceLock::new()).collect(), database, faces }
});

pub(super) fn faces() -> &'static [Face] {
    &INSTALLED.faces
}

pub fn are_scanned() -> bool {
    LazyLock::get(&INSTALLED).is_some()
}

/// Another once a font has been installed, removed or replaced.
pub fn fingerprint() -> Digest {
    static FINGERPRINT: LazyLock<Digest> = LazyLock::new(|| {
        let mut bytes = Vec::new();
        for face in INSTALLED.database.faces() {
            let fontdb::Source::File(path) = &face.source else { continue };
            let file = path.metadata().map(|file| (file.len(), file.modified().ok())).ok();
            format!("{:?}", (path, file, Signature::of(path).map(|signature| signature.digest))).feed(&mut bytes);
        }
        checksum::of_bytes(&bytes)
    });
    *FINGERPRINT
}

pub fn database() -> &'static fontdb::Database {
    &INSTALLED.database
}

/// The families that have all of `characters`, best first.
pub fn families_with(characters: &str) -> impl Iterator<Item = &'static str> {
    let covering = INSTALLED.faces.iter().zip(&INSTALLED.coverage).filter(|(face, coverage)| {
        let read = || INSTALLED.database.with_face_data(face.info.id, characters_of).flatten().unwrap_or_default();
        characters.chars().all(|c| coverage.get_or_init(read).binary_search(&c.into()).is_ok())
    });
    covering.map(|(face, _)| face.family())
}

fn characters_of(bytes: &[u8], index: u32) -> Option<Vec<u32>> {
    let face = ttf_parser::Face::parse(bytes, index).ok().filter(has_outlines)?;
    let mut characters = Vec::new();
    for table in face.tables().cmap?.subtables.into_iter().filter(ttf_parser::cmap::Subtable::is_unicode) {
        table.codepoints(|character| characters.push(character));
    }
    characters.sort();
    characters.dedup();
    Some(characters)
}

/// Reads a file once, however many faces it holds.
pub(super) fn read(face: &fontdb::FaceInfo) -> Option<FontFile> {
    static FILES: LazyLock<Mutex<HashMap<PathBuf, Option<FontFile>>>> = LazyLock::new(Mutex::default);
    let fontdb::Source::File(path) = &face.source else { return None };
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    files.entry(path.to_owned()).or_insert_with(|| std::fs::read(path).ok().map(FontFile::new)).clone()
}

/// In alphabetical order.
pub fn installed_families() -> std::collections::BTreeSet<&'static str> {
    faces().iter().map(Face::family).collect()
}
