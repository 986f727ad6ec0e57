//! The changes between two versions of a game, as far as players may know them.

use std::collections::{BTreeSet, HashMap};

use super::causes::has_other_art;
use super::public::{Column, cell_text};
use super::{Cause, Public, Text, causes, formatted};
use crate::digest::Digest;
use crate::game::{Card, CardTable, Game};
use crate::ledger::{CardState, Change, ChangeKind, IngredientKind, Snapshot, changes};
use crate::markup::formatted::with_marks;
use crate::markup::{Look, style_keywords, words};

pub struct Patch {
    /// In the newer version's order, and then those that were removed.
    pub cards: Vec<CardNews>,
    /// The entries of the glossary that have new words, if a card shows or names them.
    pub terms: Vec<Field>,
}

pub struct CardNews {
    /// In the newer version, unless it was removed.
    pub id: String,
    pub name: Text,
    pub kind: ChangeKind,
    pub renamed_from: Option<String>,
    /// Its index in the older snapshot, and in the newer.
    pub old: Option<usize>,
    pub new: Option<usize>,
    /// The public cells that changed, or all those of a new card.
    pub fields: Vec<Field>,
    /// (a deck's name, old copies, new copies).
    pub decks: Vec<(String, u64, u64)>,
    /// Of a changed card, each side that looks different, with the causes that are not among `fields`.
    pub face: Option<Vec<Cause>>,
    pub back: Option<Vec<Cause>>,
}

pub struct Field {
    pub heading: String,
    /// `None` for a new card, and for a cell that was private.
    pub old: Option<Text>,
    pub new: Text,
}

struct Versions<'a> {
    game: &'a Game,
    public: &'a Public,
    old: &'a Snapshot,
    new: &'a Snapshot,
    today: HashMap<&'a str, &'a Card>,
}

impl Patch {
    /// Both snapshots are in the game's language. Causes are named only if both have their `sources`.
    pub fn new(game: &Game, public: &Public, old: &Snapshot, new: &Snapshot) -> Self {
        let today = game.cards.iter().map(|card| (card.id.as_str(), card)).collect();
        let versions = Versions { game, public, old, new, today };
        let cards = changes(old, new, &game.renamed).into_iter().filter_map(|change| versions.card(&change));
        Self { cards: cards.collect(), terms: versions.terms() }
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.terms.is_empty()
    }
}

impl Versions<'_> {
    /// Today's game decides, or else the version that still had the column.
    fn column(&self, id: &str, heading: &str) -> Column {
        let table = self.today.get(id).map(|card| card.table);
        let was_public =
            || [self.old, self.new].iter().flat_map(|it| &it.sources).any(|it| it.public.contains(heading));
        let then = || if was_public() { Column::Public } else { Column::Private };
        self.public.column(self.game, table, heading).unwrap_or_else(then)
    }

    /// What was written in a column before the cards began to show it was not meant for players.
    fn was_private(&self, heading: &str) -> bool {
        let is_listed =
            |table: &CardTable| table.column(heading).is_some_and(|it| self.game.lists_as_public(table, it));
        // A version knows only the headings that were public in all of its tables.
        self.old.sources.as_ref().is_some_and(|then| !then.public.contains(heading))
            && self.public.column(self.game, None, heading) == Some(Column::Public)
            && !self.game.tables.iter().any(is_listed)
    }

    fn text(&self, version: &Snapshot, card: &CardState, heading: &str) -> Text {
        let marked = version.sources.iter().filter_map(|sources| sources.formatted.get(&card.id)).flatten();
        cell_text(self.game, heading, with_marks(card.cell(heading), marked))
    }

    fn card(&self, change: &Change) -> Option<CardNews> {
        let (id, kind) = (change.id(), change.kind());
        let [before, after] = [change.old, change.new].map(|side| side.map(|(_, card)| card));
        let name = Some(after.or(before)?.name.trim()).filter(|name| !name.is_empty());
        let edited = |wanted| change.fields.iter().map(|it| it.0).filter(move |it| self.column(id, it) == wanted);
        let field = |heading: &str| {
            let (old, after) = (before.filter(|_| !self.was_private(heading)), after?);
            let old = old.map(|before| self.text(self.old, before, heading));
            let new = self.text(self.new, after, heading);
            let is_title = before.is_none() && [name, Some(id)].contains(&Some(after.cell(heading).trim()));
            let is_news = !is_title && old.as_ref().map_or(!new.is_empty(), |old| *old != new);
            is_news.then(|| Field { heading: heading.to_owned(), old, new })
        };
        let fields: Vec<Field> = edited(Column::Public).filter_map(field).collect();
        let side = |hash: fn(&CardState) -> Digest| {
            let (before, after) = before.map(hash).zip(after.map(hash)).filter(|(before, after)| before != after)?;
            Some(self.causes([before, after], !fields.is_empty(), edited(Column::Pictures).next().is_some()))
        };
        // A piece with no back of its own shows its face there.
        let is_one_sided = [before, after].iter().flatten().all(|card| card.face == card.back);
        let news = CardNews {
            id: id.to_owned(),
            name: name.map_or_else(|| words(id), |name| formatted(self.game, name)),
            kind,
            renamed_from: change.renamed_from().map(str::to_owned),
            old: change.old.map(|(index, _)| index),
            new: change.new.map(|(index, _)| index),
            decks: self.decks(change),
            face: side(|card| card.face),
            back: side(|card| card.back).filter(|_| !is_one_sided),
            fields,
        };
        (kind != ChangeKind::Changed || news.renamed_from.is_some() || !news.lines().is_empty()).then_some(news)
    }

    /// The id of a deck that is gone may hold a private cell, and so may a move between the parts of a split deck.
    fn decks(&self, change: &Change) -> Vec<(String, u64, u64)> {
        let total = |card: Option<(usize, &CardState)>| card.map(|(_, card)| card.decks.values().sum::<u64>());
        let told = |&(id, old, new): &(&str, u64, u64)| {
            let deck = self.game.decks.iter().find(|deck| deck.id == id)?;
            let name = self.public.deck_name(self.game, deck);
            let has_only_moved = name != deck.name && total(change.old) == total(change.new);
            (!has_only_moved).then(|| (self.game.translated(name).into_owned(), old, new))
        };
        change.decks.iter().filter_map(told).collect()
    }

    fn causes(&self, [before, after]: [Digest; 2], is_edited: bool, names_other_art: bool) -> Vec<Cause> {
        let sources = self.old.sources.as_ref().zip(self.new.sources.as_ref());
        let sides = sources.map(|(old, new)| ((old, before), (new, after)));
        let mut found = sides.and_then(|(old, new)| causes(old, new, is_edited)).unwrap_or_default();
        if names_other_art && sides.and_then(|(old, new)| has_other_art(old, new)).unwrap_or(true) {
            found.push(Cause::Picture(String::new()));
        }
        found
    }

    fn terms(&self) -> Vec<Field> {
        let [old, new] = [self.old, self.new].map(|it| it.sources.as_ref().map_or(&it.glossary, |own| &own.terms));
        let ingredients = self.new.sources.iter().flat_map(|sources| &sources.ingredients);
        let shown: BTreeSet<&String> = ingredients.filter(|it| it.0 == IngredientKind::Term).map(|it| &it.1).collect();
        let is_named = |name: &str| {
            let keyword = [(name.to_owned(), Look::default())];
            let has_word = |cell: &str| style_keywords(words(cell), &keyword) != words(cell);
            self.new.cards.iter().any(|card| {
                let mut naming =
                    card.fields.keys().filter(|it| card.cell(it).contains(name) && has_word(card.cell(it)));
                naming.any(|heading| self.column(&card.id, heading) == Column::Public)
            })
        };
        let reworded = new.iter().filter_map(|(name, text)| {
            let (before, heading) = (old.get(name).filter(|before| *before != text)?, self.game.translated(name));
            let (old, new) = (Some(formatted(self.game, before)), formatted(self.game, text));
            (shown.contains(name) || is_named(&heading)).then(|| Field { heading: heading.into_owned(), old, new })
        });
        reworded.collect()
    }
}

impl Field {
    /// As in `Cost: 2 → 3`.
    pub fn line(&self) -> Text {
        let shown = |text: &Text| if text.is_empty() { words("(empty)") } else { text.clone() };
        let old = self.old.iter().flat_map(|old| [shown(old), words(" → ")]).flatten();
        words(format!("{}: ", self.heading)).into_iter().chain(old).chain(shown(&self.new)).collect()
    }
}

impl CardNews {
    /// All that is to be said under its name.
    pub fn lines(&self) -> Vec<Text> {
        let mut lines: Vec<Text> = self.fields.iter().map(Field::line).collect();
        lines.extend(self.decks.iter().map(|(deck, old, new)| words(format!("copies in {deck}: {old} → {new}"))));
        for (side, causes) in [("face", &self.face), ("back", &self.back)] {
            let Some(causes) = causes else { continue };
            let told: BTreeSet<String> = causes.iter().map(Cause::to_string).collect();
            if !told.is_empty() {
                lines.push(words(format!("its {side} looks different: {}", Vec::from_iter(told).join(", and "))));
            } else if side == "back" || self.fields.is_empty() {
                lines.push(words(format!("its {side} looks different")));
            }
        }
        lines
    }
}
