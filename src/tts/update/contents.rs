//! The objects that leave and join the table and its bags.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::{Update, own_work};
use crate::tts::save::{Edits, Field};
use crate::tts::{Save, memo};

/// By the item and the field that hold them.
#[derive(Default)]
pub struct Contents(BTreeMap<(usize, Field), Traffic>);

#[derive(Default)]
struct Traffic {
    /// Where each starts in the file.
    leaving: HashSet<usize>,
    arriving: Vec<Value>,
}

impl Contents {
    /// False if nothing holds it.
    pub fn take_out(&mut self, save: &Save, item: usize) -> bool {
        let item = &save.items[item];
        item.holder.map(|holder| self.0.entry(holder).or_default().leaving.insert(item.span.start())).is_some()
    }

    pub fn put_in(&mut self, holder: (usize, Field), object: Value) {
        self.0.entry(holder).or_default().arriving.push(object);
    }

    /// A bag of ours that is left empty goes too, unless the maker has worked on it.
    pub fn apply(mut self, update: &Update, edits: &mut Edits) {
        let save = update.save;
        // What lies inside comes later in the file.
        while let Some(((item, field), Traffic { leaving, arriving })) = self.0.pop_last() {
            let is_spent = save.text(item, Field::Memo) == memo::of_bag(&update.game.id)
                && arriving.is_empty()
                && leaving.len() == save.parts(item, field).len()
                && update.is_movable(item)
                && !own_work::has_any(update, item);
            if !(is_spent && self.take_out(save, item)) {
                edits.change_parts(
                    (item, field),
                    |part| leaving.contains(&part.value.start()),
                    |layout| arriving.iter().map(|object| layout.render(object)).collect(),
                );
            }
        }
    }
}
