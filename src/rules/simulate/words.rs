//! The words and numbers that the table and the chart share.

use super::report::{CardEffect, Figure, Report, Subject};
use super::tally::Had;
use crate::rules::Text;

const LONGEST_NAME: usize = 32;

/// What a game calls its figures.
pub struct Labels {
    pub turns: Text,
    pub never_started: Text,
    pub never_ended: Text,
    /// Even if there were none.
    pub always_shows_stalls: bool,
    /// Nothing is known of the game, so the report has seats, scores and gained cards, and only the cards that turn up.
    pub is_general: bool,
}

impl Default for Labels {
    fn default() -> Self {
        let [turns, never_started, never_ended] =
            ["Turns in a game", "play never starts", "play never ends"].map(Text::from);
        Self { turns, never_started, never_ended, always_shows_stalls: false, is_general: false }
    }
}

pub fn headline(report: &Report) -> String {
    let rules = if report.rules.is_empty() { "default rules".to_owned() } else { format!("rules {}", report.rules) };
    let games = report.counts.games;
    let noun = if games == 1 { "game" } else { "games" };
    format!("{}: {} {noun}, seed {}, {rules}", report.ruleset, with_commas(games), report.seed)
}

pub fn players(report: &Report) -> String {
    let described = report.players.iter().map(|player| match report.ruleset.deck_size {
        Some(_) if player.name.starts_with(&player.bot) => format!("{} ({})", tidy(&player.name), tidy(&player.deck)),
        Some(_) => format!("{} ({}, {})", tidy(&player.name), player.bot, tidy(&player.deck)),
        None => player.name.clone(),
    });
    described.collect::<Vec<_>>().join(" against ")
}

pub fn figure_label(report: &Report, figure: &Figure) -> String {
    let labels = &report.ruleset.labels;
    match figure.subject {
        Subject::Wins => format!("{} wins", tidy(figure.player.as_deref().unwrap_or_default())),
        Subject::SeatWins => format!("Seat {} wins", figure.seat.unwrap_or_default()),
        Subject::Score => format!("{}'s score", tidy(figure.player.as_deref().unwrap_or_default())),
        Subject::FirstMoverWins => "First mover's share of wins".to_owned(),
        Subject::Drawn => "Drawn".to_owned(),
        Subject::NeverStarted => format!("Stalled: {}", labels.never_started),
        Subject::NeverEnded => format!("Stalled: {}", labels.never_ended),
        Subject::Turns => labels.turns.to_string(),
    }
}

/// The cards of each deck, under a heading.
pub fn card_groups(report: &Report) -> impl Iterator<Item = (String, &[CardEffect])> {
    report.cards.chunk_by(|one, other| (&one.player, one.had) == (&other.player, other.had)).map(|cards| {
        let title = match (cards[0].had, &cards[0].player) {
            (Some(Had::Gained), Some(player)) => format!("Gained by {}", tidy(player)),
            (Some(Had::Gained), None) => "Gained in play".to_owned(),
            (_, Some(player)) => format!("In {}'s opening hand", tidy(player)),
            (_, None) => "In the opening hand".to_owned(),
        };
        (title, cards)
    })
}

/// With its id, if another card of `group` has the same name.
pub fn card_label(card: &CardEffect, group: &[CardEffect]) -> String {
    let has_namesake = group.iter().any(|other| other.name == card.name && other.id != card.id);
    tidy(&if has_namesake || card.name.is_empty() { format!("{} ({})", card.name, card.id) } else { card.name.clone() })
}

/// A user's text on one short line, with nothing that could steer a terminal or that XML forbids.
pub fn tidy(text: &str) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let shown = text.chars().take(LONGEST_NAME).map(|c| if is_unfit(c) { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST_NAME).map(|_| '…')).collect()
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A difference of shares, in percentage points.
pub fn points(share: f64) -> String {
    signed(share * 100.0)
}

pub fn signed(number: f64) -> String {
    if number.abs() < 0.05 { "0.0".to_owned() } else { format!("{number:+.1}") }
}

fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}
