//! Players try cards and buttons at random. After each move, players.lua holds the table to the position.

use serde_json::{Value, json};

use super::{FOUR, TWO, Table, built_in, sample, worked};

fn play_out(table: &Table, players: &str, rules: &str) -> Value {
    table.run(&format!("P.begin(1, {players}, {{ {rules} }}) P.play()"));
    let verdict = table.assert_legal("Record");
    assert_ne!(verdict["result"], "unfinished");
    verdict
}

/// What the table's counters of this name show, in the order of the seats.
fn counters(table: &Table, name: &str) -> Vec<Value> {
    let save = table.stand_in.save();
    let named = crate::tts::objects(&save, "Counter").into_iter().filter(|counter| counter["Nickname"] == name);
    named.map(|counter| counter["Counter"]["value"].clone()).collect()
}

#[test]
fn hearts_is_played_and_scored_and_dealt_again() {
    let table = Table::of(worked("hearts"));
    let verdict = play_out(&table, FOUR, "");
    let scores = ["White", "Green", "Red", "Blue"].map(|colour| verdict["scores"][colour].as_f64());
    assert_eq!(counters(&table, "Score").iter().map(Value::as_f64).collect::<Vec<_>>(), scores);
    table.run("P.click('Red', 'Deal') P.assert_laid() P.play(10, 'Record 2')");
    assert!(table.sandbox.read("record.txt").contains("Players: White, Red, Green, Blue\n"), "clockwise");
    assert_eq!(table.assert_legal("Record 2")["result"], "unfinished");
}

#[test]
fn tempest_is_played_under_house_rules_by_those_who_are_seated() {
    let table = Table::of(worked("shedding"));
    play_out(&table, "{ 'White', 'Green', 'Blue' }", "'hand=five'");
    let headers = "Game: Tempest\nPlayers: White, Green, Blue\nRules: hand=five\n";
    assert!(table.sandbox.read("record.txt").starts_with(headers));
}

#[test]
fn market_town_is_played() {
    play_out(&Table::of(worked("deck-builder")), TWO, "'goal=25'");
}

#[test]
fn players_need_not_wait_for_the_dealer() {
    let table = Table::of(worked("shedding"));
    table.run(&format!("P.begin(2, {FOUR}) P.hurry() P.assert_laid()"));
    assert_eq!(table.assert_legal("Record")["result"], "won");
}

#[test]
fn games_with_dice_secrets_and_moves_at_once_are_played() {
    for name in ["auction", "court", "draft", "pig"] {
        play_out(&Table::of(sample(name)), "{ 'White', 'Green', 'Red' }", "");
    }
}

#[test]
fn players_bring_the_decks_that_lie_in_front_of_them() {
    let sandbox = sample("duel");
    sandbox.write("g/deck.txt", "2 Bear\n4 Wolf\n2 Hare\n2 Call\n");
    let deck = "[[deck]]\nname = 'Own'\nlist = 'deck.txt'\ncount = 2\n[table]\nseats = 2\n";
    sandbox.write("g/game.toml", sandbox.read("g/game.toml") + deck);
    play_out(&Table::of(sandbox), TWO, "");
}

#[test]
fn both_editions_of_blade_are_played_and_totals_kept() {
    let table = Table::of(built_in("blade"));
    let verdict = play_out(&table, TWO, "");
    assert_eq!(json!(counters(&table, "Total")), json!([verdict["totals"]["White"], verdict["totals"]["Green"]]));
    table.run("P.set_rules('White', { 'edition=blade-ii' })");
    for game in 2..8 {
        let rules = ["", "", "", "'mirror='", "'revive='", "'out-of-cards='", "'decks='", "'counts='"][game];
        table.run(&format!(
            "P.set_rules('Green', {{ {rules} }}) P.click('Green', 'Deal') P.assert_laid() P.play(nil, 'Record {game}')"
        ));
        assert_ne!(table.assert_legal(&format!("Record {game}"))["result"], "unfinished");
        assert!(table.sandbox.read("record.txt").starts_with("Game: Blade II\n"));
    }
}

#[test]
fn crusaders_is_played_and_damage_kept() {
    let table = Table::of(built_in("crusaders"));
    let verdict = play_out(&table, TWO, "");
    let damage = |colour: &str| {
        let units = (0..6).map(|unit| verdict["lineups"][colour][unit]["damage"].as_i64().unwrap_or(0));
        units.collect::<Vec<_>>()
    };
    assert_eq!(json!(counters(&table, "Damage")), json!([damage("White"), damage("Green")].concat()));
    assert_eq!(table.run("return TTS.find('Collection').getQuantity()"), 65);
    table.run("P.click('White', 'Deal') P.assert_laid() P.play(15, 'Record 2')");
    table.assert_legal("Record 2");
}
