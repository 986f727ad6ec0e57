//! A template together with its fonts and icons, loaded once for all the cards that use it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use super::side::Side;
use crate::assets::{FontShelf, is_picture_name};
use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};
use crate::expr::Value;
use crate::files::{Listings, Location};
use crate::game::Game;
use crate::template::{SearchPath, Template};

pub struct Design {
    pub template: Template,
    pub fonts: Arc<FontShelf>,
    /// The template's terms under the game's, if the template has any; and those of a translation.
    pub glossary: Option<(Value, Option<Value>)>,
    /// Of the folders that its pictures are looked for in.
    pub listings: Listings,
    icons: BTreeMap<String, Location>,
}

/// By the folders whose fonts they hold.
pub type Shelves = HashMap<Vec<Location>, Arc<FontShelf>>;

impl Design {
    pub fn new(game: &Game, template: Template, shelves: &mut Shelves, faults: &mut Diagnostics) -> Self {
        let mut folders = vec![game.folder.clone()];
        folders.extend(template.files.iter().map(Location::parent));
        folders.dedup();
        let with_fonts = folders.iter().filter(|folder| !folder.folders_named("fonts").is_empty()).cloned().collect();
        let shelf = shelves.entry(with_fonts).or_insert_with(|| Arc::new(FontShelf::open(&folders, faults)));
        let glossary = (!template.glossary.is_empty()).then(|| game.glossary_over(&template.glossary));
        Self { fonts: shelf.clone(), glossary, listings: Listings::default(), icons: icons_in(&folders), template }
    }

    pub fn icon(&self, name: &str) -> Result<&Location, Diagnostic> {
        self.icons.get(&icon_key(name)).ok_or_else(|| {
            let fault = Diagnostic::warning(format!("there is no icon \"{name}\""));
            let add = || format!("add icons/{name}.svg or icons/{name}.png to the game's folder");
            fault.hint(near_miss(name, self.icons.keys()).unwrap_or_else(add))
        })
    }
}

fn icon_key(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

/// The first folder that has a name wins, and within a folder an SVG does.
fn icons_in(folders: &[Location]) -> BTreeMap<String, Location> {
    let mut icons = BTreeMap::new();
    for folder in folders.iter().flat_map(|folder| folder.folders_named("icons")) {
        let mut files = folder.list();
        files.sort_by_key(|file| file.extension() != "svg");
        for file in files.into_iter().filter(|file| is_picture_name(&file.name())) {
            icons.entry(icon_key(&file.stem())).or_insert(file);
        }
    }
    icons
}

/// The designs of one game.
pub struct Designs<'a> {
    game: &'a Game,
    search: SearchPath,
    loaded: Mutex<Loaded>,
}

#[derive(Default)]
struct Loaded {
    /// `Ok(None)` if its file is unusable.
    by_name: HashMap<String, Result<Option<Arc<Design>>, Diagnostic>>,
    blank: Option<Arc<Design>>,
    shelves: Shelves,
    /// By the template's name, so that their order does not depend on the threads.
    faults: BTreeMap<String, Diagnostics>,
}

impl<'a> Designs<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, search: SearchPath::for_game(&game.folder), loaded: Mutex::default() }
    }

    /// Fails if there is no such template. The faults inside one are kept for [`finish`](Self::finish).
    pub fn get(&self, name: &str) -> Result<Option<Arc<Design>>, Diagnostic> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.by_name.get(name) {
            return known.clone();
        }
        let design = self.search.find(name, None).map(|file| {
            let mut faults = Diagnostics::default();
            let template = Template::read(&file, &self.search, &mut faults);
            let design = faults
                .keep(template)
                .map(|template| Design::new(self.game, template, &mut loaded.shelves, &mut faults));
            loaded.faults.insert(name.to_owned(), faults);
            design.map(Arc::new)
        });
        loaded.by_name.insert(name.to_owned(), design.clone());
        design
    }

    /// A design with no layers, for a finished picture.
    pub fn blank(&self) -> Arc<Design> {
        let Loaded { blank, shelves, .. } = &mut *self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let design = || Arc::new(Design::new(self.game, Template::default(), shelves, &mut Diagnostics::default()));
        blank.get_or_insert_with(design).clone()
    }

    /// A design with no layers, and the fonts and icons of every template that a card is drawn with.
    pub fn all_in_one(self) -> Design {
        let (game, mut files) = (self.game, Vec::new());
        for (table, side) in (0..game.tables.len()).flat_map(|table| [(table, Side::Face), (table, Side::Back)]) {
            let (Some(setting), _) = side.setting(&game.tables[table]) else { continue };
            for card in (0..game.cards.len()).filter(|card| game.cards[*card].table == table) {
                let scope = game.scope(card, false);
                let name = setting.text.text(&scope).ok().map(|name| name.value).filter(|name| !is_picture_name(name));
                let design = name.and_then(|name| self.get(name.trim()).ok()?);
                for file in design.iter().flat_map(|design| &design.template.files) {
                    files.extend((!files.contains(file)).then(|| file.clone()));
                }
                if !scope.has_read_the_card() {
                    break;
                }
            }
        }
        let mut shelves = self.loaded.into_inner().unwrap_or_else(PoisonError::into_inner).shelves;
        Design::new(game, Template { files, ..Template::default() }, &mut shelves, &mut Diagnostics::default())
    }

    /// The templates' own faults.
    pub fn finish(self) -> Diagnostics {
        let loaded = self.loaded.into_inner().unwrap_or_else(PoisonError::into_inner);
        Diagnostics(loaded.faults.into_values().flat_map(|faults| faults.0).collect())
    }
}
