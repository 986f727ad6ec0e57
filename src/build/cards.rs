//! `cards/`: a picture of each face and of each different back.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Build, gathered, source};
use crate::diagnostic::Result;
use crate::paint::png;
use crate::scene::Scene;

/// Very large cards are painted a few at a time, or many cores would take gigabytes.
const MOST_PIXELS_AT_ONCE: u32 = 100_000_000;

impl Build<'_> {
    /// For each card: a double-faced one's id, or `back`, with part of its hash if the game has several.
    pub fn back_files(&self) -> Vec<String> {
        let cards = || self.game.cards.iter().zip(self.sides).zip(&self.double_faced);
        let shared: BTreeSet<_> =
            cards().filter(|(_, is_own)| !**is_own).map(|((_, sides), _)| sides.back.hash).collect();
        let is_name_taken = cards().any(|((card, _), is_own)| *is_own && card.id.eq_ignore_ascii_case("back"));
        let name = cards().map(|((card, sides), is_own)| match is_own {
            true => format!("cards/backs/{}.png", card.id),
            false if shared.len() == 1 && !is_name_taken => "cards/backs/back.png".to_owned(),
            false => format!("cards/backs/back-{:.12}.png", sides.back.hash.to_string()),
        });
        name.collect()
    }

    pub fn cards(&self, back_files: &[String]) -> Result<()> {
        let sides = self.sides;
        let faces =
            self.game.cards.iter().zip(sides).map(|(card, sides)| (format!("cards/{}.png", card.id), &*sides.face));
        let backs: BTreeMap<String, &Scene> =
            back_files.iter().cloned().zip(sides.iter().map(|sides| &*sides.back)).collect();
        let mut pictures: Vec<(String, &Scene)> = faces.chain(backs).collect();
        pictures.sort_by_cached_key(|(_, scene)| scene.art_key());
        self.progress.add_total(pictures.len());
        let effort = self.options.png_effort;
        let largest = pictures.iter().map(|(_, scene)| scene.size.pixels()).map(|(width, height)| width * height).max();
        let at_once = (MOST_PIXELS_AT_ONCE / largest.unwrap_or(1)).max(1) as usize;
        let made = pictures.par_iter().with_min_len(pictures.len().div_ceil(at_once).max(1)).map(|(path, scene)| {
            let make = || png::encode(&self.painter.card(scene)?, effort);
            let made = self.output.ensure(path, source(("card", scene.hash, effort as u8)), make);
            self.progress.step();
            made
        });
        gathered(made.collect()).map(drop)
    }
}
