//! Finds what GAME names on the command line.

use super::Game;
use super::notation::{name_key, unquoted, without_full_stop};
use crate::diagnostic::{Diagnostic, Place, Result, near_miss};
use crate::files::Location;
use crate::table::EXTENSIONS;

pub const GAME_FILE: &str = "game.toml";
pub const LOCK_FILE: &str = "cardwright.lock";

impl Game {
    /// Where its lock file is or would be. A bare table has none.
    pub fn lock_file(&self) -> Option<Location> {
        self.file.as_ref().map(|_| self.folder.join(LOCK_FILE))
    }

    /// By its name or its id, as a deck list's `Game:` line has it.
    pub fn is_called(&self, typed: &str) -> bool {
        let key = |name: &str| name_key(without_full_stop(unquoted(name)));
        [&self.name, &self.id].iter().any(|name| key(name) == key(typed))
    }

    /// Finds what GAME names on the command line: a folder, a name under `cards/`, an embedded game or a bare table.
    pub fn find(name: &str) -> Result<Location> {
        let typed = Location::disk(name);
        if typed.is_file() || is_game(&typed) {
            return Ok(typed);
        }
        let games = || shelves().into_iter().flat_map(|shelf| games_in(&shelf));
        let bare_name = name.trim_end_matches(['/', '\\']);
        let named = games().find(|game| game.name() == bare_name);
        if let Some(game) = named.or_else(|| games().find(|game| game.name().eq_ignore_ascii_case(bare_name))) {
            return Ok(game);
        }
        if typed.is_dir() {
            return Err(not_a_game(&typed).into());
        }
        let beside = typed.parent().list().into_iter().filter(|entry| is_game(entry) || is_table(entry));
        let hint = near_miss(&typed.name(), beside.chain(games()).map(|found| found.name())).unwrap_or_else(|| {
            let built_in: Vec<String> = games_in(&Location::embedded("cards")).iter().map(Location::name).collect();
            format!("name a folder with a game.toml, a card table, or a built-in game ({})", built_in.join(", "))
        });
        Err(Diagnostic::error(format!("there is no game or card table \"{name}\"")).hint(hint).into())
    }

    /// Every game under `cards/`, or the embedded ones where there is no `cards/`.
    pub fn find_all() -> Result<Vec<Location>> {
        let [local, embedded] = shelves();
        let games = games_in(if local.is_dir() { &local } else { &embedded });
        if games.is_empty() {
            let fault = Diagnostic::error("there is no game under cards/: no folder there has a game.toml");
            return Err(fault.hint("name a game folder or a card table, or start one with `cardwright new`").into());
        }
        Ok(games)
    }
}

fn shelves() -> [Location; 2] {
    [Location::disk("cards"), Location::embedded("cards")]
}

fn games_in(shelf: &Location) -> Vec<Location> {
    shelf.list().into_iter().filter(is_game).collect()
}

fn is_game(folder: &Location) -> bool {
    folder.join(GAME_FILE).is_file()
}

fn is_table(file: &Location) -> bool {
    EXTENSIONS.contains(&file.extension().as_str())
}

fn not_a_game(folder: &Location) -> Diagnostic {
    let entries = folder.list();
    let misnamed = entries.iter().find(|entry| entry.name().to_lowercase().starts_with(GAME_FILE));
    let hint = match (misnamed, entries.iter().find(|entry| is_table(entry))) {
        (Some(file), _) => format!("rename {} to {GAME_FILE}", file.name()),
        (_, Some(table)) => format!("name the table itself, or run: cardwright new {folder} --from {table}"),
        _ => format!("start a game there with: cardwright new {folder} --from TABLE"),
    };
    Diagnostic::error(format!("this folder has no {GAME_FILE}")).at(Place::file(folder)).hint(hint)
}
