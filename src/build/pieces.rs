//! `tts/sheets/`: a picture for each side of each piece.

use rayon::prelude::*;

use super::cards::MOST_PIXELS_AT_ONCE;
use super::sheets::look;
use super::{Build, Made, SheetFormat, gathered, source};
use crate::diagnostic::Result;
use crate::digest::Digest;
use crate::game::Kind;
use crate::layout::Side;
use crate::paint::{Bitmap, View, jpeg, png};
use crate::scene::Scene;
use crate::tts::{DieCell, Form, Placement};
use crate::units::{BLEED, PX};

/// Of a picture's long side: a small piece is zoomed in on, and the game's makers advise no more.
const PIXELS: [f64; 2] = [512.0, 4096.0];
const DIE_CELL_PIXELS: u32 = 512;

/// For a name in `tts/sheets/`. Tokens, dice and the rulebook have one format each, and say what they are before it.
pub fn follows_sheet_format(name: &str) -> bool {
    name.matches('.').count() == 1
}

impl Build<'_> {
    /// Whether it is on no sheet.
    pub(super) fn is_piece(&self, card: usize) -> bool {
        self.game.kind(card) != Kind::Card
    }

    /// Fills in the placements of the pieces.
    pub(super) fn pieces(&self, placements: &mut [Placement]) -> Result<()> {
        let pieces: Vec<usize> = (0..self.sides.len()).filter(|card| self.game.stands_for_piece(*card)).collect();
        let (small, large): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|card| {
            let (width, height) = Form::of(self.game, *card).size.pixels();
            width * height < MOST_PIXELS_AT_ONCE / 16
        });
        self.progress.add_total(small.len() + large.len());
        let make =
            |&card: &usize| self.piece(card).map(|placement| (card, placement)).inspect(|_| self.progress.step());
        let mut made: Vec<_> = small.par_iter().map(make).collect();
        made.extend(large.iter().map(make));
        gathered(made)?.into_iter().for_each(|(card, placement)| placements[card] = placement);
        Ok(())
    }

    fn piece(&self, card: usize) -> Made<Placement> {
        self.progress.check_stopped()?;
        let (form, sides) = (Form::of(self.game, card), &self.sides[card]);
        let picture = |side| self.piece_picture(form, card, side);
        let (face, back, shown) = match form.kind {
            Kind::Die => {
                let faces = self.game.faces(card).map(|face| self.sides[face].face);
                (self.die_picture(form, card)?, String::new(), faces.collect())
            }
            Kind::Tile | Kind::Board if sides.has_own_back => {
                (picture(Side::Face)?, picture(Side::Back)?, vec![sides.face, sides.back])
            }
            _ => (picture(Side::Face)?, String::new(), vec![sides.face]),
        };
        let look = look(&shown.iter().map(|side| side.hash_without_stamps).collect::<Vec<_>>()[..]);
        Ok(Placement { face, back, columns: 1, rows: 1, look, ..Placement::default() })
    }

    fn piece_picture(&self, form: Form, card: usize, side: Side) -> Made<String> {
        let (area, effort) = (form.picture_area(), self.options.png_effort);
        let view = View::fitting(area, (area.size().max_side() / PX).clamp(PIXELS[0], PIXELS[1]));
        let extension = match self.options.sheet_format {
            _ if form.kind == Kind::Token => "token.png",
            SheetFormat::Jpeg => "jpg",
            SheetFormat::Png => "png",
        };
        let source = source(("piece", extension, effort as u8, self.sides[card].hash(side)));
        let scene = || self.scenes.side(card, side);
        self.output.ensure_sheet(extension, &[source], || match self.options.sheet_format {
            _ if form.kind == Kind::Token => png::encode_clear(&self.painter.cut_out(scene()?, view)?, effort),
            SheetFormat::Jpeg => jpeg::encode(&self.paint_as(form, scene()?, (view.width, view.height))?),
            SheetFormat::Png => png::encode(&self.paint_as(form, scene()?, (view.width, view.height))?, effort),
        })
    }

    /// The game's picture of one side, of so many pixels after any turn.
    pub(super) fn paint_as(&self, form: Form, scene: &Scene, (width, height): (u32, u32)) -> Made<Bitmap> {
        let paint = |width, height| {
            self.painter.paint_with_bleed(scene, View { area: form.picture_area(), width, height }, BLEED)
        };
        if form.is_turned() { Ok(paint(height, width)?.turned_clockwise()) } else { paint(width, height) }
    }

    fn die_picture(&self, form: Form, die: usize) -> Made<String> {
        let faces = self.game.faces(die);
        let (side, effort) = (DIE_CELL_PIXELS, self.options.png_effort);
        let paint = |DieCell { face, area, is_upside_down }| {
            let mut bitmap = self
                .painter
                .paint(self.scenes.side(faces.start + face, Side::Face)?, View { area, width: side, height: side })?;
            if is_upside_down {
                bitmap.pixels_mut().reverse();
            }
            Made::Ok(bitmap)
        };
        let hashes: Vec<Digest> = self.sides[faces.clone()].iter().map(|sides| sides.face.hash).collect();
        self.output.ensure_sheet("die.png", &[source(("die", effort as u8, &hashes[..]))], || {
            let cells = (0..9).map(|cell| form.die_cell(cell).map(paint).transpose()).collect::<Made<Vec<_>>>()?;
            // What lies between the faces shows along the die's edges.
            let ground = cells.iter().flatten().next().map_or([255; 4], |face| face.pixels()[0]);
            let cell = |cell: &Option<Bitmap>| cell.clone().unwrap_or_else(|| Bitmap::filled(side, side, ground));
            png::encode_grid((3 * side, 3 * side), 3, effort, |row| {
                Ok(cells[3 * row..][..3].iter().map(cell).collect())
            })
        })
    }
}
