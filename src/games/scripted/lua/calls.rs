//! The functions that library.lua calls, and how values cross over.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLua, FromLuaMulti, IntoLua, Lua, LuaString, Table};

use super::Sandbox;
use crate::diagnostic::Diagnostic;
use crate::games::scripted::play::{Asking, Handle, Run, Step, Stop, Value, seat_mark};
use crate::rules::{Seat, Seats};

const PLAIN: u8 = 0;
const SEAT: u8 = 1;
const CARD: u8 = 2;
const ZONE: u8 = 3;
/// In place of a value, when nobody hears why.
pub const REFUSED: u8 = 4;
const LONGEST_TEXT: usize = 300;

/// A value with a tag, which tells seats, cards and zones from numbers.
pub type Tagged = (u8, mlua::Value);

pub fn tagged(lua: &Lua, value: &Value) -> mlua::Result<Tagged> {
    Ok(match value {
        Value::Nil => (PLAIN, mlua::Value::Nil),
        Value::Flag(flag) => (PLAIN, mlua::Value::Boolean(*flag)),
        Value::Number(number) => (PLAIN, mlua::Value::Number(*number)),
        Value::Text(text) => (PLAIN, mlua::Value::String(lua.create_string(text.as_bytes())?)),
        Value::Seat(seat) => (SEAT, (seat.index() + 1).into_lua(lua)?),
        Value::Zone(zone) => (ZONE, zone.into_lua(lua)?),
        Value::Card(handle) => (CARD, handle.into_lua(lua)?),
    })
}

pub fn untagged((tag, value): Tagged) -> Value {
    let number = match value {
        mlua::Value::Integer(number) => number as f64,
        mlua::Value::Number(number) => number,
        mlua::Value::Boolean(flag) => return Value::Flag(flag),
        mlua::Value::String(text) => return Value::Text(short(&text).into()),
        _ => return Value::Nil,
    };
    match tag {
        SEAT => Value::Seat(seat(number as usize)),
        ZONE => Value::Zone(number as usize),
        CARD => Value::Card(Handle(number as u32)),
        _ => Value::Number(number),
    }
}

/// The library keeps a counter's value too, so it must cross over unchanged.
fn whole(value: Tagged) -> Step<Value> {
    if value.1.as_string().is_some_and(|text| !text.to_str().is_ok_and(|text| text.chars().count() <= LONGEST_TEXT)) {
        return Err(Diagnostic::limit("a counter holds text of 300 whole letters at most").into());
    }
    Ok(untagged(value))
}

fn short(text: &LuaString) -> String {
    let bytes = text.as_bytes();
    String::from_utf8_lossy(&bytes[..bytes.len().min(4 * LONGEST_TEXT)]).chars().take(LONGEST_TEXT).collect()
}

/// Lua counts from 1.
fn seat(number: usize) -> Seat {
    Seat::at(number.saturating_sub(1))
}

fn seats(numbers: Vec<usize>) -> Seats {
    numbers.into_iter().map(seat).collect()
}

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> mlua::Result<mlua::Value> {
        Ok(mlua::Value::Number(self.0.into()))
    }
}

impl FromLua for Handle {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        u32::from_lua(value, lua).map(Self)
    }
}

impl FromLua for Asking {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        let how = Table::from_lua(value, lua)?;
        let word = how.raw_get::<Option<LuaString>>("word")?.map(|word| short(&word).into());
        let (is_optional, is_secret) = (how.raw_get("optional")?, how.raw_get("secret")?);
        Ok(Self { seat: seat(how.raw_get("seat")?), word, is_optional, is_secret })
    }
}

type Call<A, R> = fn(&mut Run, A) -> Step<R>;

struct Binder<'a>(&'a Sandbox, &'a Rc<RefCell<Run>>);

impl Binder<'_> {
    /// A call that stops the move keeps the reason, and gives Lua nothing.
    fn wrapped<A: 'static, R: 'static>(&self, call: Call<A, R>) -> impl Fn(&Lua, A) -> Option<R> + use<A, R> {
        let (watch, run) = (self.0.watch.clone(), self.1.clone());
        move |lua, arguments| {
            let run = &mut *run.borrow_mut();
            match call(run, arguments) {
                Ok(result) => return Some(result),
                Err(Stop::Failed(fault)) => watch.fail(lua, *fault),
                Err(stop) => run.stop = Some(stop),
            }
            None
        }
    }

    fn add<A: FromLuaMulti + 'static, R: IntoLua + 'static>(&self, name: &str, call: Call<A, R>) -> mlua::Result<()> {
        let call = self.wrapped(call);
        self.0.engine.set(name, self.0.lua.create_function(move |lua, arguments| Ok(call(lua, arguments)))?)
    }

    fn add_tagged<A: FromLuaMulti + 'static>(&self, name: &str, call: Call<A, Value>) -> mlua::Result<()> {
        let call = self.wrapped(call);
        let function = self.0.lua.create_function(move |lua, arguments| match call(lua, arguments) {
            Some(value) => tagged(lua, &value).map(|(tag, value)| (Some(tag), value)),
            None => Ok((None, mlua::Value::Nil)),
        });
        self.0.engine.set(name, function?)
    }
}

fn done(step: Step<()>) -> Step<bool> {
    step.map(|()| true)
}

pub fn bind(sandbox: &Sandbox, run: &Rc<RefCell<Run>>) -> mlua::Result<()> {
    let engine = Binder(sandbox, run);
    bind_questions(&engine)?;
    bind_changes(&engine)?;
    engine.add_tagged("choose_card", |run, (asking, zone, set): (Asking, usize, usize)| {
        run.choose_from_zone(&asking, zone, set)
    })?;
    engine.add_tagged("choose_item", |run, (asking, tags, items): (Asking, Vec<u8>, Vec<mlua::Value>)| {
        run.choose_from_list(&asking, tags.into_iter().zip(items).map(untagged).collect())
    })?;
    engine.add("roll", |run, sides| run.roll(sides))?;
    engine.add("finish", |run, winners: Option<Vec<usize>>| done(run.finish(winners.map(seats))))?;
    engine.add("refuse", |run, (rule, words): (LuaString, LuaString)| -> Step<bool> {
        Err(run.refusal(&short(&rule), || short(&words)))
    })?;
    engine.add("say", |run, words: LuaString| done(run.say(short(&words))))?;
    engine.add("seat_mark", |_, number| Ok(seat_mark(seat(number)).to_string()))
}

fn bind_questions(engine: &Binder) -> mlua::Result<()> {
    engine.add("candidates", |run, zone| Ok(run.candidates(zone)))?;
    engine.add("set_of_cards", |run, cards: Vec<Handle>| Ok(run.set_of_cards(&cards)))?;
    engine.add("set_where", |run, (set, column, value): (usize, LuaString, mlua::Value)| {
        run.set_where(set, &short(&column), &untagged((PLAIN, value)))
    })?;
    engine.add("count", |run, (zone, set)| run.count(zone, set))?;
    engine.add("has", |run, (zone, set, count)| run.has(zone, set, count))?;
    engine.add("list", |run, (zone, set)| run.list(zone, set))?;
    engine.add("find", |run, (zone, set)| run.find(zone, set))?;
    engine.add("top", |run, zone| run.top(zone))?;
    engine.add("contents", |run, zone| Ok(run.contents(zone)))?;
    engine.add("has_column", |run, key: String| Ok(run.sitting.book.column(&key).is_ok()))?;
    engine.add_tagged("cell", |run, (card, key): (Handle, LuaString)| run.cell(card, &short(&key)))?;
    engine.add("zone_of", |run, card| run.piece_of(card).map(|piece| run.table.pieces[piece].zone))?;
    engine.add("zone_named", |run, (name, number): (mlua::Value, usize)| {
        Ok(name.as_string().and_then(|name| run.sitting.zone_named(&name.to_string_lossy(), seat(number))))
    })?;
    engine.add_tagged("counter", |run, counter: usize| Ok(run.table.counters[counter].clone()))?;
    engine.add_tagged("card_counter", |run, (card, counter)| Ok(run.card_counter(card, counter)))?;
    engine.add("turn", |run, ()| Ok(run.table.turn.iter().map(|seat| seat.index() + 1).collect::<Vec<_>>()))
}

fn bind_changes(engine: &Binder) -> mlua::Result<()> {
    engine.add("put", |run, (card, zone, is_bottom)| done(run.move_card(card, zone, is_bottom)))?;
    engine.add("deal", |run, (from, to, count)| run.deal(from, to, count))?;
    engine.add("shuffle", |run, zone| done(run.shuffle(zone)))?;
    engine.add("show", |run, (cards, to): (Vec<Handle>, Option<usize>)| done(run.show(&cards, to.map(seat))))?;
    engine.add("set_counter", |run, (counter, tag, value): (usize, u8, mlua::Value)| {
        done(run.set_counter(counter, whole((tag, value))?))
    })?;
    engine.add("set_card_counter", |run, (card, counter, tag, value): (Handle, usize, u8, mlua::Value)| {
        done(run.set_card_counter(card, counter, untagged((tag, value))))
    })?;
    engine.add("give_turn", |run, number| done(run.set_turn(Seats::only(seat(number)))))?;
    engine.add("share_turn", |run, numbers| done(run.set_turn(seats(numbers))))
}
