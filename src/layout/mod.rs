//! Card + template → Scene, proofreading on the way.

mod budget;
mod design;
mod draft;
mod draw;
mod effort;
mod element;
mod flow;
mod image;
mod job;
mod known;
mod lookup;
mod memory;
mod outline;
mod page;
mod panels;
mod pieces;
mod placed;
mod placeholder;
mod side;
mod survey;
mod text;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::game::Game;
use crate::progress::Progress;
use crate::scene::Scene;
pub use design::Design;
pub use draft::{Draft, Materials};
pub use known::{KnownSides, Scenes};
pub use memory::Memory;
pub use panels::{Packing, Panels, lay_out_panels};
pub use placed::{Art, Placed};
use side::LayoutContext;
pub use side::Side;
pub use survey::columns_read;
pub use text::prose::{Type, Typesetter};

/// Both sides of a card. Sides that look the same are one Scene.
#[derive(Clone, Debug)]
pub struct Sides {
    pub face: Arc<Scene>,
    pub back: Arc<Scene>,
}

impl Sides {
    fn blank() -> Self {
        let blank = Arc::new(Scene::new(crate::units::POKER, Vec::new(), Vec::new()));
        Self { face: blank.clone(), back: blank }
    }

    /// A piece that is given no back shows its face on both sides.
    pub fn has_own_back(&self) -> bool {
        !Arc::ptr_eq(&self.face, &self.back)
    }
}

pub struct Layout<Card = Sides> {
    /// One for each card of the game, unless `faults` has errors.
    pub cards: Vec<Card>,
    pub faults: Diagnostics,
}

/// With `only`, all other cards are left blank, and nothing is said of them.
pub fn lay_out(game: &Game, low_ink: bool, only: Option<&HashSet<usize>>, progress: &dyn Progress) -> Layout {
    let (blank, context) = (Sides::blank(), LayoutContext::new(game, low_ink));
    let laid_out = in_table_order(&Vec::from_iter(0..game.cards.len()), progress, |index, faults| match only {
        Some(only) if !only.contains(&index) => blank.clone(),
        _ => context.sides(index, faults),
    });
    let (cards, card_faults): (Vec<Sides>, Vec<Diagnostics>) = laid_out.into_values().unzip();
    let mut faults = template_faults(context);
    card_faults.into_iter().for_each(|more| faults.extend(more));
    Layout { cards, faults }
}

/// Threads that each took a stretch of a table whose art repeats would wait for the same pictures in step.
fn in_table_order<T: Send>(
    cards: &[usize],
    progress: &dyn Progress,
    lay_out: impl Fn(usize, &mut Diagnostics) -> T + Sync,
) -> BTreeMap<usize, (T, Diagnostics)> {
    // Running into a limit is slow, and the other cards would most likely do the same.
    let is_past_a_limit = AtomicBool::new(false);
    progress.add_total(cards.len());
    let lay_out_card = |&index: &usize| {
        let mut faults = Diagnostics::default();
        let made = lay_out(index, &mut faults);
        is_past_a_limit.fetch_or(faults.0.iter().any(Diagnostic::is_past_a_limit), Ordering::Relaxed);
        progress.step();
        (index, (made, faults))
    };
    cards.iter().take_while(|_| !is_past_a_limit.load(Ordering::Relaxed)).par_bridge().map(lay_out_card).collect()
}

fn template_faults(context: LayoutContext) -> Diagnostics {
    let mut faults = context.designs.finish();
    // Templates that extend one base would each report its faults.
    let mut seen = HashSet::new();
    faults.0.retain(|fault| seen.insert(fault.clone()));
    faults
}

/// The faces of some cards alone, for a glimpse of a game.
pub fn lay_out_faces(game: &Game, cards: &[usize]) -> Result<Vec<Arc<Scene>>, Diagnostics> {
    let (context, mut faults) = (LayoutContext::new(game, false), Diagnostics::default());
    let faces = cards.iter().map(|&card| context.scene(card, Side::Face, &mut faults)).collect();
    faults.extend(context.designs.finish());
    faults.check().map(|_| faces)
}
