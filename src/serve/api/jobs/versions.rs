//! The jobs about versions of the cards: marking one, telling what has changed, publishing one, and fetching the latest.

use std::time::Duration;

use serde::Deserialize;

use super::{Outcome, whole_number};
use crate::commands::live::LiveGame;
use crate::commands::project::Project;
use crate::commands::pull::{Pulled, USUAL_SECONDS};
use crate::commands::{self, old};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::progress::Progress;

/// A mark from the list, or whatever else OLD may be.
#[derive(Default, Deserialize)]
pub struct Since {
    since: Option<String>,
    older: Option<String>,
}

impl Since {
    pub(super) fn name(&self) -> std::result::Result<String, Diagnostic> {
        let fault = || Diagnostic::error("there is no earlier version to compare with");
        self.older
            .clone()
            .or(self.since.clone())
            .ok_or_else(|| fault().hint("mark this version, and come back after a change"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mark {
    name: String,
    force: bool,
}

pub fn mark(game: &LiveGame, Mark { name, force }: Mark, progress: &dyn Progress) -> Result<Outcome> {
    let project = Project::open(&game.location, progress)?;
    progress.check_stopped()?;
    let (mut faults, warnings) = commands::mark::run(&project, &name, force, &game.out)?;
    faults.extend(warnings);
    Ok(Outcome {
        summary: format!("Marked {} as “{name}”.", counted(project.cards.len(), "card")),
        faults,
        ..Outcome::default()
    })
}

pub fn notes(game: &LiveGame, since: Since, progress: &dyn Progress) -> Result<Outcome> {
    let (since, project) = (since.name()?, Project::open_in(&game.location, game.language.as_deref(), progress)?);
    let old = old::open(&project.game, &since, progress)?;
    progress.check_stopped()?;
    let report = commands::diff::run(&project, &old, &game.out, progress)?;
    Ok(Outcome {
        summary: format!("{} changed since {since}.", counted(report.cards, "card")),
        text: Some(report.notes),
        files: ["notes.html", "notes.md"].map(|name| report.folder.join(name)).into(),
        folder: Some(report.folder),
        faults: report.warnings,
        ..Outcome::default()
    })
}

pub fn site(game: &LiveGame, progress: &dyn Progress) -> Result<Outcome> {
    let report = commands::site::run(&game.location, &game.out, progress)?;
    Ok(Outcome {
        summary: format!("Made a site of {}.", counted(report.cards, "card")),
        steps: vec!["To hand it out, upload the whole folder to a web host, or send it as a zip."],
        files: vec![report.folder.join("index.html")],
        folder: Some(report.folder),
        faults: report.faults,
        ..Outcome::default()
    })
}

#[derive(Deserialize)]
pub struct Pull {
    timeout: Option<String>,
}

pub fn pull(game: &LiveGame, options: Pull, progress: &dyn Progress) -> Result<Outcome> {
    let timeout = Duration::from_secs(whole_number(options.timeout, 3600)?.map_or(USUAL_SECONDS, u64::from));
    let Pulled { tables, pictures, faults } = commands::pull::pull(game.location.clone(), timeout, progress)?;
    let counts = [(tables.iter().map(|table| table.cards).sum(), "card"), (pictures.len(), "picture")];
    let fetched: Vec<String> = counts.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
    let cards = if fetched.is_empty() { "nothing".to_owned() } else { fetched.join(" and ") };
    let has_changed = tables.iter().any(|it| it.written.changed) || pictures.iter().any(|it| it.written.changed);
    let news = if has_changed { "with changes" } else { "and none has changed" };
    Ok(Outcome { summary: format!("Fetched {cards}, {news}."), faults, ..Outcome::default() })
}
