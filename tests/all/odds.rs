//! The chance of a draw, and the spread of a column.

use serde_json::json;

use crate::support::Sandbox;

const CARDS: &str =
    "Name,Type,Mana Cost,Copies\nPlain,Land,,24\nBear,Beast,2,20\nWolf,beast,2.0,6\nTitan,Giant,10,6\nBolt,Spell,X,4\n";

fn odds(sandbox: &Sandbox, game: &str, condition: &str, more: &str) -> crate::support::Run {
    sandbox.run_with(
        &[&["odds", game, "--where", condition], &more.split_whitespace().collect::<Vec<_>>()[..]].concat(),
        "",
    )
}

#[test]
fn the_chance_counts_copies_hands_and_turns() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", CARDS);
    let chance = |more: &str| {
        let lines = odds(&sandbox, "cards.csv", "type == 'Land'", &format!("--json {more}")).ok().json_lines();
        assert_eq!((lines.len(), &lines[0]["cards"], &lines[0]["matching"]), (1, &json!(60), &json!(24)));
        lines[0]["chance"].as_f64().unwrap()
    };
    // 1 - C(36, 7) / C(60, 7)
    assert!((chance("") - (1.0 - 8_347_680.0 / 386_206_920.0)).abs() < 1e-14);
    assert!((chance("--draw 2 --at-least 2") - 24.0 * 23.0 / (60.0 * 59.0)).abs() < 1e-14);
    assert_eq!(chance("--draw 5 --turn 2 --per-turn 2 --at-least 4"), chance("--draw 9 --at-least 4"));
    assert_eq!([chance("--at-least 0"), chance("--at-least 8"), chance("--turn 999 --at-least 24")], [1.0, 0.0, 1.0]);
    odds(&sandbox, "cards.csv", "type == 'Land'", "")
        .ok()
        .says(&["60 cards", "of the 24 that match, in 7 drawn: 97.8%"]);
}

#[test]
fn a_spread_joins_equal_values_and_orders_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", CARDS);
    let spread =
        |column: &str| sandbox.run(&format!("odds cards.csv --json --spread {column}")).ok().json_lines().remove(0);
    let share = |value, cards| json!({ "value": value, "cards": cards });
    let values = [share("2", 26), share("10", 6), share("X", 4), share("", 24)];
    assert_eq!(spread("mana_cost")["spread"], json!({ "column": "Mana Cost", "values": values, "mean": 3.5 }));
    assert_eq!(spread("type")["spread"]["values"][0], share("Beast", 26));
}

#[test]
fn each_deck_answers_unless_one_is_named() {
    let sandbox = Sandbox::new();
    let decks = "[[deck]]\nname = 'Lands'\nwhere = \"type == 'Land'\"\n[[deck]]\nname = 'Giants'\nwhere = \"type == 'Giant'\"\n";
    sandbox.write("game/cards.csv", CARDS);
    sandbox
        .write("game/game.toml", format!("format = 1\nid = 'g'\nname = 'G'\n[[cards]]\nfile = 'cards.csv'\n{decks}"));
    let chances = |more| {
        odds(&sandbox, "game", "type == 'Land'", more).ok().json_lines().into_iter().map(|line| line["chance"].clone())
    };
    assert_eq!(chances("--json").collect::<Vec<_>>(), [1.0, 0.0]);
    assert_eq!(chances("--json --deck giants").collect::<Vec<_>>(), [0.0]);
    odds(&sandbox, "game", "true", "--draw 10")
        .ok()
        .says(&["Giants is left out: cannot draw 10 from a deck of 6 cards"]);
}

#[test]
fn a_question_that_cannot_be_answered_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", CARDS);
    odds(&sandbox, "cards.csv", "tpye == 'Land'", "").exits(2).says(&["tpye", "did you mean"]);
    odds(&sandbox, "cards.csv", "type ==", "").exits(2).says(&["--where"]);
    odds(&sandbox, "cards.csv", "true", "--draw 61").exits(2).says(&["cannot draw 61 from a deck of 60 cards"]);
    odds(&sandbox, "cards.csv", "true", "--deck nope").exits(2).says(&["no deck \"nope\""]);
    sandbox.run("odds cards.csv --spread typ").exits(2).says(&["no column \"typ\"", "Type"]);
}
