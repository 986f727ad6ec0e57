//! What expressions see of a card and its game.

use super::glossary::Term;
use super::{Deck, Game, Kind, Word};
use crate::expr::{Scope, Value};
use crate::table::Roles;
use crate::units::{MM, Size};

/// The values that are made once for all cards.
#[derive(Debug, Default)]
pub struct Shared {
    glossary: (Value, Option<Value>),
    name: Value,
    /// `cw.index` and `cw.total` of each card.
    numbers: Vec<(usize, usize)>,
}

impl Game {
    /// What expressions see for `cards[index]`: its cells, `glossary`, and `cw` with `index` (from 1), `total`, `id`,
    /// `name`, `copies`, `game` (its name), `language`, `roles`, `kind`, `shape`, `width`, `height` and `low_ink`.
    pub fn scope(&self, index: usize, low_ink: bool) -> Scope {
        let card = &self.cards[index];
        let table = &self.tables[card.table];
        let (number, total) = self.numbering(index);

        let of_card = vec![
            ("index", Value::from(number)),
            ("total", Value::from(total)),
            ("id", Value::from(card.id.as_str())),
            ("name", Value::from(card.name.as_str())),
            ("copies", Value::from(card.copies)),
        ];
        let mut of_table = vec![
            ("game", self.shared.name.clone()),
            ("language", Value::from(self.languages.code().unwrap_or(""))),
            ("roles", table.role_headings.clone()),
            ("kind", Value::from(table.kind.word())),
            ("shape", Value::from(table.shape.word())),
            ("low_ink", Value::from(low_ink)),
        ];
        of_table.extend(size_values(table.size));
        if table.kind == Kind::Box {
            let in_deck = |deck: &Deck| -> usize {
                let cards = deck.cards.iter().filter(|(card, _)| self.kind(*card) == Kind::Card);
                cards.map(|(_, copies)| copies.saturating_mul(deck.count) as usize).sum()
            };
            let cards: usize = self.decks.iter().map(in_deck).sum();
            of_table.extend([("deck", Value::from(&*self.translated(&self.name))), ("cards", Value::from(cards))]);
        }
        let (translation, (glossary, shown)) = (self.languages.tables.get(card.table), self.shared.glossary.clone());
        let scope =
            Scope::new(table.scope_headings.clone(), card.cells.clone(), card.numbers.clone(), translation.cloned());
        let scope =
            scope.with("glossary", glossary, shown, &[]).with_program_values(of_table).with_card_values(of_card);
        match translation {
            Some(_) => scope.with_shown_card_values(vec![("name", self.shown_name(card).as_ref().into())]),
            None => scope,
        }
    }

    /// `cw.index` and `cw.total`.
    pub fn numbering(&self, index: usize) -> (usize, usize) {
        self.shared.numbers[index]
    }

    /// `glossary` for expressions, with the game's terms over a template's `own`; and the same as a translation prints it.
    pub fn glossary_over(&self, own: &[(String, String)]) -> (Value, Option<Value>) {
        let over_own = |text: &dyn Fn(&Term) -> String| {
            let terms = self.terms.iter().map(|term| (term.name().to_owned(), text(term)));
            let is_set = |(name, text): &(String, String)| !text.is_empty() || !own.iter().any(|own| own.0 == *name);
            Value::from_pairs(own.iter().cloned().chain(terms.filter(is_set)))
        };
        let shown = self.languages.translation().map(|_| over_own(&|term| self.shown_text(term).to_owned()));
        (over_own(&|term| term.source.text.clone()), shown)
    }

    /// Makes [`scope`](Self::scope) ready, with each card numbered in its table.
    pub(super) fn share_values(&mut self) {
        let tables = self.cards.chunk_by(|a, b| a.table == b.table);
        self.shared = Shared {
            glossary: self.glossary_over(&[]),
            name: Value::from(self.name.as_str()),
            numbers: tables.flat_map(|cards| (1..=cards.len()).map(|number| (number, cards.len()))).collect(),
        };
    }

    /// Where there are several decks and no card is in two, numbers the cards in their deck instead.
    pub(super) fn number_by_deck(&mut self) {
        let mut is_dealt = vec![false; self.cards.len()];
        let mut dealt = self.decks.iter().flat_map(|deck| &deck.cards);
        if self.decks.len() < 2 || dealt.any(|&(card, _)| std::mem::replace(&mut is_dealt[card], true)) {
            return;
        }
        for deck in &self.decks {
            for (number, &(card, _)) in (1..).zip(&deck.cards) {
                self.shared.numbers[card] = (number, deck.cards.len());
            }
        }
    }
}

/// `cw.width` and `cw.height`, in millimetres.
pub fn size_values(size: Size) -> [(&'static str, Value); 2] {
    [("width", size.width), ("height", size.height)]
        .map(|(name, points)| (name, Value::from((points / MM * 100.0).round() / 100.0)))
}

/// `cw.roles`: for each role a heading, which may be empty, or a list of headings; and the `colors` of cells.
pub fn role_headings(roles: &Roles, headings: &[String]) -> Value {
    let one = |column: Option<usize>| Value::from(column.map_or("", |column| &headings[column]));
    let all = |columns: &[usize]| columns.iter().map(|&column| headings[column].as_str()).collect::<Value>();
    Value::from_pairs([
        ("title", one(roles.title)),
        ("cost", one(roles.cost)),
        ("art", one(roles.art.or(roles.face))),
        ("flavor", one(roles.flavor)),
        ("color", one(roles.color)),
        ("colors", Value::from_pairs(roles.colors.iter().map(|(cell, color)| (cell.as_str(), color.as_str())))),
        ("stats", all(&roles.stats)),
        ("types", all(&roles.types)),
        ("texts", all(&roles.texts)),
        ("details", all(&roles.details)),
    ])
}

/// An expression for the cell under `heading`.
pub fn cell_expression(heading: &str) -> String {
    format!("card['{}']", heading.replace('\\', "\\\\").replace('\'', "\\'"))
}
