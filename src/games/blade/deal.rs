//! A game dealt from a seed: it turns up the flips and picks Blast's victims itself.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::breach::Breach;
use super::card::{Counts, Pile};
use super::position::{Event, HAND_SIZE};
use super::{ANY_COUNTS, Card, Deck, Move, Position, greedy};
use crate::diagnostic::Diagnostic;
use crate::rules::record::Writer;
use crate::rules::simulate::{Ending, Played, Playout, refused};
use crate::rules::{HouseRules, Seat};

#[derive(Clone, Debug)]
pub struct Deal {
    /// With both hands stated. A bot should be given [`view`](Self::view) instead.
    pub position: Position,
    opening_hands: [ArrayVec<Card, HAND_SIZE>; 2],
    whole_deck: Counts<u32>,
    rng: Rng,
    /// The first to play a card from the hand.
    first_mover: Option<Seat>,
    cards_played: u32,
}

impl Deal {
    /// `None` if the deck is too small to give each player a card.
    pub fn new(rules: HouseRules, deck: &Deck, seed: u64) -> Option<Self> {
        let (position, rng) = (Position::new(rules, deck), Rng::with_seed(seed));
        let (opening_hands, first_mover, cards_played) = Default::default();
        let mut deal = Self { position, whole_deck: deck.copies, opening_hands, rng, first_mover, cards_played };
        for seat in Seat::BOTH {
            let mut pile = deal.pile(seat);
            for _ in 0..position.sides[seat].hand_size {
                if rules.has(ANY_COUNTS) {
                    pile = deal.pile(seat);
                }
                deal.opening_hands[seat].push(pile.draw(&mut deal.rng)?);
            }
            deal.position.state_hand(seat, &deal.opening_hands[seat]).ok()?;
        }
        (position.sides[0].hand_size > 0).then_some(deal)
    }

    /// The position as this player knows it: without the other's hand.
    pub fn view(&self, seat: Seat) -> Position {
        let mut view = self.position;
        view.hide_hand(seat.other());
        view
    }

    /// Plays one of the choices, and gives it back as it is written: a Blast with its victim.
    #[inline]
    pub fn apply(&mut self, seat: Seat, mut chosen: Move) -> Result<(Move, Event), Breach> {
        if chosen == Move::Play(Card::BLAST) && self.position.sides[seat].hand_size > 1 {
            let mut hand = Pile::of(&self.position.sides[seat.other()].hand.unwrap_or_default());
            chosen = hand.draw(&mut self.rng).map_or(chosen, Move::BlastTaking);
        }
        Ok((chosen, self.position.apply(seat, chosen)?))
    }

    fn pile(&self, seat: Seat) -> Pile {
        Pile::of(if self.position.rules.has(ANY_COUNTS) { &self.whole_deck } else { self.position.unseen(seat) })
    }
}

impl Playout for Deal {
    type Move = Move;
    /// Only flips can go on so long, from a deck whose cards all count the same.
    const MOST_MOVES: usize = 1000;

    fn held(&self, seat: Seat) -> impl Iterator<Item = usize> {
        self.position.sides[seat].hand.unwrap_or_default().held().map(Card::index)
    }

    fn stated_hand(&self, seat: Seat) -> Option<String> {
        Some(self.opening_hands[seat].iter().map(|card| card.name()).collect::<Vec<_>>().join(", "))
    }

    fn due(&self) -> Option<Seat> {
        self.position.due()
    }

    /// A flip from the deck is chance, so it is the only choice.
    #[inline]
    fn choices(&mut self, seat: Seat, moves: &mut Vec<Move>) {
        let side = &self.position.sides[seat];
        let held = side.hand.unwrap_or_default().held();
        if !self.position.may_flip(seat) {
            let may_decline = side.field.remembered.is_some() && self.position.check(seat, Move::OneAsNumber).is_ok();
            moves.extend(held.map(Move::Play));
            moves.extend(may_decline.then_some(Move::OneAsNumber));
        } else if side.deck_size == 0 {
            moves.extend(held.map(Move::Flip));
        } else {
            moves.extend(self.pile(seat).draw(&mut self.rng).map(Move::Flip));
        }
    }

    fn choose<'a>(&mut self, seat: Seat, moves: &'a [Move], _: &mut Rng) -> Option<&'a Move> {
        greedy::choose(&self.view(seat), seat, moves)
    }

    #[inline]
    fn play(&mut self, seat: Seat, &chosen: &Move, record: Option<&mut Writer>) -> Result<(), Diagnostic> {
        let (played, _) = self.apply(seat, chosen).map_err(refused)?;
        if !matches!(played, Move::Flip(_)) {
            self.first_mover.get_or_insert(seat);
            self.cards_played += 1;
        }
        record.into_iter().for_each(|record| record.play(seat, played));
        Ok(())
    }

    fn played(&self) -> Played {
        let ending = self.position.outcome().map_or(Ending::NeverEnded, Ending::Over);
        Played { ending, first_mover: self.first_mover, turns: self.cards_played }
    }
}
