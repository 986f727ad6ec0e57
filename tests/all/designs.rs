//! `new --design`, and `new` from a whole game's workbook.

use std::collections::HashSet;

use serde_json::Value;

use crate::poppler::Pdf;
use crate::support::{Sandbox, project};

const DESIGNS: [&str; 7] = ["fantasy", "full-art", "euro", "party", "playing", "stats", "sci-fi"];
const ART: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><rect width='9' height='9' fill='#f0f'/></svg>";
const CROWDED: &str = "Name,Type,Rarity,Cost,Attack,Defence,Speed,Range,Morale,Victory points,Text,Flavor,Habitat,Art\n\
    \"Archmagister Velloria, Keeper of the Nine Seals\",Legendary Creature,Mythic,2WUB,12,100,+3,2-4,51%,10,\
    \"When this enters play, search your deck for up to three cards with different names, reveal them, and put them into \
    your hand. Then each opponent may discard two cards. For each who does not, draw a card.\",She counted twice.,Towers,a.svg\n\
    Imp,Beast,,1,1,1,,,,,,,,\n";

fn has_art(sandbox: &Sandbox, card: &str) -> bool {
    sandbox.picture(&format!("output/g/cards/{card}.png")).pixels().any(|pixel| pixel.0 == [255, 0, 255])
}

#[test]
fn every_design_takes_every_kind_of_table_without_a_warning() {
    let tables =
        [(CROWDED, "mini"), ("Name\nVillager\n", "tarot"), ("Text\nWho would win at musical chairs?\n", "3.5x2.5in")];
    for design in DESIGNS {
        for (table, size) in tables {
            let sandbox = Sandbox::new();
            sandbox.write("t.csv", table).write("a.svg", ART);
            sandbox.run(&format!("new g --from t.csv --design {design} --size {size}")).ok();
            let run = sandbox.run("print g --low-ink --layout fronts --json").ok();
            assert!(!run.stderr.contains("warning"), "{design} {size}\n{}", run.stderr);
        }
    }
}

#[test]
fn each_design_has_its_own_face_and_back_in_plain_numbers() {
    let mut pictures = HashSet::new();
    for design in DESIGNS {
        let sandbox = Sandbox::new();
        sandbox.write("t.csv", "Name,Cost,Life,Text,Art\nElf,1,2,Draw a card.,a.svg\n").write("a.svg", ART);
        sandbox.run(&format!("new g --from t.csv --design {design}")).ok();
        sandbox.run("build g --only cards --strict").ok();
        assert!(has_art(&sandbox, "Elf"), "{design}");
        pictures.extend(sandbox.files("output/g").into_iter().filter(|it| it.0.ends_with(".png")).map(|it| it.1));
        let template = sandbox.read("g/template.toml");
        let mut boxes = template.lines().filter(|line| line.starts_with("box = ") && !line.contains("item["));
        assert_eq!(boxes.find(|line| line.contains(|it: char| it == '{' || it.is_uppercase())), None);
        assert!(sandbox.read("g/fonts/OFL.txt").contains("Open Font License"));
    }
    assert_eq!(pictures.len(), DESIGNS.len() * 2);
}

#[test]
fn on_a_wide_card_the_picture_stands_beside_the_words() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "Name,Text,Art\nElf,Draw a card.,a.svg\n").write("a.svg", ART);
    sandbox.run("new g --from t.csv --design sci-fi --size 3.5x2.5in").ok();
    sandbox.run("build g --only cards --strict").ok();
    let card = sandbox.picture("output/g/cards/Elf.png");
    let art = card.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255, 0, 255]);
    assert!(art.map(|(x, ..)| x).max().unwrap() < card.width() / 2);
}

#[test]
fn an_unknown_design_or_size_is_explained_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.run("new g --design fantsy").exits(2).says(&["no design \"fantsy\"", "\"fantasy\"?"]);
    sandbox.run("new g --design euro --size pokr").exits(2).says(&["\"poker\"?"]);
    assert!(!sandbox.path("g").exists());
}

#[test]
fn a_table_that_stays_in_place_is_the_one_that_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/t.csv", "Name,Text,Art\nElf,Draw a card.,a.svg\n").write("mine/art/a.svg", ART);
    let before = sandbox.files("mine");
    sandbox.run("new g --from mine/t.csv --design euro --in-place").ok();
    assert!(sandbox.files("mine") == before && !sandbox.path("g/t.csv").exists() && !sandbox.path("g/art").exists());
    assert!(sandbox.read("g/game.toml").contains("\"../mine/t.csv\""));
    sandbox.edit("mine/t.csv", "Elf", "Orc").run("build g --only cards --strict").ok();
    assert!(has_art(&sandbox, "Orc"));
}

#[test]
fn new_finds_the_languages_of_a_table() {
    for (table, languages) in [
        ("Name,Name DE,Text,Text (fr)\nElf,Elfe,Draw a card.,Piochez.\n", Some(r#"["en", "de", "fr"]"#)),
        ("name_fr,name_en\nLoup,Wolf\n", Some(r#"["fr", "en"]"#)),
        ("Name,Text\nElfe,Ziehe eine Karte und lege die Karte mit der Zahl ab.\n", Some(r#"["de"]"#)),
        ("Card,Card ID,Card No,Grade\nElf,a,1,B\n", None),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("t.csv", table).run("new g --from t.csv").ok();
        let settings = sandbox.read("g/game.toml");
        let listed = settings.lines().find_map(|line| line.strip_prefix("languages = ")?.split("  #").next());
        assert_eq!(listed, languages);
    }
}

/// The names of the objects on the table, with those in bags.
fn objects(states: &Value) -> Vec<String> {
    let with_contents =
        |it: &Value| [vec![it["Name"].as_str().unwrap().to_owned()], objects(&it["ContainedObjects"])].concat();
    states.as_array().into_iter().flatten().flat_map(with_contents).collect()
}

#[test]
fn a_whole_workbook_becomes_cards_pieces_and_editions() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("templates/examples/tidefall"), "in");
    sandbox.run("new g --from in/tidefall.xlsx --design fantasy").ok();
    let settings: toml::Table = sandbox.read("g/game.toml").parse().unwrap();
    let kind = |table: &toml::Value| table.get("kind").map_or("card", |kind| kind.as_str().unwrap()).to_owned();
    let kinds: Vec<String> = settings["cards"].as_array().unwrap().iter().map(kind).collect();
    assert_eq!(kinds, ["card", "card", "card", "token", "tile", "board", "card", "box"]);
    assert_eq!(settings["keywords"]["sheet"].as_str(), Some("Keywords"));
    assert!(
        !sandbox.read("g/template.toml").contains(" DE") && sandbox.read("g/heroes-back.toml").contains("Back Text")
    );
    let run = sandbox.run("print g --language de --card Kiln,Vesper,Coin,Lagoon --copies 1").ok();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let text = Pdf::open(sandbox.path("output/g.de/print/g-chosen.pdf")).text();
    assert!(["Brennofen", "Wähle zwei", "Münze", "Lagune"].iter().all(|word| text.contains(word)), "{text}");
    sandbox.run("new one --from in/tidefall.xlsx --sheet Starter").ok();
    assert_eq!(sandbox.run("list one --json").ok().json_lines().len(), 2);
}

#[test]
fn beeline_lays_a_table_with_each_kind_of_piece() {
    let sandbox = Sandbox::new();
    sandbox.run("new g --like beeline").ok();
    sandbox.run("build g --language fr --only tts --strict").ok();
    let laid = objects(&sandbox.json("output/g.fr/tts/g-table.json")["ObjectStates"]);
    let count = |name: &str| laid.iter().filter(|it| *it == name).count();
    let counts = ["Infinite_Bag", "Bag", "Custom_Tile", "Custom_Token", "Custom_Dice"].map(count);
    assert_eq!(counts, [2, 1, 10 + 1, 4 + 2, 1], "{laid:?}");
}

#[test]
fn tidefall_is_proofread_in_both_languages_and_has_its_box() {
    let sandbox = Sandbox::new();
    sandbox.run("new g --like tidefall").ok();
    let run = sandbox.run("print g --box --language all").ok();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert!(Pdf::open(sandbox.path("output/g.de/print/g-box.pdf")).text().contains("Trotze"));
}
