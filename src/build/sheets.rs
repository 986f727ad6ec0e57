//! `tts/sheets/`: the faces in grids, and the backs.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::{Build, Made, gathered, source};
use crate::diagnostic::{Diagnostic, Result};
use crate::digest::{Digest, Feed};
use crate::layout::Side;
use crate::ledger::{Grid, SheetPlan};
use crate::paint::{Bitmap, jpeg, png};
use crate::tts::{Form, Placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetFormat {
    Jpeg,
    Png,
}

/// One picture to make. A lone back is a grid of one.
struct Sheet {
    grid: Grid,
    cell: (u32, u32),
    /// For each cell, a card and its side. An empty one is dark.
    shown: Vec<Option<(usize, Side)>>,
}

/// A short hash of what a card or a piece shows.
pub fn look(hashes: impl Feed) -> String {
    Digest::of(&hashes).to_string()[..8].to_owned()
}

impl Build<'_> {
    /// Gives where each of the game's cards is. A piece is nowhere yet.
    pub fn sheets(&self, plans: &[SheetPlan]) -> Result<Vec<Placement>> {
        let (game, sides) = (self.game, self.sides);
        let indices: HashMap<&str, usize> =
            game.cards.iter().enumerate().map(|(index, card)| (&*card.id, index)).collect();
        let mut sheets = Vec::new();
        let mut lone_backs = BTreeMap::new();
        // For each card: its plan, its slot, and the indices of its two sheets.
        let mut seats = vec![None; sides.len()];
        for (plan_index, plan) in plans.iter().enumerate() {
            let cards: Vec<Option<usize>> = plan.slots.iter().map(|id| indices.get(id.as_deref()?).copied()).collect();
            let mut add = |sheet| {
                sheets.push(sheet);
                sheets.len() - 1
            };
            let faces = add(self.grid_of(plan, &cards, Side::Face));
            let backs = plan.kind.double_faced.then(|| add(self.grid_of(plan, &cards, Side::Back)));
            for (slot, card) in (0..).zip(&cards).filter_map(|(slot, card)| Some((slot, (*card)?))) {
                let back = &sides[card].back;
                let backs =
                    backs.unwrap_or_else(|| *lone_backs.entry(back.hash).or_insert_with(|| add(self.lone(card))));
                seats[card] = Some((plan_index, slot, faces, backs));
            }
        }
        self.progress.add_total(sheets.iter().map(|sheet| sheet.shown.len()).sum());
        let names = gathered(sheets.par_iter().with_max_len(1).map(|sheet| self.ensure_sheet(sheet)).collect())?;
        let placement = |(plan, slot, faces, backs): (usize, u32, usize, usize), card: usize| Placement {
            face: names[faces].clone(),
            back: names[backs].clone(),
            columns: plans[plan].grid.columns,
            rows: plans[plan].grid.rows,
            slot,
            unique_back: plans[plan].kind.double_faced,
            sideways: Form::of(game, card).is_turned(),
            shape: Form::of(game, card).card_type(),
            look: look((sides[card].face.hash_without_stamps, sides[card].back.hash_without_stamps)),
        };
        let placements = seats.into_iter().zip(0..).map(|(seat, card)| seat.map(|seat| placement(seat, card)));
        Ok(placements.map(Option::unwrap_or_default).collect())
    }

    fn grid_of(&self, plan: &SheetPlan, cards: &[Option<usize>], side: Side) -> Sheet {
        let mut shown: Vec<_> = cards.iter().map(|card| card.zip(Some(side))).collect();
        shown.resize(plan.grid.cells() - 1 + usize::from(!plan.kind.double_faced), None);
        if plan.kind.double_faced {
            shown.push(self.usual_back(plan.kind.pixels).zip(Some(Side::Back)));
        }
        Sheet { grid: plan.grid, cell: plan.grid.cell(plan.kind.pixels, self.grain()), shown }
    }

    /// What opponents see of a double-faced card in a hand: the back that most cards of its size have.
    /// Gives one of them.
    fn usual_back(&self, pixels: (u32, u32)) -> Option<usize> {
        let mut users: BTreeMap<Digest, (usize, usize)> = BTreeMap::new();
        for (card, sides) in
            self.sides.iter().enumerate().filter(|(card, _)| !self.double_faced[*card] && !self.is_piece(*card))
        {
            users.entry(sides.back.hash).or_insert((0, card)).0 += 1;
        }
        let fitting =
            users.into_values().filter(|(_, card)| Form::of(self.game, *card).picture_size().pixels() == pixels);
        fitting.max_by_key(|(count, _)| *count).map(|(_, card)| card)
    }

    fn lone(&self, card: usize) -> Sheet {
        let grid = Grid { columns: 1, rows: 1 };
        Sheet {
            grid,
            cell: grid.cell(Form::of(self.game, card).picture_size().pixels(), self.grain()),
            shown: vec![Some((card, Side::Back))],
        }
    }

    fn grain(&self) -> u32 {
        if self.options.sheet_format == SheetFormat::Jpeg { jpeg::BLOCK } else { 1 }
    }

    fn ensure_sheet(&self, sheet: &Sheet) -> Made<String> {
        let (extension, effort) = match self.options.sheet_format {
            SheetFormat::Jpeg => ("jpg", 0),
            SheetFormat::Png => ("png", self.options.png_effort as u8),
        };
        let settings = source((extension, effort, sheet.cell, sheet.grid.columns));
        let hash = |(card, side): (usize, Side)| self.sides[card].hash(side);
        let cells: Vec<Digest> = sheet.shown.iter().map(|shown| Digest::of(&(settings, shown.map(hash)))).collect();
        let mut unpainted = cells.len();
        let name = self.output.ensure_sheet_in_pieces(extension, &cells, |put| {
            unpainted = 0;
            match self.options.sheet_format {
                SheetFormat::Jpeg => self.jpeg_sheet(sheet, &cells, put),
                SheetFormat::Png => self.png_sheet(sheet).map(|file| put(&file)),
            }
        });
        (0..unpainted).for_each(|_| self.progress.step());
        name
    }

    /// Cells that the last build's sheet has are taken from it as they are.
    fn jpeg_sheet(&self, sheet: &Sheet, cells: &[Digest], put: &mut dyn FnMut(&[u8])) -> Made<()> {
        let (columns, rows) = (sheet.grid.columns as usize, sheet.grid.rows as usize);
        let old = self.output.nearest_sheet(cells);
        let old_tiles = old.as_ref().and_then(|(file, cells)| Some((jpeg::part(file, columns, rows)?, *cells)));
        let kept =
            |slot: usize| old_tiles.as_ref().filter(|(_, old)| old[slot] == cells[slot]).map(|(tiles, _)| &tiles[slot]);
        // Empty cells are alike, and so are a card's reprints.
        let first_like = |slot: usize| cells.iter().position(|cell| *cell == cells[slot]).unwrap_or(slot);
        let encoded = (0..cells.len()).into_par_iter().with_max_len(1).map(|slot| {
            let is_new = kept(first_like(slot)).is_none() && first_like(slot) == slot;
            let file = is_new.then(|| jpeg::encode(&self.paint_cell(sheet, slot)?)).transpose();
            self.progress.step();
            file
        });
        let files: Vec<Option<Vec<u8>>> = encoded.collect::<Made<_>>()?;
        let tile = |slot| kept(slot).cloned().or_else(|| jpeg::part(files[slot].as_ref()?, 1, 1)?.pop());
        let tiles: Option<Vec<_>> = (0..cells.len()).map(first_like).map(tile).collect();
        let (width, height) = sheet.size();
        let joined = tiles.and_then(|tiles| jpeg::join(&tiles, columns, (width as u16, height as u16), put));
        joined.ok_or_else(|| Diagnostic::error("cannot make a JPEG sheet").hint("use --sheet-format png"))
    }

    fn png_sheet(&self, sheet: &Sheet) -> Made<Vec<u8>> {
        let columns = sheet.grid.columns as usize;
        png::encode_grid(sheet.size(), sheet.grid.rows as usize, self.options.png_effort, |row| {
            let slots = (row * columns..(row + 1) * columns).inspect(|_| self.progress.step());
            slots.map(|slot| self.paint_cell(sheet, slot)).collect()
        })
    }

    fn paint_cell(&self, sheet: &Sheet, slot: usize) -> Made<Bitmap> {
        const DARK: [u8; 4] = [32, 36, 44, 255];
        self.progress.check_stopped()?;
        let (width, height) = sheet.cell;
        match sheet.shown[slot] {
            Some((card, side)) => self.paint_as(Form::of(self.game, card), self.scenes.side(card, side)?, sheet.cell),
            None => Ok(Bitmap::filled(width, height, DARK)),
        }
    }
}

impl Sheet {
    fn size(&self) -> (u32, u32) {
        (self.cell.0 * self.grid.columns, self.cell.1 * self.grid.rows)
    }
}
