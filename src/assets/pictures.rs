//! The pictures of one run, each read once whichever thread asks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use twemoji_assets::svg::SvgTwemojiAsset;

use super::picture::{LARGEST_FILE, Picture};
use super::shelf::FontShelf;
use super::svg::{Svg, is_svg};
use crate::diagnostic::Diagnostic;
use crate::files::reads::{self, Answer};
use crate::files::{Location, decode_text};

type Loaded = Result<Arc<Picture>, Diagnostic>;
/// With what loading it read.
type Slot = OnceLock<(Loaded, Vec<Answer>)>;
type Key = (Location, Option<[u8; 4]>);

#[derive(Default)]
pub struct Pictures(Mutex<HashMap<Key, Arc<Slot>>>);

impl Pictures {
    /// An SVG's text is set in `fonts`, and its `currentColor` is `ink`.
    pub fn load(&self, file: &Location, ink: Option<[u8; 4]>, fonts: &FontShelf) -> Loaded {
        self.load_as(false, file, ink, fonts)
    }

    /// If it `is_own`, only the work that asks for it relies on it: what comes of it is cached for no other.
    pub fn load_as(&self, is_own: bool, file: &Location, ink: Option<[u8; 4]>, fonts: &FontShelf) -> Loaded {
        let ink = ink.filter(|_| file.extension() == "svg");
        self.once((file.clone(), ink), is_own, || match file.read(LARGEST_FILE)? {
            bytes if is_svg(&bytes) => Svg::load(file, &decode_text(&bytes), ink, fonts),
            bytes => Picture::raster(file, bytes),
        })
    }

    /// The picture of one emoji, which may be several characters.
    pub fn emoji(&self, emoji: &str) -> Option<Arc<Picture>> {
        let plain = || SvgTwemojiAsset::from_emoji(&emoji.replace('\u{fe0f}', ""));
        let drawing: &str = SvgTwemojiAsset::from_emoji(emoji).or_else(plain)?;
        let name = Location::embedded(&format!("emoji/{emoji}"));
        self.once((name.clone(), None), false, || Svg::built_in(&name, drawing)).ok()
    }

    fn once(&self, key: Key, is_own: bool, load: impl FnOnce() -> Result<Picture, Diagnostic>) -> Loaded {
        let slot = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let (loaded, answers) = slot.get_or_init(|| {
            let (loaded, read) = reads::during(|| load().map(Arc::new));
            (loaded, read.shared)
        });
        reads::note(|reads| if is_own { &mut reads.own } else { &mut reads.shared }.extend_from_slice(answers));
        loaded.clone()
    }
}
