//! Where a layer ended up on one card, and how hard pressed it is there. A build keeps none of this.

use super::element::{Content, Element, Flow};
use super::page::Page;
use crate::expr::Scope;
use crate::scene::{Affine, Item, Rect};
use crate::template::Direction;
use crate::units::INCH;

pub struct Placed {
    /// The layer's name. A repeated layer is placed several times.
    pub layer: String,
    pub scope: Scope,
    /// In the template's lengths, before any turning.
    pub frame: Rect,
    /// Less than `frame` for a group that hugs.
    pub taken: Rect,
    pub to_card: Affine,
    /// Its own share of the turning.
    pub degrees: f64,
    /// Of the row or column that it stands in.
    pub line: Option<Direction>,
    /// If it were made longer, its near end would stay and its neighbours would make room.
    pub pushes: bool,
    /// It draws something inside its box, as a bare group or a border does not.
    pub is_filled: bool,
    pub has_border: bool,
    pub is_text: bool,
    pub letters: usize,
    /// Of its largest letters once they are fitted, in the template's points.
    pub type_size: f64,
    pub art: Option<Art>,
    /// Its text overflows or leaves the safe zone, or its art is soft.
    pub has_warning: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Art {
    Unnamed,
    Missing,
    Vector,
    Dpi(f64),
}

impl Placed {
    /// `items` are those of the element's content.
    pub(super) fn note(
        all: &mut Vec<Self>,
        element: &Element,
        page: &Page,
        [frame, taken]: [Rect; 2],
        items: &[Item],
        has_warning: bool,
    ) {
        let Some(scope) = &element.scope else { return };
        let (mut letters, mut type_size, mut dpi) = (0, 0.0f64, None);
        visit(items, &mut |item| match item {
            Item::Glyphs(run) if run.outline.is_none() => {
                letters += run.text.chars().count();
                type_size = type_size.max(run.size);
            }
            Item::Image(image) if !image.picture.is_vector() => {
                dpi = Some(image.picture.width / image.frame.width() * INCH / page.scale);
            }
            _ => {}
        });
        let (art, is_filled) = match &element.content {
            Content::Image(None) => (Some(Art::Unnamed), false),
            Content::Image(Some(image)) if image.is_missing() => (Some(Art::Missing), true),
            Content::Image(_) => (Some(dpi.map_or(Art::Vector, Art::Dpi)), true),
            Content::Group(layers, flow) => {
                flow.inspect(|flow| mark_members(all, layers, *flow));
                (None, element.panel.fill.is_some())
            }
            _ => (None, !items.is_empty()),
        };
        all.push(Self {
            layer: element.name.to_owned(),
            scope: Scope::clone(scope),
            frame,
            taken,
            to_card: page.to_card(),
            degrees: element.degrees,
            line: None,
            pushes: false,
            is_filled,
            has_border: element.panel.stroke.is_some(),
            is_text: matches!(element.content, Content::Text(_)),
            letters,
            type_size,
            art,
            has_warning,
        });
    }
}

fn visit(items: &[Item], see: &mut impl FnMut(&Item)) {
    for item in items {
        match item {
            Item::Group(group) => visit(&group.items, see),
            _ => see(item),
        }
    }
}

fn mark_members(all: &mut [Placed], members: &[Element], flow: Flow) {
    let (along, _) = flow.axes();
    let first_to_grow = members.iter().position(|member| member.grow && !flow.hug);
    for placed in all {
        if let Some(place) = members.iter().position(|member| member.name == placed.layer) {
            let is_anchored = first_to_grow.map_or(flow.lead(along) == 0.0, |first| place < first);
            (placed.line, placed.pushes) = (Some(flow.direction), is_anchored && members[place].size[along].is_some());
        }
    }
}
