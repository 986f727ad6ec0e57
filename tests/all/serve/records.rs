//! The referee's games, as its page asks for them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::server::{Reply, Server};
use super::with_shipped;
use crate::support::Sandbox;

fn address(game: &Value) -> String {
    format!("/api/records/{}", game["id"].as_str().unwrap())
}

fn act(server: &Server, game: &Value, action: Value) -> Reply {
    server.post(&address(game), json!({ "seen": game["version"], "action": action }))
}

fn play(server: &Server, game: &Value, line: &str) -> Reply {
    act(server, game, json!({ "play": line }))
}

/// Taps one choice, and then the first that is offered until they make a move.
fn line_after(server: &Server, game: &Value, index: usize) -> String {
    let (mut choice, mut taps) = (game["choices"][index].clone(), index.to_string());
    while choice["line"].is_null() {
        let path = format!("/api/records/{}?taps={taps}", game["id"].as_str().unwrap());
        choice = server.get(&path).ok()["choices"][0].take();
        assert!(!choice.is_null(), "{taps} leads nowhere");
        taps += ",0";
    }
    choice["line"].as_str().unwrap().to_owned()
}

#[test]
fn every_spoil_and_ability_of_crusaders_can_be_played_by_tapping() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "crusaders");
    let mut played = BTreeSet::new();
    for lineup in ["Frog Prince, Belfry Owl, Abbey Bee", "Moat Swan, Tower Raven, Dawn Herald"] {
        let record = format!("Game: Crusaders\nA lineup {lineup}\nB lineup {lineup}\nA starts\n");
        let mut game = server.post("/api/referee/adopt", record).ok();
        for (index, choice) in game["choices"].as_array().unwrap().clone().iter().enumerate() {
            if played.insert(choice["label"].as_str().unwrap().split(':').next().unwrap().to_owned()) {
                let after = play(&server, &game, &line_after(&server, &game, index)).ok();
                game = act(&server, &after, json!("undo")).ok();
            }
        }
    }
    let cards = sandbox.run("list crusaders --json").ok().json_lines();
    let spoils = cards.iter().filter(|card| card["fields"]["type"] != "creature").map(|card| card["name"].as_str());
    for name in spoils.flatten().chain(["Association", "Control", "Diving", "Fear", "Forced Alliance", "Maker"]) {
        assert!(played.contains(name), "{name} is not among {played:?}");
    }
}

#[test]
fn a_tap_on_a_position_that_has_passed_changes_nothing() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let game = server.post("/api/referee/adopt", "Game: Blade\nPlayers: A, B\n").ok();
    play(&server, &game, "3").ok();
    play(&server, &game, "3").refuses(409, "moved on");
    let file = format!("output/records/{}.txt", game["id"].as_str().unwrap());
    assert_eq!(sandbox.read(&file).matches("flips").count(), 1);
}

#[test]
fn the_designers_own_cards_are_played_and_named_in_the_record_once_they_differ() {
    let sandbox = with_shipped("crusaders");
    let server = Server::start(&sandbox, "game");
    let start =
        || server.post("/api/referee/start", json!({ "title": "Crusaders", "players": ["A", "B"], "rules": "" }));
    assert_eq!(start().ok()["record"], "Game: Crusaders\nPlayers: A, B\n");

    sandbox.edit("game/cards.csv", "Ember Wyrm,creature,Creatures,1,80", "Ember Wyrm,creature,Creatures,1,85");
    server.game_when("game", |game| game["changes"] == 1);
    let game = play(&server, &start().ok(), "A lineup Ember Wyrm, Abbey Bee, Moat Swan").ok();
    assert_eq!(game["view"]["players"][0]["lineup"][0]["attack"], 85);
    let record = server.get(&format!("/records/{}.txt", game["id"].as_str().unwrap())).text();
    let verdict = Sandbox::new().run_with(&["check", "-", "--json"], &record).ok().json_lines().remove(0);
    assert_eq!(verdict["lineups"]["A"][0]["attack"], 85);
}

#[test]
fn a_game_keeps_the_cards_that_it_began_with_through_an_edit_and_a_restart() {
    const WYRM: &str = "Ember Wyrm,creature,Creatures,1,";
    for served in ["game", "game/cards.csv"] {
        let sandbox = with_shipped("crusaders");
        sandbox.edit("game/cards.csv", &format!("{WYRM}80"), &format!("{WYRM}85"));
        let server = Server::start(&sandbox, served);
        let setup = json!({ "title": "Crusaders", "players": ["A", "B"], "rules": "" });
        let lineup = "lineup Ember Wyrm, Abbey Bee, Moat Swan";
        let moves = format!("A {lineup}\nB {lineup}\nA starts\nA plays Declaration of War\nA ends");
        let begun = server.post("/api/referee/start", &setup).ok();
        let started = moves.lines().fold(begun, |game, line| play(&server, &game, line).ok());
        let pasted = format!("Game: Crusaders\nCards: {}\n{moves}", sandbox.path(served).display());
        let adopted = server.post("/api/referee/adopt", pasted).ok();

        sandbox.edit("game/cards.csv", &format!("{WYRM}85"), &format!("{WYRM}95"));
        let server = server.restart(&sandbox, served);
        for before in [started, adopted] {
            let after = server.get(&address(&before)).ok();
            assert_eq!((&after["view"], &after["cards"]), (&before["view"], &before["cards"]));
            assert_eq!((&before["cards_edited"], &after["cards_edited"]), (&json!(false), &json!(true)));
            let picture = format!("/pictures/{}/small.jpg", after["cards"][1][1]["picture"].as_str().unwrap());
            assert_eq!(server.get(&picture).status, 200);
            let file = format!("output/records/{}.txt", after["id"].as_str().unwrap());
            let verdict = sandbox.run(&format!("check {file} --json")).ok().json_lines().remove(0);
            assert_eq!(verdict["lineups"]["B"][0]["damage"], 85);
        }
        let next = play(&server, &server.post("/api/referee/start", &setup).ok(), &format!("A {lineup}")).ok();
        assert_eq!(next["view"]["players"][0]["lineup"][0]["attack"], 95);
    }
}

#[test]
fn two_flips_entered_at_once_both_count_but_not_two_turns() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let game = server.post("/api/referee/adopt", "Game: Blade\nPlayers: A, B\n").ok();
    play(&server, &game, "A flips 3").ok();
    play(&server, &game, "A flips 4").refuses(409, "moved on");
    let game = play(&server, &game, "B flips 5").ok();
    assert_eq!(game["view"]["status"], "A to play");
    play(&server, &game, "A plays 4").ok();
    play(&server, &game, "B plays 4").refuses(409, "moved on");
}

#[test]
fn what_was_undone_is_told_and_can_be_redone_until_another_move() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let game = server.post("/api/referee/adopt", "Game: Blade\nA flips 3\nB flips 5\nA plays 4\n").ok();
    let twice = |game: &Value, action| act(&server, &act(&server, game, json!(action)).ok(), json!(action)).ok();
    let back = twice(&game, "undo");
    assert_eq!(back["undone"], "B flips 5");
    let again = twice(&back, "redo");
    assert_eq!((&again["view"], &again["undone"]), (&game["view"], &Value::Null));
    assert_eq!(play(&server, &twice(&again, "undo"), "B flips 6").ok()["undone"], Value::Null);
}

#[test]
fn a_rematch_is_one_game_for_all_and_a_deleted_game_comes_back_only_when_asked() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let game = server.post("/api/referee/adopt", "Game: Blade\nPlayers: A, B\nRules: video-game\nA concedes\n").ok();
    let next = server.post(&format!("{}/rematch", address(&game)), "").ok();
    assert_eq!(next["record"], "Game: Blade\nPlayers: A, B\nRules: video-game\n");
    assert_eq!(server.post(&format!("{}/rematch", address(&game)), "").ok()["id"], next["id"]);
    let unless = format!("{}?unless={}", address(&game), game["version"].as_str().unwrap());
    assert_eq!(server.get(&unless).ok()["rematch"], next["id"]);

    server.send(&format!("DELETE {}", address(&next)), &[], "").ok();
    let restore = |insists| {
        server.post(&format!("{}/restore", address(&next)), json!({ "record": next["record"], "insists": insists }))
    };
    restore(false).refuses(404, "no such game");
    assert_eq!(restore(true).ok()["id"], next["id"]);
}

#[test]
fn the_lobby_lists_every_game_and_tells_of_new_ones() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    let unless = format!("/api/referee?unless={}", server.get("/api/referee").ok()["version"].as_str().unwrap());
    assert_eq!(server.get(&unless).ok(), Value::Null);
    for number in 0..60 {
        sandbox.write(&format!("output/records/game-{number}.txt"), "Game: Blade\n");
    }
    assert_eq!(server.get(&unless).ok()["recent"].as_array().unwrap().len(), 60);
}

#[test]
fn another_game_with_creatures_is_not_taken_for_crusaders() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Type,Attack\nImp,Demon,3\n");
    let server = Server::start(&sandbox, "cards.csv");
    assert_eq!(server.get("/api/games/cards.csv").ok()["has_rules"], false);
    assert_eq!(server.get("/api/referee").ok()["titles"][2]["card_sets"], json!(["the built-in cards"]));
}
