//! Translations that have stood still since a mark while their source moved on.

use std::collections::HashMap;

use super::{CardState, Lock, Snapshot, current_id};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::game::{Game, Subject, Translated, quoted};

/// For the language that `game` is open in, going by the latest mark.
pub fn stale_translations(game: &Game) -> Diagnostics {
    find(game).unwrap_or_else(|unreadable| unreadable.into_warning().into())
}

fn find(game: &Game) -> Result<Diagnostics, Diagnostic> {
    let mut faults = Diagnostics::default();
    let Some((language, file)) = game.languages.translation().zip(game.lock_file()) else { return Ok(faults) };
    let lock = Lock::read(&file)?;
    let Some(name) = &lock.latest_mark else { return Ok(faults) };
    let Some(mark) = lock.mark(name, &file)? else { return Ok(faults) };
    let Some(translated) = mark.translations.get(language.code()) else { return Ok(faults) };
    let cards = [&mark, translated].map(|snapshot| by_current_id(game, snapshot));
    for Translated { of, source, text } in game.translations() {
        let then = match of {
            Subject::Cell(card, column, _) => {
                let heading = &game.tables[card.table].headings[column];
                cards.each_ref().map(|cards| cards.get(card.id.as_str())?.fields.get(heading)?.as_str())
            }
            Subject::Term(term, _) => [&mark, translated].map(|then| then.glossary.get(term).map(String::as_str)),
        };
        let [Some(old_source), Some(old_text)] = then else { continue };
        if !text.is_empty() && old_text == text && !old_source.split_whitespace().eq(source.split_whitespace()) {
            let message = format!(
                "the {} translation is stale: its source has changed since the mark \"{name}\"",
                language.name()
            );
            let (was, is) = (quoted(old_source), quoted(source));
            let hint = format!(
                "the source was {was} and is now {is}; translate it again or, if it still holds, make a new mark"
            );
            faults.push(game.explain_translation(of, Diagnostic::warning(message).hint(hint)));
        }
    }
    Ok(faults)
}

fn by_current_id<'a>(game: &'a Game, snapshot: &'a Snapshot) -> HashMap<&'a str, &'a CardState> {
    let today: std::collections::HashSet<&str> = game.cards.iter().map(|card| card.id.as_str()).collect();
    let known = |card: &'a CardState| Some((current_id(&card.id, &game.renamed, |id| today.contains(id))?, card));
    snapshot.cards.iter().filter_map(known).collect()
}
