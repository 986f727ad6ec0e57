//! What can be played, and what has been.

use std::time::UNIX_EPOCH;

use super::card_sets::{CardSet, card_sets};
use crate::commands::live::Live;
use crate::diagnostic::Result;
use crate::digest::Digest;
use crate::games::RULESETS;
use crate::matches::deck_lists;
use crate::rules::RulesetId;
use crate::rules::record::Players;
use crate::serve::Site;
use crate::serve::api::referee::{ListedMatch, Lobby, Preset, Ruleset};
use crate::serve::exchange::{Answer, Request, json};

/// `?most=N` lists only the latest matches. `?unless=VERSION` answers `null` if it is current.
pub fn lobby(Site { live, matches, .. }: &Site, request: &Request) -> Answer {
    let mut listed = matches.list();
    let total = listed.len();
    listed.truncate(request.query("most").and_then(|most| most.parse().ok()).unwrap_or(total));
    let saves: Vec<u32> = live.games().iter().map(|game| game.state().version).collect();
    let version = Digest::of(format!("{saves:?}{total}{listed:?}").as_str());
    if request.query("unless") == Some(version.to_string()) {
        return Ok(json(&()));
    }
    let mut titles: Vec<_> = rulesets(live).iter().map(|ruleset| offer(live, ruleset)).collect::<Result<_>>()?;
    titles.retain(|title| !title.card_sets.is_empty());
    let views = matches.views(listed.iter().map(|(_, id)| id.as_str()));
    let recent = listed.into_iter().zip(views).map(|((time, id), view)| {
        let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
        ListedMatch { id, seconds, view }
    });
    Ok(json(&Lobby { version, titles, recent: recent.collect(), total }))
}

/// Those of the served games that bring their own, and then the built-in ones.
pub fn rulesets(live: &Live) -> Vec<RulesetId> {
    let editions = live.games().into_iter().filter_map(|game| game.state().now);
    let own = editions.filter_map(|edition| edition.title.clone().filter(|_| edition.project.game.script().is_some()));
    let mut rulesets = Vec::new();
    for ruleset in own.chain(RULESETS.iter().cloned()) {
        rulesets.extend((!rulesets.contains(&ruleset)).then_some(ruleset));
    }
    rulesets
}

fn offer(live: &Live, ruleset: &RulesetId) -> Result<Ruleset> {
    let presets = ruleset.presets.iter().map(|preset| {
        let switches = ruleset.switches.iter().filter(|switch| preset.rules.has(switch));
        Preset { name: preset.name.clone(), on: switches.map(|switch| switch.name.clone()).collect() }
    });
    let sets = card_sets(live, ruleset)?;
    let cards = sets.first().map_or(&[][..], |set| &set.edition.project.cards);
    let lists = |set: &CardSet| {
        let lists = deck_lists(&set.edition.project.game).into_iter().filter(|_| ruleset.deck_size.is_some());
        lists.map(|list| list.stem()).collect()
    };
    Ok(Ruleset {
        name: ruleset.name.clone(),
        seats: [*ruleset.seats.start(), *ruleset.seats.end()],
        players: Players::usual(*ruleset.seats.end()).0,
        is_served: sets.iter().any(|set| live.game(&set.name).is_some()),
        cover: cards.get((ruleset.cover)(cards.len())).map(|sides| sides.face.hash),
        switches: ruleset.switches.clone(),
        presets: presets.collect(),
        card_sets: sets.iter().map(|set| set.name.clone()).collect(),
        deck_lists: sets.iter().map(lists).collect(),
    })
}
