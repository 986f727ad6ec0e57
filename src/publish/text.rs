//! A cell's text with its markup read as a card reads it.

use crate::expr::Piece;
use crate::game::Game;
use crate::markup::{self, Inline};

/// Words with their looks, icons and line breaks.
pub type Text = Vec<Inline>;

/// With the game's shorthand replaced and its keywords in bold. The cards must have been laid out.
pub fn formatted(game: &Game, text: &str) -> Text {
    markup::embolden_keywords(game.marked_up(vec![Piece::Value(text.trim().to_owned())]), &game.keywords)
}
