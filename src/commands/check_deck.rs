//! `check-deck`: a deck list, or the decks of a Tabletop Simulator object that holds our cards.

use std::collections::BTreeMap;
use std::io::Read;

use super::check::{open_input, unreadable};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, MB, decode_text};
use crate::game::Game;
use crate::game::deck_list::DeckList;
use crate::rules::crusaders::{CardId, Kind};
use crate::rules::{DeckVerdict, Rules, Shelf, Table, Title, check_deck_list};
use crate::tts::{Memo, Save};

const LARGEST_LIST: u64 = 10 * MB;

pub struct DeckChecker {
    /// `--rules`.
    rules: String,
    /// `--cards`.
    game: Option<Game>,
}

/// Cards that lie together in a save.
#[derive(Default)]
struct Pile {
    /// The deck of the game that its first card was built in.
    origin: Option<usize>,
    /// (index of a card, copies).
    cards: BTreeMap<usize, u32>,
}

impl DeckChecker {
    pub fn new(rules: String, game: Option<&str>) -> Result<Self> {
        Ok(Self { rules, game: game.map(|name| Game::open(&Game::find(name)?)).transpose()? })
    }

    /// A verdict for a list, or one for each deck of a saved object.
    pub fn check(&self, name: &str) -> Vec<DeckVerdict> {
        self.check_file(name).unwrap_or_else(|faults| vec![DeckVerdict::unreadable(name, faults)])
    }

    fn check_file(&self, name: &str) -> Result<Vec<DeckVerdict>> {
        let file = Location::disk(name);
        if file.extension() == "json" {
            return self.check_save(name, &Save::open(&file)?);
        }
        let (input, folder) = open_input(name)?;
        let mut bytes = Vec::new();
        input.take(LARGEST_LIST + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > LARGEST_LIST {
            return Err(Diagnostic::error("the deck list is over the limit of 10 MB").at(Place::file(name)).into());
        }
        let text = decode_text(&bytes);
        if text.trim_start().starts_with('{') {
            return self.check_save(name, &Save::parse(&file, text.as_bytes().to_vec())?);
        }
        let mut shelf = Shelf::in_folder(folder);
        self.game.iter().try_for_each(|game| shelf.provide(None, game))?;
        Ok(vec![check_deck_list(name, &DeckList::parse(name, &text), &self.rules, &mut shelf)])
    }

    fn check_save(&self, name: &str, save: &Save) -> Result<Vec<DeckVerdict>> {
        let saved = save.cards();
        let Some(first) = saved.iter().find_map(|card| Memo::parse(&card.memo)) else {
            let fault = Diagnostic::error("this holds no card that Cardwright made").at(Place::file(name));
            return Err(fault.hint("save a deck from a built game, or write it out as a deck list").into());
        };
        let found = self.game.is_none().then(|| find_game(first.game, name)).transpose()?;
        let Some(game) = self.game.as_ref().or(found.as_ref()) else { return Ok(Vec::new()) };
        let title = Some(Title::of(game)?).filter(|&title| title != Title::Blade).unwrap_or(Title::BladeII);
        let (table, rules) = (Table::read(title, game)?, Rules::default().with(title, &self.rules)?);
        let mut piles = piles_of(save, game, name)?;
        if let Table::Crusaders(cards) = &table {
            piles = join_piles(piles, game, |card| cards[CardId(card as u32)].face.kind == Kind::Creature);
        }
        let verdict = |pile: Pile| {
            let cards: Vec<(usize, u32)> = pile.cards.into_iter().collect();
            let deck = pile.origin.map(|deck| &game.decks[deck].name);
            let deck = deck.map(|name| name.rsplit_once(": ").map_or(name.as_str(), |(whole, _)| whole).to_owned());
            DeckVerdict { deck, ..DeckVerdict::new(name, &cards, title, rules, &table) }
        };
        Ok(piles.into_iter().map(verdict).collect())
    }
}

/// The game with this id, whatever its folder is named.
fn find_game(id: &str, save: &str) -> Result<Game> {
    let local = Game::find_all().unwrap_or_default();
    let places = [Location::disk("")].into_iter().chain(Game::find(id)).chain(local);
    places.filter_map(|place| Game::open(&place).ok()).find(|game| game.id == id).ok_or_else(|| {
        let fault =
            Diagnostic::error(format!("these are cards of the game \"{id}\", which cannot be opened from here"));
        fault.at(Place::file(save)).hint("name its folder with --cards").into()
    })
}

/// A pile for each deck, and one of the loose cards. A card that is not the game's is a fault among cards that are.
fn piles_of(save: &Save, game: &Game, name: &str) -> Result<Vec<Pile>> {
    let index_of: BTreeMap<&str, usize> = game.cards.iter().map(|card| card.id.as_str()).zip(0..).collect();
    let (mut piles, mut strangers) = (BTreeMap::<Option<usize>, Pile>::new(), Vec::new());
    let mut faults = Diagnostics::default();
    for card in &save.cards() {
        let Some(memo) = Memo::parse(&card.memo).filter(|memo| memo.game == game.id) else {
            strangers.extend(card.deck.map(|deck| (deck, card.name().to_string())));
            continue;
        };
        let Some(&index) = index_of.get(game.renamed.get(memo.card).map_or(memo.card, String::as_str)) else {
            let fault = Diagnostic::error(format!("{} has no card \"{}\" any more", game.name, memo.card));
            faults.push(fault.at(Place::file(name)).hint("if it was renamed, say so under [renamed] in game.toml"));
            continue;
        };
        let origin = || game.decks.iter().position(|deck| Some(deck.id.as_str()) == memo.deck);
        let pile = piles.entry(card.deck).or_insert_with(|| Pile { origin: origin(), ..Pile::default() });
        *pile.cards.entry(index).or_default() += 1;
    }
    for (_, stranger) in strangers.iter().filter(|(deck, _)| piles.contains_key(&Some(*deck))) {
        let fault = Diagnostic::error(format!("a deck holds \"{stranger}\", which is no card of {}", game.name));
        faults.push(fault.at(Place::file(name)).hint("take it out"));
    }
    if piles.is_empty() && !faults.has_errors() {
        faults.push(Diagnostic::error(format!("this holds no card of {}", game.name)).at(Place::file(name)));
    }
    faults.check().map(|_| piles.into_values().collect())
}

/// A Crusaders deck is kept as two piles, often beside the game's collection, which is no player's deck.
fn join_piles(mut piles: Vec<Pile>, game: &Game, is_creature: impl Fn(usize) -> bool) -> Vec<Pile> {
    let is_collection = |pile: &Pile| {
        let deck = pile.origin.map(|deck| &game.decks[deck]).filter(|deck| deck.list.is_none());
        deck.is_some_and(|deck| deck.cards.len() == pile.cards.len() && pile.cards.values().sum::<u32>() > 20)
    };
    if !piles.iter().all(is_collection) {
        piles.retain(|pile| !is_collection(pile));
    }
    let kinds = |pile: &Pile| [true, false].map(|kind| pile.cards.keys().any(|&card| is_creature(card) == kind));
    let list = |pile: &Pile| pile.origin.and_then(|deck| game.decks[deck].list.as_ref());
    let (mut decks, parts): (Vec<Pile>, Vec<Pile>) = piles.into_iter().partition(|pile| kinds(pile) == [true; 2]);
    for part in parts {
        let completes = |deck: &Pile| kinds(deck) == kinds(&part).map(|has| !has);
        let mate = decks.iter().position(|deck| completes(deck) && list(deck) == list(&part));
        let is_leftover = decks.len() == 1 && kinds(&decks[0]) == [true; 2] && part.cards.values().sum::<u32>() < 3;
        match mate.or_else(|| decks.iter().position(completes)).or(is_leftover.then_some(0)) {
            Some(mate) => part.cards.into_iter().for_each(|(card, n)| *decks[mate].cards.entry(card).or_default() += n),
            None => decks.push(part),
        }
    }
    decks
}
