//! Gives a save's Card Dispenser today's cards and packs, unless the maker has edited it, or lays one that is new.

use std::collections::HashSet;

use serde_json::Value;

use super::pictures::Pictures;
use super::sets::Past;
use super::{Draft, Matches, Update, newcomers};
use crate::diagnostic::Diagnostic;
use crate::tts::dispenser::{ASSET, Dispenser, PLATE, asset};
use crate::tts::save::{Edits, Field};
use crate::tts::tabletop::Spot;
use crate::tts::{Memo, Save, memo};

pub fn refresh(update: &Update, matches: &Matches, past: &Past, draft: &mut Draft) {
    let Draft { edits, contents, pictures, changes, notes } = draft;
    let (save, game, plan) = (update.save, update.game, &update.catalog.plan);
    let all = save.dispensers(&game.id);
    if all.is_empty() {
        let is_new =
            plan.asks_for_dispenser && save.is_table() && !matches.is_guest && past.lacked_prop(memo::DISPENSER);
        let Some(new) = is_new.then(|| Dispenser::of(game, update.catalog)).flatten() else { return };
        let (mut table, rise) = newcomers::survey(update, matches);
        let spot = PLATE.put(&mut table);
        let object = new.into_object(game, Spot { lift: spot.lift + rise, ..spot }, |name| pictures.address(name, ""));
        contents.put_in((0, Field::ObjectStates), serde_json::to_value(object).unwrap_or_default());
        changes.dispenser = Some("added");
        return;
    }
    let new = Dispenser::of(game, update.catalog);
    for (item, language) in all.into_iter().filter(|(_, language)| is_due(update, matches, language.as_deref())) {
        let unedited = memo::of_dispenser(&game.id, language.as_deref(), &save.text(item, Field::LuaScript));
        if save.text(item, Field::Memo) != unedited {
            let note = Diagnostic::note("the Card Dispenser's script has been edited, so it stays as it is");
            notes.push(note.hint("to have it kept up to date, copy a new one from the built table"));
        } else if let Some(new) = &new {
            let has_new_script =
                edits.set_text(item, Field::Memo, &new.memo) && edits.set_text(item, Field::LuaScript, &new.script);
            if refresh_assets((save, item), new, pictures, edits) || has_new_script {
                changes.dispenser = Some("updated");
            }
        } else if update.is_movable(item) && contents.take_out(save, item) {
            changes.dispenser = Some("removed");
        }
    }
}

/// One in another language is left to that language's update, unless the save will have no cards in it.
fn is_due(update: &Update, matches: &Matches, language: Option<&str>) -> bool {
    let stays = || {
        let ours: HashSet<usize> = matches.ours.iter().map(|ours| ours.saved).collect();
        let others = matches.saved.iter().enumerate().filter(|(saved, _)| !ours.contains(saved));
        let mut memos = others.filter_map(|(_, card)| Memo::parse(&card.memo));
        memos.any(|memo| memo.game == update.game.id && memo.language == language)
    };
    language == update.game.languages.translation().map(|own| own.code()) || !matches.is_guest && !stays()
}

/// The addresses that the save's dispensers have for their pictures.
pub fn addresses(save: &Save, game: &str) -> Vec<String> {
    let assets = save.dispensers(game).into_iter().flat_map(|(item, _)| assets(save, item));
    assets.filter_map(|asset| Some(asset["URL"].as_str()?.to_owned())).collect()
}

fn assets(save: &Save, item: usize) -> Vec<Value> {
    let parts = save.parts(item, Field::CustomUIAssets);
    parts.iter().filter_map(|part| serde_json::from_slice(part.value.of(save.bytes())).ok()).collect()
}

/// The maker's own assets stay. Tells whether ours changed.
fn refresh_assets((save, item): (&Save, usize), new: &Dispenser, pictures: &mut Pictures, edits: &mut Edits) -> bool {
    let picture = |asset: &Value| Some(asset["Name"].as_str()?.strip_prefix(ASSET)?.to_owned());
    let (ours, theirs): (Vec<Value>, _) = assets(save, item).into_iter().partition(|asset| picture(asset).is_some());
    let mut is_changed = ours.len() != new.pictures.len();
    let refreshed = new.pictures.iter().map(|name| {
        let old = ours.iter().find(|asset| picture(asset).as_deref() == Some(*name));
        let old = old.and_then(|asset| asset["URL"].as_str()).unwrap_or_default();
        let url = pictures.address(name, old);
        is_changed |= url != old;
        asset(name, &url)
    });
    let all: Vec<Value> = refreshed.chain(theirs).collect();
    if is_changed {
        edits.set(item, Field::CustomUIAssets, &all);
    }
    is_changed
}
