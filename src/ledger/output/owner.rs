//! Whose each file in an output folder is, so that only what a run made is ever replaced or removed.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::fs;

use super::{MANIFEST, Output, SPARE_MANIFEST, Waiting, refuse_links};
use crate::diagnostic::{Diagnostic, counted};
use crate::digest::Digest;
use crate::files::{Inputs, Location, MB, Overwrite, create_folder, folded, is_input, not_ours, write, write_error};
use crate::ledger::manifest::Manifest;

const REPLACED: &str = ".cache/replaced";
/// The sheets that a downloaded deck points at, one a line.
const DOWNLOADED: &str = ".cache/downloaded.txt";

impl Output {
    /// No later build will remove these files.
    pub fn keep_for_good(&self, paths: impl Iterator<Item = String>) -> Result<(), Diagnostic> {
        let mut kept = self.kept_for_good();
        kept.extend(paths);
        let lines: String = kept.into_iter().map(|path| path + "\n").collect();
        write(&self.folder.join(DOWNLOADED), lines.as_bytes(), Overwrite::Ours).map(drop)
    }

    fn kept_for_good(&self) -> BTreeSet<String> {
        let list = Location::disk(self.folder.join(DOWNLOADED)).read_text(100 * MB);
        list.unwrap_or_default().lines().map(str::to_owned).collect()
    }
}

pub struct Owners<'a> {
    output: &'a Output,
    inputs: Vec<Inputs>,
    kept: BTreeSet<String>,
    /// By folded path, the hashes in every manifest here: builds and print jobs may make the same file.
    listed: OnceCell<HashMap<String, Vec<Digest>>>,
}

impl<'a> Owners<'a> {
    pub fn new(output: &'a Output) -> Self {
        let inputs = output.games.iter().map(|game| Inputs::under(&output.folder, game.log())).collect();
        Self { output, inputs, kept: output.kept_for_good(), listed: OnceCell::new() }
    }

    /// Fails if one of `new` is an input, or one of `arriving` would replace a file that no run made.
    pub fn refuse_others<'b>(
        &'b self,
        new: impl Iterator<Item = &'b String>,
        arriving: &[(&String, &Waiting)],
    ) -> Result<(), Diagnostic> {
        let Output { folder, manifests, .. } = self.output;
        let mut fault = is_input as fn(&_) -> _;
        let mut others: Vec<&str> = new.chain(manifests).map(String::as_str).filter(|it| self.is_input(it)).collect();
        if others.is_empty() {
            fault = not_ours;
            let exists = |path: &str| folder.join(path).symlink_metadata().is_ok_and(|found| !found.is_dir());
            others.extend(arriving.iter().map(|(path, _)| path.as_str()));
            others.retain(|path| exists(path) && !self.is_listed(path));
            if !others.is_empty() && self.has_lost_its_records() {
                others.clear();
            }
            let writes_manifest = manifests.iter().any(|name| name == MANIFEST);
            if writes_manifest && exists(MANIFEST) && !exists(SPARE_MANIFEST) && !self.is_readable(MANIFEST) {
                others.push(MANIFEST);
            }
        }
        let Some(first) = others.first() else { return Ok(()) };
        let mut fault = fault(&folder.join(first));
        if others.len() > 1 {
            fault.message += &format!(" (likewise {})", counted(others.len() - 1, "more file"));
        }
        Err(fault.hint("name another folder with --out, or move what is in the way"))
    }

    /// Copies aside the files about to go that are not as any run left them. Gives a note if there were any.
    pub fn keep_edited(
        &self,
        arriving: &[(&String, &Waiting)],
        superseded: &[&String],
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let folder = &self.output.folder;
        let replaced = arriving.iter().filter_map(|(path, waiting)| Some((*path, waiting.found?)));
        let removed = superseded.iter().filter(|path| self.may_remove(path));
        let removed = removed.filter_map(|path| Some((*path, self.output.hash_at(path)?)));
        let edited: Vec<_> = replaced.chain(removed).filter(|(path, hash)| !self.is_as_made(path, *hash)).collect();
        let Some((first, _)) = edited.first() else { return Ok(None) };
        refuse_links(folder, REPLACED)?;
        create_folder(&folder.join(REPLACED))?;
        for (path, hash) in edited.iter().filter(|(path, _)| !folder.join(path).is_symlink()) {
            let name = format!("{:.8}-{}", hash.to_string(), path.rsplit('/').next().unwrap_or(path));
            let (waiting, copy) = (self.output.waiting_place(), folder.join(REPLACED).join(name));
            let copied = fs::copy(folder.join(path), &waiting).and_then(|_| fs::rename(&waiting, &copy));
            copied.map_err(|error| write_error(&copy, &error))?;
        }
        let (count, first) = (counted(edited.len(), "file"), folder.join(first));
        let note = Diagnostic::note(format!("replaced {count} that had been changed, such as {}", first.display()));
        Ok(Some(note.hint(format!("what was there is kept in {}", folder.join(REPLACED).display()))))
    }

    /// For a path that the last manifest lists.
    pub fn may_remove(&self, path: &str) -> bool {
        let inner = path.rsplit_once('/').map_or("", |(inner, _)| inner);
        !self.is_input(path) && !self.kept.contains(path) && refuse_links(&self.output.folder, inner).is_ok()
    }

    fn is_input(&self, path: &str) -> bool {
        self.inputs.iter().any(|inputs| inputs.contains(path))
    }

    fn is_listed(&self, path: &str) -> bool {
        self.output.old.files.contains_key(path) || self.listed().contains_key(&folded(path))
    }

    fn is_as_made(&self, path: &str, hash: Digest) -> bool {
        self.output.old.files.get(path).is_some_and(|made| made.hash == hash)
            || self.listed().get(&folded(path)).is_some_and(|hashes| hashes.contains(&hash))
    }

    /// An output folder whose `.cache` is damaged or gone. What is in the way is then kept, as if it had been edited.
    fn has_lost_its_records(&self) -> bool {
        let was_built = self.output.folder.join(SPARE_MANIFEST).exists() || self.is_readable(MANIFEST);
        was_built && !self.is_readable(SPARE_MANIFEST)
    }

    fn is_readable(&self, manifest: &str) -> bool {
        Manifest::read(&self.output.folder.join(manifest)).is_some()
    }

    fn listed(&self) -> &HashMap<String, Vec<Digest>> {
        self.listed.get_or_init(|| {
            let folder = Location::disk(&self.output.folder);
            let files = folder.join(".cache").list().into_iter().chain([folder.join(MANIFEST)]);
            let manifests =
                files.filter(|file| file.extension() == "json").filter_map(|it| Manifest::read(it.on_disk()?));
            let mut listed: HashMap<_, Vec<_>> = HashMap::new();
            for (path, made) in manifests.flat_map(|manifest| manifest.files) {
                listed.entry(folded(&path)).or_default().push(made.hash);
            }
            listed
        })
    }
}
