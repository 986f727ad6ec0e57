//! SVG pictures, by resvg.

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::Tree;

use crate::assets::{Reckoning, catch_panic};
use crate::paint::Bitmap;
use crate::scene::Rect;

/// The limit that was passed.
type Reckoned<T> = Result<T, String>;

pub fn paint(tree: &Tree, transform: Transform, (width, height): (u32, u32)) -> Reckoned<Bitmap> {
    // Layout bounds the work at a card's own resolution, but it may be wanted at another.
    let reckon = |width: u32, height: u32| {
        let reckoning = Reckoning::of(tree, transform, Rect::new(0.0, 0.0, width.into(), height.into()));
        reckoning.check().map(|()| reckoning.filtered)
    };
    let filtered = reckon(width, height)?;
    // resvg keeps no more of a layer than two canvases' lengths to each side, and panics if a filter has more.
    let [wide, high] = [(width, filtered.width()), (height, filtered.height())]
        .map(|(side, needed)| if needed > f64::from(side) * 2.0 { (needed / 2.0) as u32 + 4 } else { side });
    if (wide, high) == (width, height) {
        return render(tree, transform, width, height);
    }
    reckon(wide, high)?;
    Ok(render(tree, transform, wide, high)?.cropped(0..width, 0..height))
}

fn render(tree: &Tree, transform: Transform, width: u32, height: u32) -> Reckoned<Bitmap> {
    let mut bitmap = Bitmap::clear(width, height);
    let drawn = catch_panic(|| {
        if let Some(mut target) = PixmapMut::from_bytes(&mut bitmap.bytes, width, height) {
            resvg::render(tree, transform, &mut target);
        }
    });
    drawn.map(|()| bitmap).ok_or_else(|| "the SVG renderer failed on it".to_owned())
}
