//! Gives each card an id that is its own on every file system.

use std::collections::{HashMap, HashSet};

use super::Game;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::safe_name;
use crate::table::Roles;

/// Names that differ in more than letter case.
#[derive(Default)]
pub struct UniqueNames {
    taken: HashSet<String>,
    /// The last number given to each name, so that many namesakes take linear time.
    numbers: HashMap<String, usize>,
}

impl UniqueNames {
    /// Takes `name` if it is free.
    pub fn claim(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_lowercase())
    }

    /// The first free one of `name-2`, `name-3` and so on.
    pub fn numbered(&mut self, name: &str) -> String {
        let number = self.numbers.entry(name.to_lowercase()).or_insert(1);
        loop {
            *number += 1;
            let numbered = format!("{name}-{number}");
            if self.taken.insert(numbered.to_lowercase()) {
                return numbered;
            }
        }
    }
}

/// A card's id is its id cell, or else its name, or else its place among the cards.
///
/// A blank card goes by its type, so that it keeps its id when rows are added above it.
pub fn assign(game: &mut Game, faults: &mut Diagnostics) {
    refuse_equal_cells(game, faults);
    // Id cells have first claim, then names, then places.
    let mut order = Vec::with_capacity(game.cards.len());
    for (index, card) in game.cards.iter_mut().enumerate() {
        let Roles { keys, types, .. } = &game.tables[card.table].roles;
        let from = |column: Option<usize>| Some(safe_name(&card.cells[column?])).filter(|id| !id.is_empty());
        let blank = || {
            keys.name.filter(|&name| card.cells[name].is_empty())?;
            Some(from(types.first().copied()).map_or("blank".to_owned(), |kind| safe_name(&format!("blank {kind}"))))
        };
        let (claim, id) = (from(keys.id).map(|id| (0, id)).or_else(|| from(keys.name).map(|id| (1, id))))
            .unwrap_or_else(|| (2, blank().unwrap_or_else(|| (index + 1).to_string())));
        card.id = id;
        order.push((claim, index));
    }
    order.sort_unstable();
    let mut names = UniqueNames::default();
    names.taken.reserve(order.len());
    order.retain(|&(_, index)| !names.claim(&game.cards[index].id));
    for &(_, index) in &order {
        game.cards[index].id = names.numbered(&game.cards[index].id);
    }
    if let Some(&(_, first)) = order.first() {
        let shown: Vec<&str> = order.iter().take(5).map(|&(_, index)| game.cards[index].id.as_str()).collect();
        let more =
            if order.len() > shown.len() { format!(" and {} more", order.len() - shown.len()) } else { String::new() };
        let message =
            format!("names repeat or clash, so some ids are numbered in row order: {}{more}", shown.join(", "));
        let hint = "add an id column, so that each card keeps its id when rows move";
        faults.push(Diagnostic::note(message).at(game.place(&game.cards[first], None)).hint(hint));
    }
}

fn refuse_equal_cells(game: &Game, faults: &mut Diagnostics) {
    let mut first_with = HashMap::new();
    for card in &game.cards {
        let Some(column) = game.tables[card.table].roles.keys.id else { continue };
        let id = &card.cells[column];
        let first = *first_with.entry(id).or_insert(card);
        if !id.is_empty() && !std::ptr::eq(first, card) {
            let elsewhere = if first.table == card.table {
                String::new()
            } else {
                format!(" of {}", game.tables[first.table].label)
            };
            let fault = Diagnostic::error(format!("the id \"{id}\" is also in row {}{elsewhere}", first.row));
            let hint =
                "give each card its own id; or, if these are not ids, use --id-column none (id-column in game.toml)";
            faults.push(fault.at(game.place(card, Some(column))).hint(hint));
        }
    }
}
