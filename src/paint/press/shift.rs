//! Which of a card's colours a press cannot match.

use super::Press;
use crate::paint::Bitmap;
use crate::scene::{Color, Item, Paint};

/// A distance in Oklab, where 0.02 can just be seen side by side.
const NOTICED: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Shift {
    pub from: Color,
    pub to: Color,
}

fn is_noticed(from: [u8; 4], to: [u8; 4]) -> bool {
    let lab = |[red, green, blue, _]: [u8; 4]| csscolorparser::Color::from_rgba8(red, green, blue, 255).to_oklaba();
    let ([light, a, b, _], [to_light, to_a, to_b, _]) = (lab(from), lab(to));
    // No ink is as dark as a screen's black, and the eye allows for that. It does not allow for a lost hue.
    let allowance = if light < 0.4 { 0.0 } else { 0.5 };
    ((light - to_light) * allowance).hypot((a - to_a).hypot(b - to_b)) > NOTICED
}

/// The colours of shapes and text that will look different, in the order in which they are drawn.
pub fn shifts(items: &[Item], press: &Press) -> Vec<Shift> {
    let mut paints = Vec::new();
    let mut found = Vec::new();
    for item in items {
        match item {
            Item::Shape(shape) => paints.extend(shape.fill.iter().chain(shape.stroke.iter().map(|line| &line.paint))),
            Item::Glyphs(run) => paints.push(&run.paint),
            Item::Group(group) => found.extend(shifts(&group.items, press)),
            Item::Image(_) => {}
        }
    }
    let colors = paints.into_iter().flat_map(|paint| match paint {
        Paint::Solid(color) => vec![*color],
        Paint::Gradient(gradient) => gradient.stops.iter().map(|(_, color)| *color).collect(),
    });
    for from in colors.filter(|color| color.0[3] >= 128) {
        let to = press.on_screen(&Bitmap::filled(1, 1, press.inks_of(from.0))).pixels()[0];
        found.extend(is_noticed(from.0, to).then_some(Shift { from, to: Color(to) }));
    }
    found
}

/// The card as it will print, and a pale copy on which only what shifts keeps its colour.
pub fn proof_panels(screen: &Bitmap, inks: &Bitmap, press: &Press) -> [Bitmap; 2] {
    let (printed, mut shifted) = (press.on_screen(inks), screen.clone());
    // Text in black alone is meant to differ, so the comparison is with a plain separation.
    let plain = press.on_screen(&press.separate(screen));
    let mut last = None;
    for (pixel, &to) in shifted.pixels_mut().iter_mut().zip(plain.pixels()) {
        // Most pixels are the colour of the one before.
        let (_, noticed) =
            *last.insert(last.filter(|(from, _)| from == pixel).unwrap_or_else(|| (*pixel, is_noticed(*pixel, to))));
        if !noticed {
            let pale = 204 + pixel[1] / 5;
            *pixel = [pale, pale, pale, 255];
        }
    }
    [printed, shifted]
}
