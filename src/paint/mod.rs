//! Scene → pixels or PDF, and the encoders. It knows nothing of cards.

mod bitmap;
mod corners;
pub mod jpeg;
pub mod pdf;
mod pixels;
pub mod png;
pub mod press;

pub use bitmap::Bitmap;
pub use pixels::{Painter, View};
