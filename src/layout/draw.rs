//! Gives each element its place, and turns it into the Scene's items.

use super::element::{Content, Element};
use super::flow::{Line, hugging};
use super::job::Job;
use super::page::{Page, padded};
use super::placed::Placed;
use super::text::Outlines;
use crate::scene::{Affine, Group, Item, LayerBox, Rect, direction};

pub struct Drawing<'a> {
    pub job: &'a Job<'a>,
    pub boxes: Vec<LayerBox>,
    /// Of every layer, if any text flows round one.
    outlines: Outlines,
    /// It only gathers the outlines.
    is_survey: bool,
}

/// The elements of a group or a card, each in its own box.
pub fn freely_placed<'a, 'b>(elements: &'b [Element<'a>], page: &Page, within: Rect) -> Vec<(&'b Element<'a>, Rect)> {
    let locate = |element: &'b Element<'a>| {
        let frame = page.locate(element.frame, within);
        let width = element.size[0].map_or(frame.width(), |width| width.of(within.width()).max(0.0));
        let height = element.size[1].map_or(frame.height(), |height| height.of(within.height()).max(0.0));
        (element, if element.size == [None, None] { frame } else { frame.with_size((width, height)) })
    };
    elements.iter().map(locate).collect()
}

fn any_flows(elements: &[Element]) -> bool {
    elements.iter().any(|element| match &element.content {
        Content::Text(text) => text.flows(),
        Content::Group(layers, _) => any_flows(layers),
        _ => false,
    })
}

impl<'a> Drawing<'a> {
    /// Text may flow round a layer that is drawn after it, so such a card is gone through once beforehand.
    pub fn new(job: &'a Job<'a>, elements: &[Element], page: &Page) -> Self {
        let mut survey = Self { job, boxes: Vec::new(), outlines: Vec::new(), is_survey: true };
        if any_flows(elements) {
            for (element, frame) in freely_placed(elements, page, page.trim) {
                survey.draw(element, page, frame, &mut Vec::new());
            }
        }
        Self { boxes: Vec::new(), is_survey: false, ..survey }
    }

    pub fn draw(&mut self, element: &Element, page: &Page, frame: Rect, items: &mut Vec<Item>) {
        let frame = element.offset.map_or(frame, |offset| offset.added_to(frame));
        let turn = rotation(element.degrees, frame);
        let page = &page.turned(turn);
        self.boxes.push(LayerBox { label: element.label.clone(), bounds: page.on_card(frame) });
        let (first, known_faults, given) = (items.len(), self.job.fault_count(), frame);
        let frame = self.draw_content(element, page, frame, items);
        if self.is_survey {
            return self
                .outlines
                .extend(element.taken(page, frame).map(|it| (element.label.clone(), page.to_card() * it)));
        }
        if let Some(placed) = &self.job.placed {
            let has_warning = self.job.fault_count() > known_faults;
            Placed::note(&mut placed.borrow_mut(), element, page, [given, frame], &items[first..], has_warning);
        }
        let mut clip = element.clip_path(page, frame);
        // A picture's border is centred on its clip, so it must not be cut by it.
        if let (Content::Image(_), Some(path)) = (&element.content, clip.clone().or_else(|| element.rounded(frame))) {
            clip = None;
            let clipped = Group { clip: Some(path), ..Group::of(items.split_off(first)) };
            items.push(clipped.into());
        }
        if !matches!(element.content, Content::Image(None)) {
            items.extend(element.stroke(frame));
        }
        let group = Group {
            transform: turn,
            clip,
            opacity: element.opacity,
            // The light comes from the same side however the layer is turned.
            shadow: element.shadow.map(|mut shadow| {
                shadow.offset = (turned_by(-element.degrees) * shadow.offset.to_point()).to_vec2();
                shadow
            }),
            stamp: element.stamp,
            ..Group::of(Vec::new())
        };
        if items.len() > first && (group.has_effects() || group.stamp || turn != Affine::IDENTITY) {
            let group = Group { items: items.split_off(first), ..group };
            items.push(group.into());
        }
    }

    /// Draws all but the stroke. Gives the box that the layer took, which is smaller than `frame` if it hugs.
    fn draw_content(&mut self, element: &Element, page: &Page, mut frame: Rect, items: &mut Vec<Item>) -> Rect {
        let inner = padded(frame, element.padding);
        let placed = match &element.content {
            Content::Group(layers, None) => freely_placed(layers, page, inner),
            Content::Group(layers, Some(flow)) => {
                let line = Line::new(self.job, layers, *flow, [inner.width(), inner.height()]);
                let placed = line.place([inner.x0, inner.y0]);
                if flow.hug {
                    frame = hugging(frame, inner, &placed, *flow);
                }
                placed
            }
            _ => Vec::new(),
        };
        items.extend(element.fill(page, frame));
        match &element.content {
            Content::Image(Some(image)) if !self.is_survey => image.draw(self.job, page, frame, items),
            Content::Text(text) if !self.is_survey => text.draw(self.job, page, inner, &self.outlines, items),
            _ => placed.iter().for_each(|(element, frame)| self.draw(element, page, *frame, items)),
        }
        frame
    }
}

fn rotation(degrees: f64, frame: Rect) -> Affine {
    let center = frame.center().to_vec2();
    if degrees == 0.0 {
        Affine::IDENTITY
    } else {
        (turned_by(degrees) * Affine::translate(-center)).then_translate(center)
    }
}

fn turned_by(degrees: f64) -> Affine {
    let to = direction(degrees.to_radians());
    Affine::new([to.x, to.y, -to.y, to.x, 0.0, 0.0])
}
