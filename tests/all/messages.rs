//! A fault is told once, at the line that the user typed.

use crate::support::{COLOUR_LAYER, Sandbox};

fn new_game(lets: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Type,Attack,Text\nElf,Creature,1,a\nOrc,Creature,2,b\nImp,Creature,3,c\n");
    sandbox.write("g/game.toml", "format = 1\n[[cards]]\nfile = '../cards.csv'\ntemplate = 'template.toml'\n");
    sandbox.write("g/template.toml", format!("format = 1\nextends = 'base.toml'\n[let]\n{lets}\n"));
    sandbox.write(
        "g/base.toml",
        "format = 1\n[let]\npaper = 'white'\ncolors.Creature = 'red'\n\
         [[layer]]\ntype = 'rect'\nfill = '{{ colors[type] }}'\nstroke = '{{ paper }}'\n",
    );
    sandbox
}

#[test]
fn a_slip_in_a_named_value_is_one_error_at_its_own_line() {
    let run = new_game("colors.Creature = 'gren'").run("build g").exits(2).says(&["template.toml:4", "green"]);
    assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
}

#[test]
fn a_named_value_that_nothing_reads_is_warned_of() {
    new_game("papr = 'ivory'").run("build g --only cards").ok().says(&["warning", "papr", "paper"]);
}

#[test]
fn a_fault_on_many_cards_is_told_once_and_json_keeps_each() {
    let (sandbox, rows) = (Sandbox::new(), (0..40).map(|n| format!("c{n},{n}.png\n")).collect::<String>());
    sandbox.small_game(&format!("name,art\n{rows}"), "[[layer]]\ntype = 'image'\nsrc = '{{ art }}'\n");
    let run = sandbox.run("build game --only cards").ok().says(&["39 more cards: c1, c2"]);
    assert_eq!(run.stderr.matches("warning:").count(), 1, "{}", run.stderr);
    let result = sandbox.run("build game --only cards --json").ok().json_lines().remove(0);
    assert_eq!(result["warnings"].as_array().unwrap().len(), 40);
}

#[test]
fn a_cell_that_reads_like_a_limit_hides_no_later_error() {
    let sandbox = Sandbox::new();
    sandbox.small_game("name,colour\na,limit of\nb,blu\n", COLOUR_LAYER);
    sandbox.run("build game").exits(2).says(&["\"limit of\"", "\"blu\""]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_written_is_a_failure() {
    for args in [&["list", "blade", "--json"][..], &["schema", "game"], &["--help"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = Sandbox::new().command(args).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args:?}");
    }
}
