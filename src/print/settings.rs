//! How to print: the defaults, then game.toml's `[print]`, then the flags.

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::game::PrintSettings;
use crate::game::written::{Scalar, Written};
use crate::paint::pdf::Flip;
use crate::scene::RUN_ON;
use crate::scene::kurbo::Vec2;
use crate::units::{INCH, MM, Size, parse_points};

/// From the smallest to the largest, after the default.
pub const PAPERS: [(&str, Size); 7] = [
    ("a4", Size::new(210.0 * MM, 297.0 * MM)),
    ("a5", Size::new(148.0 * MM, 210.0 * MM)),
    ("letter", Size::new(8.5 * INCH, 11.0 * INCH)),
    ("legal", Size::new(8.5 * INCH, 14.0 * INCH)),
    ("a3", Size::new(297.0 * MM, 420.0 * MM)),
    ("tabloid", Size::new(11.0 * INCH, 17.0 * INCH)),
    ("sra3", Size::new(320.0 * MM, 450.0 * MM)),
];
const LAYOUTS: [(&str, Layout); 5] = [
    ("duplex", Layout::Duplex),
    ("fronts", Layout::Fronts),
    ("backs", Layout::Backs),
    ("fronts-then-backs", Layout::FrontsThenBacks),
    ("fold", Layout::Fold),
];
const FLIPS: [(&str, Flip); 4] = [
    ("long", Flip::LongEdge),
    ("short", Flip::ShortEdge),
    ("long-edge", Flip::LongEdge),
    ("short-edge", Flip::ShortEdge),
];
const MARKS: [(&str, Marks); 3] = [("crop", Marks::Crop), ("lines", Marks::Lines), ("none", Marks::None)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Duplex,
    Fronts,
    Backs,
    FrontsThenBacks,
    Fold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    Crop,
    Lines,
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub paper: Size,
    pub layout: Layout,
    pub flip: Flip,
    /// How far the backs are moved right and down.
    pub offset: Vec2,
    pub marks: Marks,
    pub bleed: f64,
    pub gap: f64,
    pub margin: f64,
    pub card_thickness: f64,
    pub footer: bool,
    pub low_ink: bool,
    pub proof: bool,
}

// What the command line or a page says, as typed.
#[derive(Debug, Default, serde::Deserialize, clap::Args)]
#[command(next_help_heading = "The page")]
#[serde(default, rename_all = "kebab-case")]
pub struct Flags {
    /// a4, letter, a3, a5, legal, tabloid, sra3, or a size such as "200mm x 300mm" [default: a4]
    #[arg(long)]
    pub paper: Option<String>,
    /// duplex: backs on the other side; fronts; backs; fronts-then-backs: for a printer without duplex; fold: backs across a fold [default: duplex]
    #[arg(long)]
    pub layout: Option<String>,
    /// The edge that the printer turns the sheet on: long or short [default: long]
    #[arg(long, value_name = "EDGE")]
    pub flip: Option<String>,
    /// Move the backs to the right, as in 0.5mm or -1mm
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub offset_x: Option<String>,
    /// Move the backs down
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub offset_y: Option<String>,
    /// crop: marks in the margins; lines: a line round each card too; none [default: crop]
    #[arg(long)]
    pub marks: Option<String>,
    /// How far each card runs on past its edge, as in 3mm [default: 0]
    #[arg(long, value_name = "LENGTH")]
    pub bleed: Option<String>,
    /// Room between cards [default: 0]
    #[arg(long, value_name = "LENGTH")]
    pub gap: Option<String>,
    /// The least room between the cards and the paper's edge [default: 5mm]
    #[arg(long, value_name = "LENGTH")]
    pub margin: Option<String>,
    #[arg(skip)]
    pub card_thickness: Option<String>,
    #[arg(skip)]
    pub footer: Option<bool>,
    #[arg(skip)]
    pub low_ink: Option<bool>,
    #[arg(skip)]
    pub proof: bool,
}

type Parsed<T> = std::result::Result<T, Diagnostic>;

impl Settings {
    pub fn new(written: &PrintSettings, flags: &Flags) -> Result<Self> {
        let mut reader = Reader(Diagnostics::default());
        let shift = |text: &str| length(text, -20.0 * MM, 20.0 * MM);
        let room = |text: &str| length(text, 0.0, 100.0 * MM);
        let thickness = |text: &str| length(text, 0.05 * MM, 10.0 * MM);
        let paper = |text: &str| Size::parse(text, &PAPERS);
        let layout = |text: &str| choice(text, &LAYOUTS);
        let flip = |text: &str| choice(text, &FLIPS);
        let marks = |text: &str| choice(text, &MARKS);
        let settings = Self {
            paper: reader.read("paper", &flags.paper, &written.paper, paper).unwrap_or(PAPERS[0].1),
            layout: reader.read("layout", &flags.layout, &written.layout, layout).unwrap_or(Layout::Duplex),
            flip: reader.read("flip", &flags.flip, &written.flip, flip).unwrap_or(Flip::LongEdge),
            offset: Vec2::new(
                reader.read("offset-x", &flags.offset_x, &written.offset_x, shift).unwrap_or(0.0),
                reader.read("offset-y", &flags.offset_y, &written.offset_y, shift).unwrap_or(0.0),
            ),
            marks: reader.read("marks", &flags.marks, &written.marks, marks).unwrap_or(Marks::Crop),
            bleed: reader.read("bleed", &flags.bleed, &written.bleed, |text| length(text, 0.0, RUN_ON)).unwrap_or(0.0),
            gap: reader.read("gap", &flags.gap, &written.gap, room).unwrap_or(0.0),
            margin: reader.read("margin", &flags.margin, &written.margin, room).unwrap_or(5.0 * MM),
            card_thickness: reader
                .read("card-thickness", &flags.card_thickness, &written.card_thickness, thickness)
                .unwrap_or(0.32 * MM),
            footer: flags.footer.or(written.footer.as_deref().copied()).unwrap_or(true),
            low_ink: flags.low_ink.or(written.low_ink.as_deref().copied()).unwrap_or(false),
            proof: flags.proof,
        };
        reader.0.check().map(|_| settings)
    }
}

struct Reader(Diagnostics);

impl Reader {
    fn read<T>(
        &mut self,
        key: &str,
        flag: &Option<String>,
        written: &Option<Written<Scalar>>,
        parse: impl Fn(&str) -> Parsed<T>,
    ) -> Option<T> {
        let name_flag = |fault: Diagnostic| Diagnostic { message: format!("--{key}: {}", fault.message), ..fault };
        self.0.keep(match flag {
            Some(text) => parse(text).map_err(name_flag),
            None => written.as_ref()?.parse_with(|text| parse(&text.0)),
        })
    }
}

pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Parsed<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        Diagnostic::error(format!("\"{text}\" is not one of the choices"))
            .hint(format!("choose from: {}", names.join(", ")))
    })
}

fn length(text: &str, least: f64, most: f64) -> Parsed<f64> {
    let points = parse_points(text)?;
    if (least..=most + 1e-6).contains(&points) {
        return Ok(points);
    }
    let limits = format!("the limits are {}mm and {:.0}mm", (least / MM * 100.0).round() / 100.0, most / MM);
    Err(Diagnostic::error(format!("\"{text}\" is out of range")).hint(limits))
}
