//! The rulebook as a part of a web page. All of its text is escaped, and it links only to the web and to itself.

use std::fmt::Write as _;
use std::sync::Arc;

use quick_xml::escape::escape;

use super::inline::CODE;
use super::{Block, Content, Figure, Link, Rulebook, Shown, Table, plain};
use crate::assets::Picture;
use crate::layout::Side;
use crate::markup::{Inline, Look};
use crate::template::Align;

/// All under `.rulebook`. It takes the page's font and colours.
pub const CSS: &str = include_str!("rulebook.css");

/// What the HTML needs the address of.
pub enum Address<'a> {
    /// The picture of a side of `game.cards[index]`.
    CardPicture(usize, Side),
    /// The page of `game.cards[index]`. With an empty address, nothing links to it.
    CardPage(usize),
    /// `picture.location` is its file.
    Icon(&'a Arc<Picture>),
    Picture(&'a Arc<Picture>),
}

struct Writer<'a> {
    content: &'a Content,
    address: &'a mut dyn FnMut(Address) -> String,
    html: String,
}

impl Rulebook {
    /// One `<article class="rulebook">`. The addresses are escaped here.
    pub fn html(&self, address: &mut dyn FnMut(Address) -> String) -> String {
        let content = &self.content;
        let direction = if content.is_right_to_left { "rtl" } else { "ltr" };
        let mut writer =
            Writer { content, address, html: format!("<article class=\"rulebook\" dir=\"{direction}\">\n") };
        let id = if content.has_own_title { format!(" id=\"{}\"", writer.id(0)) } else { String::new() };
        writer.element("h1", &id, |writer| writer.text(&content.title));
        let (opening, rest) = content.opening();
        writer.blocks(opening);
        writer.contents();
        writer.blocks(rest);
        writer.html + "</article>\n"
    }
}

impl Writer<'_> {
    fn element(&mut self, name: &str, attributes: &str, fill: impl FnOnce(&mut Self)) {
        _ = write!(self.html, "<{name}{attributes}>");
        fill(self);
        _ = write!(self.html, "</{name}>");
    }

    fn address(&mut self, wanted: Address) -> String {
        escape((self.address)(wanted)).into_owned()
    }

    /// A slug has only letters, digits, `-` and `_`.
    fn id(&self, heading: usize) -> String {
        format!("rules-{}", self.content.headings[heading].slug)
    }

    fn linked(&mut self, link: Option<&Link>, fill: impl FnOnce(&mut Self)) {
        let address = match link {
            Some(Link::Web(address)) => escape(address).into_owned(),
            Some(Link::Heading(heading)) => format!("#{}", self.id(*heading)),
            Some(Link::Card(card)) => self.address(Address::CardPage(*card)),
            Some(Link::Nowhere) | None => String::new(),
        };
        if address.is_empty() { fill(self) } else { self.element("a", &format!(" href=\"{address}\""), fill) }
    }

    fn contents(&mut self) {
        const ROOM: usize = 24;
        let (content, listed) = (self.content, self.content.contents(ROOM));
        if listed.is_empty() {
            return;
        }
        self.element("nav", "", |writer| {
            for index in listed {
                let heading = &content.headings[index];
                writer.element("div", if heading.depth > 0 { " class=\"under\"" } else { "" }, |writer| {
                    writer.linked(Some(&Link::Heading(index)), |writer| writer.html += &escape(plain(&heading.text)));
                });
            }
        });
    }

    fn blocks(&mut self, blocks: &[Block]) {
        let content = self.content;
        for block in blocks {
            match block {
                Block::Heading(index) => {
                    let (heading, id) = (&content.headings[*index], format!(" id=\"{}\"", self.id(*index)));
                    self.element(&format!("h{}", heading.depth.min(4) + 2), &id, |writer| writer.text(&heading.text));
                }
                Block::Paragraph(text) => self.element("p", "", |writer| writer.text(text)),
                Block::Code(code) => self.element("pre", " dir=\"ltr\"", |writer| writer.html += &escape(code)),
                Block::Figures(figures) => self.element("div", " class=\"figures\"", |writer| {
                    figures.iter().for_each(|figure| writer.element("figure", "", |writer| writer.figure(figure)));
                }),
                Block::Quote(blocks) => self.element("blockquote", "", |writer| writer.blocks(blocks)),
                Block::List(first, items) => {
                    let (name, start) =
                        first.map_or(("ul", String::new()), |first| ("ol", format!(" start=\"{first}\"")));
                    self.element(name, &start, |writer| {
                        items.iter().for_each(|item| writer.element("li", "", |writer| writer.blocks(item)));
                    });
                }
                Block::Table(table) => self.element("div", " class=\"table\"", |writer| {
                    writer.element("table", "", |writer| writer.rows(table));
                }),
                Block::Rule => self.html += "<hr>",
                Block::NewPage => {}
            }
            self.html.push('\n');
        }
    }

    fn rows(&mut self, table: &Table) {
        for (index, cells) in table.cells.chunks(table.aligns.len()).enumerate() {
            let name = if index == 0 && table.has_header { "th" } else { "td" };
            self.element("tr", "", |writer| {
                for (cell, align) in cells.iter().zip(&table.aligns) {
                    let class = match align {
                        Align::Center => " class=\"center\"",
                        Align::Right => " class=\"right\"",
                        _ => "",
                    };
                    writer.element(name, class, |writer| writer.blocks(cell));
                }
            });
        }
    }

    fn figure(&mut self, figure: &Figure) {
        match &figure.shown {
            Shown::Card(card, side) => self.linked(Some(&Link::Card(*card)), |writer| {
                writer.image("card", Address::CardPicture(*card, *side), &figure.name);
            }),
            Shown::Picture(picture) => self.image("picture", Address::Picture(picture), &figure.name),
            Shown::Missing => self.element("div", " class=\"missing\"", |writer| writer.html += &escape(&figure.name)),
        }
        if !figure.caption.is_empty() {
            self.element("figcaption", "", |writer| writer.text(&figure.caption));
        }
    }

    fn image(&mut self, class: &str, wanted: Address, name: &str) {
        let (address, name) = (self.address(wanted), escape(name));
        _ = write!(self.html, "<img class=\"rules-{class}\" src=\"{address}\" alt=\"{name}\" loading=\"lazy\">");
    }

    fn text(&mut self, text: &[Inline]) {
        let content = self.content;
        let link = |inline: &Inline| match inline {
            Inline::Text { look, .. } | Inline::Icon(_, look) => look.link,
            Inline::Break => None,
        };
        for inlines in text.chunk_by(|a, b| link(a) == link(b)) {
            self.linked(link(&inlines[0]).map(|link| &content.links[link as usize]), |writer| {
                for inline in inlines {
                    match inline {
                        Inline::Text { text, look } => writer.html += &styled(text, *look),
                        Inline::Icon(name, _) => writer.image("icon", Address::Icon(&content.icons[name]), name),
                        Inline::Break => writer.html += "<br>",
                    }
                }
            });
        }
    }
}

fn styled(text: &str, look: Look) -> String {
    let tags = look.tags().map(|tag| match tag {
        "b" => "strong",
        "i" => "em",
        other => other,
    });
    let tags = (look.color == Some(CODE)).then_some("code").into_iter().chain(tags);
    tags.fold(escape(text).into_owned(), |inner, tag| format!("<{tag}>{inner}</{tag}>"))
}
