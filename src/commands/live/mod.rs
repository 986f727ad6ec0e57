//! Games that are kept open and follow their files: what `serve` shows.

mod errands;
mod gallery;
mod game;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::old;
use super::project::Project;
use super::threads::{STACK_BYTES, cannot_start, in_pool};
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

pub struct Live {
    pub games: Vec<LiveGame>,
    pub out: PathBuf,
    /// The built-in cards by their ruleset's id, opened when the referee first needs them.
    built_in: HashMap<Text, OnceLock<Result<Arc<Edition>>>>,
    gallery: Gallery,
    jobs: usize,
}

impl Live {
    /// With no name: the game in the current folder, or else all that `build` would build. `since` names an OLD.
    pub fn new(name: Option<&str>, since: Option<&str>, out: &Path) -> Result<Self> {
        let here = Location::disk(GAME_FILE).is_file().then_some(".");
        let locations = name.or(here).map_or_else(Game::find_all, |name| Ok(vec![Game::find(name)?]))?;
        let game = |location: Location| {
            let old = |name: &str| Ok((name.to_owned(), old::open(&Game::open(&location)?, name, &())?));
            let given: Result<_> = since.map(old).transpose();
            Ok(LiveGame::new(location, given?))
        };
        let games = locations.into_iter().map(game).collect::<Result<_>>()?;
        let built_in = RULESETS.iter().map(|ruleset| (ruleset.id.clone(), OnceLock::new())).collect();
        Ok(Self {
            games,
            out: out.to_owned(),
            built_in,
            gallery: Gallery::default(),
            jobs: rayon::current_num_threads(),
        })
    }

    /// Opens each game in the background, and again whenever it is saved. `report` hears of their errors.
    pub fn follow(self: &Arc<Self>, report: impl Fn(&Diagnostics) + Clone + Send + Sync + 'static) -> Result<()> {
        for index in 0..self.games.len() {
            let (live, watcher, report) = (Arc::clone(self), Watcher::new(&self.out)?, report.clone());
            spawn(move || {
                let followed = in_pool(live.jobs, || live.follow_game(index, watcher, &report));
                followed.unwrap_or_else(|faults| live.games[index].update(Err(faults)));
            })?;
        }
        Ok(())
    }

    fn follow_game(self: &Arc<Self>, index: usize, mut watcher: Watcher, report: &dyn Fn(&Diagnostics)) -> Result<()> {
        let game = &self.games[index];
        loop {
            game.update(watcher.open(&game.location, &()).inspect_err(report));
            let live = Arc::clone(self);
            spawn(move || live.paint_ahead(index))?;
            if !watcher.wait() {
                return Ok(());
            }
        }
    }

    /// Once a picture file is saved over, the cards that it was on can no longer be painted as they were.
    fn paint_ahead(&self, index: usize) {
        let shown = self.games.iter().filter_map(LiveGame::state_if_open).flat_map(|state| state.editions());
        let mut hashes = HashSet::new();
        shown.for_each(|edition| hashes.extend(scenes(&edition.project).map(|scene| scene.hash)));
        self.gallery.keep_only(&hashes);
        let (game, state) = (&self.games[index], self.games[index].state());
        let is_current = || game.state().version == state.version;
        let scenes = state.now.iter().flat_map(|edition| scenes(&edition.project));
        scenes.take_while(|_| is_current()).for_each(|scene| self.gallery.prepare(scene));
    }

    pub fn built_in(&self, ruleset: &Ruleset) -> Result<Option<Arc<Edition>>> {
        let Some((location, kept)) = ruleset.built_in_cards().zip(self.built_in.get(&ruleset.id)) else {
            return Ok(None);
        };
        kept.get_or_init(|| self.work(|| Project::open(&location, &())).map(Edition::new)).clone().map(Some)
    }

    /// A face or a back of any game, as it is or as it was.
    pub fn scene(&self, hash: Digest) -> Option<Arc<Scene>> {
        let find = |project: &Project| scenes(project).find(|scene| scene.hash == hash).cloned();
        let shipped = self.built_in.values().filter_map(|edition| edition.get()?.clone().ok());
        let editions = self.games.iter().flat_map(|game| game.state().editions()).chain(shipped);
        let given = self.games.iter().filter_map(LiveGame::given_project);
        editions.filter_map(|edition| find(&edition.project)).chain(given.filter_map(find)).next()
    }

    /// As a JPEG.
    pub fn picture(&self, scene: &Scene, framing: Framing) -> Result<Vec<u8>> {
        Ok(self.gallery.picture(scene, framing)?)
    }

    /// Long work has threads of its own, so that a save never waits behind it.
    fn work<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        in_pool(self.jobs, work)
    }
}

fn scenes(project: &Project) -> impl Iterator<Item = &Arc<Scene>> {
    project.cards.iter().flat_map(|sides| [&sides.face, &sides.back])
}

fn spawn(work: impl FnOnce() + Send + 'static) -> std::result::Result<(), Diagnostic> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop).map_err(|error| cannot_start(&error))
}
