//! `print/`: a tuck box for some cards.

use std::sync::Arc;

use super::pdf::stage_pdf;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::digest::Digest;
use crate::game::{Game, Kind};
use crate::layout::{Packing, Sides, lay_out_panels};
use crate::ledger::Output;
use crate::print::{Layout, Settings, TuckBox, pages};
use crate::progress::Progress;
use crate::units::{LONGEST_CARD, MM, Size};

/// So that a cut that strays leaves no white edge.
const BLEED: f64 = 1.0 * MM;

/// `decks` are the names that were asked for, if any. Gives the number of pages, and notes and warnings.
pub fn stage_box(
    (game, copies, decks): (&Game, &[usize], &[String]),
    settings: &Settings,
    (output, path): (&Output, &str),
    progress: &dyn Progress,
) -> Result<(usize, Diagnostics)> {
    let sizes = copies.iter().map(|card| game.tables[game.cards[*card].table].size.portrait());
    let Some(largest) = sizes.reduce(|most, size| Size::new(most.width.max(size.width), most.height.max(size.height)))
    else {
        return Err(Diagnostic::error("a tuck box is for cards, and these are none")
            .hint("name a deck of cards with --deck")
            .into());
    };
    let tuck_box = TuckBox::holding(largest, copies.len() as f64 * settings.card_thickness);
    let (cards, depth) = (counted(copies.len(), "card"), tuck_box.depth / MM);
    if tuck_box.depth > LONGEST_CARD {
        let fault = Diagnostic::error(format!("a box for {cards} would be {depth:.0}mm deep, and the limit is 500mm"));
        return Err(fault.hint("make a box for each deck, with --deck").into());
    }
    let is_asked_for = |name: &str| matches!(decks, [only] if only.trim().to_lowercase() == name.to_lowercase());
    let deck = game
        .decks
        .iter()
        .find(|deck| is_asked_for(&deck.name) || is_asked_for(&deck.id))
        .map_or(&game.name, |deck| &deck.name);
    let rows = (0..game.cards.len()).filter(|row| game.kind(*row) == Kind::Box);
    let row =
        rows.min_by_key(|row| !game.cell(&game.cards[*row], "deck").is_some_and(is_asked_for)).unwrap_or(copies[0]);
    let packing = Packing { row, deck: &game.translated(deck), cards: copies.len(), low_ink: settings.low_ink };
    let (panels, mut notes) = lay_out_panels(game, &packing, tuck_box.front, tuck_box.depth)?;
    let net = Arc::new(tuck_box.net(&panels));
    let sides = Sides { face: net.clone(), back: net };
    let settings = Settings { layout: Layout::Fronts, bleed: BLEED, proof: false, ..*settings };
    let document = pages(&game.name, &[(Kind::Box, &sides)], &settings)?;
    let measures =
        format!("the box is {} x {depth:.1}mm, for {cards} of {:.2}mm", tuck_box.front, settings.card_thickness / MM);
    notes.push(
        Diagnostic::note(measures)
            .hint("cut the solid line and fold the dashed ones; for other cards, set --card-thickness"),
    );
    if document.pages.len() > 1 {
        let note = Diagnostic::note(format!(
            "the box is larger than the paper, so it is split over {} pages",
            document.pages.len()
        ));
        notes.push(note.hint("use a larger --paper, or make a box for each deck with --deck"));
    }
    stage_pdf(output, path, Digest::default(), &document, progress).map(|()| (document.pages.len(), notes))
}
