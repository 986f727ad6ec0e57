//! Takes every free card, then whatever most improves the war's forecast, and then declares war.

use fastrand::Rng;

use super::ability::Ability;
use super::effect::{Pile, Step};
use super::forecast::{Line, average, forecast, worth};
use super::lineup::Lineup;
use super::position::Event;
use super::{Cards, Kind, Move, Position};
use crate::rules::{Outcome, Seat};

/// A spoil with many targets can be aimed in thousands of ways; a sample of them will do.
const MOST_WEIGHED: usize = 400;
const SPOILS_TO_A_CREATURE: i64 = 4;
const WIN: i64 = i64::MAX;

/// `position` is what both players know, and `choices` show this player's hand.
pub fn choose<'a, 'b>(
    position: &Position,
    seat: Seat,
    cards: &Cards,
    choices: &'a [Move<'b>],
    rng: &mut Rng,
    scratch: &mut Scratch,
) -> Option<&'a Move<'b>> {
    if let [only] = choices {
        return Some(only);
    }
    let ranked = choices.iter().filter_map(|choice| Some((free_gain(choice, cards)?, choice)));
    if let Some((_, free)) = ranked.max_by_key(|(rank, _)| *rank) {
        return Some(free);
    }
    let mut judge = Judge::new(position, seat, cards, scratch);
    if position.to_move().is_none() {
        return choices.iter().max_by_key(|lineup| judge.opening(lineup));
    }
    let (mut best, mut declaration) = ((0, choices.iter().find(|choice| matches!(choice, Move::End))), (-WIN, None));
    for choice in choices {
        let is_skipped = if choices.len() > MOST_WEIGHED {
            matches!(choice, Move::Play { targets, .. } if targets.len() > 1)
                && rng.usize(..choices.len()) >= MOST_WEIGHED
        } else {
            judge.is_repeat(choice)
        };
        let gain = if is_skipped { -WIN } else { judge.gain(choice) };
        if gain > best.0 {
            best = (gain, Some(choice));
        }
        if gain > declaration.0 && judge.begins_war(choice) {
            declaration = (gain, Some(choice));
        }
    }
    if best.0 > 0 { best.1 } else { declaration.1.or(best.1) }
}

/// The rank of a move that is always worth making. Forced Alliance comes before a creature is placed behind it.
fn free_gain(choice: &Move, cards: &Cards) -> Option<i64> {
    match *choice {
        Move::ForcedAlliance(..) => Some(i64::MAX),
        Move::Maker(_) => Some(i64::MAX - 1),
        Move::Place { creature, .. } => {
            Some(i64::from(cards[creature].face.attack) + i64::from(cards[creature].face.defense))
        }
        _ => None,
    }
}

struct Judge<'a> {
    position: &'a Position,
    seat: Seat,
    cards: &'a Cards,
    /// The forecast if nothing is done.
    standing: i64,
    creature_worth: i64,
    scratch: &'a mut Scratch,
    /// The scratch position has the enemy's army as it is, since the move that was last tried cannot change it.
    is_enemy_intact: bool,
}

/// Room to try moves in, which is too large to make for each choice.
#[derive(Default)]
pub struct Scratch {
    /// The position after the move that was last tried, and what came of it.
    next: Position,
    events: Vec<Event>,
    lineups: [Lineup; 2],
}

impl<'a> Judge<'a> {
    fn new(position: &'a Position, seat: Seat, cards: &'a Cards, scratch: &'a mut Scratch) -> Self {
        let creature_worth = worth(average(&position.armies[seat]).0).max(SPOILS_TO_A_CREATURE);
        let standing = outlook(position, seat, &mut scratch.lineups);
        Self { position, seat, cards, standing, creature_worth, scratch, is_enemy_intact: false }
    }

    fn after(&mut self, choice: &Move) -> Option<&Position> {
        let Scratch { next, events, .. } = self.scratch;
        let Position { rules, phase, ref armies, spoil_played } = *self.position;
        (next.rules, next.phase, next.spoil_played) = (rules, phase, spoil_played);
        next.armies[self.seat].copy_from(&armies[self.seat]);
        if !self.is_enemy_intact {
            next.armies[self.seat.other()].copy_from(&armies[self.seat.other()]);
        }
        self.is_enemy_intact = !matches!(choice, Move::Play { .. } | Move::End);
        events.clear();
        next.make(self.seat, choice, self.cards, events).ok().map(|()| &*next)
    }

    /// The enemy's lineup is not looked at, so that lining up second is no advantage.
    fn opening(&mut self, lineup: &Move) -> i64 {
        let seat = self.seat;
        let Some(next) = self.after(lineup) else { return -WIN };
        let army = &next.armies[seat];
        // An enemy of as many creatures, all of their average, stands in.
        let (unit, count) = average(army);
        let (mut room, enemy) = (Lineup::new(), vec![unit; count]);
        let recruits = army.lineup.last().is_some_and(|last| last.abilities.has(Ability::ForcedAlliance));
        let (own, enemy) = (Line::of(army, true, &mut room), Line::new(&enemy, 0, true));
        i64::from(recruits) * worth(unit) + forecast(own, enemy, next.rules)
    }

    fn gain(&mut self, choice: &Move) -> i64 {
        let Some(outcome) = self.after(choice).map(Position::outcome) else { return -WIN };
        match outcome {
            Some(Outcome::Won(winner)) if winner == self.seat => return WIN,
            Some(Outcome::Drawn) if self.standing < 0 => return -self.standing,
            Some(_) => return -WIN,
            None if matches!(choice, Move::End) => return 0,
            None => {}
        }
        let on_the_table = outlook(&self.scratch.next, self.seat, &mut self.scratch.lineups) - self.standing;
        // In peace a cure is spent for what it draws, since somebody has to find a Declaration.
        if on_the_table <= 0 && self.heals(choice) && self.position.armies[self.seat].at_war {
            return 0;
        }
        on_the_table + self.scratch.events.iter().map(|&event| self.worth_drawn(event)).sum::<i64>()
    }

    /// A switch is listed in both orders, and only the first need be weighed.
    fn is_repeat(&self, choice: &Move) -> bool {
        let is_behind = |seat: Seat, one, other| {
            let army = &self.position.armies[seat];
            army.unit_of(one).ok() > army.unit_of(other).ok()
        };
        match *choice {
            Move::Association(one, other) | Move::Control(_, one, other) => is_behind(self.seat, one, other),
            Move::Play { spoil, ref targets, .. } if let [one, other] = targets[..] => {
                let steps = self.cards[spoil].effect.as_ref().map_or(&[][..], |effect| &effect.moving);
                matches!(steps, [(Step::Swap(whose), _)] if is_behind(whose.seat(self.seat), other, one))
            }
            _ => false,
        }
    }

    fn worth_drawn(&self, event: Event) -> i64 {
        let Event::Drew(drawer, count, pile) = event else { return 0 };
        let each = self.creature_worth / if pile == Pile::Spoils { SPOILS_TO_A_CREATURE } else { 1 };
        // Halved for the opponent, so that a card that both draw from is played.
        i64::from(count) * if drawer == self.seat { each } else { -each / 2 }
    }

    fn heals(&self, choice: &Move) -> bool {
        let Move::Play { spoil, .. } = *choice else { return false };
        let steps = self.cards[spoil].effect.as_ref().map_or(&[][..], |effect| &effect.steps);
        steps.iter().any(|(step, _)| matches!(step, Step::Heal(..)))
    }

    fn begins_war(&self, choice: &Move) -> bool {
        let declares = matches!(*choice, Move::Play { spoil, .. } if self.cards[spoil].face.kind == Kind::Declaration);
        declares && !self.position.armies[self.seat].at_war
    }
}

/// Plans for a war in which both attack, unless this player is under attack and cannot answer yet.
fn outlook(position: &Position, seat: Seat, [ours, theirs]: &mut [Lineup; 2]) -> i64 {
    let (own, enemy) = (&position.armies[seat], &position.armies[seat.other()]);
    forecast(Line::of(own, own.at_war || !enemy.at_war, ours), Line::of(enemy, true, theirs), position.rules)
}
