//! Turns the decks of anybody's save into the files of a game.

mod cache;
mod pictures;
mod writing;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::cut::Cut;
use super::objects::CustomDeck;
use super::save::{Field, SavedCard};
use super::{Memo, Save, bbcode};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, counted};
use crate::document::json;
use crate::files::safe_name;
use crate::game::{MOST_COPIES, UniqueNames};
pub use cache::Cache;

const LOOSE_CARDS: &str = "Loose cards";

#[derive(Default)]
pub struct Import {
    /// The save's own name; it may be empty.
    name: String,
    pub cards: Vec<Card>,
    pub decks: Vec<Deck>,
    /// Each picture that is to be made, and its path in the game's folder.
    cuts: BTreeMap<Cut, String>,
    pub notes: Diagnostics,
}

pub struct Card {
    id: String,
    /// As a cell.
    name: String,
    pub copies: u32,
    said: Said,
    face: Cut,
    back: Cut,
    /// The game's scale for it, if Cardwright set that from its real size.
    scale: Option<f64>,
}

/// What the save says of a card, as it says it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Said {
    nickname: String,
    description: String,
    gm_notes: String,
    tags: Vec<String>,
    script: String,
}

pub struct Deck {
    name: String,
    /// (card, copies), from the top.
    cards: Vec<(usize, u32)>,
    count: u32,
}

impl Import {
    pub fn new(save: &Save) -> Result<Self, Diagnostic> {
        let saved = save.cards();
        let custom: Vec<_> = saved.iter().filter_map(|card| Some((card, card.sheet.as_ref()?))).collect();
        let refused = |why: &str, hint: &str| Err(Diagnostic::error(why).at(Place::file(&save.file)).hint(hint));
        if custom.is_empty() {
            return refused("the save has no cards with pictures of their own", "`tts inspect` shows what it holds");
        }
        if custom.len() as u64 > MOST_COPIES {
            return refused("the save is over the limit of 100,000 cards", "save fewer of its decks as an object");
        }
        let mut import = Self { name: save.text(0, Field::SaveName).trim().to_owned(), ..Self::default() };
        if custom.len() < saved.len() {
            let skipped = counted(saved.len() - custom.len(), "card");
            import.notes.push(Diagnostic::note(format!("left out {skipped} with no sheet, such as playing cards")));
        }
        if let pieces @ 1.. = save.pieces().iter().map(|piece| piece.copies).sum() {
            let message =
                format!("left out {}, such as tokens and boards: only cards are imported", counted(pieces, "piece"));
            import.notes.push(Diagnostic::note(message));
        }
        import.gather(save, &custom);
        import.name_cards();
        import.name_pictures();
        let scripted = import.cards.iter().filter(|card| !card.said.script.is_empty()).count();
        if scripted > 0 {
            let cards = counted(scripted, "card");
            let message = format!("the scripts of {cards} are kept in scripts/, and a build leaves them off");
            import.notes.push(Diagnostic::note(message));
        }
        Ok(import)
    }

    /// Copies are one card if they have the same pictures, and the save says the same of them.
    fn gather(&mut self, save: &Save, custom: &[(&SavedCard, &Arc<CustomDeck>)]) {
        let mut known = HashMap::new();
        let mut piles: BTreeMap<(usize, String), Vec<usize>> = BTreeMap::new();
        for (saved, sheet) in custom {
            let new = Card::of(save, saved, sheet);
            // Copies may differ in how they are turned.
            let identity = (new.id.clone(), new.said.clone(), Cut::sides(sheet, saved.slot()));
            let index = *known.entry(identity).or_insert(self.cards.len());
            match self.cards.get_mut(index) {
                Some(card) => card.copies += 1,
                None => self.cards.push(new),
            }
            let pile = match (saved.deck, Memo::parse(&saved.memo).and_then(|memo| memo.deck)) {
                (Some(deck), _) => (deck, save.nickname(deck).shown()),
                (None, own_deck) => (usize::MAX, own_deck.unwrap_or(LOOSE_CARDS).to_owned()),
            };
            piles.entry(pile).or_default().push(index);
        }
        let mut alike = HashMap::new();
        for ((_, name), mut cards) in piles {
            let deck = Deck { name: name.trim().to_owned(), cards: tally(&cards), count: 0 };
            cards.sort_unstable();
            let index = *alike.entry((name, cards)).or_insert(self.decks.len());
            self.decks.extend((index == self.decks.len()).then_some(deck));
            self.decks[index].count += 1;
        }
        for (number, deck) in (1..).zip(&mut self.decks).filter(|(_, deck)| deck.name.is_empty()) {
            deck.name = format!("Deck {number}");
        }
    }

    /// A row with no name would not be read as a card.
    fn name_cards(&mut self) {
        let mut ids = UniqueNames::default();
        let mut clashing = Vec::new();
        for (number, card) in (1..).zip(&mut self.cards) {
            if card.name.is_empty() {
                card.name = format!("Card {number}");
            }
            let choices = [safe_name(&card.id), safe_name(&card.name)];
            card.id = choices.into_iter().find(|id| !id.is_empty()).unwrap_or(format!("card-{number}"));
            clashing.extend((!ids.claim(&card.id)).then_some(card));
        }
        clashing.into_iter().for_each(|card| card.id = ids.numbered(&card.id));
    }

    /// A picture is named after the first card that shows it. Ids are safe as file names, whatever the save holds.
    fn name_pictures(&mut self) {
        for card in &self.cards {
            self.cuts.entry(card.face.clone()).or_insert_with(|| format!("faces/{}.png", card.id));
        }
        for card in &self.cards {
            self.cuts.entry(card.back.clone()).or_insert_with(|| format!("backs/{}.png", card.id));
        }
    }
}

impl Card {
    fn of(save: &Save, saved: &SavedCard, sheet: &CustomDeck) -> Self {
        let text =
            |field| saved.item.map(|item| save.text(item, field).trim().replace("\r\n", "\n")).unwrap_or_default();
        let sideways = saved.item.or(saved.deck).is_some_and(|item| save.raw(item, Field::SidewaysCard) == b"true");
        let [face, back] = Cut::sides(sheet, saved.slot()).map(|cut| Cut { sideways, ..cut });
        let scale = saved.item.and_then(|item| save.member(item, Field::Transform, "scaleZ"));
        let memo = Memo::parse(&saved.memo);
        let said = Said {
            nickname: text(Field::Nickname),
            description: text(Field::Description),
            gm_notes: text(Field::GMNotes),
            tags: saved.item.map(|item| save.tags(item)).unwrap_or_default(),
            script: text(Field::LuaScript),
        };
        Self {
            id: memo.map_or("", |memo| memo.card).to_owned(),
            name: bbcode::escaped(saved.nickname.shown().trim()),
            copies: 1,
            said,
            face,
            back,
            scale: memo.and(scale).and_then(|scale| json::text(scale.of(save.bytes())).parse().ok()),
        }
    }
}

/// (card, copies) in order of first appearance.
fn tally(cards: &[usize]) -> Vec<(usize, u32)> {
    let mut copies = HashMap::new();
    cards.iter().for_each(|&card| *copies.entry(card).or_default() += 1);
    cards.iter().filter_map(|card| copies.remove_entry(card)).collect()
}
