//! `tts update`: today's cards in a save that the maker has made their own.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{build_options, copy_picture, is_as_installed, last_built_sheet, table_name};
use crate::commands::build::StagedSheets;
use crate::commands::project::Project;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result, counted};
use crate::files::{Location, Overwrite, write, write_error};
use crate::game::{Game, asked_languages};
use crate::progress::Progress;
use crate::tts::{Changes, Copies, Matches, Save, SheetHome, Texts, TtsFolder, Update};

const TRIES: usize = 4;

#[derive(Default, Deserialize, clap::Args)]
#[serde(default, rename_all = "kebab-case")]
pub struct UpdateOptions {
    /// A save, a mod or a saved object. A backup is written beside it
    pub save: PathBuf,
    /// Say what would change, and leave the save alone
    #[arg(long)]
    pub dry_run: bool,
    /// Also take over cards that Cardwright did not make, matching them by name
    #[arg(long)]
    pub adopt: bool,
    /// Go on past what looks like a rename: the old card goes and the new one comes
    #[arg(long)]
    pub no_renames: bool,
    /// The web folder that will hold the pictures that are not on Steam Cloud
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// Update the cards in this language or, if the save has none, translate it [default: each card keeps its own]
    #[arg(long, short, value_name = "CODE", alias = "lang")]
    pub language: Option<String>,
}

#[derive(Serialize)]
pub struct Updated {
    /// Whether the file was changed or, in a dry run, would be.
    pub changed: bool,
    #[serde(flatten)]
    pub changes: Changes,
    /// The pictures that other players cannot see yet.
    pub upload: Vec<PathBuf>,
    pub backup: Option<PathBuf>,
    #[serde(skip)]
    pub notes: Diagnostics,
}

impl Updated {
    /// In words, for a terminal or a page: a label, and what it says.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let (changes, mut lines) = (&self.changes, Vec::new());
        let named = |name: &str| if name.trim().is_empty() { "(no name)" } else { name }.to_owned();
        let copies = |Copies { id, deck, copies }: &Copies| {
            format!("{copies} x {id}{}", deck.as_ref().map(|deck| format!(" ({deck})")).unwrap_or_default())
        };
        lines.extend(changes.adopted.iter().map(|id| ("adopted", id.clone())));
        lines.extend(changes.unmatched.iter().map(|name| ("unmatched", named(name))));
        lines.extend(changes.renamed.iter().map(|(old, new)| ("renamed", format!("{old} to {new}"))));
        lines.extend(changes.updated.iter().map(|id| ("updated", id.clone())));
        if !changes.moved.is_empty() {
            let cards = counted(changes.moved.len(), "card");
            lines.push(("moved", format!("{cards} to a new sheet or address, otherwise unchanged")));
        }
        lines.extend(changes.pages.iter().map(|title| ("notebook", title.clone())));
        lines.extend(changes.new_decks.iter().map(|name| ("new deck", name.clone())));
        lines.extend(changes.rulebook.then(|| ("updated", "the rulebook".to_owned())));
        lines.extend(changes.referee.map(|label| (label, "the Referee".to_owned())));
        lines.extend(changes.dispenser.map(|label| (label, "the Card Dispenser".to_owned())));
        for (label, all) in [("added", &changes.added), ("removed", &changes.removed), ("left out", &changes.left_out)]
        {
            lines.extend(all.iter().map(|some| (label, copies(some))));
        }
        lines.extend(changes.absent_decks.iter().map(|name| ("left out", format!("the whole deck \"{name}\""))));
        for pile in &changes.other_piles {
            let (name, cards, guid) = (named(&pile.name), counted(pile.cards, "card"), &pile.guid);
            lines.push(("not ours", format!("{name} ({cards}, GUID {guid}): new faces only, none added or removed")));
        }
        lines.extend(self.upload.iter().map(|path| ("upload", path.display().to_string())));
        lines
    }
}

/// Gives an update for each language.
pub fn update(game: &Location, options: &UpdateOptions, out: &Path, progress: &dyn Progress) -> Result<Vec<Updated>> {
    let mut save = Save::open(&Location::disk(&options.save))?;
    let languages = match options.language.as_deref().filter(|asked| !asked.eq_ignore_ascii_case("all")) {
        Some(asked) => asked_languages(game, Some(asked)),
        None => languages_in(&save, game)?,
    };
    let projects = languages.iter().map(|language| Project::open_in(game, language.as_deref(), &()));
    let projects: Vec<Project> = projects.collect::<Result<_>>()?;
    let update_to = |project| {
        // Painting takes a while, and the game may save in the meantime. The update then starts again from the newer save.
        for _ in 0..TRIES {
            if let Some(updated) = attempt(&save, project, options, out, progress)? {
                return Ok(updated);
            }
            save = Save::open(&save.file)?;
        }
        let fault = Diagnostic::error("another program keeps writing the save, so it was not updated");
        Err(fault.at(Place::file(&save.file)).hint("leave the table in Tabletop Simulator, and update again").into())
    };
    projects.iter().map(update_to).collect()
}

/// The languages that a save has the game's cards in, or else the source.
fn languages_in(save: &Save, game: &Location) -> Result<Vec<Option<String>>> {
    if memchr::memmem::find(save.bytes(), b"language=").is_none() {
        return Ok(vec![None]);
    }
    let languages = save.languages_of(&Game::open(game)?.id);
    Ok(if languages.is_empty() { vec![None] } else { languages.into_iter().collect() })
}

/// `None` if the file no longer holds `save`.
fn attempt(
    save: &Save,
    project: &Project,
    options: &UpdateOptions,
    out: &Path,
    progress: &dyn Progress,
) -> Result<Option<Updated>> {
    let hosted = options.base_url.as_deref().map(SheetHome::hosted).transpose()?;
    let (file, game, mut notes) = (&options.save, &project.game, project.warnings.clone());
    let texts = Texts::new(game)?;
    let matches = Matches::find(save, game, options.adopt.then_some(&texts))?;
    let in_use = matches.sheet_name().or_else(|| last_built_sheet(game, out));
    let sheets = StagedSheets::new(project, texts, &build_options(out, in_use), progress)?;
    // A save of an installed game must not come to depend on the output folder.
    let name = game.output_name();
    let holder = TtsFolder::holding(file, &name).or_else(|| TtsFolder::holding(file, &game.id));
    let installed = holder.filter(|_| hosted.is_none()).map(|tts| tts.pictures(&name));
    let folder = installed.clone().unwrap_or(sheets.folder.clone());
    let home = hosted.unwrap_or(SheetHome::Folder(folder.clone()));
    let (catalog, sheet_file, no_renames) = (&sheets.catalog, &|name: &str| sheets.file(name), options.no_renames);
    let earlier_tables = &|| earlier_tables(file, game, out);
    let outcome = Update { save, game, catalog, sheet_file, home: &home, no_renames, earlier_tables }.run(&matches)?;
    notes.extend(outcome.notes);
    let mut backup = None;
    if !options.dry_run {
        progress.check_stopped()?;
        for name in outcome.to_upload.iter().filter(|_| installed.is_some()) {
            copy_picture(&sheets.file(name), &folder.join(name), Overwrite::Ours)?;
        }
        notes.extend(sheets.keep()?);
        if !save.is_current() {
            return Ok(None);
        }
        backup = outcome.bytes.as_ref().map(|bytes| replace(file, bytes)).transpose()?.flatten();
    }
    let upload = outcome.to_upload.iter().map(|name| folder.join(name)).collect();
    Ok(Some(Updated { changed: outcome.bytes.is_some(), changes: outcome.changes, upload, backup, notes }))
}

/// The tables of the last build and the last install, as far as they are still as Cardwright wrote them.
fn earlier_tables(save: &Path, game: &Game, out: &Path) -> Vec<Save> {
    let open = |path: PathBuf| Save::open(&Location::disk(path)).ok();
    let name = game.output_name();
    let built = out.join(&name).join("tts").join(table_name(&game.id));
    let built = Some(built).filter(|built| built.canonicalize().ok() != save.canonicalize().ok()).and_then(open);
    let installed = TtsFolder::holding(save, &name).and_then(|tts| {
        open(tts.saves().join(table_name(&name))).filter(|table| is_as_installed(&tts.pictures(&name), table.bytes()))
    });
    built.into_iter().chain(installed).collect()
}

/// Gives the path of the backup. A link is followed.
fn replace(file: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
    let real = if file.is_symlink() { file.canonicalize() } else { Ok(file.to_owned()) };
    Ok(write(&real.map_err(|error| write_error(file, &error))?, bytes, Overwrite::AfterBackup)?.backup)
}
