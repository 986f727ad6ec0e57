//! What OLD names on the command line: a mark, another game folder or a git revision.

use super::project::{Project, Version};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, did_you_mean};
use crate::files::Location;
use crate::game::{GAME_FILE, Game};
use crate::ledger::{Lock, Snapshot};
use crate::progress::Progress;

/// Where an earlier version of a game is kept.
pub enum Earlier {
    Mark(Box<Snapshot>),
    /// For [`Game::open`].
    Files(Location),
}

/// An earlier version, ready to compare.
pub struct Old {
    /// What the user called it.
    pub name: String,
    pub snapshot: Snapshot,
    /// A mark has no files to draw from.
    pub project: Option<Project>,
}

impl Earlier {
    pub fn find(game: &Game, name: &str) -> Result<Self> {
        let mut marks = Vec::new();
        if let Some(file) = game.lock_file() {
            let lock = Lock::read(&file)?;
            if let Some(snapshot) = lock.mark(name, &file)? {
                return Ok(Self::Mark(Box::new(snapshot.in_language_of(game))));
            }
            marks.extend(lock.mark_names().map(str::to_owned));
        }
        let path = Location::disk(name);
        if path.is_file() || path.join(GAME_FILE).is_file() {
            return Ok(Self::Files(path));
        }
        let not_found = |why: String| {
            let fault = Diagnostic::error(format!("\"{name}\" is not a mark, a game folder or a git revision ({why})"));
            let no_marks = || "remember today's cards with: cardwright mark GAME NAME".to_owned();
            fault.hint(did_you_mean(name, &marks).unwrap_or_else(no_marks))
        };
        let folder = game.folder.on_disk().ok_or_else(|| not_found("a built-in game has no history".to_owned()))?;
        let then = Location::at_revision(folder, name).map_err(|error| not_found(format!("git: {error}")))?;
        let file = game.file.as_ref().or(game.tables.first().map(|table| &table.file)).map(Location::name);
        match then.join(&file.unwrap_or_default()) {
            file if file.is_file() => Ok(Self::Files(file)),
            file => {
                Err(Diagnostic::error(format!("there is no {file}")).hint("name a revision that has the game").into())
            }
        }
    }
}

pub fn open(game: &Game, name: &str, progress: &dyn Progress) -> Result<Old> {
    let lacks_the_language = |location: &Location| {
        let lacks = |language| Game::open(location).is_ok_and(|old| !old.languages.all.contains(language));
        game.languages.translation().is_some_and(lacks)
    };
    let (snapshot, project) = match Earlier::find(game, name)? {
        Earlier::Mark(snapshot) => (*snapshot, None),
        // In a language that came later, every card is new.
        Earlier::Files(location) if lacks_the_language(&location) => (Snapshot::default(), None),
        Earlier::Files(location) => {
            let language = game.languages.translation().map(|language| language.to_string());
            let opened = Game::open_in(&location, language.as_deref())
                .and_then(|game| Project::new(game, Version::Earlier, progress));
            let project = opened.map_err(|faults| blame(name, faults))?;
            (project.snapshot(), Some(project))
        }
    };
    Ok(Old { name: name.to_owned(), snapshot, project })
}

/// Says whose the faults are.
pub fn blame(name: &str, mut faults: Diagnostics) -> Diagnostics {
    faults.push(Diagnostic::error(format!("the old version \"{name}\" has the errors above")));
    faults
}
