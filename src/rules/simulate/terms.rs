//! Turns what was asked for into a matchup, for today's cards or for an older version's.

use std::sync::Arc;

use super::Holding;
use super::decks::{self, PlayerDeck};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result, counted};
use crate::files::{Location, safe_name};
use crate::game::Game;
use crate::rules::record::{Fault, Players};
use crate::rules::{HouseRules, RuleCards, Ruleset, RulesetId, Rulesets, Seat};

const LONGEST_DECK_NAME: usize = 40;
/// It picks evenly among the legal moves, and so can play any game.
pub const RANDOM: &str = "random";
/// It looks ahead, which is too slow for it to be a game's usual bot.
pub const SEARCH: &str = "search";

#[derive(Clone)]
pub struct Bot {
    pub name: String,
    /// Whether it is the ruleset's, and not [`RANDOM`].
    pub is_own: bool,
}

/// Each list is in the players' order.
pub struct Matchup {
    pub ruleset: RulesetId,
    pub rules: HouseRules,
    pub cards: Arc<dyn RuleCards>,
    pub players: Players,
    pub bots: Vec<Bot>,
    /// Each copy of each card. Empty in a game that is played with the table's own counts.
    pub decks: Vec<Vec<usize>>,
    pub deck_names: Vec<String>,
}

impl Matchup {
    pub(super) fn holdings(&self, player: Seat) -> Vec<Holding<'_>> {
        self.cards.holdings(&self.decks[player])
    }
}

pub struct Terms {
    /// The first that plays with all of a table's cards is chosen.
    editions: Vec<RulesetId>,
    rules: HouseRules,
    bots: Vec<Bot>,
    decks: Vec<PlayerDeck>,
}

impl Terms {
    /// `bots` and `decks` have a name for each player, or one for all, or none.
    pub fn new(
        rulesets: &Rulesets,
        game: &Game,
        (rules, seats, bots, decks): (&str, Option<usize>, &[String], &[String]),
        warnings: &mut Diagnostics,
    ) -> Result<Self> {
        let (ruleset, mut faults) = (ruleset_of(rulesets, game)?, Diagnostics::default());
        if let Some(seats) = seats.filter(|seats| !ruleset.seats.contains(seats)) {
            let message = format!("--players is {seats}, and a game has {}", ruleset.seats_in_words());
            return Err(Diagnostic::error(message).into());
        }
        let seats =
            seats.unwrap_or(bots.len().max(decks.len()).max(2).clamp(*ruleset.seats.start(), *ruleset.seats.end()));
        let rules = faults.keep(HouseRules::USUAL.with(&ruleset, rules)).unwrap_or_default();
        let usual = [ruleset.bots.first().filter(|bot| *bot != SEARCH).map_or(RANDOM, |bot| bot).to_owned()];
        let bots = faults.keep(for_each("--bots", if bots.is_empty() { &usual } else { bots }, &ruleset, seats));
        let bots = bots.into_iter().flatten().filter_map(|name| faults.keep(bot_named(name, &ruleset))).collect();
        let named = faults.keep(for_each("--decks", decks, &ruleset, seats)).unwrap_or_default();
        let mut terms = Self { editions: rulesets.editions(&ruleset).cloned().collect(), rules, bots, decks: vec![] };
        if let Some(size) = ruleset.deck_size {
            if let Some(cards) = faults.keep((ruleset.read)(game)) {
                terms.decks = faults.keep(decks::choose(game, size, &named, seats)).unwrap_or_default();
                terms.warn_of_gaps(game, &*cards, size, warnings);
            }
        } else if !named.is_empty() && game.script().is_some() {
            let fault = Diagnostic::error(format!("the players bring no decks to {ruleset}"));
            faults.push(fault.hint("leave out --decks, or add decks({ size = 20 }) to the script"));
        } else if !named.is_empty() {
            faults.keep(terms.keep_edition(rulesets, &named));
        }
        faults.0.dedup();
        faults.check().map(|_| terms)
    }

    /// Where the players bring no decks, `--decks` names an edition.
    fn keep_edition(&mut self, rulesets: &Rulesets, names: &[&str]) -> Result<()> {
        let flags: Vec<_> = self.editions.iter().map(|edition| format!("--decks {}", edition.slug())).collect();
        let game = self.editions[0].clone();
        self.editions.retain(|edition| names.iter().all(|name| rulesets.named(name).is_ok_and(|it| it == *edition)));
        if self.editions.is_empty() {
            let all = if names.len() == 2 { "both" } else { "all" };
            let message = format!("in {game} {all} players have the same deck, which the card table lists");
            let hint = format!("use {}; to try other counts, change the table's copies", flags.join(" or "));
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        Ok(())
    }

    /// The deck list of each player that has one.
    pub fn lists(&self) -> impl Iterator<Item = Option<&Location>> + Clone {
        (0..self.bots.len()).map(|player| self.decks.get(player)?.list.as_ref())
    }

    pub fn matchup(&self, game: &Game) -> Result<Matchup> {
        self.with_decks(game, &self.decks, &str::to_owned)
    }

    pub fn old_matchup(
        &self,
        game: &Game,
        old: &Game,
        id_today: &dyn Fn(&str) -> String,
        warnings: &mut Diagnostics,
    ) -> Result<Matchup> {
        let size = self.editions[0].deck_size.unwrap_or_default();
        let decks = self.decks.iter().map(|deck| deck.as_it_was([game, old], size, id_today, warnings));
        let decks: Vec<_> = decks.collect::<Result<_>>()?;
        warnings.0.dedup();
        self.with_decks(old, &decks, id_today)
    }

    fn with_decks(&self, game: &Game, chosen: &[PlayerDeck], id_today: &dyn Fn(&str) -> String) -> Result<Matchup> {
        let (mut ruleset, mut cards) = (&self.editions[0], (self.editions[0].read)(game)?);
        for edition in &self.editions[1..] {
            let fuller = (edition.read)(game)?;
            if fuller.holdings(&[]).len() > cards.holdings(&[]).len() {
                (ruleset, cards) = (edition, fuller);
            }
        }
        let mut faults = Diagnostics(chosen.iter().filter_map(|deck| self.illegal(deck, &*cards)).collect());
        faults.0.dedup();
        faults.check()?;
        let deck = |player| match chosen.get(player) {
            Some(deck @ PlayerDeck { name, .. }) => (deck.in_order(game, id_today), name.clone()),
            None => (Vec::new(), ruleset.to_string()),
        };
        let (decks, deck_names) = (0..self.bots.len()).map(deck).unzip();
        let (ruleset, players, bots) = (ruleset.clone(), self.players(), self.bots.clone());
        Ok(Matchup { ruleset, rules: self.rules, cards, players, bots, decks, deck_names })
    }

    fn illegal(&self, deck: &PlayerDeck, cards: &dyn RuleCards) -> Option<Diagnostic> {
        let broken: Vec<String> = cards.deck_faults(&deck.cards, self.rules).iter().map(Fault::with_rule).collect();
        let fault = Diagnostic::error(format!("the deck \"{}\" cannot be played: {}", deck.name, broken.join("; ")));
        (!broken.is_empty())
            .then(|| Diagnostic { place: deck.list.as_ref().map(|list| Place::file(list).into()), ..fault })
    }

    /// Named by what tells them apart: `sun` and `moon`, `greedy` and `random`, or `greedy-1` and `greedy-2`.
    fn players(&self) -> Players {
        let short =
            |deck: &PlayerDeck| safe_name(&deck.short_name().chars().take(LONGEST_DECK_NAME).collect::<String>());
        let decks: Vec<String> = self.decks.iter().map(short).collect();
        let bots: Vec<String> = self.bots.iter().map(|bot| bot.name.clone()).collect();
        let is_one_bot = bots.iter().all(|bot| *bot == bots[0]);
        let by_deck =
            decks.iter().zip(&bots).map(|(deck, bot)| if is_one_bot { deck.clone() } else { format!("{bot}-{deck}") });
        let by_deck = Players::new(&decks).and_then(|_| Players::new(&by_deck.collect::<Vec<_>>()));
        let numbered = || Players(bots.iter().zip(1..).map(|(bot, number)| format!("{bot}-{number}")).collect());
        by_deck.or_else(|_| Players::new(&bots)).unwrap_or_else(|_| numbered())
    }

    fn warn_of_gaps(&self, game: &Game, cards: &dyn RuleCards, size: u32, warnings: &mut Diagnostics) {
        let mut warn = |warning: Diagnostic| warnings.0.extend((!warnings.0.contains(&warning)).then_some(warning));
        for deck in self.decks.iter().filter(|deck| deck.holds(size)) {
            deck.cards.iter().filter_map(|&(card, _)| cards.unplayable(game, card)).for_each(&mut warn);
            for (text, place) in &deck.rules {
                if self.rules.with(&self.editions[0], text).ok() != Some(self.rules) {
                    let warning = Diagnostic::warning("a deck list does not set the rules of the games");
                    warn(warning.at(place.clone()).hint(format!("to play by these, add --rules \"{text}\"")));
                }
            }
        }
    }
}

/// A bare table has nowhere to name its rules, so its columns do.
fn ruleset_of(rulesets: &Rulesets, game: &Game) -> Result<RulesetId> {
    match rulesets.of(game) {
        found if game.rules.is_some() || game.file.is_none() && found.is_ok() => Ok(found?),
        _ => Err(Diagnostic::error(format!("\"{}\" has no rules, so it cannot be simulated", game.name))
            .at(Place::file(game.file.as_ref().unwrap_or(&game.tables[0].file)))
            .hint(rulesets.tying(game))
            .into()),
    }
}

fn for_each<'a>(flag: &str, values: &'a [String], ruleset: &Ruleset, seats: usize) -> Result<Vec<&'a str>> {
    if values.len() > 1 && values.len() != seats {
        let players =
            if ruleset.seats.contains(&values.len()) { counted(seats, "player") } else { ruleset.seats_in_words() };
        let message = format!("{flag} names {}, and a game has {players}", values.len());
        let all = if seats == 2 { "both" } else { "all" };
        return Err(Diagnostic::error(message).hint(format!("name one for each player, or one for {all}")).into());
    }
    Ok(values.iter().map(|value| value.trim()).cycle().take(seats).collect())
}

fn bot_named(typed: &str, ruleset: &Ruleset) -> Result<Bot> {
    let names = || [RANDOM].into_iter().chain(ruleset.bots.iter().map(|bot| &**bot));
    let (index, name) = (names().enumerate().find(|(_, name)| name.eq_ignore_ascii_case(typed)))
        .ok_or_else(|| Diagnostic::error(format!("there is no bot \"{typed}\"")).suggest(typed, names()))?;
    Ok(Bot { name: name.to_owned(), is_own: index > 0 })
}
