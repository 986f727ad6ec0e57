//! `tts update`, on saves that are rearranged as play and a maker would leave them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Sandbox, project};
use crate::tts::{CARDS, OBJECT, assert_loadable, census, local_path, objects, set_up, sheet_of, woods};

/// The game, and its saved object after `arrange` as save.json.
fn saved(cards: &str, more_settings: &str, arrange: impl FnOnce(&mut Value)) -> Sandbox {
    let sandbox = woods(cards, more_settings);
    sandbox.run("build woods --only tts").ok();
    let mut save = sandbox.json(OBJECT);
    arrange(&mut save);
    sandbox.write("save.json", format!("{save:#}"));
    sandbox
}

/// Takes the first card of that name out of the first deck.
fn draw(save: &mut Value, name: &str) -> Value {
    let deck = &mut save["ObjectStates"][0];
    let at = deck["ContainedObjects"].as_array().unwrap().iter().position(|card| card["Nickname"] == name).unwrap();
    deck["DeckIDs"].as_array_mut().unwrap().remove(at);
    deck["ContainedObjects"].as_array_mut().unwrap().remove(at)
}

fn put(save: &mut Value, object: Value) {
    save["ObjectStates"].as_array_mut().unwrap().push(object);
}

/// Updates save.json to `cards`, and checks that a second update finds nothing to do. Gives the report and the save.
#[track_caller]
fn update(sandbox: &Sandbox, cards: &str, flags: &str) -> (Value, Value) {
    let line = format!("tts update save.json woods --json {flags}");
    let report = sandbox.write("woods/cards.csv", cards).run(&line).ok().json_lines().remove(0);
    let written = sandbox.read("save.json");
    assert_eq!(sandbox.run(&line).ok().json_lines()[0]["changed"], false);
    assert_eq!(sandbox.read("save.json"), written);
    let save = sandbox.json("save.json");
    assert_loadable(&save);
    (report, save)
}

/// Gives the one sheet key 7, as the game does when it loads a deck.
fn renumbered(text: &str) -> String {
    let id = objects(&serde_json::from_str(text).unwrap(), "Card")[0]["CardID"].as_u64().unwrap();
    text.replace(&format!("\"{}\"", id / 100), "\"7\"").replace(&format!(" {}", id / 100), " 7")
}

#[test]
fn nothing_changed_leaves_every_byte() {
    let sandbox = saved(CARDS, "", |save| {
        let troll = draw(save, "Troll");
        put(save, json!({ "Name": "Bag", "ContainedObjects": [troll] }));
        draw(save, "Elf");
    });
    let odd =
        format!("\u{feff}{}", renumbered(&sandbox.read("save.json")).replace('\n', "\r\n").replace("0.5,", "5E-01,"));
    sandbox.write("save.json", &odd).run("tts update save.json woods").ok().says(&["up to date", "left out  1 x Elf"]);
    assert_eq!(sandbox.read("save.json"), odd);
    assert!(!sandbox.path("save.json.bak").exists());
}

#[test]
fn only_pictures_names_and_text_change() {
    let sandbox = saved(CARDS, "", |save| {
        let (mut elf, orc) = (draw(save, "Elf"), draw(save, "Orc"));
        elf["LuaScript"] = "print('mine')".into();
        elf["GMNotes"] = "mine".into();
        put(save, json!({ "Name": "Bag", "Odd": [null], "ContainedObjects": [elf], "States": { "2": orc } }));
    });
    let before = renumbered(&sandbox.read("save.json"))
        .replace("0.5,", "5E-01,")
        .replace("\"Type\": 0", "\"Type\": 1, \"X\": 2");
    let (report, save) = update(sandbox.write("save.json", &before), &CARDS.replace("Quick.", "Slow."), "");
    assert_eq!(sandbox.read(report["backup"].as_str().unwrap()), before);
    let others = |text: &str| {
        let mut save: Value = serde_json::from_str(text).unwrap();
        blank(&mut save, &["Description", "CardID", "DeckIDs", "CustomDeck"]);
        save.to_string()
    };
    assert_eq!(others(&sandbox.read("save.json")), others(&before));
    assert!(sandbox.read("save.json").contains("5E-01,"));
    sandbox.run("build woods --only tts").ok();
    let built = sandbox.json(OBJECT);
    for card in objects(&save, "Card") {
        let twin = objects(&built, "Card").into_iter().find(|twin| twin["Nickname"] == card["Nickname"]).unwrap();
        assert_eq!((&card["Description"], &card["CardID"]), (&twin["Description"], &twin["CardID"]));
        assert_eq!(sheet_of(card)["FaceURL"], sheet_of(twin)["FaceURL"]);
        assert_eq!((&sheet_of(card)["Type"], &sheet_of(card)["X"]), (&json!(1), &json!(2)));
    }
    assert_eq!(save["ObjectStates"][0]["CustomDeck"].as_object().unwrap().len(), 1);
}

fn blank(value: &mut Value, names: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| blank(item, names)),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, field)| match names.contains(&name.as_str()) {
            true => *field = Value::Null,
            false => blank(field, names),
        }),
        _ => {}
    }
}

#[test]
fn copies_come_and_go_but_what_the_maker_took_out_stays_out() {
    let sandbox = saved(CARDS, "", |save| _ = [draw(save, "Troll"), draw(save, "Elf")]);
    let cards = "name,copies,text\nElf,5,Quick.\nOrc,1,Hits hard.\nTroll,1,Heals each turn.\nWolf,2,Howls.\n";
    let (report, save) = update(&sandbox, cards, "");
    assert_eq!(census(&save["ObjectStates"][0]), "Elf 4, Orc 1, Wolf 2");
    let copies = |id, copies| json!({ "id": id, "deck": "Woods", "copies": copies });
    assert_eq!(report["added"], json!([copies("Elf", 2), copies("Wolf", 2)]));
    assert_eq!(report["removed"], json!([copies("Orc", 1)]));
    assert_eq!(report["left_out"], json!([copies("Elf", 1), copies("Troll", 1)]));
}

#[test]
fn each_set_of_a_deck_gains_and_loses() {
    let sandbox = saved(CARDS, "[[deck]]\ncount = 2\n", |save| {
        let dealt = [draw(save, "Elf"), draw(save, "Troll")];
        dealt.into_iter().for_each(|card| put(save, card));
    });
    let (_, save) = update(&sandbox, "name,copies,text\nElf,2,Quick.\nOrc,3,Hits hard.\n", "");
    let piles: Vec<String> = save["ObjectStates"].as_array().unwrap().iter().map(census).collect();
    assert_eq!(piles, ["Elf 1, Orc 3", "Elf 2, Orc 3", "Elf 1"]);
}

#[test]
fn a_deck_shrinks_to_a_card_and_grows_back_where_it_lay() {
    let sandbox = saved(CARDS, "", |save| save["ObjectStates"][0]["Transform"]["posX"] = 9.5.into());
    for (cards, name, expected) in [
        ("name,copies,text\nOrc,1,Hits hard.\n", "Card", "Orc 1"),
        ("name,copies,text\nWolf,1,Howls.\n", "Card", "Wolf 1"),
        ("name,copies,text\nWolf,2,Howls.\nBat,1,Flies.\n", "DeckCustom", "Bat 1, Wolf 2"),
    ] {
        let (_, save) = update(&sandbox, cards, "");
        let [pile] = &save["ObjectStates"].as_array().unwrap()[..] else { panic!("{save:#}") };
        assert_eq!((pile["Name"].as_str().unwrap(), &*census(pile)), (name, expected));
        assert_eq!(pile["Transform"]["posX"], 9.5);
    }
}

#[test]
fn a_rename_must_be_declared() {
    let sandbox = saved(CARDS, "", |save| _ = draw(save, "Troll"));
    let (before, renamed) = (sandbox.read("save.json"), CARDS.replace("Elf", "Sprite").replace("Troll", "Giant"));
    let run = sandbox.write("woods/cards.csv", &renamed).run("tts update save.json woods").exits(2);
    run.says(&["\"Elf\" = \"Sprite\"", "[renamed]", "--no-renames"]);
    sandbox.run("tts update save.json woods --no-renames --dry-run").ok().says(&["removed   3 x Elf", "dry run"]);
    assert!(sandbox.read("save.json") == before && !sandbox.path("save.json.bak").exists());
    assert_eq!(fs::read_dir(sandbox.path("output/woods/tts/sheets")).unwrap().count(), 2);
    assert!(sandbox.read(OBJECT).contains("Elf") && !sandbox.read("woods/cardwright.lock").contains("Sprite"));
    set_up(&sandbox, "[renamed]\nElf = 'Sprite'\nTroll = 'Giant'\n[[deck]]\nname = 'New name'\n");
    let (report, save) = update(&sandbox, &renamed, "");
    assert_eq!((census(&save), &report["renamed"]), ("Orc 2, Sprite 3".to_owned(), &json!({ "Elf": "Sprite" })));
    assert_eq!(objects(&save, "Card")[0]["GUID"], objects(&serde_json::from_str(&before).unwrap(), "Card")[0]["GUID"]);
}

#[test]
fn uploads_that_have_not_changed_keep_their_address() {
    let sandbox = saved(CARDS, "", |_| {});
    let (mut text, sheet) =
        (sandbox.read("save.json"), sheet_of(objects(&sandbox.json("save.json"), "Card")[0]).clone());
    let [_, back] = ["FaceURL", "BackURL"].map(|field| {
        let sha1 = sha1_smol::Sha1::from(fs::read(local_path(&sheet[field])).unwrap()).digest().to_string();
        let uploaded = format!("https://steam.example/ugc/17/{}/", sha1.to_uppercase());
        text = text.replace(sheet[field].as_str().unwrap(), &uploaded);
        uploaded
    });
    let (report, _) = update(sandbox.write("save.json", &text), CARDS, "");
    assert_eq!((&report["changed"], &report["upload"]), (&json!(false), &json!([])));
    let (report, save) = update(&sandbox, &CARDS.replace("Quick.", "Slow."), "");
    let sheet = sheet_of(objects(&save, "Card")[0]);
    assert_eq!((&sheet["BackURL"], &report["upload"]), (&json!(back), &json!([local_path(&sheet["FaceURL"])])));
    let (_, save) = update(&sandbox, CARDS, "--base-url https://example.com/woods");
    let sheet = sheet_of(objects(&save, "Card")[0]);
    assert!(sheet["FaceURL"].as_str().unwrap().starts_with("https://example.com/woods/") && sheet["BackURL"] == back);
}

#[test]
fn png_sheets_stay_png() {
    let sandbox = woods(CARDS, "");
    sandbox.run("build woods --only tts --sheet-format png").ok();
    sandbox.run(&format!("tts update {OBJECT} woods")).ok().says(&["up to date"]);
}

#[test]
fn a_save_of_an_installed_game_gets_installed_pictures() {
    let sandbox = woods(CARDS, "");
    sandbox.write("tts/Saves/other.json", "{}").run("tts install woods --tts-dir tts").ok();
    sandbox
        .write("woods/cards.csv", CARDS.replace("Quick.", "Slow."))
        .run("tts update tts/Saves/woods-table.json woods")
        .ok();
    fs::remove_dir_all(sandbox.path("output")).unwrap();
    let table = sandbox.json("tts/Saves/woods-table.json");
    let elf = objects(&table, "Card")[0];
    assert!(elf["Description"] == "Slow." && image::open(local_path(&sheet_of(elf)["FaceURL"])).is_ok());
}

#[test]
fn an_older_mod_is_adopted_by_name() {
    let card = |(name, id): (&str, u32)| json!({ "Name": "Card", "Nickname": name, "CardID": id });
    let cards = [("[b]elf[/b]", 100), ("Orc ", 101), ("Joker", 102)].map(card);
    let sheet = json!({ "FaceURL": "https://example.com/a.png", "BackURL": "b", "NumWidth": 2, "NumHeight": 2 });
    let deck =
        json!({ "Name": "Deck", "DeckIDs": [100, 101, 102], "CustomDeck": { "1": sheet }, "ContainedObjects": cards });
    let sandbox = woods(CARDS, "");
    sandbox.write("save.json", json!({ "ObjectStates": [deck] }).to_string());
    sandbox.run("tts update save.json woods").exits(2).says(&["no cards of Woods", "--adopt"]);
    let (report, save) = update(&sandbox, CARDS, "--adopt");
    assert_eq!((&report["adopted"], &report["unmatched"]), (&json!(["Elf", "Orc"]), &json!(["Joker"])));
    let deck = &save["ObjectStates"][0];
    assert_eq!((&deck["ContainedObjects"][2], &deck["CustomDeck"]["1"]), (&cards[2], &sheet));
    assert_eq!(sheet_of(&deck["ContainedObjects"][0])["BackIsHidden"], true);
    let (_, save) = update(&sandbox, &CARDS.replace("Orc,2", "Orc,3"), "");
    assert_eq!(census(&save), "Elf 1, Joker 1, Orc 2");
}

#[test]
fn a_truncated_save_is_left_alone() {
    let sandbox = saved(CARDS, "", |_| {});
    let cut = &sandbox.read("save.json")[..2000];
    sandbox.write("save.json", cut).run("tts update save.json woods").exits(2).says(&["truncated", "autosave"]);
    assert!(sandbox.read("save.json") == cut && !sandbox.path("save.json.bak").exists());
}

/// The sample was written for `CARDS`, and then lost its Troll.
#[test]
fn memos_of_format_1_are_understood() {
    let sandbox = woods(CARDS, "");
    sandbox.write("save.json", fs::read(project("tests/data/format-1/save.json")).unwrap());
    let (_, save) = update(&sandbox, &format!("{}Wolf,1,Howls.\n", CARDS.replace("Orc,2", "Orc,3")), "");
    assert_eq!(census(&save), "Elf 3, Orc 3, Wolf 1");
}
