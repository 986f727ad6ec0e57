//! A cell's text with its markup read as a card reads it.

use crate::expr::Piece;
use crate::game::Game;
use crate::markup::{self, Height, Inline, Look};

/// Words with their looks, icons and line breaks.
pub type Text = Vec<Inline>;

/// With the game's shorthand replaced and its keywords in bold. The cards must have been laid out.
pub fn formatted(game: &Game, text: &str) -> Text {
    let pieces = vec![Piece::Value(text.trim().to_owned())];
    let inlines = match game.switched_on.tags.get() {
        Some(()) => markup::parse_with_tags(pieces, &game.replace),
        None => markup::parse(&pieces, &game.replace),
    };
    let bold = |(word, look): &markup::Keyword| (word.clone(), Look { bold: true, ..*look });
    markup::style_keywords(inlines, &game.keywords.iter().map(bold).collect::<Vec<_>>())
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
