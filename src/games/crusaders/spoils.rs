//! Playing a spoil, a step at a time.

use std::ops::Range;

use super::army::{Army, Slot};
use super::breach::Breach;
use super::cards::Kind;
use super::effect::{Effect, End, Reach, Step, Target};
use super::position::Event;
use super::{CardId, Cards, ONE_SPOIL, OWN_WAR, Position};
use crate::rules::Seat;

impl Position {
    /// All that can be checked before the targets are looked for. Gives the effect, if there is one.
    pub(super) fn check_playable<'a>(
        &self,
        seat: Seat,
        spoil: CardId,
        stated: Option<&'a Effect>,
        named: usize,
        cards: &'a Cards,
    ) -> Result<Option<&'a Effect>, Breach> {
        let card = &cards[spoil];
        if card.face.kind == Kind::Creature {
            return Err(Breach::NotASpoil(spoil));
        }
        self.armies[seat].check_held(spoil, false, cards)?;
        if self.spoil_played && self.rules.has(ONE_SPOIL) {
            return Err(Breach::SecondSpoil);
        }
        let effect = match (&card.effect, stated) {
            (Some(_), Some(_)) => return Err(Breach::HasItsOwnEffect(spoil)),
            (None, None) if card.face.kind == Kind::Spoil => return Err(Breach::EffectMissing(spoil)),
            (printed, stated) => printed.as_ref().or(stated),
        };
        match effect.map_or(0, |effect| effect.chosen().count()) {
            wanted if wanted == named => Ok(effect),
            wanted => Err(Breach::TargetCount { spoil, wanted, named }),
        }
    }

    pub(super) fn check_spoil(
        &self,
        seat: Seat,
        spoil: CardId,
        stated: Option<&Effect>,
        targets: &[Slot],
        cards: &Cards,
    ) -> Result<(), Breach> {
        let Some(effect) = self.check_playable(seat, spoil, stated, targets.len(), cards)? else { return Ok(()) };
        for (whose, &target) in effect.chosen().zip(targets) {
            self.armies[whose.seat(seat)].unit_of(target)?;
        }
        let mut moves = aimed(effect, targets).filter(|(step, _)| matches!(step, Step::Move(..) | Step::Swap(_)));
        match (moves.next(), moves.next()) {
            (None, _) => Ok(()),
            (Some((step, chosen)), None) => self.moved_units(seat, step, chosen).map(|_| ()),
            // Which unit is at the front depends on the moves before.
            _ => self.clone().run(seat, effect, targets, &mut Vec::new()),
        }
    }

    pub(super) fn play_spoil(
        &mut self,
        seat: Seat,
        spoil: CardId,
        stated: Option<&Effect>,
        targets: &[Slot],
        cards: &Cards,
        events: &mut Vec<Event>,
    ) -> Result<(), Breach> {
        self.armies[seat].take_from_hand(spoil, false, cards);
        self.spoil_played = true;
        if cards[spoil].face.kind == Kind::Declaration && !self.armies[seat].at_war {
            self.armies[seat].at_war = true;
            self.armies[seat.other()].at_war |= !self.rules.has(OWN_WAR);
            events.push(Event::WarBegan);
        }
        stated.or(cards[spoil].effect.as_ref()).map_or(Ok(()), |effect| self.run(seat, effect, targets, events))
    }

    fn run(&mut self, seat: Seat, effect: &Effect, targets: &[Slot], events: &mut Vec<Event>) -> Result<(), Breach> {
        for (step, chosen) in aimed(effect, targets) {
            match (step, step.target()) {
                (Step::Draw(whose, count, pile), _) => self.draw(whose.seat(seat), count as u32, pile, events),
                (Step::Swap(whose), _) => {
                    let (first, second) = self.moved_units(seat, step, chosen)?;
                    self.armies[whose.seat(seat)].lineup.swap(first, second);
                }
                (Step::Move(Target(whose, _), _), _) => {
                    let (from, to) = self.moved_units(seat, step, chosen)?;
                    let lineup = &mut self.armies[whose.seat(seat)].lineup;
                    let unit = lineup.remove(from);
                    lineup.insert(to, unit);
                }
                (_, Some(Target(whose, reach))) => self.armies[whose.seat(seat)].suffer(step, reach, chosen)?,
                (_, None) => {}
            }
        }
        Ok(())
    }

    /// The two places of a swap, or where a unit moves from and to.
    fn moved_units(&self, seat: Seat, step: Step, chosen: &[Slot]) -> Result<(usize, usize), Breach> {
        if let Step::Move(Target(whose, reach), end) = step {
            let army = &self.armies[whose.seat(seat)];
            let from = army.reached(reach, chosen)?.start;
            army.check_movable(from)?;
            return Ok((from, if end == End::Front { 0 } else { army.lineup.len() - 1 }));
        }
        match (step, chosen) {
            (Step::Swap(whose), &[first, second]) => self.armies[whose.seat(seat)].check_switch(first, second, "C8"),
            _ => Err(Breach::NotInLineup),
        }
    }
}

/// Each step, with the creatures that it chooses. There are as many `targets` as the effect asks for.
fn aimed<'a>(effect: &'a Effect, mut targets: &'a [Slot]) -> impl Iterator<Item = (Step, &'a [Slot])> {
    effect.steps().iter().map(move |&step| (step, targets.split_off(..step.chosen().len()).unwrap_or_default()))
}

impl Army {
    fn reached(&self, reach: Reach, chosen: &[Slot]) -> Result<Range<usize>, Breach> {
        match (reach, chosen.first()) {
            (Reach::All, _) => Ok(0..self.lineup.len()),
            (_, Some(&slot)) => self.unit_of(slot).map(|unit| unit..unit + 1),
            (_, None) => Ok(0..1),
        }
    }

    /// C16: damage goes to the unit, and a stat change to the card named.
    fn suffer(&mut self, step: Step, reach: Reach, chosen: &[Slot]) -> Result<(), Breach> {
        for unit in self.reached(reach, chosen)? {
            let host = self.lineup[unit][0];
            let named = chosen.first().copied().unwrap_or(host);
            match step {
                Step::Attack(change, _) => self[named].attack_change += i64::from(change),
                Step::Defense(change, _) => self[named].defense_change += i64::from(change),
                Step::Damage(amount, _) => self[host].damage += i64::from(amount),
                Step::Heal(amount, _) => self[host].damage = (self[host].damage - i64::from(amount)).max(0),
                Step::Draw(..) | Step::Move(..) | Step::Swap(_) | Step::Nothing => {}
            }
        }
        Ok(())
    }
}
