//! The Referee, on the stand-in for Tabletop Simulator.

mod advice;
mod object;
mod whole_games;

use serde_json::Value;

use super::{sample, worked};
use crate::support::stand_in::StandIn;
use crate::support::{Sandbox, project};

const FOUR: &str = "{ 'White', 'Green', 'Red', 'Blue' }";
const TWO: &str = "{ 'White', 'Green' }";
const PLAIN_FACE: &str = "[[layer]]\ntype = 'rect'\nfill = 'red'\n";

/// The game in `g/`, with its table built in `table.json`.
struct Table {
    sandbox: Sandbox,
    stand_in: StandIn,
}

fn built_in(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("cards").join(name), "g");
    sandbox
}

/// Gives the table, which is also left in `table.json`. Its faces are plain, since painting is slow.
fn build(sandbox: &Sandbox) -> String {
    let settings = sandbox.read("g/game.toml");
    let is_look = |line: &&str| ["template =", "back =", "size ="].iter().any(|key| line.starts_with(key));
    let plain = settings.lines().filter(|line| !is_look(line)).collect::<Vec<_>>().join("\n") + "\n";
    let plain = plain.replace("[[cards]]", "size = 'mini'\n[[cards]]\ntemplate = 'plain.toml'\nback = 'plain.toml'");
    sandbox.write("g/game.toml", plain).write("g/plain.toml", format!("format = 1\n{PLAIN_FACE}"));
    sandbox.run("build g --only tts").ok();
    let (_, table) = sandbox.files("output").into_iter().find(|(name, _)| name.ends_with("-table.json")).unwrap();
    sandbox.write("table.json", table).read("table.json")
}

impl Table {
    fn of(sandbox: Sandbox) -> Self {
        let stand_in = StandIn::with(&build(&sandbox));
        stand_in.run(include_str!("players.lua"));
        Self { sandbox, stand_in }
    }

    /// `P` is players.lua.
    #[track_caller]
    fn run(&self, code: &str) -> Value {
        self.stand_in.run(&format!("local P = TTS.players {code}"))
    }

    /// The verdict on a page of the notebook.
    #[track_caller]
    fn check(&self, title: &str) -> Value {
        self.sandbox.write("record.txt", self.run(&format!("return P.record('{title}')")).as_str().unwrap());
        self.sandbox.run("check --cards g record.txt --json").json_lines().remove(0)
    }

    #[track_caller]
    fn assert_legal(&self, title: &str) -> Value {
        let verdict = self.check(title);
        assert_eq!(verdict["verdict"], "legal", "{verdict}\n{}", self.sandbox.read("record.txt"));
        verdict
    }
}
