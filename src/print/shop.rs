//! Pictures for a print shop: with its bleed, at its size in pixels, and under the names that its uploader reads.

use std::collections::BTreeMap;

use super::guides::proofed;
use super::settings::choice;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::game::Game;
use crate::layout::Sides;
use crate::paint::{Bitmap, Painter, View};
use crate::scene::{Rect, Scene};
use crate::units::{CARD_SIZES, MM, PX, Size};

#[derive(Debug)]
pub struct Shop {
    /// On the command line, and of its folder.
    pub key: &'static str,
    name: &'static str,
    /// The card sizes that it makes, and the pixels of an upright upload.
    products: &'static [(&'static str, u32, u32)],
    /// From the edge of an upload to its safe zone, in pixels.
    unsafe_margin: f64,
    /// Whether it reads the quantity from a file's name. Otherwise each copy is a file.
    reads_names: bool,
    /// It takes a PDF for a press, and no pictures.
    pub has_press: bool,
}

const GAME_CRAFTER: Shop = Shop {
    key: "gamecrafter",
    name: "The Game Crafter",
    products: &[
        ("poker", 825, 1125),
        ("trading", 825, 1125),
        ("bridge", 750, 1125),
        ("tarot", 900, 1500),
        ("mini", 600, 825),
    ],
    unsafe_margin: 75.0,
    reads_names: true,
    has_press: false,
};
const MPC: Shop = Shop {
    key: "mpc",
    name: "MakePlayingCards",
    products: &[("poker", 822, 1122), ("trading", 816, 1110)],
    unsafe_margin: 72.0,
    reads_names: false,
    has_press: false,
};
const DRIVE_THRU_CARDS: Shop =
    Shop { key: "drivethrucards", name: "DriveThruCards", products: &[], has_press: true, ..MPC };

/// One picture, and the paths in the shop's folder that get it.
pub struct Upload<'a> {
    pub paths: Vec<String>,
    scene: &'a Scene,
    is_back: bool,
    pixels: (u32, u32),
}

impl Shop {
    pub fn named(key: &str) -> std::result::Result<&'static Self, Diagnostic> {
        choice(key, &[&GAME_CRAFTER, &MPC, &DRIVE_THRU_CARDS].map(|shop| (shop.key, shop)))
            .map_err(|fault| Diagnostic { message: format!("there is no shop \"{key}\""), ..fault })
    }

    fn product(&self, size: Size) -> std::result::Result<(&'static str, u32, u32), Diagnostic> {
        let size_of = |name: &str| CARD_SIZES.iter().find(|(known, _)| *known == name).map(|(_, size)| *size);
        let upright = size.portrait();
        let is_near =
            |made: Size| (made.width - upright.width).abs().max((made.height - upright.height).abs()) < 0.15 * MM;
        self.products.iter().copied().find(|(name, ..)| size_of(name).is_some_and(is_near)).ok_or_else(|| {
            let made = self.products.iter().filter_map(|(name, ..)| Some(format!("{name} ({})", size_of(name)?)));
            let made = made.collect::<Vec<_>>().join(", ");
            Diagnostic::error(format!("there is no upload for cards of {size} at {}", self.name))
                .hint(format!("set size in game.toml to one of {made}; or leave out --shop, for a PDF"))
        })
    }

    /// `copies` has an index into the game's cards for each physical card. Several sizes get a folder each.
    pub fn uploads<'a>(&self, game: &Game, sides: &'a [Sides], copies: &[usize]) -> Result<Vec<Upload<'a>>> {
        let (mut orders, mut faults) = (BTreeMap::<_, Vec<usize>>::new(), Diagnostics::default());
        for &card in copies {
            match self.product(sides[card].face.size) {
                Ok(product) => orders.entry(product).or_default().push(card),
                Err(fault) if !faults.0.contains(&fault) => faults.push(fault),
                Err(_) => {}
            }
        }
        faults.check()?;
        let mut uploads = BTreeMap::new();
        for (&(product, width, height), copies) in &orders {
            let folder = if orders.len() > 1 { format!("{product}/") } else { String::new() };
            let files =
                if self.reads_names { counted_names(game, copies) } else { numbered_names(game, sides, copies) };
            for (card, is_back, name) in files {
                let scene = if is_back { &sides[card].back } else { &sides[card].face };
                let new = || Upload { paths: Vec::new(), scene, is_back, pixels: (width, height) };
                uploads.entry((scene.hash, is_back)).or_insert_with(new).paths.push(format!("{folder}{name}.png"));
            }
        }
        Ok(uploads.into_values().collect())
    }

    /// The card lies in the middle at 300 dpi. A landscape one is stood upright, with its back still behind its face.
    pub fn paint(&self, upload: &Upload, is_proof: bool, painter: &Painter) -> std::result::Result<Bitmap, Diagnostic> {
        let Upload { scene, pixels: (short, long), .. } = *upload;
        let (width, height) = if scene.size.is_landscape() { (long, short) } else { (short, long) };
        let trim = scene.size.rect();
        let area = Rect::from_center_size(trim.center(), (f64::from(width) * PX, f64::from(height) * PX));
        let proof = is_proof.then(|| proofed(scene, area.inset(-self.unsafe_margin * PX)));
        let bitmap = painter.paint(proof.as_ref().unwrap_or(scene), View { area, width, height })?;
        if !scene.size.is_landscape() {
            return Ok(bitmap);
        }
        let mut turned = bitmap.turned_clockwise();
        // Turned over about its own upright axis, as in the PDF and on the table, the back's top is on the other side.
        if upload.is_back {
            turned.pixels_mut().reverse();
        }
        Ok(turned)
    }
}

/// A card, whether this is its back, and the file's name.
type Named = (usize, bool, String);

fn counted_names(game: &Game, copies: &[usize]) -> Vec<Named> {
    let mut counts = BTreeMap::<usize, usize>::new();
    copies.iter().for_each(|&card| *counts.entry(card).or_default() += 1);
    let names = |(card, count): (usize, usize)| {
        let id = &game.cards[card].id;
        [(card, false, format!("{id}[face,{count}]")), (card, true, format!("{id}[back]"))]
    };
    counts.into_iter().flat_map(names).collect()
}

/// Numbered so that fronts and backs sort alike. A back that all share is one file.
fn numbered_names(game: &Game, sides: &[Sides], copies: &[usize]) -> Vec<Named> {
    let digits = copies.len().to_string().len().max(3);
    let each = |folder: &'static str, is_back: bool| {
        (1..)
            .zip(copies)
            .map(move |(number, &card)| (card, is_back, format!("{folder}/{number:0digits$}-{}", game.cards[card].id)))
    };
    let shared =
        copies.first().filter(|&&first| copies.iter().all(|&card| sides[card].back.hash == sides[first].back.hash));
    match shared {
        Some(&card) => each("fronts", false).chain([(card, true, "back".to_owned())]).collect(),
        None => each("fronts", false).chain(each("backs", true)).collect(),
    }
}
