//! What is printed besides the cards: marks to cut and fold by, the footer, and the lines of a proof.

use super::grid::{Grid, Mirror};
use super::label::{HAIRLINE, Lettering, hairlines, segments, stroked};
use crate::scene::kurbo::Shape as _;
use crate::scene::{Affine, Color, Group, Item, Point, Rect};
use crate::units::{MM, Size};

/// A crop mark runs between these distances from the cards.
const MARK: [f64; 2] = [0.5 * MM, 4.5 * MM];
/// It shows on light cards and on dark ones.
const GREY: Color = Color([140, 140, 140, 255]);

/// Marks outside `area`, in line with each cut.
pub fn crop_marks(grid: &Grid, area: Rect) -> Item {
    let ([down, across], [near, far]) = (grid.cuts(), MARK);
    let down = down
        .into_iter()
        .flat_map(|x| [[(x, area.y0 - near), (x, area.y0 - far)], [(x, area.y1 + near), (x, area.y1 + far)]]);
    let across = across
        .into_iter()
        .flat_map(|y| [[(area.x0 - near, y), (area.x0 - far, y)], [(area.x1 + near, y), (area.x1 + far, y)]]);
    hairlines(down.chain(across))
}

pub fn cut_line(trim: Rect) -> Item {
    stroked(trim.to_path(0.1), GREY, HAIRLINE, &[])
}

pub fn fold_line(grid: &Grid, area: Rect) -> Item {
    let (middle, area) = (area.center(), area.inflate(MARK[1], MARK[1]));
    let ends = match grid.mirror {
        Mirror::LeftToRight => [(middle.x, area.y0), (middle.x, area.y1)],
        Mirror::TopToBottom => [(area.x0, middle.y), (area.x1, middle.y)],
    };
    stroked(segments([ends]), Color::BLACK, HAIRLINE, &[4.0, 3.0])
}

/// The trim in red and the safe zone in dashed blue, each on white so that it shows on any card.
pub fn proof_lines(trim: Rect, safe: Rect) -> Vec<Item> {
    let line = |rect: Rect, color, dash: &[f64]| {
        [stroked(rect.to_path(0.1), Color([255; 4]), 0.9, dash), stroked(rect.to_path(0.1), Color(color), 0.5, dash)]
    };
    [line(trim, [230, 0, 0, 255], &[]), line(safe, [0, 110, 255, 255], &[3.0, 2.0])].concat()
}

/// A ruler and a line of text, beneath `area` or, where there is more room, beside it. Nothing if there is no room.
pub fn footer(page: Size, area: Rect, lettering: &Lettering, caption: &str) -> Option<Item> {
    const RULER_MM: u32 = 50;
    const HEIGHT: f64 = 2.4 * MM;
    let (below, beside) = (page.height - area.y1, area.x0);
    let is_below = below >= beside.min(12.0 * MM);
    let (room, length) = if is_below { (below, page.width) } else { (beside, page.height) };
    let from_edge = (room - MARK[1] - HEIGHT - 1.0 * MM).clamp(1.5 * MM, 8.0 * MM);
    if from_edge + HEIGHT > room {
        return None;
    }
    let (start, end) = (12.0 * MM, 12.0 * MM + f64::from(RULER_MM) * MM);
    let tick = |index: u32| {
        let (x, share) = (
            start + f64::from(index) * MM,
            if index.is_multiple_of(10) {
                1.0
            } else if index.is_multiple_of(5) {
                0.6
            } else {
                0.35
            },
        );
        [(x, 0.0), (x, -HEIGHT * share)]
    };
    let ruler = hairlines((0..=RULER_MM).map(tick).chain([[(start, 0.0), (end, 0.0)]]));
    let advice = format!("Print at 100% (actual size): this ruler is {RULER_MM} mm.");
    let advice = lettering.write(&advice, 6.0, Point::new(end + 2.0 * MM, 0.0), 0.0)?;
    let caption = lettering.write(caption, 6.0, Point::new(length - start, 0.0), 1.0);
    let caption = caption.filter(|caption| caption.bounds().x0 > advice.bounds().x1 + 2.0 * MM);
    let transform = match is_below {
        true => Affine::translate((0.0, page.height - from_edge)),
        false => Affine::new([0.0, 1.0, -1.0, 0.0, from_edge, 0.0]),
    };
    Some(Item::Group(Group { transform, ..Group::of([ruler, advice].into_iter().chain(caption).collect()) }))
}
