//! Deals again the cards that a seat cannot see.

use fastrand::Rng;

use super::game::Game;
use crate::games::scripted::play::{CardSet, PUBLIC};
use crate::rules::Seat;

/// For a card that falls where it cannot be.
const MOST_SWAPS: usize = 30;

/// What a seat knows. Nothing in it tells which hidden piece is which card.
pub struct Outlook {
    /// With the hidden cards blanked.
    game: Game,
    /// For each pool: the pieces that the seat cannot see, and the cards that they are between them, sorted.
    pools: Vec<(Vec<usize>, Vec<usize>)>,
    /// By zone: the cards that play so far has not ruled out.
    possible: Option<Vec<CardSet>>,
}

impl Outlook {
    pub fn new(real: &Game, seat: Seat, possible: Option<Vec<CardSet>>) -> Self {
        let mut game = real.clone();
        if game.is_between_moves() {
            // Others who move at the same time have chosen in secret.
            game.position.answers.clear();
            game.asked = None;
        }
        let table = game.table();
        let is_unseen = |piece: &usize| table.pieces[*piece].pool != PUBLIC && !table.pieces[*piece].seen.has(seat);
        let mut unseen: Vec<usize> = table.zones.iter().flatten().copied().filter(is_unseen).collect();
        unseen.sort_by_key(|&piece| table.pieces[piece].pool);
        let pools = unseen.chunk_by(|&one, &other| table.pieces[one].pool == table.pieces[other].pool).map(|pieces| {
            let mut cards: Vec<usize> = pieces.iter().map(|&piece| table.pieces[piece].card).collect();
            cards.sort_unstable();
            (pieces.to_vec(), cards)
        });
        let pools = pools.collect();
        unseen.iter().for_each(|&piece| set_card(&mut game, piece, 0));
        Self { game, pools, possible }
    }

    /// In the middle of a move, its chance is still the real game's: give the next answer a seed.
    pub fn guess(&self, rng: &mut Rng) -> Game {
        let mut game = self.game.clone();
        for (pieces, cards) in &self.pools {
            let (mut cards, table) = (cards.clone(), self.game.table());
            let fits =
                |at: usize, card| self.possible.as_ref().is_none_or(|it| it[table.pieces[pieces[at]].zone].has(card));
            rng.shuffle(&mut cards);
            for at in 0..cards.len() {
                let mut others = (0..MOST_SWAPS).take_while(|_| !fits(at, cards[at])).map(|_| rng.usize(..cards.len()));
                if let Some(other) = others.find(|&other| fits(at, cards[other]) && fits(other, cards[at])) {
                    cards.swap(at, other);
                }
            }
            pieces.iter().zip(cards).for_each(|(&piece, card)| set_card(&mut game, piece, card));
        }
        game
    }
}

fn set_card(game: &mut Game, piece: usize, card: usize) {
    game.position.table.pieces[piece].card = card;
    game.asked.iter_mut().for_each(|(_, now)| now.pieces[piece].card = card);
}
