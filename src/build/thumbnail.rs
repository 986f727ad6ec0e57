//! The picture that Tabletop Simulator's menus show for a saved object: a small fan of its cards.

use std::cell::OnceCell;

use super::{Build, source};
use crate::diagnostic::Result;
use crate::layout::Side;
use crate::ledger::SheetPlan;
use crate::paint::{View, png};
use crate::scene::kurbo::{Shape as _, Vec2};
use crate::scene::{Affine, Color, Group, Item, Paint, Rect, Scene, Shadow, Shape};
use crate::units::Size;

const SIDE: u32 = 256;
const FELT: Color = Color([30, 70, 58, 255]);

impl Build<'_> {
    /// Writes `NAME.png` for each of `names`. It shows the cards of the first slots, so sorting rows changes nothing.
    pub(super) fn thumbnails(&self, names: &[String], sheets: &[SheetPlan]) -> Result<()> {
        let ids = sheets.iter().flat_map(|sheet| sheet.slots.iter().flatten()).take(2);
        let index_of = |id: &String| self.game.cards.iter().position(|card| card.id == *id);
        let mut cards: Vec<usize> = ids.filter_map(index_of).collect();
        if cards.is_empty() {
            cards.extend((0..self.sides.len()).take(2));
        }
        let faces = cards.iter().rev().map(|card| (*card, Side::Face));
        let shown: Vec<_> = cards.first().map(|card| (*card, Side::Back)).into_iter().chain(faces).collect();
        let hashes: Vec<_> = shown.iter().map(|&(card, side)| self.sides[card].hash(side)).collect();
        let made = OnceCell::new();
        let make = || {
            let scenes = shown.iter().map(|&(card, side)| self.scenes.side(card, side));
            let scene = fan(&scenes.collect::<std::result::Result<Vec<_>, _>>()?);
            png::encode(&self.painter.paint(&scene, View::trim(scene.size, (SIDE, SIDE)))?, png::Effort::Fast)
        };
        for name in names {
            self.output.ensure(&format!("{name}.png"), source(("thumbnail", &hashes[..])), || {
                made.get_or_init(make).clone()
            })?;
        }
        Ok(())
    }
}

fn fan(cards: &[&Scene]) -> Scene {
    let side = f64::from(SIDE);
    let mut items = vec![Item::Shape(Shape::filled(Rect::new(0.0, 0.0, side, side).to_path(0.0), Paint::Solid(FELT)))];
    for (index, card) in cards.iter().enumerate() {
        let from_middle = index as f64 - (cards.len() - 1) as f64 / 2.0;
        let trim = card.size.rect();
        let scale = (0.7 * side / trim.height()).min(0.56 * side / trim.width());
        let transform = Affine::translate(-trim.center().to_vec2())
            .then_scale(scale)
            .then_rotate(from_middle * 0.2)
            .then_translate(Vec2::new(0.5 + from_middle * 0.15, 0.49 + from_middle.abs() * 0.02) * side);
        let paper = Item::Shape(Shape::filled(trim.to_path(0.0), Paint::Solid(Color::WHITE)));
        items.push(Item::from(Group {
            transform,
            clip: Some(match card.outline.is_rectangle() {
                true => trim.to_rounded_rect(trim.size().min_side() / 20.0).to_path(0.1),
                false => card.outline.path(card.size),
            }),
            shadow: Some(Shadow {
                color: Color([0, 0, 0, 140]),
                offset: Vec2::new(0.0, 2.0 / scale),
                blur: 6.0 / scale,
            }),
            ..Group::of([paper].into_iter().chain(card.items.iter().cloned()).collect())
        }));
    }
    Scene::new(Size::new(side, side), items, Vec::new())
}
