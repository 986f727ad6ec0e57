//! The loose objects that differ between two saves, as a list for `in_game.lua`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use super::Survey;
use crate::document::json::{self, Part, Span};

/// One object for another. Either may be absent.
pub struct Swap<'a> {
    /// With its print.
    old: Option<(Object<'a>, u32)>,
    new: Option<Object<'a>>,
}

struct Object<'a> {
    /// Of the whole save.
    bytes: &'a [u8],
    span: Span,
    members: Vec<Part<'a>>,
}

/// As bits, so that it can be a key.
type Position = [u64; 3];

impl<'a> Object<'a> {
    /// `bytes` is a save that has nothing but `ObjectStates`.
    fn all_in(bytes: &'a [u8]) -> Vec<Self> {
        let objects = json::parts(bytes, Span::new(0..bytes.len())).pop().map(|list| json::parts(bytes, list.value));
        let object = |Part { value: span, .. }| Self { bytes, span, members: json::parts(bytes, span) };
        objects.into_iter().flatten().map(object).collect()
    }

    fn member(&self, name: &str) -> Span {
        self.members.iter().find(|member| member.name == name.as_bytes()).map_or(Span::default(), |member| member.value)
    }

    fn text(&self, name: &str) -> Cow<'a, str> {
        json::text(self.member(name).of(self.bytes))
    }

    fn position(&self) -> Position {
        let transform: serde_json::Value =
            serde_json::from_slice(self.member("Transform").of(self.bytes)).unwrap_or_default();
        ["posX", "posY", "posZ"].map(|axis| transform[axis].as_f64().unwrap_or(0.0).to_bits())
    }

    /// The JSON of the members whose names are wanted, each with a comma after it.
    fn members_where(&self, is_wanted: impl Fn(&[u8]) -> bool) -> String {
        let members = self.members.iter().filter(|member| is_wanted(member.name));
        members.map(|member| String::from_utf8_lossy(member.whole.of(self.bytes)) + ",").collect()
    }
}

/// An update moves nothing, so an object is known by its place. Its GUID changes only if a card becomes a deck, or a
/// deck a card.
pub fn between<'a>(survey: &'a Survey, wanted: &'a [u8]) -> Vec<Swap<'a>> {
    let old = Object::all_in(survey.save.bytes()).into_iter().zip(survey.prints.iter().copied());
    let mut unpaired: HashMap<Position, Vec<(Object, u32)>> = HashMap::new();
    old.for_each(|old| unpaired.entry(old.0.position()).or_default().push(old));
    let mut swaps: Vec<Swap> =
        Object::all_in(wanted).into_iter().map(|new| Swap { old: None, new: Some(new) }).collect();
    for needs_guid in [true, false] {
        for Swap { old, new } in swaps.iter_mut().filter(|swap| swap.old.is_none()) {
            let Some((new, here)) = new.as_ref().and_then(|new| Some((new, unpaired.get_mut(&new.position())?))) else {
                continue;
            };
            let found = here.iter().position(|(old, _)| !needs_guid || old.text("GUID") == new.text("GUID"));
            *old = found.map(|index| here.remove(index));
        }
    }
    swaps.retain(|Swap { old, new }| {
        old.as_ref().map(|(old, _)| old.span.of(old.bytes)) != new.as_ref().map(|new| new.span.of(new.bytes))
    });
    swaps.extend(unpaired.into_values().flatten().map(|old| Swap { old: Some(old), new: None }));
    swaps
}

/// Their JSON, with commas between them.
pub fn new_objects(swaps: &[Swap]) -> String {
    let objects = swaps.iter().filter_map(|swap| swap.new.as_ref());
    objects.map(|new| String::from_utf8_lossy(new.span.of(new.bytes))).collect::<Vec<_>>().join(",")
}

/// The items of a list of the `Swap`s that `in_game.lua` describes.
pub fn as_lua(swaps: &[Swap]) -> String {
    let mut lua = String::new();
    for Swap { old, new } in swaps {
        lua.push('{');
        if let Some((old, print)) = old {
            let _ = write!(lua, "guid={},print={print},", literal(&old.text("GUID")));
        }
        if let Some(new) = new {
            let has_script = |object: &Object| !object.text("LuaScript").is_empty();
            let keeps_state = has_script(new)
                && old
                    .iter()
                    .any(|(old, _)| has_script(old) && old.text("LuaScriptState") == new.text("LuaScriptState"));
            let is_own = |name: &[u8]| matches!(name, b"Locked" | b"LuaScript" | b"LuaScriptState");
            let body = new.members_where(|name| !is_own(name));
            let own = new.members_where(|name| is_own(name) && !(keeps_state && name == b"LuaScriptState"));
            let (body, own) = (literal(body.trim_end_matches(',')), literal(&own));
            let [x, y, z] = new.position().map(f64::from_bits);
            let _ = write!(lua, "body={body},own={own},keeps_state={keeps_state},position={{{x},{y},{z}}}");
        }
        lua.push_str("},\n");
    }
    lua
}

/// A Lua string that holds this JSON in ASCII, which means the same whatever encoding the game reads it in.
fn literal(json: &str) -> String {
    let mut literal = String::with_capacity(json.len() + 2);
    literal.push('\'');
    for character in json.chars() {
        match character {
            '\\' | '\'' => literal.extend(['\\', character]),
            // In JSON these stand only between values.
            '\n' | '\r' | '\t' => literal.push(' '),
            ' '..='~' => literal.push(character),
            _ => character.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(literal, "\\\\u{unit:04x}")),
        }
    }
    literal + "'"
}
