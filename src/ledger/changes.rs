//! What differs between two snapshots of a game.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::{CardState, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

/// A card, with its index in its snapshot.
type Indexed<'a> = Option<(usize, &'a CardState)>;

pub struct Change<'a> {
    pub old: Indexed<'a>,
    pub new: Indexed<'a>,
    /// (heading, old text, new text). A card that is not there has no text.
    pub fields: Vec<(&'a str, Option<&'a str>, Option<&'a str>)>,
    /// (deck id, old copies, new copies), where the table's own count does not explain it.
    pub decks: Vec<(&'a str, u64, u64)>,
    pub face_changed: bool,
    pub back_changed: bool,
}

/// What the card that was called `id` is called now, if it is still there.
pub fn current_id<'a>(
    id: &'a str,
    renamed: &'a BTreeMap<String, String>,
    exists: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let names = std::iter::successors(Some(id), |name| renamed.get(*name).map(String::as_str));
    names.take(renamed.len() + 1).find(|name| exists(name))
}

/// Every card of either snapshot with its counterpart, if it has one: today's in their order, then those removed.
fn pairs<'a>(
    old: &'a Snapshot,
    new: &'a Snapshot,
    renamed: &BTreeMap<String, String>,
) -> Vec<(Indexed<'a>, Indexed<'a>)> {
    let indices: HashMap<&str, usize> = new.cards.iter().enumerate().map(|(index, card)| (&*card.id, index)).collect();
    let mut pairs: Vec<(Indexed, Indexed)> = new.cards.iter().enumerate().map(|card| (None, Some(card))).collect();
    // A card that kept its id has the first claim on it.
    let (kept, others): (Vec<_>, Vec<_>) =
        old.cards.iter().enumerate().partition(|(_, card)| indices.contains_key(&*card.id));
    for card in kept.into_iter().chain(others) {
        match current_id(&card.1.id, renamed, |id| indices.contains_key(id)).map(|id| indices[id]) {
            Some(index) if pairs[index].0.is_none() => pairs[index].0 = Some(card),
            _ => pairs.push((Some(card), None)),
        }
    }
    pairs
}

pub fn changes<'a>(old: &'a Snapshot, new: &'a Snapshot, renamed: &BTreeMap<String, String>) -> Vec<Change<'a>> {
    let decks_of =
        |snapshot: &'a Snapshot| snapshot.cards.iter().flat_map(|card| card.decks.keys()).collect::<BTreeSet<_>>();
    let lasting: Vec<&str> = decks_of(old).intersection(&decks_of(new)).map(|deck| deck.as_str()).collect();
    let all = pairs(old, new, renamed).into_iter().map(|(old, new)| Change::new(old, new, &lasting));
    all.filter(Change::is_any).collect()
}

impl<'a> Change<'a> {
    fn new(old: Indexed<'a>, new: Indexed<'a>, decks: &[&'a str]) -> Self {
        let [before, after] = [old, new].map(|side| side.map(|(_, card)| card));
        let headings = |card: Option<&'a CardState>| card.into_iter().flat_map(|card| card.fields.keys());
        let only_before =
            headings(before).filter(|heading| after.is_none_or(|card| !card.fields.contains_key(*heading)));
        let cell = |card: Option<&'a CardState>, heading: &str| Some(card?.cell(heading));
        let fields =
            headings(after).chain(only_before).map(|heading| (&**heading, cell(before, heading), cell(after, heading)));
        let both = before.zip(after);
        let copies = |card: &CardState, deck: &str| card.decks.get(deck).copied().unwrap_or(0);
        let recounted = both.filter(|(before, after)| before.copies == after.copies).into_iter();
        let decks = recounted.flat_map(|(before, after)| {
            decks.iter().map(move |deck| (*deck, copies(before, deck), copies(after, deck)))
        });
        Self {
            old,
            new,
            fields: fields.filter(|(_, old, new)| old.unwrap_or("") != new.unwrap_or("")).collect(),
            decks: decks.filter(|(_, old, new)| old != new).collect(),
            face_changed: both.is_none_or(|(before, after)| before.face != after.face),
            back_changed: both.is_none_or(|(before, after)| before.back != after.back),
        }
    }

    fn is_any(&self) -> bool {
        self.face_changed
            || self.back_changed
            || self.renamed_from().is_some()
            || self.fields.len() + self.decks.len() > 0
    }

    pub fn id(&self) -> &'a str {
        self.new.or(self.old).map_or("", |(_, card)| &card.id)
    }

    pub fn kind(&self) -> ChangeKind {
        match (self.old, self.new) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        }
    }

    pub fn renamed_from(&self) -> Option<&'a str> {
        self.old.map(|(_, card)| card.id.as_str()).filter(|id| *id != self.id())
    }
}
