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
        let (start, end) = (byte(self.marked.start), byte(self.marked.end.max(self.marked.start)));
        let [before, inside, after] = [&self.text[..start], &self.text[start..end], &self.text[end..]].map(both_ends);
        let marked = AnnotationKind::Primary.span(before.len()..before.len() + inside.len());
        let snippet = Snippet::source(before + &inside + &after).line_numbering(false).annotation(marked);
        let shown = Renderer::plain().term_width(160).render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let lines: Vec<String> = shown.lines().skip(1).map(|line| format!("  {line}")).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// Without a middle that is too far in to show, since the renderer works through all that it is given.
fn both_ends(text: &str) -> String {
    const KEPT_BYTES: usize = 700;
    let (head, rest) = text.split_at(text.floor_char_boundary(KEPT_BYTES));
    [head, &rest[rest.floor_char_boundary(rest.len().saturating_sub(KEPT_BYTES))..]].concat()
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

#[cfg(test)]
mod tests {
    use super::Excerpt;

    #[test]
    fn the_carets_stay_under_the_fault_in_a_very_long_line() {
        let text = format!("{0}slip{0}", "é ".repeat(50_000));
        let shown = Excerpt { text, marked: 100_000..100_004 }.to_string();
        let column = |line: &str, part| line.split_once(part).map(|(before, _)| before.chars().count());
        let (line, carets) = shown.split_once('\n').unwrap();
        assert!(column(line, "slip").is_some() && column(line, "slip") == column(carets, "^^^^"), "{shown}");
    }
}
