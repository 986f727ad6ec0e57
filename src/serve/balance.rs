//! What has changed, and what the simulator makes of it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::cards::fault;
use super::exchange::{Answer, Ask, Failure, json};
use crate::commands::live::{Baseline, Live, LiveGame};
use crate::commands::project::Project;
use crate::commands::simulate::Settings;
use crate::ledger::{self, CardState, Change};

const MOST_GAMES: u64 = 100_000;

/// `?since=` is the name of a baseline.
pub fn changes(game: &LiveGame, ask: &Ask) -> Answer {
    let state = game.state();
    let now = state.now.as_ref().ok_or_else(|| Failure::from(state.errors.clone()))?;
    let (baselines, asked) = (game.baselines(now), ask.query("since"));
    let chosen = baselines.iter().find(|baseline| Some(name(baseline)) == asked);
    let chosen = chosen.cloned().unwrap_or_else(|| game.usual_baseline());
    let changes = game.compare(&state, &chosen, |old, earlier| {
        let changes = ledger::changes(old, &now.snapshot, &now.project.game.renamed);
        changes.iter().map(|change| change_json(change, earlier, &now.project)).collect::<Vec<_>>()
    })?;
    let names: Vec<_> = baselines.iter().map(name).collect();
    Ok(json(&json!({ "baselines": names, "since": name(&chosen), "changes": changes })))
}

/// It follows "since".
fn name(baseline: &Baseline) -> String {
    match baseline {
        Baseline::Given(name) => name.clone(),
        Baseline::Start => "the server started".to_owned(),
        Baseline::LastSave => "the save before".to_owned(),
        Baseline::Mark(name) => format!("the mark {name}"),
    }
}

fn change_json(change: &Change, earlier: Option<&Project>, now: &Project) -> Value {
    let pictures = |project: Option<&Project>, card: Option<(usize, &CardState)>| {
        let sides = project?.cards.get(card?.0)?;
        Some(json!({ "face": sides.face.hash, "back": sides.back.hash }))
    };
    json!({
        "id": change.id(),
        "name": change.new.or(change.old).map(|(_, card)| &card.name),
        "kind": change.kind(),
        "renamed_from": change.renamed_from(),
        "fields": change.fields,
        "decks": change.decks,
        "face_changed": change.face_changed,
        "back_changed": change.back_changed,
        "before": pictures(earlier, change.old),
        "after": pictures(Some(now), change.new),
    })
}

pub fn simulate(live: &Live, game: &LiveGame, ask: &Ask) -> Answer {
    #[derive(Deserialize)]
    struct Asked {
        games: u64,
        bots: Vec<String>,
        rules: String,
        since: String,
    }
    let Asked { games, bots, rules, since } = ask.json()?;
    let olds = game.baselines(game.state().sound()?).into_iter().filter_map(|baseline| match baseline {
        Baseline::Given(name) | Baseline::Mark(name) => Some(name),
        Baseline::Start | Baseline::LastSave => None,
    });
    let olds: Vec<String> = olds.collect();
    let (games, since) = (games.clamp(1, MOST_GAMES), Some(since).filter(|since| olds.contains(since)));
    let simulation = live.simulate(game, &Settings { games, bots, rules, since, ..Settings::default() })?;
    let warnings: Vec<_> = simulation.warnings.0.iter().map(|warning| fault(warning, 1)).collect();
    Ok(json(&json!({ "chart": simulation.chart, "table": simulation.table, "warnings": warnings, "olds": olds })))
}
