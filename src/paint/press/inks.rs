//! From a screen's colours to a press's four inks, and back.

use std::borrow::Cow;
use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, ProfileText, ProfileVersion, Transform8BitExecutor};

use crate::diagnostic::Diagnostic;
use crate::paint::Bitmap;

/// Cyan, magenta, yellow and black, each from 0 to 255.
pub type Cmyk = [u8; 4];

/// A press, as its colour profile describes it.
pub struct Press {
    pub icc: Cow<'static, [u8]>,
    pub name: String,
    /// PDF/X-1a is PDF 1.4, which knows only version 2 of the profiles' format.
    pub is_too_new: bool,
    to_inks: Arc<Transform8BitExecutor>,
    to_screen: Arc<Transform8BitExecutor>,
    /// The most that the four inks may add up to.
    limit: u32,
}

impl Press {
    pub fn new(icc: Cow<'static, [u8]>, limit_percent: u32) -> Result<Self, Diagnostic> {
        const ASK: &str = "ask the shop for its CMYK profile, or name none to use the built-in one";
        let fault = |message: String| Diagnostic::error(message).hint(ASK);
        let profile = ColorProfile::new_from_slice(&icc).map_err(|_| fault("this is not a colour profile".into()))?;
        if profile.color_space != DataColorSpace::Cmyk {
            let space = format!("{:?}", profile.color_space).to_uppercase();
            return Err(fault(format!("this profile is for {space}, and a press needs one for CMYK")));
        }
        let (srgb, unusable) =
            (ColorProfile::new_srgb(), |error| fault(format!("this profile cannot be used: {error}")));
        let way =
            |from: &ColorProfile, to| from.create_transform_8bit(Layout::Rgba, to, Layout::Rgba, Default::default());
        let name = match &profile.description {
            Some(ProfileText::PlainString(text)) => text.as_str(),
            Some(ProfileText::Description(text)) => &text.ascii_string,
            Some(ProfileText::Localizable(texts)) => texts.first().map_or("", |text| &text.value),
            None => "",
        };
        Ok(Self {
            name: name.trim_matches(['\0', ' ']).to_owned(),
            is_too_new: profile.version() >= ProfileVersion::V4_0,
            to_inks: way(&srgb, &profile).map_err(unusable)?,
            to_screen: way(&profile, &srgb).map_err(unusable)?,
            // A little under, so that no reader's rounding takes it over.
            limit: limit_percent * 255 / 100 - 1,
            icc,
        })
    }

    /// The pixels must be opaque. The result's four channels are inks.
    pub fn separate(&self, screen: &Bitmap) -> Bitmap {
        let mut inks = converted(&*self.to_inks, screen);
        for (ink, pixel) in inks.pixels_mut().iter_mut().zip(screen.pixels()) {
            *ink = if *pixel == [255; 4] { [0; 4] } else { self.limited(*ink) };
        }
        inks
    }

    pub fn inks_of(&self, [red, green, blue, _]: [u8; 4]) -> Cmyk {
        self.separate(&Bitmap::filled(1, 1, [red, green, blue, 255])).pixels()[0]
    }

    /// How the inks will look.
    pub fn on_screen(&self, inks: &Bitmap) -> Bitmap {
        converted(&*self.to_screen, inks)
    }

    /// Black takes over the grey that the other three make together, which keeps the colour. Only then are they thinned.
    pub fn limited(&self, inks: Cmyk) -> Cmyk {
        let [cyan, magenta, yellow, black] = inks.map(u32::from);
        let Some(excess @ 1..) = (cyan + magenta + yellow + black).checked_sub(self.limit) else { return inks };
        let grey = cyan.min(magenta).min(yellow).min(255 - black).min(excess.div_ceil(2));
        let (colours, black) = ([cyan, magenta, yellow].map(|ink| ink - grey), black + grey);
        let (sum, room) = (colours.iter().sum::<u32>(), self.limit.saturating_sub(black));
        let [cyan, magenta, yellow] = if sum > room { colours.map(|ink| ink * room / sum) } else { colours };
        [cyan, magenta, yellow, black].map(|ink| ink as u8)
    }
}

fn converted(transform: &Transform8BitExecutor, from: &Bitmap) -> Bitmap {
    let mut to = Bitmap::clear(from.width, from.height);
    // It fails only for buffers of different lengths.
    let _ = transform.transform(&from.bytes, &mut to.bytes);
    to
}
