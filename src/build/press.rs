//! `print/`: PDFs for a press, one for each size of card.

use std::io::Write;

use super::pdf::stage;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::digest::Digest;
use crate::game::Game;
use crate::layout::Sides;
use crate::ledger::Output;
use crate::paint::Painter;
use crate::paint::pdf::press::{write, write_pictures};
use crate::print::label::Lettering;
use crate::print::press::{PressFlags, open_press, orders, shift_notes};
use crate::progress::Progress;
use crate::units::{BLEED, MM};

#[derive(Default)]
pub struct PressFiles {
    /// In the output folder.
    pub paths: Vec<String>,
    pub pages: usize,
    pub notes: Diagnostics,
}

pub fn press_files(
    (game, sides, copies): (&Game, &[Sides], &[usize]),
    (flags, is_proof): (&PressFlags, bool),
    (output, name): (&Output, &str),
    progress: &dyn Progress,
) -> Result<PressFiles> {
    let (press, warning) = open_press(game, flags)?;
    let (orders, painter, lettering) = (orders(game, sides, copies), Painter::default(), Lettering::new());
    let mut files = PressFiles { notes: Diagnostics(warning.into_iter().collect()), ..PressFiles::default() };
    for order in &orders {
        let job = &order.job;
        let [width, height] = [job.size.width, job.size.height].map(|side| (side - 2.0 * BLEED) / MM);
        let size =
            if orders.len() > 1 { format!("-{width:.1}x{height:.1}mm").replace(".0", "") } else { String::new() };
        let (path, count) = (format!("print/{name}{size}.pdf"), job.sides.len());
        let make = |out: &mut (dyn Write + Send)| match is_proof {
            true => write_pictures(
                &job.title,
                count,
                &|side| order.proof(side, &press, &painter, &lettering),
                out,
                progress,
            ),
            false => write(job, &press, &|side| order.plates(side, &press, &painter), out, progress),
        };
        stage(output, &path, Digest::default(), make)?;
        files.pages += if is_proof { count } else { job.pages.len() };
        files.paths.push(path);
    }
    if orders.len() > 1 {
        let note = format!("each size of card is an order of its own: {}", files.paths.join(", "));
        files.notes.push(Diagnostic::note(note));
    }
    if is_proof {
        files.notes.0.extend(shift_notes(&orders, &press));
    }
    Ok(files)
}
