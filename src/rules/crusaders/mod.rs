//! Crusaders. The numbers C1 to C21 are those of docs/crusaders.md.

mod abilities;
mod ability;
mod army;
mod breach;
mod cards;
mod choices;
mod deal;
mod deck;
pub mod description;
mod effect;
mod moves;
mod notation;
mod position;
mod sheet;
mod shorthand;
mod spoils;
mod writing;

pub use cards::{CardId, Cards, Kind};
pub use deal::Deal;
pub use deck::{Deck, declaration_chance};
pub use moves::Move;
pub use notation::VERBS;
pub use position::Position;
pub use sheet::CrusadersSheet;
#[cfg(test)]
pub use {army::Slot, effect::Effect, moves::Hidden};

use super::switches::Switch;

const ALL_ATTACK: Switch = Switch {
    name: "attackers",
    values: ["front", "all"],
    meaning: "the whole lineup's attack hits the enemy front",
    bit: 0,
};
const OWN_WAR: Switch = Switch {
    name: "war",
    values: ["shared", "own"],
    meaning: "a player attacks only after their own Declaration",
    bit: 1,
};
const ONE_SPOIL: Switch = Switch {
    name: "spoils-per-turn",
    values: ["any", "1"],
    meaning: "one spoil a turn, the Declaration included",
    bit: 2,
};
const FEAR_KEEPS_DAMAGE: Switch = Switch {
    name: "fear",
    values: ["heals", "keeps-damage"],
    meaning: "a creature keeps its damage and stat changes in the hand",
    bit: 3,
};
const DECLARATION_APART: Switch = Switch {
    name: "declaration-counts",
    values: ["yes", "no"],
    meaning: "a deck needs two spoils besides the Declaration",
    bit: 4,
};
const DECLARATION_IN_HAND: Switch = Switch {
    name: "declaration",
    values: ["shuffled", "in-hand"],
    meaning: "the Declaration is one of the two opening spoils",
    bit: 5,
};

pub const SWITCHES: [Switch; 6] =
    [ALL_ATTACK, OWN_WAR, ONE_SPOIL, FEAR_KEEPS_DAMAGE, DECLARATION_APART, DECLARATION_IN_HAND];
