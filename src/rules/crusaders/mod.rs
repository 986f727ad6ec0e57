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

pub use ability::Ability;
pub use army::{Army, FEROCITY_BONUS, FEROCITY_WOUND, Slot};
pub use cards::{CardId, Cards, Kind};
pub use deal::Deal;
pub use deck::{DECK_SIZE, Deck, declaration_chance};
#[cfg(any(test, feature = "unstable"))]
pub use effect::Effect;
pub use effect::{Pile, Step};
#[cfg(test)]
pub use moves::Hidden;
pub use moves::Move;
pub use notation::VERBS;
pub use position::{Event, Position};
pub use sheet::CrusadersSheet;

use super::switches::Switch;

pub const ALL_ATTACK: Switch =
    Switch::new(0, "attackers", ["front", "all"], "the whole lineup's attack hits the enemy front");
const OWN_WAR: Switch = Switch::new(1, "war", ["shared", "own"], "a player attacks only after their own Declaration");
const ONE_SPOIL: Switch = Switch::new(2, "spoils-per-turn", ["any", "1"], "one spoil a turn, the Declaration included");
const FEAR_KEEPS_DAMAGE: Switch =
    Switch::new(3, "fear", ["heals", "keeps-damage"], "a creature keeps its damage and stat changes in the hand");
const DECLARATION_APART: Switch =
    Switch::new(4, "declaration-counts", ["yes", "no"], "a deck needs two spoils besides the Declaration");
const DECLARATION_IN_HAND: Switch =
    Switch::new(5, "declaration", ["shuffled", "in-hand"], "the Declaration is one of the two opening spoils");

pub const SWITCHES: [Switch; 6] =
    [ALL_ATTACK, OWN_WAR, ONE_SPOIL, FEAR_KEEPS_DAMAGE, DECLARATION_APART, DECLARATION_IN_HAND];
