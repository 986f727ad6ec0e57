//! A cell's text with its markup read as a card reads it.

use crate::expr::Piece;
use crate::game::Game;
use crate::markup::{self, Height, Inline, Look};

/// Words with their looks, icons and line breaks.
pub type Text = Vec<Inline>;

/// With the game's shorthand replaced and its keywords in bold. The cards must have been laid out.
pub fn formatted(game: &Game, text: &str) -> Text {
    markup::embolden_keywords(game.marked_up(vec![Piece::Value(text.trim().to_owned())]), &game.keywords)
}

/// The names of the HTML elements that give a look.
pub fn html_tags(look: Look) -> impl Iterator<Item = &'static str> {
    let (low, high) = (look.height == Height::Subscript, look.height == Height::Superscript);
    let all =
        [(look.bold, "b"), (look.italic, "i"), (look.underline, "u"), (look.strike, "s"), (low, "sub"), (high, "sup")];
    all.into_iter().filter_map(|(is_on, tag)| is_on.then_some(tag))
}

/// Words that hold no markup.
pub fn plain(text: impl Into<String>) -> Text {
    vec![Inline::Text { text: text.into(), look: Look::default() }]
}
