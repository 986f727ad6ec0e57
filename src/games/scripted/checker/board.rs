//! The position as an onlooker sees it.

use serde_json::{Map, json};

use super::Checker;
use super::explore::Footing;
use super::world::World;
use crate::game::notation::unquoted;
use crate::games::scripted::play::{Asks, Question, Table, Value, Word};
use crate::games::scripted::script::{Per, Sight};
use crate::rules::engine::{Field, field};
use crate::rules::view::{Area, CardView, Counter, Zone};
use crate::rules::{Seat, Seats};

/// Of a larger zone, the rest are only counted.
const MOST_SHOWN: usize = 16;

fn in_words(name: &str) -> String {
    name.replace('_', " ")
}

impl Checker {
    /// Where the worlds differ, one that is between moves is the likeliest.
    fn likeliest(&self) -> &Table {
        let is_between_moves = |world: &&World| world.question.as_ref().is_some_and(|it| it.asks == Asks::Move);
        self.worlds.iter().find(is_between_moves).unwrap_or(&self.worlds[0]).table()
    }

    fn names(&self, seats: Seats, last_joint: &str) -> String {
        let mut names: Vec<&str> = seats.iter().map(|seat| &*self.players[seat]).collect();
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last.to_owned() } else { format!("{} {last_joint} {last}", names.join(", ")) }
    }

    pub(super) fn standing(&self) -> String {
        match self.winners() {
            _ if self.failure.is_some() => "The script cannot set the game up".to_owned(),
            None if self.footing == Footing::Lost => {
                "Too much is hidden to follow, so each line is taken on trust".to_owned()
            }
            None => self.what_is_due(),
            Some(Seats::NONE) => "Nobody wins".to_owned(),
            Some(winners) if let Some(winner) = winners.sole() => format!("{} wins", self.players[winner]),
            Some(winners) if winners == self.sitting.everybody() => "Drawn".to_owned(),
            Some(winners) => format!("{} share the win", self.names(winners, "and")),
        }
    }

    pub(super) fn what_is_due(&self) -> String {
        let act = |question: &Question| match (question.asks, &question.word) {
            (Asks::Move, _) => "to play".to_owned(),
            (Asks::Card, _) => "to show a card".to_owned(),
            (Asks::Roll, _) => "to roll".to_owned(),
            (_, Word::Own(word)) => format!("to choose ({word} …)"),
            _ => "to choose".to_owned(),
        };
        let mut due: Vec<(String, Seats, &str)> = Vec::new();
        for question in self.worlds.iter().filter_map(|world| world.question.as_ref()) {
            match due.iter_mut().find(|(other, ..)| *other == act(question)) {
                Some((_, seats, _)) if *seats == question.seats => {}
                Some((_, seats, joint)) => (*seats, *joint) = (seats.with(question.seats), "or"),
                None => due.push((act(question), question.seats, "and")),
            }
        }
        let due = due.iter().map(|(act, seats, joint)| format!("{} {act}", self.names(*seats, joint)));
        let may_be_over = self.worlds.iter().any(|world| world.question.is_none());
        due.chain(may_be_over.then(|| "Over, as hidden cards decide: give the result".to_owned()))
            .collect::<Vec<_>>()
            .join(", or ")
    }

    fn text_of(&self, value: &Value) -> String {
        unquoted(&self.notation().value(value)).to_owned()
    }

    /// One that is nil or false is left out.
    fn counter(&self, counter: usize, value: &Value) -> Option<Counter> {
        let name = in_words(&self.sitting.counter(counter).name);
        match value {
            Value::Nil | Value::Flag(false) => None,
            Value::Number(number) if number.fract() == 0.0 => Some(Counter::new(name, *number as i64)),
            _ => Some(Counter { name: name.into(), value: 0, text: Some(self.text_of(value)) }),
        }
    }

    /// Each counter of a seat or of the game, with its value unless that is hidden.
    fn counters(&self, owner: Option<Seat>) -> impl Iterator<Item = (usize, Option<&Value>)> {
        let is_own = move |&counter: &usize| {
            self.sitting.counters[counter].owner == owner && self.sitting.counter(counter).per != Per::Card
        };
        let value = |counter: usize| self.agreed(move |world: &World| &world.table().counters[counter]);
        (0..self.sitting.counters.len()).filter(is_own).map(move |counter| (counter, value(counter)))
    }

    fn zone(&self, zone: usize) -> Zone {
        let (table, name) = (self.likeliest(), in_words(&self.sitting.zone(zone).name));
        let pieces = &table.zones[zone];
        if self.sitting.sight(zone) != Sight::Open {
            let most = self.worlds.iter().map(|world| world.table().zones[zone].len()).max().unwrap_or(0);
            let at_most = self.agreed(|world| world.table().zones[zone].len()).is_none();
            return Zone { at_most, ..Zone::hidden(name, most) };
        }
        let is_alike = |&one: &usize, &other: &usize| {
            table.pieces[one].card == table.pieces[other].card && table.counters_on(one).eq(table.counters_on(other))
        };
        let stacks: Vec<&[usize]> =
            pieces.chunk_by(|one, other| pieces.len() > MOST_SHOWN && is_alike(one, other)).collect();
        let (under, shown) = stacks.split_at(stacks.len().saturating_sub(MOST_SHOWN));
        let view = |stack: &&[usize]| {
            let counters = table.counters_on(stack[0]).filter_map(|(counter, value)| self.counter(counter, value));
            let copies = (stack.len() > 1).then(|| Counter::new("copies", stack.len() as i64));
            let row = &self.sitting.book.rows[table.pieces[stack[0]].card];
            CardView { counters: counters.chain(copies).collect(), ..row.view.clone() }
        };
        Zone { hidden: under.iter().map(|stack| stack.len()).sum(), ..Zone::shown(name, shown.iter().map(view)) }
    }

    /// The box is left out, and so is a face-down pile in the middle that is empty.
    pub(super) fn area(&self, owner: Option<Seat>) -> Area {
        let zones = (1..self.sitting.zones.len()).filter(|&zone| self.sitting.zones[zone].owner == owner);
        let is_gone = |&zone: &usize| {
            owner.is_none() && self.sitting.sight(zone) == Sight::Pile && self.likeliest().zones[zone].is_empty()
        };
        let zones = zones.filter(|zone| self.footing != Footing::Lost && !is_gone(zone)).map(|zone| self.zone(zone));
        let counters = self.counters(owner).filter_map(|(counter, value)| self.counter(counter, value?));
        Area { zones: zones.collect(), counters: counters.collect(), ..Area::default() }
    }

    /// `scores` and `counters`. What hidden cards decide is null.
    pub(super) fn fields(&self, seat: Seat) -> Vec<Field> {
        let (mut fields, mut counters) = (Vec::new(), Map::new());
        for (counter, value) in self.counters(Some(seat)) {
            let value = match value {
                None | Some(Value::Nil) => json!(null),
                Some(Value::Flag(flag)) => json!(flag),
                Some(Value::Number(number)) if number.fract() == 0.0 => json!(*number as i64),
                Some(Value::Number(number)) => json!(number),
                Some(other) => json!(self.text_of(other)),
            };
            fields.extend(self.sitting.counter(counter).wins.map(|_| field("scores", &value)));
            counters.insert(self.sitting.counter(counter).name.clone(), value);
        }
        fields.push(field("counters", &counters));
        fields
    }
}
