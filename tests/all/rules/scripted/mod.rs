//! Games whose rules are a Lua script.

mod at_the_table;
mod bad_scripts;
mod bots;
mod hearts;
mod manual;
mod records;

use serde_json::Value;

use crate::support::{Run, Sandbox, project};

const SETTINGS: &str = "format = 1\nname = 'G'\nrules = 'rules.lua'\n[[cards]]\nfile = 'cards.csv'\n";

/// A game in `g/`.
fn game(script: &str, table: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", SETTINGS).write("g/rules.lua", script).write("g/cards.csv", table);
    sandbox
}

/// One of tests/data/scripts, with its own table or else the French pack.
fn sample(name: &str) -> Sandbox {
    let read = |file: String| std::fs::read_to_string(project("tests/data/scripts").join(file));
    let table = read(format!("{name}.csv")).or_else(|_| read("french.csv".to_owned()));
    game(&read(format!("{name}.lua")).unwrap(), &table.unwrap())
}

fn worked(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("new g --like {name}")).ok();
    sandbox
}

/// Checks a record of the game in `g/`. Its `lines` are parted by semicolons, and the first is line 4.
fn check(sandbox: &Sandbox, players: &str, lines: &str) -> Run {
    let record = format!("Game: G\nCards: g\nPlayers: {players}\n{}\n", lines.replace("; ", "\n"));
    sandbox.write("record.txt", record).run("check record.txt --json")
}

#[track_caller]
fn legal(run: Run) -> Value {
    run.ok().json_lines().remove(0)
}

#[track_caller]
fn breaks(run: Run, rule: &str, line: usize) -> Run {
    let run = run.exits(1);
    let verdict = &run.json_lines()[0];
    assert_eq!((&verdict["rule"], &verdict["line"]), (&rule.into(), &line.into()), "{verdict}");
    run
}

fn figures(report: &Value, name: &str) -> Vec<f64> {
    let all = report["figures"].as_array().unwrap().iter().filter(|figure| figure["figure"] == name);
    all.map(|figure| figure["value"].as_f64().unwrap()).collect()
}
