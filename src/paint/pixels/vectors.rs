//! SVG pictures, by resvg.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::Tree;

use crate::assets::Reckoning;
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
    let drawn = catch_quietly(|| {
        if let Some(mut target) = PixmapMut::from_bytes(&mut bitmap.bytes, width, height) {
            resvg::render(tree, transform, &mut target);
        }
    });
    drawn.map_err(|_| "the SVG renderer failed on it")?;
    Ok(bitmap)
}

/// resvg panics on some odd drawings. The user is to see our message alone.
fn catch_quietly(work: impl FnOnce()) -> std::thread::Result<()> {
    thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                report(panic);
            }
        }));
    });
    IS_CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    result
}
