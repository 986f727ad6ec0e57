//! The file that a side's edits go into.

use std::path::Path;

use crate::assets::is_picture_name;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Location, MB, Overwrite, write, write_error};
use crate::game::Game;
use crate::layout::Side;
use crate::template::SearchPath;

const LARGEST: u64 = 10 * MB;
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// So that an edit in a game of any size is answered at once.
const MOST_TRIED: usize = 2000;

#[derive(Clone)]
pub struct TemplateFile {
    pub location: Location,
    /// In place of a built-in template: what the file is taken to hold until the first edit makes it.
    unwritten: Option<String>,
}

/// `None` for the back of a piece that shows its face there.
fn template_name(game: &Game, card: usize, side: Side) -> Option<String> {
    let (setting, generic) = side.setting(&game.tables[game.cards[card].table]);
    let named = setting.as_ref().and_then(|setting| setting.text.text(&game.scope(card, false)).ok());
    let name = named.as_ref().map(|named| named.value.trim()).filter(|name| !name.is_empty());
    name.or((side == Side::Face || !game.kind(card).is_piece()).then_some(generic)).map(str::to_owned)
}

/// The cards that have the same template on that side. Of very many, those with the longest rows.
pub fn cards_alike(game: &Game, card: usize, side: Side) -> Vec<usize> {
    let name = template_name(game, card, side);
    let mut cards: Vec<usize> = (0..game.cards.len()).filter(|&it| template_name(game, it, side) == name).collect();
    if cards.len() > MOST_TRIED {
        cards.sort_by_key(|&it| std::cmp::Reverse(game.cards[it].cells.iter().map(String::len).sum::<usize>()));
        cards.truncate(MOST_TRIED);
    }
    cards
}

impl TemplateFile {
    pub fn of(game: &Game, card: usize, side: Side) -> Result<Self> {
        let name = template_name(game, card, side).ok_or_else(|| {
            Diagnostic::error("this piece has no back of its own")
                .hint("change its face; or, for a tile, name a template as its `back` in game.toml")
        })?;
        let found = SearchPath::for_game(&game.folder).find(&name, None).ok().filter(|_| !is_picture_name(&name));
        let found = found.ok_or_else(|| {
            Diagnostic::error(format!("this side is the finished picture \"{name}\", so it has no layers"))
                .hint("change it in the program that drew it")
        })?;
        if found.on_disk().is_some() || game.folder.on_disk().is_none() {
            return Ok(Self { location: found, unwritten: None });
        }
        // A template of the same name in the game is found first, so game.toml need not change.
        let location = game.folder.join(&format!("templates/{}.toml", name.trim_end_matches(".toml")));
        let base = toml_edit::Value::from(name);
        let unwritten = format!("# This game's changes to a built-in template.\nformat = 1\nextends = {base}\n");
        Ok(Self { location, unwritten: Some(unwritten) })
    }

    pub fn read(&self) -> Result<String> {
        match &self.unwritten {
            Some(text) if !self.location.is_file() => Ok(text.clone()),
            _ => Ok(self.location.read_text(LARGEST)?),
        }
    }

    /// Where it is saved, unless it plainly cannot be.
    pub fn writable(&self) -> std::result::Result<&Path, Diagnostic> {
        let path = self.location.on_disk().ok_or_else(|| {
            Diagnostic::error("this game is built into Cardwright, so changes to it cannot be saved")
                .hint("make a copy of your own, and change that")
        })?;
        let is_locked = |path: &Path| path.metadata().is_ok_and(|it| it.permissions().readonly());
        // Windows marks folders read-only that are not.
        let folder = path.ancestors().skip(1).find(|folder| folder.exists()).filter(|_| cfg!(unix));
        match [Some(path), folder].into_iter().flatten().find(|path| is_locked(path)) {
            Some(locked) => {
                Err(Diagnostic::error(format!("{} is read-only, so changes cannot be saved", locked.display()))
                    .hint("allow writing to it, or copy the game's folder to Documents and open it there"))
            }
            None => Ok(path),
        }
    }

    /// Puts `text` in place of `old`, with the line ends that the file had.
    pub fn replace(&self, old: &str, text: &str) -> Result<()> {
        let path = self.writable()?;
        if self.read()? != old {
            let message = format!("{} was saved by another program just now", self.location);
            return Err(Diagnostic::error(message).hint("make the change again").into());
        }
        if self.unwritten.as_deref() == Some(text) {
            std::fs::remove_file(path).map_err(|error| write_error(path, &error))?;
            let own_folders = path.ancestors().skip(1).take(2);
            own_folders.take_while(|folder| std::fs::remove_dir(folder).is_ok()).for_each(drop);
            return Ok(());
        }
        let saved = self.location.read(LARGEST).unwrap_or_default();
        let mark = if saved.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        let line_end =
            if saved.iter().filter(|byte| **byte == b'\r').count() * 2 > old.lines().count() { "\r\n" } else { "\n" };
        let bytes = format!("{mark}{}", text.replace('\n', line_end));
        // A link must stay a link.
        let target = if path.is_symlink() { path.canonicalize().ok() } else { None };
        write(target.as_deref().unwrap_or(path), bytes.as_bytes(), Overwrite::Ours)?;
        Ok(())
    }
}
