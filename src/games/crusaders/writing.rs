//! Writes the moves of Crusaders, after the player's name.

use super::army::{Army, Slot};
use super::cards::can_be_written;
use super::moves::chosen;
use super::{Cards, Move, Position};
use crate::game::notation::quoted;
use crate::rules::Seat;

impl Position {
    /// A legal move that is about to be made.
    pub fn written(&self, seat: Seat, played: &Move, cards: &Cards) -> String {
        let own = |slot| self.armies[seat].name_of(slot, cards);
        let ability = played.ability().map_or("", |(ability, _)| ability.name());
        let uses = |names: &[String]| format!("uses {ability}: {}", names.join(", "));
        match *played {
            Move::Lineup(creatures) => format!("lineup {}", creatures.map(|card| cards.written(card)).join(", ")),
            Move::Start => "starts".to_owned(),
            Move::End => self.attack_due(seat).map_or("ends".to_owned(), |damage| format!("attacks for {damage}")),
            Move::Place { creature, new } => {
                format!("places {}{}", cards.written(creature), if new { " (new)" } else { "" })
            }
            Move::Play { spoil, stated, ref targets } => {
                let chosen = chosen(spoil, stated, cards).iter().zip(targets);
                let names = chosen.map(|(whose, &slot)| self.armies[whose.seat(seat)].name_of(slot, cards));
                let names = names.collect::<Vec<_>>().join(", ");
                let stated = stated.map_or(String::new(), |effect| format!(" [{effect}]"));
                format!("plays {}{stated}{}{names}", cards.written(spoil), if names.is_empty() { "" } else { ": " })
            }
            Move::ForcedAlliance(host, drawn) => uses(&[own(host), cards.written(drawn)]),
            Move::Association(first, second) => uses(&[own(first), own(second)]),
            Move::Control(host, first, second) => uses(&[own(host), own(first), own(second)]),
            Move::Diving(host) | Move::Fear(host) | Move::Maker(host) => uses(&[own(host)]),
        }
    }
}

impl Army {
    /// `Wolf` for the frontmost card of that name, and `Wolf (2)` for the next.
    pub fn name_of(&self, slot: Slot, cards: &Cards) -> String {
        let card = &cards[self[slot].card];
        let by_name = can_be_written(&card.name);
        let is_alike = |other: &Slot| match self[*other].card {
            other if by_name => cards[other].namesake == card.namesake,
            other => other == self[slot].card,
        };
        let name = if by_name { quoted(&card.name).into_owned() } else { cards.written(self[slot].card) };
        match self.standing().take_while(|&other| other != slot).filter(is_alike).count() {
            0 => name,
            ahead => format!("{name} ({})", ahead + 1),
        }
    }
}
