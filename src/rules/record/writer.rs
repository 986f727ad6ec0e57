//! Writes a game in the notation.

use std::fmt::{Display, Write};

use super::Players;
use crate::rules::{Outcome, Rules, Seat, Title};

pub struct Writer<'a> {
    players: &'a Players,
    text: String,
}

impl<'a> Writer<'a> {
    /// `cards` is the path of a `Cards:` header.
    pub fn new(title: Title, players: &'a Players, rules: Rules, cards: Option<&str>) -> Self {
        let [first, second] = Seat::BOTH.map(|seat| players.written(seat));
        let mut text = format!("Game: {title}\nPlayers: {first}, {second}\n");
        if rules != Rules::USUAL {
            text += &format!("Rules: {}\n", rules.written(title));
        }
        text.extend(cards.map(|path| format!("Cards: {}\n", written_path(path))));
        Self { players, text }
    }

    /// Adds a `Hand` or a `Deck` header.
    pub fn stated(&mut self, header: &str, seat: Seat, value: &str) {
        let value = if header == "Deck" { written_path(value) } else { value.to_owned() };
        let _ = writeln!(self.text, "{header} {}: {value}", self.players.written(seat));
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

impl Players {
    pub fn result_line(&self, outcome: Outcome) -> String {
        outcome.winner().map_or("Result: draw\n".to_owned(), |seat| format!("Result: {} wins\n", self.written(seat)))
    }
}

fn written_path(path: &str) -> String {
    let path = path.replace('\\', "/").replace(['\n', '\r'], " ");
    if path.contains('#') { format!("\"{path}\"") } else { path }
}
