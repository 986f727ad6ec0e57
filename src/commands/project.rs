//! A game with its cards laid out: what every command that draws starts from.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostics, Result};
use crate::files::Location;
use crate::game::Game;
use crate::layout::{Sides, lay_out};
use crate::ledger::{CardState, Snapshot};
use crate::progress::Progress;

pub struct Project {
    pub game: Game,
    /// One for each of `game.cards`.
    pub cards: Vec<Sides>,
    /// Notes and warnings, from reading the game and from the proofreader.
    pub warnings: Diagnostics,
}

impl Project {
    /// `location` is what [`Game::find`] gave.
    pub fn open(location: &Location, progress: &dyn Progress) -> Result<Self> {
        Self::new(Game::open(location)?, false, progress, &mut Vec::new())
    }

    /// Adds the files that it needs to `files`, even if it fails, so that they can be watched.
    pub fn new(mut game: Game, low_ink: bool, progress: &dyn Progress, files: &mut Vec<Location>) -> Result<Self> {
        files.extend(game.tables.iter().map(|table| table.file.clone()));
        files.extend(game.decks.iter().filter_map(|deck| deck.list.clone()));
        let mut faults = std::mem::take(&mut game.notes);
        faults.extend(crate::rules::validate(&mut game));
        let layout = lay_out(&game, low_ink, progress);
        faults.extend(layout.faults);
        files.extend(layout.files);
        if faults.has_errors() {
            // A build would find these next; one run reports them all.
            faults.keep(crate::tts::Texts::new(&game));
        }
        Ok(Self { game, cards: layout.cards, warnings: faults.check()? })
    }

    /// An earlier version, which can be compared with even if it broke its game's rules.
    pub fn open_old(location: &Location, progress: &dyn Progress) -> Result<Self> {
        let mut game = Game::open(location)?;
        // This also writes the descriptions that the faces show.
        let _broken_rules = crate::rules::validate(&mut game);
        let layout = lay_out(&game, false, progress);
        Ok(Self { game, cards: layout.cards, warnings: layout.faults.check()? })
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut decks = vec![BTreeMap::new(); self.cards.len()];
        for deck in &self.game.decks {
            for &(card, copies) in &deck.cards {
                *decks[card].entry(deck.id.clone()).or_default() += u64::from(copies) * u64::from(deck.count);
            }
        }
        let cards = self.game.cards.iter().zip(&self.cards).zip(decks).map(|((card, sides), decks)| {
            let cells = card.cells.iter().map(|cell| cell.as_str().into());
            CardState {
                id: card.id.clone(),
                name: card.name.clone(),
                copies: card.copies,
                decks,
                face: sides.face.hash_without_stamps,
                back: sides.back.hash_without_stamps,
                fields: self.game.tables[card.table].headings.iter().cloned().zip(cells).collect(),
            }
        });
        Snapshot { cards: cards.collect() }
    }
}
