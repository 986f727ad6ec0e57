//! One attempt at a move.

use std::sync::Arc;

use fastrand::Rng;

use super::looking::Sets;
use super::{Answer, Breach, CardSet, Clash, Fact, Given, Handle, Question, Said, Step, Stop, Table, Word};
use crate::diagnostic::Diagnostic;
use crate::games::scripted::book::Sitting;
use crate::games::scripted::script::Sight;
use crate::rules::{Seat, Seats};

const MOST_FORKS: usize = 300;
const MOST_SAID: usize = 5_000;
const MOST_REMARKS: usize = 100;

/// The table before a move, and how far that move has got.
#[derive(Clone, Default)]
pub struct Position {
    pub table: Table,
    pub answers: Vec<Given>,
    /// The way taken at each fork so far.
    pub trail: Vec<usize>,
    /// Whose move is taken on trust, and so runs no `check`.
    pub unchecked: Seats,
}

/// What has become of a piece in this move.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// It has been named or has lain face up, so the record need not show it.
    pub is_named: bool,
    /// The script holds it, and so can tell it from others.
    pub is_held: bool,
    /// It has been shuffled since.
    pub is_lost: bool,
    pub chooser: Option<Seat>,
}

pub struct Run {
    pub sitting: Arc<Sitting>,
    pub table: Table,
    /// Left by the call that halted the script.
    pub stop: Option<Stop>,
    pub is_heard: bool,
    pub only_looks: bool,
    /// (the way taken, how many there are).
    pub forks: Vec<(usize, usize)>,
    pub said: Vec<Said>,
    pub remarks: Vec<String>,
    /// (seat, card).
    pub gained: Vec<(Seat, usize)>,
    /// The latest line whose facts settled a question of the script's.
    pub leaned_on: Option<usize>,
    pub(super) sets: Sets,
    pub(super) touched: Vec<Touch>,
    /// What the script has been told of hidden pieces that it holds.
    pub(super) told: Vec<(usize, CardSet)>,
    /// Piles whose order is no longer known.
    pub(super) blurred: Vec<usize>,
    pub(super) mover: Seat,
    pub(super) line: usize,
    /// The next is last.
    answers: Vec<Given>,
    trail: Vec<usize>,
}

impl From<Table> for Position {
    fn from(table: Table) -> Self {
        Self { table, ..Self::default() }
    }
}

impl Run {
    pub fn new(sitting: Arc<Sitting>) -> Self {
        Self {
            table: Table::new(&sitting, &[], None),
            sets: Sets::new(sitting.book.cards().collect()),
            sitting,
            stop: None,
            is_heard: false,
            only_looks: false,
            forks: Vec::new(),
            said: Vec::new(),
            remarks: Vec::new(),
            gained: Vec::new(),
            leaned_on: None,
            touched: Vec::new(),
            told: Vec::new(),
            blurred: Vec::new(),
            mover: Seat::FIRST,
            line: 0,
            answers: Vec::new(),
            trail: Vec::new(),
        }
    }

    pub fn begin(&mut self, position: &Position, is_heard: bool) {
        self.table.copy_from(&position.table);
        self.answers.clear();
        self.answers.extend(position.answers.iter().rev().cloned());
        self.trail.clone_from(&position.trail);
        self.touched.clear();
        self.touched.resize(self.table.pieces.len(), Touch::default());
        self.forks.clear();
        self.said.clear();
        self.remarks.clear();
        self.gained.clear();
        self.told.clear();
        self.blurred.clear();
        (self.is_heard, self.only_looks, self.leaned_on, self.mover, self.line) =
            (is_heard, false, None, Seat::FIRST, 0);
    }

    /// Which of these seats moves next, and how.
    pub fn begin_move(&mut self, waiting: Seats) -> Step<(Seat, usize)> {
        let Answer::Move(seat, verb) = self.ask(|_| Question::of_move(waiting))? else {
            return Err(Stop::Refused(None));
        };
        self.begin_effect(seat);
        self.note(seat, Word::Chooses, Answer::Move(seat, verb)).map(|()| (seat, verb))
    }

    pub fn begin_effect(&mut self, seat: Seat) {
        (self.mover, self.only_looks) = (seat, false);
    }

    /// After a whole move.
    pub fn tidy(&mut self) {
        self.table.is_set_up = true;
        while let Some(zone) = self.blurred.pop() {
            self.table.mix(&self.table.zones[zone].clone(), Seats::NONE, self.line);
        }
    }

    pub fn say(&mut self, words: String) -> Step<()> {
        self.remarks.extend((self.remarks.len() < MOST_REMARKS).then_some(words));
        Ok(())
    }

    pub fn refusal(&self, rule: &str, words: impl FnOnce() -> String) -> Stop {
        Stop::Refused(self.is_heard.then(|| Box::new(Breach { rule: rule.to_owned(), words: words() })))
    }

    pub(super) fn ask(&mut self, question: impl FnOnce(&Self) -> Question) -> Step<Answer> {
        let given = self.answers.pop().ok_or_else(|| Stop::Asked(Box::new(question(self))))?;
        self.line = given.line;
        given.seed.into_iter().for_each(|seed| self.table.chance = Some(Rng::with_seed(seed)));
        Ok(given.answer)
    }

    /// Keeps an answer for the record.
    pub(super) fn note(&mut self, seat: Seat, word: Word, answer: Answer) -> Step<()> {
        if self.said.len() == MOST_SAID {
            return Err(
                Diagnostic::limit("one move has passed the limit of 5,000 choices, rolls and cards shown").into()
            );
        }
        self.said.push(Said { seat, word, answer });
        Ok(())
    }

    /// Which of so many ways to go.
    pub(super) fn fork(&mut self, ways: usize) -> Step<usize> {
        if ways < 2 {
            return Ok(0);
        }
        let way = self.trail.get(self.forks.len()).map_or(0, |&way| way.min(ways - 1));
        self.forks.push((way, ways));
        if self.forks.len() > MOST_FORKS { Err(Stop::Undecided) } else { Ok(way) }
    }

    pub(super) fn narrow(&mut self, piece: usize, cards: &CardSet) -> Step<()> {
        self.table.narrow(piece, cards, (self.line, self.forks.len())).map_err(impossible)
    }

    pub(super) fn may_change(&self) -> Step<()> {
        if !self.only_looks {
            return Ok(());
        }
        let fault = Diagnostic::error("a check or a bot may only look at the table");
        Err(fault.hint("move cards, set counters, choose and roll in the effect").into())
    }

    /// Whether the script may be told what lies in a zone with no more ado.
    pub(super) fn is_plain(&self, zone: usize) -> bool {
        self.table.is_dealt() || self.sitting.sight(zone) == Sight::Open
    }

    pub(super) fn hand_over(&mut self, piece: usize) -> Handle {
        let touch = &mut self.touched[piece];
        (touch.is_held, touch.is_lost) = (true, false);
        let is_known = touch.is_named || self.is_plain(self.table.pieces[piece].zone);
        Handle::new(Some(piece), is_known.then_some(self.table.pieces[piece].card))
    }

    pub fn piece_of(&self, card: Handle) -> Step<usize> {
        let fault = match card.piece() {
            Some(piece) if !self.touched[piece].is_lost => return Ok(piece),
            Some(_) => Diagnostic::error("this card has been shuffled away").hint("take it out before the shuffle"),
            None => Diagnostic::error("this says what a card is, but not which copy, so it lies nowhere")
                .hint("look for a copy with zone:find(card)"),
        };
        Err(fault.into())
    }
}

pub(super) fn impossible(facts: Vec<Arc<Fact>>) -> Stop {
    Stop::Impossible(Box::new(Clash { named: None, facts }))
}
