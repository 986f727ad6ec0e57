//! Hearts, held to deals that OpenSpiel judged. `benches/hearts.py` compares thousands more.

use serde_json::json;

use super::{breaks, check, legal, worked};
use crate::support::project;

const PLAYERS: &str = "A, B, C, D";
const FIRST_TRICK: &str = "A plays 2 of Clubs; B plays 5 of Diamonds; C plays Ace of Clubs; D plays 3 of Clubs";

#[test]
fn deals_get_the_verdicts_and_scores_of_openspiel() {
    let (sandbox, deals) = (worked("hearts"), std::fs::read_to_string(project("tests/data/hearts.txt")).unwrap());
    let card = |short: &str| {
        let (rank, suit) = short.split_at(short.len() - 1);
        let long = |names: [&'static str; 4], short| names.into_iter().find(|name| name.starts_with(short));
        let rank = long(["Jack", "Queen", "King", "Ace"], rank).unwrap_or(rank);
        format!("{rank} of {}", long(["Clubs", "Diamonds", "Hearts", "Spades"], suit).unwrap())
    };
    let deals: Vec<_> = deals.lines().filter_map(|line| line.split_once(" = ")).collect();
    let record = |plays: &str| {
        let lines = plays.split(' ').map(|play| format!("{} plays {}\n", &play[..1], card(&play[1..])));
        format!("Game: Hearts\nCards: g\nPlayers: {PLAYERS}\n{}", lines.collect::<String>())
    };
    sandbox.write("deals.txt", deals.iter().map(|(plays, _)| record(plays)).collect::<String>());
    let verdicts = sandbox.run("check deals.txt --json").exits(1).json_lines();
    assert_eq!(verdicts.len(), 60);
    for ((_, expected), verdict) in deals.iter().zip(verdicts) {
        let scores = ["A", "B", "C", "D"].map(|player| verdict["scores"][player].to_string()).join(" ");
        assert_eq!(
            *expected,
            if verdict["verdict"] == "legal" { &scores } else { verdict["verdict"].as_str().unwrap() }
        );
        assert_eq!(verdict["on_trust"], json!([]));
    }
}

#[test]
fn a_later_play_proves_a_fault_and_both_lines_are_named() {
    let sandbox = worked("hearts");
    let led = format!("{FIRST_TRICK}; C plays 4 of Clubs; D plays 5 of Clubs; A plays 6 of Clubs");
    assert_eq!(legal(check(&sandbox, PLAYERS, &led))["to_move"], "B");
    breaks(check(&sandbox, PLAYERS, &format!("{led}; B plays 7 of Clubs")), "H2", 11).says(&["line 11", "line 5"]);
    breaks(check(&sandbox, PLAYERS, &format!("{led}; B plays 5 of Diamonds")), "cards", 11).says(&["line 5"]);
    breaks(check(&sandbox, PLAYERS, "A plays 3 of Clubs"), "H1", 4);
    breaks(check(&sandbox, PLAYERS, "A plays 2 of Clubs; C plays 3 of Clubs"), "turn", 5);
    check(&sandbox, PLAYERS, "A plays 2 of Clbus").exits(2).says(&["2 of Clubs"]);
}

#[test]
fn a_house_rule_that_would_make_it_legal_is_named() {
    let (sandbox, plays) = (worked("hearts"), FIRST_TRICK.replace("5 of Diamonds", "Queen of Spades"));
    let plays = format!("{plays}; C plays 2 of Spades; D plays 3 of Spades; A plays 4 of Spades; B plays 5 of Spades");
    let run = breaks(check(&sandbox, PLAYERS, &plays), "H3", 11);
    assert_eq!(run.texts("legal_under"), ["Rules: first-trick=open"]);
    assert_eq!(legal(check(&sandbox, PLAYERS, &format!("Rules: first-trick=open; {plays}")))["scores"]["C"], 13);
}

#[test]
fn the_referee_takes_short_names_and_writes_a_record() {
    let sandbox = worked("hearts");
    let typed = "B plays 2 of Clubs\nk cl\n2 cl\nundo\nq cl\nrules\n";
    let run = sandbox.run_with(&["referee", "g", "--players", "A,B,C,D", "--record", "r.txt"], typed).ok();
    run.says(&["2 of Clubs cannot be in D's hand", "H2: follow suit"]);
    assert!(sandbox.read("r.txt").ends_with("B plays 2 of Clubs\nC plays Queen of Clubs\n"));
    assert_eq!(legal(sandbox.run("check r.txt --json"))["to_move"], "D");
}

#[test]
fn the_script_is_short() {
    assert!(worked("hearts").read("g/rules.lua").lines().count() < 120);
}
