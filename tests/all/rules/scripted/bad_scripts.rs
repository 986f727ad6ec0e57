//! Slips in a script, and the sandbox's limits.

use rayon::prelude::*;

use super::{check, game};
use crate::support::Sandbox;

const TABLE: &str = "Name,Cost\nElf,1\nOrc,\n";

/// The statement is on line 5.
fn with_effect(statement: &str) -> Sandbox {
    let head = "seats(2)\nzone('deck', { seen_by = 'nobody' }) counter('gold')\nlocal seen, n = { 1, {} }, 0\n";
    game(&format!("{head}move('acts', {{ effect = function(seat)\n{statement}\nend }})\n"), TABLE)
}

fn each_fails_on_its_line(cases: &[(&str, &str)]) {
    cases.par_iter().for_each(|(statement, words)| {
        with_effect(statement).run("simulate g --games 1").exits(2).says(&[words, "rules.lua:5"]);
    });
}

#[test]
fn a_script_gets_nothing_of_the_computer() {
    each_fails_on_its_line(&[
        ("io.open('made.txt', 'w')", "cannot use \"io\""),
        ("os.getenv('HOME')", "cannot use \"os\""),
        ("require('math')", "cannot use \"require\""),
        ("load('return 1')", "cannot use \"load\""),
        ("dofile('g/rules.lua')", "cannot use \"dofile\""),
        ("debug.sethook()", "cannot use \"debug\""),
        ("pcall(error)", "cannot use \"pcall\""),
        ("getmetatable('')", "cannot use \"getmetatable\""),
        ("local _ = ('').dump(error)", "'dump'"),
        ("math.random()", "roll(6)"),
    ]);
    game("\x1bLuaR\0", TABLE).run("simulate g").exits(2).says(&["binary", "rules.lua"]);
}

#[test]
fn a_script_is_stopped_at_its_limits() {
    each_fails_on_its_line(&[
        ("while true do end", "10,000,000 steps"),
        ("local s = 'x' while true do s = s .. s end", "32 MB"),
        ("local _ = ('x'):rep(2e9)", "32 MB"),
        ("local _ = ('a'):rep(999):find('.-.-.-.-.-b')", "pattern"),
        ("local s = ('x'):rep(4e6) while true do local _ = s:upper() end", "2 seconds"),
        ("while true do roll() end", "5,000"),
    ]);
    with_effect("local function f() return 1 + f() end f()").run("simulate g").exits(2).says(&["rules.lua:5"]);
    game("seats(2)\nwhile true do end", TABLE).run("build g").exits(2).says(&["10,000,000 steps", "rules.lua:2"]);
    game(&"-- long\n".repeat(200_000), TABLE).run("simulate g").exits(2).says(&["1 MB"]);
}

#[test]
fn a_slip_is_named_with_its_line() {
    each_fails_on_its_line(&[
        ("if true end", "this is not Lua"),
        ("if n != 1 then end", "~="),
        ("game.gold = ('x'):rep(301)", "300"),
        ("game.dekc:shuffle()", "did you mean \"deck\""),
        ("game.deck.shuffle()", "colon"),
        ("fnish()", "did you mean \"finish\""),
        ("game.gold = game.box:top().cots", "did you mean \"cost\""),
        ("game.gold = game.box:find('Orc').cost + 1", "an empty cell is nil"),
        ("game.box:top().cost = 2", "a card cannot be changed"),
        ("game.box:has('elf')", "did you mean \"Elf\""),
        ("n = n + 1", "\"n\", which outlasts a move"),
        ("total = 1", "\"total\", which outlasts a move"),
        ("game.turn = 2", "a seat"),
    ]);
    for statement in ["table.insert(seen, 2)", "seen[2][seat.number] = true"] {
        with_effect(statement).run("simulate g").exits(2).says(&["\"seen\", which outlasts a move", "rules.lua:3"]);
    }
}

#[test]
fn text_in_a_column_of_numbers_is_named() {
    for statement in ["game.box:sum('cost')", "game.gold = game.box:find('Orc').cost + 1"] {
        let sandbox = with_effect(statement);
        let run = sandbox.edit("g/cards.csv", "Orc,", "Orc,n/a").run("simulate g").exits(2);
        run.says(&["rules.lua:5", "the cost of Orc is \"n/a\""]);
    }
}

#[test]
fn an_error_gives_the_position_and_what_repeats_it() {
    let sandbox = with_effect("game.gold = game.gold + roll() if game.gold > 9 then error('too rich') end");
    sandbox.run("simulate g --seed 7").exits(2).says(&[
        "too rich",
        "rules.lua:5",
        "gold 6",
        "Seat 1 acts, rolls 3",
        "--seed 7",
    ]);
    check(&sandbox, "A, B", "A acts, rolls 6; A acts, rolls 6").exits(2);
    sandbox.run("check record.txt").says(&["too rich", "rules.lua:5", "record.txt:5", "gold 6"]);
}

#[test]
fn a_script_that_is_not_there_is_named_in_game_toml() {
    let sandbox = game("", TABLE);
    sandbox.run("simulate g").exits(2).says(&["seats(2, 4)"]);
    sandbox.write("g/rules.lua", "\u{feff}seats(2)\r\nroll()").run("simulate g").says(&["only inside", "rules.lua:2"]);
    std::fs::rename(sandbox.path("g/rules.lua"), sandbox.path("g/rules.lua.txt")).unwrap();
    sandbox.run("simulate g").exits(2).says(&["game.toml:3", "\"rules.lua.txt\""]);
    sandbox.edit("g/game.toml", "rules.lua", "poker").run("simulate g").exits(2).says(&["game.toml:3", "rules.lua"]);
}
