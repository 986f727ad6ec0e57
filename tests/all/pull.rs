//! `pull`, against a stand-in for Google Sheets on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use crate::support::{Run, Sandbox};

const OLD: &str = "Name\nElf\n";
const NEW: &str = "Name,Qty\nElf,2\nOrc,1\n";

fn answer(status: &str, header: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\n{header}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
}

/// Pulls from a server that gives these answers in turn; an empty one is silence.
/// Gives the run, the table after it and the first line of each request.
fn pull(answers: &[String], flags: &str) -> (Run, String, Vec<String>) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/spreadsheets/d/KEY/edit?usp=sharing#gid=7", server.local_addr().unwrap());
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", format!("format = 1\n[[cards]]\nfile = 'cards.csv'\nurl = '{url}'\n"));
    sandbox.write("g/cards.csv", OLD).run("list g").ok();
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
    (run, sandbox.read("g/cards.csv"), serving.join().unwrap())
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
        (String::new(), "--timeout 1", "timed out"),
    ] {
        let (run, table, _) = pull(&[answer], flags);
        run.exits(2).says(&[words, "left as it was"]);
        assert_eq!(table, OLD);
    }
}

#[test]
fn a_game_without_a_link_is_told_where_to_put_one() {
    Sandbox::new().run("pull blade").exits(2).says(&["url ="]);
}
