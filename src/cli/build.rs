//! `build`: its arguments and its report.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::Status;
use super::console::Console;
use super::language::{LanguageArg, with_language};
use crate::commands::build::{Opened, Options, Report, SheetFormat};
use crate::commands::watch::Watcher;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::files::Location;
use crate::game::{Game, Kind};
use crate::ledger::{Grid, Part};
use crate::paint::png::Effort;
use crate::tts::SheetHome;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardwright build
  cardwright build cards.csv
  cardwright build mygame --only tts --watch
  cardwright build mygame --language all
  cardwright build mygame --strict --base-url https://example.com/mygame/")]
pub struct BuildArgs {
    /// Game folders, names of games or card tables [default: every game under cards/]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    language: LanguageArg,
    /// Build only these, separated by commas
    #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true)]
    only: Vec<PartArg>,
    /// Draw everything again, whatever has changed
    #[arg(long)]
    fresh: bool,
    /// Give every card a new slot, forgetting the old ones
    #[arg(long)]
    repack: bool,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    strict: bool,
    /// Cards across and down a sheet, from 2x2 to 10x7; the lock file remembers it
    #[arg(long, value_name = "10x7")]
    grid: Option<Grid>,
    /// The format of the sheets
    #[arg(long, value_name = "FORMAT", default_value = "jpeg", ignore_case = true)]
    sheet_format: FormatArg,
    /// Make PNGs smaller, and several times more slowly
    #[arg(long)]
    small_png: bool,
    /// The web folder that will hold the sheets; lists the files to upload
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Build again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PartArg {
    Tts,
    Cards,
    Print,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FormatArg {
    #[value(alias = "jpg")]
    Jpeg,
    Png,
}

impl BuildArgs {
    fn options(&self, console: &Console) -> Result<Options> {
        let part = |part: &PartArg| match part {
            PartArg::Tts => Part::Tts,
            PartArg::Cards => Part::Cards,
            PartArg::Print => Part::Print,
        };
        Ok(Options {
            out: console.out.clone(),
            parts: if self.only.is_empty() { Part::BUILT.to_vec() } else { self.only.iter().map(part).collect() },
            fresh: self.fresh,
            repack: self.repack,
            grid: self.grid,
            sheet_format: if self.sheet_format == FormatArg::Png { SheetFormat::Png } else { SheetFormat::Jpeg },
            png_effort: if self.small_png { Effort::Small } else { Effort::Fast },
            hosted: self.base_url.as_deref().map(SheetHome::hosted).transpose()?,
        })
    }

    fn locations(&self) -> Result<Vec<Location>> {
        if self.games.is_empty() {
            return Game::find_all();
        }
        let mut faults = Diagnostics::default();
        let mut locations: Vec<_> = self.games.iter().filter_map(|name| faults.keep(Game::find(name))).collect();
        locations.dedup();
        faults.check().map(|_| locations)
    }
}

pub fn build(args: &BuildArgs, console: &Console) -> Result<Status> {
    let (locations, mut options) = (args.locations()?, args.options(console)?);
    let mut watcher = args.watch.then(|| Watcher::new(&console.out)).transpose()?;
    loop {
        let mut builder = Builder { console, options: &options, strict: args.strict, ids: HashMap::new() };
        let mut status = Status::Fine;
        for location in &locations {
            let build = |language: Option<&str>| builder.build(location, language, watcher.as_mut());
            status = status.max(args.language.for_each(location, console, build));
        }
        let Some(watcher) = &mut watcher else { return Ok(status) };
        wait_for_a_save(watcher, console)?;
        (options.fresh, options.repack) = (false, false);
    }
}

pub fn wait_for_a_save(watcher: &mut Watcher, console: &Console) -> Result<()> {
    console.report(&Diagnostic::note("watching for changes; press Ctrl-C to stop").into());
    let hint = "a built-in game cannot change: copy it with `cardwright new DIR --like GAME`";
    if watcher.wait() { Ok(()) } else { Err(Diagnostic::error("there is no folder to watch").hint(hint).into()) }
}

struct Builder<'a> {
    console: &'a Console,
    options: &'a Options,
    strict: bool,
    /// The games built so far, which must not share an output folder.
    ids: HashMap<String, Location>,
}

impl Builder<'_> {
    fn build(&mut self, location: &Location, language: Option<&str>, watcher: Option<&mut Watcher>) -> Result<Status> {
        let bar = self.console.progress_bar("laying out");
        let open = |location: &Location| Opened::new(location, language, self.options, &bar);
        let opened = match watcher {
            Some(watcher) => watcher.watching(location, language, open)?,
            None => open(&location.with_new_log())?,
        };
        let project = &opened.project;
        drop(bar);
        let id = &project.game.output_name();
        if let Some(other) = self.ids.insert(id.to_lowercase(), location.clone()).filter(|other| other != location) {
            let fault = Diagnostic::error(format!("{other} and {location} both have the id \"{id}\""));
            return Err(fault.hint("give one of them another id in its game.toml").into());
        }
        self.console.report(&project.warnings);
        let report = opened.run(self.options, &self.console.progress_bar(id))?;
        self.console.report(&report.faults);
        let warnings: Vec<_> = project.warnings.warnings().chain(report.faults.warnings()).collect();
        let status = match report.faults.has_errors() {
            true => Status::Unusable,
            false if self.strict && !warnings.is_empty() => Status::CheckFailed,
            false => Status::Fine,
        };
        self.tell(&project.game, &report, &warnings, status);
        if self.strict && !warnings.is_empty() {
            let message = format!("{id} has {}, and --strict allows none", counted(warnings.len(), "warning"));
            self.console.report(&Diagnostic::error(message).into());
        }
        // Freeing every Scene is a tenth of a build that changes nothing, and the exit need not wait for it.
        rayon::spawn(move || drop((opened, report)));
        Ok(status)
    }

    fn tell(&self, game: &Game, report: &Report, warnings: &[&Diagnostic], status: Status) {
        let copies: u64 = game.cards.iter().map(|card| u64::from(card.copies)).sum();
        let shown = |paths: &[PathBuf]| paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>();
        let uploads = shown(&if self.options.hosted.is_some() { report.sheets() } else { Vec::new() });
        if self.console.json {
            let mut line = json!({
                "game": game.id,
                "cards": game.cards.len(),
                "copies": copies,
                "changed": report.changed,
                "written": shown(&report.written),
                "warnings": warnings.iter().map(|warning| warning_json(warning)).collect::<Vec<_>>(),
            });
            line = with_language(line, game.languages.code());
            if !uploads.is_empty() {
                line["upload"] = uploads.into();
            }
            return self.console.json_line(&line);
        }
        let (files, folder) = (counted(report.written.len(), "file"), report.folder.display());
        let outcome = match (status, report.written.len()) {
            (Status::Unusable, _) => format!("the build failed; wrote {files} in {folder}"),
            (Status::CheckFailed, 0) => format!("wrote nothing new in {folder}"),
            (Status::Fine, 0) => format!("{folder} is up to date"),
            _ => format!("{} changed; wrote {files} in {folder}", report.changed.len()),
        };
        self.console.summary(format!("{}: {}; {outcome}", game.title(), contents(game)));
        if let Some(SheetHome::Hosted(address)) = self.options.hosted.as_ref().filter(|_| !uploads.is_empty()) {
            self.console.summary(format!("Upload these to {address}"));
            uploads.iter().for_each(|path| self.console.line(path));
        }
    }
}

pub fn warning_json(warning: &Diagnostic) -> Value {
    let place = warning.place.as_deref();
    json!({
        "file": place.map(|place| &place.file),
        "row": place.and_then(|place| place.line),
        "column": place.and_then(|place| place.column.as_ref()),
        "card": warning.card,
        "message": warning.message,
        "hint": warning.hint,
    })
}

/// As in "47 cards (120 with copies) and 10 pieces (83 with copies)". A die is one piece.
fn contents(game: &Game) -> String {
    let rows = || 0..game.cards.len();
    let cards: Vec<_> = rows().filter(|row| game.kind(*row) == Kind::Card).collect();
    let pieces: Vec<_> = rows().filter(|row| game.stands_for_piece(*row)).collect();
    let told = |rows: &[usize], noun| {
        let copies: u64 = rows.iter().map(|row| u64::from(game.cards[*row].copies)).sum();
        format!("{} ({copies} with copies)", counted(rows.len(), noun))
    };
    match (cards.len(), pieces.len()) {
        (_, 0) => told(&cards, "card"),
        (0, _) => told(&pieces, "piece"),
        _ => format!("{} and {}", told(&cards, "card"), told(&pieces, "piece")),
    }
}
