//! `print`: a PDF to print at home, or a folder to upload to a shop.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::old;
use super::packs::Order;
use super::project::Project;
use crate::build::pdf::{document, inked, packs_document, stage_pdf};
use crate::build::press::press_files;
use crate::build::shop::upload_folder;
use crate::build::tuck_box::stage_box;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::digest::Digest;
use crate::files::Location;
use crate::game::{Game, Kind, id_from};
use crate::ledger::{Output, Part};
use crate::paint::pdf::Document;
use crate::print::press::PressFlags;
use crate::print::reprint::{self, Removal};
use crate::print::selection::{Selection, keep_cards_for_shop, keep_faults_of};
use crate::print::shop::Shop;
use crate::print::{Flags, Layout, Settings, calibration_sheet};
use crate::progress::Progress;

#[derive(Debug, Default)]
pub struct Request {
    pub flags: Flags,
    pub selection: Selection,
    pub shop: Option<&'static Shop>,
    pub press: PressFlags,
    /// A mark, a git revision or a folder.
    pub since: Option<String>,
    /// A box for the cards, and not the cards.
    pub tuck_box: bool,
    /// Booster packs, in place of the selection.
    pub packs: Option<Order>,
}

#[derive(Default)]
pub struct Report {
    /// The game's id.
    pub game: String,
    pub language: Option<String>,
    pub cards: usize,
    pub copies: usize,
    /// Of `copies`, those that are no cards. Each face of a die is one.
    pub pieces: usize,
    pub pages: usize,
    /// The page, from 1, on which the backs begin if they follow all of the fronts.
    pub first_back: Option<usize>,
    /// The PDF, or the shop's folder. `None` if there was nothing to print.
    pub path: Option<PathBuf>,
    pub written: Vec<PathBuf>,
    /// With `since`, the cards to take out of the box.
    pub remove: Vec<Removal>,
    /// Notes and warnings, and errors for files that could not be written though the rest were.
    pub faults: Diagnostics,
}

pub fn run(game: Game, request: &Request, out: &Path, progress: &dyn Progress) -> Result<Report> {
    if request.press != PressFlags::default() && !request.shop.is_some_and(|shop| shop.has_press) {
        let fault = Diagnostic::error("--profile and --ink-limit are for a press");
        return Err(fault.hint("add --shop drivethrucards, or leave them out").into());
    }
    let mut faults = Diagnostics::default();
    let settings = faults.keep(Settings::new(&game.print, &request.flags));
    let packs = request.packs.as_ref().map(|order| order.bundles(&game, &mut faults)).transpose()?;
    let copies = match &packs {
        Some(packs) => Some(packs.iter().flat_map(|(_, cards)| cards.clone()).collect()),
        None => faults.keep(request.selection.of(&game)),
    };
    let is_a_part = packs.is_some() || !request.selection.decks.is_empty() || !request.selection.cards.is_empty();
    let only = copies.as_ref().filter(|_| is_a_part).map(|copies| copies.iter().copied().collect());
    let project = faults.keep(Project::cards_alone(game, only.as_ref(), progress));
    let (Some(mut settings), Some(mut copies), Some(project)) = (settings, copies, project) else { return Err(faults) };
    let game = &project.game;
    if request.shop.is_some() {
        // game.toml's settings are for the printer at home.
        (settings.layout, settings.low_ink) = (Layout::Duplex, request.flags.low_ink == Some(true));
    }
    let mut report = Report {
        game: game.id.clone(),
        language: game.languages.code().map(str::to_owned),
        faults: Diagnostics([project.warnings.0.clone(), faults.0].concat()),
        ..Report::default()
    };
    if let Some(since) = &request.since {
        let old = old::open(game, since, progress)?.snapshot;
        let boxed = request.selection.among(game, &old)?;
        report.remove = reprint::subtract(&mut copies, game, &project.cards, &boxed, settings.layout != Layout::Fronts);
    }
    if request.since.is_some() || is_a_part {
        keep_faults_of(&copies, game, &mut report.faults);
    }
    copies.retain(|card| if request.tuck_box { game.kind(*card) == Kind::Card } else { game.kind(*card) != Kind::Box });
    if request.shop.is_some() {
        report.faults.0.extend(keep_cards_for_shop(&mut copies, game));
    }
    report.pieces = copies.iter().filter(|card| game.kind(**card).is_piece()).count();
    (report.cards, report.copies) = (copies.iter().collect::<HashSet<_>>().len(), copies.len());
    let sides = inked(game, &project.cards, &copies, &settings, progress)?;
    let name = request.name(game, &settings);
    let output = Output::open_job(&out.join(game.output_name()), &name)?.made_from(&game.folder);
    if request.shop.is_some_and(|shop| shop.has_press) {
        let files = press_files((game, &sides, &copies), (&request.press, settings.proof), (&output, &name), progress)?;
        (report.pages, report.path) = (files.pages, files.paths.first().map(|path| output.folder().join(path)));
        report.faults.extend(files.notes);
    } else if let Some(shop) = request.shop {
        let folder = format!("print/{name}");
        upload_folder(shop, (game, &sides, &copies), &settings, (&output, &folder), progress)?;
        report.path = Some(output.folder().join(folder));
    } else if request.tuck_box {
        let path = format!("print/{name}.pdf");
        let (pages, notes) =
            stage_box((game, &copies, &request.selection.decks), &settings, (&output, &path), progress)?;
        (report.pages, report.path) = (pages, Some(output.folder().join(path)));
        report.faults.extend(notes);
    } else if !copies.is_empty() {
        let document = |settings: &Settings| match &packs {
            Some(packs) => packs_document(game, &sides, packs, settings),
            None => document(game, &sides, &copies, settings),
        };
        report.stage(&document(&settings)?, &name, &output, progress)?;
        if settings.layout == Layout::FrontsThenBacks {
            let fronts = document(&Settings { layout: Layout::Fronts, ..settings })?.pages.len();
            report.first_back = (fronts < report.pages).then_some(fronts + 1);
        }
    }
    report.path.take_if(|_| copies.is_empty());
    if !report.remove.is_empty() {
        let lines: String = report.remove.iter().map(|removal| format!("{removal}\n")).collect();
        output.put(&format!("print/{name}-take-out.txt"), lines.as_bytes())?;
    }
    let strangers = output.strangers(&format!("print/{name}"));
    report.faults.0.extend(strangers.iter().map(|path| {
        Diagnostic::warning(format!("{} is not part of this order", path.display())).hint("remove it before uploading")
    }));
    report.commit(output)
}

/// The test sheet for [`Settings::offset`].
pub fn calibrate(location: &Location, flags: &Flags, out: &Path) -> Result<Report> {
    const NAME: &str = "calibration";
    let game = Game::open(location)?;
    let size = game.tables.first().map_or(crate::units::POKER, |table| table.size);
    let sheet = calibration_sheet(size, &Settings::new(&game.print, flags)?)?;
    let output = Output::open_job(&out.join(&game.id), NAME)?.made_from(&game.folder);
    let mut report = Report { game: game.id, ..Report::default() };
    report.stage(&sheet, NAME, &output, &())?;
    report.commit(output)
}

impl Request {
    /// Of the PDF or the folder. A part of the game gets a name of its own, so that it does not replace the whole.
    fn name(&self, game: &Game, settings: &Settings) -> String {
        let parts = [
            Some(self.shop.map_or(game.id.clone(), |shop| shop.key.to_owned())),
            (!self.selection.decks.is_empty()).then(|| id_from(&self.selection.decks.join("-")).to_lowercase()),
            (!self.selection.cards.is_empty() || self.selection.copies.is_some()).then(|| "chosen".to_owned()),
            self.packs
                .as_ref()
                .map(|order| id_from(&format!("packs {}", order.name.as_deref().unwrap_or(""))).to_lowercase()),
            self.since.is_some().then(|| "reprint".to_owned()),
            settings.proof.then(|| "proof".to_owned()),
            self.tuck_box.then(|| "box".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }
}

impl Report {
    /// As in "52 cards and 8 pieces".
    pub fn what(&self) -> String {
        let counts = [(self.copies - self.pieces, "card"), (self.pieces, "piece")];
        let counts = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
        counts.collect::<Vec<_>>().join(" and ")
    }

    /// For a printer without duplex.
    pub fn when_to_turn(&self) -> Option<String> {
        let (first, last) = self.first_back.map(|first| (first, first - 1))?;
        Some(format!("Print up to page {last}, put those sheets back in turned over, and print from page {first}."))
    }

    fn stage(&mut self, document: &Document, name: &str, output: &Output, progress: &dyn Progress) -> Result<()> {
        let path = format!("print/{name}.pdf");
        (self.pages, self.path) = (document.pages.len(), Some(output.folder().join(&path)));
        stage_pdf(output, &path, Digest::default(), document, progress)
    }

    fn commit(mut self, output: Output) -> Result<Self> {
        let (written, faults) = output.commit(&[Part::Print], None)?;
        self.written = written;
        self.faults.extend(faults);
        Ok(self)
    }
}
