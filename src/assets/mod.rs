//! Fonts and pictures, each loaded once.

mod font;
mod picture;
mod pictures;
mod raster;
mod reservation;
mod shelf;
mod svg;
pub mod system_fonts;
mod work;

pub use font::{Font, Shaping, shaper_script};
pub use picture::{Picture, Source, is_picture_name};
pub use pictures::Pictures;
pub use raster::Raster;
pub use shelf::{DEFAULT_FAMILY, FontChoice, FontShelf, FontStyle, is_font_name};
pub use svg::{Reckoning, catch_panic};
pub use system_fonts::installed_families;
pub use work::PLAIN_PIXEL;
