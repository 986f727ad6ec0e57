//! C13 to C21: the abilities that a player uses.

use super::ability::Ability;
use super::army::{Army, Slot};
use super::breach::Breach;
use super::cards::Kind;
use super::effect::Pile;
use super::position::Event;
use super::{Cards, FEAR_KEEPS_DAMAGE, Move, Position};
use crate::rules::Seat;

const MAKER_DRAWS: u32 = 2;
pub const CONTROL_REACH: usize = 2;

impl Army {
    pub(super) fn check_ability(&self, candidate: &Move, cards: &Cards) -> Result<(), Breach> {
        let Some((ability, host)) = candidate.ability() else { return Ok(()) };
        let unit = self.check_host(host, ability)?;
        let (card, is_last) = (self[host].card, unit + 1 == self.lineup.len());
        match *candidate {
            Move::ForcedAlliance(..) if !is_last => Err(Breach::NotLast(card)),
            Move::ForcedAlliance(..) if self.deck.is_some_and(|(_, piles)| piles[Pile::Creatures as usize] == 0) => {
                Err(Breach::PileEmpty)
            }
            Move::ForcedAlliance(_, drawn) if cards[drawn].face.kind != Kind::Creature => {
                Err(Breach::NotACreature(drawn, ability.rule()))
            }
            Move::ForcedAlliance(_, drawn) => self.check_unshown(drawn, cards),
            Move::Association(_, other) => {
                self.check_host(other, ability)?;
                self.check_switch(host, other, ability.rule()).map(|_| ())
            }
            Move::Diving(_) if is_last => Err(Breach::NobodyBehind(card)),
            Move::Diving(_) => self.check_movable(unit).and(self.check_movable(unit + 1)),
            Move::Fear(_) if self[host].face.abilities.has(Ability::Discipline) => Err(Breach::Disciplined(card)),
            Move::Fear(_) if self.standing().count() == 1 => Err(Breach::OnlyCard(card)),
            Move::Control(_, first, second) => {
                let (one, other) = (self.unit_of(first)?, self.unit_of(second)?);
                let in_reach = |place: usize| (1..=CONTROL_REACH).contains(&place.abs_diff(unit));
                if !in_reach(one) || !in_reach(other) || (one < unit) == (other < unit) {
                    return Err(Breach::OutOfControl(card));
                }
                self.check_movable(one).and(self.check_movable(other))
            }
            _ => Ok(()),
        }
    }

    /// The place of the unit whose host this is, if it can use the ability.
    fn check_host(&self, slot: Slot, ability: Ability) -> Result<usize, Breach> {
        let unit = self.unit_of(slot)?;
        let piece = &self[slot];
        if !piece.face.abilities.has(ability) {
            Err(Breach::LacksAbility(piece.card, ability))
        } else if self.lineup[unit][0] != slot {
            Err(Breach::NotHost(piece.card))
        } else if piece.used.has(ability) {
            Err(Breach::UsedAlready(piece.card, ability))
        } else {
            Ok(unit)
        }
    }

    /// The places of two units that may switch.
    pub(super) fn check_switch(&self, one: Slot, other: Slot, rule: &'static str) -> Result<(usize, usize), Breach> {
        let (first, second) = (self.unit_of(one)?, self.unit_of(other)?);
        if first == second {
            return Err(Breach::SameUnit(rule));
        }
        self.check_movable(first).and(self.check_movable(second)).map(|()| (first, second))
    }

    fn switch(&mut self, one: Slot, other: Slot) -> Result<(), Breach> {
        let (first, second) = (self.unit_of(one)?, self.unit_of(other)?);
        self.lineup.swap(first, second);
        Ok(())
    }

    /// C17. Cards beside the host are undamaged, since a unit's damage is on its host.
    fn flee(&mut self, unit: usize, keeps_damage: bool) {
        let host = self.lineup[unit].remove(0);
        if self.lineup[unit].is_empty() {
            self.lineup.remove(unit);
        }
        self.hand.push(host);
        if !keeps_damage {
            let piece = &mut self[host];
            (piece.damage, piece.attack_change, piece.defense_change) = (0, 0, 0);
        }
    }
}

impl Position {
    pub(super) fn use_ability(
        &mut self,
        seat: Seat,
        played: &Move,
        cards: &Cards,
        events: &mut Vec<Event>,
    ) -> Result<(), Breach> {
        let Some((ability, host)) = played.ability() else { return Ok(()) };
        let army = &mut self.armies[seat];
        let unit = army.unit_of(host)?;
        if ability != Ability::ForcedAlliance {
            army[host].used = army[host].used.with(ability);
        }
        match *played {
            Move::ForcedAlliance(_, drawn) => {
                army.take_from_pile(Pile::Creatures, 1);
                let slot = army.show(drawn, cards);
                army.place(slot);
            }
            Move::Association(_, other) => {
                army[other].used = army[other].used.with(ability);
                army.switch(host, other)?;
            }
            Move::Diving(_) => army.lineup.swap(unit, unit + 1),
            Move::Fear(_) => army.flee(unit, self.rules.has(FEAR_KEEPS_DAMAGE)),
            Move::Control(_, first, second) => army.switch(first, second)?,
            Move::Maker(_) => self.draw(seat, MAKER_DRAWS, Pile::Spoils, events),
            Move::Lineup(_) | Move::Start | Move::Play { .. } | Move::Place { .. } | Move::End => {}
        }
        Ok(())
    }
}
