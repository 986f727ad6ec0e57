//! Finds the decks that the players bring, and what they held in an older version.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result, did_you_mean};
use crate::files::{Location, safe_name};
use crate::game::card_names::CardNames;
use crate::game::deck_list::DeckList;
use crate::game::{self, Game};

/// A whole deck, which the game may build as several piles.
#[derive(Clone, Default)]
pub struct PlayerDeck {
    pub name: String,
    /// (index into `Game::cards`, copies).
    pub cards: Vec<(usize, u32)>,
    pub list: Option<Location>,
    /// The list's `Rules:` headers.
    pub rules: Vec<(String, Place)>,
    /// The ids of the game's decks that make it up.
    piles: Vec<String>,
    /// Whether it is in the game, and so has a history there.
    is_own: bool,
}

/// The decks that are named, or else the game's first. `size` is that of a whole deck.
pub fn choose(game: &Game, size: u32, named: &[&str], seats: usize) -> Result<Vec<PlayerDeck>> {
    let (own, mut faults) = (decks_of(game, size), Diagnostics::default());
    if !named.is_empty() {
        let decks = named.iter().filter_map(|name| faults.keep(find(game, &own, size, name))).collect();
        return faults.check().map(|_| decks);
    }
    // A list of the wrong size is taken next, so that its slip is reported.
    let (mut decks, others): (Vec<_>, Vec<_>) = own.into_iter().partition(|deck| deck.holds(size));
    decks.extend(others.into_iter().filter(|deck| deck.list.is_some()));
    if decks.is_empty() {
        let fault = Diagnostic::error(format!("the game has no deck of {size} cards to play with"));
        return Err(fault.hint("name deck lists with --decks first.txt,second.txt").into());
    }
    Ok(decks.into_iter().cycle().take(seats).collect())
}

fn find(game: &Game, own: &[PlayerDeck], size: u32, typed: &str) -> Result<PlayerDeck> {
    let key = |name: &str| safe_name(name).to_lowercase();
    let is_named = |deck: &&PlayerDeck| key(&deck.name) == key(typed) || key(&deck.short_name()) == key(typed);
    let here = Some(Location::disk(typed)).filter(Location::is_file);
    if let Some(deck) = own.iter().find(is_named).filter(|_| here.is_none()) {
        return Ok(deck.clone());
    }
    let in_game = || [typed.to_owned(), format!("decks/{typed}"), format!("decks/{typed}.txt")];
    let file = here.or_else(|| in_game().iter().find_map(|path| game.folder.find_file(path))).ok_or_else(|| {
        let names: Vec<String> = own.iter().filter(|deck| deck.holds(size)).map(PlayerDeck::short_name).collect();
        let hint = did_you_mean(typed, &names).filter(|_| !names.is_empty());
        Diagnostic::error(format!("there is no deck or deck list \"{typed}\""))
            .hint(hint.unwrap_or("name a deck of the game, or a file with a card a line".to_owned()))
    })?;
    let listed = own.iter().find(|deck| deck.list.as_ref().is_some_and(|list| is_same_file(list, &file)));
    listed.cloned().map_or_else(|| PlayerDeck::read(game, &file), Ok)
}

pub fn is_same_file(one: &Location, other: &Location) -> bool {
    let real = |file: &Location| file.on_disk()?.canonicalize().ok();
    one == other || real(one).is_some_and(|path| Some(path) == real(other))
}

/// The decks of game.toml with their piles joined, then the other lists in `decks/`.
fn decks_of(game: &Game, size: u32) -> Vec<PlayerDeck> {
    let mut groups: Vec<Vec<&game::Deck>> = Vec::new();
    for deck in game.decks.iter().filter(|deck| deck.cards.iter().all(|(card, _)| !game.kind(*card).is_piece())) {
        let belongs = |pile: &game::Deck| pile.list == deck.list && (deck.list.is_some() || whole(pile) == whole(deck));
        match groups.iter_mut().find(|group| belongs(group[0])) {
            Some(group) => group.push(deck),
            None => groups.push(vec![deck]),
        }
    }
    let mut decks: Vec<PlayerDeck> = groups.iter().flat_map(|piles| join(game, size, piles)).collect();
    for file in game.folder.join("decks").list().iter().filter(|file| file.extension() == "txt") {
        if !decks.iter().filter_map(|deck| deck.list.as_ref()).any(|list| is_same_file(list, file)) {
            decks.extend(PlayerDeck::read(game, file).map(|deck| PlayerDeck { is_own: true, ..deck }));
        }
    }
    decks
}

/// The name of the deck that `split-by` made this pile from.
fn whole(pile: &game::Deck) -> &str {
    pile.name.rsplit_once(": ").map_or(&pile.name, |(deck, _)| deck)
}

fn join(game: &Game, size: u32, piles: &[&game::Deck]) -> Vec<PlayerDeck> {
    let of = |name: &str, piles: &[&game::Deck]| PlayerDeck {
        name: name.to_owned(),
        cards: piles.iter().flat_map(|pile| &pile.cards).copied().collect(),
        piles: piles.iter().map(|pile| pile.id.clone()).collect(),
        is_own: true,
        ..PlayerDeck::default()
    };
    let joined = of(if piles.len() == 1 { &piles[0].name } else { whole(piles[0]) }, piles);
    match piles[0].list.as_ref().and_then(|list| PlayerDeck::read(game, list).ok()) {
        Some(listed) if piles.iter().any(|pile| whole(pile) != whole(piles[0])) => {
            vec![PlayerDeck { piles: joined.piles, is_own: true, ..listed }]
        }
        Some(listed) => vec![PlayerDeck { name: joined.name, piles: joined.piles, is_own: true, ..listed }],
        None if joined.holds(size) => vec![joined],
        None => piles.iter().map(|&pile| of(&pile.name, &[pile])).collect(),
    }
}

impl PlayerDeck {
    fn read(game: &Game, file: &Location) -> Result<Self> {
        let list = DeckList::open(file)?;
        let cards = list.resolve(&CardNames::of(&game.cards))?;
        let rules = list.rules.into_iter().map(|header| (header.value, header.place)).collect();
        Ok(Self { name: file.stem(), cards, list: Some(file.clone()), rules, ..Self::default() })
    }

    pub fn short_name(&self) -> String {
        self.list.as_ref().map_or_else(|| self.name.clone(), Location::stem)
    }

    pub fn holds(&self, size: u32) -> bool {
        self.cards.iter().map(|&(_, copies)| u64::from(copies)).sum::<u64>() == u64::from(size)
    }

    /// Each copy, by id, so that a seed deals the same games however the rows and the list's lines are sorted.
    pub fn in_order(&self, game: &Game, id_today: &dyn Fn(&str) -> String) -> Vec<usize> {
        let copies = self.cards.iter().flat_map(|&(card, copies)| {
            let row = &game.cards[card];
            let first_alike = game.cards.iter().position(|other| other.table == row.table && other.cells == row.cells);
            std::iter::repeat_n(first_alike.unwrap_or(card), copies as usize)
        });
        let mut cards: Vec<usize> = copies.collect();
        cards.sort_by_cached_key(|&card| id_today(&game.cards[card].id));
        cards
    }

    /// The old version's deck of this name or, if it has none, today's list with the old cards.
    pub fn as_it_was(
        &self,
        [game, old]: [&Game; 2],
        size: u32,
        id_today: &dyn Fn(&str) -> String,
        warnings: &mut Diagnostics,
    ) -> Result<Self> {
        if let Some(deck) = self.is_own.then(|| self.namesake_in(old, size)).flatten() {
            return Ok(deck);
        }
        if self.is_own {
            let note = format!("the old version has no deck \"{}\", so it plays today's list", self.name);
            warnings.push(Diagnostic::note(note));
        }
        let old_index: BTreeMap<_, _> = old.cards.iter().map(|card| id_today(&card.id)).zip(0..).collect();
        let mut faults = Diagnostics::default();
        let cards = self.cards.iter().filter_map(|&(index, copies)| {
            let card = &game.cards[index];
            let missing = || {
                Diagnostic::error(format!("the deck \"{}\" holds \"{}\", which is new", self.name, card.name))
                    .hint("compare decks that both versions have, or add the card's old id to [renamed]")
            };
            Some((*faults.keep(old_index.get(&card.id).ok_or_else(missing))?, copies))
        });
        let cards = cards.collect();
        faults.check().map(|_| Self { cards, ..self.clone() })
    }

    fn namesake_in(&self, old: &Game, size: u32) -> Option<Self> {
        let is_alike = |deck: &Self| deck.name == self.name || deck.short_name() == self.short_name();
        // A mark has no files of its own, and its folder is today's.
        let has_files = old.tables.iter().all(|table| table.file.is_file());
        decks_of(old, size).into_iter().find(|deck| has_files && is_alike(deck)).or_else(|| self.piles_in(old, size))
    }

    /// A mark knows piles by their ids, and counts their cards over every copy of the deck.
    fn piles_in(&self, old: &Game, size: u32) -> Option<Self> {
        let mut copies = BTreeMap::<usize, u32>::new();
        for &(card, count) in old.decks.iter().filter(|pile| self.piles.contains(&pile.id)).flat_map(|pile| &pile.cards)
        {
            let total = copies.entry(card).or_default();
            *total = total.saturating_add(count);
        }
        let decks = (copies.values().copied().fold(0, u32::saturating_add) / size).max(1);
        let cards = copies.into_iter().map(|(card, count)| (card, count.div_ceil(decks))).collect();
        Some(Self { name: self.name.clone(), cards, ..Self::default() }).filter(|deck| !deck.cards.is_empty())
    }
}
