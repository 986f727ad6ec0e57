//! What would go wrong for whoever else loads a save.

use std::collections::{BTreeMap, BTreeSet};

use super::save::{ItemKind, SavedCard};
use super::{Save, address};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, counted};

impl Save {
    /// `cards` are this save's own.
    pub fn problems(&self, cards: &[SavedCard]) -> Diagnostics {
        let found =
            [self.local_files(), self.deck_problems(cards), card_problems(cards), self.piece_problems()].concat();
        Diagnostics(found.into_iter().map(|problem| problem.at(Place::file(&self.file))).collect())
    }

    fn local_files(&self) -> Vec<Diagnostic> {
        let mut local = BTreeSet::new();
        self.each_url(&mut |url| local.extend(address::local_paths(url).map(|_| address::bare(url).to_owned())));
        let problem = |url| {
            Diagnostic::warning(format!("other players cannot see the local file {url}"))
                .hint("load the save, choose Modding > Cloud Manager > Upload All, and save again")
        };
        local.into_iter().map(problem).collect()
    }

    fn piece_problems(&self) -> Vec<Diagnostic> {
        let blank = self.pieces().into_iter().filter(|piece| piece.face_url().is_empty() && piece.kind != "other");
        let problem = |piece: String| {
            Diagnostic::warning(format!("{piece} has no address for its picture"))
                .hint("in the game, right-click it and choose Custom")
        };
        let names: BTreeSet<String> = blank.map(|piece| called(piece.kind, &piece.nickname.shown())).collect();
        names.into_iter().map(problem).collect()
    }

    fn deck_problems(&self, cards: &[SavedCard]) -> Vec<Diagnostic> {
        let decks = self.items.iter().enumerate().filter(|(_, item)| item.kind == ItemKind::Deck);
        let mut held: BTreeMap<usize, Vec<Option<u32>>> = decks.map(|(deck, _)| (deck, Vec::new())).collect();
        for (deck, card) in cards.iter().filter_map(|card| Some((card.deck?, card))) {
            held.entry(deck).or_default().push(Some(card.id));
        }
        let problem = |(deck, ids): (usize, Vec<Option<u32>>)| {
            let (what, hint) = match ids.len() {
                0 => ("holds no card", "delete it"),
                1 => ("holds only one card, and the game cannot load a one-card deck", "put the card in its place"),
                _ if ids != self.deck_ids(deck) => ("has DeckIDs that are not its cards'", "stack its cards again"),
                _ => return None,
            };
            Some(Diagnostic::warning(format!("{} {what}", called("deck", &self.nickname(deck).shown()))).hint(hint))
        };
        held.into_iter().filter_map(problem).collect()
    }
}

fn card_problems(cards: &[SavedCard]) -> Vec<Diagnostic> {
    let mut found: BTreeMap<(String, &str), (&SavedCard, usize)> = BTreeMap::new();
    for (problem, card) in cards.iter().filter_map(|card| Some((card_problem(card)?, card))) {
        found.entry(problem).or_insert((card, 0)).1 += 1;
    }
    let problem = |((what, hint), (card, count)): ((String, &str), (&SavedCard, usize))| {
        let others = if count > 1 { format!(" (and {})", counted(count - 1, "more card")) } else { String::new() };
        Diagnostic::warning(format!("{} {what}{others}", called("card", &card.nickname.shown()))).hint(hint)
    };
    found.into_iter().map(problem).collect()
}

fn card_problem(card: &SavedCard) -> Option<(String, &'static str)> {
    const REIMPORT: &str = "import its deck again, with the right picture and grid";
    let Some(sheet) = &card.sheet else {
        // The game's own playing cards have key 0.
        return (card.key() > 0).then(|| (format!("has no sheet: no CustomDeck has its key {}", card.key()), REIMPORT));
    };
    let grid = || format!("{}x{}", sheet.columns, sheet.rows);
    if !sheet.has_slot(card.slot()) {
        Some((format!("has slot {}, which is off its {} sheet", card.slot(), grid()), REIMPORT))
    } else if [&sheet.face_url, &sheet.back_url].iter().any(|url| address::bare(url).is_empty()) {
        Some(("has no address for its face or for its back".to_owned(), REIMPORT))
    } else if !sheet.back_is_hidden && card.slot() > 0 && !sheet.has_slot(card.slot() + 1) {
        let what = format!("is in the last cell of its {} sheet, which opponents see for every card in a hand", grid());
        Some((what, "turn on Back is Hidden for its deck"))
    } else {
        None
    }
}

fn called(kind: &str, name: &str) -> String {
    if name.is_empty() { format!("a {kind} with no name") } else { format!("the {kind} {name:?}") }
}
