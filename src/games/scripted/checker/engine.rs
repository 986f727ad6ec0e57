//! The checker, as the record's reader and the referee drive it.

use std::sync::Arc;

use super::Checker;
use super::explore::Footing;
use super::world::World;
use crate::game::deck_list::DeckList;
use crate::game::notation::name_key;
use crate::games::scripted::deck_faults;
use crate::games::scripted::notation::Notation;
use crate::games::scripted::play::Word;
use crate::games::scripted::script::Offer;
use crate::rules::engine::{Field, Narration, Narrator};
use crate::rules::record::words::{after_verb, first_word};
use crate::rules::record::{Fault, LineResult, Players};
use crate::rules::view::Area;
use crate::rules::{Choice, Engine, Outcome, Picked, Seat, Seats, Switch, Text};

const ON_TRUST: &str = "taken on trust";

impl Checker {
    /// What every world says, if they agree.
    pub(super) fn agreed<'a, T: PartialEq>(&'a self, of: impl Fn(&'a World) -> T) -> Option<T> {
        let first = of(&self.worlds[0]);
        (self.footing != Footing::Lost && self.worlds[1..].iter().all(|world| of(world) == first)).then_some(first)
    }

    /// Set at the end.
    pub(super) fn winners(&self) -> Option<Seats> {
        self.declared
            .or_else(|| self.agreed(|world| world.table().winners).flatten().filter(|_| self.footing < Footing::Unsure))
    }

    pub(super) fn seats_due(&self) -> Seats {
        let questions = self.worlds.iter().filter_map(|world| world.question.as_ref());
        questions.filter(|_| self.declared.is_none()).fold(Seats::NONE, |all, question| all.with(question.seats))
    }

    fn lose_track(&mut self, text: &str, narration: Narrator) {
        self.footing = Footing::Lost;
        self.on_trust.push(self.line);
        narration.into_iter().for_each(|it| (it.written, it.remarks) = (text.to_owned(), vec![ON_TRUST.to_owned()]));
    }

    /// The one card whose name has a word that begins with each of these: `q sp`.
    fn card_in_short(&self, typed: &str) -> Option<&str> {
        let (book, typed) = (&self.sitting.book, name_key(typed));
        let mut fitting = book.cards().map(|card| &*book.rows[card].label).filter(|label| {
            let label = name_key(label);
            let mut words = label.split(' ');
            typed.split(' ').all(|start| words.any(|word| word.starts_with(start)))
        });
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

impl Engine for Checker {
    fn copy(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn meet(&mut self, players: &Players) {
        self.players = Arc::new(players.clone());
    }

    fn at_line(&mut self, line: usize) {
        self.line = line;
    }

    fn on_trust(&self) -> &[usize] {
        &self.on_trust
    }

    fn state_deck(&mut self, seat: Seat, list: &DeckList, _: &Players) -> LineResult<'static, ()> {
        let book = &self.sitting.book;
        if book.script.deck_size.is_none() {
            return Err(Fault::unreadable("the players bring no decks to this game"));
        }
        let listed = list.resolve(&book.names)?;
        deck_faults(&self.sitting, &listed).into_iter().next().map_or(Ok(()), Err)?;
        let mut decks = self.decks.clone();
        decks[seat.index()] = Some(listed.iter().flat_map(|&(card, copies)| vec![card; copies as usize]).collect());
        *self = Self { players: self.players.clone(), ..Self::new(self.sitting.clone(), decks) };
        Ok(())
    }

    fn play<'a>(&mut self, seat: Seat, text: &'a str, _: &Players, narration: Narrator) -> LineResult<'a, ()> {
        if self.declared.is_some() {
            return Err(Fault::illegal("end", "the game is already over"));
        }
        let read = (self.footing != Footing::Lost).then(|| self.read(seat, text));
        let mut read = match read {
            Some(Ok(read)) if read.footing != Footing::Lost => read,
            Some(Err(fault)) if self.footing < Footing::Unsure || fault.unknown_card.is_some() => return Err(fault),
            _ => {
                self.lose_track(text, narration);
                return Ok(());
            }
        };
        let is_trusted = read.footing > Footing::Exact;
        if let Some(narration) = narration {
            let new = |world: &World| world.remarks.get(world.told..).unwrap_or_default().to_vec();
            let is_agreed = read.worlds.iter().all(|world| new(world) == new(&read.worlds[0]));
            let remarks = new(&read.worlds[0]).into_iter().filter(|_| is_agreed);
            let remarks = remarks.map(|words| self.notation().with_names(&words));
            let remarks = remarks.chain(is_trusted.then(|| ON_TRUST.to_owned())).collect();
            *narration = Narration { written: read.line.text, remarks, ..Narration::default() };
        }
        read.worlds.iter_mut().for_each(|world| world.told = world.remarks.len());
        self.on_trust.extend(is_trusted.then_some(self.line));
        self.reasons.extend(read.reasons);
        (self.worlds, self.footing) = (Arc::new(read.worlds), self.footing.max(read.footing));
        self.line += 1;
        Ok(())
    }

    fn concede(&mut self, seat: Seat) {
        let others = self.sitting.everybody().without(seat);
        self.declared =
            Some(self.agreed(|world| world.table().leaders(&self.sitting, others)).flatten().unwrap_or(others));
    }

    fn stop_with(&mut self, claimed: Outcome) -> Result<(), Text> {
        let agreeing = self.worlds.iter().filter(|world| world.table().winners.map(Seats::outcome) == Some(claimed));
        let worlds: Vec<World> = agreeing.cloned().collect();
        if worlds.is_empty() && self.footing < Footing::Unsure {
            return Err("a player who gives up writes \"concedes\"".into());
        }
        self.on_trust.push(self.line);
        self.declared = Some(claimed.winner().map_or(self.sitting.everybody(), Seats::only));
        match worlds.is_empty() {
            true => self.footing = Footing::Lost,
            false => self.worlds = Arc::new(worlds),
        }
        Ok(())
    }

    fn may_hinge_on(&self, switch: Option<&Switch>, _: &str) -> bool {
        switch.is_some()
    }

    fn to_move(&self) -> Option<Seat> {
        self.seats_due().sole().filter(|_| self.footing != Footing::Lost)
    }

    fn due(&self) -> Option<Seat> {
        self.seats_due().iter().next()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winners().map(Seats::outcome)
    }

    fn status(&self, _: &Players) -> String {
        self.standing()
    }

    fn side(&self, seat: Seat) -> Area {
        self.area(Some(seat))
    }

    fn table(&self) -> Area {
        self.area(None)
    }

    fn verdict_fields(&self, seat: Seat) -> Vec<Field> {
        self.fields(seat)
    }

    fn choices(&self, taps: &[usize], with_barred: bool, _: &Players) -> Vec<Choice> {
        self.pad(taps, with_barred)
    }

    fn is_move(&self, text: &str) -> bool {
        let words = [Word::Chooses.text(), Word::Shows.text(), Word::Rolls.text(), "concedes"];
        Notation::verb_in(&self.sitting.book, text).is_some()
            || words.iter().any(|word| after_verb(text, word).is_some())
    }

    /// A card may stand for the move that plays it, and the beginnings of its words for the card.
    fn expand(&self, seat: Seat, text: &str) -> LineResult<'static, String> {
        let moves = &self.sitting.book.script.moves;
        let (verbs, rest): (Vec<&str>, _) = match Notation::verb_in(&self.sitting.book, text) {
            Some((verb, rest)) => (vec![&moves[verb].verb], rest),
            None if self.is_move(text) => (vec![first_word(text).0], first_word(text).1),
            None => {
                let choosing = moves.iter().filter(|declared| !matches!(declared.offer, Offer::Nothing));
                ([""].into_iter().chain(choosing.map(|declared| &*declared.verb)).collect(), text)
            }
        };
        let spelled = [Some(rest), self.card_in_short(rest).filter(|_| !rest.is_empty())].into_iter().flatten();
        let lines = spelled.flat_map(|rest| verbs.iter().map(move |verb| format!("{verb} {rest}").trim().to_owned()));
        let badness = |line: &String| match self.read(seat, line) {
            Ok(_) => 0,
            Err(fault) if fault.rule.is_some() => 1,
            Err(_) => 2,
        };
        Ok(lines.min_by_key(badness).unwrap_or_default())
    }

    fn vocabulary(&self) -> Vec<String> {
        let book = &self.sitting.book;
        let verbs = book.script.moves.iter().map(|declared| declared.verb.clone());
        verbs.chain(book.cards().map(|card| book.rows[card].label.clone())).collect()
    }

    fn pick(&self, rng: &mut fastrand::Rng, _: &Players) -> Option<Picked> {
        self.roll(rng).map(|line| Picked { line, is_toss: true, advice: None })
    }
}
