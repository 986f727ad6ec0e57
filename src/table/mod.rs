//! Spreadsheets, read into rows that know their cell.
