//! SVG pictures, by resvg, which takes on any work however large. So the work is reckoned first.

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{self, Group, ImageKind, Node, Paint, Tree};

use crate::paint::Bitmap;
use crate::scene::Rect;

/// In pixels plainly filled, or the like of that.
const MOST_MEGAPIXELS_PAINTED: f64 = 4000.0;
const MOST_MEGAPIXELS_HELD: f64 = 200.0;
/// However small an element is, it takes as long as this many pixels.
const PIXELS_PER_NODE: f64 = 1000.0;

/// The limit that was passed.
type Reckoned<T = ()> = Result<T, String>;

pub fn paint(tree: &Tree, transform: Transform, (width, height): (u32, u32)) -> Reckoned<Bitmap> {
    let wanted = Rect::new(0.0, 0.0, width.into(), height.into());
    let filtered = Effort::of(tree, transform, wanted)?.filtered;
    // resvg keeps no more of a layer than two canvases' lengths to each side, and panics if a filter has more.
    let [wide, high] = [(width, filtered.width()), (height, filtered.height())]
        .map(|(side, needed)| if needed > f64::from(side) * 2.0 { (needed / 2.0) as u32 + 4 } else { side });
    if (wide, high) == (width, height) {
        return render(tree, transform, width, height);
    }
    Effort::of(tree, transform, Rect::new(0.0, 0.0, wide.into(), high.into()))?;
    let larger = render(tree, transform, wide, high)?;
    let bytes = (0..height).flat_map(|y| larger.row(y)[..width as usize].as_flattened()).copied().collect();
    Ok(Bitmap { width, height, bytes })
}

fn render(tree: &Tree, transform: Transform, width: u32, height: u32) -> Reckoned<Bitmap> {
    let mut bitmap = Bitmap::clear(width, height);
    let draw = std::panic::AssertUnwindSafe(|| {
        if let Some(mut target) = PixmapMut::from_bytes(&mut bitmap.bytes, width, height) {
            resvg::render(tree, transform, &mut target);
        }
    });
    std::panic::catch_unwind(draw).map_err(|_| "the SVG renderer failed on it")?;
    Ok(bitmap)
}

struct Effort {
    painted: f64,
    /// The most that a layer can cover.
    widest: Rect,
    /// Holds the canvas and the regions that filters fill.
    filtered: Rect,
}

/// Where elements are painted.
#[derive(Clone, Copy)]
struct Ground {
    transform: Transform,
    window: Rect,
    /// The pixels of this layer and of those that wait for it.
    held: f64,
}

impl Effort {
    fn of(tree: &Tree, transform: Transform, canvas: Rect) -> Reckoned<Self> {
        let widest = canvas.inflate(2.0 * canvas.width(), 2.0 * canvas.height());
        let mut effort = Self { painted: 0.0, widest, filtered: canvas };
        let ground = effort.layer(Ground { transform, window: canvas, held: 0.0 }, canvas)?;
        effort.group(tree.root(), ground).map(|()| effort)
    }

    fn group(&mut self, group: &Group, mut ground: Ground) -> Reckoned {
        ground.transform = ground.transform.pre_concat(group.transform());
        if group.should_isolate() {
            ground = self.layer(ground, ground.place(group.layer_bounding_box().to_rect()).intersect(self.widest))?;
            if ground.window.is_zero_area() {
                return Ok(());
            }
        }
        group.filters().iter().try_for_each(|filter| self.filter(filter, ground))?;
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(|clip| clip.root());
        for root in clips.chain(std::iter::successors(group.mask(), |mask| mask.mask()).map(|mask| mask.root())) {
            let ground = self.layer(ground, ground.window)?;
            self.group(root, ground)?;
        }
        group.children().iter().try_for_each(|node| self.node(node, ground))
    }

    fn node(&mut self, node: &Node, ground: Ground) -> Reckoned {
        match node {
            Node::Group(group) => self.group(group, ground),
            Node::Text(text) => self.group(text.flattened(), ground),
            Node::Image(image) => {
                let inner = self.layer(ground, ground.window)?;
                if let ImageKind::SVG(tree) = image.kind() {
                    return self.group(tree.root(), inner);
                }
                // It is decoded again wherever it is used.
                self.add(f64::from(image.size().width()) * f64::from(image.size().height()) * 4.0)
            }
            Node::Path(path) => {
                // A thin or sparse path fills little of its box, but a detailed drawing has thousands of them.
                self.add(ground.place(path.stroke_bounding_box()).intersect(ground.window).area() / 4.0)?;
                let paints = path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|it| it.paint()));
                paints.into_iter().try_for_each(|paint| self.pattern(paint, ground))
            }
        }
    }

    fn pattern(&mut self, paint: &Paint, ground: Ground) -> Reckoned {
        let Paint::Pattern(pattern) = paint else { return Ok(()) };
        let (across, down) = ground.transform.pre_concat(pattern.transform()).get_scale();
        let [width, height] = [pattern.rect().width() * across, pattern.rect().height() * down].map(f64::from);
        let ground = Ground { transform: Transform::from_scale(across, down), ..ground };
        let tile = self.layer(ground, Rect::new(0.0, 0.0, width, height))?;
        self.group(pattern.root(), tile)
    }

    fn filter(&mut self, filter: &Filter, mut ground: Ground) -> Reckoned {
        let mut region = ground.window;
        if !filter.primitives().iter().all(|primitive| works_in_place(primitive.kind())) {
            region = ground.place(filter.rect().to_rect());
            self.filtered = self.filtered.union(region);
        }
        let (across, down) = ground.transform.get_scale();
        for primitive in filter.primitives() {
            // Each step's result is kept until the last.
            ground = self.layer(ground, region)?;
            let steps = match primitive.kind() {
                Kind::Morphology(it) => 2.0 * f64::from(it.radius_x().get() * across * it.radius_y().get() * down),
                Kind::Turbulence(it) => 40.0 * f64::from(it.num_octaves()),
                Kind::ConvolveMatrix(it) => 2.0 * it.matrix().data().len() as f64,
                Kind::Image(it) => self.group(it.root(), ground).map(|()| 0.0)?,
                _ => 20.0,
            };
            self.add(region.area() * steps)?;
        }
        Ok(())
    }

    fn layer(&mut self, under: Ground, window: Rect) -> Reckoned<Ground> {
        let held = under.held + window.area();
        if held > MOST_MEGAPIXELS_HELD * 1e6 {
            return Err(format!(
                "at this size it needs more than the limit of {MOST_MEGAPIXELS_HELD} megapixels at once"
            ));
        }
        self.add(window.area()).map(|()| Ground { window, held, ..under })
    }

    fn add(&mut self, pixels: f64) -> Reckoned {
        self.painted += pixels.max(PIXELS_PER_NODE);
        match self.painted <= MOST_MEGAPIXELS_PAINTED * 1e6 {
            true => Ok(()),
            false => {
                Err(format!("at this size it takes more work than the limit of {MOST_MEGAPIXELS_PAINTED} megapixels"))
            }
        }
    }
}

/// The others make a new picture of the filter's whole region, however little of it shows.
fn works_in_place(kind: &Kind) -> bool {
    use Kind::{ColorMatrix, ComponentTransfer, DropShadow, GaussianBlur, Offset};
    matches!(kind, GaussianBlur(_) | DropShadow(_) | Offset(_) | ColorMatrix(_) | ComponentTransfer(_))
}

impl Ground {
    /// Empty if it is not finite, since resvg then skips it.
    fn place(&self, rect: usvg::Rect) -> Rect {
        let sides = rect.transform(self.transform).map(|it| [it.left(), it.top(), it.right(), it.bottom()]);
        let [left, top, right, bottom] = sides.unwrap_or_default().map(f64::from);
        Rect::new(left, top, right, bottom)
    }
}
