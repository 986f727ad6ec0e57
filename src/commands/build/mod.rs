//! `build`: card pictures, sheets, the saved object and the PDF, each made again only if its source changed.

mod cards;
mod pdf;
mod sheets;
mod staged;
mod thumbnail;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::project::Project;
use crate::diagnostic::{Diagnostics, Kind, Result};
use crate::digest::{Digest, Feed};
use crate::files::write_error;
use crate::ledger::{CardRecord, Grid, Output, Part, SheetKind, SlotRequest, Slots};
use crate::paint::Painter;
use crate::paint::png::Effort;
use crate::print::{Flags, Settings};
use crate::progress::Progress;
use crate::tts::{Catalog, SheetHome, Texts};
pub use sheets::SheetFormat;
pub use staged::StagedSheets;

#[derive(Clone, Debug)]
pub struct Options {
    /// The game's own folder goes inside this one.
    pub out: PathBuf,
    pub parts: Vec<Part>,
    /// Make everything again.
    pub fresh: bool,
    /// Give every card a new slot.
    pub repack: bool,
    pub grid: Option<Grid>,
    pub sheet_format: SheetFormat,
    pub png_effort: Effort,
    /// Where the sheets will be, if not in the output folder.
    pub hosted: Option<SheetHome>,
}

impl Options {
    pub fn new(out: &Path, parts: &[Part]) -> Self {
        Self {
            out: out.to_owned(),
            parts: parts.to_vec(),
            fresh: false,
            repack: false,
            grid: None,
            sheet_format: SheetFormat::Jpeg,
            png_effort: Effort::Fast,
            hosted: None,
        }
    }
}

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

/// What the steps of a build share.
struct Build<'a> {
    project: &'a Project,
    options: &'a Options,
    output: &'a Output,
    painter: Painter,
    progress: &'a dyn Progress,
    /// For each card, whether its back is its own.
    double_faced: Vec<bool>,
}

pub fn run(project: &Project, options: &Options, progress: &dyn Progress) -> Result<Report> {
    let wants = |part| options.parts.contains(&part);
    let texts = wants(Part::Tts).then(|| Texts::new(&project.game)).transpose()?;
    let page = wants(Part::Print).then(|| Settings::new(&project.game.print, &Flags::default())).transpose()?;
    let folder = options.out.join(&project.game.id);
    let output = Output::open(&folder, !options.fresh)?.made_from(&project.game.folder);
    let double_faced = double_faced(project);
    let build = Build { project, options, output: &output, painter: Painter::default(), progress, double_faced };
    let back_files = build.back_files();
    let mut faults = project.later_warnings();
    let tts = texts.map(|texts| build.tts(texts)).transpose();
    let tts = faults.keep(tts).flatten();
    if wants(Part::Cards) {
        faults.keep(build.cards(&back_files));
    }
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
    let is_changed = |id: &&String| output.old_card(id).is_none_or(|old| !old.looks_like(&records[*id]));
    let changed = project.game.cards.iter().map(|card| &card.id).filter(is_changed).cloned().collect();
    if let Some((_, slots)) = &tts {
        faults.keep(slots.save());
    }
    let (written, unwritten) = output.commit(&parts, Some(records))?;
    faults.extend(unwritten);
    Ok(Report { folder, changed, written, catalog: tts.map(|(catalog, _)| catalog), faults })
}

/// A back that no other card has is a second face, unless the card is alone in its table.
fn double_faced(project: &Project) -> Vec<bool> {
    let (mut users, mut table_sizes) = (HashMap::new(), vec![0; project.game.tables.len()]);
    for (card, sides) in project.game.cards.iter().zip(&project.cards) {
        *users.entry(sides.back.hash).or_insert(0) += 1;
        table_sizes[card.table] += 1;
    }
    let cards = project.game.cards.iter().zip(&project.cards);
    cards.map(|(card, sides)| users[&sides.back.hash] == 1 && table_sizes[card.table] > 1).collect()
}

/// The key of a file made from `ingredients`. Another version of the program may paint or encode differently.
fn source(ingredients: impl Feed) -> Digest {
    Digest::of(&(env!("CARGO_PKG_VERSION"), ingredients))
}

impl Build<'_> {
    fn slots(&self) -> Result<Slots> {
        let (game, options) = (&self.project.game, self.options);
        let cards = game.cards.iter().zip(&self.project.cards).zip(&self.double_faced);
        let requests = cards.map(|((card, sides), &double_faced)| SlotRequest {
            id: &card.id,
            kind: SheetKind { pixels: sides.face.size.portrait().pixels(), double_faced },
        });
        Ok(Slots::assign(game, self.output, &requests.collect::<Vec<_>>(), options.grid, options.repack)?)
    }

    fn tts(&self, texts: Texts) -> Result<(Catalog, Slots)> {
        let (game, slots) = (&self.project.game, self.slots()?);
        let catalog = Catalog::new(game, texts, self.sheets(slots.sheets())?);
        let sheets = self.output.folder().join("tts").join("sheets");
        let local =
            || absolute(self.output.folder()).map(|folder| SheetHome::Folder(folder.join("tts").join("sheets")));
        let home = self.options.hosted.clone().map_or_else(local, Ok).map_err(|error| write_error(&sheets, &error))?;
        let names = [format!("tts/{}", game.id), format!("tts/{}-table", game.id)];
        let put = |name: &str, bytes: Vec<u8>| self.output.put(&format!("{name}.json"), &bytes);
        let (object, table) = rayon::join(
            || put(&names[0], catalog.saved_object(game, &home)),
            || put(&names[1], catalog.table(game, &home)),
        );
        object.and(table)?;
        self.thumbnails(&names, slots.sheets())?;
        Ok((catalog, slots))
    }

    fn records(&self, back_files: Vec<String>) -> BTreeMap<String, CardRecord> {
        let cards = self.project.game.cards.iter().zip(&self.project.cards).zip(back_files);
        let record = cards.map(|((card, sides), back_file)| {
            (card.id.clone(), CardRecord { face: sides.face.hash, back: sides.back.hash, back_file })
        });
        record.collect()
    }
}

/// On Windows a canonical path begins with `\\?\`, which the game does not read.
fn absolute(folder: &Path) -> std::io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(folder) } else { folder.canonicalize() }
}

/// Every different fault of work that was done side by side, or else all of its results.
pub(super) fn gathered<T>(results: Vec<std::result::Result<T, impl Into<Diagnostics>>>) -> Result<Vec<T>> {
    let mut faults = Diagnostics::default();
    let made = results.into_iter().filter_map(|result| faults.keep(result)).collect();
    // A full disk fails every file alike.
    faults.0.dedup_by(|next, first| next.hint == first.hint && next.kind == Kind::CannotWrite);
    faults.check().map(|_| made)
}
