//! `cards/`: a picture of each face and of each different back.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Build, Made, gathered, source};
use crate::diagnostic::Result;
use crate::digest::Digest;
use crate::game::Card;
use crate::layout::{KnownSides, Side};
use crate::paint::{View, png};
use crate::scene::Scene;

/// Very large cards are painted a few at a time, or many cores would take gigabytes.
pub(super) const MOST_PIXELS_AT_ONCE: u32 = 30_000_000;

impl Build<'_> {
    /// For each card: a double-faced one's id, or `back`, with part of its hash if the game has several.
    /// A piece with no back of its own has its face.
    pub fn back_files(&self) -> Vec<String> {
        let cards = || self.game.cards.iter().zip(self.sides).zip(&self.double_faced);
        let has_back =
            |card: &Card, sides: &KnownSides| !self.game.tables[card.table].kind.is_piece() || sides.has_own_back;
        let shared: BTreeSet<_> = cards()
            .filter(|((card, sides), is_own)| !**is_own && has_back(card, sides))
            .map(|((_, sides), _)| sides.back.hash)
            .collect();
        let is_name_taken = cards().any(|((card, _), is_own)| *is_own && card.id.eq_ignore_ascii_case("back"));
        let name = cards().map(|((card, sides), is_own)| match is_own {
            _ if !has_back(card, sides) => format!("cards/{}.png", card.id),
            true => format!("cards/backs/{}.png", card.id),
            false if shared.len() == 1 && !is_name_taken => "cards/backs/back.png".to_owned(),
            false => format!("cards/backs/back-{:.12}.png", sides.back.hash.to_string()),
        });
        name.collect()
    }

    pub fn cards(&self, back_files: &[String]) -> Result<()> {
        let effort = self.options.png_effort;
        let faces = self.game.cards.iter().enumerate().map(|(index, card)| (format!("cards/{}.png", card.id), index));
        let backs: BTreeMap<String, usize> = back_files.iter().cloned().zip(0..).collect();
        let backs = backs.into_iter().filter(|(path, _)| path.starts_with("cards/backs/"));
        let all: Vec<_> = faces.map(|face| (face, Side::Face)).chain(backs.map(|back| (back, Side::Back))).collect();
        let source = |hash: Digest| source(("card", hash, effort as u8));
        let missing = all
            .into_par_iter()
            .filter(|((path, card), side)| !self.output.keep(path, source(self.sides[*card].hash(*side))));
        let pictures = missing.map(|((path, card), side)| self.scenes.side(card, side).map(|scene| (path, scene)));
        let mut pictures = gathered(pictures.collect())?;
        pictures.sort_by_cached_key(|(_, scene)| scene.art_key());
        self.progress.add_total(pictures.len());
        let largest = pictures.iter().map(|(_, scene)| scene.size.pixels()).map(|(width, height)| width * height).max();
        let at_once = (MOST_PIXELS_AT_ONCE / largest.unwrap_or(1)).max(1) as usize;
        let made = pictures.par_iter().with_min_len(pictures.len().div_ceil(at_once).max(1)).map(|(path, scene)| {
            let made = self.output.ensure(path, source(scene.hash), || self.card_picture(scene));
            self.progress.step();
            made
        });
        gathered(made.collect()).map(drop)
    }

    /// It is clear outside an outline that is no rectangle.
    fn card_picture(&self, scene: &Scene) -> Made<Vec<u8>> {
        let (view, effort) = (View::trim(scene.size, scene.size.pixels()), self.options.png_effort);
        let mut file = match scene.outline.is_rectangle() {
            true => png::encode(&self.painter.paint(scene, view)?, effort)?,
            false => png::encode_clear(&self.painter.cut_out(scene, view)?, effort)?,
        };
        png::set_dpi(&mut file, scene.size.dpi());
        Ok(file)
    }
}
