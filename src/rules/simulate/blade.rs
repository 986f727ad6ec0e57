//! Plays one game of Blade.

use super::greedy;
use super::matchup::{Bot, Holding, Matchup, Seating, refused};
use super::tally::{Ending, Played};
use crate::diagnostic::Diagnostic;
use crate::rules::Title;
use crate::rules::blade::{Card, Deal, Deck, Move};

/// Only flips can go on so long, from a deck whose cards all count the same.
const MOST_MOVES: usize = 1000;

pub fn play(matchup: &Matchup, deck: &Deck, mut seating: Seating) -> Result<Played, Diagnostic> {
    let mut deal = Deal::new(matchup.title, matchup.rules, deck, seating.deal).ok_or_else(|| {
        Diagnostic::error(format!("the deck is too small to deal a game of {}", matchup.title))
            .hint("give its cards more copies")
    })?;
    let held = deal.position.sides.map(|side| {
        let hand = side.hand.unwrap_or_default();
        Card::all().enumerate().fold(0, |held, (bit, card)| held | u32::from(hand[card] > 0) << bit)
    });
    let record = seating.record.take().map(|(sources, text)| (sources, text, matchup.names(&seating)));
    let mut writer = record.as_ref().map(|(sources, _, names)| deal.writer(names, sources.cards.as_deref(), true));
    let (mut first_mover, mut turns) = (None, 0);
    for _ in 0..MOST_MOVES {
        let Some(seat) = deal.due() else { break };
        let chosen = match (&deal.choices(seat)[..], seating.bots[seat]) {
            (&[only], _) => Some(only),
            (choices, Bot::Random) => seating.rng.choice(choices).copied(),
            (choices, Bot::Greedy) => greedy::blade::choose(&deal.view(seat), seat, choices),
        };
        let (played, _) = deal.play(seat, chosen.ok_or_else(|| refused("no move"))?).map_err(refused)?;
        if !matches!(played, Move::Flip(_)) {
            first_mover.get_or_insert(seat);
            turns += 1;
        }
        if let Some(writer) = &mut writer {
            writer.play(seat, played);
        }
    }
    let outcome = deal.position.outcome();
    if let Some((written, (_, text, _))) = writer.map(|writer| writer.finish(outcome)).zip(record) {
        *text += &written;
    }
    Ok(Played { ending: outcome.map_or(Ending::NeverEnded, Ending::Over), first_mover, turns, held })
}

pub fn holdings(title: Title, deck: &Deck) -> Vec<Holding<'_>> {
    let copies = deck.copies(title);
    let dealt = Card::all().enumerate().filter(|&(_, card)| copies[card] > 0);
    dealt.map(|(bit, card)| Holding { bit, id: deck.id(card).unwrap_or(card.name()), name: card.name() }).collect()
}
