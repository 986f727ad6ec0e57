//! Pages, measured as a printer would put them on paper; shop folders; and reprints.

use std::fs;

use serde_json::{Value, json};

use crate::poppler::{Extent, Pdf, assert_near};
use crate::support::{Sandbox, project};

/// A flat colour, with a square of another in its top left corner.
fn flat(blue: u8) -> String {
    format!(
        r#"format = 1
        [[layer]]
        type = "rect"
        fill = "rgb({{{{ 0 if cw.low_ink else shade }}}} 50 {blue})"
        [[layer]]
        type = "rect"
        box = ["5mm", "5mm", "15mm", "15mm"]
        fill = "rgb({{{{ shade }}}} 200 {blue})"
        [[layer]]
        type = "text"
        text = "{{{{ cw.index }}}} / {{{{ cw.total }}}}"
        box = ["5mm", "30mm", "30mm", "9mm"]
        stamp = true
        "#
    )
}

const FACE: u8 = 10;
const BACK: u8 = 240;
const PDF: &str = "output/g/print/g.pdf";

fn game(cards: usize, settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let rows: String = (1..=cards).map(|card| format!("c{card},{card},1\n")).collect();
    let tables = "[[cards]]\nfile = 'cards.csv'\ntemplate = 'face'\nback = 'back'";
    sandbox.write("g/game.toml", format!("format = 1\n{settings}\n{tables}"));
    sandbox.write("g/cards.csv", format!("name,shade,copies\n{rows}"));
    sandbox.write("g/face.toml", flat(FACE)).write("g/back.toml", flat(BACK));
    sandbox
}

fn print(sandbox: &Sandbox, flags: &str) -> Pdf {
    let report = sandbox.run(&format!("print g --json {flags}")).ok().json_lines().remove(0);
    Pdf::open(sandbox.path(report["path"].as_str().unwrap()))
}

fn sides(extent: Extent) -> [f64; 2] {
    extent.map(|[from, to]| to - from)
}

fn mirrored(mut extent: Extent, axis: usize, page: f64) -> Extent {
    extent[axis] = [page - extent[axis][1], page - extent[axis][0]];
    extent
}

/// Asserts that each back meets its face when the page is mirrored, with the corner squares at the same end of the
/// card and on opposite sides of it.
fn assert_backs_meet(pdf: &Pdf, back_page: usize, cards: u8, axis: usize, page: f64) {
    let (fronts, backs) = (pdf.extents(1), pdf.extents(back_page));
    for card in 1..=cards {
        let behind = |green| mirrored(backs[&[card, green, BACK]], axis, page);
        let face = fronts[&[card, 50, FACE]];
        assert_near(behind(50).as_flattened(), face.as_flattened());
        let square = mirrored(fronts[&[card, 200, FACE]], 0, face[0][0] + face[0][1]);
        assert_near(behind(200).as_flattened(), square.as_flattened());
    }
}

#[test]
fn cards_and_marks_measure_true_on_any_paper() {
    let sandbox = game(9, "size = '63mm x 88mm'");
    for (paper, width, height) in [("a4", 210.0, 297.0), ("letter", 215.9, 279.4)] {
        let pdf = print(&sandbox, &format!("--paper {paper} --layout fronts"));
        let (left, top, extents) = ((width - 189.0) / 2.0, (height - 264.0) / 2.0, pdf.extents(1));
        (1..=9).for_each(|card| assert_near(&sides(extents[&[card, 50, FACE]]), &[63.0, 88.0]));
        assert_near(&pdf.marks(1, 0, top - 2.0), &[0.0, 63.0, 126.0, 189.0].map(|x| left + x));
        assert_near(&pdf.marks(1, 1, left - 2.0), &[0.0, 88.0, 176.0, 264.0].map(|y| top + y));
        assert!(pdf.text().contains("Print at 100%"));
    }
}

#[test]
fn the_ruler_is_as_long_as_it_says() {
    let ticks = print(&game(1, ""), "--marks none").marks(1, 0, 297.0 - 9.2);
    assert_near(&ticks[..6], &[12.0, 22.0, 32.0, 42.0, 52.0, 62.0]);
}

#[test]
fn no_page_is_empty() {
    for (cards, pages) in [(9, 1), (18, 2), (10, 2)] {
        let sandbox = game(cards, "");
        assert_eq!(print(&sandbox, "--layout fronts").pages(), pages);
        assert_eq!(print(&sandbox, "").pages(), 2 * pages);
    }
}

#[test]
fn backs_lie_behind_their_fronts_on_a_part_filled_page() {
    for (orientation, flip, axis, page) in [
        ("portrait", "long", 0, 210.0),
        ("portrait", "short", 1, 297.0),
        ("landscape", "long", 1, 210.0),
        ("landscape", "short", 0, 297.0),
    ] {
        let pdf = print(&game(4, &format!("orientation = '{orientation}'")), &format!("--flip {flip}"));
        assert_backs_meet(&pdf, 2, 4, axis, page);
    }
}

#[test]
fn a_fold_brings_each_back_to_its_front() {
    let sandbox = game(3, "");
    assert_backs_meet(&print(&sandbox, "--layout fold"), 1, 3, 0, 297.0);
    assert_backs_meet(&print(&sandbox, "--layout fold --paper 220x200mm"), 1, 3, 1, 200.0);
}

#[test]
fn bleed_gaps_and_offsets_come_from_the_game_unless_a_flag_says_otherwise() {
    let sandbox = game(2, "[print]\nbleed = '3mm'\ngap = '2mm'\noffset-x = '9mm'\noffset-y = '2mm'\npaper = 'a3'");
    let pdf = print(&sandbox, "--offset-x -1.5mm");
    let (fronts, backs) = (pdf.extents(1), pdf.extents(2));
    let [first, second] = [1, 2].map(|card| fronts[&[card, 50, FACE]]);
    assert_near(&sides(first), &[69.5, 94.9]);
    assert_near(&[second[0][0] - first[0][1]], &[2.0]);
    assert_near(&pdf.marks(1, 0, first[1][0] - 2.0)[..2], &[first[0][0] + 3.0, first[0][1] - 3.0]);
    let [across, down] = mirrored(first, 0, 297.0);
    assert_near(
        backs[&[1, 50, BACK]].as_flattened(),
        &[across[0] - 1.5, across[1] - 1.5, down[0] + 2.0, down[1] + 2.0],
    );
}

#[test]
fn the_calibration_scale_reads_zero_behind_the_cross() {
    let pdf = print(&game(1, ""), "--calibration --offset-x 1mm");
    assert_near(&pdf.marks(1, 0, 135.0), &[105.0]);
    assert_near(&pdf.marks(2, 0, 148.5 - 15.5), &[-8, -6, -4, -2, 0, 2, 4, 6, 8].map(|mm| 106.0 + f64::from(mm)));
}

#[test]
fn low_ink_and_proofs_change_the_cards() {
    let sandbox = game(1, "");
    assert!(print(&sandbox, "--low-ink").extents(1).contains_key(&[0, 50, FACE]));
    let proof = print(&sandbox, "--proof").render(1, "-r 300 -y 600 -H 20");
    assert!([[230, 0, 0], [0, 110, 255]].iter().all(|color| proof.pixels().any(|pixel| pixel.0 == *color)));
}

#[test]
fn decks_and_cards_can_be_chosen() {
    let sandbox =
        game(0, "[[deck]]\nname = 'Low'\nwhere = 'shade < 3'\ncount = 2\nsplit-by = 'shade'\n[[deck]]\nname = 'All'");
    sandbox.write("g/cards.csv", "name,shade,copies\nElf,1,2\nOrc,2,1\n\"Kong, Dragon\",3,4\nSpare,4,0\n");
    let copies = |flags: &[&str]| {
        sandbox.run_with(&[&["print", "g", "--json"], flags].concat(), "").ok().json_lines()[0]["copies"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(copies(&[]), 13);
    assert_eq!(copies(&["--deck", "low"]), 6);
    assert_eq!(copies(&["--deck", "All", "--card", "Kong, Dragon", "--card", "elf,spare"]), 7);
    assert_eq!(copies(&["--copies", "1"]), 3);
    assert_eq!(Pdf::open(sandbox.path(PDF)).pages(), 4, "a part of the game must not replace the whole");
}

#[test]
fn what_cannot_be_printed_is_refused_with_what_would_work() {
    let sandbox = game(1, "size = '250mm x 300mm'");
    sandbox.run("print g").exits(2).says(&["does not fit", "--paper a3"]);
    sandbox.run("print g --shop mpc").exits(2).says(&["MakePlayingCards", "poker", "trading"]);
    sandbox.run("print g --shop acme").exits(2).says(&["gamecrafter, mpc"]);
    let all = [
        "no deck \"North\"",
        "decks are: g",
        "did you mean \"c1\"",
        "\"letter\"",
        "fronts-then-backs, fold",
        "--bleed",
        "10mm",
    ];
    sandbox.run("print g --deck North --card c11 --paper leter --layout x --bleed 1in").exits(2).says(&all);
    sandbox.run("build g --only tts,print").ok().says(&["there is no PDF"]);
    assert!(!sandbox.path(PDF).exists());
    game(1, "[print]\npapr = 'a4'").run("print g").exits(2).says(&["game.toml:3", "did you mean \"paper\""]);
    game(1, "[print]\ngap = 3").run("build g").exits(2).says(&["game.toml:3", "4mm"]);
}

fn shown(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

#[test]
fn build_writes_the_same_pdf_once() {
    let sandbox = game(30, "");
    let written = |flags: &str| {
        sandbox.run(&format!("build g --only print --json {flags}")).ok().json_lines()[0]["written"].clone()
    };
    assert_eq!(written("--jobs 1")[0], shown(PDF));
    assert_eq!([written(""), written("--fresh --jobs 5")], [json!([]), json!([])]);
    let built = fs::read(sandbox.path(PDF)).unwrap();
    sandbox.write(PDF, "damaged").run("print g").ok();
    assert!(fs::read(sandbox.path(PDF)).unwrap() == built);
    sandbox.run("print g --card c1").ok();
    sandbox.write("g/back.toml", flat(7));
    assert_eq!(written("")[0], shown(PDF));
    assert!(sandbox.path("output/g/print/g-chosen.pdf").exists());
}

#[test]
fn a_pdf_that_cannot_be_replaced_is_named_and_the_rest_is_built() {
    let sandbox = game(2, "");
    sandbox.write(&format!("{PDF}/in-the-way"), "");
    sandbox.run("build g").exits(2).says(&[&shown(PDF), "can be written to"]);
    assert!(sandbox.path("output/g/cards/c1.png").exists() && sandbox.path("output/g/tts/g.json").exists());
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(&format!("output/g/print/{folder}"))).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn upload(sandbox: &Sandbox, path: &str) -> image::RgbImage {
    image::open(sandbox.path(&format!("output/g/print/{path}.png"))).unwrap().into_rgb8()
}

#[test]
fn a_game_crafter_folder_follows_the_quantities() {
    let sandbox = game(2, "");
    sandbox.run("print g --shop gamecrafter").ok();
    sandbox.write("g/cards.csv", "name,shade,copies\nc1,1,3\n").write("output/g/print/gamecrafter/mine.png", "");
    sandbox.run("print g --shop gamecrafter").ok().says(&["mine.png is not part of this order"]);
    assert_eq!(names(&sandbox, "gamecrafter"), ["c1[back].png", "c1[face,3].png", "mine.png"]);
    let face = upload(&sandbox, "gamecrafter/c1[face,3]");
    assert_eq!(face.dimensions(), (825, 1125));
    // The square begins 37.5 px and 5 mm in.
    assert_eq!([(0, 0), (824, 1124), (95, 150), (98, 150)].map(|at| face[at][1]), [50, 50, 50, 200]);
    sandbox.run("print g --shop gamecrafter --proof").ok();
    assert_eq!(upload(&sandbox, "gamecrafter-proof/c1[face,3]")[(37, 500)].0, [230, 0, 0]);
}

#[test]
fn an_mpc_folder_has_an_upright_picture_for_each_copy() {
    let sandbox = game(0, "size = 'trading'\norientation = 'landscape'");
    sandbox.write("g/cards.csv", "name,shade,copies\nElf,1,2\nOrc,2,1\n").run("print g --shop mpc").ok();
    for folder in ["mpc/fronts", "mpc/backs"] {
        assert_eq!(names(&sandbox, folder), ["001-Elf.png", "002-Elf.png", "003-Orc.png"]);
    }
    assert_eq!(upload(&sandbox, "mpc/fronts/003-Orc").dimensions(), (816, 1110));
}

#[test]
fn a_reprint_has_only_what_the_box_lacks() {
    let sandbox = game(0, "");
    sandbox.write(
        "g/cards.csv",
        "name,shade,copies\nSame,1,1\nChanged,2,2\nMore,3,1\nFewer,4,3\nGone,5,1\nOld name,6,1\n",
    );
    sandbox.run("mark g v1").ok();
    sandbox.write(
        "g/cards.csv",
        "name,shade,copies\nNew,7,1\nNew name,6,1\nFewer,4,1\nMore,3,3\nChanged,9,2\nSame,1,1\nSpare,8,0\n",
    );
    let since = |flags: &str| sandbox.run(&format!("print g --json --since {flags}")).ok().json_lines().remove(0);
    let report = since("v1 --low-ink");
    let removal = |each: &Value| format!("{} {}", each["copies"], each["id"].as_str().unwrap());
    assert_eq!(
        report["remove"].as_array().unwrap().iter().map(removal).collect::<Vec<_>>(),
        ["2 Changed", "2 Fewer", "1 Gone"]
    );
    assert_eq!(report["copies"], 5);
    let page = Pdf::open(sandbox.path("output/g/print/g-reprint.pdf")).extents(1);
    assert_eq!((1..=9).filter(|&shade| page.contains_key(&[shade, 200, FACE])).collect::<Vec<_>>(), [3, 7, 9]);
    assert_eq!(sandbox.read("output/g/print/g-reprint-take-out.txt"), "2 × Changed\n2 × Fewer\n1 × Gone\n");

    sandbox.run("mark g v2").ok();
    sandbox.write("g/back.toml", flat(7));
    assert_eq!([&since("v2")["copies"], &since("v2 --layout fronts")["copies"]], [9, 0]);
    assert!(!sandbox.path("output/g/print/g-reprint.pdf").exists(), "the last reprint is out of date");
}

#[test]
fn format_1_settings_still_reach_the_built_pdf() {
    let sandbox = game(1, "");
    sandbox.copy(&project("tests/data/format-1/print"), "g").run("build g --only print").ok();
    let pdf = Pdf::open(sandbox.path(PDF));
    let [across, down] = mirrored(pdf.extents(1)[&[0, 50, FACE]], 0, 279.4);
    assert_near(&sides([across, down]), &[65.5, 90.9]);
    let shifted = [across[0] + 1.0, across[1] + 1.0, down[0] - 2.0, down[1] - 2.0];
    assert_near(pdf.extents(2)[&[0, 50, BACK]].as_flattened(), &shifted);
    assert!(!pdf.text().contains("100%"));
}
