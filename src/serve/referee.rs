//! The referee's page's questions. Every ruling in the answers is the state machine's.

use std::time::UNIX_EPOCH;

use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::cards::{Face, fault};
use super::exchange::{self, Answer, Ask, Failure, json};
use crate::commands::desk::{Action, Desk, Match, Trouble};
use crate::digest::Digest;
use crate::rules::record::{Grade, Players, Replay, Verdict};
use crate::rules::{Seat, Title};

const MOST_TAPS: usize = 64;
const MOST_VERDICTS: usize = 50;

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::NoSuchGame => Self::not_found("game"),
            Trouble::OutOfDate => Self::new(StatusCode::CONFLICT, "the game has moved on since this page showed it"),
            Trouble::Failed(faults) => faults.into(),
            Trouble::Refused(refusal) => {
                let line = refusal.line.map_or(String::new(), |line| format!("line {line}: "));
                let mut failure = Self::new(StatusCode::UNPROCESSABLE_ENTITY, line + &refusal.message);
                failure.rule = refusal.rule;
                failure.hint(refusal.hint)
            }
        }
    }
}

/// What can be played, and what has been.
pub fn lobby(desk: &Desk) -> Answer {
    let titles: Vec<Value> = Title::ALL.into_iter().map(|title| title_json(desk, title)).collect::<Result<_, _>>()?;
    let recent = desk.recent().into_iter().map(|(id, time, game)| {
        let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
        json!({ "id": id, "seconds": seconds, "view": game.map(|game| game.referee.view()) })
    });
    Ok(json(&json!({ "titles": titles, "recent": recent.collect::<Vec<_>>() })))
}

fn title_json(desk: &Desk, title: Title) -> Result<Value, Failure> {
    let presets = title.presets().iter().map(|preset| {
        let switches = title.switches().iter().filter(|&&switch| preset.rules.has(switch));
        json!({ "name": preset.name, "on": switches.map(|switch| switch.name).collect::<Vec<_>>() })
    });
    let sets = desk.card_sets(title)?;
    let cards = sets.first().map_or(&[][..], |set| &set.edition.project.cards);
    // Blade II's own cards are the last of the table that it shares with Blade.
    let cover = match title {
        Title::Blade => cards.get(cards.len() * 2 / 3),
        Title::BladeII => cards.last(),
        Title::Crusaders => cards.first(),
    };
    Ok(json!({
        "name": title.name(),
        "cover": cover.map(|sides| sides.face.hash),
        "switches": title.switches(),
        "presets": presets.collect::<Vec<_>>(),
        "card_sets": sets.iter().map(|set| &set.name).collect::<Vec<_>>(),
    }))
}

pub fn start(desk: &Desk, ask: &Ask) -> Answer {
    #[derive(Deserialize)]
    struct Start {
        title: String,
        players: [String; 2],
        rules: String,
        cards: Option<String>,
    }
    let Start { title, players, rules, cards } = ask.json()?;
    position(desk, &desk.start(Title::parse(&title)?, players, rules, cards.as_deref())?, &[], None)
}

/// The body is a record.
pub fn adopt(desk: &Desk, ask: &Ask) -> Answer {
    position(desk, &desk.adopt(&ask.text())?, &[], None)
}

/// `?taps=2,0` are the taps so far of a move that takes several. `?unless=VERSION` answers `null` if it is current.
pub fn show(desk: &Desk, id: &str, ask: &Ask) -> Answer {
    let (game, taps) = (desk.open(id)?, ask.query("taps").unwrap_or_default());
    if ask.query("unless") == Some(game.version().to_string()) {
        return Ok(json(&Value::Null));
    }
    let taps: Vec<usize> = taps.split(',').filter_map(|tap| tap.parse().ok()).take(MOST_TAPS).collect();
    position(desk, &game, &taps, None)
}

pub fn act(desk: &Desk, id: &str, ask: &Ask) -> Answer {
    #[derive(Deserialize)]
    struct Act {
        seen: Digest,
        action: Action,
    }
    let Act { seen, action } = ask.json()?;
    let (game, advice) = desk.act(id, seen, &action)?;
    position(desk, &game, &[], advice)
}

pub fn remove(desk: &Desk, id: &str) -> Answer {
    Ok(json(&desk.remove(id)?))
}

pub fn download(desk: &Desk, name: &str) -> Answer {
    Ok(exchange::download(name, desk.record(name.strip_suffix(".txt").ok_or(Failure::not_found("game"))?)?))
}

fn position(desk: &Desk, game: &Match, taps: &[usize], advice: Option<String>) -> Answer {
    let (referee, set) = (&game.referee, desk.cards(game)?);
    let (project, choices) = (&set.edition.project, referee.choices(taps));
    let cards = project.game.cards.iter().zip(&project.cards);
    let players = Players(referee.terms().1.clone());
    Ok(json(&json!({
        "id": game.id,
        "version": game.version(),
        "view": referee.view(),
        "cards": cards.map(|(card, sides)| (&card.id, Face::of(&sides.face))).collect::<Vec<_>>(),
        "barred": if taps.is_empty() { game.barred(&project.game, &choices) } else { Vec::new() },
        "choices": choices,
        "concessions": Seat::BOTH.map(|seat| format!("{} concedes", players.written(seat))),
        "can_draw": referee.clone().play("Result: draw").is_ok() && !referee.is_over(),
        "can_undo": referee.clone().undo().is_some(),
        "has_chance": referee.pick(&mut fastrand::Rng::new()).is_some(),
        "story": desk.story(game),
        "record": referee.text(),
        "rules": referee.rules(),
        "card_set": set.name,
        "advice": advice,
    })))
}

/// The body is any number of records. Of very many, the faulty ones are shown first.
pub fn check(desk: &Desk, ask: &Ask) -> Response {
    let mut verdicts = desk.check(&ask.text());
    let (records, legal) = (verdicts.len(), verdicts.iter().filter(|found| found.grade() == Grade::Legal).count());
    if records > MOST_VERDICTS {
        verdicts.sort_by_key(|verdict| verdict.grade() == Grade::Legal);
    }
    let shown: Vec<_> = verdicts.iter().take(MOST_VERDICTS).map(verdict_json).collect();
    json(&json!({ "records": records, "legal": legal, "verdicts": shown }))
}

fn verdict_json(verdict: &Verdict) -> Value {
    let finding = verdict.finding.as_ref();
    json!({
        "record": verdict.record,
        "grade": verdict.grade(),
        "line": finding.and_then(|finding| finding.line()),
        "rule": finding.and_then(|finding| finding.rule),
        "fault": finding.map(|finding| fault(&finding.diagnostic, 1)),
        "remedy": verdict.remedy(),
        "alternatives": verdict.alternatives(),
        "view": verdict.replay.as_ref().map(Replay::view),
    })
}
