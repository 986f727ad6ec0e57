//! What is being served.

use qrcode::{Color, QrCode};
use serde::Serialize;

use crate::commands::live::Live;

#[derive(Serialize)]
pub struct Overview<'a> {
    /// The current one first.
    games: Vec<String>,
    phone: Option<Phone<'a>>,
}

#[derive(Serialize)]
struct Phone<'a> {
    link: &'a str,
    /// The rows of its QR code; true is dark.
    code: Vec<Vec<bool>>,
}

pub fn overview<'a>(live: &Live, phone_link: Option<&'a str>) -> Overview<'a> {
    let phone = phone_link.and_then(|link| {
        let code = QrCode::new(link).ok()?;
        let dark = |row: &[Color]| row.iter().map(|&module| module == Color::Dark).collect();
        Some(Phone { link, code: code.to_colors().chunks(code.width()).map(dark).collect() })
    });
    Overview { games: live.games().iter().map(|game| game.name.clone()).collect(), phone }
}
