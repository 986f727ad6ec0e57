//! Writes the games to a file that `check` reads.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::commands::referee::path_from;
use crate::diagnostic::Diagnostic;
use crate::files::{Location, create_folder, write_error};
use crate::game::Game;
use crate::rules::simulate::{Recorder, Series, Sources, Terms, is_same_file};

pub const STANDARD_OUTPUT: &str = "-";

/// Streams what `play` records. An earlier file is replaced only when the new one is whole.
pub fn write(
    path: &Path,
    game: &Game,
    terms: &Terms,
    play: impl FnOnce(Recorder) -> Result<Series, Diagnostic>,
) -> Result<Series, Diagnostic> {
    let lists: Vec<_> = terms.lists().collect();
    refuse_inputs(path, game, &lists)?;
    let named = |file: &Location| Some(path_from(path, file.on_disk()?));
    let cards = named(if game.file.is_some() { &game.folder } else { &game.tables[0].file });
    let sources = Sources { cards, decks: lists.into_iter().map(|list| named(list?)).collect() };
    let failed = |error| write_error(path, &error);
    if path == STANDARD_OUTPUT {
        let write = &mut |text: &str| match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(failed(error)),
            _ => Ok(()),
        };
        return play(Recorder { sources, write });
    }
    let stream = |target: &Path| {
        let mut file = File::create(target).map_err(failed)?;
        play(Recorder { sources, write: &mut |text| file.write_all(text.as_bytes()).map_err(failed) })
    };
    // A pipe or a device is written to, not replaced.
    if path.is_symlink() || path.exists() && !path.is_file() {
        return stream(path);
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    create_folder(folder)?;
    let beside = folder.join(format!(".cardwright-{}-records.tmp", std::process::id()));
    let written = stream(&beside).and_then(|series| fs::rename(&beside, path).map_err(failed).map(|()| series));
    written.inspect_err(|_| drop(fs::remove_file(&beside)))
}

fn refuse_inputs(path: &Path, game: &Game, lists: &[Option<&Location>]) -> Result<(), Diagnostic> {
    let (target, lock) = (Location::disk(path), game.lock_file());
    let own_lists = game.decks.iter().map(|deck| deck.list.as_ref());
    let others = own_lists.chain(lists.iter().copied()).chain([game.file.as_ref(), lock.as_ref()]).flatten();
    if game.tables.iter().map(|table| &table.file).chain(others).any(|input| is_same_file(input, &target)) {
        let fault = Diagnostic::error(format!("the records would replace {target}, which is part of the game"));
        return Err(fault.hint("name another file with --records"));
    }
    Ok(())
}
