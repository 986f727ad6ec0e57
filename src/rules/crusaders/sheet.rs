//! Keeps the score of a game of Crusaders from its written moves.

use std::sync::Arc;

use super::ability::Ability;
use super::effect::Pile;
use super::notation::{Resolver, VERBS, read_cards, read_move, split_verb};
use super::position::{Ending, Event, Phase};
use super::shorthand::Shorthand;
use super::{Cards, Deck, Move, OWN_WAR, Position, choices};
use crate::diagnostic::counted;
use crate::game::deck_list::DeckList;
use crate::rules::record::{Fault, Players, Reading};
use crate::rules::sheet::{Choice, Narration, Narrator, Pick, ScoreSheet};
use crate::rules::view::{ArmyView, CardView, SideView, UnitView};
use crate::rules::{Outcome, Rules, Seat};

#[derive(Clone)]
pub struct CrusadersSheet {
    pub cards: Arc<Cards>,
    pub position: Position,
}

impl CrusadersSheet {
    pub fn new(rules: Rules, cards: Arc<Cards>) -> Self {
        Self { cards, position: Position::new(rules) }
    }

    fn remark(&self, seat: Seat, event: Event, players: &Players) -> String {
        match event {
            Event::Drew(drawer, 0, pile) => format!("{} has no {} to draw", &players[drawer], pile.noun()),
            Event::Drew(drawer, count, pile) => {
                format!("{} draws {}", &players[drawer], counted(count as usize, pile.noun()))
            }
            Event::WarBegan if self.position.rules.has(OWN_WAR) => format!("{} goes to war", &players[seat]),
            Event::WarBegan => "war begins".to_owned(),
            Event::Attacked(card, damage) => format!("{} takes {damage} damage", self.cards[card].name),
            Event::Fell(owner, card) => format!("{}'s {} is discarded", &players[owner], self.cards[card].name),
        }
    }

    fn awaits_coin(&self) -> bool {
        self.position.check(Seat::First, &Move::Start, &self.cards).is_ok()
    }
}

impl ScoreSheet for CrusadersSheet {
    fn copy(&self) -> Box<dyn ScoreSheet> {
        Box::new(self.clone())
    }

    fn state_hand<'a>(&mut self, seat: Seat, text: &'a str, players: &Players) -> Reading<'a, ()> {
        let spoils = read_cards(text, &self.cards)?;
        let stated = self.position.state_hand(seat, &spoils, &self.cards);
        stated.map_err(|breach| breach.explain(seat, &self.cards, players).on(text))
    }

    fn state_deck(&mut self, seat: Seat, list: &DeckList, players: &Players) -> Reading<'static, ()> {
        let listed = list.resolve(&self.cards.names)?;
        let deck = Deck::new(&listed, &self.cards, self.position.rules).map_err(|faults| {
            let messages: Vec<&str> = faults.iter().map(|fault| fault.message.as_str()).collect();
            let rule = faults.iter().find_map(|fault| fault.rule).unwrap_or("C1");
            Fault::illegal(rule, messages.join("; "))
        })?;
        let stated = self.position.armies[seat].state_deck(deck, &self.cards);
        stated.map_err(|breach| breach.explain(seat, &self.cards, players))
    }

    fn add_card<'a>(&mut self, text: &'a str) -> Reading<'a, ()> {
        Arc::make_mut(&mut self.cards).add(text)
    }

    fn play<'a>(&mut self, seat: Seat, text: &'a str, players: &Players, narration: Narrator) -> Reading<'a, ()> {
        let cards = &*self.cards;
        let resolver = Resolver { position: &self.position, cards, players, seat };
        let played = resolver.resolve(read_move(text, cards)?)?;
        let written = narration.is_some().then(|| self.position.written(seat, &played, cards));
        let mut events = Vec::new();
        self.position
            .apply(seat, &played, cards, &mut events)
            .map_err(|breach| breach.explain(seat, cards, players))?;
        if let Some((narration, written)) = narration.zip(written) {
            let on_trust = matches!(played, Move::Play { stated: Some(_), .. });
            let trusted = on_trust.then(|| "its stated effect is taken on trust".to_owned());
            let remarks = trusted.into_iter().chain(events.into_iter().map(|event| self.remark(seat, event, players)));
            *narration = Narration { written, totals: None, remarks: remarks.collect(), on_trust };
        }
        Ok(())
    }

    fn concede(&mut self, seat: Seat) {
        self.position.stop(Outcome::Won(seat.other()));
    }

    fn stop_with(&mut self, claimed: Outcome) -> Result<(), &'static str> {
        if claimed != Outcome::Drawn {
            return Err("a player who gives up writes \"concedes\"");
        }
        self.position.stop(claimed);
        Ok(())
    }

    fn to_move(&self) -> Option<Seat> {
        self.position.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    fn due(&self) -> Option<Seat> {
        self.to_move().or_else(|| Seat::BOTH.into_iter().find(|&seat| !self.position.armies[seat].lined_up))
    }

    fn status(&self, players: &Players) -> String {
        match self.position.phase {
            Phase::Setup => match Seat::BOTH.map(|seat| self.position.armies[seat].lined_up) {
                [false, false] => "Both players line up".to_owned(),
                [true, true] => "Toss a coin for who starts".to_owned(),
                [first, _] => format!("{} to line up", players.0[usize::from(first)]),
            },
            Phase::Turn(seat) => format!("{} to play", &players[seat]),
            Phase::Over(Outcome::Drawn, Ending::LineupEmpty) => "Drawn: both lineups are empty".to_owned(),
            Phase::Over(Outcome::Drawn, Ending::Stopped) => "Drawn by agreement".to_owned(),
            Phase::Over(Outcome::Won(seat), ending) => {
                let cause = if ending == Ending::Stopped { " concedes" } else { "'s lineup is empty" };
                format!("{} wins: {}{cause}", &players[seat], &players[seat.other()])
            }
        }
    }

    fn side(&self, seat: Seat) -> SideView {
        let army = &self.position.armies[seat];
        let card = |&slot| {
            let card = &self.cards[army[slot].card];
            CardView { name: card.name.clone(), id: card.id.clone() }
        };
        let units = army.lineup.iter().map(|unit| UnitView {
            cards: unit.iter().map(card).collect(),
            attack: army.attack(unit),
            defense: army.defense(unit),
            damage: army.damage(unit),
        });
        SideView::Army(ArmyView {
            at_war: army.at_war,
            lineup: units.collect(),
            spoils_in_hand: army.in_hand(Pile::Spoils),
            creatures_in_hand: army.in_hand(Pile::Creatures),
        })
    }

    fn choices(&self, taps: &[usize], players: &Players) -> Vec<Choice> {
        choices::choices(&self.position, &self.cards, players, taps)
    }

    fn is_move(&self, text: &str) -> bool {
        split_verb(text).is_some()
    }

    fn expand(&self, seat: Seat, text: &str) -> Reading<'static, String> {
        Shorthand { position: &self.position, cards: &self.cards, seat }.expand(text)
    }

    fn vocabulary(&self) -> Vec<String> {
        let abilities = Ability::all().filter(|ability| !ability.roles().is_empty()).map(Ability::name);
        let words = abilities.chain(VERBS).map(str::to_owned);
        self.cards.all().map(|card| self.cards.written(card)).chain(words).collect()
    }

    fn pick(&self, rng: &mut fastrand::Rng) -> Option<Pick> {
        self.awaits_coin().then(|| Pick::Move(Seat::BOTH[rng.usize(..2)], "starts".to_owned()))
    }
}
