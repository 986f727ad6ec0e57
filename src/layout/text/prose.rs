//! Running text that is on no card, set line by line so that it can break over pages.

use std::sync::Arc;

use super::lines::{Line, LongWords, Setting};
use super::style::Style;
use super::{Paragraph, place};
use crate::assets::{Picture, Pictures};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::Location;
use crate::game::{Card, Game};
use crate::layout::design::{Design, Designs};
use crate::layout::job::{Job, Origin};
use crate::markup::Inline;
use crate::scene::{Color, Item, Rect};
use crate::template::{Align, VerticalAlign};

/// None is embedded, so these are the usual ones of each system.
const FIXED_WIDTH: [&str; 4] = ["Consolas", "Menlo", "DejaVu Sans Mono", "Courier New"];

/// The fonts and icons of a game and of all its templates.
pub struct Typesetter {
    design: Design,
    pictures: Pictures,
    /// Text is laid out for a card, and this one has no cells.
    no_card: Card,
}

#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub line_height: f64,
    pub color: Color,
    pub align: Align,
    pub is_fixed_width: bool,
}

/// Measured from its own top.
pub struct SetLine {
    pub items: Vec<Item>,
    /// Each `Look::link` in it, and where that lies.
    pub links: Vec<(u32, Rect)>,
}

impl Typesetter {
    pub fn new(game: &Game) -> Self {
        Self { design: Designs::new(game).all_in_one(), pictures: Pictures::default(), no_card: Card::default() }
    }

    pub fn icon(&self, name: &str) -> Result<Arc<Picture>, Diagnostic> {
        self.picture(self.design.icon(name)?)
    }

    pub fn picture(&self, file: &Location) -> Result<Arc<Picture>, Diagnostic> {
        self.pictures.load(file, None, &self.design.fonts)
    }

    /// Between `left` and `right`. Also tells of the characters that no font has.
    pub fn lines(
        &self,
        game: &Game,
        text: &[Inline],
        set: Type,
        [left, right]: [f64; 2],
    ) -> (Vec<SetLine>, Diagnostics) {
        let (paragraph, faults) = self.shape(game, text, set);
        let mut setting = Setting::new(paragraph.as_slice(), (right - left, None), 1.0, LongWords::Break, 0.0);
        let mut lines = Vec::new();
        for line in std::mem::take(&mut setting.lines) {
            let (top, mut items) = (line.paragraph.baseline - line.baseline, Vec::new());
            setting.lines = vec![line];
            let inked = place::place(&setting, Rect::new(left, top, right, top), VerticalAlign::Top, &mut items);
            lines.push(SetLine { items, links: links(&setting.lines[0], inked[0].x0, set.size * set.line_height) });
        }
        (lines, faults)
    }

    /// That of its longest word, and that of its longest line if it is not wrapped.
    pub fn widths(&self, game: &Game, text: &[Inline], set: Type) -> [f64; 2] {
        let (paragraph, _) = self.shape(game, text, set);
        [0.0, f64::INFINITY].map(|room| Setting::natural(paragraph.as_slice(), room).width)
    }

    fn shape(&self, game: &Game, text: &[Inline], set: Type) -> (Option<Paragraph<'static>>, Diagnostics) {
        let job = Job::new(game, &self.no_card, &self.design, &self.pictures);
        let families: &[&str] = if set.is_fixed_width { &FIXED_WIDTH } else { &[] };
        let mut style = Style::plain(families, set.size, set.color, set.align);
        style.line_height = set.line_height;
        (Paragraph::new(&job, text, style, Origin { span: None, column: None }), job.finish())
    }
}

fn links(line: &Line, mut left: f64, height: f64) -> Vec<(u32, Rect)> {
    let link = |run: usize| line.shaped.runs[run].look.link;
    let mut links = Vec::new();
    for clusters in place::left_to_right(line).chunk_by(|a, b| link(a.run) == link(b.run)) {
        let right = left + clusters.iter().map(|cluster| cluster.advance).sum::<f64>();
        links.extend(link(clusters[0].run).map(|link| (link, Rect::new(left, 0.0, right, height))));
        left = right;
    }
    links
}
