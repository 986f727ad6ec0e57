//! What kind of object a card or a piece is in the game, what its picture shows, and the scale that gives it its real size.
//!
//! The game's unit is taken to be an inch. Every measure of the game's own objects is in this file.

use serde_json::{Value, json};

use crate::game::{Game, Kind, Shape, Word};
use crate::scene::{Outline, Rect};
use crate::units::{INCH, MM, Size};

/// At scale 1: a card's length, a tile's depth, the side of a token's picture if it is square, and a die's edge.
pub const CARD_LENGTH: f64 = 80.0 * MM;
const TILE_DEPTH: f64 = 2.0 * INCH;
const TOKEN_SIDE: f64 = 3.7 * INCH;
const DIE_EDGE: f64 = 0.66 * INCH;
/// Of a tile, a token or a board, in the game's units.
const THICKNESS: f64 = 0.1;
pub const CARD_THICKNESS: f64 = 0.01;
/// The game traces a token along its picture's clear margin, which is this share of its long side.
const TOKEN_MARGIN: f64 = 0.01;

/// A die's picture is a grid of 3 by 3. For each face: its cell, whether it is upside down there, and the turn about
/// x and z that puts it on top.
const DIE_FACES: [(usize, bool, [f64; 2]); 6] = [
    (6, true, [-90.0, 0.0]),
    (3, false, [0.0, 0.0]),
    (7, false, [0.0, -90.0]),
    (4, false, [0.0, 90.0]),
    (5, false, [0.0, -180.0]),
    (8, true, [90.0, 0.0]),
];
/// As shares of that picture's side: a face, and the middles of the columns and of the rows.
const DIE_FACE: f64 = 613.0 / 2048.0;
const DIE_MIDDLES: [f64; 3] = [333.0 / 2048.0, 1023.0 / 2048.0, 1713.0 / 2048.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    pub kind: Kind,
    pub shape: Shape,
    pub size: Size,
}

/// One cell of a die's picture.
pub struct DieCell {
    /// From 0.
    pub face: usize,
    /// What it shows of that face.
    pub area: Rect,
    pub is_upside_down: bool,
}

impl Form {
    pub fn of(game: &Game, card: usize) -> Self {
        let table = &game.tables[game.cards[card].table];
        Self { kind: table.kind, shape: table.shape, size: table.size }
    }

    /// What its picture shows of it. A hex lies in a square, with its points on two sides.
    pub fn picture_area(self) -> Rect {
        let whole = self.size.rect();
        match (self.kind, self.shape) {
            (Kind::Token, _) => whole.inset(TOKEN_MARGIN * whole.size().max_side()),
            (_, Shape::Hex) => {
                let side = Outline::Hexagon.bounds(self.size).size().max_side();
                Rect::from_center_size(whole.center(), (side, side))
            }
            _ => whole,
        }
    }

    /// Whether its picture is turned clockwise: a card's cell is upright, and the game's hexes have flat tops.
    pub fn is_turned(self) -> bool {
        match (self.kind, self.shape) {
            (Kind::Token, _) => false,
            (_, Shape::Hex) => self.size.height > self.size.width,
            (kind, _) => kind == Kind::Card && self.size.is_landscape(),
        }
    }

    /// Of its picture, after any turn.
    pub fn picture_size(self) -> Size {
        let size = Size::new(self.picture_area().width(), self.picture_area().height());
        if self.is_turned() { size.turned() } else { size }
    }

    /// Whether cards of these forms can lie in one deck.
    pub fn stacks_with(self, other: Self) -> bool {
        self == other || (self.kind, self.shape, self.picture_size()) == (other.kind, other.shape, other.picture_size())
    }

    pub fn scale(self) -> f64 {
        let Size { width, height } = self.picture_size();
        match self.kind {
            Kind::Card | Kind::Box => height / CARD_LENGTH,
            Kind::Token => (width * height).sqrt() / TOKEN_SIDE,
            Kind::Tile | Kind::Board => height / TILE_DEPTH,
            Kind::Die => height / DIE_EDGE,
        }
    }

    /// Along x, y and z, to three decimals. A flat piece keeps its thickness.
    pub fn scales(self) -> [f64; 3] {
        let scale = (self.scale() * 1000.0).round() / 1000.0;
        [scale, if self.kind == Kind::Die { scale } else { 1.0 }, scale]
    }

    /// Across and ahead, in the game's units.
    pub fn footprint(self) -> [f64; 2] {
        let size = if self.kind == Kind::Card { self.picture_size() } else { self.size };
        [size.width / INCH, size.height / INCH]
    }

    pub fn thickness(self) -> f64 {
        match self.kind {
            Kind::Card => CARD_THICKNESS,
            Kind::Die => self.size.height / INCH,
            _ => THICKNESS,
        }
    }

    /// How far a piece's position is above its underside.
    pub fn origin_height(self) -> f64 {
        if matches!(self.kind, Kind::Token | Kind::Die) { self.thickness() / 2.0 } else { 0.0 }
    }

    /// `Type` in a `CustomDeck`.
    pub fn card_type(self) -> u32 {
        match self.shape {
            Shape::Hex => 3,
            Shape::Round => 4,
            _ => 0,
        }
    }

    /// The game's name for a piece's kind. A board is a tile, since the game's own boards have a frame and no known size.
    pub fn object_name(self) -> &'static str {
        match self.kind {
            Kind::Token => "Custom_Token",
            Kind::Die => "Custom_Dice",
            _ => "Custom_Tile",
        }
    }

    /// A piece's `CustomImage`.
    pub fn custom_image(self, face_url: &str, back_url: &str) -> Value {
        let (name, block) = match self.kind {
            Kind::Token => (
                "CustomToken",
                json!({ "Thickness": THICKNESS, "MergeDistancePixels": 5.0, "StandUp": false, "Stackable": false }),
            ),
            Kind::Die => ("CustomDice", json!({ "Type": 1 })),
            _ => {
                let (number, stretch) = match self.shape {
                    Shape::Hex => (1, false),
                    Shape::Round => (2, self.size.width != self.size.height),
                    _ => (0, true),
                };
                // In a stack of the game's own, a piece would lose its name and its memo.
                (
                    "CustomTile",
                    json!({ "Type": number, "Thickness": THICKNESS, "Stackable": false, "Stretch": stretch }),
                )
            }
        };
        json!({ "ImageURL": face_url, "ImageSecondaryURL": back_url, "ImageScalar": 1.0, "WidthScale": 0.0, name: block })
    }

    /// As a memo records it, so that an update can tell that it has changed.
    pub fn label(self) -> String {
        let [width, height] = [self.size.width, self.size.height].map(|side| side / MM * 10.0);
        format!("{}.{}.{width:.0}x{height:.0}", self.kind.word(), self.shape.word())
    }

    /// `None` for the cells that the game does not use.
    pub fn die_cell(self, cell: usize) -> Option<DieCell> {
        let face = DIE_FACES.iter().position(|(own, ..)| *own == cell)?;
        let (is_upside_down, side) = (DIE_FACES[face].1, self.size.width / DIE_FACE);
        let shift = |index: usize| {
            ((index as f64 + 0.5) / 3.0 - DIE_MIDDLES[index]) * if is_upside_down { -side } else { side }
        };
        let middle = self.size.rect().center() + (shift(cell % 3), shift(cell / 3));
        Some(DieCell { face, area: Rect::from_center_size(middle, (side / 3.0, side / 3.0)), is_upside_down })
    }
}

/// A die's `RotationValues`, from the names of its faces. One that has none goes by its number.
pub fn rotation_values<'a>(names: impl Iterator<Item = &'a str>) -> Value {
    let values = names.zip(DIE_FACES).zip(1..).map(|((name, (.., [x, z])), number)| {
        let value =
            if name.is_empty() { Value::from(number) } else { name.parse::<i32>().map_or(name.into(), Value::from) };
        json!({ "Value": value, "Rotation": { "x": x, "y": 0.0, "z": z } })
    });
    values.collect()
}
