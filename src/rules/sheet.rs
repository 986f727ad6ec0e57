//! What the checker and the referee ask of either game.

use serde::Serialize;

use super::record::{Fault, Players, Reading};
use super::switches::Switch;
use super::view::SideView;
use super::{Outcome, Seat};
use crate::game::deck_list::DeckList;

/// One game's state machine, spoken to in the notation. A refused line changes nothing.
pub trait ScoreSheet: Send + Sync {
    fn copy(&self) -> Box<dyn ScoreSheet>;

    fn state_hand<'a>(&mut self, seat: Seat, text: &'a str, players: &Players) -> Reading<'a, ()>;

    fn state_deck(&mut self, _: Seat, _: &DeckList, _: &Players) -> Reading<'static, ()> {
        Err(Fault::unreadable("only Crusaders has deck lists").hint("name a table of counts with \"Cards:\""))
    }

    fn add_card<'a>(&mut self, _: &'a str) -> Reading<'a, ()> {
        Err(Fault::unreadable("only Crusaders has \"Card:\" lines").hint("name a table of counts with \"Cards:\""))
    }

    /// `text` is what follows the player's name.
    fn play<'a>(&mut self, seat: Seat, text: &'a str, players: &Players, narration: Narrator) -> Reading<'a, ()>;

    /// Before the end only.
    fn concede(&mut self, seat: Seat);

    /// Ends an unfinished game as a `Result:` line claims, or says why it cannot end so.
    fn stop_with(&mut self, claimed: Outcome) -> Result<(), &'static str>;

    /// False only if the other value of this switch would change neither the game so far nor a next line's fault
    /// under `rule`. It saves replaying a record to find that out.
    fn may_hinge_on(&self, _: Switch, _rule: &str) -> bool {
        true
    }

    fn to_move(&self) -> Option<Seat>;

    fn outcome(&self) -> Option<Outcome>;

    /// Whose line a move with no name is.
    fn due(&self) -> Option<Seat>;

    /// What is due, or how the game ended.
    fn status(&self, players: &Players) -> String;

    fn side(&self, seat: Seat) -> SideView;

    /// What can be tapped after `taps`, each an index into the list before it. They carry no warnings yet.
    fn choices(&self, taps: &[usize], players: &Players) -> Vec<Choice>;

    /// Whether `text` looks like what follows a player's name.
    fn is_move(&self, text: &str) -> bool;

    /// Spells out a move that was typed in short.
    fn expand(&self, seat: Seat, text: &str) -> Reading<'static, String>;

    /// The names and verbs that a move may hold.
    fn vocabulary(&self) -> Vec<String>;

    /// Leaves to chance what is due to be: the coin, or Blast's victim.
    fn pick(&self, rng: &mut fastrand::Rng) -> Option<Pick>;
}

/// Where to tell of an accepted move, if anybody listens.
pub type Narrator<'a> = Option<&'a mut Narration>;

/// An accepted move, told.
#[derive(Clone, Debug, Default)]
pub struct Narration {
    /// In full notation, without the player's name.
    pub written: String,
    /// Blade's, before a tie clears them.
    pub totals: Option<[u32; 2]>,
    pub remarks: Vec<String>,
    /// It states a spoil's effect, which nothing can check.
    pub on_trust: bool,
}

pub enum Pick {
    Move(Seat, String),
    /// Counting from 1, in a hand that only its owner knows.
    CardInHand {
        owner: Seat,
        place: u32,
        of: u32,
    },
}

/// One tap on the way to a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    pub player: String,
    /// What the tap does, to group choices under: `flips`, `plays`, `uses`, `on an enemy creature`.
    pub verb: &'static str,
    pub label: String,
    /// The id of the card whose picture stands for it.
    pub card: Option<String>,
    /// The move in the notation, if this tap completes one. Otherwise more taps follow.
    pub line: Option<String>,
    /// Set if the move loses at once.
    pub warning: Option<String>,
}

impl Choice {
    pub fn new(player: &str, verb: &'static str, label: String, card: Option<&str>) -> Self {
        Self { player: player.to_owned(), verb, label, card: card.map(str::to_owned), line: None, warning: None }
    }
}

/// The different taps that follow `taps`, among moves that are each a sequence of taps.
pub fn choices_after(taps: &[usize], moves: impl Iterator<Item = Vec<Choice>>) -> Vec<Choice> {
    let mut moves: Vec<Vec<Choice>> = moves.collect();
    let level = |moves: &[Vec<Choice>], depth: usize| {
        let mut distinct: Vec<Choice> = Vec::new();
        for choice in moves.iter().filter_map(|taps| taps.get(depth)) {
            if !distinct.contains(choice) {
                distinct.push(choice.clone());
            }
        }
        distinct
    };
    for (depth, &tap) in taps.iter().enumerate() {
        let Some(tapped) = level(&moves, depth).into_iter().nth(tap) else { return Vec::new() };
        moves.retain(|taps| taps.get(depth) == Some(&tapped));
    }
    level(&moves, taps.len())
}
