//! A record that names the mark that it was played under.

use crate::support::Sandbox;

#[test]
fn a_balance_change_leaves_the_games_of_a_mark_legal() {
    for (game, id, from, to) in [("crusaders", "Lion", ",60,120,", ",90,120,"), ("blade", "Bolt", "Bolt,4", "Bolt,0")] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("new g --like {game}")).ok();
        sandbox.run("mark g Spring").ok();
        sandbox.run("simulate g --games 40 --records games.txt").ok();
        assert!(sandbox.read("games.txt").contains(id));
        sandbox.edit("g/cards.csv", from, to).run("check games.txt").exits(1);
        sandbox.edit("games.txt", "\nCards:", "\nmark: spring.\nCards:").run("check games.txt").ok();
        let lines = sandbox.read("games.txt");
        let without_cards: String = lines.split_inclusive('\n').filter(|line| !line.starts_with("Cards:")).collect();
        sandbox.write("bare.txt", without_cards).run("check bare.txt --cards g").ok();
        sandbox.run("check bare.txt").exits(2).says(&["no mark \"spring\"", "Cards:"]);
        sandbox
            .edit("games.txt", "spring", "sprnig")
            .run("check games.txt")
            .exits(2)
            .says(&["did you mean \"Spring\""]);
    }
}

#[test]
fn a_player_may_be_called_mark() {
    let check = |record: &str| Sandbox::new().run_with(&["check", "-", "--json"], record);
    for players in ["", "Players: Mark, Ann\n"] {
        let run = check(&format!("Game: Blade\n{players}Mark: flips 3\nAnn: flips 5\nMark: plays 4\n")).ok();
        assert_eq!(run.json_lines()[0]["to_move"], "Ann");
    }
    check("Game: Blade\nMark: 5\nPlayers: Ann, Bo\n").exits(2).says(&["no mark"]);
}

#[test]
fn the_pieces_of_a_mark_are_not_dealt() {
    let sandbox = Sandbox::new();
    sandbox.copy(&crate::support::project("tests/data/rules"), ".").run("mark blade-with-tokens v1").ok();
    let report = sandbox.run("simulate blade-with-tokens --games 50 --since v1 --json").ok().json_lines().remove(0);
    assert_eq!(report["since"]["wins"], report["wins"]);
}
