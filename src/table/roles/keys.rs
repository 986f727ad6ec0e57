//! The three columns that decide what the cards are: id, name and copies.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::table::vocabulary::{Meaning, heading_key, hints, is_figure, is_picture, meaning};
use crate::table::{Fallible, Findings, Options, Row, options, parse_copies};

#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    pub id: Option<usize>,
    pub name: Option<usize>,
    pub copies: Option<usize>,
}

struct Columns<'a> {
    headings: &'a [String],
    /// Where each is in the sheet, whose empty columns count when a user numbers them.
    places: &'a [usize],
    rows: &'a [Row],
}

impl Keys {
    /// Only the first `own` columns are guessed at; a user may name any.
    pub(in crate::table) fn choose(
        headings: &[String],
        own: usize,
        places: &[usize],
        rows: &[Row],
        findings: &mut Findings,
    ) -> Result<Self> {
        let columns = Columns { headings, places, rows };
        let guessable = Columns { headings: &headings[..own], places, rows };
        let mut faults = Diagnostics::default();
        let mut given = |choice: &Option<String>, what: &str| {
            choice.as_deref().map(|choice| faults.keep(columns.named(choice, what)).flatten())
        };
        let Findings { chosen, warnings, .. } = findings;
        let keys = Self {
            id: given(&chosen.id_column, "id").unwrap_or_else(|| guessable.guess_id()),
            name: given(&chosen.name_column, "name").unwrap_or_else(|| guessable.guess_name()),
            copies: given(&chosen.copies_column, "copies").unwrap_or_else(|| guessable.guess_copies(warnings)),
        };
        faults.check().map(|_| keys)
    }

    /// Every row is, where there is no column of names.
    pub(in crate::table) fn is_named(&self, row: &Row) -> bool {
        self.name.is_none_or(|name| !row.cells[name].is_empty())
    }

    /// Whether each column was named by the user, or is headed with the very word.
    pub(in crate::table) fn are_plain(&self, headings: &[String], given: &Options) -> bool {
        let keys = [
            (self.id, &given.id_column, "id"),
            (self.name, &given.name_column, "name"),
            (self.copies, &given.copies_column, "copies"),
        ];
        keys.iter().all(|(column, given, word)| {
            given.is_some() || column.is_none_or(|column| headings[column].eq_ignore_ascii_case(word))
        })
    }

    pub(in crate::table) fn describe(&self, headings: &[String]) -> String {
        let from = |what: &str, column: Option<usize>| Some(format!("{what} from \"{}\"", headings[column?]));
        let names = from("names", self.name).unwrap_or("no name column".to_owned());
        let copies = from("copies", self.copies).unwrap_or("no copies column (1 of each)".to_owned());
        from("ids", self.id).into_iter().chain([names, copies]).collect::<Vec<_>>().join(", ")
    }

    pub(in crate::table) fn record(&self, headings: &[String], chosen: &mut Options) {
        let choices = [&mut chosen.id_column, &mut chosen.name_column, &mut chosen.copies_column];
        for (choice, column) in choices.into_iter().zip([self.id, self.name, self.copies]) {
            *choice = column.map(|column| headings[column].clone()).or(choice.take());
        }
    }
}

impl Columns<'_> {
    fn named(&self, choice: &str, what: &str) -> Fallible<Option<usize>> {
        let found = match choice.trim().parse::<usize>() {
            Ok(number) if !self.headings.iter().any(|heading| heading == choice) => {
                self.places.iter().position(|place| place + 1 == number)
            }
            _ => options::pick(choice, self.headings),
        };
        if found.is_some() || choice.is_empty() || choice.eq_ignore_ascii_case("none") {
            return Ok(found);
        }
        Err(Diagnostic::error(format!("the {what} column cannot be \"{choice}\": there is no such column"))
            .suggest(choice, self.headings))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cells[column].as_str()).filter(|cell| !cell.is_empty())
    }

    fn stored(&self, column: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.rows.iter().map(move |row| row.stored(column)).filter(|cell| !cell.is_empty())
    }

    /// The columns with this meaning that hold anything, the likeliest first.
    fn meaning(&self, wanted: Meaning) -> Vec<usize> {
        let rank =
            |column: usize| meaning(&self.headings[column]).filter(|found| found.0 == wanted).map(|found| found.1);
        let mut found: Vec<usize> = (0..self.headings.len()).filter(|&column| rank(column).is_some()).collect();
        let counts = matches!(wanted, Meaning::Copies | Meaning::Amount);
        found.retain(|&column| self.cells(column).next().is_some() || counts && self.stored(column).next().is_some());
        found.sort_by_key(|&column| rank(column));
        found
    }

    fn is_counts(&self, column: usize) -> bool {
        self.stored(column).all(|cell| parse_copies(&cell).is_ok())
    }

    /// A column headed `id` must be one. Its synonyms are taken only if they can be.
    fn guess_id(&self) -> Option<usize> {
        self.meaning(Meaning::Id).into_iter().find(|&column| {
            let mut seen = HashSet::new();
            heading_key(&self.headings[column]) == "id" || self.cells(column).all(|cell| seen.insert(cell))
        })
    }

    fn guess_name(&self) -> Option<usize> {
        let is_words = |column: usize| self.cells(column).take(50).any(|cell| !is_figure(cell) && !is_picture(cell));
        let named = self.meaning(Meaning::Name);
        // "Card" may head numbers or pictures, and "Nombre" is a name in Spanish but a number in French.
        let is_sure = |column: usize| {
            let key = heading_key(&self.headings[column]);
            !(key == "nombre" || key.len() <= 5 && key.contains("ar")) || is_words(column)
        };
        let is_qualified_name = |column: &usize| {
            let heading = self.headings[*column].to_lowercase();
            let is_of_a_thing = ["deck", "set", "game", "player", "author", "font", "sheet", "expansion", "pack"];
            heading.split(|c: char| !c.is_alphabetic()).any(|word| matches!(word, "name" | "title" | "nom" | "nazwa"))
                && hints(&heading).all(|meaning| meaning == Meaning::Name)
                && !is_of_a_thing.iter().any(|word| heading.contains(word))
                && is_words(*column)
        };
        named.into_iter().find(|&column| is_sure(column)).or_else(|| (0..self.headings.len()).find(is_qualified_name))
    }

    fn guess_copies(&self, warnings: &mut Diagnostics) -> Option<usize> {
        let found = self.meaning(Meaning::Copies);
        let Some((&first, others)) = found.split_first() else {
            let french = self.meaning(Meaning::Name).into_iter().skip(1);
            let french = french.filter(|&column| heading_key(&self.headings[column]) == "nombre");
            return self.meaning(Meaning::Amount).into_iter().chain(french).find(|&column| self.is_counts(column));
        };
        let rival = others.iter().find(|&&other| self.is_counts(other) && !self.stored(other).eq(self.stored(first)));
        if let Some(&rival) = rival.filter(|_| heading_key(&self.headings[first]) != "copies") {
            let (first, rival) = (&self.headings[first], &self.headings[rival]);
            let message = format!("both \"{first}\" and \"{rival}\" could be the number of copies; took \"{first}\"");
            warnings
                .push(Diagnostic::warning(message).hint("choose with --copies-column, or copies-column in game.toml"));
        }
        Some(first)
    }
}
