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
    #[inline]
    pub(super) fn may_play_spoil(&self) -> bool {
        !(self.rules.has(ONE_SPOIL) && self.spoil_played)
    }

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
        if !self.may_play_spoil() {
            return Err(Breach::SecondSpoil);
        }
        let effect = match (&card.effect, stated) {
            (Some(_), Some(_)) => return Err(Breach::HasItsOwnEffect(spoil)),
            (None, None) if card.face.kind == Kind::Spoil => return Err(Breach::EffectMissing(spoil)),
            (printed, stated) => printed.as_ref().or(stated),
        };
        match effect.map_or(0, |effect| effect.chosen.len()) {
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
        for (whose, &target) in effect.chosen.iter().zip(targets) {
            self.armies[whose.seat(seat)].unit_of(target)?;
        }
        self.check_steps(seat, effect, targets)
    }

    /// The `targets` are those that the effect asks for, and stand in their lineups.
    #[inline(always)]
    pub(super) fn check_steps(&self, seat: Seat, effect: &Effect, targets: &[Slot]) -> Result<(), Breach> {
        match &effect.moving[..] {
            [] => Ok(()),
            [(step, chosen)] => self.moved_units(seat, *step, &targets[chosen.clone()]).map(|_| ()),
            // Which unit is at the front depends on the moves before.
            _ => self.rehearse(seat, effect, targets),
        }
    }

    /// Apart, so that the quick checks need no room for a position.
    #[inline(never)]
    fn rehearse(&self, seat: Seat, effect: &Effect, targets: &[Slot]) -> Result<(), Breach> {
        self.clone().run(seat, effect, targets, &mut Vec::new())
    }

    #[inline]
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
        for (step, chosen) in &effect.steps {
            let (step, chosen) = (*step, &targets[chosen.clone()]);
            match (step, step.target()) {
                (Step::Draw(whose, count, pile), _) => self.draw(whose.seat(seat), count as u32, pile, events),
                (Step::Swap(whose), _) => {
                    let (first, second) = self.moved_units(seat, step, chosen)?;
                    self.armies[whose.seat(seat)].swap(first, second);
                }
                (Step::Move(Target(whose, _), _), _) => {
                    let (from, to) = self.moved_units(seat, step, chosen)?;
                    let army = &mut self.armies[whose.seat(seat)];
                    (from..to).chain((to..from).rev()).for_each(|place| army.swap(place, place + 1));
                }
                (_, Some(Target(whose, reach))) => self.armies[whose.seat(seat)].suffer(step, reach, chosen)?,
                (_, None) => {}
            }
        }
        Ok(())
    }

    /// The two places of a swap, or where a unit moves from and to.
    #[inline(always)]
    fn moved_units(&self, seat: Seat, step: Step, chosen: &[Slot]) -> Result<(usize, usize), Breach> {
        if let Step::Move(Target(whose, reach), end) = step {
            let army = &self.armies[whose.seat(seat)];
            let from = army.reached(reach, chosen)?.start;
            army.check_movable(from)?;
            return Ok((from, if end == End::Front { 0 } else { army.lineup.len() - 1 }));
        }
        match (step, chosen) {
            (Step::Swap(whose), &[first, second]) => {
                let army = &self.armies[whose.seat(seat)];
                let (one, other) = (army.unit_of(first)?, army.unit_of(second)?);
                army.check_switch(one, other, "C8").map(|()| (one, other))
            }
            _ => Err(Breach::NotInLineup),
        }
    }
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
            let host = self.lineup[unit].host;
            let named = chosen.first().copied().unwrap_or(host);
            match step {
                Step::Attack(change, _) => self[named].attack_change += i64::from(change),
                Step::Defense(change, _) => self[named].defense_change += i64::from(change),
                Step::Damage(amount, _) => self[host].damage += i64::from(amount),
                Step::Heal(amount, _) => self[host].damage = (self[host].damage - i64::from(amount)).max(0),
                Step::Draw(..) | Step::Move(..) | Step::Swap(_) | Step::Nothing => {}
            }
            self.reckon(unit);
        }
        Ok(())
    }
}
