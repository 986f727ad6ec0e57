//! The cards as the rules script reads them.

use super::ability::Ability;
use super::cards::Card;
use super::{Cards, Kind};
use crate::rules::AsScript;

pub fn of(cards: &Cards) -> AsScript {
    AsScript {
        file: "crusaders.lua",
        text: include_str!("../../../templates/games/crusaders.lua"),
        turn_rule: "C8",
        sets: 1,
        headings: &["type", "attack", "defense", "abilities", "effect"],
        rows: cards.cards.iter().map(cells).collect(),
    }
}

fn cells(Card { face, effect, .. }: &Card) -> Vec<String> {
    let kind = match face.kind {
        Kind::Creature => "creature",
        Kind::Spoil => "spoil",
        Kind::Declaration => "declaration",
    };
    let abilities: Vec<_> = Ability::all().filter(|&ability| face.abilities.has(ability)).map(Ability::name).collect();
    let effect = effect.as_ref().map(ToString::to_string).unwrap_or_default();
    vec![kind.to_owned(), face.attack.to_string(), face.defense.to_string(), abilities.join("; "), effect]
}
