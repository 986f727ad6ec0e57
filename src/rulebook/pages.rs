//! The booklet: its title, contents and page numbers, as a PDF.

use super::colors::{Colors, GREY, INK};
use super::flow::{Column, Flow, GAP, bold};
use super::strip::{Kind, Spot, Strip, add_gap, filled, paginate, stacked};
use super::{Block, Link, Rulebook, plain};
use crate::diagnostic::{Diagnostic, Result};
use crate::digest::Digest;
use crate::game::Game;
use crate::layout::{KnownSides, Scenes};
use crate::markup::{Look, words};
use crate::paint::pdf::{self, Bookmark, Destination, Document, Drawing, Failure, Navigation, Page};
use crate::scene::{Affine, Color, Rect};
use crate::units::{INCH, MM, Size};

/// Rises when the same book comes to be laid out differently, so that no PDF of an earlier build is kept.
const EDITION: u32 = 1;
const SIDE_MARGIN: f64 = 15.0 * MM;
const TOP_MARGIN: f64 = 15.0 * MM;
const BOTTOM_MARGIN: f64 = 19.0 * MM;
const FEWEST_PAGES_WITH_CONTENTS: usize = 4;

/// Half of the paper, so that a printer's booklet setting folds it.
fn page_size(game: &Game) -> Size {
    let paper = game.print.paper.as_ref().map(|paper| paper.0.trim().to_lowercase());
    match paper.as_deref() {
        Some("letter" | "legal" | "tabloid") => Size::new(5.5 * INCH, 8.5 * INCH),
        _ => Size::new(148.0 * MM, 210.0 * MM),
    }
}

impl Rulebook {
    /// Of all that decides the bytes of its PDF. `sides` has one for each of the game's cards.
    pub fn source(&self, game: &Game, sides: &[KnownSides]) -> Digest {
        let cards = self.content.cards.iter().map(|&(card, side)| (sides[card].hash(side), game.kind(card) as u8));
        let back = sides.first().map(|sides| sides.back.hash);
        Digest::of(&(self.hash, &cards.collect::<Vec<_>>()[..], back, page_size(game).width, (EDITION, pdf::EDITION)))
    }

    pub fn pdf(&self, game: &Game, scenes: &Scenes) -> Result<Vec<u8>> {
        let sides = &scenes.only(self.content.cards.iter().map(|(card, _)| *card).chain([0]))?;
        let size = page_size(game);
        let colors = Colors::of(sides.first().map(|sides| &*sides.back));
        let flow = Flow { book: self, game, sides, colors, room: size.height - TOP_MARGIN - BOTTOM_MARGIN };
        let pages = flow.pages(size);
        let navigation = self.navigation(&pages);
        let drawing = |page: Strip| Drawing { items: page.into_items().into(), window: size.rect() };
        let document = Document {
            title: self.title(),
            flip: None,
            pages: (0..pages.len()).map(|index| Page { size, placed: vec![(index, Affine::IDENTITY)] }).collect(),
            drawings: pages.into_iter().map(drawing).collect(),
        };
        let mut bytes = Vec::new();
        match pdf::write_with(&document, Some(&navigation), &mut bytes, &()) {
            Ok(()) => Ok(bytes),
            Err(Failure::Pictures(faults)) => Err(faults),
            Err(Failure::Writing(error)) => Err(Diagnostic::error(format!("cannot make the rulebook: {error}")).into()),
        }
    }

    /// For each heading, the index of its page and its place there. The title's is the very top.
    fn heading_places(&self, pages: &[Strip]) -> Vec<(usize, f64)> {
        let mut places = vec![(0, 0.0); self.content.headings.len()];
        for (index, page) in pages.iter().enumerate() {
            for (rect, spot) in &page.spots {
                if let Spot::Heading(heading) = spot {
                    places[*heading] = (index, rect.y0 - GAP);
                }
            }
        }
        places
    }

    fn navigation(&self, pages: &[Strip]) -> Navigation {
        let places = self.heading_places(pages);
        let heading = |heading: usize| Destination::Page { index: places[heading].0, top: places[heading].1 };
        let link = |&(rect, spot): &(Rect, Spot)| match spot {
            Spot::LinkToHeading(index) => Some((rect, heading(index))),
            Spot::Link(link) => match &self.content.links[link] {
                Link::Web(address) => Some((rect, Destination::Web(address.clone()))),
                Link::Heading(index) => Some((rect, heading(*index))),
                Link::Card(_) | Link::Nowhere => None,
            },
            Spot::Heading(_) => None,
        };
        let headings = self.content.headings.iter().enumerate().skip(usize::from(self.content.has_own_title));
        let bookmarks = headings.map(|(index, own)| Bookmark {
            title: plain(&own.text),
            destination: heading(index),
            depth: own.depth,
        });
        Navigation {
            links: pages.iter().map(|page| page.spots.iter().filter_map(link).collect()).collect(),
            bookmarks: bookmarks.collect(),
        }
    }
}

impl Flow<'_> {
    /// Each is measured from the top of its paper.
    fn pages(&self, size: Size) -> Vec<Strip> {
        let (column, content) = (Column::new([SIDE_MARGIN, size.width - SIDE_MARGIN]), &self.book.content);
        let (opening, rest) = content.opening();
        let mut strips = vec![self.title(size, column)];
        // A short first paragraph says what the game is.
        let (lead, opening) = opening.split_at(match opening {
            [Block::Paragraph(text), ..] if !rest.is_empty() && plain(text).chars().count() <= 300 => 1,
            _ => 0,
        });
        for (blocks, column) in [(lead, column.with(12.5, INK, Look::default())), (opening, column)] {
            strips.extend(self.blocks(blocks, column));
            add_gap(&mut strips, 2.0 * GAP);
        }
        add_gap(&mut strips, 3.0 * GAP);
        let rest = self.blocks(rest, column);
        let with = |contents: Vec<Strip>| {
            paginate(&strips.iter().chain(&contents).chain(&rest).collect::<Vec<_>>(), self.room)
        };
        let mut pages = with(Vec::new());
        if pages.len() >= FEWEST_PAGES_WITH_CONTENTS {
            let opened = paginate(&strips.iter().collect::<Vec<_>>(), self.room);
            let room = self.room - opened.last().map_or(0.0, |page| page.height) - 3.0 * GAP;
            // The contents take the same room whatever their numbers are, so the second pass has the right ones.
            for _ in 0..2 {
                pages = with(self.contents(&self.book.heading_places(&pages), column, room));
            }
        }
        let on_paper = |(index, text)| {
            let mut page = Strip::default();
            page.put(text, TOP_MARGIN);
            if index > 0 {
                page.put(self.footer(index + 1, column), size.height - BOTTOM_MARGIN + 7.0 * MM);
            }
            page
        };
        pages.into_iter().enumerate().map(on_paper).collect()
    }

    /// On a band that reaches the paper's edges.
    fn title(&self, size: Size, column: Column) -> Strip {
        let title = &self.book.content.title;
        let mut column =
            column.with(if plain(title).chars().count() <= 24 { 34.0 } else { 24.0 }, Color::WHITE, bold());
        column.set.line_height = 1.1;
        let mut strip = Strip::default();
        strip.put(self.label(title, column, 8), 4.0 * MM);
        let bottom = strip.height + 7.0 * MM;
        strip.grounds.push((Rect::new(0.0, -TOP_MARGIN, size.width, bottom + 3.0), self.colors.line));
        strip.grounds.push((Rect::new(0.0, -TOP_MARGIN, size.width, bottom), self.colors.accent));
        Strip { height: bottom + 8.0 * MM, ..strip }
    }

    /// It has no heading, and so needs no translation. `room` is what is left of the page that it follows on.
    fn contents(&self, places: &[(usize, f64)], whole: Column, room: f64) -> Vec<Strip> {
        const NUMBER: f64 = 24.0;
        const ENTRY: f64 = 17.0;
        let (content, mut strips) = (&self.book.content, Vec::new());
        for index in content.contents((room / ENTRY) as usize) {
            let heading = &content.headings[index];
            let (size, color, look) = [(10.5, self.colors.accent, bold()), (10.0, INK, Look::default())][heading.depth];
            let (column, width) = (whole.with(size, color, look), whole.width());
            let mut entry = Strip::default();
            let title = self.part(column, 12.0 * heading.depth as f64, width - NUMBER);
            entry.put(self.label(&heading.text, title, 3), 1.5);
            let number = self.part(column, width - NUMBER, width).aligned(self.end());
            entry.put(stacked(self.lines(&words((places[index].0 + 1).to_string()), number)), 1.5);
            let [left, right] = whole.edges;
            entry.height += 1.5;
            entry.items.push(filled(Rect::new(left, entry.height - 0.3, right, entry.height), self.colors.line));
            entry.spots = vec![(Rect::new(left, 0.0, right, entry.height), Spot::LinkToHeading(index))];
            strips.push(Strip { is_tied: true, ..entry });
        }
        strips.last_mut().into_iter().for_each(|last| last.is_tied = false);
        let left = room - strips.iter().map(|entry| entry.height).sum::<f64>();
        match !strips.is_empty() && (0.0..self.room / 4.0).contains(&left) {
            true => strips.push(Strip { kind: Kind::NewPage, ..Strip::default() }),
            false => add_gap(&mut strips, 4.0 * GAP),
        }
        strips
    }

    fn footer(&self, number: usize, column: Column) -> Strip {
        let (title, width) = (column.with(8.5, GREY, Look { small_caps: true, ..Look::default() }), column.width());
        let mut footer = self.label(&words(self.book.title()), self.part(title, 0.0, width - 30.0), 1);
        let at_the_end = column.with(8.5, self.colors.accent, bold()).aligned(self.end());
        footer.put(stacked(self.lines(&words(number.to_string()), at_the_end)), 0.0);
        footer
    }
}
