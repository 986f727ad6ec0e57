//! Errors, warnings and notes that name a place, a cause and a mend.

mod fold;
mod place;
mod render;
mod words;

use std::borrow::Cow;
use std::panic::Location;

use serde::{Deserialize, Serialize};

pub use fold::Folded;
pub use place::{Excerpt, Place};
pub use words::{INVISIBLE_SPACES, closest, counted, did_you_mean, near_miss};

/// Every fault that an operation found, or its result.
pub type Result<T> = std::result::Result<T, Diagnostics>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// A guess or a skip that the user should know of. It never fails a build.
    Note,
    /// The result is usable but probably not what was meant. `--strict` fails on it.
    Warning,
    Error,
}

/// What code may ask of a diagnostic. Its words are for people alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Other,
    /// The input is too large, so there is no use in going on.
    PastLimit,
    /// The message names the file, as with the next.
    CannotRead,
    CannotWrite,
    /// It only follows from a fault that has been reported.
    FollowsOn,
    /// A picture is given by a link that `pull` has not fetched. The cause's text is the link.
    NotPulled,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    pub cause: Box<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cause {
    /// The check that found it, which is the same when one fault is worded otherwise for each card.
    pub check: Check,
    /// The text that is wrong, by which the line that it was typed on can be found.
    pub text: Option<String>,
}

/// The file, line and column of our own code.
type Check = (Cow<'static, str>, u32, u32);

impl Diagnostic {
    #[track_caller]
    pub fn error(message: impl Into<String>) -> Self {
        let (place, via, card, hint) = Default::default();
        let caller = Location::caller();
        let cause = Box::new(Cause { check: (caller.file().into(), caller.line(), caller.column()), text: None });
        Self { severity: Severity::Error, kind: Kind::Other, message: message.into(), place, via, card, hint, cause }
    }

    /// Refuses input that is too large. The message names the limit.
    #[track_caller]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::error(message).of_kind(Kind::PastLimit)
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    #[track_caller]
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    #[track_caller]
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

    /// Names the text that is wrong, unless a part of it has been named.
    pub fn about(mut self, text: &str) -> Self {
        self.cause.text.get_or_insert_with(|| text.to_owned());
        self
    }

    /// Says how to mend it.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Adds the hint of [`did_you_mean`].
    pub fn suggest<S: AsRef<str>>(self, typed: &str, choices: impl IntoIterator<Item = S>) -> Self {
        Self { hint: did_you_mean(typed, choices).or(self.hint), ..self }.about(typed)
    }

    pub fn is_past_a_limit(&self) -> bool {
        self.severity == Severity::Error && self.kind == Kind::PastLimit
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

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning)
    }

    /// Fails with everything gathered if any of it is an error; otherwise gives back the warnings and notes.
    pub fn check(self) -> Result<Diagnostics> {
        if self.has_errors() { Err(self) } else { Ok(self) }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}
