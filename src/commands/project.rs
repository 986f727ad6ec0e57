//! A game with its cards laid out: what every command that draws starts from.

use std::collections::{BTreeMap, HashSet};

use super::recent::Recent;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files::Location;
use crate::game::Game;
use crate::games::RULESETS;
use crate::layout::{Layout, Sides, lay_out};
use crate::ledger::{CardState, Snapshot, stale_translations};
use crate::progress::Progress;
use crate::rulebook::Rulebook;

pub struct Project<Card = Sides> {
    pub game: Game,
    /// One for each of `game.cards`.
    pub cards: Vec<Card>,
    /// Only if the whole of today's game was laid out.
    pub rulebook: Option<Rulebook>,
    /// Notes and warnings, from reading the game and from the proofreader.
    pub warnings: Diagnostics,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Current,
    /// It is only compared with, so it may break its game's rules.
    Earlier,
}

impl Project {
    /// `location` is what [`Game::find`] gave.
    pub fn open(location: &Location, progress: &dyn Progress) -> Result<Self> {
        Self::open_in(location, None, progress)
    }

    /// `language` is one of the game's, or `None` for the source.
    pub fn open_in(location: &Location, language: Option<&str>, progress: &dyn Progress) -> Result<Self> {
        Self::new(Game::open_in(&location.with_new_log(), language)?, Version::Current, progress)
    }

    pub fn new(game: Game, version: Version, progress: &dyn Progress) -> Result<Self> {
        Self::with(game, version, true, |game| lay_out(game, false, None, progress))
    }

    /// Today's cards without the rulebook. With `only`, the others are blank, so that a fault in one stops nothing.
    pub fn cards_alone(game: Game, only: Option<&HashSet<usize>>, progress: &dyn Progress) -> Result<Self> {
        Self::with(game, Version::Current, false, |game| lay_out(game, false, only, progress))
    }
}

impl<Card> Project<Card> {
    /// Today's game, with all of its cards as `lay_out` gives them.
    pub fn laid_out_by(game: Game, lay_out: impl FnOnce(&Game) -> Layout<Card>) -> Result<Self> {
        Self::with(game, Version::Current, true, lay_out)
    }

    fn with(
        mut game: Game,
        version: Version,
        has_all: bool,
        lay_out: impl FnOnce(&Game) -> Layout<Card>,
    ) -> Result<Self> {
        let mut faults = std::mem::take(&mut game.notes);
        // This also writes the descriptions that the faces show.
        let broken_rules = crate::rules::validate(&RULESETS, &mut game);
        if version == Version::Current {
            faults.extend(broken_rules);
            faults.extend(stale_translations(&game));
        }
        let layout = lay_out(&game);
        faults.extend(layout.faults);
        let is_whole = version == Version::Current && has_all;
        let rulebook = is_whole.then(|| Rulebook::read(&game, &mut faults)).flatten();
        faults.extend(outside_warnings(&game));
        if faults.has_errors() && !faults.0.iter().any(Diagnostic::is_past_a_limit) {
            // A build would find these next; one run reports them all, unless a limit has cut it short.
            faults.keep(crate::tts::Texts::new(&game));
        }
        Ok(Self { game, cards: layout.cards, rulebook, warnings: faults.check()? })
    }

    /// For the files from outside the game that were read after it was opened, as a notebook's pages are.
    pub fn later_warnings(&self) -> Diagnostics {
        let mut warnings = outside_warnings(&self.game);
        warnings.0.retain(|warning| !self.warnings.0.contains(warning));
        warnings
    }
}

impl Project {
    pub fn snapshot(&self) -> Snapshot {
        let mut decks = vec![BTreeMap::new(); self.cards.len()];
        for deck in &self.game.decks {
            for &(card, copies) in &deck.cards {
                *decks[card].entry(deck.id.clone()).or_default() += u64::from(copies) * u64::from(deck.count);
            }
        }
        let cards = self.game.cards.iter().zip(&self.cards).zip(decks).map(|((card, sides), decks)| {
            let cells = self.game.shown_cells(card).map(|(_, heading, cell)| (heading.clone(), cell.into()));
            CardState {
                id: card.id.clone(),
                name: self.game.shown_name(card).into_owned(),
                copies: card.copies,
                decks,
                face: sides.face.hash_without_stamps,
                back: sides.back.hash_without_stamps,
                fields: cells.collect(),
            }
        });
        let terms = self.game.terms.iter().filter(|_| self.game.languages.all.len() > 1);
        let glossary = terms.map(|term| (term.name().to_owned(), self.game.shown_text(term).to_owned()));
        Snapshot { cards: cards.collect(), glossary: glossary.collect(), ..Snapshot::default() }
    }
}

/// What the user chose for the game on the start page is no surprise.
fn outside_warnings(game: &Game) -> Diagnostics {
    let warnings = game.folder.outside_warnings(&[]);
    if warnings.0.is_empty() { warnings } else { game.folder.outside_warnings(&Recent::linked_to(&game.folder)) }
}
