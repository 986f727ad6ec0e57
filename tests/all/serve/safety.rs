//! What the server refuses.

use std::net::TcpListener;

use serde_json::json;

use super::server::Server;
use super::with_shipped;
use crate::support::Sandbox;

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    assert!(server.host.starts_with("127.0.0.1:"));
    let check = |header: &str| server.send("POST /api/referee/check", &[header], "Game: Blade");
    check(&format!("Host: localhost:{}", server.port())).ok();
    check(&format!("Origin: http://{}", server.host)).ok();
    for host in ["cards.example", "127.0.0.1.example", "localhost.example", "cards.example@localhost", "192.0.2.1", ""]
    {
        check(&format!("Host: {host}:{}", server.port())).refuses(403, "address that it printed");
    }
    for header in ["Origin: http://cards.example", "Origin: null", "Origin: http://127.0.0.1:1"] {
        check(header).refuses(403, "its own pages");
    }
    let from_elsewhere = |path| server.send(&format!("GET {path}"), &["Sec-Fetch-Site: cross-site"], "");
    from_elsewhere("/files/blade/tts/blade.json").refuses(403, "its own pages");
    assert!(from_elsewhere("/referee").head.contains("content-security-policy: default-src 'self'"));
    assert_eq!(from_elsewhere("/referee").status, 200);
}

#[test]
fn with_lan_every_request_needs_the_token_of_this_run() {
    let sandbox = Sandbox::new();
    let token_of =
        |server: &Server| server.links["lan"][0].as_str().unwrap().split_once("token=").unwrap().1.to_owned();
    let server = Server::start(&sandbox, "blade --lan=127.0.0.1");
    let token = token_of(&server);
    assert_eq!(token.len(), 32);
    for path in ["/", "/referee?token=", "/api/site", "/pages/base.css", &format!("/?token={}", &token[1..])] {
        server.get(path).refuses(403, "secret link");
    }
    let welcome = server.get(&format!("/referee?token={token}"));
    let cookie = welcome.head.split_once("set-cookie: ").unwrap().1.split(';').next().unwrap();
    let cookie = format!("Cookie: other=1; {cookie}");
    assert_eq!(server.send("GET /api/site", &[&cookie], "").ok()["phone"]["link"], server.links["lan"][0]);
    server.send("GET /api/site", &[&cookie, "Host: cards.example"], "").refuses(403, "address");
    server.send("GET /api/site", &[&cookie, "Origin: http://cards.example"], "").refuses(403, "own pages");

    let server = server.restart(&sandbox, "blade --lan=127.0.0.1");
    assert_ne!(token_of(&server), token);
    server.send("GET /api/site", &[&cookie], "").refuses(403, "secret link");
}

#[test]
fn a_phone_with_the_link_and_another_site_can_touch_no_file() {
    let sandbox = with_shipped("blade");
    let server = Server::start(&sandbox, "game --lan=127.0.0.1");
    let token = server.link("url").split_once('?').unwrap().1;
    let phone = format!("Host: 192.168.1.20:{}", server.port());
    server.send(&format!("GET /api/games/game?{token}"), &[&phone], "").ok();
    for route in ["POST /api/own/folder", "POST /api/games/game/build/tts", "GET /files/game/print/blade.pdf"] {
        let send = |header| server.send(&format!("{route}?{token}"), &[header], "{}");
        send(&phone).refuses(403, "another device may not write files or list folders");
        send("Origin: http://cards.example").refuses(403, "its own pages");
        send("Sec-Fetch-Site: same-site").refuses(403, "its own pages");
    }
    assert!(!sandbox.path("output").exists());
    server.post(&format!("/api/games/game/build/print?{token}"), "").ok();
}

#[test]
fn no_path_and_no_record_reaches_another_file() {
    let sandbox = with_shipped("blade");
    sandbox.write("private.txt", "PRIVATE").write("output/blade/tts/notes.txt", "PRIVATE");
    sandbox.write("output/private.txt", "PRIVATE").copy(&sandbox.path("game"), "other");
    let server = Server::start(&sandbox, "game");
    for path in [
        "/private.txt",
        "/pages/../private.txt",
        "/files/game/tts/notes.txt",
        "/files/game/tts/../../private.txt",
        "/files/game/tts%2f..%2f..%2fprivate.txt",
        "/files/game/manifest.json",
        "/records/..%2fprivate.txt",
        "/api/records/..%2fprivate",
        "/api/games/other",
        "/pictures/private/small.jpg",
    ] {
        server.get(path).refuses(404, "no such");
    }
    let other = format!("Cards: {}", sandbox.path("other").display());
    let game = server.post("/api/referee/adopt", "Game: Crusaders\nPlayers: A, B").ok();
    for header in ["Cards: other", &other, "Cards: private.txt", "Deck A: private.txt"] {
        let record = format!("Game: Crusaders\nPlayers: A, B\n{header}\n");
        assert!(server.post("/api/referee/check", &record).ok().to_string().contains("may name no file"));
        server.post("/api/referee/adopt", &record).refuses(422, "may name no file");
        let typed = json!({ "seen": game["version"], "action": { "play": header } });
        server.post(&format!("/api/records/{}", game["id"].as_str().unwrap()), typed).refuses(422, "may name no file");
    }
}

#[test]
fn a_request_that_is_too_large_or_malformed_is_refused_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "blade");
    server.post("/api/referee/check", "#".repeat(1_000_001)).refuses(413, "limit of 1 MB");
    server.post("/api/referee/start", "{").refuses(400, "cannot be read");
    let twins = json!({ "title": "Blade", "players": ["A", "a"], "rules": "" });
    server.post("/api/referee/start", twins).refuses(422, "both players");
    let many = server.post("/api/referee/check", "Game: Blade\n".repeat(99) + "Game: Chess\n").ok();
    assert_eq!((&many["legal"], &many["verdicts"][0]["record"]), (&json!(99), &json!(100)));
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let message = format!("port {port} is already in use");
    Sandbox::new().run(&format!("serve blade --port {port}")).exits(2).says(&[&message, "--port"]);
}
