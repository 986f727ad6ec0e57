//! The bot `search`: plays each choice out at random, on many guesses at the hidden cards, and takes the best.

use fastrand::Rng;

use super::game::{Game, Pick};
use super::guess::Outlook;
use crate::games::scripted::book::Sitting;
use crate::games::scripted::lua::Machine;
use crate::games::scripted::play::Table;
use crate::rules::{Seat, Seats};

/// Answers given in all, for one decision. It counts these and not time, so that a seed gives the same game anywhere.
const EFFORT: usize = 1_800;
/// After each, the worse half of the choices is dropped.
const STAGES: usize = 3;
const MOST_GUESSES_A_STAGE: usize = 25;
/// A longer game is judged by its scores so far.
const HORIZON: usize = 80;

struct Trial {
    pick: usize,
    total: f64,
    games: f64,
}

impl Trial {
    fn mean(&self) -> f64 {
        if self.games > 0.0 { self.total / self.games } else { f64::NEG_INFINITY }
    }
}

/// The place of the best among `picks`.
pub fn best(machine: &Machine, outlook: &Outlook, seat: Seat, picks: &[Pick], rng: &mut Rng) -> usize {
    let mut trials: Vec<Trial> = (0..picks.len()).map(|pick| Trial { pick, total: 0.0, games: 0.0 }).collect();
    rng.shuffle(&mut trials);
    let (mut effort, mut scratch) = (0, Vec::new());
    for stage in 1..=STAGES {
        for _ in 0..MOST_GUESSES_A_STAGE {
            if effort >= EFFORT * stage / STAGES {
                break;
            }
            // Every choice meets the same cards and the same luck.
            let (guess, seed) = (outlook.guess(rng), rng.u64(..));
            for trial in &mut trials {
                let mut game = guess.clone();
                effort += 1;
                if game.make(machine, seat, &picks[trial.pick], Some(seed)) == Ok(true) {
                    effort += play_out(machine, &mut game, &mut scratch, Rng::with_seed(!seed));
                    trial.total += worth(&machine.sitting, game.table(), seat);
                    trial.games += 1.0;
                }
            }
        }
        trials.sort_by(|one, other| other.mean().total_cmp(&one.mean()));
        trials.truncate(trials.len().div_ceil(2).max(2));
    }
    trials[0].pick
}

/// Gives the number of answers. A fault of the script's ends it: a guess may be a deal that cannot happen.
fn play_out(machine: &Machine, game: &mut Game, scratch: &mut Vec<Pick>, mut rng: Rng) -> usize {
    let mut step = || game.due().is_some_and(|seat| game.make_any(machine, seat, scratch, &mut rng) == Ok(true));
    (0..HORIZON).take_while(|_| step()).count()
}

/// The lead in the score, and a prize for winning that is of the scores' size.
fn worth(sitting: &Sitting, table: &Table, seat: Seat) -> f64 {
    let winners = table.winners.unwrap_or(sitting.everybody());
    let unfinished = if table.winners.is_none() && sitting.seats == 1 { 0.5 } else { 1.0 };
    let share = if winners.has(seat) { unfinished / winners.iter().count() as f64 } else { 0.0 };
    let Some((_, sign)) = sitting.score() else { return share };
    let scores = |seats: Seats| seats.iter().map(|seat| table.score(sitting, seat).unwrap_or(0.0));
    let others = scores(sitting.everybody().without(seat)).sum::<f64>() / (sitting.seats - 1).max(1) as f64;
    let largest = scores(sitting.everybody()).map(f64::abs).fold(1.0, f64::max);
    sign * (scores(Seats::only(seat)).sum::<f64>() - others) + share * largest / 4.0
}
