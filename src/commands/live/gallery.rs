//! Pictures of cards for a screen.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use quick_cache::sync::Cache;

use crate::commands::threads::locked;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::digest::Digest;
use crate::game::Game;
use crate::layout::lay_out_faces;
use crate::paint::{Painter, View, jpeg};
use crate::scene::Scene;
use crate::units::BLEED;

/// At about 60 kB each.
const MOST_KEPT: usize = 2000;
const MOST_PREVIEWS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Trimmed.
    Small,
    /// With its bleed.
    Large,
}

impl Framing {
    fn view(self, scene: &Scene) -> View {
        let (margin, longest_side) = if self == Self::Small { (0.0, 560.0) } else { (BLEED, 1500.0) };
        View::fitting(scene.size.rect().inset(margin), longest_side)
    }
}

pub struct Gallery {
    painter: Painter,
    small: Mutex<HashMap<Digest, Vec<u8>>>,
    /// Small pictures of cards that are in no open game.
    previews: Cache<Digest, Vec<u8>>,
}

impl Default for Gallery {
    fn default() -> Self {
        Self { painter: Painter::default(), small: Mutex::default(), previews: Cache::new(MOST_PREVIEWS) }
    }
}

impl Gallery {
    /// As a JPEG.
    pub fn picture(&self, scene: &Scene, framing: Framing) -> Result<Vec<u8>, Diagnostic> {
        let is_small = framing == Framing::Small;
        if is_small && let Some(kept) = locked(&self.small).get(&scene.hash) {
            return Ok(kept.clone());
        }
        let picture = self.paint(scene, framing)?;
        if is_small && locked(&self.small).len() < MOST_KEPT {
            locked(&self.small).insert(scene.hash, picture.clone());
        }
        Ok(picture)
    }

    fn paint(&self, scene: &Scene, framing: Framing) -> Result<Vec<u8>, Diagnostic> {
        jpeg::encode(&self.painter.paint_with_bleed(scene, framing.view(scene), BLEED)?)
    }

    /// The faces of up to `most` cards from all over a game that is not open; each `turn` gives others. They are
    /// painted at once, since the game's files may be gone when [`preview`](Self::preview) is asked.
    pub fn sample(&self, game: &Game, most: usize, turn: usize) -> Result<Vec<Arc<Scene>>, Diagnostics> {
        let (all, shown) = (game.cards.len(), most.min(game.cards.len()));
        let cards: Vec<usize> = (0..shown).map(|place| (place * all / shown + turn % all) % all).collect();
        let faces = lay_out_faces(game, &cards)?;
        for face in &faces {
            self.previews.get_or_insert_with(&face.hash, || self.paint(face, Framing::Small))?;
        }
        Ok(faces)
    }

    pub fn preview(&self, hash: Digest) -> Option<Vec<u8>> {
        self.previews.get(&hash)
    }

    /// Paints the small picture, if there is room to keep it.
    pub fn prepare(&self, scene: &Scene) {
        let is_wanted = |kept: &HashMap<_, _>| kept.len() < MOST_KEPT && !kept.contains_key(&scene.hash);
        if is_wanted(&locked(&self.small)) {
            // A fault is told to whoever asks for the picture.
            let _ = self.picture(scene, Framing::Small);
        }
    }

    pub fn keep_only(&self, hashes: &HashSet<Digest>) {
        locked(&self.small).retain(|hash, _| hashes.contains(hash));
    }
}
