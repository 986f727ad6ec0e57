//! Pieces, boards and boxes on paper.

use super::isle;
use crate::poppler::{Pdf, assert_near};
use crate::support::Sandbox;

fn printed(sandbox: &Sandbox, flags: &str) -> Pdf {
    let report = sandbox.run(&format!("print isle --json --no-footer {flags}")).ok().json_lines().remove(0);
    Pdf::open(sandbox.path(report["path"].as_str().unwrap()))
}

/// In square millimetres.
fn area_of(pdf: &Pdf, page: usize, color: [u8; 3]) -> f64 {
    pdf.render(page, "-r 127").pixels().filter(|pixel| pixel.0 == color).count() as f64 / 25.0
}

#[test]
fn pieces_share_a_sheet_and_their_backs_lie_behind_them() {
    let sandbox = isle();
    // With a back of its face's colour, each piece is the same on both pages.
    sandbox.edit("isle/back.toml", "behind", "color");
    for (flip, is_mirrored_across) in [("long", true), ("short", false)] {
        let pdf = printed(
            &sandbox,
            &format!("--card Gold,Silver,Wood,Hill,Ship --marks none --flip {flip} --paper 200mmx280mm"),
        );
        assert_eq!(pdf.pages(), 2);
        let (front, mut back) = (pdf.render(1, "-r 50.8 -H 560"), pdf.render(2, "-r 50.8 -H 560"));
        if is_mirrored_across {
            image::imageops::flip_horizontal_in_place(&mut back)
        } else {
            image::imageops::flip_vertical_in_place(&mut back)
        }
        let inked = front.pixels().filter(|pixel| pixel.0 != [255; 3]).count();
        let differs =
            |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 100);
        let astray = front.pixels().zip(back.pixels()).filter(differs).count();
        assert!(inked > 30_000 && astray < inked / 100, "{astray} of {inked}");
    }
}

#[test]
fn round_pieces_and_hexes_nest() {
    let sandbox = isle();
    // In plain rows A4 holds 10 by 14 of the coins, and 5 by 8 of the hexes.
    for (card, copies) in [("Gold", 152), ("Wood", 45)] {
        let pdf = printed(&sandbox, &format!("--card {card} --copies {copies} --layout fronts --marks none"));
        assert_eq!(pdf.pages(), 1);
        let (color, each) = if card == "Gold" { ([255, 204, 0], 314.2) } else { ([0, 128, 0], 1039.2) };
        assert!((0.93..1.02).contains(&(area_of(&pdf, 1, color) / each / f64::from(copies))), "none covers another");
    }
}

#[test]
fn bleed_follows_the_shape_even_where_the_design_stops_at_the_cut() {
    let sandbox = isle();
    sandbox.edit("isle/flat.toml", "rect", "ellipse");
    let pdf = printed(&sandbox, "--card Gold,Ship --copies 1 --layout fronts --marks none --bleed 3mm");
    let circle = area_of(&pdf, 1, [255, 204, 0]) / (std::f64::consts::PI * 13.0 * 13.0);
    let triangle = area_of(&pdf, 1, [0, 255, 255]) / (26.0 * 13.0 + 88.8 * 3.0 + 28.3);
    assert!((0.88..1.01).contains(&circle) && (0.85..1.01).contains(&triangle), "{circle} {triangle}");
    let cut = printed(&sandbox, "--card Gold --copies 1 --layout fronts --bleed 3mm");
    assert!(area_of(&cut, 1, [255, 204, 0]) < area_of(&pdf, 1, [255, 204, 0]) - 5.0, "a line is drawn round it");
}

#[test]
fn a_board_is_split_over_pages_that_overlap() {
    let sandbox = isle();
    sandbox.edit("isle/game.toml", "120mm x 80mm", "390mm x 500mm");
    let pdf = printed(&sandbox, "--card Sea");
    assert_eq!(pdf.pages(), 4, "a board with no back has no pages of backs");
    for page in [1, 4] {
        let [across, down] = pdf.extents(page)[&[0, 0, 255]];
        assert_near(&[across[1] - across[0], down[1] - down[0]], &[200.0, 255.0]);
    }
    assert!(pdf.text().contains("Row 2 of 2, column 1 of 2"));
}

#[test]
fn backs_print_alone_or_after_all_the_fronts() {
    let sandbox = isle();
    let page = |pdf: &Pdf, page| pdf.render(page, "-r 20");
    let duplex = printed(&sandbox, "--offset-x 2mm");
    let (backs, both) = (
        printed(&sandbox, "--offset-x 2mm --layout backs"),
        printed(&sandbox, "--offset-x 2mm --layout fronts-then-backs"),
    );
    assert_eq!([&duplex, &backs, &both].map(Pdf::pages), [4, 2, 4]);
    assert!([2, 4].map(|n| page(&duplex, n)) == [1, 2].map(|n| page(&backs, n)));
    assert!([1, 3, 2, 4].map(|n| page(&duplex, n)) == [1, 2, 3, 4].map(|n| page(&both, n)));
    sandbox.run("print isle --layout fronts-then-backs").ok().says(&["6 cards and 27 pieces", "from page 3"]);
    sandbox.run("print isle --layout backs --card Sea").exits(2).says(&["none of these has a back"]);
}

#[test]
fn a_box_is_as_deep_as_its_cards_and_has_the_game_s_own_panels() {
    let sandbox = isle();
    sandbox.write("isle/box.csv", "name,color,behind\nBox,#ff00ff,#ff8000\n");
    sandbox.write(
        "isle/side.toml",
        "format = 1\n[[layer]]\ntype = 'rect'\nbox = [0, '4mm', '100%', '100% - 8mm']\nfill = 'teal'\n",
    );
    super::add_settings(
        &sandbox,
        "[[cards]]\nfile = 'box.csv'\nkind = 'box'\ntemplate = 'flat'\nback = 'back'\nside = 'side'\n",
    );
    let depth = |flags: &str| {
        let pdf = printed(&sandbox, &format!("--box --deck Crew {flags}"));
        let extents = pdf.extents(1);
        let ([front, down], [back, _]) = (extents[&[255, 0, 255]], extents[&[255, 128, 0]]);
        assert!(
            pdf.pages() == 1 && extents.contains_key(&[0, 128, 128]) && (30.5..32.0).contains(&(down[1] - down[0]))
        );
        // Less the back's width, and its bleed over the glue flap.
        front[0] - back[0] - 21.5 - 3.175
    };
    assert!((depth("--copies 30") - (60.0 * 0.32 + 1.5)).abs() < 0.4);
    assert!((depth("--card-thickness 2mm") - (6.0 * 2.0 + 1.5)).abs() < 0.4);
    sandbox.run("print isle --box --deck Bank").exits(2).says(&["a tuck box is for cards"]);
    let generic = Sandbox::new();
    generic.run("print blade --box").ok().says(&["blade-box.pdf", "on 1 page"]);
    assert!(Pdf::open(generic.path("output/blade/print/blade-box.pdf")).text().to_lowercase().contains("glue"));
}

#[test]
fn a_shop_gets_the_cards_alone() {
    let sandbox = isle();
    sandbox.edit("isle/game.toml", "20mm x 30mm", "mini");
    sandbox
        .run("print isle --shop gamecrafter")
        .ok()
        .says(&["6 cards to upload", "left out: coins, lands, ships, die, map"]);
    let report = sandbox.run("print isle --shop drivethrucards --card Mate,Gold --json").ok().json_lines().remove(0);
    assert!(report["copies"] == 2 && report["warnings"].to_string().contains("left out: coins"), "{report}");
}

#[test]
fn a_fault_in_what_is_not_printed_stops_nothing() {
    let sandbox = isle();
    sandbox.edit("isle/coins.csv", "#ffcc00", "goldish");
    for flags in ["--card Silver", "--deck Crew --low-ink", "--deck Crew --box"] {
        assert!(!sandbox.run(&format!("print isle {flags}")).ok().stderr.contains("goldish"));
    }
    for flags in ["--card Gold", "--deck Bank", ""] {
        sandbox.run(&format!("print isle {flags}")).exits(2).says(&["goldish"]);
    }
}
