//! The moves of Crusaders, and the list of those that are legal.

use arrayvec::ArrayVec;

use super::abilities::CONTROL_REACH;
use super::ability::Ability;
use super::army::{Piece, Slot};
use super::cards::Kind;
use super::deck::{DECK_SIZE, OPENING_CREATURES};
use super::effect::{Effect, MOST_TARGETS};
use super::{CardId, Cards, Position};
use crate::rules::Seat;

/// A spoil that chooses many creatures can be aimed in too many ways to list them all.
const MOST_AIMS: usize = 20_000;

/// The creatures that a spoil's steps choose, in step order, each in the lineup that its step names.
pub type Targets = ArrayVec<Slot, MOST_TARGETS>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Lineup([CardId; OPENING_CREATURES]),
    Start,
    /// `stated` is the effect of a spoil whose card gives none.
    Play {
        spoil: CardId,
        stated: Option<Effect>,
        targets: Targets,
    },
    /// `new`: a copy not shown before, though the hand holds a known one.
    Place {
        creature: CardId,
        new: bool,
    },
    /// The host, and the creature that it draws.
    ForcedAlliance(Slot, CardId),
    Association(Slot, Slot),
    Diving(Slot),
    Fear(Slot),
    /// The host, and the two that switch.
    Control(Slot, Slot, Slot),
    Maker(Slot),
    End,
}

impl Move {
    /// The ability that it uses, and the card that has it.
    pub fn ability(&self) -> Option<(Ability, Slot)> {
        match *self {
            Self::ForcedAlliance(host, _) => Some((Ability::ForcedAlliance, host)),
            Self::Association(host, _) => Some((Ability::Association, host)),
            Self::Diving(host) => Some((Ability::Diving, host)),
            Self::Fear(host) => Some((Ability::Fear, host)),
            Self::Control(host, ..) => Some((Ability::Control, host)),
            Self::Maker(host) => Some((Ability::Maker, host)),
            Self::Lineup(_) | Self::Start | Self::Play { .. } | Self::Place { .. } | Self::End => None,
        }
    }
}

/// The cards that a list of moves may suppose to be hidden, each named once.
#[derive(Clone, Copy)]
pub struct Hidden<'a> {
    pub hand: &'a [CardId],
    pub creature_pile: &'a [CardId],
    /// What a spoil whose card gives no effect may be said to do.
    pub effects: &'a [Effect],
}

impl Position {
    /// Adds to `moves` every move of this turn that [`apply`](Self::apply) accepts, of known cards and of `hidden`.
    pub fn legal_moves(&self, cards: &Cards, hidden: Hidden, moves: &mut Vec<Move>) {
        let Some(seat) = self.to_move() else { return };
        let army = &self.armies[seat];
        let mut offer = |candidate: Move| {
            if self.check(seat, &candidate, cards).is_ok() {
                moves.push(candidate);
            }
        };
        let known = army.hand.iter().map(|&slot| army[slot].card).enumerate();
        let known = known.filter(|&(index, card)| army.known_copy(card) == Some(index)).map(|(_, card)| (card, false));
        for (card, new) in known.chain(hidden.hand.iter().map(|&card| (card, army.known_copy(card).is_some()))) {
            match cards[card].face.kind {
                Kind::Creature => offer(Move::Place { creature: card, new }),
                _ if new || army.check_held(card, false, cards).is_err() => {}
                Kind::Spoil if cards[card].effect.is_none() => {
                    hidden.effects.iter().for_each(|effect| self.aim(seat, card, Some(effect), cards, &mut offer));
                }
                _ => self.aim(seat, card, None, cards, &mut offer),
            }
        }
        for unit in 0..army.lineup.len() {
            self.offer_abilities(seat, unit, hidden.creature_pile, &mut offer);
        }
        offer(Move::End);
    }

    /// Offers all that a player might try with these cards and those of the lineups, legal or not.
    pub fn attempts(&self, seat: Seat, cards: &Cards, hidden: Hidden, offer: &mut impl FnMut(Move)) {
        let army = &self.armies[seat];
        for &card in hidden.hand {
            match cards[card].face.kind {
                Kind::Creature => offer(Move::Place { creature: card, new: false }),
                Kind::Spoil if cards[card].effect.is_none() => {
                    hidden.effects.iter().for_each(|effect| self.aim(seat, card, Some(effect), cards, offer));
                }
                _ => self.aim(seat, card, None, cards, offer),
            }
        }
        for host in army.standing() {
            let mut moves = vec![Move::Diving(host), Move::Fear(host), Move::Maker(host)];
            let creatures = hidden.creature_pile.iter().filter(|&&card| cards[card].face.kind == Kind::Creature);
            moves.extend(creatures.map(|&drawn| Move::ForcedAlliance(host, drawn)));
            for first in army.standing() {
                moves.push(Move::Association(host, first));
                moves.extend(army.standing().map(|second| Move::Control(host, first, second)));
            }
            moves.retain(|tried| tried.ability().is_some_and(|(ability, _)| army[host].face.abilities.has(ability)));
            moves.into_iter().for_each(&mut *offer);
        }
    }

    /// Offers the spoil with each choice of targets.
    fn aim(&self, seat: Seat, spoil: CardId, stated: Option<&Effect>, cards: &Cards, offer: &mut impl FnMut(Move)) {
        let chosen = stated.or(cards[spoil].effect.as_ref()).into_iter().flat_map(Effect::chosen);
        let lineups: ArrayVec<ArrayVec<Slot, DECK_SIZE>, MOST_TARGETS> =
            chosen.map(|whose| self.armies[whose.seat(seat)].standing().collect()).collect();
        let aims = lineups.iter().fold(1, |aims, lineup| MOST_AIMS.min(aims * lineup.len()));
        for mut aim in 0..aims {
            let targets = lineups.iter().map(|lineup| {
                let target = lineup[aim % lineup.len()];
                aim /= lineup.len();
                target
            });
            offer(Move::Play { spoil, stated: stated.cloned(), targets: targets.collect() });
        }
    }

    fn offer_abilities(&self, seat: Seat, unit: usize, creature_pile: &[CardId], offer: &mut impl FnMut(Move)) {
        let army = &self.armies[seat];
        let host = army.lineup[unit][0];
        let Piece { face, used, .. } = army[host];
        let has = |ability| face.abilities.has(ability) && !used.has(ability);
        if has(Ability::Diving) {
            offer(Move::Diving(host));
        }
        if has(Ability::Fear) {
            offer(Move::Fear(host));
        }
        if has(Ability::Maker) {
            offer(Move::Maker(host));
        }
        if has(Ability::ForcedAlliance) {
            creature_pile.iter().for_each(|&drawn| offer(Move::ForcedAlliance(host, drawn)));
        }
        if has(Ability::Association) {
            let hosts = army.lineup.iter().map(|other| other[0]);
            let partners = hosts.filter(|&other| other != host && army[other].face.abilities.has(Ability::Association));
            partners.for_each(|other| offer(Move::Association(host, other)));
        }
        if has(Ability::Control) {
            let ahead = &army.lineup[unit.saturating_sub(CONTROL_REACH)..unit];
            let behind = &army.lineup[unit + 1..army.lineup.len().min(unit + 1 + CONTROL_REACH)];
            for (firsts, seconds) in [(ahead, behind), (behind, ahead)] {
                for &first in firsts.iter().flatten() {
                    seconds.iter().flatten().for_each(|&second| offer(Move::Control(host, first, second)));
                }
            }
        }
    }
}
