//! Everything that the game is told about each card, and the piles that the cards make.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::memo::{Memo, Roster};
use super::objects::{self, CardObject, CustomDeck, Envelope, Guids, Object, Transform};
use super::tabletop::{self, Plan, Spot, Stacks};
use super::texts::{CardText, Texts};
use super::{Placement, SheetHome, bbcode};
use crate::game::{Deck, Game};
use crate::units::{MM, Size};

/// How long a card is in the game at scale 1.
pub const LENGTH_AT_SCALE_1: f64 = 80.0 * MM;
/// The largest key whose `CardID`s fit the game's 32-bit integers.
const LARGEST_KEY: u32 = 21_474_835;

#[derive(Debug)]
pub struct Catalog {
    pub(super) texts: Vec<CardText>,
    pub(super) placements: Vec<Placement>,
    /// Each pair of a face sheet and a back, under its `CustomDeck` key, with file names for addresses.
    pub(super) sheets: Vec<(u32, CustomDeck)>,
    /// For each card, an index into `sheets`.
    pub(super) sheet_of: Vec<usize>,
    /// One for each of `Game::decks`.
    rosters: Vec<Roster>,
    piles: Vec<Pile>,
    pub(super) plan: Plan,
}

/// The cards of one size in one deck: the game cannot stack different sizes.
#[derive(Debug)]
pub struct Pile {
    /// Index into `Game::decks`.
    pub deck: usize,
    /// Upright.
    pub size: Size,
    cards: Vec<PileCard>,
}

#[derive(Debug)]
struct PileCard {
    card: usize,
    copies: u32,
    memo: String,
}

impl Catalog {
    /// `placements` has one for each of `game.cards`.
    pub fn new(game: &Game, texts: Texts, placements: Vec<Placement>) -> Self {
        let (sheets, sheet_of) = keyed_sheets(&placements);
        let roster = |deck: &Deck| Roster::new(deck.cards.iter().map(|&(card, _)| game.cards[card].id.as_str()));
        let rosters = game.decks.iter().map(roster).collect();
        let Texts { cards: texts, plan } = texts;
        let mut catalog = Self { texts, placements, sheets, sheet_of, rosters, piles: Vec::new(), plan };
        catalog.piles = (0..game.decks.len()).flat_map(|deck| catalog.piles_of(game, deck)).collect();
        catalog
    }

    /// The file names of all sheets and backs.
    pub fn pictures(&self) -> BTreeSet<&str> {
        self.sheets.iter().flat_map(|(_, sheet)| [sheet.face_url.as_str(), sheet.back_url.as_str()]).collect()
    }

    /// The game's decks, side by side and face down.
    pub fn saved_object(&self, game: &Game, home: &SheetHome) -> Vec<u8> {
        let piles: Vec<&Pile> = self.piles.iter().flat_map(|pile| pile.instances(game)).collect();
        let spots = tabletop::side_by_side(&piles);
        let sheets = self.sheets_at(home);
        let objects = self.objects(game, piles.into_iter().zip(spots), &sheets, &mut Guids::new(&game.id));
        Envelope::saved_object(objects).to_bytes()
    }

    /// A whole table, as `[table]` describes it.
    pub fn table(&self, game: &Game, home: &SheetHome) -> Vec<u8> {
        let mut stacks = Stacks::default();
        let placed = self.plan.place(game, &self.piles, &mut stacks);
        let (sheets, mut guids) = (self.sheets_at(home), Guids::new(&game.id));
        let decks = self.objects(game, placed.iter().copied(), &sheets, &mut guids);
        let tags = self.texts.iter().flat_map(|text| &text.tags).map(String::as_str).collect();
        let deck_spots = placed.iter().map(|(_, spot)| *spot);
        self.plan.envelope(game, decks, deck_spots, &tags, &mut guids, stacks).to_bytes()
    }

    /// The memo of a card that is in `deck` so many times, or in no deck.
    pub(super) fn memo<'a>(&'a self, game: &'a Game, card: usize, deck: Option<(usize, u32)>) -> Memo<'a> {
        let id = &game.cards[card].id;
        Memo {
            game: &game.id,
            card: id,
            deck: deck.map(|(deck, _)| game.decks[deck].id.as_str()),
            copies: deck.map(|(_, copies)| copies),
            roster: deck.map(|(deck, _)| self.rosters[deck].part_with(id)),
            look: Some(&self.placements[card].look),
            language: game.languages.translation().map(|language| language.code()),
        }
    }

    pub(super) fn card_object<'a>(
        &'a self,
        card: usize,
        memo: &'a str,
        sheet: (u32, &'a CustomDeck),
    ) -> CardObject<'a> {
        let Placement { slot, sideways, .. } = self.placements[card];
        CardObject { text: &self.texts[card], memo, key: sheet.0, sheet: sheet.1, slot, sideways }
    }

    fn piles_of(&self, game: &Game, deck: usize) -> Vec<Pile> {
        let mut piles: Vec<Pile> = Vec::new();
        for &(card, copies) in &game.decks[deck].cards {
            let size = upright_size(game, card);
            let entry = PileCard { card, copies, memo: self.memo(game, card, Some((deck, copies))).to_string() };
            match piles.iter_mut().find(|pile| pile.size == size) {
                Some(pile) => pile.cards.push(entry),
                None => piles.push(Pile { deck, size, cards: vec![entry] }),
            }
        }
        piles
    }

    fn sheets_at(&self, home: &SheetHome) -> Vec<(u32, CustomDeck)> {
        self.sheets.iter().map(|(key, sheet)| (*key, sheet.with_urls(|name| home.url(name)))).collect()
    }

    fn objects<'a>(
        &'a self,
        game: &Game,
        placed: impl Iterator<Item = (&'a Pile, Spot)>,
        sheets: &'a [(u32, CustomDeck)],
        guids: &mut Guids,
    ) -> Vec<Object<'a>> {
        let object = |(pile, spot): (&'a Pile, Spot)| {
            let copies = pile.cards.iter().flat_map(|entry| {
                let (key, sheet) = &sheets[self.sheet_of[entry.card]];
                std::iter::repeat_n(self.card_object(entry.card, &entry.memo, (*key, sheet)), entry.copies as usize)
            });
            let transform = Transform::face_down(spot, pile.size.height / LENGTH_AT_SCALE_1);
            objects::pile(
                bbcode::defused(&game.translated(&game.decks[pile.deck].name)),
                copies.collect(),
                transform,
                guids,
            )
        };
        placed.map(object).collect()
    }
}

impl Pile {
    pub fn copies(&self) -> usize {
        self.cards.iter().map(|card| card.copies as usize).sum()
    }

    /// This pile, as often as the game has its deck.
    pub fn instances(&self, game: &Game) -> impl Iterator<Item = &Self> + use<'_> {
        std::iter::repeat_n(self, game.decks[self.deck].count as usize)
    }
}

pub fn upright_size(game: &Game, card: usize) -> Size {
    game.tables[game.cards[card].table].size.portrait()
}

/// The first key from `key` on that `is_free`.
pub fn free_key(mut key: u32, mut is_free: impl FnMut(u32) -> bool) -> u32 {
    while !is_free(key) {
        key = key % LARGEST_KEY + 1;
    }
    key
}

/// Keys come from the sheets' content-hashed names, so that different sheets do not clash when decks are merged.
fn keyed_sheets(placements: &[Placement]) -> (Vec<(u32, CustomDeck)>, Vec<usize>) {
    let (mut sheets, mut indices, mut taken) = (Vec::new(), HashMap::new(), HashSet::new());
    let mut sheet_of = Vec::with_capacity(placements.len());
    for placement in placements {
        let Placement { face, back, columns, rows, unique_back, .. } = placement;
        sheet_of.push(*indices.entry((face, back, columns, rows, unique_back)).or_insert_with(|| {
            let [a, b, c, d, ..] = *blake3::hash(format!("{face}\n{back}").as_bytes()).as_bytes();
            let key = free_key(u32::from_be_bytes([a, b, c, d]) % LARGEST_KEY + 1, |key| taken.insert(key));
            sheets.push((key, CustomDeck::of(placement)));
            sheets.len() - 1
        }));
    }
    (sheets, sheet_of)
}
