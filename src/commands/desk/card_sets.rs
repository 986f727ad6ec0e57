//! Which cards a title can be played with: those of a game that is being served, or the built-in ones.

use std::sync::Arc;

use super::Desk;
use crate::commands::live::{Edition, LiveGame};
use crate::diagnostic::Result;
use crate::game::notation::clean;
use crate::ledger::CardState;
use crate::rules::{Shelf, Table, Title};

const BUILT_IN: &str = "the built-in cards";

pub struct CardSet {
    pub name: String,
    pub edition: Arc<Edition>,
    title: Title,
    /// As a `Cards:` header has it.
    path: Option<String>,
    /// Its rows are the built-in ones, so its records need no `Cards:` and can be checked on any computer.
    is_as_shipped: bool,
}

impl CardSet {
    /// The `Cards:` of a new record. It fails if the rules cannot use these cards.
    pub(super) fn header(&self) -> Result<Option<String>> {
        Table::read(self.title, &self.edition.project.game)?;
        Ok(self.path.clone().filter(|_| !self.is_as_shipped))
    }

    pub(super) fn is_named_by(&self, header: Option<&str>) -> bool {
        header.map_or(self.is_as_shipped, |path| self.path.as_deref() == Some(path))
    }
}

impl Desk {
    /// The designer's own come first.
    pub fn card_sets(&self, title: Title) -> Result<Vec<CardSet>> {
        let shipped = self.live.shipped(title)?;
        let served = self.live.games.iter().filter_map(|game| {
            let edition = game.state().now?;
            edition.title.filter(|own| own.game_id() == title.game_id())?;
            let is_as_shipped = rows(&edition).eq(rows(&shipped));
            Some(CardSet { name: game.name.clone(), edition, title, path: path_of(game), is_as_shipped })
        });
        let mut sets: Vec<_> = served.collect();
        if !sets.iter().any(|set| set.is_as_shipped) {
            sets.push(CardSet { name: BUILT_IN.to_owned(), edition: shipped, title, path: None, is_as_shipped: true });
        }
        Ok(sets)
    }

    pub(super) fn shelf(&self) -> Shelf {
        let mut shelf = Shelf::sealed();
        for game in &self.live.games {
            if let Some((path, edition)) = path_of(game).zip(game.state().now.filter(|now| now.title.is_some())) {
                // Cards that the rules cannot use are reported when a game is begun with them.
                let _ = shelf.provide(Some(&path), &edition.project.game);
            }
        }
        shelf
    }
}

fn rows(edition: &Edition) -> impl Iterator<Item = impl PartialEq> {
    edition.snapshot.cards.iter().map(|CardState { id, copies, fields, .. }| (id, copies, fields))
}

/// Absolute, so that a downloaded record finds its cards from any folder.
fn path_of(game: &LiveGame) -> Option<String> {
    let path = std::path::absolute(game.location.on_disk()?).ok()?.components().collect::<std::path::PathBuf>();
    let quoted = format!("\"{}\"", path.display()).replace('\\', "/");
    Some(clean(&quoted).trim_matches('"').to_owned())
}
