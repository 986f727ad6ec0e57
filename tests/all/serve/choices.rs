//! What the referee's page is told of forbidden plays and of hidden hands.

use serde_json::{Value, json};

use super::server::Server;
use crate::support::Sandbox;

const DISCIPLINED: &str = "Castle Bearer, Gatebreaker Ram, Old Bulwark";
const PLAIN: &str = "Ember Wyrm, Winter Bear, Bramble Boar";

fn crusaders(own: &str, enemy: &str, moves: &str) -> String {
    format!("Game: Crusaders\nA lineup {own}\nB lineup {enemy}\nA starts\n{moves}")
}

fn labelled<'a>(choices: &'a Value, label: &str) -> Option<(usize, &'a Value)> {
    choices.as_array().unwrap().iter().enumerate().find(|(_, choice)| choice["label"] == label)
}

/// Taps these labels, of which the last is barred, and gives it.
fn barred(server: &Server, record: &str, labels: &[&str]) -> Value {
    let (mut game, mut taps) = (server.post("/api/referee/adopt", record).ok(), String::new());
    let path = format!("/api/records/{}", game["id"].as_str().unwrap());
    let (last, before) = labels.split_last().unwrap();
    for label in before {
        taps += &format!("{},", labelled(&game["choices"], label).expect(label).0);
        game = server.get(&format!("{path}?taps={taps}")).ok();
    }
    let choice = labelled(&game["barred"], last).expect(last).1;
    if let Some(line) = choice["line"].as_str() {
        let reply = server.post(&path, json!({"seen": game["version"], "action": {"play": line}}));
        reply.refuses(422, choice["refusal"]["rule"].as_str().unwrap());
    }
    choice.clone()
}

#[test]
fn a_forbidden_play_is_there_to_tap_and_gives_its_true_rule() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "crusaders");
    let blast =
        "Game: Blade II\nHand B: 2 2 3 3 4 4 5 5 6 6\nA flips 3\nB flips 5".replace("Hand", "Players: A, B\nHand");
    let switched = "A uses Association: Moat Swan, Tower Raven";
    let cases: [(String, &[&str], &str); 13] = [
        (crusaders(PLAIN, DISCIPLINED, ""), &["Turncoat's Purse"], "C18"),
        (crusaders(DISCIPLINED, PLAIN, ""), &["Postern Key"], "C18"),
        (crusaders("Old Bulwark, Ember Wyrm, Winter Bear", PLAIN, ""), &["Postern Key", "Old Bulwark"], "C18"),
        (crusaders("Moat Swan, Ember Wyrm, Winter Bear", PLAIN, ""), &["Association: Moat Swan"], "C14"),
        (crusaders("Moat Swan, Tower Raven, Ember Wyrm", PLAIN, switched), &["Association: Moat Swan"], "C14"),
        (crusaders("Belfry Owl, Ember Wyrm, Winter Bear", PLAIN, ""), &["Control: Belfry Owl"], "C19"),
        (crusaders("Old Bulwark, Belfry Owl, Winter Bear", PLAIN, ""), &["Control: Belfry Owl"], "C18"),
        (crusaders("Ember Wyrm, Frog Prince, Frog Prince", PLAIN, ""), &["Diving: Frog Prince (2)"], "C15"),
        (
            crusaders("Ember Wyrm, Abbey Bee, Dawn Herald", PLAIN, ""),
            &["Forced Alliance: Dawn Herald", "Ember Wyrm"],
            "C6",
        ),
        (crusaders(PLAIN, PLAIN, ""), &["Abbey Bee"], "C9"),
        ("Game: Crusaders".to_owned(), &["Ember Wyrm", "Ember Wyrm"], "C6"),
        ("Game: Crusaders".to_owned(), &["Greek Fire"], "C7"),
        (blast, &["Blast", "7"], "B1"),
    ];
    for (record, labels, rule) in cases {
        let choice = barred(&server, &record, labels);
        assert!(choice["refusal"]["rule"] == rule && choice["line"].is_string(), "{labels:?}: {choice}");
    }
}

#[test]
fn a_creature_that_has_just_fled_is_told_from_a_second_copy() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "crusaders");
    let fled =
        crusaders("Meadow Hare, Ember Wyrm, Abbey Bee", PLAIN, "A plays Horn of Muster\nA uses Fear: Meadow Hare\n");
    let choice = barred(&server, &fled, &["Meadow Hare"]);
    assert_eq!((&choice["refusal"]["rule"], &choice["line"]), (&json!("C17"), &Value::Null));
    let game = server.post("/api/referee/adopt", &fled).ok();
    assert_eq!(
        labelled(&game["choices"], "Meadow Hare (another copy)").unwrap().1["line"],
        "A places Meadow Hare (new)"
    );
    let typed = sandbox.run_with(&["check", "--explain", "-"], &format!("{fled}A places Meadow Hare"));
    typed.ok().says(&["this is another Meadow Hare", "C17"]);
}

#[test]
fn a_hand_that_counts_on_unproven_draws_is_only_an_upper_bound() {
    let sandbox = Sandbox::new();
    let spoils = |decks: &str, moves: &str| {
        sandbox
            .write("r.txt", crusaders("Abbey Bee, Ember Wyrm, Lion Sovereign", PLAIN, moves).replacen('\n', decks, 1));
        let zone = &sandbox.run("referee r.txt --json").ok().json_lines()[0]["position"]["players"][0]["zones"][1];
        (zone["hidden"].as_u64().unwrap(), zone["at_most"] == true)
    };
    sandbox.copy(&crate::support::project("cards/crusaders/decks"), "decks");
    assert_eq!(spoils("\n", ""), (2, false));
    assert_eq!(spoils("\n", "A uses Maker: Abbey Bee"), (4, true));
    assert_eq!(spoils("\nDeck A: decks/sun.txt\n", "A uses Maker: Abbey Bee"), (4, false));
}
