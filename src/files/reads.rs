//! What a piece of work asked of the disk, and what it was told. While the answers hold, so does its result.
//!
//! [`Location`] and [`Listings`] note every question here, on the thread that asks it.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Listings, Location, Signature, checksum};
use crate::digest::{Digest, Feed};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Question {
    IsFile,
    IsFolder,
    IsLink,
    Size,
    RealName,
    Entries,
    /// The entries with this name, whatever its letter case.
    Named(String),
    /// With the file's signature from before it was read, if that had settled.
    Content(Option<Digest>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    path: PathBuf,
    question: Question,
    told: Digest,
    /// Where asking again has just shown it, so that logging the file need not look once more.
    #[serde(skip)]
    is_link: Option<bool>,
}

#[derive(Debug, Default)]
pub struct Reads {
    /// What other work may have come to rely on too, through a cache that they share.
    pub shared: Vec<Answer>,
    /// What is noted anew for each piece of work that relies on it.
    pub own: Vec<Answer>,
    /// Whether an expression read `cw.index` or `cw.total`, which depend on the other rows.
    pub numbering: bool,
}

thread_local! {
    static READS: RefCell<Option<Reads>> = const { RefCell::new(None) };
}

/// Gives what `work` read on this thread. A `during` around this one is told nothing of it.
pub fn during<T>(work: impl FnOnce() -> T) -> (T, Reads) {
    let outer = READS.replace(Some(Reads::default()));
    let result = work();
    (result, READS.replace(outer).unwrap_or_default())
}

/// Calls `add` only inside a [`during`].
pub fn note(add: impl FnOnce(&mut Reads)) {
    READS.with_borrow_mut(|reads| reads.as_mut().map(add));
}

pub(super) fn are_noted() -> bool {
    READS.with_borrow(Option::is_some)
}

pub(super) fn answered(location: &Location, question: Question, told: &(impl Feed + ?Sized)) {
    if let Some(path) = location.on_disk() {
        note(|reads| {
            reads.shared.push(Answer { path: path.to_owned(), question, told: checksum::of(told), is_link: None })
        });
    }
}

impl Reads {
    /// Leaves out repeats, and that a file is there where its own reads tell what that holds.
    pub fn tidied(mut self) -> Self {
        for answers in [&mut self.shared, &mut self.own] {
            let mut seen = HashSet::new();
            answers.retain(|answer| seen.insert(answer.id()));
        }
        let is_own =
            |path: &Path| self.own.iter().any(|own| own.file_read().map(Path::as_os_str) == Some(path.as_os_str()));
        self.shared.retain(|answer| !(answer.tells_file_is(true) && is_own(&answer.path)));
        self.shared.shrink_to_fit();
        self.own.shrink_to_fit();
        self
    }
}

impl Answer {
    /// The same for the same answer to the same question.
    pub fn id(&self) -> Digest {
        let (kind, name) = match &self.question {
            Question::IsFile => (0u8, ""),
            Question::IsFolder => (1, ""),
            Question::IsLink => (2, ""),
            Question::Size => (3, ""),
            Question::RealName => (4, ""),
            Question::Entries => (5, ""),
            Question::Named(name) => (6, name.as_str()),
            Question::Content(_) => (7, ""),
        };
        checksum::of(&(self.path.as_os_str().as_encoded_bytes(), kind, name, self.told))
    }

    /// The file, if this tells what it holds.
    pub fn file_read(&self) -> Option<&Path> {
        matches!(self.question, Question::Content(_)).then_some(&self.path)
    }

    fn tells_file_is(&self, there: bool) -> bool {
        matches!(self.question, Question::IsFile) && self.told == checksum::of(&there)
    }

    /// Asks again. A file whose signature does not vouch for it is read.
    pub fn still_holds(&mut self, listings: &Listings) -> bool {
        if let Question::Content(known) = &mut self.question {
            let signature = Signature::of(&self.path);
            self.is_link = signature.map(|signature| signature.is_link);
            if known.is_some() && *known == signature.map(|signature| signature.digest) {
                return true;
            }
            let signature = signature.and_then(Signature::settled);
            let holds = self.path.is_file() && checksum::of(&checksum::of_file(&self.path).ok()) == self.told;
            *known = signature.filter(|_| holds);
            return holds;
        }
        let location = Location::disk(&self.path);
        let ((), again) = during(|| match &self.question {
            Question::IsFile => _ = location.is_file(),
            Question::IsFolder => _ = location.is_dir(),
            Question::IsLink => _ = location.is_link(),
            Question::Size => _ = location.size(),
            Question::RealName => _ = location.name(),
            Question::Entries => _ = location.list(),
            Question::Named(name) => _ = listings.named(&location, name),
            Question::Content(_) => {}
        });
        again.shared.last().is_some_and(|answer| answer.told == self.told)
    }

    /// Logs it for a game as if it had just been asked, so that the file is still watched, protected and warned of.
    pub fn log_for(&self, game_folder: &Location) {
        let log = game_folder.log();
        match self.question {
            Question::Content(_) => log.read(&self.path, self.is_link),
            Question::IsFile if self.tells_file_is(false) => log.missed(&self.path),
            Question::Entries => log.listed(&self.path),
            _ => {}
        }
    }
}
