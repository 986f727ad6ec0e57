//! `simulate` on scripted games.

use super::{figures, game, sample, worked};
use crate::support::Sandbox;

fn report(sandbox: &Sandbox, flags: &str) -> serde_json::Value {
    sandbox.run(&format!("simulate g --json {flags}")).ok().json_lines().remove(0)
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_cores_and_however_the_rows_are_sorted() {
    let sandbox = worked("shedding");
    let games = |flags: &str| sandbox.run(&format!("simulate g --games 12 --records - {flags}")).ok().stdout;
    let first = games("--jobs 1");
    let table = sandbox.read("g/cards.csv");
    let (headings, rows) = table.split_once('\n').unwrap();
    sandbox.write("g/cards.csv", [headings].into_iter().chain(rows.lines().rev()).collect::<Vec<_>>().join("\n"));
    assert_eq!(first, games("--jobs 3"));
    assert_ne!(first, games("--seed 2"));
}

#[test]
fn search_beats_random() {
    let scores = figures(&report(&sample("draft"), "--bots search,random --games 12"), "score");
    assert!(scores[0] > scores[1] + 3.0, "{scores:?}");
}

/// The one card in the other hand is a or b, and whoever names it wins.
const GUESS: &str = "seats(2)
    zone('deck', { seen_by = 'nobody' })
    zone('hand', { per = 'seat', seen_by = 'owner' })
    setup(function()
      game.box:deal(game.deck)
      game.deck:shuffle()
      game.deck:deal(game.seats[2].hand, 1)
    end)
    move('names', { choose = function() return game.cards end, effect = function(seat, card)
      finish(seat.next.hand:deal(game.box).name == card.name and seat or seat.next)
    end })
    bot('peeker', function(seat, _, card) return seat.next.hand:has(card) and 1 or 0 end)";

#[test]
fn no_bot_sees_a_hidden_card() {
    for (bot, table, wins) in [("peeker", "b,1", 0.4..0.6), ("search", "b,1", 0.4..0.6), ("search", "b,9", 0.8..0.97)] {
        let sandbox = game(GUESS, &format!("name,copies\na,1\n{table}\n"));
        let share = figures(&report(&sandbox, &format!("--bots {bot} --games 200")), "seat_wins")[0];
        assert!(wins.contains(&share), "{bot} {share}");
    }
}

#[test]
fn a_drafted_card_has_an_effect_with_an_interval() {
    let report = report(&sample("draft"), "--games 300");
    let interval = |name: &str| {
        let mut cards = report["cards"].as_array().unwrap().iter();
        let card = cards.find(|card| card["name"] == name && card["had"] == "gained").unwrap();
        [0, 1].map(|end| card["effect"]["interval"][end].as_f64().unwrap())
    };
    assert!(interval("Feast")[0] > 0.0 && interval("Scraps")[1] < 0.0);
    assert_eq!(figures(&report, "turns"), [10.0]);
}

#[test]
fn both_kinds_of_stall_are_counted_and_their_records_pass() {
    for (check, kind) in [("refuse(1, 'no')", "never_started"), ("", "never_ended")] {
        let script = format!("seats(2) move('waits', {{ check = function() {check} end, effect = function() end }})");
        let sandbox = game(&script, "name\na\n");
        assert_eq!(report(&sandbox, "--games 2 --records games.txt")[kind], 2);
        sandbox.run("check games.txt").ok();
    }
}
