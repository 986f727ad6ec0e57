//! The jobs that have a button. Each takes its command's flags by their names, and gives an [`Outcome`].

mod packs;
mod paper;
mod tts;
mod versions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::faults::Fault;
use crate::commands::live::folders::{Wanted, typed};
use crate::commands::live::{Baseline, LiveGame};
use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Place};
use crate::files::Location;
use crate::files::pulled::is_link;
use crate::game::links;
use crate::progress::Progress;
use crate::serve::Site;
use crate::serve::exchange::{Answer, Failure, Request, json};
use crate::serve::offers::Offer;
pub use tts::known_folder;

/// More are not listed; their folder is.
const MOST_FILES: usize = 12;

#[derive(Default, Serialize)]
struct Outcome {
    summary: String,
    /// What the user does next.
    steps: Vec<&'static str>,
    /// Labels, and what each says.
    lines: Vec<(&'static str, String)>,
    /// To copy.
    text: Option<String>,
    /// To show: titles, and the ids of their cards.
    piles: Vec<(String, Vec<String>)>,
    #[serde(skip)]
    folder: Option<PathBuf>,
    /// In or under `folder`.
    #[serde(skip)]
    files: Vec<PathBuf>,
    #[serde(skip)]
    faults: Diagnostics,
}

pub fn run(site: &Site, game: &LiveGame, name: &str, request: &Request, progress: &dyn Progress) -> Answer {
    let outcome = site.live.work(|| Ok(work(game, name, request, progress)))??;
    Ok(json(&outcome.told(site)))
}

fn work(game: &LiveGame, name: &str, request: &Request, progress: &dyn Progress) -> Result<Outcome, Failure> {
    let outcome = match name {
        "install" => tts::install(game, request.json()?, progress),
        "update" => tts::update(game, request.json()?, progress),
        "tts" => tts::files(game, request.json()?, progress),
        "print" | "shop" => paper::print(game, request.json()?, progress),
        "reprint" => paper::reprint(game, request.json()?, progress),
        "box" => paper::tuck_box(game, request.json()?, progress),
        "calibration" => paper::calibration(game, request.json()?),
        "pictures" => paper::pictures(game, progress),
        "rulebook" => paper::rulebook(game),
        "packs" => packs::open(game, request.json()?),
        "print-packs" => packs::print(game, request.json()?, progress),
        "mark" => versions::mark(game, request.json()?, progress),
        "notes" => versions::notes(game, request.json()?, progress),
        "site" => versions::site(game, progress),
        "pull" => versions::pull(game, request.json()?, progress),
        "table" => {
            let Replacement { old, new } = request.json()?;
            game.replace_table(Path::new(&old), &typed(&new)).map(|()| Outcome::default())
        }
        _ => return Err(Failure::not_found("job")),
    };
    let outcome = outcome.and_then(|outcome| outcome.faults.clone().check().map(|_| outcome));
    Ok(outcome.map_err(|faults| with_a_way_out(faults, game))?)
}

#[derive(Deserialize)]
struct Replacement {
    old: String,
    new: String,
}

/// A page has no `--out`.
fn with_a_way_out(mut faults: Diagnostics, game: &LiveGame) -> Diagnostics {
    let is_inside = |place: &Place| game.location.on_disk().is_some_and(|it| Path::new(&place.file).starts_with(it));
    let is_stuck =
        |fault: &&mut Diagnostic| fault.kind == Kind::CannotWrite && fault.place.as_deref().is_some_and(is_inside);
    for hint in faults.0.iter_mut().filter(is_stuck).filter_map(|fault| fault.hint.as_mut()) {
        *hint += "; if the game's own folder is read-only, copy it into Documents and open the copy";
    }
    faults
}

#[derive(Serialize)]
struct Told {
    #[serde(flatten)]
    outcome: Outcome,
    folder: Option<Offer>,
    files: Vec<File>,
    faults: Vec<Fault>,
}

#[derive(Serialize)]
struct File {
    name: String,
    bytes: u64,
    #[serde(flatten)]
    offer: Offer,
}

impl Outcome {
    fn told(self, site: &Site) -> Told {
        let Self { folder, files, faults, .. } = &self;
        let file = |path: &PathBuf| {
            let name = folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
            let (name, bytes) = (name.to_string_lossy().replace('\\', "/"), Location::disk(path).size().unwrap_or(0));
            File { name, bytes, offer: site.offers.add(path) }
        };
        let files = files.iter().take(MOST_FILES).map(file).collect();
        let folder = folder.as_ref().map(|folder| site.offers.add(folder));
        Told { folder, files, faults: Fault::list(&faults.0), outcome: self }
    }
}

/// What a page fills the jobs' options in from.
#[derive(Serialize)]
pub struct Desk {
    marks: Vec<String>,
    /// The names of the kinds of pack.
    packs: Vec<String>,
    /// By the names of options.
    presets: BTreeMap<&'static str, Value>,
    /// Whether its cards are in a Google Sheet.
    has_links: bool,
    has_linked_pictures: bool,
    /// A built-in game and a bare table have none.
    folder: Option<Offer>,
    tables: Vec<Offer>,
    /// The tables that are not where game.toml says.
    lost: Vec<String>,
}

pub fn desk(site: &Site, game: &LiveGame) -> Desk {
    let now = game.state().now;
    let opened = now.as_ref().map(|now| &now.project.game);
    let marks = now.iter().flat_map(|now| game.baselines(now)).filter_map(|baseline| match baseline {
        Baseline::Mark(name) => Some(name),
        _ => None,
    });
    let mut presets = opened.map(|game| paper::presets(&game.print)).unwrap_or_default();
    presets.extend(tts::known_folder().map(|folder| ("tts-dir", folder.path().to_string_lossy().into())));
    // A stranger's game.toml could call a program its table, and opening that would run it.
    let files = opened.iter().flat_map(|game| &game.tables).filter_map(|table| table.file.on_disk());
    let mut tables: Vec<&Path> = files.filter(|file| Wanted::Tables.takes(file)).collect();
    tables.sort();
    tables.dedup();
    let mut cards = opened.iter().flat_map(|game| &game.cards);
    Desk {
        marks: marks.collect(),
        packs: opened.iter().flat_map(|game| &game.packs).map(|pack| pack.name.clone()).collect(),
        presets,
        has_links: links(&game.location).is_ok_and(|links| !links.is_empty()),
        has_linked_pictures: cards.any(|card| card.cells.iter().any(|cell| is_link(cell))),
        folder: game.location.on_disk().filter(|path| path.is_dir()).map(|folder| site.offers.add(folder)),
        tables: tables.into_iter().map(|file| site.offers.add(file)).collect(),
        lost: game.lost_tables().iter().map(|path| path.display().to_string()).collect(),
    }
}

/// A number that was typed in a field.
fn whole_number(text: Option<String>, most: u32) -> Result<Option<u32>, Diagnostic> {
    let Some(text) = text else { return Ok(None) };
    let fault = || Diagnostic::error(format!("\"{text}\" is not a whole number from 1 to {most}"));
    let number = text.parse().ok().filter(|number| (1..=most).contains(number));
    number.map(Some).ok_or_else(|| fault().hint("mend it, or empty it"))
}
