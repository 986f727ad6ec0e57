//! `--language`, which several commands take.

use serde_json::Value;

use super::Status;
use super::console::Console;
use crate::diagnostic::Result;
use crate::files::Location;
use crate::game::asked_languages;

#[derive(clap::Args)]
pub struct LanguageArg {
    /// One of the languages in game.toml, such as de; several, with commas; or all [default: the first]
    #[arg(long, short, value_name = "CODE", alias = "lang", alias = "languages")]
    pub language: Option<String>,
}

impl LanguageArg {
    /// Does `work` in each language that was asked for. One that fails does not stop the next.
    pub fn for_each(
        &self,
        game: &Location,
        console: &Console,
        mut work: impl FnMut(Option<&str>) -> Result<Status>,
    ) -> Status {
        let mut told = None;
        let statuses = asked_languages(game, self.language.as_deref()).into_iter().map(|language| {
            work(language.as_deref()).unwrap_or_else(|faults| {
                // Most errors are the same in every language.
                if told.as_ref() != Some(&faults) {
                    console.report(&faults);
                }
                told = Some(faults);
                Status::Unusable
            })
        });
        statuses.max().unwrap_or(Status::Fine)
    }
}

/// A JSON line, which says its language if the game lists any.
pub fn with_language(mut line: Value, language: Option<&str>) -> Value {
    if let Some(language) = language {
        line["language"] = language.into();
    }
    line
}
