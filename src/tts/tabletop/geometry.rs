//! Places on the game's `Table_RPG`, in its own units, which are about an inch.

use crate::tts::objects::Colour;
use crate::tts::piles::Pile;

/// The height of the table's top.
pub const SURFACE: f64 = 0.96;
/// How far a seat's hand is behind the edge of the play area.
pub const HAND_SETBACK: f64 = 4.0;
const WIDEST_ROW: f64 = 40.0;
pub const GAP: f64 = 0.6;

/// A place, and which way it faces: degrees clockwise from above, where 0 is the near side's view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub z: f64,
    pub turn: f64,
    /// How far above the table it is.
    pub lift: f64,
}

impl Spot {
    /// The spot so far to the right and ahead, as seen from this one.
    pub fn moved(self, [right, ahead]: [f64; 2]) -> Self {
        let (sin, cos) = self.turn.to_radians().sin_cos();
        Self { x: self.x + right * cos + ahead * sin, z: self.z - right * sin + ahead * cos, ..self }
    }
}

/// The game's player colours, in the order that seats take them.
pub const COLOURS: [(&str, [f64; 3]); 10] = [
    ("White", [1.0, 1.0, 1.0]),
    ("Green", [0.192, 0.701, 0.168]),
    ("Red", [0.856, 0.1, 0.094]),
    ("Blue", [0.118, 0.53, 1.0]),
    ("Yellow", [0.905, 0.898, 0.172]),
    ("Purple", [0.627, 0.125, 0.941]),
    ("Orange", [0.956, 0.392, 0.113]),
    ("Pink", [0.96, 0.439, 0.807]),
    ("Teal", [0.129, 0.694, 0.607]),
    ("Brown", [0.443, 0.231, 0.09]),
];

pub const MOST_SEATS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub name: &'static str,
    pub colour: Colour,
    /// The edge of the play area in front of the player, facing the middle.
    pub edge: Spot,
}

/// Seats for these indices into [`COLOURS`]. Each even one faces the next across the table.
pub fn seats(colours: &[usize]) -> Vec<Seat> {
    let near = |x| Spot { x, z: -16.0, ..Spot::default() };
    let left = Spot { x: -26.0, turn: 90.0, ..Spot::default() };
    let halves = match colours.len() {
        ..=2 => vec![near(0.0)],
        3..=4 => vec![near(12.0), near(-12.0)],
        5..=6 => vec![near(12.0), near(-12.0), left],
        _ => vec![near(16.0), near(-16.0), left, near(0.0)],
    };
    let edges =
        halves.into_iter().flat_map(|edge| [edge, Spot { x: -edge.x, z: -edge.z, turn: edge.turn + 180.0, ..edge }]);
    let seat = |(&colour, edge): (&usize, Spot)| {
        let (name, [r, g, b]) = COLOURS[colour];
        Seat { name, colour: Colour { r, g, b, a: None }, edge }
    };
    colours.iter().zip(edges).map(seat).collect()
}

/// The room that a pile takes, across and ahead.
pub fn room(pile: &Pile) -> [f64; 2] {
    pile.footprint().map(|side| side + GAP)
}

/// A spot for each pile, in rows round the middle.
pub fn side_by_side(piles: Vec<Pile>) -> Vec<(Pile, Spot)> {
    let largest = |axis: usize| piles.iter().map(|pile| room(pile)[axis]).fold(GAP, f64::max);
    let (width, depth) = (largest(0), largest(1));
    let columns = ((WIDEST_ROW / width) as usize).max(piles.len().isqrt()).min(piles.len()).max(1);
    let rows = piles.len().div_ceil(columns);
    let centred = |index: usize, count: usize| index as f64 - (count - 1) as f64 / 2.0;
    let spot = |index| [centred(index % columns, columns) * width, -centred(index / columns, rows) * depth];
    piles.into_iter().enumerate().map(|(index, pile)| (pile, Spot::default().moved(spot(index)))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ahead_of_every_seat_is_nearer_the_middle() {
        for count in 1..=MOST_SEATS {
            let seats = seats(&(0..count).collect::<Vec<_>>());
            assert_eq!(seats.len(), count);
            for Seat { edge, .. } in seats {
                let ahead = edge.moved([0.0, 5.0]);
                assert!(ahead.x.hypot(ahead.z) < edge.x.hypot(edge.z) - 2.0, "{edge:?}");
            }
        }
    }
}
