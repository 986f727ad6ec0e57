//! Finds what a rulebook names: cards, their cells, terms, icons and pictures.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::flow::BODY;
use super::{Block, Content, Figure, Link, Shown, Table, Text};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, closest};
use crate::digest::{Digest, Feed};
use crate::expr::{Piece, is_icon_name};
use crate::files::{Listings, Location, folded, pulled, safe_name};
use crate::game::Game;
use crate::game::card_names::CardNames;
use crate::layout::{Side, Type, Typesetter};
use crate::markup::{self, Inline, Look, words};
use crate::template::Align;

const MOST_FAULTS: usize = 100;
/// Of pictures, and of bytes that come from cells and the glossary. A few words can ask for a great deal of either.
const MOST_FIGURES: usize = 2000;
const MOST_QUOTED: usize = 1_000_000;

/// A part of a paragraph, such as what stands in the place of some braces.
pub enum Placed {
    Text(Text),
    /// A web address or code, whose punctuation stays as it is typed.
    Verbatim(Inline),
    /// With the words that stand for it in a sentence.
    Figure(Figure, Text),
    Block(Block),
}

pub struct Names<'a> {
    pub game: &'a Game,
    typesetter: &'a Typesetter,
    file: &'a Location,
    source: &'a str,
    /// The bytes of the source that a fault is placed at.
    pub at: Range<usize>,
    /// Its links, icons, cards and characters, so far.
    pub content: Content,
    /// As the source language has them, and as they are translated.
    card_names: [OnceCell<CardNames>; 2],
    listings: Listings,
    figures: usize,
    quoted: usize,
    /// All that is drawn and is not in the source.
    ingredients: Vec<u8>,
    faults: Diagnostics,
}

impl<'a> Names<'a> {
    pub fn new(game: &'a Game, typesetter: &'a Typesetter, file: &'a Location, source: &'a str) -> Self {
        let (at, content, card_names, listings, figures, quoted, ingredients, faults) = Default::default();
        Self { game, typesetter, file, source, at, content, card_names, listings, figures, quoted, ingredients, faults }
    }

    /// Finding a hint takes a while, so ask first.
    pub fn has_room_for_a_fault(&self) -> bool {
        self.faults.0.len() < MOST_FAULTS
    }

    pub fn report(&mut self, fault: Diagnostic) {
        if self.has_room_for_a_fault() {
            let fault = fault.at(Place::span(self.file, self.source, self.at.clone()));
            if self.faults.0.last() != Some(&fault) {
                self.faults.push(fault);
            }
        }
    }

    /// Gives its `Look::link`.
    pub fn link(&mut self, link: Link) -> Option<u32> {
        self.content.links.push(link);
        u32::try_from(self.content.links.len() - 1).ok()
    }

    /// `typed` is what stands between braces. `None` if it is to print as it is.
    pub fn place(&mut self, typed: &str) -> Option<Placed> {
        let (key, name) = typed.split_once([':', '：']).map_or((typed, None), |(key, name)| (key, Some(name.trim())));
        let is_column = |key| self.game.tables.iter().any(|table| table.column(key).is_some());
        match (key.trim().to_lowercase().as_str(), name) {
            ("card", Some(name)) => Some(self.card_figure(name, Side::Face)),
            ("back", Some(name)) => Some(self.card_figure(name, Side::Back)),
            ("name", Some(name)) => {
                let card = self.card(name);
                Some(Placed::Text(self.card_name(card, name)))
            }
            ("glossary", Some(name)) => self.term(name).map(Placed::Text),
            ("glossary", None) => self.glossary().map(Placed::Block),
            ("new page", None) => self.has_room_for_a_figure().then_some(Placed::Block(Block::NewPage)),
            (_, Some(name)) if is_column(key.trim()) => self.cell(name, key.trim()).map(Placed::Text),
            _ if is_icon_name(typed) => self.icon(typed, Look::default()).map(|icon| Placed::Text(vec![icon])),
            _ => None,
        }
    }

    fn card(&mut self, name: &str) -> Option<usize> {
        self.content.names_a_card = true;
        let game = self.game;
        let own = self.card_names[0].get_or_init(|| CardNames::of(&game.cards));
        let translated = || {
            self.card_names[1].get_or_init(|| {
                let mut names = CardNames::default();
                game.cards.iter().enumerate().for_each(|(at, card)| names.add(at, &card.id, &game.shown_name(card)));
                names
            })
        };
        let renamed = || {
            let (_, id) = game.renamed.iter().find(|(old, _)| old.to_lowercase() == safe_name(name).to_lowercase())?;
            game.cards.iter().position(|card| card.id == *id)
        };
        let found = match Some(own).filter(|own| own.knows(name)) {
            Some(own) => own.find(name),
            None if translated().knows(name) => translated().find(name),
            None if let Some(card) = renamed() => Ok(card),
            None if !self.has_room_for_a_fault() => return None,
            None => Err(no_card(game, name)),
        };
        found.map_err(|fault| self.report(fault)).ok()
    }

    fn card_name(&mut self, card: Option<usize>, typed: &str) -> Text {
        let Some(card) = card else { return words(typed) };
        let link = self.link(Link::Card(card));
        let mut name = self.quote(&self.game.shown_name(&self.game.cards[card]), &[]);
        add_look(&mut name, Look { bold: true, link, ..Look::default() });
        name
    }

    fn card_figure(&mut self, typed: &str, side: Side) -> Placed {
        let card = self.card(typed);
        let name = self.card_name(card, typed);
        if !self.has_room_for_a_figure() {
            return Placed::Text(name);
        }
        self.content.cards.extend(card.map(|card| (card, side)));
        let shown = card.map_or(Shown::Missing, |card| Shown::Card(card, side));
        Placed::Figure(Figure { shown, name: super::plain(&name), caption: Text::new() }, name)
    }

    fn has_room_for_a_figure(&mut self) -> bool {
        self.figures += 1;
        if self.figures == MOST_FIGURES + 1 {
            let message = format!("the rulebook is over the limit of {MOST_FIGURES} pictures and page breaks");
            self.report(Diagnostic::limit(message).hint("the rest are left out; `cardwright print` prints every card"));
        }
        self.figures <= MOST_FIGURES
    }

    fn cell(&mut self, name: &str, heading: &str) -> Option<Text> {
        let was_meant = self.content.names_a_card;
        let card = self.card(name);
        self.content.names_a_card = was_meant || card.is_some();
        let (game, card) = (self.game, &self.game.cards[card?]);
        let Some(column) = game.column(card, heading) else {
            let fault = Diagnostic::warning(format!("{} has no column \"{heading}\"", card.name));
            self.report(fault.suggest(heading, &game.tables[card.table].headings));
            return None;
        };
        Some(self.quote(&game.shown_cell(card, column), &game.keywords))
    }

    fn term(&mut self, name: &str) -> Option<Text> {
        let game = self.game;
        let is_named = |own: &str| folded(own) == folded(name) || folded(&game.translated(own)) == folded(name);
        let term = game.terms.iter().find(|term| term.source.forms.iter().any(|form| is_named(form)));
        if term.is_none() {
            let fault = Diagnostic::warning(format!("the glossary has no \"{name}\""));
            let fault = fault.hint("add it under [glossary] in game.toml");
            self.report(fault.suggest(name, game.terms.iter().map(|term| term.name())));
        }
        Some(self.quote(game.shown_text(term?), &game.keywords))
    }

    fn glossary(&mut self) -> Option<Block> {
        let (game, mut cells) = (self.game, Vec::new());
        for term in game.terms.iter().filter(|term| !game.shown_text(term).is_empty()) {
            if self.quoted > MOST_QUOTED {
                return None;
            }
            let mut name = self.quote(&game.translated(term.name()), &[]);
            add_look(&mut name, Look { bold: true, ..term.look.unwrap_or_default() });
            cells.extend([name, self.quote(game.shown_text(term), &[])].map(|text| vec![Block::Paragraph(text)]));
        }
        if cells.is_empty() {
            let fault = Diagnostic::warning("the game has no glossary");
            self.report(fault.hint("add [glossary] or [keywords] to game.toml"));
            return None;
        }
        Some(Block::Table(Table { aligns: vec![Align::Start; 2], cells, has_header: false }))
    }

    /// A text of the game's, with the markup that cards have.
    pub fn quote(&mut self, text: &str, keywords: &[markup::Keyword]) -> Text {
        let was_within = self.quoted <= MOST_QUOTED;
        self.quoted += text.len();
        if self.quoted > MOST_QUOTED {
            if was_within {
                self.report(Diagnostic::limit("the rulebook is over the limit of 1 MB of the cards' own text"));
            }
            return words("…");
        }
        let parsed = markup::embolden_keywords(self.game.marked_up(vec![Piece::Value(text.into())]), keywords);
        let with_icon = |inline| match inline {
            Inline::Icon(name, look) => {
                self.icon(&name, look).unwrap_or(Inline::Text { text: format!("{{{name}}}"), look })
            }
            other => other,
        };
        let mut quoted: Text = parsed.into_iter().map(with_icon).collect();
        markup::set_punctuation(&mut quoted, self.game.languages.current());
        self.content.characters.extend(quoted.iter().flat_map(|inline| rare_characters(inline.text())));
        format!("{quoted:?}").as_str().feed(&mut self.ingredients);
        quoted
    }

    fn icon(&mut self, name: &str, look: Look) -> Option<Inline> {
        match self.typesetter.icon(name) {
            Ok(icon) => {
                icon.hash.feed(&mut self.ingredients);
                self.content.icons.insert(name.to_owned(), icon);
                return Some(Inline::Icon(name.to_owned(), look));
            }
            Err(_) if !self.has_room_for_a_fault() => {}
            Err(fault) => self.report(match name.split_once(':') {
                Some((key, _)) => {
                    let headings = self.game.tables.iter().flat_map(|table| &table.headings).map(String::as_str);
                    let fault = Diagnostic::warning(format!("there is no column \"{}\"", key.trim()));
                    fault.suggest(key.trim(), ["card", "back", "name", "glossary"].into_iter().chain(headings))
                }
                None => self.or_a_card(fault, name),
            }),
        }
        None
    }

    fn or_a_card(&self, fault: Diagnostic, name: &str) -> Diagnostic {
        match self.card_names[0].get_or_init(|| CardNames::of(&self.game.cards)).knows(name) {
            true => fault.hint(format!("for the card, write {{card: {name}}}")),
            false => fault,
        }
    }

    pub fn picture(&mut self, path: &str) -> Option<Shown> {
        if !self.has_room_for_a_figure() {
            return None;
        }
        let found = self.picture_file(path).and_then(|file| self.typesetter.picture(&file));
        let Ok(picture) = found.map_err(|fault| self.report(fault)) else { return Some(Shown::Missing) };
        picture.warnings.iter().for_each(|warning| self.report(warning.clone()));
        picture.hash.feed(&mut self.ingredients);
        Some(Shown::Picture(picture))
    }

    fn picture_file(&self, path: &str) -> Result<Location, Diagnostic> {
        if pulled::is_link(path) {
            let fault = Diagnostic::warning(format!("the picture {path} is on the web"));
            return Err(fault.hint("save it in the game's folder, and give its path"));
        }
        let (folder, decoded) = (self.file.parent(), percent_encoding::percent_decode_str(path).decode_utf8_lossy());
        [path, &*decoded].iter().find_map(|path| self.listings.find_file(&folder, path)).ok_or_else(|| {
            let near = self.listings.nearest_name(&folder.join(&decoded));
            let hint = near.map_or(format!("give its path from {folder}"), |near| format!("did you mean \"{near}\"?"));
            self.or_a_card(Diagnostic::warning(format!("there is no picture \"{decoded}\"")).hint(hint), &decoded)
        })
    }

    /// Gives the hash of all that the text is drawn from.
    ///
    /// Setting each character once finds its font, or that it has none, without laying the book out.
    pub fn finish(mut self, content: &Content, faults: &mut Diagnostics) -> Digest {
        let characters: BTreeSet<String> = rare_characters(self.source).chain(content.characters.clone()).collect();
        let usual = [false, content.has_code].map(|is_code| ("a".to_owned(), is_code));
        for (text, is_fixed_width) in characters.into_iter().map(|character| (character, false)).chain(usual) {
            let look = |style: u8| Look { bold: style & 1 > 0, italic: style & 2 > 0, ..Look::default() };
            let styled: Text = (0..4).map(|style| Inline::Text { text: text.clone(), look: look(style) }).collect();
            let (lines, lacking) =
                self.typesetter.lines(self.game, &styled, Type { is_fixed_width, ..BODY }, [0.0, 1e3]);
            lines.iter().for_each(|line| line.items[..].feed(&mut self.ingredients));
            for fault in lacking.0.into_iter().take(MOST_FAULTS - self.faults.0.len()) {
                self.at = self.source.find(&text).map_or(0..0, |at| at..at + text.len());
                self.report(Diagnostic { card: None, ..fault });
            }
        }
        self.faults.0.sort_by_key(|fault| fault.place.as_ref().map(|place| place.line));
        faults.extend(self.faults);
        let (language, title) = (self.game.languages.code(), super::plain(&content.title));
        Digest::of(&(self.source, language, title.as_str(), &self.ingredients[..]))
    }
}

/// Those that the usual font may lack, once each.
fn rare_characters(text: &str) -> impl Iterator<Item = String> {
    let graphemes = if text.is_ascii() { "" } else { text }.graphemes(true);
    let rare: BTreeSet<&str> = graphemes.filter(|grapheme| !grapheme.is_ascii() && *grapheme != "\u{fffc}").collect();
    rare.into_iter().map(str::to_owned)
}

pub fn add_look(text: &mut [Inline], more: Look) {
    for inline in text {
        if let Inline::Text { look, .. } | Inline::Icon(_, look) = inline {
            *look = look.and(more);
        }
    }
}

fn no_card(game: &Game, name: &str) -> Diagnostic {
    let near = closest(name, game.cards.iter().map(|card| &card.name));
    let near = game.cards.iter().find(|card| Some(&card.name) == near);
    let [old, new] = [name, near.map_or("its new id", |card| &card.id)].map(serde_json::Value::from);
    let mend =
        near.map_or("name another card, or remove this;".to_owned(), |card| format!("did you mean \"{}\"?", card.name));
    let hint = format!("{mend} if it was renamed, add {old} = {new} under [renamed] in game.toml");
    Diagnostic::warning(format!("there is no card \"{name}\"")).hint(hint.replace("? if", "? If"))
}
