//! The spreadsheets that game.toml names, and naming another: after one is moved, or saved under a new name.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, TableLike};

use super::folders::whole;
use super::{LiveGame, spreadsheet};
use crate::commands::recent::Recent;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Location, MB, Overwrite, folder_of, write};
use crate::game::GAME_FILE;
use crate::starter::path_from;
use crate::table::{self, Options};

impl LiveGame {
    /// Those that are not there. Reads game.toml alone, since such a game does not open.
    pub fn lost_tables(&self) -> Vec<PathBuf> {
        let Ok(mut settings) = self.settings() else { return Vec::new() };
        // `pull` makes a Google Sheet's file.
        let own = entries(&mut settings).filter(|entry| !entry.contains_key("url"));
        let mut lost: Vec<PathBuf> = own.filter_map(|entry| self.file_of(entry)).filter(|it| !it.exists()).collect();
        lost.sort();
        lost.dedup();
        lost
    }

    /// Nothing changes unless `new` has cards in every sheet that was read from `old`.
    pub fn replace_table(&self, old: &Path, new: &Path) -> Result<()> {
        let (mut settings, file) = (self.settings()?, Location::disk(spreadsheet(new)?));
        let mut is_named = false;
        for entry in entries(&mut settings).filter(|entry| self.file_of(*entry).is_some_and(|it| it == whole(old))) {
            let sheet = entry.get("sheet").and_then(|it| Some(it.as_str()?.to_owned()));
            table::read(&file, &Options { sheet, ..Options::default() })?;
            let Some(value) = entry.get_mut("file").and_then(Item::as_value_mut) else { continue };
            let comments = value.decor().clone();
            *value = path_from(&self.location, new).into();
            *value.decor_mut() = comments;
            is_named = true;
        }
        let Some(folder) = self.location.on_disk().filter(|_| is_named) else {
            let fault = Diagnostic::error(format!("the game does not read {}", old.display()));
            return Err(fault.hint("reload the page").into());
        };
        // If this is lost, the game only warns that it reads files from outside its folder.
        let _ = Recent::update(|recent| recent.link(folder, &[folder_of(new)]));
        let path = folder.join(GAME_FILE);
        let line_end = if Location::disk(&path).read(MB)?.contains(&b'\r') { "\r\n" } else { "\n" };
        write(&path, settings.to_string().replace('\n', line_end).as_bytes(), Overwrite::AfterBackup)?;
        Ok(())
    }

    fn settings(&self) -> std::result::Result<DocumentMut, Diagnostic> {
        let file = self.location.with_new_log().join(GAME_FILE);
        let fault = |_| Diagnostic::error(format!("{file} cannot be read")).hint("mend its errors first");
        file.read_text(MB)?.parse().map_err(fault)
    }

    fn file_of(&self, entry: &dyn TableLike) -> Option<PathBuf> {
        let (folder, written) = (self.location.with_new_log(), entry.get("file")?.as_str()?);
        folder.find_file(written).unwrap_or_else(|| folder.join(written)).on_disk().map(whole)
    }
}

/// Each `[[cards]]`, and `[keywords]`.
fn entries(settings: &mut DocumentMut) -> impl Iterator<Item = &mut dyn TableLike> {
    let items = settings.iter_mut().filter(|(key, _)| ["cards", "keywords"].contains(&key.get()));
    items.flat_map(|(_, item)| match item {
        Item::ArrayOfTables(all) => all.iter_mut().map(|entry| entry as &mut dyn TableLike).collect(),
        other => Vec::from_iter(other.as_table_like_mut()),
    })
}
