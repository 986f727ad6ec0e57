//! Anybody's save, mod or saved object: where its cards and decks are, at any depth.

mod cards;
mod edit;
mod pieces;
mod survey;

use std::borrow::Cow;

use super::{bbcode, memo};
use crate::diagnostic::{Diagnostic, Place};
use crate::document::json::{self, Fault, Parsed, Part, Scanner, Span};
use crate::files::{Location, MB, decode_text, holds};
pub use cards::SavedCard;
pub use edit::Edits;
pub use pieces::SavedPiece;

const LARGEST_SAVE: u64 = 500 * MB;
/// A larger save is surveyed before it is read, so that refusing it takes no memory.
const LARGEST_READ_AT_ONCE: u64 = 100 * MB;
const MOST_OBJECTS: usize = 1_000_000;

pub struct Save {
    pub file: Location,
    bytes: Vec<u8>,
    /// The file's root, then every card, deck, piece, hand and plate and whatever holds one, in the file's order.
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub span: Span,
    pub kind: ItemKind,
    /// The index of the item that holds this one, and the field in which it does.
    pub holder: Option<(usize, Field)>,
    /// An empty span for a field that is absent.
    fields: [Span; Field::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ItemKind {
    Card,
    Deck,
    /// Anything else that shows a picture or a PDF of its own.
    Piece,
    /// A seat's hand zone.
    Hand,
    #[default]
    Other,
}

/// Declares `Field` with variants that are spelled as the game spells its fields.
macro_rules! fields {
    ($($name:ident)*) => {
        /// The fields that are ever looked at.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[allow(clippy::upper_case_acronyms)]
        pub enum Field { $($name),* }

        impl Field {
            const ALL: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name)),* }
            }
        }
    };
}

fields!(SaveName TabStates GUID Name Transform Nickname Description GMNotes Memo Tags CardID SidewaysCard DeckIDs CustomDeck
    CustomImage CustomPDF CustomUIAssets
    RotationValues Number LuaScript LuaScriptState XmlUI ObjectStates ContainedObjects ChildObjects States);

/// The name of a card, a piece or a deck, as the save has it.
#[derive(Clone, Debug, Default)]
pub struct Nickname<'a>(pub Cow<'a, str>);

impl Nickname<'_> {
    /// As players see it.
    pub fn shown(&self) -> String {
        bbcode::stripped(&self.0)
    }

    /// As it was typed, with any tags.
    pub fn typed(&self) -> String {
        bbcode::undefused(&self.0)
    }
}

impl Item {
    pub fn field(&self, field: Field) -> Option<Span> {
        Some(self.fields[field as usize]).filter(|span| *span != Span::default())
    }
}

impl Save {
    pub fn open(file: &Location) -> Result<Self, Diagnostic> {
        let is_large = file.size().is_ok_and(|size| (LARGEST_READ_AT_ONCE..=LARGEST_SAVE).contains(&size));
        if is_large && let Some((fault, line)) = survey::survey(file.stream()?) {
            return Err(explain(fault, file, line));
        }
        Self::parse(file, file.read(LARGEST_SAVE)?.into_owned())
    }

    /// Reads `bytes` as the content of `file`.
    pub fn parse(file: &Location, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..]);
        let bytes = if is_utf16 { decode_text(&bytes).into_owned().into_bytes() } else { bytes };
        let mut scanner = Scanner::new(&bytes, if bytes.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 });
        let mut items = Vec::new();
        if scanner.peek() != Ok(b'{') {
            let why = if scanner.at == bytes.len() { "it is empty" } else { "it is not a JSON object" };
            return Err(not_a_save(file, why));
        }
        let read = read_item(&mut scanner, &bytes, None, &mut items).and_then(|()| match scanner.peek() {
            Ok(_) => Err(Fault::Expected("the end of the file")),
            Err(_) => Ok(()),
        });
        let line = || bytes[..scanner.at].iter().filter(|byte| **byte == b'\n').count() + 1;
        read.map_err(|fault| explain(fault, file, line()))?;
        let is_object = items[0].field(Field::Name).and(items[0].field(Field::Transform)).is_some();
        if items[0].field(Field::ObjectStates).is_none() && items[0].kind == ItemKind::Other && !is_object {
            return Err(not_a_save(file, "it has no ObjectStates"));
        }
        Ok(Self { file: file.clone(), bytes, items })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A field's value as it is written; empty if it is absent.
    pub fn raw(&self, item: usize, field: Field) -> &[u8] {
        self.items[item].fields[field as usize].of(&self.bytes)
    }

    pub fn text(&self, item: usize, field: Field) -> Cow<'_, str> {
        json::text(self.raw(item, field))
    }

    pub fn nickname(&self, item: usize) -> Nickname<'_> {
        Nickname(self.text(item, Field::Nickname))
    }

    /// The items of a field that is an array, or the members of one that is an object.
    pub fn parts(&self, item: usize, field: Field) -> Vec<Part<'_>> {
        let index_at = |start| self.items.binary_search_by_key(&start, |item| item.span.start()).ok();
        let known = |start| index_at(start).map(|index| self.items[index].span);
        self.items[item].field(field).map(|span| json::parts_among(&self.bytes, span, known)).unwrap_or_default()
    }

    pub fn tags(&self, item: usize) -> Vec<String> {
        self.parts(item, Field::Tags).iter().map(|tag| json::text(tag.value.of(&self.bytes)).into_owned()).collect()
    }

    /// Whether other objects are its states, or are attached to it.
    pub fn has_parts(&self, item: usize) -> bool {
        [Field::States, Field::ChildObjects].iter().any(|field| self.raw(item, *field).contains(&b':'))
    }

    /// Whether the file still holds what was read.
    pub fn is_current(&self) -> bool {
        let is_same = self.file.on_disk().is_some_and(|path| holds(path, &self.bytes));
        // One in UTF-16 is held as UTF-8.
        is_same || Self::open(&self.file).is_ok_and(|now| now.bytes == self.bytes)
    }

    /// Calls `found` with every address in the file: of pictures, models, sounds and PDFs.
    pub fn each_url(&self, found: &mut dyn FnMut(&str)) {
        fn walk(scanner: &mut Scanner, bytes: &[u8], found: &mut dyn FnMut(&str)) -> Parsed<Span> {
            scanner.value(|scanner, name, _| {
                let value = walk(scanner, bytes, found)?;
                if name.ends_with(b"URL") || name.ends_with(b"Url") {
                    found(&json::text(value.of(bytes)));
                }
                Ok(())
            })
        }
        let _ = walk(&mut Scanner::new(&self.bytes, self.items[0].span.start()), &self.bytes, found);
    }
}

fn read_item(scanner: &mut Scanner, bytes: &[u8], holder: Option<(usize, Field)>, items: &mut Vec<Item>) -> Parsed<()> {
    let index = items.len();
    if index > MOST_OBJECTS {
        return Err(Fault::TooMany);
    }
    items.push(Item { holder, ..Item::default() });
    items[index].span = scanner.value(|scanner, name, _| {
        let Some(&field) = Field::ALL.iter().find(|field| field.name().as_bytes() == name) else {
            return scanner.skip().map(drop);
        };
        items[index].fields[field as usize] = match field {
            Field::ObjectStates | Field::ContainedObjects | Field::ChildObjects | Field::States => {
                scanner.value(|scanner, _, _| read_item(scanner, bytes, Some((index, field)), items))?
            }
            _ => scanner.skip()?,
        };
        Ok(())
    })?;
    let value = |field: Field| items[index].fields[field as usize].of(bytes);
    items[index].kind = match value(Field::Name) {
        b"\"Card\"" | b"\"CardCustom\"" => ItemKind::Card,
        b"\"Deck\"" | b"\"DeckCustom\"" => ItemKind::Deck,
        b"\"HandTrigger\"" => ItemKind::Hand,
        // Tools that write saves do not all name things as the game does.
        _ if value(Field::DeckIDs).iter().any(u8::is_ascii_digit) => ItemKind::Deck,
        _ if json::count(value(Field::CardID)).is_some_and(|id| id >= 100) => ItemKind::Card,
        _ if holder.is_some() || value(Field::ObjectStates).is_empty() => {
            let has_own = |field| value(field).contains(&b':');
            if has_own(Field::CustomImage) || has_own(Field::CustomPDF) { ItemKind::Piece } else { ItemKind::Other }
        }
        _ => ItemKind::Other,
    };
    let memo = json::text(items[index].fields[Field::Memo as usize].of(bytes));
    let is_plate = [memo::REFEREE, memo::DISPENSER].iter().any(|kind| memo.starts_with(kind));
    if holder.is_some() && items[index].kind == ItemKind::Other && items.len() == index + 1 && !is_plate {
        items.pop();
    }
    Ok(())
}

fn not_a_save(file: &Location, why: &str) -> Diagnostic {
    Diagnostic::error(format!("this is not a Tabletop Simulator save: {why}"))
        .at(Place::file(file))
        .hint("give a .json file from the game's Saves, Saves/Saved Objects or Mods/Workshop folder")
}

fn explain(fault: Fault, file: &Location, line: usize) -> Diagnostic {
    const RESAVE: &str = "save it again from the game, or use a backup or an autosave";
    let (message, hint) = match fault {
        Fault::Truncated => ("the save is truncated: it ends in the middle of its JSON".to_owned(), RESAVE),
        Fault::Expected(what) => (format!("the save is not valid JSON: {what} should be here"), RESAVE),
        Fault::TooDeep => (
            format!("the save is nested deeper than the limit of {} levels", json::DEEPEST),
            "take the innermost bags out of each other",
        ),
        Fault::TooMany => {
            ("the save is over the limit of 1,000,000 cards and decks".to_owned(), "save its decks as separate objects")
        }
    };
    Diagnostic::error(message).at(Place::line(file, line)).hint(hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_damage_makes_the_reader_panic() {
        let sample = include_bytes!("../../../tests/data/format-1/save.json");
        let mut random = fastrand::Rng::with_seed(7);
        let mut readable = 0;
        for _ in 0..1000 {
            let mut bytes = sample.to_vec();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                let end = (at + random.usize(..12)).min(bytes.len());
                bytes.splice(at..end, random.choice(b"{}[]\",:\\/*-9e\xff\0 ").copied());
            }
            if let Ok(save) = Save::parse(&Location::disk("save.json"), bytes) {
                readable += usize::from(!save.cards().is_empty());
                save.each_url(&mut |_| {});
            }
        }
        assert!((1..1000).contains(&readable), "{readable}");
    }
}
