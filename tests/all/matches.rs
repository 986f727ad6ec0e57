//! A match at the terminal: its file, and undo.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::Sandbox;

#[test]
fn two_runs_of_the_referee_in_one_folder_keep_both_records() {
    let sandbox = Sandbox::new();
    let mut runs = ["Ann,Bo", "Cy,Di"].map(|players| {
        let mut command = sandbox.command(&["referee", "blade", "--json", "--players", players]);
        let mut run = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(run.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert!(output.any(|line| line.contains("position")));
        (run, output)
    });
    for (run, _) in &mut runs {
        run.stdin.take().unwrap().write_all(b"3\n5\n4\n").unwrap();
    }
    let said = runs.map(|(mut run, output)| (output.collect::<String>(), run.wait().unwrap()).0).concat();
    assert!(said.contains("now recorded in blade-record-2.txt"), "{said}");
    let both = sandbox.read("blade-record.txt") + &sandbox.read("blade-record-2.txt");
    assert!(both.contains("Ann plays 4") && both.contains("Cy plays 4"), "{both}");
    sandbox.run("check blade-record.txt blade-record-2.txt").ok();
}

#[test]
fn redo_plays_again_what_undo_took_back() {
    let sandbox = Sandbox::new();
    sandbox.run_with(&["referee", "blade"], "3\n5\nundo\nundo\nredo\nredo\nredo\n").ok().says(&["nothing to redo"]);
    assert!(sandbox.read("blade-record.txt").ends_with("North flips 3 = 3-0\nSouth flips 5 = 3-5\n"));
}
