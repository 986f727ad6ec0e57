//! The one loop that plays a game between bots.

use std::fmt::Debug;
use std::ops::Range;

use fastrand::Rng;

use super::series::Sources;
use super::tally::{Played, Seating, Tally};
use super::terms::Matchup;
use crate::diagnostic::Diagnostic;
use crate::rules::Seat;
use crate::rules::record::{Players, Writer};

/// A game dealt from a seed. It knows every card, and decides all that is chance.
pub trait Playout {
    type Move;
    /// A game that is still going after so many has stalled.
    const MOST_MOVES: usize = 1_000_000;
    /// Whether `random` draws a number even for a move that is the only one. A seed's games depend on it.
    const ASKS_WHEN_FORCED: bool = false;

    /// Before the first move: the [`Holding::index`] of each different card in this hand.
    fn held(&self, seat: Seat) -> impl Iterator<Item = usize>;

    /// Before the first move: the value of a `Hand` header, if the game has those.
    fn stated_hand(&self, _: Seat) -> Option<String> {
        None
    }

    /// After the end: each different card that a seat bought or drafted, by its [`Holding::index`].
    fn gained(&self) -> Vec<(Seat, usize)> {
        Vec::new()
    }

    /// After the end, in a game that keeps a score.
    fn score(&self, _: Seat) -> Option<f64> {
        None
    }

    /// Who acts next. `None` after the end or a stall.
    fn due(&self) -> Option<Seat>;

    /// Adds what this player may choose from.
    fn choices(&mut self, seat: Seat, moves: &mut Vec<Self::Move>);

    /// What the ruleset's own bot would do, knowing only what its player knows.
    fn choose<'a>(&mut self, _: Seat, _moves: &'a [Self::Move], _: &mut Rng) -> Option<&'a Self::Move> {
        None
    }

    fn play(&mut self, seat: Seat, chosen: &Self::Move, record: Option<&mut Writer>) -> Result<(), Diagnostic>;

    fn played(&self) -> Played;
}

/// A card that a player may open with.
pub struct Holding<'a> {
    pub index: usize,
    pub id: &'a str,
    pub name: &'a str,
}

/// Some games of a series, for one thread to play.
pub struct Stint<'a> {
    pub matchup: &'a Matchup,
    pub(super) seed: u64,
    pub(super) numbers: Range<u64>,
    pub(super) tally: &'a mut Tally,
    /// Where to add their records.
    pub(super) records: Option<(&'a Sources, &'a mut String)>,
}

impl Stint<'_> {
    /// A game depends on nothing but the seed and its number. The players move up a seat for each.
    pub fn play<P: Playout>(mut self, deal: impl Fn(Seating, u64) -> Result<P, Diagnostic>) -> Result<(), Diagnostic> {
        let (matchup, seats) = (self.matchup, self.matchup.bots.len());
        let (mut moves, mut held) = (Vec::with_capacity(64), vec![Vec::new(); seats]);
        for number in self.numbers {
            let mut players = [Seat::FIRST; Seat::MOST];
            Seat::all(seats).for_each(|seat| players[seat] = seat.after(number as usize, seats));
            let seed = scramble(scramble(self.seed).wrapping_add(number));
            let repeatable = |fault: Diagnostic| {
                let (seed, game) = (self.seed, number + 1);
                let how = format!("this is game {game}; to repeat it, add --seed {seed} --games {game}");
                Diagnostic { hint: Some(fault.hint.iter().fold(how, |how, hint| format!("{hint}\n  {how}"))), ..fault }
            };
            // The bots have numbers of their own, so that their choices leave the deal alone.
            let (mut game, mut rng) = (deal(players, seed).map_err(repeatable)?, Rng::with_seed(scramble(seed)));
            for (seat, cards) in Seat::all(seats).zip(&mut held) {
                cards.clear();
                cards.extend(game.held(seat));
            }
            let mut record =
                self.records.as_ref().map(|(sources, _)| begin_record(matchup, sources, &players[..seats], &game));
            for _ in 0..P::MOST_MOVES {
                let Some(seat) = game.due() else { break };
                moves.clear();
                game.choices(seat, &mut moves);
                let chosen = match (&moves[..], matchup.bots[players[seat]].is_own) {
                    ([only], _) if !P::ASKS_WHEN_FORCED => Some(only),
                    (moves, false) => rng.choice(moves),
                    (moves, true) => game.choose(seat, moves, &mut rng),
                };
                game.play(seat, chosen.ok_or_else(|| refused("no move"))?, record.as_mut()).map_err(repeatable)?;
            }
            let played = game.played();
            if let Some((record, (_, text))) = record.zip(self.records.as_mut()) {
                text.extend([if number > 0 { "\n" } else { "" }, &record.finish(played.ending.outcome())]);
            }
            self.tally.add(&played, &players, &held, &game.gained());
            if played.ending.outcome().is_some() {
                for (seat, score) in Seat::all(seats).filter_map(|seat| Some((seat, game.score(seat)?))) {
                    *self.tally.scores[players[seat]].get_or_insert(0.0) += score;
                }
            }
        }
        Ok(())
    }
}

fn begin_record(matchup: &Matchup, sources: &Sources, players: &[Seat], game: &impl Playout) -> Writer {
    let names = Players(players.iter().map(|&player| matchup.players[player].clone()).collect());
    let mut writer = Writer::new(&matchup.ruleset, names, matchup.rules, sources.cards.as_deref());
    for (seat, &player) in Seat::all(players.len()).zip(players) {
        sources.decks[player].iter().for_each(|list| writer.deck(seat, list));
        game.stated_hand(seat).iter().for_each(|hand| writer.hand(seat, hand));
    }
    writer
}

/// SplitMix64. Seeds that are close would give the generator streams that are alike.
fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The state machine refused what it had offered.
pub fn refused(breach: impl Debug) -> Diagnostic {
    Diagnostic::error(format!("a bot's move was refused ({breach:?})"))
        .hint("this is a fault of Cardwright: please report it, with the game and the command")
}
