//! Writes a game in the notation.

use std::fmt::{Display, Write};

use super::Players;
use crate::rules::{HouseRules, Outcome, Ruleset, Seat};

pub struct Writer {
    pub players: Players,
    text: String,
}

impl Writer {
    /// `cards` is the path of a `Cards:` header.
    pub fn new(ruleset: &Ruleset, players: Players, rules: HouseRules, cards: Option<&str>) -> Self {
        let mut writer = Self { text: format!("Game: {}\n{}\n", ruleset.name, players.header()), players };
        if rules != HouseRules::USUAL {
            writer.header("Rules", &rules.written(ruleset));
        }
        cards.iter().for_each(|path| writer.header("Cards", &written_path(path)));
        writer
    }

    pub fn header(&mut self, name: &str, value: &str) {
        self.text.extend([name, ": ", value, "\n"]);
    }

    pub fn hand(&mut self, seat: Seat, cards: &str) {
        self.header(&format!("Hand {}", self.players.written(seat)), cards);
    }

    pub fn deck(&mut self, seat: Seat, path: &str) {
        self.header(&format!("Deck {}", self.players.written(seat)), &written_path(path));
    }

    /// Adds a move, which `written` gives without the player's name.
    pub fn play(&mut self, seat: Seat, written: impl Display) {
        let _ = writeln!(self.text, "{} {written}", self.players.written(seat));
    }

    /// The record, with its `Result:` if the game is over.
    pub fn finish(self, outcome: Option<Outcome>) -> String {
        self.text + &outcome.map_or(String::new(), |outcome| self.players.result_line(outcome))
    }
}

fn written_path(path: &str) -> String {
    let path = path.replace('\\', "/").replace(['\n', '\r'], " ");
    if path.contains('#') { format!("\"{path}\"") } else { path }
}
