//! `tts update`, on saves that are rearranged as play and a maker would leave them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Sandbox, project};
use crate::tts::{CARDS, OBJECT, TABLE, assert_loadable, census, local_path, objects, set_up, sheet_of, woods};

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
        blank(&mut save, &["Description", "Memo", "CardID", "DeckIDs", "CustomDeck"]);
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
        text = text.replace(&sheet[field].to_string(), &format!("\"{uploaded}\""));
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

const SET: &str = "name,rarity,text\nA,Common,a\nB,Common,b\nC,Common,c\nR,Rare,r\nS,Rare,s\n";
const BY_RARITY: &str = "[[deck]]\nsplit-by = 'rarity'\n";

/// A deck called `name` of copies of the cards with these one-letter names.
fn pile_of(save: &Value, name: &str, letters: &str) -> Value {
    let cards = objects(save, "Card");
    let copy = |letter: char| (*cards.iter().find(|card| card["Nickname"] == letter.to_string()).unwrap()).clone();
    let (mut pile, cards) = (save["ObjectStates"][0].clone(), letters.chars().map(copy).collect::<Vec<_>>());
    pile["DeckIDs"] = cards.iter().map(|card| card["CardID"].clone()).collect();
    (pile["Nickname"], pile["ContainedObjects"]) = (name.into(), cards.into());
    pile
}

/// The cards of each object, as "AB RS".
fn piles(save: &Value) -> String {
    let names = |pile| objects(pile, "Card").iter().map(|card| card["Nickname"].as_str().unwrap()).collect::<String>();
    save["ObjectStates"].as_array().unwrap().iter().map(names).collect::<Vec<_>>().join(" ")
}

/// Memos as the first release wrote them.
fn without_looks(save: &str) -> String {
    let mut parts = save.split("&look=");
    parts.next().into_iter().chain(parts.map(|part| &part[part.find('"').unwrap()..])).collect()
}

#[test]
fn decks_that_players_built_get_new_faces_alone() {
    let built = [("Ann's", "AAABBB"), ("", "AABR"), ("Common", "AAABBB"), ("Bo's", "ABC"), ("", "RSAABB")];
    let sandbox = saved(SET, BY_RARITY, |save| {
        for (name, letters) in built {
            let pile = pile_of(save, name, letters);
            save["ObjectStates"].as_array_mut().unwrap().push(pile);
        }
        // Ours are neither the first nor the largest, and one has lost its name.
        save["ObjectStates"][1]["Nickname"] = "Shop".into();
        save["ObjectStates"].as_array_mut().unwrap().rotate_left(2);
    });
    sandbox.write("save.json", without_looks(&sandbox.read("save.json")));
    let theirs = built.map(|(_, letters)| letters).join(" ");
    let moved = format!("{}D,Common,d\n", SET.replace("A,Common,a", "A,Rare,new"));
    let (report, save) = update(&sandbox, &moved, "");
    assert_eq!(piles(&save), format!("{theirs} BCD RSA"));
    let named: Vec<&Value> = report["other_piles"].as_array().unwrap().iter().map(|pile| &pile["name"]).collect();
    assert_eq!(named, built.map(|(name, _)| name));
    let cards = objects(&save, "Card");
    assert!(cards.iter().all(|card| sheet_of(card) == sheet_of(cards[0])) && cards[0]["Description"] == "new");
    let (_, save) = update(&sandbox, &moved.replace("B,Common,b\n", ""), "");
    assert_eq!(piles(&save), format!("{theirs} CD RSA"));
    sandbox.run("tts update save.json woods").ok().says(&["not ours  Ann's (6 cards", "\"B\" is gone from the game"]);
}

#[test]
fn our_piles_are_known_when_cut_copied_or_drawn_from() {
    let cards = "name,text\nA,a\nB,b\nC,c\nD,d\n";
    for (before, after) in [
        (&[("Woods", "BC"), ("Woods", "DA")][..], "BCE D"),
        (&[("Woods", "ABCD"), ("Woods", "DCBA")], "BCDE DCBE"),
        (&[("Woods", "CD"), ("Ann's draft", "AB")], "CDE AB"),
        (&[("Ann's", "AB")], "AB"),
    ] {
        let sandbox = saved(cards, "", |save| {
            save["ObjectStates"] = before.iter().map(|(name, letters)| pile_of(save, name, letters)).collect();
        });
        assert_eq!(piles(&update(&sandbox, &cards.replace("A,a", "E,new"), "").1), after);
    }
}

#[test]
fn scripts_and_notes_outlive_a_move_and_a_deck() {
    let sandbox = saved(SET, BY_RARITY, |save| {
        let rare = &mut save["ObjectStates"][1];
        (rare["LuaScript"], rare["GMNotes"]) = ("deck()".into(), "of the deck".into());
        let card = &mut rare["ContainedObjects"][0];
        (card["LuaScript"], card["GMNotes"], card["Tags"]) = ("card()".into(), "of the card".into(), json!(["mine"]));
    });
    let before = sandbox.read("save.json");
    let mut without_commons = sandbox.json("save.json");
    without_commons["ObjectStates"].as_array_mut().unwrap().remove(0);
    for (save, card, why) in [
        (without_commons.to_string(), "R", "\"R\" has a script or GM notes, and moves to a deck that the save lacks"),
        (before, "S", "the deck \"Rare\" would fall under two cards, and lose its script"),
    ] {
        let cards = SET.replace(&format!("{card},Rare"), &format!("{card},Common"));
        sandbox.write("save.json", &save).write("woods/cards.csv", cards);
        sandbox.run("tts update save.json woods").exits(2).says(&[why]);
        assert_eq!(sandbox.read("save.json"), save);
    }
    let (_, save) = update(&sandbox, &SET.replace("R,Rare", "R,Common"), "");
    assert_eq!(piles(&save), "ABCR S");
    let [.., moved, last] = objects(&save, "Card")[..] else { panic!("{save}") };
    assert_eq!([&moved["LuaScript"], &moved["GMNotes"], &moved["Tags"][0]], ["card()", "of the card", "mine"]);
    assert_eq!([&last["LuaScript"], &last["GMNotes"]], ["deck()", "of the deck"]);
    let run = sandbox.write("woods/cards.csv", SET.replace("R,Rare,r\n", "")).run("tts update save.json woods").ok();
    run.says(&["\"R\" is taken out with its script"]);
}

#[test]
fn only_the_card_that_changed_is_updated() {
    let (with_look, without) = (saved(CARDS, "", |_| {}), saved(CARDS, "", |_| {}));
    fs::remove_dir_all(with_look.path("output")).unwrap();
    without.write("save.json", without_looks(&without.read("save.json")));
    assert_eq!(update(&without, CARDS, "").0["changed"], false);
    for sandbox in [with_look, without] {
        // The tooltip stays, so only the picture can tell.
        sandbox.write("save.json", sandbox.read("save.json").replace("Quick.", "Slow."));
        let (report, _) = update(&sandbox, &CARDS.replace("Quick.", "Slow."), "");
        assert_eq!((&report["updated"], &report["moved"]), (&json!(["Elf"]), &json!(["Orc", "Troll"])));
    }
}

#[test]
fn percent_encoded_addresses_are_mended() {
    let sandbox = woods(CARDS, "");
    sandbox.write("my tts/Saves/other.json", "{}");
    sandbox.run_with(&["tts", "install", "woods", "--tts-dir", "my tts"], "").ok();
    let installed = sandbox.read("my tts/Saves/woods-table.json");
    let (report, save) = update(sandbox.write("save.json", installed.replace("my tts", "my%20tts")), CARDS, "");
    assert_eq!((&report["changed"], &report["updated"]), (&json!(true), &json!([])));
    let installed = sandbox.json("my tts/Saves/woods-table.json");
    assert!(objects(&save, "Card").iter().all(|card| sheet_of(card) == sheet_of(objects(&installed, "Card")[0])));
}

#[test]
fn the_notebook_is_refreshed_unless_the_maker_has_edited_it() {
    for is_marked in [true, false] {
        let sandbox = woods(CARDS, "[table]\nseats = 1\nnotebook = ['rules.txt', 'faq.txt', 'old.txt']\n");
        sandbox.write("woods/rules.txt", "Draw five.").write("woods/faq.txt", "Ask.").write("woods/old.txt", "Old.");
        sandbox.run("build woods --only tts").ok();
        sandbox.write("save.json", sandbox.read(TABLE).replace("Ask.", "Mine."));
        if is_marked {
            fs::remove_dir_all(sandbox.path("output")).unwrap();
        } else {
            let memo = objects(&sandbox.json(TABLE), "HandTrigger")[0]["Memo"].to_string();
            sandbox.edit("save.json", &format!("\"Memo\": {memo},"), "");
        }
        sandbox.edit("woods/game.toml", "old.txt", "new.txt").write("woods/new.txt", "New.");
        for rules in ["Draw six.", "Draw seven."] {
            let (_, save) = update(sandbox.write("woods/rules.txt", rules).write("woods/faq.txt", "No."), CARDS, "");
            let bodies: Vec<&Value> = save["TabStates"].as_object().unwrap().values().map(|tab| &tab["body"]).collect();
            assert_eq!(bodies, [rules, "Mine.", "Woods: 6 cards\n", "", "New."]);
        }
        sandbox.run("tts update save.json woods").ok().says(&["page \"Faq\" differs"]);
    }
}

/// Only here can a test see that the update has read the save and waits for its turn to paint.
#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_written_meanwhile_is_read_again() {
    let sandbox = saved(CARDS, "", |save| save["Note"] = "older".into());
    let turn = fs::File::create(sandbox.path("output/woods/.cache/.cardwright-turn.tmp")).unwrap();
    turn.lock().unwrap();
    sandbox.write("woods/cards.csv", CARDS.replace("Quick.", "Slow."));
    let mut child = sandbox
        .command(&["--quiet", "tts", "update", "save.json", "woods"])
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let open_files = format!("/proc/{}/fd", child.id());
    let is_turn =
        |file: fs::DirEntry| fs::read_link(file.path()).is_ok_and(|path| path.ends_with(".cardwright-turn.tmp"));
    while child.try_wait().unwrap().is_none() && !fs::read_dir(&open_files).into_iter().flatten().flatten().any(is_turn)
    {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    sandbox.edit("save.json", "older", "newer");
    drop(turn);
    assert!(child.wait().unwrap().success());
    let save = sandbox.json("save.json");
    assert_eq!([&save["Note"], &objects(&save, "Card")[0]["Description"]], ["newer", "Slow."]);
}
