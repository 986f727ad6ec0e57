//! A game's output folder during a build. New files wait in `.cache/` until all are made, and then move in together.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::checksum::{self, Summing};
use super::manifest::{CardRecord, Made, Manifest};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::digest::Digest;
use crate::files::{create_folder, write_error, write_if_changed};

const MANIFEST: &str = "manifest.json";
/// Without it, losing the manifest would leave superseded files behind for ever.
const SPARE_MANIFEST: &str = ".cache/manifest.json";
const WAITING: &str = ".cache/waiting";
const SHEETS: &str = "tts/sheets/";

/// A folder of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Cards,
    Tts,
    Print,
    Diff,
    Simulate,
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
        path.starts_with(["cards/", "tts/", "print/", "diff/", "simulate/"][self as usize])
    }
}

pub struct Output {
    folder: PathBuf,
    /// Held until this is dropped, so that builds of one game take turns.
    _turn: File,
    /// Where its list of files is kept. The last is trusted first.
    manifests: Vec<String>,
    old: Manifest,
    /// Whether what the last build made may be used again.
    reuses: bool,
    old_paths: HashMap<Digest, String>,
    /// Each file of this build, and where it waits if it is new.
    new: Mutex<BTreeMap<String, (Made, Option<PathBuf>)>>,
    waiting_count: AtomicUsize,
}

impl Output {
    pub fn open(folder: &Path, reuses: bool) -> Result<Self> {
        Self::with_manifests(folder, reuses, vec![SPARE_MANIFEST.to_owned(), MANIFEST.to_owned()])
    }

    /// For one print job. It has a manifest of its own, so that builds and other jobs leave its files alone.
    pub fn open_job(folder: &Path, name: &str) -> Result<Self> {
        Self::with_manifests(folder, false, vec![format!(".cache/print-{name}.json")])
    }

    fn with_manifests(folder: &Path, reuses: bool, manifests: Vec<String>) -> Result<Self> {
        for inner in ["", ".cache/turn", "cards/backs", SHEETS, "print", "diff/backs", "simulate"] {
            refuse_links(folder, inner)?;
        }
        create_folder(&folder.join(".cache"))?;
        let turn_path = folder.join(".cache/turn");
        let turn = File::options().create(true).append(true).open(&turn_path);
        let turn = turn.map_err(|error| write_error(&turn_path, &error))?;
        // Some network drives cannot lock; writing is atomic there too.
        let _ = turn.lock();
        let _ = fs::remove_dir_all(folder.join(WAITING)).or_else(|_| fs::remove_file(folder.join(WAITING)));
        create_folder(&folder.join(WAITING))?;
        let old = manifests.iter().rev().find_map(|name| Manifest::read(&folder.join(name))).unwrap_or_default();
        let old_paths = old.files.iter().map(|(path, made)| (made.source, path.clone())).collect();
        let (new, waiting_count) = Default::default();
        Ok(Self { folder: folder.to_owned(), _turn: turn, manifests, old, reuses, old_paths, new, waiting_count })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a file of this build can be read before it is committed.
    pub fn staged(&self, path: &str) -> PathBuf {
        let new = self.new.lock().unwrap_or_else(PoisonError::into_inner);
        new.get(path).and_then(|(_, waiting)| waiting.clone()).unwrap_or_else(|| self.folder.join(path))
    }

    /// The card as the last build drew it.
    pub fn old_card(&self, id: &str) -> Option<&CardRecord> {
        self.old.cards.get(id).filter(|_| self.reuses)
    }

    /// Keeps the file at `path` if it was made from `source` and is still whole; otherwise has `make` make it.
    pub fn ensure<E: From<Diagnostic>>(
        &self,
        path: &str,
        source: Digest,
        make: impl FnOnce() -> std::result::Result<Vec<u8>, E>,
    ) -> std::result::Result<(), E> {
        if !self.keep(path, source) {
            let bytes = make()?;
            self.stage(path, Made { source, hash: checksum::of_bytes(&bytes), cells: Vec::new() }, &bytes)?;
        }
        Ok(())
    }

    /// The same for a file that is too large to hold in memory.
    pub fn ensure_streamed(
        &self,
        path: &str,
        source: Digest,
        make: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<()> {
        if self.keep(path, source) {
            return Ok(());
        }
        let (waiting, failed) = (self.waiting_place(), |error| write_error(&self.folder.join(path), &error));
        let file = File::create_new(&waiting).map_err(failed)?;
        let mut file = io::BufWriter::with_capacity(1 << 17, Summing::new(file));
        make(&mut file)?;
        file.flush().map_err(failed)?;
        let hash = file.get_ref().checksum();
        self.note(path, Made { source, hash, cells: Vec::new() }, (!self.holds(path, hash)).then_some(waiting));
        Ok(())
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
        make: impl FnOnce() -> std::result::Result<Vec<u8>, Diagnostic>,
    ) -> std::result::Result<String, Diagnostic> {
        let source = Digest::of(cells);
        let kept = self.old_paths.get(&source).filter(|path| self.keep(path, source));
        if let Some(name) = kept.and_then(|path| path.strip_prefix(SHEETS)) {
            return Ok(name.to_owned());
        }
        let bytes = make()?;
        let made = Made { source, hash: checksum::of_bytes(&bytes), cells: cells.to_vec() };
        let name = format!("{}.{extension}", made.hash);
        self.stage(&format!("{SHEETS}{name}"), made, &bytes).map(|()| name)
    }

    /// The bytes and the cells of the last build's sheet that has the most of `cells` in the same slots.
    pub fn nearest_sheet(&self, cells: &[Digest]) -> Option<(Vec<u8>, &[Digest])> {
        let shared = |made: &Made| made.cells.iter().zip(cells).filter(|(old, new)| old == new).count();
        let sheets = self.old.files.iter().filter(|(_, made)| self.reuses && made.cells.len() == cells.len());
        let (path, made) = sheets.max_by_key(|(_, made)| shared(made)).filter(|(_, made)| shared(made) > 0)?;
        let bytes = fs::read(self.folder.join(path)).ok().filter(|bytes| checksum::of_bytes(bytes) == made.hash)?;
        Some((bytes, &made.cells))
    }

    fn keep(&self, path: &str, source: Digest) -> bool {
        let known = self.old.files.get(path).filter(|made| self.reuses && made.source == source);
        known.filter(|made| self.holds(path, made.hash)).map(|made| self.note(path, made.clone(), None)).is_some()
    }

    /// For a file that is quicker to make than to check the sources of.
    pub fn put(&self, path: &str, bytes: &[u8]) -> std::result::Result<(), Diagnostic> {
        let hash = checksum::of_bytes(bytes);
        self.stage(path, Made { source: hash, hash, cells: Vec::new() }, bytes)
    }

    fn waiting_place(&self) -> PathBuf {
        self.folder.join(WAITING).join(self.waiting_count.fetch_add(1, Ordering::Relaxed).to_string())
    }

    fn stage(&self, path: &str, made: Made, bytes: &[u8]) -> std::result::Result<(), Diagnostic> {
        let waiting = (!self.holds(path, made.hash)).then(|| self.waiting_place());
        if let Some(waiting) = &waiting {
            let written = File::create_new(waiting).and_then(|mut file| file.write_all(bytes));
            written.map_err(|error| write_error(&self.folder.join(path), &error))?;
        }
        self.note(path, made, waiting);
        Ok(())
    }

    /// Sheets of different sources can have the same bytes; the least source is kept, whichever thread comes first.
    fn note(&self, path: &str, made: Made, waiting: Option<PathBuf>) {
        let mut new = self.new.lock().unwrap_or_else(PoisonError::into_inner);
        if new.get(path).is_none_or(|(known, _)| made.source < known.source) {
            new.insert(path.to_owned(), (made, waiting));
        }
    }

    fn holds(&self, path: &str, hash: Digest) -> bool {
        let path = self.folder.join(path);
        path.is_file() && checksum::of_file(&path).is_ok_and(|found| found == hash)
    }

    /// Moves the new files in, and removes what `parts` no longer have. Gives the paths written, and what could not be.
    ///
    /// Sheets come first and go last, so whenever this is cut short the saved object points at sheets that exist.
    pub fn commit(
        self,
        parts: &[Part],
        cards: Option<BTreeMap<String, CardRecord>>,
    ) -> Result<(Vec<PathBuf>, Diagnostics)> {
        let new = std::mem::take(&mut *self.new.lock().unwrap_or_else(PoisonError::into_inner));
        let is_superseded = |path: &&String| !new.contains_key(*path) && parts.iter().any(|part| part.holds(path));
        let superseded: Vec<&String> = self.old.files.keys().filter(is_superseded).collect();
        let mut manifest =
            Manifest { cards: cards.unwrap_or_else(|| self.old.cards.clone()), files: self.old.files.clone() };
        manifest.files.extend(new.iter().map(|(path, (made, _))| (path.clone(), made.clone())));
        let mut arriving: Vec<_> =
            new.iter().filter_map(|(path, (_, waiting))| Some((path, waiting.as_ref()?))).collect();
        arriving.sort_by_key(|(path, _)| !path.starts_with(SHEETS));
        let mut manifest_changed = self.write(&manifest)?;
        // Where letter case is ignored, removing "Elf.png" afterwards would remove the new "elf.png".
        let folded: HashSet<String> = arriving.iter().map(|(path, _)| path.to_lowercase()).collect();
        let (clashing, leaving): (Vec<_>, Vec<_>) =
            superseded.into_iter().partition(|path| folded.contains(&path.to_lowercase()));
        self.remove(&clashing, &mut manifest);
        let (mut written, faults) = self.move_in(&arriving)?;
        if !faults.has_errors() {
            self.remove(&leaving, &mut manifest);
        }
        if !leaving.is_empty() || !clashing.is_empty() {
            manifest_changed |= self.write(&manifest)?;
        }
        written.extend(manifest_changed.then(|| self.folder.join(MANIFEST)));
        Ok((written, faults))
    }

    fn move_in(&self, arriving: &[(&String, &PathBuf)]) -> Result<(Vec<PathBuf>, Diagnostics)> {
        let (mut written, mut faults, mut folders) = (Vec::new(), Diagnostics::default(), BTreeSet::new());
        for (name, waiting) in arriving {
            let path = self.folder.join(name);
            let folder = path.parent().filter(|folder| folders.insert(folder.to_path_buf()));
            if folder.is_some() {
                refuse_links(&self.folder, name.rsplit_once('/').map_or("", |(inner, _)| inner))?;
            }
            match folder.map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(waiting, &path)) {
                Ok(()) => written.push(path),
                Err(error) if name.starts_with(SHEETS) => return Err(write_error(&path, &error).into()),
                Err(error) => faults.push(write_error(&path, &error)),
            }
        }
        Ok((written, faults))
    }

    fn remove(&self, paths: &[&String], manifest: &mut Manifest) {
        for path in paths {
            let is_inside = refuse_links(&self.folder, path.rsplit_once('/').map_or("", |(folder, _)| folder)).is_ok();
            let file = self.folder.join(path);
            if !is_inside || fs::remove_file(&file).is_ok() || !file.is_file() {
                manifest.files.remove(*path);
            }
        }
    }

    fn write(&self, manifest: &Manifest) -> Result<bool> {
        let bytes = manifest.to_bytes();
        let mut is_changed = false;
        for name in &self.manifests {
            is_changed = write_if_changed(&self.folder.join(name), &bytes)? && name == MANIFEST;
        }
        Ok(is_changed)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(WAITING));
    }
}

/// A game from a stranger could bring an output folder whose links lead anywhere.
fn refuse_links(folder: &Path, inner: &str) -> std::result::Result<(), Diagnostic> {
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
