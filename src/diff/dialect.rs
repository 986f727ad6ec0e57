//! Words with their looks and icons, written for the program that will show them. Whatever a cell says stays text.

use std::collections::BTreeMap;

use crate::markup::{Inline, Look, Shorthand};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Markdown with no pictures and no entities, which Discord would show as they are typed.
    Chat,
    Markdown,
    Html,
}

/// It shows as nothing, and counts as neither space nor punctuation.
const JOINT: char = '\u{200b}';

pub struct Writer<'a> {
    pub dialect: Dialect,
    /// By name, the files of those that have a picture: one as high as a line, and a sharper one.
    pub icons: &'a BTreeMap<String, [String; 2]>,
    pub shorthand: &'a [Shorthand],
}

impl Writer<'_> {
    /// On one line, so that the arrow between an old text and a new is not lost.
    pub fn text(&self, text: &[Inline]) -> String {
        let look = |inline: &Inline| match (inline, self.dialect) {
            (Inline::Text { look, .. }, Dialect::Html) => Look { is_keyword: false, color: None, ..*look },
            (Inline::Text { look: Look { bold, italic, strike, .. }, .. }, _) => {
                Look { bold: *bold, italic: *italic, strike: *strike, ..Look::default() }
            }
            _ => Look::default(),
        };
        let runs = text.chunk_by(|a, b| look(a) == look(b));
        let runs = runs.map(|run| (look(&run[0]), run.iter().map(|inline| self.inline(inline)).collect()));
        if self.dialect == Dialect::Html { runs.map(tagged).collect() } else { starred(&runs.collect::<Vec<_>>()) }
    }

    fn inline(&self, inline: &Inline) -> String {
        match inline {
            Inline::Text { text, .. } => self.escaped(text),
            Inline::Break => " / ".to_owned(),
            Inline::Icon(name, _) => match (self.icons.get(name), self.dialect) {
                (Some([small, _]), Dialect::Markdown) => self.picture(name, small),
                (Some([_, sharp]), Dialect::Html) => {
                    self.picture(name, sharp).replacen("<img", "<img class=\"icon\"", 1)
                }
                _ => self.escaped(&self.icon_in_words(name)),
            },
        }
    }

    /// The symbol that the game lets its cells type for it, or else its name as a tooltip has it.
    fn icon_in_words(&self, name: &str) -> String {
        let is_symbol = |typed: &str| typed.chars().all(|c| !c.is_ascii() && !c.is_alphanumeric());
        let symbol = self.shorthand.iter().find(|it| it.meant == format!("{{{name}}}") && is_symbol(&it.typed));
        symbol.map_or_else(|| format!("({name})"), |symbol| symbol.typed.clone())
    }

    pub fn picture(&self, description: &str, file: &str) -> String {
        const UNSAFE: &percent_encoding::AsciiSet =
            &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
        let (description, file) = (self.escaped(description), percent_encoding::utf8_percent_encode(file, UNSAFE));
        match self.dialect {
            Dialect::Html => format!("<img alt=\"{description}\" src=\"{file}\">"),
            _ => format!("![{description}]({file})"),
        }
    }

    pub fn escaped(&self, text: &str) -> String {
        let mut escaped = String::new();
        for c in text.chars() {
            match (c, self.dialect) {
                _ if c.is_control() => escaped.push(' '),
                ('<', Dialect::Markdown | Dialect::Html) => escaped += "&lt;",
                ('&', Dialect::Markdown | Dialect::Html) => escaped += "&amp;",
                ('"', Dialect::Html) => escaped += "&quot;",
                (_, Dialect::Html) => escaped.push(c),
                ('&', _) if !text.contains(';') => escaped.push(c),
                // `@everyone` would call a whole server.
                ('@', _) => escaped.extend([c, JOINT]),
                ('\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '<' | '>' | '$' | '&', _) => {
                    escaped.extend(['\\', c]);
                }
                _ => escaped.push(c),
            }
        }
        escaped
    }
}

fn tagged((look, text): (Look, String)) -> String {
    look.tags().fold(text, |text, tag| format!("<{tag}>{text}</{tag}>"))
}

/// Markdown reads stars only if they touch their words, and not between punctuation and a letter, as in `**Cost:**2`.
fn starred(runs: &[(Look, String)]) -> String {
    let mut written = String::new();
    for (index, (look, text)) in runs.iter().enumerate() {
        let marks = [(look.strike, "~~"), (look.bold, "**"), (look.italic, "*")];
        let opening: String = marks.iter().filter(|(is_on, _)| *is_on).map(|(_, mark)| *mark).collect();
        let words = text.trim();
        if opening.is_empty() || words.is_empty() {
            written += text;
            continue;
        }
        let (before, after) = text.split_once(words).unwrap_or_default();
        written += before;
        if written.ends_with(['*', '~']) {
            written.push(JOINT);
        }
        let next = after.chars().next().or_else(|| runs.get(index + 1)?.1.chars().next());
        let joint = |inner: Option<char>, outer: Option<char>| {
            let is_word = |c: char| !c.is_whitespace() && !c.is_ascii_punctuation();
            let is_marked = runs.get(index + 1).is_some_and(|(next, _)| *next != Look::default());
            let is_needed = outer.is_some_and(|c| is_word(c) || is_marked && !c.is_whitespace());
            Some(JOINT).filter(|_| is_needed && inner.is_some_and(|c| !c.is_alphanumeric()))
        };
        let joints = [joint(words.chars().next(), written.chars().next_back()), joint(words.chars().next_back(), next)];
        written.extend(opening.chars().chain(joints[0]).chain(words.chars()).chain(joints[1]));
        written.extend(opening.chars().rev().chain(after.chars()));
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::Piece;

    fn written(dialect: Dialect, cell: &str) -> String {
        let icons = [("ember".to_owned(), ["a b.png".to_owned(), "big.png".to_owned()])].into();
        let shorthand = [Shorthand { typed: "⚔".into(), meant: "{sword}".into(), whole_word: None }];
        let text = crate::markup::parse(&[Piece::Value(cell.into())], &shorthand);
        Writer { dialect, icons: &icons, shorthand: &shorthand }.text(&text).replace(JOINT, "·")
    }

    #[test]
    fn stars_stand_where_markdown_reads_them() {
        for (cell, expected) in [
            ("**Guard.** *Far* ***both***", "**Guard.** *Far* ***both***"),
            ("<b>Pay </b>2<i> or </i>3", "**Pay** 2 *or* 3"),
            ("**Cost:**2 a<b>(x)</b>", "**Cost:·**2 a**·(x)**"),
            ("<b>a.</b><i>b</i>", "**a.·**·*b*"),
            ("2*3 <x> @here\n{ember}⚔", "2\\*3 \\<x\\> @·here / (ember)⚔"),
        ] {
            assert_eq!(written(Dialect::Chat, cell), expected);
        }
    }

    #[test]
    fn an_icon_is_a_picture_where_one_can_be_shown() {
        assert_eq!(written(Dialect::Markdown, "{ember}{ash} <x>"), "![ember](a%20b.png)(ash) &lt;x\\>");
        assert_eq!(
            written(Dialect::Html, "**<x>**\n{ember}"),
            "<b>&lt;x></b> / <img class=\"icon\" alt=\"ember\" src=\"big.png\">"
        );
    }
}
