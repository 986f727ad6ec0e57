//! Makes the files of an output folder from laid-out cards, each again only if its source changed.

mod cards;
pub mod pdf;
mod pieces;
pub mod press;
mod rulebook;
mod sheets;
pub mod shop;
mod thumbnail;
pub mod tuck_box;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Result};
use crate::digest::{Digest, Feed};
use crate::files::write_error;
use crate::game::Game;
use crate::layout::{KnownSides, Scenes};
use crate::ledger::{CardRecord, Grid, Output, Part, SheetKind, SlotRequest, Slots};
use crate::paint::Painter;
use crate::paint::png::Effort;
use crate::progress::Progress;
use crate::rulebook::Rulebook;
use crate::tts::{Catalog, Form, SheetHome, Texts};
pub use pieces::follows_sheet_format;
pub use rulebook::rulebook_path;
pub use sheets::SheetFormat;

type Made<T> = std::result::Result<T, Diagnostic>;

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

/// What the steps of a build share.
pub struct Build<'a> {
    game: &'a Game,
    /// One for each of `game.cards`.
    sides: &'a [KnownSides],
    /// Ask for a Scene only to paint it, since the card may have to be laid out.
    scenes: Scenes<'a>,
    options: &'a Options,
    output: &'a Output,
    painter: Painter,
    progress: &'a dyn Progress,
    /// For each card, whether its back is its own.
    double_faced: Vec<bool>,
    rulebook: Option<&'a Rulebook>,
    rulebook_pdf: OnceLock<Result<Vec<u8>>>,
}

/// A back that no other card has is a second face, unless the card is alone in its table.
fn double_faced(game: &Game, sides: &[KnownSides]) -> Vec<bool> {
    let (mut users, mut table_sizes) = (HashMap::new(), vec![0; game.tables.len()]);
    for (card, sides) in game.cards.iter().zip(sides) {
        *users.entry(sides.back.hash).or_insert(0) += 1;
        table_sizes[card.table] += 1;
    }
    let cards = game.cards.iter().zip(sides);
    cards.map(|(card, sides)| users[&sides.back.hash] == 1 && table_sizes[card.table] > 1).collect()
}

/// The key of a file made from `ingredients`. Another version of the program may paint or encode differently.
pub fn source(ingredients: impl Feed) -> Digest {
    /// Raise this when the same Scene comes to give other bytes. Tiles with other JPEG tables cannot even be joined.
    const PAINTERS: u8 = 3;
    Digest::of(&(env!("CARGO_PKG_VERSION"), PAINTERS, ingredients))
}

impl<'a> Build<'a> {
    pub fn new(
        game: &'a Game,
        sides: &'a [KnownSides],
        rulebook: Option<&'a Rulebook>,
        options: &'a Options,
        output: &'a Output,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            game,
            sides,
            scenes: Scenes::new(game, sides),
            options,
            output,
            painter: Painter::default(),
            progress,
            double_faced: double_faced(game, sides),
            rulebook,
            rulebook_pdf: OnceLock::new(),
        }
    }

    /// The absolute path of `tts/sheets/`. On Windows a canonical one begins with `\\?\`, which the game does not read.
    pub fn sheets_folder(&self) -> Result<PathBuf> {
        let folder = self.output.folder();
        let whole = if cfg!(windows) { std::path::absolute(folder) } else { folder.canonicalize() };
        Ok(whole.map_err(|error| write_error(folder, &error))?.join("tts").join("sheets"))
    }

    pub fn slots(&self) -> Result<Slots> {
        let (game, options) = (self.game, self.options);
        let requests = (0..game.cards.len()).filter(|card| !self.is_piece(*card)).map(|card| SlotRequest {
            id: &game.cards[card].id,
            kind: SheetKind {
                pixels: Form::of(game, card).picture_size().pixels(),
                double_faced: self.double_faced[card],
            },
        });
        Ok(Slots::assign(game, self.output, &requests.collect::<Vec<_>>(), options.grid, options.repack)?)
    }

    /// Makes all of `tts/sheets/`.
    pub fn catalog(&self, mut texts: Texts, slots: &Slots) -> Result<Catalog> {
        let mut placements = self.sheets(slots.sheets())?;
        self.pieces(&mut placements)?;
        let rulebook = self.table_rulebook(&mut texts)?;
        Ok(Catalog::new(self.game, texts, placements, rulebook))
    }

    pub fn tts(&self, texts: Texts) -> Result<(Catalog, Slots)> {
        let (game, slots) = (self.game, self.slots()?);
        let catalog = self.catalog(texts, &slots)?;
        let home = self.options.hosted.clone().map_or_else(|| self.sheets_folder().map(SheetHome::Folder), Ok)?;
        let names = [format!("tts/{}", game.id), format!("tts/{}-table", game.id)];
        let paths = names.each_ref().map(|name| format!("{name}.json"));
        let (object, table) = rayon::join(
            || self.output.put_streamed(&paths[0], |file| catalog.saved_object(game, &home, file)),
            || self.output.put_streamed(&paths[1], |file| catalog.table(game, &home, file)),
        );
        object.and(table)?;
        self.thumbnails(&names, slots.sheets())?;
        Ok((catalog, slots))
    }

    pub fn records(&self, back_files: Vec<String>) -> BTreeMap<String, CardRecord> {
        let cards = self.game.cards.iter().zip(self.sides).zip(back_files);
        let record = cards.map(|((card, sides), back_file)| {
            (card.id.clone(), CardRecord { face: sides.face.hash, back: sides.back.hash, back_file })
        });
        record.collect()
    }
}

/// Every different fault of work that was done side by side, or else all of its results.
fn gathered<T>(results: Vec<std::result::Result<T, impl Into<Diagnostics>>>) -> Result<Vec<T>> {
    let mut faults = Diagnostics::default();
    let made = results.into_iter().filter_map(|result| faults.keep(result)).collect();
    // A full disk fails every file alike.
    faults.0.dedup_by(|next, first| next.hint == first.hint && next.kind == Kind::CannotWrite);
    faults.check().map(|_| made)
}
