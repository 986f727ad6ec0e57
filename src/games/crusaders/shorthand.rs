//! Spells out what is typed at the table: `decl`, `helm: lion`, `diving frog`.

use super::ability::Ability;
use super::cards::Kind;
use super::effect::Effect;
use super::notation::{split_mark, split_verb};
use super::position::Phase;
use super::{CardId, Cards, Position};
use crate::game::notation::{name_key, quoted, split_outside_quotes};
use crate::rules::Seat;
use crate::rules::record::words::list;
use crate::rules::record::{Fault, LineResult};

pub struct Shorthand<'a> {
    pub position: &'a Position,
    pub cards: &'a Cards,
    pub seat: Seat,
}

/// What a move begins with, after its verb.
#[derive(Clone, Copy)]
enum Subject {
    Card(CardId),
    Ability(Ability),
}

impl Shorthand<'_> {
    pub fn expand(&self, text: &str) -> LineResult<'static, String> {
        let (verb, rest) = split_verb(text).map_or((None, text), |(verb, rest)| (Some(verb), rest));
        match verb {
            None if text.eq_ignore_ascii_case("e") => Ok("ends".to_owned()),
            Some("lineup") | None if self.position.phase == Phase::Setup => {
                let is_three_words = !rest.contains([',', '"']) && rest.split(' ').count() == 3;
                let names = if is_three_words { &rest.replace(' ', ",") } else { rest };
                Ok(format!("lineup {}", self.names(names, |_| None)?))
            }
            Some("plays" | "places" | "uses") | None => self.expand_subject(verb, rest),
            _ => Ok(text.to_owned()),
        }
    }

    fn expand_subject(&self, verb: Option<&str>, text: &str) -> LineResult<'static, String> {
        let (head, names) = split_outside_quotes(text, b':').unwrap_or((text, ""));
        let (head, stated) = split_outside_quotes(head, b'[').unwrap_or((head, ""));
        let (head, new) = split_mark(head, |mark| mark.eq_ignore_ascii_case("new"));
        // Without a colon, the subject is as many of the first words as begin a name.
        let ends = head.match_indices(' ').map(|(at, _)| at).rev().filter(|_| names.is_empty());
        for end in [head.len()].into_iter().chain(ends) {
            let names = if end == head.len() { names } else { &head[end + 1..] };
            let (start, names) = match self.subject(verb, &head[..end])? {
                None => continue,
                Some(Subject::Ability(ability)) if names.is_empty() && self.hosts(ability).is_empty() => {
                    return Err(Fault::illegal(ability.rule(), format!("no host in that lineup has {ability}")));
                }
                Some(Subject::Ability(ability)) => {
                    let owner = |index| (ability != Ability::ForcedAlliance || index == 0).then_some(self.seat);
                    (format!("uses {ability}"), self.only_host(ability, self.names(names, owner)?))
                }
                Some(Subject::Card(card)) if self.is_creature(card) && !names.is_empty() => continue,
                Some(Subject::Card(card)) if self.is_creature(card) => {
                    (format!("places {}{}", self.cards.written(card), new.map_or("", |_| " (new)")), String::new())
                }
                Some(Subject::Card(card)) => {
                    let parsed = Effect::parse(stated.trim_end_matches(']')).ok().flatten();
                    let effect = parsed.as_ref().or(self.cards[card].effect.as_ref());
                    let owner = |index: usize| Some(effect?.chosen.get(index)?.seat(self.seat));
                    let stated = if stated.is_empty() { String::new() } else { format!(" [{stated}") };
                    (format!("plays {}{stated}", self.cards.written(card)), self.names(names, owner)?)
                }
            };
            return Ok(if names.is_empty() { start } else { format!("{start}: {names}") });
        }
        Ok(format!("{} {text}", verb.unwrap_or("plays")))
    }

    fn subject(&self, verb: Option<&str>, typed: &str) -> LineResult<'static, Option<Subject>> {
        let army = &self.position.armies[self.seat];
        let allowed = |own: &str| verb.is_none_or(|verb| verb == own);
        let fits = |card: &CardId| allowed(if self.is_creature(*card) { "places" } else { "plays" });
        if self.cards.names.knows(typed)
            && let Some(card) = Some(self.cards.find(typed)?).filter(fits)
        {
            return Ok(Some(Subject::Card(card)));
        }
        let cards = self.cards.all().filter(fits).map(|card| {
            (Subject::Card(card), self.cards[card].name.as_str(), army.check_held(card, false, self.cards).is_ok())
        });
        let abilities = Ability::all().filter(|ability| allowed("uses") && !ability.roles().is_empty());
        let abilities =
            abilities.map(|ability| (Subject::Ability(ability), ability.name(), !self.hosts(ability).is_empty()));
        complete(typed, cards.chain(abilities))
    }

    fn is_creature(&self, card: CardId) -> bool {
        self.cards[card].face.kind == Kind::Creature
    }

    fn hosts(&self, ability: Ability) -> Vec<String> {
        let army = &self.position.armies[self.seat];
        let hosts = army.lineup.iter().map(|unit| unit.host).filter(|&host| army[host].face.abilities.has(ability));
        hosts.map(|host| army.name_of(host, self.cards)).collect()
    }

    /// The creature that has the ability goes without saying if it is the only one.
    fn only_host(&self, ability: Ability, names: String) -> String {
        let lacks_one = list(&names).count() + 1 == ability.roles().len();
        match &self.hosts(ability)[..] {
            [host] if lacks_one && names.is_empty() => host.clone(),
            [host] if lacks_one => format!("{host}, {names}"),
            [first, second] if ability == Ability::Association && names.is_empty() => format!("{first}, {second}"),
            _ => names,
        }
    }

    /// Completes each creature of a list. `owner` tells in whose lineup the one at an index should be.
    fn names(&self, text: &str, owner: impl Fn(usize) -> Option<Seat>) -> LineResult<'static, String> {
        let mut names = Vec::new();
        for (index, typed) in list(text).enumerate() {
            let (name, copy) = split_mark(typed, |mark| mark.bytes().all(|byte| byte.is_ascii_digit()));
            if self.cards.find(name).is_ok_and(|card| self.is_creature(card)) {
                names.push(typed.to_owned());
                continue;
            }
            let army = &self.position.armies[owner(index).unwrap_or(self.seat)];
            let is_likely = |card: CardId| match owner(index) {
                Some(_) => army.standing().any(|slot| self.cards[army[slot].card].namesake == card),
                None => army.check_unshown(card, self.cards).is_ok(),
            };
            let creatures = self.cards.all().filter(|&card| self.is_creature(card));
            let creatures = creatures.filter(|&card| self.cards[card].namesake == card);
            let found = complete(name, creatures.map(|card| (card, self.cards[card].name.as_str(), is_likely(card))))?;
            let name = found.map_or(name.into(), |card| quoted(&self.cards[card].name));
            names.push(copy.map_or(name.to_string(), |copy| format!("{name} ({copy})")));
        }
        Ok(names.join(", "))
    }
}

/// The one of (thing, name, whether it is likely) that has this name, or a word that begins with these letters.
fn complete<'a, T>(typed: &str, things: impl Iterator<Item = (T, &'a str, bool)>) -> LineResult<'static, Option<T>> {
    let key = name_key(typed);
    let rank = |name: &str, likely: bool| {
        let name = name_key(name);
        let begins = name.starts_with(&key);
        (!key.is_empty() && (begins || name.contains(&format!(" {key}")))).then_some((name == key, likely, begins))
    };
    let mut ranked: Vec<_> =
        things.filter_map(|(thing, name, likely)| Some((rank(name, likely)?, thing, name))).collect();
    let best = ranked.iter().map(|(rank, ..)| *rank).max();
    ranked.retain(|(rank, ..)| Some(*rank) == best);
    if ranked.len() > 1 {
        let names: Vec<&str> = ranked.iter().map(|(_, _, name)| *name).take(12).collect();
        return Err(Fault::unreadable(format!("\"{typed}\" could be {}", names.join(" or "))).hint("type more of it"));
    }
    Ok(ranked.pop().map(|(_, thing, _)| thing))
}
