//! Takes the lead as cheaply as it can, and keeps a number for its last card.

use super::{Card, Move, Position};
use crate::rules::{Outcome, Seat};

// Scores are in half points of a total.
const WIN: i32 = 1000;
const DRAW: i32 = -50;
const TIE: i32 = -12;
/// B11: with no number left, only the opponent's failing first can save the game.
const NO_NUMBER_LEFT: i32 = -100;
/// No number answers a longer lead, so more is worth nothing.
const SAFE_LEAD: u32 = 8;
const EFFECT_COST: i32 = 10;

/// `view` holds this player's hand, and not the other's.
pub fn choose<'a>(view: &Position, seat: Seat, choices: &'a [Move]) -> Option<&'a Move> {
    choices.iter().max_by_key(|&&choice| score(view, seat, choice))
}

fn score(view: &Position, seat: Seat, choice: Move) -> i32 {
    let mut next = *view;
    let Ok(event) = next.apply(seat, choice) else { return i32::MIN };
    match next.outcome() {
        Some(Outcome::Won(winner)) => return if winner == seat { WIN } else { -WIN },
        Some(Outcome::Drawn) => return DRAW,
        None => {}
    }
    let hand = next.sides[seat].hand.unwrap_or_default();
    if choice == Move::Play(Card::BLAST) {
        // It costs the opponent a card, so it is a little better than the play that follows it.
        let scores = hand.held().map(|card| score(&next, seat, Move::Play(card)));
        return scores.max().map_or(-WIN, |best| best.saturating_add(1));
    }
    let numbers = hand.numbers();
    let effects = next.sides[seat].hand_size - numbers;
    let cost = match choice.card().value() {
        Some(value) => 2 * value as i32,
        // Effect cards are worth keeping until they crowd the hand.
        None if effects >= numbers || matches!(choice, Move::Flip(_)) => 0,
        None => EFFECT_COST,
    };
    let lead = event.totals[seat].saturating_sub(event.totals[seat.other()]).min(SAFE_LEAD) as i32;
    let standing = if event.cleared { TIE } else { lead };
    standing - cost + if numbers == 0 && effects > 0 { NO_NUMBER_LEFT } else { 0 }
}
