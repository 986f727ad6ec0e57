//! Cuts cards out of their sheets.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageFormat};
use rayon::prelude::*;

use super::{Cache, Import};
use crate::assets::Raster;
use crate::diagnostic::{Diagnostic, Severity};
use crate::files::{Overwrite, write, write_error};
use crate::progress::Progress;
use crate::tts::cut::Cut;

/// What came of cutting.
#[derive(Default)]
pub struct Cuttings {
    /// The width and height of each picture that was written, by its path.
    pub(super) sizes: HashMap<String, (u32, u32)>,
    /// The addresses for which there is no usable file.
    pub missing: Vec<String>,
}

impl Import {
    /// Writes every face and back whose sheet is at hand, holding one sheet at a time.
    pub fn cut(&mut self, cache: &Cache, folder: &Path, progress: &dyn Progress) -> Result<Cuttings, Diagnostic> {
        let mut cuttings = Cuttings::default();
        let cuts: Vec<(&Cut, &String)> = self.cuts.iter().collect();
        progress.add_total(cuts.len());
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
    write(path, bytes.get_ref(), Overwrite::Ours).map(|_| (picture.width(), picture.height()))
}

fn off_the_sheet(Cut { url, grid: (columns, rows), slot, .. }: &Cut, path: &str) -> Diagnostic {
    Diagnostic::warning(format!("{path} cannot be cut: slot {slot} is off the {columns}x{rows} sheet {url}"))
        .hint("put a picture there yourself")
}
