//! Lengths and card sizes. Inside the program every length is in points.

use vello_cpu::kurbo::Rect;

use crate::diagnostic::{Diagnostic, did_you_mean};

pub const INCH: f64 = 72.0;
pub const MM: f64 = INCH / 25.4;
/// The resolution of card pictures, and of the `px` unit.
pub const DPI: f64 = 300.0;
pub const PX: f64 = INCH / DPI;
/// The bleed that print shops ask for, and that `box = "bleed"` covers.
pub const BLEED: f64 = INCH / 8.0;
/// How far inside the trim text must stay to survive a drifting cut.
pub const SAFE_MARGIN: f64 = 3.0 * MM;

const UNITS: [(&str, f64); 6] = [("mm", MM), ("cm", 10.0 * MM), ("in", INCH), ("\"", INCH), ("pt", 1.0), ("px", PX)];
const LONGEST: f64 = 5000.0 * MM;
/// The limits of a side.
pub const LONGEST_CARD: f64 = 500.0 * MM;
pub const LONGEST_BOARD: f64 = 1200.0 * MM;
/// A little more than the largest card has. A larger board's pictures get fewer dots to the inch.
const MOST_PIXELS: f64 = 35e6;

/// A length that may be partly a share of something else, as in `100% - 8mm`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    pub points: f64,
    pub share: f64,
}

impl Length {
    pub const fn share(share: f64) -> Self {
        Self { points: 0.0, share }
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let sum = Self::sum(&text.to_lowercase().replace(',', ".").replace(['−', '–'], "-"));
        let fault = |why: &str| Diagnostic::error(format!("\"{text}\" {why}"));
        match sum {
            Some(sum) if sum.points.abs() <= LONGEST && sum.share.abs() <= 100.0 => Ok(sum),
            Some(_) => Err(fault("is too long").hint("the limit is 5000mm")),
            None => {
                Err(fault("is not a length").hint("write a number and a unit (mm, cm, in, pt, px or %), as in \"4mm\""))
            }
        }
    }

    fn sum(text: &str) -> Option<Self> {
        let mut total = Self::default();
        let mut rest = text.trim();
        loop {
            let unsigned = rest.trim_start_matches(['+', '-', ' ']);
            let sign = (-1.0f64).powi((rest[..rest.len() - unsigned.len()].matches('-').count() % 2) as i32);
            let (term, after) = unsigned.split_at(unsigned.find(['+', '-']).unwrap_or(unsigned.len()));
            let (number, unit) =
                term.split_at(term.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(term.len()));
            let number = sign * number.parse::<f64>().ok()?;
            match unit.trim() {
                "%" => total.share += number / 100.0,
                "" if number == 0.0 => {}
                unit => total.points += number * UNITS.iter().find(|(name, _)| *name == unit)?.1,
            }
            if after.is_empty() {
                return Some(total);
            }
            rest = after;
        }
    }

    /// The length in points, where 100% is `whole`.
    pub fn of(self, whole: f64) -> f64 {
        self.points + self.share * whole
    }
}

/// Parses a length that is not a share of anything, giving points.
pub fn parse_points(text: &str) -> Result<f64, Diagnostic> {
    match Length::parse(text)? {
        Length { points, share: 0.0 } => Ok(points),
        _ => Err(Diagnostic::error(format!("\"{text}\" cannot be a percentage here")).hint("use mm, cm, in, pt or px")),
    }
}

/// Only a size may be in metres: anywhere else `4m` is a slip for `4mm`.
fn parse_side(text: &str) -> Result<f64, Diagnostic> {
    let metres = text.trim().strip_suffix('m').and_then(|number| number.trim().replace(',', ".").parse::<f64>().ok());
    metres.filter(|metres| metres.abs() <= 5.0).map_or_else(|| parse_points(text), |metres| Ok(metres * 1000.0 * MM))
}

/// A width and a height in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

pub const POKER: Size = Size::new(2.5 * INCH, 3.5 * INCH);

pub const CARD_SIZES: [(&str, Size); 9] = [
    ("poker", POKER),
    ("trading", Size::new(63.0 * MM, 88.0 * MM)),
    ("euro-poker", Size::new(63.0 * MM, 88.0 * MM)),
    ("bridge", Size::new(2.25 * INCH, 3.5 * INCH)),
    ("tarot", Size::new(2.75 * INCH, 4.75 * INCH)),
    ("mini", Size::new(1.75 * INCH, 2.5 * INCH)),
    ("mini-us", Size::new(41.0 * MM, 63.0 * MM)),
    ("japanese", Size::new(59.0 * MM, 86.0 * MM)),
    ("square", Size::new(3.5 * INCH, 3.5 * INCH)),
];

impl Size {
    pub const fn new(width: f64, height: f64) -> Self {
        Self { width, height }
    }

    /// Parses one of `names`, or two lengths such as `63mm x 88mm` or `63 × 88 mm`.
    pub fn parse(text: &str, names: &[(&str, Size)]) -> Result<Self, Diagnostic> {
        let typed = text.trim().to_lowercase();
        if let Some((_, size)) = names.iter().find(|(name, _)| *name == typed.replace([' ', '_'], "-")) {
            return Ok(*size);
        }
        Self::measured(&typed).ok_or_else(|| {
            let named = did_you_mean(&typed, names.iter().map(|(name, _)| name)).unwrap_or_default();
            Diagnostic::error(format!("\"{text}\" is not a size"))
                .hint(format!("{named} (or measure it: \"63mm x 88mm\")"))
        })
    }

    /// Parses a card's size, which has limits that keep its pictures within memory.
    pub fn parse_card(text: &str) -> Result<Self, Diagnostic> {
        Self::parse_within(text, "card", LONGEST_CARD)
    }

    /// The same for any `kind` of piece. One length alone is both sides.
    pub fn parse_within(text: &str, kind: &str, longest: f64) -> Result<Self, Diagnostic> {
        let size = parse_side(text).map(Self::square).or_else(|_| Self::parse(text, &CARD_SIZES))?;
        if [size.width, size.height].iter().all(|side| (4.99 * MM..=longest + 0.01 * MM).contains(side)) {
            return Ok(size);
        }
        let is_too_long = size.width.max(size.height) > longest && longest < LONGEST_BOARD;
        let larger = if is_too_long { "; kind = \"board\" may be larger" } else { "" };
        Err(Diagnostic::error(format!("a {kind} cannot be {size}"))
            .hint(format!("the limits of each side are 5mm and {:.0}mm{larger}", longest / MM)))
    }

    pub const fn square(side: f64) -> Self {
        Self::new(side, side)
    }

    /// With its corner at zero.
    pub fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    /// The resolution of its own picture.
    pub fn dpi(self) -> f64 {
        (DPI * (MOST_PIXELS * PX * PX / (self.width * self.height)).sqrt()).floor().min(DPI)
    }

    fn measured(text: &str) -> Option<Self> {
        let text = text.replace("px", "\0").replace(['×', '*'], "x");
        let (width, height) = text.split_once('x')?;
        let (width, height) = (width.trim().replace('\0', "px"), height.trim().replace('\0', "px"));
        let unit = height.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
        let width = parse_side(&width).or_else(|_| parse_side(&format!("{width}{unit}"))).ok()?;
        Some(Self::new(width, parse_side(&height).ok()?)).filter(|size| size.width > 0.0 && size.height > 0.0)
    }

    pub fn is_landscape(self) -> bool {
        self.width > self.height
    }

    pub fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }

    /// The same size with its long side upright.
    pub fn portrait(self) -> Self {
        if self.is_landscape() { self.turned() } else { self }
    }

    /// Whole pixels at its [`dpi`](Self::dpi).
    pub fn pixels(self) -> (u32, u32) {
        let whole = |points: f64| (points / (INCH / self.dpi())).round().max(1.0) as u32;
        (whole(self.width), whole(self.height))
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let millimetres = |points: f64| (points / MM * 100.0).round() / 100.0;
        write!(f, "{}mm x {}mm", millimetres(self.width), millimetres(self.height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_add_up() {
        assert_eq!(Length::parse("100% - 1in").unwrap().of(200.0), 128.0);
        assert_eq!(Length::parse("-0,5 IN + 300px").unwrap().of(0.0), 36.0);
        assert_eq!(Length::parse("2pt - -1pt").unwrap().of(0.0), 3.0);
        assert_eq!(Length::parse("0").unwrap(), Length::default());
    }

    #[test]
    fn a_length_needs_a_unit_and_a_sane_size() {
        for text in ["4", "", "mm", "4 parsecs", "4mm +", "NaNmm", "1e9mm", "99999mm"] {
            assert!(Length::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_named_or_measured() {
        assert_eq!(Size::parse_card("Poker").unwrap().pixels(), (750, 1050));
        assert_eq!(Size::parse_card("750px x 1050px").unwrap().pixels(), (750, 1050));
        assert_eq!(Size::parse_card("63 × 88 mm").unwrap(), Size::parse_card("trading").unwrap());
        assert!(Size::parse_card("pokr").unwrap_err().hint.unwrap().contains("\"poker\""));
        assert!(Size::parse_card("900mm x 88mm").is_err());
    }
}
