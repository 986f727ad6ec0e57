//! The object in a built table, and what `tts update` does to it.

use serde_json::{Value, json};

use super::{FOUR, Table, build, worked};
use crate::support::stand_in::{StandIn, quoted};
use crate::support::{Sandbox, project};
use crate::tts::running::Running;

fn take_referee(save: &mut Value) -> Option<Value> {
    let objects = save["ObjectStates"].as_array_mut().unwrap();
    objects.iter().position(|object| object["Nickname"] == "Referee").map(|at| objects.remove(at))
}

fn do_without(sandbox: &Sandbox) {
    sandbox.write("g/game.toml", sandbox.read("g/game.toml") + "[table]\nreferee = false\n");
}

#[test]
fn the_table_is_otherwise_as_it_is_without_one() {
    let sandbox = worked("shedding");
    let mut with: Value = serde_json::from_str(&build(&sandbox)).unwrap();
    let script = take_referee(&mut with).unwrap()["LuaScript"].take();
    assert!(!script.as_str().unwrap().contains("require("));
    do_without(&sandbox);
    assert_eq!(with, serde_json::from_str::<Value>(&build(&sandbox)).unwrap());

    let sandbox = worked("shedding");
    sandbox.edit("g/game.toml", "rules = \"rules.lua\"", "");
    assert!(!build(&sandbox).contains("Referee"));
}

#[test]
fn an_update_brings_new_numbers_into_a_game_in_progress_and_leaves_other_scripts() {
    let table = Table::of(worked("hearts"));
    table.run(&format!("P.begin(1, {FOUR}) P.put(P.due(), P.held(P.due(), '2 of Clubs'))"));
    let (sandbox, mut save) = (&table.sandbox, table.stand_in.save());
    save["LuaScript"] = json!("-- the maker's");
    sandbox.write("save.json", save.to_string());
    assert_eq!(sandbox.run("tts update save.json g --json").ok().json_lines()[0]["referee"], Value::Null);

    sandbox.edit("g/cards.csv", "2 of Clubs,Clubs,2,0\n", "");
    sandbox.write("g/cards.csv", sandbox.read("g/cards.csv") + "2 of Clubs,Clubs,2,50\n");
    sandbox.run("tts update save.json g").ok().says(&["the Referee"]);
    assert_eq!(sandbox.json("save.json")["LuaScript"], "-- the maker's");
    table.run(&format!(
        "TTS.load({}) P.assert_laid() P.play(6) assert(P.board():find('points 50'), P.board())",
        quoted(&sandbox.read("save.json"))
    ));

    sandbox.edit("g/rules.lua", "zone(\"trick\")", "zone(\"trick\") zone(\"spare\")");
    sandbox.run("tts update save.json g").ok();
    table.run(&format!("TTS.load({}) P.assert_heard('cannot go on')", quoted(&sandbox.read("save.json"))));
}

#[test]
fn a_game_goes_on_through_a_push() {
    let sandbox = worked("hearts");
    let mut game = Running::with(&build(&sandbox));
    game.table.run(include_str!("players.lua"));
    game.table.run(&format!("local P = TTS.players P.begin(1, {FOUR}) P.play(3)"));
    sandbox.edit("g/cards.csv", "2 of Clubs,Clubs,2,0", "2 of Clubs,Clubs,2,50").edit("g/plain.toml", "red", "blue");
    game.push(&sandbox, "g").ok().says(&["the Referee"]);
    let table = Table { sandbox, stand_in: game.table };
    table.run("P.assert_laid() P.play(6) assert(P.board():find('points 50'), P.board())");
}

#[test]
fn an_update_keeps_an_edited_referee_and_brings_back_no_deleted_one() {
    let sandbox = worked("shedding");
    let built = build(&sandbox);
    let after_update = |save: String| {
        let run = sandbox.write("save.json", save).run("tts update save.json g").ok();
        (take_referee(&mut sandbox.json("save.json")), run)
    };
    sandbox.edit("g/rules.lua", "and 5 or 7", "and 5 or 8");
    let (edited, run) = after_update(built.replace("and 5 or 7", "and 5 or 6"));
    assert!(edited.unwrap()["LuaScript"].as_str().unwrap().contains("and 5 or 6"));
    run.says(&["has been edited"]);

    let mut without = serde_json::from_str(&built).unwrap();
    take_referee(&mut without);
    assert_eq!(after_update(without.to_string()).0, None);

    do_without(&sandbox);
    assert_eq!(after_update(built).0, None);
}

#[test]
fn a_game_saved_by_the_first_referee_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/format-1/scripted"), "g");
    let table = Table::of(sandbox);
    let state = std::fs::read_to_string(project("tests/data/referee-state.txt")).unwrap();
    let mut save = table.sandbox.json("table.json");
    save["ObjectStates"].as_array_mut().unwrap().last_mut().unwrap()["LuaScriptState"] = json!(state);
    let table = Table { stand_in: StandIn::with(&save.to_string()), ..table };
    table.stand_in.run(include_str!("players.lua"));
    table.run(&format!("for _, colour in ipairs({FOUR}) do TTS.sit(colour) end P.click('White', 'Tidy') P.play(16)"));
    table.assert_legal("Record");
    assert!(table.sandbox.read("record.txt").starts_with(state.split_once('\n').unwrap().1));
}
