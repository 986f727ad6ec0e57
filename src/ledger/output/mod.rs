//! A game's output folder during a build. New files wait in `.cache/` until all are made, and then move in together.

mod commit;
mod hashes;
mod owner;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use super::manifest::{CardRecord, Made, Manifest};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::digest::Digest;
use crate::files::checksum::{self, Summing};
use crate::files::{Location, Turn, cache, clear_leftovers, create_folder, holds, write_error};

const MANIFEST: &str = "manifest.json";
/// Without it, losing the manifest would leave superseded files behind for ever.
const SPARE_MANIFEST: &str = ".cache/manifest.json";
const WAITING: &str = ".cache/waiting";
pub const SHEETS: &str = "tts/sheets/";

type Staged<T = ()> = std::result::Result<T, Diagnostic>;

/// A folder of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Cards,
    Tts,
    Print,
    Diff,
    Simulate,
    Site,
}

impl Part {
    /// What `build` makes.
    pub const BUILT: [Self; 3] = [Self::Cards, Self::Tts, Self::Print];

    /// Its files that the manifest in a game's output folder lists.
    pub fn files_in(self, folder: &Path) -> Vec<String> {
        let listed = Manifest::read(&folder.join(MANIFEST)).unwrap_or_default().files.into_keys();
        listed.filter(|path| self.holds(path)).collect()
    }

    pub fn holds(self, path: &str) -> bool {
        path.starts_with(["cards/", "tts/", "print/", "diff/", "simulate/", "site/"][self as usize])
    }
}

pub struct Output {
    folder: PathBuf,
    /// Held until this is dropped, so that builds of one game take turns.
    _turn: Turn,
    /// The folders of the games that it is made from, whose files it must leave alone.
    games: Vec<Location>,
    /// Where its list of files is kept. The last is trusted first.
    manifests: Vec<String>,
    old: Manifest,
    /// Whether what the last build made may be used again.
    reuses: bool,
    old_paths: HashMap<Digest, String>,
    hashes: Mutex<hashes::Hashes>,
    /// Each file of this build, and where it waits if it is new.
    new: Mutex<BTreeMap<String, (Made, Option<Waiting>)>>,
    waiting_count: AtomicUsize,
}

struct Waiting {
    file: PathBuf,
    /// The hash of the file that is in its place.
    found: Option<Digest>,
}

impl Output {
    pub fn open(folder: &Path, reuses: bool) -> Result<Self> {
        Self::with_manifests(folder, reuses, vec![SPARE_MANIFEST.to_owned(), MANIFEST.to_owned()])
    }

    /// For one print job. It has a manifest of its own, so that builds and other jobs leave its files alone.
    pub fn open_job(folder: &Path, name: &str) -> Result<Self> {
        Self::with_manifests(folder, false, vec![format!(".cache/print-{name}.json")])
    }

    /// For the site, whose many files would slow every build if they were in its manifest.
    pub fn open_site(folder: &Path) -> Result<Self> {
        Self::with_manifests(folder, true, vec![".cache/site.json".to_owned()])
    }

    fn with_manifests(folder: &Path, reuses: bool, manifests: Vec<String>) -> Result<Self> {
        for inner in ["", ".cache", "cards/backs", SHEETS, "print", "diff/backs", "diff/icons", "simulate"] {
            refuse_links(folder, inner)?;
        }
        create_folder(&folder.join(".cache"))?;
        let turn = Turn::take(&folder.join(".cache"))?;
        clear_leftovers(folder);
        clear_leftovers(&folder.join(".cache"));
        let _ = fs::remove_dir_all(folder.join(WAITING)).or_else(|_| fs::remove_file(folder.join(WAITING)));
        create_folder(&folder.join(WAITING))?;
        let old = manifests.iter().rev().find_map(|name| Manifest::read(&folder.join(name))).unwrap_or_default();
        let old_paths = old.files.iter().map(|(path, made)| (made.source, path.clone())).collect();
        let (games, new, waiting_count) = Default::default();
        Ok(Self {
            folder: folder.to_owned(),
            _turn: turn,
            games,
            manifests,
            old,
            reuses,
            old_paths,
            hashes: if reuses { hashes::read(folder).into() } else { Mutex::default() },
            new,
            waiting_count,
        })
    }

    pub fn made_from(mut self, game_folder: &Location) -> Self {
        self.games.push(game_folder.clone());
        self
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a file of this build can be read before it is committed.
    pub fn staged(&self, path: &str) -> PathBuf {
        let new = self.new.lock().unwrap_or_else(PoisonError::into_inner);
        new.get(path)
            .and_then(|(_, waiting)| waiting.as_ref())
            .map_or_else(|| self.folder.join(path), |it| it.file.clone())
    }

    /// Whether the last build drew the card just so.
    pub fn has_drawn(&self, id: &str, card: &CardRecord) -> bool {
        self.reuses && self.old.cards.get(id).is_some_and(|old| (old.face, old.back) == (card.face, card.back))
    }

    /// Keeps the file at `path` if it was made from `source` and is still whole; otherwise has `make` make it.
    pub fn ensure(&self, path: &str, source: Digest, make: impl FnOnce() -> Staged<Vec<u8>>) -> Staged {
        if self.keep(path, source) { Ok(()) } else { self.stage(path, Some(source), &make()?) }
    }

    /// The same for a file that is too large to hold in memory.
    pub fn ensure_streamed(
        &self,
        path: &str,
        source: Digest,
        make: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<()> {
        if self.keep(path, source) { Ok(()) } else { self.stream(path, Some(source), make) }
    }

    /// [`put`](Self::put) for a large file. While no other has changed, this one is first only hashed.
    pub fn put_streamed(&self, path: &str, make: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.reuses && self.new.lock().is_ok_and(|new| new.values().all(|(_, waiting)| waiting.is_none())) {
            let mut summing = Summing::new(io::sink());
            if make(&mut summing).is_ok() && self.keep(path, summing.checksum()) {
                return Ok(());
            }
        }
        self.stream(path, None, |file| make(file).map_err(|error| write_error(&self.folder.join(path), &error).into()))
    }

    /// A file with no `source` is its own.
    fn stream(
        &self,
        path: &str,
        source: Option<Digest>,
        make: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<()> {
        let (waiting, failed) = (self.waiting_place(), |error| write_error(&self.folder.join(path), &error));
        let mut file = summed_file(&waiting).map_err(failed)?;
        make(&mut file)?;
        file.flush().map_err(failed)?;
        let hash = file.get_ref().checksum();
        self.note_written(path, Made { source: source.unwrap_or(hash), hash, cells: Vec::new() }, waiting);
        Ok(())
    }

    /// `file` waits only if another is in its place.
    fn note_written(&self, path: &str, made: Made, file: PathBuf) {
        let found = self.hash_at(path);
        let waiting = (found != Some(made.hash)).then_some(Waiting { file, found });
        self.note(path, made, waiting);
    }

    /// The PNGs in and under `inner` that this run did not make and will not remove.
    pub fn strangers(&self, inner: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.join(inner)).into_iter().flatten().flatten();
        let found = entries.flat_map(|entry| {
            let path = format!("{inner}/{}", entry.file_name().to_string_lossy());
            let is_new = self.new.lock().unwrap_or_else(PoisonError::into_inner).contains_key(&path);
            match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                true => self.strangers(&path),
                false if is_new || self.old.files.contains_key(&path) || !path.ends_with(".png") => Vec::new(),
                false => vec![entry.path()],
            }
        });
        found.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The same for a file that is named by its bytes, in `tts/sheets/`. Gives its name.
    pub fn ensure_sheet(
        &self,
        extension: &str,
        cells: &[Digest],
        make: impl FnOnce() -> Staged<Vec<u8>>,
    ) -> Staged<String> {
        self.ensure_sheet_in_pieces(extension, cells, |put| make().map(|bytes| put(&bytes)))
    }

    /// The same without holding the file, whose fresh memory would cost more than the one card that changed.
    pub fn ensure_sheet_in_pieces(
        &self,
        extension: &str,
        cells: &[Digest],
        make: impl FnOnce(&mut dyn FnMut(&[u8])) -> Staged,
    ) -> Staged<String> {
        let source = Digest::of(cells);
        let kept = self.old_paths.get(&source).filter(|path| self.keep(path, source));
        if let Some(name) = kept.and_then(|path| path.strip_prefix(SHEETS)) {
            return Ok(name.to_owned());
        }
        let (waiting, failed) = (self.waiting_place(), |error| write_error(&self.folder.join(SHEETS), &error));
        let (mut file, mut written) = (summed_file(&waiting).map_err(failed)?, Ok(()));
        make(&mut |piece| {
            if written.is_ok() {
                written = file.write_all(piece);
            }
        })?;
        written.and_then(|()| file.flush()).map_err(failed)?;
        let made = Made { source, hash: file.get_ref().checksum(), cells: cells.to_vec() };
        let name = format!("{}.{extension}", made.hash);
        self.note_written(&format!("{SHEETS}{name}"), made, waiting);
        Ok(name)
    }

    /// The bytes and the cells of the last build's sheet that has the most of `cells` in the same slots.
    pub fn nearest_sheet(&self, cells: &[Digest]) -> Option<(Vec<u8>, &[Digest])> {
        let shared = |made: &Made| made.cells.iter().zip(cells).filter(|(old, new)| old == new).count();
        let sheets = self.old.files.iter().filter(|(_, made)| self.reuses && made.cells.len() == cells.len());
        let (path, made) = sheets.max_by_key(|(_, made)| shared(made)).filter(|(_, made)| shared(made) > 0)?;
        let bytes = fs::read(self.folder.join(path)).ok().filter(|bytes| checksum::of_bytes(bytes) == made.hash)?;
        Some((bytes, &made.cells))
    }

    /// Whether the file at `path` was made from `source` and is still whole. If so, it stays.
    pub fn keep(&self, path: &str, source: Digest) -> bool {
        let known = self.old.files.get(path).filter(|made| self.reuses && made.source == source);
        known
            .filter(|made| self.hash_at(path) == Some(made.hash))
            .map(|made| self.note(path, made.clone(), None))
            .is_some()
    }

    /// For a file that is quicker to make than to check the sources of.
    pub fn put(&self, path: &str, bytes: &[u8]) -> Staged {
        self.stage(path, None, bytes)
    }

    fn waiting_place(&self) -> PathBuf {
        self.folder.join(WAITING).join(self.waiting_count.fetch_add(1, Ordering::Relaxed).to_string())
    }

    /// A file with no `source` is its own.
    fn stage(&self, path: &str, source: Option<Digest>, bytes: &[u8]) -> Staged {
        let (hash, found) = (checksum::of_bytes(bytes), self.hash_at(path));
        let made = Made { source: source.unwrap_or(hash), hash, cells: Vec::new() };
        let file = (found != Some(hash)).then(|| self.write_waiting(path, bytes)).transpose()?;
        self.note(path, made, file.map(|file| Waiting { file, found }));
        Ok(())
    }

    /// Nothing here waits for the disk: a file that a power cut damages is noticed by its hash, and made again.
    fn write_waiting(&self, path: &str, bytes: &[u8]) -> Staged<PathBuf> {
        let waiting = self.waiting_place();
        let written = File::create_new(&waiting).and_then(|mut file| file.write_all(bytes));
        written.map(|()| waiting).map_err(|error| write_error(&self.folder.join(path), &error))
    }

    /// Sheets of different sources can have the same bytes; the least source is kept, whichever thread comes first.
    fn note(&self, path: &str, made: Made, waiting: Option<Waiting>) {
        let mut new = self.new.lock().unwrap_or_else(PoisonError::into_inner);
        if new.get(path).is_none_or(|(known, _)| made.source < known.source) {
            new.insert(path.to_owned(), (made, waiting));
        }
    }

    /// Writes a file that [`cache::read`] reads. Without it the next build is only slower, so a fault is not told.
    pub fn write_cache(&self, path: &str, value: &impl Serialize) {
        let file = self.folder.join(path);
        let bytes = cache::to_bytes(value).filter(|bytes| !holds(&file, bytes));
        if let Some(waiting) = bytes.and_then(|bytes| self.write_waiting(path, &bytes).ok()) {
            // ext4 writes a file out at once if it is renamed over another.
            let _ = fs::remove_file(&file);
            let _ = fs::rename(waiting, file);
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(WAITING));
    }
}

fn summed_file(path: &Path) -> io::Result<io::BufWriter<Summing<File>>> {
    File::create_new(path).map(|file| io::BufWriter::with_capacity(1 << 17, Summing::new(file)))
}

/// A game from a stranger could bring an output folder whose links lead anywhere.
fn refuse_links(folder: &Path, inner: &str) -> Staged {
    let mut path = folder.to_owned();
    for part in inner.split('/').filter(|part| !part.is_empty()).map(Some).chain([None]) {
        if path.is_symlink() {
            let fault =
                Diagnostic::error(format!("{} is a link, and a build writes only inside its output", path.display()));
            return Err(fault
                .at(Place::file(path.display()))
                .hint("remove the link, and name the real folder with --out"));
        }
        path.extend(part);
    }
    Ok(())
}
