//! A game whose every card is known, an answer at a time.

use fastrand::Rng;

use crate::diagnostic::Diagnostic;
use crate::games::scripted::lua::Machine;
use crate::games::scripted::play::{Answer, Asks, Given, Position, Question, Stop, Table};
use crate::games::scripted::script::Offer;
use crate::rules::Seat;

/// In looking for a way to finish a move. Past it, there is taken to be one.
const MOST_RUNS: usize = 2_000;
const DEEPEST: usize = 50;

/// What a bot decides at once: a move with its first choice, or a later choice.
#[derive(Clone)]
pub struct Pick {
    pub verb: Option<usize>,
    pub choice: Option<Answer>,
}

#[derive(Clone)]
pub struct Game {
    pub position: Position,
    /// In the middle of a move: what is asked, and the table as it has become.
    pub asked: Option<(Box<Question>, Table)>,
}

type Result<T> = std::result::Result<T, Diagnostic>;

impl Game {
    pub fn set_up(machine: &Machine, table: Table) -> Result<Self> {
        let mut game = Self { position: table.into(), asked: None };
        match game.advance(machine)? {
            true => Ok(game),
            false => Err(Diagnostic::error("the script refuses its own set-up")),
        }
    }

    pub fn table(&self) -> &Table {
        self.asked.as_ref().map_or(&self.position.table, |(_, table)| table)
    }

    /// `None` after the end.
    pub fn due(&self) -> Option<Seat> {
        let table = &self.position.table;
        let seats = self.asked.as_ref().map_or(table.turn, |(question, _)| question.seats);
        seats.iter().next().filter(|_| table.winners.is_none())
    }

    pub fn is_between_moves(&self) -> bool {
        self.asked.as_ref().is_none_or(|(question, _)| question.asks == Asks::Move)
    }

    /// All that the seat might try. The rules may refuse some.
    pub fn picks(&mut self, machine: &Machine, seat: Seat, picks: &mut Vec<Pick>) -> Result<()> {
        picks.clear();
        if let Some((question, _)) = self.asked.as_ref().filter(|_| !self.is_between_moves()) {
            picks.extend(question.options.iter().map(|choice| Pick { verb: None, choice: Some(choice.clone()) }));
            return Ok(());
        }
        for (verb, declared) in machine.sitting.book.script.moves.iter().enumerate() {
            if matches!(declared.offer, Offer::Nothing) {
                picks.push(Pick { verb: Some(verb), choice: None });
                continue;
            }
            self.position.answers.push(Answer::Move(seat, verb).into());
            let stop = machine.run(&self.position, false);
            self.position.answers.pop();
            match stop {
                Stop::Asked(question) => {
                    picks.extend(
                        question.options.into_iter().map(|choice| Pick { verb: Some(verb), choice: Some(choice) }),
                    );
                }
                Stop::Failed(fault) => return Err(*fault),
                _ => {}
            }
        }
        Ok(())
    }

    /// Tells whether the rules allow it. If not, nothing changes. With a `seed`, chance begins again from here.
    pub fn make(&mut self, machine: &Machine, seat: Seat, pick: &Pick, seed: Option<u64>) -> Result<bool> {
        let before = self.position.answers.len();
        let answers = pick.verb.map(|verb| Answer::Move(seat, verb)).into_iter().chain(pick.choice.clone());
        self.position.answers.extend(answers.map(|answer| Given { seed, ..answer.into() }));
        let is_made = self.advance(machine)?;
        if !is_made {
            self.position.answers.truncate(before);
        }
        Ok(is_made)
    }

    /// Tells whether the seat had anything to do.
    pub fn make_any(&mut self, machine: &Machine, seat: Seat, picks: &mut Vec<Pick>, rng: &mut Rng) -> Result<bool> {
        self.picks(machine, seat, picks)?;
        while !picks.is_empty() {
            if self.make(machine, seat, &picks.swap_remove(rng.u32(..picks.len() as u32) as usize), None)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn advance(&mut self, machine: &Machine) -> Result<bool> {
        match machine.run(&self.position, false) {
            Stop::Done => {
                std::mem::swap(&mut self.position.table, &mut machine.latest().table);
                self.position.answers.clear();
                self.asked = None;
            }
            Stop::Asked(question) => {
                let now = machine.latest().table.clone();
                if !can_finish(machine, &mut self.position, &question, (&mut 0, 0)) {
                    return Ok(false);
                }
                self.asked = Some((question, now));
            }
            Stop::Failed(fault) => return Err(*fault),
            Stop::Refused(_) | Stop::Impossible(_) | Stop::Undecided => return Ok(false),
        }
        Ok(true)
    }
}

/// Whether the seat that is asked has choices that the script does not go on to refuse.
fn can_finish(
    machine: &Machine,
    position: &mut Position,
    question: &Question,
    (runs, depth): (&mut usize, usize),
) -> bool {
    if question.asks == Asks::Move {
        return true;
    }
    // Declining comes last among the options, and is the shortest way out.
    for option in question.options.iter().rev() {
        *runs += 1;
        if *runs > MOST_RUNS || depth > DEEPEST {
            return true;
        }
        position.answers.push(option.clone().into());
        let is_way_out = match machine.run(position, false) {
            Stop::Asked(next) if next.seats == question.seats => {
                can_finish(machine, position, &next, (runs, depth + 1))
            }
            Stop::Refused(_) => false,
            _ => true,
        };
        position.answers.pop();
        if is_way_out {
            return true;
        }
    }
    false
}
