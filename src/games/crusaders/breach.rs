//! The ways to break a rule of Crusaders, in words.

use super::ability::Ability;
use super::{CardId, Cards};
use crate::diagnostic::counted;
use crate::rules::Seat;
use crate::rules::record::{Fault, Players};

/// A `&str` is the number of the rule, where that depends on the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    TooManyShown,
    SecondDeclaration,
    ThirdOfAName(CardId),
    SecondWithStatus(CardId),
    /// The copies that the deck list has.
    NotInDeck(CardId, usize),
    HandSize(usize),
    CreatureInHand(CardId),
    HandWithoutDeclaration,
    LineupSize(usize),
    LinedUpAlready,
    LineupMissing,
    StartedAlready,
    NotStarted,
    OutOfTurn,
    SecondSpoil,
    NotACreature(CardId, &'static str),
    NotASpoil(CardId),
    NotHeld(CardId),
    HasItsOwnEffect(CardId),
    EffectMissing(CardId),
    TargetCount {
        spoil: CardId,
        wanted: usize,
        named: usize,
    },
    NotInLineup,
    SameUnit(&'static str),
    LacksAbility(CardId, Ability),
    NotHost(CardId),
    UsedAlready(CardId, Ability),
    NotLast(CardId),
    PileEmpty,
    NobodyBehind(CardId),
    JustFled(CardId),
    OnlyCard(CardId),
    Disciplined(CardId),
    OutOfControl(CardId),
    Over,
}

impl Breach {
    pub fn explain(self, seat: Seat, cards: &Cards, players: &Players) -> Fault<'static> {
        let (player, opponent) = (&players[seat], &players[seat.other()]);
        let name = |card: CardId| &cards[card].name;
        let (rule, message) = match self {
            Self::TooManyShown => ("C1", format!("a deck has 20 cards, and {player} has shown 20 already")),
            Self::SecondDeclaration => ("C4", format!("a deck has one Declaration, and {player} has shown it already")),
            Self::ThirdOfAName(card) => ("C5", format!("that is {player}'s third {}: a deck may hold 2", name(card))),
            Self::SecondWithStatus(card) => {
                ("C6", format!("that is {player}'s second {}: with Status, a deck may hold 1", name(card)))
            }
            Self::NotInDeck(card, 0) => ("C9", format!("{player}'s deck list has no {}", name(card))),
            Self::NotInDeck(card, copies) => {
                ("C9", format!("that is one {} too many: {player}'s deck list has {copies}", name(card)))
            }
            Self::HandSize(size) => ("C7", format!("an opening hand is 2 spoils, but {player}'s has {size}")),
            Self::CreatureInHand(card) => ("C7", format!("an opening hand is 2 spoils, and {} is not one", name(card))),
            Self::HandWithoutDeclaration => {
                ("C7", "under declaration=in-hand, the Declaration is one of the opening spoils".to_owned())
            }
            Self::LineupSize(size) => ("C7", format!("an opening lineup is 3 creatures, but {player}'s has {size}")),
            Self::LinedUpAlready => ("C7", format!("{player} has lined up already")),
            Self::LineupMissing => ("C7", "nobody starts until both players have lined up".to_owned()),
            Self::StartedAlready => ("C7", "the game has started already".to_owned()),
            Self::NotStarted => ("C7", "both lineups, and then \"starts\", come before the first turn".to_owned()),
            Self::OutOfTurn => ("C8", format!("it is {opponent}'s turn, until they end it")),
            Self::SecondSpoil => ("C8", format!("under spoils-per-turn=1, {player} has played this turn's spoil")),
            Self::NotACreature(card, rule) => (rule, format!("{} is not a creature", name(card))),
            Self::NotASpoil(card) => ("C9", format!("{} is a creature, which is placed and not played", name(card))),
            Self::NotHeld(card) => {
                ("C9", format!("{player}'s hand cannot hold {}: only a spoil or an ability draws cards", name(card)))
            }
            Self::HasItsOwnEffect(card) => ("C8", format!("{} has its own effect, so none may be stated", name(card))),
            Self::EffectMissing(card) => return effect_missing(card, cards),
            Self::TargetCount { spoil, wanted, named } => {
                ("C8", format!("{} chooses {}, not {named}", name(spoil), counted(wanted, "creature")))
            }
            Self::NotInLineup => ("C8", "that creature is not in the lineup".to_owned()),
            Self::SameUnit(rule) => (rule, "a switch needs two different units".to_owned()),
            Self::LacksAbility(card, ability) => (ability.rule(), format!("{} does not have {ability}", name(card))),
            Self::NotHost(card) => {
                ("C16", format!("{} is camouflaged beside another, and only a host's abilities are used", name(card)))
            }
            Self::UsedAlready(card, ability) => {
                let span = if ability == Ability::Maker { "game" } else { "turn" };
                (ability.rule(), format!("{ability} works once a {span} for each card, and {} has had it", name(card)))
            }
            Self::NotLast(card) => ("C13", format!("Forced Alliance needs {} to be last in the lineup", name(card))),
            Self::PileEmpty => ("C13", format!("Forced Alliance draws a creature, and {player}'s pile is empty")),
            Self::NobodyBehind(card) => ("C15", format!("{} is last, so it has nobody to dive behind", name(card))),
            Self::JustFled(card) => ("C17", format!("{} used Fear, and stays in the hand until next turn", name(card))),
            Self::OnlyCard(card) => ("C17", format!("{} is the lineup's only card, so it cannot use Fear", name(card))),
            Self::Disciplined(card) => ("C18", format!("{} has Discipline, so no card can move its unit", name(card))),
            Self::OutOfControl(card) => {
                ("C19", format!("Control switches one of the two units ahead of {} with one of two behind", name(card)))
            }
            Self::Over => ("C12", "the game is already over".to_owned()),
        };
        Fault::illegal(rule, message)
    }
}

pub fn effect_missing(spoil: CardId, cards: &Cards) -> Fault<'static> {
    Fault::unreadable(format!("what {} does is not known", cards[spoil].name))
        .hint(format!("state it in brackets, like \"plays {} [draw 1 spoil]\"", cards.written(spoil)))
}
