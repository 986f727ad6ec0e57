//! A layer with every value worked out for one card, not yet given its place.

use std::sync::Arc;

use super::image::ImageContent;
use super::job::{Job, Origin};
use super::lookup::{Lookup, for_each_instance};
use super::text::TextBlock;
use crate::document::Span;
use crate::expr::Scope;
use crate::scene::{BezPath, Color, Rect, Shadow};
use crate::template::{Align, Clip, Direction, Fill, Four, Layer, LayerBox, LayerType, Offset, VerticalAlign};
use crate::units::Length;

/// In the unit of `assets::work`. It stands for the memory of a path's copies too.
const WORK_OF_A_SEGMENT: f64 = 800.0;

pub struct Element<'a> {
    pub span: &'a Span,
    pub label: &'a Arc<str>,
    pub name: &'a str,
    /// What its expressions saw. Only the editor asks, and for a long repeat they take much memory.
    pub scope: Option<Box<Scope>>,
    pub frame: Option<LayerBox>,
    pub offset: Option<Offset>,
    /// Width and height in a row or a column.
    pub size: [Option<Length>; 2],
    pub grow: bool,
    pub padding: Four,
    pub view_box: Option<Rect>,
    pub panel: Panel,
    pub opacity: f32,
    pub degrees: f64,
    pub shadow: Option<Shadow>,
    pub clip: Clip,
    pub stamp: bool,
    pub content: Content<'a>,
}

/// A shape's own paint, or what lies behind and round other content.
pub struct Panel {
    pub fill: Option<Fill>,
    pub stroke: Option<Fill>,
    pub stroke_width: f64,
    pub dash: Vec<f64>,
    pub radius: Four,
}

pub enum Content<'a> {
    Rect,
    Ellipse,
    Path(BezPath),
    Image(Option<ImageContent<'a>>),
    Text(TextBlock<'a>),
    Group(Vec<Element<'a>>, Option<Flow>),
}

/// How a row or a column stands its layers in line.
#[derive(Clone, Copy)]
pub struct Flow {
    pub direction: Direction,
    pub gap: Length,
    pub align: Align,
    pub valign: VerticalAlign,
    pub hug: bool,
}

/// `within` is the row or column that holds `layers`.
pub fn elements<'a>(job: &'a Job<'a>, layers: &'a [Layer], scope: &Scope, within: Option<Flow>) -> Vec<Element<'a>> {
    let mut made = Vec::with_capacity(layers.len());
    for layer in layers.iter().take_while(|layer| job.step(&layer.span)) {
        for_each_instance(job, &layer.keys, scope, |scope| {
            let element = Element::new(job, layer, scope, within);
            job.spend(element.work(), "repeat long paths less", Origin::written(&layer.span));
            made.push(element);
        });
    }
    made
}

impl<'a> Element<'a> {
    /// Of keeping its paths.
    fn work(&self) -> f64 {
        let own = if let Content::Path(path) = &self.content { path.elements().len() } else { 0 };
        let clip = if let Clip::Path(path) = &self.clip { path.elements().len() } else { 0 };
        (own + clip) as f64 * WORK_OF_A_SEGMENT
    }

    fn new(job: &'a Job<'a>, layer: &'a Layer, scope: Scope, within: Option<Flow>) -> Self {
        let keys = Lookup::new(job, scope, &layer.keys);
        let keys = if layer.kind == LayerType::Text { keys.with_default_style() } else { keys };
        Self {
            span: &layer.span,
            label: &layer.label,
            name: &layer.name,
            frame: keys.get(|k| &k.frame),
            offset: keys.get(|k| &k.offset),
            size: [keys.get(|k| &k.width), keys.get(|k| &k.height)],
            grow: keys.get(|k| &k.grow).unwrap_or(false),
            padding: keys.get(|k| &k.padding).unwrap_or_default(),
            view_box: keys.get(|k| &k.view_box).map(|view_box| view_box.0),
            panel: Panel::new(&keys, layer.kind),
            opacity: keys.get(|k| &k.opacity).map_or(1.0, |opacity| opacity.0 as f32),
            degrees: keys.get(|k| &k.rotate).map_or(0.0, |angle| angle.0.rem_euclid(360.0)),
            shadow: keys.get(|k| &k.shadow).filter(|shadow| shadow.color.is_visible()),
            clip: keys.get(|k| &k.clip).unwrap_or(Clip::None),
            stamp: keys.get(|k| &k.stamp).unwrap_or(false),
            content: Content::new(&keys, layer, within),
            scope: job.placed.is_some().then(|| Box::new(keys.scope)),
        }
    }
}

impl Panel {
    fn new(keys: &Lookup, kind: LayerType) -> Self {
        let is_shape = matches!(kind, LayerType::Rect | LayerType::Ellipse | LayerType::Path);
        let stroke = keys.get(|k| &k.stroke);
        let unpainted = (is_shape && stroke.is_none()).then_some(Fill::Solid(Color::BLACK));
        Self {
            fill: keys.get(|k| &k.fill).or(unpainted),
            stroke,
            stroke_width: keys.get(|k| &k.stroke_width).map_or(0.5, |width| width.0),
            dash: keys.get(|k| &k.dash).unwrap_or_default().iter().map(|length| length.0).collect(),
            radius: keys.get(|k| &k.radius).unwrap_or_default(),
        }
    }
}

impl<'a> Content<'a> {
    fn new(keys: &Lookup<'a>, layer: &'a Layer, within: Option<Flow>) -> Self {
        match layer.kind {
            LayerType::Rect => Self::Rect,
            LayerType::Ellipse => Self::Ellipse,
            LayerType::Path => Self::Path(keys.get(|k| &k.path).unwrap_or_default()),
            LayerType::Image => Self::Image(ImageContent::new(keys)),
            LayerType::Text => {
                // Text fills a row's height or a column's width, so it takes over the alignment on that axis.
                let across = within.filter(|flow| flow.direction == Direction::Column).map(|flow| flow.align);
                let down = within.filter(|flow| flow.direction == Direction::Row).map(|flow| flow.valign);
                Self::Text(TextBlock::new(keys, layer, across, down))
            }
            LayerType::Group => {
                let flow = keys.get(|k| &k.layout).map(|direction| Flow {
                    direction,
                    gap: keys.get(|k| &k.gap).unwrap_or_default(),
                    align: keys.get(|k| &k.align).unwrap_or(Align::Start),
                    valign: keys.get(|k| &k.valign).unwrap_or(VerticalAlign::Top),
                    hug: keys.get(|k| &k.hug).unwrap_or(false),
                });
                Self::Group(elements(keys.job, &layer.layers, &keys.scope, flow), flow)
            }
        }
    }
}
