//! `tts push`: what `tts update` does to a save, done to the table of the running game.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Updated, build_options, copy_picture, last_built_sheet};
use crate::commands::build::StagedSheets;
use crate::commands::project::Project;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::files::{Location, Overwrite, write};
use crate::game::Game;
use crate::progress::Progress;
use crate::push::{Link, Ports, Survey, Swapped};
use crate::tts::{Matches, Memo, Save, SheetHome, Texts, TtsFolder, Update};

/// Players go on playing, so the table may have changed between the survey and the swap.
const TRIES: usize = 4;

pub struct PushOptions<'a> {
    pub ports: Ports,
    pub no_renames: bool,
    /// Whether to push in the language of the project that is given, or else in each that the table has.
    pub is_in_one_language: bool,
    pub out: &'a Path,
}

#[derive(Serialize)]
pub struct Pushed {
    #[serde(flatten)]
    pub updated: Updated,
    /// How many objects the game says that it has replaced, laid or taken away.
    pub objects: usize,
    /// The game's name, with its language.
    #[serde(skip)]
    title: String,
}

impl Pushed {
    pub fn summary(&self) -> String {
        match self.objects {
            0 => format!("{}: the table is up to date.", self.title),
            objects => format!("{}: Tabletop Simulator has changed {}.", self.title, counted(objects, "object")),
        }
    }

    /// What the user may have to do next.
    pub fn next_step(&self) -> Option<&'static str> {
        (self.objects > 0 && !self.updated.upload.is_empty())
            .then_some("Other players see the new pictures after Modding > Cloud Manager > Upload All.")
    }

    /// A label, and what it says.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let backup = self.updated.backup.iter().map(|path| ("backup", path.display().to_string()));
        self.updated.lines().into_iter().filter(|(label, _)| *label != "upload").chain(backup).collect()
    }
}

/// A push whose survey has been asked for, so that the game can work on it while the project is opened.
pub struct Push<'a> {
    link: Link,
    options: &'a PushOptions<'a>,
    notes: Diagnostics,
}

impl<'a> Push<'a> {
    pub fn begin(options: &'a PushOptions) -> Result<Self> {
        let mut link = Link::open(options.ports)?;
        link.ask_for_survey()?;
        Ok(Self { link, options, notes: Diagnostics::default() })
    }

    /// `project` was opened from `location`. Gives a result for each language.
    pub fn finish(mut self, project: &Project, location: &Location, progress: &dyn Progress) -> Result<Vec<Pushed>> {
        let survey = self.link.survey(&mut self.notes)?;
        let languages = survey.save.languages_of(&project.game.id);
        if languages.is_empty() {
            return Err(none_of_ours(&survey.save, &project.game).into());
        }
        if self.options.is_in_one_language {
            return Ok(vec![self.push(project, Some(survey), progress)?]);
        }
        let mut survey = Some(survey);
        let push = |language: &Option<String>| match language {
            None => self.push(project, survey.take(), progress),
            Some(code) => self.push(&Project::open_in(location, Some(code), &())?, survey.take(), progress),
        };
        languages.iter().map(push).collect()
    }

    fn push(&mut self, project: &Project, mut survey: Option<Survey>, progress: &dyn Progress) -> Result<Pushed> {
        let mut obstacle = String::new();
        for _ in 0..TRIES {
            let survey = match survey.take() {
                Some(survey) => survey,
                None => self.link.ask_for_survey().and_then(|()| self.link.survey(&mut self.notes))?,
            };
            let (mut updated, wanted) = self.prepare(project, &survey.save, progress)?;
            let swapped = wanted.map(|wanted| self.link.swap(&survey, &wanted, &mut self.notes)).transpose()?;
            let objects = match swapped {
                None => 0,
                Some(Swapped::Done(objects)) => objects,
                Some(Swapped::NotNow(reason)) => {
                    obstacle = reason;
                    continue;
                }
            };
            updated.notes.extend(std::mem::take(&mut self.notes));
            return Ok(Pushed { updated, objects, title: project.game.title() });
        }
        let fault = Diagnostic::error(format!("the table was left as it is, because {obstacle}"));
        Err(fault.hint("push again when the cards lie still").into())
    }

    /// Puts the pictures where the game will find them, and gives the table as it should be, unless it is.
    fn prepare(&self, project: &Project, table: &Save, progress: &dyn Progress) -> Result<(Updated, Option<Vec<u8>>)> {
        let (game, mut notes, PushOptions { out, no_renames, .. }) =
            (&project.game, project.warnings.clone(), self.options);
        let matches = Matches::find(table, game, None)?;
        let in_use = matches.sheet_name().or_else(|| last_built_sheet(game, out));
        let sheets = StagedSheets::new(project, Texts::new(game)?, &build_options(out, in_use), progress)?;
        let installed = installed_pictures(table, game);
        let folder = installed.clone().unwrap_or(sheets.folder.clone());
        let update = Update {
            save: table,
            game,
            catalog: &sheets.catalog,
            sheet_file: &|name| sheets.file(name),
            home: &SheetHome::Folder(folder.clone()),
            no_renames: *no_renames,
            earlier_tables: &Vec::new,
        };
        let outcome = update.run(&matches)?;
        notes.extend(outcome.notes);
        progress.check_stopped()?;
        // A picture's name holds a hash of its bytes.
        for name in outcome.to_upload.iter().filter(|name| installed.is_some() && !folder.join(name).is_file()) {
            copy_picture(&sheets.file(name), &folder.join(name), Overwrite::Ours)?;
        }
        notes.extend(sheets.keep()?);
        // What leaves the table may hold the maker's scripts and notes.
        let backup =
            (!outcome.changes.removed.is_empty()).then(|| out.join(game.output_name()).join("before-push.json"));
        backup.iter().try_for_each(|path| write(path, table.bytes(), Overwrite::AfterBackup).map(drop))?;
        let upload = outcome.to_upload.iter().map(|name| folder.join(name)).collect();
        let updated = Updated { changed: outcome.bytes.is_some(), changes: outcome.changes, upload, backup, notes };
        Ok((updated, outcome.bytes))
    }
}

/// The table of an installed game must not come to depend on the output folder.
fn installed_pictures(table: &Save, game: &Game) -> Option<PathBuf> {
    let (cards, pieces, name) = (table.cards(), table.pieces(), game.output_name());
    let faces = cards.iter().filter_map(|card| card.face_url()).chain(pieces.iter().map(|piece| piece.face_url()));
    let usual = || TtsFolder::holding(TtsFolder::find(None).ok()?.path(), &name);
    let shown = |url| TtsFolder::showing(url, &name).or_else(|| TtsFolder::showing(url, &game.id));
    faces.collect::<BTreeSet<_>>().into_iter().find_map(shown).or_else(usual).map(|tts| tts.pictures(&name))
}

fn none_of_ours(table: &Save, game: &Game) -> Diagnostic {
    let cards = table.cards();
    let hint = match cards.iter().find_map(|card| Memo::parse(&card.memo)) {
        Some(memo) => {
            format!("it has cards of the game whose id is \"{}\": push that game, or load another table", memo.game)
        }
        None if cards.is_empty() => "install the game with `cardwright tts install`, and load its table".to_owned(),
        None => {
            "load a table that has them; `cardwright tts update --adopt` takes over cards that Cardwright did not make"
                .to_owned()
        }
    };
    Diagnostic::error(format!("the table in Tabletop Simulator has no cards of {}", game.name)).hint(hint)
}
