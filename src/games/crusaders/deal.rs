//! A game dealt from a seed: it shuffles and draws by itself.

use std::sync::LazyLock;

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

pub struct Deal<'a> {
    /// What both players know: it holds the deck lists, and no hidden card. A bot may see it and its own `hands`.
    pub position: Box<Position>,
    decks: [Deck; 2],
    /// The creatures and then the spoils that each player began with.
    openings: [[CardId; OPENING_CREATURES + OPENING_SPOILS]; 2],
    hands: [Hand; 2],
    /// What the last move brought about.
    events: Vec<Event>,
    cards: &'a Cards,
    /// Each player's [`Pile`]s, the top card last.
    piles: [[Stack; 2]; 2],
    /// Whose bot is asked to start. A seed's games depend on it.
    coin: Seat,
    clock: Clock,
    /// Made when `greedy` first plays.
    scratch: Option<Box<greedy::Scratch>>,
}

/// A spoil whose card gives no effect does nothing.
static BLANK: LazyLock<[Effect; 1]> = LazyLock::new(|| [Effect::nothing()]);

/// The cards in a hand that have not been shown.
#[derive(Default)]
struct Hand {
    /// In the order in which they came.
    different: Stack,
    second_copies: Stack,
}

impl Hand {
    fn add(&mut self, card: CardId) {
        let stack = if self.different.contains(&card) { &mut self.second_copies } else { &mut self.different };
        stack.push(card);
    }

    fn remove(&mut self, card: CardId) {
        let stack = if self.second_copies.contains(&card) { &mut self.second_copies } else { &mut self.different };
        // As `retain`, but with no branch to mispredict.
        let (cards, mut kept) = (stack.as_mut_slice(), 0);
        for index in 0..cards.len() {
            cards[kept] = cards[index];
            kept += usize::from(cards[index] != card);
        }
        stack.truncate(kept);
    }
}

impl<'a> Deal<'a> {
    pub fn new(rules: HouseRules, cards: &'a Cards, decks: [Deck; 2], seed: u64) -> Result<Self, Breach> {
        let mut rng = Rng::with_seed(seed);
        let mut piles = <[[Stack; 2]; 2]>::default();
        for (deck, piles) in decks.iter().zip(&mut piles) {
            deck.0.iter().for_each(|&card| piles[pile_of(cards[card].face.kind) as usize].push(card));
            for stack in piles {
                rng.shuffle(stack);
                if rules.has(DECLARATION_IN_HAND) {
                    stack.sort_by_key(|&card| cards[card].face.kind == Kind::Declaration);
                }
            }
        }
        let (position, coin) = (Box::new(Position::new(rules)), Seat::BOTH[rng.usize(..2)]);
        let (openings, hands, events, clock, scratch) = Default::default();
        let mut deal = Self { position, decks, openings, hands, events, cards, piles, coin, clock, scratch };
        for seat in Seat::BOTH {
            deal.position.armies[seat].state_deck(decks[seat], cards)?;
            for (index, card) in deal.openings[seat].iter_mut().enumerate() {
                let pile = if index < OPENING_CREATURES { Pile::Creatures } else { Pile::Spoils };
                *card = deal.piles[seat][pile as usize].pop().ok_or(Breach::PileEmpty)?;
                deal.hands[seat].add(*card);
            }
        }
        Ok(deal)
    }

    #[inline]
    fn apply(&mut self, seat: Seat, played: &Move) -> Result<(), Breach> {
        let shown_before = self.position.armies[seat].pieces.len();
        self.events.clear();
        self.position.make(seat, played, self.cards, &mut self.events)?;
        if let Move::ForcedAlliance(..) = played {
            self.draw(seat, 1, Pile::Creatures);
        }
        for shown in &self.position.armies[seat].pieces[shown_before..] {
            self.hands[seat].remove(shown.card);
            self.clock.note_progress();
        }
        for index in 0..self.events.len() {
            match self.events[index] {
                Event::Drew(drawer, count, pile) => self.draw(drawer, count as usize, pile),
                Event::Fell(..) => self.clock.note_progress(),
                Event::WarBegan | Event::Attacked(..) => {}
            }
        }
        if matches!(played, Move::End) || self.position.outcome().is_some() {
            self.clock.note_turn(&self.position);
        }
        Ok(())
    }

    fn draw(&mut self, seat: Seat, count: usize, pile: Pile) {
        let stack = &mut self.piles[seat][pile as usize];
        (0..count).map_while(|_| stack.pop()).for_each(|card| self.hands[seat].add(card));
    }
}

impl Playout for Deal<'_> {
    type Move = Move<'static>;
    const ASKS_WHEN_FORCED: bool = true;

    fn held(&self, seat: Seat) -> impl Iterator<Item = usize> {
        let deck = &self.decks[seat].0;
        self.hands[seat].different.iter().filter_map(|card| deck.iter().position(|listed| listed == card))
    }

    fn stated_hand(&self, seat: Seat) -> Option<String> {
        let spoils = self.openings[seat][OPENING_CREATURES..].iter();
        Some(spoils.map(|&card| self.cards.written(card)).collect::<Vec<_>>().join(", "))
    }

    fn due(&self) -> Option<Seat> {
        let starter = (self.position.phase == Phase::Setup).then_some(self.coin);
        self.position.due().or(starter).filter(|_| !self.clock.has_run_out())
    }

    /// Forced Alliance names the top of the pile, which no bot looks at.
    #[inline]
    fn choices(&mut self, seat: Seat, moves: &mut Vec<Self::Move>) {
        if self.position.phase != Phase::Setup {
            let top = self.piles[seat][Pile::Creatures as usize].last().copied();
            let hidden = Hidden { hand: &self.hands[seat].different, creature_pile: top.as_slice(), effects: &*BLANK };
            self.position.list_moves(self.cards, hidden, moves);
        } else if let (false, [a, b, c, ..]) = (self.position.armies[seat].lined_up, self.openings[seat]) {
            let orders = [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
            moves.extend(orders.into_iter().map(Move::Lineup));
        } else {
            moves.push(Move::Start);
        }
    }

    fn choose<'a>(&mut self, seat: Seat, moves: &'a [Self::Move], rng: &mut Rng) -> Option<&'a Self::Move> {
        greedy::choose(&self.position, seat, self.cards, moves, rng, self.scratch.get_or_insert_default())
    }

    /// A stalled game is written as drawn by agreement.
    #[inline]
    fn play(&mut self, seat: Seat, played: &Move, mut record: Option<&mut Writer>) -> Result<(), Diagnostic> {
        // The players change seats each game, which shares the start more evenly than a coin does.
        let seat = if matches!(played, Move::Start) { Seat::FIRST } else { seat };
        record.iter_mut().for_each(|record| record.play(seat, self.position.written(seat, played, self.cards)));
        self.apply(seat, played).map_err(refused)?;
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
