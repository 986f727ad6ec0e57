//! The PDF and the Tabletop Simulator files. Only what a build has listed as its own is ever served.

use serde::Serialize;

use super::faults::Fault;
use crate::commands::live::{Live, LiveGame};
use crate::files::Location;
use crate::ledger::Part;
use crate::progress::Progress;
use crate::serve::exchange::{self, Answer, Failure, json};

const PARTS: [(&str, Part); 2] = [("print", Part::Print), ("tts", Part::Tts)];

#[derive(Serialize)]
struct Files<'a> {
    folder: String,
    files: Vec<File<'a>>,
    /// Such as missing art: they were made all the same.
    warnings: Vec<Fault>,
}

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    bytes: u64,
}

pub fn build(live: &Live, game: &LiveGame, name: &str, progress: &dyn Progress) -> Answer {
    let (_, part) = PARTS.into_iter().find(|(known, _)| *known == name).ok_or(Failure::not_found("part"))?;
    let built = live.work(|| game.build(part, None, progress))?;
    let size = |path| Location::disk(built.folder.join(path)).size().unwrap_or(0);
    let files = built.files.iter().map(|path| File { path, bytes: size(path) }).collect();
    let folder = built.folder.join(name).display().to_string();
    Ok(json(&Files { folder, files, warnings: Fault::list(&built.warnings.0) }))
}

pub fn download(live: &Live, game: &LiveGame, path: &str, progress: &dyn Progress) -> Answer {
    let (_, part) = PARTS.into_iter().find(|(_, part)| part.holds(path)).ok_or(Failure::not_found("file"))?;
    let file = live.work(|| game.download(part, path, progress))?.filter(|file| !file.is_symlink());
    let file = Location::disk(file.ok_or(Failure::not_found("file"))?);
    Ok(exchange::download(&file.name(), file.read(u64::MAX)?))
}
