//! `site/`: static files that show a game's cards, changes and rules to its players, and build their decks.
//!
//! A page on a disk may neither fetch nor import, so the page's modules are joined into one script, and the data is
//! written as scripts too. Every cell comes through [`Public`].

mod cards;
mod changes;
mod files;
mod lists;
mod page;
mod pictures;
mod text;
mod words;

use std::borrow::Cow;
use std::collections::HashSet;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::diagnostic::Result;
use crate::game::Game;
use crate::game::deck_limits::{Bounds, DeckLimits, Group};
use crate::layout::Sides;
use crate::ledger::{Output, current_id};
use crate::progress::Progress;
use crate::publish::Public;
use crate::rulebook::Rulebook;
pub use changes::Version;
use files::Files;
use page::Page;
use pictures::{Pictures, Shape};

/// The first screen waits for about so many bytes of cards. The rest come when the visitor stirs.
const FIRST_BYTES: usize = 60_000;

/// A game in one language, with all that its site tells.
pub struct Edition<'a> {
    pub game: &'a Game,
    /// One for each of `game.cards`.
    pub cards: &'a [Sides],
    pub public: &'a Public,
    pub limits: &'a DeckLimits,
    /// What a deck list's `Game:` line says.
    pub list_game: Option<String>,
    /// The marks from the oldest, and then today's cards. Empty if there is no mark.
    pub versions: &'a [Version],
    pub rulebook: Option<&'a Rulebook>,
}

/// `Published` in page/game.js.
#[derive(Serialize)]
struct Published<'a> {
    id: &'a str,
    words: Vec<(&'a str, Cow<'a, str>)>,
    icons: Vec<(String, Option<String>)>,
    tables: Vec<Vec<String>>,
    cost: Option<String>,
    decks: Vec<String>,
    shapes: &'a [Shape],
    renamed: Vec<(&'a str, &'a str)>,
    limits: Value,
    list_head: String,
    count: usize,
    first: &'a [Box<RawValue>],
    rest: Option<String>,
    changes: Option<String>,
}

pub struct Writer<'a> {
    files: Files<'a>,
    pictures: Pictures,
    page: Page,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a Output) -> Result<Self> {
        let files = Files(output);
        Ok(Self { page: Page::new(&files)?, pictures: Pictures::default(), files })
    }

    /// Stages one language's pages, data and pictures. Gives how many cards and pieces it shows.
    pub fn add(&mut self, edition: &Edition, progress: &dyn Progress) -> Result<usize> {
        let (game, files) = (edition.game, &self.files);
        let mut texts = text::Texts::new(game, &mut self.pictures);
        let patches = changes::patches(edition, &mut texts);
        let listing = cards::Listing::new(edition, &changes::latest(&patches), &mut texts);
        let icons = texts.icons.into_iter().collect();
        let mut bytes = 0;
        let first = listing.rows.iter().take_while(|row| {
            bytes += row.get().len();
            bytes <= FIRST_BYTES
        });
        let (first, rest) = listing.rows.split_at(first.count());
        let name = |stem: &str| format!("data/{}.js", page::in_language(stem, game.languages.translation()));
        let published = Published {
            id: &game.id,
            words: words::translated(game),
            icons,
            tables: listing.tables,
            cost: listing.cost,
            decks: listing.decks,
            shapes: &self.pictures.shapes,
            renamed: renamed(game),
            limits: limits(edition),
            list_head: edition.list_game.as_ref().map(|name| format!("Game: {name}\n")).unwrap_or_default(),
            count: listing.rows.len(),
            first,
            rest: (!rest.is_empty()).then(|| files.data(&name("more"), &rest)).transpose()?,
            changes: (!patches.is_empty()).then(|| files.data(&name("changes"), &patches)).transpose()?,
        };
        let data = files.data(&name("cards"), &published)?;
        self.page.write(edition, (&data, !patches.is_empty()), &mut self.pictures, files)?;
        self.pictures.paint(files, progress)?;
        Ok(listing.rows.len())
    }
}

/// So that old links go on working.
fn renamed(game: &Game) -> Vec<(&str, &str)> {
    let ids: HashSet<&str> = game.cards.iter().map(|card| card.id.as_str()).collect();
    let today = |old| current_id(old, &game.renamed, |id| ids.contains(id));
    game.renamed.keys().filter_map(|old| Some((old.as_str(), today(old)?))).collect()
}

/// `Limits` in page/game.js. Each card says which count it, by their places in `groups` and then in `namesakes`.
fn limits(Edition { game, limits, .. }: &Edition) -> Value {
    let group = |group: &Group| {
        let Bounds { least, most } = group.bounds;
        json!({ "label": game.translated(&group.label), "least": least, "most": most })
    };
    let groups: Vec<Value> = limits.groups.iter().map(group).collect();
    // The most copies of each name that several cards have.
    let namesakes: Vec<Option<u32>> = limits.namesakes.iter().map(|group| group.bounds.most).collect();
    json!({ "size": limits.size, "groups": groups, "namesakes": namesakes, "has_script": limits.has_script })
}
