//! What is being served.

use qrcode::{Color, QrCode};
use serde::Serialize;

use super::faults::Fault;
use crate::diagnostic::Severity;
use crate::serve::Site;
use crate::serve::exchange::Request;

#[derive(Serialize)]
pub struct Overview<'a> {
    /// The current one first.
    games: Vec<String>,
    phone: Option<Phone<'a>>,
    /// Whether the page that asks may touch files.
    is_own: bool,
    /// From starting the program.
    notes: Vec<Fault>,
}

#[derive(Serialize)]
struct Phone<'a> {
    link: &'a str,
    /// The rows of its QR code; true is dark.
    code: Vec<Vec<bool>>,
}

pub fn overview<'a>(site: &'a Site, request: &Request) -> Overview<'a> {
    let phone = site.phone_link.as_deref().and_then(|link| {
        let code = QrCode::new(link).ok()?;
        let dark = |row: &[Color]| row.iter().map(|&module| module == Color::Dark).collect();
        Some(Phone { link, code: code.to_colors().chunks(code.width()).map(dark).collect() })
    });
    Overview {
        games: site.live.games().iter().map(|game| game.name.clone()).collect(),
        phone,
        is_own: site.guard.is_this_computer(request),
        notes: Fault::list(site.arrival.faults.0.iter().filter(|fault| fault.severity != Severity::Error)),
    }
}
