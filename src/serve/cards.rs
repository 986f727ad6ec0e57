//! A game's cards, their faults and their pictures.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::response::Response;
use serde::Serialize;
use serde_json::{Value, json};

use super::exchange::{self, Answer, Ask, Failure, json};
use crate::commands::live::{Edition, Framing, Live, LiveGame, State};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::ledger::{ChangeKind, changes};
use crate::scene::Scene;
use crate::units::{BLEED, SAFE_MARGIN};

/// How long a page's question "has anything changed?" is held open.
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_FAULTS: usize = 200;

#[derive(Serialize)]
struct Listing<'a> {
    version: u32,
    name: &'a str,
    /// Whether the simulator knows its rules.
    has_rules: bool,
    tables: Vec<&'a [String]>,
    decks: Vec<Value>,
    cards: Vec<Card<'a>>,
    /// How many cards differ from the usual baseline.
    changes: usize,
    errors: Vec<Value>,
    /// Those that are on no card.
    warnings: Vec<Value>,
}

#[derive(Serialize)]
struct Card<'a> {
    id: &'a str,
    name: &'a str,
    copies: u32,
    table: usize,
    row: usize,
    cells: &'a [String],
    #[serde(flatten)]
    face: Face,
    back: Digest,
    change: Option<ChangeKind>,
    warnings: Vec<Value>,
}

/// What a page needs to show a card.
#[derive(Serialize)]
pub struct Face {
    picture: Digest,
    /// Width over height.
    shape: f32,
    /// What it says, for those who cannot see it.
    text: String,
}

impl Face {
    pub fn of(scene: &Scene) -> Self {
        Self { picture: scene.hash, shape: (scene.size.width / scene.size.height) as f32, text: scene.text() }
    }
}

/// With `?after=VERSION` it waits for another version, and answers `null` if none comes.
pub fn list(game: &LiveGame, ask: &Ask) -> Response {
    let state = match ask.query("after").and_then(|version| version.parse().ok()) {
        Some(version) => game.state_after(version, PATIENCE),
        None => Some(game.state()),
    };
    json(&state.as_ref().map(|state| listing(game, state)))
}

fn listing<'a>(live: &'a LiveGame, state: &'a State) -> Listing<'a> {
    let (version, errors) = (state.version, grouped(&state.errors));
    let Some(now) = &state.now else {
        let (has_rules, tables, decks, cards, changes, warnings) = Default::default();
        return Listing { version, name: &live.name, has_rules, tables, decks, cards, changes, errors, warnings };
    };
    let game = &now.project.game;
    let changed = live.compare(state, &live.usual_baseline(), |old, _| {
        changes(old, &now.snapshot, &game.renamed).iter().map(|change| (change.id().into(), change.kind())).collect()
    });
    let changed: HashMap<String, ChangeKind> = changed.unwrap_or_default();
    let general = now.project.warnings.0.iter().filter(|fault| fault.card.is_none()).cloned();
    let deck = |deck: &crate::game::Deck| json!({ "name": deck.name, "cards": deck.cards.iter().map(|(card, _)| card).collect::<Vec<_>>() });
    Listing {
        version,
        name: &game.name,
        has_rules: now.title.is_some(),
        tables: game.tables.iter().map(|table| &table.headings[..]).collect(),
        decks: game.decks.iter().map(deck).collect(),
        cards: cards(now, &changed),
        changes: changed.len(),
        errors,
        warnings: grouped(&Diagnostics(general.collect())),
    }
}

fn cards<'a>(now: &'a Edition, changed: &HashMap<String, ChangeKind>) -> Vec<Card<'a>> {
    let mut warnings: HashMap<&str, Vec<Value>> = HashMap::new();
    for warning in &now.project.warnings.0 {
        warning.card.iter().for_each(|card| warnings.entry(card).or_default().push(fault(warning, 1)));
    }
    let cards = now.project.game.cards.iter().zip(&now.project.cards).map(|(card, sides)| Card {
        id: &card.id,
        name: &card.name,
        copies: card.copies,
        table: card.table,
        row: card.row,
        cells: &card.cells,
        face: Face::of(&sides.face),
        back: sides.back.hash,
        change: changed.get(&card.id).copied(),
        warnings: warnings.remove(card.id.as_str()).unwrap_or_default(),
    });
    cards.collect()
}

fn grouped(faults: &Diagnostics) -> Vec<Value> {
    let mut groups = faults.grouped();
    groups.sort_by_key(|(fault, _)| std::cmp::Reverse(fault.severity));
    groups.into_iter().take(MOST_FAULTS).map(|(first, cards)| fault(first, cards)).collect()
}

/// `cards` is how many cards have it.
pub fn fault(fault: &Diagnostic, cards: usize) -> Value {
    let places = [&fault.place, &fault.via].into_iter().flatten().map(|place| {
        let excerpt = place.excerpt.as_ref().map(ToString::to_string);
        json!({ "name": place.to_string(), "excerpt": excerpt })
    });
    json!({
        "severity": fault.severity.to_string(),
        "message": fault.message,
        "places": places.collect::<Vec<_>>(),
        "hint": fault.hint,
        "card": fault.card,
        "cards": cards,
    })
}

fn scene(live: &Live, hash: &str) -> Result<Arc<Scene>, Failure> {
    let hash = Digest::try_from(hash.to_owned()).ok();
    hash.and_then(|hash| live.scene(hash)).ok_or(Failure::not_found("picture"))
}

pub fn picture(live: &Live, hash: &str, framing: Framing) -> Answer {
    Ok(exchange::lasting(exchange::file("card.jpg", live.picture(&*scene(live, hash)?, framing)?)))
}

/// What is drawn over a large picture, in points from the trimmed corner.
pub fn guides(live: &Live, hash: &str) -> Answer {
    let scene = scene(live, hash)?;
    let boxes = scene.boxes.iter().map(|layer| {
        let bounds = layer.bounds;
        json!({ "label": &*layer.label, "bounds": [bounds.x0, bounds.y0, bounds.width(), bounds.height()] })
    });
    Ok(json(&json!({
        "width": scene.size.width,
        "height": scene.size.height,
        "bleed": BLEED,
        "safe": SAFE_MARGIN,
        "size": scene.size.to_string(),
        "text": scene.text(),
        "boxes": boxes.collect::<Vec<_>>(),
    })))
}
