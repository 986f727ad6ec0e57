//! The legal moves of Crusaders as taps: a card or an ability, then each creature that it needs.

use super::army::Slot;
use super::cards::Kind;
use super::deck::OPENING_CREATURES;
use super::description::describe;
use super::effect::{Effect, Whose};
use super::moves::Hidden;
use super::notation::Resolver;
use super::position::Phase;
use super::{CardId, Cards, Move, Position};
use crate::rules::Seat;
use crate::rules::record::Players;
use crate::rules::sheet::{Choice, choices_after};

pub fn choices(position: &Position, cards: &Cards, players: &Players, taps: &[usize]) -> Vec<Choice> {
    let table = |seat| Resolver { position, cards, players, seat };
    let all: Vec<CardId> = cards.all().collect();
    match position.phase {
        Phase::Over(..) => Vec::new(),
        Phase::Turn(seat) => {
            let mut effects = vec![Effect::nothing()];
            for effect in all.iter().filter_map(|&card| cards[card].effect.clone()) {
                effects.extend((!effects.contains(&effect)).then_some(effect));
            }
            let mut moves = Vec::new();
            position.legal_moves(cards, Hidden { hand: &all, creature_pile: &all, effects: &effects }, &mut moves);
            moves
                .sort_by_key(|offered| (!matches!(offered, Move::Play { .. }), !matches!(offered, Move::Place { .. })));
            choices_after(taps, moves.iter().map(|offered| table(seat).taps(offered)))
        }
        Phase::Setup if position.armies.iter().all(|army| army.lined_up) => {
            choices_after(taps, Seat::BOTH.into_iter().map(|seat| table(seat).taps(&Move::Start)))
        }
        Phase::Setup => {
            // Every lineup would be too many to list, so only the next creature is.
            let mut next: Vec<(Seat, Vec<CardId>)> = Seat::BOTH.map(|seat| (seat, Vec::new())).into();
            for tap in [None].into_iter().chain(taps.iter().map(Some)) {
                next = tap.map_or(next.clone(), |&tap| next.get(tap).cloned().into_iter().collect());
                next = next.iter().flat_map(|(seat, begun)| table(*seat).longer_lineups(begun, &all)).collect();
            }
            next.iter().filter_map(|(seat, lineup)| table(*seat).lineup_tap(lineup)).collect()
        }
    }
}

impl Resolver<'_> {
    fn longer_lineups(&self, begun: &[CardId], all: &[CardId]) -> Vec<(Seat, Vec<CardId>)> {
        let creatures = all.iter().filter(|&&card| self.cards[card].face.kind == Kind::Creature);
        let longer =
            creatures.map(|&card| [begun, &[card]].concat()).filter(|lineup| lineup.len() <= OPENING_CREATURES);
        let army = &self.position.armies[self.seat];
        longer.filter(|lineup| army.could_open_with(lineup, self.cards)).map(|lineup| (self.seat, lineup)).collect()
    }

    fn lineup_tap(&self, lineup: &[CardId]) -> Option<Choice> {
        let verb = ["lines up in front", "lines up second", "lines up third"].get(lineup.len().checked_sub(1)?)?;
        let line = lineup.try_into().ok().map(|creatures| self.line(&Move::Lineup(creatures)));
        Some(Choice { line, ..self.card_tap(verb, *lineup.last()?) })
    }

    fn taps(&self, offered: &Move) -> Vec<Choice> {
        let own = |verb, slot| self.standing_tap(verb, self.seat, slot);
        let mut taps = Vec::new();
        if let Some((ability, host)) = offered.ability() {
            let host = own("uses", host);
            taps.push(Choice { label: format!("{ability}: {}", host.label), ..host });
        }
        match offered {
            Move::Start => taps.push(self.word_tap("starts", format!("{} starts", &self.players[self.seat]))),
            Move::End => taps.push(match self.position.attack_due(self.seat) {
                Some(damage) => self.word_tap("ends the turn", format!("Attack for {damage}")),
                None => self.word_tap("ends the turn", "End the turn".to_owned()),
            }),
            Move::Place { creature, new } => {
                let tap = self.card_tap("places", *creature);
                taps.push(Choice { label: if *new { format!("{} (new)", tap.label) } else { tap.label }, ..tap });
            }
            Move::Play { spoil, stated, targets } => {
                taps.push(self.card_tap("plays", *spoil));
                taps.extend(stated.iter().map(|effect| self.word_tap("with the effect", describe(effect))));
                let effect = stated.as_ref().or(self.cards[*spoil].effect.as_ref());
                for (whose, &slot) in effect.into_iter().flat_map(Effect::chosen).zip(targets) {
                    let verb = if whose == Whose::Own { "on their own creature" } else { "on an enemy creature" };
                    taps.push(self.standing_tap(verb, whose.seat(self.seat), slot));
                }
            }
            Move::ForcedAlliance(_, drawn) => taps.push(self.card_tap("draws", *drawn)),
            Move::Association(_, other) => taps.push(own("switches it with", *other)),
            Move::Control(_, first, second) => taps.extend([own("switches", *first), own("switches it with", *second)]),
            Move::Lineup(_) | Move::Diving(_) | Move::Fear(_) | Move::Maker(_) => {}
        }
        if let Some(last) = taps.last_mut() {
            last.line = Some(self.line(offered));
        }
        taps
    }

    fn line(&self, offered: &Move) -> String {
        format!("{} {}", self.players.written(self.seat), self.position.written(self.seat, offered, self.cards))
    }

    fn word_tap(&self, verb: &'static str, label: String) -> Choice {
        Choice::new(&self.players[self.seat], verb, label, None)
    }

    fn card_tap(&self, verb: &'static str, card: CardId) -> Choice {
        Choice::new(&self.players[self.seat], verb, self.cards.written(card), self.cards[card].id.as_deref())
    }

    fn standing_tap(&self, verb: &'static str, owner: Seat, slot: Slot) -> Choice {
        let army = &self.position.armies[owner];
        Choice { label: army.name_of(slot, self.cards), ..self.card_tap(verb, army[slot].card) }
    }
}
