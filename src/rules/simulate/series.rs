//! Plays a run of games on every core.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::playout::Stint;
use super::tally::Tally;
use super::terms::Matchup;
use crate::diagnostic::Diagnostic;
use crate::progress::Progress;

/// Games are tallied in this many batches, whose spread tells how large the noise is.
const BATCHES: u64 = 200;
/// Each batch takes at most this many games at a time, which bounds the records in memory.
const LONGEST_STINT: u64 = 50;

/// The paths that a record's headers give.
pub struct Sources {
    pub cards: Option<String>,
    /// By player.
    pub decks: Vec<Option<String>>,
}

/// Takes the records, in the games' order.
pub struct Recorder<'a> {
    pub sources: Sources,
    pub write: &'a mut dyn FnMut(&str) -> Result<(), Diagnostic>,
}

pub struct Series {
    pub(super) matchup: Matchup,
    pub(super) seed: u64,
    pub(super) batches: Vec<Tally>,
}

impl Series {
    pub fn play(
        matchup: Matchup,
        games: u64,
        seed: u64,
        mut recorder: Option<Recorder>,
        progress: &dyn Progress,
    ) -> Result<Self, Diagnostic> {
        let stint = games.div_ceil(BATCHES).clamp(1, LONGEST_STINT);
        let stints = games.div_ceil(stint);
        let mut batches = vec![Tally::default(); stints.min(BATCHES) as usize];
        progress.add_total(stints as usize);
        for round in (0..stints).step_by(BATCHES as usize) {
            let sources = recorder.as_ref().map(|recorder| &recorder.sources);
            let due = batches.par_iter_mut().enumerate().take((stints - round) as usize);
            // The fault that is told is the earliest, whichever core meets one first.
            let failed = AtomicUsize::new(usize::MAX);
            let played = due.filter(|(batch, _)| *batch < failed.load(Ordering::Relaxed)).map(|(batch, tally)| {
                progress.check_stopped()?;
                let (first, mut text) = ((round + batch as u64) * stint, String::new());
                let (numbers, records) = (first..games.min(first + stint), sources.map(|sources| (sources, &mut text)));
                let stint = Stint { matchup: &matchup, seed, numbers, tally, records };
                matchup.cards.simulate(stint).inspect_err(|_| _ = failed.fetch_min(batch, Ordering::Relaxed))?;
                progress.step();
                Ok(text)
            });
            let records: Vec<String> = played.collect::<Vec<_>>().into_iter().collect::<Result<_, Diagnostic>>()?;
            if let Some(recorder) = &mut recorder {
                records.iter().try_for_each(|text| (recorder.write)(text))?;
            }
        }
        Ok(Self { matchup, seed, batches })
    }

    pub(super) fn total(&self, count: impl Fn(&Tally) -> u64) -> u64 {
        self.batches.iter().map(count).sum()
    }
}
