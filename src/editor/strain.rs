//! Finds the cards that are hardest on a layer.

use std::collections::HashSet;

use serde::Serialize;

use super::Opened;
use super::outline::names_in;
use crate::digest::Digest;
use crate::document::Node;
use crate::layout::{Art, Draft};

const MOST_SHOWN: usize = 8;

/// What one card asks of some layers.
pub struct Measure {
    card: String,
    look: Digest,
    is_shown: bool,
    letters: usize,
    type_size: Option<f64>,
    arts: Vec<Art>,
    has_text_warning: bool,
}

#[derive(Serialize)]
pub struct Strain {
    card: String,
    reason: String,
    is_a_fault: bool,
}

impl Opened<'_> {
    /// The names of a layer and those in it. A bare shape is strained by what lies on it, so for that, of all.
    pub fn strained_by(&self, layer: Option<&str>) -> HashSet<&str> {
        let has_content =
            |layer: &&Node| ["text", "paragraph", "src", "icon", "layer"].iter().any(|key| layer.get(key).is_some());
        let layer = layer.and_then(|name| self.line_of(name).ok()?.pop()).filter(has_content);
        names_in(layer.unwrap_or(&self.root))
    }
}

impl Measure {
    pub fn of(card: String, draft: &Draft, layers: &HashSet<&str>) -> Self {
        let placed = || draft.placed.iter().filter(|placed| layers.contains(&*placed.layer));
        let texts = || placed().filter(|placed| placed.is_text && placed.letters > 0);
        Self {
            card,
            look: draft.scene.hash,
            is_shown: placed().next().is_some(),
            letters: texts().map(|text| text.letters).sum(),
            type_size: texts().map(|text| text.type_size).reduce(f64::min),
            arts: placed().filter_map(|placed| placed.art).collect(),
            has_text_warning: texts().any(|text| text.has_warning),
        }
    }

    fn dpi(&self) -> Option<f64> {
        self.arts.iter().filter_map(|art| if let Art::Dpi(dpi) = art { Some(*dpi) } else { None }).reduce(f64::min)
    }
}

/// The worst first. `None` from `score` leaves a card out, and so does a score that all have.
fn ranked(measures: &[Measure], score: impl Fn(&Measure) -> Option<f64>) -> Vec<(&Measure, f64)> {
    let mut scored: Vec<_> = measures.iter().filter_map(|measure| Some((measure, score(measure)?))).collect();
    scored.sort_by(|a, b| a.1.total_cmp(&b.1));
    let best = scored.last().map(|(_, score)| *score);
    scored.retain(|(_, score)| Some(*score) != best);
    scored
}

pub fn most_strained(mut measures: Vec<Measure>) -> Vec<Strain> {
    let mut looks = HashSet::new();
    measures.retain(|measure| looks.insert(measure.look));
    let measures = &measures[..];
    let mut found: Vec<Strain> = Vec::new();
    let mut add =
        |measure: &Measure, reason: String, is_a_fault| match found.iter_mut().find(|it| it.card == measure.card) {
            Some(known) if !known.reason.contains('\n') => known.reason += &format!("\n{reason}"),
            Some(_) => {}
            None => found.push(Strain { card: measure.card.clone(), reason, is_a_fault }),
        };
    let with = |test: fn(&Measure) -> bool, most| measures.iter().filter(move |measure| test(measure)).take(most);
    let longest = ranked(measures, |it| (it.letters > 0).then_some(-(it.letters as f64)));
    let letters = |measure: &Measure| crate::diagnostic::counted(measure.letters, "letter");
    with(|it| it.has_text_warning, 2).for_each(|it| add(it, "Does not fit".into(), true));
    with(|it| it.arts.contains(&Art::Missing), 2).for_each(|it| add(it, "Missing art".into(), true));
    longest.iter().take(1).for_each(|(it, _)| add(it, "Longest text".into(), false));
    for (measure, size) in ranked(measures, |it| it.type_size).into_iter().take(1) {
        add(measure, format!("Smallest type, {}pt", (size * 10.0).round() / 10.0), false);
    }
    for (measure, dpi) in ranked(measures, Measure::dpi).into_iter().take(1) {
        add(measure, format!("Softest art, {dpi:.0} dpi"), false);
    }
    with(|it| it.arts.contains(&Art::Unnamed), 1).for_each(|it| add(it, "No art".into(), false));
    longest.iter().skip(1).take(2).for_each(|(it, _)| add(it, letters(it), false));
    let shortest = ranked(measures, |it| (it.letters > 0).then_some(it.letters as f64));
    shortest.iter().take(1).for_each(|(it, _)| add(it, "Shortest text".into(), false));
    with(|it| !it.is_shown, 1).for_each(|it| add(it, "Without this layer".into(), false));
    if found.len() < 3 {
        let others = with(|it| it.is_shown, 6).filter(|it| found.iter().all(|known| known.card != it.card));
        let plain = |it: &Measure| Strain { card: it.card.clone(), reason: String::new(), is_a_fault: false };
        found.extend(others.take(3).map(plain).collect::<Vec<_>>());
    }
    found.truncate(MOST_SHOWN);
    found
}
