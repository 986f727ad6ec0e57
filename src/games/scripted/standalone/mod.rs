//! A game's rules as Lua that runs where Cardwright does not: the library of `lua`, on an engine of its own.

mod assignments;
mod columns;

use std::sync::Arc;

use serde_json::{Map, json};

use super::book::Book;
use super::play::Value;
use super::script::Script;
use crate::game::{Game, Kind};
use crate::games::RULESETS;

/// Modules that `require` each other by these names, and one more, `shared`, for [`Standalone::shared`].
pub const ENGINE: [(&str, &str); 7] = [
    ("position", include_str!("position.lua")),
    ("run", include_str!("run.lua")),
    ("notation", include_str!("notation.lua")),
    ("choosing", include_str!("choosing.lua")),
    ("calls", include_str!("calls.lua")),
    ("moonsharp", include_str!("moonsharp.lua")),
    ("sitting", include_str!("sitting.lua")),
];

pub struct Standalone {
    book: Book,
    title: String,
    /// For a built-in game, whose script says its own record: the rule that a move out of turn breaks.
    turn_rule: Option<&'static str>,
}

impl Standalone {
    /// `None` for a game with no rules, and for one whose rules cannot read it, which a build has reported.
    pub fn of(game: &Game) -> Option<Self> {
        let ruleset = game.rules.as_ref().and_then(|_| RULESETS.of(game).ok())?;
        let (book, turn_rule) = match game.read_script() {
            Some(source) => (Book::new(Arc::new(source.and_then(Script::read).ok()?), game), None),
            None => {
                let rules = (ruleset.read)(game).ok()?.as_script()?;
                (Book::built_in(&rules, game), Some(rules.turn_rule))
            }
        };
        Some(Self { book: book.ok()?, title: ruleset.name.to_string(), turn_rule })
    }

    /// Chunks by name, each to be made a function of its globals and its arguments.
    pub fn shared(&self) -> [(&str, String); 4] {
        [
            ("sandbox", include_str!("../lua/sandbox.lua")),
            ("declarations", include_str!("../lua/declarations.lua")),
            ("library", include_str!("../lua/library.lua")),
            ("script", &self.book.script.source.text),
        ]
        .map(|(name, text)| (name, assignments::one_by_one(text)))
    }

    /// The cards and all else that the modules are told of the game.
    pub fn data(&self, game: &Game) -> serde_json::Value {
        let (book, cards) = (&self.book, self.book.cards().collect::<Vec<_>>());
        // A row that repeats another has that one's number.
        let number = |card: usize| {
            let first =
                book.rows[card].copies.map_or_else(|| book.names.find(book.names.id(card)).ok(), |_| Some(card));
            cards.binary_search(&first.unwrap_or(card)).map_or(1, |at| at + 1)
        };
        let cell = |cell: &Value| match cell {
            Value::Number(number) => json!(number),
            Value::Text(text) => json!(**text),
            _ => json!(false),
        };
        // Whoever gets the save can read the script, so it has no private column.
        let read = self.columns_read(game);
        let kept: Vec<usize> = (0..book.columns.len()).filter(|&at| read.contains(&book.columns[at])).collect();
        let rows = cards.iter().map(|&card| {
            let (row, id, is_piece) = (&book.rows[card], &game.cards[card].id, game.kind(card) != Kind::Card);
            let cells: Vec<_> = kept.iter().map(|&at| cell(&row.cells[at])).collect();
            json!({ "id": id, "label": row.label, "copies": row.copies, "is_piece": is_piece, "cells": cells })
        });
        let columns = kept.iter().map(|&at| (&book.columns[at], &book.headings[at])).zip(1..);
        let columns = columns.flat_map(|((key, heading), at)| [key, heading].map(|name| (name.clone(), json!(at))));
        let decks = game.decks.iter().map(|deck| {
            let copies = |&(card, copies): &(usize, u32)| std::iter::repeat_n(number(card), copies as usize);
            deck.cards.iter().flat_map(copies).collect::<Vec<_>>()
        });
        let ids = game.cards.iter().enumerate().map(|(card, row)| (row.id.clone(), json!(number(card))));
        json!({
            "title": self.title,
            "says_its_record": self.turn_rule.is_some(),
            "turn_rule": self.turn_rule.unwrap_or("turn"),
            "book": {
                "rows": rows.collect::<Vec<_>>(),
                "by_id": book.by_id.iter().map(|&card| number(card)).collect::<Vec<_>>(),
                "columns": columns.collect::<Map<_, _>>(),
            },
            "rows_by_id": ids.collect::<Map<_, _>>(),
            "decks": decks.filter(|deck| Some(deck.len() as u32) == book.script.deck_size).collect::<Vec<_>>(),
        })
    }
}
