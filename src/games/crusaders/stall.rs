//! Counts the turns of a game between bots, and tells when it is going nowhere.

use super::position::Event;
use super::{Move, Position};

/// A game has stalled after this many turns without progress, or after [`MOST_TURNS`] in all.
const MOST_IDLE_TURNS: u32 = 50;
const MOST_TURNS: u32 = 1000;

#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub turns: u32,
    idle_turns: u32,
    cards_shown: usize,
    /// The most damage that each lineup has borne since a card was last shown or discarded.
    worst_damage: [i64; 2],
}

impl Clock {
    pub fn has_run_out(&self) -> bool {
        self.idle_turns >= MOST_IDLE_TURNS || self.turns >= MOST_TURNS
    }

    /// Progress is a new card, a discarded one, or damage that healing has not kept up with.
    pub fn note(&mut self, position: &Position, played: &Move, events: &[Event]) {
        let armies = &position.armies;
        let cards_shown = armies.iter().map(|army| army.pieces.len()).sum();
        if cards_shown > self.cards_shown || events.iter().any(|event| matches!(event, Event::Fell(..))) {
            *self = Self { turns: self.turns, cards_shown, ..Self::default() };
        }
        if !matches!(played, Move::End) && position.outcome().is_none() {
            return;
        }
        self.turns += 1;
        self.idle_turns += 1;
        for (army, worst) in armies.iter().zip(&mut self.worst_damage) {
            let damage = army.lineup.iter().map(|unit| army.damage(unit)).sum();
            if damage > *worst {
                (*worst, self.idle_turns) = (damage, 0);
            }
        }
    }
}
