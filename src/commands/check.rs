//! `check`: judges every record of a file as it streams past.

use std::io::Read;
use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, for_each_line};
use crate::game::{GAME_FILE, Game};
use crate::games::RULESETS;
use crate::matches::same_cards;
use crate::rules::record::{Record, Splitter, Verdict, judge};
use crate::rules::{CardSource, RulesetId};

pub struct Checker {
    /// `--cards`.
    pub(super) game: Option<Game>,
    /// Of files that were judged by other cards than the user may think.
    pub warnings: Diagnostics,
    /// Each game folder is compared with each game's built-in cards once.
    compared: Vec<(Option<PathBuf>, RulesetId)>,
}

impl Checker {
    pub fn new(cards: Option<&str>) -> Result<Self> {
        let game = cards.map(|name| Game::open(&Game::find(name)?)).transpose()?;
        Ok(Self { game, warnings: Diagnostics::default(), compared: Vec::new() })
    }

    /// Calls `report` for each record, in order. A file that cannot be read counts as an unreadable record.
    pub fn check(&mut self, name: &str, explain: bool, mut report: impl FnMut(Verdict)) -> Result<()> {
        let (mut source, mut splitter, mut records) = (source_for(name, self.game.as_ref())?, Splitter::default(), 0);
        let mut each = |record: &Record| {
            records += 1;
            report(judge(name, record, &mut source, explain));
        };
        let read = open_input(name).and_then(|input| {
            for_each_line(input, |line| splitter.push(line, &mut each)).map_err(|error| unreadable(name, &error))
        });
        match read {
            Ok(()) => splitter.finish(&mut each),
            Err(diagnostic) => report(Verdict::unreadable(name, records + 1, diagnostic)),
        }
        self.warn_of_other_cards(name, source);
        Ok(())
    }

    /// Warns if built-in cards stood in for those that `--cards` names, or for those of the folder that holds the file.
    pub(super) fn warn_of_other_cards(&mut self, name: &str, source: CardSource) {
        for ruleset in source.built_in_used {
            let key = (game_around(name).filter(|_| self.game.is_none()), ruleset);
            if self.compared.contains(&key) {
                continue;
            }
            let (folder, ruleset) = &key;
            let warning = |others: String| {
                let message = format!("with no \"Cards:\" line, this is judged by the built-in cards of {ruleset}");
                Diagnostic::warning(format!("{message}, and not by those of {others}")).at(Place::file(name))
            };
            if let Some(game) = &self.game {
                self.warnings.push(warning(format!("{}, which has other rules", game.name)));
            } else if let Some(folder) = folder.as_ref().filter(|folder| has_other_cards(folder, ruleset)) {
                let hint = format!("to judge it by those, add --cards \"{}\"", folder.display());
                self.warnings.push(warning("the game whose folder it is in".to_owned()).hint(hint));
            }
            self.compared.push(key);
        }
    }
}

/// The folder of the game that holds this file, at any depth.
pub(super) fn game_around(name: &str) -> Option<PathBuf> {
    let (file, here) = (Location::disk(name), std::env::current_dir().ok()?);
    let whole = Location::disk(&here).join(name);
    let folder = whole.on_disk().filter(|_| file.is_file())?.ancestors().find(|it| it.join(GAME_FILE).is_file())?;
    Some(Location::disk(folder.strip_prefix(&here).unwrap_or(folder)).on_disk()?.to_owned())
}

/// A game that is tied to other rules has no cards that this one could be played with.
fn has_other_cards(folder: &std::path::Path, ruleset: &RulesetId) -> bool {
    let Ok(game) = Game::open(&Location::disk(folder)) else { return true };
    let built_in = ruleset.built_in_cards().and_then(|cards| Game::open(&cards).ok());
    RULESETS.of(&game).map_or(true, |own| own.id == ruleset.id) && !built_in.is_some_and(|it| same_cards(&game, &it))
}

/// Follows the paths in a file that the command line names. `game` stands in for the built-in cards.
pub(super) fn source_for(name: &str, game: Option<&Game>) -> Result<CardSource> {
    let folder = Some(Location::disk(name)).filter(Location::is_file).map_or(Location::disk(""), |file| file.parent());
    let mut source = CardSource::in_folder(&RULESETS, folder);
    game.map_or(Ok(()), |game| source.provide(None, game)).map(|()| source)
}

/// `-` is standard input.
pub(super) fn open_input(name: &str) -> std::result::Result<Box<dyn Read>, Diagnostic> {
    if name == "-" { Ok(Box::new(std::io::stdin())) } else { Location::disk(name).stream() }
}

pub(super) fn unreadable(name: &str, error: &std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read {name}: {error}")).at(Place::file(name))
}
