//! The referee's page's questions. Every ruling in the answers is the state machine's.

mod card_sets;
mod lobby;

use axum::http::StatusCode;
use axum::response::Response;

use super::Site;
use super::api::faults::Fault;
use super::api::referee::{Act, Checked, Position, Restore, Start, Verdict};
use super::exchange::{self, Answer, Failure, Request, json};
use crate::games::RULESETS;
use crate::matches::{MatchError, MatchStore, StoredMatch, open_cards};
use crate::rules::Setup;
use crate::rules::record::{self, Grade, Replay};
pub use card_sets::kept_picture;
pub use lobby::lobby;

const MOST_TAPS: usize = 64;
const MOST_VERDICTS: usize = 50;

impl From<MatchError> for Failure {
    fn from(error: MatchError) -> Self {
        match error {
            MatchError::NoSuchMatch => Self::not_found("game"),
            MatchError::OutOfDate => Self::new(StatusCode::CONFLICT, "the game has moved on since this page showed it"),
            MatchError::Failed(faults) => faults.into(),
            MatchError::Refused(refusal) => {
                let line = refusal.line.map_or(String::new(), |line| format!("line {line}: "));
                let mut failure = Self::new(StatusCode::UNPROCESSABLE_ENTITY, line + &refusal.message);
                failure.rule = refusal.rule;
                failure.hint(refusal.hint)
            }
        }
    }
}

pub fn start(site: &Site, request: &Request) -> Answer {
    let Start { title, players, rules, cards, decks } = request.json()?;
    let offered = lobby::rulesets(&site.live).into_iter().find(|ruleset| ruleset.name == title);
    let ruleset = offered.map_or_else(|| RULESETS.named(&title), Ok)?;
    let setup = Setup { ruleset, players, rules, cards: None, decks: Vec::new() };
    let mut sets = card_sets::card_sets(&site.live, &setup.ruleset)?.into_iter();
    let set = sets.find(|set| cards.as_ref().is_none_or(|name| set.name == *name)).ok_or(MatchError::NoSuchMatch)?;
    at_rest(site, site.matches.start(setup, &set.location, &decks)?)
}

pub fn restore(site: &Site, id: &str, request: &Request) -> Answer {
    let Restore { record, insists } = request.json()?;
    at_rest(site, site.matches.restore(id, &record, insists)?)
}

/// `?taps=2,0` are the taps so far of a move that takes several. `?unless=VERSION` answers `null` if it is current.
pub fn show(site: &Site, id: &str, request: &Request) -> Answer {
    let (stored, taps) = (site.matches.open(id)?, request.query("taps").unwrap_or_default());
    if request.query("unless") == Some(stored.version().to_string()) {
        return Ok(json(&()));
    }
    let taps: Vec<usize> = taps.split(',').filter_map(|tap| tap.parse().ok()).take(MOST_TAPS).collect();
    position(site, stored, &taps, None)
}

pub fn act(site: &Site, id: &str, request: &Request) -> Answer {
    let Act { seen, action } = request.json()?;
    let (stored, advice) = site.matches.act(id, seen, &action)?;
    position(site, stored, &[], advice)
}

pub fn download(matches: &MatchStore, name: &str) -> Answer {
    Ok(exchange::download(name, matches.record(name.strip_suffix(".txt").ok_or(MatchError::NoSuchMatch)?)?))
}

/// With no move begun, and no advice.
pub fn at_rest(site: &Site, stored: StoredMatch) -> Answer {
    position(site, stored, &[], None)
}

fn position(Site { live, matches, .. }: &Site, stored: StoredMatch, taps: &[usize], advice: Option<String>) -> Answer {
    let (version, StoredMatch { id, game, rematch }) = (stored.version(), stored);
    let (referee, table) = (&game.referee, open_cards(&matches.cards.of(&game).ok_or(MatchError::NoSuchMatch)?)?);
    let (cards, cards_edited) = card_sets::faces(live, matches, &referee.replay.ruleset, &table)?;
    Ok(json(&Position {
        id,
        version,
        view: referee.replay.view(),
        cards,
        cards_edited,
        barred: referee.barred(taps),
        choices: referee.replay.choices(taps),
        concessions: game.concessions(),
        can_draw: game.can_draw(),
        can_undo: game.can_undo(),
        undone: game.undone.last().cloned(),
        has_chance: game.has_chance(),
        story: matches.story(&game),
        record: referee.text(),
        rules: referee.rules(),
        advice,
        rematch,
    }))
}

/// The body is any number of records. Of very many, the faulty ones are shown first.
pub fn check(matches: &MatchStore, request: &Request) -> Response {
    let mut verdicts = matches.check(&request.text(), false);
    let (records, legal) = (verdicts.len(), verdicts.iter().filter(|found| found.grade() == Grade::Legal).count());
    if records > MOST_VERDICTS {
        verdicts.sort_by_key(|verdict| verdict.grade() == Grade::Legal);
    }
    json(&Checked { records, legal, verdicts: verdicts.iter().take(MOST_VERDICTS).map(verdict).collect() })
}

fn verdict(verdict: &record::Verdict) -> Verdict {
    let finding = verdict.finding.as_ref();
    Verdict {
        record: verdict.record,
        grade: verdict.grade(),
        line: finding.and_then(|finding| finding.line()),
        rule: finding.and_then(|finding| finding.rule.clone()),
        fault: finding.map(|finding| Fault::of(&finding.diagnostic)),
        remedy: verdict.remedy(),
        alternatives: verdict.alternatives(),
        view: verdict.replay.as_ref().map(Replay::view),
    }
}
