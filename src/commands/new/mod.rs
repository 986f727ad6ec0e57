//! `new`: starts a game folder. It works out every file first, and writes none if one is in the way.

mod fitted;
mod game_file;
mod pictures;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, MB, write_atomically};
use crate::game::{GAME_FILE, Game, OpenOptions, id_from};
use crate::table::Options;

const LARGEST_COPY: u64 = 500 * MB;
const STARTER: &str = "templates/generic/cards.csv";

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

enum Content {
    Text(String),
    CopyOf(Location),
}

/// The files of a new game, by their path in its folder.
type Plan = BTreeMap<String, Content>;

pub fn new(folder: &Path, start: Start) -> Result<Started> {
    let folder = Location::disk(folder);
    if folder.is_file() {
        return Err(in_the_way(&folder).into());
    }
    let name = folder.name();
    let (plan, notes) = match start {
        Start::Sample => plan_from(&Location::embedded(STARTER), Options::default(), &name)?,
        Start::From(table, options) => plan_from(&Location::disk(table), *options, &name)?,
        Start::Like(game) => (plan_like(&game, &name)?, Diagnostics::default()),
    };
    Ok(Started { id: id_from(&name), written: write(plan, &folder)?, notes })
}

fn plan_from(table: &Location, options: Options, name: &str) -> Result<(Plan, Diagnostics)> {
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

fn plan_like(game: &str, name: &str) -> Result<Plan> {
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

fn write(plan: Plan, folder: &Location) -> Result<Vec<PathBuf>> {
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
            Content::Text(text) => write_atomically(path, text.as_bytes())?,
            Content::CopyOf(source) => write_atomically(path, &source.read(LARGEST_COPY)?)?,
        }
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
