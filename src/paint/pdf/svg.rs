//! SVG pictures as vectors, as far as PDF draws them just as the pixel painter does.

use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg::{self, BlendMode, FillRule, LineCap, LineJoin, Node, Paint, PaintOrder, SpreadMethod, Tree};

use super::content::{Content, Ink, Shading};
use crate::scene::kurbo::{self, Cap, Join, Shape as _};
use crate::scene::{Affine, BezPath, Color, Rect};

/// Draws over the unit square. `None` if the picture has a filter, mask, pattern or the like, and must become pixels.
pub fn draw(tree: &Tree, tint: Option<[u8; 3]>) -> Option<Content> {
    let mut content = Content::default();
    let size = tree.size();
    content.transform(Affine::scale_non_uniform(size.width().into(), size.height().into()).inverse());
    group(tree.root(), tint, &mut content).map(|()| content)
}

fn group(whole: &usvg::Group, tint: Option<[u8; 3]>, content: &mut Content) -> Option<()> {
    if !whole.filters().is_empty() || whole.mask().is_some() || whole.blend_mode() != BlendMode::Normal {
        return None;
    }
    let bounds = whole.layer_bounding_box();
    let bounds = Rect::new(bounds.left().into(), bounds.top().into(), bounds.right().into(), bounds.bottom().into());
    let child = |node: &Node, content: &mut Content| match node {
        Node::Group(inner) => group(inner, tint, content),
        Node::Text(text) => group(text.flattened(), tint, content),
        Node::Path(path) => shape(path, tint, content),
        Node::Image(_) => None,
    };
    content.saved(|content| {
        content.transform(affine(whole.transform()));
        for clip in std::iter::successors(whole.clip_path(), |clip| clip.clip_path()) {
            let (path, rule) = only_path(clip.root())?;
            content.clip(&(affine(clip.transform()) * path), rule);
        }
        content.faded(whole.opacity().get(), bounds, |content| {
            whole.children().iter().try_for_each(|node| child(node, content))
        })
    })
}

/// A PDF's clip is one path.
fn only_path(clip: &usvg::Group) -> Option<(BezPath, FillRule)> {
    let (path, rule) = match clip.children() {
        [Node::Path(path)] if path.is_visible() => (outline(path.data()), path.fill()?.rule()),
        [Node::Group(inner)] if inner.clip_path().is_none() => only_path(inner)?,
        _ => return None,
    };
    Some((affine(clip.transform()) * path, rule))
}

fn shape(shape: &usvg::Path, tint: Option<[u8; 3]>, content: &mut Content) -> Option<()> {
    if !shape.is_visible() {
        return Some(());
    }
    let path = outline(shape.data());
    let draw_stroke = |content: &mut Content| {
        if let Some(stroke) = shape.stroke() {
            content.stroke(&path, &style(stroke, &path)?, &ink(stroke.paint(), stroke.opacity().get(), tint)?);
        }
        Some(())
    };
    let is_stroke_first = shape.paint_order() == PaintOrder::StrokeAndFill;
    if is_stroke_first {
        draw_stroke(content)?;
    }
    // A viewer would show a fill with no area as a hairline.
    if let Some(fill) = shape.fill().filter(|_| path.elements().len() > 2 && path.control_box().area() > 0.0) {
        content.fill(&path, fill.rule(), &ink(fill.paint(), fill.opacity().get(), tint)?);
    }
    if is_stroke_first { Some(()) } else { draw_stroke(content) }
}

fn ink(paint: &Paint, opacity: f32, tint: Option<[u8; 3]>) -> Option<Ink> {
    let color = |own: usvg::Color, alpha: f32| {
        let [red, green, blue] = tint.unwrap_or([own.red, own.green, own.blue]);
        Color([red, green, blue, (alpha * opacity * 255.0).round() as u8])
    };
    let (gradient, coordinates): (&usvg::BaseGradient, _) = match paint {
        Paint::Color(own) => return Some(Ink::Solid(color(*own, 1.0))),
        Paint::LinearGradient(line) => (line, vec![line.x1(), line.y1(), line.x2(), line.y2()]),
        Paint::RadialGradient(ring) => {
            (ring, vec![ring.fx(), ring.fy(), ring.fr().get(), ring.cx(), ring.cy(), ring.r().get()])
        }
        Paint::Pattern(_) => return None,
    };
    let stops = gradient.stops().iter().map(|stop| (stop.offset().get(), color(stop.color(), stop.opacity().get())));
    let coordinates = coordinates.into_iter().map(f64::from).collect();
    let shading = Shading { coordinates, transform: affine(gradient.transform()), stops: stops.collect() };
    (gradient.spread_method() == SpreadMethod::Pad).then_some(Ink::Shading(shading))
}

fn style(stroke: &usvg::Stroke, path: &BezPath) -> Option<kurbo::Stroke> {
    /// Each is written out by itself.
    const MOST_DASHES: f64 = 10_000.0;
    let join = match stroke.linejoin() {
        LineJoin::Miter => Join::Miter,
        LineJoin::MiterClip => return None,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let cap = match stroke.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let dashes = stroke.dasharray().unwrap_or_default().iter().map(|&length| f64::from(length));
    let style = kurbo::Stroke::new(stroke.width().get().into()).with_join(join).with_caps(cap);
    let style =
        style.with_miter_limit(stroke.miterlimit().get().into()).with_dashes(stroke.dashoffset().into(), dashes);
    let period: f64 = style.dash_pattern.iter().sum();
    (period == 0.0 || path.perimeter(0.1) / period < MOST_DASHES).then_some(style)
}

fn affine(from: usvg::Transform) -> Affine {
    Affine::new([from.sx, from.ky, from.kx, from.sy, from.tx, from.ty].map(f64::from))
}

fn outline(data: &tiny_skia::Path) -> BezPath {
    let point = |point: tiny_skia::Point| kurbo::Point::new(point.x.into(), point.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => kurbo::PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => kurbo::PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => kurbo::PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => kurbo::PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => kurbo::PathEl::ClosePath,
    };
    data.segments().map(element).collect()
}
