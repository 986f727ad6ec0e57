//! The little markup of cells and templates: bold, italic, icons and line breaks.

use crate::expr::Piece;

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text {
        text: String,
        bold: bool,
        italic: bool,
    },
    /// `{name}`, without its braces.
    Icon(String),
    Break,
}

/// `replace` is the game's shorthand, as (typed, meant) pairs.
pub fn parse(_pieces: &[Piece], _replace: &[(String, String)]) -> Vec<Inline> {
    todo!()
}
