//! The panels of a tuck box, from the templates of a table of the kind "box", or else the generic ones.

use super::side::LayoutContext;
use crate::diagnostic::{Diagnostics, Result};
use crate::expr::Value;
use crate::game::{Game, Kind};
use crate::scene::{Outline, Scene};
use crate::units::Size;

/// A side lies with its long edge across. The top serves for the bottom too.
pub struct Panels {
    pub front: Scene,
    pub back: Scene,
    pub side: Scene,
    pub top: Scene,
}

/// What a box is for.
pub struct Packing<'a> {
    /// The row of the box or, if the game has none, of any card.
    pub row: usize,
    pub deck: &'a str,
    pub cards: usize,
    pub low_ink: bool,
}

/// Also gives the proofreader's warnings.
pub fn lay_out_panels(game: &Game, packing: &Packing, front: Size, depth: f64) -> Result<(Panels, Diagnostics)> {
    let (context, mut faults) = (LayoutContext::new(game, packing.low_ink), Diagnostics::default());
    let table = Some(&game.tables[game.cards[packing.row].table]).filter(|table| table.kind == Kind::Box);
    let [own_front, own_back, side, top] =
        table.map_or([&None; 4], |table| [&table.template, &table.back, &table.side, &table.top]);
    let mut panel = |setting, generic, size: Size| {
        let contents = [("deck", Value::from(packing.deck)), ("cards", Value::from(packing.cards))];
        let values = crate::game::size_values(size).into_iter().chain(contents).collect();
        let scope = game.scope(packing.row, packing.low_ink).with_program_values(values);
        context.lay_out_from(packing.row, (setting, generic), (size, &Outline::Rectangle), scope, &mut faults)
    };
    let panels = Panels {
        front: panel(own_front, "generic/box", front),
        back: panel(own_back, "generic/box-back", front),
        side: panel(side, "generic/box-side", Size::new(front.height, depth)),
        top: panel(if top.is_some() { top } else { side }, "generic/box-side", Size::new(front.width, depth)),
    };
    faults.extend(context.designs.finish());
    Ok((panels, faults.check()?))
}
