//! One simulated game.

use std::collections::BTreeSet;
use std::rc::Rc;

use fastrand::Rng;

use super::game::{Game, Pick};
use super::guess::Outlook;
use super::search;
use crate::diagnostic::Diagnostic;
use crate::games::scripted::checker::Checker;
use crate::games::scripted::lua::Machine;
use crate::games::scripted::notation::Notation;
use crate::games::scripted::play::{Answer, Handle, Position, Said, Stop, Table, Value};
use crate::games::scripted::script::{Action, Sight};
use crate::rules::record::{Players, Writer};
use crate::rules::simulate::{Ending, Played, Playout};
use crate::rules::{Engine, Seat};

/// A game that is still going after so many has stalled.
const MOST_ANSWERS: usize = 5_000;
const MOST_TOLD: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Player {
    Random,
    Search,
    Script(Action),
}

pub struct Deal {
    machine: Rc<Machine>,
    game: Game,
    /// By seat.
    players: Vec<Player>,
    rng: Rng,
    picks: Vec<Pick>,
    /// Of every whole move.
    said: Vec<Said>,
    /// How many of those the record has, and how many the onlooker has heard.
    written: usize,
    heard: usize,
    /// Works out what the moves imply, if a bot will guess.
    onlooker: Option<Checker>,
    gained: BTreeSet<(Seat, usize)>,
    is_stuck: bool,
}

impl Deal {
    pub fn new(
        machine: Rc<Machine>,
        players: Vec<Player>,
        decks: &[Option<&[usize]>],
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let (sitting, mut rng) = (&machine.sitting, Rng::with_seed(seed));
        let game = Game::set_up(&machine, Table::new(sitting, decks, Some(rng.fork())))?;
        let lists = || decks.iter().map(|deck| deck.map(<[usize]>::to_vec)).collect();
        let onlooker = players.contains(&Player::Search).then(|| Checker::new(sitting.clone(), lists()));
        let (picks, said, gained) = Default::default();
        let mut deal =
            Self { machine, game, players, rng, picks, said, written: 0, heard: 0, onlooker, gained, is_stuck: false };
        deal.take_note();
        Ok(deal)
    }

    /// After an answer that ended a move.
    fn take_note(&mut self) {
        if self.game.asked.is_none() {
            let run = &mut *self.machine.latest();
            self.said.append(&mut run.said);
            self.gained.extend(run.gained.drain(..));
        }
    }

    /// Tells whether the seat had anything to do.
    fn answer(&mut self, seat: Seat) -> Result<bool, Diagnostic> {
        let (machine, player) = (&self.machine.clone(), self.players[seat]);
        if player == Player::Random {
            return self.game.make_any(machine, seat, &mut self.picks, &mut self.rng);
        }
        let mut legal = Vec::new();
        self.game.picks(machine, seat, &mut self.picks)?;
        for pick in self.picks.drain(..) {
            legal.extend(self.game.clone().make(machine, seat, &pick, None)?.then_some(pick));
        }
        let chosen = match player {
            _ if legal.len() < 2 => 0,
            Player::Script(bot) => self.highest_rated(bot, seat, &legal)?,
            _ => search::best(machine, &self.outlook(seat), seat, &legal, &mut self.rng),
        };
        legal.get(chosen).map_or(Ok(false), |pick| self.game.make(machine, seat, pick, None))
    }

    fn outlook(&mut self, seat: Seat) -> Outlook {
        let (sitting, players) = (&self.machine.sitting, Players::usual(self.players.len()));
        if let Some(onlooker) = &mut self.onlooker {
            let lines = Notation { sitting, players: &players }.lines(&self.said[self.heard..]);
            let follows = lines.iter().all(|(seat, line)| onlooker.play(*seat, &line.text, &players, None).is_ok());
            self.onlooker.take_if(|onlooker| !follows || onlooker.possible_by_zone().is_none());
            self.heard = self.said.len();
        }
        // The onlooker has not heard the move that is under way.
        let possible =
            self.onlooker.as_ref().filter(|_| self.game.is_between_moves()).and_then(Checker::possible_by_zone);
        Outlook::new(&self.game, seat, possible)
    }

    fn highest_rated(&mut self, bot: Action, seat: Seat, legal: &[Pick]) -> Result<usize, Diagnostic> {
        let guess = Position::from(self.outlook(seat).guess(&mut self.rng).table().clone());
        let mut ratings = Vec::new();
        for Pick { verb, choice } in legal {
            let word = match (verb, &self.game.asked) {
                (Some(verb), _) => &self.machine.sitting.book.script.moves[*verb].verb,
                (None, asked) => asked.as_ref().map_or("", |(question, _)| question.word.text()),
            };
            let choice = match choice {
                Some(Answer::Card(card, _)) => Value::Card(Handle::row(*card)),
                Some(Answer::Value(value)) => value.clone(),
                _ => Value::Nil,
            };
            let rating = match self.machine.consult(&guess, bot, (seat, &choice, word)) {
                Err(Stop::Failed(fault)) => return Err(*fault),
                rating => rating.ok().and_then(|rating| rating.number()).unwrap_or(f64::NEG_INFINITY),
            };
            ratings.push((rating, self.rng.u32(..)));
        }
        let order = |&one: &usize, &other: &usize| {
            ratings[one].0.total_cmp(&ratings[other].0).then(ratings[one].1.cmp(&ratings[other].1))
        };
        Ok((0..legal.len()).max_by(order).unwrap_or(0))
    }

    /// Adds the position and the last moves to a fault of the script's.
    fn placed(&self, mut fault: Diagnostic, seat: Seat) -> Diagnostic {
        let (sitting, table) = (&self.machine.sitting, self.game.table());
        let players = Players(Seat::all(sitting.seats).map(|seat| format!("Seat {}", seat.index() + 1)).collect());
        let notation = Notation { sitting, players: &players };
        let zones = table.zones.iter().enumerate().skip(1).filter(|(_, pieces)| !pieces.is_empty());
        let zones = zones.map(|(zone, pieces)| {
            let label = |&piece: &usize| &*sitting.book.rows[table.pieces[piece].card].label;
            let top: Vec<_> = pieces.iter().rev().take(3 * MOST_TOLD).map(label).collect();
            format!("{} ({}, from the top): {}", notation.value(&Value::Zone(zone)), pieces.len(), top.join(", "))
        });
        let counters = sitting.counters.iter().zip(&table.counters).enumerate().map(|(counter, (spot, value))| {
            format!("{} {}", notation.owned(spot.owner, &sitting.counter(counter).name), notation.value(value))
        });
        let lines = notation.lines(&self.said);
        let last = lines[lines.len().saturating_sub(MOST_TOLD)..].iter();
        let last = last.map(|(seat, line)| format!("played: {}", players.line(*seat, &line.text)));
        let told = zones.chain([counters.collect::<Vec<_>>().join(", ")]).chain(last).filter(|line| !line.is_empty());
        fault.hint = Some(format!(
            "{}{} was to make move {}{}",
            fault.hint.map_or(String::new(), |hint| hint + "\n  "),
            players[seat],
            self.played().turns + 1,
            told.map(|line| format!("\n    {line}")).collect::<String>()
        ));
        fault
    }
}

/// Its bots decide an answer at a time, so it asks them itself, and the simulator's loop only keeps it going.
impl Playout for Deal {
    type Move = ();
    const MOST_MOVES: usize = MOST_ANSWERS;

    fn held(&self, seat: Seat) -> impl Iterator<Item = usize> {
        let (sitting, table) = (&self.machine.sitting, self.game.table());
        let is_hand = |zone: usize| sitting.sight(zone) == Sight::Hand && sitting.zones[zone].owner == Some(seat);
        let held = table.pieces.iter().filter(|piece| is_hand(piece.zone));
        held.map(|piece| piece.card).collect::<BTreeSet<_>>().into_iter()
    }

    fn gained(&self) -> Vec<(Seat, usize)> {
        self.gained.iter().copied().collect()
    }

    fn score(&self, seat: Seat) -> Option<f64> {
        self.game.table().score(&self.machine.sitting, seat)
    }

    fn due(&self) -> Option<Seat> {
        self.game.due().filter(|_| !self.is_stuck).or((self.written < self.said.len()).then_some(Seat::FIRST))
    }

    fn choices(&mut self, _: Seat, moves: &mut Vec<()>) {
        moves.push(());
    }

    fn play(&mut self, _: Seat, (): &(), record: Option<&mut Writer>) -> Result<(), Diagnostic> {
        if let Some(seat) = self.game.due() {
            self.is_stuck = !self.answer(seat).map_err(|fault| self.placed(fault, seat))?;
            if !self.is_stuck {
                self.take_note();
            }
        }
        if let Some(record) = record {
            let lines =
                Notation { sitting: &self.machine.sitting, players: &record.players }.lines(&self.said[self.written..]);
            lines.into_iter().for_each(|(seat, line)| record.play(seat, line.text));
        }
        self.written = self.said.len();
        Ok(())
    }

    fn played(&self) -> Played {
        let movers = || self.said.iter().filter(|said| matches!(said.answer, Answer::Move(..))).map(|said| said.seat);
        let stalled = if self.is_stuck { Ending::NeverStarted } else { Ending::NeverEnded };
        let ending = self.game.position.table.winners.map_or(stalled, |winners| Ending::Over(winners.outcome()));
        Played { ending, first_mover: movers().next(), turns: movers().count() as u32 }
    }
}
