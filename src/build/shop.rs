//! `print/`: a folder of pictures to upload to a print shop.

use rayon::prelude::*;

use super::gathered;
use crate::diagnostic::Result;
use crate::game::Game;
use crate::layout::Sides;
use crate::ledger::Output;
use crate::paint::Painter;
use crate::paint::png::{self, Effort};
use crate::print::Settings;
use crate::print::shop::Shop;
use crate::progress::Progress;

pub fn upload_folder(
    shop: &Shop,
    (game, sides, copies): (&Game, &[Sides], &[usize]),
    settings: &Settings,
    (output, folder): (&Output, &str),
    progress: &dyn Progress,
) -> Result<()> {
    let (uploads, painter) = (shop.uploads(game, sides, copies)?, Painter::default());
    progress.add_total(uploads.len());
    let staged = uploads.par_iter().with_max_len(4).map(|upload| {
        let bytes = png::encode(&shop.paint(upload, settings.proof, &painter)?, Effort::Fast)?;
        progress.step();
        upload.paths.iter().try_for_each(|path| output.put(&format!("{folder}/{path}"), &bytes))
    });
    gathered(staged.collect()).map(drop)
}
