//! The games whose rules are known.

use std::fmt;

use super::switches::{Preset, Switch};
use super::{blade, crusaders};
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::game::notation::name_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    Blade,
    BladeII,
    Crusaders,
}

impl Title {
    pub const ALL: [Self; 3] = [Self::Blade, Self::BladeII, Self::Crusaders];

    /// Reads `Blade II` as well as `blade 2` and `blade-ii`.
    pub fn parse(typed: &str) -> Result<Self, Diagnostic> {
        match name_key(typed).replace([' ', '-', '"'], "").as_str() {
            "blade" => Ok(Self::Blade),
            "bladeii" | "blade2" | "bladeⅱ" => Ok(Self::BladeII),
            "crusaders" => Ok(Self::Crusaders),
            _ => Err(Diagnostic::error(format!("the rules of \"{typed}\" are not known"))
                .suggest(typed, Self::ALL.map(Self::name))),
        }
    }

    /// What a game's `rules` key says or, for a bare table, what its columns and names show.
    pub fn of(game: &Game) -> Result<Self, Diagnostic> {
        let has_column = |heading| game.cards.iter().any(|card| game.column(card, heading).is_some());
        match &game.rules {
            Some(rules) => Self::parse(rules),
            None if has_column("type") && has_column("attack") => Ok(Self::Crusaders),
            None if blade::Deck::read(game).is_ok() => Ok(Self::Blade),
            None => Err(Diagnostic::error(format!("\"{}\" is tied to no rules", game.name))
                .hint("put rules = \"blade\" or rules = \"crusaders\" in its game.toml")),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Blade => "Blade",
            Self::BladeII => "Blade II",
            Self::Crusaders => "Crusaders",
        }
    }

    /// The id of the shipped game that holds its cards.
    pub fn game_id(self) -> &'static str {
        self.either("blade", "crusaders")
    }

    /// The rule that results and late moves fall under.
    pub fn end_rule(self) -> &'static str {
        self.either("B12", "C12")
    }

    pub fn switches(self) -> &'static [Switch] {
        self.either(&blade::SWITCHES, &crusaders::SWITCHES)
    }

    pub fn presets(self) -> &'static [Preset] {
        self.either(&blade::PRESETS, &[])
    }

    /// The rules in brief, as plain text.
    pub fn summary(self) -> &'static str {
        self.either(include_str!("../../cards/blade/rules.txt"), include_str!("../../cards/crusaders/rules.txt"))
    }

    fn either<T>(self, blade: T, crusaders: T) -> T {
        if self == Self::Crusaders { crusaders } else { blade }
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
