//! Numbers, words and measures in templates.

use harfrust::Feature;
use serde_json::json;

use super::formula::Plain;
use super::property::Kind;
use crate::diagnostic::Diagnostic;
use crate::scene::{BezPath, Rect};
use crate::units::{Length, Size, parse_points};

type Parsed<T> = Result<T, Diagnostic>;

/// Defines a kind that is one of a few words.
macro_rules! words {
    ($name:ident, $what:literal: $($word:literal $(| $other:literal)* => $variant:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl Kind for $name {
            fn parse(plain: &Plain) -> Parsed<Self> {
                let word = plain.text($what)?;
                match &*word.to_lowercase() {
                    $($word $(| $other)* => Ok(Self::$variant),)*
                    _ => Err(Diagnostic::error(format!("\"{word}\" is not {}", $what)).suggest(word, [$($word),*])),
                }
            }

            fn schema() -> serde_json::Value {
                json!({ "enum": [$($word),*] })
            }
        }
    };
}

words!(LayerType, "a type of layer":
    "rect" => Rect, "ellipse" => Ellipse, "path" => Path, "image" => Image, "text" => Text, "group" => Group);
words!(Fit, "a way to fit": "cover" => Cover, "contain" => Contain, "stretch" => Stretch);
words!(Align, "an alignment":
    "start" => Start, "left" => Left, "center" | "centre" => Center, "right" => Right, "justify" => Justify);
words!(VerticalAlign, "a vertical alignment": "top" => Top, "middle" | "center" | "centre" => Middle, "bottom" => Bottom);
words!(Case, "a letter case": "none" | "" => AsTyped, "upper" => Upper, "lower" => Lower, "small-caps" => SmallCaps);
words!(Direction, "a layout": "row" => Row, "column" => Column);

impl Align {
    /// How much of the spare room goes to the left.
    pub fn lead(self, right_to_left: bool) -> f64 {
        match self {
            Self::Start | Self::Justify if right_to_left => 1.0,
            Self::Start | Self::Justify | Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl VerticalAlign {
    /// How much of the spare room goes above.
    pub fn lead(self) -> f64 {
        match self {
            Self::Top => 0.0,
            Self::Middle => 0.5,
            Self::Bottom => 1.0,
        }
    }
}

impl Kind for String {
    fn parse(plain: &Plain) -> Parsed<Self> {
        plain.text("text").map(str::to_owned)
    }
}

impl Kind for bool {
    fn parse(plain: &Plain) -> Parsed<Self> {
        match &*plain.text("true or false")?.to_lowercase() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" | "" => Ok(false),
            other => Err(Diagnostic::error(format!("\"{other}\" is neither true nor false"))),
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "boolean" })
    }
}

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug)]
pub struct Number<const LEAST: i32, const MOST: i32>(pub f64);

pub type Degrees = Number<-100_000, 100_000>;

impl<const LEAST: i32, const MOST: i32> Kind for Number<LEAST, MOST> {
    fn parse(plain: &Plain) -> Parsed<Self> {
        let text = plain.text("a number")?;
        let (digits, whole) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
        match digits.trim().replace(',', ".").parse::<f64>().map(|number| number / whole) {
            Ok(number) if (f64::from(LEAST)..=f64::from(MOST)).contains(&number) => Ok(Self(number)),
            _ => Err(Diagnostic::error(format!("\"{text}\" is not a number from {LEAST} to {MOST}"))),
        }
    }
}

impl Kind for Length {
    fn parse(plain: &Plain) -> Parsed<Self> {
        Self::parse(plain.text("a length")?)
    }
}

/// A length that is not a share of anything, in points.
#[derive(Clone, Copy, Debug)]
pub struct Points(pub f64);

impl Kind for Points {
    fn parse(plain: &Plain) -> Parsed<Self> {
        parse_points(plain.text("a length")?).map(Self)
    }
}

/// The same, and not below zero.
#[derive(Clone, Copy, Debug)]
pub struct Extent(pub f64);

impl Kind for Extent {
    fn parse(plain: &Plain) -> Parsed<Self> {
        match Points::parse(plain)? {
            Points(points @ 0.0..) => Ok(Self(points)),
            _ => Err(Diagnostic::error(format!("\"{}\" cannot be below zero here", plain.text("")?))),
        }
    }
}

impl Kind for Size {
    fn parse(plain: &Plain) -> Parsed<Self> {
        Self::parse_within(plain.text("a card size")?, "card", crate::units::LONGEST_BOARD)
    }
}

impl<T: Kind> Kind for Vec<T> {
    fn parse(plain: &Plain) -> Parsed<Self> {
        plain.items().iter().map(T::parse).collect()
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "array", "items": { "anyOf": [T::schema(), { "type": "string" }] } })
    }
}

fn exactly<T: Kind, const COUNT: usize>(plain: &Plain, example: &str) -> Parsed<[T; COUNT]> {
    let wrong = || Diagnostic::error(format!("this must be a list of {COUNT}")).hint(format!("write {example}"));
    if plain.items().len() != COUNT {
        return Err(wrong());
    }
    Vec::parse(plain)?.try_into().map_err(|_| wrong())
}

impl Kind for [Length; 2] {
    fn parse(plain: &Plain) -> Parsed<Self> {
        exactly(plain, r#"["50%", "30%"]: across, then down"#)
    }

    fn schema() -> serde_json::Value {
        Vec::<Length>::schema()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum LayerBox {
    Bleed,
    /// x, y, width and height.
    At([Length; 4]),
}

impl Kind for LayerBox {
    fn parse(plain: &Plain) -> Parsed<Self> {
        match plain {
            Plain::Text(word) if word.trim().eq_ignore_ascii_case("bleed") => Ok(Self::Bleed),
            _ => {
                exactly(plain, r#"[x, y, width, height], as in ["4mm", "4mm", "50%", "1cm"], or "bleed""#).map(Self::At)
            }
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "anyOf": [Vec::<Length>::schema(), { "const": "bleed" }] })
    }
}

/// What to add to a box's x, y, width and height, in points.
#[derive(Clone, Copy, Debug)]
pub struct Offset([f64; 4]);

impl Offset {
    pub fn added_to(self, frame: Rect) -> Rect {
        let [x, y, width, height] = self.0;
        let size = ((frame.width() + width).max(0.0), (frame.height() + height).max(0.0));
        Rect::from_origin_size((frame.x0 + x, frame.y0 + y), size)
    }
}

impl Kind for Offset {
    fn parse(plain: &Plain) -> Parsed<Self> {
        match Vec::parse(plain)?[..] {
            [Points(x), Points(y)] => Ok(Self([x, y, 0.0, 0.0])),
            [Points(x), Points(y), Points(width), Points(height)] => Ok(Self([x, y, width, height])),
            _ => Err(Diagnostic::error("this must be two or four lengths").hint(r#"write ["2mm", "-1mm"]"#)),
        }
    }

    fn schema() -> serde_json::Value {
        Vec::<Length>::schema()
    }
}

/// Lengths for four sides or corners, clockwise from the top or the top left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Four(pub [Length; 4]);

impl Kind for Four {
    fn parse(plain: &Plain) -> Parsed<Self> {
        match Vec::parse(plain)?[..] {
            [all] => Ok(Self([all; 4])),
            [first, second] => Ok(Self([first, second, first, second])),
            [first, second, third, fourth] => Ok(Self([first, second, third, fourth])),
            _ => Err(Diagnostic::error("this must be one, two or four lengths")),
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "anyOf": [Vec::<Length>::schema(), { "const": 0 }] })
    }
}

/// The part of a path's own units that is stretched over its box.
#[derive(Clone, Copy, Debug)]
pub struct ViewBox(pub Rect);

impl Kind for ViewBox {
    fn parse(plain: &Plain) -> Parsed<Self> {
        let list = match plain {
            Plain::Text(text) => &Plain::List(text.split_whitespace().map(|word| Plain::Text(word.into())).collect()),
            list => list,
        };
        match exactly::<Number<-1_000_000, 1_000_000>, 4>(list, "[0, 0, 100, 100]")?.map(|number| number.0) {
            [x, y, width, height] if width.min(height) >= 0.001 => Ok(Self(Rect::new(x, y, x + width, y + height))),
            _ => Err(Diagnostic::error("a view-box needs a width and a height above zero")),
        }
    }

    fn schema() -> serde_json::Value {
        Vec::<Degrees>::schema()
    }
}

impl Kind for BezPath {
    fn parse(plain: &Plain) -> Parsed<Self> {
        const FARTHEST: f64 = 1e6;
        let text = plain.text("path data")?;
        let fault = |why: String| Diagnostic::error(why).hint(r#"write SVG path data, as in "M0 0 H10 L5 8 Z""#);
        // An arc's radius decides how many curves it becomes, so huge numbers are refused before that.
        if path_numbers(text).any(|number| number > FARTHEST) {
            return Err(fault(format!("a number in this path is over the limit of {FARTHEST}"))
                .of_kind(crate::diagnostic::Kind::PastLimit));
        }
        match Self::from_svg(text) {
            Ok(path) if path.is_finite() && (text.is_empty() || text.starts_with(['M', 'm'])) => Ok(path),
            Ok(_) => Err(fault("this is not a path".to_owned())),
            Err(error) => Err(fault(format!("this is not a path: {error}"))),
        }
    }
}

/// Without their signs. A second point begins another number, as in `1.5.5`.
fn path_numbers(mut rest: &str) -> impl Iterator<Item = f64> {
    fn after_digits(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_digit())
    }
    std::iter::from_fn(move || {
        let number = &rest[rest.find(|c: char| c.is_ascii_digit() || c == '.')?..];
        rest = after_digits(number);
        rest = rest.strip_prefix('.').map_or(rest, after_digits);
        rest = rest.strip_prefix(['e', 'E']).map_or(rest, |power| after_digits(power.trim_start_matches(['+', '-'])));
        Some(number[..number.len() - rest.len()].parse().unwrap_or(0.0))
    })
}

#[derive(Clone, Debug)]
pub enum Clip {
    None,
    Box,
    Ellipse,
    Path(BezPath),
}

impl Kind for Clip {
    fn parse(plain: &Plain) -> Parsed<Self> {
        match &*plain.text("a clip")?.to_lowercase() {
            "none" | "false" | "" => Ok(Self::None),
            "box" | "true" => Ok(Self::Box),
            "ellipse" => Ok(Self::Ellipse),
            _ => match Kind::parse(plain) {
                Ok(path) => Ok(Self::Path(path)),
                Err(fault) => Err(fault.hint(r#"a clip is "box", "ellipse" or SVG path data"#)),
            },
        }
    }
}

impl Kind for Feature {
    fn parse(plain: &Plain) -> Parsed<Self> {
        let text = plain.text("a feature")?;
        let fault = || Diagnostic::error(format!("\"{text}\" is not an OpenType feature"));
        text.parse().map_err(|_| fault().hint(r#"write its four letters, as in "onum", or "-liga" to turn one off"#))
    }
}
