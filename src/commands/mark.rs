//! `mark`: remembers today's cards and rules script under a name, in the lock file.

use super::project::Project;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::ledger::{Lock, stale_translations};

/// Marks every language. Gives the translations that are stale, since from now on they will pass for sound.
pub fn run(project: &Project, name: &str, replaces: bool) -> Result<Diagnostics> {
    let file = project.game.lock_file();
    let Some((file, path)) = file.as_ref().and_then(|file| Some((file, file.on_disk()?))) else {
        let fault = Diagnostic::error("only a game with a folder of its own can keep marks");
        return Err(fault.hint("make one with: cardwright new DIR --from TABLE (or --like GAME)").into());
    };
    if name.trim().is_empty() {
        return Err(Diagnostic::error("a mark needs a name").hint("call it v1 or playtest-3, say").into());
    }
    let (mut snapshot, mut stale) = (project.snapshot(), Diagnostics::default());
    snapshot.script = project.game.read_script().transpose()?.map(|script| script.text);
    for card in project.game.cards.iter().filter(|card| snapshot.script.is_some() && !card.numbers.is_empty()) {
        let headings = &project.game.tables[card.table].headings;
        let numbers = card.numbers.iter().map(|(&column, &number)| (headings[column].clone(), number));
        snapshot.numbers.insert(card.id.clone(), numbers.collect());
    }
    for language in project.game.languages.all.iter().skip(1) {
        let location = project.game.file.as_ref().unwrap_or(&project.game.folder);
        let translated = Project::open_in(location, Some(language.code()), &())?;
        stale.extend(stale_translations(&translated.game));
        snapshot.translations.insert(language.to_string(), translated.snapshot());
    }
    Lock::update(path, |lock| {
        if !replaces && lock.mark(name, file)?.is_some_and(|marked| marked != snapshot) {
            let fault = Diagnostic::error(format!("there is already a mark \"{name}\", of other cards or rules"));
            return Err(fault.at(Place::file(file)).hint("choose another name, or add --force to replace it"));
        }
        lock.set_mark(name, &snapshot)
    })?;
    Ok(stale)
}
