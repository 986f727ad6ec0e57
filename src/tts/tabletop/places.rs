//! A place on the table for each deck.

use super::geometry::{GAP, room, side_by_side};
use super::{Plan, Spot, Stacks};
use crate::game::{Game, Kind};
use crate::tts::piles::Pile;

/// Where a seat's first deck lies, unless `[table]` places it.
const OWN_DECK: [f64; 2] = [0.0, 2.5];
/// The largest board that can lie in front of each seat.
const LARGEST_MAT: [f64; 2] = [24.0, 14.0];
/// No source gives a PDF's size. This leaves room for it.
pub const RULEBOOK: [f64; 2] = [4.5, 6.0];
const RULEBOOK_SPOT: Spot = Spot { x: 22.0, z: 0.0, turn: 0.0, lift: 0.0 };

/// The piles of one set of a deck, which lie together.
pub struct Lot<'a> {
    /// Each with how far it is from the lot's middle.
    piles: Vec<(Pile<'a>, [f64; 2])>,
    /// Across and ahead, with room round it.
    pub size: [f64; 2],
}

pub struct Places<'a> {
    pub piles: Vec<(Pile<'a>, Spot)>,
    pub rulebook: Spot,
}

impl<'a> Lot<'a> {
    /// Cards lie in one row, and anything else in a block.
    pub fn new(piles: Vec<Pile<'a>>) -> Self {
        let area: f64 = piles.iter().map(|pile| room(pile)[0] * room(pile)[1]).sum();
        let widest =
            if piles.iter().all(|pile| pile.is_bare(Kind::Card)) { f64::MAX } else { (2.0 * area).sqrt().max(10.0) };
        let (offsets, size) = in_rows(&piles.iter().map(room).collect::<Vec<_>>(), widest);
        Self { piles: piles.into_iter().zip(offsets).collect(), size }
    }

    pub fn is_all(&self, kind: Kind) -> bool {
        self.piles.iter().all(|(pile, _)| pile.is_bare(kind))
    }

    pub fn around(self, middle: Spot) -> impl Iterator<Item = (Pile<'a>, Spot)> {
        self.piles.into_iter().map(move |(pile, offset)| (pile, middle.moved(offset)))
    }

    /// How far its middle is from the spot that `[table]` gives it, which for cards is that of their first pile.
    fn anchor(&self) -> [f64; 2] {
        self.piles.first().filter(|_| self.is_all(Kind::Card)).map_or([0.0; 2], |(_, [right, _])| [-right, 0.0])
    }
}

/// Rows of rectangles of these sizes: the middle of each from the middle of all, and the size of all.
fn in_rows(sizes: &[[f64; 2]], widest: f64) -> (Vec<[f64; 2]>, [f64; 2]) {
    let mut rows: Vec<(Vec<f64>, [f64; 2])> = Vec::new();
    for &[width, depth] in sizes {
        match rows.last_mut() {
            Some((middles, row)) if row[0] + width <= widest => {
                middles.push(row[0] + width / 2.0);
                *row = [row[0] + width, row[1].max(depth)];
            }
            _ => rows.push((vec![width / 2.0], [width, depth])),
        }
    }
    let whole = rows.iter().fold([0.0f64; 2], |whole, (_, row)| [whole[0].max(row[0]), whole[1] + row[1]]);
    let (mut offsets, mut far) = (Vec::new(), whole[1] / 2.0);
    for (middles, [width, depth]) in rows {
        offsets.extend(middles.into_iter().map(|middle| [middle - width / 2.0, far - depth / 2.0]));
        far -= depth;
    }
    (offsets, whole)
}

/// For a saved object: in rows round the middle.
pub fn without_a_table(lots: Vec<Lot>) -> Vec<(Pile, Spot)> {
    if lots.iter().all(|lot| lot.is_all(Kind::Card)) {
        return side_by_side(lots.into_iter().flat_map(|lot| lot.piles).map(|(pile, _)| pile).collect());
    }
    let area: f64 = lots.iter().map(|lot| lot.size[0] * lot.size[1]).sum();
    let (offsets, _) = in_rows(&lots.iter().map(|lot| lot.size).collect::<Vec<_>>(), (2.0 * area).sqrt().max(30.0));
    lots.into_iter().zip(offsets).flat_map(|(lot, offset)| lot.around(Spot::default().moved(offset))).collect()
}

impl Plan {
    /// Into how many lots one set of a deck is dealt: pieces go round the places that they are given, and as many
    /// boards as there are seats go one to each.
    pub fn shares(&self, game: &Game, deck: usize) -> usize {
        let (places, pieces) =
            (self.decks.iter().filter(|(planned, _)| *planned == deck).count(), dealable(game, deck));
        let is_mats = game.decks[deck].cards.iter().all(|(card, _)| game.kind(*card) == Kind::Board);
        if places == 0 && is_mats && pieces == self.seats.len() { pieces } else { places.min(pieces).max(1) }
    }

    /// `decks` has the lots of each deck. They lie where the plan says, or one to a seat if they are as many as the seats,
    /// or else near the middle. Where two meet, a board is underneath, and then the one that the plan names first.
    pub fn place<'a>(&self, decks: Vec<Vec<Lot<'a>>>, stacks: &mut Stacks) -> Places<'a> {
        let is_all_cards = decks.iter().flatten().all(|lot| lot.is_all(Kind::Card));
        let (mut placed, mut unplaced, mut next_own) = (Vec::new(), Vec::new(), OWN_DECK[0]);
        for (deck, lots) in decks.into_iter().enumerate() {
            let mut spots = self.spots(deck, &lots, &mut next_own).into_iter();
            for lot in lots {
                match spots.next() {
                    Some((order, spot)) => {
                        let middle = spot.moved(lot.anchor());
                        placed.extend(lot.around(middle).map(|(pile, spot)| (order, pile, spot)));
                    }
                    None => unplaced.push(lot),
                }
            }
        }
        let mut taken = Stacks::default();
        placed.iter().for_each(|(_, pile, spot)| _ = taken.put_pile(pile, *spot));
        let (boards, mut others): (Vec<_>, Vec<_>) = unplaced.into_iter().partition(|lot| lot.is_all(Kind::Board));
        let mut rest: Vec<_> = boards.into_iter().flat_map(|lot| taken.put_lot(lot, Spot::default())).collect();
        for spot in self.snaps.iter().chain(self.pieces.iter().map(|piece| &piece.spot)) {
            taken.put(*spot, [2.5, 3.5], 0.0, false);
        }
        if is_all_cards {
            rest = without_a_table(others);
            rest.iter().for_each(|(pile, spot)| _ = taken.put_pile(pile, *spot));
        } else {
            others.sort_by_key(|lot| !lot.is_all(Kind::Card));
            rest.extend(others.into_iter().flat_map(|lot| taken.put_lot(lot, Spot::default())));
        }
        placed.extend(rest.into_iter().map(|(pile, spot)| (usize::MAX, pile, spot)));
        let mut from_the_bottom: Vec<_> = placed.iter_mut().collect();
        from_the_bottom.sort_by_key(|(order, pile, _)| (!pile.is_bare(Kind::Board), *order));
        from_the_bottom.into_iter().for_each(|(_, pile, spot)| *spot = stacks.put_pile(pile, *spot));
        let rulebook = match self.rulebook {
            Some(_) => stacks.put(taken.free_spot(RULEBOOK_SPOT, RULEBOOK), RULEBOOK, 0.2, false),
            None => RULEBOOK_SPOT,
        };
        Places { piles: placed.into_iter().map(|(_, pile, spot)| (pile, spot)).collect(), rulebook }
    }

    /// Each with its place in the plan's order. `next_own` is how far to the right a seat's next deck goes.
    fn spots(&self, deck: usize, lots: &[Lot], next_own: &mut f64) -> Vec<(usize, Spot)> {
        let planned = self.decks.iter().enumerate().filter(|(_, (planned, _))| *planned == deck);
        let planned: Vec<(usize, Spot)> = planned.map(|(order, (_, spot))| (order, *spot)).collect();
        let Some(lot) = lots.first().filter(|_| planned.is_empty() && lots.len() > 1 && lots.len() == self.seats.len())
        else {
            return planned;
        };
        let [width, depth] = lot.size;
        let offset = if lot.is_all(Kind::Board) {
            (width <= LARGEST_MAT[0] && depth <= LARGEST_MAT[1]).then_some([0.0, (depth - GAP) / 2.0])
        } else {
            let right = *next_own + if lot.is_all(Kind::Card) { 0.0 } else { width / 2.0 - 1.5 };
            (*next_own + width < 12.0).then_some([right, OWN_DECK[1]]).inspect(|_| *next_own += width)
        };
        let Some(offset) = offset else { return Vec::new() };
        self.seats.iter().map(|seat| (usize::MAX, seat.edge.moved(offset))).collect()
    }
}

/// How many pieces a deck has, if it can be dealt out over several places: there is one of it, with no cards and no bag.
pub fn dealable(game: &Game, deck: usize) -> usize {
    let deck = &game.decks[deck];
    let can =
        deck.count == 1 && deck.container.is_none() && deck.cards.iter().all(|(card, _)| game.kind(*card).is_piece());
    deck.cards.iter().filter(|(card, _)| can && game.stands_for_piece(*card)).map(|(_, copies)| *copies as usize).sum()
}
