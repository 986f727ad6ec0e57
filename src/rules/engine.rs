//! What the checker, the referee and the simulator ask of a game.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::deck_check::{KeyCard, Pile};
use super::record::{Fault, LineResult, Players};
use super::simulate::{Holding, Stint};
use super::view::Area;
use super::{AsScript, Choice, HouseRules, Outcome, Picked, Seat, Switch, Text};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::game::Game;
use crate::game::card_names::CardNames;
use crate::game::deck_limits::DeckLimits;
use crate::game::deck_list::DeckList;

/// A game's cards, as its rules see them. A card is its index in `Game::cards`, and a list is (card, copies).
pub trait RuleCards: Send + Sync {
    fn names(&self) -> &CardNames;

    /// A game before its first move.
    fn engine(self: Arc<Self>, rules: HouseRules, seats: usize) -> Box<dyn Engine>;

    /// Hands [`Stint::play`] a way to deal a game, so that the simulator's loop is compiled for it.
    fn simulate(&self, stint: Stint) -> Result<(), Diagnostic>;

    /// The different cards that a player may open with. `deck` is empty unless each player brings one.
    fn holdings(&self, deck: &[usize]) -> Vec<Holding<'_>>;

    /// Every rule that a deck breaks.
    fn deck_faults(&self, _list: &[(usize, u32)], _: HouseRules) -> Vec<Fault<'static>> {
        Vec::new()
    }

    /// As much of [`deck_faults`](Self::deck_faults) under the usual rules as plain limits can say.
    fn deck_limits(&self) -> DeckLimits {
        DeckLimits::default()
    }

    fn key_card(&self, _list: &[(usize, u32)], _: HouseRules) -> Option<KeyCard> {
        None
    }

    /// The decks that the piles of a save make up.
    fn join_piles(&self, piles: Vec<Pile>, _: &Game) -> Vec<Pile> {
        piles
    }

    /// Before a build: fills the cells that follow from others, and warns of those that disagree.
    fn complete(&self, _: &mut Game) -> Diagnostics {
        Diagnostics::default()
    }

    /// A warning, if the bots can do nothing with this card.
    fn unplayable(&self, _: &Game, _card: usize) -> Option<Diagnostic> {
        None
    }

    /// `None` for rules that are a script already.
    fn as_script(&self) -> Option<AsScript> {
        None
    }
}

/// One game's state machine, spoken to in the notation. A refused line changes nothing.
pub trait Engine: Send + Sync {
    fn copy(&self) -> Box<dyn Engine>;

    /// Before any line.
    fn meet(&mut self, _: &Players) {}

    /// The number of the line that is read next, for a fault that an earlier line proves.
    fn at_line(&mut self, _: usize) {}

    /// The lines of which hidden cards leave too much open to decide.
    fn on_trust(&self) -> &[usize] {
        &[]
    }

    fn state_hand<'a>(&mut self, _: Seat, _text: &'a str, _: &Players) -> LineResult<'a, ()> {
        Err(Fault::unreadable("this game has no \"Hand\" lines"))
    }

    fn state_deck(&mut self, _: Seat, _: &DeckList, _: &Players) -> LineResult<'static, ()> {
        Err(Fault::unreadable("this game has no deck lists").hint("name a table of counts with \"Cards:\""))
    }

    fn add_card<'a>(&mut self, _text: &'a str) -> LineResult<'a, ()> {
        Err(Fault::unreadable("this game has no \"Card:\" lines").hint("name a table of counts with \"Cards:\""))
    }

    /// `text` is what follows the player's name. An accepted move is told in `narration`, if anybody listens.
    fn play<'a>(&mut self, seat: Seat, text: &'a str, players: &Players, narration: Narrator) -> LineResult<'a, ()>;

    /// Before the end only.
    fn concede(&mut self, seat: Seat);

    /// Ends an unfinished game as a `Result:` line claims, or says why it cannot end so.
    fn stop_with(&mut self, _claimed: Outcome) -> Result<(), Text> {
        Err("a player who gives up writes \"concedes\"".into())
    }

    /// False only if the other value of this switch (with none, another edition) would change neither the game so far
    /// nor a next line's fault under `rule`. It saves replaying a record to find that out.
    fn may_hinge_on(&self, _: Option<&Switch>, _rule: &str) -> bool {
        true
    }

    /// `None` while several may act, and after the end.
    fn to_move(&self) -> Option<Seat>;

    /// Whose line a move with no name is.
    fn due(&self) -> Option<Seat> {
        self.to_move()
    }

    fn outcome(&self) -> Option<Outcome>;

    /// What is due, or how the game ended.
    fn status(&self, players: &Players) -> String;

    /// What all can see of one player's cards.
    fn side(&self, seat: Seat) -> Area;

    /// What belongs to no player.
    fn table(&self) -> Area {
        Area::default()
    }

    /// A player's side on one line.
    fn side_in_words(&self, seat: Seat) -> String {
        self.side(seat).to_string()
    }

    /// What `check --json` says of each player.
    fn verdict_fields(&self, seat: Seat) -> Vec<Field> {
        self.side(seat).counters.into_iter().map(|counter| field(counter.name, &counter.value)).collect()
    }

    /// What can be tapped after `taps`, each an index into the legal choices before it. They carry no warnings yet.
    /// `with_barred` adds all else that a player might do with the cards, each with its refusal.
    fn choices(&self, taps: &[usize], with_barred: bool, players: &Players) -> Vec<Choice>;

    /// Whether `text` looks like what follows a player's name.
    fn is_move(&self, text: &str) -> bool;

    /// Spells out a move that was typed in short.
    fn expand(&self, seat: Seat, text: &str) -> LineResult<'static, String>;

    /// The names and verbs that a move may hold.
    fn vocabulary(&self) -> Vec<String>;

    /// Leaves to chance what is due to be.
    fn pick(&self, _: &mut fastrand::Rng, _: &Players) -> Option<Picked> {
        None
    }
}

pub type Narrator<'a> = Option<&'a mut Narration>;

/// An accepted move, told.
#[derive(Clone, Debug, Default)]
pub struct Narration {
    /// In full notation, without the player's name.
    pub written: String,
    /// By seat, in a game whose moves may claim them.
    pub totals: Vec<i64>,
    pub remarks: Vec<String>,
    /// It states in brackets what nothing can check.
    pub on_trust: bool,
}

/// A key and its value as JSON, which is quicker to make than a tree of values.
pub type Field = (Text, Box<RawValue>);

pub fn field(key: impl Into<Text>, value: &impl serde::Serialize) -> Field {
    (key.into(), serde_json::value::to_raw_value(value).unwrap_or_default())
}
