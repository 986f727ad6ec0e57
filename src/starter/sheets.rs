//! Which of a workbook's sheets a new game is made of, and what each holds.

use std::collections::HashSet;

use super::{Recipe, is_among};
use crate::assets::Raster;
use crate::diagnostic::{Diagnostic, Place, Result, Severity, counted};
use crate::game::{CardTable, Game};
use crate::table::{Options, heading_key, is_scratch_sheet, sheet_names};

const MOST_SHEETS: usize = 30;

/// A table, opened as a game of its own.
pub struct Sheet {
    pub game: Game,
    /// `None` for cards.
    pub piece: Option<&'static Piece>,
    /// What its cells leave out of their pictures' paths.
    pub art_folder: String,
    /// As game.toml names them. `None` for the built-in ones.
    pub template: Option<String>,
    pub back: Option<String>,
}

pub struct Piece {
    /// The last word of a sheet's name that calls for it.
    words: &'static str,
    pub kind: &'static str,
    pub shape: Option<&'static str>,
    /// In millimetres.
    width: Option<f64>,
}

static PIECES: [Piece; 7] = [
    Piece {
        words: "token tokens counters marker markers chits marken jetons fichas żetony",
        kind: "token",
        shape: Some("round"),
        width: Some(25.0),
    },
    Piece { words: "hex hexes hexagons", kind: "tile", shape: Some("hex"), width: Some(60.0) },
    Piece { words: "tile tiles plättchen tuiles losetas", kind: "tile", shape: Some("rectangle"), width: Some(50.0) },
    Piece { words: "mat mats playmat playmats tableau tableaus", kind: "board", shape: None, width: Some(256.0) },
    Piece { words: "board boards spielplan plateau tablero", kind: "board", shape: None, width: Some(400.0) },
    Piece { words: "dice die würfel dés dados", kind: "die", shape: None, width: None },
    Piece { words: "box tuckbox schachtel boîte caja", kind: "box", shape: None, width: None },
];

impl Sheet {
    fn new(game: Game) -> Self {
        Self { piece: piece(&game), game, art_folder: String::new(), template: None, back: None }
    }

    pub fn table(&self) -> &CardTable {
        &self.game.tables[0]
    }

    pub fn name(&self) -> &str {
        self.table().chosen.sheet.as_deref().unwrap_or_default()
    }

    fn holds(&self) -> String {
        let kind = self.piece.map_or("card", |piece| if piece.kind == "die" { "face" } else { piece.kind });
        counted(self.game.cards.len(), kind)
    }

    /// A board has the shape of its picture.
    pub fn size(&self) -> Option<String> {
        let Piece { kind, width, .. } = self.piece?;
        let art = self.table().roles.art.filter(|_| *kind == "board").map(|column| &self.game.cards[0].cells[column]);
        let file = art.and_then(|art| self.game.folder.find_file(&format!("{}{art}", self.art_folder)));
        let width = (*width)?;
        Some(match file.and_then(|file| Raster::open(&file).ok()).map(|picture| picture.upright_size()) {
            Some((across, down)) => {
                let scaled = |side: u32| (width * f64::from(side) / f64::from(across.max(down))).max(20.0);
                format!("{:.0}mm x {:.0}mm", scaled(across), scaled(down))
            }
            None => format!("{width}mm"),
        })
    }
}

fn piece(game: &Game) -> Option<&'static Piece> {
    let CardTable { chosen, roles, .. } = &game.tables[0];
    let words: Vec<&str> = chosen.sheet.as_deref()?.split(|letter: char| !letter.is_alphabetic()).collect();
    let last = words.iter().rfind(|word| !word.is_empty())?;
    let named = PIECES.iter().find(|piece| is_among(last, piece.words))?;
    let is_hex = named.kind == "tile" && words.iter().any(|word| is_among(word, PIECES[1].words));
    // In a trading card game, tokens are cards.
    let fits = match named.kind {
        "token" => roles.texts.is_empty() && roles.stats.len() < 2,
        "die" => game.cards.len().is_multiple_of(6),
        "box" => game.cards.len() == 1,
        _ => game.cards.len() <= 20 || named.kind == "tile",
    };
    fits.then_some(if is_hex { &PIECES[1] } else { named })
}

/// The recipe's table, and its further sheets. If the choice was left open and the workbook has pieces, that is a
/// whole game: then all its sheets of cards and of pieces follow.
pub fn open(recipe: &Recipe) -> Result<Vec<Sheet>> {
    let mut sheets = vec![Sheet::new(recipe.open()?)];
    let has_piece_name = |name: &String| PIECES.iter().any(|it| name.split(' ').any(|word| is_among(word, it.words)));
    let is_left_open = recipe.options == Options::default() && recipe.roles.is_empty();
    if let Some(names) = &recipe.others {
        for name in names {
            sheets.push(Sheet::new(other(recipe, name)?));
        }
    } else if is_left_open && sheet_names(&recipe.table)?.iter().any(has_piece_name) {
        sheets.extend(usable_others(recipe, sheets[0].name())?);
        if sheets.iter().all(|sheet| sheet.piece.is_none()) {
            sheets.truncate(1);
        }
    }
    if sheets.len() > 1 {
        keep_ids_apart(&mut sheets);
        tell_in_one_note(&mut sheets, recipe);
    }
    Ok(sheets)
}

/// The sheets beside `main` that hold cards or pieces.
fn usable_others(recipe: &Recipe, main: &str) -> Result<Vec<Sheet>> {
    let mut names = sheet_names(&recipe.table)?;
    names.retain(|name| name != main && !is_scratch_sheet(name) && !is_keywords(name));
    let is_usable = |sheet: &Sheet| {
        let roles = &sheet.table().roles;
        let has_more = roles.keys.copies.or(roles.art).is_some() || !roles.texts.is_empty();
        sheet.piece.is_some() || roles.keys.name.is_some() && has_more
    };
    let sheets = names.iter().take(MOST_SHEETS).filter_map(|name| other(recipe, name).ok()).map(Sheet::new);
    Ok(sheets.filter(is_usable).collect())
}

/// A further sheet that a game could take.
#[derive(serde::Serialize)]
pub struct OtherSheet {
    name: String,
    /// As in "4 tokens".
    holds: String,
}

pub fn other_sheets(recipe: &Recipe, main: &str) -> Result<Vec<OtherSheet>> {
    let told = |sheet: &Sheet| OtherSheet { name: sheet.name().to_owned(), holds: sheet.holds() };
    Ok(usable_others(recipe, main)?.iter().map(told).collect())
}

fn tell_in_one_note(sheets: &mut [Sheet], recipe: &Recipe) {
    let told = |sheet: &Sheet| format!("\"{}\" ({})", sheet.name(), sheet.holds());
    let note = Diagnostic::note(format!("took the sheets {}", Vec::from_iter(sheets.iter().map(told)).join(", ")));
    sheets.iter_mut().for_each(|sheet| sheet.game.notes.0.retain(|note| note.severity != Severity::Note));
    let hint = "game.toml shows how each was read; for one sheet alone, give --sheet";
    sheets[0].game.notes.push(note.at(Place::file(&recipe.table)).hint(hint));
}

fn other(recipe: &Recipe, sheet: &str) -> Result<Game> {
    let options = Options { sheet: Some(sheet.to_owned()), ..Options::default() };
    Recipe { options, ..Recipe::new(recipe.table.clone()) }.open()
}

/// Sheets often each count from 1, and two equal ids are an error.
fn keep_ids_apart(sheets: &mut [Sheet]) {
    let mut taken = HashSet::new();
    for Sheet { game, .. } in sheets.iter_mut().filter(|sheet| sheet.table().roles.keys.id.is_some()) {
        if game.cards.iter().filter(|card| !taken.insert(card.id.to_lowercase())).count() > 0 {
            game.tables[0].chosen.id_column = Some("none".to_owned());
        }
    }
}

fn is_keywords(sheet: &str) -> bool {
    is_among(sheet, "keywords keyword glossary schlüsselwörter glossar motsclés")
}

/// The name of the workbook's sheet of keywords, if it has one that `[keywords]` can read.
pub fn keywords(recipe: &Recipe) -> Option<String> {
    let name = sheet_names(&recipe.table).ok()?.into_iter().find(|name| is_keywords(name))?;
    let game = other(recipe, &name).ok()?;
    let color = game.tables[0].headings.iter().position(|heading| heading_key(heading).starts_with("colo"));
    let mut colors = color.into_iter().flat_map(|column| super::columns::distinct_cells(&game, column));
    colors.all(|cell| csscolorparser::parse(cell).is_ok()).then_some(name)
}
