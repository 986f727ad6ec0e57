//! Why a line is refused.

use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Severity};
use crate::rules::Text;

pub type LineResult<'a, T> = Result<T, Fault<'a>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault<'a> {
    /// The rule that the line breaks; `None` if it is unreadable.
    pub rule: Option<Text>,
    pub message: String,
    pub hint: Option<String>,
    /// The part of the line to blame; `None` for all of it.
    pub part: Option<&'a str>,
    /// The name of a card that a `Card:` line could add.
    pub unknown_card: Option<String>,
}

impl Fault<'_> {
    pub fn unreadable(message: impl Into<String>) -> Self {
        Self { rule: None, message: message.into(), hint: None, part: None, unknown_card: None }
    }

    pub fn illegal(rule: impl Into<Text>, message: impl Into<String>) -> Self {
        Self { rule: Some(rule.into()), ..Self::unreadable(message) }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn suggest<S: AsRef<str>>(self, typed: &str, choices: impl IntoIterator<Item = S>) -> Self {
        Self { hint: crate::diagnostic::did_you_mean(typed, choices).or(self.hint), ..self }
    }

    pub fn with_rule(&self) -> String {
        format!("{} (rule {})", self.message, self.rule.as_deref().unwrap_or_default())
    }

    pub fn on(self, part: &str) -> Fault<'_> {
        let Self { rule, message, hint, unknown_card, .. } = self;
        Fault { rule, message, hint, unknown_card, part: Some(part) }
    }
}

/// A fault in another file keeps its place, in words.
impl From<Diagnostic> for Fault<'_> {
    fn from(diagnostic: Diagnostic) -> Self {
        let message = match diagnostic.place {
            Some(place) if diagnostic.kind != Kind::CannotRead => {
                format!("{place}: {}", diagnostic.message)
            }
            _ => diagnostic.message,
        };
        Self { hint: diagnostic.hint, ..Self::unreadable(message) }
    }
}

impl From<Diagnostics> for Fault<'_> {
    fn from(diagnostics: Diagnostics) -> Self {
        const MOST_TOLD: usize = 10;
        let errors = diagnostics.folded().into_iter().filter(|fault| fault.first.severity == Severity::Error);
        let mut faults: Vec<Self> = errors.map(|fault| fault.first.clone().into()).collect();
        if faults.len() == 1 {
            return faults.remove(0);
        }
        let told = faults.iter().take(MOST_TOLD).map(|fault| with_hint(&fault.message, fault.hint.as_deref()));
        let untold = (faults.len() > MOST_TOLD).then(|| format!("and {} more", faults.len() - MOST_TOLD));
        Self::unreadable(told.chain(untold).collect::<Vec<_>>().join("\n  "))
    }
}

pub fn with_hint(message: &str, hint: Option<&str>) -> String {
    hint.map_or_else(|| message.to_owned(), |hint| format!("{message}; {hint}"))
}
