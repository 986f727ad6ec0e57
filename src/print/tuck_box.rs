//! The net of a tuck box: where its panels lie, and where it is cut and folded.
//!
//! From the left: a glue flap, the back, a side, the front and the other side. The lid and the bottom hang on the front.

use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use super::label::{HAIRLINE, Lettering, segments, stroked};
use crate::layout::Panels;
use crate::scene::kurbo::{Shape as _, Vec2};
use crate::scene::{Affine, BezPath, Color, Group, Item, Outline, Paint, Point, Scene, Shape, Traced, polygon};
use crate::units::{BLEED, MM, Size};

/// Room round the cards, which also makes up for the folds of the card that the box is made of.
const SLACK: f64 = 1.5 * MM;
/// A thinner box cannot be folded.
const LEAST_DEPTH: f64 = 6.0 * MM;
const GLUE_FLAP: f64 = 10.0 * MM;
const TUCK_FLAP: f64 = 12.0 * MM;
const THUMB_NOTCH: f64 = 7.0 * MM;
/// How far a flap's edges slant in, so that it clears its neighbours.
const SLANT: f64 = 1.5 * MM;

pub struct TuckBox {
    pub front: Size,
    pub depth: f64,
}

impl TuckBox {
    /// For a pile of upright cards that is `thickness` high.
    pub fn holding(card: Size, thickness: f64) -> Self {
        Self { front: Size::new(card.width + SLACK, card.height + SLACK), depth: (thickness + SLACK).max(LEAST_DEPTH) }
    }

    /// The folds down the net, from the glue flap's to the far edge.
    fn columns(&self) -> [f64; 5] {
        let (start, width) = (GLUE_FLAP.min(self.depth - MM), self.front.width);
        [0.0, width, width + self.depth, 2.0 * width + self.depth, 2.0 * (width + self.depth)].map(|x| start + x)
    }

    /// The folds across it: above the lid, above the body, below the body; and the bottom's far edge.
    fn rows(&self) -> [f64; 4] {
        let (start, height) = (TUCK_FLAP.min(self.front.height / 3.0), self.front.height);
        [0.0, self.depth, self.depth + height, 2.0 * self.depth + height].map(|y| start + y)
    }

    /// Clockwise from the glue flap.
    fn edge(&self) -> Vec<Point> {
        let ([a, b, c, d, e], [lid, top, bottom, end]) = (self.columns(), self.rows());
        let arc = |middle: (f64, f64), radius: f64, from: f64, to: f64| {
            (0..=12).map(move |step| {
                (Point::from(middle) + Vec2::from_angle(from + (to - from) * f64::from(step) / 12.0) * radius).into()
            })
        };
        let flap = |from: f64, to: f64, hinge: f64, reach: f64| {
            let slant = SLANT.copysign(to - from);
            [(from, hinge), (from + slant, hinge + reach), (to - slant, hinge + reach), (to, hinge)]
        };
        let (dust, round) =
            ((self.depth * 0.8).min(self.front.width / 2.0 - MM).min(20.0 * MM), (lid * 0.7).min((d - c) / 3.0));
        let mut edge = vec![(0.0, top + 2.0 * SLANT), (a, top)];
        edge.extend(arc(((a + b) / 2.0, top), THUMB_NOTCH.min(self.front.width / 6.0), PI, 0.0));
        edge.extend(flap(b, c, top, -dust).into_iter().chain([(c, lid)]));
        edge.extend(arc((c + MM / 2.0 + round, round), round, PI, PI + FRAC_PI_2));
        edge.extend(arc((d - MM / 2.0 - round, round), round, -FRAC_PI_2, 0.0).chain([(d, lid)]));
        edge.extend(flap(d, e, top, -dust).into_iter().chain(flap(e, d, bottom, dust)).chain([(d, end), (c, end)]));
        edge.extend(flap(c, b, bottom, dust).into_iter().chain(flap(b, a, bottom, self.depth - MM)));
        edge.extend([(0.0, bottom - 2.0 * SLANT)]);
        edge.dedup();
        edge.into_iter().map(Point::from).collect()
    }

    /// As it is seen from outside.
    pub fn net(&self, panels: &Panels) -> Scene {
        let ([a, b, c, d, e], [lid, top, bottom, end]) = (self.columns(), self.rows());
        let upright = |x: f64, y: f64| Affine::translate((x, y));
        // Both sides read downward, as the spines of books do.
        let turned = |right: f64| Affine::new([0.0, 1.0, -1.0, 0.0, right, top]);
        let placed = [
            (&panels.back, upright(a, top)),
            (&panels.front, upright(c, top)),
            (&panels.top, upright(c, lid)),
            (&panels.top, upright(c, bottom)),
            (&panels.side, turned(c)),
            (&panels.side, turned(e)),
        ];
        // Each runs on over the flaps and past the cut, and then stops its neighbours from running on over it.
        let drawn = [BLEED, 0.0].into_iter().flat_map(|bleed| {
            placed.iter().map(move |(panel, transform)| {
                let paper = Shape::filled(panel.size.rect().inset(bleed).to_path(0.1), Paint::Solid(Color::WHITE));
                let items = [Item::Shape(paper)]
                    .into_iter()
                    .chain(panel.items.iter().filter(|item| bleed == 0.0 || !matches!(item, Item::Glyphs(_))).cloned());
                Item::from(Group { transform: *transform, ..Group::of(vec![panel.clipped(items.collect(), bleed)]) })
            })
        });
        let down = [a, b, c, d].map(|x| [(x, top), (x, bottom)]);
        let folds =
            segments(down.into_iter().chain([[(c, lid), (d, lid)], [(b, top), (e, top)], [(a, bottom), (e, bottom)]]));
        let corners = self.edge();
        let lines = [
            stroked(folds.clone(), Color::WHITE, HAIRLINE, &[3.0, 3.0]),
            stroked(folds, Color([70, 70, 70, 255]), HAIRLINE, &[0.0, 3.0, 3.0, 0.0]),
            stroked(polygon(corners.iter().copied()), Color::WHITE, 3.0 * HAIRLINE, &[]),
            stroked(polygon(corners.iter().copied()), Color::BLACK, 1.5 * HAIRLINE, &[]),
        ];
        let lettering = Lettering::new();
        let glue = |x: f64, y: f64, angle: f64| {
            let transform = Affine::rotate(angle).then_translate(Vec2::new(x, y));
            Some(Item::from(Group { transform, ..Group::of(vec![lettering.write("glue", 5.5, Point::ZERO, 0.5)?]) }))
        };
        let words = [
            glue(((a - BLEED) / 2.0 - 1.5).max(1.5), (top + bottom) / 2.0, FRAC_PI_2),
            glue((a + b) / 2.0, (bottom + BLEED + end) / 2.0, 0.0),
        ];
        // On bare paper, the lines along the cut would be carried on into the bleed.
        let ground = Shape::filled(Size::new(e, end).rect().inset(BLEED).to_path(0.1), Paint::Solid(Color::WHITE));
        let items =
            [Item::Shape(ground)].into_iter().chain(drawn).chain(lines).chain(words.into_iter().flatten()).collect();
        let outline = Outline::Traced(Arc::new(Traced { corners, safe_zone: BezPath::new() }));
        Scene::new(Size::new(e, end), items, Vec::new()).cut_to(outline)
    }
}
