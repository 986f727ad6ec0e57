//! The two sides of a card or a piece. A piece may have no back of its own, and a token may take its face's outline.

use super::Sides;
use super::budget::Budget;
use super::side::{LayoutContext, Side};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::game::{Kind, Shape};
use crate::paint::Painter;
use crate::scene::kurbo::Shape as _;
use crate::scene::{Group, Outline, Scene, mirror_across};

impl LayoutContext<'_> {
    pub fn sides(&self, index: usize, faults: &mut Diagnostics) -> Sides {
        let (sides, card) = (self.both(index, faults), &self.game.cards[index]);
        let (face, back, table) = (&sides.face, &sides.back, &self.game.tables[card.table]);
        // An outline is traced from one more painting.
        let faces = if table.shape == Shape::Outline { 2.0 } else { 1.0 };
        let has_back = sides.has_own_back() || !table.kind.is_piece();
        let work = faces * face.work + if has_back { back.work } else { 0.0 };
        if !faults.has_errors()
            && let Err(fault) =
                Budget::new(table.kind).spend(work, "its face and its back count together; simplify one")
        {
            faults.push(fault.at(self.game.place(card, None)).card(&card.id));
        }
        sides
    }

    fn both(&self, index: usize, faults: &mut Diagnostics) -> Sides {
        let table = &self.game.tables[self.game.cards[index].table];
        let has_back = !table.kind.is_piece() || table.kind != Kind::Die && self.names_a_back(index);
        if table.shape != Shape::Outline {
            let face = self.scene(index, Side::Face, faults);
            return Sides { back: if has_back { self.scene(index, Side::Back, faults) } else { face.clone() }, face };
        }
        let (outline, scope) = (self.traced(index, faults), self.game.scope(index, self.low_ink));
        let (size, behind) = (table.size, outline.mirrored(table.size));
        let face = self.lay_out(index, Side::Face, &outline, scope.clone(), faults);
        let back = if has_back {
            self.lay_out(index, Side::Back, &behind, scope, faults)
        } else {
            let mirrored = Group { transform: mirror_across(size), ..Group::of(face.items.clone()) };
            Scene::new(size, vec![mirrored.into()], Vec::new()).cut_to(behind)
        };
        Sides { face: face.into(), back: back.into() }
    }

    fn names_a_back(&self, index: usize) -> bool {
        let back = self.game.tables[self.game.cards[index].table].back.as_ref();
        // A fault is told when the back is laid out.
        back.is_some_and(|back| {
            back.text.text(&self.game.scope(index, self.low_ink)).ok().is_none_or(|name| !name.value.trim().is_empty())
        })
    }

    /// Of the full design, so that a lighter one is cut alike. The face's own faults are told when it is laid out again.
    fn traced(&self, index: usize, faults: &mut Diagnostics) -> Outline {
        let (card, mut own_faults) = (&self.game.cards[index], Diagnostics::default());
        let (size, scope) = (self.game.tables[card.table].size, self.game.scope(index, false));
        let uncut = self.lay_out(index, Side::Face, &Outline::Rectangle, scope, &mut own_faults);
        let traced = (!own_faults.has_errors()).then(|| faults.keep(Painter::default().trace(&uncut))).flatten();
        let (cause, hint) = match traced {
            None => return Outline::Rectangle,
            Some(Some(outline)) if outline.path(size).area() < 0.98 * size.rect().area() => return outline,
            Some(Some(_)) => (
                "no part of this token is clear",
                "use a PNG or an SVG with a clear background, and draw nothing behind it",
            ),
            Some(None) => ("nothing is drawn on this token", "give it a picture, or a template that draws something"),
        };
        let warning = Diagnostic::warning(format!("{cause}, so its outline is a rectangle")).hint(hint);
        faults.push(warning.at(self.game.place(card, None)).card(&card.id));
        Outline::Rectangle
    }
}
