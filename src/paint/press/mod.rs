//! A Scene for a press, which takes four inks and no transparency: one flat picture, and the text that lies clear on it.

mod inks;
mod shift;

pub use inks::{Cmyk, Press};
pub use shift::{Shift, proof_panels, shifts};

use super::{Bitmap, Painter, View};
use crate::diagnostic::Diagnostic;
use crate::scene::{Affine, Color, GlyphRun, Group, Item, Paint, Scene};

/// Larger black text is better with colour under it, which makes it deeper.
const LARGEST_SMALL_TEXT: f64 = 24.0;

pub struct Plates {
    /// Its four channels are inks.
    pub picture: Bitmap,
    /// Drawn over the picture as letters, which are sharp at any resolution.
    pub texts: Vec<Text>,
}

pub struct Text {
    pub run: GlyphRun,
    pub to_card: Affine,
    pub inks: Cmyk,
}

/// A run of one opaque colour.
struct Plain<'a> {
    run: &'a GlyphRun,
    color: Color,
    to_card: Affine,
    /// Then it must stay in the picture, for its shadow's sake.
    casts_shadow: bool,
}

impl Plain<'_> {
    /// Small grey or black letters in four inks blur when the plates are a hair apart, so they get black alone.
    fn black_alone(&self) -> Option<u8> {
        let [red, green, blue, _] = self.color.0;
        let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
        let is_small = self.run.size * self.to_card.determinant().abs().sqrt() <= LARGEST_SMALL_TEXT;
        match (most, most - least) {
            _ if !is_small => None,
            (..=64, ..=24) => Some(255),
            (_, ..=6) => Some(255 - most),
            _ => None,
        }
    }
}

/// With `lifts_text` false, all is in the picture.
pub fn plates(
    scene: &Scene,
    view: View,
    press: &Press,
    painter: &Painter,
    lifts_text: bool,
) -> Result<Plates, Diagnostic> {
    let mut runs = Vec::new();
    gather(&scene.items, Affine::IDENTITY, false, &mut runs);
    let painted = |colors: &[Color]| {
        let mut items = scene.items.clone();
        recolor(&mut items, &mut colors.iter());
        painter.paint(&Scene::new(scene.size, items, Vec::new()), view)
    };
    let mut lifted = vec![false; runs.len()];
    if lifts_text && !runs.is_empty() {
        // White letters less black ones is how much of them shows, whatever fades, clips or covers them.
        let [white, black] = [Color::WHITE, Color::BLACK].map(|color| painted(&vec![color; runs.len()]));
        lifted = lie_clear(&runs, (&white?, &black?), view, painter)?;
    }
    let is_black = |(plain, lifted): (&Plain, &bool)| !lifted && plain.black_alone() == Some(255);
    let with_black_as = |black: Color| {
        let color = |run @ (plain, &lifted): (&Plain, &bool)| match is_black(run) {
            true => black,
            false if lifted => Color::NONE,
            false => plain.color,
        };
        painted(&runs.iter().zip(&lifted).map(color).collect::<Vec<_>>())
    };
    let white = with_black_as(Color::WHITE)?;
    let mut picture = press.separate(&white);
    if runs.iter().zip(&lifted).any(is_black) {
        let black = with_black_as(Color::BLACK)?;
        for (ink, (white, black)) in picture.pixels_mut().iter_mut().zip(white.pixels().iter().zip(black.pixels())) {
            ink[3] = ink[3].saturating_add(white[1].saturating_sub(black[1]));
            *ink = press.limited(*ink);
        }
    }
    let text = |plain: &Plain| {
        let inks = plain.black_alone().map_or_else(|| press.inks_of(plain.color.0), |black| [0, 0, 0, black]);
        Text { run: plain.run.clone(), to_card: plain.to_card, inks }
    };
    let texts = runs.iter().zip(lifted).filter(|(_, lifted)| *lifted).map(|(plain, _)| text(plain)).collect();
    Ok(Plates { picture, texts })
}

/// For each run, whether it shows on the card just as it does alone.
fn lie_clear(
    runs: &[Plain],
    (white, black): (&Bitmap, &Bitmap),
    view: View,
    painter: &Painter,
) -> Result<Vec<bool>, Diagnostic> {
    const ROUNDING: u8 = 6;
    let placed = |plain: &Plain| {
        Item::from(Group { transform: plain.to_card, ..Group::of(vec![Item::Glyphs(plain.run.clone())]) })
    };
    let items: Vec<Item> = runs.iter().map(placed).collect();
    let alone = painter.paint_clear(&items, view)?;
    let is_clear = |(plain, item): (&Plain, &Item)| {
        let area = view.to_pixels().transform_rect_bbox(item.bounds()).inflate(1.0, 1.0);
        let columns = area.x0 as usize..(area.x1 as usize).min(view.width as usize);
        let shows_whole = |y: u32, x: usize| {
            white.row(y)[x][1].saturating_sub(black.row(y)[x][1]).abs_diff(alone.row(y)[x][3]) <= ROUNDING
        };
        let mut rows = area.y0 as u32..(area.y1 as u32).min(view.height);
        !plain.casts_shadow && rows.all(|y| columns.clone().all(|x| shows_whole(y, x)))
    };
    Ok(runs.iter().zip(&items).map(is_clear).collect())
}

fn plain_color(run: &GlyphRun) -> Option<Color> {
    match run.paint {
        Paint::Solid(color) if run.outline.is_none() && run.paint.is_opaque() && run.size > 0.0 => Some(color),
        _ => None,
    }
}

fn gather<'a>(items: &'a [Item], to_card: Affine, casts_shadow: bool, runs: &mut Vec<Plain<'a>>) {
    for item in items {
        match item {
            Item::Glyphs(run) => runs.extend(plain_color(run).map(|color| Plain { run, color, to_card, casts_shadow })),
            Item::Group(group) => {
                gather(&group.items, to_card * group.transform, casts_shadow || group.shadow.is_some(), runs);
            }
            Item::Shape(_) | Item::Image(_) => {}
        }
    }
}

/// Gives the next colour to each run that [`gather`] finds.
fn recolor(items: &mut [Item], colors: &mut std::slice::Iter<Color>) {
    for item in items {
        match item {
            Item::Glyphs(run) if plain_color(run).is_some() => {
                run.paint = Paint::Solid(colors.next().copied().unwrap_or(Color::NONE));
            }
            Item::Group(group) => recolor(&mut group.items, colors),
            _ => {}
        }
    }
}
