//! What cards and the table say in the game. It needs no picture, so its faults are known before anything is painted.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bbcode;
use super::tabletop::{Plan, Rulebook};
use crate::diagnostic::{Diagnostics, Result};
use crate::digest::Digest;
use crate::expr::{Piece, Traced};
use crate::files::{Location, checksum};
use crate::game::{Game, Kind, Setting};
use crate::markup::{self, Inline};
use crate::table::{heading_key, is_for_remarks};

/// A cell under one of these headings goes to the game as typed, BBCode and all, in place of what `[tts]` gives.
pub const VERBATIM_COLUMNS: [&str; 3] = ["verbatim name", "verbatim tooltip", "verbatim tags"];
pub const TAG_SEPARATORS: [char; 3] = [',', ';', '\n'];

#[derive(Debug)]
pub struct Texts {
    /// One for each of `Game::cards`.
    pub(super) cards: Vec<CardText>,
    pub(super) plan: Plan,
}

/// A field is `None` if the game has no setting for it, and so leaves it to whoever edits the save.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CardText {
    pub name: String,
    pub description: Option<String>,
    pub gm_notes: Option<String>,
    pub tags: Vec<String>,
}

/// Each card's text, with a hash of all that it is made from.
#[derive(Default, Serialize, Deserialize)]
pub struct KnownTexts(HashMap<Digest, CardText>);

impl Texts {
    /// The columns that a card's name and tooltip read. Tags and the game master's notes are not for players.
    pub fn columns_read(game: &Game, index: usize) -> impl Iterator<Item = usize> {
        let scope = game.scope(index, false).noting();
        for setting in [game.tts.name.as_ref(), tooltip_of(game, index)].into_iter().flatten() {
            let _ = setting.text.pieces(scope.shown().as_ref().unwrap_or(&scope));
        }
        let verbatim = VERBATIM_COLUMNS[..2].iter().filter_map(move |heading| game.column(&game.cards[index], heading));
        scope.noted().into_iter().chain(verbatim)
    }

    /// A cell that holds BBCode, as one that holds markup.
    pub fn verbatim_as_markup(heading: &str, cell: &str) -> Option<String> {
        let is_verbatim = VERBATIM_COLUMNS.iter().any(|verbatim| heading_key(verbatim) == heading_key(heading));
        is_verbatim.then(|| bbcode::as_markup(cell))
    }

    pub fn new(game: &Game) -> Result<Self> {
        Self::of(game, (0..game.cards.len()).into_par_iter().map(|index| CardText::new(game, index)).collect())
    }

    /// The same, taking what it can from `known`. Also gives what to know the next time, unless `known` will still do.
    pub fn remembering(game: &Game, mut known: KnownTexts) -> Result<(Self, Option<KnownTexts>)> {
        /// So few are quicker to make again than all are to save.
        const FEW_IN: usize = 50;
        let shared = checksum::of(&(game.fingerprint(), &game.switched_on.get()[..]));
        let source = |index| {
            let (number, total) = game.numbering(index);
            checksum::of(&(shared, game.card_fingerprint(index), number as u64, total as u64))
        };
        let sources: Vec<Digest> = (0..game.cards.len()).map(source).collect();
        let old: Vec<Option<CardText>> = sources.iter().map(|source| known.0.remove(source)).collect();
        let is_outdated = old.iter().filter(|text| text.is_none()).count() > old.len() / FEW_IN;
        let text = |(index, old): (usize, Option<CardText>)| old.map_or_else(|| CardText::new(game, index), Ok);
        let cards: Vec<_> = old.into_par_iter().enumerate().map(text).collect();
        let all = sources.into_iter().zip(&cards).filter_map(|(source, text)| Some((source, text.clone().ok()?)));
        let known = is_outdated.then(|| KnownTexts(all.collect()));
        Ok((Self::of(game, cards)?, known))
    }

    fn of(game: &Game, cards: Vec<Result<CardText>>) -> Result<Self> {
        let mut faults = Diagnostics::default();
        let plan = faults.keep(Plan::read(game));
        let mut cards: Vec<CardText> = cards.into_iter().filter_map(|card| faults.keep(card)).collect();
        if !faults.has_errors() {
            name_dice(game, &mut cards);
        }
        let is_asked_for = game.tts.description.as_ref().is_some_and(|setting| setting.span.is_some());
        if !is_asked_for && cards.iter().all(|card| card.description.as_deref() == Some("")) {
            cards.iter_mut().for_each(|card| card.description = None);
        }
        match plan {
            Some(plan) if !faults.has_errors() => Ok(Self { cards, plan }),
            _ => Err(faults),
        }
    }

    /// Replaces each of the game's own pages for which `rewrite` gives a text.
    pub fn rewrite_notebook(&mut self, rewrite: impl Fn(&str) -> Option<String>) {
        for (_, text) in &mut self.plan.notebook {
            *text = rewrite(text).unwrap_or_else(|| std::mem::take(text));
        }
    }

    /// The PDF that game.toml names, unless it is on the web.
    pub fn rulebook(&self) -> Option<&Location> {
        if let Some(Rulebook::File(file)) = &self.plan.rulebook { Some(file) } else { None }
    }
}

/// Left to itself, it takes the table's only prose for the rules text. Unless the generic face prints that too, it is
/// not to be the makers' own remarks.
fn tooltip_of(game: &Game, index: usize) -> Option<&Setting> {
    let table = &game.tables[game.cards[index].table];
    let is_remark = || matches!(table.roles.texts[..], [only] if is_for_remarks(&table.headings[only]));
    game.tts.description.as_ref().filter(|setting| setting.span.is_some() || table.template.is_none() || !is_remark())
}

/// A die's first face stands for it, so that one gets the die's name, and what all six say.
fn name_dice(game: &Game, texts: &mut [CardText]) {
    for die in (0..texts.len()).filter(|card| game.kind(*card) == Kind::Die && game.stands_for_piece(*card)) {
        let line = |face: &CardText| {
            Some(format!("{}: {}", face.name, face.description.as_ref().filter(|text| !text.is_empty())?))
        };
        let mut lines: Vec<String> = texts[game.faces(die)].iter().filter_map(line).collect();
        lines.dedup();
        texts[die].description = texts[die].description.as_ref().map(|_| lines.join("\n"));
        texts[die].name = bbcode::defused(&game.die_name(die));
    }
}

impl CardText {
    fn new(game: &Game, index: usize) -> Result<Self> {
        let card = &game.cards[index];
        if game.kind(index) == Kind::Box {
            return Ok(Self { description: game.tts.description.as_ref().map(|_| String::new()), ..Self::default() });
        }
        let scope = std::cell::LazyCell::new(|| game.scope(index, false));
        let mut faults = Diagnostics::default();
        let mut pieces = |setting: &Setting, is_shown: bool| {
            let shown = scope.shown().filter(|_| is_shown);
            let pieces = setting
                .text
                .pieces(shown.as_ref().unwrap_or(&scope))
                .map_err(|fault| game.explain(card, fault, setting.span.as_ref()));
            let Some(Traced { mut value, columns }) = faults.keep(pieces) else { return Vec::new() };
            if let Some(formatted) =
                game.formatted(card).filter(|_| is_shown && game.switched_on.cell_format.get().is_some())
            {
                markup::formatted::restore(&mut value, &columns, formatted, false);
            }
            value
        };
        let tooltip = |pieces| bbcode::styled(&markup::embolden_keywords(game.marked_up(pieces), &game.keywords));
        let name = game
            .tts
            .name
            .as_ref()
            .map_or_else(|| vec![Piece::Value(game.shown_name(card).into())], |name| pieces(name, true));
        let description = tooltip_of(game, index).map(|setting| tooltip(pieces(setting, true)));
        let mut text = Self {
            name: one_line(&game.marked_up(name)),
            description: game.tts.description.as_ref().map(|_| description.unwrap_or_default()),
            // Scripts read these two, often as JSON, so they have no markup and are not translated.
            gm_notes: game.tts.gm_notes.as_ref().map(|setting| as_typed(&pieces(setting, false))),
            tags: tags(game.tts.tags.iter().map(|setting| as_typed(&pieces(setting, false)))),
        };
        let cell = |heading: &str| Some(game.shown_cell(card, game.column(card, heading)?).into_owned());
        let [name, tooltip, own_tags] = VERBATIM_COLUMNS.map(|heading| cell(heading).filter(|cell| !cell.is_empty()));
        text.name = name.unwrap_or(text.name);
        text.description = tooltip.or(text.description);
        text.tags = own_tags.map_or(text.tags, |tags| tags.lines().map(str::to_owned).collect());
        if game.kind(index).is_piece() {
            let advice =
                "[tts] is for pieces too: put what is for cards between {% if cw.kind == 'card' %} and {% endif %}";
            for fault in &mut faults.0 {
                fault.hint = Some(fault.hint.take().map_or(advice.to_owned(), |hint| format!("{hint} ({advice})")));
            }
        }
        faults.check().map(|_| text)
    }
}

pub fn one_line(inlines: &[Inline]) -> String {
    let plain = bbcode::plain(inlines);
    bbcode::defused(&plain.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
}

fn as_typed(pieces: &[Piece]) -> String {
    pieces.iter().map(|(Piece::Literal(text) | Piece::Value(text))| text.as_str()).collect()
}

/// A cell may list several tags.
fn tags(values: impl Iterator<Item = String>) -> Vec<String> {
    let (values, mut seen) = (Vec::from_iter(values), HashSet::new());
    let tags = values.iter().flat_map(|value| value.split(TAG_SEPARATORS)).map(str::trim);
    tags.filter(|tag| !tag.is_empty() && seen.insert(*tag)).map(str::to_owned).collect()
}
