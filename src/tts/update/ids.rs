//! Leads the id in a memo to the card that it means today.

use std::collections::HashMap;

use crate::game::Game;

#[derive(Default)]
pub struct Ids(HashMap<String, usize>);

impl Ids {
    pub fn of(game: &Game) -> Self {
        let mut ids: HashMap<String, usize> = game.cards.iter().map(|card| card.id.to_lowercase()).zip(0..).collect();
        // An id that is in use again means its new card.
        let renamed = game.renamed.iter().filter(|(old, _)| !ids.contains_key(&old.to_lowercase()));
        let renamed = renamed.filter_map(|(old, new)| Some((old.to_lowercase(), *ids.get(&new.to_lowercase())?)));
        ids.extend(renamed.collect::<Vec<_>>());
        Self(ids)
    }

    /// An index into `Game::cards`.
    pub fn follow(&self, id: &str) -> Option<usize> {
        self.0.get(&id.to_lowercase()).copied()
    }
}
