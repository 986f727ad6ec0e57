//! Plays one game of Crusaders.

use super::greedy;
use super::matchup::{Bot, Holding, Matchup, Seating, Sources, refused};
use super::tally::{Ending, Played};
use crate::diagnostic::Diagnostic;
use crate::rules::crusaders::{Cards, Deal, Deck, Event, Kind, Move, Position};
use crate::rules::record::{Players, Writer};
use crate::rules::{Outcome, Seat};

/// A game has stalled after this many turns without progress, or after [`MOST_TURNS`] in all.
const MOST_IDLE_TURNS: u32 = 50;
const MOST_TURNS: u32 = 1000;

pub fn play(matchup: &Matchup, cards: &Cards, decks: &[Deck; 2], mut seating: Seating) -> Result<Played, Diagnostic> {
    let decks = seating.players.map(|player| decks[player]);
    let mut deal = Deal::new(matchup.rules, cards, decks, seating.deal).map_err(refused)?;
    let held = Seat::BOTH.map(|seat| {
        let bits = deal.hands[seat].iter().filter_map(|card| decks[seat].0.iter().position(|listed| listed == card));
        bits.fold(0, |held, bit| held | 1 << bit)
    });
    let record = seating.record.take().map(|(sources, text)| (sources, text, matchup.names(&seating)));
    let mut writer = record.as_ref().map(|(sources, _, names)| begin(matchup, &deal, cards, &seating, sources, names));
    let (mut clock, mut choices) = (Clock::default(), Vec::with_capacity(64));
    while let Some(due) = deal.due().filter(|_| !clock.has_run_out()) {
        deal.choices(&mut choices);
        let chosen = match seating.bots[due] {
            Bot::Random => seating.rng.choice(&choices),
            Bot::Greedy => greedy::crusaders::choose(&deal.position, due, cards, &choices, &mut seating.rng),
        };
        let played = deal.revealed(due, chosen.ok_or_else(|| refused("no move"))?.clone());
        // The players change seats each game, which shares the start more evenly than a coin does.
        let seat = if matches!(played, Move::Start) { Seat::First } else { due };
        if let Some(writer) = &mut writer {
            writer.play(seat, deal.position.written(seat, &played, cards));
        }
        deal.play(seat, &played).map_err(refused)?;
        clock.note(&deal, &played);
    }
    let ending = ending(&deal.position);
    if let Some((moves, (_, text, names))) = writer.map(|writer| writer.finish(None)).zip(record) {
        text.extend([moves, last_lines(ending, &names)]);
    }
    Ok(Played { ending, first_mover: Some(Seat::First), turns: clock.turns, held })
}

fn ending(position: &Position) -> Ending {
    match position.outcome() {
        Some(outcome) => Ending::Over(outcome),
        None if position.armies.iter().any(|army| army.at_war) => Ending::NeverEnded,
        None => Ending::NeverStarted,
    }
}

/// Counts turns, and tells when a game is going nowhere.
#[derive(Default)]
struct Clock {
    turns: u32,
    idle_turns: u32,
    cards_shown: usize,
    /// The most damage that each lineup has borne since a card was last shown or discarded.
    worst_damage: [i64; 2],
}

impl Clock {
    fn has_run_out(&self) -> bool {
        self.idle_turns >= MOST_IDLE_TURNS || self.turns >= MOST_TURNS
    }

    /// Progress is a new card, a discarded one, or damage that healing has not kept up with.
    fn note(&mut self, deal: &Deal, played: &Move) {
        let armies = &deal.position.armies;
        let cards_shown = armies.iter().map(|army| army.pieces.len()).sum();
        if cards_shown > self.cards_shown || deal.events.iter().any(|event| matches!(event, Event::Fell(..))) {
            *self = Self { turns: self.turns, cards_shown, ..Self::default() };
        }
        if !matches!(played, Move::End) && deal.position.outcome().is_none() {
            return;
        }
        self.turns += 1;
        self.idle_turns += 1;
        for (army, worst) in armies.iter().zip(&mut self.worst_damage) {
            let damage = army.lineup.iter().map(|unit| army.damage(unit)).sum();
            if damage > *worst {
                (*worst, self.idle_turns) = (damage, 0);
            }
        }
    }
}

fn begin<'a>(
    matchup: &Matchup,
    deal: &Deal,
    cards: &Cards,
    seating: &Seating,
    sources: &Sources,
    names: &'a Players,
) -> Writer<'a> {
    let mut writer = Writer::new(matchup.title, names, matchup.rules, sources.cards.as_deref());
    for seat in Seat::BOTH {
        if let Some(list) = &sources.decks[seating.players[seat]] {
            writer.stated("Deck", seat, list);
        }
        let spoils = deal.hands[seat].iter().filter(|&&card| cards[card].face.kind != Kind::Creature);
        writer.stated("Hand", seat, &spoils.map(|&card| cards.written(card)).collect::<Vec<_>>().join(", "));
    }
    writer
}

/// A stalled game is written as drawn by agreement.
fn last_lines(ending: Ending, names: &Players) -> String {
    let stalled = |why| format!("Note: stalled, as war never {why}\n{}", names.result_line(Outcome::Drawn));
    match ending {
        Ending::Over(outcome) => names.result_line(outcome),
        Ending::NeverStarted => stalled("started"),
        Ending::NeverEnded => stalled("ended"),
    }
}

pub fn holdings<'a>(cards: &'a Cards, deck: &Deck) -> Vec<Holding<'a>> {
    let first_copies = deck.0.iter().enumerate().filter(|&(bit, card)| !deck.0[..bit].contains(card));
    let faces = first_copies.map(|(bit, &card)| (bit, &cards[card]));
    faces.map(|(bit, card)| Holding { bit, id: card.id.as_deref().unwrap_or(&card.name), name: &card.name }).collect()
}
