//! The switch that pushes each save of a game to the running Tabletop Simulator.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::faults::Fault;
use crate::commands::live::{Live, LiveGame, State};
use crate::commands::threads::{cannot_start, locked};
use crate::commands::tts::{Push, PushOptions, Pushed};
use crate::diagnostic::{Diagnostics, Result};
use crate::push::Ports;

/// How long a thread that has been switched off may linger.
const NAP: Duration = Duration::from_secs(5);

pub struct Switches {
    ports: Ports,
    /// Those that are on, by the game's name.
    games: Mutex<HashMap<String, Arc<Mutex<Last>>>>,
    /// Only one push at a time can have the reply port.
    turn: Mutex<()>,
}

/// The latest push, or `None` during it.
type Last = Option<Result<Vec<Pushed>>>;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Setting {
    on: bool,
    /// For the first push alone.
    #[serde(default)]
    no_renames: bool,
}

#[derive(Default, Serialize)]
pub struct Report {
    on: bool,
    is_busy: bool,
    summaries: Vec<String>,
    next_step: Option<&'static str>,
    lines: Vec<(&'static str, String)>,
    faults: Vec<Fault>,
}

impl Switches {
    pub fn new(ports: Ports) -> Arc<Self> {
        Arc::new(Self { ports, games: Mutex::default(), turn: Mutex::default() })
    }

    /// Switching on what is on pushes again.
    pub fn set(self: &Arc<Self>, live: &Arc<Live>, game: Arc<LiveGame>, setting: &Setting) -> Result<()> {
        let mut games = locked(&self.games);
        games.remove(&game.name);
        if setting.on {
            let (name, last) = (game.name.clone(), Arc::default());
            let (switches, live, shared, no_renames) =
                (Arc::clone(self), Arc::clone(live), Arc::clone(&last), setting.no_renames);
            let thread = std::thread::Builder::new().spawn(move || switches.follow(&live, &game, &shared, no_renames));
            thread.map_err(|error| cannot_start(&error))?;
            games.insert(name, last);
        }
        Ok(())
    }

    fn follow(&self, live: &Live, game: &LiveGame, last: &Arc<Mutex<Last>>, mut no_renames: bool) {
        let is_on = || locked(&self.games).get(&game.name).is_some_and(|own| Arc::ptr_eq(own, last));
        let mut due = Some(game.state());
        let mut version = 0;
        while is_on() {
            if let Some(state) = due {
                *locked(last) = None;
                let pushed = self.push(live, game, &state, std::mem::take(&mut no_renames));
                (*locked(last), version) = (Some(pushed), state.version);
            }
            due = game.state_after(version, NAP);
        }
    }

    fn push(&self, live: &Live, game: &LiveGame, state: &State, no_renames: bool) -> Result<Vec<Pushed>> {
        // The page shows a broken game's errors already.
        let Ok(edition) = state.sound() else { return Ok(Vec::new()) };
        let _turn = locked(&self.turn);
        let options = PushOptions { ports: self.ports, no_renames, is_in_one_language: false, out: &game.out };
        let mut pushed = live.work(|| Push::begin(&options)?.finish(&edition.project, &game.location, &()))?;
        pushed.iter_mut().for_each(|it| it.updated.notes.0.retain(|note| !edition.project.warnings.0.contains(note)));
        Ok(pushed)
    }

    pub fn report(&self, game: &LiveGame) -> Report {
        let Some(last) = locked(&self.games).get(&game.name).cloned() else { return Report::default() };
        let on = Report { on: true, ..Report::default() };
        match &*locked(&last) {
            None => Report { is_busy: true, ..on },
            Some(Err(Diagnostics(faults))) => Report { faults: Fault::list(faults), ..on },
            Some(Ok(pushed)) => Report {
                summaries: pushed.iter().map(Pushed::summary).collect(),
                next_step: pushed.iter().find_map(Pushed::next_step),
                lines: pushed.iter().flat_map(Pushed::lines).collect(),
                faults: Fault::list(pushed.iter().flat_map(|pushed| &pushed.updated.notes.0)),
                ..on
            },
        }
    }
}
