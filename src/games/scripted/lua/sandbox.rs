//! A Lua state that has read a script, with its limits on steps and memory.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use mlua::chunk::ChunkMode;
use mlua::debug::Debug;
use mlua::{Function, HookTriggers, Lua, LuaOptions, LuaString, StdLib, Table, VmState};

use super::kept_state;
use crate::diagnostic::{Diagnostic, did_you_mean, near_miss};
use crate::game::ScriptText;

const STEPS_A_TICK: u32 = 250;
const MOST_TICKS: u32 = 10_000_000 / STEPS_A_TICK;
const MOST_MEMORY: usize = 32 << 20;
/// A single step may copy megabytes.
const LONGEST_TIME: Duration = Duration::from_secs(2);
/// Of a longer wait between two ticks, no more counts: the computer may have been asleep.
const LONGEST_TICK: Duration = Duration::from_millis(700);
/// The name of the script's chunk.
const CHUNK: &str = "rules";
const LEFT_OUT: &str = "io os require load loadstring loadfile dofile package debug coroutine collectgarbage pcall xpcall \
    setmetatable getmetatable rawget rawset rawequal rawlen bit32 _G";

/// What other languages and word processors write.
const HABITS: [(&[&str], &str); 5] = [
    (&["“", "”", "‘", "’"], "quotes must be straight; write the script in a text editor"),
    (&["!=", "<>"], "\"is not\" is written ~="),
    (&["+=", "-=", "++"], "write it out, as in game.coins = game.coins + 1"),
    (&["&&", "||"], "write the words and, or"),
    (&["//"], "a comment begins with --"),
];

/// What has happened since [`Sandbox::begin`].
#[derive(Default)]
pub struct Watch {
    ticks: Cell<u32>,
    last_tick: Cell<Option<Instant>>,
    time: Cell<Duration>,
    /// With the script's line, if it is known.
    fault: RefCell<Option<(Diagnostic, Option<usize>)>>,
    /// The script's latest line, while it is traced.
    line: Cell<Option<usize>>,
}

pub struct Sandbox {
    pub lua: Lua,
    /// The functions that the library calls.
    pub engine: Table,
    pub library: Table,
    pub watch: Rc<Watch>,
    source: ScriptText,
}

impl Watch {
    /// Keeps the first fault.
    pub fn fail(&self, lua: &Lua, fault: Diagnostic) {
        let line = || (0..300).find_map(|level| lua.inspect_stack(level, line_in_script).flatten());
        self.fault.borrow_mut().get_or_insert_with(|| (fault, line()));
    }

    /// Takes one of Lua's own messages.
    fn hear(&self, lua: &Lua, message: &str) {
        if message == "not enough memory" {
            return self.fail(lua, Diagnostic::limit("the script has passed the limit of 32 MB of memory"));
        }
        let (line, message) = split_line(message);
        let mut fault = Diagnostic::error(message.chars().take(300).collect::<String>());
        if message.contains("nil") {
            fault =
                fault.hint("an empty cell is nil, and so is a card that was not there; for 0, write (card.cost or 0)");
        }
        match line {
            Some(line) => drop(self.fault.borrow_mut().get_or_insert((fault, Some(line)))),
            None => self.fail(lua, fault),
        }
    }

    fn tick(&self, lua: &Lua) -> mlua::Result<VmState> {
        self.ticks.update(|ticks| ticks + 1);
        let now = Instant::now();
        let taken = self.last_tick.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        self.time.update(|time| time + taken.min(LONGEST_TICK));
        let limit = match self.ticks.get() {
            MOST_TICKS.. => "10,000,000 steps",
            _ if self.time.get() > LONGEST_TIME => "2 seconds",
            _ => return Ok(VmState::Continue),
        };
        let fault = Diagnostic::limit(format!("the script has passed the limit of {limit} for one move"));
        self.fail(lua, fault.hint("look for a loop that never ends"));
        Err(mlua::Error::runtime("stopped"))
    }
}

fn line_in_script(frame: &Debug) -> Option<usize> {
    frame.source().short_src.filter(|name| name == CHUNK).and_then(|_| frame.current_line())
}

/// A message may begin with a chunk and a line, which is of use only if it is the script's.
fn split_line(message: &str) -> (Option<usize>, &str) {
    let placed = message.split_once(": ").and_then(|(place, rest)| {
        let (chunk, line) = place.split_once(':')?;
        Some((Some(line.parse().ok()?).filter(|_| chunk == CHUNK), rest))
    });
    placed.unwrap_or((None, message))
}

fn unknown(what: &str, name: &str, known: &[String]) -> Diagnostic {
    let fault = Diagnostic::error(format!("{what} has no \"{name}\""));
    match what {
        "the script" if LEFT_OUT.split_whitespace().any(|left_out| left_out == name) => {
            Diagnostic::error(format!("a rules script cannot use \"{name}\""))
                .hint("it has the game, math, string and table, and nothing of the computer")
        }
        "the script" => Diagnostic { hint: near_miss(name, known), ..fault },
        _ => Diagnostic { hint: did_you_mean(name, known), ..fault },
    }
}

fn outlasting(name: &str) -> Diagnostic {
    Diagnostic::error(format!("a function changes \"{name}\", which outlasts a move")).hint(format!(
        "for one move alone, write local {name} in the function; to keep it, declare a counter or a zone"
    ))
}

impl Sandbox {
    /// Runs the script's top level, and gives the outline that it declared.
    pub fn read(source: &ScriptText) -> Result<(Self, Table), Diagnostic> {
        let attempt = |is_traced| {
            let sandbox =
                Self::new(source).map_err(|error| source.fault(Diagnostic::error(error.to_string()), None))?;
            let outline = sandbox.watched(is_traced).and_then(|()| sandbox.run_top_level());
            match outline {
                Ok(Some(outline)) => Ok((sandbox, outline)),
                failed => Err(sandbox.fault(failed.err())),
            }
        };
        attempt(false).or_else(|fault| if is_placed(&fault) { Err(fault) } else { attempt(true) })
    }

    fn new(source: &ScriptText) -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::STRING | StdLib::TABLE | StdLib::MATH, LuaOptions::new())?;
        let (engine, watch) = (lua.create_table()?, Rc::new(Watch::default()));
        let own = watch.clone();
        let failed = lua.create_function(move |lua, message: LuaString| {
            own.hear(lua, &message.to_string_lossy());
            Ok(())
        })?;
        let own = watch.clone();
        let slip = lua.create_function(move |lua, (what, name, known): (String, LuaString, Vec<String>)| {
            own.fail(lua, unknown(&what, &name.to_string_lossy(), &known));
            Ok(())
        })?;
        let (own, text) = (watch.clone(), source.text.clone());
        let outlasts = lua.create_function(move |_, name: String| {
            let has_name = |line: &str| {
                let code = line.split("--").next().unwrap_or_default();
                code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
            };
            own.fault.replace(Some((outlasting(&name), text.lines().position(has_name).map(|at| at + 1))));
            Ok(())
        })?;
        engine.set("outlasts", outlasts)?;
        engine.set("failed", failed)?;
        engine.set("unknown", slip)?;
        let part = |text: &'static str| lua.load(text).set_name("=library").into_function();
        let (sandbox, declarations) = (part(include_str!("sandbox.lua"))?, part(include_str!("declarations.lua"))?);
        let parts = (&engine, sandbox, declarations, part(include_str!("kept_tables.lua"))?);
        let library = part(include_str!("library.lua"))?.call(parts)?;
        lua.set_memory_limit(MOST_MEMORY)?;
        Ok(Self { lua, engine, library, watch, source: source.clone() })
    }

    fn run_top_level(&self) -> mlua::Result<Option<Table>> {
        let compile = |text: &str| {
            let chunk = self.lua.load(text).set_name(format!("={CHUNK}")).set_mode(ChunkMode::Text);
            chunk.set_environment(self.library.get("env")?).into_function()
        };
        let script = compile(&self.source.text)?;
        let bytecode = script.dump(false);
        if let Some((line, name)) = kept_state::first_change(&bytecode) {
            self.watch.fault.replace(Some((outlasting(&name), Some(line))));
            return Ok(None);
        }
        // Nothing can follow a `return` of the script's own.
        let ending = kept_state::return_of_locals(&bytecode).unwrap_or_default();
        let script = compile(&format!("{}{ending}", self.source.text)).unwrap_or(script);
        self.library.get::<Function>("read")?.call(script)
    }

    /// Tracing is slow, and finds the line of a fault that left none on the stack.
    pub fn watched(&self, is_traced: bool) -> mlua::Result<()> {
        let (watch, triggers) = (self.watch.clone(), HookTriggers::new().every_nth_instruction(STEPS_A_TICK));
        self.lua.set_global_hook(if is_traced { triggers.every_line() } else { triggers }, move |lua, frame| {
            if frame.event() == mlua::debug::DebugEvent::Count {
                return watch.tick(lua);
            }
            watch.line.set(line_in_script(frame).or(watch.line.get()));
            Ok(VmState::Continue)
        })
    }

    /// Starts the count of steps again.
    pub fn begin(&self) {
        self.watch.ticks.set(0);
        self.watch.last_tick.set(None);
        self.watch.time.take();
    }

    /// In thousands, since [`begin`](Self::begin).
    pub fn steps(&self) -> usize {
        (self.watch.ticks.get() * STEPS_A_TICK / 1_000) as usize
    }

    /// Why a call stopped short, when the rules did not stop it.
    pub fn fault(&self, error: Option<mlua::Error>) -> Diagnostic {
        match error {
            Some(mlua::Error::SyntaxError { message, .. }) => {
                let (line, message) = split_line(&message);
                let text = line.and_then(|line| self.source.text.lines().nth(line.saturating_sub(1)));
                let habit = HABITS.iter().find(|(marks, _)| marks.iter().any(|it| text.unwrap_or("").contains(it)));
                let fault = Diagnostic::error(format!("this is not Lua: {message}"));
                let hint = habit.map(|(_, hint)| (*hint).to_owned());
                return self.source.fault(Diagnostic { hint, ..fault }, line);
            }
            Some(mlua::Error::MemoryError(message) | mlua::Error::RuntimeError(message)) => {
                self.watch.hear(&self.lua, message.lines().next().unwrap_or_default());
            }
            Some(other) => self.watch.hear(&self.lua, &other.to_string()),
            None => {}
        }
        let (fault, line) = self.watch.fault.take().unwrap_or((Diagnostic::error("the script stopped"), None));
        let _ = self.lua.gc_collect();
        self.source.fault(fault, line.or(self.watch.line.take()))
    }
}

pub fn is_placed(fault: &Diagnostic) -> bool {
    fault.place.as_ref().is_some_and(|place| place.line.is_some())
}
