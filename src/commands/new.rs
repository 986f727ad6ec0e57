//! `new`: starts a game folder.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostics, Result};
use crate::files::Location;
use crate::game::id_from;
use crate::starter::{SAMPLE_TABLE, plan_from, plan_like, write_plan};
use crate::table::Options;

pub enum Start {
    /// A few sample cards.
    Sample,
    From(PathBuf, Box<Options>),
    Like(String),
}

pub struct Started {
    pub id: String,
    pub written: Vec<PathBuf>,
    pub notes: Diagnostics,
}

pub fn new(folder: &Path, start: Start) -> Result<Started> {
    let folder = Location::disk(folder);
    let name = folder.name();
    let (plan, notes) = match start {
        Start::Sample => plan_from(&Location::embedded(SAMPLE_TABLE), Options::default(), &name)?,
        Start::From(table, options) => plan_from(&Location::disk(table), *options, &name)?,
        Start::Like(game) => (plan_like(&game, &name)?, Diagnostics::default()),
    };
    Ok(Started { id: id_from(&name), written: write_plan(plan, &folder)?, notes })
}
