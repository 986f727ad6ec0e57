//! The cards and abilities that cannot be played now. A player may still reach for one, and should hear why not.

use super::Match;
use crate::game::notation::quoted;
use crate::game::{Card, Game};
use crate::rules::record::Players;
use crate::rules::view::SideView;
use crate::rules::{Choice, Seat, Title};

impl Match {
    /// Taps that the referee would refuse under a rule. `legal` are the first taps that it would not.
    pub fn barred(&self, game: &Game, legal: &[Choice]) -> Vec<Choice> {
        let (view, (title, names, _)) = (self.referee.view(), self.referee.terms());
        let (players, words) = (Players(names.clone()), self.referee.vocabulary());
        let mut attempts = Vec::new();
        for seat in Seat::BOTH {
            let own: Vec<&Choice> = legal.iter().filter(|choice| choice.player == names[seat]).collect();
            let attempt = |verb, label: String, card: &Card, text: &str| Choice {
                line: Some(format!("{} {text}", players.written(seat))),
                ..Choice::new(&names[seat], verb, label, Some(&card.id))
            };
            let Some(first) = own.first().filter(|_| title != Title::Crusaders || view.to_move.is_some()) else {
                continue;
            };
            let is_offered =
                |card: &Card| own.iter().any(|tap| tap.verb != "uses" && tap.card.as_ref() == Some(&card.id));
            let is_in_title = |card: &Card| title == Title::Crusaders || mentions(&words, &card.name).next().is_some();
            let cards = game.cards.iter().filter(|card| is_in_title(card) && !is_offered(card));
            attempts.extend(cards.map(|card| attempt(first.verb, card.name.clone(), card, &quoted(&card.name))));
            for host in hosts(game, &view.players[seat].side) {
                for ability in mentions(&words, game.cell(host, "abilities").unwrap_or_default()) {
                    let text = format!("uses {ability}: {}", quoted(&host.name));
                    attempts.push(attempt("uses", format!("{ability}: {}", host.name), host, &text));
                }
            }
        }
        let breaks_a_rule = |line: &String| self.referee.clone().play(line).is_err_and(|why| why.rule.is_some());
        attempts.dedup();
        attempts.retain(|attempt| attempt.line.iter().any(breaks_a_rule));
        attempts
    }
}

/// The words of the game that a cell lists.
fn mentions<'a>(words: &'a [String], cell: &'a str) -> impl Iterator<Item = &'a String> {
    words.iter().filter(|word| cell.split([';', ',', '\n']).any(|item| item.trim().eq_ignore_ascii_case(word)))
}

fn hosts<'a>(game: &'a Game, side: &SideView) -> Vec<&'a Card> {
    let SideView::Army(army) = side else { return Vec::new() };
    let ids = army.lineup.iter().filter_map(|unit| unit.cards.first()?.id.as_ref());
    ids.filter_map(|id| game.cards.iter().find(|card| card.id == *id)).collect()
}
