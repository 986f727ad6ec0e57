//! `check-deck`: a deck list, or the decks of a Tabletop Simulator object that holds our cards.

use std::collections::BTreeMap;
use std::io::Read;

use super::check::{Checker, game_around, open_input, source_for, unreadable};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, MB, decode_list};
use crate::game::Game;
use crate::game::deck_list::DeckList;
use crate::games::RULESETS;
use crate::rules::deck_check::Pile;
use crate::rules::simulate::is_same_file;
use crate::rules::{DeckVerdict, HouseRules, check_deck_list};
use crate::tts::{Memo, Save};

const LARGEST_LIST: u64 = 10 * MB;

impl Checker {
    /// A verdict for a list, or one for each deck of a saved object. `rules` apply after a list's own.
    pub fn check_deck(&mut self, name: &str, rules: &str) -> Vec<DeckVerdict> {
        self.check_file(name, rules).unwrap_or_else(|faults| vec![DeckVerdict::unreadable(name, faults)])
    }

    fn check_file(&mut self, name: &str, rules: &str) -> Result<Vec<DeckVerdict>> {
        let file = Location::disk(name);
        if file.extension() == "json" {
            return self.check_save(name, rules, &Save::open(&file)?);
        }
        let input = open_input(name)?;
        let mut bytes = Vec::new();
        input.take(LARGEST_LIST + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > LARGEST_LIST {
            return Err(Diagnostic::error("the deck list is over the limit of 10 MB").at(Place::file(name)).into());
        }
        let text = decode_list(&bytes);
        if text.trim_start().starts_with('{') {
            return self.check_save(name, rules, &Save::parse(&file, text.as_bytes().to_vec())?);
        }
        let list = DeckList::parse(name, &text);
        // A list in a game's folder is judged by that game's cards, as its build does.
        let around = game_around(name).filter(|_| self.game.is_none() && list.cards.is_none());
        let is_in_list =
            |fault: &Diagnostic| fault.place.as_ref().is_some_and(|at| is_same_file(&Location::disk(&at.file), &file));
        let around = match around.map(|folder| Game::open(&Location::disk(folder))) {
            Some(Err(faults)) if faults.0.iter().any(is_in_list) => {
                return Err(Diagnostics(faults.0.into_iter().filter(is_in_list).collect()));
            }
            opened => opened.and_then(Result::ok).filter(|game| game.rules.is_some()),
        };
        let mut source = source_for(name, self.game.as_ref().or(around.as_ref()))?;
        let verdict = check_deck_list(name, &list, rules, &mut source);
        self.warn_of_other_cards(name, source);
        Ok(vec![verdict])
    }

    fn check_save(&self, name: &str, rules: &str, save: &Save) -> Result<Vec<DeckVerdict>> {
        let saved = save.cards();
        let Some(first) = saved.iter().find_map(|card| Memo::parse(&card.memo)) else {
            let fault = Diagnostic::error("this holds no card that Cardwright made").at(Place::file(name));
            return Err(fault.hint("save a deck from a built game, or write it out as a deck list").into());
        };
        let found = self.game.is_none().then(|| find_game(first.game, name)).transpose()?;
        let Some(game) = self.game.as_ref().or(found.as_ref()) else { return Ok(Vec::new()) };
        let ruleset = RULESETS.fullest(&RULESETS.of(game)?);
        let (known, rules) = ((ruleset.read)(game)?, HouseRules::USUAL.with(&ruleset, rules)?);
        let piles = known.join_piles(piles_of(save, game, name)?, game);
        let verdict = |pile: Pile| {
            let cards: Vec<(usize, u32)> = pile.cards.into_iter().collect();
            let deck = pile.origin.map(|deck| &game.decks[deck].name);
            let deck = deck.map(|name| name.rsplit_once(": ").map_or(name.as_str(), |(whole, _)| whole).to_owned());
            DeckVerdict { deck, ..DeckVerdict::new(name, &cards, rules, &*known) }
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
