//! The `tts` commands that write: installing a game, updating a save or the running table, importing a mod.

mod import;
mod install;
mod push;
mod update;

use std::fs;
use std::path::Path;

use super::build::{Options, SheetFormat};
use crate::diagnostic::Diagnostic;
use crate::files::{Location, MB, Overwrite, write};
use crate::game::Game;
use crate::ledger::Part;
pub use import::{ImportOptions, import};
pub use install::install;
pub use push::{Push, PushOptions, Pushed};
pub use update::{UpdateOptions, Updated, update};

/// In the installed pictures' folder. It holds the hashes of the files last installed, to tell them from those that
/// the maker has saved over since.
const RECEIPT: &str = ".installed";

/// In another format every sheet would be new, so that of `in_use`, a sheet's name, is kept.
fn build_options(out: &Path, in_use: Option<String>) -> Options {
    let is_png = in_use.is_some_and(|name| name.ends_with(".png"));
    let sheet_format = if is_png { SheetFormat::Png } else { SheetFormat::Jpeg };
    Options { sheet_format, ..Options::new(out, &[Part::Tts]) }
}

/// By the manifest, since the folder may hold anything else too.
fn last_built_sheet(game: &Game, out: &Path) -> Option<String> {
    Part::Tts
        .files_in(&out.join(game.output_name()))
        .into_iter()
        .find(|path| path.strip_prefix("tts/sheets/").is_some_and(crate::build::follows_sheet_format))
}

fn table_name(game: &str) -> String {
    format!("{game}-table.json")
}

/// Whether `bytes` are those of a file that the last install wrote.
fn is_as_installed(pictures: &Path, bytes: &[u8]) -> bool {
    fs::read_to_string(pictures.join(RECEIPT))
        .is_ok_and(|receipt| receipt.contains(blake3::hash(bytes).to_hex().as_str()))
}

fn copy_picture(from: &Path, to: &Path, overwrite: Overwrite) -> Result<(), Diagnostic> {
    write(to, &Location::disk(from).read(500 * MB)?, overwrite).map(drop)
}
