//! The `tts` commands that write: installing a game, updating a save, importing a mod.

mod import;
mod install;
mod update;

use std::fs;
use std::path::{Path, PathBuf};

use super::build::{Options, SheetFormat};
use crate::diagnostic::Diagnostic;
use crate::files::{Location, MB, write_error, write_if_changed};
use crate::game::Game;
use crate::ledger::Part;
pub use import::import;
pub use install::install;
pub use update::{UpdateOptions, Updated, update};

/// In another format every sheet would be new, so the one in use is kept: `in_use`, or else the last build's.
fn build_options(game: &Game, out: &Path, in_use: Option<&str>) -> Options {
    let last_built = || Location::disk(out.join(&game.id)).join("tts/sheets").list().first().map(Location::name);
    let is_png = in_use.map(str::to_owned).or_else(last_built).is_some_and(|name| name.ends_with(".png"));
    let sheet_format = if is_png { SheetFormat::Png } else { SheetFormat::Jpeg };
    Options { sheet_format, ..Options::new(out, &[Part::Tts]) }
}

/// Copies `file` to the first free one of `FILE.bak`, `FILE.2.bak` and so on, and waits until that is on the disk.
fn back_up(file: &Path) -> Result<PathBuf, Diagnostic> {
    let name =
        |number: u32| file.with_added_extension(if number == 1 { "bak".to_owned() } else { format!("{number}.bak") });
    let backup = (1..).map(name).find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    let mut copy = fs::File::create_new(&backup).map_err(|error| write_error(&backup, &error))?;
    let copied = fs::File::open(file).and_then(|mut original| {
        copy.set_permissions(original.metadata()?.permissions())?;
        std::io::copy(&mut original, &mut copy)?;
        copy.sync_all()
    });
    copied.map(|()| backup.clone()).map_err(|error| {
        let _ = fs::remove_file(&backup);
        write_error(&backup, &error)
    })
}

fn copy_picture(from: &Path, to: &Path) -> Result<(), Diagnostic> {
    write_if_changed(to, &Location::disk(from).read(500 * MB)?).map(drop)
}
