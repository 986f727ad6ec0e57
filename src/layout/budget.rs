//! How much work a card may be, from reading its pictures to painting it in every output. The unit is that of
//! `assets::work`.

use std::cell::Cell;

use crate::assets::PLAIN_PIXEL;
use crate::diagnostic::Diagnostic;
use crate::game::Kind;

const MOST_MEGAPIXELS: f64 = 2000.0;
/// A board has the pixels of dozens of cards, and a game has few boards.
const MOST_MEGAPIXELS_OF_A_BOARD: f64 = 16_000.0;

pub struct Budget {
    spent: Cell<f64>,
    megapixels: f64,
}

impl Budget {
    pub fn new(kind: Kind) -> Self {
        let megapixels = if kind == Kind::Board { MOST_MEGAPIXELS_OF_A_BOARD } else { MOST_MEGAPIXELS };
        Self { spent: Cell::new(0.0), megapixels }
    }

    pub fn spent(&self) -> f64 {
        self.spent.get()
    }

    /// Below zero once it is overdrawn.
    pub fn left(&self) -> f64 {
        self.megapixels * 1e6 * PLAIN_PIXEL - self.spent()
    }

    pub fn add(&self, work: f64) {
        self.spent.set(self.spent() + work.max(0.0));
    }

    /// `mend` is the hint, if that was too much.
    pub fn spend(&self, work: f64, mend: &str) -> Result<(), Diagnostic> {
        self.add(work);
        if self.left() >= 0.0 {
            return Ok(());
        }
        let message = format!("drawing this card is more work than the limit of {} megapixels", self.megapixels);
        Err(Diagnostic::limit(message).hint(mend))
    }
}
