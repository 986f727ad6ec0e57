//! Brings the cards and pieces of a save up to date, and leaves all else in it as it is.

mod contents;
mod copies;
mod dispenser;
mod ids;
mod looks;
mod matching;
mod newcomers;
mod notebook;
mod own_work;
mod pictures;
mod pieces;
mod piles;
mod referee;
mod renames;
mod rewrite;
mod sets;
mod singles;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem::take;
use std::path::PathBuf;

use serde::Serialize;

use super::save::{Edits, Field};
use super::{Catalog, Save, SheetHome};
use crate::diagnostic::{Diagnostics, Place, Result};
use crate::game::Game;
use contents::Contents;
use copies::Moves;
pub use matching::Matches;
use pictures::Pictures;

pub struct Update<'a> {
    pub save: &'a Save,
    pub game: &'a Game,
    pub catalog: &'a Catalog,
    /// Where the sheet of some name can be read now.
    pub sheet_file: &'a dyn Fn(&str) -> PathBuf,
    /// Where the game is to find those for which the save has no good address.
    pub home: &'a SheetHome,
    /// Cards that are gone and cards that are new are different cards, however alike.
    pub no_renames: bool,
    /// Tables that Cardwright wrote before and nobody has edited, for a save that does not say which pages are ours.
    pub earlier_tables: &'a dyn Fn() -> Vec<Save>,
}

/// Cards are given by id.
#[derive(Debug, Default, Serialize)]
pub struct Changes {
    /// Those whose picture, name or text changed.
    pub updated: BTreeSet<String>,
    /// Those that look and read as they did, and only have a new sheet or address.
    pub moved: BTreeSet<String>,
    pub added: Vec<Copies>,
    pub removed: Vec<Copies>,
    /// What the game's decks hold and the save's do not, which is taken to be the maker's choice.
    pub left_out: Vec<Copies>,
    /// The names of the game's decks of which the save has no card.
    pub absent_decks: Vec<String>,
    /// The names of the decks that are new in the game, and were laid.
    pub new_decks: Vec<String>,
    /// Whether the rulebook was laid, or is another file now.
    pub rulebook: bool,
    /// "updated" or "removed".
    pub referee: Option<&'static str>,
    /// "added", "updated" or "removed".
    pub dispenser: Option<&'static str>,
    pub renamed: BTreeMap<String, String>,
    pub adopted: BTreeSet<String>,
    /// The names of cards that `--adopt` found no match for.
    pub unmatched: BTreeSet<String>,
    /// Piles that Cardwright did not lay. Their cards get new faces, and none comes or goes.
    pub other_piles: Vec<OtherPile>,
    /// The titles of the notebook's pages that were refreshed, added or removed.
    pub pages: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct OtherPile {
    pub name: String,
    pub guid: String,
    pub cards: usize,
}

#[derive(Debug, Serialize)]
pub struct Copies {
    pub id: String,
    pub deck: Option<String>,
    pub copies: usize,
}

pub struct Outcome {
    /// `None` if the save is up to date.
    pub bytes: Option<Vec<u8>>,
    pub changes: Changes,
    /// The file names of the pictures that other players cannot see yet.
    pub to_upload: BTreeSet<String>,
    pub notes: Diagnostics,
}

/// The new save while it is written, and what the maker is told of it.
struct Draft<'a> {
    edits: Edits<'a>,
    contents: Contents,
    pictures: Pictures<'a>,
    changes: Changes,
    notes: Diagnostics,
}

impl Update<'_> {
    pub fn run(&self, matches: &Matches) -> Result<Outcome> {
        let mut moves = Moves { changes: matches.changes(self.save, self.game), ..Moves::default() };
        copies::reconcile(self, matches, &mut moves);
        let past = sets::Past::of(self, matches);
        singles::reconcile(self, matches, &mut moves);
        sets::add_new_decks(self, matches, &past, &mut moves);
        let (changes, mut notes) = (take(&mut moves.changes), take(&mut moves.notes));
        if !self.no_renames {
            renames::check(self, matches, &moves.newcomers)?;
        }
        notes.extend(own_work::follow_cards(self, matches, &mut moves)?);
        notes.extend(matches.left_behind());
        let (edits, pictures) = (Edits::new(self.save), Pictures::new(self, matches)?);
        let mut draft = Draft { edits, contents: Contents::default(), pictures, changes, notes };
        rewrite::rewrite(self, matches, &moves, &mut draft)?;
        pieces::refresh(self, matches, &moves, &mut draft);
        newcomers::lay(self, matches, &past, &mut moves, &mut draft);
        if !matches.is_guest {
            referee::refresh(self, &mut draft);
        }
        dispenser::refresh(self, matches, &past, &mut draft);
        let Draft { mut edits, contents, pictures, mut changes, mut notes } = draft;
        contents.apply(self, &mut edits);
        if !matches.is_guest {
            changes.pages = notebook::refresh(self, &mut edits, &mut notes);
        }
        let notes = Diagnostics(notes.0.into_iter().map(|note| note.at(Place::file(&self.save.file))).collect());
        Ok(Outcome { bytes: edits.apply(), changes, to_upload: pictures.to_upload, notes })
    }

    /// Whether the item can go, or be stacked, without taking another object apart.
    fn is_movable(&self, item: usize) -> bool {
        let is_part = matches!(self.save.items[item].holder, Some((_, Field::States | Field::ChildObjects)));
        !is_part && !self.save.has_parts(item)
    }

    /// For each (deck, card), its copies.
    fn copies_in_decks(&self) -> HashMap<(usize, usize), u32> {
        let decks = self.game.decks.iter().enumerate();
        decks.flat_map(|(index, deck)| deck.cards.iter().map(move |&(card, copies)| ((index, card), copies))).collect()
    }
}
