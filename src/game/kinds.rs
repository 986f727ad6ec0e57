//! What the rows of a table are, what shape they have, and what a deck of them is kept in.

use super::written::Written;
use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};
use crate::scene::Outline;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Card,
    Token,
    Tile,
    Board,
    /// A row is one face of it.
    Die,
    /// The panels of a tuck box. It is in no deck.
    Box,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    #[default]
    Rectangle,
    Round,
    Hex,
    /// That of whatever is drawn.
    Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Bag,
    InfiniteBag,
}

/// One of a few words that a key of game.toml may have.
pub trait Word: Copy + PartialEq + 'static {
    const KEY: &str;
    const WORDS: &[(&str, Self)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(_, meaning)| *meaning == self).map_or("", |(word, _)| word)
    }

    fn read(written: Option<&Written<String>>, faults: &mut Diagnostics) -> Option<Self> {
        faults.keep(written?.parse_with(|typed| {
            let plain = typed.trim().to_lowercase().replace([' ', '_'], "-");
            Self::WORDS.iter().find(|(word, _)| *word == plain).map(|(_, meaning)| *meaning).ok_or_else(|| {
                let words: Vec<&str> = Self::WORDS.iter().map(|(word, _)| *word).collect();
                let near = near_miss(typed, &words).map(|near| near + " ").unwrap_or_default();
                Diagnostic::error(format!("\"{typed}\" is not a {}", Self::KEY))
                    .hint(format!("{near}choose from: {}", words.join(", ")))
            })
        }))
    }
}

impl Word for Kind {
    const KEY: &str = "kind";
    const WORDS: &[(&str, Self)] = &[
        ("card", Self::Card),
        ("token", Self::Token),
        ("tile", Self::Tile),
        ("board", Self::Board),
        ("die", Self::Die),
        ("box", Self::Box),
    ];
}

impl Word for Shape {
    const KEY: &str = "shape";
    const WORDS: &[(&str, Self)] =
        &[("rectangle", Self::Rectangle), ("round", Self::Round), ("hex", Self::Hex), ("outline", Self::Outline)];
}

impl Word for Container {
    const KEY: &str = "container";
    const WORDS: &[(&str, Self)] = &[("bag", Self::Bag), ("infinite-bag", Self::InfiniteBag)];
}

impl Kind {
    /// Whether it is played with, and is no card.
    pub fn is_piece(self) -> bool {
        !matches!(self, Self::Card | Self::Box)
    }

    pub fn shapes(self) -> &'static [Shape] {
        match self {
            Self::Token => &[Shape::Rectangle, Shape::Round, Shape::Hex, Shape::Outline],
            Self::Card | Self::Tile | Self::Board => &[Shape::Rectangle, Shape::Round, Shape::Hex],
            Self::Die | Self::Box => &[Shape::Rectangle],
        }
    }
}

impl Shape {
    /// An outline that is yet to be traced lies somewhere in the rectangle.
    pub fn outline(self) -> Outline {
        match self {
            Self::Rectangle | Self::Outline => Outline::Rectangle,
            Self::Round => Outline::Ellipse,
            Self::Hex => Outline::Hexagon,
        }
    }
}
