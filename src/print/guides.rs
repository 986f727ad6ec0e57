//! What is printed besides the cards: marks to cut and fold by, the footer, and the lines of a proof.

use super::grid::Mirror;
use super::label::{HAIRLINE, Lettering, hairlines, segments, stroked};
use crate::scene::kurbo::Shape as _;
use crate::scene::{Affine, BezPath, Color, Group, Item, Point, Rect, Scene};
use crate::units::{MM, Size};

/// A crop mark runs between these distances from the cards.
pub const MARK: [f64; 2] = [0.5 * MM, 4.5 * MM];
/// It shows on light cards and on dark ones.
const GREY: Color = Color([140, 140, 140, 255]);

/// Marks outside `area`, in line with each cut down the page and each across it.
pub fn crop_marks([down, across]: [Vec<f64>; 2], area: Rect) -> Item {
    let [near, far] = MARK;
    let down = down
        .into_iter()
        .flat_map(|x| [[(x, area.y0 - near), (x, area.y0 - far)], [(x, area.y1 + near), (x, area.y1 + far)]]);
    let across = across
        .into_iter()
        .flat_map(|y| [[(area.x0 - near, y), (area.x0 - far, y)], [(area.x1 + near, y), (area.x1 + far, y)]]);
    hairlines(down.chain(across))
}

pub fn cut_line(side: &Scene) -> Item {
    stroked(side.outline.path(side.size), GREY, HAIRLINE, &[])
}

pub fn fold_line(mirror: Mirror, area: Rect) -> Item {
    let (middle, area) = (area.center(), area.inflate(MARK[1], MARK[1]));
    let ends = match mirror {
        Mirror::LeftToRight => [(middle.x, area.y0), (middle.x, area.y1)],
        Mirror::TopToBottom => [(area.x0, middle.y), (area.x1, middle.y)],
    };
    stroked(segments([ends]), Color::BLACK, HAIRLINE, &[4.0, 3.0])
}

/// A rectangular side, with lines at its edge and round `safe`.
pub fn proofed(side: &Scene, safe: Rect) -> Scene {
    let lines = trim_and_safe_zone(side.size.rect().to_path(0.1), safe.to_path(0.1));
    Scene::new(side.size, [side.items.clone(), lines].concat(), Vec::new())
}

pub fn proof_lines_of(side: &Scene) -> Vec<Item> {
    trim_and_safe_zone(side.outline.path(side.size), side.outline.safe_zone(side.size))
}

/// In red and in dashed blue, each on white so that it shows on any card.
fn trim_and_safe_zone(trim: BezPath, safe: BezPath) -> Vec<Item> {
    let line = |path: BezPath, color, dash: &[f64]| {
        [stroked(path.clone(), Color::WHITE, 0.9, dash), stroked(path, Color(color), 0.5, dash)]
    };
    [line(trim, [230, 0, 0, 255], &[]), line(safe, [0, 110, 255, 255], &[3.0, 2.0])].concat()
}

/// Just above `area` or, where there is too little room, beside it. The footer has the other two sides.
pub fn heading(lettering: &Lettering, text: &str, page: Size, area: Rect) -> Option<Item> {
    const RISE: f64 = 1.2 * MM;
    const INDENT: f64 = 2.0 * MM;
    const LEAST_ROOM: f64 = 3.0 * MM;
    let transform = match area.y0 >= (page.width - area.x1).min(7.0 * MM) {
        true => Affine::translate((area.x0 + INDENT, (area.y0 - RISE).max(LEAST_ROOM))),
        false => Affine::new([0.0, 1.0, -1.0, 0.0, (area.x1 + RISE).min(page.width - LEAST_ROOM), area.y0 + INDENT]),
    };
    Some(Item::from(Group { transform, ..Group::of(vec![lettering.write(text, 9.0, Point::ZERO, 0.0)?]) }))
}

/// A line of small print beneath the cards or, where there is more room, beside them.
#[derive(Clone, Copy)]
pub struct Footer {
    /// From its baseline to the page.
    transform: Affine,
    length: f64,
}

impl Footer {
    const HEIGHT: f64 = 2.4 * MM;
    const INDENT: f64 = 12.0 * MM;
    const RULER_MM: u32 = 50;
    const TEXT_SIZE: f64 = 6.0;

    /// `None` if there is no room round `area`.
    pub fn new(page: Size, area: Rect) -> Option<Self> {
        let (below, beside) = (page.height - area.y1, area.x0);
        let is_below = below >= beside.min(12.0 * MM);
        let room = if is_below { below } else { beside };
        let from_edge = (room - MARK[1] - Self::HEIGHT - 1.0 * MM).clamp(1.5 * MM, 8.0 * MM);
        (from_edge + Self::HEIGHT <= room).then(|| match is_below {
            true => Self { transform: Affine::translate((0.0, page.height - from_edge)), length: page.width },
            false => Self { transform: Affine::new([0.0, 1.0, -1.0, 0.0, from_edge, 0.0]), length: page.height },
        })
    }

    pub fn ruler(&self, lettering: &Lettering) -> Item {
        let along = |millimetres: u32| Self::INDENT + f64::from(millimetres) * MM;
        let tick = |millimetres: u32| {
            let share = match millimetres % 10 {
                0 => 1.0,
                5 => 0.6,
                _ => 0.35,
            };
            [(along(millimetres), 0.0), (along(millimetres), -Self::HEIGHT * share)]
        };
        let ruler = hairlines((0..=Self::RULER_MM).map(tick).chain([[(along(0), 0.0), (along(Self::RULER_MM), 0.0)]]));
        let advice = format!("Print at 100% (actual size): this ruler is {} mm.", Self::RULER_MM);
        let advice = lettering.write(&advice, Self::TEXT_SIZE, Point::new(along(Self::RULER_MM + 2), 0.0), 0.0);
        self.placed([ruler].into_iter().chain(advice).collect())
    }

    /// At the far end, if there is room after the ruler and its words.
    pub fn caption(&self, lettering: &Lettering, text: &str) -> Option<Item> {
        const RULER_END: f64 = 118.0 * MM;
        let caption = lettering.write(text, Self::TEXT_SIZE, Point::new(self.length - Self::INDENT, 0.0), 1.0)?;
        matches!(&caption, Item::Glyphs(run) if run.origin.x > RULER_END).then(|| self.placed(vec![caption]))
    }

    fn placed(&self, items: Vec<Item>) -> Item {
        Item::from(Group { transform: self.transform, ..Group::of(items) })
    }
}
