//! The BBCode of names and tooltips.

use crate::expr::Piece;
use crate::markup::{self, Inline, Look};
use crate::scene::Color;

/// BBCode has no escape, but any character after the `[` keeps a tag from being read.
pub const DEFUSER: char = '\u{200b}';

/// A tooltip: looks become tags, and whatever only looks like a tag stays text.
pub fn styled(inlines: &[Inline]) -> String {
    let mut written = String::new();
    let look = |inline: &Inline| match inline {
        Inline::Text { look, .. } => Look { is_keyword: false, ..*look },
        _ => Look::default(),
    };
    for run in inlines.chunk_by(|a, b| look(a) == look(b)) {
        let look = look(&run[0]);
        let mut text = defused(&if look.small_caps { plain(run).to_uppercase() } else { plain(run) });
        for tag in look.tags().rev() {
            text = format!("[{tag}]{text}[/{tag}]");
        }
        // Tooltips are dark.
        written += &match look.color.map(|color| Color(color).lightened().0) {
            Some([red, green, blue, _]) => format!("[{red:02X}{green:02X}{blue:02X}]{text}[-]"),
            None => text,
        };
    }
    written.trim().to_owned()
}

/// The words alone, with an icon as its name in brackets.
pub fn plain(inlines: &[Inline]) -> String {
    let mut written = String::new();
    for inline in inlines {
        match inline {
            Inline::Text { text, .. } => written.push_str(text),
            Inline::Icon(name, _) => written.extend(["(", name, ")"]),
            Inline::Break => written.push('\n'),
        }
    }
    written
}

/// `text`, such that the game shows all of it.
pub fn defused(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for (index, part) in text.split('[').enumerate() {
        if index > 0 {
            written.push('[');
            written.extend(split_tag(part).map(|_| DEFUSER));
        }
        written.push_str(part);
    }
    written
}

/// `bbcode` with its tags, but without what [`defused`] put in.
pub fn undefused(bbcode: &str) -> String {
    bbcode.replace(&format!("[{DEFUSER}"), "[")
}

/// What players see of `bbcode`.
pub fn stripped(bbcode: &str) -> String {
    rewritten(bbcode, |_| "")
}

/// `bbcode` in the markup of a cell, which has only bold and italic.
pub fn as_markup(bbcode: &str) -> String {
    rewritten(&escaped(bbcode), |tag| match &*tag.to_ascii_lowercase() {
        "b" => "<b>",
        "/b" => "</b>",
        "i" => "<i>",
        "/i" => "</i>",
        _ => "",
    })
}

/// `text` as a cell in which stars and braces are not markup.
pub fn escaped(text: &str) -> String {
    let is_markup = |inline: &Inline| {
        !matches!(inline, Inline::Break | Inline::Text { look: Look { bold: false, italic: false, .. }, .. })
    };
    let has_markup = markup::parse(&[Piece::Value(text.to_owned())], &[]).iter().any(is_markup);
    if has_markup { text.replace('*', "\\*").replace('{', "\\{") } else { text.to_owned() }
}

fn rewritten(bbcode: &str, for_tag: impl Fn(&str) -> &'static str) -> String {
    let mut parts = bbcode.split('[');
    let mut written = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match split_tag(part) {
            Some((tag, rest)) => written.extend([for_tag(tag), rest]),
            None => written.extend(["[", part.strip_prefix(DEFUSER).unwrap_or(part)]),
        }
    }
    written
}

/// The tag that the game would read in what follows a `[`, and the text after it.
fn split_tag(after_bracket: &str) -> Option<(&str, &str)> {
    let (tag, rest) = after_bracket.split_once(']')?;
    let name = tag.strip_prefix('/').unwrap_or(tag).to_ascii_lowercase();
    let is_colour = matches!(tag.len(), 2 | 6 | 8) && tag.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_named = matches!(&*name, "b" | "i" | "u" | "s" | "c" | "-" | "sub" | "sup" | "url");
    (is_colour || is_named || name.starts_with("url=")).then_some((tag, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_game_would_swallow_is_defused() {
        assert_eq!(defused("[Action] [10] [[b]x[/B] [3]"), "[Action] [\u{200b}10] [[\u{200b}b]x[\u{200b}/B] [3]");
    }

    #[test]
    fn tags_are_read_back() {
        assert_eq!(stripped(&format!("[FF0000][b]Elf[/b][-] {}", defused("[10] [x"))), "Elf [10] [x");
        assert_eq!(as_markup("[B]Fly[/b] [u]{T}[/u]"), "<b>Fly</b> \\{T}");
    }

    #[test]
    fn a_tag_split_between_values_is_defused_too() {
        let text = |text: &str, bold| Inline::Text { text: text.into(), look: Look { bold, ..Look::default() } };
        let inlines =
            [text("Pay", true), text(" [", false), text("10]", false), Inline::Icon("coin".into(), Look::default())];
        assert_eq!(styled(&inlines), "[b]Pay[/b] [\u{200b}10](coin)");
    }
}
