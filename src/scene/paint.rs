//! Colours, gradients, strokes and shadows.

use super::Point;
use super::kurbo::Vec2;

pub const MITER_LIMIT: f64 = 4.0;

/// Red, green, blue and alpha in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const WHITE: Self = Self([255; 4]);
    pub const NONE: Self = Self([0; 4]);

    pub fn is_visible(self) -> bool {
        self.0[3] > 0
    }

    /// Whether it reads on a dark ground.
    pub fn is_pale(self) -> bool {
        self.lightened() == self
    }

    /// Mixed with as much white as it needs to be pale.
    pub fn lightened(self) -> Self {
        const LEAST: f32 = 160.0;
        let [red, green, blue, alpha] = self.0;
        let brightness = 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
        let white = if brightness < LEAST { (LEAST - brightness) / (255.0 - brightness) } else { 0.0 };
        let [red, green, blue] = [red, green, blue].map(|channel| channel + (f32::from(255 - channel) * white) as u8);
        Self([red, green, blue, alpha])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Solid(Color),
    Gradient(Box<Gradient>),
}

impl Paint {
    pub fn is_opaque(&self) -> bool {
        match self {
            Self::Solid(color) => color.0[3] == 255,
            Self::Gradient(gradient) => gradient.stops.iter().all(|(_, color)| color.0[3] == 255),
        }
    }
}

/// Colours and alphas blend apart, in sRGB, as in SVG and PDF. The first and last colours run on.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub shape: GradientShape,
    /// At least two, at offsets from 0 to 1 that never fall.
    pub stops: Vec<(f32, Color)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    Linear { start: Point, end: Point },
    Radial { center: Point, radius: f64 },
}

/// Centred on the path, with butt caps.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub paint: Paint,
    pub width: f64,
    /// Dashes and gaps in turn; empty for an unbroken line.
    pub dash: Vec<f64>,
    /// Round joins, or else mitres up to [`MITER_LIMIT`].
    pub round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub color: Color,
    pub offset: Vec2,
    /// As in CSS: twice the standard deviation.
    pub blur: f64,
}

impl Shadow {
    /// How far the blur spreads.
    pub fn reach(&self) -> f64 {
        self.blur * 1.5
    }
}
