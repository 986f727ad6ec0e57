//! Sets blocks as strips, in one long column.

use super::colors::{Colors, GREY, INK};
use super::names::add_look;
use super::strip::{Kind, Spot, Strip, add_gap, filled, stacked};
use super::{Block, Figure, Link, Rulebook, Shown, Text};
use crate::game::Game;
use crate::layout::{Side, Sides, Type};
use crate::markup::{Inline, Look, words};
use crate::scene::kurbo::Shape as _;
use crate::scene::{Affine, Color, Group, Image, Item, Paint, Rect, Shape, Stroke};
use crate::template::Align;
use crate::units::{MM, POKER, Size};

pub const BODY: Type = Type { size: 10.5, line_height: 1.33, color: INK, align: Align::Start, is_fixed_width: false };
/// Between blocks.
pub const GAP: f64 = 6.5;
const FIGURE_GAP: f64 = 8.0;
/// Of its true size: that of a card that has room, and of one in a table.
const CARD_SCALES: [f64; 2] = [0.7, 0.44];
/// A row takes no more pictures once they would have to shrink to less than this.
const LEAST_SCALE: f64 = 0.6;

pub fn bold() -> Look {
    Look { bold: true, ..Look::default() }
}

fn italic() -> Look {
    Look { italic: true, ..Look::default() }
}

pub struct Flow<'a> {
    pub book: &'a Rulebook,
    pub game: &'a Game,
    pub sides: &'a [Sides],
    pub colors: Colors,
    /// The height of a page's text.
    pub room: f64,
}

/// Where blocks are set, and how.
#[derive(Clone, Copy)]
pub struct Column {
    pub edges: [f64; 2],
    pub set: Type,
    pub look: Look,
    pub lists: usize,
    pub is_cell: bool,
}

impl Column {
    pub fn new(edges: [f64; 2]) -> Self {
        Self { edges, set: BODY, look: Look::default(), lists: 0, is_cell: false }
    }

    pub fn width(self) -> f64 {
        self.edges[1] - self.edges[0]
    }

    pub fn with(self, size: f64, color: Color, look: Look) -> Self {
        Self { set: Type { size, color, ..self.set }, look, ..self }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { set: Type { align, ..self.set }, ..self }
    }
}

impl Flow<'_> {
    /// The part of `column` between two distances from the side that reading begins at.
    pub fn part(&self, column: Column, from: f64, to: f64) -> Column {
        // However deep or crowded it is, something fits.
        let ([left, right], to) = (column.edges, to.max(from + 1.0));
        let edges =
            if self.book.content.is_right_to_left { [right - to, right - from] } else { [left + from, left + to] };
        Column { edges, ..column }
    }

    /// The side that reading ends at.
    pub fn end(&self) -> Align {
        if self.book.content.is_right_to_left { Align::Left } else { Align::Right }
    }

    pub fn styled(&self, text: &[Inline], column: Column) -> Text {
        // A line that begins with a Latin name or a number still runs as the book does.
        let is_marked = self.book.content.is_right_to_left && !column.set.is_fixed_width && !text.is_empty();
        let mut styled = [&words(if is_marked { "\u{200f}" } else { "" })[..], text].concat();
        add_look(&mut styled, column.look);
        for inline in &mut styled {
            if let Inline::Text { look, .. } = inline
                && let Some(Link::Web(_) | Link::Heading(_)) =
                    look.link.map(|link| &self.book.content.links[link as usize])
            {
                let color = if column.set.color.is_pale() { column.set.color } else { self.colors.accent };
                *look = Look { underline: true, color: Some(color.0), ..*look };
            }
        }
        styled
    }

    /// No page begins or ends with one line of several.
    pub fn lines(&self, text: &[Inline], column: Column) -> Vec<Strip> {
        let (lines, _) = self.book.typesetter.lines(self.game, &self.styled(text, column), column.set, column.edges);
        let count = lines.len();
        let strips = lines.into_iter().enumerate().map(|(index, line)| Strip {
            items: line.items,
            spots: line.links.into_iter().map(|(link, rect)| (rect, Spot::Link(link as usize))).collect(),
            is_tied: index == 0 && count > 1 || index + 2 == count,
            ..Strip::blank(column.set.size * column.set.line_height)
        });
        strips.collect()
    }

    /// The first `most` lines as one strip.
    pub fn label(&self, text: &[Inline], column: Column, most: usize) -> Strip {
        stacked(self.lines(text, column).into_iter().take(most))
    }

    pub fn blocks(&self, blocks: &[Block], column: Column) -> Vec<Strip> {
        let mut strips = Vec::new();
        for block in blocks {
            let (above, below) = match block {
                Block::Heading(index) => [(20.0, GAP), (14.0, 3.0), (10.0, 2.0)][self.depth(*index)],
                Block::Paragraph(_) | Block::List(..) if column.lists > 0 => (GAP / 2.0, GAP / 2.0),
                Block::Paragraph(_) | Block::List(..) => (0.0, GAP),
                _ if column.is_cell => (GAP / 2.0, GAP / 2.0),
                _ => (GAP * 1.5, GAP * 1.7),
            };
            add_gap(&mut strips, above);
            strips.extend(self.block(block, column));
            add_gap(&mut strips, below);
        }
        strips.pop_if(|last| last.kind == Kind::Gap);
        strips
    }

    fn depth(&self, heading: usize) -> usize {
        self.book.content.headings[heading].depth.min(2)
    }

    fn block(&self, block: &Block, column: Column) -> Vec<Strip> {
        match block {
            Block::Heading(index) => self.heading(*index, column),
            Block::Paragraph(text) => {
                let mut lines = self.lines(text, column);
                let leads_on = text.last().is_some_and(|last| last.text().ends_with([':', '：']));
                lines.last_mut().into_iter().for_each(|last| last.is_tied = leads_on);
                lines
            }
            Block::Code(code) => {
                let text: Text = code.lines().flat_map(|line| [words(line), vec![Inline::Break]].concat()).collect();
                let set = Type { size: 8.0, is_fixed_width: true, align: Align::Left, ..column.set };
                self.panel(column, None, |inner| self.lines(&text, Column { set, ..inner }))
            }
            Block::Quote(blocks) => self.panel(column, Some(self.colors.accent), |inner| self.blocks(blocks, inner)),
            Block::List(first, items) => self.list(*first, items, column),
            Block::Figures(figures) => self.figures(figures, column),
            Block::Table(table) => self.table(table, column),
            Block::Rule => vec![self.rule(self.part(column, column.width() * 0.35, column.width() * 0.65), 0.7)],
            Block::NewPage => vec![Strip { kind: Kind::NewPage, ..Strip::default() }],
        }
    }

    pub fn rule(&self, Column { edges: [left, right], .. }: Column, height: f64) -> Strip {
        Strip { items: vec![filled(Rect::new(left, 0.0, right, height), self.colors.line)], ..Strip::blank(height) }
    }

    fn heading(&self, index: usize, column: Column) -> Vec<Strip> {
        let depth = self.depth(index);
        let (size, color, look) = [
            (16.5, self.colors.accent, bold()),
            (12.5, self.colors.accent, bold()),
            (BODY.size, INK, bold().and(italic())),
        ][depth];
        let mut column = column.with(size, color, look);
        column.set.line_height = 1.2;
        let mut strips = self.lines(&self.book.content.headings[index].text, column);
        strips.first_mut().into_iter().for_each(|first| first.spots.push((Rect::ZERO, Spot::Heading(index))));
        strips.extend([Strip::blank(2.0), self.rule(column, 0.7)].into_iter().filter(|_| depth == 0));
        strips.into_iter().map(|strip| Strip { is_tied: true, ..strip }).collect()
    }

    /// On a tinted ground, with a bar down its side if it has a colour for one.
    fn panel(&self, column: Column, bar: Option<Color>, fill: impl FnOnce(Column) -> Vec<Strip>) -> Vec<Strip> {
        const PADDING: f64 = 6.0;
        let mut strips = vec![Strip { is_tied: true, ..Strip::blank(PADDING) }];
        strips.extend(fill(self.part(Column { lists: 0, ..column }, 2.0 * PADDING, column.width() - 1.5 * PADDING)));
        strips.last_mut().into_iter().for_each(|last| last.is_tied = true);
        strips.push(Strip::blank(PADDING));
        for strip in &mut strips {
            bar.into_iter().for_each(|color| strip.tint(self.part(column, 0.0, 2.5).edges, color));
            strip.tint(column.edges, self.colors.ground);
        }
        strips
    }

    fn list(&self, first: Option<u64>, items: &[Vec<Block>], column: Column) -> Vec<Strip> {
        let marker = |index: usize| match first {
            Some(first) => words(format!("{}.", first + index as u64)),
            None => words(["•", "–"][column.lists % 2]),
        };
        let margin = column.with(column.set.size, self.colors.accent, bold()).aligned(self.end());
        let [_, widest] =
            self.book.typesetter.widths(self.game, &self.styled(&marker(items.len()), margin), margin.set);
        let indent = widest.max(9.0) + 7.0;
        let inner = self.part(Column { lists: column.lists + 1, ..column }, indent, column.width());
        let mut strips = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let mut own = self.blocks(item, inner).into_iter();
            let mut first = own.next().unwrap_or_default();
            first.put(stacked(self.lines(&marker(index), self.part(margin, 0.0, indent - 6.0))), 0.0);
            add_gap(&mut strips, GAP / 2.5);
            strips.extend([first].into_iter().chain(own));
        }
        strips
    }

    /// As it is shown if it has room.
    pub fn figure_size(&self, figure: &Figure, column: Column) -> Size {
        let (size, scale) = match &figure.shown {
            Shown::Card(card, _) => (self.sides[*card].face.size, CARD_SCALES[usize::from(column.is_cell)]),
            Shown::Missing => (POKER, CARD_SCALES[1]),
            // As a browser shows it.
            Shown::Picture(picture) => (Size::new(picture.width, picture.height), 0.75),
        };
        // A token is small enough as it is.
        let scale =
            if matches!(figure.shown, Shown::Card(..)) { scale.max((25.0 * MM / size.width).min(1.0)) } else { scale };
        let tallest = self.room * if column.is_cell { 0.3 } else { 0.55 };
        let scale = scale.min(column.width() / size.width).min(tallest / size.height);
        Size::new(size.width * scale, size.height * scale)
    }

    /// In rows of about one length, all shrunk alike.
    fn figures(&self, figures: &[Figure], column: Column) -> Vec<Strip> {
        let figures: Vec<_> = figures.iter().map(|figure| (figure, self.figure_size(figure, column))).collect();
        let width = |row: &[(&Figure, Size)]| row.iter().map(|(_, size)| size.width).sum::<f64>();
        let gaps = |row: &[(&Figure, Size)]| (row.len() - 1) as f64 * FIGURE_GAP;
        let scale_for = |length| {
            let scales = figures.chunks(length).map(|row| (column.width() - gaps(row)) / width(row));
            scales.fold(1.0, f64::min)
        };
        let longest = (2..=figures.len()).take_while(|length| scale_for(*length) >= LEAST_SCALE).last().unwrap_or(1);
        let length = figures.len().div_ceil(figures.len().div_ceil(longest));
        let (scale, mut strips) = (scale_for(length), Vec::new());
        for row in figures.chunks(length) {
            let tallest = row.iter().map(|(_, size)| size.height * scale).fold(0.0, f64::max);
            let spare = column.width() - width(row) * scale - gaps(row);
            let lead = if column.is_cell { column.set.align.lead(false) } else { 0.5 };
            let (mut strip, mut from) = (Strip::blank(tallest), spare * lead);
            for (figure, size) in row {
                let own = self.part(column, from, from + size.width * scale);
                let frame = Rect::new(own.edges[0], tallest - size.height * scale, own.edges[1], tallest);
                strip.items.extend(self.figure(figure, frame));
                let under = if row.len() == 1 { column } else { own }.with(9.0, GREY, italic()).aligned(Align::Center);
                let caption = self.label(&figure.caption, under, 8);
                if caption.height > 0.0 {
                    strip.put(caption, tallest + 4.0);
                }
                from += own.width() + FIGURE_GAP;
            }
            add_gap(&mut strips, FIGURE_GAP);
            strips.push(strip);
        }
        strips
    }

    fn figure(&self, figure: &Figure, frame: Rect) -> Vec<Item> {
        let edge = |path, width, dash| {
            Item::Shape(Shape::stroked(path, Stroke { paint: Paint::Solid(GREY), width, dash, round: true }))
        };
        match &figure.shown {
            Shown::Picture(picture) => {
                vec![Item::Image(Image { picture: picture.clone(), frame, window: frame, tint: None })]
            }
            Shown::Missing => {
                let column =
                    Column::new([frame.x0 + 4.0, frame.x1 - 4.0]).with(8.0, GREY, italic()).aligned(Align::Center);
                let name = self.label(&words(&figure.name), column, 4);
                let (top, mut strip) = (frame.center().y - name.height / 2.0, Strip::default());
                strip.put(name, top);
                strip.items.push(edge(frame.to_rounded_rect(4.0).to_path(0.1), 0.6, vec![3.0, 2.0]));
                strip.items
            }
            Shown::Card(card, side) => {
                let scene = if *side == Side::Face { &self.sides[*card].face } else { &self.sides[*card].back };
                let scale = frame.width() / scene.size.width;
                let cut = match scene.outline.is_rectangle() && !self.game.kind(*card).is_piece() {
                    true => scene.size.rect().to_rounded_rect(3.0 * MM).to_path(0.05),
                    false => scene.outline.path(scene.size),
                };
                let items = [filled(scene.size.rect(), Color::WHITE)].into_iter().chain(scene.items.iter().cloned());
                let face = Group { clip: Some(cut.clone()), ..Group::of(items.collect()) };
                let transform = Affine::scale(scale).then_translate(frame.origin().to_vec2());
                vec![Group { transform, ..Group::of(vec![face.into(), edge(cut, 0.35 / scale, Vec::new())]) }.into()]
            }
        }
    }
}
