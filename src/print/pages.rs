//! Lays physical cards out on sheets of paper.

use std::collections::HashMap;

use super::grid::Grid;
use super::guides;
use super::label::Lettering;
use super::settings::{Layout, Marks, Settings};
use crate::diagnostic::{Diagnostics, Result};
use crate::digest::Digest;
use crate::layout::Sides;
use crate::paint::pdf::{Document, Drawing, Page};
use crate::scene::{Affine, Item, Rect, Scene};
use crate::units::{SAFE_MARGIN, Size};

/// `cards` has an entry for each copy. Each size of card gets sheets of its own.
pub fn pages<'a>(title: &str, cards: &[&'a Sides], settings: &Settings) -> Result<Document<'a>> {
    let mut faults = Diagnostics::default();
    let groups =
        by_size(cards).into_iter().filter_map(|(size, cards)| Some((faults.keep(Grid::new(size, settings))?, cards)));
    let groups: Vec<_> = groups.collect();
    faults.check()?;
    let flip = (settings.layout == Layout::Duplex).then_some(settings.flip);
    let document = Document { title: title.to_owned(), flip, drawings: Vec::new(), pages: Vec::new() };
    let mut press = Press { document, settings, lettering: Lettering::new(), drawn: HashMap::new() };
    let sheets: Vec<_> =
        groups.iter().flat_map(|(grid, cards)| cards.chunks(grid.slots()).map(move |cards| (grid, cards))).collect();
    let name: String = title.chars().take(30).collect();
    let name = if press.lettering.can_write(&name) { format!("{name} · ") } else { String::new() };
    for (index, (grid, cards)) in sheets.iter().enumerate() {
        press.sheet(grid, cards, &format!("{name}sheet {} of {}", index + 1, sheets.len()));
    }
    Ok(press.document)
}

fn by_size<'a>(cards: &[&'a Sides]) -> Vec<(Size, Vec<&'a Sides>)> {
    let mut groups: Vec<(Size, Vec<&Sides>)> = Vec::new();
    for &card in cards {
        match groups.iter_mut().find(|(size, _)| *size == card.face.size) {
            Some((_, group)) => group.push(card),
            None => groups.push((card.face.size, vec![card])),
        }
    }
    groups
}

pub fn rect_of(size: Size) -> Rect {
    Rect::new(0.0, 0.0, size.width, size.height)
}

struct Press<'a, 's> {
    document: Document<'a>,
    settings: &'s Settings,
    lettering: Lettering,
    /// The drawing of each Scene.
    drawn: HashMap<Digest, usize>,
}

/// One side of a sheet, as it is filled.
#[derive(Default)]
struct Side {
    placed: Vec<(usize, Affine)>,
    guides: Vec<Item>,
}

impl<'a> Press<'a, '_> {
    fn sheet(&mut self, grid: &Grid, cards: &[&'a Sides], caption: &str) {
        let is_folded = self.settings.layout == Layout::Fold;
        let area = if is_folded { grid.area.union(grid.behind().transform_rect_bbox(grid.area)) } else { grid.area };
        let (mut front, mut back) = (Side::default(), Side::default());
        for (slot, card) in cards.iter().enumerate() {
            self.place(&card.face, grid.front(slot), &mut front);
            match self.settings.layout {
                Layout::Duplex => self.place(&card.back, grid.back(slot), &mut back),
                Layout::Fold => self.place(&card.back, grid.back(slot), &mut front),
                Layout::Fronts => {}
            }
        }
        if self.settings.marks == Marks::Lines {
            front.guides.extend((0..cards.len()).map(|slot| guides::cut_line(grid.trim(slot))));
        }
        front.guides.extend(is_folded.then(|| guides::fold_line(grid, area)));
        self.page(grid, area, front, caption, Affine::IDENTITY);
        if self.settings.layout == Layout::Duplex {
            self.page(grid, area, back, &format!("{caption}, backs"), Affine::translate(self.settings.offset));
        }
    }

    fn place(&mut self, scene: &'a Scene, to_page: Affine, side: &mut Side) {
        let (trim, bleed) = (rect_of(scene.size), self.settings.bleed);
        let drawings = &mut self.document.drawings;
        let drawing = *self.drawn.entry(scene.hash).or_insert_with(|| {
            drawings.push(Drawing { items: scene.items.as_slice().into(), window: trim.inflate(bleed, bleed) });
            drawings.len() - 1
        });
        side.placed.push((drawing, to_page));
        if self.settings.proof {
            let trim = to_page.transform_rect_bbox(trim);
            side.guides.extend(guides::proof_lines(trim, trim.inset(-SAFE_MARGIN)));
        }
    }

    fn page(&mut self, grid: &Grid, area: Rect, Side { mut placed, mut guides }: Side, caption: &str, shift: Affine) {
        if self.settings.marks != Marks::None {
            guides.push(guides::crop_marks(grid, area));
        }
        if self.settings.footer {
            guides.extend(guides::footer(grid.page, area, &self.lettering, caption));
        }
        placed.push((self.document.drawings.len(), Affine::IDENTITY));
        self.document.drawings.push(Drawing { items: guides.into(), window: rect_of(grid.page) });
        placed.iter_mut().for_each(|(_, to_page)| *to_page = shift * *to_page);
        self.document.pages.push(Page { size: grid.page, placed });
    }
}
