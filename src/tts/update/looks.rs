//! Tells cards that look different from those that are only on a new sheet, because a neighbour does.

use std::collections::{BTreeMap, BTreeSet};

use image::DynamicImage;

use super::Update;
use super::matching::{Matches, Ours};
use crate::assets::Raster;
use crate::files::Location;
use crate::tts::address;
use crate::tts::cut::Cut;

/// Of `moved`, whose cells have changed, the indices into `Game::cards` of those that do not look as they did.
///
/// A memo that has no `look` leaves only the pixels to go by, and if the old sheet is not on this disk, nothing.
pub fn changed(update: &Update, matches: &Matches, moved: &[(&Ours, usize)]) -> BTreeSet<usize> {
    let mut changed = BTreeSet::new();
    let mut to_compare: BTreeMap<_, BTreeSet<(usize, Cut, Cut)>> = BTreeMap::new();
    for &(ours, card) in moved {
        let (saved, catalog) = (&matches.saved[ours.saved], update.catalog);
        let (placement, (_, built)) = (&catalog.placements[card], &catalog.sheets[catalog.sheet_of[card]]);
        match (matches.memo(ours).map(|memo| memo.look), &saved.sheet) {
            (Some(Some(look)), _) if look == placement.look => {}
            (Some(None), Some(sheet)) => {
                let sides = Cut::sides(sheet, saved.slot()).into_iter().zip(Cut::sides(built, placement.slot));
                for (old, new) in sides.filter(|(old, new)| !is_same_cell(old, new)) {
                    to_compare.entry((old.url.clone(), new.url.clone())).or_default().insert((card, old, new));
                }
            }
            _ => drop(changed.insert(card)),
        }
    }
    for ((old, new), cells) in to_compare {
        let open = |path| Raster::open(&Location::disk(path)).ok()?.decode().ok();
        let sheets =
            address::on_this_disk(&old).and_then(open).and_then(|old| Some((old, open((update.sheet_file)(&new))?)));
        let is_same = |old: &Cut, new: &Cut| {
            let (old_sheet, new_sheet) = sheets.as_ref()?;
            Some(inside(&old.out_of(old_sheet)?) == inside(&new.out_of(new_sheet)?))
        };
        changed.extend(cells.iter().filter(|(_, old, new)| is_same(old, new) != Some(true)).map(|(card, ..)| card));
    }
    changed
}

fn is_same_cell(old: &Cut, new: &Cut) -> bool {
    (old.grid, old.slot) == (new.grid, new.slot) && address::file_name(&old.url) == new.url
}

/// A JPEG's colours run a little into the next cell.
fn inside(cell: &DynamicImage) -> DynamicImage {
    cell.crop_imm(2, 2, cell.width().saturating_sub(4), cell.height().saturating_sub(4))
}
