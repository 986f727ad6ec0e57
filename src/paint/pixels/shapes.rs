//! Paths, gradients and turned pictures, by vello_cpu.

use std::sync::Arc;

use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Cap, Join, Shape as _};
use vello_cpu::peniko::{self, ImageAlphaType, ImageQuality, ImageSampler, InterpolationAlphaSpace};
use vello_cpu::{ImageSource, PixelMetadata, Pixmap, PixmapMut, RenderContext, Resources};

use super::canvas::Area;
use crate::paint::Bitmap;
use crate::scene::{Affine, Color, GradientShape, MITER_LIMIT, Paint, Rect, Shape};

pub fn paint_shape(shape: &Shape, to_pixels: Affine, area: Area) -> Bitmap {
    render(to_pixels, area, |context| {
        if let Some(fill) = &shape.fill {
            set_paint(context, fill);
            context.fill_path(&shape.path);
        }
        if let Some(stroke) = &shape.stroke {
            let line = kurbo::Stroke::new(stroke.width).with_caps(Cap::Butt).with_miter_limit(MITER_LIMIT);
            let line = line.with_join(if stroke.round { Join::Round } else { Join::Miter });
            context.set_stroke(line.with_dashes(0.0, stroke.dash.iter().copied()));
            set_paint(context, &stroke.paint);
            context.stroke_path(&shape.path);
        }
    })
}

/// Stretches `bitmap` over `frame`, which may lie at any angle.
pub fn paint_bitmap(bitmap: &Bitmap, frame: Rect, to_pixels: Affine, area: Area) -> Bitmap {
    let metadata = PixelMetadata { may_have_transparency: true, alpha_type: ImageAlphaType::AlphaPremultiplied };
    let pixmap = Pixmap::from_parts(bitmap.bytes.clone(), bitmap.width as u16, bitmap.height as u16, metadata);
    let sampler = ImageSampler { quality: ImageQuality::Medium, ..ImageSampler::default() };
    let stretch =
        Affine::scale_non_uniform(frame.width() / f64::from(bitmap.width), frame.height() / f64::from(bitmap.height));
    render(to_pixels, area, |context| {
        context.set_paint(vello_cpu::Image { image: ImageSource::Pixmap(Arc::new(pixmap)), sampler });
        context.set_paint_transform(stretch.then_translate(frame.origin().to_vec2()));
        context.fill_path(&frame.to_path(0.0));
    })
}

fn render(to_pixels: Affine, area: Area, draw: impl FnOnce(&mut RenderContext)) -> Bitmap {
    let (width, height) = (area.width as u16, area.height as u16);
    let mut context = RenderContext::new(width, height);
    context.set_transform(Affine::translate(-area.corner()) * to_pixels);
    draw(&mut context);
    context.flush();
    let mut bitmap = Bitmap::clear(area.width, area.height);
    if let Some(target) = PixmapMut::new(width, height, &mut bitmap.bytes) {
        context.render(target, &mut Resources::new());
    }
    bitmap
}

fn set_paint(context: &mut RenderContext, paint: &Paint) {
    let color = |Color([red, green, blue, alpha])| AlphaColor::<Srgb>::from_rgba8(red, green, blue, alpha);
    let gradient = match paint {
        Paint::Solid(solid) => return context.set_paint(color(*solid)),
        Paint::Gradient(gradient) => gradient,
    };
    let mut painted = match gradient.shape {
        GradientShape::Linear { start, end } => peniko::Gradient::new_linear(start, end),
        GradientShape::Radial { center, radius } => peniko::Gradient::new_radial(center, radius as f32),
    };
    painted.stops.extend(gradient.stops.iter().map(|&(offset, stop)| (offset, color(stop)).into()));
    context.set_paint(painted.with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied));
}
