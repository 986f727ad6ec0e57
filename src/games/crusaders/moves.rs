//! The moves of Crusaders, and the list of those that are legal.

use arrayvec::ArrayVec;

use super::ability::Ability;
use super::army::Slot;
use super::cards::Kind;
use super::deck::OPENING_CREATURES;
use super::effect::{Effect, MOST_TARGETS, Whose};
use super::{CardId, Cards, Position};
use crate::rules::Seat;

/// A spoil that chooses many creatures can be aimed in too many ways to list them all.
const MOST_AIMS: usize = 20_000;

/// The creatures that a spoil's steps choose, in step order, each in the lineup that its step names.
pub type Targets = ArrayVec<Slot, MOST_TARGETS>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move<'a> {
    Lineup([CardId; OPENING_CREATURES]),
    Start,
    /// `stated` is the effect of a spoil whose card gives none.
    Play {
        spoil: CardId,
        stated: Option<&'a Effect>,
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

impl Move<'_> {
    /// The ability that it uses, and the card that has it.
    #[inline]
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
pub struct Hidden<'a, 'b> {
    pub hand: &'b [CardId],
    pub creature_pile: &'b [CardId],
    /// What a spoil whose card gives no effect may be said to do.
    pub effects: &'a [Effect],
}

impl Position {
    /// Every move of this turn that [`apply`](Self::apply) accepts, of known cards and of `hidden`.
    pub fn possible_moves<'a>(&self, cards: &Cards, hidden: Hidden<'a, '_>) -> Vec<Move<'a>> {
        let Some(army) = self.to_move().map(|seat| &self.armies[seat]) else { return Vec::new() };
        let (mut hand, mut pile, mut moves) = (hidden.hand.to_vec(), hidden.creature_pile.to_vec(), Vec::new());
        hand.retain(|&card| army.check_held(card, true, cards).is_ok());
        pile.retain(|&card| army.check_drawn(card, cards).is_ok());
        self.list_moves(cards, Hidden { hand: &hand, creature_pile: &pile, ..hidden }, &mut moves);
        moves
    }

    /// Adds the same to `moves`, if the `hidden` cards are known to be in the hand and the pile.
    #[inline]
    pub fn list_moves<'a>(&self, cards: &Cards, hidden: Hidden<'a, '_>, moves: &mut Vec<Move<'a>>) {
        let Some(seat) = self.to_move() else { return };
        let army = &self.armies[seat];
        for (index, &slot) in army.hand.iter().enumerate() {
            if army.known_copy(army[slot].card) == Some(index) {
                self.list_card(seat, army[slot].card, false, cards, hidden.effects, moves);
            }
        }
        for &card in hidden.hand {
            self.list_card(seat, card, army.known_copy(card).is_some(), cards, hidden.effects, moves);
        }
        army.list_abilities(hidden.creature_pile, moves);
        moves.push(Move::End);
    }

    #[inline(always)]
    fn list_card<'a>(
        &self,
        seat: Seat,
        card: CardId,
        new: bool,
        cards: &Cards,
        effects: &'a [Effect],
        moves: &mut Vec<Move<'a>>,
    ) {
        match (cards[card].face.kind, &cards[card].effect) {
            (Kind::Creature, _) => moves.push(Move::Place { creature: card, new }),
            _ if new || !self.may_play_spoil() => {}
            (_, Some(effect)) if !effect.is_plain() => self.list_aims(seat, card, effect, None, moves),
            (Kind::Spoil, None) => {
                effects.iter().for_each(|effect| self.list_aims(seat, card, effect, Some(effect), moves))
            }
            _ => moves.push(Move::Play { spoil: card, stated: None, targets: Targets::new() }),
        }
    }

    fn list_aims<'a>(
        &self,
        seat: Seat,
        spoil: CardId,
        effect: &Effect,
        stated: Option<&'a Effect>,
        moves: &mut Vec<Move<'a>>,
    ) {
        self.aim(seat, &effect.chosen, |targets| {
            if self.check_steps(seat, effect, targets).is_ok() {
                moves.push(Move::Play { spoil, stated, targets: targets.clone() });
            }
        });
    }

    /// Offers all that a player might try with these cards and those of the lineups, legal or not.
    pub fn attempts<'a>(&self, seat: Seat, cards: &Cards, hidden: Hidden<'a, '_>, offer: &mut impl FnMut(Move<'a>)) {
        let army = &self.armies[seat];
        for &card in hidden.hand {
            let mut play = |stated| {
                let play = |targets: &Targets| offer(Move::Play { spoil: card, stated, targets: targets.clone() });
                self.aim(seat, chosen(card, stated, cards), play);
            };
            match cards[card].face.kind {
                Kind::Creature => offer(Move::Place { creature: card, new: false }),
                Kind::Spoil if cards[card].effect.is_none() => hidden.effects.iter().map(Some).for_each(play),
                _ => play(None),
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

    /// Offers each choice of targets. They count up like an odometer, the first quickest.
    fn aim(&self, seat: Seat, chosen: &[Whose], mut offer: impl FnMut(&Targets)) {
        let army = |whose: Whose| &self.armies[whose.seat(seat)];
        let mut targets: Targets = chosen.iter().map(|&whose| army(whose).lineup[0].host).collect();
        for _ in 0..MOST_AIMS {
            offer(&targets);
            let has_more = targets.iter_mut().zip(chosen).any(|(target, &whose)| {
                let next = army(whose).after(*target);
                *target = next.unwrap_or(army(whose).lineup[0].host);
                next.is_some()
            });
            if !has_more {
                return;
            }
        }
    }
}

/// Whose lineup each of a spoil's targets is in.
pub fn chosen<'a>(spoil: CardId, stated: Option<&'a Effect>, cards: &'a Cards) -> &'a [Whose] {
    stated.or(cards[spoil].effect.as_ref()).map_or(&[], |effect| &effect.chosen)
}
