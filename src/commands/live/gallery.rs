//! Pictures of cards for a screen.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use quick_cache::sync::Cache;

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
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
    pub fn picture(&self, scene: &Scene, framing: Framing) -> Result<Vec<u8>, Diagnostic> {
        let is_small = framing == Framing::Small;
        if is_small && let Some(kept) = self.kept().get(&scene.hash) {
            return Ok(kept.clone());
        }
        let picture = self.paint(scene, framing)?;
        if is_small && self.kept().len() < MOST_KEPT {
            self.kept().insert(scene.hash, picture.clone());
        }
        Ok(picture)
    }

    fn paint(&self, scene: &Scene, framing: Framing) -> Result<Vec<u8>, Diagnostic> {
        jpeg::encode(&self.painter.paint_with_bleed(scene, framing.view(scene), BLEED)?)
    }

    pub fn keep_preview(&self, scene: &Scene) -> Result<(), Diagnostic> {
        self.previews.get_or_insert_with(&scene.hash, || self.paint(scene, Framing::Small)).map(drop)
    }

    pub fn preview(&self, hash: Digest) -> Option<Vec<u8>> {
        self.previews.get(&hash)
    }

    /// Paints the small picture, if there is room to keep it.
    pub fn prepare(&self, scene: &Scene) {
        let is_wanted = |kept: &HashMap<_, _>| kept.len() < MOST_KEPT && !kept.contains_key(&scene.hash);
        if is_wanted(&self.kept()) {
            // A fault is told to whoever asks for the picture.
            let _ = self.picture(scene, Framing::Small);
        }
    }

    pub fn keep_only(&self, hashes: &HashSet<Digest>) {
        self.kept().retain(|hash, _| hashes.contains(hash));
    }

    fn kept(&self) -> MutexGuard<'_, HashMap<Digest, Vec<u8>>> {
        self.small.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
