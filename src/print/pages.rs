//! Lays physical cards out on sheets of paper.

use std::borrow::Cow;
use std::collections::HashMap;

use super::grid::Grid;
use super::guides::{self, Footer};
use super::label::Lettering;
use super::settings::{Layout, Marks, Settings};
use crate::diagnostic::{Diagnostics, Result};
use crate::digest::Digest;
use crate::layout::Sides;
use crate::paint::pdf::{Document, Drawing, Page};
use crate::scene::kurbo::Vec2;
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
    let sheets: usize = groups.iter().map(|(grid, cards)| cards.len().div_ceil(grid.slots())).sum();
    let name: String = title.chars().take(30).collect();
    let name = if press.lettering.can_write(&name) { format!("{name} · ") } else { String::new() };
    let mut captions = (1..).map(|sheet| format!("{name}sheet {sheet} of {sheets}"));
    for (grid, cards) in groups {
        let plate = press.plate(grid);
        cards
            .chunks(plate.grid.slots())
            .zip(&mut captions)
            .for_each(|(cards, caption)| press.sheet(&plate, cards, &caption));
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

/// What the sheets of one size of card share. Each number is a drawing.
struct Plate {
    grid: Grid,
    footer: Option<Footer>,
    margins: usize,
    /// Goes over each front.
    cut_line: Option<usize>,
    /// Goes over each front and back.
    proof_lines: Option<usize>,
}

type Placed = Vec<(usize, Affine)>;

impl<'a> Press<'a, '_> {
    fn draw(&mut self, items: impl Into<Cow<'a, [Item]>>, window: Rect) -> usize {
        self.document.drawings.push(Drawing { items: items.into(), window });
        self.document.drawings.len() - 1
    }

    fn plate(&mut self, grid: Grid) -> Plate {
        let &Settings { layout, marks, proof, footer, .. } = self.settings;
        let is_folded = layout == Layout::Fold;
        let area = if is_folded { grid.area.union(grid.behind().transform_rect_bbox(grid.area)) } else { grid.area };
        let footer = Footer::new(grid.page, area).filter(|_| footer);
        let margins = [
            (marks != Marks::None).then(|| guides::crop_marks(&grid, area)),
            is_folded.then(|| guides::fold_line(&grid, area)),
            footer.as_ref().map(|footer| footer.ruler(&self.lettering)),
        ];
        let (trim, around) = (rect_of(grid.card), rect_of(grid.card).inflate(1.0, 1.0));
        Plate {
            margins: self.draw(margins.into_iter().flatten().collect::<Vec<_>>(), rect_of(grid.page)),
            cut_line: (marks == Marks::Lines).then(|| self.draw(vec![guides::cut_line(trim)], around)),
            proof_lines: proof.then(|| self.draw(guides::proof_lines(trim, trim.inset(-SAFE_MARGIN)), around)),
            grid,
            footer,
        }
    }

    fn sheet(&mut self, plate: &Plate, cards: &[&'a Sides], caption: &str) {
        let slots = || cards.iter().enumerate();
        let faces = slots().map(|(slot, card)| (&*card.face, plate.grid.front(slot)));
        let backs = slots().map(|(slot, card)| (&*card.back, plate.grid.back(slot)));
        let mut front = self.place(faces, &[plate.cut_line, plate.proof_lines]);
        if self.settings.layout == Layout::Fold {
            front.extend(self.place(backs.clone(), &[plate.proof_lines]));
        }
        self.page(plate, front, caption, Vec2::ZERO);
        if self.settings.layout == Layout::Duplex {
            let back = self.place(backs, &[plate.proof_lines]);
            self.page(plate, back, &format!("{caption}, backs"), self.settings.offset);
        }
    }

    /// The lines come after all of the cards, so that no card hides half of its neighbour's.
    fn place(&mut self, scenes: impl Iterator<Item = (&'a Scene, Affine)>, lines: &[Option<usize>]) -> Placed {
        let cards: Placed = scenes.map(|(scene, to_page)| (self.drawing_of(scene), to_page)).collect();
        let lines = lines.iter().flatten().flat_map(|&line| cards.iter().map(move |&(_, to_page)| (line, to_page)));
        cards.iter().copied().chain(lines).collect()
    }

    fn drawing_of(&mut self, scene: &'a Scene) -> usize {
        if let Some(&drawing) = self.drawn.get(&scene.hash) {
            return drawing;
        }
        let drawing = self.draw(&scene.items, rect_of(scene.size).inflate(self.settings.bleed, self.settings.bleed));
        self.drawn.insert(scene.hash, drawing);
        drawing
    }

    fn page(&mut self, plate: &Plate, mut placed: Placed, caption: &str, shift: Vec2) {
        let caption = plate.footer.as_ref().and_then(|footer| footer.caption(&self.lettering, caption));
        let caption = caption.map(|caption| self.draw(vec![caption], rect_of(plate.grid.page)));
        placed.extend([plate.margins].into_iter().chain(caption).map(|drawing| (drawing, Affine::IDENTITY)));
        placed.iter_mut().for_each(|(_, to_page)| *to_page = to_page.then_translate(shift));
        self.document.pages.push(Page { size: plate.grid.page, placed });
    }
}
