//! Tells the piles that Cardwright laid from those that people built out of the same cards.
//!
//! A copy of a card carries the same memo, and the game keeps no trace of a deck once it is dealt. So a pile is judged
//! by its name, and by how much it is like the deck that its cards' memos describe.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::matching::Matches;
use crate::files::safe_name;
use crate::game::{Container, Game};
use crate::tts::memo::Remembered;
use crate::tts::{Memo, Save};

/// How much of a deck a pile must hold to be its first set under another name, or to be a further set.
const MOST_OF_IT: f64 = 0.5;
const NEARLY_WHOLE: f64 = 0.75;

/// What an update may do with a copy, besides giving it its new face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// In a pile that we laid, or dealt from one. It may go, and new copies may join it.
    Laid,
    /// Dealt from a deck of which too little is left to add to. It may go.
    Stray,
    /// Missing from our pile, and now in somebody else's. It is counted, and stays.
    Borrowed,
    /// More than the game has. It stays.
    Extra,
}

/// The cards of one deck in one pile of the save.
#[derive(Default)]
struct Share<'a> {
    /// Indices into `Matches::ours`.
    cards: Vec<usize>,
    /// For each id, the copies here and the copies in one set of the deck.
    counts: BTreeMap<&'a str, (usize, usize)>,
    rosters: HashSet<&'a str>,
    /// The pile's name; `None` for a lone card.
    name: Option<String>,
    has_decks_name: bool,
    /// How much of a set it holds, from 0 to 1.
    wholeness: f64,
    /// How much of the pile is that set, from 0 to 1.
    purity: f64,
}

/// Gives each of `matches.ours` its role, and says how many sets of each deck the save has.
pub fn judge(save: &Save, game: &Game, matches: &Matches) -> (Vec<Role>, HashMap<usize, usize>) {
    let (mut roles, mut sets) = (vec![Role::Laid; matches.ours.len()], HashMap::new());
    let mut decks: BTreeMap<_, BTreeMap<usize, Share>> = BTreeMap::new();
    let mut piles: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, ours) in matches.ours.iter().enumerate() {
        // Any number may have been drawn from an infinite bag, or from the dispenser, whose cards are of no deck.
        if matches.memo(ours).is_some_and(|memo| memo.deck.is_none())
            || ours.deck.is_some_and(|deck| game.decks[deck].container == Some(Container::InfiniteBag))
        {
            roles[index] = Role::Extra;
            continue;
        }
        // Cards that are being adopted have no past to be judged by.
        let Some(memo) = matches.memo(ours) else { continue };
        decks.entry((ours.deck, memo.deck)).or_default().entry(matches.pile(ours)).or_default().add(index, memo);
        piles.entry(matches.pile(ours)).or_default().push(index);
    }
    let mut named = HashSet::new();
    for ((deck, id), mut shares) in decks {
        let own = deck.map(|deck| &game.decks[deck]);
        let is_its_name = |name: &str| own.is_some_and(|own| own.name == name) || id == Some(&safe_name(name));
        for (pile, share) in &mut shares {
            let first = &matches.ours[share.cards[0]];
            share.name = matches.saved[first.saved].deck.map(|deck| save.nickname(deck).typed().trim().to_owned());
            share.has_decks_name = share.name.as_deref().is_some_and(is_its_name);
            share.wholeness = wholeness(&[share]);
            share.purity = share.in_one_set() as f64 / piles[pile].len() as f64;
            named.extend(share.has_decks_name.then_some(*pile));
        }
        let laid = shares.values().filter_map(|share| matches.memo(&matches.ours[share.cards[0]])?.count()).max();
        let count =
            judge_deck(shares.values().collect(), laid.or(own.map(|own| own.count as usize)).unwrap_or(1), &mut roles);
        sets.extend(deck.map(|deck| (deck, count)));
    }
    // A player's deck may happen to hold the whole of one of our smaller decks.
    for (_, cards) in piles.iter().filter(|(pile, _)| !named.contains(*pile)) {
        if cards.iter().filter(|card| roles[**card] == Role::Extra).count() * 2 >= cards.len() {
            cards.iter().for_each(|card| roles[*card] = Role::Extra);
        }
    }
    (roles, sets)
}

/// `count` is how many of this deck were laid. Gives how many the save has.
fn judge_deck(mut shares: Vec<&Share>, count: usize, roles: &mut [Role]) -> usize {
    let likeness = |share: &Share| f64::from(u8::from(share.has_decks_name)) + share.wholeness * share.purity;
    shares.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    let (mut laid, mut rest, mut laid_sets) = (Vec::<&Share>::new(), Vec::new(), 0);
    let is_namesake = |share: &Share, laid: &[&Share]| {
        share.has_decks_name || laid.first().is_some_and(|first| first.name == share.name)
    };
    // A mod that was adopted may have any number of copies of each card.
    let is_adopted = |share: &Share| shares.len() == 1 && share.counts.len() * 2 > remembered(&[share]).count();
    for &share in &shares {
        let (held, is_whole) = (sets_in(&[share]), share.wholeness >= NEARLY_WHOLE);
        let is_laid = match (laid.is_empty(), laid_sets + held <= count) {
            (true, is_due) => share.has_decks_name || is_due && (share.wholeness > MOST_OF_IT || is_adopted(share)),
            (false, true) => share.has_decks_name || is_whole,
            // The maker has copied our pile.
            (false, false) => is_namesake(share, &laid) && is_whole && held == 1,
        };
        if is_laid {
            laid_sets += held;
            laid.push(share);
        } else {
            rest.push(share);
        }
    }
    let lone: Vec<&Share> = rest.iter().copied().filter(|share| share.name.is_none()).collect();
    let sets = sets_in(&shares).min(laid_sets.max(count.min(sets_in(&[&laid[..], &lone].concat()))));
    let dealt = if laid.is_empty() && wholeness(&lone) <= MOST_OF_IT { Role::Stray } else { Role::Laid };
    let (mut taken, remembered) = (counts(&laid), remembered(&laid));
    // What is missing from our piles has been dealt, cut off or discarded. Whatever is beyond that was copied.
    rest.sort_by_key(|share| (!share.has_decks_name, share.name.is_some()));
    for share in rest {
        let fits = share.counts.iter().all(|(id, &(here, each))| {
            let (taken, each) = taken.get(id).copied().unwrap_or((0, each));
            taken + here <= each * sets && !remembered.rules_out(id)
        });
        let role = match &share.name {
            _ if !fits => Role::Extra,
            None => dealt,
            Some(_) if laid.is_empty() => Role::Extra,
            Some(name) if !name.is_empty() && is_namesake(share, &laid) => Role::Laid,
            Some(_) => Role::Borrowed,
        };
        if role != Role::Extra {
            share.count_into(&mut taken);
        }
        share.cards.iter().for_each(|card| roles[*card] = role);
    }
    sets
}

impl<'a> Share<'a> {
    fn add(&mut self, index: usize, memo: Memo<'a>) {
        self.cards.push(index);
        self.rosters.extend(memo.roster);
        let (here, each) = self.counts.entry(memo.card).or_insert((0, 1));
        *here += 1;
        *each = memo.copies.map_or(*here, |copies| (copies as usize).max(*each));
    }

    fn in_one_set(&self) -> usize {
        self.counts.values().map(|(here, each)| here.min(each)).sum()
    }

    fn count_into(&self, counts: &mut HashMap<&'a str, (usize, usize)>) {
        self.counts.iter().for_each(|(id, &(here, each))| counts.entry(id).or_insert((0, each)).0 += here);
    }
}

fn counts<'a>(shares: &[&Share<'a>]) -> HashMap<&'a str, (usize, usize)> {
    let mut counts = HashMap::new();
    shares.iter().for_each(|share| share.count_into(&mut counts));
    counts
}

fn remembered(shares: &[&Share]) -> Remembered {
    Remembered::of(shares.iter().flat_map(|share| &share.rosters).copied())
}

/// The memos do not give the copies of cards that are absent, so those are taken to be like the rest.
fn wholeness(shares: &[&Share]) -> f64 {
    let counts = counts(shares);
    let (held, full) = counts.values().fold((0, 0), |(held, full), (here, each)| (held + here.min(each), full + each));
    (held * counts.len()) as f64 / (full * remembered(shares).count().max(counts.len())).max(1) as f64
}

/// How many sets of the deck these cards are from, going by the typical card.
fn sets_in(shares: &[&Share]) -> usize {
    let mut ratios: Vec<usize> = counts(shares).values().map(|(here, each)| here.div_ceil(*each)).collect();
    ratios.sort_unstable();
    ratios.get(ratios.len().saturating_sub(1) / 2).copied().unwrap_or(1)
}
