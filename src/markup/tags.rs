//! Tags such as `<b>`, `<sup>` and `<color=red>`, and the look that they give to words.

use crate::expr::Piece;

/// How some words differ from the text round them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strike: bool,
    pub small_caps: bool,
    pub height: Height,
    pub color: Option<[u8; 4]>,
    /// A keyword is never hyphenated.
    pub is_keyword: bool,
    /// Which of a rulebook's links the words are.
    pub link: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Height {
    #[default]
    Baseline,
    Subscript,
    Superscript,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Emphasis {
    Bold,
    Italic,
    Underline,
    Strike,
    SmallCaps,
    Subscript,
    Superscript,
    Color,
}

pub const KINDS: usize = Emphasis::Color as usize + 1;

#[derive(Clone, Copy)]
pub struct Tag {
    pub emphasis: Emphasis,
    pub opens: bool,
    pub color: Option<[u8; 4]>,
}

impl Look {
    /// The names of the tags that give it, which HTML and BBCode share.
    pub fn tags(self) -> impl DoubleEndedIterator<Item = &'static str> {
        let Self { bold, italic, underline, strike, height, .. } = self;
        let (low, high) = (height == Height::Subscript, height == Height::Superscript);
        let all = [(bold, "b"), (italic, "i"), (underline, "u"), (strike, "s"), (low, "sub"), (high, "sup")];
        all.into_iter().filter_map(|(is_on, tag)| is_on.then_some(tag))
    }

    /// This look, with all that `other` adds.
    pub fn and(self, other: Self) -> Self {
        Self {
            bold: self.bold || other.bold,
            italic: self.italic || other.italic,
            underline: self.underline || other.underline,
            strike: self.strike || other.strike,
            small_caps: self.small_caps || other.small_caps,
            height: if self.height == Height::Baseline { other.height } else { self.height },
            color: self.color.or(other.color),
            is_keyword: self.is_keyword || other.is_keyword,
            link: self.link.or(other.link),
        }
    }
}

impl Tag {
    /// The tag that `text` begins with, and its length. Without `all`, only bold and italic are tags.
    pub fn at(text: &str, all: bool) -> Option<(usize, Self)> {
        const LONGEST: usize = 60;
        let end = text.strip_prefix('<')?.bytes().take(LONGEST).position(|byte| byte == b'>')? + 1;
        let (opens, inside) = text[1..end].strip_prefix('/').map_or((true, &text[1..end]), |inside| (false, inside));
        let (name, value) = inside.split_once(['=', ' ']).map_or((inside, None), |(name, value)| (name, Some(value)));
        let emphasis = match &*name.to_ascii_lowercase() {
            "b" => Emphasis::Bold,
            "i" => Emphasis::Italic,
            _ if !all => return None,
            "u" => Emphasis::Underline,
            "s" | "strike" | "del" => Emphasis::Strike,
            "sc" | "small-caps" | "smallcaps" => Emphasis::SmallCaps,
            "sub" => Emphasis::Subscript,
            "sup" => Emphasis::Superscript,
            "color" | "colour" => Emphasis::Color,
            _ => return None,
        };
        let color = match (emphasis == Emphasis::Color && opens, value) {
            (true, Some(value)) => {
                Some(csscolorparser::parse(value.trim_matches(['"', '\'', ' ', '='])).ok()?.to_rgba8())
            }
            (false, None) => None,
            _ => return None,
        };
        Some((end + 1, Self { emphasis, opens, color }))
    }
}

/// The tags that are open at some place in a text.
#[derive(Default)]
pub struct Open {
    depth: [usize; KINDS],
    colors: Vec<[u8; 4]>,
}

impl Open {
    pub fn apply(&mut self, Tag { emphasis, opens, color }: Tag) {
        let depth = &mut self.depth[emphasis as usize];
        *depth = if opens { *depth + 1 } else { depth.saturating_sub(1) };
        self.colors.extend(color);
        self.colors.truncate(self.depth[Emphasis::Color as usize]);
    }

    pub fn look(&self) -> Look {
        let [bold, italic, underline, strike, small_caps, low, high, _] = self.depth.map(|depth| depth > 0);
        let height = [(high, Height::Superscript), (low, Height::Subscript)].into_iter().find(|(is_open, _)| *is_open);
        let (height, color) = (height.map_or(Height::Baseline, |(_, height)| height), self.colors.last().copied());
        Look { bold, italic, underline, strike, small_caps, height, color, ..Look::default() }
    }
}

/// Makes one piece of a template's `<color={{ accent }}>`, since a tag is read from one piece alone.
pub fn join_colors(pieces: &mut Vec<Piece>) {
    for at in (0..pieces.len().saturating_sub(2)).rev() {
        if let Some([Piece::Literal(before), Piece::Value(color), Piece::Literal(after)]) = pieces.get(at..at + 3)
            && ["<color=", "<colour="].iter().any(|tag| before.trim_end_matches(['"', '\'', '#']).ends_with(tag))
            && !color.contains(['<', '>'])
        {
            pieces[at] = Piece::Literal([before.as_str(), color, after].concat());
            pieces.drain(at + 1..at + 3);
        }
    }
}
