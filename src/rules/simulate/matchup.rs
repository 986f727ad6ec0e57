//! Who plays, with which cards and under which rules.

use std::fmt::Debug;

use fastrand::Rng;
use serde::Serialize;

use super::tally::Played;
use crate::diagnostic::Diagnostic;
use crate::rules::record::Players;
use crate::rules::{Rules, Seat, Title, blade, crusaders};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bot {
    /// Picks evenly among the legal moves.
    Random,
    /// Takes what looks best now.
    Greedy,
}

impl Bot {
    const ALL: [Self; 2] = [Self::Random, Self::Greedy];

    pub fn parse(typed: &str) -> Result<Self, Diagnostic> {
        let known = Self::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(typed.trim()));
        known.ok_or_else(|| {
            Diagnostic::error(format!("there is no bot \"{typed}\"")).suggest(typed, Self::ALL.map(Self::name))
        })
    }

    pub fn name(self) -> &'static str {
        if self == Self::Random { "random" } else { "greedy" }
    }
}

pub enum Decks {
    Blade(Box<blade::Deck>),
    Crusaders(Box<crusaders::Cards>, [crusaders::Deck; 2]),
}

/// Each pair is in the players' order, which is the seats' order in every other game.
pub struct Matchup {
    pub title: Title,
    pub rules: Rules,
    pub players: Players,
    pub bots: [Bot; 2],
    pub decks: Decks,
    pub deck_names: [String; 2],
}

/// The paths that a record's headers give.
pub struct Sources {
    pub cards: Option<String>,
    pub decks: [Option<String>; 2],
}

/// One game's terms, by seat.
pub(super) struct Seating<'a> {
    /// The player in each seat.
    pub players: [Seat; 2],
    pub bots: [Bot; 2],
    pub deal: u64,
    /// The bots' own, so that their choices leave the deal alone.
    pub rng: Rng,
    /// Where to add its record.
    pub record: Option<(&'a Sources, &'a mut String)>,
}

/// A card that a player may open with.
pub(super) struct Holding<'a> {
    /// Its bit in [`Played::held`].
    pub bit: usize,
    pub id: &'a str,
    pub name: &'a str,
}

impl Matchup {
    /// A game depends on nothing but the seed and its number, so any thread may play it.
    pub(super) fn play(
        &self,
        seed: u64,
        number: u64,
        record: Option<(&Sources, &mut String)>,
    ) -> Result<Played, Diagnostic> {
        let swapped = number % 2 == 1;
        let players = Seat::BOTH.map(|seat| if swapped { seat.other() } else { seat });
        let deal = scramble(scramble(seed).wrapping_add(number));
        let (bots, rng) = (players.map(|player| self.bots[player]), Rng::with_seed(scramble(deal)));
        let seating = Seating { players, bots, deal, rng, record };
        let played = match &self.decks {
            Decks::Blade(deck) => super::blade::play(self, deck, seating),
            Decks::Crusaders(cards, decks) => super::crusaders::play(self, cards, decks, seating),
        };
        played.map(|played| if swapped { played.swapped() } else { played })
    }

    pub(super) fn names(&self, seating: &Seating) -> Players {
        Players(seating.players.map(|player| self.players[player].clone()))
    }

    pub(super) fn has_one_deck(&self) -> bool {
        !matches!(&self.decks, Decks::Crusaders(_, [first, second]) if first != second)
    }

    pub(super) fn holdings(&self, player: Seat) -> Vec<Holding<'_>> {
        match &self.decks {
            Decks::Blade(deck) => super::blade::holdings(self.title, deck),
            Decks::Crusaders(cards, decks) => super::crusaders::holdings(cards, &decks[player]),
        }
    }
}

/// SplitMix64. Seeds that are close would give the generator streams that are alike.
fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The state machine refused what it had offered.
pub(super) fn refused(breach: impl Debug) -> Diagnostic {
    Diagnostic::error(format!("a bot's move was refused ({breach:?})"))
        .hint("this is a fault of Cardwright: please report it, with the game and the command")
}
