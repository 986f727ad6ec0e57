//! Reads a git revision through the `git` program, leaving the work tree alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{fs, io};

use super::location::{key, names_among, names_on_disk, size_on_disk};
use super::read_log::MOST_LINKS;

#[derive(Debug, PartialEq, Eq)]
pub struct Revision {
    /// As the user typed it.
    pub name: String,
    /// Of the work tree.
    root: PathBuf,
    /// The current folder's path from the repository's root, if it is inside.
    pub working_folder: Option<PathBuf>,
    /// Where Git LFS keeps the content of large files.
    lfs_objects: PathBuf,
    blobs: BTreeMap<String, Blob>,
}

#[derive(Debug, PartialEq, Eq)]
struct Blob {
    id: String,
    size: u64,
    /// For a symbolic link: its target, once that is needed.
    link: Option<OnceLock<PathBuf>>,
}

/// Where a path leads.
enum Resolved {
    /// From the repository's root, with `/`.
    Committed(String),
    /// Git has no history of it, so it is taken as it is today.
    OnDisk(PathBuf),
}

impl Revision {
    /// Opens `name` in the repository that holds `folder`, and gives the folder's path from the repository's root.
    pub fn open(folder: &Path, name: &str) -> io::Result<(Self, String)> {
        let text = |arguments: &[&str]| {
            git(folder, arguments).map(|bytes| String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
        };
        let prefix = text(&["rev-parse", "--show-prefix"])?;
        let tree = text(&["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{tree}}")])?;
        let listing = text(&["ls-tree", "-r", "-z", "--long", "--full-tree", &tree])?;
        let blobs = listing.split('\0').filter_map(blob_entry).collect();
        let root = Path::new(&text(&["rev-parse", "--show-toplevel"])?).canonicalize()?;
        let working_folder = Path::new(".").canonicalize()?.strip_prefix(&root).ok().map(Path::to_owned);
        let lfs = text(&["config", "lfs.storage"]).unwrap_or("lfs".to_owned());
        let lfs_objects = folder.join(text(&["rev-parse", "--git-common-dir"])?).join(lfs).join("objects");
        let revision = Self { name: name.to_owned(), root, working_folder, lfs_objects, blobs };
        Ok((revision, prefix.trim_end_matches('/').to_owned()))
    }

    pub fn is_link(&self, path: &Path) -> bool {
        self.blobs.get(&key(path)).is_some_and(|blob| blob.link.is_some())
    }

    pub fn list(&self, folder: &Path) -> BTreeSet<PathBuf> {
        match self.resolve(folder) {
            Ok(Resolved::Committed(folder)) => names_among(self.blobs.keys().map(String::as_str), Path::new(&folder)),
            Ok(Resolved::OnDisk(folder)) => names_on_disk(&folder),
            Err(_) => BTreeSet::new(),
        }
    }

    pub fn size(&self, path: &Path) -> io::Result<u64> {
        match self.resolve(path)? {
            Resolved::Committed(path) => Ok(self.blobs.get(&path).ok_or(io::ErrorKind::NotFound)?.size),
            Resolved::OnDisk(path) => size_on_disk(&path),
        }
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = match self.resolve(path)? {
            Resolved::Committed(path) => path,
            Resolved::OnDisk(path) => return fs::read(path),
        };
        let bytes = self.content(self.blobs.get(&path).ok_or(io::ErrorKind::NotFound)?)?;
        if let Some(id) = lfs_id(&bytes) {
            let fetch = format!("it is in Git LFS, and not on this computer; run: git lfs fetch origin {}", self.name);
            return fs::read(self.lfs_objects.join(&id[..2]).join(&id[2..4]).join(id))
                .map_err(|_| io::Error::other(fetch));
        }
        // On Windows git gives text other line ends than were committed, and an SVG is known by the hash of its text.
        let without_returns = |bytes: &[u8]| bytes.iter().copied().filter(|byte| *byte != b'\r').collect::<Vec<_>>();
        let today = self.root.join(&path);
        let today = (path.to_lowercase().ends_with(".svg") && today.is_file()).then(|| fs::read(today).ok()).flatten();
        Ok(today.filter(|today| without_returns(today) == without_returns(&bytes)).unwrap_or(bytes))
    }

    fn content(&self, blob: &Blob) -> io::Result<Vec<u8>> {
        git(&self.root, &["cat-file", "blob", &blob.id])
    }

    /// Follows the links that were committed, as the system would have.
    fn resolve(&self, path: &Path) -> io::Result<Resolved> {
        let mut path = path.to_owned();
        'links: for links in 0..MOST_LINKS {
            let (mut inside, mut parts) = (PathBuf::new(), path.components());
            while let Some(part) = parts.next() {
                match part {
                    Component::Normal(name) => inside.push(name),
                    Component::CurDir => continue,
                    Component::ParentDir if inside.pop() => continue,
                    Component::ParentDir => return Ok(Resolved::OnDisk(self.root.join("..").join(parts.as_path()))),
                    Component::RootDir | Component::Prefix(_) => return Ok(Resolved::OnDisk(path)),
                }
                if let Some(blob @ Blob { link: Some(link), .. }) = self.blobs.get(&key(&inside)) {
                    let read = || String::from_utf8_lossy(&self.content(blob).unwrap_or_default()).into_owned().into();
                    inside.pop();
                    inside.push(link.get_or_init(read));
                    inside.extend(parts);
                    // An absolute path may lead back into the repository.
                    path = inside.strip_prefix(&self.root).unwrap_or(&inside).to_owned();
                    continue 'links;
                }
            }
            let is_untracked = links > 0 && !self.has(&inside);
            return Ok(if is_untracked {
                Resolved::OnDisk(self.root.join(inside))
            } else {
                Resolved::Committed(key(&inside))
            });
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    /// Whether `path` was committed, or is a folder with something in it that was.
    fn has(&self, path: &Path) -> bool {
        let inner = format!("{}/", key(path));
        let has_inner = self.blobs.range(inner.clone()..).next().is_some_and(|(next, _)| next.starts_with(&inner));
        has_inner || self.blobs.contains_key(&key(path))
    }
}

fn blob_entry(entry: &str) -> Option<(String, Blob)> {
    let (details, path) = entry.split_once('\t')?;
    let [mode, "blob", id, size] = details.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let link = (mode == "120000").then(OnceLock::new);
    Some((path.to_owned(), Blob { id: id.to_owned(), size: size.parse().ok()?, link }))
}

/// The SHA-256 of the real content, if `bytes` are only Git LFS's pointer to it.
fn lfs_id(bytes: &[u8]) -> Option<&str> {
    let pointer = str::from_utf8(bytes.strip_prefix(b"version https://git-lfs.github.com/spec/")?).ok()?;
    let id = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    (id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(id)
}

fn git(folder: &Path, arguments: &[&str]) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    // A partial clone would otherwise fetch missing files from the network.
    command.env("GIT_NO_LAZY_FETCH", "1").arg("-C").arg(folder).args(arguments).stdin(Stdio::null());
    let output = command.output().map_err(|error| io::Error::other(format!("git could not be run: {error}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(complaint.lines().next().unwrap_or("git failed").trim_start_matches("fatal: ").to_owned()))
}
