//! Blade and Blade II. The numbers B1 to B12 are those of docs/blade.md.

mod breach;
mod card;
mod deal;
mod engine;
mod field;
mod greedy;
mod notation;
mod position;

use std::sync::Arc;

pub use card::{Card, Deck, Edition};
pub use deal::Deal;
pub use position::{Move, Position};

use crate::diagnostic::Diagnostic;
use crate::game::card_names::CardNames;
use crate::game::deck_limits::{Bounds, DeckLimits, Group};
use crate::rules::record::Fault;
use crate::rules::simulate::{Holding, Labels, Stint};
use crate::rules::{AsScript, BareTable, Engine, HouseRules, Preset, RuleCards, Ruleset, Switch, Text};

const MIRROR_FIELD: &Switch = &Switch::new(0, "mirror", ["last-card", "field"], "Mirror exchanges whole fields");
const REVIVE_AT_ONCE: &Switch = &Switch::new(
    1,
    "revive",
    ["any-time", "at-once"],
    "a 1 revives only before another card lands on the field, and then it must",
);
const LAST_REPLY: &Switch =
    &Switch::new(2, "out-of-cards", ["ends", "reply"], "a player may answer the opponent's last card");
const SHARED_DECK: &Switch = &Switch::new(3, "decks", ["each", "shared"], "the players halve one deck");
const ANY_COUNTS: &Switch =
    &Switch::new(4, "counts", ["listed", "any"], "copies are not limited, and decks never run out");

pub fn ruleset(edition: Edition) -> Ruleset {
    let usual = HouseRules::USUAL;
    let video_game = usual.toggled(MIRROR_FIELD).toggled(REVIVE_AT_ONCE).toggled(LAST_REPLY).toggled(SHARED_DECK);
    let is_second = edition == Edition::Second;
    Ruleset {
        id: "blade".into(),
        aliases: if is_second { vec!["blade2".into(), "bladeⅱ".into()] } else { Vec::new() },
        summary: include_str!("brief.txt").into(),
        end_rule: "B12".into(),
        verbs: notation::VERBS.map(Text::from).into(),
        bare_moves: Card::all().map(|card| card.name().into()).collect(),
        switches: [MIRROR_FIELD, REVIVE_AT_ONCE, LAST_REPLY, SHARED_DECK, ANY_COUNTS].map(Switch::clone).into(),
        presets: vec![
            Preset { name: "tabletop".into(), rules: usual },
            Preset { name: "video-game".into(), rules: video_game },
        ],
        bare_table: Some(BareTable { columns: "name, copies", fits: |game| Deck::read(game, Edition::First).is_ok() }),
        allows_other_cards: true,
        // Blade II's own cards are the last of the table that it shares with Blade.
        cover: if is_second { |cards| cards.saturating_sub(1) } else { |cards| cards * 2 / 3 },
        bots: vec!["greedy".into()],
        labels: Labels {
            turns: "Cards played in a game".into(),
            never_ended: "ties never end".into(),
            ..Labels::default()
        },
        ..Ruleset::new(edition.name(), 2..=2, move |game| Deck::read(game, edition))
    }
}

impl RuleCards for Deck {
    fn names(&self) -> &CardNames {
        &self.names
    }

    fn engine(self: Arc<Self>, rules: HouseRules, _: usize) -> Box<dyn Engine> {
        Box::new(engine::BladeEngine::new(rules, self))
    }

    fn simulate(&self, stint: Stint) -> Result<(), Diagnostic> {
        let (rules, name) = (stint.matchup.rules, self.edition.name());
        let too_small = || Diagnostic::error(format!("the deck is too small to deal a game of {name}"));
        stint.play(|_, seed| Deal::new(rules, self, seed).ok_or_else(|| too_small().hint("give its cards more copies")))
    }

    fn holdings(&self, _: &[usize]) -> Vec<Holding<'_>> {
        let dealt = Card::all().enumerate().filter(|&(_, card)| self.copies[card] > 0);
        dealt
            .map(|(index, card)| Holding { index, id: self.id(card).unwrap_or(card.name()), name: card.name() })
            .collect()
    }

    /// One script plays both editions, and its house rule `edition` says which.
    fn as_script(&self) -> Option<AsScript> {
        Some(AsScript {
            file: "blade.lua",
            text: include_str!("../../../templates/games/blade.lua"),
            turn_rule: "B3",
            sets: 2,
            headings: &["name"],
            rows: self.rows.iter().map(|card| vec![card.to_string()]).collect(),
        })
    }

    fn deck_limits(&self) -> DeckLimits {
        let rows =
            |card| (0..self.rows.len()).filter(move |&row| self.rows[row] == card && !self.names.id(row).is_empty());
        let groups = Card::all().map(|card| Group {
            label: card.to_string(),
            cards: rows(card).collect(),
            bounds: Bounds::at_most(self.copies[card]),
        });
        DeckLimits {
            copies: self.rows.iter().map(|&card| Some(self.copies[card])).collect(),
            namesakes: groups.filter(|group| group.cards.len() > 1).collect(),
            ..DeckLimits::default()
        }
    }

    /// B1: no more copies of a card than exist.
    fn deck_faults(&self, list: &[(usize, u32)], rules: HouseRules) -> Vec<Fault<'static>> {
        let fault = |card: Card| {
            let listed: u32 = list.iter().filter(|(row, _)| self.rows[*row] == card).map(|(_, copies)| copies).sum();
            if listed > 0 && !card.is_in(self.edition) {
                return Some(format!("{card} is a card of Blade II, and is left out of Blade"));
            }
            let too_many = listed > self.copies[card] && !rules.has(ANY_COUNTS);
            too_many.then(|| format!("a deck holds {} of \"{card}\", and this has {listed}", self.copies[card]))
        };
        Card::all().filter_map(fault).map(|message| Fault::illegal("B1", message)).collect()
    }
}
