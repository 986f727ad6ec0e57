//! The stand-in for Tabletop Simulator's Lua API, which is in `tests/tts_stand_in`, on mlua.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Sandbox, project};

pub struct StandIn {
    lua: mlua::Lua,
    /// The name of the test that made it, and all that was run, if that is asked for.
    transcript: Option<(String, RefCell<String>)>,
}

/// A Lua string literal.
pub fn quoted(text: &str) -> String {
    let escaped =
        |c: char| if c.is_ascii_control() || "\"\\".contains(c) { format!("\\{:03}", c as u8) } else { c.into() };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

impl StandIn {
    /// With a save or a saved object on its table, and its scripts started.
    pub fn with(save: &str) -> Self {
        let lua = mlua::Lua::new();
        let mut files: Vec<_> =
            fs::read_dir(project("tests/tts_stand_in")).unwrap().map(|f| f.unwrap().path()).collect();
        files.sort();
        for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "lua")) {
            let name = format!("@{}", file.file_name().unwrap().display());
            lua.load(fs::read_to_string(file).unwrap()).set_name(name).exec().unwrap();
        }
        let name = || std::thread::current().name().unwrap_or("test").replace("::", "-");
        let stand_in = Self { lua, transcript: std::env::var_os(TRANSCRIPTS).map(|_| (name(), RefCell::default())) };
        stand_in.run(&format!("TTS.load({})", quoted(save)));
        stand_in
    }

    /// Runs a test's Lua, which sees `TTS`, and gives what it returns. No frame passes.
    #[track_caller]
    pub fn eval(&self, code: &str) -> Value {
        let call = format!("TTS.json.encode(({{ (function() {code}\nend)() }})[1])");
        let result: String = self.lua.load(&call).set_name("=test").eval().unwrap_or_else(|error| panic!("{error}"));
        if let Some((_, transcript)) = &self.transcript {
            writeln!(transcript.borrow_mut(), "expect({call}, {})", quoted(&result)).unwrap();
        }
        serde_json::from_str(&result).unwrap()
    }

    /// As `eval`, and then lets everything settle. No script may fail meanwhile.
    #[track_caller]
    pub fn run(&self, code: &str) -> Value {
        let result = self.eval(code);
        assert_eq!(self.eval("TTS.settle() return TTS.errors"), json!([]), "errors in the game's scripts");
        result
    }

    /// As `run`, for Lua that calls the game's API as Global's script does.
    #[track_caller]
    pub fn script(&self, code: &str) -> Value {
        self.run(&format!("return TTS.execute({})", quoted(code)))
    }

    /// What scripts have sent to the external editor since the last call.
    pub fn take_sent(&self) -> Vec<Value> {
        let sent: String = self.lua.load("TTS.json.encode(TTS.sent)").eval().unwrap();
        self.eval("local count = #TTS.sent TTS.sent = {} return count");
        serde_json::from_str(&sent).unwrap()
    }

    pub fn save(&self) -> Value {
        self.eval("return TTS.save()")
    }
}

const TRANSCRIPTS: &str = "STAND_IN_TRANSCRIPTS";

/// Compares results by value, since interpreters order keys, write numbers and word errors differently.
const EXPECT: &str = r#"
local function compare(a, b, path)
  if type(a) == "table" and type(b) == "table" then
    for key in pairs(a) do compare(a[key], b[key], path .. "." .. key) end
    for key in pairs(b) do if a[key] == nil then compare(nil, b[key], path .. "." .. key) end end
  elseif type(a) == "string" and type(b) == "string" and a ~= b and a:sub(1, 1) == "{" then
    compare(TTS.json.decode(a), TTS.json.decode(b), path)
  elseif type(a) == "string" and type(b) == "string" and b ~= "" and a:sub(-#b - 2) == ": " .. b then
    return -- MoonSharp puts a place in front of every error.
  elseif a ~= b and not (type(a) == "number" and type(b) == "number" and math.abs(a - b) < 1e-6) then
    error(path .. " is " .. tostring(a) .. ", and on mlua " .. tostring(b), 0)
  end
end
local step = 0
local function expect(got, wanted)
  step = step + 1
  if got ~= wanted then compare(TTS.json.decode(got), TTS.json.decode(wanted), "result " .. step) end
end
"#;

impl Drop for StandIn {
    fn drop(&mut self) {
        let (Some((name, steps)), Some(folder)) = (&self.transcript, std::env::var_os(TRANSCRIPTS)) else { return };
        let compiled: mlua::Table = self.lua.load("TTS.compiled").eval().unwrap();
        let scripts: HashSet<String> = compiled.pairs::<String, mlua::Value>().map(|pair| pair.unwrap().0).collect();
        let define = |text: &String| format!("TTS.compiled[{}] = function(_ENV, ...) {text}\nend\n", quoted(text));
        let text = format!("{EXPECT}{}{}", scripts.iter().map(define).collect::<String>(), steps.borrow());
        let mut files = (1..).map(|number| Path::new(&folder).join(format!("{name}-{number}.lua")));
        fs::write(files.find(|file| !file.exists()).unwrap(), text).unwrap();
    }
}

fn small_table() -> StandIn {
    let sandbox = Sandbox::new();
    sandbox.small_game("name\nAnt\nBee\nCat\nDog\n", "[[layer]]\ntype = 'rect'\nfill = 'red'\n");
    sandbox.run("build game").ok();
    StandIn::with(&sandbox.read("output/small/tts/small-table.json"))
}

const DECK: &str = "local deck for _, each in ipairs(getObjects()) do deck = each.type == 'Deck' and each or deck end";

#[test]
fn it_refuses_what_the_makers_do_not_document() {
    let table = small_table();
    for (code, refusal) in [
        ("deck.getCards()", "no member getCards"),
        ("deck.name = 'Bag'", "name cannot be set"),
        ("deck:getName()", "at most 0 arguments"),
        ("deck.takeObject({ callback = 'f' })", "no parameter callback"),
        ("deck.setPosition({ 1, 2 })", "must be vec"),
        ("JSON.encode({ deck })", "JSON cannot hold"),
        ("return spawnObjectData({ data = deck.getData() }).guid", "while it is spawning"),
    ] {
        let error = table.script(&format!("{DECK} return select(2, pcall(function() {code} end))"));
        assert!(error.as_str().unwrap().contains(refusal), "{code}: {error}");
    }
    assert_eq!(table.script("return load or require or io or debug or TTS"), Value::Null);
}

#[test]
fn it_deals_late_and_a_deck_of_one_card_is_a_card() {
    let table = small_table();
    let hand = "local names = {} for i, card in ipairs(Player.White.getHandObjects()) do names[i] = card.getName() end";
    assert_eq!(table.script(&format!("{DECK} deck.deal(3, 'White') kept = deck {hand} return names")), json!([]));
    assert_eq!(table.script(&format!("{hand} return names")), json!(["Ant", "Bee", "Cat"]));
    assert_eq!(table.script("return { kept.isDestroyed(), (pcall(kept.getName)) }"), json!([true, false]));

    table.run("local dog = TTS.find('Dog') TTS.drop('White', TTS.find('Bee'), dog.getPosition(), dog)");
    assert_eq!(table.script(&format!("{DECK} return deck.getObjects()[1].name")), "Bee");
}

#[test]
fn an_objects_script_keeps_its_state_through_a_save() {
    let script =
        "function onLoad(state) count = (tonumber(state) or 0) + 1 end function onSave() return count .. '' end";
    let object = json!({ "Name": "Bag", "Nickname": "Münze \"[b]\"\n", "Transform": {}, "LuaScript": script });
    let table = StandIn::with(&json!({ "ObjectStates": [object] }).to_string());
    table.run("TTS.load(TTS.json.encode(TTS.save()))");
    let saved = &table.save()["ObjectStates"][0];
    assert_eq!((&saved["LuaScriptState"], &saved["Nickname"]), (&json!("2"), &object["Nickname"]));
    assert_eq!(table.script("return count"), Value::Null);
}
