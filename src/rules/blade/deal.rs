//! A game dealt from a seed: it turns up the flips and picks Blast's victims itself.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::breach::Breach;
use super::card::Counts;
use super::position::{Event, HAND_SIZE};
use super::{ANY_COUNTS, Card, Deck, Move, Position};
use crate::rules::record::{Players, Writer};
use crate::rules::{Rules, Seat, Title};

/// A hand's different cards, and a 1 played as a number.
pub type Plays = ArrayVec<Move, { HAND_SIZE + 1 }>;

#[derive(Clone, Debug)]
pub struct Deal {
    /// With both hands stated. A bot should be given [`view`](Self::view) instead.
    pub position: Position,
    pub opening_hands: [ArrayVec<Card, HAND_SIZE>; 2],
    whole_deck: Counts<u32>,
    rng: Rng,
}

impl Deal {
    /// `None` if the deck is too small to give each player a card.
    pub fn new(title: Title, rules: Rules, deck: &Deck, seed: u64) -> Option<Self> {
        let (position, whole_deck) = (Position::new(title, rules, deck), deck.copies(title));
        let mut deal = Self { position, whole_deck, opening_hands: Default::default(), rng: Rng::with_seed(seed) };
        for seat in Seat::BOTH {
            let mut pile = *deal.pile(seat);
            let size = pile.total();
            for drawn in 0..u32::from(position.sides[seat].hand_size) {
                let endless = rules.has(ANY_COUNTS);
                let card = draw(&mut deal.rng, if endless { size } else { size - drawn }, |card| pile[card])?;
                pile[card] -= u32::from(!endless);
                deal.opening_hands[seat].push(card);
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

    /// Who acts next: the first who has yet to flip, or the player to move. `None` after the end.
    pub fn due(&self) -> Option<Seat> {
        self.position.to_move().or_else(|| Seat::BOTH.into_iter().find(|&seat| self.position.may_flip(seat)))
    }

    /// What this player may choose from. A flip from the deck is chance, so it is the only choice.
    pub fn choices(&mut self, seat: Seat) -> Plays {
        let side = self.position.sides[seat];
        let hand = side.hand.unwrap_or_default();
        let held = Card::all().filter(|&card| hand[card] > 0);
        if !self.position.may_flip(seat) {
            let may_decline = side.field.remembered.is_some() && self.position.check(seat, Move::OneAsNumber).is_ok();
            return held.map(Move::Play).chain(may_decline.then_some(Move::OneAsNumber)).collect();
        }
        if side.deck_size == 0 {
            return held.map(Move::Flip).collect();
        }
        let pile = *self.pile(seat);
        draw(&mut self.rng, pile.total(), |card| pile[card]).map(Move::Flip).into_iter().collect()
    }

    /// Plays one of the [`choices`](Self::choices), and gives it back as it is written: a Blast with its victim.
    pub fn play(&mut self, seat: Seat, mut chosen: Move) -> Result<(Move, Event), Breach> {
        if chosen == Move::Play(Card::BLAST) && self.position.sides[seat].hand_size > 1 {
            let victim = &self.position.sides[seat.other()];
            let hand = victim.hand.unwrap_or_default();
            let taken = draw(&mut self.rng, victim.hand_size.into(), |card| hand[card].into());
            chosen = taken.map_or(chosen, Move::BlastTaking);
        }
        Ok((chosen, self.position.apply(seat, chosen)?))
    }

    /// Begins this game's record, with the hands stated or hidden. Add each move with [`Writer::play`].
    pub fn writer<'a>(&self, players: &'a Players, cards: Option<&str>, state_hands: bool) -> Writer<'a> {
        let mut writer = Writer::new(self.position.title, players, self.position.rules, cards);
        for seat in Seat::BOTH.into_iter().filter(|_| state_hands) {
            let names: Vec<&str> = self.opening_hands[seat].iter().map(|card| card.name()).collect();
            writer.stated("Hand", seat, &names.join(", "));
        }
        writer
    }

    fn pile(&self, seat: Seat) -> &Counts<u32> {
        if self.position.rules.has(ANY_COUNTS) { &self.whole_deck } else { self.position.unseen(seat) }
    }
}

/// One of `size` cards, of which `copies` tells how many there are of each.
pub fn draw(rng: &mut Rng, size: u32, copies: impl Fn(Card) -> u32) -> Option<Card> {
    let place = (size > 0).then(|| rng.u32(..size))?;
    let mut passed = 0;
    Card::all().find(|&card| {
        passed += copies(card);
        place < passed
    })
}
