//! What a user may say about a table in place of each guess.

use crate::files::Location;

// Each field is a flag of `list` and `new`, and a key of `[[cards]]`. What is `None` is guessed.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Reading the table (each is guessed if left out)")]
pub struct Options {
    /// The sheet of a workbook: its name, or its number from 1
    #[arg(long)]
    pub sheet: Option<String>,
    /// The encoding of a text file, such as windows-1252 or cp850
    #[arg(long)]
    pub encoding: Option<String>,
    /// comma, semicolon, tab, pipe, none or one character
    #[arg(long)]
    pub separator: Option<String>,
    /// The first row is a card, not headings
    #[arg(long)]
    pub no_header: bool,
    /// The number of the row that holds the headings
    #[arg(long, value_name = "ROW", conflicts_with = "no_header")]
    pub header_row: Option<usize>,
    /// The column of ids: a heading, a number from 1, or none
    #[arg(long, value_name = "COLUMN")]
    pub id_column: Option<String>,
    /// The column of names: a heading, a number from 1, or none
    #[arg(long, value_name = "COLUMN")]
    pub name_column: Option<String>,
    /// The column that gives the number of copies: a heading, a number from 1, or none
    #[arg(long, value_name = "COLUMN")]
    pub copies_column: Option<String>,
}

impl Options {
    /// The file's name in messages, with the sheet's where there is a choice.
    pub fn label(&self, file: &Location) -> String {
        self.sheet.as_ref().map_or_else(|| file.to_string(), |sheet| format!("{file} (sheet {sheet})"))
    }

    /// These options, with `others` where they say nothing.
    pub fn or(&self, others: Self) -> Self {
        let Self { sheet, encoding, separator, no_header, header_row, id_column, name_column, copies_column } =
            self.clone();
        Self {
            sheet: sheet.or(others.sheet),
            encoding: encoding.or(others.encoding),
            separator: separator.or(others.separator),
            no_header: no_header || others.no_header && header_row.is_none(),
            header_row: header_row.or(others.header_row),
            id_column: id_column.or(others.id_column),
            name_column: name_column.or(others.name_column),
            copies_column: copies_column.or(others.copies_column),
        }
    }
}

/// The index of the one among `names` that `choice` means: by its exact name, by any spelling of it, or by number.
pub(super) fn pick(choice: &str, names: &[String]) -> Option<usize> {
    let key = super::heading_key(choice);
    let by_number = || choice.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    let exact = names.iter().position(|name| name == choice);
    exact.or_else(|| names.iter().position(|name| super::heading_key(name) == key)).or_else(by_number)
}
