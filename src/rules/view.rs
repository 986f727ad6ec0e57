//! A position as front ends show it.

use std::fmt;

use serde::Serialize;

use super::Seat;
use super::record::Replay;
use super::sheet::Narration;
use crate::diagnostic::counted;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    /// `Blade`, `Blade II` or `Crusaders`.
    pub game: &'static str,
    /// As a `Rules:` header has them.
    pub rules: String,
    /// `won`, `drawn` or `unfinished`.
    pub result: &'static str,
    pub winner: Option<String>,
    pub to_move: Option<String>,
    /// What is due, or how the game ended, in words.
    pub status: String,
    pub players: [PlayerView; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerView {
    pub name: String,
    #[serde(flatten)]
    pub side: SideView,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum SideView {
    Field(FieldView),
    Army(ArmyView),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardView {
    pub name: String,
    /// `None` for a card that the table lacks.
    pub id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldView {
    pub total: u32,
    /// Oldest first.
    pub field: Vec<CardView>,
    /// What a 1 would bring back.
    pub remembered: Option<CardView>,
    pub hand: usize,
    /// `None` if it never runs out.
    pub deck: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ArmyView {
    pub at_war: bool,
    /// Front first.
    pub lineup: Vec<UnitView>,
    pub spoils_in_hand: usize,
    pub creatures_in_hand: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UnitView {
    /// The host first.
    pub cards: Vec<CardView>,
    pub attack: i64,
    pub defense: i64,
    pub damage: i64,
}

fn names(cards: &[CardView], between: &str) -> String {
    cards.iter().map(|card| card.name.as_str()).collect::<Vec<_>>().join(between)
}

/// A line for each player.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [first, second] = &self.players;
        let width = first.name.chars().count().max(second.name.chars().count()).min(40);
        write!(f, "{:width$}  {}\n{:width$}  {}", first.name, first.side, second.name, second.side)
    }
}

impl fmt::Display for SideView {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field(side) => {
                write!(f, "{:>2}  [{}]  {} in hand", side.total, names(&side.field, " "), side.hand)?;
                side.remembered.iter().try_for_each(|card| write!(f, "; a 1 brings back the {}", card.name))
            }
            Self::Army(side) => {
                let units: Vec<String> = side.lineup.iter().map(UnitView::to_string).collect();
                let (spoils, creatures) = (side.spoils_in_hand, side.creatures_in_hand);
                write!(f, "[{}]  {}", units.join(" | "), counted(spoils, "spoil"))?;
                if creatures > 0 {
                    write!(f, " and {}", counted(creatures, "creature"))?;
                }
                f.write_str(if side.at_war { " in hand; at war" } else { " in hand" })
            }
        }
    }
}

impl fmt::Display for UnitView {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}/{}", names(&self.cards, " + "), self.attack, self.defense)?;
        if self.damage > 0 { write!(f, ", {} damage", self.damage) } else { Ok(()) }
    }
}

/// A move of a record, and what came of it.
#[derive(Clone, Debug, Serialize)]
pub struct Told {
    pub line: usize,
    /// In full notation.
    #[serde(rename = "move")]
    pub written: String,
    pub remarks: Vec<String>,
    /// Blade's, before a tie clears them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub totals: Option<[u32; 2]>,
    /// After the move.
    #[serde(skip)]
    pub view: View,
}

impl Told {
    /// `replay` has just read the move.
    pub fn new(line: usize, seat: Seat, narration: Narration, replay: &Replay) -> Self {
        let written = format!("{} {}", replay.players.written(seat), narration.written);
        Self { line, written, remarks: narration.remarks, totals: narration.totals, view: replay.view() }
    }
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written)?;
        self.totals.iter().try_for_each(|[first, second]| write!(f, " = {first}-{second}"))?;
        if self.remarks.is_empty() { Ok(()) } else { write!(f, "  ({})", self.remarks.join("; ")) }
    }
}
