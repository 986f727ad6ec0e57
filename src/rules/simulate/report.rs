//! What a run of games shows, alone or beside an older version's.

use serde::Serialize;
use serde_json::{Map, Value};

use super::estimate::{Estimate, FEWEST_GAMES, Measure, Shift};
use super::playout::Holding;
use super::series::Series;
use super::tally::{Had, Tally};
use crate::rules::{RulesetId, Seat, Text};

/// What `simulate --json` prints.
#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub counts: Counts,
    title: Text,
    #[serde(skip)]
    pub ruleset: RulesetId,
    /// As a `Rules:` header has them. It may be empty.
    pub rules: String,
    pub seed: u64,
    pub players: Vec<Player>,
    pub figures: Vec<Figure>,
    /// How many finished games took 0 turns, 1 turn, and so on.
    pub lengths: Vec<u64>,
    /// For each deck, the most helpful first.
    pub cards: Vec<CardEffect>,
    /// The old version's.
    pub since: Option<Counts>,
}

#[derive(Debug, Serialize)]
pub struct Counts {
    pub games: u64,
    wins: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wins_by_seat: Vec<u64>,
    first_mover_wins: u64,
    drawn: u64,
    stalled: u64,
    never_started: u64,
    never_ended: u64,
}

#[derive(Debug, Serialize)]
pub struct Player {
    pub name: String,
    pub bot: String,
    pub deck: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Wins,
    SeatWins,
    /// A player's mean over finished games.
    Score,
    /// A share of the games that somebody won.
    FirstMoverWins,
    Drawn,
    NeverStarted,
    NeverEnded,
    /// The mean of finished games.
    Turns,
}

#[derive(Debug, Serialize)]
pub struct Figure {
    #[serde(rename = "figure")]
    pub subject: Subject,
    pub player: Option<String>,
    /// Counting from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    #[serde(flatten)]
    pub measure: Measure,
    pub since: Option<Shift>,
}

#[derive(Debug, Serialize)]
pub struct CardEffect {
    pub id: String,
    pub name: String,
    /// `None` if all players have the same deck.
    pub player: Option<String>,
    /// In a game where cards can be gained too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub had: Option<Had>,
    /// The share of players who were dealt it, or who gained it.
    pub held: f64,
    /// The chance of winning with it, less that without. `None` if either is too rare to say.
    pub effect: Option<Measure>,
    pub since: Option<Shift>,
}

/// An older version played on the same seeds, and what each of its cards' ids is today.
type Old<'a> = (&'a Series, &'a dyn Fn(&str) -> String);

impl Report {
    pub fn new(series: &Series, old: Option<Old>) -> Self {
        let matchup = &series.matchup;
        let player = |seat| Player {
            name: matchup.players[seat].clone(),
            bot: matchup.bots[seat].name.clone(),
            deck: matchup.deck_names[seat].clone(),
        };
        let longest = series.batches.iter().map(|tally| tally.lengths.len()).max().unwrap_or(0);
        let games_of = |turns| series.total(|tally| tally.lengths.get(turns).copied().unwrap_or(0));
        Self {
            counts: Counts::of(series),
            title: matchup.ruleset.name.clone(),
            ruleset: matchup.ruleset.clone(),
            rules: matchup.rules.written(&matchup.ruleset),
            seed: series.seed,
            players: matchup.players.seats().map(player).collect(),
            figures: figures(series, old.map(|(old, _)| old)),
            lengths: (0..longest).map(games_of).collect(),
            cards: card_effects(series, old),
            since: old.map(|(old, _)| Counts::of(old)),
        }
    }
}

impl Counts {
    fn of(series: &Series) -> Self {
        let wins = |seat| (series.matchup.players[seat].clone(), series.total(|tally| tally.wins[seat]).into());
        Self {
            games: series.total(|tally| tally.games),
            wins: series.matchup.players.seats().map(wins).collect(),
            wins_by_seat: seats_shown(series).map(|seat| series.total(|tally| tally.wins_by_seat[seat])).collect(),
            first_mover_wins: series.total(|tally| tally.first_mover_wins),
            drawn: series.total(|tally| tally.drawn),
            stalled: series.total(|tally| tally.never_started + tally.never_ended),
            never_started: series.total(|tally| tally.never_started),
            never_ended: series.total(|tally| tally.never_ended),
        }
    }
}

fn seats_shown(series: &Series) -> impl Iterator<Item = Seat> {
    series.matchup.players.seats().filter(|_| series.matchup.ruleset.labels.is_general)
}

impl Subject {
    pub fn is_share(self) -> bool {
        !matches!(self, Self::Turns | Self::Score)
    }

    /// (sum, out of). `whose` is a player or a seat.
    fn ratio(self, whose: Seat, tally: &Tally) -> (f64, u64) {
        let (count, games) = match self {
            Self::Wins => (tally.wins[whose], tally.games),
            Self::SeatWins => (tally.wins_by_seat[whose], tally.games),
            Self::Score => return tally.scores[whose].map_or((0.0, 0), |sum| (sum, tally.decided() + tally.drawn)),
            Self::Drawn => (tally.drawn, tally.games),
            Self::NeverStarted => (tally.never_started, tally.games),
            Self::NeverEnded => (tally.never_ended, tally.games),
            Self::FirstMoverWins => (tally.first_mover_wins, tally.decided()),
            Self::Turns => (tally.turns(), tally.decided() + tally.drawn),
        };
        (count as f64, games)
    }
}

fn figures(series: &Series, old: Option<&Series>) -> Vec<Figure> {
    let wins = series.matchup.players.seats().map(|player| (Subject::Wins, Some(player)));
    let others = [Subject::Drawn, Subject::NeverStarted, Subject::NeverEnded, Subject::FirstMoverWins, Subject::Turns];
    let each = |subject| seats_shown(series).map(move |seat| (subject, Some(seat)));
    let subjects = wins.chain(each(Subject::SeatWins)).chain(others.map(|subject| (subject, None)));
    let subjects: Vec<_> = subjects.chain(each(Subject::Score)).collect();
    let figure = |&(subject, player): &(Subject, Option<Seat>)| {
        let (whose, is_seat) = (player.unwrap_or(Seat::FIRST), subject == Subject::SeatWins);
        let estimate = |series: &Series| Estimate::mean(series.batches.iter().map(|tally| subject.ratio(whose, tally)));
        let (now, before) = (estimate(series)?, old.and_then(estimate));
        let is_stall = matches!(subject, Subject::NeverStarted | Subject::NeverEnded);
        let never_seen = now.value == 0.0 && before.as_ref().is_none_or(|before| before.value == 0.0);
        (!is_stall || !never_seen || series.matchup.ruleset.labels.always_shows_stalls).then(|| Figure {
            subject,
            player: player.filter(|_| !is_seat).map(|seat| series.matchup.players[seat].clone()),
            seat: is_seat.then(|| whose.index() + 1),
            measure: if subject.is_share() { now.as_share() } else { now.measure() },
            since: before.map(|before| now.since(&before, subjects.len())),
        })
    };
    subjects.iter().filter_map(figure).collect()
}

fn card_effects(series: &Series, old: Option<Old>) -> Vec<CardEffect> {
    let matchup = &series.matchup;
    let has_one_deck = |series: &Series| series.matchup.decks.is_sorted_by(|one, other| one == other);
    let is_shared = has_one_deck(series) && old.is_none_or(|(old, _)| has_one_deck(old));
    let everybody: Vec<Seat> = matchup.players.seats().collect();
    let owners = everybody.chunks(if is_shared { Seat::MOST } else { 1 });
    let is_general = matchup.ruleset.labels.is_general;
    let groups = [Had::Dealt, Had::Gained].into_iter().filter(|&had| is_general || had == Had::Dealt);
    let groups = groups.flat_map(|had| owners.clone().map(move |players| (had, players)));
    let held = |had, players: &[Seat], card| {
        series.total(|tally| players.iter().map(|&player| tally.held(had, player, card).0).sum())
    };
    let holdings = |(had, players): (Had, &[Seat])| {
        let mut cards = matchup.holdings(players[0]);
        cards.retain(|card| !is_general || held(had, players, card.index) > 0);
        cards
    };
    let compared = groups.clone().map(|group| holdings(group).len()).sum();
    let effects_for = |(had, players): (Had, &[Seat])| {
        let effect_of = |card: Holding| {
            let now = effect(series, had, players, card.index);
            let before = old.and_then(|(old, id_today)| {
                let same = old.matchup.holdings(players[0]).into_iter().find(|was| id_today(was.id) == card.id)?;
                effect(old, had, players, same.index)
            });
            let held = held(had, players, card.index);
            CardEffect {
                id: card.id.to_owned(),
                name: card.name.to_owned(),
                player: (!is_shared).then(|| matchup.players[players[0]].clone()),
                had: is_general.then_some(had),
                held: held as f64 / series.total(|tally| tally.games * players.len() as u64).max(1) as f64,
                effect: now.as_ref().map(Estimate::measure),
                since: now.zip(before).map(|(now, before)| now.since(&before, compared)),
            }
        };
        let mut effects: Vec<_> = holdings((had, players)).into_iter().map(effect_of).collect();
        let rank = |card: &CardEffect| card.effect.map_or(f64::NEG_INFINITY, |effect| effect.value);
        effects.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
        effects
    };
    groups.flat_map(effects_for).collect()
}

/// The opening hand is dealt at random, so for that this is what the card causes. A card that is gained also takes the
/// credit for whatever let its player gain it.
fn effect(series: &Series, had: Had, players: &[Seat], card: usize) -> Option<Estimate> {
    let win_rate = |is_held: bool| {
        let counts = |tally: &Tally, player: Seat| match tally.held(had, player, card) {
            (games, wins) if is_held => (wins, games),
            (games, wins) => (tally.wins[player] - wins, tally.games - games),
        };
        Estimate::ratio(series.batches.iter().map(|tally| {
            players.iter().map(|&player| counts(tally, player)).fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1))
        }))
    };
    Some(win_rate(true)?.minus(&win_rate(false)?)).filter(|effect| effect.games >= FEWEST_GAMES)
}
