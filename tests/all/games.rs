//! game.toml, and the commands that start a game.

use serde_json::json;

use crate::support::{Sandbox, project};
use crate::tables::column;

#[test]
fn the_first_format_opens() {
    let run = Sandbox::new().copy(&project("tests/data/format-1/game"), "g").run("list g --json").ok();
    assert_eq!(column(&run, "id"), json!(["elf", "orc", "zap", "Coin", "Wound"]));
    assert_eq!(column(&run, "copies"), json!([2, 1, 3, 1, 1]));
}

#[test]
fn a_game_is_found_by_folder_file_or_name() {
    let sandbox = Sandbox::new();
    sandbox
        .write("cards/mine/game.toml", "format = 1\n[cards]\nfile = 'Data\\T.csv'")
        .write("cards/mine/data/t.csv", "Name\nElf");
    for name in ["mine", "cards/mine/", "cards/mine/game.toml"] {
        sandbox.run(&format!("list {name}")).ok().says(&["Elf"]);
    }
    sandbox.run("list Blade").ok().says(&["11 cards"]);
    sandbox.run("list blaed").exits(2).says(&["did you mean \"blade\""]);
    sandbox.run("list cards/mine/data").exits(2).says(&["no game.toml", "--from"]);
}

#[test]
fn one_run_reports_every_fault_of_game_toml() {
    let settings = "format = 1\nid = '../up'\nsize = 'pokr'\nrules = 'blad'\n[[cards]]\nfile = 't.csv'\ntempalte = 'x'\n\
        orientation = 'wide'\nback = '{{ oops'\n[[deck]]\nwhere = 'cots > 1'\n[[deck]]\nsplit-by = 'Cots'\ncount = -1\n\
        [[deck]]\nlist = 'no.txt'\n[renamed]\nold = 'Elv'\n";
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", settings).write("g/t.csv", "Name,Cost\nElf,1\n");
    let lines = [2, 3, 4, 7, 8, 9, 11, 13, 14, 16, 18].map(|line| format!("game.toml:{line}\n"));
    let run =
        sandbox.run("list g").exits(2).says(&["\"poker\"?", "\"blade\"?", "\"template\"?", "\"Cost\"?", "\"Elf\"?"]);
    lines.iter().for_each(|line| assert!(run.stderr.replace(" (card Elf)", "").contains(line), "{line}{}", run.stderr));
}

#[test]
fn the_schema_has_every_key_of_the_first_format() {
    let schema = Sandbox::new().run("schema game --json").ok().json_lines().remove(0);
    let sample = std::fs::read_to_string(project("tests/data/format-1/game/game.toml")).unwrap();
    let sample: toml::Table = sample.parse().unwrap();
    sample.keys().for_each(|key| assert!(schema["properties"][key]["description"].is_string(), "{key}"));
    let table = &schema["$defs"]["TableSettings"];
    sample["cards"][0]
        .as_table()
        .unwrap()
        .keys()
        .for_each(|key| assert!(table["properties"][key].is_object(), "{key}"));
    assert_eq!(table["additionalProperties"], false);
}

#[test]
fn new_keeps_what_was_chosen_and_brings_the_pictures() {
    let sandbox = Sandbox::new();
    let table = b"D\x82fense;2;wolf.png;Bloque.\nAttaque;3;gone.png;Frappe.\n";
    sandbox.write("in/mes cartes.csv", table).write("in/img/wolf.png", "wolf").write("in/img/unused.png", "");
    let flags = ["--encoding", "cp850", "--no-header", "--name-column", "1", "--copies-column", "2"];
    sandbox.run_with(&[&["new", "my-game", "--from", "in/mes cartes.csv"][..], &flags].concat(), "").ok();
    assert_eq!(std::fs::read(sandbox.path("my-game/mes cartes.csv")).unwrap(), table);
    assert_eq!(sandbox.read("my-game/img/wolf.png"), "wolf");
    assert!(!sandbox.path("my-game/img/unused.png").exists());
    let run = sandbox.run("list my-game --json").ok();
    assert_eq!((column(&run, "id"), column(&run, "copies")), (json!(["Défense", "Attaque"]), json!([2, 3])));
}

#[test]
fn new_overwrites_nothing_and_writes_nothing_when_it_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("g/t.csv", "Name\nElf\n").write("h/template.toml", "mine").write("bad.csv", "Name,Qty\nElf,two\n");
    sandbox.run("new g --from g/t.csv").ok();
    sandbox.run("new g --like blade").exits(2).says(&["game.toml already exists"]);
    sandbox.run("new h --from g/t.csv").exits(2).says(&["template.toml already exists"]);
    sandbox.run("new i --from bad.csv").exits(2).says(&["\"two\""]);
    assert_eq!(sandbox.read("h/template.toml"), "mine");
    assert!(["g/cards.csv", "h/t.csv", "i"].iter().all(|path| !sandbox.path(path).exists()));
}

#[test]
fn new_copies_a_shipped_game_under_its_own_id() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("new mine --like crusaders --json").ok().json_lines()[0]["game"], "mine");
    assert!(sandbox.read("mine/game.toml").contains("id = \"mine\""));
    assert!(sandbox.path("mine/templates/crusaders/template.toml").is_file());
    assert_eq!(sandbox.run("list mine --json").ok().stdout, sandbox.run("list crusaders --json").stdout);
}
