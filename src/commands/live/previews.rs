//! A few cards of a game that is not open, or not yet made.

use std::sync::Arc;

use super::Live;
use crate::diagnostic::Result;
use crate::digest::Digest;
use crate::game::Game;
use crate::layout::lay_out_faces;
use crate::scene::Scene;

impl Live {
    /// The faces of up to `most` cards from all over the game; each `turn` gives others. They are painted at once,
    /// since the game's files may be gone when [`preview_picture`](Self::preview_picture) is asked.
    pub fn preview(&self, game: &Game, most: usize, turn: usize) -> Result<Vec<Arc<Scene>>> {
        let (all, shown) = (game.cards.len(), most.min(game.cards.len()));
        let cards: Vec<usize> = (0..shown).map(|place| (place * all / shown + turn % all) % all).collect();
        let faces = lay_out_faces(game, &cards)?;
        faces.iter().try_for_each(|face| self.gallery.keep_preview(face))?;
        Ok(faces)
    }

    /// As a JPEG.
    pub fn preview_picture(&self, hash: Digest) -> Option<Vec<u8>> {
        self.gallery.preview(hash)
    }
}
