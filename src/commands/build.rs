//! `build`: card pictures, sheets, the saved object and the PDF, moved into the output together.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::project::Project;
use crate::build::{Build, rulebook_path};
pub use crate::build::{Options, SheetFormat};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files::{Location, cache};
use crate::game::Game;
use crate::layout::{KnownSides, Memory};
use crate::ledger::{Output, Part, Slots};
use crate::print::{Flags, Settings};
use crate::progress::Progress;
use crate::tts::{Catalog, Texts};

/// In a game's output folder.
const LAYOUT_CACHE: &str = ".cache/layout";
const TEXTS_CACHE: &str = ".cache/texts";

pub struct Report {
    /// The game's folder in the output.
    pub folder: PathBuf,
    /// The ids of the cards that look different since the last build.
    pub changed: Vec<String>,
    pub written: Vec<PathBuf>,
    /// If [`Part::Tts`] was built.
    pub catalog: Option<Catalog>,
    /// Files that could not be written, though the rest were. The project has its own warnings.
    pub faults: Diagnostics,
}

impl Report {
    /// Every picture that the saved object uses.
    pub fn sheets(&self) -> Vec<PathBuf> {
        let folder = self.folder.join("tts").join("sheets");
        self.catalog.iter().flat_map(Catalog::pictures).map(|name| folder.join(name)).collect()
    }
}

/// A project of which only the cards that changed since the last build have been laid out.
pub struct Opened {
    pub project: Project<KnownSides>,
    memory: Memory,
}

impl Opened {
    pub fn new(
        location: &Location,
        language: Option<&str>,
        options: &Options,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let game = Game::open_in(location, language)?;
        let mut memory: Memory = cached(&game, options, LAYOUT_CACHE);
        let project = Project::laid_out_by(game, |game| memory.lay_out(game, progress))?;
        Ok(Self { project, memory })
    }

    pub fn run(&self, options: &Options, progress: &dyn Progress) -> Result<Report> {
        make(&self.project, &self.project.cards, Some(&self.memory), options, progress)
    }
}

fn cached<T: DeserializeOwned + Default>(game: &Game, options: &Options, path: &str) -> T {
    let read = || cache::read(&options.out.join(game.output_name()).join(path));
    (!options.fresh).then(read).flatten().unwrap_or_default()
}

fn known_sides(project: &Project) -> Vec<KnownSides> {
    project.cards.iter().cloned().map(KnownSides::from).collect()
}

pub fn run(project: &Project, options: &Options, progress: &dyn Progress) -> Result<Report> {
    make(project, &known_sides(project), None, options, progress)
}

fn make<Card>(
    project: &Project<Card>,
    cards: &[KnownSides],
    memory: Option<&Memory>,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Report> {
    let wants = |part| options.parts.contains(&part);
    let texts = || Texts::remembering(&project.game, cached(&project.game, options, TEXTS_CACHE));
    let (texts, known_texts) = wants(Part::Tts).then(texts).transpose()?.unzip();
    let page = wants(Part::Print).then(|| Settings::new(&project.game.print, &Flags::default())).transpose()?;
    let folder = options.out.join(project.game.output_name());
    let output = Output::open(&folder, !options.fresh)?.made_from(&project.game.folder);
    memory.inspect(|memory| output.write_cache(LAYOUT_CACHE, memory));
    known_texts.flatten().inspect(|known| output.write_cache(TEXTS_CACHE, known));
    let build = Build::new(&project.game, cards, project.rulebook.as_ref(), options, &output, progress);
    let back_files = build.back_files();
    let mut faults = project.later_warnings();
    let tts = texts.map(|texts| build.tts(texts)).transpose();
    let tts = faults.keep(tts).flatten();
    if wants(Part::Cards) {
        faults.keep(build.cards(&back_files));
    }
    if wants(Part::Print) {
        faults.keep(build.print_rulebook());
    }
    faults.extend(build.rulebook_warnings());
    let mut faults = faults.check()?;
    let mut parts = options.parts.clone();
    match page.map(|settings| build.pdf(&settings)) {
        Some(Ok(notes)) => faults.extend(notes),
        // The rest is still built, and the last good PDF stays.
        Some(Err(errors)) => {
            faults.extend(errors);
            parts.retain(|part| *part != Part::Print);
        }
        None => {}
    }

    let records = build.records(back_files);
    let is_changed = |id: &&String| !output.has_drawn(id, &records[*id]);
    let changed = project.game.cards.iter().map(|card| &card.id).filter(is_changed).cloned().collect();
    if let Some((_, slots)) = &tts {
        faults.keep(slots.save());
    }
    let (written, unwritten) = output.commit(&parts, Some(records))?;
    faults.extend(unwritten);
    Ok(Report { folder, changed, written, catalog: tts.map(|(catalog, _)| catalog), faults })
}

/// Makes the rulebook's PDF alone, and gives its path and any warnings.
pub fn rulebook(project: &Project, out: &Path) -> Result<(PathBuf, Diagnostics)> {
    let (game, options) = (&project.game, Options::new(out, &[]));
    let book = project.rulebook.as_ref().ok_or_else(|| {
        Diagnostic::error("the game has no rulebook").hint("write its rules in a file named rules.md, beside game.toml")
    })?;
    let output = Output::open(&out.join(game.output_name()), true)?.made_from(&game.folder);
    let cards = known_sides(project);
    let build = Build::new(game, &cards, Some(book), &options, &output, &());
    build.print_rulebook()?;
    let (unpainted, path) = (build.rulebook_warnings(), output.folder().join(rulebook_path(&game.id)));
    if !unpainted.0.is_empty() {
        return Err(unpainted);
    }
    Ok((path, output.commit(&[], None)?.1))
}

/// A game's sheets alone, made but not yet moved into the output, for work that may still be called off.
pub struct StagedSheets {
    pub catalog: Catalog,
    /// The absolute path of `tts/sheets/`, where they will be.
    pub folder: PathBuf,
    output: Output,
    slots: Slots,
    warnings: Diagnostics,
}

impl StagedSheets {
    pub fn new(project: &Project, texts: Texts, options: &Options, progress: &dyn Progress) -> Result<Self> {
        let output = Output::open(&options.out.join(project.game.output_name()), !options.fresh)?
            .made_from(&project.game.folder);
        let cards = known_sides(project);
        let build = Build::new(&project.game, &cards, project.rulebook.as_ref(), options, &output, progress);
        let slots = build.slots()?;
        let catalog = build.catalog(texts, &slots)?;
        let (folder, warnings) = (build.sheets_folder()?, build.rulebook_warnings());
        Ok(Self { catalog, folder, output, slots, warnings })
    }

    /// Where the sheet of this name can be read until [`keep`](Self::keep).
    pub fn file(&self, name: &str) -> PathBuf {
        self.output.staged(&format!("tts/sheets/{name}"))
    }

    /// Moves the sheets in beside the last build's files, which all stay. Gives any warnings.
    pub fn keep(self) -> Result<Diagnostics> {
        let mut faults = self.warnings;
        faults.keep(self.slots.save());
        faults.extend(self.output.commit(&[], None)?.1);
        faults.check()
    }
}
