//! Colours, gradients and shadows in templates.

use serde_json::json;

use super::formula::Plain;
use super::property::Kind;
use super::values::{Degrees, Extent, Number, Points};
use crate::diagnostic::{Diagnostic, near_miss};
use crate::scene::kurbo::Vec2;
use crate::scene::{Color, Gradient, GradientShape, Paint, Point, Rect, Shadow, direction};
use crate::units::{Length, MM};

impl Kind for Color {
    fn parse(plain: &Plain) -> Result<Self, Diagnostic> {
        let text = plain.text("a colour")?;
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        csscolorparser::parse(text).map(|color| Self(color.to_rgba8())).map_err(|_| {
            let near = near_miss(text, csscolorparser::NAMED_COLORS.keys().map(ToString::to_string));
            let plain_hint = || r##"write "#a33", "#aa3333", "rgb(170 51 51)" or a name such as "gold""##.to_owned();
            Diagnostic::error(format!("\"{text}\" is not a colour")).hint(near.unwrap_or_else(plain_hint)).about(text)
        })
    }
}

/// A paint that has yet to be fitted to a box.
#[derive(Clone, Debug)]
pub enum Fill {
    Solid(Color),
    Linear { stops: Stops, degrees: f64 },
    Radial { stops: Stops, center: [Length; 2], radius: Length },
}

impl Fill {
    pub fn first_color(&self) -> Color {
        match self {
            Self::Solid(color) => *color,
            Self::Linear { stops, .. } | Self::Radial { stops, .. } => {
                stops.0.first().map_or(Color::NONE, |stop| stop.1)
            }
        }
    }

    /// `None` if it would draw nothing.
    pub fn over(&self, frame: Rect) -> Option<Paint> {
        let (stops, shape) = match self {
            Self::Solid(color) => return color.is_visible().then_some(Paint::Solid(*color)),
            Self::Linear { stops, degrees } => {
                // As in CSS, the line is just long enough for the box's corners to take the end colours.
                let along = direction((degrees - 90.0).to_radians());
                let length = (frame.width() * along.x).abs() + (frame.height() * along.y).abs();
                let half = along * length.max(0.01) / 2.0;
                (stops, GradientShape::Linear { start: frame.center() - half, end: frame.center() + half })
            }
            Self::Radial { stops, center: [x, y], radius } => {
                let center = Point::new(frame.x0 + x.of(frame.width()), frame.y0 + y.of(frame.height()));
                (stops, GradientShape::Radial { center, radius: radius.of(frame.size().max_side()).max(0.01) })
            }
        };
        Some(Paint::Gradient(Box::new(Gradient { shape, stops: stops.0.clone() })))
    }
}

impl Kind for Fill {
    fn parse(plain: &Plain) -> Result<Self, Diagnostic> {
        let Plain::Table(entries) = plain else { return Color::parse(plain).map(Self::Solid) };
        let missing =
            || Diagnostic::error("a gradient needs its colours").hint(r#"write { linear = ["red", "blue"] }"#);
        if entries.iter().any(|(key, _)| key == "radial") {
            let table = Table::new(entries, "a radial gradient", &["radial", "center", "radius"])?;
            return Ok(Self::Radial {
                stops: table.get("radial")?.ok_or_else(missing)?,
                center: table.get("center")?.unwrap_or([Length::share(0.5); 2]),
                radius: table.get("radius")?.unwrap_or(Length::share(0.5)),
            });
        }
        let table = Table::new(entries, "a gradient", &["linear", "radial", "angle"])?;
        let degrees = table.get::<Degrees>("angle")?.map_or(180.0, |angle| angle.0);
        Ok(Self::Linear { stops: table.get("linear")?.ok_or_else(missing)?, degrees })
    }

    fn schema() -> serde_json::Value {
        let (stops, scalar) = (Vec::<Color>::schema(), Length::schema());
        let keys = json!({ "linear": stops, "radial": stops, "angle": scalar, "center": stops, "radius": scalar });
        json!({ "type": "object", "properties": keys, "additionalProperties": false })
    }
}

#[derive(Clone, Debug)]
pub struct Stops(Vec<(f32, Color)>);

impl Kind for Stops {
    fn parse(plain: &Plain) -> Result<Self, Diagnostic> {
        let written: Vec<_> = plain.items().iter().map(stop).collect::<Result<_, _>>()?;
        if written.len() < 2 {
            return Err(Diagnostic::error("a gradient needs at least two colours"));
        }
        let mut stops = Vec::new();
        for (index, offset) in offsets(&written).into_iter().enumerate() {
            let color = written[index].1;
            if color.is_visible() {
                stops.push((offset, color));
                continue;
            }
            // A clear stop takes its neighbours' hues, or the fade would pass through grey.
            let neighbours = [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|at| written.get(at?));
            stops.extend(neighbours.map(|&(_, Color([r, g, b, _]))| (offset, Color([r, g, b, 0]))));
        }
        Ok(Self(stops))
    }
}

/// A colour, and the percentage that may follow it.
fn stop(plain: &Plain) -> Result<(Option<f32>, Color), Diagnostic> {
    let text = plain.text("a colour")?;
    match text.rsplit_once(' ').filter(|_| text.ends_with('%')) {
        Some((color, offset)) => {
            let offset = Number::<0, 1>::parse(&Plain::Text(offset.to_owned()))?;
            Ok((Some(offset.0 as f32), Color::parse(&Plain::Text(color.to_owned()))?))
        }
        None => Ok((None, Color::parse(plain)?)),
    }
}

/// Spreads the stops that have no offset evenly between those that have.
fn offsets(stops: &[(Option<f32>, Color)]) -> Vec<f32> {
    let mut offsets = vec![stops[0].0.unwrap_or(0.0)];
    for index in 1..stops.len() {
        let ahead = stops[index..].iter().enumerate().find_map(|(steps, (offset, _))| Some((steps, (*offset)?)));
        let (steps, goal) = ahead.unwrap_or((stops.len() - 1 - index, 1.0));
        let last = offsets[index - 1];
        offsets.push((last + (goal - last).max(0.0) / (steps + 1) as f32).min(1.0));
    }
    offsets
}

impl Kind for Shadow {
    fn parse(plain: &Plain) -> Result<Self, Diagnostic> {
        let Plain::Table(entries) = plain else {
            if plain.text("a shadow").is_ok_and(|word| matches!(word, "none" | "")) {
                return Ok(Self { color: Color::NONE, offset: Vec2::ZERO, blur: 0.0 });
            }
            let hint = r##"write { color = "#0008", y = "0.3mm", blur = "0.6mm" }"##;
            return Err(Diagnostic::error("this is not a shadow").hint(hint));
        };
        let table = Table::new(entries, "a shadow", &["color", "x", "y", "blur"])?;
        let offset = |key| table.get::<Points>(key).map(|length| length.map_or(0.0, |length| length.0));
        let blur = table.get::<Extent>("blur")?.map_or(0.0, |blur| blur.0);
        if blur > 50.0 * MM {
            return Err(Diagnostic::limit("this blur is over the limit of 50mm"));
        }
        let color = table.get("color")?.unwrap_or(Color([0, 0, 0, 128]));
        Ok(Self { color, offset: Vec2::new(offset("x")?, offset("y")?), blur })
    }

    fn schema() -> serde_json::Value {
        let scalar = Length::schema();
        let keys = json!({ "color": scalar, "x": scalar, "y": scalar, "blur": scalar });
        json!({ "type": "object", "properties": keys, "additionalProperties": false })
    }
}

/// A table whose keys are all known.
struct Table<'a>(&'a [(String, Plain)]);

impl<'a> Table<'a> {
    fn new(entries: &'a [(String, Plain)], owner: &str, known: &[&str]) -> Result<Self, Diagnostic> {
        match entries.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => Err(Diagnostic::error(format!("{owner} has no key \"{key}\"")).suggest(key, known)),
            None => Ok(Self(entries)),
        }
    }

    fn get<T: Kind>(&self, key: &str) -> Result<Option<T>, Diagnostic> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, plain)| T::parse(plain)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stops(colours: &[&str]) -> Vec<(f32, [u8; 4])> {
        let list = Plain::List(colours.iter().map(|text| Plain::Text(text.to_string())).collect());
        Stops::parse(&list).unwrap().0.into_iter().map(|(offset, color)| (offset, color.0)).collect()
    }

    #[test]
    fn stops_without_an_offset_are_spread_evenly() {
        let offsets: Vec<f32> =
            stops(&["red", "red", "rgb(0 0 0 / 50%) 50%", "red", "red"]).iter().map(|s| s.0).collect();
        assert_eq!(offsets, [0.0, 0.25, 0.5, 0.75, 1.0]);
    }

    #[test]
    fn a_fade_to_nothing_keeps_its_hue() {
        assert_eq!(stops(&["red", "transparent"]), [(0.0, [255, 0, 0, 255]), (1.0, [255, 0, 0, 0])]);
    }
}
