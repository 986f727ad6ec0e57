//! The cards of a game of Crusaders, from its table and from a record's `Card:` lines.

use std::collections::HashMap;
use std::ops::Index;

use super::ability::{Abilities, Ability};
use super::effect::{Effect, LARGEST_NUMBER};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::game::card_names::CardNames;
use crate::game::notation::{name_key, quoted, split_outside_quotes, unquoted, without_full_stop};
use crate::game::{self, Game};
use crate::rules::NewCard;
use crate::rules::record::words::whole_number;
use crate::rules::record::{Fault, LineResult};

type Parsed<T> = std::result::Result<T, Diagnostic>;

/// For a card of the table, its index in `Game::cards`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Creature,
    #[default]
    Spoil,
    Declaration,
}

/// What is printed on a card, as far as a position needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub kind: Kind,
    pub attack: i32,
    pub defense: i32,
    pub abilities: Abilities,
}

#[derive(Clone, Debug, Default)]
pub struct Card {
    pub name: String,
    /// `None` for a card from a `Card:` line.
    pub id: Option<String>,
    /// The first card of this name.
    pub namesake: CardId,
    pub face: Face,
    pub effect: Option<Effect>,
}

#[derive(Clone, Debug, Default)]
pub struct Cards {
    pub(super) cards: Vec<Card>,
    pub names: CardNames,
    first_named: HashMap<String, CardId>,
}

impl Index<CardId> for Cards {
    type Output = Card;

    fn index(&self, card: CardId) -> &Card {
        &self.cards[card.0 as usize]
    }
}

impl Cards {
    /// Names every cell that the rules cannot read.
    pub fn read(game: &Game) -> Result<Self> {
        let mut cards = Self { names: CardNames::without_pieces(game), ..Self::default() };
        let mut faults = Diagnostics::default();
        for row in &game.cards {
            if game.tables[row.table].kind != game::Kind::Card {
                // No name finds it: it only keeps the later rows in their places.
                cards.cards.push(Card { namesake: CardId(cards.cards.len() as u32), ..Card::default() });
                continue;
            }
            let (face, effect) = read_row(game, row, &mut faults);
            cards.push(&row.name, Some(row.id.clone()), face, effect);
        }
        faults.check().map(|_| cards)
    }

    fn push(&mut self, name: &str, id: Option<String>, face: Face, effect: Option<Effect>) {
        let namesake = *self.first_named.entry(name_key(name)).or_insert(CardId(self.cards.len() as u32));
        self.cards.push(Card { name: name.to_owned(), id, namesake, face, effect });
    }

    /// Adds the card of a `Card:` line. Saying again what is known already does no harm.
    pub fn add<'a>(&mut self, text: &'a str) -> LineResult<'a, ()> {
        let (name, face, effect) = read_line(text)?;
        if !self.names.knows(name) {
            self.names.add(self.cards.len(), name, name);
            self.push(name, None, face, effect);
        } else if !self.find(name).is_ok_and(|known| self[known].face == face && self[known].effect == effect) {
            let fault = Fault::unreadable(format!("there is already a different card \"{name}\""));
            return Err(fault.hint("give this one another name, or name your own table with \"Cards:\"").on(name));
        }
        Ok(())
    }

    pub fn find(&self, typed: &str) -> Parsed<CardId> {
        self.names.find(typed).map(|index| CardId(index as u32))
    }

    /// The first card that has this name, as opposed to this id.
    pub fn first_named(&self, typed: &str) -> Option<CardId> {
        self.first_named.get(&name_key(unquoted(typed))).copied()
    }

    /// Each different card: rows that are alike in every cell are one.
    pub fn all(&self) -> impl Iterator<Item = CardId> {
        let is_first = |card: &CardId| self.find(self.names.id(card.0 as usize)).ok() == Some(*card);
        let all = (0..self.cards.len() as u32).map(CardId).filter(|card| !self.names.id(card.0 as usize).is_empty());
        all.filter(move |card| self[*card].namesake == *card || is_first(card))
    }

    /// As a record names it: by its id if its name would not find it.
    pub fn written(&self, card: CardId) -> String {
        let name = &self[card].name;
        let by_name = self.find(name).ok() == Some(card) && can_be_written(name);
        quoted(if by_name { name } else { self.names.id(card.0 as usize) }).into_owned()
    }
}

/// A name with a quotation mark or a line break in it cannot stand in a record's line.
pub fn can_be_written(name: &str) -> bool {
    !name.is_empty() && !name.contains('\n') && !name_key(name).contains('"')
}

fn read_row(game: &Game, row: &game::Card, faults: &mut Diagnostics) -> (Face, Option<Effect>) {
    let kind = faults.keep(read_cell(game, row, &["type"], read_kind));
    let mut face = Face { kind: kind.unwrap_or_default(), ..Face::default() };
    // Status limits a spoil as it does a creature.
    face.abilities = faults.keep(read_cell(game, row, &["abilities", "ability"], Abilities::parse)).unwrap_or_default();
    if kind == Some(Kind::Creature) {
        let stat = |headings: &[&str]| read_cell(game, row, headings, |text| read_stat(headings[0], text));
        face.attack = faults.keep(stat(&["attack"])).unwrap_or(0);
        face.defense = faults.keep(stat(&["defense", "defence"])).unwrap_or(0);
    }
    let effect = read_cell(game, row, &["effect"], |text| match Effect::parse(text)? {
        Some(_) if kind == Some(Kind::Creature) => {
            Err(Diagnostic::error("a creature has no effect").hint("empty the cell, or make the card a spoil"))
        }
        effect => Ok(effect),
    });
    (face, faults.keep(effect).flatten())
}

/// A column that the table lacks reads as empty.
fn read_cell<T>(game: &Game, row: &game::Card, headings: &[&str], parse: impl Fn(&str) -> Parsed<T>) -> Parsed<T> {
    let column = headings.iter().find_map(|heading| game.column(row, heading));
    parse(column.map(|column| row.stored(column)).unwrap_or_default().trim()).map_err(|fault| match column {
        Some(_) => fault.at(game.place(row, column)).card(&row.id),
        None => Diagnostic::error(format!("the rules of Crusaders need a column \"{}\"", headings[0]))
            .at(Place::file(&game.tables[row.table].file))
            .hint("its columns are name, type, attack, defense, abilities and effect"),
    })
}

fn read_kind(text: &str) -> Parsed<Kind> {
    match name_key(without_full_stop(text)).trim_end_matches(" of war") {
        "creature" => Ok(Kind::Creature),
        "spoil" | "spoils" => Ok(Kind::Spoil),
        "declaration" => Ok(Kind::Declaration),
        _ => Err(Diagnostic::error(format!("\"{text}\" is not a type of card"))
            .suggest(text, ["creature", "spoil", "declaration"])),
    }
}

/// A spreadsheet may show 50 as `50.0` or `5.00E+01`.
fn read_stat(stat: &str, text: &str) -> Parsed<i32> {
    let digits = match text.trim().split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => text.trim(),
    };
    let scientific = || text.parse::<f64>().ok().filter(|number| text.contains(['e', 'E']) && number.fract() == 0.0);
    let number = whole_number(digits)
        .or_else(|| whole_number(&scientific()?.to_string()))
        .and_then(|number| i32::try_from(number).ok());
    number.filter(|&number| number <= LARGEST_NUMBER).ok_or_else(|| {
        Diagnostic::error(format!("a creature's {stat} is a number, not \"{text}\""))
            .hint("write a whole number from 0 to 1,000,000,000")
    })
}

/// As the rules script reads them.
pub fn script_cells(Card { face, effect, .. }: &Card) -> Vec<String> {
    let kind = match face.kind {
        Kind::Creature => "creature",
        Kind::Spoil => "spoil",
        Kind::Declaration => "declaration",
    };
    let abilities: Vec<_> = Ability::all().filter(|&ability| face.abilities.has(ability)).map(Ability::name).collect();
    let effect = effect.as_ref().map(ToString::to_string).unwrap_or_default();
    vec![kind.to_owned(), face.attack.to_string(), face.defense.to_string(), abilities.join("; "), effect]
}

pub const NEW_CARD: NewCard = NewCard {
    question: "give its attack/defense and any abilities (50/80, Diving), or its type and effect (spoil, draw 1 spoil)",
    describe: |answer| {
        let has_type = ["creature", "spoil", "declaration"].iter().any(|kind| answer.to_lowercase().starts_with(kind));
        let has_numbers = answer.starts_with(|c: char| c.is_ascii_digit()) && answer.contains('/');
        if has_numbers { Some(format!("creature, {answer}")) } else { has_type.then(|| answer.to_owned()) }
    },
};

/// `Animal, creature, 50/80, Diving` or `Relic, spoil, draw 1 spoil`.
fn read_line(text: &str) -> LineResult<'_, (&str, Face, Option<Effect>)> {
    let form = |part| {
        Fault::unreadable("a card needs a name, a type and, for a creature, its attack and defense")
            .hint("write \"Card: Animal, creature, 50/80, Diving\" or \"Card: Relic, spoil\"")
            .on(part)
    };
    let field = |text| split_outside_quotes(text, b',').unwrap_or((text, ""));
    let (name, rest) = field(text);
    let (name, (kind, rest)) = (unquoted(name), field(rest));
    if name.is_empty() || kind.is_empty() {
        return Err(form(text));
    }
    let kind = read_kind(kind).map_err(|fault| Fault::from(fault).on(kind))?;
    let mut face = Face { kind, ..Face::default() };
    if kind != Kind::Creature {
        let steps = rest.strip_prefix('[').and_then(|steps| steps.strip_suffix(']')).unwrap_or(unquoted(rest));
        return Ok((name, face, Effect::parse(steps).map_err(|fault| Fault::from(fault).on(rest))?));
    }
    let (stats, abilities) = field(rest);
    let (attack, defense) = stats.split_once('/').ok_or_else(|| form(text))?;
    face.attack = read_stat("attack", attack).map_err(|fault| Fault::from(fault).on(attack))?;
    face.defense = read_stat("defense", defense).map_err(|fault| Fault::from(fault).on(defense))?;
    face.abilities = Abilities::parse(unquoted(abilities)).map_err(|fault| Fault::from(fault).on(abilities))?;
    Ok((name, face, None))
}
