//! A test sheet that shows how far a printer shifts the back of a page.

use super::grid::Grid;
use super::label::{Lettering, hairlines, segments, stroked};
use super::settings::{Layout, Settings};
use crate::diagnostic::Result;
use crate::paint::pdf::{Document, Drawing, Page};
use crate::scene::{Affine, Color, Item, Point};
use crate::units::{MM, Size};

/// The scales run this many millimetres each way.
const REACH: i32 = 8;
/// The lengths of their ticks in millimetres, which come round every four halves.
const TICKS: [f64; 4] = [4.0, 1.5, 2.8, 1.5];

/// The page is turned as it would be for cards of this size, since a printer's shift turns with it.
pub fn calibration_sheet(card: Size, settings: &Settings) -> Result<Document<'static>> {
    let page = Grid::new(card, &Settings { layout: Layout::Duplex, ..*settings })?.page;
    let (lettering, middle) = (Lettering::new(), page.rect().center());
    let paragraph = |lines: &[&str]| -> Vec<Item> {
        let line = |(index, line): (usize, &&str)| {
            lettering.write(line, 9.0, Point::new(0.0, 40.0 * MM + 14.0 * index as f64), 0.5)
        };
        lines.iter().enumerate().filter_map(line).collect()
    };
    let arm = 22.0 * MM;
    let cross = stroked(segments([[(-arm, 0.0), (arm, 0.0)], [(0.0, -arm), (0.0, arm)]]), Color::BLACK, 0.6, &[]);
    let mut front =
        paragraph(&["Print this on both sides at 100%, just as you will print the cards.", "Then turn it over."]);
    front.push(cross);
    let [x, y] = [settings.offset.x, settings.offset.y].map(|points| points / MM);
    let mut back = paragraph(&[
        "Hold this side towards you, against a light.",
        "Read where the cross on the other side cuts each scale, in mm.",
        &format!("Add the readings to offset-x (now {x:.1}mm) and offset-y (now {y:.1}mm),"),
        "in [print] of game.toml or as --offset-x and --offset-y.",
    ]);
    back.extend(scales(&lettering));
    let window = page.rect() - middle.to_vec2();
    let side =
        |drawing, shift| Page { size: page, placed: vec![(drawing, Affine::translate(middle.to_vec2() + shift))] };
    Ok(Document {
        title: "Calibration".to_owned(),
        flip: Some(settings.flip),
        drawings: [front, back].map(|items| Drawing { items: items.into(), window }).into(),
        pages: vec![side(0, Default::default()), side(1, settings.offset)],
    })
}

/// The scale of x lies above the middle, and that of y to its left.
fn scales(lettering: &Lettering) -> Vec<Item> {
    let (base, mut items) = (-12.0 * MM, Vec::new());
    for halves in -2 * REACH..=2 * REACH {
        let along = f64::from(halves) * MM / 2.0;
        let tip = base - MM * TICKS[halves.rem_euclid(4) as usize];
        items.push(hairlines([[(along, base), (along, tip)], [(base, along), (tip, along)]]));
        if halves % 4 == 0 {
            let reading = (halves / 2).to_string().replace('-', "−");
            let stagger = if halves % 8 == 0 { 0.0 } else { 5.5 };
            items.extend(lettering.write(&reading, 5.0, Point::new(along, tip - 2.0 - stagger), 0.5));
            items.extend(lettering.write(&reading, 5.0, Point::new(tip - 2.0, along + 1.8), 1.0));
        }
    }
    items.extend(lettering.write("x", 9.0, Point::new(0.0, -25.0 * MM), 0.5));
    items.extend(lettering.write("y", 9.0, Point::new(-25.0 * MM, 2.5), 0.5));
    items
}
