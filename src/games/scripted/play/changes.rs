//! What a script does to the table.

use super::{Answer, Asks, CardSet, EVERY_CARD, Handle, PUBLIC, Question, Run, Step, Stop, Value, Word};
use crate::diagnostic::Diagnostic;
use crate::games::scripted::script::Sight;
use crate::rules::{Seat, Seats};

/// Of the column of ids.
const ID: usize = 1;

impl Run {
    pub fn move_card(&mut self, card: Handle, to: usize, is_bottom: bool) -> Step<()> {
        self.may_change()?;
        self.put(self.piece_of(card)?, to, is_bottom)
    }

    /// From the top, or from a hand at random. Gives the last card.
    pub fn deal(&mut self, from: usize, to: usize, count: usize) -> Step<Handle> {
        self.may_change()?;
        let size = self.in_order(from).len();
        let is_random = self.sitting.sight(from) == Sight::Hand && count < size;
        let mut last = None;
        for _ in 0..count.min(size) {
            let top = self.table.zones[from].last().copied().unwrap_or_default();
            let piece = if is_random { self.take_at_random(from)? } else { top };
            self.put(piece, to, false)?;
            last = Some(piece);
        }
        Ok(last.map_or(Handle::NONE, |piece| self.hand_over(piece)))
    }

    fn take_at_random(&mut self, hand: usize) -> Step<usize> {
        let pieces = self.table.zones[hand].clone();
        pieces.iter().for_each(|&piece| self.touched[piece].is_named = false);
        let Some(chance) = &mut self.table.chance else {
            return self.pick(&pieces, &self.sets.cards(EVERY_CARD), false);
        };
        let piece = pieces[chance.u32(..pieces.len() as u32) as usize];
        self.table.mix(&pieces, self.sitting.viewers(hand), self.line);
        Ok(piece)
    }

    fn put(&mut self, piece: usize, to: usize, is_bottom: bool) -> Step<()> {
        let from = self.table.pieces[piece].zone;
        let (was_open, is_open) = (self.sitting.sight(from) == Sight::Open, self.sitting.sight(to) == Sight::Open);
        let (giver, taker) = (self.sitting.zones[from].owner, self.sitting.zones[to].owner);
        self.touched[piece].is_named |= was_open;
        if is_open {
            self.turn_up(piece, giver.or(taker))?;
        } else {
            self.table.card_counters.retain(|(own, ..)| *own != piece);
        }
        if self.sitting.sight(from) == Sight::Hand && self.touched[piece].chooser.is_none() {
            // Cards leave a hand in no order.
            self.blur(to);
        }
        let (zones, own) = (&mut self.table.zones, &mut self.table.pieces[piece]);
        if let Some(at) = zones[from].iter().rposition(|&other| other == piece) {
            zones[from].remove(at);
        }
        let at = if is_bottom { 0 } else { zones[to].len() };
        zones[to].insert(at, piece);
        own.zone = to;
        own.seen = own.seen.with(self.sitting.viewers(to));
        // A card is gained when it is taken from the open middle, or kept by choice, as in a draft.
        let is_taken = was_open && giver.is_none() || self.touched[piece].chooser == taker;
        let gainer = taker.filter(|_| is_taken && own.keeper != taker && self.table.is_set_up);
        self.gained.extend(gainer.map(|seat| (seat, own.card)));
        if gainer.is_some() || self.sitting.sight(to) != Sight::Hand {
            own.keeper = taker;
        }
        Ok(())
    }

    /// To one seat, or to all.
    pub fn show(&mut self, cards: &[Handle], to: Option<Seat>) -> Step<()> {
        self.may_change()?;
        for &card in cards {
            let piece = self.piece_of(card)?;
            let own = &mut self.table.pieces[piece];
            match to {
                Some(seat) => own.seen = own.seen.with(Seats::only(seat)),
                None if self.sitting.sight(own.zone) == Sight::Open => {}
                None => self.turn_up(piece, self.sitting.zones[self.table.pieces[piece].zone].owner)?,
            }
        }
        Ok(())
    }

    /// The record names the card, unless this move has.
    fn turn_up(&mut self, piece: usize, shower: Option<Seat>) -> Step<()> {
        if self.touched[piece].is_named {
            return Ok(());
        }
        let (seat, zone) = (shower.unwrap_or(self.mover), self.table.pieces[piece].zone);
        if !self.table.is_dealt() {
            // A hand has no order, so its cards may be named in any.
            let unnamed = self.table.zones[zone].iter().copied().filter(|&other| !self.touched[other].is_named);
            let among = if self.sitting.sight(zone) == Sight::Hand { unnamed.collect() } else { vec![piece] };
            let cards = self.table.any_possible(&among).and(self.told_of(piece));
            let answer = self.ask(|_| {
                let options = cards.iter().map(|card| Answer::Card(card, 0)).collect();
                Question { seats: Seats::only(seat), word: Word::Shows, asks: Asks::Card, options }
            })?;
            let Answer::Card(card, _) = answer else { return Err(Stop::Refused(None)) };
            if !self.told_of(piece).has(card) {
                let label = &self.sitting.book.rows[card].label;
                return Err(self.refusal("cards", || format!("{label} is not a card that is to be shown here")));
            }
            let holder = self.pick(&among, &CardSet::only(card), true).map_err(|stop| stop.about(zone, card))?;
            self.table.swap(piece, holder);
            self.narrow(holder, &self.told_of(holder).clone())?;
        }
        self.name(piece);
        self.note(seat, Word::Shows, Answer::Card(self.table.pieces[piece].card, 0))
    }

    pub(super) fn name(&mut self, piece: usize) {
        let own = self.table.pieces[piece];
        if self.table.is_dealt() && own.pool != PUBLIC && self.sitting.sight(own.zone) == Sight::Hand {
            self.table.confuse_with_twins(piece);
        }
        self.table.publish(piece, self.line);
        self.touched[piece].is_named = true;
    }

    pub fn shuffle(&mut self, zone: usize) -> Step<()> {
        self.may_change()?;
        if self.sitting.sight(zone) == Sight::Open {
            let name = &self.sitting.zone(zone).name;
            let fault = Diagnostic::error(format!("\"{name}\" lies face up, so it cannot be shuffled"));
            return Err(fault.hint("first deal it to a zone with seen_by = \"nobody\"").into());
        }
        let mut pieces = std::mem::take(&mut self.table.zones[zone]);
        self.table.mix(&pieces, self.sitting.viewers(zone), self.line);
        self.table.chance.iter_mut().for_each(|chance| chance.shuffle(&mut pieces));
        for &piece in &pieces {
            (self.touched[piece].is_named, self.touched[piece].is_held, self.touched[piece].is_lost) =
                (false, false, true);
        }
        self.told.retain(|(piece, _)| !pieces.contains(piece));
        self.table.zones[zone] = pieces;
        Ok(())
    }

    /// A card that outlasts the move is only a row.
    pub(super) fn lasting(&mut self, value: Value) -> Step<Value> {
        match value {
            Value::Card(card) => Ok(Value::Card(Handle::row(self.card_by(card, ID)?))),
            Value::Number(number) if !number.is_finite() => Err(Diagnostic::error("this divides by 0").into()),
            other => Ok(other),
        }
    }

    pub fn set_counter(&mut self, counter: usize, value: Value) -> Step<()> {
        self.may_change()?;
        self.table.counters[counter] = self.lasting(value)?;
        Ok(())
    }

    pub fn card_counter(&self, card: Handle, counter: usize) -> Value {
        let own = card.piece().and_then(|piece| self.table.counters_on(piece).find(|(own, _)| *own == counter));
        own.map_or(&self.table.counters[counter], |(_, value)| value).clone()
    }

    pub fn set_card_counter(&mut self, card: Handle, counter: usize, value: Value) -> Step<()> {
        self.may_change()?;
        let (piece, value) = (self.piece_of(card)?, self.lasting(value)?);
        let is_start = value == self.table.counters[counter];
        if !is_start && self.sitting.sight(self.table.pieces[piece].zone) != Sight::Open {
            return Err(Diagnostic::error("only a card that lies face up can bear a counter")
                .hint("move it first")
                .into());
        }
        let counters = &mut self.table.card_counters;
        counters.retain(|&(own, which, _)| (own, which) != (piece, counter));
        counters.extend((!is_start).then_some((piece, counter, value)));
        counters.sort_by_key(|&(piece, counter, _)| (piece, counter));
        Ok(())
    }

    pub fn set_turn(&mut self, seats: Seats) -> Step<()> {
        self.may_change()?;
        let Some(first) = seats.iter().next() else {
            return Err(Diagnostic::error("the turn goes to nobody").hint("to end the game, call finish()").into());
        };
        self.table.turn = seats;
        if !self.table.is_set_up {
            self.mover = first;
        }
        Ok(())
    }

    /// With no winners named, the counter that wins decides.
    pub fn finish(&mut self, winners: Option<Seats>) -> Step<()> {
        self.may_change()?;
        let leaders = || self.table.leaders(&self.sitting, self.sitting.everybody());
        self.table.winners = Some(winners.or_else(leaders).unwrap_or(Seats::NONE));
        Err(Stop::Done)
    }
}

impl Stop {
    /// Says which card a line named, and where it was to be.
    pub(super) fn about(mut self, zone: usize, card: usize) -> Self {
        if let Self::Impossible(clash) = &mut self {
            clash.named = Some((zone, card));
        }
        self
    }
}
