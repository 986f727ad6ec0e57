//! The start page: the games that there are, and opening one.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::faults::Fault;
use super::folders::Place;
use super::pictures::Face;
use crate::commands::live::{self, Live, Opened, folders};
use crate::commands::new::{self, DESIGNS, Design};
use crate::commands::recent::Recent;
use crate::diagnostic::{Diagnostics, Result};
use crate::files::Location;
use crate::game::{GAME_FILE, Game};
use crate::units::CARD_SIZES;

/// What came of starting the program, which may have had no terminal to say it in.
#[derive(Default)]
pub struct Arrival {
    /// A spreadsheet that it was started with.
    pub table: Option<String>,
    /// The one to show until a page asks for another.
    pub language: Option<String>,
    pub faults: Diagnostics,
}

#[derive(Serialize)]
pub struct Start {
    recent: Vec<Place>,
    shipped: Vec<String>,
    /// Games that are only there to be copied.
    examples: Vec<String>,
    designs: &'static [Design],
    /// Names and measures.
    sizes: Vec<(&'static str, String)>,
    /// The folder that new games go in.
    parent: String,
    table: Option<String>,
    faults: Vec<Fault>,
}

pub fn start(live: &Live, arrival: &Arrival) -> Start {
    // Once a game has been opened, how the program was started is no news.
    let arrival = Some(arrival).filter(|_| live.games().is_empty());
    // One on a drive that is not plugged in is left out, but not forgotten.
    let recent = Recent::read().games.into_iter().filter(|path| Path::new(path).join(GAME_FILE).is_file());
    Start {
        recent: recent.map(|path| Place { name: Location::disk(&path).name(), path }).collect(),
        shipped: live::shipped().iter().map(Location::name).collect(),
        examples: new::example_names(),
        designs: &DESIGNS,
        sizes: CARD_SIZES.iter().map(|(name, size)| (*name, size.to_string())).collect(),
        parent: folders::own_folder().display().to_string(),
        table: arrival.and_then(|arrival| arrival.table.clone()),
        faults: Fault::list(arrival.iter().flat_map(|arrival| &arrival.faults.0)),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Path(String),
    Shipped(String),
    Example(String),
}

pub fn open(live: &Arc<Live>, source: Source) -> Result<Opened> {
    match source {
        Source::Path(path) => live.open_path(&folders::typed(&path)),
        Source::Shipped(name) | Source::Example(name) => live.open_shipped(&name),
    }
}

#[derive(Serialize)]
pub struct Preview {
    name: String,
    cards: usize,
    faces: Vec<Face>,
}

impl Preview {
    pub fn of(live: &Live, game: &Game, most: usize, turn: usize) -> Result<Self> {
        let faces = live.gallery.sample(game, most, turn)?.iter().map(|face| Face::of(face)).collect();
        Ok(Self { name: game.name.clone(), cards: game.cards.len(), faces })
    }
}

pub fn cover(live: &Live, source: Source) -> Result<Preview> {
    let (mut game, _folder) = match source {
        Source::Path(path) => (Game::open(&Location::disk(path))?, None),
        Source::Shipped(name) => (Game::open(&Location::embedded("cards").join(&name))?, None),
        Source::Example(name) => new::preview(new::Start::Like(&name), &name).map(|it| (it.0, Some(it.1)))?,
    };
    // This writes the descriptions that the faces of a game with rules show.
    crate::rules::validate(&crate::games::RULESETS, &mut game);
    Preview::of(live, &game, 3, 0)
}
