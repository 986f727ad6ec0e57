//! One match: its moves, and those that were taken back.

use crate::digest::Digest;
use crate::rules::record::header::{Key, header_value, last_record};
use crate::rules::record::{Players, Replay};
use crate::rules::{CardSource, Played, Referee, Refusal, Setup};

#[derive(Clone)]
pub struct Match {
    pub referee: Referee,
    /// The lines taken back since the last move, the latest last.
    pub undone: Vec<String>,
}

impl From<Referee> for Match {
    fn from(referee: Referee) -> Self {
        Self { referee, undone: Vec::new() }
    }
}

impl Match {
    /// Another after every move.
    pub fn version(&self) -> Digest {
        Digest::of(self.referee.text().as_str())
    }

    pub fn play(&mut self, line: &str) -> Result<Played, Refusal> {
        self.referee.play(line).inspect(|_| self.undone.clear())
    }

    /// Gives the line that was taken back.
    pub fn undo(&mut self) -> Option<String> {
        self.referee.undo().inspect(|line| self.undone.push(line.clone()))
    }

    pub fn redo(&mut self) -> Option<Played> {
        self.undone.pop().and_then(|line| self.referee.play(&line).ok())
    }

    /// Whether a line that was meant for the version `seen` still stands: it was then nobody's turn, as when all flip
    /// at once, and only other players have moved since.
    pub fn is_simultaneous(&self, line: &str, seen: Digest) -> bool {
        let players = self.players();
        let seat_of = |line: &str| players.split(line).map(|(seat, _)| seat);
        let (Some(own), mut earlier) = (seat_of(line), self.clone()) else { return false };
        for _ in &players.0 {
            if earlier.undo().and_then(|other| seat_of(&other)).is_none_or(|seat| seat == own) {
                return false;
            }
            if earlier.version() == seen {
                return earlier.referee.replay.view().to_move.is_none() && earlier.allows(line) && self.allows(line);
            }
        }
        false
    }

    /// A line for each player.
    pub fn concessions(&self) -> Vec<String> {
        self.players().seats().map(|seat| self.players().line(seat, "concedes")).collect()
    }

    pub fn can_draw(&self) -> bool {
        !self.referee.is_over() && self.allows("Result: draw")
    }

    pub fn can_undo(&self) -> bool {
        self.referee.clone().undo().is_some()
    }

    /// Whether something is due that may be left to chance.
    pub fn has_chance(&self) -> bool {
        self.referee.pick(&mut fastrand::Rng::new()).is_some()
    }

    /// A new match with the same players, house rules, cards and deck lists.
    pub(super) fn rematch(&self, source: CardSource) -> Result<Self, Refusal> {
        let (Replay { ruleset, players, rules, .. }, cards) = (&self.referee.replay, self.referee.cards());
        let (ruleset, players, rules) = (ruleset.clone(), players.0.clone(), rules.written(ruleset));
        let setup = Setup { ruleset, players, rules, cards, decks: Vec::new() };
        let (mut next, text) = (Referee::start(&setup, source)?, self.referee.text());
        for deck in last_record(&text).into_iter().filter(|line| header_value(line, Key::Deck).is_some()) {
            next.play(deck)?;
        }
        Ok(next.into())
    }

    fn allows(&self, line: &str) -> bool {
        self.referee.clone().play(line).is_ok()
    }

    fn players(&self) -> &Players {
        &self.referee.replay.players
    }
}
