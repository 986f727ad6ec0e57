//! The notebook's public pages, and the marks that tell them from pages that the maker has edited.
//!
//! The game keeps nothing of a page but its title and text, so the marks are in the `Memo` of each hand zone:
//! `cardwright-notebook:<game>/<title's hash>.<text's hash>,…`

use serde_json::{Value, json};

use super::Plan;
use crate::diagnostic::counted;
use crate::game::Game;
use crate::tts::bbcode;
use crate::tts::objects::Colour;

pub struct Page {
    pub title: String,
    pub body: String,
}

/// The hashes of a page's title and of its text. Saves hold these, so they can never change.
pub type Mark = (String, String);

impl Plan {
    pub fn pages(&self, game: &Game) -> Vec<Page> {
        let mut pages = self.notebook.clone();
        if !game.terms.is_empty() {
            let entries =
                game.terms.iter().map(|term| format!("{}: {}\n", game.translated(term.name()), game.shown_text(term)));
            pages.push(("Glossary".to_owned(), entries.collect()));
        }
        let decks = game.decks.iter().map(|deck| {
            let total = |counts: &dyn Fn(usize) -> bool| {
                deck.cards.iter().filter(|(card, _)| counts(*card)).map(|(_, copies)| *copies as usize).sum()
            };
            let totals = [
                (total(&|card| !game.kind(card).is_piece()), "card"),
                (total(&|card| game.stands_for_piece(card)), "piece"),
            ];
            let held = totals.iter().filter(|(total, _)| *total > 0);
            let held: Vec<String> = held.map(|(total, noun)| game.translated(&counted(*total, noun)).into()).collect();
            format!("{}: {}\n", game.translated(&deck.name), held.join(", "))
        });
        pages.push(("Decks".to_owned(), decks.collect()));
        pages
            .into_iter()
            .map(|(title, body)| Page { title: game.translated(&title).into(), body: bbcode::defused(&body) })
            .collect()
    }
}

impl Page {
    pub fn mark(&self) -> Mark {
        let hash = |text: &str| blake3::hash(text.replace("\r\n", "\n").trim().as_bytes()).to_hex()[..8].to_owned();
        (hash(&self.title), hash(&self.body))
    }

    /// An entry of `TabStates` that everybody can read.
    pub fn public_tab(&self, id: usize) -> Value {
        self.tab(id, "Grey", Colour { r: 0.5, g: 0.5, b: 0.5, a: None })
    }

    pub fn tab(&self, id: usize, owner: &str, colour: Colour) -> Value {
        json!({ "title": self.title, "body": self.body, "color": owner, "visibleColor": colour, "id": id })
    }
}

pub fn marks_memo(game: &Game, pages: &[Page]) -> String {
    let marks: Vec<String> = pages.iter().map(Page::mark).map(|(title, body)| format!("{title}.{body}")).collect();
    format!("cardwright-notebook:{}/{}", game.id, marks.join(","))
}

pub fn marks_in(game: &Game, memo: &str) -> Option<Vec<Mark>> {
    let marks = memo.strip_prefix(&marks_memo(game, &[]))?.split(',').filter_map(|mark| mark.split_once('.'));
    Some(marks.map(|(title, body)| (title.to_owned(), body.to_owned())).collect())
}
