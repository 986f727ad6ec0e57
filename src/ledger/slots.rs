//! Gives each card a cell of a sheet, and leaves it there from one build to the next.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::Grid;
use super::changes::current_id;

/// A sheet that is added for a few new cards leaves room for up to this many.
const ROOM_TO_GROW: usize = 14;

/// Only cards of one kind share a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SheetKind {
    /// The upright card's width and height at 300 dpi.
    pub pixels: (u32, u32),
    /// The backs have a sheet of their own, on the same grid.
    pub double_faced: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SheetPlan {
    pub grid: Grid,
    #[serde(flatten)]
    pub kind: SheetKind,
    /// The id of the card in each slot.
    pub slots: Vec<Option<String>>,
}

/// A card that needs a slot.
pub struct SlotRequest<'a> {
    pub id: &'a str,
    pub kind: SheetKind,
}

/// Brings `sheets` up to date with `cards`. New sheets get `grid`, or one that suits their cards.
pub fn assign(
    sheets: &mut Vec<SheetPlan>,
    cards: &[SlotRequest],
    renamed: &BTreeMap<String, String>,
    grid: Option<Grid>,
) {
    let mut waiting: HashMap<&str, SheetKind> = cards.iter().map(|card| (card.id, card.kind)).collect();
    follow_renames(sheets, &waiting, renamed);
    for sheet in sheets.iter_mut() {
        sheet.keep_its_own(&mut waiting);
    }
    sheets.retain(|sheet| sheet.slots.iter().any(Option::is_some));
    let mut kinds: Vec<(SheetKind, Vec<&str>)> = Vec::new();
    for card in cards.iter().filter(|card| waiting.contains_key(card.id)) {
        match kinds.iter_mut().find(|(kind, _)| *kind == card.kind) {
            Some((_, ids)) => ids.push(card.id),
            None => kinds.push((card.kind, vec![card.id])),
        }
    }
    for (kind, ids) in kinds {
        let mut ids = ids.into_iter();
        let mut is_growing = false;
        for sheet in sheets.iter_mut().filter(|sheet| sheet.kind == kind) {
            sheet.fill(&mut ids);
            is_growing = true;
        }
        let room = ids.len().max(if is_growing { ROOM_TO_GROW } else { 0 });
        let grid = grid.unwrap_or_else(|| Grid::choose(room, kind.pixels, kind.double_faced));
        while ids.len() > 0 {
            let mut sheet = SheetPlan { grid, kind, slots: Vec::new() };
            sheet.fill(&mut ids);
            sheets.push(sheet);
        }
    }
}

fn follow_renames(sheets: &mut [SheetPlan], cards: &HashMap<&str, SheetKind>, renamed: &BTreeMap<String, String>) {
    for id in sheets.iter_mut().flat_map(|sheet| sheet.slots.iter_mut().flatten()) {
        if let Some(now) = current_id(id, renamed, |name| cards.contains_key(name)) {
            *id = now.to_owned();
        }
    }
}

impl SheetPlan {
    /// Empties the slots of cards that are gone or no longer belong, and takes the rest out of `waiting`.
    ///
    /// Whether a card counts as double-faced depends on the other cards' backs, so that alone moves no card until
    /// it is so for most of the sheet.
    fn keep_its_own(&mut self, waiting: &mut HashMap<&str, SheetKind>) {
        self.slots.truncate(self.grid.capacity(self.kind.double_faced));
        let kinds = || self.slots.iter().flatten().filter_map(|id| waiting.get(id.as_str()));
        let is_outgrown = kinds().filter(|kind| **kind != self.kind).count() * 2 > kinds().count();
        let belongs = |kind: &SheetKind| if is_outgrown { *kind == self.kind } else { kind.pixels == self.kind.pixels };
        for slot in &mut self.slots {
            slot.take_if(|id| !waiting.get(id.as_str()).is_some_and(belongs));
            if let Some(id) = slot {
                waiting.remove(id.as_str());
            }
        }
        self.trim();
    }

    fn fill<'a>(&mut self, ids: &mut impl Iterator<Item = &'a str>) {
        self.slots.resize(self.grid.capacity(self.kind.double_faced), None);
        for (slot, id) in self.slots.iter_mut().filter(|slot| slot.is_none()).zip(ids) {
            *slot = Some(id.to_owned());
        }
        self.trim();
    }

    fn trim(&mut self) {
        self.slots.truncate(self.slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
    }
}
