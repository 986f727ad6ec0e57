//! Blade and Blade II. The numbers B1 to B12 are those of docs/blade.md.

mod breach;
mod card;
mod deal;
mod field;
mod notation;
mod position;
mod sheet;

pub use card::{Card, Deck};
pub use deal::Deal;
pub use notation::VERBS;
pub use position::{Move, Position};
pub use sheet::BladeSheet;

use super::switches::{Preset, Rules, Switch};

const MIRROR_FIELD: Switch =
    Switch { name: "mirror", values: ["last-card", "field"], meaning: "Mirror exchanges whole fields", bit: 0 };
const REVIVE_AT_ONCE: Switch = Switch {
    name: "revive",
    values: ["any-time", "at-once"],
    meaning: "a 1 revives only before another card lands on the field, and then it must",
    bit: 1,
};
const LAST_REPLY: Switch = Switch {
    name: "out-of-cards",
    values: ["ends", "reply"],
    meaning: "a player may answer the opponent's last card",
    bit: 2,
};
const SHARED_DECK: Switch =
    Switch { name: "decks", values: ["each", "shared"], meaning: "the players halve one deck", bit: 3 };
pub const ANY_COUNTS: Switch = Switch {
    name: "counts",
    values: ["listed", "any"],
    meaning: "copies are not limited, and decks never run out",
    bit: 4,
};

pub const SWITCHES: [Switch; 5] = [MIRROR_FIELD, REVIVE_AT_ONCE, LAST_REPLY, SHARED_DECK, ANY_COUNTS];

pub const PRESETS: [Preset; 2] = [
    Preset { name: "tabletop", rules: Rules::USUAL },
    Preset {
        name: "video-game",
        rules: Rules::USUAL.toggled(MIRROR_FIELD).toggled(REVIVE_AT_ONCE).toggled(LAST_REPLY).toggled(SHARED_DECK),
    },
];
