//! What a game says of itself when it is registered, and finding it among the others.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::simulate::Labels;
use super::{Preset, RuleCards, Switch, Text};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::Location;
use crate::game::notation::name_key;
use crate::game::{Game, USUAL_SCRIPT, id_from};

type Reader = dyn Fn(&Game) -> Result<Arc<dyn RuleCards>> + Send + Sync;
/// The rules of a game that brings its own.
type OwnRules = fn(&Game) -> Option<std::result::Result<Ruleset, Diagnostic>>;

pub type RulesetId = Arc<Ruleset>;

/// Two are equal if their names are.
pub struct Ruleset {
    /// As a `Game:` header has it.
    pub name: Text,
    /// Other names.
    pub aliases: Vec<Text>,
    /// The value of `rules` in game.toml, and the folder of any built-in cards. The editions of one game share it.
    pub id: Text,
    pub seats: RangeInclusive<usize>,
    /// The rules in brief, as plain text.
    pub summary: Text,
    /// The rule that results and late moves fall under.
    pub end_rule: Text,
    pub verbs: Vec<Text>,
    /// The words that are a move without a verb.
    pub bare_moves: Vec<Text>,
    pub switches: Vec<Switch>,
    pub presets: Vec<Preset>,
    /// If each player brings a deck.
    pub deck_size: Option<u32>,
    pub bare_table: Option<BareTable>,
    pub new_card: Option<NewCard>,
    /// A table that the rules cannot read may still be built, with a warning.
    pub allows_other_cards: bool,
    /// Which of so many cards stands for the game in the lobby.
    pub cover: fn(usize) -> usize,
    /// Its own, besides `random`. The first is the default.
    pub bots: Vec<Text>,
    pub labels: Labels,
    /// Names every cell that the rules cannot read.
    pub read: Box<Reader>,
}

/// How a table with no game.toml is known to be a game's.
pub struct BareTable {
    pub columns: &'static str,
    pub fits: fn(&Game) -> bool,
}

/// How the referee asks about a card that the table lacks.
#[derive(Clone, Copy)]
pub struct NewCard {
    pub question: &'static str,
    /// What follows the name in a `Card:` line, if the answer describes a card.
    pub describe: fn(&str) -> Option<String>,
}

impl Ruleset {
    /// With no house rules, decks or bots of its own.
    pub fn new<C: RuleCards + 'static>(
        name: impl Into<Text>,
        seats: RangeInclusive<usize>,
        read: impl Fn(&Game) -> Result<C> + Send + Sync + 'static,
    ) -> Self {
        let name = name.into();
        Self {
            id: name.to_lowercase().into(),
            name,
            aliases: Vec::new(),
            seats,
            summary: "".into(),
            end_rule: "end".into(),
            verbs: Vec::new(),
            bare_moves: Vec::new(),
            switches: Vec::new(),
            presets: Vec::new(),
            deck_size: None,
            bare_table: None,
            new_card: None,
            allows_other_cards: false,
            cover: |_| 0,
            bots: Vec::new(),
            labels: Labels::default(),
            read: Box::new(move |game| Ok(Arc::new(read(game)?))),
        }
    }

    /// Its aliases become the keys that [`is_called`](Self::is_called) compares.
    fn registered(mut self) -> RulesetId {
        self.aliases = self.aliases.iter().chain([&self.name]).map(|name| squeezed(name).into()).collect();
        Arc::new(self)
    }

    /// As a command or a file's name has it.
    pub fn slug(&self) -> String {
        id_from(&self.name).to_lowercase()
    }

    /// Letter case, spaces and dashes make no difference.
    pub fn is_called(&self, typed: &str) -> bool {
        self.aliases.contains(&squeezed(typed).into())
    }

    pub fn built_in_cards(&self) -> Option<Location> {
        Some(Location::embedded("cards").join(&self.id)).filter(Location::is_dir)
    }

    /// `two players`, `two to four players`.
    pub fn seats_in_words(&self) -> String {
        const WORDS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
        match [self.seats.start(), self.seats.end()].map(|seats| WORDS[seats - 1]) {
            [_, "one"] => "one player".to_owned(),
            [fewest, most] if fewest == most => format!("{most} players"),
            [fewest, most] => format!("{fewest} to {most} players"),
        }
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The games whose rules are known. The editions of one stand together, each with more cards than the one before.
pub struct Rulesets(Vec<RulesetId>, OwnRules);

impl Rulesets {
    pub fn new(rulesets: impl IntoIterator<Item = Ruleset>, own_rules: OwnRules) -> Self {
        Self(rulesets.into_iter().map(Ruleset::registered).collect(), own_rules)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, RulesetId> {
        self.0.iter()
    }

    pub fn built_in(&self) -> impl Iterator<Item = &RulesetId> {
        self.iter().filter(|ruleset| ruleset.built_in_cards().is_some())
    }

    /// The first edition of each.
    fn games(&self) -> impl DoubleEndedIterator<Item = &RulesetId> {
        self.0.chunk_by(|one, other| one.id == other.id).map(|editions| &editions[0])
    }

    pub fn editions<'a>(&'a self, of: &'a RulesetId) -> impl Iterator<Item = &'a RulesetId> {
        let registered = || self.iter().filter(|edition| edition.id == of.id);
        registered().chain(registered().next().is_none().then_some(of))
    }

    /// The edition that leaves out no card.
    pub fn fullest(&self, of: &RulesetId) -> RulesetId {
        self.editions(of).last().unwrap_or(of).clone()
    }

    /// Letter case, spaces and dashes make no difference.
    pub fn named(&self, typed: &str) -> std::result::Result<RulesetId, Diagnostic> {
        let key = squeezed(typed);
        self.iter().find(|ruleset| ruleset.aliases.iter().any(|alias| *alias == key)).cloned().ok_or_else(|| {
            Diagnostic::error(format!("the rules of \"{typed}\" are not known"))
                .suggest(typed, self.built_in().map(|ruleset| &ruleset.name))
        })
    }

    /// The rules of a game that names a script.
    pub fn own(&self, game: &Game) -> std::result::Result<Option<RulesetId>, Diagnostic> {
        Ok(self.1(game).transpose()?.map(Ruleset::registered))
    }

    /// What a game's `rules` key says or, without one, what its columns and names show.
    pub fn of(&self, game: &Game) -> std::result::Result<RulesetId, Diagnostic> {
        if let Some(own) = self.own(game)? {
            return Ok(own);
        }
        let Some(rules) = &game.rules else {
            let fits = |ruleset: &&RulesetId| ruleset.bare_table.as_ref().is_some_and(|table| (table.fits)(game));
            let untied = || Diagnostic::error(format!("\"{}\" is tied to no rules", game.name)).hint(self.tying(game));
            return self.games().rfind(fits).cloned().ok_or_else(untied);
        };
        self.games().find(|ruleset| ruleset.id.eq_ignore_ascii_case(rules.trim())).cloned().ok_or_else(|| {
            let ids = self.games().filter(|game| game.built_in_cards().is_some()).map(|game| &game.id);
            game.unknown_rules(ids)
        })
    }

    /// How a game that has no rules could get some.
    pub fn tying(&self, game: &Game) -> String {
        let known = self.games().filter_map(|ruleset| Some((ruleset, ruleset.bare_table.as_ref()?.columns)));
        let (keys, tables): (Vec<_>, Vec<_>) =
            known.map(|(game, columns)| (format!("rules = \"{}\"", game.id), format!("{game} ({columns})"))).unzip();
        match game.file {
            Some(_) => format!(
                "put {} at the top of its game.toml, or write its own and put rules = \"{USUAL_SCRIPT}\"",
                keys.join(" or ")
            ),
            None => format!("only tables of {} can be played", tables.join(" and ")),
        }
    }
}

fn squeezed(name: &str) -> String {
    name_key(name).replace([' ', '-', '"'], "")
}
