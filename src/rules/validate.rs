//! What a build asks of a game that is tied to rules.

use super::crusaders::description::{DECLARATION, describe, disagreement};
use super::crusaders::{CardId, Cards, Kind};
use super::deck_check::headers_of;
use super::{DeckVerdict, Table, Title};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result, Severity};
use crate::files::Location;
use crate::game::Game;
use crate::game::deck_list::DeckList;

const DESCRIPTION_HEADINGS: [&str; 2] = ["text", "description"];

/// Finds cells that the rules cannot read, deck lists that break them, and descriptions that differ from their
/// effects. Writes each empty description from its effect.
pub fn validate(game: &mut Game) -> Diagnostics {
    let Some(title) = game.rules.as_deref().and_then(|rules| Title::parse(rules).ok()) else {
        return Diagnostics::default();
    };
    let table = match Table::read(title, game) {
        Ok(table) => table,
        Err(faults) if title == Title::Crusaders => return faults,
        // A designer may add cards to Blade that only their own table knows how to play.
        Err(faults) => return Diagnostics(faults.0.into_iter().map(unplayable).collect()),
    };
    let mut faults = Diagnostics::default();
    let mut lists: Vec<&Location> = Vec::new();
    for list in game.decks.iter().filter_map(|deck| deck.list.as_ref()) {
        if !lists.contains(&list) {
            lists.push(list);
            faults.extend(check_list(list, title, &table).unwrap_or_else(|unreadable| unreadable));
        }
    }
    if let Table::Crusaders(cards) = table {
        describe_spoils(game, &cards, &mut faults);
    }
    faults
}

fn unplayable(fault: Diagnostic) -> Diagnostic {
    let message = format!("{}, so games with this table cannot be checked", fault.message);
    Diagnostic { severity: Severity::Warning, message, ..fault }
}

fn check_list(file: &Location, title: Title, table: &Table) -> Result<Diagnostics> {
    let list = DeckList::open(file)?;
    let (listed, rules) = headers_of(&list, if title == Title::Blade { Title::BladeII } else { title })?;
    if listed.game_id() != title.game_id() {
        return Err(Diagnostic::error(format!("this is a deck list for {listed}, not {title}"))
            .at(Place::file(file))
            .into());
    }
    let verdict = DeckVerdict::new("", &list.resolve(table.names())?, listed, rules, table);
    let faults = verdict.findings.into_iter().map(|finding| {
        let message = format!("{} (rule {})", finding.diagnostic.message, finding.rule.unwrap_or_default());
        Diagnostic::error(message).at(Place::file(file))
    });
    Ok(Diagnostics(faults.collect()))
}

fn describe_spoils(game: &mut Game, cards: &Cards, faults: &mut Diagnostics) {
    let tables = 0..game.tables.len();
    let description_column = |table: usize| {
        let own = DESCRIPTION_HEADINGS.iter().find_map(|heading| game.tables[table].column(heading));
        own.unwrap_or_else(|| game.add_column(table, DESCRIPTION_HEADINGS[0]))
    };
    let columns: Vec<usize> = tables.map(description_column).collect();
    for index in 0..game.cards.len() {
        let (row, card) = (&game.cards[index], &cards[CardId(index as u32)]);
        let column = columns[row.table];
        if row.cells[column].trim().is_empty() {
            let war = (card.face.kind == Kind::Declaration).then(|| DECLARATION.to_owned());
            let mut cells = row.cells.to_vec();
            cells[column] = war.into_iter().chain(card.effect.as_ref().map(describe)).collect::<Vec<_>>().join(" ");
            game.cards[index].cells = cells.into();
        } else if let Some(message) = card.effect.as_ref().and_then(|effect| disagreement(&row.cells[column], effect)) {
            let warning = Diagnostic::warning(message).at(game.place(row, Some(column))).card(&row.id);
            faults.push(warning.hint("mend one of them, or empty the description to have it written from the effect"));
        }
    }
}
