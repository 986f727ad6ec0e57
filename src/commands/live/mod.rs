//! Games that are kept open and follow their files: what `open` and `serve` show.

mod errands;
pub mod folders;
mod gallery;
mod game;
mod opening;
mod table_files;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::old::{self, Old};
use super::project::Project;
use super::threads::{STACK_BYTES, cannot_start, in_pool, locked};
use super::watch::Watcher;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::digest::Digest;
use crate::files::Location;
use crate::game::{GAME_FILE, Game};
use crate::games::RULESETS;
use crate::rules::{Ruleset, Text};
use crate::scene::Scene;
pub use gallery::Framing;
use gallery::Gallery;
pub use game::{Baseline, Edition, LiveGame, State};
pub use opening::{Opened, shipped, spreadsheet};

pub struct Live {
    /// The current one first. A game is here once for each language that has been asked for.
    games: Mutex<Vec<Arc<LiveGame>>>,
    /// For what belongs to no one game, such as the referee's records.
    pub out: PathBuf,
    /// Whether every game is built there. Otherwise each has an output folder inside its own.
    shares_out: bool,
    /// Hears of the errors of each save.
    report: Box<dyn Fn(&Diagnostics) + Send + Sync>,
    /// The built-in cards by their ruleset's id, opened when the referee first needs them.
    built_in: HashMap<Text, OnceLock<Result<Arc<Edition>>>>,
    pub gallery: Gallery,
    jobs: usize,
}

impl Live {
    pub fn new(out: &Path, shares_out: bool, report: impl Fn(&Diagnostics) + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self {
            games: Mutex::default(),
            out: out.to_owned(),
            shares_out,
            report: Box::new(report),
            built_in: RULESETS.iter().map(|ruleset| (ruleset.id.clone(), OnceLock::new())).collect(),
            gallery: Gallery::default(),
            jobs: rayon::current_num_threads(),
        })
    }

    /// With no name: the game in the current folder, or else all that `build` would build. `since` names an OLD.
    pub fn open_named(self: &Arc<Self>, name: Option<&str>, since: Option<&str>) -> Result<()> {
        let here = Location::disk(GAME_FILE).is_file().then_some(".");
        let locations = name.or(here).map_or_else(Game::find_all, |name| Ok(vec![Game::find(name)?]))?;
        for location in locations.into_iter().rev() {
            let given = since.map(|since| given(&location, None, since)).transpose()?;
            self.open(location, &self.out, given)?;
        }
        Ok(())
    }

    /// Makes a game the current one. It is read in the background, and again whenever it is saved.
    fn open(self: &Arc<Self>, at: Location, out: &Path, given: Option<Old>) -> Result<Opened> {
        let mut games = locked(&self.games);
        let is_there = |own: &Location| *own == at || at.on_disk().is_some_and(|path| own.is_at(path));
        let game = match games.iter().position(|game| game.language.is_none() && is_there(&game.location)) {
            Some(index) => games.remove(index),
            None => self.follow(LiveGame::new(free_name(&at.name(), &games), at, None, out, given))?,
        };
        games.insert(0, Arc::clone(&game));
        Ok(Opened::Game(game.name.clone()))
    }

    /// The same game in another of its languages. Any other code gives the game itself.
    pub fn in_language(self: &Arc<Self>, game: Arc<LiveGame>, code: &str) -> Result<Arc<LiveGame>> {
        let is_listed = |now: Arc<Edition>| now.project.game.languages.all.iter().skip(1).any(|it| it.code() == code);
        if !game.state().now.is_some_and(is_listed) {
            return Ok(game);
        }
        let mut games = locked(&self.games);
        if let Some(open) = games.iter().find(|it| it.name == game.name && it.language.as_deref() == Some(code)) {
            return Ok(Arc::clone(open));
        }
        let given = game.given.as_ref().map(|old| given(&game.location, Some(code), &old.name)).transpose()?;
        let translated = LiveGame::new(game.name.clone(), game.location.clone(), Some(code), &game.out, given);
        let translated = self.follow(translated)?;
        games.push(Arc::clone(&translated));
        Ok(translated)
    }

    /// The code of a language however it was typed. It is an error if games are open and none has it.
    pub fn language_code(&self, typed: &str) -> Result<String> {
        let code = |game: &Arc<LiveGame>| {
            let opened = Game::open_in(&game.location.with_new_log(), Some(typed))?;
            Ok(opened.languages.code().unwrap_or(typed).to_owned())
        };
        self.games().iter().map(code).reduce(Result::or).unwrap_or_else(|| Ok(typed.to_owned()))
    }

    /// Those that are open, in their own language, the current one first.
    pub fn games(&self) -> Vec<Arc<LiveGame>> {
        self.in_every_language().into_iter().filter(|game| game.language.is_none()).collect()
    }

    fn in_every_language(&self) -> Vec<Arc<LiveGame>> {
        locked(&self.games).clone()
    }

    pub fn game(&self, name: &str) -> Option<Arc<LiveGame>> {
        self.games().into_iter().find(|game| game.name == name)
    }

    fn follow(self: &Arc<Self>, game: LiveGame) -> Result<Arc<LiveGame>> {
        let (live, watcher, game) = (Arc::clone(self), Watcher::new(&game.out)?, Arc::new(game));
        let followed = Arc::clone(&game);
        spawn(move || {
            let ended = in_pool(live.jobs, || live.follow_saves(&followed, watcher));
            ended.unwrap_or_else(|faults| followed.update(Err(faults)));
        })?;
        Ok(game)
    }

    fn follow_saves(self: &Arc<Self>, game: &Arc<LiveGame>, mut watcher: Watcher) -> Result<()> {
        loop {
            game.update(watcher.open_in(&game.location, game.language.as_deref()).inspect_err(&self.report));
            let (live, game) = (Arc::clone(self), Arc::clone(game));
            spawn(move || live.paint_ahead(&game))?;
            if !watcher.wait() {
                return Ok(());
            }
        }
    }

    /// Once a picture file is saved over, the cards that it was on can no longer be painted as they were.
    fn paint_ahead(&self, game: &LiveGame) {
        let states = self.in_every_language().into_iter().filter_map(|game| game.state_if_open());
        let shown = states.flat_map(|state| state.editions());
        let mut hashes = HashSet::new();
        shown.for_each(|edition| hashes.extend(scenes(&edition.project).map(|scene| scene.hash)));
        self.gallery.keep_only(&hashes);
        let state = game.state();
        let is_current = || game.state().version == state.version;
        let scenes = state.now.iter().flat_map(|edition| scenes(&edition.project));
        scenes.take_while(|_| is_current()).for_each(|scene| self.gallery.prepare(scene));
    }

    pub fn built_in(&self, ruleset: &Ruleset) -> Result<Option<Arc<Edition>>> {
        let Some((location, kept)) = ruleset.built_in_cards().zip(self.built_in.get(&ruleset.id)) else {
            return Ok(None);
        };
        kept.get_or_init(|| self.work(|| Project::open(&location, &()).map(Edition::new))).clone().map(Some)
    }

    /// A face or a back of any game, as it is or as it was.
    pub fn scene(&self, hash: Digest) -> Option<Arc<Scene>> {
        let find = |project: &Project| scenes(project).find(|scene| scene.hash == hash).cloned();
        let shipped = self.built_in.values().filter_map(|edition| edition.get()?.clone().ok());
        let games = self.in_every_language();
        let editions = games.iter().flat_map(|game| game.state().editions()).chain(shipped);
        let given = games.iter().filter_map(|game| game.given.as_ref()?.project.as_ref());
        let of_marks =
            games.iter().flat_map(|game| locked(&game.redrawn).clone()).flat_map(|sides| [sides.face, sides.back]);
        let found = editions.filter_map(|edition| find(&edition.project)).chain(given.filter_map(find));
        found.chain(of_marks.filter(|scene| scene.hash == hash)).next()
    }

    /// Long work has threads of its own, so that a save never waits behind it.
    pub fn work<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        in_pool(self.jobs, work)
    }
}

fn given(game: &Location, language: Option<&str>, since: &str) -> Result<Old> {
    old::open(&Game::open_in(game, language)?, since, &())
}

/// Two games in folders of one name must differ in addresses.
fn free_name(name: &str, games: &[Arc<LiveGame>]) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} ({number})")));
    names.find(|name| games.iter().all(|game| game.name != *name)).unwrap_or_default()
}

fn scenes(project: &Project) -> impl Iterator<Item = &Arc<Scene>> {
    project.cards.iter().flat_map(|sides| [&sides.face, &sides.back])
}

fn spawn(work: impl FnOnce() + Send + 'static) -> std::result::Result<(), Diagnostic> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop).map_err(|error| cannot_start(&error))
}
