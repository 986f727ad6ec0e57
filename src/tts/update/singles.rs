//! The copies that come and go of what lies by itself: pieces, and cards in an infinite bag.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::copies::{Moves, newness};
use super::matching::Matches;
use super::{Update, own_work};
use crate::diagnostic::Diagnostic;
use crate::game::Container;
use crate::tts::catalog::laid;
use crate::tts::memo::{Memo, Remembered};

struct Single<'a> {
    item: usize,
    /// `None` if the game has it no longer.
    card: Option<usize>,
    copies: usize,
    memo: Memo<'a>,
    bag: Option<(usize, Container)>,
}

pub fn reconcile(update: &Update, matches: &Matches, moves: &mut Moves) {
    let single = |item, card, copies, memo| Single { item, card, copies, memo, bag: update.save.bag_of(item) };
    let mut by_deck: BTreeMap<(Option<usize>, bool), Vec<Single>> = BTreeMap::new();
    for ours in &matches.pieces {
        let saved = &matches.saved_pieces[ours.saved];
        let Some(memo) = Memo::parse(&saved.memo) else { continue };
        by_deck.entry((ours.deck, true)).or_default().push(single(saved.item, ours.card, saved.copies, memo));
    }
    for ours in matches.ours.iter().filter(|ours| ours.is_supply) {
        let Some(memo) = matches.memo(ours) else { continue };
        by_deck.entry((ours.deck, false)).or_default().push(single(ours.item, ours.card, 1, memo));
    }
    for ((deck, pieces), singles) in by_deck {
        let mut tally = Tally { update, deck, moves };
        let mut by_card: BTreeMap<(Option<usize>, &str), Vec<&Single>> = BTreeMap::new();
        for single in &singles {
            let lost_id = if single.card.is_none() { single.memo.card } else { "" };
            by_card.entry((single.card, lost_id)).or_default().push(single);
        }
        if let Some(deck) = deck {
            let remembered = Remembered::of(singles.iter().filter_map(|single| single.memo.roster));
            let is_new = newness(update.game, matches, remembered);
            let sets_before = singles.iter().filter_map(|single| single.memo.count()).max().unwrap_or(1);
            let sets = update.game.decks[deck].count as usize;
            let bags = singles.iter().filter_map(|single| single.bag).filter(|(_, kind)| *kind == Container::Bag);
            let bags = Vec::from_iter(bags.map(|(bag, _)| bag).collect::<BTreeSet<_>>());
            for (card, copies) in laid(update.game, &update.game.decks[deck], pieces) {
                let present = by_card.remove(&(Some(card), "")).unwrap_or_default();
                let is_new = present.is_empty() && is_new(&update.game.cards[card].id);
                let remembered = present.iter().filter_map(|single| single.memo.copies);
                let before = if is_new { 0 } else { remembered.max().unwrap_or(copies) };
                tally.settle(deck, card, present, [(before, sets_before), (copies, sets)], &bags);
            }
        }
        // What is of a deck that is gone stays, as cards do, if the game still has it.
        for (_, gone) in by_card.into_iter().filter(|((card, _), _)| deck.is_some() || card.is_none()) {
            tally.remove(gone[0].memo.card, gone, usize::MAX, false);
        }
    }
}

struct Tally<'a> {
    update: &'a Update<'a>,
    deck: Option<usize>,
    moves: &'a mut Moves,
}

impl Tally<'_> {
    /// `amounts` are (copies, sets), before and now. Only the game's change is made, as far as the maker has not made it.
    fn settle(
        &mut self,
        deck: usize,
        card: usize,
        mut present: Vec<&Single>,
        amounts: [(u32, usize); 2],
        bags: &[usize],
    ) {
        let (own, id) = (&self.update.game.decks[deck], &self.update.game.cards[card].id);
        let [(copies_before, sets_before), (copies, sets)] =
            amounts.map(|(copies, sets)| (own.laid_copies(copies) as usize, sets));
        let is_supply = |single: &&Single| single.bag.is_some_and(|(_, kind)| kind == Container::InfiniteBag);
        // What was drawn from an infinite bag is not counted.
        if own.container == Some(Container::InfiniteBag) && present.iter().any(is_supply) {
            present.retain(is_supply);
        }
        let (before, wanted) = (copies_before * sets_before, copies * sets);
        let held: usize = present.iter().map(|single| single.copies).sum();
        self.moves.newcomers.extend((before == 0).then_some((card, amounts[1].0)));
        self.remove(id, present, before.min(held).saturating_sub(wanted), sets < sets_before);
        let added = if self.update.can_lay() { wanted.saturating_sub(before.max(held)) } else { 0 };
        let new_sets = sets.saturating_sub(sets_before).min(added / copies);
        self.moves.lay(deck, (card, copies as u32), new_sets);
        match (added - new_sets * copies, own.container) {
            (0, _) => {}
            (rest, Some(Container::Bag)) if !bags.is_empty() => {
                for bag in bags.iter().cycle().take(rest) {
                    self.moves.bagged.entry(*bag).or_default().push((deck, card));
                }
            }
            (rest, Some(Container::InfiniteBag)) => self.moves.lay(deck, (card, 1), rest),
            (rest, _) => self.moves.lay(deck, (card, rest as u32), 1),
        }
        let told = |copies: usize| (copies > 0).then(|| self.update.copies(id, Some(deck), copies));
        self.moves.changes.added.extend(told(added));
        self.moves.changes.left_out.extend(told(wanted.saturating_sub(held + added)));
    }

    /// Takes from bags first: from the last if `whole_sets` go, or else evenly. Spares what the maker has worked on.
    fn remove(&mut self, id: &str, mut present: Vec<&Single>, most: usize, whole_sets: bool) {
        if most == 0 {
            return;
        }
        let update = self.update;
        present.retain(|single| update.is_movable(single.item) && update.save.items[single.item].holder.is_some());
        let mut seen: HashMap<Option<usize>, usize> = HashMap::new();
        let mut rank = |single: &Single| {
            let nth = *seen.entry(single.bag.map(|(bag, _)| bag)).and_modify(|nth| *nth += 1).or_default();
            (
                own_work::has_any(update, single.item),
                single.bag.is_none(),
                Reverse((if whole_sets { 0 } else { nth }, single.item)),
            )
        };
        let mut ranked: Vec<_> = present.into_iter().map(|single| (rank(single), single)).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let (mut removed, mut loses_work) = (0, false);
        for ((has_work, ..), single) in ranked {
            if single.copies <= most - removed {
                (removed, loses_work) = (removed + single.copies, loses_work || has_work && single.memo.form.is_some());
                self.moves.removed.insert(single.item);
            }
        }
        self.moves.changes.removed.extend((removed > 0).then(|| update.copies(id, self.deck, removed)));
        if loses_work {
            let warning = Diagnostic::warning(format!("a copy of \"{id}\" is taken out with its script or GM notes"));
            self.moves.notes.push(warning.hint("the save's backup still has them"));
        }
    }
}
