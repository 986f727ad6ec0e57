//! The start page's steps from a spreadsheet to a game.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::faults::Fault;
use super::start::Preview;
use crate::commands::live::folders::{own_folder, typed};
use crate::commands::live::{Live, Opened, spreadsheet};
use crate::commands::new::{self, Column, Design, Recipe, Role, Start, sample_table};
use crate::commands::pull;
use crate::commands::recent::Recent;
use crate::commands::threads::locked;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Location, Overwrite, folder_of, write, write_error};
use crate::game::id_from;
use crate::table::Options;

const MOST_SHOWN: usize = 6;
const NAMELESS: &str = "My Game";

/// All that the user has chosen so far.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// Without one, the design's sample cards.
    table: Option<String>,
    /// The Google Sheet that `table` was fetched from.
    link: Option<String>,
    reading: Reading,
    roles: Vec<(String, Role)>,
    others: Vec<String>,
    art: Option<String>,
    design: Option<String>,
    size: Option<String>,
    name: Option<String>,
    parent: Option<String>,
    /// For a preview: how many cards, and which.
    most: usize,
    turn: usize,
}

/// What is empty is guessed.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Reading {
    sheet: String,
    /// A number, or `none`.
    header_row: String,
    encoding: String,
    separator: String,
}

impl Draft {
    fn recipe(&self) -> Result<Recipe> {
        let design = self.design.as_deref().map(Design::named).transpose()?;
        let table = self.table.as_deref().map(|path| spreadsheet(&typed(path))).transpose()?;
        let (Reading { sheet, header_row, encoding, separator }, given) =
            (&self.reading, |text: &String| Some(text.clone()).filter(|text| !text.is_empty()));
        Ok(Recipe {
            options: Options {
                sheet: given(sheet),
                encoding: given(encoding),
                separator: given(separator),
                no_header: header_row == "none",
                header_row: header_row.parse().ok(),
                ..Options::default()
            },
            design,
            roles: self.roles.clone(),
            others: Some(self.others.clone()),
            in_place: table.is_some() && self.link.is_none(),
            art: self.art.as_deref().map(typed),
            size: self.size.clone(),
            url: self.link.clone(),
            ..Recipe::new(table.map_or_else(|| sample_table(design), Location::disk))
        })
    }

    fn parent(&self) -> PathBuf {
        self.parent.as_deref().map_or_else(own_folder, typed)
    }

    /// The user's, or else one that no game in the parent folder has.
    fn name(&self) -> String {
        let is_telling =
            |stem: &String| !["card", "cards", "deck", "sheet", "sheet1", "book1"].contains(&&*stem.to_lowercase());
        let stem = self.table.as_ref().map(|table| Location::disk(table).stem()).filter(is_telling);
        let suggested = || free_name(&new::title(stem.as_deref().unwrap_or(NAMELESS)), &self.parent());
        self.name.as_deref().map(str::trim).filter(|name| !name.is_empty()).map_or_else(suggested, str::to_owned)
    }
}

fn free_name(name: &str, parent: &Path) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
    names.find(|name| !parent.join(id_from(name)).exists()).unwrap_or_default()
}

#[derive(Default, Serialize)]
pub struct Survey {
    #[serde(flatten)]
    found: new::Survey,
    name: String,
    /// The one that suits these columns.
    design: &'static str,
    notes: Vec<Fault>,
    errors: Vec<Fault>,
}

/// Its errors are part of the answer, so that another sheet can still be chosen, or a column corrected.
pub fn survey(draft: &Draft) -> Survey {
    let recipe = draft.recipe();
    match recipe.clone().and_then(|recipe| new::survey(&recipe)) {
        Ok(found) => {
            let (design, notes) = (suited_design(&found.columns), Fault::list(&found.notes.0));
            Survey { found, name: draft.name(), design, notes, errors: Vec::new() }
        }
        Err(faults) => {
            let (sheet, columns) = recipe.clone().and_then(|recipe| recipe.guesses()).unwrap_or_default();
            let sheets = recipe.and_then(|recipe| crate::table::sheet_names(&recipe.table)).unwrap_or_default();
            let found = new::Survey { sheets, sheet, columns, ..Default::default() };
            Survey { found, errors: Fault::list(&faults.0), ..Survey::default() }
        }
    }
}

fn suited_design(columns: &[Column]) -> &'static str {
    let count = |roles: &[Role]| columns.iter().filter(|column| roles.contains(&column.role)).count();
    match (count(&[Role::Art]), count(&[Role::Cost, Role::Stat, Role::Detail]), count(&[Role::Text])) {
        (0, 0, _) => "party",
        (_, 3.., 0) => "stats",
        (0, ..) => "euro",
        _ => "fantasy",
    }
}

pub fn preview(live: &Live, draft: &Draft) -> Result<Preview> {
    let recipe = Recipe { in_place: true, others: Some(Vec::new()), ..draft.recipe()? };
    let (game, _folder) = new::preview(Start::From(&recipe), &draft.name())?;
    Preview::of(live, &game, draft.most.min(MOST_SHOWN), draft.turn)
}

pub fn make(live: &Arc<Live>, draft: &Draft) -> Result<Opened> {
    let recipe = draft.recipe()?;
    let folder = new::in_a_new_folder(&draft.parent(), &draft.name(), Start::From(&recipe))?;
    if recipe.url.is_some() {
        pull::own(&folder, &recipe.table.name())?;
    }
    let beside = recipe.table.on_disk().filter(|_| recipe.in_place).map(folder_of);
    let chosen: Vec<&Path> = beside.into_iter().chain(recipe.art.as_deref()).collect();
    // If this is lost, the game only warns that it reads files from outside its folder.
    let _ = Recent::update(|recent| recent.link(&folder, &chosen));
    live.open_folder(&folder)
}

#[derive(Deserialize)]
pub struct Copy {
    shipped: String,
}

pub fn copy(live: &Arc<Live>, Copy { shipped }: Copy) -> Result<Opened> {
    let name = free_name(&format!("My {}", new::title(&shipped)), &own_folder());
    let folder = new::in_a_new_folder(&own_folder(), &name, Start::Like(&shipped))?;
    live.open_folder(&folder)
}

#[derive(Deserialize)]
pub struct Link {
    link: String,
}

/// Google Sheets that have been fetched, and wait to be made into games.
#[derive(Default)]
pub struct Fetched(Mutex<Vec<TempDir>>);

impl Fetched {
    /// Gives the path of the copy.
    pub fn add(&self, Link { link }: Link) -> std::result::Result<String, Diagnostic> {
        let sheet = pull::fetch_sheet(&link)?;
        let folder = TempDir::with_prefix("cardwright-").map_err(|error| write_error(&std::env::temp_dir(), &error))?;
        let file = folder.path().join("cards.csv");
        write(&file, &sheet, Overwrite::Never)?;
        locked(&self.0).push(folder);
        Ok(file.display().to_string())
    }

    pub fn clear(&self) {
        locked(&self.0).clear();
    }
}
