//! A game for three that only the tests have gets the checker, the referee, the phone page and the simulator.

use serde_json::{Value, json};

use crate::serve::server::Server;
use crate::support::{Sandbox, project};

/// Bo takes the first two tricks.
const MOVES: &str = "Ann plays Two\nBo plays Ace\nCy plays Three\nBo plays Nine\nCy plays Two\nAnn plays Five\n\
                     Bo plays Four\nCy plays Eight\nAnn plays Six\n";

fn with_trio() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&project("tests/trio"), "trio");
    sandbox
}

#[test]
fn its_records_are_checked() {
    let sandbox = with_trio();
    let check =
        |lines: &str| sandbox.write("r.txt", format!("Game: Trio\nCards: trio\n{lines}")).run("check r.txt --json");
    let verdict = check(&format!("{MOVES}Result: Bo wins")).ok().json_lines().remove(0);
    assert_eq!((&verdict["winner"], &verdict["tricks"]), (&json!("Bo"), &json!({"Ann": 0, "Bo": 2, "Cy": 1})));
    sandbox.run("check r.txt").ok().says(&["Bo wins", "Cy   tricks 1; played [Three, Two, Eight]"]);
    let verdict = check("Players: A, B, C\nA plays Two\nB plays Ace\nC plays Six\nA plays Five").exits(1).json_lines();
    assert_eq!((&verdict[0]["rule"], &verdict[0]["legal_under"]), (&json!("T2"), &json!(["Rules: takes=low"])));
    check("Players: A, B").exits(2).says(&["a game has three players", "North, East, South"]);
    check("Players: A, B, a").exits(2).says(&["two players are named"]);
    sandbox.write("r.txt", format!("Game: Trio\n{MOVES}")).run("check r.txt").exits(2).says(&["no built-in cards"]);
    sandbox.run("check r.txt --cards trio").ok();
}

#[test]
fn it_is_refereed() {
    let sandbox = with_trio();
    let input = format!("seven\nseven\nmoves\nundo\n{MOVES}");
    let run = sandbox.run_with(&["referee", "trio", "--players", "Ann,Bo,Cy"], &input).ok();
    run.says(&["rule T1", "Bo plays: Two, Three, Four, Five, Six, Eight", "trick [Two, Ace]", "Bo wins."]);
    assert!(sandbox.read("trio-record.txt").ends_with(&format!("{MOVES}Result: Bo wins\n")));
    sandbox.run("check trio-record.txt").ok();
    sandbox.run_with(&["referee", "trio"], "").ok().says(&["East   tricks 0; 3 in hand"]);
}

#[test]
fn it_is_simulated_with_the_players_in_every_seat() {
    let sandbox = with_trio();
    let report = sandbox.run("simulate trio --games 300 --records games.txt --json").ok().json_lines().remove(0);
    let verdicts = sandbox.run("check games.txt --json").ok().json_lines();
    for player in ["random-1", "random-2", "random-3"] {
        let wins = verdicts.iter().filter(|verdict| verdict["winner"] == player).count();
        assert!(report["wins"][player] == wins && wins > 50, "{}", report["wins"]);
        assert_eq!(sandbox.read("games.txt").matches(&format!("Players: {player}")).count(), 100);
    }
    assert_eq!((&report["cards"][0]["name"], &report["lengths"][9]), (&json!("Ace"), &json!(300)));
    sandbox.run("mark trio v1").ok();
    sandbox.edit("trio/cards.csv", "Ace,14", "Ace,1");
    sandbox.run("simulate trio --games 900 --since v1").ok().says(&["random-3 wins", "more than noise\n"]);
    sandbox.run("simulate trio --bots random,random").exits(2).says(&["a game has three players"]);
}

#[test]
fn it_is_played_on_the_phone_page() {
    let sandbox = with_trio();
    let server = Server::start(&sandbox, "trio");
    let lobby = server.get("/api/referee").ok();
    let title = lobby["titles"].as_array().unwrap().iter().find(|title| title["name"] == "Trio").unwrap();
    assert_eq!((&title["seats"], &title["card_sets"]), (&json!([3, 3]), &json!(["trio"])));
    let start = |players| server.post("/api/referee/start", json!({"title": "Trio", "players": players, "rules": ""}));
    start(vec!["Ann", "Bo"]).refuses(422, "three players");
    let mut game = start(vec!["Ann", "Bo", "Cy"]).ok();
    let path = format!("/api/records/{}", game["id"].as_str().unwrap());
    for line in MOVES.lines() {
        assert!(game["choices"].as_array().unwrap().iter().any(|choice| choice["line"] == line), "{line}");
        game = server.post(&path, json!({"seen": game["version"], "action": {"play": line}})).ok();
        if line == "Bo plays Ace" {
            assert_eq!(game["view"]["table"]["zones"][0]["cards"][1], json!({"name": "Ace", "id": "Ace"}));
            assert_eq!([&game["barred"][0]["label"], &game["barred"][0]["refusal"]["rule"]], ["Ace", "T1"]);
        }
    }
    assert_eq!(game["view"]["players"][2]["counters"], json!([{"name": "tricks", "value": 1}]));
    assert_eq!((&game["view"]["winner"], game["cards"].as_array().map(Vec::len)), (&Value::from("Bo"), Some(9)));
    Sandbox::new().run_with(&["check", "-"], game["record"].as_str().unwrap()).ok().says(&["Bo wins"]);
}
