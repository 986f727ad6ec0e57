//! Reads a line in every world.

use std::cell::RefCell;
use std::sync::Arc;

use super::explore::{Explored, Explorer, Footing, Reason};
use super::faults::Faults;
use super::world::{World, joined};
use crate::diagnostic::Diagnostic;
use crate::games::scripted::book::Sitting;
use crate::games::scripted::lua::Machine;
use crate::games::scripted::notation::{Line, Notation};
use crate::games::scripted::play::{Answer, Asks, CardSet, Given, Table, Word};
use crate::games::scripted::script::Offer;
use crate::rules::record::words::after_verb;
use crate::rules::record::{Fault, LineResult, Players};
use crate::rules::{Engine, Seat, Seats};

const MOST_KEPT: usize = 4;

thread_local! {
    /// Every record of a file begins alike, and a set-up may cost as much as all its moves. The latest is last.
    static SET_UP: RefCell<Vec<Checker>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Checker {
    pub(super) sitting: Arc<Sitting>,
    pub(super) players: Arc<Players>,
    /// By seat, each copy of each card.
    pub(super) decks: Vec<Option<Vec<usize>>>,
    /// Never empty.
    pub(super) worlds: Arc<Vec<World>>,
    pub(super) footing: Footing,
    pub(super) reasons: Vec<Reason>,
    /// Of the set-up. Every move is refused with it.
    pub failure: Option<Diagnostic>,
    /// The winners, if a concession or a `Result:` line has settled them.
    pub(super) declared: Option<Seats>,
    pub(super) line: usize,
    pub(super) on_trust: Vec<usize>,
}

/// An answer, its word, and the text that follows it.
type Begun<'t> = (Answer, Word, &'t str);

/// A line that some worlds accept.
#[derive(Default)]
pub struct Reading {
    pub worlds: Vec<World>,
    pub line: Line,
    pub footing: Footing,
    pub reasons: Vec<Reason>,
}

impl Checker {
    pub fn new(sitting: Arc<Sitting>, decks: Vec<Option<Vec<usize>>>) -> Self {
        SET_UP.with_borrow_mut(|kept| {
            let at = kept.iter().position(|checker| checker.sitting == sitting && checker.decks == decks);
            let checker = at.map_or_else(|| Self::set_up(sitting, decks), |at| kept.remove(at));
            kept.drain(..kept.len().saturating_sub(MOST_KEPT));
            kept.extend(checker.failure.is_none().then(|| checker.clone()));
            checker
        })
    }

    fn set_up(sitting: Arc<Sitting>, decks: Vec<Option<Vec<usize>>>) -> Self {
        let lists: Vec<_> = decks.iter().map(Option::as_deref).collect();
        let unset = World::at(Table::new(&sitting, &lists, None));
        let set_up = Machine::of(&sitting).and_then(|machine| {
            Explorer { machine: &machine, footing: Footing::Exact }.answer(&[&unset], None, Seats::NONE)
        });
        let (worlds, footing, failure) = match set_up {
            Ok(Explored { worlds, footing, .. }) if !worlds.is_empty() => (worlds, footing, None),
            Ok(Explored { footing: Footing::Unsure, .. }) => (vec![unset], Footing::Lost, None),
            Ok(_) => (vec![unset], Footing::Exact, Some(Diagnostic::error("the script refuses its own set-up"))),
            Err(fault) => (vec![unset], Footing::Exact, Some(fault)),
        };
        let (reasons, on_trust) = Default::default();
        let (players, worlds) = (Arc::new(Players::usual(sitting.seats)), Arc::new(worlds));
        Self { sitting, players, decks, worlds, footing, reasons, failure, declared: None, line: 1, on_trust }
    }

    pub(super) fn notation(&self) -> Notation<'_> {
        Notation { sitting: &self.sitting, players: &self.players }
    }

    /// For each zone, the cards that an onlooker must allow it to hold. `None` if the onlooker cannot tell.
    pub fn possible_by_zone(&self) -> Option<Vec<CardSet>> {
        let of_zone = |zone: usize| {
            let each = self.worlds.iter().map(World::table).map(|table| table.any_possible(&table.zones[zone]));
            each.fold(CardSet::default(), |all, cards| all.or(&cards))
        };
        (self.footing < Footing::Unsure).then(|| (0..self.sitting.zones.len()).map(of_zone).collect())
    }

    pub(super) fn read<'t>(&self, seat: Seat, text: &'t str) -> LineResult<'t, Reading> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let (machine, notation) = (Machine::of(&self.sitting)?, self.notation());
        let explorer = Explorer { machine: &machine, footing: self.footing };
        let (mut read, mut faults) = (Reading::default(), Faults::default());
        let mut open = vec![(text, Line::default(), None::<Vec<World>>)];
        while let Some((text, line, worlds)) = open.pop() {
            let worlds = worlds.as_ref().unwrap_or(&self.worlds);
            for ((answer, word, rest), worlds) in self.answers(worlds, (seat, text, &line), &mut faults) {
                let given = Given { line: self.line, ..answer.into() };
                let mut found = explorer.answer(&worlds, Some(&given), Seats::only(seat))?;
                faults.hear(&mut found);
                read.footing = read.footing.max(found.footing);
                read.reasons.extend(found.reasons);
                let line = notation.extended(&line, &word, &given.answer);
                if !rest.is_empty() {
                    open.push((rest, line, Some(found.worlds)));
                } else if self.lacks_its_choice(&given.answer) && !found.worlds.is_empty() {
                    faults.add(Fault::unreadable(format!("something is missing after \"{}\"", line.text)));
                } else if !found.worlds.is_empty() {
                    let earlier = std::mem::replace(&mut read.worlds, found.worlds);
                    if !earlier.is_empty() {
                        read.worlds = joined([earlier, read.worlds].concat(), &self.sitting);
                    }
                    read.line = line;
                }
            }
        }
        match read.footing {
            _ if !read.worlds.is_empty() => Ok(read),
            Footing::Unsure => Ok(Reading { footing: Footing::Lost, ..read }),
            _ => Err(faults.likeliest(self)),
        }
    }

    fn lacks_its_choice(&self, answer: &Answer) -> bool {
        matches!(answer, Answer::Move(_, verb) if !matches!(self.sitting.book.script.moves[*verb].offer, Offer::Nothing))
    }

    /// The worlds, by what the text begins with in each.
    fn answers<'t, 'w>(
        &self,
        worlds: &'w [World],
        (seat, text, line): (Seat, &'t str, &Line),
        faults: &mut Faults<'t>,
    ) -> Vec<(Begun<'t>, Vec<&'w World>)> {
        let mut groups: Vec<(_, Vec<&World>)> = Vec::new();
        for world in worlds {
            let is_due = |asks| line.text.is_empty() || asks != Asks::Move;
            let Some(question) = world.question.as_ref().filter(|it| it.seats.has(seat) && is_due(it.asks)) else {
                faults.not_due(world, line, text);
                continue;
            };
            let known = groups.iter().find(|(_, alike)| alike[0].question == world.question);
            let read = known.map(|(read, _)| Ok(Clone::clone(read))).unwrap_or_else(|| {
                self.notation().read(question, seat, text).map(|(answer, rest)| (answer, question.word.clone(), rest))
            });
            match read {
                Ok(read) if let Some((_, alike)) = groups.iter_mut().find(|(other, _)| *other == read) => {
                    alike.push(world)
                }
                Ok(read) => groups.push((read, vec![world])),
                Err(_) if line.text.is_empty() && self.begins_another_kind(question.asks, &question.word, text) => {
                    faults.not_due(world, line, text);
                }
                Err(fault) => faults.add(fault),
            }
        }
        groups
    }

    /// Whether a line is a move where an answer is due, or the other way round.
    fn begins_another_kind(&self, asks: Asks, word: &Word, text: &str) -> bool {
        self.is_move(text) && (asks == Asks::Move || after_verb(text, word.text()).is_none())
    }
}
