//! The kind, shape and size of a table's cards, from its own keys and its game's.

use super::kinds::{Kind, Shape, Word};
use super::settings::{GameSettings, TableSettings, each};
use super::written::{Scalar, Written};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::expr::Interpolation;
use crate::scene::HEX_HEIGHT;
use crate::units::{CARD_SIZES, INCH, LONGEST_BOARD, LONGEST_CARD, MM, POKER, Size, parse_points};

#[derive(Clone, Copy)]
pub struct Format {
    pub kind: Kind,
    pub shape: Shape,
    /// Turned already, if it is a table's.
    pub size: Size,
    pub picture_bleed: f64,
    is_landscape: Option<bool>,
    /// The game has a size and no cards, so that size is meant for its pieces.
    sizes_pieces: bool,
}

impl Format {
    pub fn of_game(game: &GameSettings, faults: &mut Diagnostics) -> Self {
        let kind_of = |table: &Written<TableSettings>| Kind::read(table.kind.as_ref(), &mut Diagnostics::default());
        let kinds: Vec<Kind> = each(&game.cards).iter().map(|table| kind_of(table).unwrap_or_default()).collect();
        let usual = Self {
            // Only a board may be as large as a board.
            kind: if !kinds.is_empty() && kinds.iter().all(|kind| *kind == Kind::Board) {
                Kind::Board
            } else {
                Kind::Card
            },
            shape: Shape::Rectangle,
            size: POKER,
            picture_bleed: 0.0,
            is_landscape: None,
            sizes_pieces: game.size.is_some() && !kinds.contains(&Kind::Card),
        };
        usual.with(&game.size, &game.orientation, &game.picture_bleed, faults)
    }

    pub fn of_table(mut self, table: &TableSettings, faults: &mut Diagnostics) -> Self {
        self.kind = Kind::read(table.kind.as_ref(), faults).unwrap_or_default();
        self.shape = shape_of(self.kind, table.shape.as_ref(), faults).unwrap_or_default();
        if self.kind.is_piece() && !self.sizes_pieces || self.kind == Kind::Die && self.size.width != self.size.height {
            (self.size, self.is_landscape) = (usual_size(self.kind), None);
        } else if self.shape != Shape::Rectangle && CARD_SIZES.iter().any(|(_, size)| *size == self.size) {
            (self.size, self.is_landscape) = (Size::square(self.size.width), None);
        }
        self = self.with(&table.size, &table.orientation, &table.picture_bleed, faults);
        let is_square = (self.size.width - self.size.height).abs() < 0.01;
        if self.shape == Shape::Hex && is_square && self.is_landscape == Some(false) {
            self.size.width *= HEX_HEIGHT;
        } else if self.is_landscape == Some(!self.size.is_landscape()) {
            self.size = self.size.turned();
        }
        if let Some(written) = table.size.as_ref().filter(|_| self.kind == Kind::Die && !is_square) {
            let fault = written.span.error(format!("a die's faces are square, and cannot be {}", self.size));
            faults.push(fault.hint("give the length of its edge, as in size = \"16mm\""));
        }
        self
    }

    fn with(
        self,
        size: &Option<Written<String>>,
        orientation: &Option<Written<String>>,
        bleed: &Option<Written<Scalar>>,
        faults: &mut Diagnostics,
    ) -> Self {
        let longest = if self.kind == Kind::Board { LONGEST_BOARD } else { LONGEST_CARD };
        let parse_size = |text: &String| Size::parse_within(text, self.kind.word(), longest);
        let size = size.as_ref().and_then(|size| faults.keep(size.parse_with(parse_size)));
        let is_landscape =
            orientation.as_ref().and_then(|word| faults.keep(word.parse_with(|word| is_landscape(word))));
        let bleed = bleed.as_ref().filter(|bleed| !Interpolation::is_needed(&bleed.0));
        let bleed = bleed.and_then(|bleed| faults.keep(bleed.parse_with(|text| parse_bleed(&text.0))));
        Self {
            size: size.unwrap_or(self.size),
            is_landscape: is_landscape.or(self.is_landscape),
            picture_bleed: bleed.unwrap_or(self.picture_bleed),
            ..self
        }
    }
}

fn shape_of(kind: Kind, written: Option<&Written<String>>, faults: &mut Diagnostics) -> Option<Shape> {
    let shape = Shape::read(written, faults)?;
    if kind.shapes().contains(&shape) {
        return Some(shape);
    }
    let shapes: Vec<&str> = kind.shapes().iter().map(|shape| shape.word()).collect();
    let fault = written?.span.error(format!("a {} cannot have the shape \"{}\"", kind.word(), shape.word()));
    faults.push(fault.hint(format!("choose from: {}; or set kind = \"token\"", shapes.join(", "))));
    None
}

fn usual_size(kind: Kind) -> Size {
    match kind {
        Kind::Token => Size::square(25.0 * MM),
        Kind::Tile => Size::square(50.0 * MM),
        Kind::Board => Size::square(400.0 * MM),
        Kind::Die => Size::square(16.0 * MM),
        Kind::Card | Kind::Box => POKER,
    }
}

fn is_landscape(word: &str) -> Result<bool, Diagnostic> {
    match word.trim().to_lowercase().as_str() {
        "landscape" => Ok(true),
        "portrait" => Ok(false),
        _ => {
            Err(Diagnostic::error(format!("\"{word}\" is not an orientation")).suggest(word, ["portrait", "landscape"]))
        }
    }
}

pub(super) fn parse_bleed(text: &str) -> Result<f64, Diagnostic> {
    let fault = || Diagnostic::error(format!("a picture cannot have {text} of bleed")).hint("the limits are 0 and 1in");
    Some(parse_points(text)?).filter(|bleed| (0.0..=INCH).contains(bleed)).ok_or_else(fault)
}
