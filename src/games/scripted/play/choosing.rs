//! A player's choices, and dice.

use std::rc::Rc;
use std::sync::Arc;

use super::{Answer, Asks, CardSet, EVERY_CARD, Handle, Question, Run, Step, Stop, Value, Word};
use crate::diagnostic::Diagnostic;
use crate::game::notation::clean;
use crate::games::scripted::script::Sight;
use crate::rules::{Seat, Seats};

const MOST_OPTIONS: usize = 1_000;

pub struct Asking {
    pub seat: Seat,
    pub word: Option<Arc<str>>,
    pub is_optional: bool,
    pub is_secret: bool,
}

impl Asking {
    fn word(&self) -> Step<Word> {
        match &self.word {
            Some(word) if word.is_empty() || word.contains([',', ':', '#', '"']) || clean(word) != **word => {
                Err(Diagnostic::error("a choice's word is a plain word or two, like \"on\" or \"naming\"").into())
            }
            word => Ok(word.clone().map_or(Word::Chooses, Word::Own)),
        }
    }

    fn question(&self, word: &Word, mut options: Vec<Answer>) -> Question {
        options.extend(self.is_optional.then_some(Answer::Value(Value::Nil)));
        let asks = if self.is_secret { Asks::SecretChoice } else { Asks::Choice };
        Question { seats: Seats::only(self.seat), word: word.clone(), asks, options }
    }
}

impl Run {
    /// Nil if there is nothing to choose.
    pub fn choose_from_zone(&mut self, asking: &Asking, zone: usize, set: usize) -> Step<Value> {
        self.may_change()?;
        if !self.sitting.viewers(zone).has(asking.seat) {
            for &piece in &self.table.zones[zone] {
                self.table.pieces[piece].seen = self.table.pieces[piece].seen.with(Seats::only(asking.seat));
            }
        }
        if self.is_plain(zone) {
            let mut pieces = Vec::with_capacity(self.table.zones[zone].len());
            pieces.extend(self.matching(zone, set));
            return self.choose_piece(asking, pieces, self.sets.cards(EVERY_CARD));
        }
        // Naming a card proves that there was one, so nothing need be learnt of the way on which there is.
        let (pieces, cards) = (self.table.zones[zone].clone(), self.sets.cards(set));
        let possible = self.table.possible(&pieces);
        let is_sure = possible.iter().any(|possible| possible.is_within(&cards));
        if !is_sure && (!possible.iter().any(|possible| possible.meets(&cards)) || self.fork(2)? == 1) {
            let others = self.sets.cards(EVERY_CARD).without(&cards);
            return pieces.iter().try_for_each(|&piece| self.narrow(piece, &others)).map(|()| Value::Nil);
        }
        self.choose_piece(asking, pieces, cards)
    }

    pub fn choose_from_list(&mut self, asking: &Asking, items: Vec<Value>) -> Step<Value> {
        self.may_change()?;
        let piece = |item: &Value| if let Value::Card(card) = item { self.piece_of(*card).ok() } else { None };
        if let Some(pieces) = items.iter().map(piece).collect::<Option<Vec<_>>>() {
            for &piece in &pieces {
                self.table.pieces[piece].seen = self.table.pieces[piece].seen.with(Seats::only(asking.seat));
            }
            return self.choose_piece(asking, pieces, self.sets.cards(EVERY_CARD));
        }
        if items.len() > MOST_OPTIONS || asking.is_secret {
            let fault =
                Diagnostic::error("a list to choose from has 1,000 items at most, and only cards can be secret");
            return Err(fault.hint("for sealed bids, let all move at once: game.turn = game.seats").into());
        }
        let mut options = Vec::new();
        for item in items {
            let option = match self.lasting(item)? {
                Value::Card(card) => Answer::Card(card.card().unwrap_or_default(), 0),
                Value::Text(text) if clean(&text).is_empty() || text.contains('"') => {
                    return Err(Diagnostic::error("text to choose from cannot be empty or hold a double quote").into());
                }
                other => Answer::Value(other),
            };
            options.extend((!options.contains(&option)).then_some(option));
        }
        let (word, seat) = (asking.word()?, asking.seat);
        let question = asking.question(&word, options);
        let answer = self.ask(|_| question.clone())?;
        let chosen = match &answer {
            _ if !question.options.contains(&answer) => return Err(self.not_on_offer(&answer)),
            Answer::Card(card, _) => Value::Card(Handle::row(*card)),
            Answer::Value(value) => value.clone(),
            Answer::Move(..) | Answer::Unnamed => Value::Nil,
        };
        self.note(seat, word, answer).map(|()| chosen)
    }

    /// Of these pieces, one that is among `cards`.
    fn choose_piece(&mut self, asking: &Asking, mut hidden: Vec<usize>, cards: Rc<CardSet>) -> Step<Value> {
        if hidden.is_empty() {
            return Ok(Value::Nil);
        }
        let (word, open) = (asking.word()?, self.take_open(&mut hidden));
        let answer = self.ask(|run| asking.question(&word, run.card_options(&open, &hidden, &cards)))?;
        let is_secret = asking.is_secret && !hidden.is_empty();
        let (piece, is_named) = match answer {
            Answer::Value(Value::Nil) if asking.is_optional => {
                return self.note(asking.seat, word, answer).map(|()| Value::Nil);
            }
            Answer::Card(card, copy) if let Some(piece) = self.copies_among(&open, card).nth(copy) => (piece, true),
            Answer::Card(card, _) if self.table.is_dealt() => {
                let piece = self.copies_among(&hidden, card).next().ok_or_else(|| self.not_on_offer(&answer))?;
                (piece, !is_secret)
            }
            Answer::Card(card, _) if !hidden.is_empty() => {
                let zone = self.table.pieces[hidden[0]].zone;
                let piece = self.pick(&hidden, &CardSet::only(card), false).map_err(|stop| stop.about(zone, card))?;
                (Some(piece).filter(|_| cards.has(card)).ok_or_else(|| self.not_on_offer(&answer))?, true)
            }
            Answer::Unnamed if is_secret => (self.pick(&hidden, &cards, false)?, false),
            _ => return Err(self.not_on_offer(&answer)),
        };
        if is_named {
            self.name(piece);
        } else if self.table.is_dealt() {
            self.table.mix(&hidden, Seats::only(asking.seat), self.line);
        } else {
            self.tell(piece, &cards);
        }
        hidden.iter().filter(|_| !is_named).for_each(|&piece| self.touched[piece].is_named = false);
        self.touched[piece].chooser = Some(asking.seat);
        self.note(asking.seat, word, if is_named { answer } else { Answer::Unnamed })?;
        Ok(Value::Card(self.hand_over(piece)))
    }

    /// Takes out the pieces that lie face up, and gives those of them that can be told apart.
    fn take_open(&self, pieces: &mut Vec<usize>) -> Vec<usize> {
        let (table, mut open) = (&self.table, Vec::<usize>::new());
        let is_alike = |one: usize, other: usize| {
            let (own, others) = (&table.pieces[one], &table.pieces[other]);
            (own.card, own.zone) == (others.card, others.zone) && table.counters_on(one).eq(table.counters_on(other))
        };
        for piece in pieces.extract_if(.., |piece| self.sitting.sight(table.pieces[*piece].zone) == Sight::Open) {
            open.extend((!open.iter().any(|&other| is_alike(piece, other))).then_some(piece));
        }
        open
    }

    fn copies_among(&self, pieces: &[usize], card: usize) -> impl Iterator<Item = usize> {
        pieces.iter().copied().filter(move |&piece| self.table.pieces[piece].card == card)
    }

    fn card_options(&self, open: &[usize], hidden: &[usize], cards: &CardSet) -> Vec<Answer> {
        let card_of = |&piece: &usize| self.table.pieces[piece].card;
        let option = |earlier: &[usize], card| Answer::Card(card, self.copies_among(earlier, card).count());
        let shown = open.iter().enumerate().map(|(at, piece)| option(&open[..at], card_of(piece)));
        let held = match self.table.is_dealt() {
            true => hidden.iter().map(card_of).collect(),
            false => self.table.any_possible(hidden).and(cards),
        };
        let by_id = self.sitting.book.by_id.iter().filter(|&&card| held.has(card));
        let mut options = Vec::with_capacity(open.len() + hidden.len());
        options.extend(shown.chain(by_id.map(|&card| option(open, card))));
        options
    }

    fn not_on_offer(&self, answer: &Answer) -> Stop {
        self.refusal("choice", || match answer {
            Answer::Card(card, _) => format!("{} cannot be chosen here", self.sitting.book.rows[*card].label),
            Answer::Value(Value::Nil) => "something must be chosen here".to_owned(),
            _ => "that cannot be chosen here".to_owned(),
        })
    }

    pub fn roll(&mut self, sides: usize) -> Step<f64> {
        self.may_change()?;
        if !(1..=MOST_OPTIONS).contains(&sides) {
            return Err(Diagnostic::error("a die has 1 to 1,000 sides").into());
        }
        let (seat, face) = (self.mover, |number: usize| Answer::Value(Value::Number(number as f64)));
        let answer = match &mut self.table.chance {
            Some(chance) => face(chance.u32(1..=sides as u32) as usize),
            None => self.ask(|_| {
                let options = (1..=sides).map(face).collect();
                Question { seats: Seats::only(seat), word: Word::Rolls, asks: Asks::Roll, options }
            })?,
        };
        let number = (1..=sides).find(|&number| face(number) == answer);
        let number = number.ok_or_else(|| self.refusal("dice", || format!("the die shows 1 to {sides}")))?;
        self.note(seat, Word::Rolls, answer).map(|()| number as f64)
    }
}
