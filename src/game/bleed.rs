//! How much bleed each card's finished pictures have of their own.

use super::format::parse_bleed;
use super::open::setting;
use super::written::{Scalar, Written};
use super::{Card, Game};
use crate::diagnostic::Diagnostics;
use crate::expr::{Fault, Interpolation, Scope};

const HEADING: &str = "picture-bleed";

impl Game {
    /// Keeps the `picture-bleed` of the table that was added last, if it holds an expression.
    pub(super) fn vary_bleed(&mut self, written: Option<&Written<Scalar>>, faults: &mut Diagnostics) {
        let written = written.filter(|written| Interpolation::is_needed(&written.0));
        let written = written.map(|written| Written { value: written.0.clone(), span: written.span.clone() });
        if let Some(table) = self.tables.last_mut() {
            table.bleed_of_card = setting(written.as_ref(), faults);
        }
    }

    /// In points: from the card's `picture-bleed` cell, or else from game.toml. That cell says nothing of a back that
    /// `is_shared` with other cards.
    pub fn picture_bleed(&self, card: &Card, scope: &Scope, is_shared: bool) -> Result<f64, Fault> {
        let table = &self.tables[card.table];
        let own =
            table.column(HEADING).filter(|_| !is_shared).map(|column| (scope.cell(column).to_owned(), Some(column)));
        let (text, column) = match (own.filter(|(cell, _)| !cell.is_empty()), &table.bleed_of_card) {
            (Some(own), _) => own,
            (None, Some(setting)) => setting.text.text(scope).map(|it| (it.value, it.columns.last().copied()))?,
            (None, None) => (String::new(), None),
        };
        match text.trim() {
            "" => Ok(table.picture_bleed),
            text => parse_bleed(text).map_err(|diagnostic| Fault { diagnostic, column }),
        }
    }
}
