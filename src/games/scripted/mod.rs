//! A game whose rules are its designer's Lua script.
//!
//! `lua` runs the script, and `play` holds the position that it looks at and changes. `checker` drives that without
//! knowing the hidden cards, and `bots` knowing them all.

#[cfg(test)]
mod agreement;
mod book;
mod bots;
mod checker;
mod lua;
mod notation;
mod play;
mod script;
mod standalone;

use std::sync::Arc;

use book::{Book, Sitting};
use bots::{Deal, Player};
use checker::Checker;
use lua::Machine;
use play::{PUBLIC, Stop, Table, Value};
use script::Script;
pub use standalone::{ENGINE, Standalone};

use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::game::Game;
use crate::game::card_names::CardNames;
use crate::game::deck_limits::{Bounds, DeckLimits};
use crate::rules::record::Fault;
use crate::rules::simulate::{Holding, Labels, SEARCH, Stint};
use crate::rules::{Engine, HouseRules, RuleCards, Ruleset, Seat};

/// The rules of a game that names a script.
pub fn ruleset(game: &Game) -> Option<Result<Ruleset, Diagnostic>> {
    Some(game.read_script()?.and_then(Script::read).map(|script| register(Arc::new(script), game)))
}

fn register(script: Arc<Script>, game: &Game) -> Ruleset {
    let name = script.title.as_ref().unwrap_or(&game.name).trim().to_owned();
    let labels = Labels {
        turns: "Moves in a game".into(),
        never_started: "a player has no legal move".into(),
        always_shows_stalls: true,
        is_general: true,
        ..Labels::default()
    };
    Ruleset {
        // No built-in game has such an id, whatever the script is called.
        id: format!("{}.lua", name.to_lowercase()).into(),
        aliases: vec![game.name.clone().into(), game.id.clone().into()],
        summary: script.rules.iter().map(|(number, words)| format!("{number}: {words}\n")).collect::<String>().into(),
        verbs: script.moves.iter().map(|declared| declared.verb.clone().into()).chain(["concedes".into()]).collect(),
        switches: script.switches.clone(),
        deck_size: script.deck_size,
        bots: script.bots.iter().map(|(name, _)| name.clone().into()).chain([SEARCH.into()]).collect(),
        labels,
        ..Ruleset::new(name, script.seats.clone(), move |game| Ok(Scripted::read(&script, game)?))
    }
}

struct Scripted {
    book: Arc<Book>,
    /// The one that the game was registered with, by which house rules are numbered.
    usual: Arc<Script>,
    /// Only `[deck-limits]` speaks of decks, so a deck is not held to the copies in the box.
    leaves_decks_free: bool,
}

impl Scripted {
    /// Another version of the game brings its own script.
    fn read(usual: &Arc<Script>, game: &Game) -> Result<Self, Diagnostic> {
        let own = game.read_script().transpose()?.filter(|source| source.text != usual.source.text);
        let script = own.map_or(Ok(usual.clone()), |source| Script::read(source).map(Arc::new))?;
        let leaves_decks_free = script.deck_size.is_none() && game.limit_settings.is_some();
        Ok(Self { book: Arc::new(Book::new(script, game)?), usual: usual.clone(), leaves_decks_free })
    }

    /// With no number of seats, the fewest. Another version's script has the same house rules by their names only.
    fn sitting(&self, seats: Option<usize>, rules: HouseRules) -> Arc<Sitting> {
        let (script, changed) = (&self.book.script, self.usual.switches.iter().filter(|switch| rules.has(switch)));
        let own = changed.filter_map(|switch| script.switches.iter().find(|own| own.name == switch.name));
        let rules = own.fold(HouseRules::USUAL, HouseRules::toggled);
        Sitting::new(&self.book, seats.unwrap_or(*script.seats.start()), rules)
    }
}

impl RuleCards for Scripted {
    fn names(&self) -> &CardNames {
        &self.book.names
    }

    fn engine(self: Arc<Self>, rules: HouseRules, seats: usize) -> Box<dyn Engine> {
        Box::new(Checker::new(self.sitting(Some(seats), rules), vec![None; seats]))
    }

    fn simulate(&self, stint: Stint) -> Result<(), Diagnostic> {
        let (matchup, script) = (stint.matchup, &self.book.script);
        let seats = matchup.bots.len();
        let lacking = |what: String| script.source.fault(Diagnostic::error(format!("this script has no {what}")), None);
        if !script.seats.contains(&seats) {
            return Err(lacking(format!("game for {}", counted(seats, "player"))));
        }
        let machine = Machine::of(&self.sitting(Some(seats), matchup.rules))?;
        let players = matchup.bots.iter().map(|bot| match script.bots.iter().find(|(name, _)| *name == bot.name) {
            Some((_, action)) => Ok(Player::Script(*action)),
            None if !bot.is_own => Ok(Player::Random),
            None if bot.name == SEARCH => Ok(Player::Search),
            None => Err(lacking(format!("bot \"{}\"", bot.name))),
        });
        let players: Vec<Player> = players.collect::<Result<_, _>>()?;
        stint.play(|seating, seed| {
            let decks: Vec<_> = seating[..seats].iter().map(|&player| Some(&*matchup.decks[player])).collect();
            Deal::new(machine.clone(), seating[..seats].iter().map(|&player| players[player]).collect(), &decks, seed)
        })
    }

    fn holdings(&self, _: &[usize]) -> Vec<Holding<'_>> {
        let holding = |index| Holding { index, id: self.book.names.id(index), name: &self.book.rows[index].view.name };
        self.book.cards().map(holding).collect()
    }

    /// A set-up that fails is told of at once, since it is most often a column that was renamed.
    fn complete(&self, _: &mut Game) -> Diagnostics {
        let failure = Checker::new(self.sitting(None, HouseRules::USUAL), Vec::new()).failure;
        Diagnostics(failure.map(Diagnostic::into_warning).into_iter().collect())
    }

    fn deck_faults(&self, list: &[(usize, u32)], rules: HouseRules) -> Vec<Fault<'static>> {
        if self.leaves_decks_free { Vec::new() } else { deck_faults(&self.sitting(None, rules), list) }
    }

    fn deck_limits(&self) -> DeckLimits {
        let (script, free) = (&self.book.script, DeckLimits::default());
        let in_box = self.book.rows.iter().map(|row| row.copies.map(|copies| copies as u32));
        match script.deck_size {
            Some(size) => DeckLimits { size: Bounds::exactly(size), has_script: script.deck_check.is_some(), ..free },
            None if self.leaves_decks_free => free,
            None => DeckLimits { copies: in_box.collect(), ..free },
        }
    }
}

/// Where the players bring no decks, a list need only be one that the box can fill.
fn deck_faults(sitting: &Arc<Sitting>, list: &[(usize, u32)]) -> Vec<Fault<'static>> {
    let (book, size) = (&sitting.book, list.iter().map(|(_, copies)| copies).sum::<u32>());
    let too_many = |&(card, copies): &(usize, u32)| {
        let (row, most) = (&book.rows[card], book.rows[card].copies.unwrap_or(0));
        let fault = || Fault::illegal("cards", format!("it has {copies} of {}, and the game has {most}", row.label));
        (copies as usize > most).then(fault)
    };
    let check = match (book.script.deck_size, book.script.deck_check) {
        (None, _) => return list.iter().filter_map(too_many).collect(),
        (Some(wanted), _) if wanted != size => {
            return vec![Fault::illegal("deck", format!("a deck has {wanted} cards, and this has {size}"))];
        }
        (_, None) => return Vec::new(),
        (_, Some(check)) => check,
    };
    let mut table = Table::new(sitting, &[], Some(fastrand::Rng::with_seed(0)));
    table.zones[0].clear();
    list.iter().for_each(|&(card, copies)| (0..copies).for_each(|_| table.add(card, 0, PUBLIC, None)));
    let machine = Machine::of(sitting).map_err(Stop::from);
    match machine.and_then(|machine| machine.consult(&table.into(), check, (Seat::FIRST, &Value::Nil, ""))) {
        Err(Stop::Refused(Some(breach))) => vec![Fault::illegal(breach.rule, breach.words)],
        Err(Stop::Failed(fault)) => vec![(*fault).into()],
        _ => Vec::new(),
    }
}
