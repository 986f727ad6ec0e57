//! A copy of the cards that a match began with, so that editing the game does not change the match.
//!
//! The copy is a game folder with no art, named by its content, which `check` reads like any other.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Match;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::digest::Digest;
use crate::files::{Location, MB, Overwrite, write};
use crate::game::deck_list::DeckList;
use crate::game::notation::clean;
use crate::game::{GAME_FILE, Game};
use crate::games::RULESETS;
use crate::rules::record::header::{Key, header_value};
use crate::rules::{CardSource, Referee, Ruleset};

const LARGEST_FILE: u64 = 100 * MB;

/// The only cards that a stored record can name: the games that are being served, and the copies of them.
pub struct KeptCards {
    pub folder: PathBuf,
    pub(super) served: Vec<Location>,
}

impl KeptCards {
    /// Where the cards are that a match is played with.
    pub fn of(&self, game: &Match) -> Option<Location> {
        game.referee.cards().and_then(|path| self.find(&path)).or_else(|| game.referee.replay.ruleset.built_in_cards())
    }

    /// The `Cards:` of a new record. The built-in cards need none, so that it can be checked on any computer.
    pub(super) fn header_for(&self, ruleset: &Ruleset, cards: &Location) -> Result<Option<String>> {
        let game = open_cards(cards)?;
        (ruleset.read)(&game)?;
        let built_in = ruleset.built_in_cards().map(|cards| open_cards(&cards)).transpose()?;
        let is_own = built_in.is_none_or(|built_in| !same_cards(&game, &built_in));
        is_own.then(|| Ok(written(&keep(&game, &self.folder)?))).transpose()
    }

    /// The record, naming a copy where it named a served game.
    pub(super) fn with_copy(&self, referee: &Referee) -> Result<String> {
        let (text, path) = (referee.text(), referee.cards());
        let Some(served) = path.as_ref().and_then(|path| self.served_at(path)) else { return Ok(text) };
        let header = format!("Cards: \"{}\"", written(&keep(&Game::open(served)?, &self.folder)?));
        let lines = text.lines().map(|line| if header_value(line, Key::Cards) == path { &header } else { line });
        Ok(lines.flat_map(|line| [line, "\n"]).collect())
    }

    /// The path of a copy of one of a game's deck lists.
    pub(super) fn deck_list(&self, cards: &Location, name: &str) -> Result<String> {
        let copy = Game::open(&Location::disk(keep(&Game::open(cards)?, &self.folder)?))?;
        let list = deck_lists(&copy).into_iter().find(|list| list.stem() == name).and_then(Location::on_disk);
        Ok(written(list.ok_or_else(|| Diagnostic::error(format!("the game has no deck list \"{name}\"")))?))
    }

    /// A copy that a record names and that has been deleted comes back, if the cards are still the same.
    pub(super) fn keep_again(&self, text: &str) {
        if named([text], Key::Cards).len() + named([text], Key::Deck).len() > 0 {
            let games = self.served.iter().cloned().chain(RULESETS.iter().filter_map(|rules| rules.built_in_cards()));
            games.for_each(|game| drop(Game::open(&game).and_then(|game| keep(&game, &self.folder))));
        }
    }

    /// What these records name. A record whose files cannot be had is refused at that line.
    pub(super) fn source<'a>(&self, records: impl IntoIterator<Item = &'a str> + Clone) -> CardSource {
        let mut source = CardSource::sealed(&RULESETS);
        for path in named(records.clone(), Key::Cards) {
            let _ = self.find(&path).map(|cards| source.provide(Some(&path), &Game::open(&cards)?));
        }
        for path in named(records, Key::Deck) {
            let copy = path.rsplitn(3, '/').nth(2).and_then(|copy| Game::open(&self.find(copy)?).ok());
            let is_named =
                |list: &&Location| path.ends_with(&*clean(&format!("/{}/{}", list.parent().name(), list.name())));
            let list = copy.iter().flat_map(deck_lists).find(is_named).and_then(|list| DeckList::open(list).ok());
            list.into_iter().for_each(|list| source.provide_deck_list(&path, list));
        }
        source
    }

    /// A copy is found by its name, even if the output folder has been moved since.
    fn find(&self, path: &str) -> Option<Location> {
        self.served_at(path).cloned().or_else(|| {
            let is_hash = |part: &&str| part.len() == 32 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
            let copy = Location::disk(self.folder.join(path.rsplit('/').take(2).find(is_hash)?));
            if copy.join(GAME_FILE).is_file() { Some(copy) } else { copy.list().pop() }
        })
    }

    fn served_at(&self, path: &str) -> Option<&Location> {
        self.served.iter().find(|game| game.on_disk().is_some_and(|own| written(own) == path.replace('\\', "/")))
    }
}

/// With the descriptions that the rules write, as a build has them.
pub fn open_cards(location: &Location) -> Result<Game> {
    let mut game = Game::open(location)?;
    // The rules tell of cards that they cannot use when a match is played with them.
    let _ = crate::rules::validate(&RULESETS, &mut game);
    Ok(game)
}

pub fn same_cards(one: &Game, other: &Game) -> bool {
    fn rows(game: &Game) -> impl Iterator<Item = impl PartialEq> {
        game.cards.iter().map(|card| (&card.id, card.copies, &game.tables[card.table].headings, &card.cells))
    }
    rows(one).eq(rows(other))
}

pub fn deck_lists(game: &Game) -> Vec<&Location> {
    let mut lists: Vec<_> = game.decks.iter().filter_map(|deck| deck.list.as_ref()).collect();
    lists.dedup();
    lists
}

/// Copies a game's tables, deck lists and script into a folder of `kept`, and gives the path that opens the copy.
fn keep(game: &Game, kept: &Path) -> Result<PathBuf> {
    let mut files = Vec::new();
    match &game.file {
        Some(file) => {
            let unreadable = |error| Diagnostic::error(format!("cannot copy it: {error}")).at(Place::file(file));
            let mut settings: toml::Table = file.read_text(LARGEST_FILE)?.parse().map_err(unreadable)?;
            for (_, entries) in
                settings.iter_mut().filter(|(key, _)| matches!(key.as_str(), "cards" | "deck" | "keywords"))
            {
                gather(entries, &game.folder, &mut files)?;
            }
            if let Some(script) = game.script().and_then(|path| game.folder.find_file(path)) {
                files.push((script.name(), script.read(LARGEST_FILE)?.into_owned()));
                settings.insert("rules".to_owned(), script.name().into());
            }
            files.push((GAME_FILE.to_owned(), settings.to_string().into_bytes()));
        }
        None => {
            for table in &game.tables {
                files.push((table.file.name(), table.file.read(LARGEST_FILE)?.into_owned()));
            }
        }
    }
    let hashes: String = files.iter().map(|(name, bytes)| format!("{name}{}", Digest::of_bytes(bytes))).collect();
    let folder = kept.join(Digest::of(hashes.as_str()).to_string());
    for (name, bytes) in &files {
        write(&folder.join(name), bytes, Overwrite::Ours)?;
    }
    Ok(files.pop().filter(|_| game.file.is_none()).map_or(folder.clone(), |(table, _)| folder.join(table)))
}

/// Reads the files that `[[cards]]` or `[[deck]]` entries name, and has the entries name their copies.
fn gather(entries: &mut toml::Value, folder: &Location, files: &mut Vec<(String, Vec<u8>)>) -> Result<()> {
    if let Some(entries) = entries.as_array_mut() {
        return entries.iter_mut().try_for_each(|entry| gather(entry, folder, files));
    }
    let settings = entries.as_table_mut().into_iter().flatten();
    for (_, path) in settings.filter(|(key, _)| matches!(key.as_str(), "file" | "list")) {
        let Some(file) = path.as_str().and_then(|path| folder.find_file(path.trim())) else { continue };
        // Files of different folders may share a name.
        let copy = format!("{}/{}", files.len() + 1, file.name());
        files.push((copy.clone(), file.read(LARGEST_FILE)?.into_owned()));
        *path = copy.into();
    }
    Ok(())
}

/// The paths in records' headers of this kind.
fn named<'a>(records: impl IntoIterator<Item = &'a str>, key: Key) -> BTreeSet<String> {
    records.into_iter().flat_map(str::lines).filter_map(|line| header_value(line, key)).collect()
}

/// As a record has it: absolute, so that a downloaded record finds its cards from any folder.
fn written(path: &Path) -> String {
    let path: PathBuf = std::path::absolute(path).unwrap_or(path.to_owned()).components().collect();
    clean(&format!("\"{}\"", path.display()).replace('\\', "/")).trim_matches('"').to_owned()
}
