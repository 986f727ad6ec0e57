//! Errors, warnings and notes that name a place, a cause and a mend.

use std::collections::HashMap;
use std::fmt;

/// Every fault that an operation found, or its result.
pub type Result<T> = std::result::Result<T, Diagnostics>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// A guess or a skip that the user should know of. It never fails a build.
    Note,
    /// The result is usable but probably not what was meant. `--strict` fails on it.
    Warning,
    Error,
}

/// What code may ask of a diagnostic. Its words are for people alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Other,
    /// The input is too large, so there is no use in going on.
    PastLimit,
    CannotWrite,
    /// It only follows from a fault that has been reported.
    FollowsOn,
}

/// Where in a user's files something is. Lines and rows count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    /// A line of a text file, or a row of a table.
    pub line: Option<usize>,
    /// The heading of a table's column.
    pub column: Option<String>,
    pub excerpt: Option<Excerpt>,
}

/// A line of a file, and the characters of it to put carets under.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Excerpt {
    pub text: String,
    pub marked: std::ops::Range<usize>,
}

impl Place {
    pub fn file(file: impl ToString) -> Self {
        Self { file: file.to_string(), ..Self::default() }
    }

    pub fn line(file: impl ToString, line: usize) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    /// The line of `text` on which the byte range `span` starts, with that range marked.
    pub fn span(file: impl ToString, text: &str, span: std::ops::Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or("");
        let characters_to =
            |byte: usize| line[..line.floor_char_boundary(byte.max(start) - line_start)].chars().count();
        let excerpt = Excerpt { text: line.to_owned(), marked: characters_to(start)..characters_to(span.end) };
        Self { excerpt: Some(excerpt), ..Self::line(file, text[..start].matches('\n').count() + 1) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.line, &self.column) {
            (Some(row), Some(column)) => write!(f, "{}, row {row}, column \"{column}\"", self.file),
            (None, Some(column)) => write!(f, "{}, column \"{column}\"", self.file),
            (Some(line), None) => write!(f, "{}:{line}", self.file),
            (None, None) => f.write_str(&self.file),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub kind: Kind,
    pub message: String,
    pub place: Option<Box<Place>>,
    /// A second place with a part in it: the template's line that used a bad cell.
    pub via: Option<Box<Place>>,
    /// The id of the card that it concerns.
    pub card: Option<String>,
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        let (place, via, card, hint) = Default::default();
        Self { severity: Severity::Error, kind: Kind::Other, message: message.into(), place, via, card, hint }
    }

    /// Refuses input that is too large. The message names the limit.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::error(message).of_kind(Kind::PastLimit)
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(message) }
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub fn via(self, place: Place) -> Self {
        Self { via: Some(Box::new(place)), ..self }
    }

    pub fn card(self, id: impl Into<String>) -> Self {
        Self { card: Some(id.into()), ..self }
    }

    /// Says how to mend it.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Adds the hint of [`did_you_mean`].
    pub fn suggest<S: AsRef<str>>(self, typed: &str, choices: impl IntoIterator<Item = S>) -> Self {
        Self { hint: did_you_mean(typed, choices).or(self.hint), ..self }
    }

    pub fn is_past_a_limit(&self) -> bool {
        self.severity == Severity::Error && self.kind == Kind::PastLimit
    }

    /// Writes all but the leading `error: `, which a terminal shows in colour.
    pub fn details(&self) -> String {
        let mut text = self.message.clone();
        for (label, place) in [("-->", &self.place), ("via", &self.via)] {
            let Some(place) = place else { continue };
            text += &format!("\n  {label} {place}");
            if let Some(card) = self.card.as_ref().filter(|_| label == "-->") {
                text += &format!(" (card {card})");
            }
            if let Some(excerpt) = &place.excerpt {
                text += &format!("\n{excerpt}");
            }
        }
        if let (None, Some(card)) = (&self.place, &self.card) {
            text += &format!(" (card {card})");
        }
        if let Some(hint) = &self.hint {
            text += &format!("\n  help: {hint}");
        }
        text
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 160;
        let skipped = self.marked.start.saturating_sub(SHOWN / 2);
        let shown = self.text.chars().skip(skipped).take(SHOWN);
        let shown: String = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let indent = self.marked.start - skipped;
        let carets = "^".repeat(self.marked.len().clamp(1, SHOWN - indent));
        write!(f, "   | {shown}\n   | {:indent$}{carets}", "")
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.severity, self.details())
    }
}

/// Diagnostics gathered along the way, so that one run reports them all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    pub fn extend(&mut self, more: Diagnostics) {
        self.0.extend(more.0);
    }

    /// Keeps the faults of `result`, so that the caller can carry on and find more.
    pub fn keep<T>(&mut self, result: std::result::Result<T, impl Into<Diagnostics>>) -> Option<T> {
        result.map_err(|faults| self.extend(faults.into())).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Fails with everything gathered if any of it is an error; otherwise gives back the warnings and notes.
    pub fn check(self) -> Result<Diagnostics> {
        if self.has_errors() { Err(self) } else { Ok(self) }
    }

    /// Folds the same fault on many cards, such as a template's unknown column, into its first, with their number.
    pub fn grouped(&self) -> Vec<(&Diagnostic, usize)> {
        let mut groups: Vec<(&Diagnostic, usize)> = Vec::new();
        let mut seen = HashMap::new();
        for diagnostic in &self.0 {
            let index = *seen.entry((&diagnostic.message, &diagnostic.place)).or_insert(groups.len());
            match groups.get_mut(index) {
                Some((first, count)) => *count += usize::from(first.card != diagnostic.card),
                None => groups.push((diagnostic, 1)),
            }
        }
        groups
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.grouped().iter().try_for_each(|(diagnostic, _)| writeln!(f, "{diagnostic}"))
    }
}

/// These come with pasted text, and a fault that they cause needs a hint, since nobody can see it.
pub const INVISIBLE_SPACES: [char; 4] = ['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}'];

/// The choice that `typed` is most likely a slip for, if any is near.
pub fn closest<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let distance = |choice: &str| {
        let choice: String = choice.to_lowercase().chars().take(80).collect();
        let edits = strsim::osa_distance(&typed, &choice);
        let is_prefix =
            typed.len().min(choice.len()) >= 3 && (choice.starts_with(&typed) || typed.starts_with(&choice));
        (edits <= typed.chars().count().div_ceil(3) || is_prefix).then_some(edits)
    };
    let scored = choices.into_iter().filter_map(|choice| Some((distance(choice.as_ref())?, choice)));
    scored.min_by_key(|(edits, _)| *edits).map(|(_, choice)| choice)
}

/// A hint naming the nearest choice or, if none is near and they are few, all of them.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> Option<String> {
    let choices: Vec<S> = choices.into_iter().collect();
    let names: Vec<&str> = choices.iter().map(AsRef::as_ref).filter(|name| !name.is_empty()).collect();
    match closest(typed, &names) {
        Some(near) => Some(format!("did you mean \"{near}\"?")),
        None => (1..=40).contains(&names.len()).then(|| format!("choose from: {}", names.join(", "))),
    }
}

/// `1 card`, `2 cards`: for nouns whose plural adds an s.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_marked_by_characters_not_bytes() {
        let text = "a = 1\né = \"bad\"\n";
        let shown = Diagnostic::error("no").at(Place::span("t.toml", text, 11..16)).to_string();
        assert_eq!(shown, "error: no\n  --> t.toml:2\n   | é = \"bad\"\n   |     ^^^^^");
    }

    #[test]
    fn suggestions_are_near_or_listed() {
        assert_eq!(did_you_mean("colr", ["size", "color"]).unwrap(), "did you mean \"color\"?");
        assert_eq!(did_you_mean("zzz", ["size", "color"]).unwrap(), "choose from: size, color");
    }
}
