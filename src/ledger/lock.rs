//! cardwright.lock, which travels with a game: each card's sheet and slot, and the marks.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::slots::{self, Seat, SheetPlan};
use super::{Grid, Snapshot};
use crate::diagnostic::{Diagnostic, Place};
use crate::document::FORMAT;
use crate::files::{Location, MB, write_if_changed};

const LARGEST_FILE: u64 = 500 * MB;

#[derive(Debug, Serialize, Deserialize)]
pub struct Lock {
    format: i64,
    /// What `--grid` asked for, if it was ever given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    grid: Option<Grid>,
    #[serde(default)]
    pub sheets: Vec<SheetPlan>,
    /// Left unparsed, since a build only passes them on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, Box<RawValue>>,
}

impl Default for Lock {
    fn default() -> Self {
        Self { format: FORMAT, grid: None, sheets: Vec::new(), marks: BTreeMap::new() }
    }
}

impl Lock {
    /// An empty one if there is no file. A damaged one is an error, since writing over it would lose the marks.
    pub fn read(file: &Location) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Versioned {
            format: i64,
        }
        let text = if file.is_file() { file.read_text(LARGEST_FILE)? } else { String::new() };
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        if let Ok(Versioned { format }) = serde_json::from_str(&text)
            && format > FORMAT
        {
            let message = format!("this file has format {format}, and this Cardwright reads format {FORMAT}");
            return Err(Diagnostic::error(message).at(Place::file(file)).hint("install a newer Cardwright"));
        }
        serde_json::from_str(&text).map_err(|error| damaged(Place::line(file, error.line()), &error))
    }

    pub fn write(&self, path: &Path) -> Result<bool, Diagnostic> {
        write_if_changed(path, format!("{}\n", serde_json::to_string_pretty(self).unwrap_or_default()).as_bytes())
    }

    /// Gives every card a slot. Cards keep theirs unless `repack` is set or `grid` is a new one.
    pub fn seat(&mut self, cards: &[Seat], renamed: &BTreeMap<String, String>, grid: Option<Grid>, repack: bool) {
        self.grid = if repack { grid } else { grid.or(self.grid) };
        self.sheets.retain(|sheet| !repack && grid.is_none_or(|grid| grid == sheet.grid));
        slots::assign(&mut self.sheets, cards, renamed, self.grid);
    }

    pub fn mark_names(&self) -> impl Iterator<Item = &str> {
        self.marks.keys().map(String::as_str)
    }

    /// `file` is this lock's, for the fault.
    pub fn mark(&self, name: &str, file: &Location) -> Result<Option<Snapshot>, Diagnostic> {
        let parsed = self.marks.get(name).map(|mark| serde_json::from_str(mark.get()));
        parsed.transpose().map_err(|error| damaged(Place::file(file), &error))
    }

    /// A card to a line, so that the file compares well in version control.
    pub fn set_mark(&mut self, name: &str, snapshot: &Snapshot) {
        let cards: Vec<String> = snapshot.cards.iter().filter_map(|card| serde_json::to_string(card).ok()).collect();
        let text = format!("{{\"cards\": [\n      {}\n    ]}}", cards.join(",\n      "));
        self.marks.extend(RawValue::from_string(text).map(|mark| (name.to_owned(), mark)));
    }
}

fn damaged(place: Place, error: &serde_json::Error) -> Diagnostic {
    let hint =
        "restore it or mend a merge conflict in it; or delete it, which forgets the marks and repacks the sheets";
    Diagnostic::error(format!("the lock file is damaged: {error}")).at(place).hint(hint)
}
