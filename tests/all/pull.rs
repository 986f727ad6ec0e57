//! `pull`, against a stand-in for Google Sheets on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use crate::support::{Run, Sandbox, project};

const OLD: &str = "Name\nElf\n";
const NEW: &str = "Name,Qty\nElf,2\nOrc,1\n";

fn answer(status: &str, header: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\n{header}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
}

/// Pulls `cards.csv` from a server that gives these answers in turn; an empty one is silence.
/// Gives the run, the table after it and the first line of each request.
fn pull(answers: &[String], flags: &str) -> (Run, String, Vec<String>) {
    let sandbox = Sandbox::new();
    let (run, requests) = pull_in(sandbox.write("g/cards.csv", OLD), "file = 'cards.csv'", answers, flags);
    (run, sandbox.read("g/cards.csv"), requests)
}

fn table(text: &str) -> [String; 1] {
    [answer("200 OK", "Content-Type: text/csv", text)]
}

/// `settings` follow the link in game.toml.
fn pull_in(sandbox: &Sandbox, settings: &str, answers: &[String], flags: &str) -> (Run, Vec<String>) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/spreadsheets/d/KEY/edit?usp=sharing#gid=7", server.local_addr().unwrap());
    sandbox.write("g/game.toml", format!("format = 1\n[[cards]]\nurl = '{url}'\n{settings}\n"));
    let answers = answers.to_vec();
    let serving = std::thread::spawn(move || {
        let serve = |answer: String| {
            let mut stream = server.accept().unwrap().0;
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            stream.write_all(answer.as_bytes()).unwrap();
            if answer.is_empty() {
                let _ = stream.read(&mut [0]);
            }
            request[0].clone()
        };
        answers.into_iter().map(serve).collect()
    });
    let run = sandbox.run(&format!("pull g {flags}"));
    (run, serving.join().unwrap())
}

#[test]
fn a_shared_sheet_replaces_the_table() {
    let answers = [answer("307 Moved", "Location: /file", ""), answer("200 OK", "Content-Type: text/csv", NEW)];
    let (run, table, requests) = pull(&answers, "");
    run.ok().says(&["2 cards, updated"]);
    assert_eq!(table, NEW);
    assert_eq!(requests, ["GET /spreadsheets/d/KEY/export?format=csv&gid=7 HTTP/1.1", "GET /file HTTP/1.1"]);
}

#[test]
fn any_failure_leaves_the_old_table_and_says_what_to_do() {
    let csv = "Content-Type: text/csv";
    for (answer, flags, words) in [
        (answer("200 OK", "Content-Type: text/html", "<html>Sign in"), "", "Anyone with the link"),
        (answer("302 Found", "Location: /ServiceLogin", ""), "", "Anyone with the link"),
        (answer("401 No", csv, ""), "", "not shared"),
        (answer("404 No", csv, ""), "", "copy its link again"),
        (answer("500 Oops", csv, NEW), "", "try again"),
        (answer("200 OK", csv, ""), "", "no cards"),
        (answer("200 OK", csv, NEW).replace("Orc,1\n", ""), "", "cannot fetch"),
        (answer("200 OK", csv, "Name,Copies\nElf,#REF!\n"), "", "formula's error"),
        (answer("200 OK", csv, "ID,Name\na,Elf\na,Orc\n"), "", "also in row 2"),
        (String::new(), "--timeout 1", "timed out"),
    ] {
        let (run, table, _) = pull(&[answer], flags);
        run.exits(2).says(&[words, "left as it was"]);
        assert_eq!(table, OLD);
    }
}

#[test]
fn a_sheet_that_breaks_a_deck_is_refused_but_one_that_mends_it_is_not() {
    let (sandbox, settings) = (Sandbox::new(), "file = 'cards.csv'\n[[deck]]\nlist = 'deck.txt'");
    sandbox.write("g/cards.csv", OLD).write("g/deck.txt", "2 Elf");
    pull_in(&sandbox, settings, &table("Name\nImp\n"), "").0.exits(2).says(&["no card \"Elf\"", "left as it was"]);
    assert_eq!(sandbox.read("g/cards.csv"), OLD);
    pull_in(sandbox.write("g/deck.txt", "2 Imp"), settings, &table("Name\nImp\n"), "").0.ok();
    sandbox.run("list g").ok().says(&["Imp"]);
}

#[test]
fn a_tsv_file_keeps_the_quotes_of_its_cells() {
    let (sandbox, sheet) = (Sandbox::new(), "Name,Text\nElf,\"\"\"Run\"\nOrc,\"a\tb, c\"\"\"\nImp,\"\"\"Hi\"\"\"\n");
    let (run, requests) = pull_in(&sandbox, "file = 'cards.tsv'", &table(sheet), "");
    run.ok().says(&["3 cards"]);
    assert!(requests[0].contains("format=csv&gid=7") && sandbox.read("g/cards.tsv").starts_with("Name\tText\n"));
    let texts = crate::tables::column(&sandbox.run("list g --json").ok(), "fields/Text");
    assert_eq!(texts, serde_json::json!(["\"Run", "a\tb, c\"", "\"Hi\""]));
}

#[test]
fn whatever_pull_did_not_write_is_kept_in_a_backup() {
    let sandbox = Sandbox::new();
    let pull = |text: &str| pull_in(&sandbox, "file = '../x.csv'", &table(text), "").0.ok();
    sandbox.write("x.csv", "private");
    pull(OLD).says(&["x.csv.bak"]);
    pull(NEW);
    assert!(!sandbox.path("x.csv.2.bak").exists(), "its own table needs none");
    sandbox.edit("x.csv", "Orc", "Ogre");
    pull(NEW).says(&["x.csv.2.bak"]);
    assert_eq!([sandbox.read("x.csv.bak"), sandbox.read("x.csv.2.bak")], ["private", &NEW.replace("Orc", "Ogre")]);
}

#[test]
fn a_table_that_an_earlier_version_pulled_is_known() {
    let sandbox = Sandbox::new();
    pull_in(sandbox.copy(&project("tests/data/format-1/pulled"), "g"), "file = 'cards.csv'", &table(NEW), "").0.ok();
    assert!(sandbox.read("g/cards.csv") == NEW && !sandbox.path("g/cards.csv.bak").exists());
}

#[test]
fn a_game_without_a_link_is_told_where_to_put_one() {
    Sandbox::new().run("pull blade").exits(2).says(&["url ="]);
}
