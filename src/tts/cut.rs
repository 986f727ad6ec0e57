//! One cell of a picture that a save shows.

use image::DynamicImage;

use super::address;
use super::objects::CustomDeck;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cut {
    pub url: String,
    /// (columns, rows).
    pub grid: (u32, u32),
    pub slot: u32,
    pub sideways: bool,
}

impl Cut {
    /// The face and the back of the card in `slot`.
    pub fn sides(sheet: &CustomDeck, slot: u32) -> [Self; 2] {
        let cut = |url, (grid, slot)| Self { url: address::bare(url).to_owned(), grid, slot, sideways: false };
        let cell = ((sheet.columns, sheet.rows), slot);
        [cut(&sheet.face_url, cell), cut(&sheet.back_url, if sheet.unique_back { cell } else { ((1, 1), 0) })]
    }

    /// Cells need not be whole pixels. A card that lies on its side in an upright cell is turned back.
    pub fn out_of(&self, sheet: &DynamicImage) -> Option<DynamicImage> {
        let (columns, rows) = self.grid;
        let (column, row) = (self.slot.checked_rem(columns)?, Some(self.slot / columns).filter(|row| *row < rows)?);
        let edges = |index: u32, count: u32, length: u32| {
            let edge = |index: u32| (f64::from(length) * f64::from(index) / f64::from(count)).round() as u32;
            Some((edge(index), edge(index + 1) - edge(index))).filter(|(_, length)| *length > 0)
        };
        let ((x, width), (y, height)) = (edges(column, columns, sheet.width())?, edges(row, rows, sheet.height())?);
        let cell = sheet.crop_imm(x, y, width, height);
        Some(if self.sideways && height > width { cell.rotate270() } else { cell })
    }
}
