//! The cards that a match can be begun with, and the faces of those that it was.

use std::path::PathBuf;
use std::sync::Arc;

use axum::response::Response;

use crate::commands::live::{Edition, Framing, Live};
use crate::diagnostic::Result;
use crate::digest::Digest;
use crate::files::{Location, MB, Overwrite, write};
use crate::game::Game;
use crate::matches::{MatchStore, same_cards};
use crate::rules::RulesetId;
use crate::serve::api::pictures::Face;
use crate::serve::api::referee::MatchCards;
use crate::serve::exchange;

const BUILT_IN: &str = "the built-in cards";

pub struct CardSet {
    pub name: String,
    pub location: Location,
    pub edition: Arc<Edition>,
}

/// The designer's own come first.
pub fn card_sets(live: &Live, ruleset: &RulesetId) -> Result<Vec<CardSet>> {
    let served = live.games().into_iter().filter_map(|game| {
        let edition = game.state().now?;
        edition.title.as_ref().filter(|own| own.id == ruleset.id)?;
        Some(CardSet { name: game.name.clone(), location: game.location.clone(), edition })
    });
    let mut sets: Vec<_> = served.collect();
    if let Some(edition) = live.built_in(ruleset)?
        && !sets.iter().any(|set| same_cards(&set.edition.project.game, &edition.project.game))
    {
        sets.push(CardSet { name: BUILT_IN.to_owned(), location: edition.project.game.folder.clone(), edition });
    }
    Ok(sets)
}

/// The faces of a match's `cards`, and whether no served game has those cards any more.
pub fn faces(live: &Live, store: &MatchStore, ruleset: &RulesetId, cards: &Game) -> Result<(MatchCards, bool)> {
    // A copy of cards has no art, so its faces are kept beside it while they can still be drawn.
    let copy = cards.folder.on_disk().filter(|folder| folder.starts_with(&store.cards.folder));
    let list = copy.map(|folder| folder.with_extension("json"));
    let Some(set) = card_sets(live, ruleset)?.into_iter().find(|set| same_cards(&set.edition.project.game, cards))
    else {
        let kept = list.and_then(|list| serde_json::from_slice(&Location::disk(list).read(100 * MB).ok()?).ok());
        return Ok((kept.unwrap_or_default(), true));
    };
    let project = &set.edition.project;
    let scenes = project.cards.iter().map(|sides| &sides.face);
    let faces = project.game.cards.iter().zip(scenes.clone()).map(|(card, scene)| (card.id.clone(), Face::of(scene)));
    let faces = MatchCards { card_set: set.name, cards: faces.collect() };
    if let Some(list) = list {
        for scene in scenes.filter(|scene| !picture_file(store, scene.hash).exists()) {
            write(&picture_file(store, scene.hash), &live.gallery.picture(scene, Framing::Small)?, Overwrite::Ours)?;
        }
        write(&list, &serde_json::to_vec(&faces).unwrap_or_default(), Overwrite::Ours)?;
    }
    Ok((faces, false))
}

/// A face as a match began with it.
pub fn kept_picture(store: &MatchStore, hash: &str) -> Option<Response> {
    let file = Location::disk(picture_file(store, Digest::try_from(hash.to_owned()).ok()?));
    Some(exchange::lasting("card.jpg", file.read(10 * MB).ok()?))
}

fn picture_file(store: &MatchStore, hash: Digest) -> PathBuf {
    store.cards.folder.join(format!("pictures/{hash}.jpg"))
}
