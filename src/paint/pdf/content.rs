//! A stream of drawing operators, and the resources that it names.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use resvg::usvg::FillRule;

use super::file::Object;
use super::numbers::{numbers, write_number};
use crate::digest::Digest;
use crate::scene::kurbo::{self, Cap, Join, PathEl, QuadBez};
use crate::scene::{Affine, BezPath, Color, Point, Rect};

#[derive(Default)]
pub struct Content {
    operators: Vec<u8>,
    /// Each kind and definition, and the number in its name.
    resources: HashMap<(&'static str, String), usize>,
    /// What the resources refer to, unless it is made elsewhere.
    pub objects: Vec<Arc<Object>>,
}

pub enum Ink {
    Solid(Color),
    Shading(Shading),
}

pub struct Shading {
    /// The two ends of a line, or the centre and radius of each of two circles.
    pub coordinates: Vec<f64>,
    pub transform: Affine,
    pub stops: Vec<(f32, Color)>,
}

impl Content {
    pub fn raw(&mut self, text: &[u8]) {
        self.operators.extend_from_slice(text);
    }

    pub fn operator(&mut self, numbers: &[f64], name: &str) {
        numbers.iter().for_each(|&number| write_number(&mut self.operators, number));
        self.raw(name.as_bytes());
        self.operators.push(b'\n');
    }

    /// Writes the name of a resource, such as a `Font`.
    pub fn resource(&mut self, kind: &'static str, definition: String) {
        let next = self.resources.len();
        let number = *self.resources.entry((kind, definition)).or_insert(next);
        self.raw(b"/R");
        write_number(&mut self.operators, number as f64);
    }

    /// Keeps the transforms, clips and inks that `draw` sets from lasting.
    pub fn saved<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.raw(b"q ");
        let result = draw(self);
        self.raw(b"Q\n");
        result
    }

    pub fn transform(&mut self, transform: Affine) {
        if transform != Affine::IDENTITY {
            self.operator(&transform.as_coeffs(), "cm");
        }
    }

    /// Draws a form, or an image over the unit square.
    pub fn show(&mut self, name: Digest, transform: Affine) {
        self.saved(|this| {
            this.transform(transform);
            this.resource("XObject", format!("@{name}"));
            this.operator(&[], "Do");
        });
    }

    /// Draws things together, and then fades them as one.
    pub fn faded<T>(&mut self, opacity: f32, bounds: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        if opacity >= 1.0 {
            return draw(self);
        }
        let mut inner = Self::default();
        let result = draw(&mut inner);
        let form = self.adopt(inner, bounds, "/Group<</S/Transparency/I true/CS/DeviceRGB>>");
        self.saved(|this| {
            this.opacity("ca", opacity);
            this.show(form, Affine::IDENTITY);
        });
        result
    }

    /// Draws things together, except where `cut` draws in black.
    pub fn cut_out<T>(&mut self, bounds: Rect, cut: impl FnOnce(&mut Self), draw: impl FnOnce(&mut Self) -> T) -> T {
        let (mut mask, mut inner) = (Self::default(), Self::default());
        mask.fill(&kurbo::Shape::to_path(&bounds, 0.0), FillRule::NonZero, &Ink::Solid(Color::WHITE));
        cut(&mut mask);
        let result = draw(&mut inner);
        let mask = self.adopt(mask, bounds, "/Group<</S/Transparency/CS/DeviceRGB>>");
        let form = self.adopt(inner, bounds, "/Group<</S/Transparency/I true/CS/DeviceRGB>>");
        self.saved(|this| {
            this.state(format!("/SMask<</S/Luminosity/G @{mask}>>"));
            this.show(form, Affine::IDENTITY);
        });
        result
    }

    fn adopt(&mut self, inner: Self, bounds: Rect, entries: &str) -> Digest {
        let (form, objects) = inner.into_form(bounds, entries);
        let name = form.name;
        self.objects.extend(objects.into_iter().chain([Arc::new(form)]));
        name
    }

    fn state(&mut self, entries: String) {
        self.resource("ExtGState", format!("<<{entries}>>"));
        self.operator(&[], "gs");
    }

    fn opacity(&mut self, key: &str, opacity: f32) {
        if opacity < 1.0 {
            self.state(format!("/{key} {opacity:.3}"));
        }
    }

    pub fn fill_color(&mut self, color: Color) {
        self.opacity("ca", alpha(color));
        self.operator(&channels(color), "rg");
    }

    pub fn clip(&mut self, path: &BezPath, rule: FillRule) {
        if path.is_empty() {
            self.operator(&[0.0; 4], "re");
        }
        self.path(path);
        self.operator(&[], if rule == FillRule::EvenOdd { "W* n" } else { "W n" });
    }

    pub fn fill(&mut self, path: &BezPath, rule: FillRule, ink: &Ink) {
        self.saved(|this| match ink {
            _ if path.is_empty() => {}
            Ink::Solid(color) => {
                this.fill_color(*color);
                this.path(path);
                this.operator(&[], if rule == FillRule::EvenOdd { "f*" } else { "f" });
            }
            Ink::Shading(shading) => {
                this.clip(path, rule);
                this.shade(shading, path.control_box());
            }
        });
    }

    /// In the ink that is set.
    pub fn fill_as_set(&mut self, path: &BezPath) {
        if !path.is_empty() {
            self.path(path);
            self.operator(&[], "f");
        }
    }

    pub fn stroke(&mut self, path: &BezPath, style: &kurbo::Stroke, ink: &Ink) {
        // Once its ends are rounded off to a few digits, a very short dash has no direction for a straight cap.
        let has_direction = style.dash_pattern.iter().all(|&length| length >= style.width / 20.0);
        let color = match ink {
            // To PDF a width of 0 is the thinnest line, not none.
            _ if path.is_empty() || style.width <= 0.0 => return,
            Ink::Solid(color) if has_direction || style.end_cap == Cap::Round => *color,
            _ => {
                let outline = kurbo::stroke(path, style, &Default::default(), style.width / 200.0);
                return self.fill(&outline, FillRule::NonZero, ink);
            }
        };
        self.saved(|this| {
            this.opacity("CA", alpha(color));
            this.operator(&channels(color), "RG");
            this.operator(&[style.width], "w");
            // Mitres and butt caps are PDF's own choice.
            match style.join {
                Join::Miter => this.operator(&[style.miter_limit], "M"),
                Join::Round => this.raw(b"1 j "),
                Join::Bevel => this.raw(b"2 j "),
            }
            match style.end_cap {
                Cap::Butt => {}
                Cap::Round => this.raw(b"1 J "),
                Cap::Square => this.raw(b"2 J "),
            }
            // Each viewer has its own way to measure dashes along curves, and to join them where a path closes.
            let dashes = || kurbo::dash(path.iter(), style.dash_offset, &style.dash_pattern).collect();
            this.path((!style.dash_pattern.is_empty()).then(dashes).as_ref().unwrap_or(path));
            this.operator(&[], "S");
        });
    }

    /// A PDF's gradient has no alpha: that is a second, grey gradient, used as a mask.
    fn shade(&mut self, shading: &Shading, bounds: Rect) {
        let Some(&(_, first)) = shading.stops.first() else { return };
        let paint = |this: &mut Self, color: fn(Color) -> [f64; 3]| {
            this.transform(shading.transform);
            this.resource("Shading", shading.definition(color));
            this.operator(&[], "sh");
        };
        if shading.stops.iter().all(|(_, color)| color.0[3] == first.0[3]) {
            self.opacity("ca", alpha(first));
        } else {
            let mut mask = Self::default();
            paint(&mut mask, |color| [alpha(color).into(); 3]);
            let mask = self.adopt(mask, bounds.inflate(1.0, 1.0), "/Group<</S/Transparency/CS/DeviceRGB>>");
            self.state(format!("/SMask<</S/Luminosity/G @{mask}>>"));
        }
        paint(self, channels);
    }

    fn path(&mut self, path: &BezPath) {
        let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
        for element in path {
            match element {
                PathEl::MoveTo(to) => {
                    start = to;
                    self.operator(&[to.x, to.y], "m");
                }
                PathEl::LineTo(to) => self.operator(&[to.x, to.y], "l"),
                PathEl::QuadTo(control, to) => {
                    let cubic = QuadBez::new(pen, control, to).raise();
                    self.operator(&[cubic.p1.x, cubic.p1.y, cubic.p2.x, cubic.p2.y, to.x, to.y], "c");
                }
                PathEl::CurveTo(a, b, to) => self.operator(&[a.x, a.y, b.x, b.y, to.x, to.y], "c"),
                PathEl::ClosePath => self.operator(&[], "h"),
            }
            pen = element.end_point().unwrap_or(start);
        }
    }

    fn resource_entries(&self) -> String {
        let mut sorted: Vec<_> = self.resources.iter().map(|((kind, value), number)| (kind, number, value)).collect();
        sorted.sort_unstable();
        let mut entries = String::new();
        for of_kind in sorted.chunk_by(|a, b| a.0 == b.0) {
            _ = write!(entries, "/{}<<", of_kind[0].0);
            of_kind.iter().for_each(|(_, number, value)| _ = write!(entries, "/R{number} {value}"));
            entries += ">>";
        }
        entries
    }

    /// A drawing that is clipped to `bounds`, and the objects that it needs.
    pub fn into_form(self, bounds: Rect, entries: &str) -> (Object, Vec<Arc<Object>>) {
        let (bounds, resources) = (numbers(&[bounds.x0, bounds.y0, bounds.x1, bounds.y1]), self.resource_entries());
        let entries = format!("/Type/XObject/Subtype/Form/BBox[{bounds}]/Resources<<{resources}>>{entries}");
        (Object::deflated(entries, &self.operators), self.objects)
    }

    /// The entries of a page's resources, and its operators.
    pub fn into_page(self) -> (String, Vec<u8>) {
        (self.resource_entries(), self.operators)
    }
}

impl Shading {
    fn definition(&self, color: fn(Color) -> [f64; 3]) -> String {
        let ends = [self.stops.first().map(|stop| (0.0, stop.1)), self.stops.last().map(|stop| (1.0, stop.1))];
        let stops: Vec<_> = ends[0].iter().chain(&self.stops).chain(&ends[1]).collect();
        let spans: Vec<_> = stops.windows(2).filter(|pair| pair[0].0 < pair[1].0).collect();
        let blend = |span: &&[&(f32, Color)]| {
            let [from, to] = [0, 1].map(|end| numbers(&color(span[end].1)));
            format!("<</FunctionType 2/Domain[0 1]/N 1/C0[{from}]/C1[{to}]>>")
        };
        let mut function: String = spans.iter().map(blend).collect();
        if spans.len() > 1 {
            let bounds = numbers(&spans[1..].iter().map(|span| span[0].0.into()).collect::<Vec<_>>());
            let each = "0 1 ".repeat(spans.len());
            function = format!("<</FunctionType 3/Domain[0 1]/Functions[{function}]/Bounds[{bounds}]/Encode[{each}]>>");
        }
        let (kind, coordinates) = (self.coordinates.len() / 2, numbers(&self.coordinates));
        format!(
            "<</ShadingType {kind}/ColorSpace/DeviceRGB/Coords[{coordinates}]/Extend[true true]/Function{function}>>"
        )
    }
}

fn channels(Color([red, green, blue, _]): Color) -> [f64; 3] {
    [red, green, blue].map(|channel| f64::from(channel) / 255.0)
}

pub fn alpha(color: Color) -> f32 {
    f32::from(color.0[3]) / 255.0
}

/// The way from the unit square to `rect`.
pub fn onto(rect: Rect) -> Affine {
    Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
}
