//! `[table]` of game.toml, parsed and checked.

use super::geometry::{self, COLOURS, MOST_SEATS, Seat, Spot};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::document::{self, Node, Value};
use crate::files::{Location, MB};
use crate::game::Game;

const KEYS: [&str; 7] = ["seats", "notebook", "deck", "snap", "counter", "die", "coin"];
const PLACING_KEYS: [&str; 5] = ["at", "seat", "turn", "count", "step"];
const DIE_SIDES: [i64; 6] = [4, 6, 8, 10, 12, 20];
const FARTHEST: f64 = 100.0;

#[derive(Debug, Default)]
pub struct Plan {
    pub seats: Vec<Seat>,
    /// (title, text).
    pub notebook: Vec<(String, String)>,
    /// (index into `Game::decks`, where its instances lie).
    pub decks: Vec<(usize, Spot)>,
    pub snaps: Vec<Spot>,
    pub pieces: Vec<Piece>,
}

#[derive(Debug)]
pub struct Piece {
    pub kind: PieceKind,
    pub name: String,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug)]
pub enum PieceKind {
    Counter { value: i64 },
    Die { sides: i64 },
    Coin,
}

impl Plan {
    pub fn read(game: &Game) -> Result<Self> {
        let defaults = document::parse(&Location::embedded("table.toml"), include_str!("default.toml").to_owned())?;
        let own = |key: &str| game.tts_table.as_ref().and_then(|table| table.get(key));
        // A coin takes the place of the usual die.
        let setting = |key: &str| own(key).or(defaults.get(key).filter(|_| key != "die" || own("coin").is_none()));
        let mut reader = Reader { game, plan: Self::default(), faults: Diagnostics::default() };
        if let Some(table) = &game.tts_table {
            reader.check_keys(table, "[table]", &KEYS);
        }
        reader.plan.seats =
            setting("seats").and_then(|seats| reader.faults.keep(read_seats(seats))).unwrap_or_default();
        reader.notebook(own("notebook"));
        for kind in &KEYS[2..] {
            setting(kind).map_or(&[][..], Node::items).iter().for_each(|item| reader.item(kind, item));
        }
        reader.faults.check().map(|_| reader.plan)
    }
}

struct Reader<'a> {
    game: &'a Game,
    plan: Plan,
    faults: Diagnostics,
}

type Parsed<T> = std::result::Result<T, Diagnostic>;

impl Reader<'_> {
    /// Tells whether `node` is a table at all.
    fn check_keys(&mut self, node: &Node, owner: &str, known: &[&str]) -> bool {
        let Some(entries) = self.faults.keep(node.entries()) else { return false };
        let unknown = entries.iter().filter(|entry| !known.contains(&entry.key.as_str()));
        self.faults.0.extend(unknown.map(|entry| entry.unknown(owner, known)));
        true
    }

    /// The value of an optional key; `None` too if it is at fault.
    fn get<T>(&mut self, item: &Node, key: &str, parse: impl FnOnce(&Node) -> Parsed<T>) -> Option<T> {
        item.get(key).and_then(|node| self.faults.keep(parse(node)))
    }

    fn notebook(&mut self, setting: Option<&Node>) {
        let folder = &self.game.folder;
        let named = |node: &Node| {
            let path = node.text()?;
            let missing = || node.span.error(format!("there is no file {}", folder.join(path)));
            folder.find_file(path).ok_or_else(|| missing().hint("name a text file, from the folder of game.toml"))
        };
        let files: Vec<Location> = match setting {
            Some(setting) => setting.items().iter().filter_map(|node| self.faults.keep(named(node))).collect(),
            // The folder of a bare table is not the game's own.
            None if self.game.file.is_none() => Vec::new(),
            None => ["rules.txt", "rules.md"].iter().find_map(|name| folder.find_file(name)).into_iter().collect(),
        };
        for file in files {
            let text = self.faults.keep(file.read_text(MB));
            self.plan.notebook.extend(text.map(|text| (title(&file.stem()), text)));
        }
    }

    fn item(&mut self, kind: &str, item: &Node) {
        let own_keys: &[&str] = match kind {
            "counter" => &["name", "value"],
            "die" => &["name", "sides"],
            "snap" => &[],
            _ => &["name"],
        };
        if !self.check_keys(item, &format!("[[table.{kind}]]"), &[own_keys, &PLACING_KEYS].concat()) {
            return;
        }
        let spots = self.spots(item);
        let kind = match kind {
            "snap" => return self.plan.snaps.extend(spots),
            "deck" => return self.deck(item, &spots),
            "coin" => PieceKind::Coin,
            "die" => PieceKind::Die { sides: self.get(item, "sides", die_sides).unwrap_or(6) },
            _ => {
                let value = self.get(item, "value", |node| whole_number(node, -999_999, 999_999));
                PieceKind::Counter { value: value.unwrap_or(0) }
            }
        };
        let name = self.get(item, "name", |node| node.text().map(crate::tts::bbcode::defused)).unwrap_or_default();
        self.plan.pieces.extend(spots.into_iter().map(|spot| Piece { kind, name: name.clone(), spot }));
    }

    fn deck(&mut self, item: &Node, spots: &[Spot]) {
        let decks = &self.game.decks;
        let find = |node: &Node| {
            let name = node.text()?;
            let found = decks.iter().position(|deck| deck.name.eq_ignore_ascii_case(name) || deck.id == name);
            let unknown = || node.span.error(format!("the game has no deck \"{name}\""));
            found.ok_or_else(|| unknown().suggest(name, decks.iter().map(|deck| &deck.name)))
        };
        if item.get("name").is_none() {
            self.faults.push(item.span.error("this does not say which deck").hint("add name = \"the deck's name\""));
        }
        let Some(deck) = self.get(item, "name", find) else { return };
        self.plan.decks.extend(spots.iter().map(|spot| (deck, *spot)));
        let (placed, count) = (self.plan.decks.iter().filter(|(other, _)| *other == deck).count(), decks[deck].count);
        if placed > count as usize {
            let message = format!("this makes {placed} places for \"{}\", and the game has {count}", decks[deck].name);
            self.faults.push(item.span.error(message).hint(format!("set count = {placed} in its [[deck]]")));
        }
    }

    fn spots(&mut self, item: &Node) -> Vec<Spot> {
        if item.get("at").is_none() {
            self.faults.push(item.span.error("this has no place on the table").hint("add at = [right, ahead]"));
        }
        let at = self.get(item, "at", pair).unwrap_or_default();
        let step = self.get(item, "step", pair).unwrap_or([3.0, 0.0]);
        let count = self.get(item, "count", |node| whole_number(node, 1, 100)).unwrap_or(1);
        let turn = self.get(item, "turn", |node| number(node, 360.0)).unwrap_or(0.0);
        let seats = self.plan.seats.clone();
        let origins = self.get(item, "seat", |node| origins(node, &seats)).unwrap_or(vec![Spot::default()]);
        let row = |origin: Spot| {
            let spot = move |index| origin.moved([0, 1].map(|axis| at[axis] + step[axis] * index as f64));
            (0..count).map(spot).map(move |spot| Spot { turn: spot.turn + turn, ..spot })
        };
        origins.into_iter().flat_map(row).collect()
    }
}

fn read_seats(node: &Node) -> Parsed<Vec<Seat>> {
    let Value::List(names) = &node.value else {
        return Ok(geometry::seats(&(0..whole_number(node, 1, MOST_SEATS as i64)? as usize).collect::<Vec<_>>()));
    };
    if !(1..=MOST_SEATS).contains(&names.len()) {
        return Err(node.span.error(format!("a table has from 1 to {MOST_SEATS} seats")));
    }
    let mut colours = Vec::new();
    for node in names {
        let name = node.text()?;
        let unknown = || node.span.error(format!("\"{name}\" is not a player's colour"));
        let colour = COLOURS.iter().position(|(colour, _)| colour.eq_ignore_ascii_case(name));
        let colour = colour.ok_or_else(|| unknown().suggest(name, COLOURS.map(|(colour, _)| colour)))?;
        if colours.contains(&colour) {
            return Err(node.span.error(format!("two seats are {name}")).hint("give each seat its own colour"));
        }
        colours.push(colour);
    }
    Ok(geometry::seats(&colours))
}

/// The edges of the seats that `seat` names: "each", a colour, or a number from 1.
fn origins(node: &Node, seats: &[Seat]) -> Parsed<Vec<Spot>> {
    let name = node.scalar().unwrap_or_default();
    let is_named = |index: usize, seat: &Seat| {
        ["each", seat.name, &(index + 1).to_string()].iter().any(|choice| choice.eq_ignore_ascii_case(&name))
    };
    let named = seats.iter().enumerate().filter(|(index, seat)| is_named(*index, seat));
    let edges: Vec<Spot> = named.map(|(_, seat)| seat.edge).collect();
    // There are no seats only when `seats` is at fault itself.
    if edges.is_empty() && !seats.is_empty() {
        let choices = std::iter::once("each").chain(seats.iter().map(|seat| seat.name));
        return Err(node.span.error(format!("the table has no seat \"{name}\"")).suggest(&name, choices));
    }
    Ok(edges)
}

fn die_sides(node: &Node) -> Parsed<i64> {
    match node.value {
        Value::Integer(sides) if DIE_SIDES.contains(&sides) => Ok(sides),
        _ => Err(node.span.error("the game has no such die").hint("a die has 4, 6, 8, 10, 12 or 20 sides")),
    }
}

fn whole_number(node: &Node, least: i64, most: i64) -> Parsed<i64> {
    match node.value {
        Value::Integer(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(node.span.error(format!("this must be a whole number from {least} to {most}, without quotes"))),
    }
}

fn number(node: &Node, limit: f64) -> Parsed<f64> {
    let number = match node.value {
        Value::Integer(number) => number as f64,
        Value::Float(number) => number,
        _ => f64::NAN,
    };
    let fault = || node.span.error(format!("this must be a number from -{limit} to {limit}, without quotes or a unit"));
    Some(number).filter(|number| number.abs() <= limit).ok_or_else(fault)
}

fn pair(node: &Node) -> Parsed<[f64; 2]> {
    match node.items() {
        [right, ahead] => Ok([number(right, FARTHEST)?, number(ahead, FARTHEST)?]),
        _ => Err(node.span.error("this must be two numbers").hint("write [right, ahead], as in [-6, 2.5]")),
    }
}

/// `house-rules` becomes `House rules`.
fn title(stem: &str) -> String {
    let mut letters = stem.chars().map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
