//! One way that the game may stand, and joining those that are much the same.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::games::scripted::book::Sitting;
use crate::games::scripted::play::{CardSet, Fact, PUBLIC, Position, Question, Table};
use crate::games::scripted::script::Sight;

#[derive(Clone, Default)]
pub struct World {
    pub position: Position,
    /// In the middle of a move: the table as it has become.
    pub now: Option<Table>,
    /// `None` after the end.
    pub question: Option<Question>,
    /// What this move implies is not to be kept.
    pub forgets: bool,
    /// All of this move's.
    pub remarks: Vec<String>,
    /// How many of those earlier lines have told.
    pub told: usize,
    /// The line whose facts decided how the move went.
    pub leaned_on: Option<usize>,
}

impl World {
    /// Between moves.
    pub fn at(table: Table) -> Self {
        let question = table.winners.is_none().then(|| Question::of_move(table.turn));
        Self { position: table.into(), question, ..Self::default() }
    }

    pub fn table(&self) -> &Table {
        self.now.as_ref().unwrap_or(&self.position.table)
    }
}

/// A world's table, laid out so that two can be compared piece by piece.
struct Layout {
    world: World,
    /// Of all but the doubts.
    hash: u64,
    /// (piece, what it can be), for the hidden ones.
    doubts: Vec<(usize, CardSet)>,
}

impl Layout {
    fn new(world: World, sitting: &Sitting) -> Self {
        let (table, mut hasher, mut doubts) = (world.table(), DefaultHasher::new(), Vec::new());
        for (zone, pieces) in table.zones.iter().enumerate() {
            let mut pieces: Vec<_> = pieces.iter().copied().zip(table.possible(pieces)).collect();
            if sitting.sight(zone) == Sight::Hand {
                pieces.sort_by(|one, other| {
                    (table.pieces[one.0].pool, &one.1).cmp(&(table.pieces[other.0].pool, &other.1))
                });
            }
            pieces.len().hash(&mut hasher);
            for (piece, cards) in pieces {
                let own = &table.pieces[piece];
                let bears = table.counters_on(piece).next().map(|_| piece);
                (own.pool, (own.pool == PUBLIC).then_some(own.card), bears).hash(&mut hasher);
                doubts.extend((own.pool != PUBLIC).then_some((piece, cards)));
            }
        }
        let mut pools: Vec<_> = table.pieces.iter().map(|piece| (piece.pool, piece.card)).collect();
        pools.sort_unstable();
        (pools, table.turn, table.winners).hash(&mut hasher);
        Self { hash: hasher.finish(), doubts, world }
    }

    fn is_like(&self, other: &Self) -> bool {
        let (own, others) = (self.world.table(), other.world.table());
        self.hash == other.hash
            && (&own.counters, &own.card_counters) == (&others.counters, &others.card_counters)
            && self.world.question == other.world.question
    }

    fn covers(&self, other: &Self) -> bool {
        self.doubts.iter().zip(&other.doubts).all(|(own, others)| others.1.is_within(&own.1))
    }

    /// Becomes both worlds at once, if that loses nothing.
    fn absorb(&mut self, other: &mut Self) -> bool {
        if other.covers(self) {
            std::mem::swap(self, other);
        }
        if self.covers(other) {
            return true;
        }
        let mut unlike = self.doubts.iter_mut().zip(&other.doubts).filter(|(own, others)| own.1 != others.1);
        let (Some(((piece, cards), (_, more))), None) = (unlike.next(), unlike.next()) else { return false };
        *cards = cards.or(more);
        let doubt = &mut self.world.position.table.doubts[*piece];
        let (line, fork) = doubt.as_ref().map_or((0, 0), |fact| (fact.line, fact.fork));
        let earlier =
            std::iter::successors(doubt.take(), |fact| fact.earlier.clone()).find(|it| cards.is_within(&it.cards));
        *doubt = Some(Arc::new(Fact { cards: cards.clone(), line, fork, earlier }));
        true
    }
}

/// As few worlds as say the same. Of those in the middle of a move, only such as forget it can be joined.
pub fn joined(worlds: Vec<World>, sitting: &Sitting) -> Vec<World> {
    if worlds.len() < 2 {
        return worlds;
    }
    let mut kept: Vec<Layout> = Vec::new();
    for world in worlds {
        let mut next = Layout::new(world, sitting);
        let joins = |next: &mut Layout, other: &mut Layout| match (&next.world.now, &other.world.now) {
            (None, None) => next.absorb(other),
            (Some(_), Some(_)) => next.world.forgets && other.world.forgets,
            _ => false,
        };
        while let Some(at) = kept.iter_mut().position(|other| next.is_like(other) && joins(&mut next, other)) {
            kept.remove(at);
        }
        kept.push(next);
    }
    kept.into_iter().map(|layout| layout.world).collect()
}
