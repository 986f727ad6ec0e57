//! What a Scene is made of, apart from its stamps.

use std::collections::BTreeSet;

use super::{Item, Scene, leaves};
use crate::assets::Picture;
use crate::digest::Digest;

/// The template that a Scene was laid out by.
#[derive(Debug)]
pub struct TemplateUsed {
    /// Its file's, without folder or extension.
    pub name: String,
    /// Of all that it says, but for its glossary.
    pub hash: Digest,
    pub glossary: Vec<(String, String)>,
}

impl Scene {
    pub fn pictures(&self) -> Vec<&Picture> {
        leaves(&self.items, |group| !group.stamp).filter_map(Item::picture).collect()
    }

    /// Their hashes.
    pub fn fonts(&self) -> BTreeSet<Digest> {
        leaves(&self.items, |group| !group.stamp).filter_map(Item::glyphs).map(|run| run.font.hash).collect()
    }
}
