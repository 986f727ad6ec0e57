//! `simulate`: plays a game between bots, and an older version of it on the same seeds.

mod records;

use std::path::{Path, PathBuf};

use super::old::Earlier;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::game::Game;
use crate::games::RULESETS;
use crate::ledger::{Output, Part, current_id};
use crate::progress::Progress;
use crate::rules::marked::recall;
use crate::rules::simulate::{Report, Series, Terms, chart, table};

pub use records::STANDARD_OUTPUT;

pub const USUAL_GAMES: u64 = 10_000;
pub const USUAL_SEED: u64 = 1;

pub struct Settings {
    pub games: u64,
    pub seed: u64,
    /// How many play. None: as many as there are bots, within what the game allows.
    pub players: Option<usize>,
    /// One for all players, or one each. None: the game's usual bot.
    pub bots: Vec<String>,
    /// Presets and switches.
    pub rules: String,
    /// Names of the game's decks or paths of deck lists, one for all players or one each. None: its first.
    pub decks: Vec<String>,
    /// A mark, another game folder or a git revision.
    pub since: Option<String>,
    /// Where to write the games. Without it, nothing is written.
    pub records: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        let (bots, rules, decks) = Default::default();
        Self { games: USUAL_GAMES, seed: USUAL_SEED, players: None, bots, rules, decks, since: None, records: None }
    }
}

pub struct Simulation {
    pub report: Report,
    /// Plain text, in columns.
    pub table: String,
    /// An SVG document with no script, style sheet, link or id, so that a page can also hold it inline.
    pub chart: String,
    pub warnings: Diagnostics,
}

/// Opens GAME, which may also be the name of an edition.
pub fn open(name: &str) -> Result<Game> {
    let by_ruleset = |faults| RULESETS.named(name).map_or(Err(faults), |ruleset| Game::find(&ruleset.id));
    Game::open(&Game::find(name).or_else(by_ruleset)?)
}

pub fn run(game: &Game, settings: &Settings, progress: &dyn Progress) -> Result<Simulation> {
    let mut warnings = Diagnostics::default();
    let terms = Terms::new(
        &RULESETS,
        game,
        (&settings.rules, settings.players, &settings.bots, &settings.decks),
        &mut warnings,
    )?;
    let id_today = |id: &str| {
        current_id(id, &game.renamed, |id| game.cards.iter().any(|card| card.id == id)).unwrap_or(id).to_owned()
    };
    let matchup = terms.matchup(game)?;
    let old = settings.since.as_deref().map(|name| {
        let earlier = Earlier::find(game, name)?;
        let old =
            open_earlier(game, earlier, name).and_then(|old| terms.old_matchup(game, &old, &id_today, &mut warnings));
        old.map_err(|mut faults| {
            faults.push(Diagnostic::error(format!("the old version \"{name}\" has the errors above")));
            faults
        })
    });
    let old = old.transpose()?;
    let play = |matchup, recorder: Option<_>| Series::play(matchup, settings.games, settings.seed, recorder, progress);
    let old = old.map(|matchup| play(matchup, None)).transpose()?;
    let series = match &settings.records {
        Some(file) => records::write(file, game, &terms, |recorder| {
            Series::play(matchup, settings.games, settings.seed, Some(recorder), progress)
        })?,
        None => play(matchup, None)?,
    };
    let report = Report::new(&series, old.as_ref().map(|old| (old, &id_today as &dyn Fn(&str) -> String)));
    let since = settings.since.as_deref();
    Ok(Simulation { table: table::write(&report, since), chart: chart::draw(&report, since), report, warnings })
}

impl Simulation {
    /// Writes the table and the chart, and gives their folder.
    pub fn save(&self, game: &Game, out: &Path) -> Result<PathBuf> {
        let output = Output::open(&out.join(&game.id), true)?.made_from(&game.folder);
        output.put("simulate/table.txt", self.table.as_bytes())?;
        output.put("simulate/chart.svg", self.chart.as_bytes())?;
        let folder = output.folder().join("simulate");
        output.commit(&[Part::Simulate], None)?.1.check().map(|_| folder)
    }
}

fn open_earlier(game: &Game, earlier: Earlier, name: &str) -> Result<Game> {
    match earlier {
        Earlier::Files(location) => Game::open(&location),
        Earlier::Mark(snapshot) => Ok(recall(game, &snapshot, name)),
    }
}
