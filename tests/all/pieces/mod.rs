//! Tokens, tiles, boards and dice: their keys, their pictures and their objects in Tabletop Simulator.

mod paper;
mod update;

use serde_json::{Value, json};

use crate::support::{Sandbox, project};
use crate::tts::{assert_loadable, local_path, objects, sheet_of};

const TABLE: &str = "output/isle/tts/isle-table.json";

/// A sandbox with the game `isle`, which has every kind of piece, each in a flat colour.
fn isle() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/pieces"), "isle");
    sandbox
}

fn add_settings(sandbox: &Sandbox, more: &str) {
    sandbox.write("isle/game.toml", sandbox.read("isle/game.toml") + more);
}

fn table_of(sandbox: &Sandbox) -> Value {
    sandbox.run("build isle --only tts --strict").ok();
    sandbox.json(TABLE)
}

fn named<'a>(save: &'a Value, kind: &str, name: &str) -> Vec<&'a Value> {
    objects(save, kind).into_iter().filter(|object| object["Nickname"] == name).collect()
}

fn number(object: &Value, field: &str) -> f64 {
    object["Transform"][field].as_f64().unwrap()
}

fn picture_of(piece: &Value, field: &str) -> image::RgbaImage {
    image::open(local_path(&piece["CustomImage"][field])).unwrap().into_rgba8()
}

#[test]
fn each_piece_is_the_game_s_own_object_at_its_real_size() {
    let sandbox = isle();
    let table = table_of(&sandbox);
    assert_loadable(&table);
    let millimetres = |object: &Value, at_scale_1: f64| (number(object, "scaleZ") * at_scale_1 * 25.4).round();
    let gold = named(&table, "Custom_Token", "Gold")[0];
    assert_eq!((millimetres(gold, 3.7), &gold["CustomImage"]["CustomToken"]["Stackable"]), (20.0, &json!(false)));
    let coin = picture_of(gold, "ImageURL");
    assert_eq!((coin[(256, 256)].0, coin[(60, 60)][3], coin[(1, 256)][3]), ([255, 204, 0, 255], 0, 0));
    let wood = named(&table, "Custom_Tile", "Wood")[0];
    assert_eq!((millimetres(wood, 2.0), &wood["CustomImage"]["CustomTile"]["Type"]), (40.0, &json!(1)));
    assert!(picture_of(wood, "ImageSecondaryURL")[(256, 256)][2].abs_diff(0x40) < 4);
    let sea = named(&table, "Custom_Tile", "Sea")[0];
    let (width, height) = picture_of(sea, "ImageURL").dimensions();
    assert_eq!((millimetres(sea, 2.0), 120 * height / width, &sea["Locked"]), (80.0, 80, &json!(true)));
    assert_eq!(sea["CustomImage"]["CustomTile"]["Stretch"], true);
    let ships = named(&table, "Custom_Token", "Ship");
    let ship = picture_of(ships[0], "ImageURL");
    assert_eq!((ships.len(), ship[(150, 400)].0, ship[(400, 150)][3]), (3, [0, 255, 255, 255], 0));
    assert!(number(ships[1], "posY") > number(ships[0], "posY") + 0.09);
}

#[test]
fn a_die_has_its_six_rows_where_the_game_reads_them() {
    let sandbox = isle();
    let table = table_of(&sandbox);
    let [die] = named(&table, "Custom_Dice", "Wind")[..] else { panic!("{table:#}") };
    let picture = picture_of(die, "ImageURL");
    let face = |(column, row): (u32, u32)| picture[(256 + 512 * column, 256 + 512 * row)][0] / 16;
    assert_eq!([(0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)].map(face), [2, 4, 5, 1, 3, 6]);
    assert_eq!(die["RotationValues"][0], json!({ "Value": "Calm", "Rotation": { "x": -90.0, "y": 0.0, "z": 0.0 } }));
    assert_eq!((&die["RotationValues"][5]["Value"], (number(die, "scaleY") * 0.66 * 25.4).round()), (&json!(6), 16.0));
    assert!(objects(&table, "Die_6").is_empty());
}

#[test]
fn bags_hold_their_decks_and_nothing_overlaps() {
    let sandbox = isle();
    add_settings(sandbox.write("isle/rules.pdf", "%PDF-1.4\n"), "[table]\nrulebook = 'rules.pdf'\n");
    let table = table_of(&sandbox);
    let held = |bag: &Value| bag["ContainedObjects"].as_array().unwrap().len();
    assert_eq!(objects(&table, "Infinite_Bag").into_iter().map(held).collect::<Vec<_>>(), [1, 1]);
    assert_eq!(held(named(&table, "Bag", "Lands")[0]), 4);
    let rulebook = local_path(&objects(&table, "Custom_PDF")[0]["CustomPDF"]["PDFUrl"]);
    assert_eq!(std::fs::read_to_string(rulebook).unwrap(), "%PDF-1.4\n");
    let all = table["ObjectStates"].as_array().unwrap();
    for (index, one) in all.iter().enumerate() {
        for other in all[..index].iter().filter(|other| other["Memo"] != one["Memo"] || one["Name"] != "Custom_Token") {
            let apart =
                (number(one, "posX") - number(other, "posX")).hypot(number(one, "posZ") - number(other, "posZ"));
            assert!(apart > 1.2, "{} and {}", one["Nickname"], other["Nickname"]);
        }
    }
    sandbox.write("tts/Saves/.keep", "").run("tts install isle --tts-dir tts").ok();
    let installed = sandbox.json("tts/Saves/isle-table.json");
    assert!(local_path(&objects(&installed, "Custom_PDF")[0]["CustomPDF"]["PDFUrl"]).contains("Cardwright"));
    sandbox.run(&format!("tts inspect {TABLE}")).ok().says(&["3  Ship (token)", "1  Sea (board)", "12 pieces"]);
    let lines = sandbox.run(&format!("tts inspect {TABLE} --json")).ok().json_lines();
    assert_eq!(lines.iter().filter(|line| line["kind"] == "tile" && line["deck"] == "Lands").count(), 4);
}

#[test]
fn mats_and_pieces_are_dealt_to_the_seats() {
    let sandbox = isle();
    sandbox.write("isle/map.csv", "name,color,copies\nMat,blue,3\n");
    add_settings(&sandbox, "[table]\nseats = 3\ndeck = [{ name = 'ships', seat = 'each', at = [9, 2] }]\n");
    let table = table_of(&sandbox);
    for (kind, name) in [("Custom_Tile", "Mat"), ("Custom_Token", "Ship")] {
        let places = named(&table, kind, name).into_iter().map(|piece| number(piece, "posZ").abs() > 12.0);
        assert_eq!(places.collect::<Vec<_>>(), [true; 3], "{name}");
    }
}

#[test]
fn round_and_hex_cards_have_square_cells_and_the_game_s_numbers() {
    for (keys, kind, sideways) in [("shape = 'round'", 4, false), ("shape = 'hex'\norientation = 'portrait'", 3, true)]
    {
        let sandbox = isle();
        sandbox.edit("isle/game.toml", "\"cards.csv\"", &format!("'cards.csv'\nsize = '40mm'\n{keys}"));
        let table = table_of(&sandbox);
        let (card, sheet) = objects(&table, "Card").into_iter().map(|card| (card, sheet_of(card))).next().unwrap();
        assert_eq!(
            (&sheet["Type"], &card["SidewaysCard"], number(card, "scaleX")),
            (&json!(kind), &json!(sideways), 0.5)
        );
        let (width, height) = image::image_dimensions(local_path(&sheet["BackURL"])).unwrap();
        assert_eq!(width, height);
    }
}

#[test]
fn pictures_are_clear_outside_their_shape() {
    let sandbox = isle();
    sandbox.run("build isle --only cards").ok();
    let hex = image::open(sandbox.path("output/isle/cards/Wood.png")).unwrap().into_rgba8();
    assert_eq!([(236, 20), (236, 40), (4, 236), (40, 100)].map(|at| hex[at][3]), [0, 255, 255, 0]);
    assert!(!sandbox.path("output/isle/cards/backs/Gold.png").exists());
}

#[test]
fn the_safe_zone_follows_the_shape() {
    let corner = "[[layer]]\ntype = 'text'\ntext = 'x'\nsize = '6pt'\nbox = ['100% - 6mm', '3mm', '3mm', '3mm']\n";
    let sandbox = isle();
    sandbox.write("isle/flat.toml", sandbox.read("isle/flat.toml") + corner);
    let sail =
        "format = 1\n[[layer]]\ntype = 'image'\nsrc = 'ship.svg'\n[[layer]]\ntype = 'text'\ntext = 'x'\nsize = '6pt'\n";
    sandbox.write("isle/sail.toml", format!("{sail}box = ['13mm', '14mm', '3mm', '3mm']\n"));
    sandbox.edit("isle/game.toml", "\"ship.svg\"", "'sail'");
    let warned = |sandbox: &Sandbox| {
        let report = sandbox.run("build isle --only cards --json").ok().json_lines().remove(0);
        report["warnings"].as_array().unwrap().iter().map(|warning| warning["card"].clone()).collect::<Value>()
    };
    assert_eq!(warned(&sandbox), json!(["Gold", "Silver", "Wood", "Hill", "Ship"]));
    assert_eq!(warned(sandbox.edit("isle/sail.toml", "'13mm', '14mm'", "'7mm', '19mm'")).as_array().unwrap().len(), 4);
}

#[test]
fn a_new_shape_is_a_change_since_a_mark() {
    let sandbox = isle();
    sandbox.run("mark isle v1").ok();
    sandbox.edit("isle/game.toml", "\"round\"", "'hex'").edit("isle/die.csv", "#300000", "white");
    let changes = sandbox.run("diff isle --since v1 --json").ok().json_lines();
    assert_eq!(changes.iter().map(|change| change["id"].clone()).collect::<Value>(), json!(["Gold", "Silver", "East"]));
    assert!(!sandbox.run("diff isle --since v1").ok().stdout.contains("its back"));
}

#[test]
fn bad_input_names_the_place_the_cause_and_the_mend() {
    let cases: [(&str, &str, &str, &[&str]); 11] = [
        ("game.toml", "\"bag\"", "'bag'\n[tts]\nname = '{{ behind }}'", &["no column or name", "cw.kind == 'card'"]),
        ("game.toml", "kind = \"die\"", "kind = 'die'\nshape = 'hex'", &["game.toml:", "a die cannot", "rectangle"]),
        ("game.toml", "shape = \"hex\"", "shape = 'outline'", &["game.toml:21", "a tile cannot", "token"]),
        ("game.toml", "kind = \"die\"", "kind = 'dice'", &["not a kind", "did you mean \"die\""]),
        ("game.toml", "kind = \"die\"", "kind = 'die'\nsize = '16 x 20mm'", &["square", "16mm"]),
        ("game.toml", "\"120mm x 80mm\"", "'2m x 1m'", &["a board cannot", "1200mm"]),
        ("game.toml", "size = \"40mm\"", "size = '60cm'", &["a tile cannot", "board"]),
        ("game.toml", "from = \"coins\"", "from = 'coin'", &["game.toml:", "did you mean \"coins\""]),
        ("game.toml", "\"bag\"", "'box'", &["not a container", "infinite-bag"]),
        ("game.toml", "\"bag\"", "'bag'\n[table]\nrulebook = 'map.csv'", &["map.csv is not a PDF"]),
        ("die.csv", "West,,", "West,Rain,", &["die.csv", "six faces", "\"Wind\" has 4 rows", "\"Rain\" has 2 rows"]),
    ];
    for (file, from, to, words) in cases {
        isle().edit(&format!("isle/{file}"), from, to).run("build isle").exits(2).says(words);
    }
    isle()
        .edit("isle/game.toml", "\"ship.svg\"", "'generic/back'")
        .run("build isle --only cards")
        .ok()
        .says(&["no part of this token is clear"]);
}

#[test]
fn pieces_need_no_template_and_no_deck() {
    let sandbox = isle();
    let tables = [
        ("coins", "token", "round"),
        ("lands", "tile", "hex"),
        ("die", "die", "rectangle"),
        ("cards", "card", "round"),
    ];
    let tables = tables
        .map(|(file, kind, shape)| format!("[[cards]]\nfile = '{file}.csv'\nkind = '{kind}'\nshape = '{shape}'\n"));
    let table = table_of(sandbox.write("isle/game.toml", format!("format = 1\n{}", tables.concat())));
    let counts = ["Custom_Token", "Custom_Tile", "Custom_Dice", "Card"].map(|kind| objects(&table, kind).len());
    assert_eq!(counts, [13, 4, 1, 3]);
}

#[test]
fn pieces_added_to_a_game_leave_its_decks_and_its_rules_alone() {
    for game in ["blade", "crusaders"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("new g --like {game}")).ok();
        let play = || sandbox.run("simulate g --games 3 --seed 1 --json").ok().stdout;
        let played = play();
        let tables =
            "[[cards]]\nfile = 'life.csv'\nkind = 'token'\n[[cards]]\nfile = 'box.csv'\nkind = 'box'\n[[cards]]";
        let settings = sandbox.read("g/game.toml").replacen("[[cards]]", tables, 1);
        sandbox
            .write("g/game.toml", settings)
            .write("g/life.csv", "name,copies\nLife,5\n")
            .write("g/box.csv", "name\nBox\n");
        assert_eq!(play(), played);
        sandbox.run("print g --deck life").ok().says(&["5 pieces on"]);
    }
}

#[test]
fn pieces_are_named_and_updated_in_each_language() {
    let sandbox = isle();
    sandbox.edit("isle/game.toml", "format = 1", "format = 1\nlanguages = ['en', 'de']");
    sandbox.write("isle/ships.csv", "name,name de,copies\nShip,Schiff,3\n");
    add_settings(&sandbox, "[words.de]\nWind = 'Brise'\nCalm = 'Flaute'\nLands = 'Länder'\n");
    sandbox.run("build isle --only tts --language de").ok().says(&["2 cards (3 with copies) and 7 pieces"]);
    sandbox.write("save.json", sandbox.read("output/isle.de/tts/isle-table.json"));
    sandbox.edit("isle/ships.csv", "Schiff,3", "Boot,4").run("tts update save.json isle").ok();
    let save = sandbox.json("save.json");
    assert_eq!((named(&save, "Custom_Token", "Boot").len(), named(&save, "Bag", "Länder").len()), (4, 1));
    assert_eq!(named(&save, "Custom_Dice", "Brise")[0]["RotationValues"][0]["Value"], "Flaute");
}
