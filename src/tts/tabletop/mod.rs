//! A whole table: seats, decks in place, snap points, counters, dice and the notebook.

mod geometry;
mod plan;

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::bbcode;
use super::catalog::Pile;
use super::objects::{Colour, Envelope, Guids, Kind, Object, Prop, Transform};
use crate::diagnostic::counted;
use crate::game::Game;
use geometry::{HAND_SETBACK, SURFACE, Seat, footprint};
pub use geometry::{Spot, side_by_side};
pub use plan::Plan;
use plan::{Piece, PieceKind};

/// Where a seat's first deck lies, unless `[table]` places it.
const OWN_DECK: [f64; 2] = [0.0, 2.5];
/// The newest version of the game whose saves this one mirrors.
const GAME_VERSION: &str = "v13.1.1";

impl Plan {
    /// A spot for every instance of every pile: where the plan says, or one to a seat if they are as many as the
    /// seats, or else in the middle.
    pub fn place<'a>(&self, game: &Game, piles: &'a [Pile]) -> Vec<(&'a Pile, Spot)> {
        let (mut placed, mut in_the_middle) = (Vec::new(), Vec::new());
        let mut next_own = OWN_DECK;
        for piles in piles.chunk_by(|a, b| a.deck == b.deck) {
            let (deck, count) = (piles[0].deck, game.decks[piles[0].deck].count as usize);
            let planned = self.decks.iter().filter(|(planned, _)| *planned == deck);
            let mut spots: Vec<Spot> = planned.map(|(_, spot)| *spot).collect();
            let width: f64 = piles.iter().map(|pile| footprint(pile)[0]).sum();
            if spots.is_empty() && count > 1 && count == self.seats.len() && next_own[0] + width < 12.0 {
                spots = self.seats.iter().map(|seat| seat.edge.moved(next_own)).collect();
                next_own[0] += width;
            }
            in_the_middle.extend((spots.len()..count).flat_map(|_| piles));
            placed.extend(spots.into_iter().flat_map(|spot| in_a_row(piles, spot)));
        }
        let spots = side_by_side(&in_the_middle);
        placed.extend(in_the_middle.into_iter().zip(spots));
        placed
    }

    pub fn envelope<'a>(
        &'a self,
        game: &Game,
        mut objects: Vec<Object<'a>>,
        deck_spots: impl Iterator<Item = Spot>,
        tags: &BTreeSet<&str>,
        guids: &mut Guids,
    ) -> Envelope<'a> {
        let props = self.seats.iter().map(hand).chain(self.pieces.iter().map(piece));
        objects.extend(props.map(|(transform, prop)| Object { guid: guids.take(), transform, kind: Kind::Prop(prop) }));
        let snap_points: Vec<Value> = deck_spots.chain(self.snaps.iter().copied()).map(snap_point).collect();
        let label = |tag: &&str| json!({ "displayed": tag, "normalized": tag.to_lowercase().replace(' ', "_") });
        Envelope::saved_object(objects).with(json!({
            "SaveName": game.name, "VersionNumber": GAME_VERSION, "GameMode": game.name,
            "Table": "Table_RPG", "Sky": "Sky_Museum", "TabStates": self.tabs(game),
            "Hands": { "Enable": true, "DisableUnused": false, "Hiding": 0 },
            "ComponentTags": { "labels": tags.iter().map(label).collect::<Vec<_>>() },
            "DecalPallet": [], "SnapPoints": snap_points,
        }))
    }

    /// The public pages, then a private one for each seat.
    fn tabs(&self, game: &Game) -> Map<String, Value> {
        let grey = Colour { r: 0.5, g: 0.5, b: 0.5, a: None };
        let mut pages = self.notebook.clone();
        if !game.glossary.is_empty() {
            let entries = game.glossary.iter().map(|(term, meaning)| format!("{term}: {meaning}\n"));
            pages.push(("Glossary".to_owned(), entries.collect()));
        }
        let decks = game.decks.iter().map(|deck| {
            let cards = deck.cards.iter().map(|(_, copies)| *copies as usize).sum();
            format!("{}: {}\n", deck.name, counted(cards, "card"))
        });
        pages.push(("Decks".to_owned(), decks.collect()));
        let public = pages.iter().map(|(title, body)| (title.as_str(), bbcode::defused(body), "Grey", grey));
        let private = self.seats.iter().map(|seat| (seat.name, String::new(), seat.name, seat.colour));
        let tab = |(id, (title, body, owner, colour)): (usize, (&str, String, &str, Colour))| {
            (id.to_string(), json!({ "title": title, "body": body, "color": owner, "visibleColor": colour, "id": id }))
        };
        public.chain(private).enumerate().map(tab).collect()
    }
}

/// The piles of one deck, from `first` to the right.
fn in_a_row(piles: &[Pile], first: Spot) -> impl Iterator<Item = (&Pile, Spot)> {
    let mut left = -footprint(&piles[0])[0] / 2.0;
    piles.iter().map(move |pile| {
        let width = footprint(pile)[0];
        left += width;
        (pile, first.moved([left - width / 2.0, 0.0]))
    })
}

fn snap_point(spot: Spot) -> Value {
    let card = Transform::face_down(spot, 1.0);
    json!({
        "Position": { "x": card.pos_x, "y": SURFACE, "z": card.pos_z },
        "Rotation": { "x": 0.0, "y": card.rot_y, "z": 0.0 },
    })
}

fn hand(seat: &Seat) -> (Transform, Prop<'_>) {
    let transform = Transform::at(seat.edge.moved([0.0, -HAND_SETBACK]), 4.81);
    let colour = Colour { a: Some(0.0), ..seat.colour };
    let prop =
        Prop { name: "HandTrigger", nickname: "", colour, locked: true, fields: vec![("FogColor", seat.name.into())] };
    (Transform { scale_x: 11.77, scale_y: 9.17, scale_z: 4.87, ..transform }, prop)
}

fn piece(piece: &Piece) -> (Transform, Prop<'_>) {
    let (name, height, shade, fields) = match piece.kind {
        PieceKind::Counter { value } => ("Counter", 0.93, 0.082, vec![("Counter", json!({ "value": value }))]),
        PieceKind::Coin => ("Quarter", 1.2, 1.0, Vec::new()),
        PieceKind::Die { sides } => {
            let name = match sides {
                4 => "Die_4",
                8 => "Die_8",
                10 => "Die_10",
                12 => "Die_12",
                20 => "Die_20",
                _ => "Die_6",
            };
            (name, 1.6, 1.0, vec![("MaterialIndex", 0.into())])
        }
    };
    let colour = Colour { r: shade, g: shade, b: shade, a: None };
    let locked = matches!(piece.kind, PieceKind::Counter { .. });
    (Transform::at(piece.spot, height), Prop { name, nickname: &piece.name, colour, locked, fields })
}
