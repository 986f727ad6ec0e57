//! What must be printed again to bring a box of cards up to date, and what must come out of it.
//!
//! A printed card is known only by how it looks, so one that has a new id or has moved to another deck is kept.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use crate::digest::Digest;
use crate::game::Game;
use crate::layout::Sides;
use crate::ledger::CardState;

#[derive(Debug, Serialize)]
pub struct Removal {
    pub id: String,
    pub name: String,
    pub copies: u64,
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.split_whitespace().collect::<Vec<_>>().join(" ");
        match name.to_lowercase() == self.id.to_lowercase() {
            true => write!(f, "{} × {name}", self.copies),
            false => write!(f, "{} × {name} ({})", self.copies, self.id),
        }
    }
}

/// Takes out of `wanted` the copies that `boxed` has already, and gives those that are left over in the box.
///
/// `boxed` is each old card and its copies. Backs count only if they are printed.
pub fn subtract(
    wanted: &mut Vec<usize>,
    game: &Game,
    sides: &[Sides],
    boxed: &[(&CardState, u64)],
    has_backs: bool,
) -> Vec<Removal> {
    let look = |face: Digest, back: Digest| (face, has_backs.then_some(back));
    let mut left: Vec<u64> = boxed.iter().map(|(_, copies)| *copies).collect();
    // A card's own old copies go first, so that of two that look alike the right one is named.
    for must_be_itself in [true, false] {
        let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, (old, _)) in boxed.iter().enumerate().rev() {
            alike.entry((look(old.face, old.back), must_be_itself.then_some(&old.id))).or_default().push(index);
        }
        wanted.retain(|&card| {
            let Sides { face, back } = &sides[card];
            let key = (
                look(face.hash_without_stamps, back.hash_without_stamps),
                must_be_itself.then_some(&game.cards[card].id),
            );
            let Some(olds) = alike.get_mut(&key) else { return true };
            while olds.pop_if(|old| left[*old] == 0).is_some() {}
            olds.last().map(|&old| left[old] -= 1).is_none()
        });
    }
    let over = boxed.iter().zip(left).filter(|(_, copies)| *copies > 0);
    over.map(|((old, _), copies)| Removal { id: old.id.clone(), name: old.name.clone(), copies }).collect()
}
