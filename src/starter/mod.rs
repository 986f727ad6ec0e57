//! The files of a new game. All are worked out first, and none is written if one is in the way.

pub mod columns;
mod designed;
mod designs;
mod examples;
mod fitted;
mod game_file;
mod languages;
mod liveries;
mod measures;
mod notes;
mod pictures;
mod sheets;
mod templates;
mod worked;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Diagnostics, Place, Result};
use crate::files::{Location, MB, Overwrite, pulled, write};
use crate::game::{GAME_FILE, Game, OpenOptions};
use crate::language::Language;
use crate::table::{self, Options, Table, heading_key};
use crate::units::Size;
use sheets::Sheet;

pub use columns::{Column, Role};
pub use designs::{DESIGNS, Design};
pub use game_file::title;
pub use pictures::Art;
pub use sheets::{OtherSheet, other_sheets};
pub use worked::definitions;

const LARGEST_COPY: u64 = 500 * MB;

pub enum Content {
    Text(String),
    CopyOf(Location),
}

/// The files of a new game, by their path in its folder.
pub type Plan = BTreeMap<String, Content>;

/// All that can be chosen about a game that is made from a card table.
#[derive(Clone)]
pub struct Recipe {
    pub table: Location,
    /// The sheet, and whatever else is not left to a guess.
    pub options: Options,
    /// `None` for the generic layout.
    pub design: Option<&'static Design>,
    /// Headings and what their columns are for, in place of the guesses.
    pub roles: Vec<(String, Role)>,
    /// The workbook's further sheets. `None` leaves them to a guess.
    pub others: Option<Vec<String>>,
    /// The game reads the table and its art where they are. Icons and fonts are copied all the same.
    pub in_place: bool,
    /// The folder of the pictures, if they are not beside the table. They stay there.
    pub art: Option<PathBuf>,
    /// As in game.toml. `None` for poker cards.
    pub size: Option<String>,
    /// The Google Sheet that `pull` refreshes the table from.
    pub url: Option<String>,
}

impl Recipe {
    /// With everything guessed, and the table copied in.
    pub fn new(table: Location) -> Self {
        Self {
            table,
            options: Options::default(),
            design: None,
            roles: Vec::new(),
            others: None,
            in_place: false,
            art: None,
            size: None,
            url: None,
        }
    }

    /// The table as a game of its own, with its roles corrected.
    pub fn open(&self) -> Result<Game> {
        if self.table.is_dir() || self.table.extension() == "toml" {
            let fault = Diagnostic::error("--from needs a card table").at(Place::file(&self.table));
            return Err(fault.hint("name a CSV, TSV, xlsx, xls, ods, JSON or YAML file").into());
        }
        // The corrections come first, since a wrong guess of the copies or the ids is an error.
        let (table, languages) = self.guessed()?;
        let options = columns::corrected_options(&table, &self.options, &self.roles);
        let mut game =
            Game::open_with(&self.table, &OpenOptions { options, explains: true, languages, unsaved: &[] }, None)?;
        game.tables[0].roles.use_links();
        notes::leave_out(&mut game, &self.roles);
        columns::correct(&mut game.tables[0], &self.roles)?;
        Ok(game)
    }

    /// The sheet and its columns before any correction, which can be told even if the cards have errors.
    pub fn guesses(&self) -> Result<(Option<String>, Vec<Column>)> {
        let Table { headings, roles, rows, chosen, .. } = self.guessed()?.0;
        Ok((chosen.sheet, columns::of(&headings, &roles, rows.iter().map(|row| &*row.cells))))
    }

    fn guessed(&self) -> Result<(Table, Vec<Language>)> {
        let mut table = table::read(&self.table, &self.options)?;
        let languages = languages::find(&mut table);
        table.roles.use_links();
        Ok((table, languages))
    }
}

/// A few cards that suit the design.
pub fn sample_table(design: Option<&Design>) -> Location {
    let own = design.map(|design| Location::embedded(&format!("templates/designs/samples/{}/cards.csv", design.name)));
    own.filter(Location::is_file).unwrap_or_else(|| Location::embedded("templates/generic/cards.csv"))
}

/// The files of a game called `name` that is to be written in `folder`.
pub fn plan_from(recipe: &Recipe, folder: &Location, name: &str) -> Result<(Plan, Diagnostics)> {
    let size = recipe.size.as_deref().map(Size::parse_card).transpose()?;
    let mut sheets = sheets::open(recipe)?;
    let (mut plan, mut notes) = (Plan::new(), Diagnostics::default());
    let link = recipe.table.on_disk().filter(|_| recipe.in_place).map(|table| path_from(folder, table));
    for Sheet { game, art_folder, .. } in &mut sheets {
        game.tables[0].size = size.unwrap_or(game.tables[0].size);
        notes.extend(std::mem::take(&mut game.notes));
        fitted::leave_out_failed_formulas(game, &mut notes);
        *art_folder = pictures::art_folder(game, recipe.art.as_deref()).unwrap_or_default();
        if link.is_none() {
            pictures::plan(game, art_folder, &mut plan, &mut notes);
        }
    }
    if link.is_none() {
        plan.insert(recipe.table.name(), Content::CopyOf(recipe.table.clone()));
    }
    for name in ["icons", "fonts", pulled::FOLDER] {
        copy_folder(&sheets[0].game.folder.join(name), &format!("{name}/"), &mut plan);
    }
    templates::plan(&mut sheets, recipe.design, &mut plan)?;
    let file = link.unwrap_or_else(|| recipe.table.name());
    plan.insert(GAME_FILE.to_owned(), Content::Text(game_file::text(name, recipe, &sheets, &file)));
    Ok((plan, notes))
}

/// A short way from `folder` to `file` if there is one, so that the two can be moved together; or else its whole path.
pub fn path_from(folder: &Location, file: &Path) -> String {
    let whole = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let tails = whole.ancestors().skip(1).take(3).filter_map(|above| whole.strip_prefix(above).ok());
    let mut ways = tails.flat_map(|tail| (0..3).map(|ups| format!("{}{}", "../".repeat(ups), tail.display())));
    ways.find(|way| folder.join(way).is_at(file)).unwrap_or_else(|| whole.display().to_string()).replace('\\', "/")
}

/// What `plan_like` knows beside the shipped games.
pub fn example_names() -> Vec<String> {
    examples::all().iter().map(Location::name).chain(worked::names().map(str::to_owned)).collect()
}

pub fn plan_like(game: &str, name: &str) -> Result<Plan> {
    if let Some(plan) = worked::plan(game, name)? {
        return Ok(plan);
    }
    if let Some(example) = examples::all().iter().find(|folder| folder.name().eq_ignore_ascii_case(game)) {
        return examples::plan(example, name);
    }
    let shipped = Location::embedded("cards").list();
    let source = shipped.iter().find(|folder| folder.name().eq_ignore_ascii_case(game)).ok_or_else(|| {
        Diagnostic::error(format!("there is no built-in game \"{game}\""))
            .suggest(game, shipped.iter().map(Location::name).chain(example_names()))
    })?;
    let mut plan = Plan::new();
    copy_folder(source, "", &mut plan);
    let templates = format!("templates/{}/", source.name());
    copy_folder(&Location::embedded("").join(&templates), &templates, &mut plan);
    game_file::with_renamed(plan, source, name)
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

/// Whether `word` is one of `words`, whatever its case and accents.
fn is_among(word: &str, words: &str) -> bool {
    let key = heading_key(word);
    words.split(' ').any(|known| heading_key(known) == key)
}

/// A TOML string on one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
