//! `[table]` of game.toml, checked against the game and turned into spots.

use std::io::Read;

use serde::Serialize;

use super::geometry::{self, COLOURS, MOST_SEATS, Seat, Spot};
use super::places::dealable;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::document;
use crate::files::{Location, MB};
use crate::game::tts_table::{DeckSpot, DieSpot, OneOrMore, Placed, Placing, TtsTable};
use crate::game::written::{FromNode, Scalar, Written};
use crate::game::{Game, Kind};
use crate::games::RULESETS;
use crate::rules::deck_limits;
use crate::tts::bbcode;

/// By their sides, with the game's names for them.
const DICE: [(u32, &str); 6] =
    [(4, "Die_4"), (6, "Die_6"), (8, "Die_8"), (10, "Die_10"), (12, "Die_12"), (20, "Die_20")];
const LONGEST_ROW: u32 = 100;

#[derive(Debug, Default)]
pub struct Plan {
    pub seats: Vec<Seat>,
    /// (title, text).
    pub notebook: Vec<(String, String)>,
    /// (index into `Game::decks`, where its instances lie).
    pub decks: Vec<(usize, Spot)>,
    pub snaps: Vec<Spot>,
    /// Those of them that are in front of every seat, or of none.
    pub snap_rows: Vec<SnapRow>,
    pub pieces: Vec<Piece>,
    pub rulebook: Option<Rulebook>,
    pub rulebook_name: String,
    /// Provided that the game has rules.
    pub has_referee: bool,
    pub has_dispenser: bool,
    /// By game.toml's own words, so that an update lays one. The rules alone ask only for new tables.
    pub asks_for_dispenser: bool,
}

#[derive(Debug, Serialize)]
pub struct SnapRow {
    is_each: bool,
    at: [f64; 2],
    step: [f64; 2],
    count: u32,
}

impl SnapRow {
    fn of(placing: &Placing) -> Self {
        Self {
            is_each: placing.seat.is_some_and(|seat| seat.0.eq_ignore_ascii_case("each")),
            at: placing.at.map_or([0.0; 2], |at| at.0),
            step: placing.step.map_or([3.0, 0.0], |step| step.0),
            count: placing.count.map_or(1, |count| count.value.min(LONGEST_ROW)),
        }
    }
}

#[derive(Debug)]
pub enum Rulebook {
    File(Location),
    Web(String),
    /// Made from rules.md.
    Written,
}

#[derive(Debug)]
pub struct Piece {
    pub kind: PieceKind,
    pub name: String,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug)]
pub enum PieceKind {
    Counter { value: i32 },
    Die { name: &'static str },
    Coin,
}

impl Plan {
    pub fn read(game: &Game) -> Result<Self> {
        let mut faults = Diagnostics::default();
        let usual = document::parse(&Location::embedded("table.toml"), include_str!("default.toml").to_owned())?;
        let usual = usual.get("table").and_then(|table| TtsTable::from_node(table, &mut faults)).unwrap_or_default();
        let own = &game.tts_table;
        let seats = own.seats.as_ref().or(usual.seats.as_ref()).and_then(|seats| faults.keep(read_seats(seats)));
        let mut reader = Reader { game, plan: Self { seats: seats.unwrap_or_default(), ..Self::default() }, faults };
        reader.notebook(own.notebook.as_deref());
        reader.plan.rulebook = own.rulebook.as_ref().and_then(|path| reader.faults.keep(rulebook(game, path))?);
        reader.plan.rulebook_name = bbcode::defused(&game.translated("Rulebook"));
        reader.plan.has_referee = own.referee.as_ref().is_none_or(|wanted| wanted.value);
        let wanted = own.dispenser.as_deref().copied();
        let has_deck_size = || deck_limits(&RULESETS, game).is_ok_and(|limits| limits.size.least > 0);
        reader.plan.asks_for_dispenser = wanted.unwrap_or(!game.packs.is_empty() || game.limit_settings.is_some());
        reader.plan.has_dispenser =
            reader.plan.asks_for_dispenser || wanted.is_none() && game.rules.is_some() && has_deck_size();
        let has_chance = own.coins.is_some() || game.tables.iter().any(|table| table.kind == Kind::Die);
        each(&own.decks, &None).for_each(|deck| reader.deck(deck));
        for snap in each(&own.snaps, &usual.snaps) {
            let spots = reader.spots(snap);
            reader.plan.snaps.extend(spots);
            let row = SnapRow::of(&snap.placing());
            reader.plan.snap_rows.extend((row.is_each || snap.seat.is_none()).then_some(row));
        }
        for counter in each(&own.counters, &usual.counters) {
            let value = counter.value.value.as_ref().map_or(0, |value| value.0.round() as i32);
            reader.piece(counter, &counter.name, PieceKind::Counter { value });
        }
        each(&own.dice, if has_chance { &None } else { &usual.dice }).for_each(|die| reader.die(die));
        each(&own.coins, &None).for_each(|coin| reader.piece(coin, &coin.name, PieceKind::Coin));
        reader.faults.check().map(|_| reader.plan)
    }
}

fn each<'a, T>(own: &'a Option<Written<Vec<T>>>, usual: &'a Option<Written<Vec<T>>>) -> impl Iterator<Item = &'a T> {
    own.as_deref().or(usual.as_deref()).into_iter().flatten()
}

struct Reader<'a> {
    game: &'a Game,
    plan: Plan,
    faults: Diagnostics,
}

impl Reader<'_> {
    fn notebook(&mut self, setting: Option<&OneOrMore>) {
        let folder = &self.game.folder;
        let named = |path: &Written<String>| {
            let missing = || path.span.error(format!("there is no file {}", folder.join(path)));
            folder.find_file(path).ok_or_else(|| missing().hint("name a text file, from the folder of game.toml"))
        };
        let files: Vec<Location> = match setting {
            Some(OneOrMore(paths)) => paths.iter().filter_map(|path| self.faults.keep(named(path))).collect(),
            // The folder of a bare table is not the game's own.
            None if self.game.file.is_none() => Vec::new(),
            None => ["rules.txt", "rules.md"].iter().find_map(|name| folder.find_file(name)).into_iter().collect(),
        };
        for file in files {
            let text = self.faults.keep(self.game.translated_file(file.clone()).read_text(10 * MB));
            self.plan.notebook.extend(text.map(|text| (title(&file.stem()), text)));
        }
    }

    fn die(&mut self, die: &Written<DieSpot>) {
        let named = |sides: &u32| {
            let name = DICE.iter().find(|(own, _)| own == sides).map(|(_, name)| *name);
            name.ok_or_else(|| {
                Diagnostic::error("the game has no such die").hint("a die has 4, 6, 8, 10, 12 or 20 sides")
            })
        };
        let name = die.sides.as_ref().and_then(|sides| self.faults.keep(sides.parse_with(named))).unwrap_or("Die_6");
        self.piece(die, &die.name, PieceKind::Die { name });
    }

    fn piece(&mut self, item: &Written<impl Placed>, name: &Option<Written<String>>, kind: PieceKind) {
        let (name, spots) = (name.as_ref().map(|name| bbcode::defused(name)).unwrap_or_default(), self.spots(item));
        self.plan.pieces.extend(spots.into_iter().map(|spot| Piece { kind, name: name.clone(), spot }));
    }

    fn deck(&mut self, item: &Written<DeckSpot>) {
        let (decks, spots) = (&self.game.decks, self.spots(item));
        let Some(name) = &item.name else {
            return self.faults.push(item.span.error("this does not say which deck").hint("add its name = \"…\""));
        };
        let is_named = |names: [&String; 2]| names.iter().any(|own| own.to_lowercase() == name.to_lowercase());
        let Some(deck) = decks.iter().position(|deck| is_named([&deck.name, &deck.id])) else {
            let unknown = name.span.error(format!("the game has no deck \"{}\"", name.value));
            return self.faults.push(unknown.suggest(name, decks.iter().map(|deck| &deck.name)));
        };
        self.plan.decks.extend(spots.iter().map(|spot| (deck, *spot)));
        let (placed, count) = (self.plan.decks.iter().filter(|(other, _)| *other == deck).count(), decks[deck].count);
        if placed > dealable(self.game, deck).max(count as usize) {
            let message = format!("this makes {placed} places for \"{}\", and the game has {count}", decks[deck].name);
            self.faults.push(item.span.error(message).hint(format!("set count = {placed} in its [[deck]]")));
        }
    }

    fn spots(&mut self, item: &Written<impl Placed>) -> Vec<Spot> {
        let placing = item.placing();
        if let Some(count) = placing.count.filter(|count| count.value > LONGEST_ROW) {
            self.faults.push(count.span.error(format!("the limit of a row is {LONGEST_ROW}")));
        }
        let SnapRow { at, step, count, .. } = SnapRow::of(&placing);
        let turn = placing.turn.map_or(0.0, |turn| turn.0);
        let edges = placing.seat.and_then(|seat| self.faults.keep(edges(seat, &self.plan.seats)));
        let row = |origin: Spot| {
            let spot = move |index| origin.moved([0, 1].map(|axis| at[axis] + step[axis] * f64::from(index)));
            (0..count).map(spot).map(move |spot| Spot { turn: spot.turn + turn, ..spot })
        };
        edges.unwrap_or(vec![Spot::default()]).into_iter().flat_map(row).collect()
    }
}

/// `None` if it names no PDF: the build then has its own, or none.
fn rulebook(game: &Game, path: &Written<String>) -> std::result::Result<Option<Rulebook>, Diagnostic> {
    const HINT: &str = "name a PDF or a .md file, from the folder of game.toml, or give its web address";
    if ["https://", "http://"].iter().any(|scheme| path.trim().to_lowercase().starts_with(scheme)) {
        return Ok(Some(Rulebook::Web(path.trim().to_owned())));
    }
    if path.trim().is_empty() {
        return Ok(None);
    }
    let missing = || path.span.error(format!("there is no file {}", game.folder.join(path))).hint(HINT);
    let file = game.translated_file(game.folder.find_file(path.trim()).ok_or_else(missing)?);
    if game.tts_table.has_written_rulebook() {
        return Ok(None);
    }
    let mut start = Vec::new();
    if file.stream()?.take(1024).read_to_end(&mut start).is_err() || !start.windows(5).any(|bytes| bytes == b"%PDF-") {
        let fault = path.span.error(format!("{file} is not a PDF"));
        return Err(fault.hint("export it as a PDF, or write it as a .md file; other text goes under notebook"));
    }
    Ok(Some(Rulebook::File(file)))
}

fn read_seats(seats: &Written<OneOrMore>) -> std::result::Result<Vec<Seat>, Diagnostic> {
    let OneOrMore(names) = &seats.value;
    let number = names.first().filter(|_| names.len() == 1).and_then(|number| number.parse::<i64>().ok());
    let count = number.unwrap_or(names.len() as i64);
    if !(1..=MOST_SEATS as i64).contains(&count) {
        return Err(seats.span.error(format!("a table has from 1 to {MOST_SEATS} seats")));
    }
    if number.is_some() {
        return Ok(geometry::seats(&(0..count as usize).collect::<Vec<_>>()));
    }
    let mut colours = Vec::new();
    for Written { value: name, span } in names {
        let unknown = || span.error(format!("\"{name}\" is not a player's colour"));
        let colour = COLOURS.iter().position(|(colour, _)| colour.eq_ignore_ascii_case(name));
        let colour = colour.ok_or_else(|| unknown().suggest(name, COLOURS.map(|(colour, _)| colour)))?;
        if colours.contains(&colour) {
            return Err(span.error(format!("two seats are {name}")).hint("give each seat its own colour"));
        }
        colours.push(colour);
    }
    Ok(geometry::seats(&colours))
}

/// The edges of the seats that `seat` names: "each", a colour, or a number from 1.
fn edges(seat: &Written<Scalar>, seats: &[Seat]) -> std::result::Result<Vec<Spot>, Diagnostic> {
    let Scalar(name) = &seat.value;
    let is_named = |index: usize, seat: &Seat| {
        ["each", seat.name, &(index + 1).to_string()].iter().any(|choice| choice.eq_ignore_ascii_case(name))
    };
    let named = seats.iter().enumerate().filter(|(index, seat)| is_named(*index, seat));
    let edges: Vec<Spot> = named.map(|(_, seat)| seat.edge).collect();
    // There are no seats only when `seats` is at fault itself.
    if edges.is_empty() && !seats.is_empty() {
        let choices = std::iter::once("each").chain(seats.iter().map(|seat| seat.name));
        return Err(seat.span.error(format!("the table has no seat \"{name}\"")).suggest(name, choices));
    }
    Ok(edges)
}

/// `house-rules` becomes `House rules`.
fn title(stem: &str) -> String {
    let mut letters = stem.chars().map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
