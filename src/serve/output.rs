//! The PDF and the Tabletop Simulator files. Only what a build has just listed as its own is ever served.

use serde_json::json;

use super::exchange::{self, Answer, Failure, json};
use crate::commands::live::{Live, LiveGame};
use crate::files::Location;
use crate::ledger::Part;

const PARTS: [(&str, Part); 2] = [("print", Part::Print), ("tts", Part::Tts)];

pub fn build(live: &Live, game: &LiveGame, name: &str) -> Answer {
    let (_, part) = PARTS.into_iter().find(|(known, _)| *known == name).ok_or(Failure::not_found("part"))?;
    let built = live.build(game, part)?;
    let size = |path: &String| built.folder.join(path).metadata().map_or(0, |file| file.len());
    let files: Vec<_> = built.files.iter().map(|path| json!({ "path": path, "bytes": size(path) })).collect();
    Ok(json(&json!({ "folder": built.folder.join(name).display().to_string(), "files": files })))
}

/// It builds first, so that a link never gives cards that are out of date.
pub fn download(live: &Live, game: &LiveGame, path: &str) -> Answer {
    let (_, part) = PARTS.into_iter().find(|(_, part)| part.holds(path)).ok_or(Failure::not_found("file"))?;
    let built = live.build(game, part)?;
    let listed = built.files.iter().find(|listed| *listed == path).map(|listed| built.folder.join(listed));
    let file = Location::disk(listed.filter(|file| !file.is_symlink()).ok_or(Failure::not_found("file"))?);
    Ok(exchange::download(&file.name(), file.read(u64::MAX)?))
}
