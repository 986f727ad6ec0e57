//! What the checker knows of a hidden piece.
//!
//! The guesses of a pool are always one deal that agrees with every fact. A new fact is possible exactly if guesses can
//! be passed round a ring of pieces so that all still agree, which is a search for an augmenting path.

use std::sync::Arc;

use super::table::ENDLESS;
use super::{CardSet, PUBLIC, Table};

pub struct Fact {
    /// The cards that the piece can be.
    pub cards: CardSet,
    /// The line of the record that implied it.
    pub line: usize,
    /// Which of that move's forks did, counting from 1.
    pub fork: usize,
    pub earlier: Option<Arc<Fact>>,
}

impl Fact {
    pub fn root(cards: CardSet, line: usize) -> Arc<Self> {
        Arc::new(Self { cards, line, fork: 0, earlier: None })
    }

    /// The fact that first left none of these cards.
    pub fn that_excluded(self: &Arc<Self>, cards: &CardSet) -> Option<&Arc<Self>> {
        let mut chain = std::iter::successors(Some(self), |fact| fact.earlier.as_ref());
        chain.find(|fact| !fact.cards.meets(cards) && fact.earlier.as_ref().is_some_and(|it| it.cards.meets(cards)))
    }
}

impl Table {
    /// What each of these pieces can be, going by its own facts and by what is left in its pool.
    pub fn possible(&self, pieces: &[usize]) -> Vec<CardSet> {
        let mut left = (PUBLIC, CardSet::default());
        let of = |&piece: &usize| match (self.doubts.get(piece).and_then(Option::as_ref), self.pieces[piece].pool) {
            (None, _) => CardSet::only(self.pieces[piece].card),
            (Some(fact), ENDLESS) => fact.cards.clone(),
            (Some(fact), pool) => {
                if left.0 != pool {
                    left = (pool, self.pool(pool).map(|piece| self.pieces[piece].card).collect());
                }
                fact.cards.and(&left.1)
            }
        };
        pieces.iter().map(of).collect()
    }

    pub fn any_possible(&self, pieces: &[usize]) -> CardSet {
        self.possible(pieces).iter().fold(CardSet::default(), |all, cards| all.or(cards))
    }

    pub fn pool(&self, pool: u32) -> impl Iterator<Item = usize> {
        (0..self.pieces.len()).filter(move |&piece| self.pieces[piece].pool == pool)
    }

    /// Learns that a piece is one of `cards`, or gives the facts that say otherwise.
    pub fn narrow(
        &mut self,
        piece: usize,
        cards: &CardSet,
        (line, fork): (usize, usize),
    ) -> Result<(), Vec<Arc<Fact>>> {
        let Some(known) = self.doubts.get(piece).cloned().flatten() else {
            return if cards.has(self.pieces[piece].card) { Ok(()) } else { Err(Vec::new()) };
        };
        if known.cards.is_within(cards) {
            return Ok(());
        }
        let fact = Arc::new(Fact { cards: known.cards.and(cards), line, fork, earlier: Some(known.clone()) });
        let Some(first) = fact.cards.iter().next() else {
            return Err(known.that_excluded(cards).cloned().into_iter().collect());
        };
        match self.pieces[piece] {
            guess if fact.cards.has(guess.card) => {}
            guess if guess.pool == ENDLESS => self.pieces[piece].card = first,
            _ => self.pass_round(piece, &fact.cards)?,
        }
        self.doubts[piece] = Some(fact);
        Ok(())
    }

    /// Gives `start` a guess among `wanted`, whose holder takes another's, and so on until one takes the guess of `start`.
    fn pass_round(&mut self, start: usize, wanted: &CardSet) -> Result<(), Vec<Arc<Fact>>> {
        let spare = self.pieces[start].card;
        let mut unreached: Vec<usize> = self.pool(self.pieces[start].pool).filter(|&piece| piece != start).collect();
        // (piece, the place here of the one that takes its guess).
        let (mut reached, mut at) = (vec![(start, 0)], 0);
        while let Some(&(piece, _)) = reached.get(at) {
            let cards = self.doubts[piece].as_ref().filter(|_| at > 0).map_or(wanted, |fact| &fact.cards);
            if cards.has(spare) {
                let mut passed = spare;
                while at > 0 {
                    passed = std::mem::replace(&mut self.pieces[reached[at].0].card, passed);
                    at = reached[at].1;
                }
                self.pieces[start].card = passed;
                return Ok(());
            }
            reached
                .extend(unreached.extract_if(.., |other| cards.has(self.pieces[*other].card)).map(|other| (other, at)));
            at += 1;
        }
        let outside: CardSet = unreached.iter().map(|&piece| self.pieces[piece].card).chain([spare]).collect();
        let facts = reached[1..].iter().filter_map(|&(piece, _)| self.doubts[piece].as_ref()?.that_excluded(&outside));
        Err(facts.cloned().collect())
    }

    /// Before a mix: each mixed piece can be what any of them could. The rest of their pools can be no more than before.
    pub(super) fn spread_doubt(&mut self, mixed: &[usize], pools: &[u32], line: usize) {
        let is_shared = |piece: &usize| match (&self.doubts[*piece], &self.doubts[mixed[0]]) {
            (Some(own), Some(first)) => Arc::ptr_eq(own, first),
            _ => false,
        };
        if pools.len() == 1 && mixed.iter().all(is_shared) {
            return;
        }
        let any = Fact::root(self.any_possible(mixed), line);
        for &pool in pools.iter().filter(|&&pool| pool != PUBLIC && pools.len() > 1) {
            let members: Vec<usize> = self.pool(pool).collect();
            for (&piece, cards) in members.iter().zip(self.possible(&members)) {
                let Some(old) = self.doubts[piece].take() else { continue };
                let earlier = old.earlier.clone();
                self.doubts[piece] = Some(Arc::new(Fact { cards, earlier, ..*old }));
            }
        }
        mixed.iter().for_each(|&piece| self.doubts[piece] = Some(any.clone()));
    }

    /// Drops what was learnt of hidden pieces from this line on.
    pub fn forget_since(&mut self, line: usize) {
        for doubt in self.doubts.iter_mut().flatten() {
            while let Some(earlier) = doubt.earlier.clone().filter(|_| doubt.line >= line) {
                *doubt = earlier;
            }
        }
    }
}
