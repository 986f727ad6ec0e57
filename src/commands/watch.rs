//! Waits for a game's files to be saved.
//!
//! It watches folders and not files, so it follows editors that save by writing another file and renaming it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode, MetadataKind, ModifyKind, RenameMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use same_file::Handle;

use super::project::Project;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::Location;
use crate::game::{Game, LOCK_FILE};
use crate::layout::Memory;

/// A save is several events; it is over when none has come for this long.
const QUIET: Duration = Duration::from_millis(25);
/// The same once a file of the game has been closed or moved into place, which is most often the last of them.
const QUIET_ONCE_WHOLE: Duration = Duration::from_millis(5);
/// A program that never stops writing must not hold a build off for ever.
const MOST_EVENTS: usize = 10_000;

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    out: PathBuf,
    /// On Windows, where asking again loses what is saved meanwhile: the folders that are watched already.
    watched: HashMap<PathBuf, Handle>,
    /// For a game in a language, the log of its last opening.
    games: HashMap<(Location, Option<String>), Location>,
    memories: HashMap<(Location, Option<String>), Memory>,
}

impl Watcher {
    /// The making of the folder `out` is no change.
    pub fn new(out: &Path) -> Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender)
            .map_err(|error| Diagnostic::error(format!("cannot watch files: {error}")))?;
        let (watched, games, memories) = Default::default();
        Ok(Self { watcher, events, out: out.to_owned(), watched, games, memories })
    }

    /// Opens a project and watches it. Cards that are as they were the last time keep their Scenes.
    pub fn open_in(&mut self, location: &Location, language: Option<&str>) -> Result<Project> {
        let key = (location.clone(), language.map(str::to_owned));
        let mut memory = self.memories.remove(&key).unwrap_or_default();
        let project = self.watching(location, language, |location| {
            Project::laid_out_by(Game::open_in(location, language)?, |game| memory.lay_out_scenes(game, &()))
        });
        self.memories.insert(key, memory);
        project
    }

    /// From now on watches all that `open` reads or misses through the location that it is given, even if it fails.
    pub fn watching<T>(&mut self, location: &Location, language: Option<&str>, open: impl FnOnce(&Location) -> T) -> T {
        let location = location.with_new_log();
        self.games.insert((location.clone(), language.map(str::to_owned)), location.clone());
        self.follow();
        let opened = open(&location);
        self.follow();
        opened
    }

    /// A folder that is not there yet is watched for from the nearest one that is. Tells whether any is watched.
    fn follow(&mut self) -> bool {
        let own = self.games.values().map(|game| if game.is_file() { game.parent() } else { game.clone() });
        let own = own.filter_map(|folder| folder.on_disk().map(Path::to_owned));
        let wanted = self.games.values().flat_map(|game| game.log().folders()).chain(own);
        let nearest =
            |path: PathBuf| Path::new(".").join(path).ancestors().find_map(|folder| folder.canonicalize().ok());
        let folders: BTreeSet<PathBuf> = wanted.filter_map(nearest).collect();
        folders.into_iter().filter(|folder| self.watch(folder)).count() > 0
    }

    /// Asking again picks up a folder that was replaced.
    fn watch(&mut self, folder: &Path) -> bool {
        let identity = cfg!(windows).then(|| Handle::from_path(folder).ok()).flatten();
        let is_known = identity.is_some() && self.watched.get(folder) == identity.as_ref();
        let is_watched = is_known || self.watcher.watch(folder, RecursiveMode::NonRecursive).is_ok();
        self.watched.extend(identity.filter(|_| is_watched).map(|identity| (folder.to_owned(), identity)));
        is_watched
    }

    /// Returns once something has been saved; with false if nothing can be watched.
    pub fn wait(&mut self) -> bool {
        // A build reads more than opening does.
        let is_watching = self.follow();
        let matters = |event: &notify::Result<Event>| event.as_ref().map_or(true, |event| self.matters(event));
        let first = is_watching.then(|| self.events.iter().find(matters)).flatten();
        let next = |last: &notify::Result<Event>| {
            let is_whole = last.as_ref().is_ok_and(|event| self.leaves_a_file_whole(event));
            self.events.recv_timeout(if is_whole { QUIET_ONCE_WHOLE } else { QUIET }).ok()
        };
        std::iter::successors(first, next).take(MOST_EVENTS).count() > 0
    }

    fn leaves_a_file_whole(&self, event: &Event) -> bool {
        let is_last = matches!(
            event.kind,
            EventKind::Access(AccessKind::Close(AccessMode::Write))
                | EventKind::Modify(ModifyKind::Name(RenameMode::To | RenameMode::Both))
        );
        is_last && event.paths.last().is_some_and(|path| self.was_read(path))
    }

    fn was_read(&self, path: &Path) -> bool {
        self.games.values().any(|game| game.log().has(path))
    }

    fn matters(&self, event: &Event) -> bool {
        let (changes, is_content) = match event.kind {
            EventKind::Access(kind) => (kind == AccessKind::Close(AccessMode::Write), true),
            EventKind::Modify(ModifyKind::Name(_)) => (true, false),
            EventKind::Modify(kind) => (kind != ModifyKind::Metadata(MetadataKind::AccessTime), true),
            _ => (true, false),
        };
        let out = self.out.canonicalize().ok();
        let is_output = |path: &Path| out.as_ref().is_some_and(|out| path == out);
        let is_a_source = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // What is in a file that was not read changes nothing, and it may be where our own messages go.
            let is_scratch = is_content || name.starts_with(['.', '~']) || name.ends_with(".log");
            (!is_scratch || self.was_read(path)) && name != LOCK_FILE && !is_output(path)
        };
        event.need_rescan() || changes && event.paths.iter().any(is_a_source)
    }
}
