//! The JSON of saves and objects, with the fields that the game writes, in its order.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::Placement;
use super::form::{CARD_THICKNESS, Form};
use super::tabletop::{SURFACE, Spot};
use super::texts::CardText;
use crate::game::{self, Container};

const CARD_GREY: Colour = Colour { r: 0.713235259, g: 0.713235259, b: 0.713235259, a: None };

/// A tile's colour is that of its edge alone.
const CARDBOARD: Colour = Colour { r: 0.35, g: 0.3, b: 0.25, a: None };
const LEATHER: Colour = Colour { r: 0.706, g: 0.367, b: 0.0, a: None };
const INFINITE_BLUE: Colour = Colour { r: 0.306, g: 0.373, b: 1.0, a: None };

/// An entry of `CustomDeck`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct CustomDeck {
    #[serde(rename = "FaceURL")]
    pub face_url: String,
    #[serde(rename = "BackURL")]
    pub back_url: String,
    #[serde(rename = "NumWidth")]
    pub columns: u32,
    #[serde(rename = "NumHeight")]
    pub rows: u32,
    pub back_is_hidden: bool,
    pub unique_back: bool,
    /// 0 is a rounded rectangle.
    #[serde(rename = "Type")]
    pub shape: u32,
    /// What a save says of it besides.
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

impl CustomDeck {
    pub fn of(placement: &Placement) -> Self {
        Self {
            face_url: placement.face.clone(),
            back_url: placement.back.clone(),
            columns: placement.columns,
            rows: placement.rows,
            // A card's own back would tell opponents what it is, so they see the neutral last cell instead.
            back_is_hidden: !placement.unique_back,
            unique_back: placement.unique_back,
            shape: placement.shape,
            others: Map::new(),
        }
    }

    pub fn has_slot(&self, slot: u32) -> bool {
        slot < self.columns.saturating_mul(self.rows)
    }

    /// A picture that it lacks stays empty.
    pub fn with_urls(&self, mut url: impl FnMut(&str) -> String) -> Self {
        let mut url = |name: &str| if name.is_empty() { String::new() } else { url(name) };
        Self { face_url: url(&self.face_url), back_url: url(&self.back_url), others: Map::new(), ..*self }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Transform {
    pub pos_x: f64,
    pub pos_y: f64,
    pub pos_z: f64,
    pub rot_x: f64,
    pub rot_y: f64,
    pub rot_z: f64,
    pub scale_x: f64,
    pub scale_y: f64,
    pub scale_z: f64,
}

impl Transform {
    pub fn at(spot: Spot, height: f64) -> Self {
        let (pos_x, pos_z, rot_y) = (rounded(spot.x), rounded(spot.z), spot.turn.rem_euclid(360.0));
        let pos_y = rounded(height + spot.lift);
        Self { pos_x, pos_y, pos_z, rot_x: 0.0, rot_y, rot_z: 0.0, scale_x: 1.0, scale_y: 1.0, scale_z: 1.0 }
    }

    /// A card at `rotY` 0 is upside down to whoever sits at `rotY` 0.
    pub fn face_down(spot: Spot, scale: f64) -> Self {
        let upright = Self::at(Spot { turn: spot.turn + 180.0, ..spot }, 1.0);
        Self { rot_z: 180.0, scale_x: rounded(scale), scale_z: rounded(scale), ..upright }
    }

    /// A piece that lies on the table, upright to whoever sits at the spot's turn. A die shows its second face.
    pub fn face_up(spot: Spot, form: Form) -> Self {
        let turn = spot.turn + if form.is_turned() { 90.0 } else { 180.0 };
        let [scale_x, scale_y, scale_z] = form.scales();
        Self { scale_x, scale_y, scale_z, ..Self::at(Spot { turn, ..spot }, SURFACE + form.origin_height()) }
    }
}

fn rounded(number: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (number * 1000.0).round() / 1000.0 + 0.0
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Colour {
    pub r: f64,
    pub g: f64,
    pub b: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a: Option<f64>,
}

impl Colour {
    pub const WHITE: Self = Self { r: 1.0, g: 1.0, b: 1.0, a: None };
}

/// The field by which an object is not turned when a player zooms in on it.
pub fn level_view() -> (&'static str, Value) {
    ("AltLookAngle", json!({ "x": 0.0, "y": 0.0, "z": 0.0 }))
}

/// Six hex digits that do not repeat, and are the same on every run.
pub struct Guids(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guid(pub u32);

impl Guids {
    pub fn new(seed: &str) -> Self {
        let [a, b, c, ..] = *blake3::hash(seed.as_bytes()).as_bytes();
        Self(u32::from_be_bytes([0, a, b, c]))
    }

    pub fn take(&mut self) -> Guid {
        // An odd step visits every value before it comes round.
        self.0 = (self.0 + 0x9e_3779) & 0xff_ffff;
        Guid(self.0)
    }
}

impl Serialize for Guid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:06x}", self.0))
    }
}

#[derive(Clone, Copy)]
pub struct CardObject<'a> {
    pub text: &'a CardText,
    pub memo: &'a str,
    pub key: u32,
    pub sheet: &'a CustomDeck,
    pub slot: u32,
    pub sideways: bool,
}

impl CardObject<'_> {
    pub fn id(&self) -> u32 {
        self.key * 100 + self.slot
    }
}

pub struct Object<'a> {
    pub guid: Guid,
    pub transform: Transform,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Card(CardObject<'a>),
    Deck { name: String, cards: Vec<(Guid, CardObject<'a>)> },
    Piece(PieceObject<'a>),
    Bag { container: Container, name: String, memo: String, contents: Vec<Object<'a>> },
    Prop(Prop<'a>),
}

pub struct PieceObject<'a> {
    pub text: &'a CardText,
    pub memo: &'a str,
    pub form: Form,
    /// `CustomImage`.
    pub image: Value,
    /// A die's `RotationValues`.
    pub faces: Option<Value>,
}

/// Anything on the table that no row of the game describes.
pub struct Prop<'a> {
    /// The game's name for its kind.
    pub name: &'a str,
    pub nickname: &'a str,
    pub colour: Colour,
    pub locked: bool,
    /// The fields of its kind alone.
    pub fields: Vec<(&'static str, Value)>,
}

/// A deck or, since a deck cannot hold one card, a bare card.
pub fn pile<'a>(name: String, cards: Vec<CardObject<'a>>, transform: Transform, guids: &mut Guids) -> Object<'a> {
    // The position is the middle of the pile, whose lower half must be above the table.
    let pos_y = rounded(transform.pos_y + cards.len().min(500) as f64 * CARD_THICKNESS / 2.0);
    let kind = match cards[..] {
        [card] => Kind::Card(card),
        _ => Kind::Deck { name, cards: cards.into_iter().map(|card| (guids.take(), card)).collect() },
    };
    Object { guid: guids.take(), transform: Transform { pos_y, ..transform }, kind }
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write(true, serializer)
    }
}

impl Object<'_> {
    /// Without `has_cards`, a deck has `null` in their place.
    pub fn write<S: Serializer>(&self, has_cards: bool, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write_labels(&mut map)?;
        self.write_switches(&mut map)?;
        self.write_own_fields(&mut map)?;
        let is_own = |name: &str| matches!(&self.kind, Kind::Prop(prop) if prop.fields.iter().any(|own| own.0 == name));
        for script in ["LuaScript", "LuaScriptState", "XmlUI"].into_iter().filter(|name| !is_own(name)) {
            map.serialize_entry(script, "")?;
        }
        if let Kind::Deck { cards, .. } = &self.kind {
            let object = |&(guid, card)| Object { guid, transform: self.transform, kind: Kind::Card(card) };
            map.serialize_entry("ContainedObjects", &has_cards.then(|| Sequence(cards.iter().map(object))))?;
        }
        if let Kind::Bag { contents, .. } = &self.kind {
            map.serialize_entry("ContainedObjects", contents)?;
        }
        map.end()
    }

    fn write_labels<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let (name, nickname, colour, text, memo) = match &self.kind {
            Kind::Card(card) => ("Card", card.text.name.as_str(), CARD_GREY, Some(card.text), Some(card.memo)),
            Kind::Deck { name, .. } => ("DeckCustom", name.as_str(), CARD_GREY, None, None),
            Kind::Piece(PieceObject { text, memo, form, .. }) => {
                let colour =
                    if matches!(form.kind, game::Kind::Tile | game::Kind::Board) { CARDBOARD } else { Colour::WHITE };
                (form.object_name(), text.name.as_str(), colour, Some(*text), Some(*memo))
            }
            Kind::Bag { container: Container::Bag, name, memo, .. } => {
                ("Bag", name.as_str(), LEATHER, None, Some(memo.as_str()))
            }
            Kind::Bag { name, memo, .. } => ("Infinite_Bag", name.as_str(), INFINITE_BLUE, None, Some(memo.as_str())),
            Kind::Prop(prop) => (prop.name, prop.nickname, prop.colour, None, None),
        };
        map.serialize_entry("GUID", &self.guid)?;
        map.serialize_entry("Name", name)?;
        map.serialize_entry("Transform", &self.transform)?;
        map.serialize_entry("Nickname", nickname)?;
        map.serialize_entry("Description", text.and_then(|text| text.description.as_deref()).unwrap_or(""))?;
        map.serialize_entry("GMNotes", text.and_then(|text| text.gm_notes.as_deref()).unwrap_or(""))?;
        memo.map_or(Ok(()), |memo| map.serialize_entry("Memo", memo))?;
        if let Kind::Piece(_) = self.kind {
            map.serialize_entry(level_view().0, &level_view().1)?;
        }
        map.serialize_entry("ColorDiffuse", &colour)?;
        let tags = text.map(|text| &text.tags).filter(|tags| !tags.is_empty());
        tags.map_or(Ok(()), |tags| map.serialize_entry("Tags", tags))
    }

    fn write_switches<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("LayoutGroupSortIndex", &0)?;
        map.serialize_entry("Value", &0)?;
        let piece = if let Kind::Piece(piece) = &self.kind { Some(piece.form.kind) } else { None };
        let switches = [
            ("Locked", piece == Some(game::Kind::Board) || matches!(self.kind, Kind::Prop(Prop { locked: true, .. }))),
            ("Grid", piece != Some(game::Kind::Die)),
            ("Snap", piece != Some(game::Kind::Die)),
            ("IgnoreFoW", false),
            ("MeasureMovement", false),
            ("DragSelectable", true),
            ("Autoraise", true),
            ("Sticky", true),
            ("Tooltip", true),
            ("GridProjection", false),
            ("HideWhenFaceDown", matches!(self.kind, Kind::Card(_) | Kind::Deck { .. })),
            ("Hands", matches!(self.kind, Kind::Card(_))),
        ];
        switches.iter().try_for_each(|(name, is_on)| map.serialize_entry(name, is_on))
    }

    fn write_own_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let sheets: BTreeMap<u32, &CustomDeck> = match &self.kind {
            Kind::Prop(prop) => return prop.fields.iter().try_for_each(|(key, value)| map.serialize_entry(key, value)),
            Kind::Piece(PieceObject { image, faces, .. }) => {
                map.serialize_entry("CustomImage", image)?;
                return faces.iter().try_for_each(|faces| map.serialize_entry("RotationValues", faces));
            }
            Kind::Bag { container, .. } => {
                ["MaterialIndex", "MeshIndex"].iter().try_for_each(|key| map.serialize_entry(key, &-1))?;
                return if *container == Container::Bag {
                    map.serialize_entry("Bag", &json!({ "Order": 0 }))
                } else {
                    Ok(())
                };
            }
            Kind::Card(card) => {
                map.serialize_entry("CardID", &card.id())?;
                map.serialize_entry("SidewaysCard", &card.sideways)?;
                BTreeMap::from([(card.key, card.sheet)])
            }
            Kind::Deck { cards, .. } => {
                map.serialize_entry("SidewaysCard", &cards.iter().all(|(_, card)| card.sideways))?;
                map.serialize_entry("DeckIDs", &Sequence(cards.iter().map(|(_, card)| card.id())))?;
                cards.iter().map(|(_, card)| (card.key, card.sheet)).collect()
            }
        };
        map.serialize_entry("CustomDeck", &sheets)
    }
}

/// An array that is written without being collected.
struct Sequence<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub struct Envelope<'a> {
    pub fields: Map<String, Value>,
    pub objects: Vec<Object<'a>>,
}

impl<'a> Envelope<'a> {
    pub fn saved_object(objects: Vec<Object<'a>>) -> Self {
        let fields = json!({
            "SaveName": "", "Date": "", "VersionNumber": "", "GameMode": "", "GameType": "", "GameComplexity": "",
            "Tags": [], "Gravity": 0.5, "PlayArea": 0.5, "Table": "", "Sky": "", "Note": "", "TabStates": {},
            "LuaScript": "", "LuaScriptState": "", "XmlUI": "",
        });
        Self { fields: Map::new(), objects }.with(fields)
    }

    /// Sets the fields of a JSON object: one that is here already keeps its place.
    pub fn with(mut self, fields: Value) -> Self {
        if let Value::Object(fields) = fields {
            self.fields.extend(fields);
        }
        self
    }
}
