//! The chance that a pack holds each card: exact where every run of draws can be followed, or else counted.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::Pack;

/// Bounds the exact sum. A step is about one card of one half-filled pack.
const MOST_STEPS: usize = 10_000_000;
/// An estimate opens packs until it has seen so many cards.
const CARDS_TO_COUNT: usize = 8_000_000;

#[derive(Clone, Copy, Debug)]
pub struct CardOdds {
    pub card: usize,
    pub chance: f64,
    /// For an estimate, how far off it may be: three standard errors.
    pub margin: Option<f64>,
}

impl Pack {
    /// For each card that a slot takes, in order.
    pub fn odds(&self) -> Vec<CardOdds> {
        let mut odds = Vec::new();
        for part in self.parts() {
            let classes = part.classes();
            let (means, opened) = part.exact(&classes).map_or_else(|| part.estimate(&classes), |means| (means, None));
            for (cards, mean) in classes.iter().zip(means) {
                let chance = (mean / cards.len() as f64 * 1e12).round() / 1e12;
                // A card that never came is not thereby impossible.
                let margin = opened.map(|packs| 3.0 * ((chance * (1.0 - chance)).max(1.0 / packs) / packs).sqrt());
                odds.extend(cards.iter().map(|&card| CardOdds { card, chance, margin }));
            }
        }
        odds.sort_by_key(|odds| odds.card);
        odds
    }

    /// The groups of slots that have no card in common, and so do not affect each other.
    fn parts(&self) -> Vec<Self> {
        let mut groups: Vec<BTreeSet<usize>> = Vec::new();
        for (at, slot) in self.slots.iter().enumerate() {
            let joined = groups.extract_if(.., |group| group.iter().any(|other| slot.overlaps(&self.slots[*other])));
            let joined = joined.flatten().chain([at]).collect();
            groups.push(joined);
        }
        let slots = |group: BTreeSet<usize>| group.into_iter().map(|at| self.slots[at].clone()).collect();
        groups.into_iter().filter_map(|group| Self::new(String::new(), slots(group)).ok()).collect()
    }

    /// Cards that have the same weight in every slot have the same odds.
    fn classes(&self) -> Vec<Vec<usize>> {
        let mut classes: BTreeMap<Vec<u64>, Vec<usize>> = BTreeMap::new();
        for &card in self.slots.iter().flat_map(|slot| &slot.cards).collect::<BTreeSet<_>>() {
            classes.entry(self.slots.iter().map(|slot| slot.weight(card).to_bits()).collect()).or_default().push(card);
        }
        classes.into_values().collect()
    }

    /// How many cards of each class a pack holds on average. A half-filled pack is known by its cards' classes alone.
    fn exact(&self, classes: &[Vec<usize>]) -> Option<Vec<f64>> {
        let (mut means, mut steps, size) = (vec![0.0; classes.len()], 0, self.size());
        let mut packs = BTreeMap::from([(Vec::new(), (1.0, self.sealed.clone()))]);
        for (at, slot) in self.slots.iter().enumerate() {
            let weights = classes.iter().map(|cards| slot.weight(cards[0])).enumerate();
            let offered: Vec<_> = weights.filter(|(_, weight)| *weight > 0.0).collect();
            packs.values_mut().for_each(|(_, opening)| opening.begin(at));
            for _ in 0..slot.count {
                steps += packs.len().saturating_mul(offered.len() * (size + 10)).min(MOST_STEPS);
                if steps >= MOST_STEPS {
                    return None;
                }
                for (drawn, (chance, opening)) in std::mem::take(&mut packs) {
                    let draws = offered.iter().filter_map(|&(class, weight)| {
                        let left = &classes[class][drawn.iter().filter(|other| **other == class).count()..];
                        let mut next = opening.clone();
                        next.take(&self.slots, *left.first()?).then_some((class, weight * left.len() as f64, next))
                    });
                    let draws: Vec<_> = draws.collect();
                    let total: f64 = draws.iter().map(|(_, weight, _)| weight).sum();
                    for (class, weight, next) in draws {
                        let (mut drawn, chance) = (drawn.clone(), chance * (weight / total));
                        drawn.insert(drawn.partition_point(|other| *other < class), class);
                        means[class] += chance;
                        packs.entry(drawn).or_insert((0.0, next)).0 += chance;
                    }
                }
            }
        }
        Some(means)
    }

    /// The same, and the number of packs that were opened for it. Their seeds are none that users type.
    fn estimate(&self, classes: &[Vec<usize>]) -> (Vec<f64>, Option<f64>) {
        const BATCHES: usize = 16;
        let (each, cards) =
            (CARDS_TO_COUNT / self.size() / BATCHES, classes.iter().flatten().max().map_or(0, |it| it + 1));
        let count = |batch: usize| {
            let mut counts = vec![0u32; cards];
            self.opened(!(batch as u64)).take(each).flatten().for_each(|card| counts[card] += 1);
            counts
        };
        let (batches, packs) = ((0..BATCHES).into_par_iter().map(count).collect::<Vec<_>>(), (each * BATCHES) as f64);
        let seen = |card: &usize| batches.iter().map(|counts| f64::from(counts[*card])).sum::<f64>();
        (classes.iter().map(|cards| cards.iter().map(seen).sum::<f64>() / packs).collect(), Some(packs))
    }
}
