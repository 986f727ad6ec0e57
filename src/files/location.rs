//! A file or folder, wherever it is kept.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::git::Revision;
use super::kept::{Content, Kept, whole};
use super::reads::{self, Question};
use super::write::{is_held, with_retries};
use super::{Listings, MB, ReadLog, Signature, checksum, decode_text, embedded};
use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Place};
use crate::digest::Feed;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    Disk,
    Embedded,
    Git(Arc<Revision>),
    Kept(Arc<Kept>),
}

#[derive(Clone)]
pub struct Location {
    origin: Origin,
    path: PathBuf,
    /// Shared with every location that is reached from this one.
    log: Arc<ReadLog>,
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.origin == other.origin
    }
}

impl Eq for Location {}

impl std::hash::Hash for Location {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl Location {
    pub fn disk(path: impl Into<PathBuf>) -> Self {
        Self { origin: Origin::Disk, path: path.into(), log: Arc::default() }
    }

    /// A path under `cards/`, `templates/` or `fonts/` inside the binary.
    pub fn embedded(path: &str) -> Self {
        Self { origin: Origin::Embedded, ..Self::disk(path) }
    }

    /// The folder `folder` as it was at a git revision.
    pub fn at_revision(folder: &Path, revision: &str) -> io::Result<Self> {
        let (revision, path) = Revision::open(folder, revision)?;
        Ok(Self { origin: Origin::Git(Arc::new(revision)), ..Self::disk(path) })
    }

    /// This folder on disk, with other content for some files, which are named by their paths from it.
    pub fn as_kept(&self, files: Vec<(&String, Content)>) -> Option<Self> {
        let folder = self.on_disk()?;
        Some(Self { origin: Origin::Kept(Arc::new(Kept::new(folder, files))), ..Self::disk(whole(folder)) })
    }

    /// The same place, with nothing logged yet.
    pub fn with_new_log(&self) -> Self {
        Self { log: Arc::default(), ..self.clone() }
    }

    /// What has been read through this location, the one that it was reached from, and all others reached from that.
    pub fn log(&self) -> &ReadLog {
        &self.log
    }

    /// For a game's folder: warns of what was read from outside it, the working folder and the `trusted` ones.
    pub fn outside_warnings(&self, trusted: &[PathBuf]) -> Diagnostics {
        self.log.outside(self.on_disk(), trusted)
    }

    fn with_path(&self, path: impl Into<PathBuf>) -> Self {
        Self { origin: self.origin.clone(), path: path.into(), log: self.log.clone() }
    }

    fn with_disk_path(&self, path: impl Into<PathBuf>) -> Self {
        Self { origin: Origin::Disk, ..self.with_path(path) }
    }

    /// The current folder: as it was at this revision, if this is in one and that folder is in the same repository.
    pub fn working_folder(&self) -> Self {
        match &self.origin {
            Origin::Git(revision) if let Some(path) = &revision.working_folder => self.with_path(path),
            Origin::Kept(_) => self.with_path(whole(Path::new("."))),
            _ => self.with_disk_path(""),
        }
    }

    /// The path, if this is on disk.
    pub fn on_disk(&self) -> Option<&Path> {
        let path = if self.path.as_os_str().is_empty() { Path::new(".") } else { &self.path };
        (self.origin == Origin::Disk).then_some(path)
    }

    /// Whether this is the file or folder at `path`, however either is spelt.
    pub fn is_at(&self, path: impl AsRef<Path>) -> bool {
        self.on_disk().is_some_and(|own| own == path.as_ref() || same_file::is_same_file(own, path).unwrap_or(false))
    }

    /// Follows a path that a user wrote, in which `/` and `\` both work.
    pub fn join(&self, relative: &str) -> Self {
        let relative = relative.replace('\\', "/");
        if Path::new(&relative).is_absolute() {
            return self.with_disk_path(relative);
        }
        let mut path = self.path.clone();
        for part in relative.split('/').filter(|part| !matches!(*part, "" | ".")) {
            let in_plain_folder = || {
                matches!(path.components().next_back(), Some(Component::Normal(_))) && !self.with_path(&path).is_link()
            };
            if part == ".." && in_plain_folder() {
                path.pop();
            } else {
                path.push(part);
            }
        }
        self.with_path(path)
    }

    pub(super) fn is_link(&self) -> bool {
        self.noted(
            Question::IsLink,
            match &self.origin {
                Origin::Disk => self.path.is_symlink(),
                Origin::Embedded | Origin::Kept(_) => false,
                Origin::Git(revision) => revision.is_link(&self.path),
            },
        )
    }

    /// Whatever is learnt from the disk must pass through here, or a build could miss a change to it.
    fn noted<T: Feed>(&self, question: Question, answer: T) -> T {
        reads::answered(self, question, &answer);
        answer
    }

    /// Like [`join`](Self::join) for a file that exists, ignoring letter case as the designer's own computer may.
    pub fn find_file(&self, relative: &str) -> Option<Self> {
        Listings::default().find_file(self, relative)
    }

    /// The folders directly inside this one that have this name, whatever its letter case.
    pub fn folders_named(&self, name: &str) -> Vec<Self> {
        let found: Vec<Self> = Listings::default().named(self, name).into_iter().filter(Self::is_dir).collect();
        found.iter().filter_map(Self::on_disk).for_each(|folder| self.log.listed(folder));
        found
    }

    /// The folder that holds this.
    pub fn parent(&self) -> Self {
        match (self.path.components().next_back(), self.path.parent()) {
            (Some(Component::Normal(_)), Some(parent)) => self.with_path(parent),
            _ => self.join(".."),
        }
    }

    /// The last part of the path; for `.` or `..`, the folder's real name.
    pub fn name(&self) -> String {
        let real = || Some(self.on_disk()?.canonicalize().ok()?.file_name()?.to_owned());
        match self.path.file_name() {
            Some(name) => name.to_string_lossy().into_owned(),
            None => self.noted(Question::RealName, real().unwrap_or_default().to_string_lossy().into_owned()),
        }
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// In lower case; empty if there is none.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn is_file(&self) -> bool {
        self.noted(Question::IsFile, self.unnoted_size().is_ok())
    }

    pub fn is_dir(&self) -> bool {
        self.noted(Question::IsFolder, self.on_disk().map_or_else(|| !self.list().is_empty(), Path::is_dir))
    }

    /// What a folder holds, sorted by name. Anything else holds nothing.
    pub fn list(&self) -> Vec<Self> {
        let names = match &self.origin {
            Origin::Embedded => names_among(embedded::paths_from(&key(&self.path)), &self.path),
            Origin::Git(revision) => revision.list(&self.path),
            Origin::Kept(kept) => kept.list(&self.path),
            Origin::Disk => self.on_disk().map(names_on_disk).unwrap_or_default(),
        };
        let entries: Vec<Self> = names.into_iter().map(|name| self.with_path(self.path.join(name))).collect();
        self.noted(Question::Entries, &entries[..]);
        entries
    }

    /// Reads the whole file, refusing at once one of more than `limit` bytes.
    pub fn read(&self, limit: u64) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let Some(path) = self.on_disk().filter(|_| reads::are_noted()) else { return self.unnoted_read(limit) };
        let signature = Signature::of(path).and_then(Signature::settled);
        let bytes = self.unnoted_read(limit);
        let hash = bytes.as_deref().ok().map(checksum::of_bytes);
        self.noted(Question::Content(hash.and(signature)), hash);
        bytes
    }

    fn unnoted_read(&self, limit: u64) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let size = self.unnoted_size().map_err(|error| self.read_error(&error))?;
        self.on_disk().inspect(|path| self.log.read(path, None));
        if size > limit {
            let message = format!("the file is {} MB, over the limit of {} MB", size.div_ceil(MB), limit / MB);
            return Err(Diagnostic::limit(message).at(Place::file(self)));
        }
        let bytes = match &self.origin {
            Origin::Disk => with_retries(|| fs::read(&self.path)).map(Cow::Owned),
            Origin::Embedded => {
                embedded::read(&key(&self.path)).map(Cow::Borrowed).ok_or(io::ErrorKind::NotFound.into())
            }
            Origin::Git(revision) => revision.read(&self.path).map(Cow::Owned),
            Origin::Kept(kept) => kept.read(&self.path).map(Cow::Owned),
        };
        bytes.map_err(|error| self.read_error(&error))
    }

    /// Reads text as an editor saved it: see [`decode_text`].
    pub fn read_text(&self, limit: u64) -> Result<String, Diagnostic> {
        Ok(decode_text(&self.read(limit)?).into_owned())
    }

    /// Opens a file that may be of any size, or a pipe.
    pub fn stream(&self) -> Result<Box<dyn io::Read>, Diagnostic> {
        match self.on_disk().filter(|path| !path.is_dir()) {
            Some(path) => {
                self.log.read(path, None);
                // What it held is not known, so this never holds.
                self.noted(Question::Content(None), false);
                Ok(Box::new(fs::File::open(path).map_err(|error| self.read_error(&error))?))
            }
            None => Ok(Box::new(io::Cursor::new(self.read(u64::MAX)?))),
        }
    }

    pub fn size(&self) -> io::Result<u64> {
        let size = self.unnoted_size();
        self.noted(Question::Size, size.as_ref().ok());
        size
    }

    fn unnoted_size(&self) -> io::Result<u64> {
        match &self.origin {
            Origin::Embedded => Ok(embedded::read(&key(&self.path)).ok_or(io::ErrorKind::NotFound)?.len() as u64),
            Origin::Git(revision) => revision.size(&self.path),
            Origin::Kept(kept) => kept.size(&self.path),
            Origin::Disk => size_on_disk(&self.path),
        }
    }

    fn read_error(&self, error: &io::Error) -> Diagnostic {
        let fault = |message: String| Diagnostic::error(message).of_kind(Kind::CannotRead).at(Place::file(self));
        if error.kind() != io::ErrorKind::NotFound {
            let hint = is_held(error).then(|| "close the program that has it open, such as Excel".to_owned());
            return Diagnostic { hint, ..fault(format!("cannot read {self}: {error}")) };
        }
        let near = crate::diagnostic::near_miss(&self.name(), self.parent().list().iter().map(Self::name));
        fault(format!("there is no file {self}")).hint(near.as_deref().unwrap_or("check the path"))
    }
}

/// The path with `/` on every system.
pub(super) fn key(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The names directly inside `folder`.
pub(super) fn names_among<'a>(paths: impl Iterator<Item = &'a str>, folder: &Path) -> BTreeSet<PathBuf> {
    paths.filter_map(|path| Some(Path::new(path).strip_prefix(folder).ok()?.iter().next()?.into())).collect()
}

pub(super) fn names_on_disk(folder: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name().into()).collect()
}

pub(super) fn size_on_disk(path: &Path) -> io::Result<u64> {
    match fs::metadata(path)? {
        metadata if metadata.is_file() => Ok(metadata.len()),
        metadata if metadata.is_dir() => Err(io::Error::other("it is a folder")),
        // A device or a pipe could be endless.
        _ => Err(io::Error::other("it is not an ordinary file")),
    }
}

/// As an entry of its folder.
impl Feed for Location {
    fn feed(&self, bytes: &mut Vec<u8>) {
        self.path.file_name().unwrap_or_default().as_encoded_bytes().feed(bytes);
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.origin {
            Origin::Disk if self.path.as_os_str().is_empty() => f.write_str("."),
            Origin::Disk | Origin::Kept(_) => self.path.display().fmt(f),
            Origin::Embedded => write!(f, "built-in:{}", key(&self.path)),
            Origin::Git(revision) => write!(f, "{}:{}", revision.name, key(&self.path)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_slash_and_dot_dot_are_followed() {
        let folder = Location::embedded("cards/blade");
        assert_eq!(folder.join("..\\.\\other/a.csv"), Location::embedded("cards/other/a.csv"));
        assert_eq!(Location::disk("a.csv").parent().join("../b"), Location::disk("../b"));
    }

    #[test]
    fn a_file_is_found_whatever_its_letter_case() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Art")).unwrap();
        fs::write(folder.path().join("Art/Wolf.PNG"), "pixels").unwrap();
        let found = Location::disk(folder.path()).find_file("art\\wolf.png").unwrap();
        assert_eq!(&*found.read(MB).unwrap(), b"pixels");
        assert!(found.read(2).unwrap_err().message.contains("limit"));
    }
}
