//! What can be tapped: each answer that could come next, tried as a line.

use super::Checker;
use super::explore::{Explorer, Footing};
use super::world::World;
use crate::game::notation::unquoted;
use crate::games::scripted::lua::Machine;
use crate::games::scripted::notation::Line;
use crate::games::scripted::play::{Answer, Asks, Question, Word};
use crate::games::scripted::script::Offer;
use crate::rules::referee::Refusal;
use crate::rules::{Choice, Engine, Outcome, Seat, Seats};

const MOST_DICE: usize = 20;

/// A tap, and the line as far as that tap takes it.
struct Tap {
    seat: Seat,
    line: Line,
    choice: Choice,
    /// If it leads on.
    worlds: Vec<World>,
}

impl Checker {
    pub(super) fn pad(&self, taps: &[usize], with_barred: bool) -> Vec<Choice> {
        if self.winners().is_some() {
            return Vec::new();
        }
        let mut level = self.first_taps(with_barred && taps.is_empty());
        for (depth, &index) in (1..).zip(taps) {
            let Some(tap) = level.into_iter().nth(index) else { return Vec::new() };
            level = self.taps(tap.seat, &tap.line, &tap.worlds, with_barred && depth == taps.len());
        }
        level.sort_by_key(|tap| tap.choice.refusal.is_some());
        level.into_iter().map(|tap| tap.choice).chain(self.results().filter(|_| taps.is_empty())).collect()
    }

    /// Where hidden cards decide whether or how the game has ended.
    fn results(&self) -> impl Iterator<Item = Choice> {
        let outcomes = self.players.seats().map(Outcome::Won).chain([Outcome::Drawn]).filter(|&outcome| {
            let ends_so = |world: &World| world.table().winners.map(Seats::outcome) == Some(outcome);
            self.footing == Footing::Lost || self.worlds.iter().any(ends_so)
        });
        outcomes.map(|outcome| {
            let line = self.players.result_line(outcome).trim_end().to_owned();
            let player = &self.players[self.due().unwrap_or(Seat::FIRST)];
            Choice { line: Some(line.clone()), ..Choice::new(player, "gives the result", line, None) }
        })
    }

    fn first_taps(&self, with_barred: bool) -> Vec<Tap> {
        let mut taps = Vec::new();
        for seat in self.seats_due().iter().filter(|_| self.footing != Footing::Lost) {
            taps.extend(self.taps(seat, &Line::default(), &self.worlds, with_barred));
            let may_move =
                |world: &&World| world.question.as_ref().is_some_and(|it| it.asks == Asks::Move && it.seats.has(seat));
            let movers: Vec<&World> = self.worlds.iter().filter(may_move).collect();
            for (verb, declared) in self.sitting.book.script.moves.iter().enumerate().filter(|_| !movers.is_empty()) {
                let answer = Answer::Move(seat, verb);
                if matches!(declared.offer, Offer::Nothing) {
                    taps.extend(self.tap(seat, &Line::default(), (&Word::Chooses, &answer), with_barred));
                    continue;
                }
                let line = self.notation().extended(&Line::default(), &Word::Chooses, &answer);
                let begun = Machine::of(&self.sitting).and_then(|machine| {
                    let explorer = Explorer { machine: &machine, footing: self.footing };
                    explorer.answer(&movers, Some(&answer.into()), Seats::only(seat))
                });
                taps.extend(self.taps(seat, &line, &begun.map(|found| found.worlds).unwrap_or_default(), with_barred));
            }
        }
        taps
    }

    /// The answers to whatever these worlds ask the seat.
    fn taps(&self, seat: Seat, line: &Line, worlds: &[World], with_barred: bool) -> Vec<Tap> {
        let (book, mut answers) = (&self.sitting.book, Vec::new());
        for question in worlds.iter().filter_map(|world| world.question.as_ref()).filter(|it| it.follows_on(seat)) {
            let is_secret = question.asks == Asks::SecretChoice;
            let is_card = |answer: &Answer| matches!(answer, Answer::Card(..));
            let is_any_card = with_barred && question.options.iter().any(is_card);
            let others = book.cards().filter(|_| is_any_card).map(|card| Answer::Card(card, 0));
            let all = question.options.iter().cloned().chain(others).filter(|answer| !is_secret || !is_card(answer));
            for answer in is_secret.then_some(Answer::Unnamed).into_iter().chain(all) {
                let answer = (&question.word, answer);
                answers.extend((!answers.contains(&answer)).then_some(answer));
            }
        }
        answers.sort_by_key(
            |(_, answer)| if let Answer::Card(card, copy) = answer { (*card, *copy) } else { (usize::MAX, 0) },
        );
        answers.iter().filter_map(|(word, answer)| self.tap(seat, line, (word, answer), with_barred)).collect()
    }

    fn tap(&self, seat: Seat, before: &Line, (word, answer): (&Word, &Answer), with_barred: bool) -> Option<Tap> {
        let (line, label) = (self.notation().extended(before, word, answer), self.notation().label(answer));
        let (heading, label) = match answer {
            Answer::Move(..) if self.seats_due().sole().is_none() => (label, self.players.line(seat, &line.text)),
            Answer::Move(..) => (label.clone(), label),
            _ if before.is_only_a_verb() && !matches!(word, Word::Own(_)) => (before.text.clone(), label),
            _ => (word.text().to_owned(), label),
        };
        let card =
            if let Answer::Card(card, _) = answer { self.sitting.book.rows[*card].view.id.as_deref() } else { None };
        let mut choice = Choice::new(&self.players[seat], heading, unquoted(&label).to_owned(), card);
        let mut worlds = match self.read(seat, &line.text) {
            Ok(read) => read.worlds,
            Err(fault) if with_barred => {
                choice.refusal = Some(Refusal::from(fault));
                Vec::new()
            }
            Err(_) => return None,
        };
        let leads_on = |world: &World| world.question.as_ref().is_some_and(|it| it.follows_on(seat));
        if worlds.is_empty() || !worlds.iter().all(leads_on) {
            choice.line = Some(self.players.line(seat, &line.text));
            worlds.clear();
        }
        Some(Tap { seat, line, choice, worlds })
    }

    /// A line that rolls every die that is due, or that a move would ask for at once.
    pub(super) fn roll(&self, rng: &mut fastrand::Rng) -> Option<String> {
        let seat = self.to_move()?;
        let die = |worlds: &[World]| -> Option<Question> {
            let first = worlds.first()?.question.clone().filter(|it| it.asks == Asks::Roll && it.seats.has(seat))?;
            worlds.iter().all(|world| world.question.as_ref() == Some(&first)).then_some(first)
        };
        let after = |line: &Line| die(&self.read(seat, &line.text).ok()?.worlds);
        let verbs = (0..self.sitting.book.script.moves.len()).map(|verb| Answer::Move(seat, verb));
        let mut begun = verbs.map(|verb| self.notation().extended(&Line::default(), &Word::Chooses, &verb));
        let pending = die(&self.worlds).map(|question| (Line::default(), Some(question)));
        let (mut line, mut due) =
            pending.or_else(|| begun.find_map(|line| Some((line.clone(), Some(after(&line)?)))))?;
        for _ in 0..MOST_DICE {
            let Some(question) = due else { break };
            line = self.notation().extended(&line, &question.word, rng.choice(&question.options)?);
            due = after(&line);
        }
        Some(self.players.line(seat, &line.text))
    }
}
