//! Rows and columns: how large each layer wants to be, and what it gets.

use super::element::{Content, Element, Flow};
use super::job::Job;
use super::page::insets;
use crate::scene::Rect;
use crate::template::{Align, Direction, LayerBox};

/// A width and a height, so that code can serve both axes by index.
type Extent = [f64; 2];

/// Text gives up at most this share of its length before its neighbours shrink too.
const MOST_GIVEN_UP: f64 = 0.7;

impl Flow {
    /// The index of the axis along it, and of the axis across it.
    pub fn axes(&self) -> (usize, usize) {
        if self.direction == Direction::Row { (0, 1) } else { (1, 0) }
    }

    /// How much of the spare room goes before the content, on an axis.
    pub fn lead(&self, axis: usize) -> f64 {
        if axis == 0 { self.align.lead(false) } else { self.valign.lead() }
    }
}

impl Element<'_> {
    fn fixed(&self, room: Extent) -> [Option<f64>; 2] {
        let boxed = |axis: usize| match self.frame {
            Some(LayerBox::At(lengths)) => Some(lengths[2 + axis]),
            _ => None,
        };
        [0, 1].map(|axis| self.size[axis].or(boxed(axis)).map(|length| length.of(room[axis]).max(0.0)))
    }

    /// Width over height, if it has a shape of its own.
    fn aspect(&self) -> Option<f64> {
        match &self.content {
            Content::Image(image) => image.as_ref().map(|image| image.aspect()),
            Content::Ellipse => Some(1.0),
            Content::Path(_) => self.view_box.map(|view_box| view_box.width() / view_box.height()),
            _ => None,
        }
    }

    fn takes_no_room(&self) -> bool {
        match &self.content {
            Content::Image(image) => image.is_none() && !self.grow,
            Content::Text(text) => text.is_empty() && !self.grow && self.size == [None, None],
            Content::Group(inner, _) => {
                inner.iter().all(Self::takes_no_room) && !self.grow && self.size == [None, None]
            }
            _ => false,
        }
    }

    /// The size of its content within `room`, but for a side that is fixed.
    fn natural(&self, job: &Job, room: Extent) -> Extent {
        let fixed = self.fixed(room);
        let room = [0, 1].map(|axis| fixed[axis].unwrap_or(room[axis]));
        let [left, top, right, bottom] = insets(self.padding, room);
        let inner = [(room[0] - left - right).max(0.0), (room[1] - top - bottom).max(0.0)];
        let content = match (&self.content, self.aspect(), fixed) {
            _ if !job.step(self.span) => [0.0; 2],
            (_, _, [Some(width), Some(height)]) => return [width, height],
            (_, Some(aspect), [Some(width), None]) => return [width, width / aspect],
            (_, Some(aspect), [None, Some(height)]) => return [height * aspect, height],
            (Content::Text(text), ..) => text.natural_size(job, inner[0]),
            (Content::Group(layers, Some(flow)), ..) => Line::new(job, layers, *flow, inner).extent(job),
            (Content::Group(layers, None), ..) => layers.iter().fold([0.0f64; 2], |most, layer| {
                let reach = layer.reach(job, inner);
                [most[0].max(reach[0]), most[1].max(reach[1])]
            }),
            _ => [0.0; 2],
        };
        [fixed[0].unwrap_or(content[0] + left + right), fixed[1].unwrap_or(content[1] + top + bottom)]
    }

    /// How far it reaches from the corner of a plain group.
    fn reach(&self, job: &Job, room: Extent) -> Extent {
        match self.frame {
            Some(LayerBox::At([x, y, width, height])) => [x.points + width.points, y.points + height.points],
            _ => self.natural(job, room),
        }
    }
}

struct Member<'a, 'b> {
    element: &'b Element<'a>,
    size: Extent,
    /// It is as thick as the line, having no thickness of its own.
    stretches: bool,
    gives_way: bool,
    was_shortened: bool,
}

/// The layers of a row or a column, sized to fit in their room.
pub struct Line<'a, 'b> {
    flow: Flow,
    room: Extent,
    gap: f64,
    members: Vec<Member<'a, 'b>>,
}

impl<'a, 'b> Line<'a, 'b> {
    pub fn new(job: &Job, elements: &'b [Element<'a>], flow: Flow, room: Extent) -> Self {
        let (along, across) = flow.axes();
        let member = |element: &'b Element<'a>| {
            let (fixed, mut size) = (element.fixed(room), element.natural(job, room));
            let aspect = element.aspect().filter(|_| !element.grow);
            if let (Some(aspect), [None, None]) = (aspect, fixed) {
                size[along] = if along == 0 { room[1] * aspect } else { room[0] / aspect };
            }
            let stretches = fixed[across].is_none() && (aspect.is_none() || fixed[along].is_none());
            let gives_way = fixed[along].is_none() && matches!(element.content, Content::Text(_) | Content::Group(..));
            Member { element, size, stretches, gives_way, was_shortened: false }
        };
        let members = elements.iter().filter(|element| !element.takes_no_room()).map(member).collect();
        let mut line = Self { flow, room, gap: flow.gap.of(room[along]), members };
        line.shorten(MOST_GIVEN_UP, |member| member.gives_way && member.element.grow);
        line.shorten(MOST_GIVEN_UP, |member| member.gives_way && !member.element.grow);
        line.shorten(1.0, |_| true);
        line
    }

    fn length(&self) -> f64 {
        let gaps = self.gap * self.members.len().saturating_sub(1) as f64;
        self.members.iter().map(|member| member.size[self.flow.axes().0]).sum::<f64>() + gaps
    }

    /// Takes what the line is too long by from the chosen members, up to `most` of each.
    fn shorten(&mut self, most: f64, is_chosen: impl Fn(&Member) -> bool) {
        let along = self.flow.axes().0;
        let excess = self.length() - self.room[along];
        let chosen: f64 = self.members.iter().filter(|member| is_chosen(member)).map(|member| member.size[along]).sum();
        if excess <= 1e-6 || chosen <= 0.0 {
            return;
        }
        for member in self.members.iter_mut().filter(|member| is_chosen(member)) {
            member.size[along] *= 1.0 - (excess / chosen).min(most);
            member.was_shortened = true;
        }
    }

    fn extent(&self, job: &Job) -> Extent {
        let (along, across) = self.flow.axes();
        let thickness = |member: &Member| match member.was_shortened && member.gives_way && along == 0 {
            true => member.element.natural(job, [member.size[0], self.room[1]])[1],
            false => member.size[across],
        };
        let mut extent = [0.0; 2];
        extent[along] = self.length();
        extent[across] = self.members.iter().map(thickness).fold(0.0, f64::max);
        extent
    }

    /// Each layer's box, when the room's corner is at `corner`.
    pub fn place(mut self, corner: Extent) -> Vec<(&'b Element<'a>, Rect)> {
        let (along, across) = self.flow.axes();
        let mut spare = (self.room[along] - self.length()).max(0.0);
        let growing = self.members.iter().filter(|member| member.element.grow).count();
        if growing > 0 && !self.flow.hug {
            for member in self.members.iter_mut().filter(|member| member.element.grow) {
                member.size[along] += spare / growing as f64;
            }
            spare = 0.0;
        } else if along == 0 && self.flow.align == Align::Justify && self.members.len() > 1 {
            self.gap += spare / (self.members.len() - 1) as f64;
        }
        let mut next = corner[along] + spare * self.flow.lead(along);
        let placed = self.members.iter().map(|member| {
            let (mut at, mut size) = (corner, member.size);
            if member.stretches {
                size[across] = self.room[across];
            }
            at[across] += (self.room[across] - size[across]) * self.flow.lead(across);
            at[along] = next;
            next += size[along] + self.gap;
            (member.element, Rect::from_origin_size((at[0], at[1]), (size[0], size[1])))
        });
        placed.collect()
    }
}

/// `frame` cut down, along the flow, to the length of the layers inside it.
pub fn hugging(frame: Rect, inner: Rect, placed: &[(&Element, Rect)], flow: Flow) -> Rect {
    let content = placed.iter().map(|(_, rect)| *rect).reduce(|all, next| all.union(next)).unwrap_or(inner);
    match flow.direction {
        Direction::Row => Rect { x0: frame.x0 + content.x0 - inner.x0, x1: frame.x1 + content.x1 - inner.x1, ..frame },
        Direction::Column => {
            Rect { y0: frame.y0 + content.y0 - inner.y0, y1: frame.y1 + content.y1 - inner.y1, ..frame }
        }
    }
}
