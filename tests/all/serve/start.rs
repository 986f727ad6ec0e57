//! `open`, the ways of starting it, and what its start page asks of the server.

use std::net::TcpListener;

use serde_json::{Value, json};

use super::server::Server;
use super::{eventually, with_shipped};
use crate::support::{Sandbox, project};

pub const CARDS: &str = "Name,Qty,Cost,Text,Notes,Art\nWolf,2,3,Bite.,Too strong?,wolf.svg\nOwl,1,1,Peek.,,owl.svg\n";
pub const ART: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><path d='M0 0h1v1H0z' fill='teal'/></svg>";

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

#[test]
fn a_game_is_opened_by_its_folder_by_any_of_its_files_or_by_a_drop_and_is_remembered() {
    let sandbox = with_shipped("blade");
    for path in ["game", "game/game.toml", "game/cards.csv", "game/art/../game.toml"] {
        assert_eq!(Server::open(&sandbox, Some(path)).get("/api/site").ok()["games"], json!(["game"]), "{path}");
    }
    let dropped = Server::of(sandbox.command(&["game", "--no-browser", "--port", "0"])).unwrap();
    assert!(dropped.get("/").text().contains("designer/main.js"));
    dropped.post("/api/own/games/game/jobs/print", "{}").ok();
    assert!(sandbox.path("game/output/blade/print/blade.pdf").is_file() && !sandbox.path("output").exists());

    let server = Server::open(&sandbox, None);
    assert!(server.get("/").text().contains("start/main.js"));
    let start = server.get("/api/own/start").ok();
    // Windows does not keep the list under HOME, so there all tests share one.
    assert!(names(&start["recent"]) == ["game"] || cfg!(windows) && names(&start["recent"]).contains(&"game"));
    assert!(start["shipped"].as_array().unwrap().contains(&json!("crusaders")));
    server.post("/api/own/quit", "").ok();
    assert!(server.ends_well());
}

#[cfg(target_os = "linux")]
#[test]
fn a_double_click_opens_the_browser_and_a_script_gets_help() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    std::fs::set_permissions(sandbox.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = sandbox.command(&[]);
    command.stdin(std::process::Stdio::null()).env("DISPLAY", ":0").env("PATH", sandbox.path("bin"));
    let server = Server::of(command).unwrap();
    let is_opened = |text: &String| text.trim() == server.link("url");
    eventually(|| std::fs::read_to_string(sandbox.path("opened")).ok().filter(is_opened).ok_or("no browser".into()));
    sandbox.run("").exits(2).says(&["Usage", "open"]);
}

#[test]
fn what_goes_wrong_at_the_start_is_said_on_the_page() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.docx", "PK").write("two/a.csv", CARDS).write("two/b.csv", CARDS).write("none/x.png", "");
    sandbox.write("one/Cards.csv", CARDS).write("one/readme.txt", "Hello");
    let start = |path| Server::open(&sandbox, Some(path)).get("/api/own/start").ok();
    for (path, words) in [("rules.docx", "not a spreadsheet"), ("two", "several spreadsheets"), ("none", "no spread")] {
        let fault = &start(path)["faults"][0];
        assert!(fault["message"].as_str().unwrap().contains(words) && fault["hint"].is_string(), "{fault}");
    }
    assert!(start("one")["table"].as_str().unwrap().ends_with("Cards.csv"));
    sandbox.run("open nowhere --no-browser --port 0").exits(2).says(&["no game or card table"]);

    // If this fails, something else has the port, which does as well.
    let _taken = TcpListener::bind("127.0.0.1:7420");
    let server = Server::of(sandbox.command(&["open", "--no-browser"])).unwrap();
    let is_told = server.get("/api/own/start").text().contains("port 7420 is already in use");
    assert_eq!(is_told, server.port() != "7420");
}

#[test]
fn folders_are_listed_and_a_dropped_file_is_found_unless_it_has_a_twin() {
    let sandbox = Sandbox::new();
    for file in ["b.csv", "A.xlsx", "~$A.xlsx", ".hidden.csv", "photo.png", "zoo/game.toml", "Art/x.png"] {
        sandbox.write(&format!("home/Documents/{file}"), "x");
    }
    sandbox.write("saves/TS_Save_1.json", "{\r\n  \"SaveName\": \"My \\\"mod\\\"\",");
    let server = Server::open(&sandbox, None);
    let list = |path: String, wanted| server.post("/api/own/folder", json!({ "path": path, "wanted": wanted }));
    let documents = sandbox.path("home/Documents").display().to_string();
    let listing = list(format!(" \"{documents}\" "), "tables").ok();
    assert_eq!(names(&listing["entries"]), ["Art", "zoo", "A.xlsx", "b.csv"]);
    assert_eq!(listing["entries"][1]["kind"], "game");
    assert!(list(format!("{documents}/b.csv"), "tables").ok()["file"].as_str().unwrap().ends_with("b.csv"));
    assert_eq!(list("saves".into(), "saves").ok()["entries"][0]["title"], "My \"mod\"");
    list(format!("{documents}/gone"), "folders").refuses(422, "check the spelling");

    let file = json!({ "name": "b.csv", "file": [1, listing["entries"][3]["seconds"]] });
    assert!(server.post("/api/own/dropped", &file).ok().as_str().unwrap().ends_with("b.csv"));
    std::fs::hard_link(sandbox.path("home/Documents/b.csv"), sandbox.path("saves/b.csv")).unwrap();
    assert!(server.post("/api/own/dropped", &file).ok().is_null());
}

#[test]
fn a_game_that_cannot_be_made_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", CARDS).write("empty.csv", "").write("games/Taken/notes.txt", "mine").write("file", "");
    let (server, before) = (Server::open(&sandbox, None), sandbox.files("."));
    let make = |table, name, parent| {
        server.post("/api/own/new", json!({ "table": table, "name": name, "parent": parent, "design": "euro" }))
    };
    make("cards.csv", "Taken", "games").refuses(422, "choose another name");
    make("cards.csv", "Wild", "file/games").refuses(422, "choose another place");
    make("empty.csv", "Wild", "games").refuses(422, "no cards");
    make("gone.csv", "Wild", "games").refuses(422, "moved or renamed");
    server.post("/api/own/sheet", json!({ "link": "my sheet" })).refuses(422, "not a Google Sheet's link");
    assert!(sandbox.files(".") == before && !sandbox.path("games/Wild").exists());
}

#[test]
fn a_spreadsheet_that_the_user_chose_is_no_stranger_to_its_game_but_is_to_a_copy() {
    let (sandbox, elsewhere) = (Sandbox::new(), Sandbox::new());
    elsewhere.write("cards.csv", CARDS).write("art/wolf.svg", ART).write("art/owl.svg", ART);
    let (server, table) = (Server::open(&sandbox, None), elsewhere.path("cards.csv"));
    server.post("/api/own/new", json!({ "table": table, "name": "Who’s There?", "parent": "." })).ok();
    assert_eq!(server.game_when("Whos-There", |_| true)["name"], "Who’s There?");
    assert_eq!(server.post("/api/own/open", json!({ "path": table })).ok()["game"], "Whos-There");
    sandbox.run("build Whos-There --only cards --strict").ok();
    sandbox.copy(&sandbox.path("Whos-There"), "copy").run("build copy --only print").ok().says(&["from outside"]);
}

#[cfg(unix)]
#[test]
fn the_first_format_of_recent_games_is_read() {
    let sandbox = with_shipped("blade");
    sandbox.copy(&project("tests/data/format-1/config"), "home/.config").write("Spiele/Tabletop Simulator/Saves/x", "");
    let server = Server::open(&sandbox, Some("blade"));
    assert_eq!(names(&server.get("/api/own/start").ok()["recent"]), ["game"]);
    let desk = server.get("/api/own/games/blade/desk").ok();
    assert!(desk["presets"]["tts-dir"].as_str().unwrap().ends_with("Tabletop Simulator"));
}

#[test]
fn a_wrong_guess_that_is_an_error_can_be_corrected() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "ID,Name,Count,Text\n1,Wolf,Dracula,Bite.\n1,Owl,2,Peek.\n");
    sandbox.write("save.json", r#"{"SaveName": "", "ObjectStates": []}"#);
    let server = Server::open(&sandbox, None);
    let survey = |roles| server.post("/api/own/survey", json!({ "table": "cards.csv", "roles": roles })).ok();
    let guessed = survey(json!([]));
    assert!(guessed["errors"].to_string().contains("also in row 2") && guessed["columns"][0]["role"] == "id");
    let corrected = survey(json!([["ID", "unprinted"], ["Count", "detail"]]));
    assert!(corrected["errors"] == json!([]) && corrected["cards"] == 2, "{corrected}");
    assert_eq!(survey(json!([["Text", "copies"]]))["columns"].as_array().unwrap().len(), 4);
    server.post("/api/own/open", json!({ "path": "save.json" })).refuses(422, "Update my mod");
}

#[test]
fn a_workbook_gives_the_sheets_that_are_ticked_and_no_other() {
    let (sandbox, table) = (Sandbox::new(), project("templates/examples/tidefall/tidefall.xlsx"));
    let server = Server::open(&sandbox, None);
    let survey = server.post("/api/own/survey", json!({ "table": table })).ok();
    assert!(survey["sheet"] == "Market" && survey["columns"][2]["role"] == "translation");
    assert_eq!(names(&survey["others"])[..3], ["Starter", "Heroes", "Tokens"]);
    for (name, others, cards) in [("one", json!([]), 40), ("three", json!(["Starter", "Tokens"]), 46)] {
        server.post("/api/own/new", json!({ "table": table, "others": others, "name": name, "parent": "." })).ok();
        assert_eq!(sandbox.run(&format!("list {name} --json")).ok().json_lines().len(), cards);
    }
}

#[test]
fn an_example_is_shown_before_it_is_copied() {
    let sandbox = Sandbox::new();
    let server = Server::open(&sandbox, None);
    assert!(server.get("/api/own/start").ok()["examples"].as_array().unwrap().contains(&json!("hearts")));
    assert_eq!(server.post("/api/own/cover", json!({ "example": "hearts" })).ok()["cards"], 52);
    assert!(!sandbox.path("home/Cardwright").exists());
    assert_eq!(server.post("/api/own/copy", json!({ "shipped": "hearts" })).ok()["game"], "My-Hearts");
}
