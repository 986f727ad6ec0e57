//! One game as it is now, and as it was.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::commands::marked_files::redraw;
use crate::commands::old::Old;
use crate::commands::project::Project;
use crate::commands::threads::locked;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files::Location;
use crate::games::RULESETS;
use crate::layout::Sides;
use crate::ledger::{Lock, Snapshot};
use crate::rules::RulesetId;

/// A game as one save left it.
pub struct Edition {
    pub project: Project,
    pub snapshot: Snapshot,
    /// The rules that it is tied to, or that its cards fit.
    pub title: Option<RulesetId>,
}

impl Edition {
    pub(super) fn new(project: Project) -> Arc<Self> {
        let game = &project.game;
        let fits = |ruleset: &RulesetId| game.rules.is_some() || (ruleset.read)(game).is_ok();
        let (title, snapshot) = rayon::join(|| RULESETS.of(game).ok().filter(fits), || project.snapshot());
        Arc::new(Self { snapshot, title, project })
    }
}

#[derive(Clone, Default)]
pub struct State {
    /// Another for each save. It begins at random, so that a page can tell a new server from the old.
    pub version: u32,
    /// The last that had no errors.
    pub now: Option<Arc<Edition>>,
    /// Why the files as they are cannot be shown.
    pub errors: Diagnostics,
    previous: Option<Arc<Edition>>,
    first: Option<Arc<Edition>>,
}

impl State {
    pub(super) fn editions(&self) -> Vec<Arc<Edition>> {
        [&self.now, &self.previous, &self.first].into_iter().flatten().cloned().collect()
    }

    /// For work that must not be done on cards that are out of date.
    pub fn sound(&self) -> Result<&Edition> {
        self.now.as_deref().filter(|_| self.errors.0.is_empty()).ok_or_else(|| self.errors.clone())
    }
}

/// What today's cards can be compared with.
#[derive(Clone, Debug)]
pub enum Baseline {
    /// What `--since` named.
    Given(String),
    Start,
    LastSave,
    Mark(String),
}

pub struct LiveGame {
    /// Of its folder or its table. No other open game has it.
    pub name: String,
    pub location: Location,
    /// `None` for the one that it is written in.
    pub language: Option<String>,
    /// The folder that its builds write to.
    pub out: PathBuf,
    /// What `--since` named.
    pub(super) given: Option<Old>,
    /// `None` until it has been opened once.
    state: Mutex<Option<State>>,
    updated: Condvar,
    /// The cards of the mark that was last compared with, whose pictures a page is about to ask for.
    pub(super) redrawn: Mutex<Vec<Sides>>,
}

impl LiveGame {
    pub(super) fn new(name: String, at: Location, language: Option<&str>, out: &Path, given: Option<Old>) -> Self {
        let language = language.map(str::to_owned);
        let (state, updated, redrawn) = Default::default();
        Self { name, location: at, language, out: out.to_owned(), given, state, updated, redrawn }
    }

    pub(super) fn update(&self, opened: Result<Project>) {
        let old = self.state_if_open().unwrap_or_else(|| State { version: fastrand::u32(..), ..State::default() });
        let mut state = State { version: old.version.wrapping_add(1), errors: Diagnostics::default(), ..old };
        if let Some(edition) = state.errors.keep(opened).map(Edition::new) {
            state.first.get_or_insert_with(|| Arc::clone(&edition));
            let replaced = state.now.replace(Arc::clone(&edition));
            state.previous = replaced.filter(|replaced| replaced.snapshot != edition.snapshot).or(state.previous);
        }
        // Freeing an old edition takes a while, so pages are told first.
        let replaced = locked(&self.state).replace(state);
        self.updated.notify_all();
        drop(replaced);
    }

    pub(super) fn state_if_open(&self) -> Option<State> {
        locked(&self.state).clone()
    }

    /// Waits until it has been opened once.
    pub fn state(&self) -> State {
        let opened = self.updated.wait_while(locked(&self.state), |state| state.is_none());
        opened.unwrap_or_else(PoisonError::into_inner).clone().unwrap_or_default()
    }

    /// The state that follows `version`, unless none does within `patience`.
    pub fn state_after(&self, version: u32, patience: Duration) -> Option<State> {
        let is_new = |state: &State| state.version != version;
        let waited = self.updated.wait_timeout_while(locked(&self.state), patience, |state| !state.iter().any(is_new));
        waited.unwrap_or_else(PoisonError::into_inner).0.clone().filter(is_new)
    }

    /// Draws those cards of a mark again, as far as that can be done.
    pub fn redraw(&self, now: &Project, mark: &str, cards: &HashSet<usize>) -> Vec<Sides> {
        let cards = redraw(&now.game, mark, cards, &self.out);
        locked(&self.redrawn).clone_from(&cards);
        cards
    }

    pub fn usual_baseline(&self) -> Baseline {
        self.given.as_ref().map_or(Baseline::Start, |old| Baseline::Given(old.name.clone()))
    }

    /// The usual one first. Only these are on offer, so that a page cannot name a folder.
    pub fn baselines(&self, now: &Edition) -> Vec<Baseline> {
        let lock = now.project.game.lock_file().and_then(|file| Lock::read(&file).ok()).unwrap_or_default();
        let given = self.given.as_ref().map(|_| self.usual_baseline());
        let marks = lock.mark_names().map(|name| Baseline::Mark(name.to_owned()));
        given.into_iter().chain([Baseline::Start, Baseline::LastSave]).chain(marks).collect()
    }

    /// Calls `compare` with the cards as they were and, unless they are a mark's, the project to draw them from.
    pub fn compare<T>(
        &self,
        state: &State,
        baseline: &Baseline,
        compare: impl FnOnce(&Snapshot, Option<&Project>) -> T,
    ) -> Result<T> {
        let gone = || Diagnostic::error("there is nothing to compare with");
        let edition = match baseline {
            Baseline::Start => state.first.as_ref(),
            Baseline::LastSave => state.previous.as_ref().or(state.now.as_ref()),
            Baseline::Given(_) => {
                let old = self.given.as_ref().ok_or_else(gone)?;
                return Ok(compare(&old.snapshot, old.project.as_ref()));
            }
            Baseline::Mark(name) => {
                let game = &state.now.as_ref().ok_or_else(gone)?.project.game;
                let file = game.lock_file().ok_or_else(gone)?;
                let marked = Lock::read(&file)?.mark(name, &file)?.ok_or_else(gone)?;
                return Ok(compare(&marked.in_language_of(game), None));
            }
        };
        let edition = edition.ok_or_else(gone)?;
        Ok(compare(&edition.snapshot, Some(&edition.project)))
    }
}
