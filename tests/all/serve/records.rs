//! The referee's games, as its page asks for them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::server::{Reply, Server};
use super::with_shipped;
use crate::support::Sandbox;

fn play(server: &Server, game: &Value, line: &str) -> Reply {
    let path = format!("/api/records/{}", game["id"].as_str().unwrap());
    server.post(&path, json!({ "seen": game["version"], "action": { "play": line } }))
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
                let undo = json!({ "seen": after["version"], "action": "undo" });
                game = server.post(&format!("/api/records/{}", game["id"].as_str().unwrap()), undo).ok();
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
fn another_game_with_creatures_is_not_taken_for_crusaders() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Type,Attack\nImp,Demon,3\n");
    let server = Server::start(&sandbox, "cards.csv");
    assert_eq!(server.get("/api/games/cards.csv").ok()["has_rules"], false);
    assert_eq!(server.get("/api/referee").ok()["titles"][2]["card_sets"], json!(["the built-in cards"]));
}
