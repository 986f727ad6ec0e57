//! Which of a save's cards are the game's, and of which deck.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::ids::Ids;
use super::pieces::OurPiece;
use super::piles::{self, Role};
use super::{Changes, OtherPile};
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::game::card_names::CardNames;
use crate::game::{Container, Game, Kind};
use crate::tts::catalog::laid;
use crate::tts::save::{Field, SavedCard, SavedPiece};
use crate::tts::{Memo, Save, Texts, address, bbcode};

#[derive(Default)]
pub struct Matches<'a> {
    /// Every card of the save, whoever's it is.
    pub(super) saved: Vec<SavedCard<'a>>,
    pub(super) ours: Vec<Ours>,
    /// Likewise its pieces.
    pub(super) saved_pieces: Vec<SavedPiece<'a>>,
    pub(super) pieces: Vec<OurPiece>,
    pub(super) ids: Ids,
    /// For an index into `Game::decks`, how many of that deck the save has.
    pub(super) sets: HashMap<usize, usize>,
    unmatched: BTreeSet<String>,
    /// The save also has the game in another language, which its notebook is in.
    pub(super) is_guest: bool,
}

/// One copy of one of the game's cards.
#[derive(Debug)]
pub(super) struct Ours {
    /// Index into `Matches::saved`.
    pub saved: usize,
    /// Index into `Save::items`.
    pub item: usize,
    /// Index into `Game::cards`; `None` if the game has it no longer.
    pub card: Option<usize>,
    /// Index into `Game::decks`; `None` if it is of no deck that the game still has.
    pub deck: Option<usize>,
    pub role: Role,
    /// It is the one that an infinite bag copies.
    pub is_supply: bool,
}

impl Ours {
    fn new(saved: usize, item: usize, card: Option<usize>) -> Self {
        Self { saved, item, card, deck: None, role: Role::Laid, is_supply: false }
    }
}

impl<'a> Matches<'a> {
    /// With `adopting`, cards that have no memo are matched by name.
    pub fn find(save: &'a Save, game: &Game, adopting: Option<&Texts>) -> Result<Self, Diagnostic> {
        let mut matches =
            Self { saved: save.cards(), saved_pieces: save.pieces(), ids: Ids::of(game), ..Self::default() };
        matches.match_memos(game);
        if let Some(texts) = adopting {
            matches.adopt(game, texts);
        }
        // A table of a large set may have nothing but the dispenser.
        if matches.ours.is_empty() && matches.pieces.is_empty() && save.dispensers(&game.id).is_empty() {
            return Err(matches.none_found(game, adopting.is_some()).at(Place::file(&save.file)));
        }
        let roles;
        (roles, matches.sets) = piles::judge(save, game, &matches);
        for (ours, role) in matches.ours.iter_mut().zip(roles) {
            let is_infinite = ours.deck.is_some_and(|deck| game.decks[deck].container == Some(Container::InfiniteBag));
            ours.role = role;
            ours.is_supply = is_infinite && matches!(save.bag_of(ours.item), Some((_, Container::InfiniteBag)));
        }
        Ok(matches)
    }

    /// The file name of a sheet that Cardwright made, if the save still knows one by its name.
    pub fn sheet_name(&self) -> Option<String> {
        let marked = self.ours.iter().filter(|ours| self.memo(ours).is_some());
        let mut names = marked.filter_map(|ours| self.saved[ours.saved].face_url().map(address::file_name));
        names.find(|name| name.ends_with(".png") || name.ends_with(".jpg"))
    }

    /// `None` for a card that is being adopted.
    pub(super) fn memo(&self, ours: &Ours) -> Option<Memo<'_>> {
        Memo::parse(&self.saved[ours.saved].memo)
    }

    /// Of all of the game's cards and pieces.
    pub(super) fn memos(&self) -> impl Iterator<Item = Memo<'_>> {
        let pieces = self.pieces.iter().filter_map(|ours| Memo::parse(&self.saved_pieces[ours.saved].memo));
        self.ours.iter().filter_map(|ours| self.memo(ours)).chain(pieces)
    }

    /// The item that is its deck or, if it lies alone, itself.
    pub(super) fn pile(&self, ours: &Ours) -> usize {
        self.saved[ours.saved].deck.unwrap_or(ours.item)
    }

    /// The piles with cards that an update neither adds to nor takes away.
    fn other_piles(&self, save: &Save) -> Vec<OtherPile> {
        let mut piles = BTreeMap::new();
        for ours in self.ours.iter().filter(|ours| ours.role >= Role::Borrowed && !ours.is_supply) {
            let (pile, saved) = (self.pile(ours), &self.saved[ours.saved]);
            let other = piles.entry(pile).or_insert_with(|| OtherPile {
                name: saved.deck.map_or_else(|| saved.nickname.shown(), |deck| save.nickname(deck).shown()),
                guid: save.text(pile, Field::GUID).into_owned(),
                cards: 0,
            });
            other.cards += 1;
        }
        piles.into_values().collect()
    }

    /// Warns of the cards in other people's piles that the game no longer has.
    pub(super) fn left_behind(&self) -> Diagnostics {
        let gone =
            self.ours.iter().filter(|ours| ours.card.is_none() && ours.role >= Role::Borrowed && !ours.is_supply);
        let warning = |name| {
            let message = format!("\"{name}\" is gone from the game, and stays in a pile that Cardwright did not lay");
            Diagnostic::warning(message).hint("it keeps its old picture: take it out in the game")
        };
        let names: BTreeSet<String> = gone.map(|ours| self.saved[ours.saved].nickname.shown()).collect();
        Diagnostics(names.into_iter().map(warning).collect())
    }

    pub(super) fn changes(&self, save: &Save, game: &Game) -> Changes {
        let mut changes =
            Changes { unmatched: self.unmatched.clone(), other_piles: self.other_piles(save), ..Changes::default() };
        for ours in &self.ours {
            let Some(id) = ours.card.map(|card| &game.cards[card].id) else { continue };
            match self.memo(ours) {
                None => drop(changes.adopted.insert(id.clone())),
                Some(memo) if memo.card != id => drop(changes.renamed.insert(memo.card.to_owned(), id.clone())),
                Some(_) => {}
            }
        }
        changes
    }

    fn match_memos(&mut self, game: &Game) {
        let mut by_deck: BTreeMap<Option<&str>, Vec<Ours>> = BTreeMap::new();
        // Cards in another language are left as they are, unless none is in this one. Then the save is translated.
        let language = game.languages.translation().map(|language| language.code());
        let texts =
            || self.saved.iter().map(|card| &card.memo).chain(self.saved_pieces.iter().map(|piece| &piece.memo));
        let memos = || texts().filter_map(|memo| Memo::parse(memo)).filter(|memo| memo.game == game.id);
        let has_language = memos().any(|memo| memo.language == language);
        self.is_guest = has_language && language.is_some() && memos().any(|memo| memo.language < language);
        let is_ours = |memo: &Memo| memo.game == game.id && (memo.language == language || !has_language);
        for (saved, card) in self.saved.iter().enumerate() {
            let memo = Memo::parse(&card.memo).filter(is_ours);
            let Some((memo, item)) = memo.zip(card.item) else { continue };
            let card = self.ids.follow(memo.card).filter(|card| game.kind(*card) == Kind::Card);
            by_deck.entry(memo.deck).or_default().push(Ours::new(saved, item, card));
        }
        self.ours =
            with_decks(game, by_deck, false, |ours| ours.card).map(|(deck, ours)| Ours { deck, ..ours }).collect();
        self.match_pieces(game, is_ours);
    }

    fn adopt(&mut self, game: &Game, texts: &Texts) {
        let mut names = CardNames::of(&game.cards);
        for (index, (card, text)) in game.cards.iter().zip(&texts.cards).enumerate() {
            let shown = bbcode::stripped(&text.name);
            if shown != card.name {
                names.add(index, &card.id, &shown);
            }
        }
        let find = |name: &str| (!name.trim().is_empty() && names.knows(name)).then(|| names.find(name).ok()).flatten();
        self.adopt_pieces(game, find);
        let mut by_pile: BTreeMap<Option<usize>, Vec<Ours>> = BTreeMap::new();
        for (saved, card) in self.saved.iter().enumerate().filter(|(_, card)| Memo::parse(&card.memo).is_none()) {
            let name = card.nickname.shown();
            match find(&name).filter(|found| card.sheet.is_some() && game.kind(*found) == Kind::Card).zip(card.item) {
                Some((found, item)) => {
                    by_pile.entry(card.deck).or_default().push(Ours::new(saved, item, Some(found)));
                }
                None => drop(self.unmatched.insert(name)),
            }
        }
        let mut decks_with: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, deck) in game.decks.iter().enumerate() {
            deck.cards.iter().for_each(|(card, _)| decks_with.entry(*card).or_default().push(index));
        }
        // Loose cards come last, to join a deck that is on the table.
        let mut on_the_table = HashSet::new();
        for (pile, cards) in by_pile.into_iter().rev() {
            let likest = pile
                .and_then(|_| likest_deck(game, cards.iter().filter_map(|ours| ours.card), false, |_| true))
                .map(|(deck, _)| deck);
            on_the_table.extend(likest);
            for ours in cards {
                let choices = ours.card.and_then(|card| decks_with.get(&card)).into_iter().flatten().copied();
                let deck = choices.min_by_key(|deck| (Some(*deck) != likest, !on_the_table.contains(deck)));
                self.ours.push(Ours { deck, ..ours });
            }
        }
    }

    fn none_found(&self, game: &Game, adopting: bool) -> Diagnostic {
        let other = self.saved.iter().find_map(|card| Memo::parse(&card.memo));
        let hint = match other {
            Some(memo) => format!("it has cards of the game whose id is \"{}\": name that game", memo.game),
            None if self.saved.is_empty() => "it has no cards at all: check that it is the right save".to_owned(),
            None if adopting => "no card's name in it is a name in the card table: `tts inspect` lists them".to_owned(),
            None => "if it was made without Cardwright, --adopt matches its cards by name".to_owned(),
        };
        Diagnostic::error(format!("the save has no cards of {}", game.name)).hint(hint)
    }
}

/// Pairs cards, or else `pieces`, with the deck that their memos name, or with the one that it was renamed to.
pub(super) fn with_decks<T>(
    game: &Game,
    by_id: BTreeMap<Option<&str>, Vec<T>>,
    pieces: bool,
    card_of: fn(&T) -> Option<usize>,
) -> impl Iterator<Item = (Option<usize>, T)> {
    let position = move |id: Option<&str>| game.decks.iter().position(|deck| Some(deck.id.as_str()) == id);
    let mut taken: HashSet<usize> = by_id.keys().filter_map(|id| position(*id)).collect();
    by_id.into_iter().flat_map(move |(id, copies)| {
        let deck = position(id).or_else(|| {
            let (deck, likeness) =
                likest_deck(game, copies.iter().filter_map(card_of), pieces, |deck| !taken.contains(&deck))?;
            ((pieces || id.is_some()) && likeness > 0.5).then_some(deck)
        });
        taken.extend(deck);
        copies.into_iter().map(move |copy| (deck, copy))
    })
}

/// The allowed deck that is most like `cards`, and the share of their different cards that both have.
fn likest_deck(
    game: &Game,
    cards: impl Iterator<Item = usize>,
    pieces: bool,
    is_allowed: impl Fn(usize) -> bool,
) -> Option<(usize, f64)> {
    let cards: HashSet<usize> = cards.collect();
    let likeness = |deck: usize| {
        let listed = || laid(game, &game.decks[deck], pieces);
        let shared = listed().filter(|(card, _)| cards.contains(card)).count();
        (deck, shared as f64 / (listed().count() + cards.len() - shared).max(1) as f64)
    };
    (0..game.decks.len()).rev().filter(|deck| is_allowed(*deck)).map(likeness).max_by(|a, b| a.1.total_cmp(&b.1))
}
