//! The Referee: an object whose script plays the game's rules at the table, with nothing but itself.

mod literal;

use serde_json::json;

use super::form::Form;
use super::objects::{Colour, Prop, Transform};
use super::tabletop::{SURFACE, Spot, Stacks};
use super::{Catalog, bbcode, memo};
use crate::game::{Game, Kind};
use crate::games::{ENGINE, Standalone};
use literal::literal;

/// Of the plate, whose buttons board.lua lays out for this size.
const SIDE: f64 = 8.0;
const THICKNESS: f64 = 0.2;
const USUAL_SPOT: Spot = Spot { x: 22.0, z: 0.0, turn: 0.0, lift: 0.0 };
const MODULES: [(&str, &str); 12] = [
    ("talk", include_str!("talk.lua")),
    ("places", include_str!("places.lua")),
    ("survey", include_str!("survey.lua")),
    ("errands", include_str!("errands.lua")),
    ("dealer", include_str!("dealer.lua")),
    ("match", include_str!("match.lua")),
    ("board", include_str!("board.lua")),
    ("play", include_str!("play.lua")),
    ("overruling", include_str!("overruling.lua")),
    ("gestures", include_str!("gestures.lua")),
    ("dealing", include_str!("dealing.lua")),
    ("main", include_str!("main.lua")),
];

pub struct Referee {
    pub script: String,
    pub memo: String,
    spot: Spot,
}

impl Referee {
    /// `None` unless the game has rules and wants one.
    pub fn of(game: &Game, catalog: &Catalog) -> Option<Self> {
        let rules = catalog.plan.has_referee.then(|| Standalone::of(game))??;
        let (plan, mut stacks) = (&catalog.plan, Stacks::default());
        let places = catalog.places(game, &mut stacks);
        let things = plan.pieces.iter().map(|piece| piece.spot).chain(plan.rulebook.as_ref().map(|_| places.rulebook));
        for spot in things.clone().chain(plan.snaps.iter().copied()) {
            stacks.put(spot, [2.5, 3.5], 0.0, false);
        }
        let spot = stacks.put(stacks.free_spot(USUAL_SPOT, [SIDE; 2]), [SIDE; 2], THICKNESS, false);
        let plate = [-2.7, 0.0, 2.7].into_iter().flat_map(|right| [-2.5, 2.5].map(|ahead| spot.moved([right, ahead])));
        let pieces = places.piles.iter().filter(|(pile, _)| !pile.is_bare(Kind::Card) && !pile.is_bare(Kind::Board));
        let obstacles =
            things.chain(plate).chain(plan.decks.iter().map(|(_, spot)| *spot)).chain(pieces.map(|(_, spot)| *spot));
        let cards = (0..game.cards.len()).filter(|&card| game.kind(card) == Kind::Card);
        let room = cards
            .map(|card| Form::of(game, card).footprint())
            .fold([0.0; 2], |room: [f64; 2], card| [0, 1].map(|axis| room[axis].max(card[axis] + 0.5)));
        let mut data = rules.data(game);
        data["id"] = json!(game.id);
        data["defuser"] = json!(bbcode::DEFUSER);
        data["room"] = json!(room.map(hundredths));
        data["snaps"] = json!(plan.snap_rows);
        data["obstacles"] = obstacles.map(|spot| json!({ "x": hundredths(spot.x), "z": hundredths(spot.z) })).collect();
        let script = script(&rules, &data);
        Some(Self { memo: memo::of_referee(&game.id, &script), script, spot })
    }

    pub fn into_object(self) -> (Transform, Prop<'static>) {
        let transform = Transform::at(Spot { turn: 180.0, ..self.spot }, SURFACE + THICKNESS / 2.0);
        let colour = Colour { r: 0.1, g: 0.16, b: 0.2, a: None };
        let fields = vec![("Memo", self.memo.into()), ("LuaScript", self.script.into())];
        let prop = Prop { name: "BlockSquare", nickname: "Referee", colour, locked: true, fields };
        (Transform { scale_x: SIDE, scale_y: THICKNESS, scale_z: SIDE, ..transform }, prop)
    }
}

/// So that the script is the same on every computer.
fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

fn script(rules: &Standalone, data: &serde_json::Value) -> String {
    let mut script = include_str!("head.lua").to_owned();
    script += &format!("\n-- luacheck: push ignore\nmodules.game = {}\n\nmodules.shared = {{}}\n", literal(data));
    for (name, text) in rules.shared() {
        script += &format!("\nfunction modules.shared.{name}(_ENV, ...)\n{text}\nend\n");
    }
    script += "-- luacheck: pop\n";
    for (name, text) in ENGINE.iter().chain(&MODULES) {
        // Script editors look for a file wherever they see `require`.
        let text =
            text.lines().filter(|line| !line.starts_with("---@")).map(|line| match line.split_once("require(\"") {
                Some((before, module)) => format!("{before}modules.{}\n", module.trim_end_matches("\")")),
                None => format!("{line}\n"),
            });
        script += &format!("\nmodules.{name} = (function()\n{}end)()\n", text.collect::<String>());
    }
    script
}
