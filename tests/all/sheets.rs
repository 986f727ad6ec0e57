//! Cuts cards out of their sheets as Tabletop Simulator does.

use std::collections::BTreeMap;

use image::RgbImage;
use image::imageops::{crop_imm, rotate270, thumbnail};
use serde_json::Value;

use crate::support::{COLOUR_LAYER, Sandbox, coloured_cards, project};

/// A card as the saved object has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub entry: Value,
    pub slot: u32,
    sideways: bool,
}

/// By their ids.
pub fn placed_cards(sandbox: &Sandbox, game: &str) -> BTreeMap<String, Placed> {
    let object = sandbox.json(&format!("output/{game}/tts/{game}.json"));
    let piles = object["ObjectStates"].as_array().unwrap().iter();
    let cards =
        piles.flat_map(|pile| pile["ContainedObjects"].as_array().map_or(std::slice::from_ref(pile), Vec::as_slice));
    let placed = cards.map(|card| {
        let (id, number) =
            (card["Memo"].as_str().unwrap().split(['/', '?']).nth(1).unwrap(), card["CardID"].as_u64().unwrap());
        let entry = card["CustomDeck"][(number / 100).to_string()].clone();
        (id.to_owned(), Placed { entry, slot: (number % 100) as u32, sideways: card["SidewaysCard"] == true })
    });
    placed.collect()
}

impl Placed {
    pub fn path(&self, field: &str) -> &str {
        self.entry[field].as_str().unwrap().strip_prefix(if cfg!(windows) { "file:///" } else { "file://" }).unwrap()
    }

    fn cut(&self, sheets: &mut BTreeMap<String, RgbImage>, field: &str) -> RgbImage {
        let sheet =
            sheets.entry(self.path(field).to_owned()).or_insert_with_key(|path| image::open(path).unwrap().into_rgb8());
        let [columns, rows] = ["NumWidth", "NumHeight"].map(|key| self.entry[key].as_u64().unwrap() as u32);
        assert!(
            sheet.width().is_multiple_of(columns)
                && sheet.height().is_multiple_of(rows)
                && sheet.width().max(sheet.height()) <= 4096
        );
        assert!((2..=10).contains(&columns) && (2..=7).contains(&rows) && self.slot < 69);
        let (width, height) = (sheet.width() / columns, sheet.height() / rows);
        let cell = crop_imm(sheet, self.slot % columns * width, self.slot / columns * height, width, height).to_image();
        if self.sideways { rotate270(&cell) } else { cell }
    }
}

fn assert_alike(cell: &RgbImage, face: &RgbImage, id: &str) {
    let shape = |picture: &RgbImage| f64::from(picture.width()) / f64::from(picture.height());
    assert!((shape(cell) / shape(face) - 1.0).abs() < 0.01, "{id} is stretched");
    let (cell, face) = (thumbnail(cell, 30, 30), thumbnail(face, 30, 30));
    let total: usize = cell.iter().zip(face.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(total / cell.len() < 4, "the cell of {id} is not its face");
}

#[test]
fn any_number_of_cards_are_each_alone_in_their_cell() {
    for (count, flags) in
        [(1, ""), (2, ""), (20, "--sheet-format png"), (69, ""), (70, ""), (71, "--grid 10x7"), (500, "")]
    {
        let (sandbox, table) = (Sandbox::new(), coloured_cards(count));
        sandbox.small_game(&table, COLOUR_LAYER).run(&format!("build game --only tts {flags}")).ok();
        let (cards, mut sheets) = (placed_cards(&sandbox, "small"), BTreeMap::new());
        assert_eq!(cards.len(), count);
        for (id, colour) in table.lines().skip(1).map(|row| row.split_once(",#").unwrap()) {
            let [_, wanted @ ..] = u32::from_str_radix(colour, 16).unwrap().to_be_bytes();
            let cell = cards[id].cut(&mut sheets, "FaceURL");
            let (right, bottom) = (cell.width() - 1, cell.height() - 1);
            for corner in [(0, 0), (right, 0), (0, bottom), (right, bottom)] {
                assert!(cell[corner].0.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 3), "{id} of {count}");
            }
        }
        assert_eq!(sheets.len(), count.div_ceil(69));
    }
}

#[test]
fn the_shipped_games_build_from_an_empty_folder_with_no_warning() {
    let sandbox = Sandbox::new();
    let games = sandbox.run("build --strict --json").ok().json_lines();
    assert_eq!(games.iter().map(|game| &game["game"]).collect::<Vec<_>>(), ["blade", "crusaders"]);
    for game in ["blade", "crusaders"] {
        let mut sheets = BTreeMap::new();
        for (id, card) in placed_cards(&sandbox, game) {
            let (cell, face) =
                (card.cut(&mut sheets, "FaceURL"), sandbox.picture(&format!("output/{game}/cards/{id}.png")));
            assert_eq!(face.dimensions(), (750, 1050));
            assert!(cell.height() >= 700);
            assert_alike(&cell, &face, &id);
        }
        assert_eq!(sandbox.picture(&format!("output/{game}/tts/{game}.png")).dimensions(), (256, 256));
    }
}

#[test]
fn the_shipped_lock_files_are_up_to_date() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("cards"), "cards").run("build --only tts").ok();
    for lock in ["cards/blade/cardwright.lock", "cards/crusaders/cardwright.lock"] {
        assert_eq!(sandbox.read(lock), std::fs::read_to_string(project(lock)).unwrap(), "build, and commit {lock}");
    }
}

#[test]
fn double_faced_landscape_and_smaller_cards_have_sheets_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/trading"), "game").run("build game --only tts,cards").ok();
    let (cards, mut sheets) = (placed_cards(&sandbox, "trading"), BTreeMap::new());
    for (id, card) in &cards {
        assert_alike(
            &card.cut(&mut sheets, "FaceURL"),
            &sandbox.picture(&format!("output/trading/cards/{id}.png")),
            id,
        );
        assert_eq!(card.entry["UniqueBack"], id == "Village-Miller");
    }
    assert_eq!(sheets.len(), 3);
    let back = cards["Village-Miller"].cut(&mut sheets, "BackURL");
    assert_alike(&back, &sandbox.picture("output/trading/cards/backs/Village-Miller.png"), "its back");
    assert!(cards["Ember"].sideways && !cards["Cinder-Whelp"].sideways);
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/layers"), "game");
    let [alone, together] = ["1", "7"].map(|jobs| {
        sandbox.run(&format!("build game --fresh --jobs {jobs}")).ok();
        sandbox.files("output")
    });
    assert!(alone == together);
}

#[test]
fn small_pngs_have_the_same_pixels() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/layers"), "game");
    let [fast, small] = ["", "--small-png"].map(|flag| {
        sandbox.run(&format!("build game --only cards {flag}")).ok();
        (sandbox.picture("output/layers/cards/text.png"), sandbox.files("output/layers/cards")["text.png"].len())
    });
    assert!(fast.0 == small.0 && small.1 < fast.1);
}
