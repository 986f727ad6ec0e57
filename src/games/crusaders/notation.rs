//! Reads the moves of Crusaders, and finds the creatures that they name.

use super::ability::Ability;
use super::army::Slot;
use super::breach::{Breach, effect_missing};
use super::cards::Kind;
use super::effect::Effect;
use super::moves::Targets;
use super::{CardId, Cards, Move, Position};
use crate::diagnostic::{closest, counted};
use crate::game::notation::{quoted, split_outside_quotes, unquoted};
use crate::rules::Seat;
use crate::rules::record::words::{after_verb, after_word, first_word, list, whole_number};
use crate::rules::record::{Fault, LineResult, Players};

pub const VERBS: [&str; 9] = ["lineup", "starts", "plays", "places", "uses", "ends", "attacks", "passes", "concedes"];

/// A move whose cards are known, but not yet looked for in a lineup.
pub enum Written<'a> {
    Lineup(Vec<CardId>),
    Play(CardId, Option<Effect>, Vec<Name<'a>>),
    /// The creature that Forced Alliance draws stands apart from the names.
    Use(Ability, Vec<Name<'a>>, Option<CardId>),
    End(Claim),
    Plain(Move<'a>),
}

/// What the end of a turn says of its attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Nothing,
    Attack(Option<u64>),
    Pass,
}

/// `Wolf` or `Wolf (2)`.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    card: CardId,
    /// A name means any card that has it; an id, only its own.
    by_id: bool,
    copy: Option<u64>,
    typed: &'a str,
}

/// The verb of [`VERBS`] that `text` begins with, and what follows it.
pub fn split_verb(text: &str) -> Option<(&'static str, &str)> {
    let lines_up = || after_verb(text, "lines").and_then(|rest| after_word(rest, "up"));
    let lineup = after_verb(text, "lineups").or_else(|| after_word(text, "line-up")).or_else(lines_up);
    let other = || VERBS[1..].iter().find_map(|&verb| Some((verb, after_verb(text, verb)?)));
    lineup.map(|rest| ("lineup", rest)).or_else(other)
}

pub fn read_move<'a>(text: &'a str, cards: &Cards) -> LineResult<'a, Written<'a>> {
    let Some((verb, rest)) = split_verb(text) else {
        let word = first_word(text).0;
        return Err(Fault::unreadable(format!("\"{word}\" is not a move of Crusaders")).suggest(word, VERBS).on(word));
    };
    match (verb, rest) {
        ("lineup", _) => Ok(Written::Lineup(read_cards(rest, cards)?)),
        ("plays", _) => read_play(rest, cards),
        ("places", _) => {
            let (name, mark) = split_mark(rest, |mark| mark.eq_ignore_ascii_case("new"));
            Ok(Written::Plain(Move::Place { creature: find(name, cards)?, new: mark.is_some() }))
        }
        ("uses", _) => read_use(rest, cards),
        ("starts", "") => Ok(Written::Plain(Move::Start)),
        ("ends", "") => Ok(Written::End(Claim::Nothing)),
        ("passes", "") => Ok(Written::End(Claim::Pass)),
        ("attacks", "") => Ok(Written::End(Claim::Attack(None))),
        ("attacks", _) => match after_word(rest, "for").and_then(whole_number) {
            Some(damage) => Ok(Written::End(Claim::Attack(Some(damage)))),
            None => Err(Fault::unreadable(format!("\"{rest}\" is not understood after \"attacks\""))
                .hint("write \"attacks\" or \"attacks for 50\"")
                .on(rest)),
        },
        _ => Err(Fault::unreadable(format!("nothing follows \"{verb}\"")).on(rest)),
    }
}

pub fn read_cards<'a>(text: &'a str, cards: &Cards) -> LineResult<'a, Vec<CardId>> {
    list(text).map(|name| find(name, cards)).collect()
}

fn read_play<'a>(text: &'a str, cards: &Cards) -> LineResult<'a, Written<'a>> {
    let (head, targets) = split_outside_quotes(text, b':').unwrap_or((text, ""));
    let (name, steps) = split_outside_quotes(head, b'[').map_or((head, None), |(name, steps)| (name, Some(steps)));
    let spoil = find(name, cards)?;
    let stated = match steps.map(|steps| steps.strip_suffix(']').ok_or(steps)) {
        Some(Ok(steps)) => Effect::parse(steps).map_err(|fault| Fault::from(fault).on(steps))?,
        Some(Err(steps)) => {
            let fault = Fault::unreadable("a stated effect ends with \"]\"");
            return Err(fault.hint("write it like \"plays Relic [heal 20 own]: Knight\"").on(steps));
        }
        None => None,
    };
    if stated.is_none() && cards[spoil].effect.is_none() && cards[spoil].face.kind == Kind::Spoil {
        return Err(effect_missing(spoil, cards).on(name));
    }
    Ok(Written::Play(spoil, stated, list(targets).map(|name| read_name(name, cards)).collect::<Result<_, _>>()?))
}

fn read_use<'a>(text: &'a str, cards: &Cards) -> LineResult<'a, Written<'a>> {
    let (typed, names) = split_outside_quotes(text, b':').unwrap_or((text, ""));
    let ability = Ability::parse(typed).map_err(|fault| Fault::from(fault).on(typed))?;
    let (roles, mut names) = (ability.roles(), list(names).collect::<Vec<_>>());
    if roles.is_empty() {
        return Err(Fault::unreadable(format!("{ability} works by itself, and is never used")).on(typed));
    }
    if names.len() != roles.len() {
        let fault = Fault::unreadable(format!("{ability} takes {}, not {}", counted(roles.len(), "name"), names.len()));
        return Err(fault.hint(format!("write \"uses {ability}: {}\"", roles.join(", "))).on(text));
    }
    let drawn = if ability == Ability::ForcedAlliance { names.pop() } else { None };
    let names = names.into_iter().map(|name| read_name(name, cards)).collect::<Result<_, _>>()?;
    let drawn = drawn.map(|drawn| find(split_mark(drawn, |mark| mark.eq_ignore_ascii_case("new")).0, cards));
    Ok(Written::Use(ability, names, drawn.transpose()?))
}

/// A name, and the mark in brackets after it if it is of the kind wanted.
pub fn split_mark(text: &str, wanted: impl Fn(&str) -> bool) -> (&str, Option<&str>) {
    match text.strip_suffix(')').and_then(|open| open.rsplit_once('(')) {
        Some((name, mark)) if wanted(mark.trim()) => (name.trim_end(), Some(mark.trim())),
        _ => (text, None),
    }
}

fn read_name<'a>(typed: &'a str, cards: &Cards) -> LineResult<'a, Name<'a>> {
    let (name, copy) = split_mark(typed, |mark| whole_number(mark).is_some());
    let (card, by_id) = match cards.first_named(name) {
        Some(card) => (card, false),
        None => (find(name, cards)?, true),
    };
    Ok(Name { card, by_id, copy: copy.and_then(whole_number), typed })
}

fn find<'a>(name: &'a str, cards: &Cards) -> LineResult<'a, CardId> {
    if name.is_empty() {
        return Err(Fault::unreadable("a card's name is missing"));
    }
    cards.find(name).map_err(|fault| {
        let (fault, typed) = (Fault::from(fault).on(name), unquoted(name));
        if cards.names.knows(name) {
            return fault;
        }
        let names = || cards.all().map(|card| &cards[card].name);
        let near = closest(typed, names()).or_else(|| names().find(|known| closest(typed, known.split(' ')).is_some()));
        let add =
            || format!("a card that the table lacks needs a line like \"Card: {}, creature, 50/80\"", quoted(typed));
        let hint = near.map_or_else(add, |near| format!("did you mean \"{near}\"?"));
        Fault { unknown_card: Some(typed.to_owned()), ..fault.hint(hint) }
    })
}

/// Turns what was written into a move of one player in one position.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub position: &'a Position,
    pub cards: &'a Cards,
    pub players: &'a Players,
    pub seat: Seat,
}

impl Resolver<'_> {
    pub fn resolve<'a, 'b>(&self, written: &'b Written<'a>) -> LineResult<'a, Move<'b>> {
        match written {
            Written::Plain(played) => Ok(played.clone()),
            Written::Lineup(_) if self.position.outcome().is_some() => Err(self.explain(Breach::Over)),
            Written::Lineup(creatures) => creatures[..]
                .try_into()
                .map(Move::Lineup)
                .map_err(|_| self.explain(Breach::LineupSize(creatures.len()))),
            _ if let Err(breach) = self.position.check_turn(self.seat) => Err(self.explain(breach)),
            Written::Play(spoil, stated, names) => {
                let effect = self.position.check_playable(self.seat, *spoil, stated.as_ref(), names.len(), self.cards);
                let targets = self.aim(effect.map_err(|breach| self.explain(breach))?, names)?;
                Ok(Move::Play { spoil: *spoil, stated: stated.as_ref(), targets })
            }
            Written::Use(ability, names, drawn) => self.ability(*ability, names, *drawn),
            Written::End(claim) => self.check_claim(*claim).map(|()| Move::End),
        }
    }

    pub fn explain(&self, breach: Breach) -> Fault<'static> {
        breach.explain(self.seat, self.cards, self.players)
    }

    fn check_claim(&self, claim: Claim) -> LineResult<'static, ()> {
        let player = &self.players[self.seat];
        let message = match (claim, self.position.attack_due(self.seat)) {
            (Claim::Pass, Some(_)) => format!("{player} is at war, and must end each turn with an attack"),
            (Claim::Attack(_), None) => format!("{player} is not at war, which only a Declaration begins"),
            (Claim::Attack(Some(claimed)), Some(damage)) if claimed != damage.unsigned_abs() => {
                format!("{player}'s attack deals {damage}, not {claimed}")
            }
            _ => return Ok(()),
        };
        Err(Fault::illegal("C10", message))
    }

    /// There are as many `names` as the effect chooses.
    fn aim<'a>(&self, effect: Option<&Effect>, names: &[Name<'a>]) -> LineResult<'a, Targets> {
        let mut targets = Targets::new();
        for (step, chosen) in effect.map_or(&[][..], |effect| &effect.steps) {
            match (step.chosen().next(), &names[chosen.clone()]) {
                (Some(whose), &[first, second]) => {
                    targets.extend(self.find_pair(whose.seat(self.seat), first, second)?)
                }
                (Some(whose), &[name]) => targets.push(self.find(whose.seat(self.seat), name)?),
                _ => {}
            }
        }
        Ok(targets)
    }

    fn ability<'a>(
        &self,
        ability: Ability,
        names: &[Name<'a>],
        drawn: Option<CardId>,
    ) -> LineResult<'a, Move<'static>> {
        let own = |name| self.find(self.seat, name);
        Ok(match (ability, names, drawn) {
            (_, &[host], Some(drawn)) => Move::ForcedAlliance(own(host)?, drawn),
            (Ability::Diving, &[host], _) => Move::Diving(own(host)?),
            (Ability::Fear, &[host], _) => Move::Fear(own(host)?),
            (_, &[host], _) => Move::Maker(own(host)?),
            (_, &[first, second], _) => {
                let [first, second] = self.find_pair(self.seat, first, second)?;
                Move::Association(first, second)
            }
            (_, &[host, first, second], _) => {
                let (host, [first, second]) = (own(host)?, self.find_pair(self.seat, first, second)?);
                Move::Control(host, first, second)
            }
            _ => return Err(self.explain(Breach::NotInLineup)),
        })
    }

    /// A bare name given twice for one switch means the next copy the second time.
    fn find_pair<'a>(&self, owner: Seat, first: Name<'a>, mut second: Name<'a>) -> LineResult<'a, [Slot; 2]> {
        let one = self.find(owner, first)?;
        if first.copy.is_none() && second.copy.is_none() && self.find(owner, second)? == one {
            second.copy = Some(2);
        }
        Ok([one, self.find(owner, second)?])
    }

    fn find<'a>(&self, owner: Seat, name: Name<'a>) -> LineResult<'a, Slot> {
        let army = &self.position.armies[owner];
        let named = |card: CardId| if name.by_id { card } else { self.cards[card].namesake };
        let copies = || army.standing().filter(|&slot| named(army[slot].card) == name.card);
        let index = name.copy.unwrap_or(1).checked_sub(1).and_then(|index| usize::try_from(index).ok());
        index.and_then(|index| copies().nth(index)).ok_or_else(|| {
            let (player, card) = (&self.players[owner], &self.cards[name.card].name);
            let message = match copies().count() {
                0 => format!("{player}'s lineup has no {card}"),
                count => format!("{player}'s lineup has no {card} ({}): it holds {count}", name.copy.unwrap_or(1)),
            };
            Fault::illegal("C8", message).on(name.typed)
        })
    }
}
