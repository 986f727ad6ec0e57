//! Shows a cell as a spreadsheet does under its style's format code.

use std::borrow::Cow;
use std::collections::HashMap;

use super::format_code::{FormatCode, Token};
use super::{dates, numbers};
use crate::table::grid::Cell;

/// The days from 1900 to 1904.
const MAC_EPOCH: f64 = 1462.0;
/// In bytes, of the longest text that Excel holds.
const LONGEST_TEXT: usize = 4 * 32_767;

/// The codes that a workbook only names by id. Where Excel follows the reader's country, dates are in ISO order and
/// money is in dollars.
const BUILT_IN: [(&[u32], &str); 30] = [
    (&[1], "0"),
    (&[2], "0.00"),
    (&[3], "#,##0"),
    (&[4], "#,##0.00"),
    (&[5, 6], "$#,##0;($#,##0)"),
    (&[7, 8], "$#,##0.00;($#,##0.00)"),
    (&[9], "0%"),
    (&[10], "0.00%"),
    (&[11], "0.00E+00"),
    (&[12], "# ?/?"),
    (&[13], "# ??/??"),
    (&[14, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58], "yyyy-mm-dd"),
    (&[15], "d-mmm-yy"),
    (&[16], "d-mmm"),
    (&[17], "mmm-yy"),
    (&[18], "h:mm AM/PM"),
    (&[19], "h:mm:ss AM/PM"),
    (&[20], "h:mm"),
    (&[21], "h:mm:ss"),
    (&[22], "yyyy-mm-dd h:mm"),
    (&[37, 38], "#,##0;(#,##0)"),
    (&[39, 40], "#,##0.00;(#,##0.00)"),
    (&[41], "#,##0;(#,##0);-"),
    (&[42], "$#,##0;$(#,##0);$-"),
    (&[43], "#,##0.00;(#,##0.00);-"),
    (&[44], "$#,##0.00;$(#,##0.00);$-"),
    (&[45], "mm:ss"),
    (&[46], "[h]:mm:ss"),
    (&[47], "mm:ss.0"),
    (&[48], "##0.0E+0"),
];

pub struct Formats {
    /// By id.
    pub codes: HashMap<u32, FormatCode>,
    /// For each cell style, the index of its font and the id of its code.
    pub styles: Vec<(usize, u32)>,
    /// The mark of each font.
    pub fonts: Vec<char>,
    /// Dates count from 1904, as on old Macs.
    pub is_1904: bool,
}

impl Default for Formats {
    fn default() -> Self {
        let codes = BUILT_IN.iter().flat_map(|(ids, code)| ids.iter().map(|&id| (id, FormatCode::parse(code))));
        Self { codes: codes.collect(), styles: Vec::new(), fonts: Vec::new(), is_1904: false }
    }
}

impl Formats {
    fn code(&self, style: usize) -> Option<&FormatCode> {
        self.codes.get(&self.styles.get(style)?.1)
    }

    /// `cell`, in the font of its style.
    pub fn in_font<'a>(&self, cell: Cell<'a>, style: usize) -> Cell<'a> {
        Cell { font: self.styles.get(style).and_then(|(font, _)| self.fonts.get(*font)).copied(), ..cell }
    }

    pub fn number(&self, number: f64, style: usize) -> Cell<'static> {
        let general = || numbers::general(number).into();
        match self.code(style).and_then(|code| code.section(number)).filter(|_| number.is_finite()) {
            None => general(),
            Some((section, _)) if dates::is_date(section) => {
                let is_moved = self.is_1904 && dates::has_calendar(section);
                dates::show(number + if is_moved { MAC_EPOCH } else { 0.0 }, section).map_or_else(general, Cell::from)
            }
            Some((section, needs_minus)) => {
                numbers::show(number.abs(), section, needs_minus).map_or_else(general, |it| numbers::cell(it, number))
            }
        }
    }

    /// A date that is stored as text, as in strict xlsx.
    pub fn iso_date<'a>(&self, date: &'a str, style: usize) -> Cell<'a> {
        let shown = dates::day_number(date).and_then(|day| {
            let (section, _) = self.code(style)?.section(day).filter(|(section, _)| dates::is_date(section))?;
            dates::show(day, section)
        });
        shown.map_or_else(|| date.trim_end_matches("T00:00:00").into(), Cell::from)
    }

    /// TRUE or FALSE, unless the format has words of its own for 1 and 0.
    pub fn truth(&self, truth: bool, style: usize) -> Cell<'static> {
        let worded = self.number(truth.into(), style).text;
        let has_words = worded.contains(char::is_alphabetic) && !worded.contains(char::is_numeric);
        Cell::from(if has_words { worded } else { Cow::from(if truth { "TRUE" } else { "FALSE" }) })
    }

    pub fn text<'a>(&self, text: impl Into<Cow<'a, str>>, style: usize) -> Cell<'a> {
        let text = text.into();
        let section = self.code(style).and_then(|code| code.for_text.as_ref());
        let Some(section) = section.filter(|_| (1..=LONGEST_TEXT).contains(&text.len())) else { return text.into() };
        let mut shown = String::new();
        for token in section {
            match token {
                Token::Code('@') | Token::General => shown += &text,
                Token::Code(c) | Token::Literal(c) => shown.push(*c),
                _ => {}
            }
        }
        shown.into()
    }
}
