//! The card as a template sees it: its edges, its bleed and its safe zone.

use crate::scene::{Affine, Outline, Point, RUN_ON, Rect};
use crate::template::{Four, LayerBox};
use crate::units::{BLEED, MM, SAFE_MARGIN, Size};

/// A layer this near to the trim was meant to reach it.
const NEAR: f64 = 0.1 * MM;

#[derive(Clone)]
pub struct Page {
    /// In the template's own lengths.
    pub trim: Rect,
    /// From those to the card's.
    pub scale: f64,
    /// Of the rotated groups that are being laid out.
    turn: Affine,
    /// In the card's lengths.
    outline: Outline,
}

impl Page {
    pub fn new(size: Size, drawn_for: Option<Size>, outline: Outline) -> Self {
        let scale = drawn_for.map_or(1.0, |drawn| (size.width / drawn.width).min(size.height / drawn.height));
        let trim = Rect::new(0.0, 0.0, size.width / scale, size.height / scale);
        Self { trim, scale, turn: Affine::IDENTITY, outline }
    }

    pub fn turned(&self, turn: Affine) -> Self {
        Self { turn: self.turn * turn, ..self.clone() }
    }

    /// Where a box lies, measured from what encloses it.
    pub fn locate(&self, frame: Option<LayerBox>, within: Rect) -> Rect {
        match frame {
            None => within,
            Some(LayerBox::Bleed) => self.trim.inflate(BLEED / self.scale, BLEED / self.scale),
            Some(LayerBox::At([x, y, width, height])) => {
                let (across, down) = (within.width(), within.height());
                let corner = (within.x0 + x.of(across), within.y0 + y.of(down));
                Rect::from_origin_size(corner, (width.of(across).max(0.0), height.of(down).max(0.0)))
            }
        }
    }

    /// Moves each side that reaches the card's edge out into the bleed.
    pub fn run_on(&self, rect: Rect) -> Rect {
        if self.turn != Affine::IDENTITY || rect.intersect(self.trim).is_zero_area() {
            return rect;
        }
        let (trim, far) = (self.trim, RUN_ON / self.scale);
        let before = |side: f64| if side <= NEAR { side.min(-far) } else { side };
        let after = |side: f64, edge: f64| if side >= edge - NEAR { side.max(edge + far) } else { side };
        Rect::new(before(rect.x0), before(rect.y0), after(rect.x1, trim.x1), after(rect.y1, trim.y1))
    }

    /// On the card itself, in points.
    pub fn on_card(&self, rect: Rect) -> Rect {
        self.to_card().transform_rect_bbox(rect)
    }

    pub fn to_card(&self) -> Affine {
        self.turn.then_scale(self.scale)
    }

    /// How near `rect` comes to the trim, if it leaves the safe zone.
    pub fn unsafe_margin(&self, rect: Rect) -> Option<f64> {
        let trim = self.trim.scale_from_origin(self.scale);
        let margin = if self.outline.is_rectangle() {
            let rect = self.on_card(rect);
            rect.x0.min(rect.y0).min(trim.x1 - rect.x1).min(trim.y1 - rect.y1)
        } else {
            // A traced outline may cut in between the corners.
            let along = (0..=8).map(|step| rect.x0 + rect.width() * f64::from(step) / 8.0);
            let points = along.flat_map(|x| [rect.y0, rect.y1].map(|y| self.to_card() * Point::new(x, y)));
            self.outline.least_depth(Size::new(trim.x1, trim.y1), points)
        };
        (margin < SAFE_MARGIN - NEAR).then_some(margin)
    }
}

/// Left, top, right and bottom, where percentages are of `whole`.
pub fn insets(Four([top, right, bottom, left]): Four, whole: [f64; 2]) -> [f64; 4] {
    [left.of(whole[0]), top.of(whole[1]), right.of(whole[0]), bottom.of(whole[1])]
}

pub fn padded(frame: Rect, padding: Four) -> Rect {
    let [left, top, right, bottom] = insets(padding, [frame.width(), frame.height()]);
    let (x, y) = (frame.x0 + left, frame.y0 + top);
    Rect::new(x, y, (frame.x1 - right).max(x), (frame.y1 - bottom).max(y))
}
