//! Says that the PDF's colours are sRGB. Otherwise each viewer and printer takes them for its own.
//!
//! Pictures name the profile themselves. Shapes and text are plain RGB, which their page's group and the output intent
//! give its meaning: a viewer then shows exactly their numbers.

use moxcms::{CmsError, ColorProfile};

use super::file::Object;
use crate::digest::Digest;

fn name() -> Digest {
    Digest::of("sRGB")
}

pub fn profile() -> Result<Object, CmsError> {
    /// Where the header has the time of writing, which would make each PDF differ.
    const DATE: std::ops::Range<usize> = 24..36;
    let mut srgb = ColorProfile::new_srgb();
    // PDF 1.7 knows profiles up to version 4.2, in which a screen's white is D50 and there is no CICP.
    (srgb.cicp, srgb.media_white_point) = (None, Some(srgb.white_point));
    let mut icc = srgb.encode()?;
    icc[DATE].copy_from_slice([2000_u16, 1, 1, 0, 0, 0].map(u16::to_be_bytes).as_flattened());
    Ok(Object::deflated("/N 3".into(), &icc).named(name()))
}

pub fn space() -> String {
    format!("[/ICCBased @{}]", name())
}

/// The catalog's entry.
pub fn output_intent() -> String {
    let intent = "/Type/OutputIntent/S/GTS_PDFA1/OutputConditionIdentifier(sRGB)";
    format!("/OutputIntents[<<{intent}/DestOutputProfile @{}>>]", name())
}
