//! A slice of the book that is never divided, such as a line, and the breaking of a run of them into pages.

use crate::scene::kurbo::Shape as _;
use crate::scene::{Affine, Color, Group, Item, Paint, Rect, Shape};

/// Across, it is measured from the page's edge; down, from its own top.
#[derive(Clone, Default)]
pub struct Strip {
    pub height: f64,
    /// Colours that lie under the items of every strip of the page.
    pub grounds: Vec<(Rect, Color)>,
    pub items: Vec<Item>,
    pub spots: Vec<(Rect, Spot)>,
    pub kind: Kind,
    /// It stays on the page of the next that is no gap.
    pub is_tied: bool,
    /// What comes before it at the top of a page: its table's header.
    pub header: Option<Box<Strip>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Content,
    /// It is dropped at the top of a page.
    Gap,
    NewPage,
}

/// Indexes into the book's links and headings.
#[derive(Clone, Copy)]
pub enum Spot {
    Link(usize),
    LinkToHeading(usize),
    Heading(usize),
}

impl Strip {
    pub fn blank(height: f64) -> Self {
        Self { height, ..Self::default() }
    }

    /// Draws `other` on this one, so far down.
    pub fn put(&mut self, other: Self, top: f64) {
        let down = |rect: Rect| rect + crate::scene::kurbo::Vec2::new(0.0, top);
        self.grounds.extend(other.grounds.into_iter().map(|(rect, color)| (down(rect), color)));
        self.spots.extend(other.spots.into_iter().map(|(rect, spot)| (down(rect), spot)));
        if !other.items.is_empty() {
            self.items.push(Group { transform: Affine::translate((0.0, top)), ..Group::of(other.items) }.into());
        }
        self.height = self.height.max(top + other.height);
    }

    pub fn append(&mut self, other: Self) {
        self.put(other, self.height);
    }

    /// Colours it from top to bottom, under all that it has.
    pub fn tint(&mut self, [left, right]: [f64; 2], color: Color) {
        // Neighbours overlap, or a viewer would show seams between them.
        self.grounds.insert(0, (Rect::new(left, 0.0, right, self.height + 0.5), color));
        self.header.iter_mut().for_each(|header| header.tint([left, right], color));
    }

    pub fn into_items(self) -> Vec<Item> {
        self.grounds.into_iter().map(|(rect, color)| filled(rect, color)).chain(self.items).collect()
    }
}

pub fn filled(rect: Rect, color: Color) -> Item {
    Item::Shape(Shape::filled(rect.to_path(0.1), Paint::Solid(color)))
}

pub fn stacked(strips: impl IntoIterator<Item = Strip>) -> Strip {
    let mut whole = Strip::default();
    strips.into_iter().for_each(|strip| whole.append(strip));
    whole
}

/// Gaps that meet are as high as the highest, and none opens a run.
pub fn add_gap(strips: &mut Vec<Strip>, height: f64) {
    match strips.last_mut() {
        Some(last) if last.kind == Kind::Gap => last.height = last.height.max(height),
        Some(last) => {
            let gap = Strip { kind: Kind::Gap, is_tied: last.is_tied, ..Strip::blank(height) };
            strips.push(gap);
        }
        None => {}
    }
}

/// One strip for each page, at most `room` high.
pub fn paginate(strips: &[&Strip], room: f64) -> Vec<Strip> {
    let mut pages = Vec::new();
    let (mut page, mut gaps) = (Strip::default(), Vec::new());
    for tied in strips.split_inclusive(|strip| !strip.is_tied || strip.kind == Kind::NewPage) {
        let whole: f64 = tied.iter().map(|strip| strip.height).sum();
        for (index, &strip) in tied.iter().enumerate() {
            let needed = if index == 0 && whole <= room { whole } else { strip.height };
            let used = page.height + gaps.iter().map(|gap: &Strip| gap.height).sum::<f64>();
            if strip.kind == Kind::Gap {
                gaps.push(strip.clone());
                continue;
            }
            if page.height > 0.0 && (strip.kind == Kind::NewPage || used + needed > room) {
                pages.push(std::mem::take(&mut page));
                strip.header.iter().for_each(|header| page.append((**header).clone()));
                gaps.clear();
            }
            let is_first = page.height == 0.0;
            gaps.drain(..).filter(|_| !is_first).chain([strip.clone()]).for_each(|strip| page.append(strip));
        }
    }
    pages.extend((page.height > 0.0 || pages.is_empty()).then_some(page));
    pages
}
