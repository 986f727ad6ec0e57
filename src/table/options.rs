//! What a user may say about a table in place of each guess.

use crate::files::Location;

/// A column or a sheet: its heading or name, or its number from 1.
pub type Choice = String;

/// Each field is a flag of `list` and `new`, and a key of `[[cards]]`. What is `None` is guessed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub sheet: Option<Choice>,
    pub encoding: Option<String>,
    pub separator: Option<String>,
    pub no_header: bool,
    pub header_row: Option<usize>,
    /// These three may also be `none`.
    pub id_column: Option<Choice>,
    pub name_column: Option<Choice>,
    pub copies_column: Option<Choice>,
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
