//! What each column is for, going by its heading and its cells.

mod colors;
mod keys;
mod languages;
mod links;

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Row;
use super::vocabulary::{Meaning, hints, is_figure, is_picture, meaning, means};
use crate::expr::is_spreadsheet_error;

pub use keys::Keys;

/// Guesses look at this many rows, spread over the table.
const SAMPLE_ROWS: usize = 64;
const MOST_STATS: usize = 6;
const MOST_TYPES: usize = 3;
const MOST_TEXTS: usize = 4;
const MOST_DETAILS: usize = 6;

/// Indexes of columns. But for `keys`, they only decide how a card looks when it has no template of its own.
#[derive(Clone, Debug, Default)]
pub struct Roles {
    pub keys: Keys,
    /// The name or, without one, what is most like it.
    pub title: Option<usize>,
    pub cost: Option<usize>,
    pub stats: Vec<usize>,
    pub types: Vec<usize>,
    pub art: Option<usize>,
    pub texts: Vec<usize>,
    /// Those that were guessed to be texts, and that `new` took for notes. The usual tooltip would still show them.
    pub withdrawn_texts: Vec<usize>,
    /// Short cells that need their heading beside them.
    pub details: Vec<usize>,
    pub flavor: Option<usize>,
    /// The column that a card's colour goes by, and the colour of each of its cells.
    pub color: Option<usize>,
    pub colors: Vec<(String, String)>,
    /// Finished pictures of whole cards.
    pub face: Option<usize>,
    pub back: Option<usize>,
    pub links: links::Links,
    pub languages: languages::LanguageColumns,
    /// How many columns are the cards' own, and not notes beside them.
    columns: usize,
}

/// What a sample of a column's cells is like.
struct Profile<'a> {
    column: usize,
    meaning: Option<Meaning>,
    /// Of the heading among the words of its meaning; last if only a word of it is known.
    rank: usize,
    /// Those that are not empty.
    cells: Vec<&'a str>,
    is_unheaded: bool,
}

impl<'a> Profile<'a> {
    fn new(column: usize, heading: &str, sample: &[&'a Row]) -> Self {
        let hinted = || hints(heading).find(|hint| !matches!(hint, Meaning::Name | Meaning::Copies));
        let (meaning, rank) =
            meaning(heading).map_or_else(|| (hinted(), usize::MAX), |(found, rank)| (Some(found), rank));
        let cells = sample.iter().map(|row| row.cells[column].as_str()).filter(|cell| !cell.is_empty()).collect();
        Self { column, meaning, rank, cells, is_unheaded: heading.starts_with("Column ") }
    }

    fn is(&self, meaning: Meaning) -> bool {
        self.meaning == Some(meaning)
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.cells.iter().filter(|cell| test(cell)).count() * 3 > self.cells.len() * 2
    }

    fn is_within(&self, characters: usize) -> bool {
        self.cells.iter().all(|cell| cell.chars().nth(characters).is_none())
    }

    fn is_figures(&self) -> bool {
        self.is_within(8) && self.mostly(|cell| is_figure(cell) || cell.len() == 1)
    }

    fn is_prose(&self) -> bool {
        !self.is_within(40) || self.mostly(|cell| cell.contains(' ') && cell.ends_with(['.', '!', '?']))
    }

    fn is_varied(&self) -> bool {
        self.cells.iter().collect::<HashSet<_>>().len() * 2 > self.cells.len()
    }

    /// Whether it is for the designer or for another program, and would only clutter a card.
    fn is_bookkeeping(&self) -> bool {
        let is_code =
            |cell: &str| is_picture(cell) || ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(cell));
        let unprinted = [Meaning::Private, Meaning::Id, Meaning::Copies, Meaning::Art, Meaning::Picture];
        unprinted.into_iter().any(|meaning| self.is(meaning)) && !(self.rank == usize::MAX && self.is_prose())
            || self.mostly(is_code)
            || self.mostly(|cell| cell.starts_with('#') && csscolorparser::parse(cell).is_ok())
    }
}

/// The columns that have no role yet.
struct Unassigned<'a>(Vec<Profile<'a>>);

impl Unassigned<'_> {
    /// Takes up to `most` that pass `test`, preferring the best-known headings and then the fullest, and gives them in the table's order.
    fn take(&mut self, most: usize, test: impl Fn(&Profile) -> bool) -> Vec<usize> {
        let mut found: Vec<_> =
            self.0.iter().filter(|it| test(it)).map(|it| (it.rank, Reverse(it.cells.len()), it.column)).collect();
        found.sort_unstable();
        let mut columns: Vec<usize> = found.into_iter().take(most).map(|(.., column)| column).collect();
        columns.sort_unstable();
        self.0.retain(|profile| !columns.contains(&profile.column));
        columns
    }

    fn one(&mut self, test: impl Fn(&Profile) -> bool) -> Option<usize> {
        self.take(1, test).pop()
    }
}

impl Roles {
    /// Whether the column has any role.
    pub fn uses(&self, column: usize) -> bool {
        let Keys { id, name, copies } = self.keys;
        [id, name, copies, self.title, self.cost, self.art, self.flavor, self.color, self.face, self.back]
            .contains(&Some(column))
            || [&self.stats, &self.types, &self.texts, &self.details].iter().any(|columns| columns.contains(&column))
    }

    /// Takes away a column's role, unless it is one that a card cannot do without. Tells whether it did.
    pub fn leave_out(&mut self, column: usize) -> bool {
        let was_used = self.uses(column);
        for role in [&mut self.cost, &mut self.flavor, &mut self.art, &mut self.color] {
            role.take_if(|own| *own == column);
        }
        for columns in [&mut self.stats, &mut self.types, &mut self.details] {
            columns.retain(|own| *own != column);
        }
        was_used && !self.uses(column)
    }

    /// A column whose heading is empty gets no role.
    pub(super) fn guess(keys: Keys, headings: &[String], rows: &[&Row]) -> Self {
        let sample: Vec<&Row> = rows.iter().copied().step_by(rows.len().div_ceil(SAMPLE_ROWS).max(1)).collect();
        let columns = (0..headings.len()).filter(|&column| !headings[column].is_empty());
        let columns = columns.filter(|&column| ![keys.id, keys.name, keys.copies].contains(&Some(column)));
        let profile = |column: usize| {
            let mut profile = Profile::new(column, &headings[column], &sample);
            if profile.cells.is_empty() {
                profile.cells.extend(rows.iter().map(|row| row.cells[column].as_str()).find(|cell| !cell.is_empty()));
            }
            profile
        };
        let mut left = Unassigned(columns.map(profile).filter(|profile| !profile.cells.is_empty()).collect());
        // Beside a table that has headings, cells without one are somebody's sums.
        if !headings.iter().all(|heading| heading.starts_with("Column ")) && keys.name.is_some() {
            left.0.retain(|profile| !profile.is_unheaded);
        }
        let mut roles = Self { keys, columns: headings.len(), ..Self::default() };
        roles.links = links::Links::find(&mut left, headings);
        roles.assign_pictures(&mut left);
        left.0.retain(|profile| {
            let has_error = || rows.iter().any(|row| is_spreadsheet_error(&row.cells[profile.column]));
            !profile.is_bookkeeping() && (profile.rank < usize::MAX || !has_error())
        });
        roles.assign_words(&mut left, sample.len());
        roles.assign_colors(headings, rows);
        let is_bare = roles.cost.or(roles.flavor).is_none()
            && [&roles.stats, &roles.types, &roles.texts, &roles.details].iter().all(|columns| columns.is_empty());
        let is_art = |column: usize| means(&headings[column], Meaning::Art);
        if roles.face.is_none() && is_bare {
            roles.face = roles.art.take_if(|column| !is_art(*column));
            roles.links.take_art_as_face(is_art);
        }
        roles
    }

    fn assign_pictures(&mut self, left: &mut Unassigned) {
        self.back = left.one(|it| it.is(Meaning::Back) && it.mostly(is_picture));
        self.face = left.one(|it| it.is(Meaning::Face) && it.rank < usize::MAX && it.mostly(is_picture));
        self.art = left.one(|it| it.is(Meaning::Art) && it.rank < 6 && it.mostly(is_picture));
        self.art = self.art.or_else(|| left.one(|it| it.is(Meaning::Picture) && it.mostly(is_picture)));
        self.art = self.art.or_else(|| left.one(|it| it.mostly(is_picture)));
        let is_color = |cell: &&str| !cell.starts_with(char::is_numeric) && csscolorparser::parse(cell).is_ok();
        self.color = left.one(|it| it.is(Meaning::Color) && it.cells.iter().all(is_color));
    }

    /// Without a column of colours, goes by the likeliest type that tells the cards apart.
    fn assign_colors(&mut self, headings: &[String], rows: &[&Row]) {
        let own = self.color.take().and_then(|column| Some((column, colors::of_column(rows, column, true)?)));
        let of_type = |&column: &usize| Some((column, colors::of_column(rows, column, false)?));
        let mut types = self.types.clone();
        types.sort_by_key(|&column| meaning(&headings[column]).map_or(usize::MAX, |(_, rank)| rank));
        let of_types = || types.iter().filter_map(of_type).find(|(_, colors)| colors.len() > 1);
        if let Some((column, colors)) = own.or_else(of_types) {
            (self.color, self.colors) = (Some(column), colors);
        }
    }

    fn assign_words(&mut self, left: &mut Unassigned, rows: usize) {
        self.title = self.keys.name.or_else(|| {
            let is_full = |it: &Profile| it.cells.len() * 10 >= rows * 9;
            let is_label = |it: &Profile| it.mostly(|cell| cell.chars().count() <= 48 && !cell.ends_with(['.', '?']));
            left.one(|it| it.meaning.is_none() && is_full(it) && is_label(it) && !it.is_figures() && it.is_varied())
        });
        self.cost = left.one(|it| it.is(Meaning::Cost) && it.is_within(24) && it.mostly(|cell| !cell.contains(' ')));
        self.flavor = left.one(|it| it.is(Meaning::Flavor) && !it.is_figures());
        self.stats = left.take(MOST_STATS, |it| it.is_figures() && !it.is(Meaning::Type) && !it.is(Meaning::Text));
        let is_type = |it: &Profile| it.is(Meaning::Type) || it.is(Meaning::Name) || it.is(Meaning::Color);
        self.types = left.take(MOST_TYPES, |it| is_type(it) && !it.is_prose());
        self.texts = left.take(MOST_TEXTS, |it| it.is(Meaning::Text) || it.is_prose() && it.is_unheaded);
        if self.texts.is_empty() {
            self.texts = left.take(1, |it| it.is_prose());
        }
        if self.types.is_empty() {
            self.types = left.take(2, |it| it.is_unheaded && !it.is_figures());
        }
        if self.texts.is_empty() && self.title.is_none() {
            self.texts = left.take(1, |it| !it.is_figures());
        }
        self.details = left.take(MOST_DETAILS, |it| !it.is_unheaded);
        // Such as a playing card, whose rank is all that it has to show.
        if self.title.or(self.art).is_none() && self.texts.is_empty() && !self.stats.is_empty() {
            self.title = Some(self.stats.remove(0));
        }
    }
}
