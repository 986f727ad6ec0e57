//! A card before and after, and the new one again with the difference marked.

use image::{GrayImage, Luma};
use imageproc::distance_transform::Norm;
use imageproc::morphology::dilate;
use rayon::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::layout::Sides;
use crate::ledger::{Change, Output};
use crate::paint::{Bitmap, Painter, View, png};
use crate::progress::Progress;
use crate::scene::Scene;

const LONG_SIDE: f64 = 700.0;
const GAP: u32 = 20;
/// A channel must differ by more than this, so that a speck of rounding is not marked.
const NOTICEABLE: u8 = 8;
const MARK: [u8; 3] = [255, 40, 110];

/// Puts a picture of each side that looks different in `diff/`, and gives their names for each change.
pub fn stage_pictures(
    changes: &[Change],
    old: &[Sides],
    new: &[Sides],
    output: &Output,
    progress: &dyn Progress,
) -> Result<Vec<Vec<String>>, Diagnostic> {
    let painter = Painter::default();
    progress.add_total(changes.len());
    let pictures = changes.par_iter().inspect(|_| progress.step()).map(|change| {
        let Some(((before, _), (after, _))) = change.old.zip(change.new) else { return Ok(Vec::new()) };
        let (id, before, after) = (change.id(), &old[before], &new[after]);
        let faces = change.face_changed.then(|| (format!("{id}.png"), &before.face, &after.face));
        let backs = change.back_changed.then(|| (format!("backs/{id}.png"), &before.back, &after.back));
        let staged = faces.into_iter().chain(backs).map(|(name, before, after)| {
            let picture = png::encode(&before_and_after(&painter, before, after)?, png::Effort::Fast)?;
            output.put(&format!("diff/{name}"), &picture).map(|()| name)
        });
        staged.collect()
    });
    pictures.collect()
}

fn before_and_after(painter: &Painter, before: &Scene, after: &Scene) -> Result<Bitmap, Diagnostic> {
    let scale = LONG_SIDE / after.size.width.max(after.size.height);
    let [width, height] = [after.size.width, after.size.height].map(|side| (side * scale).round() as u32);
    let paint = |scene: &Scene| {
        let cut = (!scene.outline.is_rectangle())
            .then(|| Scene::new(scene.size, vec![scene.clipped(scene.items.clone(), 0.0)], Vec::new()));
        painter.paint(cut.as_ref().unwrap_or(scene), View::trim(scene.size, (width, height)))
    };
    let (before, after) = (paint(before)?, paint(after)?);
    let marked = marked(&before, &after);
    let mut picture = Bitmap::white(3 * width + 4 * GAP, height + 2 * GAP);
    for (index, panel) in (0..).zip([before, after, marked]) {
        let left = (GAP + index * (width + GAP)) as usize;
        for y in 0..height {
            picture.row_mut(GAP + y)[left..][..width as usize].copy_from_slice(panel.row(y));
        }
    }
    Ok(picture)
}

/// What changed keeps its colours inside a bright line; the rest is pale.
fn marked(before: &Bitmap, after: &Bitmap) -> Bitmap {
    let differing = GrayImage::from_fn(after.width, after.height, |x, y| {
        let channels = before.row(y)[x as usize].into_iter().zip(after.row(y)[x as usize]);
        Luma([if channels.into_iter().any(|(old, new)| old.abs_diff(new) > NOTICEABLE) { 255 } else { 0 }])
    });
    let inside = dilate(&differing, Norm::LInf, 10);
    let edged = dilate(&inside, Norm::LInf, 3);
    let mut marked = after.clone();
    for ((pixel, inside), edged) in marked.pixels_mut().iter_mut().zip(inside.iter()).zip(edged.iter()) {
        match (inside, edged) {
            (0, 0) => *pixel = pixel.map(|channel| 191 + channel / 4),
            (0, _) => pixel[..3].copy_from_slice(&MARK),
            _ => {}
        }
    }
    marked
}
