//! A game dealt from a seed: it shuffles, draws and tosses the coin itself.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::army::pile_of;
use super::breach::Breach;
use super::cards::Kind;
use super::deck::{DECK_SIZE, OPENING_CREATURES, OPENING_SPOILS};
use super::effect::{Effect, Pile};
use super::moves::Hidden;
use super::position::{Event, Phase};
use super::{CardId, Cards, DECLARATION_IN_HAND, Deck, Move, Position};
use crate::rules::{Rules, Seat};

type Stack = ArrayVec<CardId, DECK_SIZE>;

#[derive(Clone, Debug)]
pub struct Deal<'a> {
    /// What both players know: it holds the deck lists, and no hidden card. A bot may see it and its own `hands`.
    pub position: Position,
    /// The cards in each hand that have not been shown.
    pub hands: [Stack; 2],
    /// What the last move brought about.
    pub events: Vec<Event>,
    cards: &'a Cards,
    /// Each player's [`Pile`]s, the top card last.
    piles: [[Stack; 2]; 2],
    coin: Seat,
    /// A spoil whose card gives no effect does nothing.
    blank: [Effect; 1],
}

impl<'a> Deal<'a> {
    pub fn new(rules: Rules, cards: &'a Cards, decks: [Deck; 2], seed: u64) -> Result<Self, Breach> {
        let mut rng = Rng::with_seed(seed);
        let piles = decks.map(|deck| {
            [Pile::Creatures, Pile::Spoils].map(|pile| {
                let mut stack: Stack =
                    deck.0.into_iter().filter(|&card| pile_of(cards[card].face.kind) == pile).collect();
                rng.shuffle(&mut stack);
                if rules.has(DECLARATION_IN_HAND) {
                    stack.sort_by_key(|&card| cards[card].face.kind == Kind::Declaration);
                }
                stack
            })
        });
        let (position, coin) = (Position::new(rules), Seat::BOTH[rng.usize(..2)]);
        let (hands, events) = Default::default();
        let mut deal = Self { position, hands, events, cards, piles, coin, blank: [Effect::nothing()] };
        for seat in Seat::BOTH {
            deal.position.armies[seat].state_deck(decks[seat], cards)?;
            deal.draw(seat, OPENING_CREATURES, Pile::Creatures);
            deal.draw(seat, OPENING_SPOILS, Pile::Spoils);
        }
        Ok(deal)
    }

    /// Who acts next: each to line up, the winner of the toss to start, then the player to move. `None` after the end.
    pub fn due(&self) -> Option<Seat> {
        let waiting = || Seat::BOTH.into_iter().find(|&seat| !self.position.armies[seat].lined_up);
        if self.position.phase == Phase::Setup { waiting().or(Some(self.coin)) } else { self.position.to_move() }
    }

    /// Fills `moves` with what the player who is [`due`](Self::due) may choose from.
    ///
    /// Forced Alliance is listed once, with a card that tells nothing of the pile's order.
    pub fn choices(&self, moves: &mut Vec<Move>) {
        moves.clear();
        let Some(seat) = self.due() else { return };
        if self.position.phase != Phase::Setup {
            let mut hand = Stack::new();
            self.hands[seat].iter().for_each(|card| hand.extend((!hand.contains(card)).then_some(*card)));
            let any_creature = self.piles[seat][Pile::Creatures as usize].iter().min().copied();
            let hidden = Hidden { hand: &hand, creature_pile: any_creature.as_slice(), effects: &self.blank };
            self.position.legal_moves(self.cards, hidden, moves);
        } else if let (false, &[a, b, c, ..]) = (self.position.armies[seat].lined_up, &self.hands[seat][..]) {
            moves.extend([[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]].map(Move::Lineup));
        } else {
            moves.push(Move::Start);
        }
    }

    /// One of the [`choices`](Self::choices) as it turns out: Forced Alliance with the card that it really draws.
    pub fn revealed(&self, seat: Seat, chosen: Move) -> Move {
        match (chosen, self.piles[seat][Pile::Creatures as usize].last()) {
            (Move::ForcedAlliance(host, _), Some(&top)) => Move::ForcedAlliance(host, top),
            (chosen, _) => chosen,
        }
    }

    /// Plays a move that has been [`revealed`](Self::revealed). [`Position::written`] writes it, before this.
    pub fn play(&mut self, seat: Seat, played: &Move) -> Result<(), Breach> {
        let shown_before = self.position.armies[seat].pieces.len();
        self.events.clear();
        self.position.apply(seat, played, self.cards, &mut self.events)?;
        if let Move::ForcedAlliance(..) = played {
            self.draw(seat, 1, Pile::Creatures);
        }
        for shown in &self.position.armies[seat].pieces[shown_before..] {
            let index = self.hands[seat].iter().rposition(|&card| card == shown.card);
            self.hands[seat].remove(index.ok_or(Breach::NotHeld(shown.card))?);
        }
        for index in 0..self.events.len() {
            if let Event::Drew(drawer, count, pile) = self.events[index] {
                self.draw(drawer, count as usize, pile);
            }
        }
        Ok(())
    }

    fn draw(&mut self, seat: Seat, count: usize, pile: Pile) {
        let stack = &mut self.piles[seat][pile as usize];
        self.hands[seat].extend((0..count).map_while(|_| stack.pop()));
    }
}
