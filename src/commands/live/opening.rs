//! What it means to open whatever was dropped on the program or chosen on the start page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::Live;
use super::folders::{Wanted, save_name, whole};
use crate::commands::recent::Recent;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Location, folder_of};
use crate::game::{GAME_FILE, Game};

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Opened {
    /// By its name among the open games.
    Game(String),
    /// The path of a spreadsheet that no game is made from yet.
    Table(String),
}

impl Live {
    pub fn open_path(self: &Arc<Self>, path: &Path) -> Result<Opened> {
        let path = whole(path);
        let folder = if path.is_dir() { &path } else { folder_of(&path) };
        let is_game = folder.join(GAME_FILE).is_file();
        if is_game && (path.is_dir() || path.is_file() && !Wanted::Tables.takes(&path)) {
            return self.open_folder(folder);
        }
        let table = if path.is_dir() { only_table_in(&path)? } else { spreadsheet(&path)? };
        let mut games = std::iter::once(folder.to_owned()).chain(Recent::read().games.into_iter().map(PathBuf::from));
        match games.find(|game| is_made_from(game, &table)) {
            Some(game) => self.open_folder(&game),
            None => Ok(Opened::Table(table.display().to_string())),
        }
    }

    /// Opens a game's folder, and remembers it for the start page.
    pub fn open_folder(self: &Arc<Self>, folder: &Path) -> Result<Opened> {
        let out = if self.shares_out { self.out.clone() } else { folder.join("output") };
        let game = self.open(Location::disk(folder), &out, None)?;
        // The game is no worse for being forgotten.
        let _ = Recent::update(|recent| recent.add(folder));
        Ok(game)
    }

    pub fn open_shipped(self: &Arc<Self>, name: &str) -> Result<Opened> {
        let found = shipped().into_iter().find(|game| game.name().eq_ignore_ascii_case(name));
        self.open(found.ok_or_else(|| Diagnostic::error(format!("there is no game \"{name}\"")))?, &self.out, None)
    }
}

pub fn shipped() -> Vec<Location> {
    Location::embedded("cards").list().into_iter().filter(|game| game.join(GAME_FILE).is_file()).collect()
}

/// Refuses by its name a file that cannot be a card table, and says what to do about it.
pub fn spreadsheet(path: &Path) -> std::result::Result<PathBuf, Diagnostic> {
    let file = Location::disk(path);
    if !path.exists() {
        let fault = Diagnostic::error(format!("there is no {file}"));
        return Err(fault.hint("it may have been moved or renamed, or be on a drive that is not plugged in"));
    }
    let is_save = Wanted::Saves.takes(path) && save_name(path).is_some();
    if Wanted::Tables.takes(path) && !is_save {
        return Ok(path.to_owned());
    }
    let hint = match file.extension().as_str() {
        _ if is_save => {
            "it is a Tabletop Simulator save: make a game from your spreadsheet, and then choose this under “Update my mod”"
        }
        "gsheet" | "url" => "open the sheet in Google Sheets, choose Share and Copy link, and paste the link here",
        "numbers" => "in Numbers choose File > Export To > Excel, and choose the file that it writes",
        "zip" | "7z" | "rar" => "unpack it first, and choose the spreadsheet or the game's folder that was inside",
        _ if Wanted::Pictures.takes(path) => "choose the spreadsheet of your cards first; their pictures come next",
        _ => "choose an Excel, LibreOffice or CSV file with a row for each card, or the folder of a game",
    };
    Err(Diagnostic::error(format!("{} is not a spreadsheet or a game", file.name())).hint(hint))
}

fn only_table_in(folder: &Path) -> std::result::Result<PathBuf, Diagnostic> {
    let is_table = |file: &Location| {
        let is_clutter = file.name().starts_with(['.', '~']) || file.extension() == "txt";
        !is_clutter && file.is_file() && file.on_disk().is_some_and(|path| Wanted::Tables.takes(path))
    };
    let tables: Vec<Location> = Location::disk(folder).list().into_iter().filter(is_table).collect();
    let fault = |what: &str| Diagnostic::error(format!("{} holds no game, and {what}", folder.display()));
    match &tables[..] {
        [only] => Ok(folder.join(only.name())),
        [] => Err(fault("no spreadsheet").hint(format!("choose a spreadsheet, or the folder that has a {GAME_FILE}"))),
        _ => Err(fault("several spreadsheets").hint("choose the one that has your cards")),
    }
}

fn is_made_from(game: &Path, table: &Path) -> bool {
    let opened = game.join(GAME_FILE).is_file().then(|| Game::open(&Location::disk(game)).ok()).flatten();
    opened.is_some_and(|game| game.tables.iter().any(|own| own.file.is_at(table)))
}
