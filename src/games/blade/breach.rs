//! The ways to break a rule of Blade, in words.

use super::{Card, Deck, Position, SHARED_DECK};
use crate::diagnostic::counted;
use crate::rules::Seat;
use crate::rules::record::{Fault, Players};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    HandSize(usize),
    NotInBlade(Card),
    NoCopyLeft(Seat, Card),
    NotHeld(Seat, Card),
    FlippedAlready,
    FlipDue,
    PlayDue,
    OutOfTurn,
    MustRevive(Card),
    NothingToTake,
    LastBlastTakes,
    Over,
}

impl Breach {
    /// `position` is the one in which `seat` was refused.
    pub fn explain(self, seat: Seat, position: &Position, deck: &Deck, players: &Players) -> Fault<'static> {
        let (player, opponent) = (&players[seat], &players[seat.other()]);
        let (rule, message) = match self {
            Self::HandSize(size) => {
                let dealt = counted(position.sides[seat].hand_size.into(), "card");
                ("B1", format!("a hand is {dealt}, but {player}'s has {size}"))
            }
            Self::NotInBlade(card) => ("B1", format!("{card} is a card of Blade II, and is left out of Blade")),
            Self::NoCopyLeft(owner, card) => {
                let shared = position.rules.has(SHARED_DECK);
                let whose = if shared { "the shared".to_owned() } else { format!("{}'s", &players[owner]) };
                let copies = deck.copies[card];
                ("B1", format!("that is one \"{card}\" too many: {whose} deck holds {copies}, counting hands"))
            }
            Self::NotHeld(owner, card) => ("B1", format!("{}'s hand holds no {card} by now", &players[owner])),
            Self::FlippedAlready => ("B2", format!("{player} has flipped already, and {opponent} has not")),
            Self::FlipDue => ("B2", "nobody plays until both players have flipped a card".to_owned()),
            Self::PlayDue => ("B3", "cards are flipped only at the start and after a tie: a play is due".to_owned()),
            Self::OutOfTurn => ("B3", format!("the player with the lower total plays, and that is {opponent}")),
            Self::MustRevive(card) => ("B6", format!("under revive=at-once this 1 must bring back the {card}")),
            Self::NothingToTake => ("B8", format!("{opponent}'s hand is empty, so Blast takes nothing")),
            Self::LastBlastTakes => ("B11", "a Blast played as the last card loses, and takes nothing".to_owned()),
            Self::Over => ("B12", "the game is already over".to_owned()),
        };
        Fault::illegal(rule, message)
    }
}
