//! Patch notes: for a chat, in Markdown with pictures, and as a web page.

use std::collections::{BTreeMap, HashMap};

use super::dialect::{Dialect, Writer};
use super::picture::Figure;
use crate::game::Game;
use crate::ledger::ChangeKind;
use crate::markup::{Inline, Look, words};
use crate::publish::{CardNews, Field, Patch, Text};

/// More cards than this that changed in the same way, with no cell to show for it, are told of together.
const MOST_ALIKE: usize = 5;
const PICTURES_OF_MANY: usize = 3;
const STYLE: &str = "body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: auto; padding: 1rem } \
    img { max-width: 100%; max-height: 22rem } .icon { height: 1.1em; vertical-align: -0.15em } ul ul { margin: 0 0 1em }";

pub struct Notes<'a> {
    pub game: &'a Game,
    pub since: &'a str,
    pub patch: &'a Patch,
    /// For each of the patch's cards.
    pub figures: Vec<Vec<Figure>>,
    pub icons: BTreeMap<String, [String; 2]>,
}

struct Entry<'a> {
    head: Text,
    lines: Vec<Text>,
    figures: Vec<&'a Figure>,
}

impl Notes<'_> {
    pub fn written(&self, dialect: Dialect) -> String {
        let writer = Writer { dialect, icons: &self.icons, shorthand: &self.game.replace };
        let title = writer.escaped(&format!("{}: changes since {}", self.game.translated(&self.game.name), self.since));
        let term = |term: &Field| Entry { head: term.line(), lines: Vec::new(), figures: Vec::new() };
        let sections = [
            ("Added", self.entries(ChangeKind::Added)),
            ("Removed", self.entries(ChangeKind::Removed)),
            ("Changed", self.entries(ChangeKind::Changed)),
            ("Glossary", self.patch.terms.iter().map(term).collect()),
        ];
        let mut body = String::new();
        for (heading, entries) in sections.iter().filter(|(_, entries)| !entries.is_empty()) {
            let entries: String = entries.iter().map(|entry| entry.written(&writer)).collect();
            body += &match dialect {
                Dialect::Html => format!("<h2>{heading}</h2>\n<ul>\n{entries}</ul>\n"),
                _ => format!("\n## {heading}\n\n{}\n", entries.trim_end()),
            };
        }
        if self.patch.is_empty() {
            body += "\nNo card has changed.\n";
        }
        if dialect != Dialect::Html {
            return format!("# {title}\n{body}");
        }
        format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{body}"
        )
    }

    fn entries(&self, kind: ChangeKind) -> Vec<Entry<'_>> {
        let cards = || self.patch.cards.iter().zip(&self.figures).filter(|(card, _)| card.kind == kind);
        let likeness = |card: &CardNews| {
            let is_redrawn_only = card.fields.is_empty() && card.decks.is_empty() && card.renamed_from.is_none();
            (kind == ChangeKind::Changed && is_redrawn_only)
                .then(|| card.lines().iter().flatten().map(Inline::text).collect::<String>())
        };
        let mut alike: HashMap<String, Vec<(&CardNews, &Vec<Figure>)>> = HashMap::new();
        cards()
            .filter_map(|it| Some((likeness(it.0)?, it)))
            .for_each(|(key, it)| alike.entry(key).or_default().push(it));
        let (mut entries, mut of_many) = (Vec::new(), Vec::new());
        for (card, figures) in cards() {
            match likeness(card).map(|key| &alike[&key]).filter(|all| all.len() > MOST_ALIKE) {
                None => {
                    entries.push(Entry { head: head(card), lines: card.lines(), figures: figures.iter().collect() })
                }
                Some(all) if std::ptr::eq(all[0].0, card) => {
                    let names: Vec<Text> = all.iter().map(|(card, _)| head(card)).collect();
                    let head = [words("Each of "), names.join(&words(", ")[..])].concat();
                    let figures = all.iter().flat_map(|(_, figures)| *figures).take(PICTURES_OF_MANY).collect();
                    of_many.push(Entry { head, lines: card.lines(), figures });
                }
                Some(_) => {}
            }
        }
        entries.extend(of_many);
        entries
    }
}

fn head(card: &CardNews) -> Text {
    let bold = |inline: &Inline| match inline.clone() {
        Inline::Text { text, look } => Inline::Text { text, look: Look { bold: true, ..look } },
        Inline::Break => Inline::Text { text: " ".to_owned(), look: Look { bold: true, ..Look::default() } },
        icon => icon,
    };
    let former = card.renamed_from.iter().flat_map(|former| words(format!(" (renamed from {former})")));
    card.name.iter().map(bold).chain(former).collect()
}

impl Entry<'_> {
    fn written(&self, writer: &Writer) -> String {
        let (head, lines) = (writer.text(&self.head), self.lines.iter().map(|line| writer.text(line)));
        let figures = self.figures.iter().filter(|_| writer.dialect != Dialect::Chat);
        let paragraphs = figures.flat_map(|figure| {
            [writer.picture(figure.description, &figure.file)].into_iter().chain(figure.remark.map(str::to_owned))
        });
        if writer.dialect == Dialect::Html {
            let lines: String = lines.map(|line| format!("<li dir=\"auto\">{line}</li>")).collect();
            let paragraphs: String = paragraphs.map(|paragraph| format!("<p>{paragraph}</p>")).collect();
            return format!("<li>{head}<ul>{lines}</ul>{paragraphs}</li>\n");
        }
        let lines: String = lines.map(|line| format!("  - {line}\n")).collect();
        let paragraphs: String = paragraphs.map(|paragraph| format!("\n  {paragraph}\n")).collect();
        format!("- {head}\n{lines}{paragraphs}{}", if paragraphs.is_empty() { "" } else { "\n" })
    }
}
