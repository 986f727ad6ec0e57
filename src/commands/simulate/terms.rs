//! Turns what was asked for into a matchup, for today's cards or for an older version's.

use super::Settings;
use super::decks::{self, Choice};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::safe_name;
use crate::game::Game;
use crate::rules::crusaders::{CardId, Cards, Deck, Kind};
use crate::rules::record::Players;
use crate::rules::simulate::{Bot, Decks, Matchup};
use crate::rules::{Rules, Title, blade};

const LONGEST_DECK_NAME: usize = 40;

pub struct Terms {
    /// `None` for Blade with whatever cards its table has.
    title: Option<Title>,
    rules: Rules,
    bots: [Bot; 2],
    /// Blade is played with the table's own counts.
    pub decks: Option<[Choice; 2]>,
}

impl Terms {
    pub fn new(game: &Game, settings: &Settings, warnings: &mut Diagnostics) -> Result<Self> {
        let (title, mut faults) = (title_of(game)?, Diagnostics::default());
        let rules = faults.keep(Rules::default().with(title, &settings.rules)).unwrap_or_default();
        let bots = faults.keep(pair("--bots", &settings.bots)).flatten();
        let bots = bots.map_or([None; 2], |names| names.map(|name| faults.keep(Bot::parse(name))));
        let named = faults.keep(pair("--decks", &settings.decks)).flatten();
        let (mut title, mut decks) = (Some(title), None);
        if title != Some(Title::Crusaders) {
            title = named.and_then(|names| faults.keep(blade_title(names)));
        } else if let Some(cards) = faults.keep(Cards::read(game)) {
            decks = faults.keep(decks::choose(game, named));
            decks.iter().for_each(|decks| warn_of_gaps(game, &cards, decks, rules, warnings));
        }
        faults.0.dedup();
        faults.check().map(|_| Self { title, rules, bots: bots.map(|bot| bot.unwrap_or(Bot::Greedy)), decks })
    }

    pub fn matchup(&self, game: &Game) -> Result<Matchup> {
        self.with_decks(game, self.decks.as_ref(), &str::to_owned)
    }

    pub fn old_matchup(
        &self,
        game: &Game,
        old: &Game,
        id_today: &dyn Fn(&str) -> String,
        warnings: &mut Diagnostics,
    ) -> Result<Matchup> {
        let Some([first, second]) = &self.decks else { return self.with_decks(old, None, id_today) };
        let decks = [first.as_it_was(game, old, id_today, warnings)?, second.as_it_was(game, old, id_today, warnings)?];
        warnings.0.dedup();
        self.with_decks(old, Some(&decks), id_today)
    }

    fn with_decks(
        &self,
        game: &Game,
        chosen: Option<&[Choice; 2]>,
        id_today: &dyn Fn(&str) -> String,
    ) -> Result<Matchup> {
        let (title, decks) = match chosen {
            None => {
                let deck = blade::Deck::read(game)?;
                let has_more = deck.copies(Title::Blade) != deck.copies(Title::BladeII);
                (self.title.unwrap_or(if has_more { Title::BladeII } else { Title::Blade }), Decks::Blade(deck.into()))
            }
            Some(chosen) => {
                let (cards, mut faults) = (Cards::read(game)?, Diagnostics::default());
                let decks = chosen.each_ref().map(|choice| faults.keep(legal_deck(choice, &cards, self.rules)));
                faults.0.dedup();
                let [Some(first), Some(second)] = decks else { return Err(faults) };
                let decks = [first, second].map(|deck| in_order(deck, game, id_today));
                (Title::Crusaders, Decks::Crusaders(cards.into(), decks))
            }
        };
        let deck_names = [0, 1].map(|side| chosen.map_or(title.name(), |decks| &decks[side].name).to_owned());
        Ok(Matchup { title, rules: self.rules, players: self.players(), bots: self.bots, decks, deck_names })
    }

    /// Named by what tells them apart: `sun` and `moon`, `greedy` and `random`, or `greedy-1` and `greedy-2`.
    fn players(&self) -> Players {
        let short = |deck: &Choice| safe_name(&deck.short_name().chars().take(LONGEST_DECK_NAME).collect::<String>());
        let decks = self.decks.as_ref().map(|decks| decks.each_ref().map(short));
        let decks = decks.filter(|[first, second]| first.to_lowercase() != second.to_lowercase());
        let names = [0, 1].map(|side| match (self.bots[side].name(), &decks, self.bots[0] == self.bots[1]) {
            (_, Some(decks), true) => decks[side].clone(),
            (bot, Some(decks), false) => format!("{bot}-{}", decks[side]),
            (bot, None, true) => format!("{bot}-{}", side + 1),
            (bot, None, false) => bot.to_owned(),
        });
        Players::new([&names[0], &names[1]]).unwrap_or_default()
    }
}

/// A bare table has nowhere to name its rules, so its columns do.
fn title_of(game: &Game) -> Result<Title> {
    let known = Title::of(game).ok().filter(|_| game.rules.is_some() || game.file.is_none());
    known.ok_or_else(|| {
        let fault = Diagnostic::error(format!("\"{}\" has no rules, so it cannot be simulated", game.name));
        let hint = match &game.file {
            Some(_) => {
                "if it is a game of Blade or Crusaders, add rules = \"blade\" or rules = \"crusaders\" at the top"
            }
            None => "only tables of Blade (name, copies) and Crusaders (name, type, attack, defense) can be played",
        };
        fault.at(Place::file(game.file.as_ref().unwrap_or(&game.tables[0].file))).hint(hint).into()
    })
}

/// One value is for both players.
fn pair<'a>(flag: &str, values: &'a [String]) -> Result<Option<[&'a str; 2]>> {
    match values {
        [] => Ok(None),
        [both] => Ok(Some([both.trim(); 2])),
        [first, second] => Ok(Some([first.trim(), second.trim()])),
        _ => Err(Diagnostic::error(format!("{flag} names {}, and a game has two players", values.len()))
            .hint("name one for each player, or one for both")
            .into()),
    }
}

/// Blade's decks are named after its two titles.
fn blade_title(names: [&str; 2]) -> Result<Title> {
    match names.map(|name| Title::parse(name).ok()) {
        [Some(first), Some(second)] if first == second && first != Title::Crusaders => Ok(first),
        _ => Err(Diagnostic::error("in Blade both players have the same deck, which the card table lists")
            .hint("use --decks blade or --decks blade-ii; to try other counts, change the table's copies")
            .into()),
    }
}

fn legal_deck(choice: &Choice, cards: &Cards, rules: Rules) -> Result<Deck> {
    Deck::new(&choice.cards, cards, rules).map_err(|faults| {
        let messages =
            faults.iter().map(|fault| format!("{} (rule {})", fault.message, fault.rule.unwrap_or_default()));
        let broken = messages.collect::<Vec<_>>().join("; ");
        let fault = Diagnostic::error(format!("the deck \"{}\" cannot be played: {broken}", choice.name));
        Diagnostic { place: choice.list.as_ref().map(|list| Place::file(list).into()), ..fault }.into()
    })
}

/// By id, so that a seed deals the same games however the rows and the list's lines are sorted.
fn in_order(deck: Deck, game: &Game, id_today: &dyn Fn(&str) -> String) -> Deck {
    let row = |card: CardId| &game.cards[card.0 as usize];
    let first_alike = |card: CardId| {
        let alike =
            game.cards.iter().position(|other| other.table == row(card).table && other.cells == row(card).cells);
        alike.map_or(card, |index| CardId(index as u32))
    };
    let mut cards = deck.0.map(first_alike);
    cards.sort_by_cached_key(|&card| id_today(&row(card).id));
    Deck(cards)
}

fn warn_of_gaps(game: &Game, cards: &Cards, decks: &[Choice; 2], rules: Rules, warnings: &mut Diagnostics) {
    let mut warn = |warning: Diagnostic| warnings.0.extend((!warnings.0.contains(&warning)).then_some(warning));
    for deck in decks.iter().filter(|deck| deck.is_full_size()) {
        for &(index, _) in &deck.cards {
            let (row, card) = (&game.cards[index], &cards[CardId(index as u32)]);
            if card.face.kind == Kind::Spoil && card.effect.is_none() {
                let warning = Diagnostic::warning("this spoil has no effect, so it does nothing in these games");
                let placed = warning.at(game.place(row, game.column(row, "effect"))).card(&row.id);
                warn(placed.hint("write its steps in the effect column, such as \"draw 1 spoil\", or \"nothing\""));
            }
        }
        for header in deck.rules.iter().filter(|(text, _)| rules.with(Title::Crusaders, text).ok() != Some(rules)) {
            let warning = Diagnostic::warning("a deck list does not set the rules of the games").at(header.1.clone());
            warn(warning.hint(format!("to play by these, add --rules \"{}\"", header.0)));
        }
    }
}
