//! Blade's engine as the judge, with both hands stated.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Judge, Kit, Match, Seen, house_rules, report, seeds};
use crate::games::RULESETS;
use crate::games::blade::{Card, Deck, Edition};
use crate::games::scripted::play::Table;
use crate::rules::record::Players;
use crate::rules::view::Zone;
use crate::rules::{Engine, Seat};

/// The second runs out of cards to flip, and has too few that count the same to tie for ever under `counts=any`.
const TABLES: [&str; 3] = ["cards/blade", "tests/data/rules/blade-few.csv", "tests/data/rules/blade-renamed.csv"];

struct Blade {
    engine: Box<dyn Engine>,
    deck: Deck,
    players: Players,
    is_endless: bool,
}

impl Blade {
    fn zone(&self, name: &str, seat: Seat) -> Zone {
        self.engine.side(seat).zones.into_iter().find(|zone| zone.name == name).unwrap()
    }

    fn size(&self, name: &str, seat: Seat) -> usize {
        let zone = self.zone(name, seat);
        zone.cards.len() + zone.hidden
    }

    fn names(&self, seen: Seen, zone: &str, seat: Seat) -> Vec<String> {
        let card = |&piece: &usize| match seen.on_card("plain", piece) {
            0 => self.deck.rows[seen.card(piece)].to_string(),
            _ => Card::ONE.to_string(),
        };
        seen.pieces(zone, seat).iter().map(card).collect()
    }
}

impl Judge for Blade {
    fn choices(&mut self, _: Seen) -> Option<BTreeSet<String>> {
        let (seat, is_flip) = (self.engine.due().unwrap(), self.engine.to_move().is_none());
        if is_flip && (self.is_endless || self.size("deck", seat) > 0) {
            return None;
        }
        // With nothing to bring back, "as number" is only a longer way to write the same move.
        let declining = (self.size("removed", seat) > 0).then(|| "plays 1 as number".to_owned());
        let plain = self.deck.rows.iter().map(|card| format!("{} {card}", if is_flip { "flips" } else { "plays" }));
        let is_legal = |text: &String| self.engine.copy().play(seat, text, &self.players, None).is_ok();
        Some(plain.chain(declining).filter(is_legal).map(|text| self.players.line(seat, text)).collect())
    }

    fn choice_in(line: &str) -> &str {
        line.find(" takes ").or(line.find(" = ")).map_or(line, |end| &line[..end])
    }

    fn play(&mut self, line: &str) {
        let (seat, text) = self.players.split(line).unwrap();
        self.engine.play(seat, text, &self.players, None).unwrap();
    }

    fn expect_position(&self, after: Seen) {
        assert_eq!((after.due(), after.outcome()), (self.engine.to_move(), self.engine.outcome()));
        for seat in Seat::BOTH {
            for zone in ["field", "removed"] {
                let judged: Vec<_> = self.zone(zone, seat).cards.into_iter().map(|card| card.name).collect();
                assert_eq!(self.names(after, zone, seat), judged);
            }
            assert_eq!(after.counter("total", seat), self.engine.side(seat).counters[0].value);
            assert_eq!(after.pieces("hand", seat).len(), self.size("hand", seat));
            assert!(self.is_endless || after.pieces("deck", seat).len() == self.size("deck", seat));
        }
    }
}

fn agree(edition: Edition, own_rules: &[&str]) {
    let ruleset = RULESETS.named(edition.name()).unwrap();
    let (mut kits, mut games) = (TABLES.map(|path| Kit::open(&ruleset, path)), Vec::new());
    for seed in seeds(96) {
        let rules = house_rules(&ruleset, seed);
        let is_set = |name: &str| ruleset.switches.iter().any(|switch| switch.name == name && rules.has(switch));
        // Real cards cannot stand for an endless deck if half of them do not fill a hand.
        let kit = &mut kits[if is_set("counts") && is_set("decks") { 0 } else { seed as usize % TABLES.len() }];
        let (sitting, players) = (kit.seat(&ruleset, rules, own_rules), Players::usual(2));
        let (game, table) = (Match::new(&sitting, seed), Table::new(&sitting, &[], Some(Rng::with_seed(seed))));
        let (engine, deck) = ((ruleset.read)(&kit.game).unwrap().engine(rules, 2), Deck::read(&kit.game, edition));
        let mut judge = Blade { engine, deck: deck.unwrap(), players, is_endless: is_set("counts") };
        // The set-up stops to ask before any card leaves a hand.
        game.machine.run(&table.clone().into(), false);
        for seat in Seat::BOTH {
            let hand = judge.names(Seen(&sitting, &game.machine.latest().table), "hand", seat).join(", ");
            judge.engine.state_hand(seat, &hand, &judge.players).unwrap();
        }
        games.push(game.play(table, judge, kit, seed));
    }
    report(edition.name(), &games);
}

#[test]
fn the_script_of_blade_agrees_with_its_engine() {
    agree(Edition::First, &[]);
}

#[test]
fn the_script_of_blade_ii_agrees_with_its_engine() {
    agree(Edition::Second, &["edition"]);
}
