//! The keys of `[table]` in game.toml. Their comments are the descriptions in its JSON Schema.

use schemars::json_schema;

use super::written::{FromNode, Scalar, Written, schema_of, toml_table};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::document::Node;

toml_table! {
    /// Lengths are in the game's units, which are about an inch. The table is about 52 by 32.
    #[derive(Clone)]
    TtsTable "[table]" {
        /// A number from 1 to 8, or a list of player colours. Default: 4.
        seats "seats": OneOrMore,
        /// Text files, each a page of the notebook. Default: rules.txt or rules.md, if there is one.
        notebook "notebook": OneOrMore,
        /// The book on the table: a .md file, a PDF, a PDF's web address, or "" for none. Default: rules.md, if there is one.
        rulebook "rulebook": String,
        /// Whether a game that has rules gets a Referee. Default: true.
        referee "referee": bool,
        /// Whether it gets a Card Dispenser, for packs and deck lists. Default: true if the game has packs or deck limits.
        dispenser "dispenser": bool,
        /// Where decks lie. Default: one to a seat if they are as many, or else in the middle.
        decks "deck": Vec<Written<DeckSpot>>,
        /// Snap points. Default: a row of five for each seat.
        snaps "snap": Vec<Written<SnapSpot>>,
        /// Counters. Default: one for each seat.
        counters "counter": Vec<Written<CounterSpot>>,
        /// Dice. Default: one, unless there is a coin.
        dice "die": Vec<Written<DieSpot>>,
        /// Coins.
        coins "coin": Vec<Written<CoinSpot>>,
    }
}

impl TtsTable {
    /// Whether the table's rulebook is made from a Markdown file, if there is one.
    pub fn has_written_rulebook(&self) -> bool {
        let path = self.rulebook.as_ref().map(|path| path.trim().to_lowercase());
        path.is_none_or(|path| path.ends_with(".md") && !path.contains("://"))
    }
}

/// The keys that say where something is.
pub struct Placing<'a> {
    pub at: Option<&'a Written<Offset>>,
    pub seat: Option<&'a Written<Scalar>>,
    pub turn: Option<&'a Written<Number>>,
    pub count: Option<&'a Written<u32>>,
    pub step: Option<&'a Written<Offset>>,
}

pub trait Placed {
    fn placing(&self) -> Placing<'_>;
}

/// Declares a table that has the keys of [`Placing`] besides its own.
macro_rules! placed {
    ($name:ident $owner:literal { $($own:tt)* }) => {
        toml_table! {
            #[derive(Clone)]
            $name $owner {
                $($own)*
                /// To the right and ahead: of the seat's edge or, with no seat, of the table's middle.
                at "at": Offset,
                /// "each", a seat's colour, or its number from 1.
                seat "seat": Scalar,
                /// Degrees clockwise.
                turn "turn": Number,
                /// How many there are in a row. Default: 1.
                count "count": u32,
                /// From one in the row to the next. Default: 3 to the right.
                step "step": Offset,
            }
        }

        impl Placed for $name {
            fn placing(&self) -> Placing<'_> {
                let Self { at, seat, turn, count, step, .. } = self;
                let (at, seat, turn) = (at.as_ref(), seat.as_ref(), turn.as_ref());
                Placing { at, seat, turn, count: count.as_ref(), step: step.as_ref() }
            }
        }
    };
}

placed!(SnapSpot "[[table.snap]]" {});
placed!(DeckSpot "[[table.deck]]" {
    /// The deck's name.
    name "name": String,
});
placed!(CounterSpot "[[table.counter]]" {
    /// Its tooltip.
    name "name": String,
    /// What it shows at first. Default: 0.
    value "value": Number,
});
placed!(DieSpot "[[table.die]]" {
    /// Its tooltip.
    name "name": String,
    /// 4, 6, 8, 10, 12 or 20. Default: 6.
    sides "sides": u32,
});
placed!(CoinSpot "[[table.coin]]" {
    /// Its tooltip.
    name "name": String,
});

#[derive(Clone, Debug)]
pub struct OneOrMore(pub Vec<Written<String>>);

#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

/// To the right, and ahead.
#[derive(Clone, Copy, Debug)]
pub struct Offset(pub [f64; 2]);

impl FromNode for OneOrMore {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        Vec::from_node(node, faults).map(Self)
    }
}

impl FromNode for Number {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        faults.keep(number(node, 999_999.0)).map(Self)
    }
}

impl FromNode for Offset {
    fn from_node(node: &Node, faults: &mut Diagnostics) -> Option<Self> {
        const FARTHEST: f64 = 100.0;
        let [right, ahead] = node.items() else {
            faults.push(node.span.error("this must be two numbers").hint("write [right, ahead], as in [-6, 2.5]"));
            return None;
        };
        let [right, ahead] = [right, ahead].map(|node| faults.keep(number(node, FARTHEST)));
        Some(Self([right?, ahead?]))
    }
}

fn number(node: &Node, limit: f64) -> Result<f64, Diagnostic> {
    let number = node.scalar().and_then(|text| text.trim().parse::<f64>().ok()).filter(|number| number.abs() <= limit);
    number.ok_or_else(|| node.span.error(format!("this must be a number from -{limit} to {limit}, with no unit")))
}

schema_of!(OneOrMore, _ => json_schema!({ "type": ["string", "integer", "array"], "items": { "type": "string" } }));
schema_of!(Number, _ => json_schema!({ "type": "number" }));
schema_of!(Offset, generator => generator.subschema_for::<[f64; 2]>());
