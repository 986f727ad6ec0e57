//! Errors, warnings and notes, as the pages show them.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Diagnostics, Kind};

const MOST_FAULTS: usize = 200;

#[derive(Serialize)]
pub struct Fault {
    severity: String,
    message: String,
    places: Vec<Place>,
    hint: Option<String>,
    card: Option<String>,
    /// How many cards have it.
    cards: usize,
}

#[derive(Serialize)]
struct Place {
    name: String,
    excerpt: Option<String>,
}

impl Fault {
    pub fn of(fault: &Diagnostic) -> Self {
        let places = [&fault.place, &fault.via].into_iter().flatten();
        // Such a message names its file.
        let places = places.filter(|_| fault.kind != Kind::CannotWrite);
        let places = places
            .map(|place| Place { name: place.to_string(), excerpt: place.excerpt.as_ref().map(ToString::to_string) });
        let Diagnostic { severity, message, hint, card, .. } = fault.clone();
        Self { severity: severity.to_string(), message, places: places.collect(), hint, card, cards: 1 }
    }

    /// The gravest first, and one for a fault that many cards have.
    pub fn list<'a>(faults: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Self> {
        let faults = Diagnostics(faults.into_iter().cloned().collect());
        let mut groups = faults.folded();
        groups.sort_by_key(|fault| std::cmp::Reverse(fault.first.severity));
        groups
            .iter()
            .take(MOST_FAULTS)
            .map(|fault| Self { cards: fault.others.len() + 1, ..Self::of(fault.first) })
            .collect()
    }
}
