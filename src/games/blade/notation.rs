//! Blade's moves as they are written, after the player's name.

use std::fmt;

use super::{Card, Deck, Move};
use crate::game::notation::{split_outside_quotes, unquoted};
use crate::rules::record::words::{after_verb, first_word, list, whole_number};
use crate::rules::record::{Fault, LineResult};

pub const VERBS: [&str; 3] = ["flips", "plays", "concedes"];

pub struct Written<'a> {
    pub played: Move,
    /// Where the card is named.
    pub card: &'a str,
    /// The totals claimed, and where.
    pub totals: Option<([u64; 2], &'a str)>,
}

/// A card with no verb is a flip if `flip_due`.
pub fn read_move<'a>(text: &'a str, deck: &Deck, flip_due: bool) -> LineResult<'a, Written<'a>> {
    let (text, totals) = match split_outside_quotes(text, b'=') {
        Some((text, claim)) => (text, Some((read_totals(claim)?, claim))),
        None => (text, None),
    };
    let (flip, rest) = match (after_verb(text, "flips"), after_verb(text, "plays")) {
        (Some(rest), _) => (Some(true), rest),
        (_, Some(rest)) => (Some(false), rest),
        _ => (None, text),
    };
    let (name, tail) = split_card(rest, deck);
    if name.is_empty() {
        return Err(Fault::unreadable("a card is missing").hint("write a move like \"North plays 4\""));
    }
    let card = match deck.find(name) {
        Err(_) if flip.is_none() && !tail.is_empty() && after_verb(tail, "takes").is_none() => {
            return Err(Fault::unreadable(format!("\"{name}\" is not a move of Blade")).suggest(name, VERBS).on(name));
        }
        found => found.map_err(|fault| Fault::from(fault).on(name))?,
    };
    let played = match flip {
        _ if tail.is_empty() && flip.unwrap_or(flip_due) => Move::Flip(card),
        _ if tail.is_empty() => Move::Play(card),
        Some(true) => return Err(Fault::unreadable("only totals may follow a flipped card").on(tail)),
        _ => read_tail(card, tail, deck)?,
    };
    Ok(Written { played, card: name, totals })
}

/// A card's name, which a designer's table may give several words, and what follows it.
fn split_card<'a>(text: &'a str, deck: &Deck) -> (&'a str, &'a str) {
    let (word, tail) = first_word(text);
    if tail.is_empty() || Card::named(word).is_some() {
        return (unquoted(word), tail);
    }
    let mut ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).take(8);
    let end = ends.find(|&end| deck.names.knows(&text[..end]));
    end.map_or((word, tail), |end| (unquoted(&text[..end]), text[end..].trim_start()))
}

fn read_tail<'a>(card: Card, tail: &'a str, deck: &Deck) -> LineResult<'a, Move> {
    let declines = ["as number", "as a number"].iter().any(|words| words.eq_ignore_ascii_case(tail));
    let refuse = |message: String| Err(Fault::unreadable(message).on(tail));
    match after_verb(tail, "takes") {
        Some(_) if card != Card::BLAST => refuse(format!("only Blast takes a card, not {card}")),
        Some("") => refuse("the card that Blast takes is missing".to_owned()),
        Some(victim) => Ok(Move::BlastTaking(find(deck, victim)?)),
        None if declines && card == Card::ONE => Ok(Move::OneAsNumber),
        None if declines => refuse(format!("only a 1 is played \"as number\", not {card}")),
        None => refuse(format!("\"{tail}\" is not understood after a card"))
            .map_err(|fault| fault.hint("a card may be followed by \"as number\", \"takes CARD\" or \"= 7-5\"")),
    }
}

fn read_totals(claim: &str) -> LineResult<'_, [u64; 2]> {
    let totals = claim.split_once('-').and_then(|(first, second)| {
        Some([whole_number(first.trim_ascii())?, whole_number(second.trim_start_matches('-').trim_ascii())?])
    });
    totals.ok_or_else(|| {
        Fault::unreadable(format!("\"{claim}\" is not a pair of totals")).hint("write them like \"= 7-5\"").on(claim)
    })
}

/// Cards separated by commas or spaces.
pub fn read_hand<'a>(text: &'a str, deck: &Deck) -> LineResult<'a, Vec<Card>> {
    let mut hand = Vec::with_capacity(super::position::HAND_SIZE);
    for mut rest in list(text) {
        while !rest.is_empty() {
            let (name, tail) = split_card(rest, deck);
            hand.push(find(deck, name)?);
            rest = tail;
        }
    }
    Ok(hand)
}

fn find<'a>(deck: &Deck, name: &'a str) -> LineResult<'a, Card> {
    deck.find(unquoted(name)).map_err(|fault| Fault::from(fault).on(name))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flip(card) => write!(f, "flips {card}"),
            Self::Play(card) => write!(f, "plays {card}"),
            Self::OneAsNumber => f.write_str("plays 1 as number"),
            Self::BlastTaking(card) => write!(f, "plays Blast takes {card}"),
        }
    }
}
