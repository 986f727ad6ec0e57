//! The `rules` key: the id of built-in rules, or the path of a script.

use super::Game;
use crate::diagnostic::{Diagnostic, Place, closest};
use crate::files::{Location, MB};

pub const USUAL_SCRIPT: &str = "rules.lua";

/// A rules script as it was read, from its file or from a mark.
#[derive(Clone, Debug)]
pub struct ScriptText {
    /// What messages call it.
    pub file: String,
    pub text: String,
}

impl Game {
    /// The path of its rules script, if `rules` names one.
    pub fn script(&self) -> Option<&str> {
        self.rules.as_ref().map(|rules| rules.trim()).filter(|path| path.to_lowercase().ends_with(".lua"))
    }

    pub fn read_script(&self) -> Option<Result<ScriptText, Diagnostic>> {
        let (path, key) = (self.script()?, self.rules.as_ref()?);
        let read = || match self.folder.find_file(path) {
            Some(file) => Ok(ScriptText { file: file.to_string(), text: file.read_text(MB)? }),
            None => {
                // Notepad adds ".txt", and Windows hides it.
                let names = self.folder.list().into_iter().map(|file| file.name());
                let scripts = names.filter(|name| name.to_lowercase().contains(".lua") && !name.ends_with(".d.lua"));
                let hint = scripts.map(|name| format!("the folder has \"{name}\"; rename it")).next();
                Err(Diagnostic { hint, ..Diagnostic::error(format!("there is no script \"{path}\"")) }
                    .at(key.span.place()))
            }
        };
        Some(self.marked_script.clone().map_or_else(read, Ok))
    }

    /// For a `rules` key that names none of `known`.
    pub fn unknown_rules<S: AsRef<str>>(&self, known: impl IntoIterator<Item = S>) -> Diagnostic {
        let rules = self.rules.as_ref().map_or("", |rules| rules.trim());
        let place = self.rules.as_ref().map_or_else(|| Place::file(&self.folder), |rules| rules.span.place());
        let known = known.into_iter().map(|id| id.as_ref().to_owned()).chain([USUAL_SCRIPT.to_owned()]);
        Diagnostic::error(format!("there are no rules \"{rules}\"")).suggest(rules, known).at(place)
    }

    /// Only the registry knows every id, but a slip for a shipped game's is told with the file's other faults.
    pub(super) fn mistyped_rules(&self) -> Option<Diagnostic> {
        let rules = self.rules.as_ref().filter(|_| self.script().is_none())?.trim();
        let shipped: Vec<String> = Location::embedded("cards").list().iter().map(Location::name).collect();
        closest(rules, &shipped).filter(|id| !id.eq_ignore_ascii_case(rules)).map(|_| self.unknown_rules(&shipped))
    }
}
