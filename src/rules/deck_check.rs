//! Checks a deck against its game's rules.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::blade::{ANY_COUNTS, Card};
use super::record::{Fault, Finding, Grade};
use super::{Rules, Shelf, Table, Title, blade, crusaders};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::game::deck_list::DeckList;

#[derive(Debug)]
pub struct DeckVerdict {
    pub file: String,
    /// Its name in a file that holds several.
    pub deck: Option<String>,
    pub findings: Vec<Finding>,
    pub cards: Option<u32>,
    /// Crusaders: the chance that the opening spoils hold the Declaration, from 0 to 1.
    pub declaration_chance: Option<f64>,
}

/// `rules` apply after the list's own.
pub fn check_deck_list(file: &str, list: &DeckList, rules: &str, shelf: &mut Shelf) -> DeckVerdict {
    let mut read = || -> Result<DeckVerdict> {
        let (title, own_rules) = headers_of(list, Title::Crusaders)?;
        let table = shelf
            .table(title, list.cards.as_ref().map(|header| header.value.as_str()))
            .map_err(|fault| Finding::new(fault, list.cards.as_ref().map(|header| header.place.clone())).diagnostic)?;
        let cards = list.resolve(table.names())?;
        Ok(DeckVerdict::new(file, &cards, title, own_rules.with(title, rules)?, &table))
    };
    read().unwrap_or_else(|faults| DeckVerdict::unreadable(file, faults))
}

/// The game and the rules that a list's headers name.
pub fn headers_of(list: &DeckList, otherwise: Title) -> Result<(Title, Rules)> {
    let named = list.game.as_ref().map(|game| Title::parse(&game.value).map_err(|fault| fault.at(game.place.clone())));
    let title = named.unwrap_or(Ok(otherwise))?;
    let rules = list.rules.iter().try_fold(Rules::default(), |rules, header| {
        rules.with(title, &header.value).map_err(|fault| fault.at(header.place.clone()))
    });
    Ok((title, rules?))
}

impl DeckVerdict {
    /// `cards` are (index of a card in its game, copies).
    pub fn new(file: &str, cards: &[(usize, u32)], title: Title, rules: Rules, table: &Table) -> Self {
        let (faults, declaration_chance) = match table {
            Table::Blade(deck) => (blade_faults(cards, title, rules, deck), None),
            Table::Crusaders(known) => (
                crusaders::Deck::new(cards, known, rules).err().unwrap_or_default(),
                Some(crusaders::declaration_chance(cards, known, rules)),
            ),
        };
        let findings = faults.into_iter().map(|fault| Finding::new(fault, None)).collect();
        let cards = Some(cards.iter().map(|(_, copies)| copies).sum());
        Self { file: file.to_owned(), deck: None, findings, cards, declaration_chance }
    }

    pub fn unreadable(file: &str, faults: Diagnostics) -> Self {
        let errors = faults.0.into_iter().filter(|fault| fault.severity == Severity::Error);
        let findings = errors.map(|diagnostic: Diagnostic| Finding { rule: None, diagnostic }).collect();
        Self { file: file.to_owned(), deck: None, findings, cards: None, declaration_chance: None }
    }

    pub fn grade(&self) -> Grade {
        self.findings.iter().map(Finding::grade).max().unwrap_or(Grade::Legal)
    }
}

/// B1: no more copies of a card than exist.
fn blade_faults(cards: &[(usize, u32)], title: Title, rules: Rules, deck: &blade::Deck) -> Vec<Fault<'static>> {
    let exist = deck.copies(title);
    let fault = |card: Card| {
        let listed: u32 = cards.iter().filter(|(row, _)| deck.rows[*row] == card).map(|(_, copies)| copies).sum();
        if listed > 0 && !card.is_in(title) {
            return Some(format!("{card} is a card of Blade II, and is left out of Blade"));
        }
        let too_many = listed > exist[card] && !rules.has(ANY_COUNTS);
        too_many.then(|| format!("a deck holds {} of \"{card}\", and this has {listed}", exist[card]))
    };
    Card::all().filter_map(fault).map(|message| Fault::illegal("B1", message)).collect()
}

/// What `check-deck --json` prints.
impl Serialize for DeckVerdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let fault = |found: &Finding| serde_json::json!({ "rule": found.rule, "message": found.message(), "line": found.line() });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", &self.file)?;
        map.serialize_entry("deck", &self.deck)?;
        map.serialize_entry("verdict", &self.grade())?;
        map.serialize_entry("faults", &self.findings.iter().map(fault).collect::<Vec<_>>())?;
        map.serialize_entry("cards", &self.cards)?;
        map.serialize_entry("declaration_chance", &self.declaration_chance)?;
        map.end()
    }
}
