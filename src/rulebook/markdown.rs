//! Markdown's events to blocks, headings and links.

use std::collections::HashMap;
use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{Alignment, BrokenLink, CodeBlockKind, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};
use unicode_bidi::{BidiClass, bidi_class};

use super::inline::{CODE, Paragraph, TAGS, is_unspaced};
use super::names::{Names, Placed};
use super::{Block, Content, Figure, Heading, Link, Shown, Table, Text, plain};
use crate::assets::is_picture_name;
use crate::diagnostic::Diagnostic;
use crate::markup::Look;
use crate::template::Align;

/// Lists and quotes that lie deeper are not indented any more.
const DEEPEST: usize = 8;
/// In bytes. The typesetter takes no more at once.
const LONGEST_PARAGRAPH: usize = 200_000;

/// A quote, a list, a table, or an item or a cell of one.
#[derive(Default)]
struct Container {
    blocks: Vec<Block>,
    /// Its items or its cells.
    parts: Vec<Vec<Block>>,
    first_number: Option<u64>,
    aligns: Vec<Align>,
}

struct Reader<'a, 'n> {
    source: &'a str,
    names: &'a mut Names<'n>,
    inner: Container,
    outer: Vec<Container>,
    paragraph: Paragraph,
    /// For each picture whose caption is being read: its address and place, and the paragraph that it stands in.
    pictures: Vec<(String, Range<usize>, Paragraph)>,
    /// Of a block of code or of HTML.
    raw: Option<String>,
    /// The rest of a picture's address, which the parser takes for words, ends here.
    skipped_until: usize,
    headings: Vec<Heading>,
    /// (`Look::link`, slug, place) of the links to headings.
    inward: Vec<(usize, String, Range<usize>)>,
}

pub fn read(source: &str, names: &mut Names) -> Content {
    let source = &source.split_inclusive('\n').map(with_plain_marks).collect::<String>();
    // Markdown allows no space in an address, and Windows users' files have them.
    let spaced_picture =
        |link: BrokenLink| Some((CowStr::from(address_after(source, link.span.end)?), CowStr::from("")));
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let parser = Parser::new_with_broken_link_callback(source, options, Some(spaced_picture));
    let (inner, outer, paragraph, pictures, raw, skipped_until, headings, inward) = Default::default();
    let mut reader = Reader { source, names, inner, outer, paragraph, pictures, raw, skipped_until, headings, inward };
    let mut is_indented = false;
    for (event, range) in parser.into_offset_iter() {
        match event {
            // Who begins a paragraph with a tab means no code by it.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if source[..range.start].ends_with("\n\t") => {
                is_indented = true
            }
            Event::End(TagEnd::CodeBlock) if is_indented => is_indented = false,
            Event::Text(_) if is_indented => {
                let mut end = range.start;
                for line in source[range].split_inclusive('\n') {
                    end += line.len();
                    let start = end - line.trim_start().len();
                    let events = Parser::new_ext(line.trim_start(), options).into_offset_iter();
                    events.for_each(|(event, range)| reader.event(event, start + range.start..start + range.end));
                }
            }
            event => reader.event(event, range),
        }
    }
    reader.finish()
}

/// Word's bullet, or a fixed space after a mark, as Markdown has it. It is as long, so that places in the file hold.
fn with_plain_marks(line: &str) -> String {
    let unindented = line.trim_start_matches([' ', '\t']);
    let after_mark = unindented.trim_start_matches(|c: char| c.is_ascii_digit() || "#>*-.".contains(c));
    let before = |rest: &str| &line[..line.len() - rest.len()];
    if let Some(rest) = unindented.strip_prefix(['•', '●', '▪', '\u{f0b7}']) {
        format!("{}-  {rest}", before(unindented))
    } else if let Some(rest) = after_mark.strip_prefix('\u{a0}')
        && before(after_mark).ends_with(['#', '>', '*', '-', '.'])
    {
        format!("{}  {rest}", before(after_mark))
    } else {
        line.to_owned()
    }
}

/// Markdown joins all of a paragraph's lines, but Notepad's and Word's users mean the end of a short or a very long one.
fn is_wrapped(source: &str, line_end: Range<usize>) -> bool {
    const WRAPPED_WIDTHS: Range<usize> = 50..150;
    let line = source[..line_end.start].rsplit('\n').next().unwrap_or_default();
    let width: usize = line.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum();
    WRAPPED_WIDTHS.contains(&width)
        || source[line_end.end..].trim_start_matches([' ', '\t', '>']).starts_with(char::is_lowercase)
}

/// The name of a picture in brackets that begin at `at`.
fn address_after(source: &str, at: usize) -> Option<&str> {
    let rest = source.get(at..)?.strip_prefix('(')?;
    let rest = &rest[..rest.floor_char_boundary(300)];
    let mut addresses = rest.match_indices(')').map(|(end, _)| &rest[..end]).take_while(|it| !it.contains('\n'));
    addresses.find(|address| is_picture_name(address))
}

impl Reader<'_, '_> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        match (&event, &mut self.raw) {
            (Event::Text(text) | Event::Html(text), Some(raw)) => return raw.push_str(text),
            (Event::Text(text), None) => return self.text(text, range),
            _ => self.paragraph.read(self.source, self.names),
        }
        self.names.at = range.clone();
        if range.len() > LONGEST_PARAGRAPH
            && matches!(event, Event::Start(Tag::Paragraph | Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Item))
        {
            let fault = Diagnostic::limit("the PDF leaves out a paragraph that is over the limit of 200,000 bytes");
            self.names.report(fault.hint("divide it with empty lines"));
        }
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::Code(code) => self.paragraph.verbatim(&code, Look { color: Some(CODE), ..Look::default() }),
            Event::InlineHtml(html) => self.tag(&html),
            Event::SoftBreak => self.paragraph.end_line(!is_wrapped(self.source, range)),
            Event::HardBreak => self.paragraph.end_line(true),
            Event::Rule => {
                self.end_paragraph();
                self.inner.blocks.push(Block::Rule);
            }
            _ => {}
        }
    }

    fn text(&mut self, text: &str, range: Range<usize>) {
        let begins_line = range.start == 0 || self.source[..range.start].ends_with('\n');
        if begins_line && text.starts_with('#') && text.trim_start_matches('#').starts_with(char::is_alphabetic) {
            self.names.at = range.clone();
            self.names
                .report(Diagnostic::warning("this is no heading, and prints as it is").hint("put a space after the #"));
        }
        let skipped = self.skipped_until.saturating_sub(range.start);
        let (text, start) = (text.get(skipped..).unwrap_or_default(), range.start + skipped);
        match text.strip_prefix('{').filter(|_| self.source[..range.start].ends_with('\\')) {
            Some(rest) => {
                self.paragraph.read(self.source, self.names);
                self.paragraph.words("{");
                self.paragraph.gather(rest, self.source.floor_char_boundary(start + 1));
            }
            None => self.paragraph.gather(text, self.source.floor_char_boundary(start)),
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        let container = match tag {
            Tag::Strong => return self.paragraph.tag("b", true),
            Tag::Emphasis => return self.paragraph.tag("i", true),
            Tag::Strikethrough => return self.paragraph.tag("s", true),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => return self.link(&format!("mailto:{dest_url}")),
            Tag::Link { dest_url, .. } => return self.link(dest_url.trim()),
            Tag::Image { dest_url, .. } => {
                return self.pictures.push((dest_url.to_string(), range, take(&mut self.paragraph)));
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                self.raw = Some(String::new());
                None
            }
            Tag::List(first_number) => Some(Container { first_number, ..Container::default() }),
            Tag::Table(aligns) => {
                Some(Container { aligns: aligns.iter().map(align).collect(), ..Container::default() })
            }
            Tag::BlockQuote(_) | Tag::Item | Tag::TableCell => Some(Container::default()),
            _ => None,
        };
        self.end_paragraph();
        self.outer.extend(container.map(|container| std::mem::replace(&mut self.inner, container)));
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Strong => self.paragraph.tag("b", false),
            TagEnd::Emphasis => self.paragraph.tag("i", false),
            TagEnd::Strikethrough => self.paragraph.tag("s", false),
            TagEnd::Link => {
                self.paragraph.link = None;
                self.skip_address(&range);
            }
            TagEnd::Image => {
                self.skip_address(&range);
                self.picture();
            }
            TagEnd::CodeBlock => {
                self.names.content.has_code = true;
                let code = self.raw.take().unwrap_or_default();
                self.inner.blocks.push(Block::Code(code.trim_end().replace('\t', "    ")));
            }
            TagEnd::HtmlBlock => self.html_block(range),
            TagEnd::Heading(level) => {
                let text = take(&mut self.paragraph).into_words(self.names);
                if !text.is_empty() {
                    self.inner.blocks.push(Block::Heading(self.headings.len()));
                    self.headings.push(Heading { text, depth: level as usize, slug: String::new() });
                }
            }
            TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Table | TagEnd::Item | TagEnd::TableCell => {
                self.close(tag)
            }
            _ => self.end_paragraph(),
        }
    }

    fn close(&mut self, tag: TagEnd) {
        self.end_paragraph();
        let outer = self.outer.pop().unwrap_or_default();
        let Container { blocks, parts, first_number, aligns } = std::mem::replace(&mut self.inner, outer);
        match tag {
            TagEnd::Item | TagEnd::TableCell => self.inner.parts.push(blocks),
            TagEnd::Table => {
                let has_header = parts.iter().take(aligns.len()).any(|cell| !cell.is_empty());
                let cells = parts.into_iter().skip(if has_header { 0 } else { aligns.len() }).collect();
                self.inner.blocks.push(Block::Table(Table { aligns, cells, has_header }));
            }
            _ if self.outer.len() > DEEPEST => self.inner.blocks.extend(parts.into_iter().flatten().chain(blocks)),
            TagEnd::List(_) => self.inner.blocks.push(Block::List(first_number, parts)),
            _ => self.inner.blocks.push(Block::Quote(blocks)),
        }
    }

    fn end_paragraph(&mut self) {
        self.inner.blocks.extend(take(&mut self.paragraph).finish(self.names));
    }

    /// Markdown's own links end in a bracket, so one that is followed by an address is the callback's.
    fn skip_address(&mut self, link: &Range<usize>) {
        if let Some(address) = address_after(self.source, link.end).filter(|_| self.source[..link.end].ends_with(']')) {
            self.skipped_until = link.end + address.len() + 2;
        }
    }

    fn link(&mut self, address: &str) {
        let scheme = address.split_once(':').map(|(scheme, rest)| (scheme.to_ascii_lowercase(), rest));
        let link = match (address.strip_prefix('#'), scheme) {
            (Some(slug), _) => {
                let slug = percent_encoding::percent_decode_str(slug).decode_utf8_lossy().into_owned();
                self.inward.push((self.names.content.links.len(), slug, self.names.at.clone()));
                Link::Nowhere
            }
            (_, Some((scheme, _))) if ["http", "https", "mailto"].contains(&&*scheme) => Link::Web(address.to_owned()),
            _ if address.starts_with("www.") => Link::Web(format!("https://{address}")),
            _ => {
                let fault = Diagnostic::warning("readers cannot follow this link, so only its words are shown");
                self.names
                    .report(fault.hint("link to an address that begins with https://, or to a heading: #setting-up"));
                Link::Nowhere
            }
        };
        self.paragraph.link = self.names.link(link);
    }

    fn picture(&mut self) {
        let caption = take(&mut self.paragraph).into_words(self.names);
        let Some((address, range, paragraph)) = self.pictures.pop() else { return };
        (self.paragraph, self.names.at) = (paragraph, range);
        if let Some(shown) = self.names.picture(address.trim()) {
            let name = if caption.is_empty() || matches!(shown, Shown::Missing) {
                address.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
            } else {
                plain(&caption)
            };
            self.paragraph.place(Placed::Figure(Figure { shown, name, caption }, Text::new()));
        }
    }

    /// A comment is left out, and any tag that cards do not know is words.
    fn tag(&mut self, html: &str) {
        let inside = html.trim_matches(['<', '>', '/', ' ']).to_ascii_lowercase();
        if inside == "br" {
            self.paragraph.end_line(true);
        } else if TAGS.iter().any(|names| names.contains(&&*inside)) {
            self.paragraph.tag(&inside, !html.starts_with("</"));
        } else if !html.starts_with("<!--") {
            self.paragraph.verbatim(html, Look::default());
        }
    }

    fn html_block(&mut self, range: Range<usize>) {
        let html = self.raw.take().unwrap_or_default();
        let mut pieces = html.split("<!--");
        let first = pieces.next().unwrap_or_default();
        let shown: String =
            [first].into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once("-->")?.1))).collect();
        for line in shown.lines().map(str::trim) {
            match line.starts_with('<') && line.find('>') == Some(line.len() - 1) {
                true => self.tag(line),
                false => self.paragraph.gather(line, range.start),
            }
            self.paragraph.read(self.source, self.names);
            self.paragraph.end_line(false);
        }
        self.end_paragraph();
    }

    fn finish(mut self) -> Content {
        self.end_paragraph();
        let mut slugs = HashMap::new();
        let mut counts = HashMap::new();
        for (index, heading) in self.headings.iter_mut().enumerate() {
            let own = slug(&plain(&heading.text));
            let count: &mut usize = counts.entry(own.clone()).or_default();
            heading.slug = own.clone();
            while slugs.contains_key(&heading.slug) {
                *count += 1;
                heading.slug = format!("{own}-{count}");
            }
            slugs.insert(heading.slug.clone(), index);
        }
        for (link, typed, place) in take(&mut self.inward) {
            match slugs.get(&slug(&typed)) {
                Some(&heading) => self.names.content.links[link] = Link::Heading(heading),
                None if self.names.has_room_for_a_fault() => {
                    let fault = Diagnostic::warning(format!("there is no heading \"{typed}\""));
                    self.names.at = place;
                    self.names.report(fault.suggest(&typed, self.headings.iter().map(|heading| &heading.slug)));
                }
                None => {}
            }
        }
        let title = self.title();
        let under_title = || self.headings.iter().skip(usize::from(title.is_some()));
        let highest = under_title().map(|heading| heading.depth).min().unwrap_or(0);
        self.headings.iter_mut().for_each(|heading| heading.depth = heading.depth.saturating_sub(highest));
        let game = self.names.game;
        let direction = |class: &[BidiClass]| self.source.chars().filter(|c| class.contains(&bidi_class(*c))).count();
        Content {
            has_own_title: title.is_some(),
            title: title.unwrap_or_else(|| self.names.quote(&game.translated(&game.name), &[])),
            is_right_to_left: direction(&[BidiClass::R, BidiClass::AL]) > direction(&[BidiClass::L]),
            blocks: self.inner.blocks,
            headings: self.headings,
            ..take(&mut self.names.content)
        }
    }

    /// Takes the opening heading out of the text, unless it is only the first of several sections.
    fn title(&mut self) -> Option<Text> {
        let blocks = &mut self.inner.blocks;
        let at = blocks.iter().position(|block| !matches!(block, Block::Figures(_)))?;
        let (Block::Heading(0), [first, others @ ..]) = (&blocks[at], &self.headings[..]) else { return None };
        let names_the_game = plain(&first.text).to_lowercase().contains(&self.names.game.name.to_lowercase());
        let stands_alone = others.iter().all(|other| other.depth > first.depth);
        let has_no_text = matches!(blocks.get(at + 1), Some(Block::Heading(1))) && others[0].depth == first.depth;
        (names_the_game || stands_alone || has_no_text).then(|| {
            blocks.remove(at);
            first.text.clone()
        })
    }
}

fn align(alignment: &Alignment) -> Align {
    match alignment {
        Alignment::None | Alignment::Left => Align::Start,
        Alignment::Center => Align::Center,
        Alignment::Right => Align::Right,
    }
}

/// As GitHub makes it, so that its links work here too.
fn slug(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}
