//! Headless Chromium, through the chromedriver on PATH. Every step waits for its condition.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use super::{PATIENCE, eventually};
use crate::support::Sandbox;

pub const PHONE: (u32, u32) = (390, 760);
pub const DESKTOP: (u32, u32) = (1280, 800);
pub const TAB: &str = "\u{e004}";
pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const RIGHT: &str = "\u{e014}";

const FLAGS: [&str; 9] = [
    "--headless=new",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// The first visible match whose name begins with some words, or else holds them, once the page awaits no answer.
const FIND: &str = "const [selector, words] = arguments;
    const name = element => element.ariaLabel ?? element.textContent;
    const found = [...document.querySelectorAll(selector)].filter(element => element.checkVisibility());
    return !document.querySelector('[aria-busy=true]') &&
        (found.find(element => name(element).startsWith(words)) ?? found.find(element => name(element).includes(words)))";

pub struct Browser {
    driver: Child,
    agent: ureq::Agent,
    session: String,
    width: u32,
    /// Its profile and its downloads.
    home: Sandbox,
    /// Several at once would starve a small machine.
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    pub fn open(url: &str, (width, height): (u32, u32)) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (_turn, home) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), Sandbox::new());
        let (driver, port) = start_driver(&home);
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_global(Some(PATIENCE)).build().into();
        let mut browser =
            Self { driver, agent, session: format!("http://127.0.0.1:{port}/session"), width, home, _turn };
        let options = json!({
            "args": FLAGS.into_iter().chain(is_root().then_some("--no-sandbox")).collect::<Vec<_>>(),
            "prefs": { "download.default_directory": browser.home.path("downloads") },
        });
        let wanted = json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let session = browser.call("", json!({ "capabilities": { "alwaysMatch": wanted } })).unwrap();
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.resize((width, height)).go(url);
        browser
    }

    pub fn resize(&self, (width, height): (u32, u32)) -> &Self {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height });
        self.devtools("Emulation.setDeviceMetricsOverride", screen)
    }

    pub fn devtools(&self, command: &str, parameters: Value) -> &Self {
        self.call("/goog/cdp/execute", json!({ "cmd": command, "params": parameters })).map(|_| self).unwrap()
    }

    /// Opens the same page in a second window, as another phone would. Gives both windows, and stays in the first.
    pub fn twin(&self) -> [Value; 2] {
        let mut own = self.agent.get(format!("{}/window", self.session)).call().unwrap();
        let own = serde_json::from_reader::<_, Value>(own.body_mut().as_reader()).unwrap()["value"].take();
        let url = self.value("location.href");
        let other = self.call("/window/new", json!({ "type": "window" })).unwrap()["handle"].take();
        self.window(&other).resize(PHONE).go(url.as_str().unwrap()).window(&own);
        [own, other]
    }

    pub fn window(&self, handle: &Value) -> &Self {
        self.call("/window", json!({ "handle": handle })).map(|_| self).unwrap()
    }

    fn call(&self, path: &str, body: Value) -> Result<Value, String> {
        let sent = self.agent.post(format!("{}{path}", self.session)).send(body.to_string());
        let mut reply = sent.map_err(|error| error.to_string())?;
        let value = serde_json::from_reader::<_, Value>(reply.body_mut().as_reader()).unwrap()["value"].take();
        if reply.status().is_success() { Ok(value) } else { Err(value["message"].to_string()) }
    }

    pub fn go(&self, url: &str) -> &Self {
        self.call("/url", json!({ "url": url })).map(|_| self).unwrap()
    }

    pub fn reload(&self) -> &Self {
        self.call("/refresh", json!({})).map(|_| self).unwrap()
    }

    pub fn value(&self, expression: &str) -> Value {
        self.call("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] })).unwrap()
    }

    #[track_caller]
    pub fn until(&self, condition: &str) -> &Self {
        eventually(|| (self.value(&format!("Boolean({condition})")) == true).then_some(self).ok_or(condition.into()))
    }

    fn find(&self, selector: &str, words: &str) -> Result<String, String> {
        let found = self.call("/execute/sync", json!({ "script": FIND, "args": [selector, words] }))?;
        let id = found.as_object().and_then(|element| element.values().next()?.as_str());
        let missing = || format!("no {selector} with {words:?} in {}", self.value("document.body.innerText"));
        id.map(|id| format!("/element/{id}")).ok_or_else(missing)
    }

    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) -> &Self {
        eventually(|| self.find(selector, words).map(|_| self))
    }

    /// With the pointer, so it fails if something covers the element.
    #[track_caller]
    pub fn tap(&self, selector: &str, words: &str) -> &Self {
        eventually(|| {
            let element = self.find(selector, words)?;
            let id = element.trim_start_matches("/element/");
            let args = [json!({ "element-6066-11e4-a52e-4f735466cecf": id })];
            let script = "arguments[0].scrollIntoView({block: 'center'})";
            self.call("/execute/sync", json!({ "script": script, "args": args }))?;
            self.call(&format!("{element}/click"), json!({})).map(|_| self)
        })
    }

    /// Two taps on one spot, as quick as a thumb's.
    #[track_caller]
    pub fn double_tap(&self, selector: &str, words: &str) -> &Self {
        let element = eventually(|| self.until("!document.querySelector('.tapped')").find(selector, words));
        let origin = json!({ "element-6066-11e4-a52e-4f735466cecf": element.trim_start_matches("/element/") });
        let [down, up] = ["pointerDown", "pointerUp"].map(|way| json!({ "type": way, "button": 0 }));
        let reach = json!({ "type": "pointerMove", "origin": origin, "x": 0, "y": 0, "duration": 0 });
        let actions = json!([reach, down, up, { "type": "pause", "duration": 100 }, down, up]);
        let pointer = json!({ "type": "pointer", "id": "thumb", "actions": actions });
        self.call("/actions", json!({ "actions": [pointer] })).map(|_| self).unwrap()
    }

    pub fn pick_file(&self, path: &std::path::Path) -> &Self {
        let input = self.call("/element", json!({ "using": "css selector", "value": "[type=file]" })).unwrap();
        let id = input.as_object().and_then(|element| element.values().next()?.as_str()).unwrap();
        self.call(&format!("/element/{id}/value"), json!({ "text": path })).map(|_| self).unwrap()
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub fn write(&self, selector: &str, text: &str) -> &Self {
        let element = eventually(|| self.find(selector, ""));
        self.call(&format!("{element}/clear"), json!({})).unwrap();
        self.call(&format!("{element}/value"), json!({ "text": text })).map(|_| self).unwrap()
    }

    /// Picks an option of a list.
    #[track_caller]
    pub fn choose(&self, selector: &str, option: &str) -> &Self {
        let list = eventually(|| self.find(selector, ""));
        self.call(&format!("{list}/value"), json!({ "text": option })).map(|_| self).unwrap()
    }

    /// Presses keys wherever the focus is.
    pub fn press(&self, keys: &str) -> &Self {
        let strokes = keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|way| json!({ "type": way, "value": key })));
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": strokes.collect::<Vec<_>>() });
        self.call("/actions", json!({ "actions": [keyboard] })).map(|_| self).unwrap()
    }

    /// Taps a link, and gives the file that it saves.
    #[track_caller]
    pub fn download(&self, words: &str, extension: &str) -> Vec<u8> {
        self.tap("a[download]", words);
        eventually(|| {
            let files = std::fs::read_dir(self.home.path("downloads")).into_iter().flatten().flatten();
            let mut files = files.map(|file| file.path()).filter(|file| file.extension() == Some(extension.as_ref()));
            let bytes = files.next().and_then(|file| std::fs::read(file).ok()).filter(|bytes| !bytes.is_empty());
            bytes.ok_or(format!("no .{extension} was saved"))
        })
    }

    /// No script has failed, nothing is wider than the screen, every picture has a text, and all came from the server.
    #[track_caller]
    pub fn is_sound(&self) -> &Self {
        let log = self.call("/se/log", json!({ "type": "browser" })).unwrap();
        assert!(log.as_array().unwrap().iter().all(|entry| entry["source"] == "network"), "{log}");
        self.until(&format!("document.documentElement.scrollWidth <= {}", self.width))
            .until("[...document.images].every(image => image.hasAttribute('alt'))")
            .until("performance.getEntriesByType('resource').every(file => file.name.startsWith(location.origin))")
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}

fn start_driver(home: &Sandbox) -> (Child, String) {
    // The port that it picks for IPv6 may be taken for IPv4, and then it gives up.
    eventually(|| {
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").env("HOME", home.path("")).env("TMPDIR", home.path(""));
        let driver = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut driver = driver.expect("these tests need chromium and chromedriver on PATH; .ci/run installs them");
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        std::thread::spawn(move || lines.count());
        match port {
            Some(port) => Ok((driver, port)),
            None => Err(format!("chromedriver ended with {:?}", driver.wait())),
        }
    })
}

/// Chromium's sandbox refuses to run as root.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n")
}
