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

const MIRROR_FIELD: Switch = Switch::new(0, "mirror", ["last-card", "field"], "Mirror exchanges whole fields");
const REVIVE_AT_ONCE: Switch = Switch::new(
    1,
    "revive",
    ["any-time", "at-once"],
    "a 1 revives only before another card lands on the field, and then it must",
);
const LAST_REPLY: Switch =
    Switch::new(2, "out-of-cards", ["ends", "reply"], "a player may answer the opponent's last card");
const SHARED_DECK: Switch = Switch::new(3, "decks", ["each", "shared"], "the players halve one deck");
pub const ANY_COUNTS: Switch =
    Switch::new(4, "counts", ["listed", "any"], "copies are not limited, and decks never run out");

pub const SWITCHES: [Switch; 5] = [MIRROR_FIELD, REVIVE_AT_ONCE, LAST_REPLY, SHARED_DECK, ANY_COUNTS];

pub const PRESETS: [Preset; 2] = [
    Preset { name: "tabletop", rules: Rules::USUAL },
    Preset {
        name: "video-game",
        rules: Rules::USUAL.toggled(MIRROR_FIELD).toggled(REVIVE_AT_ONCE).toggled(LAST_REPLY).toggled(SHARED_DECK),
    },
];
