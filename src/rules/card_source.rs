//! The card tables and deck lists that records name, each read once.

use std::collections::HashMap;
use std::sync::Arc;

use super::deck_check::house_rules_of;
use super::marked::at_mark;
use super::record::{Fault, LineResult};
use super::{RuleCards, RulesetId, Rulesets, Text};
use crate::diagnostic::Result;
use crate::files::Location;
use crate::game::deck_list::DeckList;
use crate::game::notation::{name_key, unquoted, without_full_stop};
use crate::game::{GAME_FILE, Game};

/// A file of many records may name a different deck in each.
const MOST_KEPT: usize = 64;

/// (the name of the ruleset that read it, the path as it was written).
type TableKey = (Text, Option<String>);

#[derive(Clone)]
pub struct CardSource {
    pub rulesets: &'static Rulesets,
    /// The games whose built-in cards it has given out.
    pub built_in_used: Vec<RulesetId>,
    /// What paths are relative to. With none, no file is read.
    folder: Option<Location>,
    provided: HashMap<TableKey, Arc<dyn RuleCards>>,
    /// Where each provided game is, for its marks.
    provided_games: HashMap<TableKey, Location>,
    /// By path: the rules of a game that brings its own.
    provided_rules: HashMap<Option<String>, RulesetId>,
    own_rules: HashMap<String, LineResult<'static, Option<RulesetId>>>,
    provided_decks: HashMap<String, Arc<DeckList>>,
    tables: HashMap<TableKey, LineResult<'static, Arc<dyn RuleCards>>>,
    marked: HashMap<(TableKey, String), LineResult<'static, Arc<dyn RuleCards>>>,
    decks: HashMap<String, LineResult<'static, Arc<DeckList>>>,
}

impl CardSource {
    pub fn in_folder(rulesets: &'static Rulesets, folder: Location) -> Self {
        Self { folder: Some(folder), ..Self::sealed(rulesets) }
    }

    /// Holds the built-in cards and whatever it is [provided](Self::provide) with, and reads no file.
    pub fn sealed(rulesets: &'static Rulesets) -> Self {
        Self {
            rulesets,
            built_in_used: Vec::new(),
            folder: None,
            provided: HashMap::new(),
            provided_games: HashMap::new(),
            provided_rules: HashMap::new(),
            own_rules: HashMap::new(),
            provided_decks: HashMap::new(),
            tables: HashMap::new(),
            marked: HashMap::new(),
            decks: HashMap::new(),
        }
    }

    /// Makes `Cards: PATH` mean this game's cards; with no path, they replace the built-in ones.
    pub fn provide(&mut self, path: Option<&str>, game: &Game) -> Result<()> {
        let ruleset = self.rulesets.of(game)?;
        self.provided_rules.extend(game.script().map(|_| (path.map(str::to_owned), ruleset.clone())));
        for edition in self.rulesets.editions(&ruleset) {
            let key = (edition.name.clone(), path.map(str::to_owned));
            self.provided_games.extend(game.file.clone().map(|file| (key.clone(), file)));
            self.provided.insert(key, (edition.read)(game)?);
        }
        Ok(())
    }

    /// Makes `Deck NAME: PATH` mean this list.
    pub fn provide_deck_list(&mut self, path: &str, list: DeckList) {
        self.provided_decks.insert(path.to_owned(), list.into());
    }

    /// The cards of a `Cards:` header, or the built-in ones.
    pub fn cards(&mut self, ruleset: &RulesetId, path: Option<&str>) -> LineResult<'static, Arc<dyn RuleCards>> {
        let key = (ruleset.name.clone(), path.map(|path| unquoted(path).to_owned()));
        if let Some(cards) = self.provided.get(&key) {
            return Ok(cards.clone());
        }
        let (folder, used) = (self.folder.as_ref(), &mut self.built_in_used);
        remembered(&mut self.tables, key, || {
            let missing =
                || Fault::unreadable(format!("{ruleset} has no built-in cards")).hint("add \"Cards: FOLDER\"");
            let built_in = || ruleset.built_in_cards().inspect(|_| used.push(ruleset.clone())).ok_or_else(missing);
            Ok((ruleset.read)(&Game::open(&path.map_or_else(built_in, |path| locate(folder, path))?)?)?)
        })
    }

    /// The same cards as they were at a mark.
    pub(super) fn cards_at_mark(
        &mut self,
        ruleset: &RulesetId,
        path: Option<&str>,
        mark: &str,
    ) -> LineResult<'static, Arc<dyn RuleCards>> {
        let key = (ruleset.name.clone(), path.map(|path| unquoted(path).to_owned()));
        let (provided, folder) = (self.provided_games.get(&key).cloned(), self.folder.as_ref());
        remembered(&mut self.marked, (key, mark.to_owned()), || {
            let named = provided.map(Ok).or_else(|| path.map(|path| locate(folder, path))).transpose()?;
            let missing = || Fault::unreadable("a mark belongs to a game folder").hint("add \"Cards: FOLDER\"");
            let game = Game::open(&named.or_else(|| ruleset.built_in_cards()).ok_or_else(missing)?)?;
            Ok((ruleset.read)(&at_mark(&game, mark)?)?)
        })
    }

    /// The rules that the cards of a `Cards:` header bring, or those that stand in for the built-in ones.
    pub(super) fn own_rules(&mut self, path: Option<&str>) -> LineResult<'static, Option<RulesetId>> {
        let provided = self.provided_rules.get(&path.map(|path| unquoted(path).to_owned()));
        let (Some(path), None) = (path, provided) else { return Ok(provided.cloned()) };
        let (folder, rulesets) = (self.folder.as_ref(), self.rulesets);
        remembered(&mut self.own_rules, path.to_owned(), || Ok(rulesets.own(&Game::open(&locate(folder, path)?)?)?))
    }

    /// For a record with no `Cards:` header: the game whose folder it is in, if that has this name and its own rules.
    pub(super) fn rules_around(&mut self, name: &str) -> LineResult<'static, Option<RulesetId>> {
        let folder = self.folder.as_ref().and_then(Location::on_disk).and_then(|folder| folder.canonicalize().ok());
        let around = folder.iter().flat_map(|folder| folder.ancestors()).find(|it| it.join(GAME_FILE).is_file());
        let Some(game) = around.map(|folder| Game::open(&Location::disk(folder))).transpose()? else { return Ok(None) };
        let own = self.rulesets.own(&game)?.filter(|own| own.is_called(name));
        own.iter().try_for_each(|_| self.provide(None, &game))?;
        Ok(own)
    }

    /// The game of a `Cards:` header.
    pub fn game_at(&self, path: &str) -> LineResult<'static, Game> {
        Ok(Game::open(&locate(self.folder.as_ref(), path)?)?)
    }

    /// The rules that the cards of a `Cards:` header are tied to.
    pub(super) fn ruleset_of(&self, path: &str) -> LineResult<'static, RulesetId> {
        Ok(self.rulesets.of(&self.game_at(path)?)?)
    }

    /// The rules of a deck list that names neither game nor cards.
    pub(super) fn usual_ruleset(&self) -> Option<&RulesetId> {
        let provided = self.rulesets.iter().find(|ruleset| self.provided.contains_key(&(ruleset.name.clone(), None)));
        provided.or_else(|| self.rulesets.iter().find(|ruleset| ruleset.deck_size.is_some()))
    }

    /// A record reads a deck list with its own cards and rules, so the list's headers need only be for its game.
    pub(super) fn deck_list(&mut self, ruleset: &RulesetId, path: &str) -> LineResult<'static, Arc<DeckList>> {
        let folder = self.folder.as_ref();
        let list = match self.provided_decks.get(unquoted(path)) {
            Some(list) => Arc::clone(list),
            None => {
                remembered(&mut self.decks, path.to_owned(), || Ok(DeckList::open(&locate(folder, path)?)?.into()))?
            }
        };
        match self.rulesets.named_in(&list, Some(ruleset))? {
            Some(listed) if listed.id != ruleset.id => {
                Err(Fault::unreadable(format!("that is a deck list for {listed}")))
            }
            _ => Ok(house_rules_of(&list, ruleset).map(|_| list)?),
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
fn locate(folder: Option<&Location>, path: &str) -> LineResult<'static, Location> {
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
