//! The cards that have changed, before and after.

use serde::Serialize;

use super::pictures::cut;
use crate::commands::live::{Baseline, Edition, LiveGame};
use crate::commands::project::Project;
use crate::digest::Digest;
use crate::layout::Sides;
use crate::ledger::{self, ChangeKind};
use crate::serve::exchange::{Answer, Failure, json};
use crate::serve::reasons::why_redrawn;

#[derive(Serialize)]
struct Changes<'a> {
    baselines: Vec<String>,
    since: String,
    changes: Vec<Change<'a>>,
}

#[derive(Serialize)]
struct Change<'a> {
    id: &'a str,
    name: Option<&'a str>,
    kind: ChangeKind,
    renamed_from: Option<&'a str>,
    fields: Vec<(&'a str, Option<&'a str>, Option<&'a str>)>,
    decks: Vec<(&'a str, u64, u64)>,
    face_changed: bool,
    back_changed: bool,
    /// (side, why it looks different), where `fields` do not say.
    reasons: Vec<(&'static str, String)>,
    before: Option<Pictures>,
    after: Option<Pictures>,
}

#[derive(Serialize)]
struct Pictures {
    face: Digest,
    back: Digest,
    face_cut: Option<String>,
    back_cut: Option<String>,
}

/// `since` is the name of a baseline.
pub fn list(game: &LiveGame, since: Option<&str>) -> Answer {
    let state = game.state();
    let now = state.now.as_ref().ok_or_else(|| Failure::from(state.errors.clone()))?;
    let (baselines, since) =
        (game.baselines(now).iter().map(ToString::to_string).collect(), baseline(game, now, since));
    Ok(game.compare(&state, &since, |old, earlier| {
        let changes = ledger::changes(old, &now.snapshot, &now.project.game.renamed).into_iter();
        let changes = changes.map(|change| Change::new(change, earlier, &now.project)).collect();
        json(&Changes { baselines, since: since.to_string(), changes })
    })?)
}

/// The one of that name, or else the usual one.
pub fn baseline(game: &LiveGame, now: &Edition, name: Option<&str>) -> Baseline {
    let named = |name: &str| game.baselines(now).into_iter().find(|baseline| baseline.to_string() == name);
    name.filter(|name| !name.is_empty()).and_then(named).unwrap_or_else(|| game.usual_baseline())
}

/// It follows "since".
impl std::fmt::Display for Baseline {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Given(name) => f.write_str(name),
            Self::Start => f.write_str("the server started"),
            Self::LastSave => f.write_str("the save before"),
            Self::Mark(name) => write!(f, "the mark {name}"),
        }
    }
}

impl<'a> Change<'a> {
    fn new(change: ledger::Change<'a>, earlier: Option<&Project>, now: &Project) -> Self {
        let before = earlier.zip(change.old).and_then(|(earlier, (index, _))| earlier.cards.get(index));
        let after = change.new.and_then(|(index, _)| now.cards.get(index));
        let sides = after.filter(|_| change.kind() == ChangeKind::Changed).into_iter().flat_map(|after| {
            let face = change.face_changed.then(|| ("face", before.map(|before| &*before.face), &after.face));
            let back = change.back_changed.then(|| ("back", before.map(|before| &*before.back), &after.back));
            face.into_iter().chain(back)
        });
        let is_row_edited = !change.fields.is_empty();
        let reasons = sides.filter_map(|(side, old, new)| Some((side, why_redrawn(old, new, is_row_edited)?)));
        let pictures = |Sides { face, back }: &Sides| Pictures {
            face: face.hash,
            back: back.hash,
            face_cut: cut(face, 0.0),
            back_cut: cut(back, 0.0),
        };
        Self {
            id: change.id(),
            name: change.new.or(change.old).map(|(_, card)| &*card.name),
            kind: change.kind(),
            renamed_from: change.renamed_from(),
            face_changed: change.face_changed,
            back_changed: change.back_changed,
            reasons: reasons.collect(),
            before: before.map(pictures),
            after: after.map(pictures),
            fields: change.fields,
            decks: change.decks,
        }
    }
}
