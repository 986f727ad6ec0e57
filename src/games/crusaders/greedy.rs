//! Takes every free card, then whatever most improves the war's forecast, and then declares war.

use fastrand::Rng;

use super::ability::Ability;
use super::army::Army;
use super::effect::{Pile, Step};
use super::forecast::{Line, forecast};
use super::position::Event;
use super::{Cards, Kind, Move, Position};
use crate::rules::{Outcome, Seat};

/// A spoil with many targets can be aimed in thousands of ways; a sample of them will do.
const MOST_WEIGHED: usize = 400;
const SPOILS_TO_A_CREATURE: i64 = 4;
const WIN: i64 = i64::MAX;

/// `position` is what both players know, and `choices` show this player's hand.
pub fn choose<'a>(
    position: &Position,
    seat: Seat,
    cards: &Cards,
    choices: &'a [Move],
    rng: &mut Rng,
) -> Option<&'a Move> {
    if let [only] = choices {
        return Some(only);
    }
    let ranked = choices.iter().filter_map(|choice| Some((free_gain(choice, cards)?, choice)));
    if let Some((_, free)) = ranked.max_by_key(|(rank, _)| *rank) {
        return Some(free);
    }
    let mut judge = Judge::new(position, seat, cards);
    if position.to_move().is_none() {
        return choices.iter().max_by_key(|lineup| judge.opening(lineup));
    }
    let (mut best, mut declaration) = ((0, choices.iter().find(|choice| matches!(choice, Move::End))), (-WIN, None));
    for choice in choices {
        let is_skipped = matches!(choice, Move::Play { targets, .. } if targets.len() > 1)
            && choices.len() > MOST_WEIGHED
            && rng.usize(..choices.len()) >= MOST_WEIGHED;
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
    /// The position after the move that was last tried, and what came of it.
    next: Position,
    events: Vec<Event>,
}

impl<'a> Judge<'a> {
    fn new(position: &'a Position, seat: Seat, cards: &'a Cards) -> Self {
        let creature_worth = Line::average(&position.armies[seat]).front_worth().max(SPOILS_TO_A_CREATURE);
        let (standing, next) = (outlook(position, seat), position.clone());
        Self { position, seat, cards, standing, creature_worth, next, events: Vec::new() }
    }

    /// Copies the position in place: cloning all of its unused room would take a third of the bot's time.
    fn after(&mut self, choice: &Move) -> Option<&Position> {
        let Position { rules, phase, armies, spoil_played } = &mut self.next;
        (*rules, *phase, *spoil_played) = (self.position.rules, self.position.phase, self.position.spoil_played);
        for (copy, army) in armies.iter_mut().zip(&self.position.armies) {
            let Army { pieces, lineup, hand, hidden, holds_declaration, deck, at_war, lined_up } = copy;
            pieces.clone_from(&army.pieces);
            lineup.clone_from(&army.lineup);
            hand.clone_from(&army.hand);
            (*hidden, *holds_declaration, *deck) = (army.hidden, army.holds_declaration, army.deck);
            (*at_war, *lined_up) = (army.at_war, army.lined_up);
        }
        self.events.clear();
        self.next.apply(self.seat, choice, self.cards, &mut self.events).ok().map(|()| &self.next)
    }

    /// The enemy's lineup is not looked at, so that lining up second is no advantage.
    fn opening(&mut self, lineup: &Move) -> i64 {
        let seat = self.seat;
        let Some(next) = self.after(lineup) else { return -WIN };
        let army = &next.armies[seat];
        let average = Line::average(army);
        let recruits = army.lineup.last().is_some_and(|unit| army[unit[0]].face.abilities.has(Ability::ForcedAlliance));
        i64::from(recruits) * average.front_worth() + forecast(Line::of(army, true), average, next.rules)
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
        let on_the_table = outlook(&self.next, self.seat) - self.standing;
        // In peace a cure is spent for what it draws, since somebody has to find a Declaration.
        if on_the_table <= 0 && self.heals(choice) && self.position.armies[self.seat].at_war {
            return 0;
        }
        on_the_table + self.events.iter().map(|&event| self.worth_drawn(event)).sum::<i64>()
    }

    fn worth_drawn(&self, event: Event) -> i64 {
        let Event::Drew(drawer, count, pile) = event else { return 0 };
        let each = self.creature_worth / if pile == Pile::Spoils { SPOILS_TO_A_CREATURE } else { 1 };
        // Halved for the opponent, so that a card that both draw from is played.
        i64::from(count) * if drawer == self.seat { each } else { -each / 2 }
    }

    fn heals(&self, choice: &Move) -> bool {
        let Move::Play { spoil, .. } = *choice else { return false };
        self.cards[spoil].effect.iter().flat_map(|effect| effect.steps()).any(|step| matches!(step, Step::Heal(..)))
    }

    fn begins_war(&self, choice: &Move) -> bool {
        let declares = matches!(*choice, Move::Play { spoil, .. } if self.cards[spoil].face.kind == Kind::Declaration);
        declares && !self.position.armies[self.seat].at_war
    }
}

/// Plans for a war in which both attack, unless this player is under attack and cannot answer yet.
fn outlook(position: &Position, seat: Seat) -> i64 {
    let (own, enemy) = (&position.armies[seat], &position.armies[seat.other()]);
    forecast(Line::of(own, own.at_war || !enemy.at_war), Line::of(enemy, true), position.rules)
}
