//! A Scene's items as drawing operators.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use resvg::usvg::FillRule;

use super::Drawing;
use super::content::{Content, Ink, Shading, alpha, onto};
use super::file::Object;
use super::fonts::Fonts;
use super::pictures::{Part, Use};
use super::pixels;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::paint;
use crate::scene::kurbo::{self, Cap, Join};
use crate::scene::{Affine, GlyphRun, GradientShape, Group, Image, Item, MITER_LIMIT, Paint, Rect, Shadow, Shape};
use crate::units::PX;

type Drawn<T = ()> = Result<T, Diagnostic>;

/// A shadow's picture and its mask, and where they lie.
type Cast = Option<(Vec<Arc<Object>>, Rect)>;

pub struct Painter<'a> {
    fonts: &'a Fonts<'a>,
    pixels: paint::Painter,
    /// Most cards of a game cast some of the same shadows, and blurring is slow.
    shadows: Mutex<HashMap<Digest, Cast>>,
}

/// What shows of the items in hand, in their own units, and how many points one of those is.
#[derive(Clone, Copy)]
struct View {
    window: Rect,
    scale: f64,
}

struct Walk<'a> {
    painter: &'a Painter<'a>,
    uses: Vec<Use>,
}

impl<'a> Painter<'a> {
    pub fn new(fonts: &'a Fonts<'a>) -> Self {
        Self { fonts, pixels: paint::Painter::default(), shadows: Mutex::default() }
    }

    /// A form of that name with the objects that it needs, and the pictures that it shows.
    pub fn draw(&self, drawing: &Drawing, name: Digest) -> Drawn<(Vec<Arc<Object>>, Vec<Use>)> {
        let (mut walk, mut content) = (Walk { painter: self, uses: Vec::new() }, Content::default());
        walk.items(&drawing.items, View { window: drawing.window, scale: 1.0 }, &mut content)?;
        let (form, mut objects) = content.into_form(drawing.window, "");
        objects.push(Arc::new(form.named(name)));
        Ok((objects, walk.uses))
    }

    fn cast(&self, group: &Group, shadow: Shadow, view: View) -> Drawn<Cast> {
        /// A blur has no detail finer than this share of its width.
        const PIXELS_PER_BLUR: f64 = 8.0;
        /// A window grows with each turned group that it is seen through, so it can be far larger than the card.
        const MOST_PIXELS_A_SIDE: f64 = 6200.0;
        let area = group.inner_bounds().intersect(view.window);
        if area.is_zero_area() {
            return Ok(None);
        }
        let key = Digest::of(&(group, area, view.scale));
        let known = || self.shadows.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cast) = known().get(&key) {
            return Ok(cast.clone());
        }
        let density = (PIXELS_PER_BLUR / shadow.blur).min(view.scale / PX).max(view.scale);
        let density = density.min(MOST_PIXELS_A_SIDE / area.size().max_side());
        let [width, height] = [area.width(), area.height()].map(|side| (side * density).ceil().max(1.0) as u32);
        let mask = self.pixels.paint_shadow(group, shadow, paint::View { area, width, height })?;
        let [red, green, blue, _] = shadow.color.0;
        let cast = Some((pixels::stencil(key, [red, green, blue], &mask).into_iter().map(Arc::new).collect(), area));
        known().insert(key, cast.clone());
        Ok(cast)
    }
}

impl Walk<'_> {
    fn items(&mut self, items: &[Item], view: View, content: &mut Content) -> Drawn {
        for item in items {
            match item {
                Item::Shape(shape) => draw_shape(shape, content),
                Item::Glyphs(run) => self.text(run, content),
                Item::Image(image) => self.image(image, view, content),
                Item::Group(group) => self.group(group, view, content)?,
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &Group, outer: View, content: &mut Content) -> Drawn {
        let area = group.transform.determinant().abs();
        if area < 1e-12 || group.opacity <= 0.0 {
            return Ok(());
        }
        let view = View {
            window: group.transform.inverse().transform_rect_bbox(outer.window),
            scale: outer.scale * area.sqrt(),
        };
        let draw = |content: &mut Content| {
            if let Some(shadow) = group.shadow
                && let Some((objects, place)) = self.painter.cast(group, shadow, view)?
            {
                content.show(objects[0].name, onto(place) * pixels::UPRIGHT);
                content.objects.extend(objects);
            }
            if let Some(clip) = &group.clip {
                content.clip(clip, FillRule::NonZero);
            }
            if group.cut_out.is_empty() {
                return self.items(&group.items, view, content);
            }
            let bounds = group.inner_bounds().inflate(1.0, 1.0);
            let cut = |mask: &mut Content| draw_letter_shapes(&group.cut_out, mask);
            content.cut_out(bounds, cut, |content| self.items(&group.items, view, content))
        };
        content.saved(|content| {
            content.transform(group.transform);
            content.faded(group.opacity, view.window, draw)
        })
    }

    fn text(&self, run: &GlyphRun, content: &mut Content) {
        let subset = self.painter.fonts.get(&run.font).filter(|_| run.outline.is_none() && run.size > 0.0);
        match (subset, &run.paint) {
            (Some(subset), Paint::Solid(color)) => content.saved(|content| {
                content.fill_color(*color);
                subset.write(run, content);
            }),
            (Some(subset), Paint::Gradient(_)) => {
                draw_shape(&run.to_shape(), content);
                // Unseen text over the shapes, for selecting.
                content.saved(|content| {
                    content.operator(&[3.0], "Tr");
                    subset.write(run, content);
                });
            }
            (None, _) => draw_shape(&run.to_shape(), content),
        }
    }

    fn image(&mut self, image: &Image, view: View, content: &mut Content) {
        let shown = image.window.intersect(view.window);
        if shown.is_zero_area() || image.frame.is_zero_area() {
            return;
        }
        content.faded(image.tint.map_or(1.0, alpha), shown, |content| {
            content.saved(|content| {
                content.operator(&[shown.x0, shown.y0, shown.width(), shown.height()], "re W n");
                for (part, place) in Part::covering(shown, image.frame) {
                    let used = Use::new(image, part, shown, view.scale);
                    content.show(used.name(part), onto(place));
                    self.uses.push(used);
                }
            });
        });
    }
}

/// As text they would be found twice by a search.
fn draw_letter_shapes(letters: &[Item], content: &mut Content) {
    for item in letters {
        match item {
            Item::Glyphs(run) => draw_shape(&run.to_shape(), content),
            Item::Group(slanted) => content.saved(|content| {
                content.transform(slanted.transform);
                draw_letter_shapes(&slanted.items, content);
            }),
            Item::Shape(_) | Item::Image(_) => {}
        }
    }
}

fn draw_shape(shape: &Shape, content: &mut Content) {
    // A viewer would show a fill with no area as a hairline.
    if let Some(fill) = shape.fill.as_ref().filter(|_| !shape.path.control_box().is_zero_area()) {
        content.fill(&shape.path, FillRule::NonZero, &ink(fill));
    }
    if let Some(stroke) = &shape.stroke {
        let join = if stroke.round { Join::Round } else { Join::Miter };
        let style = kurbo::Stroke::new(stroke.width).with_join(join).with_caps(Cap::Butt).with_miter_limit(MITER_LIMIT);
        content.stroke(&shape.path, &style.with_dashes(0.0, &stroke.dash), &ink(&stroke.paint));
    }
}

fn ink(paint: &Paint) -> Ink {
    let gradient = match paint {
        Paint::Solid(color) => return Ink::Solid(*color),
        Paint::Gradient(gradient) => gradient,
    };
    let coordinates = match gradient.shape {
        GradientShape::Linear { start, end } => vec![start.x, start.y, end.x, end.y],
        GradientShape::Radial { center, radius } => vec![center.x, center.y, 0.0, center.x, center.y, radius],
    };
    Ink::Shading(Shading { coordinates, transform: Affine::IDENTITY, stops: gradient.stops.clone() })
}
