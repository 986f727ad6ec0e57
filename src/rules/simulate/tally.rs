//! What is kept of each game, and the counts over many.

use crate::rules::{Outcome, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Over(Outcome),
    NeverStarted,
    NeverEnded,
}

pub struct Played {
    pub ending: Ending,
    pub first_mover: Option<Seat>,
    pub turns: u32,
    /// A bit for each different card of the opening hand.
    pub held: [u32; 2],
}

impl Played {
    pub fn swapped(self) -> Self {
        let ending = match self.ending {
            Ending::Over(Outcome::Won(seat)) => Ending::Over(Outcome::Won(seat.other())),
            other => other,
        };
        Self { ending, first_mover: self.first_mover.map(Seat::other), held: [self.held[1], self.held[0]], ..self }
    }
}

#[derive(Clone, Default)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    pub first_mover_wins: u64,
    pub drawn: u64,
    pub never_started: u64,
    pub never_ended: u64,
    /// How many finished games took each number of turns.
    pub lengths: Vec<u64>,
    /// For each player and card, the games that opened with it, and the wins among those.
    pub held: [[(u64, u64); u32::BITS as usize]; 2],
}

impl Tally {
    pub fn add(&mut self, game: &Played) {
        self.games += 1;
        match game.ending {
            Ending::NeverStarted => self.never_started += 1,
            Ending::NeverEnded => self.never_ended += 1,
            Ending::Over(outcome) => self.add_finished(game, outcome),
        }
        for player in Seat::BOTH {
            let won = u64::from(game.ending == Ending::Over(Outcome::Won(player)));
            let mut bits = game.held[player];
            while let Some((games, wins)) = self.held[player].get_mut(bits.trailing_zeros() as usize) {
                *games += 1;
                *wins += won;
                bits &= bits - 1;
            }
        }
    }

    fn add_finished(&mut self, game: &Played, outcome: Outcome) {
        let turns = game.turns as usize;
        if self.lengths.len() <= turns {
            self.lengths.resize(turns + 1, 0);
        }
        self.lengths[turns] += 1;
        match outcome {
            Outcome::Drawn => self.drawn += 1,
            Outcome::Won(winner) => {
                self.wins[winner] += 1;
                self.first_mover_wins += u64::from(game.first_mover == Some(winner));
            }
        }
    }

    pub fn decided(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// The turns of all finished games.
    pub fn turns(&self) -> u64 {
        self.lengths.iter().zip(0..).map(|(games, turns)| games * turns).sum()
    }
}
