//! The picture of one side of a card, and the guides that are drawn over it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::commands::live::{Framing, Live};
use crate::digest::Digest;
use crate::scene::{LayerBox, Scene};
use crate::serve::exchange::{self, Answer, Failure, json};
use crate::units::{BLEED, SAFE_MARGIN, Size};

/// What a page needs to show a card.
#[derive(Serialize, Deserialize)]
pub struct Face {
    picture: Digest,
    /// Width over height.
    shape: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cut: Option<String>,
    /// What it says, for those who cannot see it.
    text: String,
}

impl Face {
    pub fn of(scene: &Scene) -> Self {
        let shape = (scene.size.width / scene.size.height) as f32;
        Self { picture: scene.hash, shape, cut: scene.css_cut(0.0), text: scene.text() }
    }
}

/// What a page needs to show a card large, under its guides. Lengths are in points from the trimmed corner.
#[derive(Serialize)]
pub struct Proof {
    width: f64,
    height: f64,
    bleed: f64,
    /// As SVG paths.
    trim_path: String,
    safe_path: String,
    text: String,
}

impl Proof {
    pub fn of(scene: &Scene) -> Self {
        let (Size { width, height }, text) = (scene.size, scene.text());
        let (trim, safe) = (scene.outline.path(scene.size), scene.outline.safe_zone(scene.size));
        Self { width, height, bleed: BLEED, trim_path: trim.to_svg(), safe_path: safe.to_svg(), text }
    }
}

#[derive(Serialize)]
struct Guides<'a> {
    #[serde(flatten)]
    proof: Proof,
    safe: f64,
    cut: Option<String>,
    size: String,
    boxes: Vec<Layer<'a>>,
}

#[derive(Serialize)]
struct Layer<'a> {
    label: &'a str,
    /// x, y, width and height.
    bounds: [f64; 4],
}

fn scene(live: &Live, hash: &str) -> Result<Arc<Scene>, Failure> {
    let hash = Digest::try_from(hash.to_owned()).ok();
    hash.and_then(|hash| live.scene(hash)).ok_or(Failure::not_found("picture"))
}

pub fn picture(live: &Live, hash: &str, framing: Framing) -> Answer {
    let small = Digest::try_from(hash.to_owned()).ok().filter(|_| framing == Framing::Small);
    let picture = match small.and_then(|hash| live.gallery.preview(hash)) {
        Some(preview) => preview,
        None => live.gallery.picture(&*scene(live, hash)?, framing)?,
    };
    Ok(exchange::lasting("card.jpg", picture))
}

pub fn guides(live: &Live, hash: &str) -> Answer {
    let scene = scene(live, hash)?;
    let boxes = scene.boxes.iter().map(|LayerBox { label, bounds }| Layer {
        label,
        bounds: [bounds.x0, bounds.y0, bounds.width(), bounds.height()],
    });
    let (cut, size) = (scene.css_cut(BLEED), scene.size.to_string());
    Ok(json(&Guides { proof: Proof::of(&scene), safe: SAFE_MARGIN, cut, size, boxes: boxes.collect() }))
}
