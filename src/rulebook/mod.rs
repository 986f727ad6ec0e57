//! A game's rules.md, with its cards and icons found by name: as pages, and as HTML.
//!
//! No fault in it is an error, so that a rulebook that lags behind a patch never holds up the cards.

mod colors;
mod flow;
mod html;
mod inline;
mod markdown;
mod names;
mod notebook;
mod pages;
mod strip;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::assets::Picture;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Severity};
use crate::digest::Digest;
use crate::files::{Location, MB};
use crate::game::Game;
use crate::layout::{Side, Typesetter};
use crate::markup::Inline;
use crate::template::Align;
pub use html::{Address, CSS};

const USUAL_FILE: &str = "rules.md";
const LARGEST_FILE: u64 = MB;

pub struct Rulebook {
    typesetter: Typesetter,
    content: Content,
    /// Of the text as it was resolved, and of its pictures and fonts. The cards' looks are not in it.
    hash: Digest,
    /// The file's text, if it names a card.
    source_with_cards: Option<String>,
}

type Text = Vec<Inline>;

#[derive(Default)]
struct Content {
    title: Text,
    /// The title is then the first of `headings` too, so that links can lead to it.
    has_own_title: bool,
    blocks: Vec<Block>,
    headings: Vec<Heading>,
    /// By `Look::link`.
    links: Vec<Link>,
    icons: BTreeMap<String, Arc<Picture>>,
    /// (index into `Game::cards`, side) of each that is shown.
    cards: Vec<(usize, Side)>,
    names_a_card: bool,
    has_code: bool,
    /// Those of its quoted texts that the usual font may lack.
    characters: BTreeSet<String>,
    is_right_to_left: bool,
}

enum Block {
    /// An index into `Content::headings`.
    Heading(usize),
    Paragraph(Text),
    Code(String),
    Figures(Vec<Figure>),
    Quote(Vec<Block>),
    /// With the number of its first item, if they are numbered.
    List(Option<u64>, Vec<Vec<Block>>),
    Table(Table),
    Rule,
    NewPage,
}

struct Heading {
    text: Text,
    /// From 0, for the highest that the book has under its title.
    depth: usize,
    /// What a link to it has after `#`. No other has the same.
    slug: String,
}

struct Table {
    /// One for each column.
    aligns: Vec<Align>,
    /// Row by row.
    cells: Vec<Vec<Block>>,
    has_header: bool,
}

struct Figure {
    shown: Shown,
    /// For those who cannot see it.
    name: String,
    caption: Text,
}

enum Shown {
    Card(usize, Side),
    Picture(Arc<Picture>),
    Missing,
}

enum Link {
    Web(String),
    Heading(usize),
    Card(usize),
    Nowhere,
}

impl Rulebook {
    /// `None` if the game has none, or it cannot be read.
    pub fn read(game: &Game, warnings: &mut Diagnostics) -> Option<Self> {
        let (source, is_named) = find(game, warnings)?;
        let file = game.translated_file(source.clone());
        if let Some(language) = game.languages.translation().filter(|_| file == source) {
            let note = Diagnostic::note(format!("the rulebook has no {} translation", language.name()));
            warnings.push(note.at(Place::file(&file)).hint(format!("write one as {}.{language}.md", file.stem())));
        }
        let mut faults = Diagnostics::default();
        let read = faults.keep(file.read_text(LARGEST_FILE)).filter(|text| !text.trim().is_empty()).map(|text| {
            let typesetter = Typesetter::new(game);
            let mut names = names::Names::new(game, &typesetter, &file, &text);
            let content = markdown::read(&text, &mut names);
            let hash = names.finish(&content, &mut faults);
            Self { source_with_cards: content.names_a_card.then_some(text), typesetter, content, hash }
        });
        // A rules.md that names no card may be meant for the notebook alone, and must not fail `--strict`.
        let is_meant = is_named || read.as_ref().is_some_and(|book| book.source_with_cards.is_some());
        let severity = if is_meant { Severity::Warning } else { Severity::Note };
        warnings.0.extend(faults.0.into_iter().map(|fault| Diagnostic { severity, ..fault }));
        read
    }

    pub fn title(&self) -> String {
        plain(&self.content.title)
    }
}

/// Also tells whether game.toml names it.
fn find(game: &Game, notes: &mut Diagnostics) -> Option<(Location, bool)> {
    // The folder of a bare table is not the game's own.
    game.file.as_ref()?;
    match game.tts_table.rulebook.as_ref().map(|path| path.trim()) {
        Some("") => return None,
        Some(path) if game.tts_table.has_written_rulebook() => return Some((game.folder.find_file(path)?, true)),
        _ => {}
    }
    let file = game.folder.find_file(USUAL_FILE);
    if let Some(misnamed) = file.is_none().then(|| game.folder.find_file("rules.md.txt")).flatten() {
        let note = Diagnostic::note("this is not made into a rulebook, since its name ends in .txt");
        notes.push(
            note.at(Place::file(misnamed)).hint("save it as rules.md; in Notepad, choose the type \"All files\""),
        );
    }
    Some((file?, false))
}

/// On one line, and without its icons.
fn plain(text: &[Inline]) -> String {
    let words: String = text.iter().filter(|inline| !matches!(inline, Inline::Icon(..))).map(Inline::text).collect();
    words.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

impl Content {
    /// The indexes of the headings that a list of contents has. It has subheadings if all come to no more than `room`.
    fn contents(&self, room: usize) -> Vec<usize> {
        const FEWEST: usize = 3;
        let all = usize::from(self.has_own_title)..self.headings.len();
        let down_to = |depth| all.clone().filter(move |index| self.headings[*index].depth <= depth);
        let depth = usize::from(down_to(1).count() <= room || down_to(0).count() < FEWEST);
        Some(down_to(depth).collect::<Vec<_>>()).filter(|listed| listed.len() >= FEWEST).unwrap_or_default()
    }

    /// What comes before the first heading, and the rest. The contents stand between them.
    fn opening(&self) -> (&[Block], &[Block]) {
        let first = self.blocks.iter().position(|block| matches!(block, Block::Heading(_)));
        self.blocks.split_at(first.unwrap_or(self.blocks.len()))
    }
}
