//! The hashes of an output folder's files, each with the signature that spares reading it again.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{MutexGuard, PoisonError};

use super::Output;
use crate::digest::Digest;
use crate::files::{Signature, cache, checksum};
use crate::ledger::manifest::Manifest;

const FILE: &str = ".cache/signatures";

/// By path, a signature and a hash.
pub type Hashes = BTreeMap<String, (Digest, Digest)>;

pub fn read(folder: &Path) -> Hashes {
    cache::read(&folder.join(FILE)).unwrap_or_default()
}

impl Output {
    /// `None` if there is no such file.
    pub(super) fn hash_at(&self, path: &str) -> Option<Digest> {
        let file = self.folder.join(path);
        let (signature, known) = (Signature::of(&file), self.hashes().get(path).copied());
        if let Some((_, hash)) = known.filter(|(known, _)| Some(*known) == signature.map(|signature| signature.digest))
        {
            return Some(hash);
        }
        let signature = signature.and_then(Signature::settled);
        let hash = file.is_file().then(|| checksum::of_file(&file).ok())??;
        self.hashes().extend(signature.map(|signature| (path.to_owned(), (signature, hash))));
        Some(hash)
    }

    fn hashes(&self) -> MutexGuard<'_, Hashes> {
        self.hashes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `moved` are the files that have just been moved in, with their hashes.
    pub(super) fn save_hashes<'a>(&self, moved: impl Iterator<Item = (&'a String, Digest)>, manifest: &Manifest) {
        let mut hashes = self.hashes();
        for (path, hash) in moved {
            let signature = Signature::of(&self.folder.join(path)).and_then(Signature::settled_before_a_move);
            hashes.extend(signature.map(|signature| (path.clone(), (signature, hash))));
        }
        hashes.retain(|path, _| manifest.files.contains_key(path));
        self.write_cache(FILE, &*hashes);
    }
}
