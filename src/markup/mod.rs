//! The little markup of cells and templates: bold, italic and other tags, icons and line breaks.

pub mod formatted;
mod keywords;
mod punctuation;
mod shorthand;
mod tags;

use std::borrow::Cow;

use crate::expr::{Piece, is_icon_name};
pub use keywords::{Keyword, embolden_keywords, style_keywords};
pub use punctuation::set_punctuation;
use shorthand::expand;
pub use shorthand::{Shorthand, cut_word};
use tags::{Emphasis, KINDS, Open, Tag};
pub use tags::{Height, Look, join_colors};

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text {
        text: String,
        look: Look,
    },
    /// `{name}`, without its braces.
    Icon(String, Look),
    Break,
}

impl Inline {
    /// An icon is one character that is no letter.
    pub fn text(&self) -> &str {
        match self {
            Self::Text { text, .. } => text,
            Self::Icon(..) => "\u{fffc}",
            Self::Break => "\n",
        }
    }
}

enum Token<'a> {
    Text(&'a str),
    Icon(&'a str),
    Break,
    /// A run of `*` that has yet to find its partner: how many are left, and the emphases that it has closed and opened.
    Stars {
        left: usize,
        closed: Vec<Emphasis>,
        opened: Vec<Emphasis>,
    },
    /// `<b>` or `</i>`, which prints as typed unless it is paired.
    Tag {
        typed: &'a str,
        tag: Tag,
        is_paired: bool,
    },
    /// Where a workbook's cell changes its font.
    Font(Look),
}

/// Words that hold no markup.
pub fn words(text: impl Into<String>) -> Vec<Inline> {
    vec![Inline::Text { text: text.into(), look: Look::default() }]
}

/// Of the tags, this reads only `<b>` and `<i>`.
pub fn parse(pieces: &[Piece], replace: &[Shorthand]) -> Vec<Inline> {
    read(pieces, replace, false)
}

pub fn parse_with_tags(mut pieces: Vec<Piece>, replace: &[Shorthand]) -> Vec<Inline> {
    join_colors(&mut pieces);
    read(&pieces, replace, true)
}

fn read(pieces: &[Piece], replace: &[Shorthand], all_tags: bool) -> Vec<Inline> {
    let texts: Vec<Cow<str>> =
        pieces.iter().map(|(Piece::Literal(text) | Piece::Value(text))| expand(text, replace)).collect();
    let mut tokens = Vec::new();
    let mut template = Openers::default();
    for (index, (piece, text)) in pieces.iter().zip(&texts).enumerate() {
        match piece {
            // To the template's own marks a value is a word, even an empty one.
            Piece::Literal(_) => {
                let around = [index > 0, index + 1 < pieces.len()].map(|is_value| if is_value { VALUE } else { ' ' });
                scan(text, around, all_tags, &mut template, &mut tokens);
            }
            Piece::Value(_) => scan(text, [' ', ' '], all_tags, &mut Openers::default(), &mut tokens),
        }
    }
    style(&tokens)
}

/// Stands for a value beside the template's text.
const VALUE: char = '\u{fffc}';

fn icon_at(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    let name = &inside[..inside.find(['{', '}'])?];
    (inside[name.len()..].starts_with('}') && is_icon_name(name)).then_some(name)
}

/// The tokens that still wait for a partner.
#[derive(Default)]
struct Openers {
    stars: Vec<usize>,
    /// For each emphasis.
    tags: [Vec<usize>; KINDS],
}

/// `around` is the characters before and after `text`.
fn scan<'a>(text: &'a str, around: [char; 2], all_tags: bool, openers: &mut Openers, tokens: &mut Vec<Token<'a>>) {
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        let before = text[..at].chars().next_back().unwrap_or(around[0]);
        let stars = rest.bytes().take_while(|byte| *byte == b'*').count();
        let (length, token) = if stars > 0 {
            let after = rest[stars..].chars().next().unwrap_or(around[1]);
            (stars, pair_stars(stars, [before, after], &mut openers.stars, tokens))
        } else {
            token_at(rest, before, all_tags)
        };
        tokens.push(token);
        pair_tag(openers, tokens);
        at += length;
    }
}

fn token_at(text: &str, before: char, all_tags: bool) -> (usize, Token<'_>) {
    let starts = |mark: &&str| text.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
    if !text.starts_with(is_special) {
        let length = text.find(is_special).unwrap_or(text.len());
        (length, Token::Text(&text[..length]))
    } else if let Some(mark) =
        ["\r\n", "\n", "\r", "\\n", "%n", "\u{2028}"].into_iter().find(|mark| text.starts_with(mark))
    {
        (mark.len(), Token::Break)
    } else if let Some(mark) = ["<br>", "<br/>", "<br />"].into_iter().find(starts) {
        (mark.len(), Token::Break)
    } else if let Some((length, tag)) = Tag::at(text, all_tags) {
        (length, Token::Tag { typed: &text[..length], tag, is_paired: false })
    } else if let Some(mark) = text.chars().next().filter(|c| formatted::is_mark(*c)) {
        (mark.len_utf8(), Token::Font(formatted::look_of(mark)))
    } else if text.starts_with("\\*") || text.starts_with("\\{") {
        (2, Token::Text(&text[1..2]))
    } else if let Some(name) = icon_at(text).filter(|name| before != '{' || !text[name.len() + 2..].starts_with('}')) {
        (name.len() + 2, Token::Icon(name))
    } else {
        (1, Token::Text(&text[..1]))
    }
}

fn is_special(character: char) -> bool {
    matches!(character, '*' | '<' | '{' | '\\' | '%' | '\n' | '\r' | '\u{2028}') || formatted::is_mark(character)
}

/// Pairs the last token, if it is a tag.
fn pair_tag(openers: &mut Openers, tokens: &mut [Token]) {
    let Some(&Token::Tag { tag: Tag { emphasis, opens, .. }, .. }) = tokens.last() else { return };
    let (waiting, last) = (&mut openers.tags[emphasis as usize], tokens.len() - 1);
    if opens {
        waiting.push(last);
    } else if let Some(opener) = waiting.pop() {
        for index in [opener, last] {
            if let Token::Tag { is_paired, .. } = &mut tokens[index] {
                *is_paired = true;
            }
        }
    }
}

/// Stars open before a word and close after one. A lone star inside a word or a sum (`2*3*4`), or beside a sign
/// (`*/*`, `*+1`), is a star.
fn pair_stars<'a>(
    count: usize,
    [before, after]: [char; 2],
    waiting: &mut Vec<usize>,
    tokens: &mut [Token],
) -> Token<'a> {
    // Scripts from Thai onward may have no spaces between their words.
    let in_word = |c: char| c.is_alphanumeric() && c < '\u{e00}';
    let is_sum = before.is_ascii_digit() && after.is_ascii_digit();
    let faces = |inner: char, outer: char| {
        !inner.is_whitespace() && inner != '/' && !is_sum && (count > 1 || !(in_word(outer) || outer == '/'))
    };
    let multiplies = count == 1 && before == ')' && (after == '(' || after.is_ascii_digit());
    let (mut left, mut closed) = (count, Vec::new());
    while left > 0 && faces(before, after) && !multiplies {
        let Some(Token::Stars { left: theirs, opened, .. }) = waiting.last().map(|&index| &mut tokens[index]) else {
            break;
        };
        let (used, emphasis) = if left.min(*theirs) >= 2 { (2, Emphasis::Bold) } else { (1, Emphasis::Italic) };
        opened.push(emphasis);
        closed.push(emphasis);
        left -= used;
        *theirs -= used;
        if *theirs == 0 {
            waiting.pop();
        }
    }
    if left > 0 && count <= 4 && faces(after, before) && !multiplies {
        waiting.push(tokens.len());
    }
    Token::Stars { left, closed, opened: Vec::new() }
}

fn style(tokens: &[Token]) -> Vec<Inline> {
    let mut inlines = Vec::new();
    let (mut open, mut font) = (Open::default(), Look::default());
    let star = |emphasis: &Emphasis, opens| Tag { emphasis: *emphasis, opens, color: None };
    for token in tokens {
        match token {
            Token::Text(text) | Token::Tag { typed: text, is_paired: false, .. } => {
                write(&mut inlines, text, open.look().and(font));
            }
            Token::Icon(name) => inlines.push(Inline::Icon((*name).to_owned(), open.look())),
            Token::Break => inlines.push(Inline::Break),
            Token::Font(look) => font = *look,
            Token::Tag { tag, .. } => open.apply(*tag),
            Token::Stars { left, closed, opened } => {
                closed.iter().for_each(|emphasis| open.apply(star(emphasis, false)));
                write(&mut inlines, &"*".repeat(*left), open.look().and(font));
                opened.iter().for_each(|emphasis| open.apply(star(emphasis, true)));
            }
        }
    }
    inlines
}

fn write(inlines: &mut Vec<Inline>, more: &str, look: Look) {
    match inlines.last_mut() {
        _ if more.is_empty() => {}
        Some(Inline::Text { text, look: last }) if *last == look => text.push_str(more),
        _ => inlines.push(Inline::Text { text: more.to_owned(), look }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(pieces: &[Piece]) -> String {
        let replace = [("⚔", "{sword}"), ("⚔⚔", "{war}"), ("sword", "blade")].map(|(typed, meant)| Shorthand {
            typed: typed.into(),
            meant: meant.into(),
            whole_word: None,
        });
        let show = |inline| match inline {
            Inline::Text { text, look: Look { bold: false, italic: false, .. } } => text,
            Inline::Text { text, look: Look { bold, italic, .. } } => {
                format!("[{}{}:{text}]", if bold { "B" } else { "" }, if italic { "I" } else { "" })
            }
            Inline::Icon(name, _) => format!("[icon {name}]"),
            Inline::Break => "¶".to_owned(),
        };
        parse(pieces, &replace).into_iter().map(show).collect()
    }

    fn cell(text: &str) -> String {
        shown(&[Piece::Value(text.into())])
    }

    #[test]
    fn markup_is_read() {
        for (typed, expected) in [
            ("**Fly.** *Far* ***both***", "[B:Fly.] [I:Far] [BI:both]"),
            ("**a *b* c** *d **e***", "[B:a ][BI:b][B: c] [I:d ][BI:e]"),
            ("**Cost:**2 <B>a<i>b</b>c</i>", "[B:Cost:]2 [B:a][BI:b][I:c]"),
            ("a\r\nb<br>c\\nd%ne<BR/>", "a¶b¶c¶d¶e¶"),
            ("{2}{W/U} \\{x} \\*a\\*", "[icon 2][icon W/U] {x} *a*"),
            ("⚔ ⚔⚔ {sword} sword", "[icon sword] [icon war] [icon sword] blade"),
            ("これは*強い*です", "これは[I:強い]です"),
        ] {
            assert_eq!(cell(typed), expected);
        }
    }

    #[test]
    fn everything_else_prints_as_typed() {
        let typed = "HP < 3 & 2*3*4|*/*|*/* and */*|{{ x }}|{{x}}|{% x %}|a * b * c|X*Y*Z|2**3**4|*|**open|<b>open|</i>|\
            <u>a</u>|{}|51%|*+1/*+1|1+*/1+*|(a)*(b)*(c)|5* or 4*|***** *****|C:\\dir";
        for text in typed.split('|') {
            assert_eq!(cell(text), text);
        }
    }

    #[test]
    fn a_value_cannot_open_or_close_the_template() {
        let around = |before: &str, value: &str, after: &str| {
            shown(&[Piece::Literal(before.into()), Piece::Value(value.into()), Piece::Literal(after.into())])
        };
        assert_eq!(around("**", "a** b", ":** c"), "[B:a** b:] c");
        assert_eq!(around("<i>", "a</i> **b**", "</i>"), "[I:a</i> ][BI:b]");
        assert_eq!(around("", "*a", " b*"), "*a b*");
        assert_eq!(around("**", "", "**"), "");
        assert_eq!(around("{", "fire", "}"), "{fire}");
    }

    #[test]
    fn no_jumble_loses_a_letter() {
        let parts = ["*", "**", "<b>", "</b>", "<i>", "</i>", "{", "}", "\\", "%", " ", "é", "\r", "⚔", "/"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text: String = (0..12).map(|_| parts[random.usize(..parts.len())]).collect();
            assert_eq!(cell(&text).matches('é').count(), text.matches('é').count(), "{text}");
        }
    }
}
