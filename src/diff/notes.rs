//! Patch notes in Markdown.

use percent_encoding::{CONTROLS, utf8_percent_encode};

use crate::ledger::{Change, ChangeKind};

/// `pictures` has the file names of each change's pictures, or is empty.
pub fn patch_notes(game: &str, since: &str, changes: &[Change], pictures: &[Vec<String>]) -> String {
    let mut notes = format!("# {}: changes since {}\n", escaped(game), escaped(since));
    if changes.is_empty() {
        notes += "\nNo card has changed.\n";
    }
    for (kind, heading) in
        [(ChangeKind::Added, "Added"), (ChangeKind::Removed, "Removed"), (ChangeKind::Changed, "Changed")]
    {
        let mut listed = changes.iter().enumerate().filter(|(_, change)| change.kind() == kind).peekable();
        if listed.peek().is_some() {
            notes += &format!("\n## {heading}\n\n");
        }
        for (index, change) in listed {
            notes += &entry(change);
            for name in pictures.get(index).into_iter().flatten() {
                notes +=
                    &format!("\n  ![Before, after, and the difference]({})\n\n", utf8_percent_encode(name, CONTROLS));
            }
        }
    }
    notes
}

fn entry(change: &Change) -> String {
    let name = change.new.or(change.old).map(|(_, card)| card.name.trim()).filter(|name| !name.is_empty());
    let mut entry = format!("- **{}**", escaped(name.unwrap_or(change.id())));
    if let Some(former) = change.renamed_from() {
        entry += &format!(" (renamed from {})", escaped(former));
    }
    let mut lines = Vec::new();
    for (column, old, new) in &change.fields {
        match (old, new) {
            (Some(old), Some(new)) => lines.push(format!("{}: {} → {}", escaped(column), shown(old), shown(new))),
            (None, Some(new)) if Some(new.trim()) != name => lines.push(format!("{}: {}", escaped(column), shown(new))),
            _ => {}
        }
    }
    lines.extend(change.decks.iter().map(|(deck, old, new)| format!("copies in {}: {old} → {new}", escaped(deck))));
    if change.kind() == ChangeKind::Changed && change.fields.is_empty() && change.face_changed {
        lines.push("its face looks different".to_owned());
    }
    // A piece with no back of its own shows its face there.
    let is_one_sided = [change.old, change.new].iter().flatten().all(|(_, card)| card.face == card.back);
    if change.kind() == ChangeKind::Changed && change.back_changed && !is_one_sided {
        lines.push("its back looks different".to_owned());
    }
    lines.iter().fold(entry + "\n", |entry, line| entry + "  - " + line + "\n")
}

fn shown(cell: &str) -> String {
    if cell.trim().is_empty() { "(empty)".to_owned() } else { escaped(cell) }
}

/// A cell's text stays text, on one line.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.trim().chars() {
        match c {
            '\n' => escaped += " / ",
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '>' | '$' => escaped.extend(['\\', c]),
            _ if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}
