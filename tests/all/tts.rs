//! Saved objects, tables, `tts install`, `tts inspect` and `tts import`.

mod push;
pub mod running;

use std::collections::BTreeMap;
use std::fs;

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::support::Sandbox;

pub const OBJECT: &str = "output/woods/tts/woods.json";
pub const TABLE: &str = "output/woods/tts/woods-table.json";
pub const CARDS: &str = "name,copies,text\nElf,3,Quick.\nOrc,2,Hits hard.\nTroll,1,Heals each turn.\n";

/// A sandbox with the game `woods`, whose small cards are quick to paint.
pub fn woods(cards: &str, more_settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("woods/cards.csv", cards);
    set_up(&sandbox, more_settings);
    sandbox
}

pub fn set_up(sandbox: &Sandbox, more_settings: &str) {
    let settings = "format = 1\nname = 'Woods'\nid = 'woods'\nsize = 'mini'\n[[cards]]\nfile = 'cards.csv'\n";
    sandbox.write("woods/game.toml", format!("{settings}{more_settings}"));
}

pub fn objects<'a>(save: &'a Value, name: &str) -> Vec<&'a Value> {
    let inside: Vec<&Value> = match save {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => Vec::new(),
    };
    let this = Some(save).filter(|object| object["Name"] == name);
    this.into_iter().chain(inside.into_iter().flat_map(|value| objects(value, name))).collect()
}

/// As "Elf 3, Orc 2".
pub fn census(save: &Value) -> String {
    let mut copies: BTreeMap<&str, usize> = BTreeMap::new();
    objects(save, "Card").iter().for_each(|card| *copies.entry(card["Nickname"].as_str().unwrap()).or_default() += 1);
    copies.iter().map(|(name, copies)| format!("{name} {copies}")).collect::<Vec<_>>().join(", ")
}

pub fn sheet_of(card: &Value) -> &Value {
    &card["CustomDeck"][(card["CardID"].as_u64().unwrap() / 100).to_string()]
}

pub fn local_path(url: &Value) -> String {
    url.as_str().unwrap().strip_prefix(if cfg!(windows) { "file:///" } else { "file://" }).unwrap().to_owned()
}

/// Asserts what the game needs of every deck.
#[track_caller]
pub fn assert_loadable(save: &Value) {
    for deck in objects(save, "DeckCustom") {
        let cards = deck["ContainedObjects"].as_array().unwrap();
        assert!(cards.len() > 1, "{deck:#}");
        assert_eq!(deck["DeckIDs"], cards.iter().map(|card| card["CardID"].clone()).collect::<Value>());
        for card in cards {
            let key = (card["CardID"].as_u64().unwrap() / 100).to_string();
            assert!(deck["CustomDeck"][&key].is_object() && deck["CustomDeck"][&key] == *sheet_of(card), "{deck:#}");
            assert_eq!(card["Transform"]["scaleX"], deck["Transform"]["scaleX"]);
        }
    }
}

#[test]
fn cards_carry_their_text_as_text() {
    let cards = "name,text,kind\nAge [10],**Fly** [b] {coin},\"bird, big\"\n\"Say \"\"hi\"\"\",a<br>b,\n";
    let sandbox = woods(cards, "[tts]\ntags = ['{{ kind }}']\ngm-notes = '{\"kind\": \"{{ kind }}\"}'\n");
    sandbox.run("build woods --only tts").ok();
    let save = sandbox.json(OBJECT);
    assert_loadable(&save);
    let [first, second] = objects(&save, "Card")[..] else { panic!("{save}") };
    assert_eq!(first["Nickname"], "Age [\u{200b}10]");
    assert_eq!(first["Description"], "[b]Fly[/b] [\u{200b}b] (coin)");
    assert_eq!((&first["Tags"], &first["GMNotes"]), (&json!(["bird", "big"]), &json!("{\"kind\": \"bird, big\"}")));
    assert!(first["Memo"].as_str().unwrap().starts_with("cardwright:woods/Age-10?deck=Woods&"));
    assert_eq!((&second["Nickname"], &second["Description"]), (&json!("Say \"hi\""), &json!("a\nb")));
}

#[test]
fn each_size_is_its_own_pile_and_one_card_is_no_deck() {
    let sandbox = woods(CARDS, "[[cards]]\nfile = 'token.csv'\nsize = '40mm x 30mm'\n");
    sandbox.write("woods/token.csv", "name,copies\nCoin,1\n").run("build woods --only tts").ok();
    let save = sandbox.json(OBJECT);
    let [deck, token] = &save["ObjectStates"].as_array().unwrap()[..] else { panic!("{save}") };
    assert_eq!(census(deck), "Elf 3, Orc 2, Troll 1");
    assert_eq!((&deck["Transform"]["scaleX"], &deck["Transform"]["rotZ"]), (&json!(0.794), &json!(180.0)));
    assert_eq!((&token["Name"], &token["SidewaysCard"]), (&json!("Card"), &json!(true)));
    assert_eq!(token["Transform"]["scaleZ"], 0.5);
    assert!(token["Transform"]["posX"].as_f64().unwrap() - deck["Transform"]["posX"].as_f64().unwrap() > 1.75);
}

#[test]
fn any_game_gets_a_table() {
    let sandbox = woods(CARDS, "");
    sandbox.write("woods/rules.txt", "Draw five.").run("build woods --only tts").ok();
    let table = sandbox.json(TABLE);
    assert_loadable(&table);
    assert_eq!(["HandTrigger", "Counter", "Die_6", "DeckCustom"].map(|name| objects(&table, name).len()), [4, 4, 1, 1]);
    assert_eq!(table["SnapPoints"].as_array().unwrap().len(), 4 * 5 + 1);
    assert_eq!(
        (&table["TabStates"]["0"]["title"], &table["TabStates"]["0"]["body"]),
        (&json!("Rules"), &json!("Draw five."))
    );
}

#[test]
fn places_are_seen_from_their_seat() {
    let layout = "[[deck]]\ncount = 2\n[table]\nseats = ['red', 'Blue']\nsnap = []\ncoin = { at = [1, 2] }\n\
        [[table.deck]]\nname = 'Woods'\nseat = 'each'\nat = [10, 3]\n\
        [[table.counter]]\nname = 'Life'\nvalue = 20\nseat = 'blue'\nat = [0, 6]\ncount = 2\nstep = [4, 0]\n";
    let sandbox = woods(CARDS, layout);
    sandbox.run("build woods --only tts").ok();
    let table = sandbox.json(TABLE);
    let places = |name| {
        let place = |object: &&Value| ["posX", "posZ", "rotY"].map(|key| object["Transform"][key].as_f64().unwrap());
        objects(&table, name).iter().map(place).collect::<Vec<_>>()
    };
    assert_eq!(places("DeckCustom"), [[10.0, -13.0, 180.0], [-10.0, 13.0, 0.0]]);
    assert_eq!(places("Counter"), [[0.0, 10.0, 180.0], [-4.0, 10.0, 180.0]]);
    assert_eq!((places("Quarter"), places("Die_6")), (vec![[1.0, 2.0, 0.0]], vec![]));
    assert_eq!(objects(&table, "Counter")[0]["Counter"]["value"], 20);
    assert_eq!(objects(&table, "HandTrigger")[0]["FogColor"], "Red");
}

#[test]
fn what_is_placed_later_lies_on_top() {
    let decks =
        ["Elf", "Orc", "Troll"].map(|name| format!("[[deck]]\nname = '{name}'\nwhere = 'name == \"{name}\"'\n"));
    let table = "[table]\ndie = { at = [0, 0] }\n\
        deck = [{ name = 'Orc', at = [0, 0] }, { name = 'Elf', at = [0.5, 0] }, { name = 'Troll', at = [3, 0] }]\n";
    let sandbox = woods(CARDS, &(decks.concat() + table));
    sandbox.run("build woods --only tts").ok();
    let table = sandbox.json(TABLE);
    let height = |object: &Value| object["Transform"]["posY"].as_f64().unwrap();
    let [elf, orc, troll] = [0, 1, 2].map(|index| height(&table["ObjectStates"][index]));
    assert_eq!((orc, troll), (1.01, 1.005));
    assert!(elf > orc + 0.1 && height(objects(&table, "Die_6")[0]) > elf + 0.7);
}

#[test]
fn addresses_are_written_as_the_game_writes_them() {
    let (sandbox, folder) = (woods(CARDS, ""), "Zoë 100% #1/My Games/Tabletop Simulator");
    sandbox.write(&format!("{folder}/Saves/other.json"), "{}");
    sandbox.run_with(&["tts", "install", "woods", "--tts-dir", folder, "--out", "my output"], "").ok();
    for file in [&format!("{folder}/Saves/woods-table.json"), "my output/woods/tts/woods.json"] {
        let path = local_path(&sheet_of(objects(&sandbox.json(file), "Card")[0])["FaceURL"]);
        assert!(path.contains(' ') && fs::exists(&path).unwrap(), "{path}");
    }
}

#[test]
fn install_keeps_the_sheets_format() {
    let sandbox = woods(CARDS, "");
    sandbox.write("tts/Saves/other.json", "{}").run("build woods --only tts --sheet-format png").ok();
    sandbox.write("output/woods/tts/sheets/.DS_Store", "").write("output/woods/tts/sheets/0.jpg", "");
    for _ in ["beside other files", "with no output"] {
        sandbox.run("tts install woods --tts-dir tts").ok();
        assert!(!sandbox.read("tts/Saves/woods-table.json").contains(".jpg"));
        fs::remove_dir_all(sandbox.path("output")).unwrap();
    }
}

#[test]
fn faults_in_the_table_are_reported_together() {
    let layout = "[table]\nnotebook = 'lost.txt'\ndie = { sides = 7, seat = 'Whte' }\ndeck = { name = 'Wods' }\n";
    let run = woods(CARDS, layout).run("build woods").exits(2);
    run.says(&["lost.txt", "no such die", "\"White\"?", "\"Woods\"?", "game.toml:9"]);
    woods(CARDS, "[table]\nseets = 2\nsnap = { at = [1] }\n")
        .run("build woods")
        .exits(2)
        .says(&["\"seats\"?", "two numbers"]);
}

#[test]
fn an_installed_game_outlives_the_output_folder() {
    let sandbox = woods(CARDS, "");
    sandbox.write("my tts/Saves/other.json", "{}");
    sandbox.run_with(&["tts", "install", "woods", "--tts-dir", "my tts"], "").ok();
    fs::remove_dir_all(sandbox.path("output")).unwrap();
    for file in ["my tts/Saves/Saved Objects/woods", "my tts/Saves/woods-table"] {
        let save = sandbox.json(&format!("{file}.json"));
        assert_eq!(census(&save), "Elf 3, Orc 2, Troll 1");
        let sheet = sheet_of(objects(&save, "Card")[0]);
        assert!(["FaceURL", "BackURL"].iter().all(|url| image::open(local_path(&sheet[url])).is_ok()));
        assert_eq!(image::image_dimensions(sandbox.path(&format!("{file}.png"))).unwrap(), (256, 256));
    }
}

#[test]
fn installing_again_backs_up_only_what_the_maker_changed() {
    let sandbox = woods(CARDS, "");
    sandbox.write("tts/Saves/other.json", "{}").run("tts install woods --tts-dir tts").ok();
    sandbox.write("tts/Saves/woods-table.json", "mine").write("woods/cards.csv", CARDS.replace("Elf,3", "Elf,4"));
    let report = sandbox.run("tts install woods --tts-dir tts/Saves --json").ok().json_lines().remove(0);
    assert_eq!(report["backups"].as_array().unwrap().len(), 1);
    assert_eq!(sandbox.read("tts/Saves/woods-table.json.bak"), "mine");
    assert_eq!(census(&sandbox.json("tts/Saves/Saved Objects/woods.json")), "Elf 4, Orc 2, Troll 1");
}

#[test]
fn install_needs_the_games_folder() {
    let sandbox = woods(CARDS, "");
    sandbox.run("tts install woods --tts-dir nowhere").exits(2).says(&["no folder nowhere", "--tts-dir"]);
    assert!(!sandbox.path("nowhere").exists() && !sandbox.path("output").exists());
}

/// Only here does the sandbox's home hide a real folder.
#[cfg(target_os = "linux")]
#[test]
fn install_looks_in_the_usual_places() {
    let sandbox = woods(CARDS, "");
    sandbox.run("tts install woods").exits(2).says(&["cannot find Tabletop Simulator", "--tts-dir"]);
    let flatpak = "home/.var/app/com.valvesoftware.Steam/.local/share/Tabletop Simulator";
    sandbox.write(&format!("{flatpak}/Saves/other.json"), "{}").run("tts install woods").ok();
    assert!(sandbox.path(&format!("{flatpak}/Saves/Saved Objects/woods.json")).is_file());
}

fn sheet(face: &str, back: &str, columns: u32, rows: u32) -> Value {
    json!({ "FaceURL": face, "BackURL": back, "NumWidth": columns, "NumHeight": rows, "BackIsHidden": true })
}

fn card(name: &str, id: u32) -> Value {
    json!({ "Name": "Card", "Nickname": name, "CardID": id })
}

fn deck(name: &str, sheet: Value, cards: &[Value]) -> Value {
    let ids: Vec<&Value> = cards.iter().map(|card| &card["CardID"]).collect();
    json!({ "Name": "Deck", "Nickname": name, "DeckIDs": ids, "CustomDeck": { "1": sheet }, "ContainedObjects": cards })
}

#[test]
fn inspect_resolves_cards_at_any_depth() {
    let mut stale = card("Stale", 103);
    stale["CustomDeck"] = json!({ "1": sheet("https://example.com/old.png", "b", 9, 9) });
    let bagged =
        deck("Bagged", sheet("{verifycache}https://example.com/a.png", "b", 3, 2), &[stale, card("Bare", 100)]);
    let mut state = card("State", 100);
    state["CustomDeck"] = json!({ "1": sheet("https://example.com/c.png", "b", 1, 1) });
    let ancient = json!({ "Name": "Deck", "DeckIDs": [7, 12] });
    let bag = json!({ "Name": "Bag", "ContainedObjects": [bagged], "States": { "2": state } });
    let sandbox = Sandbox::new();
    let run =
        sandbox.write("a.json", json!({ "ObjectStates": [bag, ancient] }).to_string()).run("tts inspect a.json --json");
    assert_eq!(run.stderr, "");
    let line = |deck: Value, name, url: Value, grid: [Value; 2], slot| json!({ "deck": deck, "name": name, "face_url": url, "columns": grid[0], "rows": grid[1], "slot": slot });
    let expected = [
        line("Bagged".into(), "Stale", "https://example.com/a.png".into(), [3.into(), 2.into()], 3),
        line("Bagged".into(), "Bare", "https://example.com/a.png".into(), [3.into(), 2.into()], 0),
        line(Value::Null, "State", "https://example.com/c.png".into(), [1.into(), 1.into()], 0),
        line("".into(), "", Value::Null, [Value::Null, Value::Null], 7),
        line("".into(), "", Value::Null, [Value::Null, Value::Null], 12),
    ];
    assert_eq!(run.ok().json_lines(), expected);
}

#[test]
fn inspect_says_what_would_go_wrong_for_others() {
    let lone_object =
        deck("Solo", sheet(r"file:///C:\art\a.png", "https://example.com/b.png", 2, 2), &[card("Far", 104)]);
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.json", format!("\u{feff}{lone_object}")).run("tts inspect a.json").ok();
    run.says(&["Solo: 1 card", r"local file file:///C:\art\a.png", "one-card deck", "slot 4, which is off its 2x2"]);
}

#[test]
fn saves_that_cannot_be_read_are_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (content, cause) in [
        ("", "it is empty"),
        ("name,copies", "not a JSON object"),
        ("{\"cards\": []}", "no ObjectStates"),
        ("{\"ObjectStates\": [\n{\"Name\": \"Ca", "truncated"),
        ("{\"ObjectStates\": [\n{\"Name\" 1}]}", "a.json:2"),
        (&"{\"ContainedObjects\":[".repeat(100_000), "limit of 128"),
    ] {
        sandbox.write("a.json", content).run("tts inspect a.json").exits(2).says(&[cause]);
    }
    let nested = |levels: usize| format!("{{\"ObjectStates\":{}{}}}", "[".repeat(levels - 1), "]".repeat(levels - 1));
    sandbox.write("a.json", nested(128)).run("tts inspect a.json").ok();
    sandbox.write("a.json", nested(129)).run("tts inspect a.json").exits(2);
    fs::File::create(sandbox.path("huge.json")).unwrap().set_len(500_000_001).unwrap();
    sandbox.run("tts inspect huge.json").exits(2).says(&["limit of 500 MB"]);
}

fn middle_pixel(sandbox: &Sandbox, path: &str) -> [u8; 3] {
    let picture = image::open(sandbox.path(path)).unwrap().into_rgb8();
    picture.get_pixel(picture.width() / 2, picture.height() / 2).0
}

#[test]
fn import_cuts_cards_from_cached_pictures_and_stays_in_its_folder() {
    let sandbox = Sandbox::new();
    // Cells of 50.5 by 70.5 pixels, each its own colour.
    let cells =
        RgbImage::from_fn(101, 141, |x, y| Rgb([if x > 50 { 200 } else { 0 }, if y > 70 { 200 } else { 0 }, 9]));
    fs::create_dir_all(sandbox.path("tts/Mods/Images")).unwrap();
    cells.save(sandbox.path("tts/Mods/Images/httpsexamplecomapng.png")).unwrap();
    let cards =
        [card("../../x", 101), card("[b]Goblin[/b]", 102), card("Goblin", 103), card("Goblin", 103), card("", 109)];
    let decks = [
        deck("../../d", sheet("https://example.com/a.png", "https://example.com/lost.png", 2, 2), &cards),
        deck("Two", sheet("https://example.com/a.png", "https://example.com/lost.png", 2, 2), &cards[2..4]),
    ];
    sandbox.write("a.json", json!({ "ObjectStates": decks }).to_string());
    let run = sandbox.run("tts import a.json in/game --tts-dir tts").ok();
    run.says(&["missing  https://example.com/lost.png", "slot 9 is off"]);
    assert_eq!(fs::read_dir(sandbox.path("in")).unwrap().count(), 1);
    let listed = sandbox.run("list in/game --json").ok().json_lines();
    let listed: Vec<String> =
        listed.iter().map(|card| format!("{} {} {}", card["id"], card["name"], card["copies"])).collect();
    assert_eq!(
        listed,
        [r#""x" "../../x" 1"#, r#""Goblin" "Goblin" 1"#, r#""Goblin-2" "Goblin" 4"#, r#""Card-4" "Card 4" 1"#]
    );
    let faces = ["x", "Goblin", "Goblin-2"].map(|id| middle_pixel(&sandbox, &format!("in/game/faces/{id}.png")));
    assert_eq!(faces, [[200, 0, 9], [0, 200, 9], [200, 200, 9]]);
    sandbox.run("build in/game --only tts").ok();
    assert_eq!(census(&sandbox.json("output/game/tts/game.json")["ObjectStates"][1]), "Goblin 2");
    sandbox.run("tts import a.json in/game --tts-dir tts").exits(2).says(&["not an empty folder"]);
}

/// Imports a deck of `cards` as `game`, and gives the cards that a build of that has.
fn imported_and_built(sandbox: &Sandbox, cards: &[Value]) -> Vec<Value> {
    let deck = deck("D", sheet("https://example.com/a.png", "https://example.com/b.png", 2, 2), cards);
    sandbox.write("a.json", deck.to_string()).run("tts import a.json game --tts-dir .").ok();
    sandbox.edit("game/game.toml", "poker", "12mm x 16mm").run("build game --only tts").ok();
    objects(&sandbox.json("output/game/tts/game.json"), "Card").into_iter().cloned().collect()
}

#[test]
fn import_loses_nothing_that_a_save_says_of_a_card() {
    let said = [
        ("Description", json!("50%n, C:\\new <br> *a* {b}")),
        ("Description", json!("[FF0000]Hot[-]\n[u]x[/u]")),
        ("Nickname", json!("[00FF00]Elf[-] 5%n")),
        ("GMNotes", json!("{\"a\": 1}")),
        ("Tags", json!(["a, b", "c"])),
        ("LuaScript", json!("print(1)")),
    ];
    let mut cards = vec![card("Elf", 100); said.len()];
    cards.iter_mut().zip(&said).for_each(|(card, (field, value))| card[field] = value.clone());
    let sandbox = Sandbox::new();
    let built = imported_and_built(&sandbox, &cards);
    assert_eq!(built.len(), cards.len());
    for (built, (field, value)) in built.iter().zip(&said[..5]) {
        assert_eq!(built[field], *value);
    }
    assert!(sandbox.files("game/scripts").into_values().eq([b"print(1)"]));
}

#[test]
fn imported_text_is_never_a_formula() {
    let mut cards = [card("=1+1", 100), card("-2", 101)];
    (cards[0]["Description"], cards[1]["GMNotes"]) = ("@SUM(1)".into(), "+1".into());
    let sandbox = Sandbox::new();
    let built = imported_and_built(&sandbox, &cards);
    assert!(!sandbox.read("game/cards.csv").split([',', '\n']).any(|cell| cell.starts_with(['=', '+', '-', '@'])));
    let texts = [&built[0]["Nickname"], &built[0]["Description"], &built[1]["Nickname"], &built[1]["GMNotes"]];
    assert_eq!(texts, ["=1+1", "@SUM(1)", "-2", "+1"]);
}

#[test]
fn import_finds_steams_pictures_under_either_host_and_after_a_killed_run() {
    let sandbox = Sandbox::new();
    let urls = ["http://cloud-3.steamusercontent.com/ugc/1/AA/", "https://steamusercontent-a.akamaihd.net/ugc/2/BB/"];
    sandbox.write("a.json", deck("D", sheet(urls[0], urls[1], 2, 2), &[card("A", 100), card("B", 101)]).to_string());
    sandbox.write("game/.cardwright-import/faces/Old.png", "");
    for name in ["httpssteamusercontentaakamaihdnetugc1AA.png", "httpcloud3steamusercontentcomugc2BB.png"] {
        RgbImage::new(50, 70).save(sandbox.path(name)).unwrap();
    }
    assert!(sandbox.run("tts import a.json game --images . --tts-dir . --json").ok().texts("missing").is_empty());
    let files: Vec<String> = sandbox.files("game").into_keys().collect();
    assert_eq!(files, ["backs/A.png", "cards.csv", "faces/A.png", "faces/B.png", "game.toml"]);
}

#[test]
fn build_import_build_gives_the_same_cards() {
    let more = "[[cards]]\nfile = 'wide.csv'\norientation = 'landscape'\n[[deck]]\nname = 'Twice'\ncount = 2\n";
    let sandbox = woods(&CARDS.replace("Quick.", "**Quick** \\{x} [10]"), more);
    sandbox.write("woods/wide.csv", "name,copies,text\nField,2,Wide open.\n").write("tts/Saves/other.json", "{}");
    sandbox.run("build woods --only tts,cards").ok();
    sandbox.run(&format!("tts import {OBJECT} again --tts-dir tts")).ok();
    sandbox.run("build again --only tts,cards").ok();
    let summary = |path| {
        let describe =
            |card: &&Value| json!([card["Nickname"], card["Description"], card["Transform"]["scaleX"]]).to_string();
        let mut cards: Vec<String> = objects(&sandbox.json(path), "Card").iter().map(describe).collect();
        cards.sort();
        cards
    };
    assert_eq!(summary("output/again/tts/again.json"), summary(OBJECT));
    for id in ["Elf", "Orc", "Troll", "Field"] {
        let face = |game| image::open(sandbox.path(&format!("output/{game}/cards/{id}.png"))).unwrap().into_rgb8();
        let (before, after) = (face("woods"), face("again"));
        assert_eq!(before.dimensions(), after.dimensions());
        let error: usize = before.iter().zip(after.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        assert!(error < 3 * before.len(), "{id} differs by {}", error / before.len());
    }
}
