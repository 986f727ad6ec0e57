//! The files of a new game. All are worked out first, and none is written if one is in the way.

mod fitted;
mod game_file;
mod pictures;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, MB, Overwrite, write};
use crate::game::{GAME_FILE, Game, OpenOptions};
use crate::table::Options;

const LARGEST_COPY: u64 = 500 * MB;
pub const SAMPLE_TABLE: &str = "templates/generic/cards.csv";

pub enum Content {
    Text(String),
    CopyOf(Location),
}

/// The files of a new game, by their path in its folder.
pub type Plan = BTreeMap<String, Content>;

pub fn plan_from(table: &Location, options: Options, name: &str) -> Result<(Plan, Diagnostics)> {
    if table.is_dir() || table.extension() == "toml" {
        let fault = Diagnostic::error("--from needs a card table").at(Place::file(table));
        return Err(fault.hint("name a CSV, TSV, xlsx, xls, ods, JSON or YAML file").into());
    }
    let opening = OpenOptions { options, explains: true };
    let mut game = Game::open_with(table, &opening)?;
    let mut plan = Plan::new();
    let mut notes = std::mem::take(&mut game.notes);
    fitted::leave_out_failed_formulas(&mut game, &mut notes);
    let art_folder = pictures::plan(&game, &mut plan, &mut notes);
    let cards = &game.tables[0];
    plan.insert(table.name(), Content::CopyOf(table.clone()));
    plan.insert(GAME_FILE.to_owned(), Content::Text(game_file::text(name, cards, &opening.options, &art_folder)));
    if cards.roles.face.is_none() {
        plan.insert("template.toml".to_owned(), Content::Text(fitted::template(cards, &art_folder)));
        plan.insert("layout.toml".to_owned(), Content::CopyOf(Location::embedded("templates/generic/template.toml")));
    }
    if cards.roles.back.is_none() {
        plan.insert("back.toml".to_owned(), Content::CopyOf(Location::embedded("templates/generic/back.toml")));
    }
    Ok((plan, notes))
}

pub fn plan_like(game: &str, name: &str) -> Result<Plan> {
    let shipped = Location::embedded("cards").list();
    let source = shipped.iter().find(|folder| folder.name().eq_ignore_ascii_case(game)).ok_or_else(|| {
        Diagnostic::error(format!("there is no built-in game \"{game}\""))
            .suggest(game, shipped.iter().map(Location::name))
    })?;
    let mut plan = Plan::new();
    copy_folder(source, "", &mut plan);
    let templates = format!("templates/{}/", source.name());
    copy_folder(&Location::embedded("").join(&templates), &templates, &mut plan);
    let settings = source.join(GAME_FILE).read_text(MB)?;
    plan.insert(GAME_FILE.to_owned(), Content::Text(game_file::renamed(&settings, name)));
    Ok(plan)
}

/// `prefix` is empty or ends in `/`.
fn copy_folder(folder: &Location, prefix: &str, plan: &mut Plan) {
    for entry in folder.list() {
        let path = format!("{prefix}{}", entry.name());
        if entry.is_file() {
            plan.insert(path, Content::CopyOf(entry));
        } else if !entry.on_disk().is_some_and(Path::is_symlink) {
            copy_folder(&entry, &format!("{path}/"), plan);
        }
    }
}

pub fn write_plan(plan: Plan, folder: &Location) -> Result<Vec<PathBuf>> {
    if folder.is_file() {
        return Err(in_the_way(folder).into());
    }
    let mut faults = Diagnostics::default();
    let mut files = Vec::new();
    for (name, content) in plan {
        let target = folder.join(&name);
        let Some(path) = target.on_disk() else { continue };
        let is_copied =
            |source: &Location| target.read(LARGEST_COPY).is_ok_and(|bytes| source.read(LARGEST_COPY) == Ok(bytes));
        match (path.symlink_metadata(), &content) {
            (Err(_), _) => files.push((path.to_owned(), content)),
            (Ok(_), Content::CopyOf(source)) if is_copied(source) => {}
            (Ok(_), _) => faults.push(in_the_way(&target)),
        }
    }
    faults.check()?;
    // A folder is a game only once it is whole.
    files.sort_by_key(|(path, _)| path.ends_with(GAME_FILE));
    for (path, content) in &files {
        match content {
            Content::Text(text) => write(path, text.as_bytes(), Overwrite::Never)?,
            Content::CopyOf(source) => write(path, &source.read(LARGEST_COPY)?, Overwrite::Never)?,
        };
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn in_the_way(file: &Location) -> Diagnostic {
    Diagnostic::error(format!("{file} already exists, and `new` never overwrites"))
        .hint("name another folder, or move that file away")
}

/// A TOML string on one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
