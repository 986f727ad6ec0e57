//! One paragraph while it is read: its words with their looks, and the pictures that stand among them.

use unicode_script::{Script, UnicodeScript};

use super::names::{Names, Placed, add_look};
use super::{Block, Figure, Link, Text};
use crate::markup::{self, Height, Inline, Look};

/// Of code among other words. It is also how HTML knows it for code.
pub const CODE: [u8; 4] = [122, 62, 34, 255];
const LONGEST_NAME: usize = 300;
/// HTML's tags that mean what they do on a card. Markdown's emphasis is counted as the first three.
pub const TAGS: [&[&str]; 6] = [&["b", "strong"], &["i", "em"], &["s", "del", "strike"], &["u"], &["sub"], &["sup"]];

#[derive(Default)]
pub struct Paragraph {
    /// The lines of the file that have ended, and the one in hand.
    lines: Vec<Vec<Placed>>,
    parts: Vec<Placed>,
    /// Words that are yet to be searched for braces, and where in the source they begin.
    unread: (String, usize),
    /// How many of each of `TAGS` are open.
    open: [usize; TAGS.len()],
    pub link: Option<u32>,
}

impl Paragraph {
    fn look(&self) -> Look {
        let [bold, italic, strike, underline, low, high] = self.open.map(|depth| depth > 0);
        let height = [(high, Height::Superscript), (low, Height::Subscript)].into_iter().find(|(is_open, _)| *is_open);
        let height = height.map_or(Height::Baseline, |(_, height)| height);
        Look { bold, italic, strike, underline, height, link: self.link, ..Look::default() }
    }

    pub fn tag(&mut self, name: &str, opens: bool) {
        let Some(tag) = TAGS.iter().position(|names| names.contains(&name)) else { return };
        self.open[tag] = if opens { self.open[tag] + 1 } else { self.open[tag].saturating_sub(1) };
    }

    /// The parser gives a sentence in pieces, so they are gathered until [`read`](Self::read).
    pub fn gather(&mut self, text: &str, at: usize) {
        if self.unread.0.is_empty() {
            self.unread.1 = at;
        }
        self.unread.0 += text;
    }

    /// Places what the gathered words name.
    pub fn read(&mut self, source: &str, names: &mut Names) {
        let (text, mut cursor) = std::mem::take(&mut self.unread);
        let mut done = 0;
        for (start, _) in text.match_indices('{') {
            let rest = &text[start + 1..];
            let end = rest.bytes().take(LONGEST_NAME).position(|byte| matches!(byte, b'{' | b'}'));
            let Some(end) = end.filter(|end| rest[*end..].starts_with('}')) else { continue };
            // An entity or an escape is longer in the source than in the text, so the braces are found anew.
            cursor += source[cursor..].bytes().take(2 * text.len()).position(|byte| byte == b'{').unwrap_or(0);
            names.at = cursor..cursor + end + 2;
            cursor = source.ceil_char_boundary(cursor + 1);
            let is_doubled = text[..start].ends_with('{') && rest[end + 1..].starts_with('}');
            if let Some(placed) = (!is_doubled).then(|| names.place(&rest[..end])).flatten() {
                self.write(&text[done..start], names);
                self.place(placed);
                done = start + end + 2;
            }
        }
        self.write(&text[done..], names);
    }

    /// A bare web address is a link too.
    fn write(&mut self, text: &str, names: &mut Names) {
        let mut done = 0;
        for (start, _) in text.match_indices("http").filter(|_| self.link.is_none()).collect::<Vec<_>>() {
            if start >= done && ["http://", "https://"].iter().any(|scheme| text[start..].starts_with(scheme)) {
                let whole = text[start..].split(|c: char| !c.is_ascii_graphic() || "<>\"".contains(c)).next();
                let address = whole.unwrap_or_default().trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '\'']);
                self.words(&text[done..start]);
                self.verbatim(address, Look { link: names.link(Link::Web(address.to_owned())), ..Look::default() });
                done = start + address.len();
            }
        }
        match self.link {
            Some(_) if text.contains("://") => self.verbatim(text, Look::default()),
            _ => self.words(&text[done..]),
        }
    }

    pub fn words(&mut self, text: &str) {
        if !text.is_empty() {
            self.place(Placed::Text(markup::words(text)));
        }
    }

    pub fn verbatim(&mut self, text: &str, look: Look) {
        self.parts.push(Placed::Verbatim(Inline::Text { text: text.to_owned(), look: look.and(self.look()) }));
    }

    pub fn place(&mut self, mut placed: Placed) {
        if let Placed::Text(text) | Placed::Figure(_, text) = &mut placed {
            add_look(text, self.look());
        }
        self.parts.push(placed);
    }

    pub fn end_line(&mut self, is_kept: bool) {
        self.parts.extend(is_kept.then(|| Placed::Text(vec![Inline::Break])));
        self.lines.push(std::mem::take(&mut self.parts));
    }

    /// For a heading or a caption, where a card can only be its name.
    pub fn into_words(mut self, names: &Names) -> Text {
        for part in self.lines.iter_mut().flatten().chain(&mut self.parts) {
            if let Placed::Figure(_, name) = part {
                *part = Placed::Text(std::mem::take(name));
            }
        }
        let text = |block| if let Block::Paragraph(text) = block { text } else { Text::new() };
        self.finish(names).into_iter().flat_map(text).collect()
    }

    /// Lines that hold only pictures are a row of them. One in a sentence comes after its paragraph.
    pub fn finish(self, names: &Names) -> Vec<Block> {
        let (mut blocks, mut passage) = (Vec::new(), Passage::default());
        for line in self.lines.into_iter().chain([self.parts]) {
            let has_words = line.iter().any(|part| match part {
                Placed::Text(text) => text.iter().any(|inline| !inline.text().trim().is_empty()),
                Placed::Figure(..) | Placed::Block(_) => false,
                Placed::Verbatim(_) => true,
            });
            if has_words && passage.has_a_row {
                std::mem::take(&mut passage).finish(&mut blocks, names);
            }
            passage.is_after_a_line = true;
            for part in line {
                match part {
                    Placed::Block(block) => {
                        std::mem::take(&mut passage).finish(&mut blocks, names);
                        blocks.push(block);
                    }
                    Placed::Figure(figure, name) => {
                        passage.figures.push(figure);
                        passage.has_a_row |= !has_words;
                        name.into_iter().filter(|_| has_words).for_each(|inline| passage.push(inline));
                    }
                    Placed::Text(text) => text.into_iter().for_each(|inline| passage.push(inline)),
                    Placed::Verbatim(inline) => {
                        passage.push(inline.clone());
                        passage.verbatim.push((passage.text.len() - 1, inline));
                    }
                }
            }
        }
        passage.finish(&mut blocks, names);
        blocks
    }
}

/// Some words, and then some pictures.
#[derive(Default)]
struct Passage {
    text: Text,
    /// By their places in the text.
    verbatim: Vec<(usize, Inline)>,
    figures: Vec<Figure>,
    has_a_row: bool,
    is_after_a_line: bool,
}

impl Passage {
    fn push(&mut self, inline: Inline) {
        if std::mem::take(&mut self.is_after_a_line)
            && let Some(last @ (Inline::Text { look, .. } | Inline::Icon(_, look))) = self.text.last()
            && !(last.text().ends_with(is_unspaced) && inline.text().starts_with(is_unspaced))
        {
            let goes_on = matches!(&inline, Inline::Text { look: next, .. } if next == look);
            self.text.push(Inline::Text { text: " ".to_owned(), look: if goes_on { *look } else { Look::default() } });
        }
        self.text.push(inline);
    }

    fn finish(mut self, blocks: &mut Vec<Block>, names: &Names) {
        markup::set_punctuation(&mut self.text, names.game.languages.current());
        self.verbatim.into_iter().for_each(|(index, inline)| self.text[index] = inline);
        let is_blank = |inline: &Inline| inline.text().trim().is_empty();
        self.text.truncate(self.text.iter().rposition(|inline| !is_blank(inline)).map_or(0, |last| last + 1));
        self.text.drain(..self.text.iter().take_while(|inline| is_blank(inline)).count());
        blocks.extend((!self.text.is_empty()).then_some(Block::Paragraph(self.text)));
        blocks.extend((!self.figures.is_empty()).then_some(Block::Figures(self.figures)));
    }
}

/// Of a script that has no spaces, and whose letters are twice as wide as others.
pub fn is_unspaced(c: char) -> bool {
    matches!(c.script(), Script::Han | Script::Hiragana | Script::Katakana)
        || matches!(c, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ffef}')
}
