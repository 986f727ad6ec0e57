//! A set of a game's different cards.

const BITS: usize = u128::BITS as usize;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardSet {
    /// Most games need no more, and so allocate nothing.
    first: u128,
    /// The last is never 0, so equal sets compare equal.
    rest: Vec<u128>,
}

impl CardSet {
    pub fn only(card: usize) -> Self {
        [card].into_iter().collect()
    }

    fn later(&self, at: usize) -> u128 {
        self.rest.get(at).copied().unwrap_or(0)
    }

    fn combined(&self, other: &Self, combine: impl Fn(u128, u128) -> u128) -> Self {
        let mut rest = Vec::new();
        for at in 0..self.rest.len().max(other.rest.len()) {
            rest.push(combine(self.later(at), other.later(at)));
        }
        while rest.pop_if(|word| *word == 0).is_some() {}
        Self { first: combine(self.first, other.first), rest }
    }

    pub fn has(&self, card: usize) -> bool {
        (if card < BITS { self.first } else { self.later(card / BITS - 1) }) >> (card % BITS) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.first == 0 && self.rest.is_empty()
    }

    pub fn and(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own & others)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own | others)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |own, others| own & !others)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.first & other.first != 0 || self.rest.iter().zip(&other.rest).any(|(own, others)| own & others != 0)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.first & !other.first == 0 && self.rest.iter().enumerate().all(|(at, own)| own & !other.later(at) == 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        [&self.first].into_iter().chain(&self.rest).enumerate().flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| at * BITS + rest.trailing_zeros() as usize)
        })
    }
}

impl FromIterator<usize> for CardSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cards: I) -> Self {
        let mut set = Self::default();
        for card in cards {
            match (card / BITS).checked_sub(1) {
                None => set.first |= 1 << card,
                Some(at) => {
                    set.rest.resize(set.rest.len().max(at + 1), 0);
                    set.rest[at] |= 1 << (card % BITS);
                }
            }
        }
        set
    }
}
