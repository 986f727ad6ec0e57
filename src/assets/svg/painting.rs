//! The work of painting an SVG. resvg takes on any, however large, so it is reckoned first.

use resvg::tiny_skia::{Point, Transform};
use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::tiny_skia_path::PathVerb;
use resvg::usvg::{self, BlendMode, Group, ImageKind, Node, Paint, SpreadMethod, Tree};
use vello_cpu::kurbo::Rect;

use crate::assets::work::Painting;

// Weights, in the unit of `assets::work`.
const NODE: f64 = 1500.0;
const SEGMENT: f64 = 100.0;
const DASH: f64 = 2500.0;
const PIXEL_OF_EDGE: f64 = 30.0;
const PIXEL_OF_LAYER: f64 = 6.0;
/// Masks and patterns can show one path any number of times, and even to count them all would take too long.
const MOST_VISITS: usize = 20_000_000;
/// In pixels, to the left or upwards. At twice this tiny-skia's bounds overflow, and its panic cannot be caught.
const FURTHEST: f64 = 1e9;

pub struct Reckoning {
    pub painting: Painting,
    /// Holds the canvas and the regions that filters fill.
    pub filtered: Rect,
    /// The most that a layer can cover.
    widest: Rect,
    visits: usize,
    reaches_too_far: bool,
}

/// Where elements are painted.
#[derive(Clone, Copy)]
struct Ground {
    transform: Transform,
    window: Rect,
    /// The pixels of this layer and of those that wait for it.
    held: f64,
}

/// For [`Work::painting`](crate::assets::work::Work::painting).
pub fn by_scale(tree: &Tree) -> Vec<(f64, Painting)> {
    let (width, height) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    // The work of a filter does not grow evenly.
    let step = if tree.filters().is_empty() { 4 } else { 1 };
    let mut known: Vec<(f64, Painting)> = Vec::new();
    for scale in (4..=12).step_by(step).map(|power| 2f64.powi(power) / (width * height).sqrt()) {
        let (transform, canvas) = (Transform::from_scale(scale as f32, scale as f32), (width * scale, height * scale));
        let endless = known.last().map(|last| last.1).filter(|last| last.work == f64::MAX);
        let reckoned = || Reckoning::of(tree, transform, Rect::from_origin_size((0.0, 0.0), canvas)).painting;
        known.push((scale, endless.unwrap_or_else(reckoned)));
    }
    known
}

impl Reckoning {
    pub fn of(tree: &Tree, transform: Transform, canvas: Rect) -> Self {
        let widest = canvas.inflate(2.0 * canvas.width(), 2.0 * canvas.height());
        let painting = Painting { work: NODE + canvas.area(), held: canvas.area().max(1.0), needs_pixels: false };
        let mut reckoning = Self { painting, widest, filtered: canvas, visits: 0, reaches_too_far: false };
        reckoning.group(tree.root(), Ground { transform, window: canvas, held: canvas.area() });
        if reckoning.visits > MOST_VISITS || !reckoning.painting.work.is_finite() {
            reckoning.painting.work = f64::MAX;
        }
        reckoning
    }

    /// Gives the limit that it is past.
    pub fn check(&self) -> Result<(), String> {
        if self.reaches_too_far {
            return Err(format!("a shape in it reaches past the limit of {FURTHEST} pixels"));
        }
        self.painting.check()
    }

    /// The pixels of `bounds` that are on the ground.
    fn shown(&mut self, bounds: usvg::Rect, ground: Ground) -> Rect {
        let placed = ground.place(bounds);
        self.note_reach(placed, ground);
        placed.intersect(ground.window)
    }

    fn note_reach(&mut self, placed: Rect, ground: Ground) {
        self.reaches_too_far |= placed.x0.min(placed.y0) < -FURTHEST && placed.overlaps(ground.window);
    }

    fn group(&mut self, group: &Group, mut ground: Ground) {
        self.visits += 10;
        if self.visits > MOST_VISITS {
            return;
        }
        ground.transform = ground.transform.pre_concat(group.transform());
        if group.should_isolate() {
            ground = self.layer(ground, ground.place(group.layer_bounding_box().to_rect()).intersect(self.widest));
            if ground.window.is_zero_area() {
                return;
            }
        }
        let is_plain_clip = group.clip_path().is_none_or(|clip| clip.root().children().len() == 1);
        let is_plain = group.filters().is_empty() && group.mask().is_none() && group.blend_mode() == BlendMode::Normal;
        self.painting.needs_pixels |= !is_plain || !is_plain_clip;
        group.filters().iter().for_each(|filter| self.filter(filter, ground));
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path());
        let masks = std::iter::successors(group.mask(), |mask| mask.mask());
        let roots =
            clips.map(|clip| (clip.root(), clip.transform())).chain(masks.map(|it| (it.root(), Transform::identity())));
        for (root, own) in roots {
            let ground = self.layer(ground, ground.window);
            self.group(root, Ground { transform: ground.transform.pre_concat(own), ..ground });
        }
        group.children().iter().for_each(|node| self.node(node, ground));
    }

    fn node(&mut self, node: &Node, ground: Ground) {
        match node {
            _ if self.visits > MOST_VISITS => {}
            Node::Group(group) => self.group(group, ground),
            Node::Text(text) => self.group(text.flattened(), ground),
            Node::Path(path) => self.path(path, ground),
            Node::Image(image) => {
                self.painting.needs_pixels = true;
                let bytes = match image.kind() {
                    ImageKind::SVG(tree) => {
                        let inner = self.layer(ground, ground.window);
                        return self.group(tree.root(), inner);
                    }
                    ImageKind::PNG(it) | ImageKind::JPEG(it) | ImageKind::GIF(it) | ImageKind::WEBP(it) => it.len(),
                };
                // It is decoded again wherever it is used.
                let own = f64::from(image.size().width()) * f64::from(image.size().height());
                let shown = self.shown(node.bounding_box(), ground).area();
                self.painting.held = self.painting.held.max(ground.held + 2.0 * own);
                self.painting.work += NODE + 12.0 * own + 7.0 * bytes as f64 + 40.0 * shown;
            }
        }
    }

    fn path(&mut self, path: &usvg::Path, ground: Ground) {
        let segments = path.data().len();
        self.visits += 10 + segments;
        // The renderer's own bounds go round the control points.
        self.note_reach(ground.place(path.data().bounds()), ground);
        let shown = self.shown(path.stroke_bounding_box(), ground);
        let (across, down) = ground.transform.get_scale();
        let (scale, (length, swept)) = (f64::from(across.max(down)), measure(path.data()));
        // Edges are cut off at the canvas.
        let edge = (length * scale).min(segments as f64 * 2.0 * (shown.width() + shown.height()));
        // Those that are beside each other are kept in order, as they cross.
        let edges =
            |edge: f64| edge * PIXEL_OF_EDGE + 2.0 * (edge / shown.height().max(4.0)).min(1e6).powi(2).min(edge * 1e3);
        self.painting.work += NODE + segments as f64 * SEGMENT;
        if let Some(fill) = path.fill() {
            let area = (swept * f64::from(across * down)).min(shown.area());
            self.painting.work += edges(edge);
            self.paint(fill.paint(), fill.opacity().get(), area, ground);
        }
        if let Some(stroke) = path.stroke() {
            let width = (f64::from(stroke.width().get()) * scale).min(shown.width() + shown.height());
            let dashes = stroke.dasharray().map_or(0.0, |dashes| {
                // tiny-skia draws none rather than more than a million.
                (length / f64::from(dashes.iter().sum::<f32>()) * (dashes.len() / 2) as f64).min(1e6)
            });
            let corners = segments as f64 + dashes;
            self.painting.work +=
                4.0 * segments as f64 * SEGMENT + dashes * DASH + edges(2.0 * edge + 2.0 * corners * width);
            self.painting.needs_pixels |= dashes >= 10_000.0;
            self.paint(stroke.paint(), stroke.opacity().get(), ((edge + width) * width).min(shown.area()), ground);
        }
    }

    fn paint(&mut self, paint: &Paint, opacity: f32, area: f64, ground: Ground) {
        let gradient: &usvg::BaseGradient = match paint {
            Paint::Color(_) => {
                self.painting.work += area * if opacity < 1.0 { 2.2 } else { 0.6 };
                return;
            }
            Paint::LinearGradient(line) => line,
            Paint::RadialGradient(ring) => ring,
            Paint::Pattern(pattern) => {
                self.painting.needs_pixels = true;
                self.painting.work += 40.0 * area;
                let (across, down) = ground.transform.pre_concat(pattern.transform()).get_scale();
                let size = [pattern.rect().width() * across, pattern.rect().height() * down].map(f64::from);
                let ground = Ground { transform: Transform::from_scale(across, down), ..ground };
                let tile = self.layer(ground, Rect::new(0.0, 0.0, size[0], size[1]));
                return self.group(pattern.root(), tile);
            }
        };
        let stops = gradient.stops().len() as f64;
        self.painting.needs_pixels |= gradient.spread_method() != SpreadMethod::Pad;
        self.painting.work += stops * 500.0 + area * (6.0 + 0.3 * stops);
    }

    fn filter(&mut self, filter: &Filter, mut ground: Ground) {
        let mut region = ground.window;
        if !filter.primitives().iter().all(|primitive| works_in_place(primitive.kind())) {
            region = ground.place(filter.rect().to_rect());
            self.filtered = self.filtered.union(region);
        }
        let (across, down) = ground.transform.get_scale();
        // A fine blur is made in another way, which is slower.
        let blur = |x: f32, y: f32| 65.0 + 320.0 * (2.0 / f64::from((x * across).max(y * down))).min(1.0).powi(2);
        self.visits += 10 * filter.primitives().len();
        for primitive in filter.primitives() {
            // Each step's result is kept until the last.
            ground = self.layer(ground, region);
            let each = match primitive.kind() {
                Kind::GaussianBlur(it) => blur(it.std_dev_x().get(), it.std_dev_y().get()),
                Kind::DropShadow(it) => 20.0 + blur(it.std_dev_x().get(), it.std_dev_y().get()),
                Kind::Morphology(it) => {
                    15.0 + 5.5 * f64::from((it.radius_x().get() * across).ceil() * (it.radius_y().get() * down).ceil())
                }
                Kind::Turbulence(it) => 20.0 + 75.0 * f64::from(it.num_octaves()),
                Kind::ConvolveMatrix(it) => 30.0 + 5.0 * it.matrix().data().len() as f64,
                Kind::DiffuseLighting(_) | Kind::SpecularLighting(_) => 90.0,
                Kind::Merge(it) => 20.0 * it.inputs().len() as f64,
                Kind::ComponentTransfer(_) => 50.0,
                Kind::Image(it) => {
                    self.group(it.root(), ground);
                    10.0
                }
                Kind::Flood(_) | Kind::Offset(_) => 5.0,
                _ => 25.0,
            };
            self.painting.work += region.area() * each;
        }
    }

    fn layer(&mut self, under: Ground, window: Rect) -> Ground {
        let held = under.held + window.area();
        self.painting.held = self.painting.held.max(held);
        self.painting.work += NODE + window.area() * PIXEL_OF_LAYER;
        Ground { window, held, ..under }
    }
}

/// The length of a path through its control points, and no less than the area that it encloses.
fn measure(path: &resvg::tiny_skia::Path) -> (f64, f64) {
    let (mut length, mut swept, mut first, mut last) = (0.0, 0.0, Point::zero(), Point::zero());
    let mut points = path.points().iter().copied();
    for verb in path.verbs() {
        let count = match verb {
            PathVerb::Move => {
                first = points.next().unwrap_or_default();
                last = first;
                continue;
            }
            PathVerb::Line | PathVerb::Close => 1,
            PathVerb::Quad => 2,
            PathVerb::Cubic => 3,
        };
        for _ in 0..count {
            let to = if *verb == PathVerb::Close { first } else { points.next().unwrap_or_default() };
            let step = to - last;
            length += f64::from(step.x.abs().max(step.y.abs()));
            swept += f64::from((last - first).cross(step).abs()) / 2.0;
            last = to;
        }
    }
    (length, swept)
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
