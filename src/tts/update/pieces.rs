//! Finds a game's pieces in a save, and gives them and the rulebook today's pictures and texts.

use std::collections::{BTreeMap, HashMap};

use super::copies::Moves;
use super::matching::{Matches, with_decks};
use super::{Draft, Update, own_work};
use crate::game::{Game, Kind, Word};
use crate::tts::form::Form;
use crate::tts::save::{Edits, Field, SavedPiece};
use crate::tts::{Memo, memo};

/// A copy, or a stack of copies, of one of the game's pieces.
#[derive(Debug)]
pub(super) struct OurPiece {
    /// Index into `Matches::saved_pieces`.
    pub saved: usize,
    /// Index into `Game::cards`; `None` if the game has it no longer.
    pub card: Option<usize>,
    /// Index into `Game::decks`; `None` if it is of no deck that the game still has.
    pub deck: Option<usize>,
}

impl Matches<'_> {
    pub(super) fn match_pieces(&mut self, game: &Game, is_ours: impl Fn(&Memo) -> bool) {
        self.lend_memos_to_stacks();
        let mut by_deck: BTreeMap<Option<&str>, Vec<OurPiece>> = BTreeMap::new();
        for (saved, piece) in self.saved_pieces.iter().enumerate() {
            let Some(memo) = Memo::parse(&piece.memo).filter(&is_ours) else { continue };
            let card = self.ids.follow(memo.card).filter(|card| game.kind(*card).is_piece());
            // The faces of a die may have changed places.
            let card = card.map(|card| if game.kind(card) == Kind::Die { game.faces(card).start } else { card });
            by_deck.entry(memo.deck).or_default().push(OurPiece { saved, card, deck: None });
        }
        let pieces = with_decks(game, by_deck, true, |piece| piece.card);
        self.pieces = pieces.map(|(deck, piece)| OurPiece { deck, ..piece }).collect();
    }

    /// The game may drop the memo of pieces that merge into a stack.
    fn lend_memos_to_stacks(&mut self) {
        let marked = self.saved_pieces.iter().filter(|piece| Memo::parse(&piece.memo).is_some());
        let memos: HashMap<_, _> = marked.map(|piece| (piece.urls[0].clone(), piece.memo.clone())).collect();
        for stack in self.saved_pieces.iter_mut().filter(|piece| piece.copies > 1 && piece.memo.is_empty()) {
            stack.memo = memos.get(&stack.urls[0]).cloned().unwrap_or_default();
        }
    }

    /// `find` gives the row that has a name.
    pub(super) fn adopt_pieces(&mut self, game: &Game, find: impl Fn(&str) -> Option<usize>) {
        for (saved, piece) in
            self.saved_pieces.iter().enumerate().filter(|(_, piece)| Memo::parse(&piece.memo).is_none())
        {
            let is_alike = |card: &usize| {
                let form = Form::of(game, *card);
                game.stands_for_piece(*card)
                    && [form.kind.word(), &form.object_name()["Custom_".len()..].to_lowercase()].contains(&piece.kind)
            };
            let Some(card) = find(&piece.nickname.shown()).filter(is_alike) else { continue };
            let deck = game.decks.iter().position(|deck| deck.cards.iter().any(|(own, _)| *own == card));
            self.pieces.push(OurPiece { saved, card: Some(card), deck });
        }
    }
}

pub fn refresh(update: &Update, matches: &Matches, moves: &Moves, draft: &mut Draft) {
    let Draft { edits, contents, pictures, changes, .. } = draft;
    let (game, catalog) = (update.game, update.catalog);
    let copies = update.copies_in_decks();
    for ours in &matches.pieces {
        let saved = &matches.saved_pieces[ours.saved];
        if moves.removed.contains(&saved.item) {
            contents.take_out(update.save, saved.item);
            continue;
        }
        let Some(card) = ours.card else { continue };
        let (id, old) = (&game.cards[card].id, Memo::parse(&saved.memo));
        let mut new = catalog.memo(game, card, ours.deck.and_then(|deck| Some((deck, *copies.get(&(deck, card))?))));
        if let Some(old) = old.filter(|_| new.deck.is_none()) {
            new = Memo { card: new.card, form: new.form, look: new.look, language: new.language, ..old };
        }
        let (_, built) = &catalog.sheets[catalog.sheet_of[card]];
        let urls =
            [pictures.address(&built.face_url, &saved.urls[0]), pictures.address(&built.back_url, &saved.urls[1])];
        let is_reformed = old.is_some_and(|old| old.form != new.form);
        let has_moved =
            if is_reformed { reform(update, edits, saved, card, &urls) } else { set_urls(update, edits, saved, &urls) };
        let looks_different = old.is_none_or(|old| old.look != new.look);
        if game.kind(card) == Kind::Die && (looks_different || is_reformed) {
            edits.set(saved.item, Field::RotationValues, &catalog.rotation_values(game, card));
        }
        if own_work::refresh_texts(update, edits, saved.item, card) || looks_different || is_reformed {
            changes.updated.insert(id.clone());
        } else if has_moved {
            changes.moved.insert(id.clone());
        }
        match old {
            None => drop(changes.adopted.insert(id.clone())),
            Some(old) if old.card != id => drop(changes.renamed.insert(old.card.to_owned(), id.clone())),
            Some(_) => {}
        }
        edits.set_text(saved.item, Field::Memo, &Memo::replacing(&new.to_string(), &saved.memo));
    }
    changes.moved.retain(|id| !changes.updated.contains(id));
    for saved in matches.saved_pieces.iter().filter(|saved| saved.memo == memo::of_rulebook(game)) {
        let url = catalog.rulebook_url(|name| pictures.address(name, &saved.urls[0]));
        changes.rulebook |= url.is_some_and(|url| set_urls(update, edits, saved, &[url, String::new()]));
    }
}

/// Tells whether either changed.
fn set_urls(update: &Update, edits: &mut Edits, saved: &SavedPiece, urls: &[String; 2]) -> bool {
    let sides = update.save.url_spans(saved.item).into_iter().zip(urls).zip(&saved.urls);
    let changed: Vec<_> =
        sides.filter(|((_, new), old)| new != old).filter_map(|((span, new), _)| Some((span?, new))).collect();
    changed.iter().for_each(|(span, url)| edits.replace(*span, url));
    !changed.is_empty()
}

/// For a piece whose kind, shape or size has changed.
fn reform(update: &Update, edits: &mut Edits, saved: &SavedPiece, card: usize, [face, back]: &[String; 2]) -> bool {
    let form = Form::of(update.game, card);
    let stack = if saved.copies > 1 && form.kind != Kind::Die { "_Stack" } else { "" };
    edits.set_text(saved.item, Field::Name, &format!("{}{stack}", form.object_name()));
    edits.set(saved.item, Field::CustomImage, &form.custom_image(face, back));
    rescale(update, edits, saved.item, form);
    true
}

pub fn rescale(update: &Update, edits: &mut Edits, item: usize, form: Form) {
    for (name, scale) in ["scaleX", "scaleY", "scaleZ"].into_iter().zip(form.scales()) {
        update.save.member(item, Field::Transform, name).into_iter().for_each(|span| edits.replace(span, &scale));
    }
}
