//! One player's cards: those shown, in the lineup or the hand, and how many are still hidden.

use arrayvec::ArrayVec;

use super::ability::{Abilities, Ability};
use super::breach::Breach;
use super::cards::{Face, Kind};
use super::deck::{DECK_SIZE, MOST_OF_A_NAME, OPENING_CREATURES, OPENING_SPOILS};
use super::effect::Pile;
use super::{CardId, Cards, Deck};

pub const FEROCITY_WOUND: i64 = 40;
pub const FEROCITY_BONUS: i64 = 60;

/// One physical card of an army: an index into [`Army::pieces`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub u8);

/// A position in a lineup: the host, then the cards camouflaged beside it.
pub type Unit = ArrayVec<Slot, DECK_SIZE>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub card: CardId,
    pub face: Face,
    pub attack_change: i64,
    pub defense_change: i64,
    /// A unit's damage is kept on its host.
    pub damage: i64,
    /// This turn; Maker, this game.
    pub used: Abilities,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Army {
    /// Every card that has been shown, discarded or not.
    pub pieces: ArrayVec<Piece, DECK_SIZE>,
    pub lineup: ArrayVec<Unit, DECK_SIZE>,
    /// Shown cards in the hand, the one held longest first.
    pub hand: ArrayVec<Slot, DECK_SIZE>,
    /// How many cards of each [`Pile`] are in the hand and have not been shown.
    pub hidden: [u32; 2],
    /// `declaration=in-hand`: the hand holds it besides `hidden`, and it has not been shown.
    pub holds_declaration: bool,
    /// The deck list, and how many cards are left in each [`Pile`].
    pub deck: Option<(Deck, [u32; 2])>,
    pub at_war: bool,
    pub lined_up: bool,
}

impl std::ops::Index<Slot> for Army {
    type Output = Piece;

    fn index(&self, slot: Slot) -> &Piece {
        &self.pieces[usize::from(slot.0)]
    }
}

impl std::ops::IndexMut<Slot> for Army {
    fn index_mut(&mut self, slot: Slot) -> &mut Piece {
        &mut self.pieces[usize::from(slot.0)]
    }
}

impl Army {
    pub fn new(holds_declaration: bool) -> Self {
        let mut army = Self { holds_declaration, ..Self::default() };
        army.hidden[Pile::Spoils as usize] = OPENING_SPOILS as u32 - u32::from(holds_declaration);
        army
    }

    /// Before the first move. A hand that was stated first must come from it.
    pub fn state_deck(&mut self, deck: Deck, cards: &Cards) -> Result<(), Breach> {
        if let Some(piece) = self.pieces.iter().find(|piece| self.shown(piece.card) > deck.copies(piece.card)) {
            return Err(Breach::NotInDeck(piece.card, deck.copies(piece.card)));
        }
        let creatures = deck.0.iter().filter(|&&card| cards[card].face.kind == Kind::Creature).count();
        let piles = [creatures - OPENING_CREATURES, DECK_SIZE - creatures - OPENING_SPOILS];
        self.deck = Some((deck, piles.map(|size| size as u32)));
        Ok(())
    }

    fn shown(&self, card: CardId) -> usize {
        self.pieces.iter().filter(|piece| piece.card == card).count()
    }

    /// Whether the deck can hold one more copy of this card than has been shown.
    pub fn check_unshown(&self, card: CardId, cards: &Cards) -> Result<(), Breach> {
        if let Some((deck, _)) = &self.deck {
            let copies = deck.copies(card);
            return if self.shown(card) < copies { Ok(()) } else { Err(Breach::NotInDeck(card, copies)) };
        }
        let (face, name) = (cards[card].face, cards[card].namesake);
        let namesakes = || self.pieces.iter().filter(|piece| cards[piece.card].namesake == name);
        let has_status = |face: Face| face.abilities.has(Ability::Status);
        if face.kind == Kind::Declaration && self.pieces.iter().any(|piece| piece.face.kind == face.kind) {
            Err(Breach::SecondDeclaration)
        } else if namesakes().count() >= MOST_OF_A_NAME {
            Err(Breach::ThirdOfAName(card))
        } else if namesakes().any(|piece| has_status(piece.face) || has_status(face)) {
            Err(Breach::SecondWithStatus(card))
        } else if self.pieces.is_full() {
            Err(Breach::TooManyShown)
        } else {
            Ok(())
        }
    }

    /// A card that [`check_unshown`](Self::check_unshown) allows becomes known.
    pub fn show(&mut self, card: CardId, cards: &Cards) -> Slot {
        let (face, used) = (cards[card].face, Abilities::default());
        self.pieces.push(Piece { card, face, attack_change: 0, defense_change: 0, damage: 0, used });
        Slot(self.pieces.len() as u8 - 1)
    }

    /// C9: where in the hand the known copy is that a name means. Fear keeps a card there for the turn.
    pub fn known_copy(&self, card: CardId) -> Option<usize> {
        self.hand.iter().position(|&slot| self[slot].card == card && !self[slot].used.has(Ability::Fear))
    }

    pub fn check_held(&self, card: CardId, new: bool, cards: &Cards) -> Result<(), Breach> {
        if !new && self.known_copy(card).is_some() {
            return Ok(());
        }
        let kind = cards[card].face.kind;
        let hidden = self.hidden[pile_of(kind) as usize] > 0 || kind == Kind::Declaration && self.holds_declaration;
        let unshown = if hidden { self.check_unshown(card, cards) } else { Err(Breach::NotHeld(card)) };
        unshown.map_err(|breach| if !new && self.has_only_fled(card) { Breach::JustFled(card) } else { breach })
    }

    /// C17: whether the hand's only known copies of this card used Fear in this turn.
    pub fn has_only_fled(&self, card: CardId) -> bool {
        self.known_copy(card).is_none() && self.hand.iter().any(|&slot| self[slot].card == card)
    }

    /// A card that [`check_held`](Self::check_held) allows leaves the hand.
    pub fn take_from_hand(&mut self, card: CardId, new: bool, cards: &Cards) -> Slot {
        if let Some(index) = self.known_copy(card).filter(|_| !new) {
            return self.hand.remove(index);
        }
        match cards[card].face.kind {
            Kind::Declaration if self.holds_declaration => self.holds_declaration = false,
            kind => self.hidden[pile_of(kind) as usize] -= 1,
        }
        self.show(card, cards)
    }

    pub fn in_hand(&self, pile: Pile) -> usize {
        let known = self.hand.iter().filter(|&&slot| pile_of(self[slot].face.kind) == pile).count();
        known + self.hidden[pile as usize] as usize + usize::from(self.holds_declaration && pile == Pile::Spoils)
    }

    /// Takes up to `wanted` cards off a pile, and tells how many there were.
    pub fn take_from_pile(&mut self, pile: Pile, wanted: u32) -> u32 {
        let Some((_, piles)) = &mut self.deck else { return wanted };
        let taken = wanted.min(piles[pile as usize]);
        piles[pile as usize] -= taken;
        taken
    }

    /// C9 and C16: to the back, or beside the last unit.
    pub fn place(&mut self, slot: Slot) {
        match self
            .lineup
            .last_mut()
            .filter(|_| self.pieces[usize::from(slot.0)].face.abilities.has(Ability::Camouflage))
        {
            Some(unit) => {
                unit.push(slot);
                let host = unit[0];
                self[host].damage += std::mem::take(&mut self[slot].damage);
            }
            None => self.lineup.push([slot].into_iter().collect()),
        }
    }

    /// Every card of the lineup, front first, camouflaged cards after their host.
    pub fn standing(&self) -> impl Iterator<Item = Slot> + Clone {
        self.lineup.iter().flatten().copied()
    }

    /// The place in the lineup of the unit that holds this card.
    pub fn unit_of(&self, slot: Slot) -> Result<usize, Breach> {
        self.lineup.iter().position(|unit| unit.contains(&slot)).ok_or(Breach::NotInLineup)
    }

    /// C18.
    pub fn check_movable(&self, unit: usize) -> Result<(), Breach> {
        let held = self.lineup[unit].iter().find(|&&slot| self[slot].face.abilities.has(Ability::Discipline));
        held.map_or(Ok(()), |&slot| Err(Breach::Disciplined(self[slot].card)))
    }

    pub fn damage(&self, unit: &Unit) -> i64 {
        self[unit[0]].damage
    }

    pub fn defense(&self, unit: &Unit) -> i64 {
        self.sum(unit, |piece| i64::from(piece.face.defense) + piece.defense_change)
    }

    /// C11, C16 and C20.
    pub fn attack(&self, unit: &Unit) -> i64 {
        let attack = self.sum(unit, |piece| i64::from(piece.face.attack) + piece.attack_change).max(0);
        let wound = || self.sum(unit, |piece| piece.face.defense.into()) - (self.defense(unit) - self.damage(unit));
        let ferocious = self[unit[0]].face.abilities.has(Ability::Ferocity) && wound() >= FEROCITY_WOUND;
        attack + if ferocious { FEROCITY_BONUS } else { 0 }
    }

    fn sum(&self, unit: &Unit, value: impl Fn(&Piece) -> i64) -> i64 {
        unit.iter().map(|&slot| value(&self[slot])).sum()
    }
}

pub fn pile_of(kind: Kind) -> Pile {
    if kind == Kind::Creature { Pile::Creatures } else { Pile::Spoils }
}
