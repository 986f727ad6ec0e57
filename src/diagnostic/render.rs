//! Diagnostics as a terminal shows them.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Diagnostics, Excerpt, Severity};

impl Diagnostic {
    /// All but the leading `error: `, which a terminal shows in colour.
    pub fn details(&self) -> String {
        let mut card = self.card.as_ref().map(|card| format!(" (card {card})"));
        let mut text = self.message.clone();
        for (label, place) in [("-->", &self.place), ("via", &self.via)] {
            let Some(place) = place else { continue };
            text += &format!("\n  {label} {place}{}", card.take().unwrap_or_default());
            text.extend(place.excerpt.iter().map(|excerpt| format!("\n{excerpt}")));
        }
        text.extend(card);
        text.extend(self.hint.iter().map(|hint| format!("\n  help: {hint}")));
        text
    }
}

/// The line, cut short if it is long, and carets that allow for tabs and wide letters.
impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let byte = |character| self.text.char_indices().nth(character).map_or(self.text.len(), |(byte, _)| byte);
        let marked = AnnotationKind::Primary.span(byte(self.marked.start)..byte(self.marked.end));
        let snippet = Snippet::source(&self.text).line_numbering(false).annotation(marked);
        let shown = Renderer::plain().term_width(160).render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let lines: Vec<String> = shown.lines().skip(1).map(|line| format!("  {line}")).collect();
        f.write_str(&lines.join("\n"))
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

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.folded().iter().try_for_each(|fault| writeln!(f, "{}", fault.first))
    }
}
