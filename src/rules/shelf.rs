//! The card tables and deck lists that records name, each read once.

use std::collections::HashMap;
use std::sync::Arc;

use super::blade::{self, BladeSheet};
use super::crusaders::{Cards, CrusadersSheet};
use super::record::{Fault, Reading};
use super::sheet::ScoreSheet;
use super::{Rules, Title};
use crate::diagnostic::Result;
use crate::files::Location;
use crate::game::Game;
use crate::game::card_names::CardNames;
use crate::game::deck_list::DeckList;
use crate::game::notation::{name_key, unquoted, without_full_stop};

/// A file of many records may name a different deck in each.
const MOST_KEPT: usize = 64;

/// A game's cards, as its rules see them.
#[derive(Clone, Debug)]
pub enum Table {
    Blade(Arc<blade::Deck>),
    Crusaders(Arc<Cards>),
}

impl Table {
    pub fn read(title: Title, game: &Game) -> Result<Self> {
        Ok(match title {
            Title::Crusaders => Self::Crusaders(Cards::read(game)?.into()),
            Title::Blade | Title::BladeII => Self::Blade(blade::Deck::read(game)?.into()),
        })
    }

    pub fn names(&self) -> &CardNames {
        match self {
            Self::Blade(deck) => &deck.names,
            Self::Crusaders(cards) => &cards.names,
        }
    }

    pub(super) fn sheet(self, title: Title, rules: Rules) -> Box<dyn ScoreSheet> {
        match self {
            Self::Blade(deck) => Box::new(BladeSheet::new(title, rules, deck)),
            Self::Crusaders(cards) => Box::new(CrusadersSheet::new(rules, cards)),
        }
    }
}

/// (the id of the shipped game whose rules read it, the path as it was written).
type TableKey = (&'static str, Option<String>);

#[derive(Clone, Default)]
pub struct Shelf {
    /// What paths are relative to. With none, no file is read.
    folder: Option<Location>,
    provided: HashMap<TableKey, Table>,
    tables: HashMap<TableKey, Reading<'static, Table>>,
    decks: HashMap<String, Reading<'static, Arc<DeckList>>>,
}

impl Shelf {
    pub fn in_folder(folder: Location) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    /// Holds the shipped games and whatever it is [provided](Self::provide) with, and reads no file.
    pub fn sealed() -> Self {
        Self::default()
    }

    /// Makes `Cards: PATH` mean this game's cards; with no path, they replace the shipped game's.
    pub fn provide(&mut self, path: Option<&str>, game: &Game) -> Result<()> {
        let title = Title::of(game)?;
        self.provided.insert((title.game_id(), path.map(str::to_owned)), Table::read(title, game)?);
        Ok(())
    }

    /// The cards of a `Cards:` header, or the shipped ones.
    pub(super) fn table(&mut self, title: Title, path: Option<&str>) -> Reading<'static, Table> {
        let key = (title.game_id(), path.map(|path| unquoted(path).to_owned()));
        if let Some(table) = self.provided.get(&key) {
            return Ok(table.clone());
        }
        let folder = self.folder.as_ref();
        remembered(&mut self.tables, key, || {
            let shipped = || Ok(Location::embedded("cards").join(title.game_id()));
            let game = Game::open(&path.map_or_else(shipped, |path| locate(folder, path))?)?;
            Ok(Table::read(title, &game)?)
        })
    }

    /// A record reads a deck list with its own cards and rules, so the list's headers need only be for its game.
    pub(super) fn deck_list(&mut self, title: Title, path: &str) -> Reading<'static, Arc<DeckList>> {
        let folder = self.folder.as_ref();
        let list = remembered(&mut self.decks, path.to_owned(), || Ok(DeckList::open(&locate(folder, path)?)?.into()))?;
        match super::deck_check::headers_of(&list, Title::Crusaders)? {
            (listed, _) if listed == title || title != Title::Crusaders => Ok(list),
            (listed, _) => Err(Fault::unreadable(format!("that is a deck list for {listed}"))),
        }
    }
}

fn remembered<K: std::hash::Hash + Eq, V: Clone>(kept: &mut HashMap<K, V>, key: K, read: impl FnOnce() -> V) -> V {
    if kept.len() > MOST_KEPT {
        kept.clear();
    }
    kept.entry(key).or_insert_with(read).clone()
}

/// A line's letter case, dashes, quotes and final full stop make no difference to a path either.
fn locate(folder: Option<&Location>, path: &str) -> Reading<'static, Location> {
    let Some(folder) = folder else {
        let fault = Fault::unreadable(format!("\"{path}\" cannot be read: a record may name no file here"));
        return Err(fault.hint("leave the line out, or use `cardwright check` where the file is"));
    };
    let exists = |location: &Location| location.is_file() || location.is_dir();
    let loosely = |path: &str| {
        let start = if path.starts_with('/') { Location::disk("/") } else { folder.clone() };
        path.split(['/', '\\']).try_fold(start, |folder, part| {
            let alike = || folder.list().into_iter().find(|entry| name_key(&entry.name()) == name_key(part));
            Some(folder.join(part)).filter(exists).or_else(alike)
        })
    };
    let (whole, unstopped) = (unquoted(path), unquoted(without_full_stop(path)));
    if whole.is_empty() {
        return Err(Fault::unreadable("a path is missing"));
    }
    let found = Some(folder.join(whole)).filter(exists).or_else(|| loosely(whole)).or_else(|| loosely(unstopped));
    Ok(found.unwrap_or_else(|| folder.join(unstopped)))
}
