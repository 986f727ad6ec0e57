//! What can be played, and what has been.

use std::time::UNIX_EPOCH;

use super::card_sets::card_sets;
use crate::commands::live::Live;
use crate::diagnostic::Result;
use crate::digest::Digest;
use crate::rules::Title;
use crate::serve::Site;
use crate::serve::api::referee::{HouseRule, ListedMatch, Lobby, Preset, Ruleset};
use crate::serve::exchange::{Answer, Ask, json};

/// `?most=N` lists only the latest matches. `?unless=VERSION` answers `null` if it is current.
pub fn lobby(Site { live, matches, .. }: &Site, request: &Ask) -> Answer {
    let mut listed = matches.list();
    let total = listed.len();
    listed.truncate(request.query("most").and_then(|most| most.parse().ok()).unwrap_or(total));
    let saves: Vec<u32> = live.games.iter().map(|game| game.state().version).collect();
    let version = Digest::of(format!("{saves:?}{total}{listed:?}").as_str());
    if request.query("unless") == Some(version.to_string()) {
        return Ok(json(&()));
    }
    let titles = Title::ALL.into_iter().map(|title| ruleset(live, title)).collect::<Result<_>>()?;
    let views = matches.views(listed.iter().map(|(_, id)| id.as_str()));
    let recent = listed.into_iter().zip(views).map(|((time, id), view)| {
        let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
        ListedMatch { id, seconds, view }
    });
    Ok(json(&Lobby { version, titles, recent: recent.collect(), total }))
}

fn ruleset(live: &Live, title: Title) -> Result<Ruleset> {
    let presets = title.presets().iter().map(|preset| {
        let switches = title.switches().iter().filter(|&&switch| preset.rules.has(switch));
        Preset { name: preset.name, on: switches.map(|switch| switch.name).collect() }
    });
    let switches = title.switches().iter();
    let sets = card_sets(live, title)?;
    let cards = sets.first().map_or(&[][..], |set| &set.edition.project.cards);
    // Blade II's own cards are the last of the table that it shares with Blade.
    let cover = match title {
        Title::Blade => cards.get(cards.len() * 2 / 3),
        Title::BladeII => cards.last(),
        Title::Crusaders => cards.first(),
    };
    Ok(Ruleset {
        name: title.name(),
        cover: cover.map(|sides| sides.face.hash),
        switches: switches.map(|it| HouseRule { name: it.name, values: it.values, meaning: it.meaning }).collect(),
        presets: presets.collect(),
        card_sets: sets.iter().map(|set| set.name.clone()).collect(),
    })
}
