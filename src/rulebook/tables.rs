//! Sets a table: the widths of its columns, and its rows as strips.

use super::flow::{Column, Flow, bold};
use super::strip::{Strip, stacked};
use super::{Block, Table};
use crate::layout::Type;
use crate::scene::Color;

const SIZE: f64 = 9.5;
const SMALLEST_SIZE: f64 = 6.0;
/// Across, in ems, and down.
const PADDING: [f64; 2] = [0.6, 3.2];

impl Flow<'_> {
    pub fn table(&self, table: &Table, whole: Column) -> Vec<Strip> {
        let column = Column { set: Type { size: SIZE, line_height: 1.25, ..whole.set }, is_cell: true, ..whole };
        let (widths, size) = self.widths(table, column);
        let column = column.with(size, column.set.color, column.look);
        let (mut strips, mut header) = (Vec::new(), None);
        for (index, cells) in table.cells.chunks(widths.len()).enumerate() {
            let is_header = table.has_header && index == 0;
            let (mut from, padding) = (0.0, PADDING[0] * size);
            let mut set_cell = |((cell, width), align): ((&Vec<Block>, &f64), _)| {
                from += width;
                let own = self.part(column, from - width + padding, from - padding).aligned(align);
                self.blocks(cell, if is_header { own.with(size, Color::WHITE, bold()) } else { own })
            };
            let set = cells.iter().zip(&widths).zip(table.aligns.iter().copied()).map(&mut set_cell).collect();
            let has_a_figure = cells.iter().flatten().any(|block| matches!(block, Block::Figures(_)));
            let mut row = self.row(set, has_a_figure);
            for strip in &mut row {
                if is_header {
                    strip.tint(whole.edges, self.colors.accent);
                } else {
                    strip.tint(whole.edges, if index % 2 == 0 { self.colors.ground } else { Color::WHITE });
                    strip.header.clone_from(&header);
                }
                strip.is_tied = is_header;
            }
            if let (true, [only]) = (is_header, &row[..]) {
                header = Some(Box::new(only.clone())).filter(|header| header.height < self.room / 4.0);
            }
            strips.extend(row);
        }
        strips.last_mut().into_iter().for_each(|last| last.append(self.rule(whole, 0.7)));
        strips
    }

    /// One strip, unless it is too high to move to the next page whole.
    fn row(&self, cells: Vec<Vec<Strip>>, is_centred: bool) -> Vec<Strip> {
        let mut cells: Vec<_> = cells.into_iter().map(|strips| strips.into_iter().peekable()).collect();
        let mut row = Vec::new();
        loop {
            let take = |cell: &mut std::iter::Peekable<std::vec::IntoIter<Strip>>| {
                let mut height = 0.0;
                stacked(std::iter::from_fn(|| {
                    cell.next_if(|_| height < self.room / 3.0).inspect(|it| height += it.height)
                }))
            };
            let parts: Vec<Strip> = cells.iter_mut().map(take).collect();
            let top = if row.is_empty() { PADDING[1] } else { 0.0 };
            let highest = parts.iter().map(|part| part.height).fold(0.0, f64::max);
            let is_last = cells.iter_mut().all(|cell| cell.peek().is_none());
            let mut strip = Strip::blank(top + highest + if is_last { PADDING[1] } else { 0.0 });
            for part in parts {
                let lead = if is_centred && is_last && row.is_empty() { (highest - part.height) / 2.0 } else { 0.0 };
                strip.put(part, top + lead);
            }
            row.push(strip);
            if is_last {
                return row;
            }
        }
    }

    /// The columns' widths, which fill `column`, and the size of text at which their words fit.
    fn widths(&self, table: &Table, column: Column) -> (Vec<f64>, f64) {
        let count = table.aligns.len();
        // The least that each can do with, and what it would like.
        let mut wants = vec![[0.0_f64; 2]; count];
        for (index, cell) in table.cells.iter().enumerate() {
            let column = if table.has_header && index < count { Column { look: bold(), ..column } } else { column };
            for block in cell {
                let own = match block {
                    Block::Paragraph(text) => {
                        self.book.typesetter.widths(self.game, &self.styled(text, column), column.set)
                    }
                    Block::Figures(figures) => {
                        let widths = || figures.iter().map(|figure| self.figure_size(figure, column).width);
                        [widths().fold(0.0, f64::max), widths().map(|width| width + 8.0).sum::<f64>() - 8.0]
                    }
                    _ => [0.0, column.width()],
                };
                let want = &mut wants[index % count];
                // One endless word is broken, and does not shrink the rest.
                *want = [want[0].max(own[0].min(column.width() / 3.0)), want[1].max(own[1].min(column.width() * 2.0))];
            }
        }
        let padded = |width: f64| width + 2.0 * PADDING[0] * SIZE + 0.1;
        let [least, liked] = [0, 1].map(|which| wants.iter().map(|want| padded(want[which])).sum::<f64>());
        let width = |[own_least, own_liked]: [f64; 2]| match column.width() {
            room if room >= liked => padded(own_liked) * room / liked,
            room if room > least => padded(own_least) + (own_liked - own_least) * (room - least) / (liked - least),
            room => padded(own_least) * room / least,
        };
        (wants.into_iter().map(width).collect(), (SIZE * column.width() / least).clamp(SMALLEST_SIZE, SIZE))
    }
}
