//! Lays physical cards and pieces out on sheets of paper, and puts the sheets' sides in order.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::grid::{Grid, Mirror};
use super::guides::{self, Footer};
use super::label::Lettering;
use super::pack::Bed;
use super::settings::{Layout, Marks, Settings};
use super::split::Split;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::digest::Digest;
use crate::game::Kind;
use crate::layout::Sides;
use crate::paint::Painter;
use crate::paint::pdf::{Document, Drawing, Page};
use crate::scene::kurbo::Vec2;
use crate::scene::{Affine, Item, Rect, Scene, mirror_across};
use crate::units::Size;

/// `copies` has an entry for each.
pub fn pages<'a>(title: &str, copies: &[(Kind, &'a Sides)], settings: &Settings) -> Result<Document<'a>> {
    let mut press = Press::new(title, settings);
    press.copies(copies)?;
    Ok(press.bind()?)
}

/// Each bundle gets sheets of its own, which are headed with its title.
pub fn bundled_pages<'a>(
    title: &str,
    bundles: &[(&str, Vec<(Kind, &'a Sides)>)],
    settings: &Settings,
) -> Result<Document<'a>> {
    let mut press = Press::new(title, settings);
    for (title, copies) in bundles {
        let first = press.sheets.len();
        press.copies(copies)?;
        // What the margin's font cannot write of a title is left out; its numbers stay.
        let title: Vec<&str> = title.split_whitespace().filter(|word| press.lettering.can_write(word)).collect();
        let (title, count) = (title.join(" "), press.sheets.len() - first);
        for (sheet, number) in press.sheets[first..].iter_mut().zip(1..) {
            sheet.heading =
                Some(if count == 1 { title.clone() } else { format!("{title}, sheet {number} of {count}") });
        }
    }
    Ok(press.bind()?)
}

type Made<T = ()> = std::result::Result<T, Diagnostic>;
type Placed = Vec<(usize, Affine)>;

#[derive(Clone, Copy)]
struct Printed<'a> {
    face: &'a Scene,
    /// A board or a die's face may have none.
    back: Option<&'a Scene>,
}

struct Press<'a> {
    document: Document<'a>,
    settings: Settings,
    lettering: Lettering,
    painter: Painter,
    /// The drawing of each Scene, and of the lines over it.
    drawn: HashMap<(Digest, Layer), usize>,
    /// The drawings of margins and lines, which are written before the designs.
    guides: HashSet<usize>,
    sheets: Vec<Sheet>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layer {
    Design,
    CutLine,
    ProofLines,
}

/// What the sheets of one kind share.
#[derive(Clone, Copy)]
struct Plate {
    page: Size,
    mirror: Mirror,
    /// What the cards take up.
    area: Rect,
    footer: Option<Footer>,
    /// The drawing of all that is round the cards.
    margins: usize,
}

#[derive(Clone)]
struct Sheet {
    plate: Plate,
    front: Placed,
    /// Empty if it is left blank.
    back: Placed,
    heading: Option<String>,
}

impl<'a> Press<'a> {
    fn new(title: &str, &settings: &Settings) -> Self {
        let document = Document { title: title.to_owned(), flip: None, drawings: Vec::new(), pages: Vec::new() };
        let (painter, drawn, guides, sheets) = Default::default();
        Self { document, settings, lettering: Lettering::new(), painter, drawn, guides, sheets }
    }

    /// Each size of rectangular card gets sheets of its own, to be cut right across.
    fn copies(&mut self, copies: &[(Kind, &'a Sides)]) -> Result<()> {
        let (mut faults, bed) = (Diagnostics::default(), Bed::new(&self.settings));
        let (mut cards, mut pieces, mut boards) = (Vec::<Vec<Printed>>::new(), Vec::new(), Vec::new());
        let mut fits = HashMap::new();
        for &(kind, sides) in copies {
            let has_back = matches!(kind, Kind::Card | Kind::Token | Kind::Tile) || sides.has_own_back();
            let copy = Printed { face: &sides.face, back: has_back.then_some(&sides.back) };
            let is_plain_card = kind == Kind::Card && copy.face.outline.is_rectangle();
            if !is_plain_card && *fits.entry(copy.face.hash).or_insert_with(|| bed.holds(copy.face)) {
                pieces.push(copy);
            } else if kind != Kind::Card {
                boards.push(copy);
            } else if let Some(alike) = cards.iter_mut().find(|alike| alike[0].face.size == copy.face.size) {
                alike.push(copy);
            } else {
                cards.push(vec![copy]);
            }
        }
        for alike in cards {
            faults.keep(self.cards(&alike));
        }
        pieces.sort_by_key(|piece| piece.back.is_none());
        faults.keep(self.pieces(&bed, &pieces));
        let look = |board: &Printed| (board.face.hash, board.back.map(|back| back.hash));
        let mut boards = boards.chunk_by(|a, b| look(a) == look(b));
        faults.keep(boards.try_for_each(|alike| self.board(alike[0], alike.len())));
        faults.check().map(drop)
    }

    fn cards(&mut self, cards: &[Printed<'a>]) -> Made {
        let grid = Grid::new(cards[0].face.size, &self.settings)?;
        let plate = self.plate((grid.page, grid.mirror), grid.area, Some(grid.cuts()));
        cards.chunks(grid.slots()).try_for_each(|cards| {
            let seats: Vec<_> = cards.iter().enumerate().map(|(slot, card)| (*card, grid.front(slot))).collect();
            self.sheet(plate, &seats, self.settings.marks == Marks::Lines)
        })
    }

    /// No straight cut runs between pieces, so each has its own line.
    fn pieces(&mut self, bed: &Bed, pieces: &[Printed<'a>]) -> Made {
        bed.pack(&pieces.iter().map(|piece| piece.face).collect::<Vec<_>>()).into_iter().try_for_each(|seats| {
            let seats: Vec<_> = seats.into_iter().map(|(piece, to_page)| (pieces[piece], to_page)).collect();
            // The footer takes the room that the pieces leave, on the back as on the front.
            let taken = seats.iter().map(|(piece, to_page)| {
                to_page.transform_rect_bbox(piece.face.outline.bounds(piece.face.size).inset(1.2 * self.settings.bleed))
            });
            let taken = taken.reduce(|all, one| all.union(one)).unwrap_or(bed.area).intersect(bed.area);
            let is_one_sided = matches!(self.settings.layout, Layout::Fronts | Layout::Fold);
            let taken =
                if is_one_sided { taken } else { taken.union(bed.mirror.of(bed.page).transform_rect_bbox(taken)) };
            let plate = self.plate((bed.page, bed.mirror), taken, None);
            self.sheet(plate, &seats, self.settings.marks != Marks::None)
        })
    }

    fn board(&mut self, board: Printed<'a>, copies: usize) -> Made {
        let (face, Settings { layout, marks, proof, flip, .. }) = (board.face, self.settings);
        let split = Split::new(face.outline.bounds(face.size), &self.settings)?;
        let (page, mirror, mut sheets) = (split.page, Mirror::of_flip(flip, split.page), Vec::new());
        let mut front = self.design(face)?.into_owned();
        front.extend((marks != Marks::None && !face.outline.is_rectangle()).then(|| guides::cut_line(face)));
        front.extend(proof.then(|| guides::proof_lines_of(face)).into_iter().flatten());
        let back = board.back.filter(|_| layout != Layout::Fronts).map(|back| self.design(back)).transpose()?;
        for part in split.parts() {
            let area = part.to_page.transform_rect_bbox(part.window);
            let footer = self.footer(page, area);
            let margins = self.draw(Vec::from_iter(footer.map(|footer| footer.ruler(&self.lettering))), page.rect());
            let marks = if marks == Marks::None { Vec::new() } else { split.marks(&part, &self.lettering) };
            let marks = (self.draw(marks, page.rect()), Affine::IDENTITY);
            let (plate, turned) = (Plate { page, mirror, area, footer, margins }, mirror_across(face.size));
            let front = vec![(self.draw(front.clone(), part.window), part.to_page), marks];
            let back = back.clone().map(|back| self.draw(back, turned.transform_rect_bbox(part.window)));
            let back = Vec::from_iter(back.map(|back| (back, mirror.of(page) * part.to_page * turned)));
            // No page of a board has room for its back beside it.
            if layout == Layout::Fold && !back.is_empty() {
                sheets.extend([front, back].map(|front| Sheet { plate, front, back: Vec::new(), heading: None }));
            } else {
                sheets.push(Sheet { plate, front, back, heading: None });
            }
        }
        self.sheets.extend(std::iter::repeat_n(sheets, copies).flatten());
        Ok(())
    }

    fn draw(&mut self, items: impl Into<Cow<'a, [Item]>>, window: Rect) -> usize {
        self.document.drawings.push(Drawing { items: items.into(), window });
        self.document.drawings.len() - 1
    }

    fn footer(&self, page: Size, area: Rect) -> Option<Footer> {
        Footer::new(page, area).filter(|_| self.settings.footer)
    }

    /// `area` is that of the fronts.
    fn plate(&mut self, (page, mirror): (Size, Mirror), area: Rect, cuts: Option<[Vec<f64>; 2]>) -> Plate {
        let is_folded = self.settings.layout == Layout::Fold;
        let area = if is_folded { area.union(mirror.of(page).transform_rect_bbox(area)) } else { area };
        let footer = self.footer(page, area);
        let margins = [
            cuts.filter(|_| self.settings.marks != Marks::None).map(|cuts| guides::crop_marks(cuts, area)),
            is_folded.then(|| guides::fold_line(mirror, area)),
            footer.map(|footer| footer.ruler(&self.lettering)),
        ];
        let margins = self.draw(margins.into_iter().flatten().collect::<Vec<_>>(), page.rect());
        self.guides.insert(margins);
        Plate { page, mirror, area, footer, margins }
    }

    /// A card is turned over as a book's page is, so its back is its front mirrored twice: once by that turn, and once
    /// by the sheet's.
    fn sheet(&mut self, plate: Plate, seats: &[(Printed<'a>, Affine)], has_cut_lines: bool) -> Made {
        let Settings { layout, proof, .. } = self.settings;
        let behind = |(copy, to_page): &(Printed<'a>, Affine)| {
            Some((copy.back?, plate.mirror.of(plate.page) * *to_page * mirror_across(copy.face.size)))
        };
        let faces: Vec<_> = seats.iter().map(|(copy, to_page)| (copy.face, *to_page)).collect();
        let backs: Vec<_> = seats.iter().filter(|_| layout != Layout::Fronts).filter_map(behind).collect();
        let (cut, proof) = (has_cut_lines.then_some(Layer::CutLine), proof.then_some(Layer::ProofLines));
        let faces = if layout == Layout::Backs { &[] } else { &faces[..] };
        let (mut front, mut back) = (self.place(faces, [cut, proof])?, self.place(&backs, [None, proof])?);
        if layout == Layout::Fold {
            front.append(&mut back);
        }
        self.sheets.push(Sheet { plate, front, back, heading: None });
        Ok(())
    }

    /// The lines come after all of the cards, so that no card hides half of its neighbour's.
    fn place(&mut self, sides: &[(&'a Scene, Affine)], lines: [Option<Layer>; 2]) -> Made<Placed> {
        let layers = [Layer::Design].into_iter().chain(lines.into_iter().flatten());
        let all = layers.flat_map(|layer| sides.iter().map(move |&(scene, to_page)| (scene, layer, to_page)));
        all.map(|(scene, layer, to_page)| Ok((self.drawing_of(scene, layer)?, to_page))).collect()
    }

    fn drawing_of(&mut self, scene: &'a Scene, layer: Layer) -> Made<usize> {
        let shared = layer != Layer::Design && scene.outline.is_rectangle();
        let key = (if shared { Digest::of(&(scene.size.width, scene.size.height)) } else { scene.hash }, layer);
        if let Some(&drawing) = self.drawn.get(&key) {
            return Ok(drawing);
        }
        let (items, margin) = match layer {
            Layer::Design if scene.outline.is_rectangle() => (self.design(scene)?, self.settings.bleed),
            // The corners of a hex's bleed reach further than its sides.
            Layer::Design => (self.design(scene)?, 1.2 * self.settings.bleed),
            Layer::CutLine => (vec![guides::cut_line(scene)].into(), 1.0),
            Layer::ProofLines => (guides::proof_lines_of(scene).into(), 1.0),
        };
        let drawing = self.draw(items, scene.size.rect().inset(margin));
        self.drawn.insert(key, drawing);
        self.guides.extend((layer != Layer::Design).then_some(drawing));
        Ok(drawing)
    }

    /// No more of a side than its outline and its bleed.
    fn design(&self, scene: &'a Scene) -> Made<Cow<'a, [Item]>> {
        if scene.outline.is_rectangle() {
            return Ok(scene.items[..].into());
        }
        Ok(vec![scene.clipped(self.painter.with_bleed(scene, self.settings.bleed)?, self.settings.bleed)].into())
    }

    /// Sheets with nothing behind come last, so that the others can be fed in again as they are.
    fn bind(mut self) -> Made<Document<'a>> {
        let mut sheets = std::mem::take(&mut self.sheets);
        sheets.sort_by_key(|sheet| sheet.back.is_empty());
        let two_sided = sheets.iter().filter(|sheet| !sheet.back.is_empty()).count();
        let (fronts, backs) =
            ((0..sheets.len()).map(|sheet| (sheet, false)), (0..two_sided).map(|sheet| (sheet, true)));
        let order: Vec<(usize, bool)> = match self.settings.layout {
            Layout::Duplex if two_sided > 0 => {
                self.document.flip = Some(self.settings.flip);
                fronts.flat_map(|(sheet, _)| [(sheet, false), (sheet, true)]).collect()
            }
            Layout::Backs if two_sided == 0 && !sheets.is_empty() => {
                return Err(Diagnostic::error("none of these has a back to print").hint("use --layout fronts"));
            }
            Layout::Backs => backs.collect(),
            _ => fronts.chain(backs).collect(),
        };
        let name: String = self.document.title.chars().take(30).collect();
        let name = if self.lettering.can_write(&name) { format!("{name} · ") } else { String::new() };
        for (index, is_back) in order {
            let (Sheet { plate, front, back, heading }, caption) =
                (&sheets[index], format!("{name}sheet {} of {}", index + 1, sheets.len()));
            let heading =
                heading.as_ref().and_then(|text| guides::heading(&self.lettering, text, plate.page, plate.area));
            let heading = heading.map(|heading| (self.draw(vec![heading], plate.page.rect()), Affine::IDENTITY));
            let headed = |side: &Placed| side.iter().copied().chain(heading).collect();
            match is_back {
                false => self.page(*plate, headed(front), &caption, Vec2::ZERO),
                true if back.is_empty() => self.document.pages.push(Page { size: plate.page, placed: Vec::new() }),
                true => self.page(*plate, headed(back), &format!("{caption}, backs"), self.settings.offset),
            }
        }
        Ok(self.in_order_of_use())
    }

    /// Numbers the drawings as the pages first show them, and drops those that none does.
    fn in_order_of_use(mut self) -> Document<'a> {
        let mut waiting: Vec<_> = self.document.drawings.drain(..).map(Some).collect();
        let mut numbers = vec![0; waiting.len()];
        for page in &mut self.document.pages {
            let mut shown: Vec<usize> = page.placed.iter().map(|(drawing, _)| *drawing).collect();
            shown.sort_by_key(|drawing| self.guides.get(drawing).map_or(usize::MAX, |drawing| *drawing));
            for (old, drawing) in shown.into_iter().filter_map(|old| Some((old, waiting[old].take()?))) {
                numbers[old] = self.document.drawings.len();
                self.document.drawings.push(drawing);
            }
            page.placed.iter_mut().for_each(|(drawing, _)| *drawing = numbers[*drawing]);
        }
        self.document
    }

    fn page(&mut self, plate: Plate, mut placed: Placed, caption: &str, shift: Vec2) {
        let caption = plate.footer.and_then(|footer| footer.caption(&self.lettering, caption));
        let caption = caption.map(|caption| self.draw(vec![caption], plate.page.rect()));
        placed.extend([plate.margins].into_iter().chain(caption).map(|drawing| (drawing, Affine::IDENTITY)));
        placed.iter_mut().for_each(|(_, to_page)| *to_page = to_page.then_translate(shift));
        self.document.pages.push(Page { size: plate.page, placed });
    }
}
