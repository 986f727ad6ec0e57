//! `tts update` on pieces, bags, new decks and a changed `count`.

use serde_json::{Value, json};

use super::{add_settings, isle, named, number, picture_of, table_of};
use crate::support::{Sandbox, project};
use crate::tts::{assert_loadable, census, objects};

/// The game, and its table after `arrange` as save.json.
fn saved(arrange: impl FnOnce(&mut Vec<Value>)) -> Sandbox {
    let sandbox = isle();
    let mut save = table_of(&sandbox);
    arrange(save["ObjectStates"].as_array_mut().unwrap());
    sandbox.write("save.json", format!("{save:#}"));
    sandbox
}

/// Also checks that a second update finds nothing to do. Gives the report and the save.
#[track_caller]
fn update(sandbox: &Sandbox) -> (Value, Value) {
    let run = || sandbox.run("tts update save.json isle --json").ok().json_lines().remove(0);
    let (report, again, save) = (run(), run(), sandbox.json("save.json"));
    assert_eq!(again["changed"], false, "{again}");
    assert_loadable(&save);
    (report, save)
}

fn find<'a>(all: &'a mut [Value], name: &str) -> &'a mut Value {
    all.iter_mut().find(|object| object["Nickname"] == name).unwrap()
}

#[test]
fn a_piece_gets_its_new_picture_and_keeps_its_place_and_script() {
    let sandbox = saved(|all| {
        let gold = find(all, "Gold")["ContainedObjects"][0].clone();
        all.push(gold);
        let sea = find(all, "Sea");
        (sea["LuaScript"], sea["Transform"]["posX"]) = ("mine".into(), 7.5.into());
    });
    assert_eq!(update(&sandbox).0["changed"], false);
    sandbox.edit("isle/coins.csv", "#ffcc00", "#123456").edit("isle/die.csv", "East", "Orient").edit(
        "isle/die.csv",
        "#300000",
        "red",
    );
    let (report, save) = update(sandbox.edit("isle/game.toml", "120mm x 80mm", "120mm x 127mm"));
    assert_eq!(
        (&report["updated"], &report["added"], &report["removed"]),
        (&json!(["Calm", "Gold", "Sea"]), &json!([]), &json!([]))
    );
    let golds = named(&save, "Custom_Token", "Gold").into_iter().map(|gold| picture_of(gold, "ImageURL")[(256, 256)].0);
    assert_eq!(golds.collect::<Vec<_>>(), [[0x12, 0x34, 0x56, 255]; 2]);
    let sea = named(&save, "Custom_Tile", "Sea")[0];
    assert_eq!((&sea["LuaScript"], number(sea, "posX"), number(sea, "scaleX")), (&json!("mine"), 7.5, 2.5));
    assert_eq!(objects(&save, "Custom_Dice")[0]["RotationValues"][2]["Value"], "Orient");
}

#[test]
fn pieces_come_and_go_and_what_the_maker_took_out_stays_out() {
    let sandbox = saved(|all| all.retain(|object| object["Nickname"] != "Wind"));
    sandbox.write("isle/coins.csv", "name,copies,color\nGold,50,#ffcc00\nRuby,1,red\n");
    sandbox.edit("isle/lands.csv", "Wood,3", "Bog,2,black,black\nWood,1").edit("isle/ships.csv", "3", "5");
    let (report, save) = update(&sandbox);
    let names = |bags: Vec<&Value>| bags.into_iter().map(|bag| bag["Nickname"].clone()).collect::<Value>();
    assert_eq!(names(objects(&save, "Infinite_Bag")), json!(["Gold", "Ruby"]));
    assert_eq!(names(objects(objects(&save, "Bag")[0], "Custom_Tile")), json!(["Wood", "Hill", "Bog", "Bog"]));
    assert_eq!((named(&save, "Custom_Token", "Ship").len(), objects(&save, "Custom_Dice").len()), (5, 0));
    assert_eq!((&report["absent_decks"], &report["new_decks"]), (&json!(["die"]), &json!([])));
    sandbox
        .edit("isle/ships.csv", "Ship", "Ships")
        .run("tts update save.json isle")
        .exits(2)
        .says(&["looks like a rename"]);
    add_settings(&sandbox, "[renamed]\nShip = 'Ships'\n");
    assert_eq!(named(&update(&sandbox).1, "Custom_Token", "Ships").len(), 5);
}

#[test]
fn a_new_deck_and_the_rulebook_get_free_places() {
    let sandbox = saved(|all| {
        all.retain(|object| object["Nickname"] != "Lands");
        let crew = all.iter_mut().filter(|object| object["Nickname"] == "Crew");
        crew.for_each(|deck| deck["ContainedObjects"][2]["LuaScript"] = "mine".into());
    });
    let before = sandbox.json("save.json")["ObjectStates"].as_array().unwrap().len();
    sandbox
        .edit("isle/game.toml", "count = 2", "count = 2\nwhere = \"name == 'Cook'\"")
        .write("isle/rules.pdf", "%PDF-1");
    add_settings(
        &sandbox,
        "[[deck]]\nname = 'Officers'\nfrom = 'cards'\nwhere = \"name == 'Mate'\"\ncount = 2\n[table]\nrulebook = 'rules.pdf'\n",
    );
    let (report, save) = update(&sandbox);
    assert_eq!((&report["new_decks"], &report["absent_decks"]), (&json!(["Officers"]), &json!(["Lands"])));
    let (old, new) = save["ObjectStates"].as_array().unwrap().split_at(before);
    assert_eq!(new.iter().map(|object| object["LuaScript"].clone()).collect::<Value>(), json!(["mine", "mine", ""]));
    for (one, other) in new.iter().flat_map(|one| old.iter().map(move |other| (one, other))).chain([(&new[0], &new[1])])
    {
        assert!(
            ["posX", "posZ"].iter().any(|axis| (number(one, axis) - number(other, axis)).abs() > 1.0),
            "{one} {other}"
        );
    }
    let (report, changed) = update(sandbox.write("isle/rules.pdf", "%PDF-2"));
    assert!(report["rulebook"] == true && objects(&changed, "Custom_PDF")[0]["CustomPDF"] != new[2]["CustomPDF"]);
}

#[test]
fn sets_follow_a_deck_s_count() {
    let sandbox = saved(|all| {
        let last = all.iter_mut().rfind(|object| object["Nickname"] == "Crew").unwrap();
        last["DeckIDs"].as_array_mut().unwrap().pop();
        let dealt = last["ContainedObjects"].as_array_mut().unwrap().pop();
        all.extend(dealt);
    });
    let (_, save) = update(sandbox.edit("isle/game.toml", "count = 2", "count = 1").edit(
        "isle/game.toml",
        "\"bag\"",
        "'bag'\ncount = 3",
    ));
    assert_eq!((census(&save), objects(&save, "DeckCustom").len()), ("Cook 2, Mate 1".to_owned(), 1));
    assert_eq!((objects(&save, "Bag").len(), named(&save, "Custom_Tile", "Wood").len()), (3, 9));
    let (_, save) = update(sandbox.edit("isle/game.toml", "count = 1", "count = 4").edit(
        "isle/game.toml",
        "count = 3",
        "count = 2",
    ));
    assert_eq!((census(&save), objects(&save, "DeckCustom").len()), ("Cook 8, Mate 4".to_owned(), 4));
    assert_eq!((objects(&save, "Bag").len(), named(&save, "Custom_Tile", "Wood").len()), (2, 6));
}

#[test]
fn cards_that_become_tokens_or_a_supply_are_followed() {
    let sandbox = saved(|_| {});
    let (_, save) = update(sandbox.edit("isle/game.toml", "\"cards.csv\"", "'cards.csv'\nkind = 'token'"));
    assert_eq!((census(&save), named(&save, "Custom_Token", "Cook").len()), (String::new(), 4));

    let sandbox = isle();
    sandbox.edit("isle/game.toml", "count = 2", "container = 'infinite-bag'");
    sandbox.write("save.json", table_of(&sandbox).to_string());
    let (_, save) = update(sandbox.edit("isle/cards.csv", "Mate,1", "Navigator,3"));
    assert_eq!((census(&save), objects(&save, "Infinite_Bag").len()), ("Cook 1, Navigator 1".to_owned(), 4));
}

#[test]
fn a_table_of_the_first_release_with_pieces_is_still_understood() {
    let sandbox = isle();
    sandbox.write("save.json", std::fs::read(project("tests/data/pieces/frozen-table.json")).unwrap());
    let (report, _) = update(sandbox.edit("isle/game.toml", "count = 2", "count = 3"));
    let added = json!([{ "id": "Cook", "deck": "Crew", "copies": 2 }, { "id": "Mate", "deck": "Crew", "copies": 1 }]);
    assert_eq!((&report["added"], &report["updated"], &report["left_out"]), (&added, &json!([]), &json!([])));
}
