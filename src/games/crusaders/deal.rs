//! A game dealt from a seed: it shuffles and draws by itself.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::army::pile_of;
use super::breach::Breach;
use super::cards::Kind;
use super::deck::{DECK_SIZE, OPENING_CREATURES, OPENING_SPOILS};
use super::effect::{Effect, Pile};
use super::moves::Hidden;
use super::position::{Event, Phase};
use super::stall::Clock;
use super::{CardId, Cards, DECLARATION_IN_HAND, Deck, Move, Position, greedy};
use crate::diagnostic::Diagnostic;
use crate::rules::record::Writer;
use crate::rules::simulate::{Ending, Played, Playout, refused};
use crate::rules::{HouseRules, Seat};

type Stack = ArrayVec<CardId, DECK_SIZE>;

#[derive(Clone, Debug)]
pub struct Deal<'a> {
    /// What both players know: it holds the deck lists, and no hidden card. A bot may see it and its own `hands`.
    pub position: Position,
    /// The cards in each hand that have not been shown.
    hands: [Stack; 2],
    /// What the last move brought about.
    events: Vec<Event>,
    cards: &'a Cards,
    /// Each player's [`Pile`]s, the top card last.
    piles: [[Stack; 2]; 2],
    /// Whose bot is asked to start. A seed's games depend on it.
    coin: Seat,
    clock: Clock,
    /// A spoil whose card gives no effect does nothing.
    blank: [Effect; 1],
}

impl<'a> Deal<'a> {
    pub fn new(rules: HouseRules, cards: &'a Cards, decks: [Deck; 2], seed: u64) -> Result<Self, Breach> {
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
        let (hands, events, clock) = Default::default();
        let mut deal = Self { position, hands, events, cards, piles, coin, clock, blank: [Effect::nothing()] };
        for seat in Seat::BOTH {
            deal.position.armies[seat].state_deck(decks[seat], cards)?;
            deal.draw(seat, OPENING_CREATURES, Pile::Creatures);
            deal.draw(seat, OPENING_SPOILS, Pile::Spoils);
        }
        Ok(deal)
    }

    fn apply(&mut self, seat: Seat, played: &Move) -> Result<(), Breach> {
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

impl Playout for Deal<'_> {
    type Move = Move;
    const ASKS_WHEN_FORCED: bool = true;

    fn held(&self, seat: Seat) -> impl Iterator<Item = usize> {
        let (hand, deck) = (&self.hands[seat], self.position.armies[seat].deck);
        let different = hand.iter().enumerate().filter(|&(index, card)| !hand[..index].contains(card));
        different.filter_map(move |(_, card)| deck?.0.0.iter().position(|listed| listed == card))
    }

    fn stated_hand(&self, seat: Seat) -> Option<String> {
        let spoils = self.hands[seat].iter().filter(|&&card| self.cards[card].face.kind != Kind::Creature);
        Some(spoils.map(|&card| self.cards.written(card)).collect::<Vec<_>>().join(", "))
    }

    fn due(&self) -> Option<Seat> {
        let starter = (self.position.phase == Phase::Setup).then_some(self.coin);
        self.position.due().or(starter).filter(|_| !self.clock.has_run_out())
    }

    /// Forced Alliance is listed once, with a card that tells nothing of the pile's order.
    fn choices(&mut self, seat: Seat, moves: &mut Vec<Move>) {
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

    fn choose(&self, _: usize, seat: Seat, moves: &[Move], rng: &mut Rng) -> Option<Move> {
        greedy::choose(&self.position, seat, self.cards, moves, rng).cloned()
    }

    /// A stalled game is written as drawn by agreement.
    fn play(&mut self, seat: Seat, chosen: Move, mut record: Option<&mut Writer>) -> Result<(), Diagnostic> {
        let played = match (chosen, self.piles[seat][Pile::Creatures as usize].last()) {
            (Move::ForcedAlliance(host, _), Some(&top)) => Move::ForcedAlliance(host, top),
            (chosen, _) => chosen,
        };
        // The players change seats each game, which shares the start more evenly than a coin does.
        let seat = if played == Move::Start { Seat::FIRST } else { seat };
        record.iter_mut().for_each(|record| record.play(seat, self.position.written(seat, &played, self.cards)));
        self.apply(seat, &played).map_err(refused)?;
        self.clock.note(&self.position, &played, &self.events);
        if let Some(record) = record.filter(|_| self.clock.has_run_out() && self.position.outcome().is_none()) {
            let stage = if self.played().ending == Ending::NeverStarted { "started" } else { "ended" };
            record.header("Note", &format!("stalled, as war never {stage}"));
            record.header("Result", "draw");
        }
        Ok(())
    }

    fn played(&self) -> Played {
        let is_war = self.position.armies.iter().any(|army| army.at_war);
        let stall = if is_war { Ending::NeverEnded } else { Ending::NeverStarted };
        let ending = self.position.outcome().map_or(stall, Ending::Over);
        Played { ending, first_mover: Some(Seat::FIRST), turns: self.clock.turns }
    }
}
