//! A player's guess at how a war of Crusaders would go if nobody played another card.

use arrayvec::ArrayVec;

use super::ability::Ability;
use super::army::{Army, FEROCITY_BONUS, FEROCITY_WOUND, Slot};
use super::deck::DECK_SIZE;
use super::{ALL_ATTACK, Kind};
use crate::rules::HouseRules;

/// Nobody counts further ahead.
const TURNS_AHEAD: usize = 60;
/// How much more the end counts than the present.
const END_WEIGHT: i64 = 4;

#[derive(Clone, Copy)]
struct Fighter {
    attack: i64,
    life: i64,
    /// With Ferocity, the life at which it sets in.
    fierce_at: i64,
}

impl Fighter {
    fn of(army: &Army, unit: &[Slot]) -> Self {
        let (mut attack, mut life, mut printed) = (0, 0, 0);
        for &slot in unit {
            let piece = &army[slot];
            attack += i64::from(piece.face.attack) + piece.attack_change;
            life += i64::from(piece.face.defense) + piece.defense_change - piece.damage;
            printed += i64::from(piece.face.defense);
        }
        let is_ferocious = army[unit[0]].face.abilities.has(Ability::Ferocity);
        Self { attack: attack.max(0), life, fierce_at: if is_ferocious { printed - FEROCITY_WOUND } else { 0 } }
    }

    fn blow(&self) -> i64 {
        self.attack + if self.life <= self.fierce_at { FEROCITY_BONUS } else { 0 }
    }
}

pub struct Line {
    /// The lineup, then the creatures that have fled to the hand.
    fighters: ArrayVec<Fighter, DECK_SIZE>,
    /// Those that are standing are `front..back`.
    front: usize,
    back: usize,
    attacks: bool,
}

impl Line {
    pub fn of(army: &Army, attacks: bool) -> Self {
        let fled = army.hand.iter().filter(|&&slot| army[slot].face.kind == Kind::Creature).map(std::slice::from_ref);
        let units = army.lineup.iter().map(|unit| &unit[..]).chain(fled);
        Self {
            fighters: units.map(|unit| Fighter::of(army, unit)).collect(),
            front: 0,
            back: army.lineup.len(),
            attacks,
        }
    }

    /// Stands in for an enemy that is not known yet: as many creatures as this army has shown, all of their average.
    pub fn average(army: &Army) -> Self {
        let creatures = army.pieces.iter().map(|piece| piece.face).filter(|face| face.kind == Kind::Creature);
        let count = creatures.clone().count();
        let mean = |sum: i64| sum / count.max(1) as i64;
        let attack = mean(creatures.clone().map(|face| i64::from(face.attack)).sum());
        let life = mean(creatures.map(|face| i64::from(face.defense)).sum());
        let fighters = std::iter::repeat_n(Fighter { attack, life, fierce_at: 0 }, count).collect();
        Self { fighters, front: 0, back: count, attacks: true }
    }

    /// What one more of its front creature would add to a [`forecast`].
    pub fn front_worth(&self) -> i64 {
        self.fighters.first().map_or(0, |fighter| (fighter.attack + fighter.life) * END_WEIGHT)
    }

    fn worth(&self) -> i64 {
        let left = if self.is_beaten() { &[] } else { &self.fighters[self.front..] };
        left.iter().map(|fighter| fighter.attack + fighter.life).sum()
    }

    fn is_beaten(&self) -> bool {
        self.front >= self.back
    }

    fn strike(&self, enemy: &mut Self, all_attack: bool) {
        let attackers = &self.fighters[self.front..if all_attack { self.back } else { self.front + 1 }];
        let target = &mut enemy.fighters[enemy.front];
        target.life -= if self.attacks { attackers.iter().map(Fighter::blow).sum() } else { 0 };
        enemy.front += usize::from(target.life <= 0);
        if !enemy.is_beaten() {
            enemy.back = enemy.fighters.len();
        }
    }
}

/// How far ahead `own` would end, striking first. What each has now counts a little, to choose between equal ends.
pub fn forecast(mut own: Line, mut enemy: Line, rules: HouseRules) -> i64 {
    let now = own.worth() - enemy.worth();
    let all_attack = rules.has(ALL_ATTACK);
    for turn in 0..TURNS_AHEAD {
        if own.is_beaten() || enemy.is_beaten() {
            break;
        }
        if turn % 2 == 0 { own.strike(&mut enemy, all_attack) } else { enemy.strike(&mut own, all_attack) }
    }
    (own.worth() - enemy.worth()) * END_WEIGHT + now
}
