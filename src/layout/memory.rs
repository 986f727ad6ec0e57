//! Remembers what each card read and what came of it, so that a card is laid out again only when some of that changed.
//!
//! A card reads its row, its game, and the disk. A picture that a cell names counts for the cards that use it. Every
//! other file counts for all cards, so a changed template or font costs a whole layout, and no cache of theirs can
//! hide a read.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::side::LayoutContext;
use super::{KnownSides, Layout, Sides, in_table_order, template_faults};
use crate::assets::system_fonts;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::digest::Digest;
use crate::files::Listings;
use crate::files::reads::{self, Answer, Reads};
use crate::game::Game;
use crate::progress::Progress;

/// By their ids.
type Answers = BTreeMap<Digest, Answer>;

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    game: Digest,
    /// If they were looked at.
    system_fonts: Option<Digest>,
    switched_on: [bool; 2],
    shared: Answers,
    own: Answers,
    cards: Vec<Card>,
}

#[derive(Serialize, Deserialize)]
struct Card {
    fingerprint: Digest,
    /// If it has warnings, which name it.
    row: Option<usize>,
    /// If it was read.
    numbering: Option<(usize, usize)>,
    /// Keys of `Memory::own`.
    answers: Vec<Digest>,
    sides: KnownSides,
    faults: Vec<Diagnostic>,
}

impl Memory {
    /// Gives what [`lay_out`](super::lay_out) would, but that a card remembered from a file has no Scenes yet.
    pub fn lay_out(&mut self, game: &Game, progress: &dyn Progress) -> Layout<KnownSides> {
        let fingerprints: Vec<Digest> = (0..game.cards.len()).map(|card| game.card_fingerprint(card)).collect();
        let mut cards = self.recall(game, &fingerprints);
        let context = LayoutContext::new(game, false);
        let lay_out = |card, faults: &mut Diagnostics| {
            let (sides, reads) = reads::during(|| context.sides(card, faults));
            (sides, reads.tidied())
        };
        let unknown: Vec<usize> = (0..cards.len()).filter(|card| cards[*card].is_none()).collect();
        let laid_out = in_table_order(&unknown, progress, lay_out);
        // Some card switched this markup on, and only laying them out tells whether it is one that is still there.
        let is_unsure =
            || game.switched_on.get().into_iter().zip(self.switched_on).any(|(is_on, was_on)| was_on && !is_on);
        for card in (0..cards.len()).filter(|card| cards[*card].is_some()).take_while(|_| is_unsure()) {
            context.sides(card, &mut Diagnostics::default());
        }
        let mut faults = template_faults(context);
        // Which templates are in use is not remembered, so their faults could not be told again.
        let are_templates_sound = faults.0.is_empty();

        for (index, made) in laid_out {
            cards[index] = Some(self.note(game, index, fingerprints[index], made));
        }
        self.cards = cards.into_iter().flatten().collect();
        let all_sides = self.cards.iter().map(|card| card.sides.clone()).collect();
        faults.0.extend(self.cards.iter().flat_map(|card| &card.faults).cloned());
        self.cards.retain(|card| are_templates_sound && card.faults.iter().all(|it| it.severity != Severity::Error));
        let used: HashSet<&Digest> = self.cards.iter().flat_map(|card| &card.answers).collect();
        self.own.retain(|id, _| used.contains(id));
        self.shared.values().chain(self.own.values()).for_each(|answer| answer.log_for(&game.folder));
        self.switched_on = game.switched_on.get();
        self.system_fonts = system_fonts::are_scanned().then(system_fonts::fingerprint);
        Layout { cards: all_sides, faults }
    }

    /// For a memory that has never been in a file, and so has every Scene.
    pub fn lay_out_scenes(&mut self, game: &Game, progress: &dyn Progress) -> Layout {
        let Layout { cards, faults } = self.lay_out(game, progress);
        // Cards that look alike share one Scene, which may be painted from the other card's copy of a picture.
        let shared: HashSet<&Path> = self.shared.values().filter_map(Answer::file_read).collect();
        self.cards.retain(|card| {
            let own = || card.answers.iter().filter_map(|id| self.own.get(id)?.file_read());
            let was_read = |file: &Path| own().any(|own| own == file) || shared.contains(file);
            let scenes = card.sides.scenes.get().into_iter().flat_map(|sides| [&sides.face, &sides.back]);
            scenes.flat_map(|scene| scene.all_pictures()).filter_map(|it| it.location.on_disk()).all(was_read)
        });
        Layout { cards: cards.into_iter().filter_map(|card| card.scenes.into_inner()).collect(), faults }
    }

    /// Takes out what still holds: for each of the game's cards, if anything.
    fn recall(&mut self, game: &Game, fingerprints: &[Digest]) -> Vec<Option<Card>> {
        let (fingerprint, listings) = (game.fingerprint(), Listings::default());
        let holds = self.game == fingerprint
            && !self.cards.is_empty()
            && self.shared.values_mut().all(|answer| answer.still_holds(&listings))
            && self.system_fonts.is_none_or(|fonts| fonts == system_fonts::fingerprint())
            && !self.shares_outside_files(game);
        if !holds {
            *self = Self { game: fingerprint, ..Self::default() };
        }
        let changed =
            self.own.par_iter_mut().filter_map(|(id, answer)| (!answer.still_holds(&listings)).then_some(*id));
        let changed: HashSet<Digest> = changed.collect();
        let mut known: HashMap<Digest, Card> = self.cards.drain(..).map(|card| (card.fingerprint, card)).collect();
        let recall = |(index, fingerprint): (usize, &Digest)| {
            known.remove(fingerprint).filter(|card| {
                card.row.is_none_or(|row| row == game.cards[index].row)
                    && card.numbering.is_none_or(|numbering| numbering == game.numbering(index))
                    && !card.answers.iter().any(|id| changed.contains(id))
            })
        };
        fingerprints.iter().enumerate().map(recall).collect()
    }

    /// These are warned of, which they must not be once the last card that used them is gone.
    fn shares_outside_files(&self, game: &Game) -> bool {
        let folder = game.folder.with_new_log();
        self.shared.values().for_each(|answer| answer.log_for(&folder));
        !folder.outside_warnings(&[]).0.is_empty()
    }

    fn note(&mut self, game: &Game, index: usize, fingerprint: Digest, made: ((Sides, Reads), Diagnostics)) -> Card {
        let ((sides, reads), faults) = made;
        self.shared.extend(reads.shared.into_iter().map(|answer| (answer.id(), answer)));
        let answers: Vec<Digest> = reads.own.iter().map(Answer::id).collect();
        self.own.extend(answers.iter().copied().zip(reads.own));
        Card {
            fingerprint,
            row: (!faults.0.is_empty()).then_some(game.cards[index].row),
            numbering: reads.numbering.then(|| game.numbering(index)),
            answers,
            sides: sides.into(),
            faults: faults.0,
        }
    }
}
