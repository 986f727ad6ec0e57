//! Crusaders. The numbers C1 to C21 are those of docs/crusaders.md.

mod abilities;
mod ability;
mod army;
mod breach;
mod cards;
mod choices;
mod deal;
mod deck;
mod description;
mod effect;
mod engine;
mod forecast;
mod greedy;
mod lineup;
mod moves;
mod notation;
mod piles;
mod position;
mod shorthand;
mod spoils;
mod stall;
mod writing;

use std::sync::Arc;

pub use cards::{CardId, Cards, Kind};
pub use deal::Deal;
pub use deck::Deck;
#[cfg(any(test, feature = "unstable"))]
pub use effect::Effect;
pub use moves::Move;
pub use position::Position;
#[cfg(test)]
pub use {army::Slot, moves::Hidden};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::game::Game;
use crate::game::card_names::CardNames;
use crate::game::deck_limits::DeckLimits;
use crate::rules::deck_check::{KeyCard, Pile};
use crate::rules::record::Fault;
use crate::rules::simulate::{Holding, Labels, Stint, refused};
use crate::rules::{AsScript, BareTable, Engine, HouseRules, RuleCards, Ruleset, Seat, Switch, Text};

const ALL_ATTACK: &Switch =
    &Switch::new(0, "attackers", ["front", "all"], "the whole lineup's attack hits the enemy front");
const OWN_WAR: &Switch = &Switch::new(1, "war", ["shared", "own"], "a player attacks only after their own Declaration");
const ONE_SPOIL: &Switch =
    &Switch::new(2, "spoils-per-turn", ["any", "1"], "one spoil a turn, the Declaration included");
const FEAR_KEEPS_DAMAGE: &Switch =
    &Switch::new(3, "fear", ["heals", "keeps-damage"], "a creature keeps its damage and stat changes in the hand");
const DECLARATION_APART: &Switch =
    &Switch::new(4, "declaration-counts", ["yes", "no"], "a deck needs two spoils besides the Declaration");
const DECLARATION_IN_HAND: &Switch =
    &Switch::new(5, "declaration", ["shuffled", "in-hand"], "the Declaration is one of the two opening spoils");

pub fn ruleset() -> Ruleset {
    let switches = [ALL_ATTACK, OWN_WAR, ONE_SPOIL, FEAR_KEEPS_DAMAGE, DECLARATION_APART, DECLARATION_IN_HAND];
    let fits = |game: &Game| {
        ["type", "attack"].iter().all(|heading| game.cards.iter().any(|card| game.column(card, heading).is_some()))
    };
    let [never_started, never_ended] = ["war never starts", "war never ends"].map(Text::from);
    Ruleset {
        summary: include_str!("brief.txt").into(),
        end_rule: "C12".into(),
        verbs: notation::VERBS.map(Text::from).into(),
        switches: switches.map(Switch::clone).into(),
        deck_size: Some(deck::DECK_SIZE as u32),
        bare_table: Some(BareTable { columns: "name, type, attack, defense", fits }),
        new_card: Some(cards::NEW_CARD),
        bots: vec!["greedy".into()],
        labels: Labels { never_started, never_ended, always_shows_stalls: true, ..Labels::default() },
        ..Ruleset::new("Crusaders", 2..=2, Cards::read)
    }
}

impl RuleCards for Cards {
    fn names(&self) -> &CardNames {
        &self.names
    }

    fn engine(self: Arc<Self>, rules: HouseRules, _: usize) -> Box<dyn Engine> {
        Box::new(engine::CrusadersEngine::new(rules, self))
    }

    fn simulate(&self, stint: Stint) -> Result<(), Diagnostic> {
        let matchup = stint.matchup;
        let decks = Seat::BOTH.map(|player| Deck::of(matchup.decks[player].iter().copied()));
        stint.play(|players, seed| {
            Deal::new(matchup.rules, self, Seat::BOTH.map(|seat| decks[players[seat]]), seed).map_err(refused)
        })
    }

    fn holdings(&self, deck: &[usize]) -> Vec<Holding<'_>> {
        let first_copies = deck.iter().enumerate().filter(|&(index, card)| !deck[..index].contains(card));
        let cards = first_copies.map(|(index, &card)| (index, &self[CardId(card as u32)]));
        cards
            .map(|(index, card)| Holding { index, id: card.id.as_ref().unwrap_or(&card.name), name: &card.name })
            .collect()
    }

    fn deck_faults(&self, list: &[(usize, u32)], rules: HouseRules) -> Vec<Fault<'static>> {
        Deck::new(list, self, rules).err().unwrap_or_default()
    }

    fn deck_limits(&self) -> DeckLimits {
        deck::limits(self)
    }

    fn key_card(&self, list: &[(usize, u32)], rules: HouseRules) -> Option<KeyCard> {
        Some(KeyCard { name: "Declaration", chance: deck::declaration_chance(list, self, rules) })
    }

    fn join_piles(&self, piles: Vec<Pile>, game: &Game) -> Vec<Pile> {
        piles::join(piles, game, |card| self[CardId(card as u32)].face.kind == Kind::Creature)
    }

    fn complete(&self, game: &mut Game) -> Diagnostics {
        description::describe_spoils(game, self)
    }

    fn as_script(&self) -> Option<AsScript> {
        Some(AsScript {
            file: "crusaders.lua",
            text: include_str!("../../../templates/games/crusaders.lua"),
            turn_rule: "C8",
            sets: 1,
            headings: &["type", "attack", "defense", "abilities", "effect"],
            rows: self.cards.iter().map(cards::script_cells).collect(),
        })
    }

    fn unplayable(&self, game: &Game, card: usize) -> Option<Diagnostic> {
        let (row, card) = (&game.cards[card], &self[CardId(card as u32)]);
        (card.face.kind == Kind::Spoil && card.effect.is_none()).then(|| {
            Diagnostic::warning("this spoil has no effect, so it does nothing in these games")
                .at(game.place(row, game.column(row, "effect")))
                .card(&row.id)
                .hint("write its steps in the effect column, such as \"draw 1 spoil\", or \"nothing\"")
        })
    }
}
