//! Makes a move: runs the script's parts in order, from the move's beginning, as far as its answers reach.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use arrayvec::ArrayVec;
use mlua::Function;

use super::calls::{REFUSED, bind, tagged, untagged};
use super::sandbox::{Sandbox, is_placed};
use crate::diagnostic::Diagnostic;
use crate::games::scripted::book::Sitting;
use crate::games::scripted::play::{Asking, EVERY_CARD, Handle, Position, Run, Step, Stop, Value};
use crate::games::scripted::script::{Action, Offer};
use crate::rules::{Seat, Seats};

const MOST_KEPT: usize = 4;

thread_local! {
    /// A Lua state cannot leave its thread. The latest is last.
    static MACHINES: RefCell<Vec<Rc<Machine>>> = const { RefCell::new(Vec::new()) };
}

pub struct Machine {
    pub sitting: Arc<Sitting>,
    sandbox: Sandbox,
    call: Function,
    run: Rc<RefCell<Run>>,
    /// As the library last knew them.
    counters: RefCell<Vec<Value>>,
}

impl Machine {
    pub fn of(sitting: &Arc<Sitting>) -> Result<Rc<Self>, Diagnostic> {
        MACHINES.with_borrow_mut(|kept| {
            let machine = match kept.iter().position(|machine| machine.sitting == *sitting) {
                Some(at) => kept.remove(at),
                None => Rc::new(Self::new(sitting)?),
            };
            kept.drain(..kept.len().saturating_sub(MOST_KEPT));
            kept.push(machine.clone());
            Ok(machine)
        })
    }

    fn new(sitting: &Arc<Sitting>) -> Result<Self, Diagnostic> {
        let (sandbox, _) = Sandbox::read(&sitting.book.script.source)?;
        let run = Rc::new(RefCell::new(Run::new(sitting.clone())));
        let sit = || {
            bind(&sandbox, &run)?;
            let house = sandbox.lua.create_table_from(sitting.house_values())?;
            let rows: Vec<Handle> = sitting.book.cards().map(Handle::row).collect();
            sandbox.library.get::<Function>("sit")?.call::<()>((sitting.seats, house, rows))?;
            sandbox.library.get("call")
        };
        let call = sit().map_err(|error| sandbox.fault(Some(error)))?;
        Ok(Self { sitting: sitting.clone(), sandbox, call, run, counters: RefCell::default() })
    }

    /// The latest run: its table, and what was said.
    pub fn latest(&self) -> RefMut<'_, Run> {
        self.run.borrow_mut()
    }

    /// What the latest run cost, in thousands of steps.
    pub fn steps(&self) -> usize {
        self.sandbox.steps()
    }

    /// `is_heard`: whether refusals and remarks are put into words.
    pub fn run(&self, position: &Position, is_heard: bool) -> Stop {
        match self.traced_if_need_be(position, is_heard, &|| self.make_move(position).map(|()| Value::Nil)) {
            Ok(_) | Err(Stop::Done) => {
                self.latest().tidy();
                Stop::Done
            }
            Err(stop) => stop,
        }
    }

    /// Calls an action that only looks, such as a bot.
    pub fn consult(
        &self,
        position: &Position,
        action: Action,
        (seat, choice, word): (Seat, &Value, &str),
    ) -> Step<Value> {
        self.traced_if_need_be(position, true, &|| {
            self.latest().only_looks = true;
            self.call(action, seat, choice, Some(word))
        })
    }

    fn traced_if_need_be(&self, position: &Position, is_heard: bool, work: &dyn Fn() -> Step<Value>) -> Step<Value> {
        let attempt = || {
            self.sandbox.begin();
            self.latest().begin(position, is_heard);
            work()
        };
        match attempt() {
            Err(Stop::Failed(fault)) if !is_placed(&fault) && self.sandbox.watched(true).is_ok() => {
                let traced = attempt().err().filter(|stop| matches!(stop, Stop::Failed(_)));
                let _ = self.sandbox.watched(false);
                Err(self.with_odd_cell(traced.unwrap_or(Stop::Failed(fault))))
            }
            result => result.map_err(|stop| self.with_odd_cell(stop)),
        }
    }

    /// A script that fails is often given `n/a` or `X` by a column of numbers, which its line or Lua's words then name.
    fn with_odd_cell(&self, stop: Stop) -> Stop {
        let Stop::Failed(mut fault) = stop else { return stop };
        let book = &self.sitting.book;
        let line = fault.place.as_ref().and_then(|place| place.excerpt.as_ref()).map_or("", |excerpt| &excerpt.text);
        let told = format!("{} {line}", fault.message);
        let odd = told.split(|c: char| !c.is_alphanumeric() && c != '_').find_map(|word| {
            let column = book.column(word).ok()?;
            let row = book.rows.iter().find(|row| matches!(row.cells[column], Value::Text(_)))?;
            let Value::Text(text) = &row.cells[column] else { return None };
            let is_of_numbers = book.rows.iter().any(|row| row.cells[column].number().is_some());
            is_of_numbers.then(|| format!("the {word} of {} is \"{text}\", which is not a number", row.label))
        });
        fault.hint = fault.hint.take().or(odd.filter(|_| !fault.is_past_a_limit()));
        Stop::Failed(fault)
    }

    fn make_move(&self, position: &Position) -> Step<()> {
        let script = &self.sitting.book.script;
        if !position.table.is_set_up {
            return script.setup.map_or(Ok(()), |setup| self.act(setup, Seat::FIRST, &Value::Nil));
        }
        // Those who move at once all choose before anything happens.
        let (mut waiting, mut made) = (position.table.turn, ArrayVec::<_, { Seat::MOST }>::new());
        while waiting != Seats::NONE {
            let (seat, verb) = self.latest().begin_move(waiting)?;
            let declared = &script.moves[verb];
            let choice = match &declared.offer {
                Offer::Nothing => Value::Nil,
                Offer::Script(offer) => self.call(*offer, seat, &Value::Nil, None)?,
                Offer::Zone(name) => {
                    let asking = Asking { seat, word: None, is_optional: false, is_secret: declared.is_secret };
                    let zone = self.sitting.zone_named(name, seat).unwrap_or_default();
                    self.latest().choose_from_zone(&asking, zone, EVERY_CARD)?
                }
            };
            if choice == Value::Nil && !matches!(declared.offer, Offer::Nothing) {
                return Err(self.latest().refusal("choice", || format!("there is nothing for \"{}\"", declared.verb)));
            }
            self.latest().only_looks = true;
            if let Some(check) = declared.check.filter(|_| !position.unchecked.has(seat)) {
                self.act(check, seat, &choice)?;
            }
            made.push((seat, declared.effect, choice));
            waiting = waiting.without(seat);
        }
        made.sort_by_key(|(seat, ..)| *seat);
        for (seat, effect, choice) in &made {
            self.latest().begin_effect(*seat);
            self.act(*effect, *seat, choice)?;
        }
        script.after_move.zip(made.last()).map_or(Ok(()), |(after, (seat, ..))| self.act(after, *seat, &Value::Nil))
    }

    fn act(&self, action: Action, seat: Seat, choice: &Value) -> Step<()> {
        self.call(action, seat, choice, None).map(drop)
    }

    fn call(&self, action: Action, seat: Seat, choice: &Value, word: Option<&str>) -> Step<Value> {
        let (is_heard, only_looks, is_same) = {
            let run = self.latest();
            (run.is_heard, run.only_looks, *self.counters.borrow() == run.table.counters)
        };
        let result = tagged(&self.sandbox.lua, choice).and_then(|(tag, choice)| {
            self.call.call((action, seat.index() + 1, tag, choice, word, !is_heard, is_same))
        });
        if !is_same || !only_looks {
            self.counters.borrow_mut().clone_from(&self.latest().table.counters);
        }
        match result {
            Ok((Some(REFUSED), _)) => Err(Stop::Refused(None)),
            Ok((Some(tag), value)) => Ok(untagged((tag, value))),
            stopped => {
                let stop = self.latest().stop.take();
                Err(stop.unwrap_or_else(|| {
                    // The library may have been cut short in keeping a counter.
                    self.counters.take();
                    self.sandbox.fault(stopped.err()).into()
                }))
            }
        }
    }
}
