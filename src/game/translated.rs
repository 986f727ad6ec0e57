//! Proofreads a translation: what is missing, and what says other numbers or icons than its source.

use unicode_normalization::UnicodeNormalization;

use super::{Card, Game};
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::expr::Piece;
use crate::language::Language;
use crate::markup::{self, Inline};

/// A cell or a term that should be translated.
pub struct Translated<'a> {
    pub of: Subject<'a>,
    pub source: &'a str,
    /// Empty if it is missing.
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// With the source's column and the translation's.
    Cell(&'a Card, usize, usize),
    /// With where its translation is, or else its source.
    Term(&'a str, &'a Place),
}

impl Game {
    /// All that has a place for a translation into the language that the game is open in. Pictures are left out.
    pub fn translations(&self) -> Vec<Translated<'_>> {
        let Some(language) = self.languages.translation() else { return Vec::new() };
        let cells = self.cards.iter().flat_map(|card| {
            let table = &self.languages.tables[card.table];
            table.columns.iter().filter(|(source, _)| !table.files.contains(source)).map(move |(&source, &own)| {
                Translated { of: Subject::Cell(card, source, own), source: &card.cells[source], text: &card.cells[own] }
            })
        });
        let terms = self.terms.iter().map(|term| {
            let own = term.translations.get(language);
            let of = Subject::Term(term.name(), &own.unwrap_or(&term.source).place);
            Translated { of, source: &term.source.text, text: own.map_or("", |own| &own.text) }
        });
        cells.chain(terms).collect()
    }

    pub fn explain_translation(&self, of: Subject, fault: Diagnostic) -> Diagnostic {
        match of {
            Subject::Cell(card, _, column) => fault.at(self.place(card, Some(column))).card(&card.id),
            Subject::Term(_, place) => fault.at(place.clone()),
        }
    }

    /// Warnings and notes, for the language that the game is open in.
    pub fn translation_faults(&self) -> Diagnostics {
        let mut faults = Diagnostics::default();
        let Some(language) = self.languages.translation() else { return faults };
        (0..self.tables.len()).for_each(|table| self.find_missing_columns(table, language, &mut faults));
        let (name, source_name) = (language.name(), self.languages.all[0].name());
        for Translated { of, source, text } in self.translations() {
            if text.is_empty() && self.needs_translating(source) {
                let what = if let Subject::Term(term, _) = of { format!(" of \"{term}\"") } else { String::new() };
                let message = format!("the {name} translation{what} is missing, so the {source_name} is used");
                let mut fault = Diagnostic::warning(message).hint("write it in, even if it reads the same");
                // By their source, the many gaps of one column are told as one.
                if let Subject::Cell(card, column, _) = of {
                    fault = fault.via(Place { line: None, ..self.place(card, Some(column)) });
                }
                faults.push(self.explain_translation(of, fault));
            } else if !text.is_empty()
                && let Some(difference) = Facts::of(self, source).against(&Facts::of(self, text))
            {
                let fault = Diagnostic::warning(format!("the {name} translation may be stale: {difference}"))
                    .hint(format!("bring it in line with the {source_name}: {}", quoted(source)));
                faults.push(self.explain_translation(of, fault));
            }
        }
        faults
    }

    fn needs_translating(&self, source: &str) -> bool {
        !crate::table::is_picture(source) && self.languages.words.unknown(source).next().is_some()
    }

    /// A column with no translation at all may be meant to stay as it is, unless another language has one.
    fn find_missing_columns(&self, index: usize, language: &Language, faults: &mut Diagnostics) {
        let (table, own) = (&self.tables[index], &self.languages.tables[index].columns);
        let in_others: Vec<usize> = table.roles.languages.translations.iter().map(|other| other.source).collect();
        let roles = &table.roles;
        let is_prose = |column| [roles.title, roles.flavor].contains(&Some(column)) || roles.texts.contains(&column);
        for (column, heading) in table.headings.iter().enumerate().filter(|(column, _)| !own.contains_key(column)) {
            let is_expected = in_others.contains(&column) || is_prose(column) && own.is_empty();
            if !is_expected && !is_prose(column) && !roles.types.contains(&column) {
                continue;
            }
            let mut cells = self.cards.iter().filter(|card| card.table == index).map(|card| &card.cells[column]);
            let Some(cell) = cells.find(|cell| self.needs_translating(cell)) else { continue };
            let message =
                format!("this column has no {} translation, so {} stays as it is", language.name(), quoted(cell));
            let fault = if is_expected { Diagnostic::warning(message) } else { Diagnostic::note(message) };
            let bare = table.roles.languages.bare_headings.iter().find(|(own, _)| *own == column);
            let (bare, code) = (bare.map_or(heading, |(_, bare)| bare), language.code().to_uppercase());
            let hint =
                format!("add a column \"{bare} {code}\", or list its words under [words.{language}] in game.toml");
            faults.push(fault.at(Place { column: Some(heading.clone()), ..Place::file(&table.label) }).hint(hint));
        }
    }
}

/// A text on one line, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 100;
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown: String = line.chars().take(LONGEST).chain(line.chars().nth(LONGEST).map(|_| '…')).collect();
    format!("\"{shown}\"")
}

/// What a text must say in every language. Each list is sorted, since word order differs.
#[derive(Default)]
struct Facts {
    numbers: Vec<String>,
    icons: Vec<String>,
    /// Each number that stands just before an icon, with that icon.
    amounts: Vec<String>,
}

impl Facts {
    fn of(game: &Game, text: &str) -> Self {
        let (mut facts, mut words) = (Self::default(), String::new());
        for inline in markup::parse_with_tags(vec![Piece::Value(text.to_owned())], &game.replace) {
            match inline {
                Inline::Text { text, .. } => words.extend(text.nfkc().map(western_digit)),
                Inline::Break => words += "\n;",
                Inline::Icon(name, _) => {
                    let (icon, before) = (format!("{{{}}}", name.to_lowercase()), numbers(&words));
                    let amount = before.last().filter(|_| words.trim_end().ends_with(|c: char| c.is_ascii_digit()));
                    facts.amounts.extend(amount.map(|amount| format!("{amount} {icon}")));
                    facts.numbers.extend(before);
                    facts.icons.push(icon);
                    words.clear();
                }
            }
        }
        facts.numbers.extend(numbers(&words));
        [&mut facts.numbers, &mut facts.icons, &mut facts.amounts].into_iter().for_each(|list| list.sort());
        facts
    }

    fn against(&self, translation: &Self) -> Option<String> {
        let shown =
            |list: &[String]| if list.is_empty() { "none".to_owned() } else { list[..list.len().min(20)].join(", ") };
        let differing = |what: &str, source: &[String], own: &[String]| {
            (source != own).then(|| format!("its {what} ({}) differ from the source's ({})", shown(own), shown(source)))
        };
        let numbers = differing("numbers", &self.numbers, &translation.numbers);
        match (numbers, differing("icons", &self.icons, &translation.icons)) {
            (Some(numbers), Some(icons)) => Some(format!("{numbers}, and {icons}")),
            (None, None) if self.amounts.len() == translation.amounts.len() => {
                differing("numbers of icons", &self.amounts, &translation.amounts)
            }
            (numbers, icons) => numbers.or(icons),
        }
    }
}

fn western_digit(c: char) -> char {
    const ZEROS: [u32; 6] = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xed0];
    let digit = ZEROS.iter().find_map(|zero| char::from_digit(u32::from(c).checked_sub(*zero)?, 10));
    digit.unwrap_or(c)
}

/// Each number with its minus sign, spelt alike whatever the language's separators.
fn numbers(text: &str) -> Vec<String> {
    let digits_at = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(|c: char| c.is_ascii_digit()).map(|offset| at + offset) {
        let unsigned = text[..start].strip_suffix(['-', '−', '–']);
        let is_negative = unsigned.is_some_and(|before| !before.ends_with(char::is_alphanumeric));
        at = start + digits_at(start);
        let mut number = format!("{}{}", if is_negative { "-" } else { "" }, &text[start..at]);
        while let Some(separator) = text[at..].chars().next().filter(|c| matches!(c, '.' | ',' | ' ' | '\'')) {
            match digits_at(at + 1) {
                3 => {}
                1.. if matches!(separator, '.' | ',') => number.push('.'),
                _ => break,
            }
            let end = at + 1 + digits_at(at + 1);
            number += &text[at + 1..end];
            at = end;
        }
        found.push(number);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_alike_in_every_language() {
        assert_eq!(numbers("1,000 or 1.5, 2-3 and -1/+1."), ["1000", "1.5", "2", "3", "-1", "1"]);
        assert_eq!(numbers("1 000 oder 1,5, 2–3 und −1/+1."), ["1000", "1.5", "2", "3", "-1", "1"]);
    }
}
