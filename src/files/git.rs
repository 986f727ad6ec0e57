//! Reads a git revision through the `git` program, leaving the work tree alone.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Revision {
    /// As the user typed it.
    pub name: String,
    folder: PathBuf,
    /// The current folder's path from the repository's root, if it is inside.
    pub working_folder: Option<PathBuf>,
    blobs: BTreeMap<String, Blob>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Blob {
    id: String,
    size: u64,
}

impl Revision {
    /// Opens `name` in the repository that holds `folder`, and gives the folder's path from the repository's root.
    pub fn open(folder: &Path, name: &str) -> io::Result<(Self, String)> {
        let text =
            |arguments: &[&str]| git(folder, arguments).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let prefix = text(&["rev-parse", "--show-prefix"])?;
        let tree = text(&["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{tree}}")])?;
        let listing = text(&["ls-tree", "-r", "-z", "--long", "--full-tree", tree.trim()])?;
        let blobs = listing.split('\0').filter_map(blob_entry).collect();
        let root = Path::new(text(&["rev-parse", "--show-toplevel"])?.trim_end_matches('\n')).canonicalize()?;
        let working_folder = Path::new(".").canonicalize()?.strip_prefix(root).ok().map(Path::to_owned);
        let revision = Self { name: name.to_owned(), folder: folder.to_owned(), working_folder, blobs };
        Ok((revision, prefix.trim_end_matches(['\n', '/']).to_owned()))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.blobs.keys().map(String::as_str)
    }

    pub fn size(&self, path: &str) -> Option<u64> {
        self.blobs.get(path).map(|blob| blob.size)
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let blob = self.blobs.get(path).ok_or(io::ErrorKind::NotFound)?;
        git(&self.folder, &["cat-file", "blob", &blob.id])
    }
}

fn blob_entry(entry: &str) -> Option<(String, Blob)> {
    let (details, path) = entry.split_once('\t')?;
    let [_mode, "blob", id, size] = details.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((path.to_owned(), Blob { id: id.to_owned(), size: size.parse().ok()? }))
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
