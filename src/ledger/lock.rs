//! cardwright.lock, which travels with a game: each card's sheet and slot, and the marks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::slots::{self, SheetPlan, SlotRequest};
use super::{Grid, Output, Snapshot};
use crate::diagnostic::{Diagnostic, Place};
use crate::document::FORMAT;
use crate::files::{Location, MB, Overwrite, Turn, clear_leftovers, folder_of, write};
use crate::game::{Game, LOCK_FILE};

const LARGEST_FILE: u64 = 500 * MB;

#[derive(Debug, Serialize, Deserialize)]
pub struct Lock {
    format: i64,
    /// What `--grid` asked for, if it was ever given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    grid: Option<Grid>,
    #[serde(default)]
    sheets: Vec<SheetPlan>,
    /// The name of the last mark that has translations, which they are held against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) latest_mark: Option<String>,
    /// Left unparsed, since a build only passes them on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, Box<RawValue>>,
}

impl Default for Lock {
    fn default() -> Self {
        Self { format: FORMAT, grid: None, sheets: Vec::new(), latest_mark: None, marks: BTreeMap::new() }
    }
}

impl Lock {
    /// An empty one if there is no file. A damaged one is an error, since writing over it would lose the marks.
    pub fn read(file: &Location) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Versioned {
            format: i64,
        }
        if file.size().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound) {
            return Ok(Self::default());
        }
        let text = file.read_text(LARGEST_FILE)?;
        if text.trim().is_empty() {
            return Err(damaged(Place::file(file), "it is empty"));
        }
        if let Ok(Versioned { format }) = serde_json::from_str(&text)
            && format > FORMAT
        {
            let message = format!("this file has format {format}, and this Cardwright reads format {FORMAT}");
            return Err(Diagnostic::error(message).at(Place::file(file)).hint("install a newer Cardwright"));
        }
        serde_json::from_str(&text).map_err(|error| damaged(Place::line(file, error.line()), &error))
    }

    /// Reads, changes and writes the file while no other run can, so that none undoes another's change.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        let _turn = Turn::take(folder_of(path))?;
        let mut lock = Self::read(&Location::disk(path))?;
        change(&mut lock)?;
        lock.write(path)
    }

    fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        let text = serde_json::to_string_pretty(self).map_err(unwritable)? + "\n";
        write(path, text.as_bytes(), Overwrite::Ours).map(drop)
    }

    pub fn mark_names(&self) -> impl Iterator<Item = &str> {
        self.marks.keys().map(String::as_str)
    }

    /// A game's marks in the order of their making, each in the language that it is open in.
    pub fn marks_of(game: &Game) -> Result<Vec<(String, Snapshot)>, Diagnostic> {
        let Some(file) = game.lock_file() else { return Ok(Vec::new()) };
        let lock = Self::read(&file)?;
        let mut names: Vec<&String> = lock.marks.keys().collect();
        // The first release did not number its marks, so there `v9` is taken to be before `v10`.
        names.sort_by_cached_key(|name| (number_of(&lock.marks[*name]), in_counting_order(name)));
        let mark = |name: &String| Ok((name.clone(), lock.mark(name, &file)?.unwrap_or_default().in_language_of(game)));
        names.into_iter().map(mark).collect()
    }

    /// For [`Sources::number`](super::Sources::number).
    pub fn next_mark_number(&self) -> u64 {
        self.marks.values().map(|mark| number_of(mark)).max().unwrap_or(0).saturating_add(1)
    }

    /// `file` is this lock's, for the fault.
    pub fn mark(&self, name: &str, file: &Location) -> Result<Option<Snapshot>, Diagnostic> {
        let parsed = self.marks.get(name).map(|mark| serde_json::from_str(mark.get()));
        parsed.transpose().map_err(|error| damaged(Place::file(file), &error))
    }

    pub fn set_mark(&mut self, name: &str, snapshot: &Snapshot) -> Result<(), Diagnostic> {
        self.marks.insert(name.to_owned(), mark_json(snapshot).and_then(RawValue::from_string).map_err(unwritable)?);
        if !snapshot.translations.is_empty() {
            self.latest_mark = Some(name.to_owned());
        }
        Ok(())
    }
}

fn number_of(mark: &RawValue) -> u64 {
    #[derive(Deserialize)]
    struct Mark {
        sources: Numbered,
    }
    #[derive(Deserialize)]
    struct Numbered {
        number: u64,
    }
    serde_json::from_str(mark.get()).map_or(0, |mark: Mark| mark.sources.number)
}

fn in_counting_order(name: &str) -> Vec<String> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_utf8_lossy);
    runs.map(|run| run.parse::<u64>().map_or_else(|_| run.to_lowercase(), |number| format!("{number:020}"))).collect()
}

/// A card to a line, so that the file compares well in version control.
fn mark_json(snapshot: &Snapshot) -> serde_json::Result<String> {
    let cards: Vec<String> = snapshot.cards.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
    let mut json = format!("{{\"cards\": [\n      {}\n    ]", cards.join(",\n      "));
    if !snapshot.glossary.is_empty() {
        json += &format!(", \"glossary\": {}", serde_json::to_string(&snapshot.glossary)?);
    }
    if !snapshot.translations.is_empty() {
        let entry = |(code, own): (&String, _)| Ok(format!("\"{code}\": {}", mark_json(own)?));
        let entries: Vec<String> = snapshot.translations.iter().map(entry).collect::<serde_json::Result<_>>()?;
        json += &format!(", \"translations\": {{{}}}", entries.join(", "));
    }
    if let Some(script) = &snapshot.script {
        json += &format!(", \"script\": {}", serde_json::to_string(script)?);
    }
    if !snapshot.numbers.is_empty() {
        json += &format!(", \"numbers\": {}", serde_json::to_string(&snapshot.numbers)?);
    }
    if let Some(sources) = &snapshot.sources {
        json += &format!(",\n    \"sources\": {}", serde_json::to_string(sources)?);
    }
    Ok(json + "}")
}

/// The sheet and slot of each card of a build, until they are saved in the lock file.
pub struct Slots {
    lock: Lock,
    path: PathBuf,
    /// A built-in game or a bare table has no folder of its own, and keeps its lock file in the output.
    is_in_output: bool,
    has_changed: bool,
}

impl Slots {
    /// Gives every card a slot. Cards keep theirs unless `repack` is set or `grid` is a new one.
    pub fn assign(
        game: &Game,
        output: &Output,
        cards: &[SlotRequest],
        grid: Option<Grid>,
        repack: bool,
    ) -> Result<Self, Diagnostic> {
        let beside = game.lock_file().and_then(|file| file.on_disk().map(Path::to_owned));
        let is_in_output = beside.is_none();
        let path = beside.unwrap_or_else(|| output.folder().join(".cache").join(LOCK_FILE));
        let read = Lock::read(&Location::disk(&path));
        let mut lock = if is_in_output { read.unwrap_or_default() } else { read? };
        let before = (lock.grid, lock.sheets.clone());
        lock.grid = if repack { grid } else { grid.or(lock.grid) };
        lock.sheets.retain(|sheet| !repack && grid.is_none_or(|grid| grid == sheet.grid));
        slots::assign(&mut lock.sheets, cards, &game.renamed, lock.grid);
        let has_changed = before.0 != lock.grid || before.1 != lock.sheets;
        Ok(Self { lock, path, is_in_output, has_changed })
    }

    pub fn sheets(&self) -> &[SheetPlan] {
        &self.lock.sheets
    }

    /// Keeps any mark that was made meanwhile. To be called while the output is open; a fault is only a warning.
    pub fn save(&self) -> Result<(), Diagnostic> {
        clear_leftovers(folder_of(&self.path));
        let saved = match (self.has_changed, self.is_in_output) {
            (false, _) => Ok(()),
            (true, true) => self.lock.write(&self.path),
            (true, false) => Lock::update(&self.path, |saved| {
                (saved.grid, saved.sheets) = (self.lock.grid, self.lock.sheets.clone());
                Ok(())
            }),
        };
        let hint = "until it can be written, cards may change sheets when rows are added or sorted";
        saved.map_err(|fault| fault.into_warning().hint(hint))
    }
}

fn unwritable(error: serde_json::Error) -> Diagnostic {
    Diagnostic::error(format!("the lock file cannot be put into JSON, and is left as it was: {error}"))
}

fn damaged(place: Place, error: impl std::fmt::Display) -> Diagnostic {
    let hint =
        "restore it or mend a merge conflict in it; or delete it, which forgets the marks and repacks the sheets";
    Diagnostic::error(format!("the lock file is damaged: {error}")).at(place).hint(hint)
}
