//! The moves of Crusaders as taps: a card or an ability, then each creature that it needs.

use super::army::Slot;
use super::breach::Breach;
use super::deck::OPENING_CREATURES;
use super::description::describe;
use super::effect::{Effect, Whose};
use super::moves::{Hidden, chosen};
use super::notation::Resolver;
use super::position::{Phase, line_up};
use super::{CardId, Move};
use crate::rules::referee::{ChoiceKind, Taps, choices_after};
use crate::rules::{Choice, Seat};

impl Resolver<'_> {
    /// `self.seat` is the player to move, if there is one.
    pub fn choices(&self, taps: &[usize], with_barred: bool) -> Vec<Choice> {
        let all: Vec<CardId> = self.cards.all().collect();
        let both = Seat::BOTH.into_iter().map(|seat| Self { seat, ..*self });
        match self.position.phase {
            Phase::Over(..) => Vec::new(),
            Phase::Turn(_) => {
                let mut effects = vec![Effect::nothing()];
                for effect in all.iter().filter_map(|&card| self.cards[card].effect.clone()) {
                    effects.extend((!effects.contains(&effect)).then_some(effect));
                }
                let moves = self.turn(Hidden { hand: &all, creature_pile: &all, effects: &effects }, with_barred);
                choices_after(taps, moves.iter().map(|(offered, breach)| self.taps(offered, *breach)))
            }
            Phase::Setup if self.position.due().is_none() => {
                choices_after(taps, both.map(|player| player.taps(&Move::Start, None)))
            }
            Phase::Setup => {
                // Every lineup would be too many to list, so only the next creature is.
                let waiting = both.filter(|player| !self.position.armies[player.seat].lined_up);
                let mut next: Vec<_> = waiting.flat_map(|player| player.longer_lineups(&[], &all)).collect();
                for &tap in taps {
                    let tapped = next.iter().filter(|(.., breach)| breach.is_none()).nth(tap);
                    next = tapped.map_or(Vec::new(), |(player, begun, _)| player.longer_lineups(begun, &all));
                }
                next.retain(|(.., breach)| with_barred || breach.is_none());
                next.iter().map(|(player, lineup, breach)| player.lineup_tap(lineup, *breach)).collect()
            }
        }
    }

    /// The moves of a turn, each with what forbids it.
    fn turn<'a>(&self, hidden: Hidden<'a, '_>, with_barred: bool) -> Vec<(Move<'a>, Option<Breach>)> {
        let Self { position, cards, seat, .. } = *self;
        let (army, legal) = (&position.armies[seat], position.possible_moves(cards, hidden));
        let mut moves: Vec<_> = legal.into_iter().map(|offered| (offered, None)).collect();
        if with_barred {
            position.attempts(seat, cards, hidden, &mut |tried| {
                let breach = match tried {
                    Move::Place { creature, .. } if army.has_only_fled(creature) => Some(Breach::JustFled(creature)),
                    _ => position.check(seat, &tried, cards).err(),
                };
                moves.extend(breach.map(|breach| (tried, Some(breach))));
            });
        }
        moves.sort_by_key(|(offered, breach)| {
            // A tap with no legal move gives the rule that stops the move that is nearest to legal.
            let distance = match breach {
                Some(_) if matches!(offered, Move::Control(_, one, other) if one == other) => 2,
                Some(Breach::SameUnit(_)) => 2,
                Some(Breach::OutOfControl(_) | Breach::LacksAbility(..) | Breach::NotHost(_)) => 1,
                _ => 0,
            };
            (!matches!(offered, Move::Play { .. }), !matches!(offered, Move::Place { .. }), distance)
        });
        moves
    }

    fn longer_lineups(self, begun: &[CardId], all: &[CardId]) -> Vec<(Self, Vec<CardId>, Option<Breach>)> {
        let longer = all.iter().map(|&card| [begun, &[card]].concat()).filter(|_| begun.len() < OPENING_CREATURES);
        let breach =
            |lineup: &[CardId]| line_up(&mut self.position.armies[self.seat].clone(), lineup, self.cards).err();
        longer.map(|lineup| (self, lineup.clone(), breach(&lineup))).collect()
    }

    fn lineup_tap(&self, lineup: &[CardId], breach: Option<Breach>) -> Choice {
        let last = lineup.len() - 1;
        let whole = Move::Lineup(std::array::from_fn(|index| lineup[index.min(last)]));
        let is_whole = lineup.len() == OPENING_CREATURES || breach.is_some();
        Choice {
            line: is_whole.then(|| self.players.line(self.seat, self.position.written(self.seat, &whole, self.cards))),
            refusal: breach.map(|breach| self.explain(breach).into()),
            ..self.card_tap(["lines up in front", "lines up second", "lines up third"][last], lineup[last])
        }
    }

    fn taps(&self, offered: &Move, breach: Option<Breach>) -> Taps {
        let own = |verb, slot| self.standing_tap(verb, self.seat, slot);
        let (mut taps, mut written) = (Vec::new(), self.position.written(self.seat, offered, self.cards));
        if let Some((ability, host)) = offered.ability() {
            let host = own("uses", host);
            taps.push(Choice { kind: ChoiceKind::Ability, label: format!("{ability}: {}", host.label), ..host });
        }
        match offered {
            Move::Start => taps.push(self.word_tap("starts", format!("{} starts", &self.players[self.seat]))),
            Move::End => taps.push(match self.position.attack_due(self.seat) {
                Some(damage) => self.word_tap("ends the turn", format!("Attack for {damage}")),
                None => self.word_tap("ends the turn", "End the turn".to_owned()),
            }),
            Move::Place { creature, new } => {
                let mut tap = self.card_tap("places", *creature);
                if breach.is_none() && self.position.armies[self.seat].has_only_fled(*creature) {
                    tap.label += " (another copy)";
                    written += " (new)";
                }
                taps.push(Choice { label: if *new { format!("{} (new)", tap.label) } else { tap.label }, ..tap });
            }
            Move::Play { spoil, stated, targets } => {
                taps.push(self.card_tap("plays", *spoil));
                taps.extend(stated.iter().map(|effect| self.word_tap("with the effect", describe(effect))));
                for (&whose, &slot) in chosen(*spoil, *stated, self.cards).iter().zip(targets) {
                    let verb = if whose == Whose::Own { "on their own creature" } else { "on an enemy creature" };
                    taps.push(self.standing_tap(verb, whose.seat(self.seat), slot));
                }
            }
            Move::ForcedAlliance(_, drawn) => taps.push(self.card_tap("draws", *drawn)),
            Move::Association(_, other) => taps.push(own("switches it with", *other)),
            Move::Control(_, first, second) => taps.extend([own("switches", *first), own("switches it with", *second)]),
            Move::Lineup(_) | Move::Diving(_) | Move::Fear(_) | Move::Maker(_) => {}
        }
        Taps::new(taps, (self.players, self.seat), &written, breach.map(|breach| self.explain(breach)))
    }

    fn word_tap(&self, verb: &'static str, label: String) -> Choice {
        Choice::new(&self.players[self.seat], verb, label, None)
    }

    fn card_tap(&self, verb: &'static str, card: CardId) -> Choice {
        let tap = Choice::new(&self.players[self.seat], verb, self.cards.written(card), self.cards[card].id.as_deref());
        // The card of a `Card:` line has no picture.
        Choice { kind: ChoiceKind::Card, ..tap }
    }

    fn standing_tap(&self, verb: &'static str, owner: Seat, slot: Slot) -> Choice {
        let army = &self.position.armies[owner];
        Choice { label: army.name_of(slot, self.cards), ..self.card_tap(verb, army[slot].card) }
    }
}
