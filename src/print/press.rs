//! Cards for a shop that prints from a PDF in four inks: a page for each side, the back before the face.

use std::borrow::Cow;
use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;

use super::guides::proofed;
use super::label::Lettering;
use crate::diagnostic::{Diagnostic, Place, counted};
use crate::files::{Location, MB};
use crate::game::Game;
use crate::layout::Sides;
use crate::paint::pdf::Drawing;
use crate::paint::pdf::press::Job;
use crate::paint::press::{Plates, Press, Shift, plates, proof_panels, shifts};
use crate::paint::{Bitmap, Painter, View};
use crate::scene::{Affine, Color, Point, Scene};
use crate::units::{BLEED, PX, Size};

/// In percent. DriveThruCards' figure for its books.
const USUAL_INK_LIMIT: u32 = 240;

/// What the command line says. It wins over `[print]`.
#[derive(Debug, Default, PartialEq)]
pub struct PressFlags {
    pub profile: Option<String>,
    pub ink_limit: Option<String>,
}

/// The press, and a warning if its profile is one that strict shops refuse.
pub fn open_press(game: &Game, flags: &PressFlags) -> Result<(Press, Option<Diagnostic>), Diagnostic> {
    let limit = match (&flags.ink_limit, &game.print.ink_limit) {
        (Some(typed), _) => ink_limit(typed)?,
        (None, Some(written)) => written.parse_with(|text| ink_limit(&text.0))?,
        (None, None) => USUAL_INK_LIMIT,
    };
    let written = game.print.profile.as_ref().map(|path| game.folder.join(path.0.trim()));
    let Some(file) = flags.profile.as_ref().map(Location::disk).or(written) else {
        return Ok((Press::new(Cow::Borrowed(include_bytes!("swop.icc")), limit)?, None));
    };
    let press = Press::new(file.read(50 * MB)?, limit).map_err(|fault| fault.at(Place::file(&file)))?;
    let too_new = Diagnostic::warning("this profile is of ICC version 4, and PDF/X-1a allows only version 2");
    let warning = press.is_too_new.then(|| too_new.at(Place::file(&file)).hint("ask the shop for a version 2 profile"));
    Ok((press, warning))
}

fn ink_limit(typed: &str) -> Result<u32, Diagnostic> {
    let percent = typed.trim().trim_end_matches('%').trim().parse().ok().filter(|limit| (150..=400).contains(limit));
    percent.ok_or_else(|| {
        Diagnostic::error(format!("\"{typed}\" is not an ink limit")).hint("give a whole percentage from 150 to 400")
    })
}

/// The cards of one size.
pub struct Order<'a> {
    pub job: Job<'a>,
    /// For each of the job's sides: its Scene, and what a proof calls it.
    sides: Vec<(&'a Scene, String)>,
}

/// `copies` has an index into the game's cards for each physical card. Landscape cards are stood upright.
pub fn orders<'a>(game: &Game, sides: &'a [Sides], copies: &[usize]) -> Vec<Order<'a>> {
    let (mut orders, mut known) = (Vec::<Order>::new(), HashMap::new());
    for &card in copies {
        let upright = sides[card].face.size.portrait();
        let size = Size::new(upright.width + 2.0 * BLEED, upright.height + 2.0 * BLEED);
        let index = orders.iter().position(|order| order.job.size == size).unwrap_or_else(|| {
            let job = Job { title: game.name.clone(), sides: Vec::new(), size, pages: Vec::new() };
            orders.push(Order { job, sides: Vec::new() });
            orders.len() - 1
        });
        let order = &mut orders[index];
        for (scene, is_back) in [(&*sides[card].back, true), (&*sides[card].face, false)] {
            let window = scene.size.rect().inflate(BLEED, BLEED);
            let side = *known.entry(scene.hash).or_insert_with(|| {
                let name = &game.cards[card].id;
                order.sides.push((scene, if is_back { format!("The back of {name}") } else { name.clone() }));
                order.job.sides.push(Drawing { items: Cow::Borrowed(&scene.items), window });
                order.sides.len() - 1
            });
            // The back turns the other way, so that it is upright when the card is turned over.
            let turn = match (scene.size.is_landscape(), is_back) {
                (false, _) => 0.0,
                (true, true) => -FRAC_PI_2,
                (true, false) => FRAC_PI_2,
            };
            let about_middle = Affine::translate(-window.center().to_vec2()).then_rotate(turn);
            order.job.pages.push((side, about_middle.then_translate((size.width / 2.0, size.height / 2.0).into())));
        }
    }
    orders
}

impl Order<'_> {
    fn view(&self, side: usize) -> View {
        let area = self.job.sides[side].window;
        // Rounded up, so that no picture is a hair under 300 dpi.
        let [width, height] = [area.width(), area.height()].map(|length| (length / PX - 1e-6).ceil() as u32);
        View { area, width, height }
    }

    pub fn plates(&self, side: usize, press: &Press, painter: &Painter) -> Result<Plates, Diagnostic> {
        plates(self.sides[side].0, self.view(side), press, painter, true)
    }

    /// A side as on the screen, as it will print, and with only what shifts, each under its caption.
    pub fn proof(
        &self,
        side: usize,
        press: &Press,
        painter: &Painter,
        lettering: &Lettering,
    ) -> Result<Bitmap, Diagnostic> {
        const MARGIN: u32 = 60;
        let ((scene, name), view) = (&self.sides[side], self.view(side));
        let inks = plates(scene, view, press, painter, false)?.picture;
        let [printed, shifted] = proof_panels(&painter.paint(scene, view)?, &inks, press);
        let panels = [painter.paint(&proofed(scene, scene.size.rect().inset(-BLEED)), view)?, printed, shifted];
        let left = |panel: u32| MARGIN + panel * (view.width + MARGIN);
        let (width, height) = (left(3), view.height + 3 * MARGIN);
        let captions =
            [if lettering.can_write(name) { name } else { "On the screen" }, "As printed", "Colours that shift"];
        let caption = |(panel, text)| lettering.write(text, 8.0, Point::new(f64::from(left(panel)) * PX, 22.0), 0.0);
        let size = Size::new(f64::from(width) * PX, f64::from(height) * PX);
        let captions = Scene::new(size, (0..).zip(captions).filter_map(caption).collect(), Vec::new());
        let mut page = painter.paint(&captions, View::trim(size, (width, height)))?;
        for (panel, bitmap) in (0..).zip(&panels) {
            for y in 0..view.height {
                let row = &mut page.row_mut(2 * MARGIN + y)[left(panel) as usize..];
                row[..view.width as usize].copy_from_slice(bitmap.row(y));
            }
        }
        Ok(page)
    }
}

/// A note for each of the commonest colours of shapes and text that will look different.
pub fn shift_notes(orders: &[Order], press: &Press) -> Vec<Diagnostic> {
    const MOST_NAMED: usize = 12;
    let hex = |Color([red, green, blue, _])| format!("#{red:02x}{green:02x}{blue:02x}");
    let mut found = HashMap::<String, Vec<&str>>::new();
    for (scene, name) in orders.iter().flat_map(|order| &order.sides) {
        for Shift { from, to } in shifts(&scene.items, press) {
            let names = found.entry(format!("{} will print as about {}", hex(from), hex(to))).or_default();
            names.extend((names.last() != Some(&name.as_str())).then_some(name.as_str()));
        }
    }
    let mut found = Vec::from_iter(found);
    found.sort_by(|one, other| (other.1.len(), &one.0).cmp(&(one.1.len(), &other.0)));
    let note = |(shift, names): &(String, Vec<&str>)| {
        Diagnostic::note(format!("{shift}, on {} (first: {})", counted(names.len(), "side"), names[0]))
    };
    found.iter().take(MOST_NAMED).map(note).collect()
}
