//! Cuts cards out of their sheets.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageFormat};
use rayon::prelude::*;

use super::{Cache, Import};
use crate::assets::Raster;
use crate::diagnostic::{Diagnostic, Severity};
use crate::files::{write_atomically, write_error};
use crate::progress::Progress;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cut {
    pub url: String,
    /// (columns, rows).
    pub grid: (u32, u32),
    pub slot: u32,
    pub sideways: bool,
}

/// What came of cutting.
#[derive(Default)]
pub struct Cuttings {
    /// The width and height of each picture that was written, by its path.
    pub(super) sizes: HashMap<String, (u32, u32)>,
    /// The addresses for which there is no usable file.
    pub missing: Vec<String>,
}

impl Cut {
    /// The same for every copy of a card, though copies may differ in how they are turned.
    pub fn cell(&self) -> Self {
        Self { sideways: false, ..self.clone() }
    }

    /// Cells need not be whole pixels. A card that lies on its side in an upright cell is turned back.
    fn out_of(&self, sheet: &DynamicImage) -> Option<DynamicImage> {
        let (columns, rows) = self.grid;
        let (column, row) = (self.slot.checked_rem(columns)?, Some(self.slot / columns).filter(|row| *row < rows)?);
        let edges = |index: u32, count: u32, length: u32| {
            let edge = |index: u32| (f64::from(length) * f64::from(index) / f64::from(count)).round() as u32;
            Some((edge(index), edge(index + 1) - edge(index))).filter(|(_, length)| *length > 0)
        };
        let ((x, width), (y, height)) = (edges(column, columns, sheet.width())?, edges(row, rows, sheet.height())?);
        let cell = sheet.crop_imm(x, y, width, height);
        Some(if self.sideways && height > width { cell.rotate270() } else { cell })
    }
}

impl Import {
    /// Writes every face and back whose sheet is at hand, holding one sheet at a time.
    pub fn cut(&mut self, cache: &Cache, folder: &Path, progress: &dyn Progress) -> Result<Cuttings, Diagnostic> {
        let mut cuttings = Cuttings::default();
        let cuts: Vec<(&Cut, &String)> = self.cuts.iter().collect();
        progress.expect(cuts.len());
        for cuts in cuts.chunk_by(|a, b| a.0.url == b.0.url) {
            let url = &cuts[0].0.url;
            let sheet = cache.find(url).map(|file| Raster::open(&file)?.decode());
            let Some(Ok(sheet)) = sheet else {
                let unreadable = sheet.and_then(Result::err);
                self.notes.0.extend(unreadable.map(|fault| Diagnostic { severity: Severity::Warning, ..fault }));
                cuttings.missing.extend((!url.is_empty()).then(|| url.clone()));
                cuts.iter().for_each(|_| progress.step());
                continue;
            };
            let write = |(cut, path): &(&Cut, &String)| {
                progress.step();
                cut.out_of(&sheet).map(|picture| write_png(&picture, &folder.join(path))).transpose()
            };
            let sizes: Vec<_> = cuts.par_iter().map(write).collect::<Result<_, _>>()?;
            for ((cut, path), size) in cuts.iter().zip(sizes) {
                match size {
                    Some(size) => drop(cuttings.sizes.insert((*path).clone(), size)),
                    None => self.notes.push(off_the_sheet(cut, path)),
                }
            }
        }
        Ok(cuttings)
    }
}

fn write_png(picture: &DynamicImage, path: &Path) -> Result<(u32, u32), Diagnostic> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map_err(|error| write_error(path, &std::io::Error::other(error)))?;
    write_atomically(path, bytes.get_ref()).map(|()| (picture.width(), picture.height()))
}

fn off_the_sheet(Cut { url, grid: (columns, rows), slot, .. }: &Cut, path: &str) -> Diagnostic {
    Diagnostic::warning(format!("{path} cannot be cut: slot {slot} is off the {columns}x{rows} sheet {url}"))
        .hint("put a picture there yourself")
}
