//! The referee's desk: any number of games in progress, each an ordinary record in a file of its own.
//!
//! Its shelf is sealed, so no record can name a file other than the cards that are being served.

mod barred;
mod card_sets;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::live::Live;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::files::{Location, MB, write_atomically, write_error};
use crate::rules::record::{Verdict, check_text};
use crate::rules::view::Told;
use crate::rules::{Picked, Referee, Refusal, Setup, Title};
pub use card_sets::CardSet;

pub const LARGEST_RECORD: u64 = MB;
const MOST_LISTED: usize = 50;

pub enum Trouble {
    NoSuchGame,
    /// The game has moved on since the asker saw it.
    OutOfDate,
    Refused(Refusal),
    Failed(Diagnostics),
}

impl From<Refusal> for Trouble {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Diagnostic> for Trouble {
    fn from(fault: Diagnostic) -> Self {
        Self::Failed(fault.into())
    }
}

impl From<Diagnostics> for Trouble {
    fn from(faults: Diagnostics) -> Self {
        Self::Failed(faults)
    }
}

type Outcome<T> = Result<T, Trouble>;

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// A line of the notation.
    Play(String),
    Undo,
    /// Toss the coin, or pick Blast's victim.
    Chance,
}

pub struct Match {
    pub id: String,
    pub referee: Referee,
}

impl Match {
    /// Another after every move.
    pub fn version(&self) -> Digest {
        Digest::of(self.referee.text().as_str())
    }
}

pub struct Desk {
    live: Arc<Live>,
    folder: PathBuf,
    /// Two phones may tap at once.
    turn: Mutex<()>,
}

impl Desk {
    pub fn new(live: Arc<Live>) -> Self {
        Self { folder: live.out.join("records"), live, turn: Mutex::default() }
    }

    /// `cards` is the name of a [`CardSet`]; without one, the title's first is used.
    pub fn start(&self, title: Title, players: [String; 2], rules: String, cards: Option<&str>) -> Outcome<Match> {
        let sets = self.card_sets(title)?;
        let set = sets.iter().find(|set| cards.is_none_or(|name| set.name == name)).ok_or(Trouble::NoSuchGame)?;
        let setup = Setup { title, players, rules, cards: set.header()?, decks: [None, None] };
        self.add(Referee::start(&setup, self.shelf())?)
    }

    /// Carries on from the last record of a text.
    pub fn adopt(&self, text: &str) -> Outcome<Match> {
        self.add(Referee::resume(text, self.shelf())?)
    }

    fn add(&self, referee: Referee) -> Outcome<Match> {
        let title = referee.terms().0.name().to_lowercase().replace(' ', "-");
        let added = Match { id: format!("{title}-{:012x}", fastrand::u64(..1 << 48)), referee };
        self.save(&added).map(|()| added)
    }

    pub fn open(&self, id: &str) -> Outcome<Match> {
        Ok(Match { id: id.to_owned(), referee: Referee::resume(&self.record(id)?, self.shelf())? })
    }

    /// As its file has it, even if the cards have since changed under it.
    pub fn record(&self, id: &str) -> Outcome<String> {
        Ok(Location::disk(self.existing_file(id)?).read_text(LARGEST_RECORD)?)
    }

    /// Acts on the game if `seen` is its version. Gives it back, with any advice to the players.
    pub fn act(&self, id: &str, seen: Digest, action: &Action) -> Outcome<(Match, Option<String>)> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let mut game = self.open(id)?;
        if game.version() != seen {
            return Err(Trouble::OutOfDate);
        }
        let advice = match action {
            Action::Play(line) => game.referee.play(line).map(|_| None)?,
            Action::Undo => game.referee.undo().and(None),
            Action::Chance => match game.referee.pick(&mut fastrand::Rng::new()) {
                Some(Picked::Line(line)) => game.referee.play(&line).map(|_| None)?,
                Some(Picked::Advice(advice)) => Some(advice),
                None => None,
            },
        };
        self.save(&game).map(|()| (game, advice))
    }

    pub fn remove(&self, id: &str) -> Outcome<()> {
        let file = self.existing_file(id)?;
        Ok(std::fs::remove_file(&file).map_err(|error| write_error(&file, &error))?)
    }

    /// The games last played, the newest first: each one's id and time, and the game unless it no longer replays.
    pub fn recent(&self) -> Vec<(String, SystemTime, Option<Match>)> {
        let dated = Location::disk(&self.folder).list().into_iter().filter(|file| file.extension() == "txt");
        let dated = dated.filter_map(|file| {
            Some((self.existing_file(&file.stem()).ok()?.metadata().ok()?.modified().ok()?, file.stem()))
        });
        let mut dated: Vec<_> = dated.collect();
        dated.sort();
        dated.into_iter().rev().take(MOST_LISTED).map(|(time, id)| (id.clone(), time, self.open(&id).ok())).collect()
    }

    pub fn check(&self, text: &str) -> Vec<Verdict<'static>> {
        check_text("record", text, &mut self.shelf(), false)
    }

    /// Each move so far, and what came of it.
    pub fn story(&self, game: &Match) -> Vec<Told> {
        let verdict = check_text("", &game.referee.text(), &mut self.shelf(), true).pop();
        verdict.map(|verdict| verdict.story).unwrap_or_default()
    }

    /// The cards that a game is played with.
    pub fn cards(&self, game: &Match) -> Outcome<CardSet> {
        let (title, path) = (game.referee.terms().0, game.referee.cards());
        let mut sets = self.card_sets(title)?;
        // A record may be of one title and name the cards of another.
        let named = sets.iter().position(|set| set.is_named_by(path.as_deref()));
        sets.truncate(named.map_or(sets.len(), |index| index + 1));
        sets.pop().ok_or(Trouble::NoSuchGame)
    }

    fn save(&self, game: &Match) -> Outcome<()> {
        let text = game.referee.text();
        if text.len() as u64 > LARGEST_RECORD {
            return Err(Diagnostic::error("the record is over the limit of 1 MB").into());
        }
        Ok(write_atomically(&self.file(&game.id), text.as_bytes())?)
    }

    fn file(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.txt"))
    }

    fn existing_file(&self, id: &str) -> Outcome<PathBuf> {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let is_a_file = |file: &PathBuf| file.symlink_metadata().is_ok_and(|file| file.is_file());
        is_plain.then(|| self.file(id)).filter(is_a_file).ok_or(Trouble::NoSuchGame)
    }
}
