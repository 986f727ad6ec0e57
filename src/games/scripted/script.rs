//! What a rules script declares.

use std::ops::RangeInclusive;

use mlua::Table;

use super::lua::Sandbox;
use super::play::Value;
use crate::diagnostic::{Diagnostic, Place};
use crate::game::ScriptText;
use crate::rules::Switch;

/// The number by which the library knows one of the script's functions.
pub type Action = usize;

pub struct Script {
    pub source: ScriptText,
    pub title: Option<String>,
    pub seats: RangeInclusive<usize>,
    /// The first is the box.
    pub zones: Vec<Zone>,
    pub counters: Vec<Counter>,
    /// (number, words).
    pub rules: Vec<(String, String)>,
    pub switches: Vec<Switch>,
    pub moves: Vec<Move>,
    pub bots: Vec<(String, Action)>,
    pub setup: Option<Action>,
    pub after_move: Option<Action>,
    /// If each player brings a deck.
    pub deck_size: Option<u32>,
    pub deck_check: Option<Action>,
}

pub struct Zone {
    pub name: String,
    pub per: Per,
    pub sight: Sight,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Per {
    Game,
    Seat,
    Card,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    /// Face up.
    Open,
    /// Its owner sees it, and it has no order.
    Hand,
    /// Face down.
    Pile,
}

pub struct Counter {
    pub name: String,
    pub per: Per,
    pub start: Value,
    /// 1 if the highest wins, and -1 if the lowest does.
    pub wins: Option<f64>,
}

pub struct Move {
    pub verb: String,
    pub offer: Offer,
    pub is_secret: bool,
    pub check: Option<Action>,
    pub effect: Action,
}

/// What a move chooses from.
pub enum Offer {
    Nothing,
    Zone(String),
    Script(Action),
}

impl ScriptText {
    pub fn fault(&self, fault: Diagnostic, line: Option<usize>) -> Diagnostic {
        let place = line.and_then(|line| {
            let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            let text = self.text[start..].lines().next()?;
            let indent = text.len() - text.trim_start().len();
            Some(Place::span(&self.file, &self.text, start + indent..start + text.trim_end().len().max(indent)))
        });
        fault.at(place.unwrap_or_else(|| Place { line, ..Place::file(&self.file) }))
    }
}

impl Script {
    pub fn read(source: ScriptText) -> Result<Self, Diagnostic> {
        let (sandbox, outline) = Sandbox::read(&source)?;
        let script = Self::of_outline(source, &outline).map_err(|error| sandbox.fault(Some(error)))?;
        let has_deck =
            script.zones.iter().any(|it| it.name == "deck" && it.per == Per::Seat && it.sight == Sight::Pile);
        let (message, hint) = match () {
            _ if *script.seats.start() == 0 => ("the script does not say how many play", "add a line like seats(2, 4)"),
            _ if script.moves.is_empty() => ("the script has no move", "add move(\"plays\", { ... })"),
            _ if script.deck_size.is_some() && !has_deck => (
                "the players' decks have no zone to begin in",
                "add zone(\"deck\", { per = \"seat\", seen_by = \"nobody\" })",
            ),
            _ => return Ok(script),
        };
        Err(script.source.fault(Diagnostic::error(message).hint(hint), None))
    }

    fn of_outline(source: ScriptText, outline: &Table) -> mlua::Result<Self> {
        let decks: Option<Table> = outline.get("decks")?;
        let seats = |key| outline.get::<Option<usize>>(key).map(Option::unwrap_or_default);
        let mut switches = each(outline, "house_rules", read_switch)?;
        switches.iter_mut().zip(0..).for_each(|(switch, bit)| switch.bit = bit);
        Ok(Self {
            source,
            title: outline.get("title")?,
            seats: seats("fewest")?..=seats("most")?,
            zones: each(outline, "zones", read_zone)?,
            counters: each(outline, "counters", read_counter)?,
            rules: each(outline, "rules", |rule| Ok((rule.get("name")?, rule.get("words")?)))?,
            switches,
            moves: each(outline, "moves", read_move)?,
            bots: each(outline, "bots", |bot| Ok((bot.get("name")?, bot.get("rate_number")?)))?,
            setup: outline.get("setup_number")?,
            after_move: outline.get("after_move_number")?,
            deck_size: decks.as_ref().map(|decks| decks.get("size")).transpose()?,
            deck_check: decks.map_or(Ok(None), |decks| decks.get("check_number"))?,
        })
    }
}

fn each<T>(outline: &Table, key: &str, read: fn(Table) -> mlua::Result<T>) -> mlua::Result<Vec<T>> {
    outline.get::<Vec<Table>>(key)?.into_iter().map(read).collect()
}

fn read_switch(rule: Table) -> mlua::Result<Switch> {
    let text = |key| rule.get::<String>(key).map(Into::into);
    Ok(Switch { name: text("name")?, values: [text("usual")?, text("other")?], meaning: text("meaning")?, bit: 0 })
}

fn read_per(declared: &Table) -> mlua::Result<Per> {
    Ok(match declared.get::<Option<String>>("per")?.as_deref() {
        None => Per::Game,
        Some("seat") => Per::Seat,
        Some(_) => Per::Card,
    })
}

fn read_zone(zone: Table) -> mlua::Result<Zone> {
    let sight = match &*zone.get::<String>("seen_by")? {
        "all" => Sight::Open,
        "owner" => Sight::Hand,
        _ => Sight::Pile,
    };
    Ok(Zone { name: zone.get("name")?, per: read_per(&zone)?, sight })
}

fn read_counter(counter: Table) -> mlua::Result<Counter> {
    let start = match counter.get("start")? {
        mlua::Value::Boolean(flag) => Value::Flag(flag),
        mlua::Value::String(text) => Value::Text(text.to_string_lossy().into()),
        _ => Value::Number(counter.get("start")?),
    };
    let wins = counter.get::<Option<String>>("wins")?.map(|wins| if wins == "highest" { 1.0 } else { -1.0 });
    Ok(Counter { name: counter.get("name")?, per: read_per(&counter)?, start, wins })
}

fn read_move(declared: Table) -> mlua::Result<Move> {
    let offer = match (declared.get("zone")?, declared.get("choose_number")?) {
        (Some(zone), _) => Offer::Zone(zone),
        (None, Some(action)) => Offer::Script(action),
        (None, None) => Offer::Nothing,
    };
    let (check, effect) = (declared.get("check_number")?, declared.get("effect_number")?);
    Ok(Move { verb: declared.get("name")?, offer, is_secret: declared.get("secret")?, check, effect })
}
