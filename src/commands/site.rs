//! `site`: a game's cards, changes and rules as web pages, in all of its languages.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::marked_files::redraw;
use super::project::Project;
use crate::diagnostic::{Diagnostics, Result};
use crate::files::Location;
use crate::game::Game;
use crate::games::RULESETS;
use crate::layout::Sides;
use crate::ledger::{Lock, Output, Part, Snapshot};
use crate::progress::Progress;
use crate::publish::{Public, sources};
use crate::rules::deck_limits;
use crate::site::{Edition, Version, Writer};

pub struct Report {
    pub id: String,
    pub name: String,
    /// The site's own.
    pub folder: PathBuf,
    /// With the pieces.
    pub cards: usize,
    pub languages: Vec<String>,
    pub written: Vec<PathBuf>,
    pub faults: Diagnostics,
}

pub fn run(location: &Location, out: &Path, progress: &dyn Progress) -> Result<Report> {
    let source = Project::open(location, progress)?;
    let game = &source.game;
    let mut output = Output::open_site(&out.join(&game.id))?.made_from(&game.folder);
    let (mut writer, mut faults) = (Writer::new(&output)?, Diagnostics::default());
    let mut add = |project: &Project| {
        let Project { game, cards, rulebook, warnings } = project;
        faults.extend(warnings.clone());
        let (public, limits) = (&Public::of(game, cards), &deck_limits(&RULESETS, game)?);
        let (list_game, versions) = (list_game(game), &versions(project, out)?);
        writer.add(&Edition { game, cards, public, limits, list_game, versions, rulebook: rulebook.as_ref() }, progress)
    };
    let cards = add(&source)?;
    let mut folders = Vec::new();
    for language in game.languages.all.iter().skip(1) {
        let project = Project::open_in(location, Some(language.code()), progress)?;
        add(&project)?;
        folders.push(project.game.folder);
    }
    progress.check_stopped()?;
    output = folders.iter().fold(output, Output::made_from);
    let folder = output.folder().join("site");
    let (written, unwritten) = output.commit(&[Part::Site], None)?;
    faults.extend(unwritten);
    // Most warnings are the same in every language.
    let mut seen = HashSet::new();
    faults.0.retain(|fault| seen.insert(fault.clone()));
    let languages = game.languages.all.iter().map(ToString::to_string).collect();
    Ok(Report { id: game.id.clone(), name: game.name.clone(), folder, cards, languages, written, faults })
}

/// Each mark, with those of its sides that look like no later one's, and then today's cards.
fn versions(project: &Project, out: &Path) -> Result<Vec<Version>> {
    let (game, marks) = (&project.game, Lock::marks_of(&project.game)?);
    if marks.is_empty() {
        return Ok(Vec::new());
    }
    let scenes = |cards: Vec<Sides>| cards.into_iter().flat_map(|sides| [sides.face, sides.back]).collect();
    let snapshot = Snapshot { sources: Some(sources(game, &project.cards)), ..project.snapshot() };
    let mut versions = vec![Version { mark: None, snapshot, scenes: scenes(project.cards.clone()) }];
    let mut drawn = HashSet::new();
    for (name, snapshot) in marks.into_iter().rev() {
        drawn.extend(versions.last().iter().flat_map(|later| &later.scenes).map(|scene| scene.hash_without_stamps));
        let cards = snapshot.cards.iter().enumerate();
        let wanted = cards.filter(|(_, card)| !drawn.contains(&card.face) || !drawn.contains(&card.back));
        let cards = redraw(game, &name, &wanted.map(|(index, _)| index).collect(), out);
        versions.push(Version { mark: Some(name), snapshot, scenes: scenes(cards) });
    }
    versions.reverse();
    Ok(versions)
}

/// Its id, unless `check-deck` would take that for other rules, or for an edition that lacks some of its cards.
fn list_game(game: &Game) -> Option<String> {
    if RULESETS.named(&game.id).is_err() {
        return Some(game.id.clone());
    }
    game.rules.as_ref().and(RULESETS.of(game).ok()).map(|own| RULESETS.fullest(&own).name.to_string())
}
