//! The stand-in behind the External Editor API, on ports of its own.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::stand_in::{StandIn, quoted};
use crate::support::{Run, Sandbox};

pub struct Running {
    pub table: StandIn,
    socket: TcpListener,
    pub reply_port: u16,
    /// Lua that stands for the players, by the number of the script before which it runs, from 1.
    pub meanwhile: Vec<(usize, String)>,
    pub scripts: usize,
}

/// On any port but the game's own two.
pub fn listener() -> TcpListener {
    let sockets = std::iter::repeat_with(|| TcpListener::bind("127.0.0.1:0").unwrap());
    sockets.take(3).find(|socket| !(39998..=39999).contains(&port_of(socket))).unwrap()
}

pub fn port_of(socket: &TcpListener) -> u16 {
    socket.local_addr().unwrap().port()
}

impl Running {
    pub fn with(save: &str) -> Self {
        let (socket, reply_port) = (listener(), port_of(&listener()));
        socket.set_nonblocking(true).unwrap();
        Self { table: StandIn::with(save), socket, reply_port, meanwhile: Vec::new(), scripts: 0 }
    }

    pub fn ports(&self) -> String {
        format!("--tts-port {} --reply-port {}", port_of(&self.socket), self.reply_port)
    }

    /// Runs `tts push` with these arguments, which hold no spaces.
    pub fn push(&mut self, sandbox: &Sandbox, args: &str) -> Run {
        let line = format!("tts push {args} {}", self.ports());
        std::thread::scope(|scope| {
            let pushing = scope.spawn(|| sandbox.run(&line));
            self.play_until(|_| pushing.is_finished());
            pushing.join().unwrap()
        })
    }

    /// `tts push --watch`, which goes on until the result is dropped. It writes to `push.log`.
    pub fn watch(&self, sandbox: &Sandbox, game: &str) -> impl Drop + use<> {
        struct Watching(std::process::Child);
        impl Drop for Watching {
            fn drop(&mut self) {
                let _ = self.0.kill().and_then(|()| self.0.wait());
            }
        }
        let line = format!("tts push {game} --watch {}", self.ports());
        let log = std::fs::File::create(sandbox.path("push.log")).unwrap();
        let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
        Watching(command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
    }

    #[track_caller]
    pub fn play_until(&mut self, is_over: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_over(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting");
            match self.socket.accept() {
                Ok((stream, _)) => self.take(stream),
                Err(_) => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    fn take(&mut self, mut stream: TcpStream) {
        let mut text = String::new();
        stream.set_nonblocking(false).and_then(|()| stream.read_to_string(&mut text)).unwrap();
        let message: Value = serde_json::from_str(&text).unwrap();
        assert_eq!((&message["messageID"], &message["guid"]), (&json!(3), &json!("-1")));
        self.scripts += 1;
        self.meanwhile.iter().filter(|(at, _)| *at == self.scripts).for_each(|(_, code)| _ = self.table.eval(code));
        // The game tells an editor of much that it has not asked for.
        self.send(&json!({ "messageID": 2, "message": "A print" }));
        self.send(&json!({ "messageID": 4, "customMessage": { "cardwright": "an old ticket", "answer": "" } }));
        let script = quoted(message["script"].as_str().unwrap());
        self.table.eval(&format!("TTS.protected(TTS.execute, {script}) TTS.settle()"));
        for error in self.table.eval("local errors = TTS.errors TTS.errors = {} return errors").as_array().unwrap() {
            self.send(
                &json!({ "messageID": 3, "error": error, "guid": "-1", "errorMessagePrefix": "Error in Global: " }),
            );
        }
        self.table
            .take_sent()
            .into_iter()
            .for_each(|sent| self.send(&json!({ "messageID": 4, "customMessage": sent })));
    }

    fn send(&self, message: &Value) {
        let stream = TcpStream::connect(("127.0.0.1", self.reply_port));
        let _ = stream.and_then(|mut stream| stream.write_all(message.to_string().as_bytes()));
    }
}
