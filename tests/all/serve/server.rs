//! A running `cardwright serve`, and a client that sends exactly the request that it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::{PATIENCE, eventually};
use crate::support::Sandbox;

pub struct Server {
    child: Child,
    /// What `--json` printed.
    pub links: Value,
    /// With its port.
    pub host: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Server {
    /// On any free port. The arguments hold no spaces.
    pub fn start(sandbox: &Sandbox, args: &str) -> Self {
        Self::try_start(sandbox, &format!("--port 0 {args}")).unwrap()
    }

    /// Kills it, and starts another at the same address.
    pub fn restart(self, sandbox: &Sandbox, args: &str) -> Self {
        let args = format!("--port {} {args}", self.port());
        drop(self);
        eventually(|| Self::try_start(sandbox, &args))
    }

    fn try_start(sandbox: &Sandbox, args: &str) -> Result<Self, String> {
        let args: Vec<&str> = ["serve", "--json"].into_iter().chain(args.split_whitespace()).collect();
        Self::of(sandbox.command(&args))
    }

    /// `cardwright open`, on any free port.
    pub fn open(sandbox: &Sandbox, path: Option<&str>) -> Self {
        let mut command = sandbox.command(&["open", "--no-browser", "--json", "--port", "0"]);
        command.args(path);
        Self::of(command).unwrap()
    }

    /// The command must print its address first, alone or as `--json` does.
    pub fn of(mut command: Command) -> Result<Self, String> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut server, mut line) = (Self { child, links: Value::Null, host: String::new() }, String::new());
        BufReader::new(server.child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let alone = line.starts_with("http").then(|| serde_json::json!({ "url": line.trim() }));
        server.links = alone.or(serde_json::from_str(&line).ok()).ok_or(format!("{command:?} did not start"))?;
        server.host = server.link("url").split('/').nth(2).unwrap().to_owned();
        Ok(server)
    }

    /// Waits for it to end, and tells whether all was well.
    pub fn ends_well(mut self) -> bool {
        eventually(|| self.child.try_wait().unwrap().ok_or("it is still running".to_owned())).success()
    }

    pub fn link(&self, name: &str) -> &str {
        self.links[name].as_str().unwrap()
    }

    pub fn port(&self) -> &str {
        self.host.rsplit_once(':').unwrap().1
    }

    /// `request` is a method and a path. The right `Host` is added unless `headers` has one.
    pub fn send(&self, request: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Reply {
        let body = body.as_ref();
        let mut head = format!("{request} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: {}\r\n", self.host);
        }
        head.extend(headers.iter().flat_map(|header| [header, "\r\n"]));
        let (mut stream, mut bytes) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()).unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[], "")
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send(&format!("POST {path}"), &[], body.to_string())
    }

    /// Follows a game, as the designer's page does, until it is as `is_wanted`.
    pub fn game_when(&self, name: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut game = Value::Null;
        eventually(|| {
            game = self.get(&format!("/api/games/{name}?after={}", game["version"])).ok();
            if !game.is_null() && is_wanted(&game) { Ok(game.clone()) } else { Err(game.to_string()) }
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, status: u16, words: &str) {
        assert!(self.status == status && self.text().contains(words), "{}: {}", self.status, self.text());
    }
}
