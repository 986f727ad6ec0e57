//! Records of scripted games: what is legal, what is remembered and what is taken on trust.

use rayon::prelude::*;
use serde_json::json;

use super::{breaks, check, game, legal, sample, worked};
use crate::support::{Sandbox, project};
use crate::tables::number_formats::workbook;

/// Gives how many of the records had lines taken on trust.
fn simulated_games_pass(sandbox: &Sandbox, games: usize, flags: &str) -> usize {
    let run = sandbox.run(&format!("simulate g --games {games} --records games.txt --json {flags}")).ok();
    assert_eq!(run.json_lines()[0]["stalled"], 0, "{flags}");
    let verdicts = sandbox.run("check games.txt --json").ok().json_lines();
    assert_eq!(verdicts.iter().filter(|verdict| verdict["result"] != "unfinished").count(), games);
    verdicts.iter().filter(|verdict| verdict["on_trust"] != json!([])).count()
}

#[test]
fn each_worked_game_builds_and_its_simulated_games_are_followed_exactly() {
    let all = [("hearts", 20, ""), ("shedding", 6, "--bots random,thrifty,random"), ("deck-builder", 2, "--players 3")];
    all.par_iter().for_each(|(name, games, flags)| {
        let sandbox = worked(name);
        assert!(!sandbox.run("build g --only tts").ok().stderr.contains("warning"), "{name}");
        assert_eq!(sandbox.read("g/cardwright.d.lua"), sandbox.run("schema lua").ok().stdout);
        assert_eq!(simulated_games_pass(&sandbox, *games, flags), 0, "{name}");
    });
}

#[test]
fn no_simulated_game_of_any_kind_is_refused() {
    let exact = [("pig", 20, "--players 3"), ("auction", 5, ""), ("draft", 10, "--players 4"), ("court", 30, "")];
    exact.par_iter().for_each(|(name, games, flags)| assert_eq!(simulated_games_pass(&sample(name), *games, flags), 0));
    let hard = [("fish", ""), ("fish", "--rules books=counted"), ("rummy", "")];
    hard.par_iter().for_each(|(name, flags)| _ = simulated_games_pass(&sample(name), 1, flags));
}

#[test]
fn what_cannot_be_decided_is_taken_on_trust_and_the_verdict_says_so() {
    let sandbox = sample("rummy");
    assert_eq!(legal(check(&sandbox, "A, B", "A shows 2 of Clubs; A knocks"))["on_trust"], json!([5]));
    sandbox.run("check record.txt").ok().says(&["line 5 is taken on trust"]);
}

#[test]
fn choices_dice_and_moves_at_once_are_read() {
    let pig = sample("pig");
    assert_eq!(legal(check(&pig, "A, B", "A rolls 2; B rolls 5; B rolls, rolls 4; B holds"))["scores"]["B"], 9);
    breaks(check(&pig, "A, B", "A rolls 1; A rolls 7"), "dice", 5);
    breaks(check(&pig, "A, B", "A rolls 1; A holds"), "P1", 5).says(&["roll first"]);

    let draft = sample("draft");
    assert_eq!(legal(check(&draft, "A, B", "B picks Feast; A picks Rice"))["scores"], json!({ "A": 1, "B": 9 }));
    breaks(check(&draft, "A, B", "B picks Feast; B picks Rice"), "turn", 5);

    let court = sample("court");
    assert_eq!(
        legal(check(&court, "A, B", "A plays Guard on B naming Priest, B shows Priest".replace(", ", "; ").as_str()))["winner"],
        "A"
    );
    breaks(
        check(&court, "A, B", "A plays Guard on B naming Priest; B plays Maid; A plays Maid; B plays Maid"),
        "cards",
        7,
    );
    check(&court, "A, B", "A plays Guard on os.exit()").exits(1).says(&["cannot be chosen here; choose from: B"]);
}

#[test]
fn a_zone_can_be_chosen_and_kept_in_a_counter() {
    let script = "seats(2) zone('top_row') zone('side', { per = 'seat' }) counter('last')
        move('fills', {
          choose = function(seat) return { game.top_row, seat.next.side } end,
          check = function(_, zone) if zone == game.last then refuse('Z1', 'not twice') end end,
          effect = function(_, zone) game.last = zone if not game.box:deal(zone, 1) then finish() end end,
        })";
    let sandbox = game(script, "name,copies\na,3\n");
    assert_eq!(simulated_games_pass(&sandbox, 2, ""), 0);
    breaks(check(&sandbox, "A, B", "A fills top row; A fills B’s side; A fills b's side"), "Z1", 6);
}

#[test]
fn players_bring_decks() {
    let sandbox = sample("duel");
    sandbox
        .write("g/decks/fair.txt", "4 Hare\n3 Wolf\n2 Bear\n1 Call\n")
        .write("g/decks/bears.txt", "7 Hare\n3 Bear\n");
    sandbox.run("check-deck g/decks/fair.txt").ok();
    sandbox.run("check-deck g/decks/bears.txt").exits(1).says(&["D1", "two Bears at most"]);
    assert_eq!(simulated_games_pass(&sandbox, 5, "--decks fair"), 0);
    let bears = "A plays Bear; B passes; A plays Bear; B passes; A plays Bear";
    legal(check(&sandbox, "A, B", bears));
    breaks(check(&sandbox, "A, B", &format!("Deck A: g/decks/fair.txt; {bears}")), "cards", 9);
}

#[test]
fn a_game_of_many_different_cards_is_followed() {
    let table: String = (0..300).map(|n| format!("c{n},{}\n", n % 7)).collect();
    let script = std::fs::read_to_string(project("tests/data/scripts/draft.lua")).unwrap();
    let sandbox = game(&script, &format!("name,points\n{table}"));
    assert_eq!(simulated_games_pass(&sandbox, 3, ""), 0);
    breaks(check(&sandbox, "A, B", "A picks c299; B picks c128; A picks c299"), "cards", 6);
}

#[test]
fn a_mark_keeps_the_cards_and_the_script() {
    for (file, from, to) in [("cards.csv", "Feast,9", "Feast,-90"), ("rules.lua", "seat.hand, 5", "seat.hand, 2")] {
        let sandbox = sample("draft");
        sandbox.run("mark g v1").ok();
        sandbox.run("simulate g --games 20 --records games.txt").ok();
        sandbox.edit(&format!("g/{file}"), from, to).run("check games.txt").exits(1);
        sandbox.edit("games.txt", "\nCards:", "\nMark: v1\nCards:").run("check games.txt").ok();
        let report = sandbox.run("simulate g --games 100 --since v1 --json").ok().json_lines().remove(0);
        assert!(report["figures"].as_array().unwrap().iter().any(|figure| figure["since"]["significant"] == true));
        sandbox.run("mark g v1").exits(2).says(&["already a mark"]);
    }
}

#[test]
fn a_formatted_cell_is_its_number_today_and_at_a_mark() {
    let sandbox = sample("draft");
    let table = workbook(&[&["name", "points", "copies"], &["Feast", "9|\"$\"0", "20"]], "");
    sandbox.write("g/cards.xlsx", table).edit("g/game.toml", "cards.csv", "cards.xlsx").run("mark g v1").ok();
    for mark in ["", "Mark: v1; "] {
        assert_eq!(legal(check(&sandbox, "A, B", &format!("{mark}A picks Feast; B picks Feast")))["scores"]["A"], 9);
    }
}

#[test]
fn a_stored_game_with_a_script_and_a_mark_still_gets_its_verdicts() {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/data/format-1/scripted"), "g");
    let verdicts = sandbox.run("check g/games.txt --json").ok().json_lines();
    assert_eq!(verdicts.iter().filter(|verdict| verdict["result"] == "won").count(), 2);
}
