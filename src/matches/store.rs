//! Any number of matches, each a record in a file of its own.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::Match;
use super::kept_cards::KeptCards;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::files::{Location, MB, Overwrite, write, write_error};
use crate::rules::record::{Verdict, check_text};
use crate::rules::view::{MoveReport, View};
use crate::rules::{Referee, Refusal, Ruleset, Setup};

pub const LARGEST_RECORD: u64 = MB;

pub enum MatchError {
    NoSuchMatch,
    /// The match has moved on since the asker saw it.
    OutOfDate,
    Refused(Refusal),
    Failed(Diagnostics),
}

impl From<Refusal> for MatchError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl<T: Into<Diagnostics>> From<T> for MatchError {
    fn from(faults: T) -> Self {
        Self::Failed(faults.into())
    }
}

type Result<T> = std::result::Result<T, MatchError>;

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// A line of the notation.
    Play(String),
    Undo,
    Redo,
    /// Leaves what is due to chance, such as a coin.
    Chance,
}

pub struct StoredMatch {
    pub id: String,
    pub game: Match,
    /// The id of its rematch, once one has begun.
    pub rematch: Option<String>,
}

impl StoredMatch {
    /// Another whenever those who follow it should look again.
    pub fn version(&self) -> Digest {
        let own = self.game.version();
        self.rematch.as_ref().map_or(own, |rematch| Digest::of(format!("{own}{rematch}").as_str()))
    }
}

/// By a match's id: the lines taken back, and the version that they can be played again from.
type Undone = HashMap<String, (Digest, Vec<String>)>;

pub struct MatchStore {
    folder: PathBuf,
    pub cards: KeptCards,
    /// Held while a match changes, since two phones may tap at once.
    undone: Mutex<Undone>,
}

impl MatchStore {
    pub fn new(folder: PathBuf, served: Vec<Location>) -> Self {
        Self { cards: KeptCards { folder: folder.join("cards"), served }, folder, undone: Mutex::default() }
    }

    /// `decks` has, for each seat, the name of one of the game's deck lists or nothing.
    pub fn start(&self, mut setup: Setup, cards: &Location, decks: &[Option<String>]) -> Result<StoredMatch> {
        setup.cards = self.cards.header_for(&setup.ruleset, cards)?;
        let header = setup.cards.as_ref().map(|path| format!("Cards: \"{path}\""));
        let referee = Referee::start(&setup, self.cards.source(header.as_deref()))?;
        let (players, mut text) = (&referee.replay.players, referee.text());
        for (seat, name) in players.seats().zip(decks).filter_map(|(seat, name)| Some((seat, name.as_ref()?))) {
            text += &format!("Deck {}: \"{}\"\n", players.written(seat), self.cards.deck_list(cards, name)?);
        }
        self.adopt(&text)
    }

    /// Carries on from the last record of a text.
    pub fn adopt(&self, text: &str) -> Result<StoredMatch> {
        let referee = self.resume(text)?;
        let id = format!("{}-{:012x}", plain_name(&referee.replay.ruleset), fastrand::u64(..1 << 48));
        self.save(&id, &referee)
    }

    /// Puts back a match whose file is gone. Unless the whole folder is, somebody deleted it, so that takes `insists`.
    pub fn restore(&self, id: &str, text: &str, insists: bool) -> Result<StoredMatch> {
        let undone = self.lock();
        if self.existing_file(id).is_ok() {
            return self.open_with(id, &undone);
        }
        if self.folder.exists() && !insists {
            return Err(MatchError::NoSuchMatch);
        }
        self.cards.keep_again(text);
        self.save(id, &self.resume(text)?)
    }

    /// All who ask get the same one.
    pub fn rematch(&self, id: &str) -> Result<StoredMatch> {
        let undone = self.lock();
        let StoredMatch { game, rematch, .. } = self.open_with(id, &undone)?;
        if let Some(rematch) = rematch {
            return self.open_with(&rematch, &undone);
        }
        self.save(&rematch_id(id, &game), &game.rematch(self.cards.source([&*game.referee.text()]))?.referee)
    }

    pub fn open(&self, id: &str) -> Result<StoredMatch> {
        self.open_with(id, &self.lock())
    }

    fn open_with(&self, id: &str, undone: &Undone) -> Result<StoredMatch> {
        let mut game = Match::from(self.resume(&self.record(id)?)?);
        if let Some((_, lines)) = undone.get(id).filter(|(version, _)| *version == game.version()) {
            game.undone.clone_from(lines);
        }
        Ok(self.stored(id, game))
    }

    /// As its file has it, even if it no longer replays.
    pub fn record(&self, id: &str) -> Result<String> {
        Ok(Location::disk(self.existing_file(id)?).read_text(LARGEST_RECORD)?)
    }

    /// Acts on the match if `seen` is its version. Gives it back, with any advice to the players.
    pub fn act(&self, id: &str, seen: Digest, action: &Action) -> Result<(StoredMatch, Option<String>)> {
        let mut undone = self.lock();
        let stored = self.open_with(id, &undone)?;
        let (is_current, mut game) = (stored.version() == seen, stored.game);
        if !is_current && !matches!(action, Action::Play(line) if game.is_simultaneous(line, seen)) {
            return Err(MatchError::OutOfDate);
        }
        let mut advice = None;
        match action {
            Action::Play(line) => drop(game.play(line)?),
            Action::Undo => drop(game.undo()),
            Action::Redo => drop(game.redo()),
            Action::Chance => {
                if let Some(picked) = game.referee.pick(&mut fastrand::Rng::new()) {
                    advice = game.play(&picked.line).map(|_| picked.advice)?;
                }
            }
        }
        let mut saved = self.save(id, &game.referee)?;
        undone.insert(id.to_owned(), (saved.game.version(), game.undone.clone()));
        saved.game.undone = game.undone;
        Ok((saved, advice))
    }

    pub fn remove(&self, id: &str) -> Result<()> {
        let (mut undone, file) = (self.lock(), self.existing_file(id)?);
        undone.remove(id);
        Ok(std::fs::remove_file(&file).map_err(|error| write_error(&file, &error))?)
    }

    /// When each match was last played, and its id, the newest first.
    pub fn list(&self) -> Vec<(SystemTime, String)> {
        let ids = Location::disk(&self.folder).list().into_iter().filter(|file| file.extension() == "txt");
        let time = |id: &str| self.existing_file(id).ok()?.metadata().ok()?.modified().ok();
        let mut dated: Vec<_> = ids.filter_map(|file| Some((time(&file.stem())?, file.stem()))).collect();
        dated.sort_by(|one, other| other.cmp(one));
        dated
    }

    /// How each of these matches stands, unless it no longer replays.
    pub fn views<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Vec<Option<View>> {
        let records: Vec<String> = ids.map(|id| self.record(id).unwrap_or_default()).collect();
        let mut source = self.cards.source(records.iter().map(String::as_str));
        let last = records.iter().map(|text| check_text("", text, &mut source, false).pop());
        last.map(|verdict| Some(verdict.filter(|verdict| verdict.finding.is_none())?.replay?.view())).collect()
    }

    pub fn check(&self, text: &str, explain: bool) -> Vec<Verdict<'static>> {
        check_text("record", text, &mut self.cards.source([text]), explain)
    }

    /// Each move so far, and what came of it.
    pub fn story(&self, game: &Match) -> Vec<MoveReport> {
        self.check(&game.referee.text(), true).pop().map(|verdict| verdict.story).unwrap_or_default()
    }

    fn resume(&self, text: &str) -> Result<Referee> {
        Ok(Referee::resume(text, self.cards.source([text]))?)
    }

    fn save(&self, id: &str, referee: &Referee) -> Result<StoredMatch> {
        let (file, text) = (self.file(id)?, self.cards.with_copy(referee)?);
        if text.len() as u64 > LARGEST_RECORD {
            return Err(Diagnostic::error("the record is over the limit of 1 MB").into());
        }
        let game = self.resume(&text)?.into();
        write(&file, text.as_bytes(), Overwrite::Ours)?;
        Ok(self.stored(id, game))
    }

    fn stored(&self, id: &str, game: Match) -> StoredMatch {
        let rematch =
            Some(rematch_id(id, &game)).filter(|next| game.referee.is_over() && self.existing_file(next).is_ok());
        StoredMatch { id: id.to_owned(), game, rematch }
    }

    fn lock(&self) -> MutexGuard<'_, Undone> {
        self.undone.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self, id: &str) -> Result<PathBuf> {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        is_plain.then(|| self.folder.join(format!("{id}.txt"))).ok_or(MatchError::NoSuchMatch)
    }

    fn existing_file(&self, id: &str) -> Result<PathBuf> {
        let is_a_file = |file: &PathBuf| file.symlink_metadata().is_ok_and(|file| file.is_file());
        Some(self.file(id)?).filter(is_a_file).ok_or(MatchError::NoSuchMatch)
    }
}

/// An id stands in addresses and in file names.
fn plain_name(ruleset: &Ruleset) -> String {
    ruleset.slug().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
}

/// It follows from the match's own, so that nothing need remember it.
fn rematch_id(id: &str, game: &Match) -> String {
    format!("{}-{:.12}", plain_name(&game.referee.replay.ruleset), Digest::of(id).to_string())
}
